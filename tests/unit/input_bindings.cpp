#include "rig.hpp"

#include <eyepoint/input.hpp>

namespace {
// The camera, from (0, 0, 10) with a fov of 90, once one frame of input has eased out.
dvec3 get_position_after(const Input& input, const Bindings& bindings) {
    Rig<double> rig;
    CHECK(drive(rig.orbit, rig.camera, input, 1, bindings));
    return rig.camera.position();
}
} // namespace

TEST_CASE("the presets bind the buttons as Blender, Maya and Unity do") {
    const dvec3 still(0, 0, 10), rotated(-10, 0, 0), panned(-10, 0, 10), zoomed(0, 0, 10 / std::pow(1.1, 15));
    const Input::Modifiers shift{true, false, false}, ctrl{false, true, false}, alt{false, false, true};
    Input wheel;
    wheel.wheel = 15;
    const auto check_bindings = [](const Bindings& bindings, std::initializer_list<std::pair<Input, dvec3>> cases) {
        for (const auto& [input, camera_position] : cases)
            CHECK(get_max_error(get_position_after(input, bindings), camera_position) < 1e-9);
    };
    check_bindings(Bindings::viewer(),
                   {{make_drag_input(&Input::left, alt), rotated}, {make_drag_input(&Input::right, shift), panned}});
    check_bindings(Bindings::blender(), {{make_drag_input(&Input::left), still},
                                         {make_drag_input(&Input::middle), rotated},
                                         {make_drag_input(&Input::middle, shift), panned},
                                         {make_drag_input(&Input::middle, ctrl, {0, -300}), zoomed},
                                         {wheel, zoomed}});
    for (const Bindings& bindings : {Bindings::maya(), Bindings::unity()})
        check_bindings(bindings, {{make_drag_input(&Input::left), still},
                                  {make_drag_input(&Input::left, alt), rotated},
                                  {make_drag_input(&Input::middle, alt), panned},
                                  {make_drag_input(&Input::right, alt), zoomed},
                                  {wheel, zoomed}});
    check_bindings(Bindings::maya(), {{make_drag_input(&Input::middle), still}});
    check_bindings(Bindings::unity(),
                   {{make_drag_input(&Input::middle), panned}, {make_drag_input(&Input::right), still}});
}

TEST_CASE("bindings can be edited, and a touchpad scrolls along both axes") {
    Bindings bindings;
    bindings.plain.wheel = Bindings::Action::pan;
    bindings.shift.wheel = Bindings::Action::zoom;
    bindings.zoom_to_cursor = false;
    Input input;
    input.wheel_x = 3;
    input.wheel = 1.5;
    CHECK(get_max_error(get_position_after(input, bindings), {4, 2, 10}) < 1e-9);

    input.modifiers.shift = true; // macOS then turns a notch up into a notch to the left
    input.wheel = 0;
    input.wheel_x = -1;
    CHECK(get_max_error(get_position_after(input, bindings), {0, 0, 10 / 1.1}) < 1e-9);
}

TEST_CASE_TEMPLATE("Unity's flying scales with the scene and translates the pivot, at any frame rate", T, float,
                   double) {
    for (const double size : {0.01, 1000.0}) {
        for (const int frames : {1, 60}) {
            Rig<T> rig(Camera<T>(V3<T>(0, 0, size)));
            Input input = make_drag_input(&Input::right, {}, {900, 0});
            CHECK(drive(rig.orbit, rig.camera, input, 0, Bindings::unity()));
            input.right.drag = {0, 0};
            input.keys.forward = true;
            for (int frame = 0; frame < frames; ++frame)
                drive(rig.orbit, rig.camera, input, 2.0 / frames, Bindings::unity());
            input.right.held = false; // and the key no longer counts
            drive(rig.orbit, rig.camera, input, 1, Bindings::unity());
            CHECK(get_max_error(dvec3(rig.camera.position()) / size, {2, 0, 1}) < 5e-5);
            CHECK(get_max_error(rig.pivot() / size, {3, 0, 1}) < 5e-5);
        }
    }
}

TEST_CASE_TEMPLATE("a map's drag and keys move over the ground", T, float, double) {
    for (const dvec3& camera_position : {dvec3(0, 30, 40), dvec3(0, 50, 0)}) {
        Rig<T> rig(Camera<T>(V3<T>(camera_position), {0, 0, 0}));
        Input input = make_drag_input(&Input::left, {}, {100, 150});
        input.cursor = {500, 450};
        CHECK(drive(rig.orbit, rig.camera, input, 1, Bindings::map()));
        CHECK(get_max_error(project_to_pixel(rig.camera, dvec3(0)), input.cursor) < 0.01);
        const dvec3 before(rig.camera.position());
        input = {};
        input.keys.forward = input.keys.up = true;
        CHECK(drive(rig.orbit, rig.camera, input, 1, Bindings::map()));
        CHECK(get_max_error(rig.camera.position(), {before.x, camera_position.y, before.z - 50}) < 1e-3);
        CHECK_FALSE(rig.orbit.controls.pan_level);
    }
}

