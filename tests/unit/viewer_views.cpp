// A Viewer's standard views, projection switch and box zoom keep the model in view, and obey the orbit's limits.
#include "app.hpp"

namespace {
const std::array<dvec2, 6> standard_views{{{0, 0}, {180, 0}, {90, 0}, {-90, 0}, {0, -90}, {0, 90}}};

template <class T> App<T> turn_copy(App<T> app, const dvec2& angles) {
    CHECK(app.turn_to(deg(angles.x), deg(angles.y)));
    app.skip_to_rest();
    return app;
}

template <class T> void check_standard_views(const App<T>& app, const Box<T>& subject) {
    for (const dvec2& angles : standard_views) {
        const Camera<T> camera = turn_copy(app, angles).camera;
        CHECK_FALSE(is_camera_inside(camera, subject));
        CHECK(is_in_view(camera, dvec3(subject.center())));
    }
}

template <class T> void zoom_toward(App<T>& app, const dvec3& surface, int notch_count) {
    app.wheel(notch_count, project_to_pixel(app.camera, surface), V3<T>(surface));
    app.skip_to_rest();
}

template <class T> bool is_box_partly_visible(const Camera<T>& camera, const Box<T>& box) {
    for (int i = 0; i < 8; ++i)
        if (is_in_view(camera, get_corner(box, i))) return true;
    return intersect(camera.ray(camera.viewport() / T(2)), box).has_value();
}
} // namespace

TEST_CASE_TEMPLATE("a standard view stays outside a cube after a drag or a zoom on its surface", T, float, double) {
    for (const double unit : {0.001, 1.0, 1000.0}) {
        for (int i = 0; i < 9; ++i) {
            const int row = i / 3;
            const dvec3 surface = dvec3(0.9 * (i % 3 - 1), 0.9 * (row - 1), 1) * unit;
            for (const int notch_count : {0, 1, 3}) {
                App<T> app = make_app(make_cube<T>(unit), 0, 0);
                if (notch_count > 0) zoom_toward(app, surface, notch_count);
                else app.drag_and_release(&Input::left, project_to_pixel(app.camera, surface), {5, 0}, V3<T>(surface));
                check_standard_views(app, make_cube<T>(unit));
            }
        }
    }
}

TEST_CASE_TEMPLATE("a standard view stays outside a fitted part after a drag on its surface", T, float, double) {
    const Site<T> site;
    for (std::size_t index = 0; index < 100; index += 9) {
        const Box<T>& part = site.boxes[index];
        App<T> app = make_app(site.bounds, 30, -25);
        CHECK(app.fit(part));
        app.skip_to_rest();
        app.drag_and_release(&Input::left, project_to_pixel(app.camera, dvec3(part.max)), {5, 0}, part.max);
        check_standard_views(app, part);
    }
}

TEST_CASE_TEMPLATE("a standard view stays outside a fitted sphere after a drag on its surface", T, float, double) {
    App<T> app(Sphere<T>{{0, 0, 0}, 1});
    const V3<T> surface = -app.camera.front();
    app.drag_and_release(&Input::left, app.window / 2.0, {5, 0}, surface);
    const double distance = glm::length(dvec3(app.camera.position()));
    for (const dvec2& angles : standard_views)
        CHECK(get_max_error(glm::length(turn_copy(app, angles).camera.position()), distance) < 1e-4);
}

TEST_CASE_TEMPLATE("the back view of a close-up is outside the model", T, float, double) {
    App<T> app = make_app(make_cube<T>(1), 0, 0);
    zoom_toward(app, {0.1, 0.2, 1}, 30);
    const App<T> turned = turn_copy(app, {180, 0});
    CHECK(turned.camera.position().z < -1);
    CHECK(is_in_view(turned.camera, {0.1, 0.2, 1}));
    CHECK(get_max_error(turn_copy(turned, {0, 0}).camera.position(), app.camera.position()) < 1e-5);
}

TEST_CASE_TEMPLATE("a side view is outside a model that was panned aside", T, float, double) {
    for (const double pan : {-450, 450}) {
        App<T> app = make_app(make_cube<T>(1), 0, 0);
        app.wheel(-2, app.window / 2.0);
        app.drag_and_release(&Input::right, app.window / 2.0, {pan, 0});
        check_standard_views(app, make_cube<T>(1));
    }
}

