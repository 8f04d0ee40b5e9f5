// Random commands and input for a Viewer, which cut each other short. It checks what a user would see in each frame.
#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include "../unit/app.hpp"

#include <eyepoint/text.hpp>

#include <functional>

namespace {
template <class T> class User {
public:
    explicit User(std::uint64_t seed) : random_(seed) {
        app_.camera.set_clip_space(clip_spaces[random_.next_index(clip_spaces.size())]);
        app_.orbit.controls.coast_half_life = T(random_.next_bool(0.5) ? 0.1 : 0);
        show();
        app_.run_frame();
    }

    void run_sequence(int steps) {
        const std::pair<doctest::String, void (User::*)()> actions[] = {
            {"show", &User::show},       {"fit", &User::fit},
            {"turn", &User::turn},       {"switch", &User::switch_lens},
            {"restore", &User::restore}, {"drag", &User::drag},
            {"wheel", &User::wheel},     {"save", &User::save},
            {"look_at", &User::look_at}, {"rectangle", &User::zoom_to_rectangle},
            {"resize", &User::resize},   {"error", &User::make_errors}};
        for (int step = 0; step < steps; ++step) {
            const auto& action = actions[random_.next_index(std::size(actions))];
            CAPTURE(step);
            CAPTURE(action.first);
            (this->*action.second)();
            check_view();
            for (std::size_t frames = random_.next_index(6); frames > 0; --frames) run_frame();
            if (random_.next_bool(0.25)) check_at_rest();
        }
    }

private:
    void run_frame() {
        app_.run_frame({}, {}, 0.06);
        check_view();
    }

    void check_at_rest() {
        for (int i = 0; i < 100 && app_.moving(); ++i) run_frame();
        CHECK_FALSE(app_.moving());
        CHECK(app_.camera.lens().fov_y().degrees() == (is_orthographic_ ? 0 : fov_.degrees()));
        CHECK_MESSAGE(is_in_view(app_.camera, app_.pivot()), to_string(app_.camera));
        CHECK(has_subpixel_depth_step(app_.camera, app_.pivot()));
        CHECK(last_command_holds_());
    }

    // A perspective lens must cut what is at the camera: here, within a quarter of the way to its focus.
    void check_view() const {
        const Camera<T>& camera = app_.camera;
        CHECK(get_lean_degrees(camera) < 1e-3);
        const double close = glm::distance(dvec3(camera.position()), dvec3(camera.focus()->center)) / 4;
        for (int i = 0; i < 8; ++i)
            if (camera.lens().is_orthographic() || get_view_depth(camera, get_corner(model_, i)) > close)
                CHECK_MESSAGE(is_between_planes(camera, get_corner(model_, i)), to_string(camera));
    }

    // Whether `box` fills 95% of what the padding leaves free.
    bool is_fitted(const Box<T>& box) const {
        const dvec2 free_size = app_.window - dvec2(app_.padding.right < app_.window.x ? app_.padding.right : 0, 0);
        double fill = 0;
        for (int i = 0; i < 8; ++i)
            fill = glm::max<double>(
                fill, get_max_error(project_to_pixel(app_.camera, get_corner(box, i)) / free_size * 2.0, {1, 1}));
        return get_max_error(fill, 0.95) < 1e-2;
    }

    V3<T> choose_model_point() { return glm::mix(model_.min, model_.max, V3<T>(glm::abs(random_.next_point(1)))); }

    void show() {
        size_ = std::pow(10, random_.next_number(-2, 5));
        const dvec3 center = random_.next_point(size_), half = (glm::abs(random_.next_point(0.9)) + 0.05) * size_;
        model_ = {V3<T>(center - half), V3<T>(center + half)};
        CHECK(app_.show(model_));
        last_command_holds_ = [this] { return is_fitted(model_); };
        bookmark_ = app_.camera;
    }

    void fit() {
        const Box<T> part = make_cube<T>(size_ * random_.next_number(0.01, 0.2), dvec3(choose_model_point()));
        CHECK(app_.fit(part));
        last_command_holds_ = [this, part] { return is_fitted(part); };
    }

    void turn() {
        const Angle yaw = deg(90) * (double(random_.next_index(4)) - 1),
                    pitch = deg(-45) * double(random_.next_index(3));
        CHECK(app_.turn_to(yaw, pitch));
        last_command_holds_ = [this, yaw, pitch] { return app_.camera.yaw() == yaw && app_.camera.pitch() == pitch; };
    }

    void switch_lens() {
        is_orthographic_ = !is_orthographic_;
        CHECK(app_.set_orthographic(is_orthographic_));
        last_command_holds_ = [] { return true; }; // check_at_rest() checks the lens
    }

    void save() {
        bookmark_ = app_.goal();
        if (random_.next_bool(0.5)) make_perspective(bookmark_, app_.orbit.pivot(), deg(random_.next_number(20, 80)));
    }

    void restore() {
        CHECK(app_.fly_to(bookmark_));
        is_orthographic_ = bookmark_.lens().is_orthographic();
        fov_ = bookmark_.lens().perspective_fov_y.value_or(bookmark_.fov_y());
        last_command_holds_ = [this, view = bookmark_] {
            const Camera<T>& camera = app_.camera;
            return camera.position() == view.position() && camera.world_up() == view.world_up() &&
                   camera.yaw() == view.yaw() && camera.pitch() == view.pitch() && camera.roll() == view.roll();
        };
    }

    void drag() {
        Input input =
            make_drag_input(random_.next_bool(0.7) ? &Input::left : &Input::right, {}, dvec2(random_.next_point(100)));
        input.left.pressed = input.left.held;
        app_.run_frame(input, pick_surface());
        input = {};
        input.left.released = true;
        app_.run_frame(input);
        last_command_holds_ = [] { return true; };
    }

    void look_at() {
        const V3<T> target = choose_model_point();
        const V3<T> position = target + V3<T>(random_.next_direction() * size_ * random_.next_number(2, 5));
        CHECK(app_.look_at(position, target));
        last_command_holds_ = [this, position, target] {
            return app_.camera.position() == position && app_.orbit.pivot() == target;
        };
    }

    // Only from a view that is not already close.
    void zoom_to_rectangle() {
        const Camera<T>& camera = app_.camera;
        const V3<T> point = choose_model_point();
        const double depth = camera.lens().is_orthographic() ? 1 : get_view_depth(camera, dvec3(point));
        if (depth * double(camera.lens().height()) < size_ / 10) return;
        const V2<T> corner = random_.next_pixel(camera), size = camera.viewport() * T(random_.next_number(0.2, 0.8));
        const dvec3 center = get_point_at_pixel(camera, corner + size / T(2), get_view_depth(camera, dvec3(point)));
        CHECK(app_.zoom_to_rectangle(corner, corner + size, point));
        // `center` comes from a ray, which is imprecise if it starts far away: between projection types, or on an
        // orthographic near plane.
        const double tolerance =
            1e-4 * (size_ + glm::length(dvec3(camera.position()))) + 1e-6 * std::abs(double(camera.z_near()));
        last_command_holds_ = [this, center, tolerance] { return get_max_error(app_.pivot(), center) < tolerance; };
    }

    // The last command must still hold, so a fit is repeated. The pivot may be off centre, so the aspect ratio stays.
    void resize() {
        app_.window = dvec2(1920, 1080) * random_.choose_one({0.5, 1.0, 2.0});
        app_.padding.right = app_.window.x * random_.choose_one({0.0, 0.2, 2.0}); // the viewer ignores the last
        app_.orbit.controls.infinite_dolly = random_.next_bool(0.5);
        app_.run_frame();
    }

    void make_errors() {
        const App<T> before = app_;
        const V3<T> invalid(make_nan<T>()), valid = choose_model_point();
        CHECK_FALSE(app_.look_at(valid, valid));
        CHECK_FALSE(app_.look_at(valid, invalid));
        CHECK_FALSE(app_.zoom_to_rectangle({5, 5}, {5, 5}));
        CHECK_FALSE(app_.zoom_to_rectangle({5, 5}, {50, 50}, invalid));
        CHECK_FALSE(app_.fit(Box<T>::empty()));
        CHECK_FALSE(app_.update({.viewport = {1e300, 1e-300}, .wheel = 1}, 0.01));
        CHECK(app_.camera == before.camera);
        CHECK(app_.goal() == before.goal());
        CHECK(app_.pivot() == before.pivot());
        CHECK(app_.is_transitioning() == before.is_transitioning());
    }

    // No closer than a hundredth of the model, and no farther than thirty times it.
    void wheel() {
        const Camera<T>& goal = app_.goal();
        const double size = goal.lens().is_orthographic() ? double(goal.lens().height())
                                                          : glm::distance(dvec3(goal.position()), app_.pivot());
        const double notches = std::log(size / (size_ * std::pow(10, random_.next_number(-2, 1.5)))) / std::log(1.1);
        app_.wheel(glm::clamp(notches, -12.0, 12.0), dvec2(random_.next_pixel(app_.camera)), pick_surface());
        last_command_holds_ = [] { return true; };
    }

    std::optional<V3<T>> pick_surface() {
        const V3<T> point = choose_model_point();
        return random_.next_bool(0.5) && is_in_view(app_.camera, dvec3(point), 0.05) ? std::optional(point)
                                                                                     : std::nullopt;
    }

    Random random_;
    App<T> app_;
    double size_ = 0;
    Box<T> model_{};
    Camera<T> bookmark_;
    bool is_orthographic_ = false;
    Angle fov_ = deg(60);
    std::function<bool()> last_command_holds_;
};
} // namespace

TEST_CASE_TEMPLATE("any sequence of commands ends in the last one's view, with the model unclipped", T, float, double) {
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        CAPTURE(seed);
        User<T>(seed).run_sequence(50);
    }
}
