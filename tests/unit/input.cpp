#include "rig.hpp"

TEST_CASE_TEMPLATE("on a HiDPI screen, the cursor in the middle gives the centre ray", T, float, double) {
    InputCollector events;
    events.move({400, 300});
    const Input input = events.take({800, 600}, {1600, 1200});
    Camera<T> camera;
    camera.set_viewport(1, 1);
    CHECK(drive(camera, input, 0));
    CHECK(get_max_error(camera.ray(V2<T>(input.cursor)).direction, {0, 0, -1}) == 0);
    CHECK(input.framebuffer.x == 1600);
}

TEST_CASE_TEMPLATE("the flying bindings move, look and zoom", T, float, double) {
    Camera<T> camera;
    Input input;
    input.keys.forward = input.keys.fast = true;
    input.motion = {500, 0}; // neither captured nor dragged
    CHECK(drive(camera, input, 1));
    CHECK(get_max_error(camera.position(), {0, 0, -10}) < 1e-5);
    input.keys = {};
    input.keys.up = input.captured = true;
    input.wheel = 0.5;
    CHECK(drive(camera, input, 1));
    CHECK(get_max_error(camera.position(), {0, 2.5, -10}) < 1e-5);
    CHECK(get_max_error(camera.yaw(), -50) < 1e-9);
    CHECK(get_max_error(Lens<T>().height() / camera.lens().height(), std::sqrt(1.1)) < 1e-6);
    input = {};
    input.right.drag = {0, 100};
    CHECK(drive(camera, input, 1));
    CHECK(get_max_error(camera.pitch(), -10) < 1e-9);
    CHECK(get_max_error(camera.viewport(), {800, 600}) == 0); // the input was that of a minimised window
}

TEST_CASE_TEMPLATE("the orbiting bindings rotate, pan and zoom to the cursor", T, float, double) {
    const auto get_position_after = [](const Input& input) {
        Camera<T> camera = make_plain_camera<T>();
        camera.set_position({0, 0, 10});
        Orbit<T> orbit;
        CHECK(drive(orbit, camera, input, 1));
        return camera.position();
    };
    Input left, right, middle, wheel;
    left.left.drag = right.right.drag = middle.middle.drag = {300, 0};
    wheel.wheel = std::numbers::ln2 / std::log(1.1);
    wheel.cursor = {600, 150};
    CHECK(get_max_error(get_position_after(left), {-10, 0, 0}) < 1e-4);
    CHECK(get_max_error(get_position_after(right), {-10, 0, 10}) < 1e-4);
    CHECK(get_max_error(get_position_after(middle), {-10, 0, 10}) < 1e-4);
    CHECK(get_max_error(get_position_after(wheel), {3.3333, 2.5, 5}) < 1e-4);
}

TEST_CASE_TEMPLATE("a frame with one invalid value changes nothing", T, float, double) {
    for (int i = 0; i < 4; ++i) {
        Input input;
        input.viewport = {640, 480}, input.left.drag = input.right.drag = {5, 5}, input.wheel = 1,
        input.keys.left = true;
        double dt = 1;
        double* const values[] = {&dt, &input.wheel, &input.right.drag.y, &input.viewport.x};
        *values[i] = make_nan();
        Camera<T> camera;
        Orbit<T> orbit({0, 0, -5});
        CHECK(is_error(drive(camera, input, dt), "finite"));
        CHECK(is_error(drive(orbit, camera, input, dt), "finite"));
        CHECK_FALSE(orbit.moving());
        camera.update(1);
        CHECK(are_identical(camera, Camera<T>()));
    }
}

TEST_CASE_TEMPLATE("a non-finite cursor is ignored, while the rest of the input applies", T, float, double) {
    for (const double nowhere : {-double(FLT_MAX), make_nan()}) {
        Rig<T> rig;
        Input input = make_drag_input(&Input::right);
        input.wheel = 1;
        input.cursor = dvec2(nowhere);
        CHECK(drive(rig.orbit, rig.camera, input, 1));
        CHECK(get_max_error(rig.camera.position(), {-10, 0, 10 / 1.1}) < 1e-4);
    }
}

