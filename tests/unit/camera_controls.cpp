#include "support.hpp"

#include <eyepoint/path.hpp>
#include <eyepoint/text.hpp>
#include <eyepoint/transition.hpp>

namespace {
template <class Argument> constexpr bool can_move =
    requires(Cameraf camera, Argument argument) { camera.move(argument); };
static_assert(can_move<Direction>);
static_assert(!can_move<glm::vec3>); // move(camera.front()) would go backward

template <class T>
void hold_keys(Camera<T>& camera, std::initializer_list<Direction> keys, double seconds, int frames = 1) {
    for (int frame = 0; frame < frames; ++frame) {
        for (const Direction key : keys) camera.move(key);
        camera.update(seconds / frames);
    }
}
} // namespace

TEST_CASE_TEMPLATE("the mouse turns and the keys move", T, float, double) {
    Camera<T> camera({0, 0, 3}, {0, 0, 0});
    camera.controls.speed = 1;
    camera.rotate(300, -100);
    hold_keys(camera, {Direction::forward}, 2);
    hold_keys(camera, {Direction::right}, 0.5);
    CHECK(get_max_error(camera.front(), {0.492404, 0.173648, -0.852869}) < 1e-6);
    CHECK(get_max_error(camera.position(), {1.417820, 0.347296, 1.544263}) < 1e-6);
    hold_keys(camera, {}, 1);
    CHECK(get_max_error(camera.position(), {1.417820, 0.347296, 1.544263}) < 1e-6);
    camera.controls.invert_y = true;
    camera.rotate(0, 50);
    CHECK(get_max_error(camera.pitch(), 15) < 1e-12);
}

TEST_CASE_TEMPLATE("each key moves along its camera or world axis", T, float, double) {
    Random random(10);
    for (int i = 0; i < 60; ++i) {
        Camera<T> camera = random.next_pose<T>();
        const V3<T> start = camera.position();
        const V3<T> axes[] = {camera.front(), -camera.front(),   -camera.right(),
                              camera.right(), camera.world_up(), -camera.world_up()};
        CHOOSE(key, 0, 1, 2, 3, 4, 5);
        hold_keys(camera, {Direction(key), Direction(key)}, 2);
        CHECK(get_max_error(camera.position() - start, axes[key] * T(5)) < 30 * eps<T>);
    }
}

TEST_CASE_TEMPLATE("walking stays level at full speed, whatever the pitch", T, float, double) {
    for (const double pitch : {-45, -90, 0, 90}) {
        Camera<T> camera(V3<T>(0), V3<T>(0), {0, 0, 1});
        camera.controls.walk = true;
        camera.controls.speed = 1;
        camera.set_angles({}, deg(pitch), deg(std::abs(pitch) == 90 ? 0 : 20));
        hold_keys(camera, {Direction::forward}, 1);
        CHECK(get_max_error(camera.position(), {0, 1, 0}) < 2 * eps<T>);
        hold_keys(camera, {Direction::right}, 1);
        CHECK(get_max_error(camera.position(), {1, 1, 0}) < 2 * eps<T>);
    }
}

TEST_CASE_TEMPLATE("no combination of keys and stick exceeds controls.speed", T, float, double) {
    Camera<T> camera;
    camera.controls.speed = 10;
    hold_keys(camera, {Direction::forward, Direction::right}, 1);
    CHECK(get_max_error(glm::length(dvec3(camera.position())), 10) < 30 * eps<T>);

    Random random(11);
    for (int i = 0; i < 200; ++i) {
        camera = random.next_pose<T>();
        camera.set_position(V3<T>(0));
        const dvec3 stick = random.next_point(3);
        camera.move_axes(stick.x, stick.y, stick.z);
        hold_keys(camera, {Direction(random.next_index(6)), Direction::up}, 1);
        CHECK(glm::length(dvec3(camera.position())) <= 2.5 + 30 * eps<T>);
    }
}

TEST_CASE_TEMPLATE("half a stick gives half the speed beside opposite keys", T, float, double) {
    Camera<T> camera;
    camera.move_axes(0, 0, 0.5);
    hold_keys(camera, {Direction::left, Direction::right}, 2);
    CHECK(get_max_error(camera.position(), {0, 0, -2.5}) < 1e-6);
}

