// A Viewer whose camera or orbit is changed between its commands.
#include "app.hpp"

#include <eyepoint/text.hpp>

TEST_CASE_TEMPLATE("a command keeps the planes and the lens that were set just before it, in a transition too", T,
                   float, double) {
    App<T> app(make_cube<T>(1));
    app.turn_to(deg(90), {});
    app.run_frames(5);
    app.camera.set_clip_planes(T(0.5), T(77));
    app.turn_to(deg(45), {});
    app.run_until_idle();
    CHECK(has_planes(app.camera, 0.5, 77));

    app.turn_to(deg(90), {});
    app.run_frames(5);
    make_orthographic(app.camera, {0, 0, 0});
    app.set_orthographic(false);
    app.run_until_idle();
    CHECK_FALSE(app.camera.lens().is_orthographic());
}

TEST_CASE_TEMPLATE("a manually set fov is restored after a manual projection switch", T, float, double) {
    App<T> app(make_cube<T>(1));
    app.camera.set_fov(deg(25));
    app.run_frame();
    CHECK(app.set_orthographic(false));
    CHECK_FALSE(app.moving());
    make_orthographic(app.camera, {0, 0, 0});
    app.set_orthographic(false);
    app.run_until_idle();
    CHECK(app.camera.lens().fov_y() == deg(25));
}

TEST_CASE_TEMPLATE("a command keeps a pivot that is on the screen, and moves another straight ahead", T, float,
                   double) {
    for (const bool turns : {false, true}) {
        for (const dvec3& pivot : {dvec3(1, 1, 0), dvec3(10, 0, 10)}) {
            App<T> app;
            app.camera = Camera<T>({0, 0, 10});
            app.orbit.set_pivot(V3<T>(pivot));
            CHECK((turns ? app.turn_to(deg(90), {}) : app.set_orthographic(true)));
            CHECK(get_max_error(app.pivot(), pivot.z == 0 ? pivot : dvec3(0)) < 1e-5);
        }
    }
}

TEST_CASE_TEMPLATE("a model that is shown and then turned before the first frame is fitted to the window", T, float,
                   double) {
    App<T> app;
    app.window = {300, 900};
    app.show(make_cube<T>(1));
    app.turn_to(deg(90), {});
    app.run_frame();
    CHECK(get_max_error(get_fill_fraction(app.camera, make_cube<T>(1)), 0.95) < 1e-4);
}

TEST_CASE_TEMPLATE("a drag that ends a projection switch discards the surface, which has moved on the screen", T, float,
                   double) {
    App<T> app(make_cube<T>(1));
    app.set_orthographic(true);
    app.run_frames(10);
    app.drag({5, 0}, V3<T>(1, 1, 1));
    CHECK(get_max_error(app.pivot(), {0, 0, 0}) < 1e-5);
}

TEST_CASE_TEMPLATE("an infinite dt is rejected after an idle time too", T, float, double) {
    App<T> app(make_cube<T>(1));
    CHECK(is_error(app.update({}, make_infinity()), "dt"));
}

TEST_CASE_TEMPLATE("a change of any one angle, or of world up, ends a transition", T, float, double) {
    App<T> flying(make_cube<T>(1));
    flying.turn_to({}, {});
    flying.run_until_idle();
    flying.fit(make_cube<T>(0.1));
    flying.run_frames(5);
    App<T> yawed = flying, pitched = flying, rolled = flying, tipped = flying;
    yawed.camera.set_angles(deg(10), {});
    pitched.camera.set_angles({}, deg(10));
    rolled.camera.set_angles({}, {}, deg(10));
    tipped.camera.set_world_up({1, 0, 0});
    for (App<T>* app : {&yawed, &pitched, &rolled, &tipped}) {
        const Camera<T> edited = app->camera;
        CHECK(app->run_until_idle() == 1);
        CHECK(get_max_error(app->camera.view(), edited.view()) < 1e-6);
    }
}

TEST_CASE_TEMPLATE("with no damping too, a pan, a zoom or a look around ends a transition", T, float, double) {
    App<T> flying(make_cube<T>(1));
    flying.bindings = Bindings::unity();
    flying.bindings.zoom_to_cursor = false;
    flying.orbit.controls.half_life = 0;
    flying.turn_to(deg(90), {});
    App<T> panned = flying, looked = flying, zoomed = flying;
    zoomed.set_orthographic(true);
    zoomed.run_until_idle();
    zoomed.turn_to({}, {});
    panned.run_frame(make_drag_input(&Input::middle));
    looked.run_frame(make_drag_input(&Input::right));
    zoomed.wheel(1, {0, 0});
    for (const App<T>* app : {&panned, &looked, &zoomed}) CHECK_FALSE(app->moving());
}

