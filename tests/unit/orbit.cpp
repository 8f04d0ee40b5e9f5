#include "rig.hpp"

TEST_CASE_TEMPLATE("the scene follows a drag", T, float, double) {
    Rig<T> rig;
    rig.orbit.rotate(300, 0);
    rig.run_frames();
    CHECK(get_max_error(rig.camera.position(), {-10, 0, 0}) < 1e-5);
    rig.orbit.rotate(0, 1000);
    rig.run_frames();
    CHECK(get_max_error(rig.camera.position(), {0, 10, 0}) < 1e-5);
    CHECK(get_max_error(rig.camera.front(), {0, -1, 0}) == 0);
    rig.orbit.rotate(-300, -300);
    rig.run_frames(1, 50);
    CHECK(get_max_error(rig.camera.position(), {0, 0, 10}) < 1e-4);
}

TEST_CASE_TEMPLATE("a rotation keeps the pivot's pixel and distance with a level horizon", T, float, double) {
    Random random(90);
    for (int i = 0; i < 100; ++i) {
        CHOOSE(rolled, false, true);
        Rig<T> rig(random, rolled);
        const Rig<T> before = rig;
        for (int frame = 0; frame < 10; ++frame) {
            const dvec3 drag = random.next_point(200);
            rig.orbit.rotate(drag.x, drag.y);
            rig.run_frames(0.03);
        }
        CHECK(get_max_error(project_to_pixel(rig.camera, before.pivot()),
                            project_to_pixel(before.camera, before.pivot())) < pixel_error<T>);
        CHECK(get_max_error(rig.distance() / before.distance(), 1) < 50 * eps<T>);
        if (!rolled) CHECK(rig.camera.roll().degrees() == 0);
        CHECK(rig.camera.yaw().degrees() != before.camera.yaw().degrees());
    }
}

TEST_CASE_TEMPLATE("a pan keeps what lies at the pivot's depth under the cursor", T, float, double) {
    Rig<T> plain;
    plain.camera.set_fov(deg(60));
    plain.orbit.pan(100, 0);
    plain.run_frames();
    CHECK(get_max_error(plain.camera.position(), {-1.9245, 0, 10}) < 1e-4);
    CHECK(get_max_error(plain.pivot(), {-1.9245, 0, 0}) < 1e-4);

    Random random(91);
    for (int i = 0; i < 100; ++i) {
        Rig<T> rig(random);
        const V2<T> cursor = random.next_pixel(rig.camera);
        const dvec3 grabbed = get_point_at_pixel(rig.camera, cursor, rig.pivot_depth()), drag = random.next_point(300);
        rig.orbit.pan(drag.x, drag.y);
        CHOOSE(frames, 1, 3, 20);
        rig.run_frames(1, frames);
        CHECK(get_max_error(project_to_pixel(rig.camera, grabbed), dvec2(cursor) + dvec2(drag)) < pixel_error<T>);
    }
}

TEST_CASE_TEMPLATE("zoom to the cursor reaches known positions with both lenses", T, float, double) {
    const double twice = std::numbers::ln2 / std::log(1.1);
    Rig<T> perspective, ortho;
    perspective.orbit.zoom(twice, {600, 150});
    perspective.run_frames();
    CHECK(get_max_error(perspective.camera.position(), {3.3333, 2.5, 5}) < 1e-4);
    ortho.camera = with_lens(ortho.camera, Lens<T>::orthographic(6, 0, 100));
    ortho.orbit.zoom(twice, {600, 150});
    ortho.run_frames();
    CHECK(get_max_error(ortho.camera.lens().height(), 3) < 1e-5);
    CHECK(get_max_error(ortho.camera.position(), {1, 0.75, 10}) < 1e-5);
}

