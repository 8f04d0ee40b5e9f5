#include "support.hpp"

#include <eyepoint/framing.hpp>
#include <eyepoint/path.hpp>

namespace {
template <class T> using Keys = std::vector<Keyframe<T>>;

template <class T> Camera<T> sample_path(const Keys<T>& keys, double time) {
    Camera<T> camera;
    CHECK(play(camera, keys, time));
    return camera;
}

template <class T> Camera<T> make_focused_camera(const dvec3& camera_position, const dvec3& focus) {
    Camera<T> camera{V3<T>(camera_position), V3<T>(focus)};
    camera.set_focus({V3<T>(focus), 0});
    return camera;
}

template <class T> Camera<T> make_fitted_camera(const dvec3& center, double radius, Angle yaw = {}, Angle pitch = {}) {
    Camera<T> camera;
    camera.set_angles(yaw, pitch);
    CHECK(fit(camera, Sphere<T>{V3<T>(center), T(radius)}));
    return camera;
}
} // namespace

TEST_CASE("a path meets each key, with no jump in the velocity of position, rotation or zoom") {
    Random random(170);
    for (int i = 0; i < 40; ++i) {
        CHOOSE(rolled, false, true);
        CHOOSE(ends_orthographic, false, false, true);
        Keys<double> keys;
        for (double time = -1; keys.size() < 5; time += random.next_number(0.5, 3)) {
            Camerad view(random.next_point(10), random.next_point(10));
            view.set_fov(deg(random.next_number(20, 100)));
            if (rolled) view.turn_local({}, {}, deg(random.next_number(-180, 180)));
            if (ends_orthographic && keys.size() > 2) make_orthographic(view, view.position() + view.front() * 9.0);
            keys.push_back({time, view});
        }
        for (std::size_t k = 0; k < keys.size(); ++k) {
            CHECK(are_identical(sample_path(keys, keys[k].time), keys[k].camera));
            if (ends_orthographic && k >= 2) continue; // a dolly zoom's eye is far away
            constexpr double step = 1e-6;
            const Camerad before = sample_path(keys, keys[k].time - step),
                          after = sample_path(keys, keys[k].time + step);
            CHECK(get_max_error(before.inverse_view() + after.inverse_view(), keys[k].camera.inverse_view() * 2.0) <
                  1e-3 * step);
            CHECK(get_max_error(before.lens().height() + after.lens().height(), keys[k].camera.lens().height() * 2) <
                  1e-3 * step);
            if (!rolled) CHECK(sample_path(keys, keys[k].time + 0.3).roll().degrees() == 0);
        }
    }
}

TEST_CASE_TEMPLATE("a path rounds a corner without stopping", T, float, double) {
    const Keys<T> keys{{0, Camera<T>({0, 0, 0})}, {1, Camera<T>({10, 0, 0})}, {2, Camera<T>({10, 0, 10})}};
    const dvec3 in = (dvec3(10, 0, 0) - dvec3(sample_path(keys, 0.999).position())) * 1e3;
    const dvec3 out = (dvec3(sample_path(keys, 1.001).position()) - dvec3(10, 0, 0)) * 1e3;
    CHECK(get_max_error(in, out) < 0.1);
    CHECK(glm::length(in) > 5);
}

TEST_CASE_TEMPLATE("a path does not overshoot, and rests between equal keys and outside its times", T, float, double) {
    Keys<T> keys;
    for (const dvec2& key : {dvec2(0, 0), dvec2(1, 50), dvec2(6, 51), dvec2(8, 51), dvec2(9, 80)}) {
        keys.push_back({key.x, Camera<T>(V3<T>(key.y, key.y, 0))});
        keys.back().camera.set_angles(deg(150 + key.y), deg(key.y)); // across 180
        keys.back().camera.set_fov(deg(20 + key.y));
    }
    dvec4 last(0);
    for (int frame = -10; frame <= 100; ++frame) {
        const Camera<T> camera = sample_path(keys, frame / 10.0);
        const dvec4 now(camera.position().x, std::remainder(camera.yaw().degrees() - 150, 360),
                        camera.pitch().degrees(), camera.lens().fov_y().degrees() - 20);
        CHECK(glm::all(glm::greaterThanEqual(now + 1e-4, last)));
        if (frame >= 60 && frame <= 80) CHECK(are_identical(camera, keys[2].camera));
        last = now;
    }
    CHECK(get_max_error(last, dvec4(80)) < 1e-4);
}

