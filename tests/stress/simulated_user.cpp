// A simulated user of a Viewer: seeded sequences of plausible actions on what is visible, with what must be on the
// screen after each. It prints the failure rate of each invariant. --sequences=N, --seed=N and --verbose change the
// run.
#define DOCTEST_CONFIG_IMPLEMENT
#include "simulated_screen.hpp"

#include <eyepoint/text.hpp>
#include <eyepoint/viewer.hpp>

#include <map>
#include <print>

namespace {
unsigned long long sequence_count = 1200, first_seed = 0;
bool is_verbose = false;

struct Tally {
    int check_count = 0, failure_count = 0;

    double get_failure_percentage() const { return 100.0 * failure_count / check_count; }
};
using Tallies = std::map<std::string, Tally>;

enum class SurfaceSource { none, raycast, depth_buffer };

Boxf to_float(const Boxd& box) { return {glm::vec3(box.min), glm::vec3(box.max)}; }
bool is_ratio_within(double a, double b, double limit) { return a > 0 && b > 0 && a < b * limit && b < a * limit; }

class User {
public:
    User(std::uint64_t seed, Tallies& tallies)
        : seed_(seed), random_(seed), scene_(make_scene(random_, SceneType(seed % 4))),
          surface_source_(SurfaceSource(seed / 4 % 3)), tallies_(tallies) {
        viewer_.camera.rotate_world_up(glm::vec3(scene_.get_world_up()));
        viewer_.camera.set_angles(deg(random_.next_number(-180, 180)), deg(random_.next_number(-50, -15)));
        if (random_.next_bool(0.3)) viewer_.padding = {.right = 200, .bottom = 120};
        if (random_.next_bool(0.3)) viewer_.orbit.controls.coast_half_life = 0.1f;
        if (scene_.has_ground && random_.next_bool(0.4)) viewer_.bindings = Bindings::map();
        if (scene_.has_ground && random_.next_bool(0.6)) viewer_.orbit.controls.max_pitch = deg(-5);
        viewer_.show(to_float(scene_.bounds));
        fit_whole_model(get_screen());
    }

    // Returns whether every invariant held.
    bool run_sequence() {
        constexpr std::array actions{&User::rotate,
                                     &User::rotate,
                                     &User::pan,
                                     &User::pan,
                                     &User::zoom_in,
                                     &User::zoom_in,
                                     &User::zoom_out,
                                     &User::scroll_beside,
                                     &User::pinch,
                                     &User::turn,
                                     &User::turn,
                                     &User::switch_projection,
                                     &User::zoom_to_box,
                                     &User::fit_part,
                                     &User::fit_whole_model,
                                     &User::resize,
                                     &User::save_bookmark,
                                     &User::restore_bookmark,
                                     &User::turn_full_circle};
        for (step_ = 0; step_ < 40; ++step_) {
            previous_ = std::exchange(intent_, {});
            const Screen screen = get_screen();
            const bool is_lost =
                !screen.is_model_visible() || screen.is_camera_in_solid() || screen.get_span(scene_.bounds) < 0.1;
            (this->*(is_lost ? &User::fit_whole_model : actions[random_.next_index(actions.size())]))(screen);
        }
        return !has_failed_;
    }

private:
    // What an action was meant to show.
    struct Intent {
        std::optional<Boxd> fitted;
        std::optional<dvec3> detail;
    };
    struct Bookmark {
        Viewerf viewer;
        dvec2 window;
    };

    // ---- The program

    Screen get_screen() const { return {scene_, viewer_.camera}; }

    std::optional<glm::vec3> find_surface(const dvec2& pixel) const {
        if (surface_source_ == SurfaceSource::depth_buffer) return get_screen().read_depth_buffer(pixel);
        if (surface_source_ == SurfaceSource::none) return {};
        return get_screen().cast_ray(pixel, true).transform([](const dvec3& point) { return glm::vec3(point); });
    }

    void run_frame(Input input, double dt = 0.05) {
        input.viewport = window_;
        CHECK(viewer_.update(input, dt, find_surface(input.cursor)));
    }

    static void run_until_idle(Viewerf& viewer, const dvec2& window) {
        do CHECK(viewer.update({.viewport = window}, 1));
        while (viewer.moving());
    }
    Screen wait_for_screen() {
        run_until_idle(viewer_, window_);
        return get_screen();
    }

    // ---- The mouse

    Input::Button Input::* get_button(Bindings::Action action) const {
        return viewer_.bindings.plain.left == action ? &Input::left : &Input::right;
    }