TEST_CASE_TEMPLATE("one finger rotates", T, float, double) {
    Input input;
    input.fingers[1] = {true, {500, 200}, {300, 0}};
    CHECK(get_max_error(get_position_after(input, {}), {-10, 0, 0}) < 1e-9);
    Camera<T> flying;
    CHECK(drive(flying, input, 0));
    CHECK(get_max_error(flying.yaw(), -30) < 1e-9);
}

TEST_CASE_TEMPLATE("the scene stays under two fingers in the same frame", T, float, double) {
    Input input;
    input.fingers = {{{true, {450, 250}, {-50, 50}}, {true, {650, 250}, {50, 50}}}};
    for (const bool ortho : {false, true}) {
        Rig<T> rig;
        if (ortho) rig.toggle_projection();
        const dvec3 first = get_point_at_pixel(rig.camera, {500, 200}, 10),
                    second = get_point_at_pixel(rig.camera, {600, 200}, 10);
        CHECK(drive(rig.orbit, rig.camera, input, 0.016));
        CHECK(get_max_error(project_to_pixel(rig.camera, first), {450, 250}) < 5e-3);
        CHECK(get_max_error(project_to_pixel(rig.camera, second), {650, 250}) < 5e-3);
        CHECK(rig.orbit.controls.half_life == T(0.05));
    }
}

TEST_CASE_TEMPLATE("on a map, a short drag just under the horizon or in the sky moves at the pivot's pixel size", T,
                   float, double) {
    for (const double height : {0.8, 2.0, 6.0}) {
        for (int row = 0; row < 1080; row += 3) {
            Rig<T> rig(with_full_hd_viewport(Camera<T>(V3<T>(0, height, 20), {0, 0, 0})));
            const double distance = rig.distance();
            Input input = make_drag_input(&Input::left, {}, {2, 4});
            input.cursor = {900, row};
            drive(rig.orbit, rig.camera, input, 1, Bindings::map());
            CHECK(glm::length(rig.pivot()) < 3 * distance);
            if (row > 0) continue;
            const double pixel = distance / double(rig.camera.focal_length().y);
            CHECK(get_max_error(rig.pivot(), {-2 * pixel, 0, -4 * pixel}) < 1e-5);
        }
    }
}

TEST_CASE_TEMPLATE("a map that faces the XY plane pans, zooms and scrolls over that plane", T, float, double) {
    for (const bool ortho : {true, false}) {
        Rig<T> rig(Camera<T>({0.5, 1, 10}));
        if (ortho) rig.toggle_projection();
        const dvec3 sprite = get_point_at_pixel(rig.camera, {500, 200}, 10);
        Input input = make_drag_input(&Input::left, {}, {100, 150});
        input.cursor = {600, 350};
        drive(rig.orbit, rig.camera, input, 1, Bindings::map());
        input.left = {};
        input.wheel = 5;
        drive(rig.orbit, rig.camera, input, 1, Bindings::map());
        CHECK(get_max_error(project_to_pixel(rig.camera, sprite), input.cursor) < 0.01);
        CHECK(is_in_view(rig.camera, sprite));

        const dvec3 before = rig.pivot();
        input = {};
        input.keys.forward = true;
        drive(rig.orbit, rig.camera, input, 1, Bindings::map());
        CHECK(rig.pivot().y > before.y + 5);
        CHECK(get_max_error(rig.pivot().z, 0) < 1e-5);
    }
}

TEST_CASE_TEMPLATE("a map turns with two fingers, and stays under them", T, float, double) {
    Input input;
    const dvec2 from[] = {{450, 200}, {650, 200}}, to[] = {{480, 350}, {660, 110}}; // they also pan and spread
    for (std::size_t i = 0; i < 2; ++i) input.fingers[i] = {true, to[i], to[i] - from[i]};
    for (const dvec3& camera_position : {dvec3(0, 30, 0), dvec3(0, -30, 0), dvec3(0, 0, 30)}) {
        Rig<T> rig(Camera<T>(V3<T>(camera_position), {0, 0, 0})), viewer = rig;
        const dvec3 held[] = {get_point_at_pixel(rig.camera, V2<T>(from[0]), 30),
                              get_point_at_pixel(rig.camera, V2<T>(from[1]), 30)};
        CHECK(drive(rig.orbit, rig.camera, input, 0.016, Bindings::map()));
        CHECK(get_max_error(project_to_pixel(rig.camera, held[0]), to[0]) < 0.01);
        CHECK(get_max_error(project_to_pixel(rig.camera, held[1]), to[1]) < 0.01);
        drive(viewer.orbit, viewer.camera, input, 0.016);
        CHECK(viewer.camera.yaw() == Angle());
        CHECK(viewer.camera.roll() == Angle());
    }
    Rig<T> tilted(Camera<T>({0, 30, 20}, {0, 0, 0}));
    const dvec3 middle = get_ground_point(tilted.camera, {550, 200});
    drive(tilted.orbit, tilted.camera, input, 0.016, Bindings::map());
    CHECK(get_max_error(project_to_pixel(tilted.camera, middle), {570, 230}) < 0.02);
    CHECK(tilted.camera.roll() == Angle());
}