TEST_CASE_TEMPLATE("play keeps the camera's viewport, clip space and controls", T, float, double) {
    Keys<T> keys{{0, Camera<T>({0, 0, 0})}, {1, Camera<T>({10, 0, 0})}};
    Camera<T> camera;
    camera.set_viewport(300, 900);
    camera.set_clip_space(ClipSpace::vulkan());
    camera.controls.speed = 7;
    for (const double time : {-1.0, 2.0, 0.5}) {
        CHECK(play(camera, keys, time));
        CHECK(camera.viewport().x == 300);
        CHECK(camera.clip_space() == ClipSpace::vulkan());
        CHECK(camera.controls.speed == 7);
    }
    CHECK(get_max_error(camera.position(), {5, 0, 0}) < 1e-5);

    const Camera<T> before = camera;
    CHECK(is_error(play(camera, {}, 0), "must not be empty"));
    CHECK(is_error(play(camera, keys, make_nan()), "time"));
    for (const double bad : {0.0, -1.0, make_nan()}) {
        keys[1].time = bad;
        CHECK(is_error(play(camera, keys, 0), "ascend"));
    }
    CHECK(are_identical(camera, before));
}

TEST_CASE_TEMPLATE("a long segment beside a short one stays close to its line", T, float, double) {
    const Camera<T> a({0, 2, 0}), b({2, 2, 0}), c({2, 2, -100});
    for (const Keys<T>& keys : {Keys<T>{{0, a}, {1, b}, {51, c}}, Keys<T>{{0, c}, {50, b}, {51, a}}}) {
        for (int step = 0; step < 204; ++step) {
            const dvec3 camera_position(sample_path(keys, step * 0.25).position());
            CHECK(camera_position.x < 2.5);
            CHECK(camera_position.z < 0.5);
            CHECK(
                (camera_position.x > 1.999 || camera_position.z > -0.001)); // it swings out at the corner, and never in
        }
        CHECK(get_max_error(sample_path(keys, keys[1].time + 0.01).position(), b.position()) >
              0.005); // it does not stop
    }
}

TEST_CASE_TEMPLATE("a path keeps looking at its keys' focus", T, float, double) {
    const Keys<T> keys{{0, make_focused_camera<T>({0, 10, 40}, {})},
                       {1, make_focused_camera<T>({4, 1, 0}, {})},
                       {3, make_focused_camera<T>({-3, 5, -20}, {})}};
    for (int step = 0; step < 60; ++step) {
        const Camera<T> camera = sample_path(keys, step * 0.05);
        CHECK(get_max_error(project_to_pixel(camera, dvec3(0)), {400, 300}) < 0.01);
        CHECK(camera.roll() == Angle());
        CHECK(camera.is_focus_current());
    }
    // To the other side of the focus, it orbits.
    const Keys<T> opposite{{0, make_focused_camera<T>({0, 0, 10}, {})}, {1, make_focused_camera<T>({0, 0, -10}, {})}};
    CHECK(get_max_error(detail::abs(sample_path(opposite, 0.5).yaw()), 90) < 1e-6);
    CHECK(get_max_error(glm::abs(sample_path(opposite, 0.5).position()), {10, 0, 0}) < 1e-5);
}