TEST_CASE_TEMPLATE("a position that is set before the first frame stays through a command", T, float, double) {
    App<T> app;
    app.show(make_cube<T>(1));
    app.camera.set_position(app.camera.position() * T(10));
    const double distance = app.distance();
    app.turn_to(deg(90), {});
    app.run_frame();
    CHECK(get_max_error(app.distance(), distance) < 1e-3);
}

TEST_CASE_TEMPLATE("the wheel does not stall in a side view of flat ground, from within its plane", T, float, double) {
    Random random(301);
    for (int i = 0; i < 50; ++i) {
        // Opaque, or -ffast-math may round the two sides' y differently, and invert the box.
        const V3<T> center = detail::prevent_reassociation(V3<T>(random.next_point(20))), half(10, 0, 10);
        App<T> app(Box<T>{center - half, center + half});
        app.turn_to({}, {});
        app.run_until_idle();
        app.camera.set_position(center + V3<T>(0, 0, 5));
        app.wheel(1, dvec2(random.next_pixel(app.camera)));
        app.run_until_idle();
        CHECK(get_max_error(app.distance(), 5 / 1.1) < 1e-3);
        CHECK(get_max_error(app.pivot(), center) < 1e-3); // it stays on the ground
    }
}

TEST_CASE_TEMPLATE("a surface at the camera, as a raycast from inside a box gives, counts as none", T, float, double) {
    for (const T steps_ahead : {T(0), T(4)}) {
        App<T> app(make_cube<T>(1, {10, 0, 0})), plain = app;
        app.orbit.controls.zoom_bounds = plain.orbit.controls.zoom_bounds = std::nullopt;
        const auto get_near_point = [&] {
            return app.camera.position() + app.camera.front() * (steps_ahead * 10 * T(eps<T>));
        };
        app.wheel(3, {960, 540}, get_near_point());
        plain.wheel(3, {960, 540});
        app.drag({50, 20}, get_near_point());
        plain.drag({50, 20});
        app.run_until_idle();
        plain.run_until_idle();
        CHECK(get_max_error(app.camera.view(), plain.camera.view()) < 1e-4);
    }
}

TEST_CASE_TEMPLATE("goal() includes a change that no update has seen yet", T, float, double) {
    App<T> app(make_cube<T>(1));
    app.turn_to(deg(90), {});
    app.run_frames(5);
    app.camera.set_fov(deg(20));
    const Lens<T>& lens = app.goal().lens();
    CHECK(lens.fov_y().degrees() == 20);
    CHECK(app.goal().yaw().degrees() == 90);

    app.camera.set_position({7, 8, 9}); // this ends the transition
    CHECK(get_max_error(app.goal().position(), {7, 8, 9}) == 0);
}

TEST_CASE_TEMPLATE("the focus of a view that is loaded into the camera becomes the pivot", T, float, double) {
    for (const int frame_count : {5, 60}) { // during a transition, and after it
        App<T> app(make_cube<T>(10));
        app.fit(make_cube<T>(1, {5, 5, 5}));
        const std::string text = to_string(app.goal());
        app.fit(make_cube<T>(2, {-6, 0, 0}));
        app.run_frames(frame_count);
        CHECK(from_string(app.camera, text));
        app.drag({150, 40});
        app.run_until_idle();
        CHECK(get_max_error(app.pivot(), {5, 5, 5}) == 0);
        CHECK(get_max_error(project_to_pixel(app.camera, dvec3(5)), {960, 540}) < 0.01);
    }
}

TEST_CASE_TEMPLATE("a bookmark restores a manually set pivot", T, float, double) {
    for (const bool is_transitioning : {false, true}) {
        for (const int frame_count : {0, 1}) {
            App<T> app(make_cube<T>(10));
            if (is_transitioning) app.turn_to(deg(40), deg(-10));
            app.orbit.set_pivot({1, 2, 3});
            app.run_frames(frame_count);
            const Camera<T> bookmark = app.goal();
            app.fit(make_cube<T>(1, {5, 5, 5}));
            app.run_until_idle();
            app.fly_to(bookmark);
            app.run_until_idle();
            CHECK(get_max_error(app.pivot(), {1, 2, 3}) == 0);
        }
    }
}

TEST_CASE_TEMPLATE("a pose that ends a transition keeps the goal's pivot", T, float, double) {
    App<T> app(make_cube<T>(10));
    const dvec3 behind = dvec3(app.camera.position()) * 3.0;
    app.fit(make_cube<T>(1, behind));
    app.run_frames(3);
    app.camera.set_position({500, 0, 0});
    app.run_frames(2);
    CHECK(get_max_error(app.pivot(), behind) < 1e-4);
    CHECK(app.camera.focus()->center == app.orbit.pivot());
}

