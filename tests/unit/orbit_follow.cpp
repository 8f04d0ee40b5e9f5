// An orbit that tracks a moving part, or scrolls a map.
#include "rig.hpp"

namespace {
template <class T> Rig<T> make_map_rig(const dvec3& camera_position, bool ortho) {
    Rig<T> rig(Camera<T>(V3<T>(camera_position), {0, 0, 0}));
    rig.camera.set_viewport(1280, 720);
    rig.orbit.controls.pan_level = true;
    if (ortho) rig.toggle_projection();
    return rig;
}
} // namespace

TEST_CASE_TEMPLATE("a camera that looks past the player is translated from the first step on", T, float, double) {
    Rig<T> rig(Camera<T>({0, 2, 5}, {0, 1.5, 0}));
    rig.orbit.follow({0, 0, -0.1});
    rig.run_frames(0.01);
    CHECK(get_max_error(rig.camera.position(), {0, 2, 4.9}) < 1e-5);
}

TEST_CASE_TEMPLATE("while following, a zoom to the cursor keeps the player on its pixel", T, float, double) {
    Rig<T> rig;
    for (int frame = 0; frame < 60; ++frame) {
        rig.orbit.follow({frame, 0, 0});
        rig.orbit.zoom(frame < 5 ? 1 : 0, {100, 100});
        rig.run_frames(0.02);
        CHECK(get_max_error(project_to_pixel(rig.camera, {frame, 0, 0}), {400, 300}) < 0.01);
    }
    CHECK(get_max_error(rig.distance(), 10 / std::pow(1.1, 5)) < 1e-4);
}

TEST_CASE_TEMPLATE("the lag behind a player follows the closed form to rest, at any frame rate", T, float, double) {
    for (const int frames : {30, 240}) {
        Rig<T> running, jumped;
        for (Rig<T>* rig : {&running, &jumped}) {
            rig->orbit.controls.follow_half_life = T(0.1);
            rig->orbit.follow({0, 0, 0});
            rig->run_frames(0);
        }
        for (int frame = 1; frame <= frames; ++frame) {
            running.orbit.follow({5.0 * frame / frames, 0, 0});
            running.run_frames(1.0 / frames);
            jumped.orbit.follow({8, 0, 0});
            jumped.run_frames(0.2 / frames);
        }
        CHECK(get_max_error(running.camera.position().x, 5 - 0.5 / std::log(2) * (1 - std::pow(2, -10))) < 2e-4);
        CHECK(get_max_error(jumped.camera.position(), {6, 0, 10}) < 5e-5);
        CHECK(get_max_error(jumped.pivot(), {6, 0, 0}) < 5e-5);
        jumped.run_frames(2, frames);
        CHECK(get_max_error(jumped.camera.position(), {8, 0, 10}) < 1e-4);
        CHECK_FALSE(jumped.orbit.moving());
    }
}

TEST_CASE_TEMPLATE("a stick turns by angles and set_distance sets the boom, at any frame rate", T, float, double) {
    for (const int frames : {1, 30, 240}) {
        Rig<T> rig;
        rig.orbit.set_distance(4);
        for (int frame = 0; frame < frames; ++frame) {
            rig.orbit.turn(deg(90) / frames, deg(-30) / frames);
            rig.run_frames(1.0 / frames);
        }
        rig.run_frames();
        CHECK(get_max_error(rig.camera.position(), {4 * std::sqrt(0.75), 2, 0}) < 1e-4);
    }
}