    // Unless `is_flick`, the cursor rests before the release, which starts no inertia.
    void drag(Bindings::Action action, const dvec2& start, const dvec2& motion, bool is_flick = false) {
        Input input{.cursor = start};
        Input::Button& button = input.*get_button(action);
        button = {.held = true, .pressed = true};
        run_frame(input);
        for (int frame = 0; frame < 3; ++frame) {
            input.cursor += motion / 3.0;
            button = {.held = true, .drag = motion / 3.0};
            run_frame(input);
        }
        button = {.held = true};
        if (!is_flick) run_frame(input);
        button = {.released = true};
        run_frame(input, 0.01);
    }

    Screen scroll(const dvec2& cursor, double notches) {
        run_frame({.cursor = cursor, .wheel = notches});
        return wait_for_screen();
    }

    dvec2 choose_pixel(double fraction = 0.9) { return window_ * (0.5 + dvec2(random_.next_point(fraction / 2))); }

    // A visible point of the model, within the central `fraction` of the viewport.
    std::optional<dvec3> choose_visible_point(const Screen& screen, double fraction) {
        for (int attempt = 0; attempt < 20; ++attempt)
            if (const std::optional<dvec3> point = screen.cast_ray(choose_pixel(fraction))) return point;
        return {};
    }

    // A box that shows whole and is not tiny.
    std::optional<Boxd> choose_visible_box(const Screen& screen) {
        const std::optional<dvec3> point = choose_visible_point(screen, 0.9);
        for (const Boxd& box : scene_.boxes) {
            const double tolerance = scene_.get_size() * 1e-6;
            if (point && is_inside({box.min - tolerance, box.max + tolerance}, *point) &&
                screen.is_box_fully_visible(box))
                return box;
        }
        return {};
    }

    // ---- Invariants

    void record_check(const char* invariant, bool holds) {
        Tally& tally = tallies_[invariant];
        ++tally.check_count;
        if (holds) return;
        ++tally.failure_count;
        has_failed_ = true;
        if (is_verbose)
            std::println("seed {}, step {}, scene {}, surface {}: {}", seed_, step_, int(scene_.type),
                         int(surface_source_), invariant);
    }

    void expect_fit_is_kept(const char* invariant, const Screen& after) {
        intent_.fitted = previous_.fitted;
        if (const std::optional<Boxd>& box = previous_.fitted)
            record_check(invariant, after.is_box_fully_visible(*box) && after.get_span(*box) > 0.3);
    }

    void expect_above_ground(const char* invariant, const Screen& before, const Screen& after) {
        if (viewer_.orbit.controls.max_pitch < deg(0) && before.is_camera_above_ground())
            record_check(invariant, after.is_camera_above_ground());
    }

    void expect_outside(const char* invariant, const Screen& before, const Screen& after) {
        // A user who has fitted a part or entered a room has asked for a camera among the solids.
        const bool is_among_solids =
            scene_.type == SceneType::room || previous_.fitted || before.is_camera_in(scene_.bounds);
        if (!is_among_solids || before.is_overview()) record_check(invariant, !after.is_camera_in_solid());
    }

    // ---- Actions. Each gets the screen before it.

    void fit_whole_model(const Screen& /*before*/) {
        if (scene_.type == SceneType::room) {
            viewer_.set_orthographic(false);
            viewer_.look_at(glm::vec3(scene_.world_from_y_up * dvec3(0, 1.7, 4)),
                            glm::vec3(scene_.world_from_y_up * dvec3(0, 1, 0)));
        } else {
            viewer_.fit(to_float(scene_.bounds));
            intent_.fitted = scene_.bounds;
        }
        wait_for_screen();
    }

    void fit_part(const Screen& before) {
        intent_.fitted = choose_visible_box(before);
        if (intent_.fitted) viewer_.fit(to_float(*intent_.fitted));
        else intent_ = previous_;
        wait_for_screen();
    }

    void rotate(const Screen& before) {
        const dvec2 start = choose_pixel();
        const std::optional<dvec3> grabbed =
            surface_source_ == SurfaceSource::none ? std::nullopt : before.cast_ray(start);
        const std::optional<dvec3> looked_at = choose_visible_point(before, 0.4);
        drag(Bindings::Action::rotate, start, dvec2(random_.next_point(1)) * dvec2(120, 60));
        const Screen after = wait_for_screen();
        if (grabbed) record_check("rotation: the grabbed point is on the screen", after.is_point_visible(*grabbed));
        else if (before.is_overview() && before.is_point_visible(scene_.bounds.center(), 0.5))
            record_check("rotation that grabs nothing: what was looked at is on the screen",
                         after.is_point_visible(scene_.bounds.center()));
        else if (looked_at)
            record_check("rotation that grabs nothing: what was looked at is on the screen", after.is_model_visible());
    }

    // The drag would leave a visible point in the central part of the screen.
    void pan(const Screen& before) {
        const std::optional<dvec3> point = choose_visible_point(before, 0.9);
        if (!point) return void(intent_ = previous_);
        const dvec2 motion = glm::clamp(choose_pixel(0.5) - before.get_pixel(*point), -100.0, 100.0);
        drag(Bindings::Action::pan, choose_pixel(), motion);
        record_check("pan: the model is visible", wait_for_screen().is_model_visible());
    }

