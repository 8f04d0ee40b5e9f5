// What a depth buffer shows under automatic clip planes.
#include "app.hpp"
#include "depth_buffer.hpp"

namespace {
// A square of `width` at height 0, and a layer `gap` above it.
struct LayeredFloor {
    double width, gap;

    template <class T> Box<T> get_bounds() const { return {{-width / 2, 0, -width / 2}, {width / 2, gap, width / 2}}; }

    template <class T> void check_layer_hides_floor(const Camera<T>& camera) const {
        int covered_count = 0, z_fighting_count = 0;
        for (const SightLine& line : make_sight_lines(camera, 30)) {
            const dvec3 floor = line.intersect_height(0);
            const bool is_behind = !camera.lens().is_orthographic() && get_view_depth(camera, floor) <= 0;
            if (is_behind || std::abs(floor.x) > width / 2 || std::abs(floor.z) > width / 2) continue;
            ++covered_count;
            z_fighting_count += are_sorted(camera, line.intersect_height(gap), floor) ? 0 : 1;
        }
        CHECK(covered_count > 40);
        CHECK(z_fighting_count == 0);
    }
};

// The first point of `box` on a line of sight.
template <class T>
std::optional<dvec3> find_entry_point(const Camera<T>& camera, const SightLine& line, const Box<T>& box) {
    const double start_depth = camera.lens().is_orthographic() ? -1e3 * double(glm::distance(box.min, box.max)) : 0;
    const Rayd ray{line.get_point(start_depth), glm::normalize(line.step)};
    return intersect(ray, Boxd{dvec3(box.min), dvec3(box.max)}).transform([&](double distance) {
        return ray.get_point(distance);
    });
}

template <class T> void check_model_is_drawn(const Camera<T>& camera, const Box<T>& model) {
    // A perspective lens must clip what touches the camera: here, what is within 1 / 500 of the model's size.
    const V3<T> nearest = glm::clamp(camera.position(), model.min, model.max);
    const bool touches_model = glm::distance(camera.position(), nearest) < glm::distance(model.min, model.max) / 500;
    if (touches_model && !camera.lens().is_orthographic()) return;
    int clipped_count = 0;
    for (const SightLine& line : make_sight_lines(camera, 5))
        if (const auto point = find_entry_point(camera, line, model))
            clipped_count += store_depth(camera, *point) ? 0 : 1;
    for (int i = 0; i < 8; ++i)
        if (get_view_depth(camera, get_corner(model, i)) > double(glm::distance(camera.position(), nearest)))
            clipped_count += store_depth(camera, get_corner(model, i)) ? 0 : 1;
    CHECK(clipped_count == 0);
}

template <class T> void run_random_action(App<T>& app, Random& random, const Box<T>& model) {
    const dvec2 cursor(random.next_pixel(app.camera));
    std::optional<V3<T>> surface;
    if (const auto point = find_entry_point(app.camera, make_sight_line(app.camera, cursor), model);
        random.next_bool(0.5) && point)
        surface = V3<T>(*point);
    const dvec3 part_center = glm::mix(dvec3(model.min), dvec3(model.max), glm::abs(random.next_point(1)));
    switch (random.next_index(7)) {
    case 0: app.drag(dvec2(random.next_point(200)), surface); break;
    case 1: app.run_frame(make_drag_input(&Input::right, {}, dvec2(random.next_point(150)))); break;
    case 2: app.wheel(random.next_number(-12, 20), cursor, surface); break;
    case 3: CHECK(app.turn_to(deg(90) * double(random.next_index(4)), deg(-45) * double(random.next_index(3)))); break;
    case 4: CHECK(app.set_orthographic(!app.camera.lens().is_orthographic())); break;
    case 5: CHECK(app.fit(Box<T>{V3<T>(part_center), V3<T>(glm::mix(part_center, dvec3(model.max), 0.2))})); break;
    default: CHECK(app.fit(model)); break;
    }
}
} // namespace

TEST_CASE_TEMPLATE("a thin layer on a board does not z-fight in an orthographic view, in any unit", T, float, double) {
    for (const ClipSpace clip_space : clip_spaces) {
        for (const double unit : {0.001, 1.0, 1000.0}) {
            for (const dvec2& angles : {dvec2(0, -90), dvec2(30, -60), dvec2(31, -19)}) {
                CAPTURE(unit);
                const LayeredFloor board{0.1 * unit, 0.00001 * unit};
                App<T> app = make_app(board.get_bounds<T>(), angles.x, angles.y, clip_space);
                CHECK(app.set_orthographic(true));
                app.run_until_idle();
                board.check_layer_hides_floor(app.camera);
            }
        }
    }
}

