// Ordinary random sequences around a model of random size. After each step, it checks what a user would see.
#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include "../unit/rig.hpp"

#include <eyepoint/input.hpp>
#include <eyepoint/path.hpp>
#include <eyepoint/text.hpp>
#include <eyepoint/transition.hpp>

namespace {
enum class Planes { automatic, near_set, far_set, both_set };

template <class T> class User {
public:
    User(std::uint64_t seed, Planes planes) : random_(seed), size_(std::pow(10, random_.next_number(-3, 5))) {
        const dvec3 center = random_.next_point(size_), half = (glm::abs(random_.next_point(0.9)) + 0.1) * size_;
        model_ = {V3<T>(center - half), V3<T>(center + half)};
        camera_.set_world_up(random_.next_bool(0.5) ? V3<T>(0, 1, 0) : V3<T>(0, 0, 1));
        camera_.set_angles(deg(30), deg(-20));
        camera_.set_clip_space(clip_spaces[random_.next_index(clip_spaces.size())]);
        // Set planes are wide enough for all that follows, so they must never move.
        planes_ = {.z_near = T(size_ * 1e-6),
                   .z_far = T(size_ * 1e6),
                   .is_near_set = planes == Planes::near_set || planes == Planes::both_set,
                   .is_far_set = planes == Planes::far_set || planes == Planes::both_set};
        CHECK(camera_.set_lens(camera_.lens().with_planes(planes_)));
        CHECK(fit(orbit_, camera_, model_));
        home_ = camera_;
        bookmark_ = {camera_, orbit_.pivot()};
    }

    void run_sequence(int steps) {
        for (int step = 0; step < steps; ++step) {
            const std::size_t choice = random_.next_index(19);
            CAPTURE(step);
            CAPTURE(choice);
            CHECK((choice < 9 ? call_orbit_command(choice) : call_camera_command(choice - 9)));
            for (const double dt : {0.02, 0.05, 1.0}) {
                CHECK(orbit_.update(camera_, dt));
                check_view();
            }
            const Lens<T>& lens = camera_.lens();
            CHECK(bool((lens.is_orthographic() ? lens.perspective_planes : lens.plane_settings()) == planes_));
            check_manual_reset();
        }
    }

private:
    struct View {
        Camera<T> camera;
        V3<T> pivot;
    };

    V3<T> choose_model_point() { return glm::mix(model_.min, model_.max, V3<T>(glm::abs(random_.next_point(1)))); }
    double distance() const { return glm::distance(dvec3(orbit_.pivot()), dvec3(camera_.position())); }

    // No closer than a thousandth of the model, and no farther than a hundred times it.
    double choose_notches() {
        const double size = camera_.lens().is_orthographic() ? double(camera_.lens().height()) : distance();
        const double goal = size_ * std::pow(10, random_.next_number(-2.5, 2));
        return glm::clamp(std::log(size / goal) / std::log(1.1), -40.0, 40.0);
    }

    Result call_orbit_command(std::size_t choice) {
        const dvec3 drag = random_.next_point(200);
        switch (choice) {
        case 0: return orbit_.rotate(drag.x, drag.y);
        case 1: return orbit_.pan(drag.x, drag.y);
        case 2: return orbit_.zoom(choose_notches());
        case 3: return orbit_.zoom(choose_notches(), random_.next_pixel(camera_));
        case 4:
            return orbit_.turn_to(deg(90) * double(random_.next_index(4)), deg(-45) * double(random_.next_index(3)));
        case 5: return orbit_.turn(deg(drag.x), deg(drag.y / 4));
        case 6: return orbit_.translate(V3<T>(random_.next_point(distance() / 5)));
        case 7: return orbit_.set_distance(T(size_ * random_.next_number(0.1, 10)));
        default: { // as in Unity, or over a map
            Input input;
            input.keys.forward = input.right.held = true;
            input.right.drag = dvec2(drag);
            return drive(orbit_, camera_, input, 0.1, random_.next_bool(0.5) ? Bindings::unity() : Bindings::map());
        }
        }
    }

    Result call_camera_command(std::size_t choice) {
        switch (choice) {
        case 0: return fit(orbit_, camera_, model_);
        case 1:
            return fit(orbit_, camera_, Sphere<T>{choose_model_point(), T(size_ * random_.next_number(0.002, 0.2))});
        case 2: return toggle_projection(camera_);
        case 3:
            return camera_.set_viewport(std::floor(random_.next_number(500, 2000)),
                                        std::floor(random_.next_number(500, 1400)));
        case 4: bookmark_ = {camera_, orbit_.pivot()}; return {};
        case 5: orbit_.set_pivot(bookmark_.pivot); return from_string(camera_, to_string(bookmark_.camera));
        case 6: // flies toward the pivot or away
            camera_.controls.speed = T(distance() / 2);
            camera_.move(random_.next_bool(0.5) ? Direction::forward : Direction::backward);
            return camera_.update(random_.next_number(0, 1)) ? orbit_.zoom(1e-3) : Result::refused("flying");
        case 7: return run_free_flight();
        case 8:
            orbit_.controls.follow_half_life = T(random_.next_number(0, 0.05));
            orbit_.follow(orbit_.pivot());
            orbit_.update(camera_, 0);
            return orbit_.follow(choose_model_point());
        default: return run_transition();
        }
    }

    Result toggle_projection(Camera<T>& camera) {
        if (!camera.lens().is_orthographic()) return make_orthographic(camera, orbit_.pivot());
        return make_perspective(camera, orbit_.pivot(), deg(random_.next_number(20, 80)));
    }

    // Tumbles and moves as a spacecraft, and then faces the pivot again.
    Result run_free_flight() {
        const dvec3 turn = random_.next_point(180);
        camera_.controls.free_flight = true;
        camera_.controls.speed = T(distance() / 2);
        camera_.turn_local(deg(turn.x), deg(turn.y), deg(turn.z));
        camera_.move(Direction::up);
        camera_.update(1);
        camera_.controls.free_flight = false;
        return camera_.look_at(orbit_.pivot());
    }

    // A transition or a path to another view of the pivot, which may be cut short.
    Result run_transition() {
        Camera<T> goal = camera_;
        goal.turn(deg(random_.next_number(-180, 180)), deg(random_.next_number(-60, 60)));
        const V3<T> pivot = orbit_.pivot();
        goal.set_position(pivot - goal.front() * T(distance()));
        if (pivot == glm::clamp(pivot, model_.min, model_.max))
            fit(goal, Sphere<T>{pivot, T(size_ * random_.next_number(0.01, 0.2))});
        if (random_.next_bool(0.3)) {
            const Keyframe<T> keys[] = {{0, camera_}, {1, goal}, {3, home_}};
            Camera<T> played = camera_;
            CHECK(play(played, keys, random_.next_number(0, 3)));
            CHECK(get_lean_degrees(played) < 1e-3);
        }
        if (random_.next_bool(0.5)) toggle_projection(goal);
        Transition transition(camera_, goal, 1, orbit_.pivot());
        for (std::size_t frames = 1 + random_.next_index(8); frames > 0; --frames) {
            CHECK(transition.update(camera_, 0.19));
            check_view();
        }
        return transition.cancel(camera_);
    }

    void check_view() {
        CHECK(get_lean_degrees(camera_) < 1e-3);
        const dvec3 pivot(orbit_.pivot());
        CHECK(is_between_planes(camera_, pivot));
        // Whoever flies by hand may walk up to anything, and must set a near plane to have precision as well.
        const bool may_z_fight =
            !camera_.lens().is_orthographic() && (planes_.is_near_set || !camera_.is_focus_current());
        if (!may_z_fight) CHECK_MESSAGE(has_subpixel_depth_step(camera_, pivot), to_string(camera_));
        // A perspective lens must cut what is at the camera: here, within a quarter of the distance to the pivot.
        for (int i = 0; i < 8; ++i)
            if (camera_.lens().is_orthographic() || get_view_depth(camera_, get_corner(model_, i)) > distance() / 4)
                CHECK(is_between_planes(camera_, get_corner(model_, i)));
    }

    // By hand, as a program without bookmarks would.
    void check_manual_reset() {
        Camera<T> camera = camera_;
        CHECK(make_perspective(camera, orbit_.pivot(), deg(60)));
        camera.set_viewport(800, 600);
        camera.set_position(home_.position());
        camera.set_angles(home_.yaw(), home_.pitch());
        CHECK(get_max_error(project_to_pixel(camera, dvec3(model_.max)), project_to_pixel(home_, dvec3(model_.max))) <
              0.01);
        CHECK_MESSAGE(is_between_planes(camera, model_), to_string(camera));
        camera.set_focus(home_.focus());
        if (!planes_.is_near_set)
            CHECK_MESSAGE(has_subpixel_depth_step(camera, dvec3(model_.center())), to_string(camera));
    }

    Random random_;
    double size_;
    Box<T> model_{};
    PlaneSettings<T> planes_;
    Camera<T> camera_, home_;
    Orbit<T> orbit_;
    View bookmark_{};
};
} // namespace

TEST_CASE_TEMPLATE("the model stays visible through any sequence of edits", T, float, double) {
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        CAPTURE(seed);
        User<T>(seed, std::array{Planes::automatic, Planes::automatic, Planes::automatic, Planes::near_set,
                                 Planes::far_set, Planes::both_set}[seed % 6])
            .run_sequence(60);
    }
}