TEST_CASE_TEMPLATE("on a map, the ground that was grabbed stays under the cursor and the height holds", T, float,
                   double) {
    Random random(160);
    for (const dvec3& camera_position : {dvec3(0, 20, 20), dvec3(9, 2, 20), dvec3(0, 30, 0)}) {
        for (const bool ortho : {false, true}) {
            Rig<T> rig = make_map_rig<T>(camera_position, ortho);
            V2<T> cursor(640, 500);
            const dvec3 grabbed = get_ground_point(rig.camera, cursor);
            for (int frame = 0; frame < 10; ++frame) {
                const V2<T> next(random.next_number(0, 1280),
                                 random.next_number(320, 720)); // up to 17 below the horizon
                rig.orbit.pan(double(next.x - cursor.x), double(next.y - cursor.y), next);
                cursor = next;
                rig.run_frames(0.02);
                CHECK(get_max_error(rig.camera.position().y, camera_position.y) < 1e-4);
            }
            rig.run_frames();
            CHECK(get_max_error(project_to_pixel(rig.camera, grabbed), cursor) < 0.05);
        }
    }
}

TEST_CASE_TEMPLATE("on a map, a zoom stays above the ground, also toward the sky", T, float, double) {
    Rig<T> rig = make_map_rig<T>({0, 20, 20}, false);
    rig.orbit.pan(200, 0);
    rig.run_frames();
    CHECK(get_max_error(rig.camera.position(), {-200 * std::sqrt(800.0 / 3) / 360, 20, 20}) < 1e-4);
    const dvec3 aim = get_ground_point(rig.camera, {640, 700});
    rig.orbit.zoom(30, {640, 700});
    rig.run_frames(1, 20);
    CHECK(get_max_error(rig.camera.position().y, 20 / std::pow(1.1, 30)) < 1e-4);
    CHECK(get_max_error(project_to_pixel(rig.camera, aim), {640, 700}) < 0.05);
    rig.orbit.zoom(1e4, {640, 700});
    rig.run_frames();
    CHECK(rig.camera.position().y > 0);

    Rig<T> low = make_map_rig<T>({0, 2, 20}, false);
    low.orbit.pan(100, 20, {700, 50});
    low.orbit.zoom(3, {700, 50});
    low.run_frames();
    CHECK(glm::length(low.pivot()) < 5);
    CHECK(get_max_error(low.pivot().y, 0) < 1e-6);
}

TEST_CASE_TEMPLATE("a followed pivot is clamped to its bounds without blocking a later pan", T, float, double) {
    Rig<T> rig;
    rig.orbit.controls.pivot_bounds = make_cube<T>(5);
    for (const double x : {4, 8}) {
        rig.orbit.follow({x, 1, 0});
        rig.run_frames();
    }
    CHECK(get_max_error(rig.pivot(), {5, 1, 0}) < 5e-6);
    CHECK(get_max_error(rig.camera.position(), {5, 1, 10}) < 5e-6);
    rig.orbit.follow({5, 1, 0});
    rig.run_frames();
    rig.orbit.translate({-1, 0, 0});
    rig.run_frames();
    CHECK(get_max_error(rig.pivot(), {4, 1, 0}) < 1e-5);
}

TEST_CASE_TEMPLATE("a lagging camera focuses on where it is, and stays there if it is stopped or given a pivot", T,
                   float, double) {
    Rig<T> rig;
    rig.orbit.controls.follow_half_life = T(0.1);
    rig.orbit.follow({8, 0, 0});
    rig.run_frames(0.1);
    CHECK(get_max_error(rig.camera.focus().value_or(Sphere<T>{}).center, {4, 0, 0}) < 1e-5);
    Rig<T> stopped = rig, replaced = rig;
    stopped.orbit.stop();
    CHECK(get_max_error(stopped.pivot(), {4, 0, 0}) < 1e-5);
    CHECK_FALSE(stopped.orbit.moving());
    replaced.orbit.set_pivot({4, 0, 3});
    CHECK(get_max_error(replaced.pivot(), {4, 0, 3}) < 1e-5);
    CHECK_FALSE(replaced.orbit.moving());

    for (int frame = 1; frame <= 300; ++frame) { // the lag of a steady run lasts
        rig.orbit.follow({8 + frame * 0.01, 0, 0});
        rig.run_frames(0.01);
    }
    CHECK(get_max_error(rig.camera.position().x, 11 - 0.1 / std::numbers::ln2) < 1e-4);
}

