// The clip planes through fits and switches of the lens.
#include "rig.hpp"

#include <eyepoint/text.hpp>

TEST_CASE_TEMPLATE("a fitted cube of any size has no clipping or z-fighting", T, float, double) {
    for (int exponent = -6; exponent <= 7; ++exponent) {
        for (const bool ortho : {false, true}) {
            Rig<T> rig = Rig<T>::make_default();
            if (ortho) rig.toggle_projection();
            CHECK(fit(rig.camera, make_cube<T>(std::pow(10, exponent))));
            CHECK(is_between_planes(rig.camera, make_cube<T>(std::pow(10, exponent))));
            CHECK(get_depth_steps_per_pixel(rig.camera, rig.pivot_depth()) > 1);
        }
    }
}

TEST_CASE_TEMPLATE("fitting a small part leaves what is around it in view", T, float, double) {
    for (const bool ortho : {false, true}) {
        for_each_clip_space<T>([&](Rig<T>& rig) {
            if (ortho) rig.toggle_projection();
            fit(rig.camera, make_cube<T>(0.005));
            CHECK(is_between_planes(rig.camera, make_cube<T>(0.005)));
            CHECK(is_in_view(rig.camera, dvec3(rig.camera.front()) * 3.0));

            fit(rig.camera, make_cube<T>(12000));
            fit(rig.orbit, rig.camera, make_cube<T>(4, {9000, 100, -5000}));
            rig.zoom(-50);
            for (int i = 0; i < 8; ++i) {
                const dvec3 corner = get_corner(make_cube<T>(12000), i);
                if (ortho || get_view_depth(rig.camera, corner) > 1) CHECK(is_between_planes(rig.camera, corner));
            }
        });
    }
}

TEST_CASE_TEMPLATE("a small model is unclipped when it is fitted after a large one", T, float, double) {
    Random random(141);
    for (int i = 0; i < 2000; ++i) {
        Camera<T> camera = with_full_hd_viewport(random.next_pose<T>());
        const double large = std::pow(10, random.next_number(0, 5));
        const Box<T> model =
            make_cube<T>(large * std::pow(10, random.next_number(-5, -1)), random.next_point(large * 3));
        fit(camera, make_cube<T>(large));
        CHECK(fit(camera, model));
        CHECK(is_between_planes(camera, model));
    }
}

TEST_CASE_TEMPLATE("a fit sets the focus, and grows the scene to the least sphere around all fits", T, float, double) {
    Camera<T> camera;
    fit(camera, Sphere<T>{{0, 0, 0}, 1});
    fit(camera, Sphere<T>{{10, 0, 0}, 3});
    CHECK(get_max_error(camera.focus()->center, {10, 0, 0}) < 5e-5);
    CHECK(get_max_error(camera.focus()->radius, 3) < 5e-5);
    fit(camera, Sphere<T>{{5, 0, 0}, 1});
    CHECK(get_max_error(camera.scene()->center, {6, 0, 0}) < 5e-5);
    CHECK(get_max_error(camera.scene()->radius, 7) < 5e-5);
    fit(camera, Sphere<T>{{0, 1, 0}, 50});
    CHECK(get_max_error(camera.scene()->center, {0, 1, 0}) < 5e-5);
    CHECK(get_max_error(camera.scene()->radius, 50) < 5e-5);
}

TEST_CASE_TEMPLATE("a fit makes only the fixed plane that would clip it automatic", T, float, double) {
    for_each_clip_space<T>([](const Rig<T>& home) {
        Camera<T> large = home.camera, tiny = home.camera, any = home.camera;
        large.set_clip_planes(1, T(100));
        fit(large, make_cube<T>(60));
        CHECK(is_between_planes(large, make_cube<T>(60)));
        CHECK(large.z_near() == 1);
        tiny.set_clip_planes(T(0.5), T(20000));
        fit(tiny, make_cube<T>(0.1));
        CHECK(is_between_planes(tiny, make_cube<T>(0.1)));
        CHECK(tiny.z_far() == T(20000));
        any.set_clip_planes(T(0.1), T(1000));
        for (const double half : {1e5, 1e-3, 100.0}) {
            fit(any, make_cube<T>(half));
            CHECK(is_between_planes(any, make_cube<T>(half)));
            CHECK(has_subpixel_depth_step(any));
        }
    });
}

TEST_CASE_TEMPLATE("an orthographic fit keeps fixed planes, the other layers and a margin to turn", T, float, double) {
    Camera<T> sprites = with_lens(Camera<T>({0, 0, 50}), Lens<T>::orthographic(10, 0, 100));
    fit(sprites, Box<T>{{3, 3, 0}, {4, 4, 0}});
    CHECK(has_planes(sprites, 0, 100));
    CHECK(is_between_planes(sprites, dvec3(0, 0, 5)));

    Rig<T> rig(with_lens(Camera<T>({0, 0, 5}), Lens<T>::orthographic(10, T(0.1), 1000)));
    fit(rig.orbit, rig.camera, make_cube<T>(4));
    rig.orbit.turn(deg(45), deg(-35));
    rig.run_frames();
    CHECK(has_planes(rig.camera, 0.1, 1000));
    CHECK(is_between_planes(rig.camera, make_cube<T>(4)));
    fit(rig.camera, make_cube<T>(4000));
    CHECK(is_between_planes(rig.camera, make_cube<T>(4000)));
    CHECK(rig.camera.lens().has_automatic_far());
    CHECK(rig.camera.z_near() == T(0.1)); // it clips nothing, so it stays fixed
}