TEST_CASE("with foci that move, lie off centre or are missing at some keys, no velocity jumps at a key") {
    Random random(171);
    for (int i = 0; i < 40; ++i) {
        CHOOSE(roll, 0, 20);
        Keys<double> keys;
        for (double time = 0; keys.size() < 6; time += random.next_number(0.5, 3)) {
            Camerad view = make_focused_camera<double>(random.next_point(10) + dvec3(0, 0, 25), random.next_point(5));
            view.turn_local(deg(random.next_number(-9, 9)), deg(random.next_number(-9, 9)), deg(roll));
            if (random.next_bool(0.25)) view.set_focus({});
            keys.push_back({time, view});
        }
        for (const Keyframe<double>& key : keys)
            CHECK(get_max_error(sample_path(keys, key.time - 1e-6).inverse_view() +
                                    sample_path(keys, key.time + 1e-6).inverse_view(),
                                key.camera.inverse_view() * 2.0) < 1e-9);
    }
}

TEST_CASE("evenly spaced keys give constant rates of position, rotation, zoom and focus") {
    for (const bool aims : {false, true}) {
        Keys<double> keys;
        for (int i = 0; i < 4; ++i) {
            Camerad view({3 * i, i, 0});
            view.set_angles(deg(aims ? 0 : 20 * i), deg(aims ? 0 : 10 * i));
            CHECK(view.set_lens(Lens<double>::orthographic(std::pow(2, i))));
            if (aims) view.set_focus({{3 * i, i, -9}, 0});
            keys.push_back({2.0 * i, view});
        }
        const Camerad view = sample_path(keys, 2.5);
        CHECK(get_max_error(view.position(), {3.75, 1.25, 0}) < 5e-10);
        CHECK(get_max_error(view.lens().height(), std::pow(2, 1.25)) < 5e-10);
        CHECK(get_max_error(view.yaw(), aims ? 0 : 25) < 5e-10);
        CHECK(get_max_error(view.pitch(), aims ? 0 : 12.5) < 5e-10);
    }
}

TEST_CASE("a loop's velocity is continuous at its seam, in every period") {
    Keys<double> keys;
    for (int i = 0; i <= 4; ++i)
        keys.push_back(
            {1.0 + i, Camerad({10 * std::sin(i * std::numbers::pi / 2), 2, 10 * std::cos(i * std::numbers::pi / 2)},
                              {0, 0, 0})});
    const auto sample_loop = [&](double time) {
        Camerad camera;
        CHECK(play_loop(camera, keys, time));
        return camera;
    };
    for (const double time : {-7, 1, 2, 3, 5, 405}) { // each chord runs 10 along the tangent in a second
        const Camerad before = sample_loop(time - 1e-5), after = sample_loop(time + 1e-5);
        CHECK(get_max_error((after.position() - before.position()) / 2e-5, sample_loop(time).right() * 10.0) < 5e-3);
        CHECK(get_max_error(detail::wrap_angle(after.yaw() - before.yaw()) / 2e-5, 90) < 5e-3);
    }
    CHECK(get_max_error(sample_loop(-2.5).position(), sample_loop(1.5).position()) < 1e-12);
    Camerad camera;
    CHECK(is_error(play_loop(camera, std::span(keys).first(4), 0), "repeat"));
    CHECK(is_error(play_loop(camera, std::span(keys).first(1), 0), "two keyframes"));
    keys.back().camera.turn(deg(5), {});
    CHECK(is_error(play_loop(camera, keys, 0), "repeat"));
}

TEST_CASE_TEMPLATE("a switch of lenses on a path is a dolly zoom from rest to rest", T, float, double) {
    Camera<T> perspective = make_focused_camera<T>({0, 0, 5}, {}), wide = perspective, ortho = perspective;
    perspective.set_fov(deg(90));
    wide.set_fov(deg(20));
    ortho = perspective;
    make_orthographic(ortho, {0, 0, 0});
    const Keys<T> keys{{0, wide}, {1, perspective}, {2, ortho}};
    for (const double time : {1.01, 1.3, 1.5, 1.9})
        CHECK(get_max_error(project_to_pixel(sample_path(keys, time), {1, 0, 0}), {460, 300}) < 0.05);
    CHECK(get_max_error(sample_path(keys, 0.999).lens().fov_y(), 90) < 0.01);
}

