#include "app.hpp"

#include <eyepoint/text.hpp>

TEST_CASE_TEMPLATE("a model that is shown before the first frame is fitted to the window, with no transition", T, float,
                   double) {
    for (const bool is_orthographic_top : {false, true}) {
        App<T> app;
        app.show(make_cube<T>(7));
        if (is_orthographic_top) {
            CHECK(app.turn_to({}, deg(-90)));
            CHECK(app.set_orthographic(true));
        }
        app.window = {0, 0}; // a window may start with no size
        app.run_frame();
        app.window = {300, 900};
        app.run_frame();
        CHECK(get_max_error(get_fill_fraction(app.camera, make_cube<T>(7)), 0.95) < 1e-3);
        CHECK_FALSE(app.moving());
        CHECK(app.camera.lens().is_orthographic() == is_orthographic_top);
        CHECK((app.camera.pitch() == deg(-90)) == is_orthographic_top);
    }
}

TEST_CASE_TEMPLATE("a saved view or a position that is given before the first frame stays", T, float, double) {
    App<T> restored, placed;
    restored.show(make_cube<T>(7));
    restored.fly_to(Camera<T>({1, 20, 3}, {1, 0, 0}));
    placed.show(make_cube<T>(7));
    placed.camera.set_position({1, 20, 3});
    for (App<T>* app : {&restored, &placed}) {
        app->run_frame();
        CHECK(app->camera.position() == V3<T>(1, 20, 3));
        CHECK_FALSE(app->moving());
    }
}

TEST_CASE_TEMPLATE("show replaces the last model and any transition", T, float, double) {
    App<T> app(make_cube<T>(1e5));
    app.set_orthographic(true);
    app.run_frames(5);
    CHECK(app.show(Sphere<T>{{5, 0, 0}, 2}));
    CHECK_FALSE(app.moving());
    CHECK(app.camera.lens().is_orthographic());
    CHECK(app.pivot() == dvec3(5, 0, 0));
    CHECK(get_max_error(app.camera.scene()->radius, 2) < 5e-5);
    CHECK(get_max_error(app.orbit.controls.zoom_bounds->min, {3, -2, -2}) < 5e-5);
    app.fit(make_cube<T>(1, {20, 0, 0}));
    CHECK(get_max_error(app.orbit.controls.zoom_bounds->max, {21, 2, 2}) == 0);
}

TEST_CASE_TEMPLATE("dt is clamped in the first frame after an idle time", T, float, double) {
    App<T> app(make_cube<T>(10)), map = app;
    app.fit(make_cube<T>(1, {5, 5, 5}));
    app.run_frame({}, {}, 60);
    CHECK(app.run_until_idle() == 29);
    CHECK(get_max_error(get_fill_fraction(app.camera, make_cube<T>(1, {5, 5, 5})), 0.95) < 1e-3);
    CHECK(app.pivot() == dvec3(5));

    map.bindings = Bindings::map();
    map.orbit.controls.half_life = 0;
    Input tap;
    tap.keys.right = true;
    map.run_frame(tap, {}, 60);
    CHECK(get_max_error(glm::length(map.pivot()), map.distance() / 60) < 1e-4);
    CHECK(map.moving()); // a held key sends no events, and its frames count in full
    map.run_frame(tap, {}, 0.1);
    CHECK(get_max_error(glm::length(map.pivot()), map.distance() * 7 / 60) < 1e-4);
    CHECK(map.run_until_idle() == 1);
}

TEST_CASE_TEMPLATE("a view that is restored during damping is reached, with its own pivot", T, float, double) {
    App<T> app(make_cube<T>(10));
    app.fit(make_cube<T>(1, {5, 5, 5}));
    app.run_until_idle();
    const Camera<T> saved = app.camera;
    Camera<T> loaded;
    CHECK(from_string(loaded, to_string(saved)));
    app.fit(make_cube<T>(2, {-6, 0, 0}));
    app.run_until_idle();
    app.drag({200, 50});
    app.fly_to(loaded);
    app.run_until_idle();
    CHECK(bool(app.camera == saved));
    app.drag({150, 40});
    app.run_until_idle();
    CHECK(get_max_error(project_to_pixel(app.camera, dvec3(5)), {960, 540}) < 0.01);
}

TEST_CASE_TEMPLATE("an imported camera that faces away from the pivot gets one straight ahead", T, float, double) {
    App<T> app(make_cube<T>(10));
    app.fly_to(Camera<T>({0, 0, -6}));
    app.run_until_idle();
    CHECK(get_max_error(app.pivot(), {0, 0, -12}) < 1e-5);
}

