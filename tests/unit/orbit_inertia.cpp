// Inertia: a drag that is released in motion.
#include "rig.hpp"

namespace {
constexpr double inertia_seconds = 0.25 / std::numbers::ln2; // how long the speed at the release would take for the way

// Drags at 200 pixels a second for half a second, holds still for a while, lets go, and runs until all is at rest.
template <class T>
Rig<T> simulate_release(Input::Button Input::* button, int rate, double held_still = 0, double coast_half_life = 0.25) {
    Rig<T> rig;
    rig.orbit.controls.coast_half_life = T(coast_half_life);
    const auto run_frame = [&](const Input& input) { CHECK(drive(rig.orbit, rig.camera, input, 1.0 / rate)); };
    for (int i = 0; i < rate / 2; ++i) run_frame(make_drag_input(button, {}, {-200.0 / rate, 0}));
    for (int i = 0; i < held_still * rate; ++i) run_frame(make_drag_input(button, {}, {0, 0}));
    Input release;
    (release.*button).released = true;
    run_frame(release);
    for (int i = 0; i < 6 * rate && rig.orbit.moving(); ++i) run_frame({});
    CHECK_FALSE(rig.orbit.moving());
    return rig;
}
} // namespace

TEST_CASE_TEMPLATE("a turn and a pan continue by the closed form, at any frame rate", T, float, double) {
    for (const int rate : {30, 60, 144, 500}) {
        const double pixels = 100 + 200 * inertia_seconds;
        CHECK(get_max_error(simulate_release<T>(&Input::left, rate).camera.yaw(), 0.3 * pixels) < 1e-4);
        CHECK(get_max_error(simulate_release<T>(&Input::right, rate).pivot(), {pixels / 30, 0, 0}) < 1e-3);
    }
}

TEST_CASE_TEMPLATE("a short pause slows the inertia", T, float, double) {
    CHECK(get_max_error(simulate_release<T>(&Input::left, 100, 0.015).camera.yaw(),
                        0.3 * (100 + 160 * inertia_seconds)) < 1e-4);
}

TEST_CASE_TEMPLATE("a long pause ends the inertia", T, float, double) {
    CHECK(get_max_error(simulate_release<T>(&Input::left, 100, 0.11).camera.yaw(), 30) < 1e-4);
}

TEST_CASE_TEMPLATE("there is no inertia by default", T, float, double) {
    CHECK(get_max_error(simulate_release<T>(&Input::left, 100, 0, 0).camera.yaw(), 30) < 1e-4);
    CHECK(Orbit<T>().controls.coast_half_life == 0);
}

TEST_CASE_TEMPLATE("a press, new input or stop() ends the inertia, and a click starts none", T, float, double) {
    Rig<T> inertial;
    inertial.orbit.controls.half_life = 0;
    inertial.orbit.controls.coast_half_life = T(0.25);
    Rig<T> clicked = inertial, touched = inertial;
    inertial.orbit.rotate(-100, 0);
    inertial.orbit.release(); // in the frame of the last motion
    inertial.run_frames(0.1);
    inertial.run_frames(0.25);
    CHECK(get_max_error(inertial.camera.yaw(), 30 + 150 * inertia_seconds) < 1e-4);

    Rig<T> pressed = inertial, zoomed = inertial, stopped = inertial;
    Input press;
    press.left = {.held = true, .pressed = true};
    drive(pressed.orbit, pressed.camera, press, 1);
    zoomed.zoom(1);
    stopped.orbit.stop();
    for (const Rig<T>& rig : {pressed, zoomed, stopped}) {
        CHECK(rig.camera.yaw() == inertial.camera.yaw());
        CHECK_FALSE(rig.orbit.moving());
    }

    Input click, flick;
    click.left = {.clicked = true, .drag = {-3, 0}, .pressed = true, .released = true};
    flick.fingers[0] = {.down = true, .position = {9, 9}, .motion = {-30, 0}, .pressed = true, .released = true};
    drive(clicked.orbit, clicked.camera, click, 0.01);
    drive(touched.orbit, touched.camera, flick, 0.01);
    clicked.run_frames(9);
    touched.run_frames(9);
    CHECK(get_max_error(clicked.camera.yaw(), 0.9) < 5e-5);
    CHECK(get_max_error(touched.camera.yaw(), 9 + 90 * inertia_seconds) < 5e-5);
}

TEST_CASE_TEMPLATE("a drag that rests for 50 ms before its release starts no inertia", T, float, double) {
    for (const int rate : {60, 75, 79, 144, 240}) {
        for (const double phase : {0.01, 0.5, 0.99}) { // of the end of the motion, within its frame
            Rig<T> rig;
            rig.orbit.controls.coast_half_life = T(0.2);
            const double stop_frame = 20 + phase, release_frame = stop_frame + 0.05 * rate;
            for (int frame = 0; frame <= release_frame; ++frame) {
                rig.orbit.rotate(-1200.0 / rate * glm::clamp(stop_frame - frame, 0.0, 1.0), 0);
                if (frame + 1 > release_frame) rig.orbit.release();
                rig.run_frames(1.0 / rate);
            }
            rig.run_frames(5, 50);
            CHECK(get_max_error(rig.camera.yaw(), 0.3 * 1200 * stop_frame / rate) < 1e-6);
        }
    }
}

TEST_CASE_TEMPLATE("inertia does not depend on where in its frame the release falls", T, float, double) {
    for (const int rate : {30, 60, 144}) {
        for (const double last_seconds : {0.0, 0.001, 0.5 / rate, 1.0 / rate}) {
            Rig<T> rig;
            rig.orbit.controls.coast_half_life = T(0.2);
            for (int frame = 0; frame < rate; ++frame) {
                rig.orbit.rotate(-500.0 / rate, 0);
                rig.run_frames(1.0 / rate);
            }
            rig.orbit.rotate(-500 * last_seconds, 0);
            rig.orbit.release();
            rig.run_frames(5, 5 * rate);
            CHECK(get_max_error(rig.camera.yaw(), 150 * (1 + last_seconds + 0.2 / std::numbers::ln2)) < 1e-3);
        }
    }
}

TEST_CASE_TEMPLATE("a press ends inertia at once, with damping too", T, float, double) {
    Rig<T> rig;
    rig.orbit.controls.coast_half_life = T(0.2);
    for (int frame = 0; frame < 10; ++frame) {
        rig.orbit.rotate(-30, 0);
        rig.run_frames(1.0 / 60);
    }
    rig.orbit.release();
    rig.run_frames(0.1, 6);
    const Camera<T> at_press = rig.camera;
    rig.orbit.grab();
    rig.run_frames(1, 60);
    CHECK(rig.camera == at_press);

    rig.orbit.turn_to(deg(90), {}); // other motion continues
    rig.run_frames(0.02);
    rig.orbit.grab();
    rig.run_frames();
    CHECK(rig.camera.yaw().degrees() == 90);
}