TEST_CASE_TEMPLATE("mouse motion does not depend on the frame rate", T, float, double) {
    for (const int frames : {1, 30, 240}) {
        Camera<T> camera;
        for (int frame = 0; frame < frames; ++frame) {
            camera.rotate(100.0 / frames, 0);
            camera.update(1.0 / frames);
        }
        CHECK(get_max_error(camera.yaw(), -10) < 1e-11);
    }
}

TEST_CASE_TEMPLATE("damped movement follows the closed form at any frame rate, to an exact stop", T, float, double) {
    for (const int frames : {1, 30, 240}) {
        Camera<T> camera;
        camera.controls.half_life = T(0.1);
        hold_keys(camera, {Direction::forward}, 1, frames);
        // The integral of 2.5 (1 - 2^(-10 t)) over one second.
        CHECK(get_max_error(camera.position().z, -2.5 * (1 - 0.1 / std::log(2) * (1 - std::pow(2, -10)))) < 1e-5);
        hold_keys(camera, {}, 2, frames);
        CHECK(get_max_error(camera.position().z, -2.5) < 1e-5); // the glide makes up for the slow start
        const Camera<T> rested = camera;
        hold_keys(camera, {}, 3600);
        CHECK(are_identical(camera, rested));
    }
}

TEST_CASE_TEMPLATE("stop discards the held keys and the velocity", T, float, double) {
    Camera<T> camera;
    camera.controls.half_life = 1;
    hold_keys(camera, {Direction::forward}, 1);
    const Camera<T> before = camera;
    camera.move(Direction::up);
    camera.stop();
    camera.update(1);
    CHECK(are_identical(camera, before));
}

TEST_CASE_TEMPLATE("the pitch limit clamps a rotation without a jump", T, float, double) {
    Camera<T> camera;
    camera.rotate(0, 1e6);
    CHECK(get_max_error(camera.front(), {0, -1, 0}) == 0);
    camera.controls.pitch_limit = deg(30);
    camera.turn({}, deg(10));
    CHECK(camera.pitch().degrees() == -80);
    camera.turn({}, deg(-5));
    CHECK(camera.pitch().degrees() == -80);
    camera.turn({}, deg(500));
    CHECK(camera.pitch().degrees() == 30);
}

TEST_CASE_TEMPLATE("without a pitch limit the camera rotates continuously through the pole", T, float, double) {
    Camera<T> camera;
    camera.controls.pitch_limit.reset();
    camera.set_angles({}, deg(80));
    for (int pitch = 81; pitch <= 500; ++pitch) {
        camera.turn({}, deg(1));
        CHECK(get_max_error(camera.right(), {1, 0, 0}) == 0);
        CHECK(get_max_error(camera.front().y, std::sin(glm::radians(double(pitch)))) < 8 * eps<T>);
    }
}

TEST_CASE_TEMPLATE("zoom magnifies by the step, with either lens", T, float, double) {
    for (const Lens<T>& lens : {Lens<T>::perspective(deg(90), 1), Lens<T>::orthographic(6, 0, 10)}) {
        Camera<T> at_once = with_lens(Camera<T>(), lens), one_by_one = at_once;
        const double before = project_to_pixel(at_once, {1, 0, -5}).x - 400;
        at_once.zoom(12);
        for (int i = 0; i < 12; ++i) one_by_one.zoom(1);
        CHECK(get_max_error((project_to_pixel(at_once, {1, 0, -5}).x - 400) / before, std::pow(1.1, 12)) <
              100 * eps<T>);
        CHECK(get_max_error(at_once.projection(), one_by_one.projection()) < 50 * eps<T>);
    }
}

TEST_CASE_TEMPLATE("the fov limits clamp a zoom without a jump", T, float, double) {
    Camera<T> camera;
    camera.set_fov(deg(150));
    camera.zoom(-1);
    CHECK(camera.lens().fov_y().degrees() == 150);
    camera.zoom(1);
    CHECK(get_max_error(camera.lens().fov_y(), 147.2) < 0.05);
    camera.zoom(1e9);
    CHECK(camera.lens().fov_y().degrees() == 1);
    camera.zoom(-1e9);
    CHECK(camera.lens().fov_y().degrees() == 120);
}