TEST_CASE_TEMPLATE("a detail keeps its pixel through a turn to the side", T, float, double) {
    Random random(371);
    for (int i = 0; i < 20; ++i) {
        App<T> app = make_app(make_cube<T>(1), 0, 0);
        const dvec3 detail(random.next_number(-0.9, 0.9), random.next_number(-0.9, 0.9), 1);
        const dvec2 pixel = project_to_pixel(app.camera, detail);
        zoom_toward(app, detail, 30);
        const Camera<T> camera = turn_copy(app, {90, 0}).camera;
        CHECK(get_max_error(project_to_pixel(camera, detail), pixel) < 0.1);
        CHECK_FALSE(is_camera_inside(camera, make_cube<T>(1)));
    }
}

TEST_CASE_TEMPLATE("a fit is kept through standard views, projection switches and a resize", T, float, double) {
    const Box<T> beam{{-10, -0.5, -0.5}, {10, 0.5, 0.5}};
    App<T> app = turn_copy(make_app(beam, 90, 0), {0, 0});
    CHECK(get_max_error(get_fill_fraction(app.camera, beam), 0.95) < 1e-3);
    CHECK(app.set_orthographic(true));
    app.skip_to_rest();
    CHECK(get_max_error(get_fill_fraction(app.camera, beam), 0.95) < 1e-3);
    app.window = {400, 800};
    app.run_frame();
    CHECK(get_max_error(get_fill_fraction(app.camera, beam), 0.95) < 1e-3);
}

TEST_CASE_TEMPLATE("an overview that a turn would lose is fitted again", T, float, double) {
    const Box<T> beam{{-10, -0.5, -0.5}, {10, 0.5, 0.5}};
    App<T> app = make_app(beam, 90, 0);
    CHECK(app.set_orthographic(true));
    app.skip_to_rest();
    app.drag_and_release(&Input::right, {0, 0}, {5, 0});
    CHECK(get_max_error(get_fill_fraction(turn_copy(app, {0, 0}).camera, beam), 0.95) < 1e-3);
}

TEST_CASE_TEMPLATE("inside a room, a turn and two projection switches stay inside it", T, float, double) {
    const Box<T> room{{-6, 0, -5}, {6, 3, 5}};
    App<T> app = make_app(room, 0, -20);
    CHECK(app.look_at({0, 1.7, 2}, {0, 1.7, 0}));
    CHECK(app.turn_to(deg(90), {}));
    CHECK(app.set_orthographic(true));
    app.skip_to_rest();
    CHECK(app.set_orthographic(false));
    app.skip_to_rest();
    CHECK(get_max_error(app.camera.position(), {2, 1.7, 0}) < 1e-5);
}

TEST_CASE_TEMPLATE("an orthographic close-up becomes a perspective one from outside the model", T, float, double) {
    App<T> app = make_app(make_cube<T>(1), 0, 0);
    CHECK(app.set_orthographic(true));
    app.skip_to_rest();
    app.wheel(30, app.window / 2.0);
    app.skip_to_rest();
    CHECK(app.set_orthographic(false));
    CHECK(app.goal().position().z > 1);
}

TEST_CASE_TEMPLATE("a box zoom without a surface shows the box, also after a drag", T, float, double) {
    const Site<T> site;
    for (const double pitch : {-20, -35, -60}) {
        const App<T> overview = make_app(site.bounds, 30, pitch);
        for (const Box<T>& box : site.boxes) {
            Box<double> rectangle = Box<double>::empty();
            for (int i = 0; i < 8; ++i) rectangle.grow(dvec3(project_to_pixel(overview.camera, get_corner(box, i)), 0));
            App<T> app = overview;
            CHECK(app.zoom_to_rectangle(V2<T>(rectangle.min), V2<T>(rectangle.max)));
            app.skip_to_rest();
            CHECK(is_box_partly_visible(app.camera, box));
            app.drag_and_release(&Input::left, {10, 10}, {30, 0});
            CHECK(is_box_partly_visible(app.camera, box));
        }
    }
}

TEST_CASE_TEMPLATE("a box zoom to a small rectangle on a cube ends outside it", T, float, double) {
    Random random(372);
    for (int i = 0; i < 60; ++i) {
        App<T> app = make_app(make_cube<T>(1), random.next_number(-180, 180), random.next_number(-80, 80));
        const V2<T> center(project_to_pixel(app.camera, random.next_point(1)));
        CHECK(app.zoom_to_rectangle(center - T(4), center + T(4)));
        app.skip_to_rest();
        CHECK_FALSE(is_camera_inside(app.camera, make_cube<T>(1)));
        CHECK(get_max_error(app.pivot(), dvec3(0)) == doctest::Approx(1).epsilon(1e-4));
    }
}