TEST_CASE_TEMPLATE("after the camera is moved past the pivot, a drag orbits a point ahead", T, float, double) {
    App<T> app(make_cube<T>(1));
    app.camera.translate(app.camera.front() * T(app.distance() + 2));
    const dvec3 ahead(app.camera.position() + app.camera.front() * T(2));
    app.drag({100, 0});
    app.run_until_idle();
    CHECK(get_max_error(app.pivot(), ahead) < 1e-5);
    CHECK(get_max_error(project_to_pixel(app.camera, ahead), {960, 540}) < 0.01);
}

TEST_CASE_TEMPLATE("a followed point stays the pivot of a Viewer, in view or not", T, float, double) {
    App<T> app(make_cube<T>(1));
    app.camera.turn(deg(180), {});
    const dvec3 start(app.camera.position());
    for (int step = 1; step <= 5; ++step) {
        app.orbit.follow({step, 0, 0});
        app.run_frame();
    }
    CHECK(get_max_error(app.camera.position(), start + dvec3(5, 0, 0)) < 1e-5);
}

TEST_CASE_TEMPLATE("an invalid viewport leaves a viewer's transition running", T, float, double) {
    App<T> app(make_cube<T>(1));
    app.set_orthographic(true);
    app.run_frames(10);
    const Camera<T> before = app.camera;
    CHECK(is_error(app.update({.viewport = {-1, 600}, .wheel = 1}, 1.0 / 60), "viewport"));
    CHECK(are_identical(app.camera, before));
    CHECK(app.run_until_idle() == 20);
}

TEST_CASE_TEMPLATE("after each update, the focus is the pivot, also one that a look around has moved", T, float,
                   double) {
    App<T> app(make_cube<T>(1));
    app.bindings = Bindings::unity();
    app.run_frame(make_drag_input(&Input::right, {}, {200, 0}));
    CHECK(glm::length(app.pivot()) > 1);
    CHECK(get_max_error(app.camera.focus().value().center, app.pivot()) == 0);
}

TEST_CASE_TEMPLATE("turn_to orbits a point ahead if the pivot is in front of the camera but off the screen", T, float,
                   double) {
    App<T> app;
    app.camera = Camera<T>({0, 0, 0});
    app.run_frame();
    app.orbit.set_pivot({0, 8, -6});
    CHECK(app.turn_to(deg(90), {}));
    app.run_until_idle();
    CHECK(get_max_error(app.camera.position(), {10, 0, -10}) < 1e-4);
}

TEST_CASE_TEMPLATE("after an orthographic view with no fov, perspective returns to the last fov", T, float, double) {
    App<T> app(make_cube<T>(1));
    app.camera.set_fov(deg(35));
    CHECK(app.fly_to(with_lens(Camera<T>({0, 0, 9}), Lens<T>::orthographic(4))));
    CHECK(app.goal().focus().value().center == app.orbit.pivot());
    CHECK(app.set_orthographic(false));
    CHECK(app.goal().fov_y() == deg(35));
}

TEST_CASE_TEMPLATE("an idle update does not rewrite the lens", T, float, double) {
    App<T> app(make_cube<T>(1));
    const Lens<T> lens = Lens<T>::orthographic(4);
    CHECK(app.camera.set_lens(lens));
    app.run_frames(2);
    CHECK(bool(app.camera.lens() == lens));
}

TEST_CASE_TEMPLATE("a view that is loaded or assigned just after a drag is exact", T, float, double) {
    for (const double coast_half_life : {0.0, 0.3}) {
        for (const bool is_assigned : {false, true}) {
            App<T> app(make_cube<T>(10));
            app.orbit.controls.coast_half_life = T(coast_half_life);
            const Camera<T> saved = app.camera;
            for (int frame = 0; frame < 5; ++frame) app.run_frame(make_drag_input(&Input::left, {}, {40, 0}));
            app.run_frame({.left = {.released = true}});
            app.run_frame();
            if (is_assigned) app.camera = saved;
            else CHECK(from_string(app.camera, to_string(saved)));
            app.run_frames(60);
            CHECK(bool(app.camera == saved));
        }
    }
}

TEST_CASE_TEMPLATE("a view that is loaded during a transition is exact", T, float, double) {
    for (const bool is_orthographic : {false, true}) {
        App<T> app(make_cube<T>(10));
        app.set_orthographic(is_orthographic);
        const Camera<T> saved = app.goal();
        app.run_until_idle();
        app.fit(make_cube<T>(1, {5, 5, 5}));
        app.set_orthographic(!is_orthographic);
        app.run_frames(10);
        CHECK(from_string(app.camera, to_string(saved)));
        app.run_frames(60);
        CHECK(bool(app.camera == saved));
    }
}