TEST_CASE_TEMPLATE("a pinch magnifies by its spread, from a touchpad or the screen, orbiting or flying", T, float,
                   double) {
    Input touchpad, screen;
    touchpad.pinch = 2;
    touchpad.cursor = {600, 150};
    screen.fingers = {{{true, {500, 150}, {-50, 0}}, {true, {700, 150}, {50, 0}}}};
    for (const Input& input : {touchpad, screen}) {
        Rig<T> orbiting, flying;
        CHECK(drive(orbiting.orbit, orbiting.camera, input, 1));
        CHECK(drive(flying.camera, input, 1));
        CHECK(get_max_error(orbiting.camera.position(), {3.3333, 2.5, 5}) < 1e-4);
        CHECK(get_max_error(flying.camera.lens().height(), 1) < 1e-5);
    }
}

TEST_CASE_TEMPLATE("a sideways wheel zooms only under Shift", T, float, double) {
    for (const bool shift : {false, true}) {
        Camera<T> camera = make_plain_camera<T>();
        Input input;
        input.wheel_x = -1;
        input.modifiers.shift = shift;
        CHECK(drive(camera, input, 1));
        CHECK(get_max_error(camera.lens().height(), shift ? 2 / 1.1 : 2) < 1e-6);
    }
}

TEST_CASE_TEMPLATE("a zoom step of 1 disables a pinch", T, float, double) {
    Camera<T> camera = make_plain_camera<T>();
    camera.controls.zoom_step = 1;
    CHECK(drive(camera, {.pinch = 2}, 1));
    CHECK(camera.lens().fov_y() == deg(90));
}

TEST_CASE_TEMPLATE("drive's error names an invalid factor or drag", T, float, double) {
    Rig<T> rig;
    CHECK(is_error(drive(rig.camera, {}, 1, -1), "fast"));
    CHECK(is_error(drive(rig.orbit, rig.camera, make_drag_input(&Input::left, {}, {make_nan(), 0}), 1), "drag"));
}

TEST_CASE_TEMPLATE("a window with one side of 0 is minimised", T, float, double) {
    Rig<T> rig;
    for (const dvec2& size : {dvec2(0, 500), dvec2(500, 0)}) CHECK(drive(rig.camera, {.viewport = size}, 1));
    CHECK(get_max_error(rig.camera.viewport(), {800, 600}) == 0);
}

TEST_CASE_TEMPLATE("two buttons with one action count once", T, float, double) {
    Rig<T> rig;
    Input both = make_drag_input(&Input::right, {}, {-30, 0});
    both.middle = both.right;
    CHECK(drive(rig.orbit, rig.camera, both, 1));
    CHECK(get_max_error(rig.pivot(), {1, 0, 0}) < 1e-5);
}

TEST_CASE_TEMPLATE("fingers that are up, or that start at one position, do not zoom", T, float, double) {
    Camera<T> camera = make_plain_camera<T>();
    Input input;
    input.fingers = {{{false, {100, 100}, {0, 0}}, {false, {300, 100}, {100, 0}}}};
    CHECK(drive(camera, input, 1));
    input.fingers = {{{true, {100, 100}, {0, 0}}, {true, {300, 100}, {200, 0}}}};
    CHECK(drive(camera, input, 1));
    CHECK(camera.lens().fov_y() == deg(90));
}

TEST_CASE("drive discards motion that leaves the range, so the next frame works") {
    Rig<float> rig;
    rig.orbit.translate({9e17, 0, 0});
    CHECK(is_error(drive(rig.orbit, rig.camera, {}, 1), "range"));
    CHECK(drive(rig.orbit, rig.camera, {}, 1));
    CHECK(get_max_error(rig.camera.position(), {0, 0, 10}) == 0);
}

TEST_CASE_TEMPLATE("a finger that is only down neither begins nor ends a drag", T, float, double) {
    Rig<T> rig;
    rig.orbit.controls.coast_half_life = 1;
    Input input;
    input.fingers[0] = {.down = true, .position = {400, 300}, .motion = {-100, 0}};
    CHECK(drive(rig.orbit, rig.camera, input, 0.02, Bindings::viewer(), V3<T>(1, 1, 1)));
    rig.run_frames(20, 20);
    CHECK(get_max_error(rig.pivot(), {0, 0, 0}) == 0);
    CHECK(get_max_error(rig.camera.yaw(), 30) < 1e-9);
}
