// Counts the calls to operator new while the library works.
#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include "../unit/support.hpp"

#include <eyepoint/batch.hpp>
#include <eyepoint/framing.hpp>
#include <eyepoint/input.hpp>
#include <eyepoint/interop.hpp>
#include <eyepoint/path.hpp>
#include <eyepoint/shader.hpp>
#include <eyepoint/shadows.hpp>
#include <eyepoint/transition.hpp>
#include <eyepoint/views.hpp>

#include <atomic>
#include <cstdlib>

namespace {
// Atomic, because GCC assumes that operator new changes no plain global, and would read one too early.
std::atomic<std::size_t> allocations = 0;
// Through pointers, or GCC takes the replacements below for mismatched pairs.
void* (*volatile allocate)(std::size_t) = std::malloc;
void (*volatile release)(void*) = std::free;
} // namespace

void* operator new(std::size_t size) {
    ++allocations;
    return allocate(size);
}
void operator delete(void* block) noexcept { release(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { release(block); }

TEST_CASE_TEMPLATE("nothing allocates", T, float, double) {
    const std::size_t at_start = allocations;
    const std::vector<Box<T>> boxes(1000, {V3<T>(-1), V3<T>(1)});
    std::vector<V3<T>> points(1000);
    std::vector<std::uint32_t> visible(1000);
    const std::vector<T> depths(1000);
    const std::size_t before = allocations;

    Camera<T> camera({0, 0, 5}, {0, 0, 0});
    Orbit<T> orbit;
    Input input;
    input.viewport = input.left.drag = input.right.drag = {64, 48};
    input.wheel = 1;
    input.keys.left = true;
    const bool done = drive(camera, input, 0.1) && drive(orbit, camera, input, 0.1) &&
                      set_intrinsics(camera, {500, 500, 300, 200, 640, 480}, PixelCenter::colmap) &&
                      Transition(camera, Camera<T>(), 1).update(camera, 0.5) && fit(camera, boxes[0]);
    ray_directions(camera, {0, 0}, points);
    project(camera, points, points);
    cull(Frustum(camera), boxes, visible); // its capacity is enough
    const std::size_t visible_count = visible.size();
    const glm::mat<4, 4, T> model(1);
    const std::size_t placed = cull(Frustum(camera), boxes.data(), &model, 1000, visible.data(), sizeof(Box<T>), 0);
    const Ray<T> ray = camera.ray(camera.viewport() / T(2));
    const bool picked = pick(ray, boxes) && pick(ray, boxes.data(), &model, 1000, sizeof(Box<T>), 0) &&
                        pick_point(camera, camera.viewport() / T(2), 5, std::array{V3<T>(0)});
    unproject(camera, {0, 0}, depths, points);
    const CameraUniforms uniforms =
        make_uniforms(camera, {.previous = camera, .jitter = halton(1), .clip_plane = Plane<T>{camera.front(), 0}});
    const Keyframe<T> keys[] = {{0, camera}, {1, Camera<T>()}};
    const bool derived = Frustum(camera).overlaps(boxes[0]) && play(camera, keys, 0.5) &&
                         crop(camera, {1, 1}, {9, 9}) &&
                         fit_cascade(camera, keys[0].camera, 1, 9, {0, -1, 0}, 64, boxes[0]);

    CHECK(allocations.load() == before);
    CHECK(before > at_start); // the counter works
    CHECK(done);
    CHECK(derived);
    CHECK(picked);
    CHECK(uniforms.position.w == 1);
    CHECK(visible_count == 1000);
    CHECK(placed == 1000);
}