TEST_CASE_TEMPLATE("a layer on a floor plan does not z-fight, from above or close to it", T, float, double) {
    for (const ClipSpace clip_space : clip_spaces) {
        for (const double unit : {0.001, 1.0, 1000.0}) {
            for (const double pitch : {-90, -35, -19}) {
                CAPTURE(unit);
                CAPTURE(pitch);
                const LayeredFloor plan{18000 * unit, unit};
                App<T> app = make_app(plan.get_bounds<T>(), pitch == -90 ? 0 : 31, pitch, clip_space);
                plan.check_layer_hides_floor(app.camera);
                app.wheel(15, app.window / 2.0);
                app.run_until_idle();
                plan.check_layer_hides_floor(app.camera);
            }
        }
    }
}

TEST_CASE_TEMPLATE("an orthographic view draws a ground grid that is not in the scene", T, float, double) {
    for (const ClipSpace clip_space : clip_spaces) {
        for (const double unit : {0.001, 1.0, 1000.0}) {
            for (const double pitch : {-5.01, -8.0, -30.0, -90.0}) {
                App<T> app = make_app(make_cube<T>(unit), 40, pitch, clip_space);
                CHECK(app.set_orthographic(true));
                app.run_until_idle();
                for (const SightLine& line : make_sight_lines(app.camera, 3))
                    CHECK(store_depth(app.camera, line.intersect_height(-unit)));
            }
        }
    }
}

TEST_CASE_TEMPLATE("an orthographic view of a small part draws a wall that is not in the scene", T, float, double) {
    for (const ClipSpace clip_space : clip_spaces) {
        for (const dvec2& viewport : {dvec2(1280, 720), dvec2(3840, 2160), dvec2(400, 800)}) {
            Camera<T> camera = with_lens(Camera<T>(), Lens<T>::orthographic(1));
            camera.set_clip_space(clip_space);
            camera.set_viewport(viewport);
            CHECK(fit(camera, make_cube<T>(0.005)));
            CHECK(store_depth(camera, {0, 0, -3}));
            CHECK(store_depth(camera, {0, 0, 3}));
        }
    }
}

TEST_CASE_TEMPLATE("an orthographic zoom stops only where the scalar loses precision", T, float, double) {
    for (const ClipSpace clip_space : clip_spaces) {
        const Box<T> model = make_cube<T>(1);
        App<T> app = make_app(model, 30, -20, clip_space);
        CHECK(app.set_orthographic(true));
        app.run_until_idle();
        app.wheel(1000, app.window / 2.0);
        app.run_until_idle();
        const double height = double(app.camera.lens().height());
        CHECK(height > 10 * eps<T>);
        CHECK(height < 200 * eps<T> + 2e-12);
        check_model_is_drawn(app.camera, model);

        Camera<T> perspective = app.camera;
        CHECK(make_perspective(perspective, app.orbit.pivot(), deg(60)));
        CHECK(app.set_orthographic(false));
        app.run_until_idle();
        for (const Camera<T>& camera : {perspective, app.camera}) {
            const SightLine axis = make_sight_line(camera, app.window / 2.0);
            CHECK(are_sorted(camera, axis.get_point(1), axis.get_point(1.01)));
        }
    }
}

TEST_CASE_TEMPLATE("make_perspective keeps the size of a tiny part that is the focus or the scene", T, float, double) {
    for (const dvec2& radii : {dvec2(1e-4, 1), dvec2(0, 1e-4)}) {
        Camera<T> camera = with_lens(Camera<T>(), Lens<T>::orthographic(T(2e-4)));
        camera.set_focus({{0, 0, 0}, T(radii.x)});
        camera.set_scene({{0, 0, 0}, T(radii.y)});
        CHECK(make_perspective(camera, {0, 0, 0}, deg(90)));
        CHECK(get_max_error(camera.position(), {0, 0, 1e-4}) < 1e-9);
    }
}

TEST_CASE_TEMPLATE("random navigation draws the model, with a depth step at the pivot under 5e-4 view heights", T,
                   float, double) {
    for (std::uint64_t seed = 0; seed < 54; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const dvec3 shape = std::array{dvec3(10, 0.05, 8), dvec3(10, 0.5, 0.5), dvec3(5)}[seed % 3];
        const double unit = std::array{0.001, 1.0, 1000.0}[seed / 3 % 3];
        const Box<T> model{V3<T>(-shape * unit), V3<T>(shape * unit)};
        App<T> app = make_app(model, 31, -19, clip_spaces[random.next_index(clip_spaces.size())]);
        for (int step = 0; step < 25; ++step) {
            CAPTURE(step);
            run_random_action(app, random, model);
            for (int frame = 0; frame < 4; ++frame) {
                app.run_frame({}, {}, frame < 3 ? 0.2 : 1);
                check_model_is_drawn(app.camera, model);
            }
            const Camera<T>& camera = app.camera;
            const double scale = camera.lens().is_orthographic() ? 1 : get_view_depth(camera, app.pivot());
            const dvec3 max_step = dvec3(camera.front()) * (5e-4 * double(camera.lens().height()) * scale);
            CHECK(are_sorted<double>(camera, app.pivot(), app.pivot() + max_step));
        }
    }
}
