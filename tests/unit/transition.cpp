#include "support.hpp"

#include <eyepoint/framing.hpp>
#include <eyepoint/transition.hpp>

TEST_CASE_TEMPLATE("a transition rotates along the shortest arc", T, float, double) {
    Camera<T> from, to;
    from.set_angles(deg(170), {});
    to.set_angles(deg(-170), {});
    to.set_position({8, 0, 0});
    for (const double t : {0.25, 0.5, 0.75}) {
        CHECK(get_max_error(interpolate(from, to, T(t)).yaw(), 170 + 20 * t) < 1e-9);
        CHECK(get_max_error(interpolate(from, to, T(t)).position(), {8 * t, 0, 0}) == 0);
    }
}

TEST_CASE_TEMPLATE("a level horizon stays level, and rolled cameras turn by the least angle", T, float, double) {
    Random random(100);
    for (int i = 0; i < 200; ++i) {
        const Camera<T> from = random.next_pose<T>(false);
        Camera<T> to = from;
        to.look_at(V3<T>(random.next_point(10)));
        const T t = T(random.next_number(0, 1));
        CHECK(get_max_error(glm::dot(interpolate(from, to, t).right(), from.world_up()), 0) < 10 * eps<T>);

        to.set_angles(to.yaw(), to.pitch(), deg(random.next_number(20, 340)));
        if (get_lean_degrees(to) < 2) continue; // near a pole, that roll is as good as level
        const auto get_rotation_angle = [&](const Camera<T>& camera) {
            return std::acos(glm::min<double>(1, std::abs(double(glm::dot(from.orientation(), camera.orientation())))));
        };
        CHECK(get_max_error(get_rotation_angle(interpolate(from, to, t)), double(t) * get_rotation_angle(to)) < 2e-3);
    }
}

TEST_CASE_TEMPLATE("the image is continuous between any two cameras", T, float, double) {
    Random random(101);
    for (int i = 0; i < 200; ++i) {
        const Camera<T> from = random.next_camera<T>(), to = random.next_camera<T>();
        std::optional<V3<T>> pivot;
        CHOOSE(has_pivot, false, true);
        if (has_pivot) pivot = V3<T>(get_point_at_pixel(from, random.next_pixel(from), 10));
        CHECK(are_identical(interpolate(from, to, 0, pivot), from));
        CHECK(are_identical(interpolate(from, to, 1, pivot), to));
        for (const double t : {0.0, 0.3, 0.5, 1.0}) {
            const Camera<T> here = interpolate(from, to, T(t), pivot);
            const Camera<T> next = interpolate(from, to, T(t == 1 ? t - 1e-5 : t + 1e-5), pivot);
            CHECK_FALSE(are_identical(here, next));
            const V2<T> pixel = random.next_pixel(here);
            const double depth = t == 0 || t == 1 ? 20 : glm::max<double>(20, 2 * double(here.z_near()));
            CHECK(get_max_error(project_to_pixel(next, get_point_at_pixel(here, pixel, depth)) / dvec2(next.viewport()),
                                dvec2(pixel / here.viewport())) < 0.01);
        }
    }
}

TEST_CASE_TEMPLATE("between the two projection types, the focus keeps its size and stays in view", T, float, double) {
    Random random(102);
    for (int i = 0; i < 50; ++i) {
        Camera<T> perspective = random.next_camera<T>();
        const dvec3 focus = get_point_at_pixel(perspective, random.next_pixel(perspective), 20);
        CHECK(make_perspective(perspective, V3<T>(focus), deg(60)));
        Camera<T> ortho = perspective;
        CHECK(make_orthographic(ortho, V3<T>(focus)));
        for (const double t : {0.01, 0.5, 0.9, 0.9999}) {
            for (const Camera<T>& between :
                 {interpolate(perspective, ortho, T(t)), interpolate(ortho, perspective, T(t))}) {
                CHECK(get_max_error(project_to_pixel(between, focus), project_to_pixel(perspective, focus)) < 0.5);
                CHECK(is_in_view(between, focus));
            }
        }
    }
}