TEST_CASE_TEMPLATE("what lies under the cursor stays there in every frame of a zoom", T, float, double) {
    Random random(92);
    for (int i = 0; i < 100; ++i) {
        Rig<T> rig(random);
        CHOOSE(to_cursor, false, true);
        const V2<T> cursor =
            to_cursor ? random.next_pixel(rig.camera) : V2<T>(project_to_pixel(rig.camera, rig.pivot()));
        const dvec3 held = get_point_at_pixel(rig.camera, cursor, rig.pivot_depth());
        const dvec3 beside = get_point_at_pixel(rig.camera, cursor + V2<T>(100, 0), rig.pivot_depth());
        double total = 0;
        for (int frame = 0; frame < 8; ++frame) {
            const double notches = frame < 3 ? random.next_number(-4, 4) : 0;
            total += notches;
            CHECK((to_cursor ? rig.orbit.zoom(notches, cursor) : rig.orbit.zoom(notches)));
            rig.run_frames(frame < 7 ? 0.02 : 1);
            CHECK(get_max_error(project_to_pixel(rig.camera, held), cursor) < pixel_error<T>);
        }
        CHECK(get_max_error(project_to_pixel(rig.camera, beside).x - double(cursor.x), 100 * std::pow(1.1, total)) <
              pixel_error<T>);
    }
}

TEST_CASE_TEMPLATE("an orbit's damping converges monotonically within a second, at any frame rate", T, float, double) {
    Random random(93);
    for (int i = 0; i < 20; ++i) {
        Rig<T> start(random);
        start.orbit.rotate(120, -40);
        start.orbit.pan(30, 70);
        start.orbit.zoom(5, random.next_pixel(start.camera));
        for (const double seconds : {0.1, 0.2, 1.0, 3600.0}) {
            Rig<T> slow = start, quick = start;
            slow.run_frames(seconds);
            quick.run_frames(seconds, 24);
            CHECK(get_max_error(slow.camera.inverse_view(), quick.camera.inverse_view()) < 2e3 * eps<T>);
            CHECK(slow.orbit.moving() == (seconds < 1));
            CHECK(quick.orbit.moving() == (seconds < 1));
        }
    }
    for (const double dt : {0.05, 0.2, 3600.0}) {
        Rig<T> rig;
        rig.orbit.rotate(-100, 0);
        rig.run_frames(dt);
        CHECK(get_max_error(rig.camera.yaw(), 30 * (1 - std::pow(2, -dt / 0.05))) < 1e-6);
    }
}

TEST_CASE_TEMPLATE("an idle orbit does not constrain a flying camera", T, float, double) {
    Random random(94);
    for (int i = 0; i < 50; ++i) {
        Rig<T> rig(random);
        rig.orbit.rotate(50, 50);
        rig.orbit.stop();
        rig.camera.rotate(900, 100);
        rig.camera.translate(V3<T>(random.next_point(5)));
        rig.orbit.set_pivot(V3<T>(random.next_point(10)));
        const Camera<T> moved_camera = rig.camera;
        rig.run_frames();
        CHECK(are_identical(rig.camera, moved_camera));
        rig.orbit.rotate(1e-3, 1e-3);
        rig.run_frames();
        CHECK(get_max_error(rig.camera.inverse_view(), moved_camera.inverse_view()) < 1e-3);
    }
}

TEST_CASE_TEMPLATE("follow translates the camera with the pivot", T, float, double) {
    Rig<T> rig;
    for (int frame = 1; frame <= 100; ++frame) {
        rig.orbit.follow({frame, 0, 0});
        rig.orbit.follow({frame, 2, -frame});
        rig.orbit.rotate(3, 0);
        rig.run_frames(0.01);
        CHECK(get_max_error(project_to_pixel(rig.camera, {frame, 2, -frame}), {400, 300}) < 0.01);
    }
    rig.run_frames();
    CHECK(get_max_error(rig.camera.position(), {90, 2, -100}) < 1e-3);
}

