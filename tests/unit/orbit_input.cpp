// Calls of an orbit that meet within a frame, or while an earlier one is still being damped.
#include "rig.hpp"

TEST_CASE_TEMPLATE("an orbit is moving after exactly the calls that have motion", T, float, double) {
    Orbit<T> idle;
    idle.grab(V3<T>(1, 2, 3));
    for (const Result result : {idle.rotate(0, 0), idle.pan(0, 0), idle.turn({}, {}), idle.twist({}, {1, 1}),
                                idle.translate({0, 0, 0}), idle.zoom(0)})
        CHECK(result);
    CHECK_FALSE(idle.moving());
    CHECK(get_max_error(idle.pivot(), {0, 0, 0}) == 0);

    std::array<Orbit<T>, 8> orbits;
    orbits[0].rotate(0, 1);
    orbits[1].pan(1, 0);
    orbits[2].turn(deg(1), {});
    orbits[3].turn({}, deg(1));
    orbits[4].twist(deg(1), {1, 1});
    orbits[5].translate({0, 0, 1});
    orbits[6].set_distance(3);
    orbits[7].turn_to({}, {});
    for (const Orbit<T>& orbit : orbits) CHECK(orbit.moving());
}

TEST_CASE_TEMPLATE("turn_to and set_distance replace only earlier input", T, float, double) {
    Rig<T> rig;
    rig.orbit.rotate(10, 20);
    rig.orbit.turn(deg(5), deg(6));
    rig.orbit.turn_to(deg(90), {});
    rig.orbit.zoom(3, {100, 100});
    rig.orbit.set_distance(4);
    rig.orbit.zoom(1, {400, 300});
    rig.run_frames();
    CHECK(get_max_error(rig.camera.position(), {4 / 1.1, 0, 0}) < 5e-6);
    CHECK(get_max_error(rig.pivot(), {0, 0, 0}) < 5e-6);
}

TEST_CASE_TEMPLATE("a zoom or a pan of 0 has no anchor point", T, float, double) {
    Rig<T> rig;
    rig.orbit.zoom_toward(0, {5, 0, 5});
    rig.zoom(1);
    CHECK(get_max_error(rig.camera.position(), {0, 0, 10 / 1.1}) < 1e-5);

    Rig<T> map(Camera<T>({0, 20, 20}, {0, 0, 0}));
    map.orbit.controls.pan_level = true;
    map.orbit.pan(30, 80); // with no cursor, the pivot's own ground follows
    map.orbit.pan(0, 0, {10, 590});
    map.run_frames();
    CHECK(get_max_error(project_to_pixel(map.camera, {0, 0, 0}), {430, 380}) < 0.01);
}

TEST_CASE_TEMPLATE("a release or stop() releases the grabbed point", T, float, double) {
    for (const bool stops : {false, true}) {
        Rig<T> rig;
        rig.orbit.grab(V3<T>(1, 2, 3));
        if (stops) rig.orbit.stop();
        else rig.orbit.release();
        rig.orbit.rotate(1, 1);
        rig.run_frames();
        CHECK(get_max_error(rig.pivot(), {0, 0, 0}) == 0);
    }
}

TEST_CASE_TEMPLATE("stop() discards all motion", T, float, double) {
    Rig<T> rig;
    rig.orbit.rotate(100, 0);
    rig.orbit.pan(100, 0);
    rig.run_frames(0);
    rig.orbit.stop();
    rig.zoom(1);
    CHECK(get_max_error(rig.camera.position(), {0, 0, 10 / 1.1}) < 1e-5);
}

TEST_CASE_TEMPLATE("a grab after a release in the same frame starts no inertia", T, float, double) {
    Rig<T> rig;
    rig.orbit.controls.coast_half_life = 1;
    rig.orbit.release();
    rig.orbit.grab();
    rig.orbit.rotate(-100, 0);
    rig.run_frames(0.02);
    rig.run_frames(20, 20);
    CHECK(get_max_error(rig.camera.yaw(), 30) < 1e-9);
}

TEST_CASE_TEMPLATE("a zoom is damped by ratios, and a long drag over its whole length", T, float, double) {
    Rig<T> rig;
    rig.orbit.set_distance(T(2.5));
    rig.run_frames(0.05);
    CHECK(get_max_error(rig.distance(), 5) < 1e-5);
    rig.run_frames(0.7);
    rig.orbit.rotate(-100, 0);
    rig.run_frames(0.1);
    CHECK(get_max_error(rig.camera.yaw(), 22.5) < 1e-5);
}