TEST_CASE_TEMPLATE("around a pivot, the camera keeps its distance and the pivot its pixel", T, float, double) {
    const Camera<T> front({1, 2, 13}, {1, 2, 3}), behind({1, 8, -5}, {1, 2, 3});
    for (const double t : {0.2, 0.5, 0.8}) {
        const Camera<T> between = interpolate(front, behind, T(t), V3<T>(1, 2, 3));
        CHECK(get_max_error(glm::distance(dvec3(between.position()), {1, 2, 3}), 10) < 1e-5);
        CHECK(get_max_error(project_to_pixel(between, {1, 2, 3}), {400, 300}) < 1e-3);
    }
}

TEST_CASE_TEMPLATE("a Transition ends exactly on its goal, and then stops changing the camera", T, float, double) {
    const Camera<T> from, to = with_lens(Camera<T>({10, 0, 0}, {0, 3, 1}), Lens<T>::orthographic(5, 0, 50));
    for (const int frames : {1, 60, 144}) {
        Camera<T> camera = from;
        Transition transition(from, to, 1);
        for (int frame = 0; frame < frames; ++frame) {
            CHECK_FALSE(transition.done());
            CHECK(transition.update(camera, double(1 / float(frames))));
            if (frame == 0 && frames > 1) CHECK(get_max_error(camera.position(), from.position()) < 1.0 / frames);
        }
        CHECK(transition.done());
        CHECK(are_identical(camera, to));
        camera = from;
        transition.update(camera, 1);
        CHECK(are_identical(camera, from));
    }
    CHECK(Transition<T>().done());
}

TEST_CASE_TEMPLATE("a Transition keeps the camera's viewport, clip space and controls", T, float, double) {
    Camera<T> camera, to({1, 2, 3}, {0, 0, 0});
    Transition transition(camera, to, 1);
    transition.update(camera, 0.5);
    for (Camera<T>* changed : {&camera, &to}) {
        changed->set_viewport(300, 900);
        changed->set_clip_space(ClipSpace::vulkan());
    }
    camera.controls.speed = 7;
    transition.update(camera, 3600);
    CHECK(are_identical(camera, to));
    CHECK(camera.controls.speed == 7);
}

TEST_CASE_TEMPLATE("a transition rejects an invalid time", T, float, double) {
    const Camera<T> from, to({1, 2, 3}, {0, 0, 0});
    Camera<T> camera;
    for (const double bad : {-1.0, make_nan(), make_infinity()}) {
        CHECK(is_error(Transition(from, to, 1).update(camera, bad), "dt"));
        CHECK(is_error(Transition(from, to, bad).update(camera, 1), "seconds"));
    }
    CHECK(are_identical(camera, from));
    CHECK(are_identical(interpolate(from, to, make_nan<T>()), from));
    CHECK(Transition(from, to, 0).update(camera, 0));
    CHECK(are_identical(camera, to));
}

TEST_CASE_TEMPLATE("a transition to a part of the scene keeps that part on the screen", T, float, double) {
    Random random(103);
    for (int i = 0; i < 40; ++i) {
        CHOOSE(starts_orthographic, false, true);
        CHOOSE(switches, false, true);
        CHOOSE(has_pivot, false, true);
        Camera<T> camera({0, 0, 5}, {0, 0, 0});
        if (starts_orthographic) make_orthographic(camera, {0, 0, 0});
        fit(camera, Box<T>{{-50, -1, -1}, {50, 1, 1}});
        Camera<T> goal = camera;
        if (switches)
            CHECK((starts_orthographic ? make_perspective(goal, {0, 0, 0}, deg(40))
                                       : make_orthographic(goal, {0, 0, 0})));
        fit(goal, Box<T>{{44, -1, -1}, {46, 1, 1}});
        Transition transition(camera, goal, 0.6, has_pivot ? std::optional(V3<T>(45, 0, 0)) : std::nullopt);
        while (!transition.done()) {
            transition.update(camera, 1.0 / 60);
            CHECK(is_in_view(camera, {45, 0, 0}));
        }
    }
}

TEST_CASE_TEMPLATE("a transition zooms by equal ratios", T, float, double) {
    const Camera<T> from({0, 0, 1000}, {0, 0, 0}), to({1, 0, 0}, {0, 0, 0});
    for (const double t : {0.25, 0.5, 0.9})
        CHECK(
            get_max_error(glm::length(dvec3(interpolate(from, to, T(t), V3<T>(0)).position())) / std::pow(1000, 1 - t),
                          1) < 1e-5);
}