TEST_CASE_TEMPLATE("an orthographic zoom continues past a tiny fit without clipping", T, float, double) {
    for_each_clip_space<T>([](const Rig<T>& home) {
        Rig<T> switched = home, perspective = home, tiny = home;
        switched.camera.set_clip_planes(T(0.1), T(1000));
        fit(switched.camera, make_cube<T>(10));
        switched.zoom(20);
        switched.toggle_projection();
        switched.zoom(-20);
        CHECK(is_between_planes(switched.camera, make_cube<T>(10)));

        perspective.toggle_projection();
        fit(perspective.camera, make_cube<T>(1e5));
        perspective.zoom(100);
        CHECK(is_between_planes(perspective.camera, make_cube<T>(1e5)));

        fit(tiny.camera, make_cube<T>(10));
        fit(tiny.camera, make_cube<T>(0.0005));
        const double fitted = tiny.distance();
        tiny.zoom(-20);
        tiny.zoom(30);
        CHECK(tiny.distance() < fitted / 2);
    });
}

TEST_CASE_TEMPLATE("fixed planes are restored after an orthographic view, also a saved one", T, float, double) {
    for (const std::optional<T> z_far : {std::optional(T(20000)), std::optional<T>()}) {
        Rig<T> rig = Rig<T>::make_default(), loaded;
        rig.camera.set_clip_planes(T(0.5), z_far);
        rig.toggle_projection();
        CHECK(rig.camera.lens().has_automatic_near());
        CHECK(rig.camera.z_near() < 0);
        fit(rig.camera, make_cube<T>(3));
        CHECK(from_string(loaded.camera, to_string(rig.camera)));
        loaded.toggle_projection();
        CHECK(loaded.camera.z_near() == T(0.5));
        CHECK(get_far_plane(loaded.camera) == z_far);
        CHECK_FALSE(loaded.camera.lens().has_automatic_near());
        CHECK_FALSE(loaded.camera.lens().has_automatic_far());
    }
}

TEST_CASE_TEMPLATE("make_perspective restores the perspective planes that do not clip the focus", T, float, double) {
    Rig<T> usable = Rig<T>::make_default();
    usable.camera.set_clip_planes(1, T(100));
    usable.toggle_projection();
    Rig<T> behind = usable, zoomed = usable;
    usable.camera.set_clip_planes(2, T(50));
    behind.camera.set_clip_planes(-50, T(50));
    zoomed.zoom(-70);
    for (Rig<T>* rig : {&usable, &behind, &zoomed}) rig->toggle_projection();
    CHECK(has_planes(usable.camera, 1, 100));
    CHECK(has_planes(behind.camera, 1, 100));
    CHECK(zoomed.camera.z_near() == 1);
    CHECK(is_between_planes(zoomed.camera, dvec3(0)));
}

TEST_CASE_TEMPLATE("fit_clip_planes from inside neither clips a fitted part nor limits a zoom", T, float, double) {
    for_each_clip_space<T>([](const Rig<T>& home) {
        Camera<T> camera = home.camera;
        const Box<T> part = make_cube<T>(0.3, {100, 5, 200});
        fit(camera, part);
        CHECK(fit_clip_planes(camera, {{-10000, 0, -10000}, {10000, 100, 10000}}));
        CHECK(is_between_planes(camera, part));

        Rig<T> rig = home;
        rig.orbit.zoom(10);
        do {
            rig.run_frames(0.02);
            CHECK(fit_clip_planes(rig.camera, make_cube<T>(1)));
        } while (rig.orbit.moving());
        CHECK(get_max_error(rig.distance(), std::sqrt(38) / std::pow(1.1, 10)) < 1e-3);
    });
}

TEST_CASE_TEMPLATE("a far plane that clips only the back of a fit becomes automatic", T, float, double) {
    Camera<T> camera = make_plain_camera<T>();
    camera.set_clip_planes(T(0.1), T(20));
    fit(camera, Sphere<T>{{0, 0, 0}, 10}, 0); // from 14.1 away
    CHECK(camera.lens().has_automatic_far());
    fit(camera, Sphere<T>{{15, 0, 0}, 20});
    const Sphere<T> scene = camera.scene().value_or(Sphere<T>{});
    CHECK(get_max_error(scene.center, {12.5, 0, 0}) < 5e-4);
    CHECK(get_max_error(scene.radius, 22.5) < 5e-4);
}

TEST_CASE_TEMPLATE("fit_clip_planes gives tight planes on both sides of an orthographic camera", T, float, double) {
    Camera<T> camera = with_lens(Camera<T>(), Lens<T>::orthographic(5));
    CHECK(fit_clip_planes(camera, {{-1, -1, -7}, {1, 1, 3}}));
    CHECK(get_max_error(camera.z_near(), -3) < 5e-3);
    CHECK(get_max_error(camera.z_far(), 7) < 5e-3);
}

TEST_CASE_TEMPLATE("an orthographic fit brings a distant sphere inside the fixed far plane", T, float, double) {
    Camera<T> camera = with_lens(Camera<T>(), Lens<T>::orthographic(5, 1, 100));
    CHECK(fit(camera, Sphere<T>{{0, 0, -500}, 10}));
    CHECK(has_planes(camera, 1, 100));
    CHECK(get_max_error(get_view_depth(camera, {0, 0, -500}), 90.0) < 0.01);
}
