// A Viewer's fits under resizes and padding, and its commands for a rectangle and a pose.
#include "app.hpp"

namespace {
template <class T> const Box<T> wide_model{{-20, -1, -2}, {20, 1, 2}};

// The least and the greatest pixel of a box's corners.
template <class T> std::array<dvec2, 2> get_pixel_bounds(const Camera<T>& camera, const Box<T>& box) {
    std::array bounds{dvec2(huge_error), dvec2(-huge_error)};
    for (int i = 0; i < 8; ++i) {
        const dvec2 pixel = project_to_pixel(camera, get_corner(box, i));
        bounds = {glm::min<2, double>(bounds[0], pixel), glm::max<2, double>(bounds[1], pixel)};
    }
    return bounds;
}
} // namespace

TEST_CASE_TEMPLATE("a fit is repeated after a resize, also during its transition", T, float, double) {
    for (const bool is_orthographic : {false, true}) {
        for (const int frame_count : {10, 60}) {
            App<T> app;
            app.window = {960, 600};
            app.set_orthographic(is_orthographic);
            app.show(make_cube<T>(30));
            app.run_frame();
            app.fit(wide_model<T>);
            app.run_frames(frame_count);
            app.window = {400, 600};
            app.run_frame();
            CHECK(app.run_until_idle() == (frame_count == 10 ? 19 : 0));
            CHECK(get_max_error(get_fill_fraction(app.camera, wide_model<T>), 0.95) < 1e-3);
            app.window = {1200, 300};
            app.run_frame();
            CHECK(get_max_error(get_fill_fraction(app.camera, wide_model<T>), 0.95) < 1e-3);
        }
    }
}

TEST_CASE_TEMPLATE("input, an edit or another command ends the repetition of a fit", T, float, double) {
    std::array<App<T>, 8> apps;
    for (App<T>& app : apps) app = App<T>(wide_model<T>);
    apps[0].drag({10, 0});
    apps[1].wheel(1, {960, 540});
    apps[2].camera.translate({0, 1, 0});
    apps[3].camera.turn(deg(1), {});
    apps[4].camera.set_fov(deg(50));
    apps[5].orbit.set_pivot({1, 0, 0});
    apps[6].look_at({0, 5, 60}, {0, 0, 0});
    apps[7].fly_to(apps[7].goal());
    for (App<T>& app : apps) {
        app.run_until_idle();
        const Camera<T> before = app.camera;
        app.window = {400, 600};
        app.run_frame();
        CHECK(app.camera.position() == before.position());
        CHECK(app.camera.lens().height() == before.lens().height());
    }
}

TEST_CASE_TEMPLATE("a fit beside panels fills the rest of the viewport", T, float, double) {
    Random random(340);
    for (int i = 0; i < 60; ++i) {
        Camera<T> camera = random.next_camera<T>();
        const dvec2 size(camera.viewport());
        const dvec2 low = size * dvec2(random.next_number(0, 0.4), random.next_number(0, 0.4));
        const dvec2 high = size * dvec2(random.next_number(0.6, 1), random.next_number(0.6, 1));
        CHECK(fit(camera, wide_model<T>, {low.x, size.x - high.x, low.y, size.y - high.y}, 0));
        CHECK(get_max_error(project_to_pixel(camera, dvec3(0)), (low + high) / 2.0) < 0.01);
        const auto [least, greatest] = get_pixel_bounds(camera, wide_model<T>);
        const dvec2 clearance = glm::min<2, double>(least - low, high - greatest);
        CHECK(clearance.x > -0.01);
        CHECK(clearance.y > -0.01);
        if (camera.lens().is_orthographic()) CHECK(glm::min<double>(clearance.x, clearance.y) < 0.01);
    }
}

TEST_CASE_TEMPLATE("padding that is invalid or leaves no space is an error", T, float, double) {
    Camera<T> camera;
    CHECK(is_error(fit(camera, wide_model<T>, {.left = 500, .right = 300}), "free"));
    CHECK(is_error(fit(camera, Sphere<T>{V3<T>(0), 1}, {.bottom = 600}), "free"));
    for (const auto side : {&Padding::left, &Padding::right, &Padding::top, &Padding::bottom}) {
        for (const double value : {-1.0, make_nan()}) {
            Padding padding;
            padding.*side = value;
            CHECK(is_error(fit(camera, wide_model<T>, padding), "not negative"));
        }
    }
    CHECK(camera == Camera<T>());
}

TEST_CASE_TEMPLATE("a Viewer follows its padding, and ignores one that leaves no space", T, float, double) {
    App<T> app;
    app.padding.right = 400;
    app.show(wide_model<T>);
    app.run_frame();
    CHECK(get_max_error(project_to_pixel(app.camera, dvec3(0)), {760, 540}) < 0.01);
    CHECK(get_pixel_bounds(app.camera, wide_model<T>)[1].x < 1520);

    app.padding = {.top = 200};
    app.run_frame();
    CHECK(get_max_error(project_to_pixel(app.camera, dvec3(0)), {960, 640}) < 0.01);
    app.window = {300, 200};
    app.run_frame();
    CHECK(get_max_error(project_to_pixel(app.camera, dvec3(0)), {150, 100}) < 0.01);
    app.padding.top = -1;
    CHECK(is_error(app.fit(wide_model<T>), "padding"));
}