TEST_CASE_TEMPLATE("mouse look keeps the angles of a camera that has rotated through the pole", T, float, double) {
    Camera<T> camera;
    camera.controls.pitch_limit.reset();
    camera.set_angles({}, deg(120));
    camera.rotate(100, -50);
    CHECK(get_max_error(camera.yaw(), 10) < 3e-13);
    CHECK(get_max_error(camera.pitch(), 125) < 3e-13);
    CHECK(get_max_error(camera.roll(), 0) < 3e-13);
}

TEST_CASE_TEMPLATE("a zoom of 0 notches changes nothing", T, float, double) {
    for (const double fov : {33.3, 60.0, 101.7}) {
        Camera<T> camera;
        camera.set_fov(deg(fov));
        CHECK(camera.zoom(0));
        CHECK(camera.lens().fov_y() == deg(fov));
    }
}

TEST_CASE_TEMPLATE("an orthographic lens rejects set_fov", T, float, double) {
    Camera<T> ortho = with_lens(Camera<T>(), Lens<T>::orthographic(3));
    CHECK(is_error(ortho.set_fov(deg(50)), "orthographic"));
    CHECK(ortho.lens().is_orthographic());
}

TEST_CASE_TEMPLATE("upside down, walking still goes right and forward as the screen shows them", T, float, double) {
    for (const bool looped : {false, true}) {
        Camera<T> camera;
        camera.controls.walk = true;
        camera.set_angles({}, deg(looped ? 180 : 0), deg(looped ? 0 : 180));
        hold_keys(camera, {Direction::right}, 1);
        hold_keys(camera, {Direction::forward}, 2);
        CHECK(get_max_error(camera.position(), camera.right() * T(2.5) + camera.front() * T(5)) < 1e-5);
    }
}

TEST_CASE_TEMPLATE("move_axes moves along each clamped axis", T, float, double) {
    for (const dvec3& axis : {dvec3(1, 0, 0), dvec3(0, 1, 0), dvec3(0, 0, 1)}) {
        for (const double amount : {-1e300, -0.25, 0.25, 1e300}) {
            Camera<T> camera;
            CHECK(camera.move_axes(axis.x * amount, axis.y * amount, axis.z * amount));
            camera.update(1);
            CHECK(get_max_error(camera.position(), axis * dvec3(1, 1, -1) * (2.5 * glm::clamp(amount, -1.0, 1.0))) <
                  1e-6);
        }
    }
}

TEST_CASE_TEMPLATE("a held move lasts until it is released", T, float, double) {
    Camera<T> camera;
    camera.set_move_held(Direction::forward, true);
    for (int frame = 0; frame < 60; ++frame) camera.update(1.0 / 60);
    CHECK(get_max_error(camera.position(), {0, 0, -2.5}) < 1e-5);
    CHECK(get_max_error(camera.velocity(), {0, 0, -2.5}) < 1e-6);

    camera.move(Direction::forward); // the same key, counted once
    camera.update(1);
    CHECK(get_max_error(camera.position(), {0, 0, -5}) < 1e-5);

    camera.set_move_held(Direction::forward, false);
    camera.update(1);
    CHECK(get_max_error(camera.position(), {0, 0, -5}) < 1e-5);
    CHECK(get_max_error(camera.velocity(), {0, 0, 0}) == 0);
}

TEST_CASE_TEMPLATE("a held move persists after stop, a saved view, a transition, a path and a conversion", T, float,
                   double) {
    Camera<T> camera, goal({1, 2, 3});
    camera.set_move_held(Direction::left, true);
    goal.set_move_held(Direction::up, true);
    const Keyframe<T> keyframes[] = {{0, Camera<T>()}, {1, goal}};
    camera.stop();
    CHECK(from_string(camera, to_string(goal)));
    CHECK(play(camera, keyframes, 0.5));
    CHECK(Transition(camera, goal, 1).update(camera, 1));
    camera = Camera<T>(Camerad(Cameraf(camera)));
    camera.update(1);
    CHECK(get_max_error(camera.position(), {-1.5, 2, 3}) < 1e-6);
}

TEST_CASE_TEMPLATE("velocity includes the damping and the speed of the last update", T, float, double) {
    Camera<T> camera;
    camera.controls.half_life = T(0.25);
    camera.move(Direction::right);
    camera.update(0.25, 8);
    camera.controls.speed = 100;
    CHECK(get_max_error(camera.velocity(), {4, 0, 0}) < 1e-6);
    camera.stop();
    CHECK(get_max_error(camera.velocity(), {0, 0, 0}) == 0);
}
