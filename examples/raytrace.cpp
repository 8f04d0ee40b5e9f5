// Traces a few shaded spheres, a row of rays at a time, and writes a PNG.
#include "support/image.hpp"

#include <eyepoint/batch.hpp>

using Ray = eyepoint::Rayf;

namespace {
struct Ball {
    eyepoint::Spheref sphere;
    glm::vec3 colour;
    float mirror;
};
const Ball balls[] = {{{{0, -200, 0}, 200}, {0.80, 0.80, 0.77}, 0.1f},
                      {{{0, 1, 0}, 1}, {0.95, 0.45, 0.35}, 0.2f},
                      {{{-2.1, 0.8, 0.3}, 0.8f}, {0.30, 0.70, 0.64}, 0.2f},
                      {{{2, 0.9, -0.6}, 0.9f}, {0.9, 0.9, 0.9}, 0.8f},
                      {{{1, 0.4, 1.5}, 0.4f}, {0.98, 0.76, 0.32}, 0.1f}};

struct Hit {
    const Ball* ball = nullptr;
    float distance = 0;
};

Hit find_first_hit(const Ray& ray) {
    Hit first;
    for (const Ball& ball : balls)
        if (const auto hit = intersect(ray, ball.sphere); hit && (first.ball == nullptr || *hit < first.distance))
            first = {&ball, *hit};
    return first;
}

glm::vec3 trace_ray(const Ray& ray, int bounces) {
    const auto [ball, distance] = find_first_hit(ray);
    if (ball == nullptr)
        return glm::mix(glm::vec3(0.86, 0.90, 0.94), glm::vec3(0.33, 0.55, 0.85), std::abs(ray.direction.y));
    const glm::vec3 point = ray.get_point(distance), normal = glm::normalize(point - ball->sphere.center);
    const glm::vec3 above = point + normal * 1e-3f, sun = glm::normalize(glm::vec3(-0.55, 0.75, 0.4));
    const float light = find_first_hit({above, sun}).ball != nullptr ? 0 : glm::max(glm::dot(normal, sun), 0.0f);
    const glm::vec3 colour = ball->colour * (0.45f + 0.6f * light);
    if (bounces == 0) return colour;
    return glm::mix(colour, trace_ray({above, glm::reflect(ray.direction, normal)}, bounces - 1), ball->mirror);
}
} // namespace

int main(int argc, char** argv) {
    constexpr int width = 1120, height = 630;
    eyepoint::Camera camera({1, 2.2, 7}, {0, 0.8, 0});
    camera.set_viewport(width, height);
    camera.set_fov(eyepoint::deg(35));

    Image image(width, height);
    std::vector<glm::vec3> directions(width);
    for (int y = 0; y < height; ++y) {
        ray_directions(camera, {0.5, y + 0.5}, directions);
        int x = 0;
        for (const glm::vec3& direction : directions)
            image.set_pixel(x++, y, trace_ray({camera.position(), direction}, 3));
    }
    return image.write_png(argc > 1 ? argv[1] : "raytrace.png");
}