TEST_CASE_TEMPLATE("the wheel neither passes through flat ground nor stalls above it", T, float, double) {
    const Box<T> tile{{-500, 0, -500}, {500, 1, 500}};
    for (const double row : {20.0, 440.0, 500.0, 700.0, 1070.0}) { // from the sky to below the tile's near edge
        for (const int frames_per_notch : {1, 20}) {
            App<T> app(tile);
            const double height = double(app.camera.position().y);
            const dvec3 aimed = get_ground_point(app.camera, V2<T>(1000, row));
            for (int notch = 0; notch < 40; ++notch) {
                app.wheel(1, {1000, row});
                app.run_frames(frames_per_notch - 1);
            }
            app.run_until_idle();
            CAPTURE(row);
            CHECK(app.camera.position().y > 1);
            CHECK(double(app.camera.position().y) < 1 + height / 40);
            if (row == 500 || row == 700) CHECK(get_max_error(app.camera.position(), aimed) < 50);
        }
    }
}

TEST_CASE_TEMPLATE("with a surface, a drag turns about the point that it grabbed, and the wheel zooms toward it", T,
                   float, double) {
    App<T> app(make_cube<T>(10));
    const V3<T> corner(10, 10, 10);
    const dvec2 pixel = project_to_pixel(app.camera, dvec3(corner));
    Input press;
    press.left = {.held = true, .pressed = true};
    App<T> zoomed = app, clicked = app;
    app.run_frame(press, corner);
    app.run_frame(make_drag_input(&Input::left, {}, {80, 30}),
                  V3<T>(0, 10, 0)); // what comes under the cursor later does not count
    app.run_until_idle();
    CHECK(get_max_error(project_to_pixel(app.camera, dvec3(corner)), pixel) < 0.01);
    CHECK(app.camera.yaw() != zoomed.camera.yaw());

    press.left = {.clicked = true, .pressed = true, .released = true};
    clicked.run_frame(press, corner);
    clicked.orbit.rotate(5, 5);
    CHECK(bool(clicked.pivot() == dvec3(0)));

    const double distance = glm::distance(dvec3(zoomed.camera.position()), dvec3(corner));
    zoomed.wheel(10, pixel, corner);
    zoomed.run_until_idle();
    CHECK(get_max_error(glm::distance(dvec3(zoomed.camera.position()), dvec3(corner)) * std::pow(1.1, 10), distance) <
          1e-3);
}

TEST_CASE_TEMPLATE("with a surface, the wheel still follows the bindings", T, float, double) {
    Bindings panning;
    panning.plain.wheel = Bindings::Action::pan;
    for (const Bindings& bindings : {Bindings::blender(), panning}) {
        App<T> with(make_cube<T>(10));
        with.bindings = bindings;
        App<T> without = with;
        with.wheel(3, {300, 300}, V3<T>(10, 10, 10));
        without.wheel(3, {300, 300});
        CHECK(with.camera == without.camera);
        CHECK(with.moving());
    }
}

TEST_CASE_TEMPLATE("tall towers are never clipped in a transition to the orthographic top view", T, float, double) {
    const Box<T> towers{{-10, 0, -10}, {10, 300, 10}};
    App<T> app(towers);
    CHECK(app.turn_to({}, deg(-90)));
    CHECK(app.set_orthographic(true));
    CHECK(app.fit(towers));
    while (app.moving()) {
        app.run_frame({}, {}, 0.005);
        CHECK(is_between_planes(app.camera, towers));
    }
    CHECK(get_max_error(get_fill_fraction(app.camera, towers), 0.95) < 1e-3);
}

TEST_CASE_TEMPLATE("the perspective lens is restored after interrupted projection switches", T, float, double) {
    for (const int frames : {0, 5, 20, 60}) {
        App<T> app(make_cube<T>(10));
        CHECK(app.camera.set_lens(Lens<T>::perspective(deg(35), T(0.2))));
        const Camera<T> before = app.camera;
        for (const bool ortho : {true, false, true, true, false}) {
            CHECK(app.set_orthographic(ortho));
            app.run_frames(frames);
        }
        app.run_until_idle();
        CHECK(app.camera.lens() == before.lens());
        CHECK(get_max_error(app.camera.position(), before.position()) < 1e-3);
    }
}

TEST_CASE_TEMPLATE("the pivot is visible after an orthographic zoom out beyond the fixed planes", T, float, double) {
    App<T> app(make_cube<T>(1));
    app.camera.set_clip_planes(T(0.1), T(1000));
    app.set_orthographic(true);
    app.run_until_idle();
    app.wheel(-70, {960, 540});
    app.run_until_idle();
    app.set_orthographic(false);
    app.run_until_idle();
    CHECK(app.distance() > 1000);
    CHECK(is_in_view(app.camera, app.pivot()));
}