TEST_CASE_TEMPLATE("a rectangle fills the viewport, at the surface's depth, or beside the model at the pivot's", T,
                   float, double) {
    for (const bool is_orthographic : {false, true}) {
        for (const bool has_surface : {false, true}) {
            for (const bool is_transitioning : {false, true}) {
                App<T> app(make_cube<T>(10));
                app.set_orthographic(is_orthographic);
                app.turn_to(deg(80), deg(-40));
                app.run_frames(is_transitioning ? 10 : 60);
                const V3<T> surface(10, 10, 10);
                const double depth = get_view_depth(app.camera, has_surface ? dvec3(surface) : app.pivot());
                const dvec3 top_left = get_point_at_pixel(app.camera, {1700, 200}, depth);
                const dvec3 center = get_point_at_pixel(app.camera, {1800, 300}, depth);
                CHECK(app.zoom_to_rectangle({1900, 200}, {1700, 400},
                                            has_surface ? std::optional(surface) : std::nullopt));
                CHECK(app.is_transitioning());
                app.run_until_idle();
                CHECK_FALSE(app.is_transitioning());
                CHECK(get_max_error(project_to_pixel(app.camera, top_left), {420, 0}) < 0.05);
                CHECK(get_max_error(app.pivot(), center) < 1e-3);
                CHECK(app.camera.fov_y().degrees() == (is_orthographic ? 0 : 60));
                CHECK(app.camera.lens().plane_settings() == PlaneSettings<T>());
            }
        }
    }
}

TEST_CASE_TEMPLATE("a zoom to a rectangle rejects a point, NaN and a surface behind the camera", T, float, double) {
    App<T> app(make_cube<T>(10));
    CHECK(is_error(app.zoom_to_rectangle({5, 5}, {5, 5}), "differ"));
    CHECK(is_error(app.zoom_to_rectangle({5, make_nan<T>()}, {9, 9}), "finite"));
    CHECK(is_error(app.zoom_to_rectangle({5, 5}, {9, 9}, app.camera.position() * T(2)), "surface"));
}

TEST_CASE_TEMPLATE("a zoom to a rectangle respects min_distance", T, float, double) {
    App<T> app(make_cube<T>(10));
    app.orbit.controls.min_distance = 3;
    CHECK(app.zoom_to_rectangle({900, 500}, {901, 500}));
    app.run_until_idle();
    CHECK(get_max_error(app.distance(), 3) < 1e-4);
}

TEST_CASE_TEMPLATE("look_at animates to a pose, with the same lens and the target as the pivot", T, float, double) {
    App<T> app(make_cube<T>(10));
    app.camera.set_fov(deg(35));
    CHECK(is_error(app.look_at({1, 2, 3}, {1, 2, 3}), "target"));
    CHECK(app.look_at({30, 5, 0}, {1, 2, 3}));
    CHECK(app.run_until_idle() == 30);
    CHECK(get_max_error(app.camera.view(), glm::lookAtRH(dvec3(30, 5, 0), dvec3(1, 2, 3), dvec3(0, 1, 0))) < 1e-5);
    CHECK(app.camera.fov_y().degrees() == 35);
    CHECK(get_max_error(app.pivot(), {1, 2, 3}) == 0);
    CHECK(app.camera.is_focus_current());
}

TEST_CASE_TEMPLATE("a fit is repeated before the motion of the same frame", T, float, double) {
    App<T> app(wide_model<T>), resized_first = app;
    app.window = resized_first.window = {400, 600};
    resized_first.run_frame();
    for (App<T>* dragged : {&app, &resized_first}) dragged->drag({10, 0});
    CHECK(get_max_error(app.camera.view(), resized_first.camera.view()) < 1e-4);
}

TEST_CASE_TEMPLATE("a model fits the first window, whatever follows show", T, float, double) {
    for (const dvec2& window : {dvec2(400, 800), dvec2(800, 600)}) {
        std::array<App<T>, 4> apps;
        for (App<T>& app : apps) CHECK(app.show(wide_model<T>));
        apps[0].orbit.turn(deg(0.2), {});
        apps[1].camera.set_fov(deg(25));
        apps[2].camera.rotate_world_up({0, 0, 1});
        apps[3].camera.set_angles(deg(10), deg(-80));
        for (App<T>& app : apps) {
            app.window = window;
            app.run_frame();
            app.run_until_idle();
            CHECK(get_max_error(get_fill_fraction(app.camera, wide_model<T>), 0.95) < 0.01);
        }
    }
}

TEST_CASE_TEMPLATE("look_at replaces a pivot that was set just before it", T, float, double) {
    App<T> app(make_cube<T>(10));
    app.orbit.set_pivot({4, 0, 0});
    CHECK(app.look_at({30, 5, 0}, {1, 2, 3}));
    app.orbit.set_pivot({5, 0, 0}); // during the transition
    CHECK(app.look_at({0, 5, 30}, {3, 2, 1}));
    app.run_until_idle();
    CHECK(get_max_error(app.pivot(), {3, 2, 1}) == 0);
}