    void scroll_beside(const Screen& before) {
        const dvec2 cursor = choose_pixel();
        const std::optional<dvec3> point = choose_visible_point(before, 0.6);
        if (!point || before.cast_ray(cursor) || before.is_camera_in(scene_.bounds)) return void(intent_ = previous_);
        const Screen after = scroll(cursor, random_.choose_one({-1.0, 1.0}));
        record_check("notch beside the model: it is visible, and its size changes by under 1.5 times",
                     after.is_model_visible() &&
                         is_ratio_within(before.get_magnification(*point), after.get_magnification(*point), 1.5));
    }

    // The user watches the detail, and stops when it is large.
    void zoom_in(const Screen& before) {
        const std::optional<dvec3> detail = choose_visible_point(before, 0.5);
        const double max_useful_magnification = 100 * window_.y / scene_.get_size();
        if (!detail || before.get_magnification(*detail) >= max_useful_magnification) return void(intent_ = previous_);
        const double max_magnification =
            glm::min<double>(before.get_magnification(*detail) * random_.next_number(1.2, 6), max_useful_magnification);
        double magnification = before.get_magnification(*detail);
        for (int count = 0; count < 10 && magnification > 0 && magnification < max_magnification; ++count)
            magnification = scroll(before.get_pixel(*detail), 2).get_magnification(*detail);
        intent_.detail = detail;
    }

    void zoom_out(const Screen& /*before*/) { scroll(choose_pixel(0.5), -double(1 + random_.next_index(8))); }

    void pinch(const Screen& before) {
        const std::optional<dvec3> point = choose_visible_point(before, 0.7);
        if (!point) return void(intent_ = previous_);
        const dvec2 center = before.get_pixel(*point), start(60, 0), spread(random_.next_number(-25, 30), 0);
        Input input{.cursor = center};
        input.fingers = {{{.down = true, .position = center - start, .pressed = true},
                          {.down = true, .position = center + start, .pressed = true}}};
        run_frame(input);
        input.fingers = {{{.down = true, .position = center - start - spread, .motion = -spread, .released = true},
                          {.down = true, .position = center + start + spread, .motion = spread, .released = true}}};
        run_frame(input);
        const Screen after = wait_for_screen();
        if (surface_source_ != SurfaceSource::none)
            record_check("pinch: the surface stays between the fingers",
                         get_max_error(after.get_pixel(*point), center) < 5);
    }

    std::array<Angle, 2> choose_standard_view() {
        if (random_.next_bool(0.25)) return {deg(0), deg(-90)};
        return {deg(90) * double(random_.next_index(4)), deg(random_.choose_one({0, -30}))};
    }

    void turn(const Screen& before) {
        const auto [yaw, pitch] = choose_standard_view();
        viewer_.turn_to(yaw, pitch);
        const Screen after = wait_for_screen();
        expect_fit_is_kept("turn after a fit: it still fits", after);
        expect_outside("turn: the camera has not entered the model", before, after);
        expect_above_ground("turn: the camera is above the ground", before, after);
        if (before.is_overview() && !previous_.fitted)
            record_check("turn in an overview: the camera is outside, and the centre visible",
                         !after.is_camera_in(scene_.bounds) && after.is_point_visible(scene_.bounds.center()));
        else if (previous_.detail) check_close_up(before, after, *previous_.detail);
    }

    // Without a surface, no program knows at what depth the detail is.
    void check_close_up(const Screen& before, const Screen& after, const dvec3& detail) {
        if (surface_source_ == SurfaceSource::none || before.get_span(scene_.bounds) < 2) return;
        record_check("turn in a close-up: the detail is visible", after.is_point_visible(detail));

        // The size cannot be kept from a position inside the model.
        const double distance = get_view_depth(before.camera(), detail);
        const dvec3 position = detail - dvec3(after.camera().front()) * distance;
        const Boxd vicinity{scene_.bounds.min - distance / 2, scene_.bounds.max + distance / 2};
        if (before.camera().lens().is_orthographic() || before.is_camera_in(scene_.bounds) ||
            !is_inside(vicinity, position))
            record_check("turn in a close-up: the detail keeps its size",
                         is_ratio_within(before.get_magnification(detail), after.get_magnification(detail), 2.5));
    }

    void turn_full_circle(const Screen& /*before*/) {
        viewer_.turn_to(deg(0), deg(-30));
        const Screen first = wait_for_screen();
        for (const double yaw : {90, 180, 270, 0}) {
            viewer_.turn_to(deg(yaw), deg(-30));
            wait_for_screen();
        }
        intent_.fitted = previous_.fitted;
        const Screen last = get_screen();
        if (const std::optional<dvec3> point = choose_visible_point(first, 0.8))
            record_check("four quarter turns: the view is as before",
                         get_max_error(last.get_pixel(*point), first.get_pixel(*point)) < 5);
    }

