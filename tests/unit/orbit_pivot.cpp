// The orbit in an editor: changing pivots, view cubes, picked surfaces, a trackball and bounds.
#include "rig.hpp"

TEST_CASE_TEMPLATE("a new pivot under the cursor, in the middle of a zoom, keeps its pixel", T, float, double) {
    Random random(150);
    for (int i = 0; i < 60; ++i) {
        Rig<T> rig(random);
        const V2<T> cursor = random.next_pixel(rig.camera);
        rig.orbit.zoom(6, cursor);
        rig.run_frames(0.03);
        const dvec3 picked = get_point_at_pixel(rig.camera, cursor, random.next_number(2, 60));
        rig.orbit.set_pivot(V3<T>(picked));
        CHOOSE(more_notches, 0, 4);
        rig.orbit.zoom(more_notches, cursor);
        for (const double seconds : {0.02, 0.05, 1.0}) {
            rig.run_frames(seconds);
            CHECK(get_max_error(project_to_pixel(rig.camera, picked), cursor) < pixel_error<T>);
        }
    }
}

TEST_CASE_TEMPLATE("with the pivot behind or beside the camera, zooming in goes forward", T, float, double) {
    for (const dvec3& camera_position : {dvec3(0, 0, -5), dvec3(5, 0, 0), dvec3(0, 5, 0.01), dvec3(3, 0, -4)}) {
        for (const double notches : {5, -5}) {
            Rig<T> rig{Camera<T>(V3<T>(camera_position))};
            rig.zoom(notches);
            CHECK(get_max_error(rig.camera.position(),
                                camera_position + dvec3(0, 0, 5 * (std::pow(1.1, -notches) - 1))) < 1e-4);
        }
    }
}

TEST_CASE_TEMPLATE("comparing cameras detects a change, and moving() pending motion", T, float, double) {
    for (const double half_life : {0.0, 0.05}) {
        Rig<T> rig;
        rig.orbit.controls.half_life = T(half_life);
        Camera<T> drawn = rig.camera;
        rig.orbit.rotate(10, 0);
        rig.run_frames(1);
        CHECK(rig.camera != drawn);
        CHECK_FALSE(rig.orbit.moving());
        drawn = rig.camera;
        rig.run_frames(1);
        CHECK(bool(rig.camera == drawn));
    }
}

TEST_CASE_TEMPLATE("turn_to takes the shortest arc about the pivot to its exact goal", T, float, double) {
    Rig<T> behind(Camera<T>({1, 0, -5}, {0, 0, 0}));
    behind.orbit.turn_to(deg(-170), {});
    behind.run_frames(0.05);
    CHECK(behind.camera.position().z < T(-5));

    Random random(151);
    for (int i = 0; i < 60; ++i) {
        CHOOSE(rolled, false, true);
        CHOOSE(trackball, false, true);
        Rig<T> rig(random, rolled);
        rig.orbit.controls.trackball = trackball;
        const dvec2 pixel = project_to_pixel(rig.camera, rig.pivot());
        CHOOSE(yaw, -90, 0, 90, 180);
        CHOOSE(pitch, -90, -45, 0, 45, 90);
        CHOOSE(frames, 1, 2, 7);
        rig.orbit.rotate(40, 40);
        rig.run_frames(0.02);
        CHECK(rig.orbit.turn_to(deg(yaw), deg(pitch)));
        rig.run_frames(1, frames);
        CHECK(rig.camera.yaw() == deg(yaw));
        CHECK(rig.camera.pitch() == deg(pitch));
        CHECK(rig.camera.roll() == Angle());
        CHECK(get_max_error(project_to_pixel(rig.camera, rig.pivot()), pixel) < pixel_error<T>);
    }

    Rig<T> limited(Camera<T>({-5, 0, -3}, {0, 0, 0})); // yaw -121, and the short way to 120 is barred
    limited.orbit.controls.min_yaw = deg(-135);
    limited.orbit.controls.max_yaw = deg(135);
    limited.orbit.turn_to(deg(120), deg(100));
    limited.run_frames(1, 9);
    CHECK(get_max_error(limited.camera.yaw(), 120) < 5e-10);
    CHECK(get_max_error(limited.camera.pitch(), 90) < 5e-10);
}