TEST_CASE_TEMPLATE("on a map, a zoom takes a picked point's height, and keeps the ground's within its bounds", T, float,
                   double) {
    Rig<T> rig = make_map_rig<T>({0, 20, 20}, false), bounded = rig;
    rig.orbit.zoom_toward(1, {4, 5, -9});
    rig.run_frames();
    CHECK(get_max_error(rig.pivot().y, 5) < 1e-5);

    bounded.orbit.controls.zoom_bounds = {{0, -30, -50}, {50, 30, 50}};
    bounded.orbit.zoom(1, {900, 600});
    bounded.run_frames();
    CHECK(get_max_error(bounded.pivot().y, 0) < 5e-6);
    CHECK(get_max_error(bounded.camera.position().y, 20 / 1.1) < 5e-6);
}

TEST_CASE_TEMPLATE("on a map, a drag in the sky pans along the cursor's motion at a constant height", T, float,
                   double) {
    for (const double roll : {0, 20}) {
        Rig<T> rig(make_plain_camera<T>());
        rig.camera.set_position({0, 1, 10});
        rig.camera.set_angles({}, deg(-5), deg(roll));
        rig.orbit.controls.pan_level = true;
        const double pixel_size = rig.pivot_depth() / 300;
        rig.orbit.pan(30, 60, {400, 70});
        rig.run_frames();
        CHECK(get_max_error(rig.camera.position().y, 1) < 1e-5);
        if (roll == 0) CHECK(get_max_error(rig.pivot(), dvec3(-30, 0, -60) * pixel_size) < 1e-5);
    }
}

TEST_CASE_TEMPLATE("a part that jumps after a rest is followed as a jump", T, float, double) {
    Rig<T> rig;
    rig.orbit.controls.follow_half_life = T(0.1);
    rig.orbit.follow({1, 0, 0});
    rig.run_frames(0.1);
    rig.orbit.set_pivot({0.5, 0, 0});
    rig.run_frames(0.1);
    rig.orbit.follow({8.5, 0, 0});
    rig.run_frames(0.1);
    CHECK(get_max_error(rig.camera.position().x, 4.5) < 1e-5);
}

TEST_CASE_TEMPLATE("on a map, a zoom toward a peak or a pit keeps the pivot ahead", T, float, double) {
    Rig<T> peak = make_map_rig<T>({0, 2, 20}, false), pit = peak;
    peak.orbit.zoom_toward(1, {0, 6, 0});
    peak.run_frames();
    CHECK(peak.pivot_depth() > 15);
    CHECK(get_max_error(peak.pivot().y, 6 - 6 / 1.1) < 0.1);
    pit.orbit.zoom_toward(1, {0, -6, 0});
    pit.run_frames();
    CHECK(get_max_error(pit.pivot().y, -6) < 1e-4);
}

TEST_CASE_TEMPLATE("on a map, a drag along one axis holds the ground too", T, float, double) {
    for (const dvec2& drag : {dvec2(90, 0), dvec2(0, 90)}) {
        Rig<T> rig = make_map_rig<T>({0, 20, 20}, false);
        const dvec3 grabbed = get_ground_point(rig.camera, {200, 600});
        rig.orbit.pan(drag.x, drag.y, V2<T>(dvec2(200, 600) + drag));
        rig.run_frames();
        CHECK(get_max_error(project_to_pixel(rig.camera, grabbed), dvec2(200, 600) + drag) < 0.01);
    }
}

TEST_CASE_TEMPLATE("the pivot lags by the controls of the update, not by the orbit's own", T, float, double) {
    Rig<T> rig;
    typename Orbit<T>::Controls controls;
    controls.follow_half_life = 1;
    rig.orbit.follow({5, 0, 0});
    CHECK(rig.orbit.update(rig.camera, 1.0 / 60, controls));
    const double expected_x = 5 * (1 - std::pow(2, -1.0 / 60));
    CHECK(get_max_error(rig.pivot(), {expected_x, 0, 0}) < 1e-6);
    CHECK(get_max_error(rig.camera.position(), {expected_x, 0, 10}) < 1e-6);
}
