// Filament's batch culler, as a peer. It gets its own layout, and is timed without turning its bytes into indices.
#include "inputs.hpp"
#include "registration.hpp"

#include <filament/Frustum.h>

namespace filament {
// The library exports these, but does not install their header.
class Culler {
public:
    static void intersects(std::uint8_t* results, const Frustum& frustum, const math::float3* centers,
                           const math::float3* extents, std::size_t count, std::size_t bit) noexcept;
    static void intersects(std::uint8_t* results, const Frustum& frustum, const math::float4* spheres,
                           std::size_t count) noexcept;
};
} // namespace filament

namespace {
using namespace filament;

struct Converted {
    Frustum frustum;
    std::vector<math::float3> centers, extents;
    std::vector<math::float4> spheres;
    std::vector<std::uint8_t> results = std::vector<std::uint8_t>(World<float>::count);

    Converted() {
        const World<float>& world = World<float>::get();
        math::mat4f product;
        std::memcpy(static_cast<void*>(&product), glm::value_ptr(world.camera.view_projection()), sizeof(product));
        frustum = Frustum(product);
        for (std::size_t i = 0; i < World<float>::count; ++i) {
            const glm::vec3 center = world.points[i], half = world.boxes[i].max - center;
            centers.emplace_back(center.x, center.y, center.z);
            extents.emplace_back(half.x, half.y, half.z);
            spheres.emplace_back(centers.back(), world.spheres[i].radius);
        }
    }
};

void register_all() {
    static Converted world;
    for (const std::size_t size : sizes) {
        register_contender(
            make_job_name<float>("boxes", size), "Filament",
            [size](std::size_t n) {
                const std::size_t first = World<float>::get_first_index(n, size);
                Culler::intersects(world.results.data(), world.frustum, &world.centers[first], &world.extents[first],
                                   size, 0);
                return 0;
            },
            size);
        register_contender(
            make_job_name<float>("spheres", size), "Filament",
            [size](std::size_t n) {
                Culler::intersects(world.results.data(), world.frustum,
                                   &world.spheres[World<float>::get_first_index(n, size)], size);
                return 0;
            },
            size);
    }
}

const Registration entries(register_all);
} // namespace