TEST_CASE_TEMPLATE("commands end within the orbit's limits, from a view outside them", T, float, double) {
    const Site<T> site;
    std::array<App<T>, 4> apps;
    for (App<T>& app : apps) {
        app = make_app(site.bounds, 30, -25);
        app.orbit.controls = {.min_yaw = deg(-20), .max_yaw = deg(20), .max_pitch = deg(-5)};
        app.camera.set_position({0, 5, 150});
        app.camera.set_angles(deg(30), deg(15));
    }
    CHECK(apps[0].fit(site.bounds));
    CHECK(apps[1].set_orthographic(true));
    CHECK(apps[2].turn_to(deg(25), deg(0)));
    CHECK(apps[3].zoom_to_rectangle({1000, 480}, {1100, 520}));
    for (App<T>& app : apps) {
        app.skip_to_rest();
        CHECK(app.camera.yaw() == deg(20));
        CHECK(app.camera.pitch() <= deg(-5));
        CHECK(app.camera.position().y > 0);
    }
}

TEST_CASE_TEMPLATE("look_at, and a trackball's fit, ignore the orbit's limits", T, float, double) {
    App<T> app = make_app(make_cube<T>(1), 0, -20);
    app.orbit.controls.max_pitch = deg(-5);
    CHECK(app.look_at({0, -5, 5}, {0, 0, 0}));
    CHECK(get_max_error(app.goal().pitch(), 45) < 1e-5);
    app.orbit.controls.trackball = true;
    CHECK(app.fit(make_cube<T>(1)));
    CHECK(get_max_error(app.goal().pitch(), 45) < 1e-5);
}

TEST_CASE_TEMPLATE("a command reports invalid limits", T, float, double) {
    App<T> app(make_cube<T>(1));
    const Camera<T> before = app.camera;
    app.orbit.controls.max_pitch = deg(make_nan());
    CHECK(is_error(app.fit(make_cube<T>(2)), "max_pitch"));
    CHECK(is_error(app.turn_to({}, {}), "max_pitch"));
    CHECK(bool(app.goal() == before));
}

TEST_CASE_TEMPLATE("under a negative max_pitch, a drag of a far edge keeps the camera above it", T, float, double) {
    for (const double half_life : {0.05, 0.0}) {
        App<T> app = make_app(Site<T>().bounds, 0, -40);
        app.orbit.controls.max_pitch = deg(-5);
        app.orbit.controls.half_life = T(half_life);
        const dvec3 edge(20, 0, -100);
        const dvec2 pixel = project_to_pixel(app.camera, edge);
        app.drag_and_release(&Input::left, pixel, {0, -250}, V3<T>(edge));
        CHECK(app.camera.pitch() > deg(-30));
        CHECK(app.camera.position().y > 0);
        CHECK(get_max_error(project_to_pixel(app.camera, edge), pixel) < 0.05);
    }
}

TEST_CASE_TEMPLATE("under a negative max_pitch, a fit above a panel keeps the camera above the centre", T, float,
                   double) {
    const Box<T> bounds = Site<T>().bounds;
    App<T> app = make_app(bounds, 0, -5);
    app.orbit.controls.max_pitch = deg(-5);
    app.padding.bottom = 250;
    CHECK(app.fit(bounds));
    app.skip_to_rest();
    CHECK(app.camera.position().y > bounds.center().y);
    CHECK(get_max_error(project_to_pixel(app.camera, dvec3(bounds.center())), {640, 235}) < 0.05);
}

TEST_CASE_TEMPLATE("look_at from the present position turns on the spot", T, float, double) {
    for (const double degrees : {30, 90, 170}) {
        App<T> app(make_cube<T>(1));
        Camera<T> turned = app.camera;
        turned.turn(deg(degrees), {});
        CHECK(app.look_at(turned.position(), turned.position() + turned.front() * T(5)));
        while (app.moving()) {
            app.run_frame();
            CHECK(get_max_error(app.camera.position(), turned.position()) < 1e-5);
        }
    }
}

TEST_CASE_TEMPLATE("no transition deviates from the line between its ends by more than its length", T, float, double) {
    Random random(373);
    for (int i = 0; i < 200; ++i) {
        App<T> app(make_cube<T>(1));
        const dvec3 start(app.camera.position());
        const dvec3 line = random.next_direction() * std::pow(10, random.next_number(-2, 1.5));
        const dvec3 target = start + line + random.next_direction() * std::pow(10, random.next_number(-1, 2));
        CHECK(app.look_at(V3<T>(start + line), V3<T>(target)));
        double max_deviation = 0;
        while (app.moving()) {
            app.run_frame({}, {}, 0.03);
            const dvec3 offset = dvec3(app.camera.position()) - start;
            const double fraction = glm::clamp(glm::dot(offset, line) / glm::dot(line, line), 0.0, 1.0);
            max_deviation = glm::max<double>(max_deviation, glm::distance(offset, line * fraction));
        }
        CHECK(max_deviation <= glm::length(line));
    }
}