TEST_CASE_TEMPLATE("without a pivot, a transition zooms evenly on what either end was framed on", T, float, double) {
    const Camera<T> distant({0, 0, 2000}, {0, 0, 0});
    Camera<T> close = distant;
    fit(close, Sphere<T>{V3<T>(0), 1}, 0); // from 2 away
    CHECK(get_max_error(interpolate(distant, close, T(0.5)).position(), {0, 0, std::sqrt(4000)}) < 1e-3);
    CHECK(get_max_error(interpolate(close, distant, T(0.5)).position(), {0, 0, std::sqrt(4000)}) < 1e-3);
}

TEST_CASE_TEMPLATE("between two fovs the model keeps its size, with or without a pivot", T, float, double) {
    const Camera<T> wide = with_lens(Camera<T>({0, 0, 5}, {0, 0, 0}), Lens<T>::perspective(deg(90), T(0.1), T(1000)));
    Camera<T> switched = wide, by_hand({0, 0, 5 / std::tan(glm::radians(0.5))}, {0, 0, 0});
    make_perspective(switched, {0, 0, 0}, deg(1));
    by_hand.set_fov(deg(1));
    for (const Camera<T>& narrow : {switched, by_hand}) {
        for (const std::optional<V3<T>>& pivot : {std::optional(V3<T>(0)), std::optional<V3<T>>()}) {
            for (const double t : {0.1, 0.5, 0.8}) {
                CHECK(get_max_error(project_to_pixel(interpolate(wide, narrow, T(t), pivot), {1, 0, 0}), {460, 300}) <
                      0.05);
                CHECK(get_max_error(project_to_pixel(interpolate(narrow, wide, T(t), pivot), {1, 0, 0}), {460, 300}) <
                      0.05);
                CHECK(is_in_view(interpolate(wide, narrow, T(t), pivot), {1, 0, 0}));
            }
        }
    }
}

TEST_CASE_TEMPLATE("a transition from a noisy top view keeps the horizon", T, float, double) {
    Camera<T> top({0, 10, 0}, {0, 0, 0});
    top.turn_local(deg(0.1), {}, {});
    for (const double t : {0.2, 0.5, 0.8})
        CHECK(get_lean_degrees(interpolate(top, Camera<T>({9, 1, -3}, {0, 0, 0}), T(t))) < 0.2);
}

TEST_CASE_TEMPLATE("a cancelled switch leaves one of the two lenses, the planes, and no jump", T, float, double) {
    const Camera<T> home({3, 2, 5}, {0, 0, 0});
    Camera<T> ortho = home, narrow = home;
    make_orthographic(ortho, {0, 0, 0});
    make_perspective(narrow, {0, 0, 0}, deg(10));
    for (const Camera<T>& goal : {ortho, narrow}) {
        for (const double seconds : {0.0, 0.1, 0.45, 0.7, 0.99}) {
            Camera<T> camera = home;
            Transition transition(camera, goal, 1, seconds < 0.5 ? std::optional(V3<T>(0)) : std::nullopt);
            transition.update(camera, seconds);
            const dvec3 beside(camera.right() + camera.up());
            const dvec2 pixel = project_to_pixel(camera, beside);
            CHECK(transition.cancel(camera));
            CHECK(transition.done());
            if (goal.lens().is_orthographic())
                CHECK(camera.lens().fov_y() == (seconds < 0.5 ? home : goal).lens().fov_y());
            CHECK(get_max_error(project_to_pixel(camera, beside), pixel) < 0.1);
            CHECK(is_in_view(camera, beside));
            if (camera.lens().is_orthographic()) CHECK(get_max_error(camera.position(), home.position()) < 0.01);
            CHECK(make_perspective(camera, {0, 0, 0}, deg(60)));
            CHECK(get_max_error(camera.projection(), home.projection()) == 0);
        }
    }
}

TEST_CASE_TEMPLATE("the focus is interpolated only between two current foci", T, float, double) {
    Camera<T> from({0, 0, 5}), to({8, 0, 5});
    from.set_focus({{0, 0, 0}, 1});
    Camera<T> between = interpolate(from, to, T(0.5));
    CHECK(between.focus() == from.focus());
    CHECK_FALSE(between.is_focus_current());
    to.set_focus({{8, 0, 0}, 1});
    between = interpolate(from, to, T(0.25));
    CHECK(between.focus() == Sphere<T>{{2, 0, 0}, 1});
    CHECK(between.is_focus_current());
}