TEST_CASE("invalid keys of a loop, and a path that leaves the range, are rejected") {
    Keys<float> keys{{0, Cameraf()}, {0, Cameraf()}};
    Cameraf camera;
    CHECK(is_error(play_loop(camera, keys, 0), "ascend"));
    keys[1] = {1, with_lens(Cameraf(), Lensf::orthographic(1e17f))};
    CHECK(is_error(play(camera, keys, 0.99), "the path must keep the camera in range"));
}

TEST_CASE_TEMPLATE("a path does not aim at a focus outside a key's view", T, float, double) {
    Camera<T> from({0, 0, 0}), to({10, 0, 0});
    from.set_focus({{-40, 0, -5}, 0}); // ahead, but off the screen
    to.set_focus({{-40, 0, -5}, 0});
    CHECK(get_max_error(sample_path(Keys<T>{{0, from}, {1, to}}, 0.5).yaw(), 0) < 1e-9);
}

TEST_CASE_TEMPLATE("between keys with different world ups, a path leaves the first with no jump", T, float, double) {
    Camera<T> from = make_focused_camera<T>({0, 3, 10}, {}), to({10, 0, 3}, {0, 0, 0}, {0, 0, 1});
    to.set_focus({{0, 0, 0}, 0});
    CHECK(get_max_error(sample_path(Keys<T>{{0, from}, {1, to}}, 1e-4).view(), from.view()) < 1e-4);
}

TEST_CASE_TEMPLATE("a path between fitted parts with one orientation neither turns nor stops", T, float, double) {
    Keys<T> keys;
    for (const dvec3& center : {dvec3(0), dvec3(40, 0, 0), dvec3(40, 20, 0)})
        keys.push_back({3.0 * double(keys.size()), make_fitted_camera<T>(center, 1)});
    for (int step = 0; step < 60; ++step)
        CHECK(get_max_error(sample_path(keys, step * 0.1).front(), {0, 0, -1}) < 1e-5);

    Random random(310);
    for (int i = 0; i < 40; ++i) {
        const Angle yaw = deg(random.next_number(-180, 180)), pitch = deg(random.choose_one({0, -30, -90}));
        keys.clear();
        for (int key = 0; key < 5; ++key) {
            const dvec3 center = random.next_point(20) + dvec3(60 * key, 0, 0);
            keys.push_back({3.0 * key, make_fitted_camera<T>(center, random.next_number(0.5, 4), yaw, pitch)});
        }
        for (int step = 0; step < 24; ++step)
            CHECK(get_max_error(sample_path(keys, step * 0.5).front(), keys[0].camera.front()) < 1e-3);
        CHECK(sample_path(keys, 6.01).position().x - keys[2].camera.position().x > T(0.01));
    }
}

TEST_CASE_TEMPLATE("a path that circles one part and then moves to the next holds the first, and then its direction", T,
                   float, double) {
    const Keys<T> keys{{0, make_fitted_camera<T>({}, 1)},
                       {3, make_fitted_camera<T>({}, 1, deg(60))},
                       {6, make_fitted_camera<T>({40, 0, 0}, 1, deg(60))}};
    for (int step = 0; step < 30; ++step) {
        CHECK(get_max_error(project_to_pixel(sample_path(keys, step * 0.1), dvec3(0)), {400, 300}) < 0.1);
        CHECK(get_max_error(sample_path(keys, 3 + step * 0.1).yaw(), 60) < 0.01);
    }
}