TEST_CASE_TEMPLATE("on a map one finger pans", T, float, double) {
    Rig<T> rig(Camera<T>({0, 20, 20}, {0, 0, 0}));
    Input touch;
    touch.fingers[0] = {true, {450, 330}, {50, 30}};
    CHECK(drive(rig.orbit, rig.camera, touch, 0.01, Bindings::map()));
    CHECK(get_max_error(project_to_pixel(rig.camera, {0, 0, 0}), {450, 330}) < 0.01);
}

TEST_CASE_TEMPLATE("either of two keys holds a direction", T, float, double) {
    const KeyMap<int> keys{{1, 2}, {3, 4}, {5, 6}, {7, 8}, {9, 10}, {11, 12}, {13, 14}};
    CHECK(get_max_error(keys.read([](int key) { return key == 1 || key == 6 || key == 10; }).axes(), {-1, 1, 1}) == 0);
}

TEST_CASE_TEMPLATE("Unity's right drag orbits an orthographic view", T, float, double) {
    Rig<T> rig;
    rig.toggle_projection();
    CHECK(drive(rig.orbit, rig.camera, make_drag_input(&Input::right), 1, Bindings::unity()));
    CHECK(get_max_error(rig.camera.position(), {-10, 0, 0}) < 5e-5);
    CHECK(get_max_error(rig.pivot(), {0, 0, 0}) < 5e-5);
}

TEST_CASE_TEMPLATE("a second finger grabs the surface, and a pinch ignores the bounds of the wheel", T, float, double) {
    Rig<T> rig;
    rig.orbit.controls.zoom_bounds = make_cube<T>(1);
    Input touch;
    touch.fingers = {{{true, {610, 300}, {0, 0}}, {true, {710, 300}, {50, 0}, true}}};
    const dvec3 held = get_point_at_pixel(rig.camera, {635, 300}, 4);
    CHECK(drive(rig.orbit, rig.camera, touch, 0.01, Bindings::viewer(), V3<T>(held)));
    CHECK(get_max_error(project_to_pixel(rig.camera, held), {660, 300}) < 5e-3);
    CHECK(get_max_error(get_view_depth(rig.camera, held), 2) < 5e-3);

    touch.fingers[1] = {true, {810, 300}, {100, 0}};
    rig.orbit.set_pivot(V3<T>(get_point_at_pixel(rig.camera, {400, 300}, 2)));
    CHECK(drive(rig.orbit, rig.camera, touch, 0.01));
    CHECK(get_max_error(project_to_pixel(rig.camera, held), {710, 300}) < 5e-3);
    CHECK(get_max_error(get_view_depth(rig.camera, held), 1) < 5e-3);
}

TEST_CASE_TEMPLATE("a map's keys stay level under a rolled camera", T, float, double) {
    Rig<T> rig(Camera<T>({0, 6, 8}, {0, 0, 0}));
    rig.camera.turn_local({}, {}, deg(20));
    CHECK(drive(rig.orbit, rig.camera, {.keys = {.right = true}}, 1, Bindings::map()));
    CHECK(get_max_error(rig.pivot().y, 0) < 5e-5);
    CHECK(get_max_error(glm::length(rig.pivot()), 10) < 5e-5);
}

TEST_CASE_TEMPLATE("a touch starts inertia only once its last finger is lifted", T, float, double) {
    for (const bool lifts_both : {false, true}) {
        Rig<T> rig;
        rig.orbit.controls.coast_half_life = T(0.2);
        Input input;
        input.fingers = {{{true, {300, 300}, {10, 0}}, {true, {500, 300}, {10, 0}}}};
        for (int frame = 0; frame < 10; ++frame) CHECK(drive(rig.orbit, rig.camera, input, 0.02));
        input.fingers[0].released = true;
        input.fingers[1].released = lifts_both;
        CHECK(drive(rig.orbit, rig.camera, input, 0.02));
        const V3<T> at_release = rig.camera.position();
        rig.run_frames(1, 50);
        CHECK((get_max_error(rig.camera.position(), at_release) > 0.1) == lifts_both);
    }
}