TEST_CASE_TEMPLATE("a drag ends a transition where it is, with the goal's lens and a pivot in view", T, float, double) {
    App<T> app(make_cube<T>(10));
    app.fit(make_cube<T>(1, dvec3(app.camera.position()) * 3.0)); // behind the camera
    app.run_frames(2);
    app.drag({30, 0});
    app.run_until_idle();
    CHECK(is_in_view(app.camera, app.pivot()));
    CHECK(app.distance() > 20);
    for (const bool ortho : {true, false}) {
        CHECK(app.set_orthographic(ortho));
        app.run_frames(4);
        const dvec3 beside = app.pivot() + dvec3(app.camera.up());
        const dvec2 pixel = project_to_pixel(app.camera, beside);
        app.drag({0.01, 0});
        CHECK(app.camera.lens().fov_y() == deg(ortho ? 0 : 60));
        CHECK(get_max_error(project_to_pixel(app.camera, beside), pixel) < 0.05);
        app.run_until_idle();
    }
}

TEST_CASE_TEMPLATE("what the user changes in the lens or the scene during a transition is kept", T, float, double) {
    for (const int frames : {0, 10}) {
        App<T> app(make_cube<T>(10));
        app.fit(make_cube<T>(1, {5, 5, 5}));
        app.run_frames(frames);
        app.camera.set_clip_planes(T(0.5), T(300));
        app.camera.set_scene({{0, 0, 0}, 3});
        app.camera.set_fov(deg(40));
        edit_lens(app.camera, [](Lens<T>& lens) {
            lens.shift = {0.25, 0};
            lens.pixel_aspect = 2;
            lens.frame_aspect = T(1.5);
        });
        const Lens<T> lens = app.camera.lens();
        CHECK(app.run_until_idle() == 30 - frames);
        CHECK(app.camera.lens() == lens);
        CHECK(app.camera.scene() == Sphere<T>{{0, 0, 0}, 3});
        CHECK(get_max_error(app.camera.focus()->center, {5, 5, 5}) == 0);
    }
    App<T> switching(make_cube<T>(10));
    switching.set_orthographic(true);
    switching.run_frames(10);
    switching.camera.set_clip_planes(T(0.5), T(300));
    switching.run_until_idle();
    CHECK(switching.camera.lens().is_orthographic());
    CHECK(has_planes(switching.camera, 0.5, 300));
}

TEST_CASE_TEMPLATE("a new pose or a call of the orbit overrides a transition", T, float, double) {
    App<T> moved(make_cube<T>(10));
    moved.set_orthographic(true);
    moved.run_frames(10);
    App<T> turned = moved, orbited = moved;
    moved.camera.set_position({1, 2, 30});
    turned.camera.set_world_up({0, 0, 1});
    turned.camera.set_angles(deg(10), deg(20));
    orbited.orbit.turn_to(deg(10), deg(20));
    for (App<T>* app : {&moved, &turned, &orbited}) {
        app->run_until_idle();
        CHECK(app->camera.lens().is_orthographic());
    }
    CHECK(moved.camera.position() == V3<T>(1, 2, 30));
    CHECK(turned.camera.world_up() == V3<T>(0, 0, 1));
    CHECK(turned.camera.yaw() == deg(10));
    CHECK(orbited.camera.pitch() == deg(20));
}

TEST_CASE_TEMPLATE("an invalid command leaves a viewer's transition running", T, float, double) {
    App<T> app(make_cube<T>(10));
    app.turn_to(deg(90), {});
    app.run_frames(10);
    const Camera<T> before = app.camera;
    Input input;
    input.wheel = 1;
    CHECK(is_error(app.show(Box<T>::empty()), "empty"));
    CHECK(is_error(app.fit(Sphere<T>{V3<T>(0), -1}), "radius"));
    CHECK(is_error(app.turn_to(deg(make_nan()), {}), "finite"));
    CHECK(is_error(app.update({}, -1), "dt"));
    CHECK(is_error(app.update(input, 0.01, V3<T>(make_nan<T>())), "finite"));
    app.flight_seconds = -1;
    CHECK(is_error(app.set_orthographic(true), "flight_seconds"));
    CHECK(are_identical(app.camera, before));
    CHECK(app.run_until_idle() == 20);
    CHECK(app.camera.yaw() == deg(90));
}