TEST_CASE_TEMPLATE("the yaw and pitch limits clamp without a jump or windup, across 180 degrees too", T, float,
                   double) {
    struct Case {
        double low, high, start, turn, end;
    };
    for (const Case c : {Case{-90, 90, -45, 0, -45}, Case{-90, 90, -45, -400, -90}, Case{-90, 90, -45, 400, 90},
                         Case{135, 225, 170, 30, -160}, Case{135, 225, -170, 90, -135}, Case{135, 225, -170, -90, 135},
                         Case{-30, 30, 60, 10, 60}, Case{-30, 30, 60, -10, 50}}) {
        Rig<T> rig;
        auto& controls = rig.orbit.controls;
        controls.sensitivity = deg(1);
        controls.min_yaw = controls.min_pitch = deg(c.low);
        controls.max_yaw = controls.max_pitch = deg(c.high);
        rig.camera.set_angles(deg(c.start), deg(c.start));
        const double mirror = std::abs(c.start) > 90 ? -1 : 1; // upside down
        rig.orbit.rotate(-c.turn * mirror, -c.turn);
        rig.run_frames(1, 10);
        CHECK(get_max_error(rig.camera.yaw(), c.end) < 1e-9);
        CHECK(get_max_error(rig.camera.pitch(), c.end) < 1e-9);
    }
}

TEST_CASE_TEMPLATE("the distance limits clamp without a jump or windup", T, float, double) {
    Rig<T> rig;
    rig.orbit.controls.min_distance = 2;
    rig.orbit.controls.max_distance = T(8);
    const std::pair<double, double> steps[] = {{-5, 10}, {1, 10 / 1.1}, {1e9, 2}, {-1, 2.2}, {-1e9, 8}};
    for (const auto& [notches, distance] : steps) {
        rig.orbit.zoom(notches, {100, 100});
        rig.run_frames(1, 7);
        CHECK(get_max_error(rig.distance(), distance) < 1e-4);
    }
}

TEST_CASE_TEMPLATE("a zoom keeps the pivot ahead of the camera and between the planes", T, float, double) {
    Random random(95);
    for (int i = 0; i < 40; ++i) {
        Rig<T> rig(random);
        CHECK(rig.camera.set_lens(rig.camera.lens().with_automatic_planes()));
        const dvec2 pixel = project_to_pixel(rig.camera, rig.pivot());
        if (!is_in_view(rig.camera, rig.pivot(), 0.2)) continue;
        CHOOSE(notches, 300.0, 1e6);
        CHOOSE(frames, 1, 30);
        rig.orbit.zoom(notches);
        rig.run_frames(1, frames);
        CHECK(rig.pivot_depth() > 0);
        CHECK(is_in_view(rig.camera, rig.pivot()));
        const double closest = rig.distance() * double(rig.camera.lens().height());
        rig.orbit.zoom(-250);
        rig.run_frames(1, 30);
        CHECK(rig.distance() * double(rig.camera.lens().height()) > closest * 1e9);
        CHECK(is_in_view(rig.camera, rig.pivot()));
        CHECK(get_max_error(project_to_pixel(rig.camera, rig.pivot()), pixel) <
              0.1 * glm::length(dvec2(rig.camera.viewport())));
    }
}

TEST_CASE_TEMPLATE("the pivot's depth is resolved at distances from 1e-4 to 1e7", T, float, double) {
    Rig<T> rig;
    rig.camera.set_focus({{0, 0, 0}, T(0.01)}); // as after fitting a small part
    const Camera<T> before = rig.camera;
    for (const double distance : {1e-4, 1e7, 10.0}) {
        rig.orbit.zoom(std::log(rig.distance() / distance) / std::log(double(rig.orbit.controls.zoom_step)));
        rig.orbit.rotate(40, 10);
        rig.run_frames(1, 20);
        CHECK(get_max_error(rig.distance() / distance, 1) < 1e-4);
        CHECK(get_max_error(rig.camera.project(V3<T>(0)), {400, 300, 0.5}) < 0.5 - 1e-6);
    }
    CHECK(get_max_error(rig.camera.projection(), before.projection()) < 4 * eps<T>);
}

