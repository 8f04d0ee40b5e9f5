// A Viewer's surface may be the background, or ground that is not part of the model.
#include "app.hpp"

namespace {
// A model of radius 20 on the ground.
template <class T> const Box<T> building{{-13, 0, -13}, {13, 15, 13}};

template <class T> double get_height_on_screen(const Camera<T>& camera) {
    return glm::distance(project_to_pixel(camera, {0, 0, 0}), project_to_pixel(camera, {0, 15, 0}));
}
} // namespace

TEST_CASE_TEMPLATE("a surface on the far plane counts as none", T, float, double) {
    for (const ClipSpace clip_space : clip_spaces) {
        for (const bool is_orthographic : {false, true}) {
            App<T> plain = make_app(building<T>, 30, -20, clip_space);
            CHECK(plain.set_orthographic(is_orthographic));
            plain.skip_to_rest();
            App<T> app = plain;
            const dvec2 cursor(1100, 100);
            const auto read_background = [&] {
                return app.camera.unproject(V2<T>(cursor), clip_space.depth == ClipSpace::Depth::one_to_zero ? 0 : 1);
            };
            app.wheel(1, cursor, read_background());
            plain.wheel(1, cursor);
            for (const auto button : {&Input::left, &Input::right}) {
                app.drag_and_release(button, cursor, {60, 10}, read_background());
                plain.drag_and_release(button, cursor, {60, 10});
            }
            CHECK(app.zoom_to_rectangle({500, 300}, {700, 400}, read_background()));
            CHECK(plain.zoom_to_rectangle({500, 300}, {700, 400}));
            CHECK(bool(app.goal() == plain.goal()));
        }
    }
}

TEST_CASE_TEMPLATE("a drag on the ground rotates about the pivot", T, float, double) {
    App<T> app = make_app(building<T>, 0, -20);
    const dvec3 ground(0, 0, -100);
    app.drag_and_release(&Input::left, project_to_pixel(app.camera, ground), {100, 0}, V3<T>(ground));
    CHECK(get_max_error(app.camera.yaw(), -30) < 1e-6);
    CHECK(get_max_error(project_to_pixel(app.camera, {0, 7.5, 0}), {640, 360}) < 0.01);
}

TEST_CASE_TEMPLATE("a pan or a pinch keeps near ground under the cursor", T, float, double) {
    for (const bool pan_level : {false, true}) {
        for (const dvec3& ground : {dvec3(-25, 0, -30), dvec3(20, 0, 10)}) {
            App<T> panned = make_app(building<T>, 0, -30);
            panned.bindings.pan_level = pan_level;
            App<T> pinched = panned;
            const dvec2 pixel = project_to_pixel(panned.camera, ground);
            panned.drag_and_release(&Input::right, pixel, {60, 20}, V3<T>(ground));
            CHECK(get_max_error(project_to_pixel(panned.camera, ground), pixel + dvec2(60, 20)) < 0.05);
            CHECK(get_max_error(project_to_pixel(panned.camera, panned.pivot()), {640, 360}) < 0.05);

            Input input{.cursor = pixel};
            input.fingers[0] = {.down = true, .position = pixel - 40.0, .motion = {-10, -10}, .pressed = true};
            input.fingers[1] = {.down = true, .position = pixel + 40.0, .motion = {10, 10}, .pressed = true};
            const double depth = get_view_depth(pinched.camera, ground);
            pinched.run_frame(input, V3<T>(ground));
            CHECK(get_max_error(project_to_pixel(pinched.camera, ground), pixel) < 0.05);
            CHECK(get_max_error(get_view_depth(pinched.camera, ground), depth * 0.75) < 1e-3);
        }
    }
}

TEST_CASE_TEMPLATE("a notch or a pan on ground near the horizon keeps the model visible", T, float, double) {
    for (const bool pan_level : {false, true}) {
        App<T> zoomed = make_app(building<T>, 0, -15);
        zoomed.bindings.pan_level = pan_level;
        App<T> panned = zoomed;
        const double height = get_height_on_screen(zoomed.camera);
        const dvec3 ground(300, 0, -800);
        const dvec2 pixel = project_to_pixel(zoomed.camera, ground);
        zoomed.wheel(1, pixel, V3<T>(ground));
        zoomed.skip_to_rest();
        panned.drag_and_release(&Input::right, pixel, {60, 0}, V3<T>(ground));
        CHECK(get_height_on_screen(zoomed.camera) > height);
        CHECK(get_height_on_screen(zoomed.camera) < height * 1.3);
        CHECK(is_in_view(zoomed.camera, {0, 7.5, 0}, 0.5));
        CHECK(is_in_view(panned.camera, {0, 7.5, 0}, 0.5));
    }
}

TEST_CASE_TEMPLATE("the model keeps its size from an orthographic drag on the ground to perspective", T, float,
                   double) {
    App<T> app = make_app(building<T>, 0, -8);
    CHECK(app.set_orthographic(true));
    app.skip_to_rest();
    const dvec3 ground(0, 0, -100);
    app.drag_and_release(&Input::left, project_to_pixel(app.camera, ground), {100, 0}, V3<T>(ground));
    const double fill = get_fill_fraction(app.camera, building<T>);
    CHECK(app.set_orthographic(false));
    app.skip_to_rest();
    CHECK(get_fill_fraction(app.camera, building<T>) < fill * 1.5);
    CHECK(get_fill_fraction(app.camera, building<T>) > fill / 1.5);
}

TEST_CASE_TEMPLATE("without zoom_to_cursor, the wheel zooms toward the centre of the view after a drag", T, float,
                   double) {
    for (const auto button : {&Input::left, &Input::right}) {
        for (const double padding : {0, 300}) {
            App<T> app = make_app(building<T>, 0, -20);
            app.bindings.zoom_to_cursor = false;
            app.padding.right = padding;
            app.run_frame();
            const dvec3 surface(12, 14, 13);
            app.drag_and_release(button, project_to_pixel(app.camera, surface), {20, 0}, V3<T>(surface));
            const dvec2 center(640 - padding / 2, 360);
            const dvec3 point = get_point_at_pixel(app.camera, V2<T>(center), 30);
            app.wheel(1, {50, 50}, V3<T>(surface));
            app.skip_to_rest();
            CHECK(get_view_depth(app.camera, point) < 29);
            CHECK(get_max_error(project_to_pixel(app.camera, point), center) < 0.05);
        }
    }
}

TEST_CASE_TEMPLATE("the wheel zooms toward ground in front of the model", T, float, double) {
    App<T> app = make_app(building<T>, 0, -20);
    const dvec3 ground(5, 0, 19);
    const double distance = glm::distance(dvec3(app.camera.position()), ground);
    app.wheel(1, project_to_pixel(app.camera, ground), V3<T>(ground));
    app.skip_to_rest();
    CHECK(get_max_error(glm::distance(dvec3(app.camera.position()), ground),
                        distance / double(app.orbit.controls.zoom_step)) < 1e-3);
}

TEST_CASE_TEMPLATE("a box zoom onto a surface may enter the scene's box", T, float, double) {
    App<T> app = make_app(building<T>, 0, -90);
    const dvec3 floor_point(0, 1, 0);
    const V2<T> center(project_to_pixel(app.camera, floor_point));
    CHECK(app.zoom_to_rectangle(center - T(36), center + T(36), V3<T>(floor_point)));
    CHECK(get_max_error(get_view_depth(app.goal(), floor_point), get_view_depth(app.camera, floor_point) / 10) < 1e-3);
}