TEST_CASE_TEMPLATE("zoom_toward keeps the point's pixel, and passes an empty pivot on its way there", T, float,
                   double) {
    Random random(152);
    for (int i = 0; i < 60; ++i) {
        Rig<T> rig(random);
        CHOOSE(pan_level, false, true);
        CHOOSE(is_still_damping, false, true);
        rig.orbit.controls.pan_level = pan_level;
        rig.orbit.zoom(3, random.next_pixel(rig.camera));
        rig.run_frames(is_still_damping ? 0.02 : 1);
        const V2<T> pixel = random.next_pixel(rig.camera);
        const V3<T> surface(get_point_at_pixel(rig.camera, pixel, 90));
        for (int frame = 0; frame < 10; ++frame) {
            CHECK(rig.orbit.zoom_toward(2, surface));
            rig.run_frames(frame < 9 ? 0.02 : 1);
            CHECK(get_max_error(project_to_pixel(rig.camera, dvec3(surface)), pixel) < 3 * pixel_error<T>);
        }
        if (!rig.camera.lens().is_orthographic() && !is_still_damping)
            CHECK(get_max_error(get_view_depth(rig.camera, dvec3(surface)), 90 / std::pow(1.1, 20)) < 0.01);
    }
}

TEST_CASE_TEMPLATE("a trackball turns about the screen's axes, over the poles too", T, float, double) {
    Rig<T> rig;
    rig.orbit.controls.trackball = true;
    for (int i = 0; i < 6; ++i) {
        rig.orbit.rotate(0, 100);
        rig.run_frames(0.03);
    }
    rig.run_frames();
    CHECK(get_max_error(rig.camera.position(), {0, 0, -10}) < 5e-5);
    CHECK(get_max_error(rig.camera.up(), {0, -1, 0}) < 5e-5);
    rig.orbit.rotate(0, 300);
    rig.run_frames();
    rig.orbit.rotate(300, 0); // from straight below, it does not spin in place
    rig.run_frames(1, 5);
    CHECK(get_max_error(rig.camera.position(), {-10, 0, 0}) < 1e-4);
}

TEST_CASE_TEMPLATE("the pivot is clamped to its bounds without a jump or windup", T, float, double) {
    Rig<T> rig;
    rig.orbit.controls.pivot_bounds = make_cube<T>(5);
    rig.orbit.pan(-3000, 0);
    rig.run_frames(1, 10);
    CHECK(get_max_error(rig.pivot(), {5, 0, 0}) < 5e-6);
    CHECK(get_max_error(rig.camera.position(), {5, 0, 10}) < 5e-6);
    rig.orbit.pan(30, 0);
    rig.run_frames();
    CHECK(get_max_error(rig.pivot(), {4, 0, 0}) < 1e-5);
    rig.orbit.zoom(30, {800, 0});
    rig.run_frames();
    CHECK(get_max_error(rig.pivot(), {5, 5, 0}) < 1e-5);
    rig.orbit.set_pivot({9, 0, 0});
    rig.orbit.translate({1, 1, 0});
    rig.run_frames();
    CHECK(get_max_error(rig.pivot(), {9, 1, 0}) < 1e-5);
    rig.orbit.controls.pivot_bounds = Box<T>::empty();
    CHECK(is_error(rig.orbit.update(rig.camera, 1), "pivot_bounds"));
}

TEST_CASE_TEMPLATE("fit with an orbit stops it and moves its pivot, unless it is rejected", T, float, double) {
    Rig<T> rig;
    rig.orbit.pan(100, 0);
    CHECK(is_error(fit(rig.orbit, rig.camera, Box<T>::empty()), "empty"));
    CHECK(rig.orbit.moving());
    CHECK(fit(rig.orbit, rig.camera, Sphere<T>{{7, 8, 9}, 1}, 0));
    CHECK_FALSE(rig.orbit.moving());
    CHECK(get_max_error(rig.pivot(), {7, 8, 9}) < 5e-5);
    CHECK(get_max_error(rig.distance(), std::sqrt(2)) < 5e-5);
}