TEST_CASE_TEMPLATE("the camera orbits a pivot behind it, though it has a focus ahead", T, float, double) {
    const Camera<T> from({0, 0, -5});
    Camera<T> to({-3, 0, -4}, {-6, 0, -8});
    to.set_focus({{-6, 0, -8}, 1});
    CHECK(get_max_error(glm::length(interpolate(from, to, T(0.5), V3<T>(0)).position()), 5) < 1e-5);
}

TEST_CASE_TEMPLATE("toward an orthographic view the fov narrows evenly, unless a deep scene needs more distance", T,
                   float, double) {
    const Camera<T> perspective = with_lens(Camera<T>({0, 0, 10}), Lens<T>::perspective(deg(90)));
    Camera<T> ortho = perspective;
    make_orthographic(ortho, {0, 0, 0});
    Camera<T> close = ortho, shallow = ortho, tall = perspective;
    close.zoom(40);
    shallow.set_scene({{0, 0, 0}, 1});
    for (const Camera<T>& goal : {close, shallow})
        CHECK(get_max_error(interpolate(perspective, goal, T(0.5)).lens().height(), 1) < 1e-5);

    tall.set_scene({{0, 0, 0}, 1000}); // the camera starts inside it, and leaves it smoothly
    ortho.set_scene(tall.scene());
    CHECK(get_max_error(interpolate(tall, ortho, T(0.001)).position().z, 10) < 0.1);
    CHECK(get_max_error(interpolate(tall, ortho, T(0.5)).position().z, std::sqrt(10 * 1100)) < 0.1);
}

TEST_CASE_TEMPLATE("cameras with the same roll turn about world up", T, float, double) {
    Camera<T> from({0, 0, 5}), to({8, 0, 5});
    from.set_angles(deg(20), deg(10), deg(40));
    to.set_angles(deg(100), deg(50), deg(40));
    const V3<T> bad(make_nan<T>());
    Camera<T> moved_camera = from;
    CHECK(Transition(from, to, 1, bad).update(moved_camera, 0.5));
    for (const Camera<T>& camera : {interpolate(from, to, T(0.5), bad), moved_camera}) {
        CHECK(get_max_error(camera.yaw(), 60) < 3e-10);
        CHECK(get_max_error(camera.pitch(), 30) < 3e-10);
        CHECK(get_max_error(camera.roll(), 40) < 3e-10);
        CHECK(get_max_error(camera.position(), {4, 0, 5}) < 1e-5);
    }
}

TEST_CASE_TEMPLATE("with no focus in front of the camera, finish_lens changes only the lens", T, float, double) {
    const Camera<T> start({0, 0, 10});
    Camera<T> shifted({5, 0, 10}), narrow = start;
    Lens<T> lens;
    lens.shift.x = T(0.5);
    CHECK(shifted.set_lens(lens));
    narrow.set_fov(deg(20));
    // The first transition has no focus. In the second, the user turns away from it.
    const std::pair<Transition<T>, Angle> transitions[] = {{{start, shifted, 1}, deg(0)},
                                                           {{start, narrow, 1, V3<T>(0)}, deg(180)}};
    for (auto [transition, turn] : transitions) {
        Camera<T> camera = start;
        transition.update(camera, 0.5);
        camera.turn(turn, {});
        const V3<T> position = camera.position();
        CHECK(transition.finish_lens(camera));
        CHECK(camera.position() == position);
        CHECK(camera.lens().fov_y() == transition.goal().lens().fov_y());
        CHECK(camera.lens().shift == transition.goal().lens().shift);
    }
}

TEST_CASE_TEMPLATE("between the top and the bottom view, the camera passes the horizon upright", T, float, double) {
    for (int yaw = -180; yaw < 180; yaw += 15) {
        for (const double pitch : {90.0, 90.5}) { // an imported view may be slightly past the pole
            Camera<T> top, bottom;
            top.set_angles(deg(yaw), deg(-pitch));
            bottom.set_angles(deg(yaw / 2.0), deg(pitch));
            CHECK(get_max_error(interpolate(top, bottom, T(0.5)).up(), {0, 1, 0}) < 1e-6);
            CHECK(get_max_error(interpolate(bottom, top, T(0.5)).up(), {0, 1, 0}) < 1e-6);
        }
    }
}