TEST_CASE_TEMPLATE("a camera at the pivot rotates in place and can zoom out", T, float, double) {
    Rig<T> rig;
    rig.orbit.set_pivot({0, 0, 10});
    rig.orbit.rotate(300, 0);
    rig.orbit.zoom(3);
    rig.run_frames();
    CHECK(get_max_error(rig.camera.position(), {0, 0, 10}) == 0);
    rig.orbit.zoom(-10);
    rig.run_frames(1, 60);
    CHECK(get_max_error(rig.pivot_depth(), 0.1 * std::pow(1.1, 10)) < 1e-4);
}

TEST_CASE_TEMPLATE("an orbit rejects invalid input with a message", T, float, double) {
    for (std::size_t i = 0; i < 4; ++i) {
        Rig<T> rig;
        Orbit<T>& orbit = rig.orbit;
        const double bad = make_non_finite_values()[i];
        const T bad_t = make_non_finite_values<T>()[i];
        for (const Result result : {orbit.rotate(bad, 1), orbit.pan(1, bad), orbit.zoom(bad), orbit.zoom(bad, {1, 1}),
                                    orbit.zoom(1, {bad_t, 1}), orbit.set_pivot({0, bad_t, 0}),
                                    orbit.follow({0, 0, bad_t}), orbit.update(rig.camera, bad)})
            CHECK(is_error(result, "finite"));
        CHECK_FALSE(orbit.moving());
        CHECK(get_max_error(orbit.pivot(), {0, 0, 0}) == 0);

        orbit.rotate(1, 1);
        const auto check_rejected = [&](const char* cause) {
            CHECK(is_error(orbit.update(rig.camera, 1), cause));
            orbit.controls = Orbit<T>().controls;
        };
        orbit.controls.half_life = bad_t;
        check_rejected("half_life");
        orbit.controls.zoom_step = bad_t;
        check_rejected("zoom_step");
        orbit.controls.sensitivity = deg(bad);
        check_rejected("sensitivity");
        orbit.controls.min_distance = bad_t;
        check_rejected("min_distance");
        orbit.controls.max_distance = T(-1);
        check_rejected("max_distance");
        orbit.controls.min_yaw = deg(bad);
        check_rejected("yaw");
        orbit.controls.min_pitch = deg(100);
        check_rejected("pitch");
        CHECK(are_identical(rig.camera, Rig<T>().camera));
    }
}

TEST_CASE_TEMPLATE("a fit discards the orbit's pending motion", T, float, double) {
    for (const bool is_box : {false, true}) {
        Rig<T> rig;
        rig.orbit.rotate(50, 0);
        CHECK((is_box ? fit(rig.orbit, rig.camera, make_cube<T>(1))
                      : fit(rig.orbit, rig.camera, Sphere<T>{{0, 0, 0}, 1})));
        CHECK_FALSE(rig.orbit.moving());
    }
}

TEST_CASE_TEMPLATE("motion that leaves the range is discarded without effect", T, float, double) {
    Rig<T> rig;
    rig.orbit.set_pivot({1, 2, 3});
    CHECK(rig.orbit.translate({detail::max_magnitude<T>, 0, 0}));
    CHECK(is_error(rig.orbit.update(rig.camera, 0.1), "range"));
    CHECK_FALSE(rig.orbit.moving());
    CHECK(get_max_error(rig.pivot(), {1, 2, 3}) == 0);
    CHECK(get_max_error(rig.camera.position(), {0, 0, 10}) == 0);
}

TEST_CASE_TEMPLATE("a twist rejects an invalid cursor", T, float, double) {
    Orbit<T> orbit;
    CHECK(is_error(orbit.twist(deg(5), {make_nan<T>(), 0}), "cursor"));
    CHECK_FALSE(orbit.moving());
}