TEST_CASE("far from the origin, a float camera's zoom stops where rounding would show") {
    Rig<float> rig(Cameraf({4e6, 0, 1000}, {4e6, 0, 0}));
    rig.orbit.set_pivot({4e6, 0, 0});
    rig.zoom(200);
    CHECK(get_max_error(rig.distance(), 30.5) < 0.5);
}

TEST_CASE_TEMPLATE("each of the orbit's other calls rejects an invalid number", T, float, double) {
    Orbit<T> orbit;
    for (const std::size_t i : {0U, 1U, 3U}) {
        const Angle angle = deg(make_non_finite_values()[i]);
        const T bad = make_non_finite_values<T>()[i];
        for (const Result result :
             {orbit.turn(angle, {}), orbit.turn_to({}, angle), orbit.pan(1, 1, {bad, 0}), orbit.translate({0, bad, 0}),
              orbit.zoom_toward(1, {0, 0, bad}), orbit.set_distance(bad), orbit.set_distance(0)})
            CHECK(is_error(result, "finite"));
    }
    CHECK_FALSE(orbit.moving());
}

TEST_CASE_TEMPLATE("a zoom stops at a twentieth of a fixed near plane, except under reverse-Z", T, float, double) {
    Rig<T> set, reversed;
    set.camera.set_clip_planes(T(0.01), T(100));
    set.zoom(500);
    CHECK(get_max_error(set.distance(), 0.0005) < 1e-6);
    reversed.camera.set_clip_space(ClipSpace::opengl().reversed());
    reversed.orbit.controls.min_distance = T(1e-6);
    reversed.zoom(500);
    CHECK(get_max_error(reversed.distance(), 1e-6) < 1e-7); // min_distance
}

TEST_CASE_TEMPLATE("a pivot behind the camera gives a pan its scale, and becomes no focus", T, float, double) {
    Rig<T> rig(make_plain_camera<T>());
    rig.camera.set_angles({}, deg(-45));
    rig.orbit.set_pivot(rig.camera.front() * T(-6));
    const dvec3 up(rig.camera.up());
    rig.orbit.pan(0, 50);
    rig.orbit.twist(deg(30), {700, 100}); // no point of the scene is known to lie there
    rig.run_frames();
    CHECK(get_max_error(rig.camera.position(), up) < 1e-5);
    CHECK_FALSE(rig.camera.focus());

    for (const dvec3& pivot : {dvec3(0, 0, 10), dvec3(9, 0, 9)}) { // on the camera, or beside it and off the screen
        Rig<T> other;
        other.orbit.set_pivot(V3<T>(pivot));
        other.orbit.pan(10, 0);
        other.run_frames();
        CHECK_FALSE(other.camera.focus());
    }
}

TEST_CASE_TEMPLATE("a zoom ignores a point behind the camera", T, float, double) {
    Rig<T> rig;
    rig.orbit.zoom_toward(1, {3, 0, 20});
    rig.run_frames();
    CHECK(get_max_error(rig.camera.position(), {0, 0, 10 / 1.1}) < 1e-5);
}

TEST_CASE_TEMPLATE("a new pivot behind the camera ends a pan", T, float, double) {
    Rig<T> replaced;
    replaced.orbit.pan(100, 0);
    replaced.run_frames(0);
    replaced.orbit.set_pivot({0, 0, 20});
    replaced.run_frames();
    CHECK(get_max_error(replaced.camera.position(), {0, 0, 10}) < 1e-5);
}

TEST_CASE_TEMPLATE("a turn away from the pivot ends a pan", T, float, double) {
    Rig<T> turned;
    turned.orbit.pan(100, 0);
    turned.run_frames(0);
    turned.camera.set_angles(deg(180), {});
    turned.zoom(1);
    CHECK(get_max_error(turned.camera.position(), {0, 0, 20 - 10 / 1.1}) < 1e-5);
}

TEST_CASE_TEMPLATE("a pivot outside the view moves ahead at its distance, and on a map at its height", T, float,
                   double) {
    for (const bool pan_level : {false, true}) {
        Rig<T> rig(Camera<T>({0, 6, 8}, {0, 0, 16})); // the pivot is 10 away, and the ground 10 ahead
        rig.camera.set_angles(deg(180), deg(-30));    // and now 12
        rig.orbit.controls.pan_level = pan_level;
        rig.orbit.zoom(1);
        rig.run_frames();
        CHECK(get_max_error(rig.distance(), (pan_level ? 12 : 10) / 1.1) < 1e-4);
    }
}

