// Ending a move at a wall.
#include "support.hpp"

namespace {
// One frame of the manual's recipe, in the half space in front of a wall through `wall_point`.
template <class T> void run_frame_at_wall(Camera<T>& camera, const dvec3& wall_point, const dvec3& wall_normal) {
    CHECK(camera.update(1.0 / 60));
    const dvec3 position(camera.position());
    const double penetration = glm::max<double>(glm::dot(wall_point - position, wall_normal), 0);
    CHECK(camera.resolve_collision(V3<T>(position + wall_normal * penetration)));
}
} // namespace

TEST_CASE_TEMPLATE("a wall removes only the normal component of the velocity", T, float, double) {
    Random random(301);
    for (int i = 0; i < 40; ++i) {
        CHOOSE(half_life, 0.0, 0.2);
        const dvec3 normal = random.next_direction();
        const dvec3 tangent = glm::normalize(glm::cross(normal, random.next_direction()));
        Camera<T> camera(V3<T>(0), V3<T>(tangent * 0.6 - normal * 0.8));
        camera.controls.half_life = T(half_life);
        camera.set_move_held(Direction::forward, true);
        for (int frame = 0; frame < 180; ++frame) run_frame_at_wall(camera, -normal, normal);
        CHECK(get_max_error(camera.velocity(), tangent * 0.6 * 2.5) < 0.01);
    }
}

TEST_CASE_TEMPLATE("a camera leaves a wall in the first frame after it reverses", T, float, double) {
    for (const double half_life : {0.0, 0.2}) {
        Camera<T> camera;
        camera.controls.half_life = T(half_life);
        for (int frame = 0; frame < 300; ++frame) {
            camera.move(Direction::forward);
            run_frame_at_wall(camera, {0, 0, -4}, {0, 0, 1});
        }
        CHECK(camera.position().z == -4);
        CHECK(get_max_error(camera.velocity(), dvec3(0)) < 1e-6);
        camera.move(Direction::backward);
        run_frame_at_wall(camera, {0, 0, -4}, {0, 0, 1});
        CHECK(camera.position().z > -4);
    }
}

TEST_CASE_TEMPLATE("a correction in the direction of motion keeps the velocity", T, float, double) {
    Camera<T> camera;
    camera.move(Direction::up);
    camera.update(1);
    CHECK(camera.resolve_collision({0, 3, 0}));
    CHECK(get_max_error(camera.position(), {0, 3, 0}) == 0);
    CHECK(get_max_error(camera.velocity(), {0, 2.5, 0}) <= fast_math_tolerance<T>);
}

TEST_CASE_TEMPLATE("a correction by a rounding error keeps the velocity", T, float, double) {
    Camera<T> camera;
    camera.move(Direction::right);
    camera.update(1);
    CHECK(camera.resolve_collision({std::nextafter(camera.position().x, T(0)), 0, 0}));
    CHECK(get_max_error(camera.velocity(), {2.5, 0, 0}) <= fast_math_tolerance<T>);
}

TEST_CASE("steps below the precision of the position accumulate, in the open and along a floor") {
    for (const float fall_per_frame : {0.0f, 1.0f}) {
        Cameraf camera(glm::vec3(1e6, 0, 0)); // x changes in steps of 1 / 16
        for (int frame = 0; frame < 1000; ++frame) {
            camera.translate({0.001, -fall_per_frame, 0});
            CHECK(camera.resolve_collision({camera.position().x, 0, 0}));
        }
        CHECK(get_max_error(camera.position().x, 1e6 + 1) < 0.07);
    }
}

TEST_CASE_TEMPLATE("resolve_collision rejects a position that is not finite", T, float, double) {
    Camera<T> camera;
    camera.move(Direction::right);
    camera.update(1);
    const Camera<T> before = camera;
    for (const T value : make_non_finite_values<T>())
        CHECK(is_error(camera.resolve_collision({0, value, 0}), "position"));
    CHECK(are_identical(camera, before));
    CHECK(camera.velocity() == before.velocity());
}