    void switch_projection(const Screen& before) {
        viewer_.set_orthographic(!before.camera().lens().is_orthographic());
        const Screen after = wait_for_screen();
        expect_fit_is_kept("switch after a fit: it still fits", after);
        expect_outside("switch: the camera has not entered the model", before, after);
        expect_above_ground("switch: the camera is above the ground", before, after);
        if (before.is_overview())
            record_check("switch in an overview: the size is kept within 2.5 times",
                         is_ratio_within(before.get_span(scene_.bounds), after.get_span(scene_.bounds), 2.5));
    }

    void zoom_to_box(const Screen& before) {
        const std::optional<Boxd> box = choose_visible_box(before);
        if (!box || before.get_span(*box) > 0.5) return void(intent_ = previous_);
        const auto [low, high] = before.get_rectangle(*box);
        const dvec2 margin = (high - low) * 0.1;
        viewer_.zoom_to_rectangle(glm::vec2(low - margin), glm::vec2(high + margin), find_surface((low + high) / 2.0));
        const Screen after = wait_for_screen();
        record_check("box zoom: the box shows, and larger",
                     after.is_box_partly_visible(*box) && after.get_span(*box) > before.get_span(*box));
        expect_above_ground("box zoom: the camera is above the ground", before, after);
    }

    void resize(const Screen& /*before*/) {
        window_ = random_.choose_one({dvec2(1280, 720), dvec2(1920, 1080), dvec2(900, 900), dvec2(700, 900)});
        expect_fit_is_kept("resize after a fit: it still fits", wait_for_screen());
    }

    void save_bookmark(const Screen& /*before*/) {
        bookmark_ = {viewer_, window_};
        intent_ = previous_;
    }

    // It comes right after a flick, through a command or as a loaded text.
    void restore_bookmark(const Screen& /*before*/) {
        if (!bookmark_) return void(intent_ = previous_);
        Viewerf live = bookmark_->viewer;
        window_ = bookmark_->window;
        drag(Bindings::Action::rotate, choose_pixel(), {60, 0}, true);
        CHECK((random_.next_bool(0.5) ? viewer_.fly_to(live.goal())
                                      : from_string(viewer_.camera, to_string(live.goal()))));
        const Cameraf restored = wait_for_screen().camera();
        record_check("bookmark: it is exact",
                     restored.view() == live.camera.view() && restored.lens().height() == live.camera.lens().height());

        const auto [yaw, pitch] = choose_standard_view();
        Viewerf turned = viewer_;
        for (Viewerf* viewer : {&live, &turned}) {
            viewer->turn_to(yaw, pitch);
            run_until_idle(*viewer, window_);
        }
        const dvec3 pivot(live.orbit.pivot());
        record_check("bookmark: it turns about the same point as the live view did",
                     get_max_error(project_to_pixel(turned.camera, pivot), project_to_pixel(live.camera, pivot)) <
                         window_.y / 10);
    }

    std::uint64_t seed_;
    Random random_;
    Scene scene_;
    SurfaceSource surface_source_;
    Tallies& tallies_;
    Viewerf viewer_;
    dvec2 window_{1280, 720};
    Intent previous_, intent_;
    std::optional<Bookmark> bookmark_;
    int step_ = 0;
    bool has_failed_ = false;
};
} // namespace

TEST_CASE("a simulated user keeps the model in view") {
    Tallies tallies;
    Tally sequences;
    for (std::uint64_t seed = first_seed; seed < first_seed + sequence_count; ++seed) {
        ++sequences.check_count;
        sequences.failure_count += User(seed, tallies).run_sequence() ? 0 : 1;
    }
    for (const auto& [invariant, tally] : tallies) {
        std::println("{:5.1f}% of {:5}  {}", tally.get_failure_percentage(), tally.check_count, invariant);
        CHECK_MESSAGE(tally.get_failure_percentage() < 5, invariant);
    }
    std::println("{:5.1f}% of {:5}  whole sequences", sequences.get_failure_percentage(), sequences.check_count);
    CHECK(sequences.get_failure_percentage() < 10);
}

int main(int argc, char** argv) {
    for (int i = 1; i < argc; ++i) {
        const std::string argument = argv[i];
        if (argument.starts_with("--sequences=")) sequence_count = std::stoull(argument.substr(12));
        if (argument.starts_with("--seed=")) first_seed = std::stoull(argument.substr(7));
        if (argument == "--verbose") is_verbose = true;
    }
    return doctest::Context(argc, argv).run();
}