TEST_CASE_TEMPLATE(
    "a zoom to the cursor with the pivot behind the camera goes where the cursor points, whatever its bounds", T, float,
    double) {
    Rig<T> rig;
    rig.orbit.set_pivot({0, 0, 20});
    rig.orbit.controls.zoom_bounds = make_cube<T>(1, {0, 0, -50});
    rig.orbit.zoom(1, {400, 300});
    rig.run_frames();
    CHECK(get_max_error(rig.camera.position(), {0, 0, 10 / 1.1}) < 1e-5);
}

TEST_CASE_TEMPLATE("a cursor that misses the zoom bounds zooms toward a pivot inside them", T, float, double) {
    Rig<T> rig;
    rig.orbit.controls.zoom_bounds = make_cube<T>(1);
    rig.orbit.zoom(1, {20, 20});
    rig.run_frames();
    CHECK(get_max_error(rig.pivot(), {0, 0, 0}) < 5e-6);
    CHECK(get_max_error(rig.camera.position(), {0, 0, 10 / 1.1}) < 5e-6);
}

TEST_CASE_TEMPLATE("a pan keeps its pixels through two new pivots in a frame", T, float, double) {
    Rig<T> rig;
    rig.orbit.pan(60, 0);
    rig.run_frames(0);
    rig.orbit.set_pivot({0, 0, -20});
    rig.orbit.set_pivot({0, 0, 5});
    rig.run_frames();
    CHECK(get_max_error(project_to_pixel(rig.camera, {0, 0, 5}), {460, 300}) < 0.01);
}

TEST_CASE_TEMPLATE("a translation covers its world offset, whatever happens to the pivot", T, float, double) {
    for (const T z : {T(5), T(-30), T(20)}) { // nearer, farther, and behind the camera
        Rig<T> rig;
        rig.orbit.translate({4, 0, 0});
        rig.run_frames(0.02);
        rig.orbit.set_pivot({0, 0, z});
        rig.run_frames();
        CHECK(get_max_error(rig.camera.position(), {4, 0, 10}) < 1e-5);
    }

    Rig<T> zoomed; // to half the distance
    zoomed.orbit.controls.zoom_step = 2;
    zoomed.orbit.translate({4, 0, 0});
    zoomed.orbit.zoom_toward(1, {0, 0, 0});
    zoomed.run_frames();
    CHECK(get_max_error(zoomed.camera.position(), {4, 0, 5}) < 1e-5);
}

TEST_CASE_TEMPLATE("a pending pan keeps its length when the camera and the pivot are moved together", T, float,
                   double) {
    Rig<T> rig;
    rig.orbit.pan(-60, 0);
    for (int frame = 0; frame < 60; ++frame) {
        rig.run_frames(1.0 / 60);
        rig.camera.translate({0, 0, 1});
        rig.orbit.set_pivot(rig.orbit.pivot() + V3<T>(0, 0, 1));
    }
    CHECK(get_max_error(project_to_pixel(rig.camera, {0, 0, 60}), {340, 300}) < 0.01);
}

TEST_CASE_TEMPLATE("a pending pan keeps its pixels through a projection switch and a new pivot", T, float, double) {
    for (const double z : {0.01, -3.0, 500.0}) { // an orthographic camera's depth is arbitrary
        Rig<T> rig(with_lens(Camera<T>({0, 0, z}), Lens<T>::orthographic(10)));
        rig.orbit.pan(60, 0);
        rig.run_frames(0);
        rig.toggle_projection();
        rig.orbit.set_pivot({0, 1, 0});
        rig.run_frames();
        CHECK(get_max_error(project_to_pixel(rig.camera, {0, 0, 0}), {460, 300}) < 0.01);
    }
}

