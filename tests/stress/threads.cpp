// Const calls on shared values from several threads. The build matrix runs this under ThreadSanitizer.
#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include "../unit/support.hpp"

#include <eyepoint/batch.hpp>
#include <eyepoint/interop.hpp>
#include <eyepoint/transition.hpp>

#include <thread>

TEST_CASE_TEMPLATE("threads that share a camera get identical results", T, float, double) {
    Random random(1);
    const Camera<T> camera = random.next_camera<T>(), other = random.next_camera<T>();
    const Frustum frustum(camera);
    std::vector<Sphere<T>> spheres(100);
    for (Sphere<T>& sphere : spheres) sphere = {V3<T>(random.next_point(20)), 1};

    const auto call_all_getters = [&](std::vector<double>& answers) {
        std::vector<std::uint32_t> visible(spheres.size());
        std::vector<V3<T>> points(100);
        for (int round = 0; round < 50; ++round) {
            answers = make_snapshot(interpolate(camera, other, T(0.5)));
            ray_directions(camera, {0, 0}, points);
            project(camera, points, points);
            const auto product = camera.view_projection() * camera.inverse_view_projection() * camera.view() *
                                 camera.inverse_projection();
            for (const T answer :
                 {product[0][0], points[50].x, camera.ray({1, 2}).direction.x, extrinsics(camera).translation.x,
                  camera.unproject({1, 2}, T(0.5)).value_or(V3<T>(0)).x, camera.orientation().w,
                  T(cull(frustum, spheres.data(), spheres.size(), visible.data()))})
                answers.push_back(double(answer));
        }
    };
    std::vector<double> answers[4];
    std::vector<std::thread> threads;
    threads.reserve(4);
    for (std::vector<double>& own : answers) threads.emplace_back([&] { call_all_getters(own); });
    for (std::thread& thread : threads) thread.join();
    for (const std::vector<double>& own : answers) CHECK(bool(own == answers[0]));
}