TEST_CASE_TEMPLATE("a camera that has rotated through the pole keeps a level horizon in a transition", T, float,
                   double) {
    Camera<T> looped, upright;
    looped.set_angles(deg(10), deg(130));
    upright.set_angles(deg(100), deg(-89.5), deg(40)); // level within the tolerance at a pole
    CHECK(get_lean_degrees(interpolate(looped, upright, T(0.5))) < 1);
    CHECK(get_lean_degrees(interpolate(upright, looped, T(0.5))) < 1);
}

TEST_CASE_TEMPLATE("with no focus, a switch to orthographic keeps the plane that has one size in both views", T, float,
                   double) {
    Camera<T> from = make_plain_camera<T>(); // 20 units high at z = 0
    from.set_position({0, 0, 10});
    const Camera<T> to = with_lens(Camera<T>({0, 0, 50}), Lens<T>::orthographic(20));
    for (const double t : {0.25, 0.5, 0.75}) {
        CHECK(get_max_error(project_to_pixel(interpolate(from, to, T(t)), {5, 0, 0}), {550, 300}) < 0.01);
        CHECK(get_max_error(project_to_pixel(interpolate(to, from, T(t)), {5, 0, 0}), {550, 300}) < 0.01);
    }
}

TEST_CASE_TEMPLATE("a blend around a moving pivot is the blend around a fixed one, translated", T, float, double) {
    const V3<T> pivot(7, 1, -3), step(2, 0, 1);
    const Camera<T> from(pivot + V3<T>(0, 2, 9), pivot), to(pivot + V3<T>(4, 1, 0), pivot);
    Camera<T> moved_goal = to;
    moved_goal.translate(step);

    Transition<T> fixed(from, to, 1, pivot), moving = fixed;
    moving.set_goal(moved_goal, pivot + step);
    Camera<T> expected = from, actual = from;
    CHECK(fixed.update(expected, 0.4));
    CHECK(moving.update(actual, 0.4));
    CHECK(get_max_error(actual.position(), dvec3(expected.position() + step)) < 1e-4);
}

TEST_CASE_TEMPLATE("a cancelled orthographic transition stores the fov of its nearer end", T, float, double) {
    const auto make_view = [](double fov_y, T height) {
        return with_lens(Camera<T>(), Lens<T>::perspective(deg(fov_y)).with_height(height));
    };
    Camera<T> camera = make_view(30, 2);
    Transition<T> transition(camera, make_view(80, 4), 1);
    CHECK(transition.update(camera, 0.2));
    CHECK(transition.cancel(camera));
    CHECK(camera.lens().perspective_fov_y == deg(30));
}

TEST_CASE_TEMPLATE("an interpolated camera has a scene that covers those of both ends", T, float, double) {
    Camera<T> from, to;
    from.set_scene({{-10, 0, 0}, 1});
    to.set_scene({{10, 0, 0}, 1});
    const Sphere<T> scene = interpolate(from, to, T(0.5)).scene().value_or(Sphere<T>{});
    CHECK(get_max_error(scene.center, {0, 0, 0}) < 1e-5);
    CHECK(get_max_error(scene.radius, 11.0) < 1e-5);
}

TEST_CASE_TEMPLATE("a move forward with almost the same fov has a constant speed", T, float, double) {
    Camera<T> to({0, 0, -10});
    to.set_fov(deg(60.001));
    CHECK(get_max_error(interpolate(Camera<T>(), to, T(0.25)).position(), {0, 0, -2.5}) < 1e-6);
}

TEST_CASE("a cancel that cannot make a clip plane automatic is an error with no effect") {
    // The near plane clips the focus, and the far plane alone would put the projection out of range.
    Cameraf camera = with_lens(Cameraf(), Lensf::orthographic(1, 1, 4.2e17f));
    camera.set_focus({{0, 0, 5}, 0});
    Transition transition(camera, with_lens(camera, Lensf::orthographic(1, 2, 4.2e17f)), 1);
    CHECK(transition.update(camera, 0.2));
    const Cameraf before = camera;
    CHECK(is_error(transition.cancel(camera), "range"));
    CHECK(are_identical(camera, before));
}
