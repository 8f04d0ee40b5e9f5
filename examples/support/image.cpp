#include "image.hpp"

#ifndef __clang_analyzer__ // stb's code is not ours to lint
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb_image_write.h>

#include <print>

void Image::set_pixel(int x, int y, const glm::vec3& colour) {
    const glm::vec3 levels = glm::round(glm::clamp(colour, 0.0f, 1.0f) * 255.0f);
    for (int i = 0; i < 3; ++i) row(y)[3 * x + i] = std::uint8_t(levels[i]);
}

int Image::write_png(const char* path) const {
    const bool written = stbi_write_png(path, width_, height_, 3, bytes_.data(), 0) != 0;
    std::println(written ? stdout : stderr, "{} {}", written ? "Wrote" : "Cannot write", path);
    return written ? 0 : 1;
}