TEST_CASE_TEMPLATE("pending motion stays in pivot_bounds after a new pivot", T, float, double) {
    for (const bool is_pan : {false, true}) {
        Rig<T> rig;
        rig.orbit.controls.pivot_bounds = {{-2, -2, -50}, {2, 2, 50}};
        CHECK((is_pan ? rig.orbit.pan(-1000, 0) : rig.orbit.translate({100, 0, 0})));
        rig.run_frames(0);
        rig.orbit.set_pivot({1, 0, -20});
        rig.run_frames();
        CHECK(get_max_error(rig.pivot(), {2, 0, -20}) < 1e-5);
    }
}

TEST_CASE_TEMPLATE("a rotation first moves a pivot that is behind the camera ahead of it", T, float, double) {
    Rig<T> dragged(Camera<T>({0, 0, -5})), turned = dragged, aimed = dragged;
    dragged.orbit.rotate(-300, 0);
    turned.orbit.turn(deg(90), {});
    aimed.orbit.turn_to(deg(90), {});
    for (Rig<T>* rig : {&dragged, &turned, &aimed}) {
        rig->run_frames();
        CHECK(get_max_error(rig->pivot(), {0, 0, -10}) < 1e-5);
        CHECK(get_max_error(rig->camera.position(), {5, 0, -10}) < 1e-5);
    }
}

TEST_CASE_TEMPLATE("sync_focus copies whichever of the pivot and the focus has changed", T, float, double) {
    Rig<T> rig;
    rig.orbit.sync_focus(rig.camera);
    CHECK_FALSE(rig.camera.focus());

    rig.camera.set_focus({{1, 2, 3}, 4});
    rig.orbit.sync_focus(rig.camera);
    CHECK(get_max_error(rig.pivot(), {1, 2, 3}) == 0);

    for (const T z : {T(5), T(20)}) { // in front of the camera, and behind it
        rig.orbit.set_pivot({0, 0, z});
        rig.orbit.sync_focus(rig.camera);
        CHECK(rig.camera.focus() == Sphere<T>{{0, 0, z}, 4});
        CHECK(rig.camera.is_focus_current() == (z < 10));
    }
}

TEST_CASE_TEMPLATE("with a fixed near plane, an orthographic zoom continues to min_distance", T, float, double) {
    Rig<T> rig(with_lens(Camera<T>({0, 0, 10}), Lens<T>::orthographic(5, 1, 100)));
    rig.orbit.controls.min_distance = T(1e-6);
    rig.zoom(500);
    CHECK(get_max_error(rig.camera.lens().height(), 1e-6) < 1e-9);
}

TEST_CASE_TEMPLATE("with a pivot behind the camera, a zoom keeps the cursor's point at the new pivot's depth", T, float,
                   double) {
    Rig<T> rig;
    rig.orbit.set_pivot({0, 0, 20});
    const dvec3 point = get_point_at_pixel(rig.camera, {600, 100}, 10);
    rig.orbit.zoom(3, {600, 100});
    rig.run_frames();
    CHECK(get_max_error(project_to_pixel(rig.camera, point), {600, 100}) < 0.01);
}

TEST_CASE_TEMPLATE("a pivot behind the camera ends the sideways part of a zoom to the cursor", T, float, double) {
    Rig<T> rig;
    rig.orbit.zoom(3, {600, 100});
    rig.run_frames(0);
    rig.orbit.set_pivot({0, 0, 20});
    rig.run_frames();
    CHECK(get_max_error(V2<T>(rig.camera.position()), {0, 0}) < 1e-5);
}

TEST_CASE_TEMPLATE("a zoom toward a point stops at min_distance from that point", T, float, double) {
    Rig<T> rig;
    rig.orbit.controls.min_distance = 2;
    rig.orbit.zoom_toward(100, {0, 0, 5});
    rig.run_frames();
    CHECK(get_max_error(rig.camera.position(), {0, 0, 7}) < 1e-5);
}

TEST_CASE_TEMPLATE("a grabbed point becomes the pivot once, so set_pivot during the drag holds", T, float, double) {
    Rig<T> rig;
    rig.orbit.grab(V3<T>(1, 0, 2));
    rig.orbit.rotate(5, 0);
    rig.run_frames();
    rig.orbit.set_pivot({0, 1, 0});
    rig.orbit.rotate(5, 0);
    rig.run_frames();
    CHECK(get_max_error(rig.pivot(), {0, 1, 0}) == 0);
}
