// How far an orbit zooms, and what stays in place while it does.
#include "app.hpp"

TEST_CASE_TEMPLATE("zooming out keeps the point under the cursor, even beside the model", T, float, double) {
    for (const bool is_orthographic : {true, false}) {
        App<T> app;
        app.camera.rotate_world_up({0, 0, 1});
        app.turn_to({}, deg(-90));
        app.set_orthographic(is_orthographic);
        app.show(Box<T>{{0, 0, 0}, {420, 297, 0}});
        app.run_frame();
        const dvec3 beside(421, 100, 0);
        const dvec2 cursor = project_to_pixel(app.camera, beside);
        app.wheel(-10, cursor);
        app.run_until_idle();
        CHECK(get_max_error(project_to_pixel(app.camera, beside), cursor) < 0.01);
    }
}

TEST_CASE_TEMPLATE("a symmetric pinch keeps the surface under both fingers, at any depth", T, float, double) {
    for (const double depth : {8.0, 12.0}) { // the pivot's is 10
        Rig<T> rig;
        const V3<T> surface(get_point_at_pixel(rig.camera, {500, 200}, depth));
        const dvec3 under_finger = get_point_at_pixel(rig.camera, {550, 200}, depth);
        InputCollector events;
        for (int step = 0; step <= 15; ++step) {
            for (const int side : {-1, 1}) {
                const dvec2 position(500 + side * (50 + 10 * step), 200);
                if (step == 0) events.finger_down(side, position);
                else events.finger_move(side, position);
            }
            CHECK(drive(rig.orbit, rig.camera, events.take({0, 0}, {0, 0}), 1.0 / 60, Bindings::viewer(), surface));
        }
        CHECK(get_max_error(project_to_pixel(rig.camera, under_finger), {700, 200}) < 0.01);
    }
}

TEST_CASE_TEMPLATE("a twist turns about the depth of the grabbed point", T, float, double) {
    Rig<T> rig;
    rig.orbit.grab(V3<T>(1, 0, 4));
    rig.orbit.twist(deg(10), {450, 300});
    rig.run_frames();
    CHECK(get_max_error(rig.pivot(), {1, 0, 4}) < 1e-5);
}

TEST_CASE_TEMPLATE("a tiny model magnifies as far as a larger one", T, float, double) {
    for (const double half_size : {1e-3, 1e-6}) {
        App<T> app(make_cube<T>(half_size));
        app.wheel(400, {960, 540});
        app.run_until_idle();
        CHECK(get_max_error(app.distance() / half_size, std::sqrt(3) / 200) < 1e-4);
    }
}

TEST_CASE_TEMPLATE("deep in an orthographic view of a large model, a pan of a pixel moves a pixel", T, float, double) {
    App<T> app;
    app.turn_to(deg(31), deg(-19));
    app.set_orthographic(true);
    app.show(make_cube<T>(10000));
    app.run_frame();
    app.orbit.set_distance(T(0.5));
    app.run_until_idle();
    CHECK(is_between_planes(app.camera, make_cube<T>(10000)));
    for (int pan = 0; pan < 40; ++pan) {
        const dvec2 before = project_to_pixel(app.camera, dvec3(0));
        app.orbit.pan(1, 0);
        app.run_until_idle();
        CHECK(get_max_error(project_to_pixel(app.camera, dvec3(0)) - before, {1, 0}) < 0.1);
    }
}

TEST_CASE_TEMPLATE("an infinite dolly passes through a wall at a steady step", T, float, double) {
    for (const bool knows_surface : {false, true}) {
        for (const V2<T>& cursor : {V2<T>(400, 300), V2<T>(550, 250)}) {
            Rig<T> rig;
            rig.orbit.controls.infinite_dolly = true;
            rig.orbit.controls.min_distance = T(0.5);
            for (int notch = 0; notch < 200; ++notch) {
                const Ray<T> ray = rig.camera.ray(cursor);
                const std::optional<T> hit = intersect(ray, Plane<T>{{0, 0, 1}, 0});
                if (hit && knows_surface) rig.orbit.zoom_toward(1, ray.get_point(*hit));
                else rig.orbit.zoom(1, cursor);
                rig.run_frames();
                const dvec3 expected = dvec3(ray.origin) + dvec3(ray.direction) * (0.5 * std::log(1.1));
                if (notch > 32) CHECK(get_max_error(rig.camera.position(), expected) < 1e-5);
            }
            CHECK(rig.camera.position().z < -5);
            CHECK(get_max_error(rig.distance(), 0.5) < 1e-4);
        }
    }
}

TEST_CASE_TEMPLATE("an infinite dolly leaves an orthographic zoom and a zoom out as they are", T, float, double) {
    for (const bool is_orthographic : {false, true}) {
        Rig<T> plain;
        if (is_orthographic) plain.toggle_projection();
        plain.orbit.controls.min_distance = 5;
        plain.orbit.controls.max_distance = 30;
        Rig<T> infinite = plain;
        infinite.orbit.controls.infinite_dolly = true;
        for (Rig<T>* rig : {&plain, &infinite}) {
            rig->orbit.zoom_toward(is_orthographic ? 50 : -50, {1, 0, is_orthographic ? 9 : 0});
            rig->run_frames();
        }
        CHECK(infinite.camera == plain.camera);
    }
}

TEST_CASE_TEMPLATE("on a map, the keys' speed does not depend on where a drag has left the pivot", T, float, double) {
    for (const auto button : {&Input::left, &Input::right}) {
        for (const double row : {100, 550}) {
            Rig<T> rig(Camera<T>({0, 15, 15}, {0, 0, 0}));
            Input input = make_drag_input(button, {}, {10, 0});
            (input.*button).pressed = true;
            input.cursor = {400, row};
            const V3<T> surface(get_ground_point(rig.camera, V2<T>(input.cursor)));
            CHECK(drive(rig.orbit, rig.camera, input, 1, Bindings::map(), surface));
            const V3<T> start = rig.camera.position();
            CHECK(drive(rig.orbit, rig.camera, {.keys = {.right = true}}, 1, Bindings::map()));
            CHECK(get_max_error(glm::distance(rig.camera.position(), start), 15 * std::numbers::sqrt2) < 1e-3);
        }
    }
}