TEST_CASE_TEMPLATE("a new position alone does not end the damping", T, float, double) {
    App<T> app(make_cube<T>(10));
    const double yaw = app.camera.yaw().degrees();
    app.drag({100, 0});
    app.camera.set_position(app.camera.position() + V3<T>(0, 1, 0));
    app.run_until_idle();
    CHECK(get_max_error(app.camera.yaw(), yaw - 30) < 1e-6);
}

TEST_CASE_TEMPLATE("a replaced view keeps the orbit's calls of the same frame", T, float, double) {
    App<T> app(make_cube<T>(10));
    app.camera.set_angles(deg(10), deg(-20));
    app.orbit.turn(deg(5), {});
    app.orbit.follow({1, 0, 0});
    app.run_frame();
    app.run_until_idle();
    CHECK(get_max_error(app.camera.yaw(), 15) < 1e-6);
    CHECK(get_max_error(app.pivot(), {1, 0, 0}) == 0);
}

TEST_CASE_TEMPLATE("a loaded view with no scene or a smaller one does not clip the model", T, float, double) {
    const Box<T> model = make_cube<T>(9000);
    for (const bool has_scene : {false, true}) {
        for (const bool is_transitioning : {false, true}) {
            Camera<T> view({0, 9000, 30000}, {0, 0, 0});
            if (has_scene) view.set_scene({{0, 0, 0}, 1});
            App<T> app(model);
            if (is_transitioning) app.turn_to(deg(90), {});
            app.run_frames(5);
            CHECK(from_string(app.camera, to_string(view)));
            app.run_frame();
            CHECK(app.camera.position() == view.position());
            CHECK(is_between_planes(app.camera, model));
        }
    }
}

TEST_CASE_TEMPLATE("either pan_level makes the keys scroll over the ground", T, float, double) {
    App<T> by_controls(make_cube<T>(10)), by_bindings = by_controls;
    by_controls.orbit.controls.pan_level = true;
    by_bindings.bindings.pan_level = true;
    for (App<T>* app : {&by_controls, &by_bindings}) {
        app->run_frame({.keys = {.forward = true}});
        app->run_until_idle();
    }
    CHECK(glm::length(by_controls.pivot()) > 0.1);
    CHECK(by_controls.pivot() == by_bindings.pivot());
}

TEST_CASE_TEMPLATE("a command during a transition keeps a scene that was just set", T, float, double) {
    for (const bool is_box_zoom : {false, true}) {
        App<T> app(Box<T>{V3<T>(-1), V3<T>(1)});
        const Camera<T> bookmark = app.camera;
        CHECK(app.turn_to(deg(90), {}));
        app.run_frames(5);
        app.camera.set_scene(V3<T>(-1), {1, 1, 5000});
        CHECK((is_box_zoom ? app.zoom_to_rectangle({900, 500}, {1000, 600}) : app.fly_to(bookmark)));
        app.skip_to_rest();
        CHECK(app.camera.scene_bounds().value_or(SceneBounds<T>{}).max.z == 5000);
    }
}

TEST_CASE_TEMPLATE("a fit is repeated when the window returns to its first size", T, float, double) {
    const Box<T> model{{-9, -1, -1}, {9, 1, 1}};
    App<T> app(model);
    for (const double width : {700, 1920}) {
        app.window.x = width;
        app.run_frame();
        CHECK(get_max_error(get_fill_fraction(app.camera, model), 0.95) < 1e-3);
    }
}

TEST_CASE_TEMPLATE("a turn far from the origin keeps the model's centre at its pixel", T, float, double) {
    const dvec3 center(300, 200, -100);
    App<T> app(Box<T>{V3<T>(center - 1.0), V3<T>(center + 1.0)});
    CHECK(app.turn_to(deg(170), {}));
    app.run_frames(15);
    CHECK(app.is_transitioning());
    CHECK(get_max_error(project_to_pixel(app.camera, center), {960, 540}) < 1);
    CHECK(app.distance() > 2);
}

TEST_CASE_TEMPLATE("a viewer rejects an input that is not finite", T, float, double) {
    App<T> app(Box<T>{V3<T>(-1), V3<T>(1)});
    const Camera<T> before = app.camera;
    app.bindings.key_speed = make_nan();
    CHECK_FALSE(app.update({.viewport = {640, 480}, .wheel = make_nan()}, 0.01));
    CHECK(are_identical(app.camera, before));
}