TEST_CASE_TEMPLATE("limits that tighten during a turn hold, as do those of a rolled camera", T, float, double) {
    Rig<T> rig;
    rig.orbit.turn(deg(60), deg(60));
    rig.run_frames(0);
    rig.orbit.controls.max_yaw = deg(20);
    rig.orbit.controls.max_pitch = deg(10);
    rig.run_frames();
    CHECK(get_max_error(rig.camera.yaw(), 20) < 5e-10);
    CHECK(get_max_error(rig.camera.pitch(), 10) < 5e-10);

    Rig<T> rolled;
    rolled.camera.set_angles({}, {}, deg(5));
    rolled.orbit.controls.max_yaw = deg(20);
    rolled.orbit.turn(deg(60), {});
    rolled.run_frames();
    CHECK(get_max_error(rolled.camera.yaw(), 20) < 0.5);
}

TEST_CASE("motion that would leave the range is discarded with an error") {
    Rig<float> rig;
    rig.orbit.translate({9e17, 0, 0});
    CHECK(is_error(rig.orbit.update(rig.camera, 1), "range"));
    CHECK_FALSE(rig.orbit.moving());
    CHECK(get_max_error(rig.pivot(), {0, 0, 0}) == 0);
    CHECK(are_identical(rig.camera, Rig<float>().camera));

    rig.orbit.controls.follow_half_life = 0.1f;
    rig.orbit.follow({9e17, 0, 0});
    CHECK(is_error(rig.orbit.update(rig.camera, 1), "range"));
    CHECK_FALSE(rig.orbit.moving());
    CHECK(get_max_error(rig.pivot(), {0, 0, 0}) == 0);
}

TEST_CASE_TEMPLATE("an invalid grab point, or drags whose sum is out of range, are rejected", T, float, double) {
    Orbit<T> orbit;
    CHECK(is_error(orbit.grab(V3<T>(make_infinity<T>())), "finite"));
    CHECK(orbit.zoom(9e17));
    CHECK(is_error(orbit.zoom(9e17), "range"));
    CHECK(orbit.rotate(9e17, 9e17));
    CHECK(is_error(orbit.rotate(9e17, 0), "range"));
    CHECK(is_error(orbit.rotate(0, 9e17), "range"));
}

TEST_CASE_TEMPLATE("a grabbed point is no pivot once it is out of view, or if another is set or followed", T, float,
                   double) {
    Rig<T> kept;
    kept.orbit.grab(V3<T>(1, 2, 3));
    kept.orbit.rotate(1, 1);
    Rig<T> passed = kept, beside = kept, clipped = kept, replaced = kept, following = kept;
    passed.camera.set_position({0, 0, 2});
    beside.camera.set_position({0, 0, 4});
    clipped.camera.set_clip_planes(8, 100);
    replaced.orbit.set_pivot({0, 0, 0});
    following.orbit.follow({0, 0, 0});
    for (Rig<T>* rig : {&passed, &beside, &clipped, &replaced, &following}) {
        rig->run_frames();
        CHECK(get_max_error(rig->pivot(), {0, 0, 0}) == 0);
        CHECK(get_max_error(project_to_pixel(rig->camera, {0, 0, 0}), {400, 300}) < 0.01);
    }
    kept.run_frames();
    CHECK(get_max_error(kept.pivot(), {1, 2, 3}) == 0);
}

TEST_CASE_TEMPLATE("a zoom toward a surface keeps the pan that is still being damped", T, float, double) {
    for (const bool is_orthographic : {false, true}) {
        Rig<T> rig(with_full_hd_viewport<T>());
        if (is_orthographic) rig.toggle_projection();
        fit(rig.orbit, rig.camera, make_cube<T>(1));
        for (int frame = 0; frame < 10; ++frame) {
            rig.orbit.pan(20, 0);
            rig.run_frames(1.0 / 60);
        }
        rig.orbit.zoom_toward(0.0001, {1, 1, 1});
        rig.run_frames(1, 60);
        CHECK(get_max_error(project_to_pixel(rig.camera, {0, 0, 0}), {1160, 540}) < 0.05);
    }
}

TEST_CASE_TEMPLATE("a pan and a zoom toward a surface end in the same view, at once or one after the other", T, float,
                   double) {
    Rig<T> at_once, in_turn;
    at_once.orbit.pan(90, 30);
    at_once.run_frames(0);
    in_turn.orbit.pan(90, 30);
    in_turn.run_frames();
    for (Rig<T>* rig : {&at_once, &in_turn}) {
        rig->orbit.zoom_toward(5, {2, 1, 0});
        rig->run_frames();
    }
    CHECK(get_max_error(at_once.camera.position(), in_turn.camera.position()) < 1e-5);
}
