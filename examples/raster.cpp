// The same camera with no GPU: rasterises a textured, depth-tested cube and writes a PNG.
#include "support/image.hpp"

#include <eyepoint/camera.hpp>

#include <glm/gtc/matrix_transform.hpp>

namespace {
constexpr int width = 800, height = 600;

struct Vertex {
    glm::vec3 screen;  // pixel x and y, and depth
    glm::vec3 surface; // (u, v, 1) over the distance: linear on the screen, as u and v are not
};

float compute_parallelogram_area(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

void draw_triangle(Image& image, std::vector<float>& depths, const Vertex& a, const Vertex& b, const Vertex& c,
                   const glm::vec3& colour) {
    const float area = compute_parallelogram_area(a.screen, b.screen, c.screen);
    if (area == 0) return;
    for (int i = 0; i < width * height; ++i) {
        const int x = i % width, y = i / width;
        const glm::vec3 p = glm::vec3(x, y, 0) + 0.5f;
        const glm::vec3 weights = glm::vec3(compute_parallelogram_area(p, b.screen, c.screen),
                                            compute_parallelogram_area(a.screen, p, c.screen),
                                            compute_parallelogram_area(a.screen, b.screen, p)) /
                                  area;
        const float depth = glm::dot(weights, {a.screen.z, b.screen.z, c.screen.z});
        if (glm::any(glm::lessThan(weights, glm::vec3(0))) || depth >= depths[std::size_t(i)]) continue;
        depths[std::size_t(i)] = depth;
        const glm::vec3 surface = glm::mat3(a.surface, b.surface, c.surface) * weights;
        const glm::ivec2 square(glm::vec2(surface) / surface.z * 6.0f);
        image.set_pixel(x, y, colour * ((square.x + square.y) % 2 == 0 ? 1.0f : 0.6f));
    }
}
} // namespace

int main(int argc, char** argv) {
    eyepoint::Camera camera({0, 0, 5}, {0, 0, 4});
    camera.set_viewport(width, height);
    if (!camera.set_lens(eyepoint::Lensf::perspective(eyepoint::deg(60), 0.3f, 100))) return 1;

    Image image(width, height);
    std::vector<float> depths(std::size_t(width) * height, 1);
    const glm::mat3 world_from_cube(glm::rotate(glm::mat4(1), glm::radians(45.0f), {1, 1, 0}));
    const glm::vec3 colours[] = {{0.95, 0.45, 0.35}, {0.30, 0.70, 0.64}, {0.98, 0.76, 0.32}};

    for (int face = 0; face < 6; ++face) {
        const int axis = face % 3;
        const auto vertex = [&](float u, float v) {
            glm::vec3 corner(0);
            corner[axis] = face < 3 ? 0 : 1;
            corner[(axis + 1) % 3] = u;
            corner[(axis + 2) % 3] = v;
            const glm::vec3 world = world_from_cube * (corner - 0.5f);
            const float distance = glm::dot(world - camera.position(), camera.front());
            return Vertex{camera.project(world).value(), glm::vec3(u, v, 1) / distance}; // the cube is all in front
        };
        draw_triangle(image, depths, vertex(0, 0), vertex(1, 0), vertex(1, 1), colours[axis]);
        draw_triangle(image, depths, vertex(0, 0), vertex(1, 1), vertex(0, 1), colours[axis]);
    }
    return image.write_png(argc > 1 ? argv[1] : "raster.png");
}