TEST_CASE_TEMPLATE("a path to the top view orbits its focus, with a level horizon and no jump", T, float, double) {
    for (const double first_yaw : {0, 90}) {
        const Keys<T> keys{{-1, make_fitted_camera<T>({1, 2, 3}, 1, deg(first_yaw - 40))},
                           {0, make_fitted_camera<T>({1, 2, 3}, 1, deg(first_yaw))},
                           {3, make_fitted_camera<T>({1, 2, 3}, 1, deg(90), deg(-90))}};
        Camera<T> previous = keys[0].camera;
        for (int frame = -60; frame <= 180; ++frame) {
            const Camera<T> camera = sample_path(keys, frame / 60.0);
            CHECK(get_max_error(project_to_pixel(camera, {1, 2, 3}), {400, 300}) < 0.1);
            CHECK(get_lean_degrees(camera) < 1e-3);
            CHECK(get_max_error(camera.inverse_view(), previous.inverse_view()) < 0.05);
            previous = camera;
        }
    }
}

TEST_CASE("a computed loop may start with a pause, and must end with its first lens") {
    Keys<double> keys{{-1, Camerad({0, 2, 10}, {0, 0, 0})}};
    for (int i = 0; i <= 8; ++i) {
        const double angle = i * std::numbers::pi / 4;
        keys.push_back({double(i), Camerad({10 * std::sin(angle), 2, 10 * std::cos(angle)}, {0, 0, 0})});
    }
    Camerad camera;
    CHECK(play_loop(camera, keys, 8.5));
    CHECK(camera.position() == dvec3(0, 2, 10));

    Lensd shifted;
    shifted.shift.x = 0.1;
    for (const Lensd& lens : {Lensd::perspective(deg(50)), Lensd::orthographic(Lensd().height()), shifted}) {
        CHECK(keys.back().camera.set_lens(lens));
        CHECK(is_error(play_loop(camera, keys, 0), "repeat"));
    }
}

TEST_CASE("a long path validates the times that it uses") {
    Keys<float> keys;
    for (int i = 0; i < 100; ++i) keys.push_back({double(i), Cameraf({i, 0, 0})});
    keys[71].time = keys[70].time;
    Cameraf camera;
    for (const double time : {69.5, 70.5, 72.5}) CHECK(is_error(play(camera, keys, time), "ascend") == (time < 72));
    CHECK(play(camera, keys, 20.5));
    CHECK(get_max_error(camera.position(), {20.5, 0, 0}) < 1e-5);
}

TEST_CASE_TEMPLATE("a path rests at a key only if it passes to the other side of its focus", T, float, double) {
    const auto get_speed_at_key = [](double next_yaw) {
        const Keys<T> keys{{0, make_fitted_camera<T>({0, 0, 0}, 1, deg(60))},
                           {1, make_fitted_camera<T>({0, 0, 0}, 1, deg(80))},
                           {2, make_fitted_camera<T>({0, 0, 0}, 1, deg(next_yaw))}};
        return double(glm::distance(sample_path(keys, 0.999).position(), sample_path(keys, 1.001).position())) / 0.002;
    };
    CHECK(get_speed_at_key(100) > 0.5); // 20 degrees a second, at a distance of 2
    CHECK(get_speed_at_key(-90) < 0.05);
}

TEST_CASE("a loop validates `time` and the times of its ends before it computes its phase") {
    const Camerad camera;
    Camerad shown;
    const Keys<double> keys{{0, camera}, {1, camera}, {2, camera}, {0, Camerad({1, 0, 0})}};
    CHECK(is_error(play_loop(shown, keys, 0.5), "ascend"));
    CHECK(is_error(play_loop(shown, keys, make_nan()), "time must be finite"));
}

TEST_CASE("where the camera and its focus each move at a constant velocity, the path keeps both at a key") {
    Keys<double> keys;
    for (const double time : {0, 1, 2})
        keys.push_back({time, make_focused_camera<double>({3 * time, 0, 10}, {time, 0, 0})});
    const Camerad before = sample_path(keys, 0.999), after = sample_path(keys, 1.001);
    CHECK(get_max_error((after.position() - before.position()) / 0.002, {3, 0, 0}) < 0.01);
    CHECK(get_max_error((after.focus().value().center - before.focus().value().center) / 0.002, {1, 0, 0}) < 0.01);
}
