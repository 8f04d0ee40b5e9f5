// Reads the PNG files that the examples without a window wrote.
#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include "../unit/support.hpp"

#ifndef __clang_analyzer__ // stb's code is not ours to lint
#define STB_IMAGE_IMPLEMENTATION
#endif
#define STBI_ONLY_PNG
#include <stb_image.h>

namespace {
glm::ivec3 get_colour(const char* path, int x, int y) {
    int width = 0, height = 0, channels = 0;
    stbi_uc* const bytes = stbi_load(path, &width, &height, &channels, 3);
    if (bytes == nullptr) return glm::ivec3(-1);
    const int first = 3 * (y * width + x);
    const glm::ivec3 colour(bytes[first], bytes[first + 1], bytes[first + 2]);
    stbi_image_free(bytes);
    return colour;
}
} // namespace

TEST_CASE("raster's cube ends at the corners that geometry gives") {
    // They are at (327.2, 324.3) and (483.9, 272.0).
    CHECK(get_colour("raster.png", 330, 323).x > 0);
    CHECK(get_colour("raster.png", 325, 325).x == 0);
    CHECK(get_colour("raster.png", 481, 272).x > 0);
    CHECK(get_colour("raster.png", 486, 271).x == 0);
    const glm::ivec3 middle = get_colour("raster.png", 420, 330); // the yellow +Z face hides the green and red ones
    CHECK(middle.x > middle.y);
    CHECK(middle.y > 2 * middle.z);
}

TEST_CASE("raytrace has the red ball in the middle and the sky above it") {
    const glm::ivec3 ball = get_colour("raytrace.png", 560, 300), sky = get_colour("raytrace.png", 560, 5);
    CHECK(ball.x > ball.z + 50);
    CHECK(sky.z > sky.x);
}
