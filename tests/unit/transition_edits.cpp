// A transition whose goal moves, or whose camera is changed on the way.
#include "rig.hpp"

#include <eyepoint/transition.hpp>

TEST_CASE_TEMPLATE("a transition ignores the goal's held keys", T, float, double) {
    Camera<T> camera, goal({1, 2, 3});
    goal.move(Direction::up);
    Transition transition(camera, goal, 1);
    CHECK(transition.update(camera, 1));
    CHECK(camera.update(1));
    CHECK(get_max_error(camera.position(), {1, 2, 3}) == 0);
    camera.set_clip_planes(2, T(9));
    const Camera<T> arrived = camera;
    CHECK(transition.cancel(camera));
    CHECK(transition.finish_lens(camera));
    CHECK(are_identical(camera, arrived));
}

TEST_CASE_TEMPLATE("planes that are fixed just before a transition is interrupted persist", T, float, double) {
    for (const bool cancels : {false, true}) {
        Camera<T> camera;
        Transition transition(camera, Camera<T>({1, 2, 3}), 1);
        transition.update(camera, 0.3);
        camera.set_clip_planes(2, T(9));
        CHECK((cancels ? transition.cancel(camera) : transition.finish_lens(camera)));
        CHECK(has_planes(camera, 2, 9));
    }
}

TEST_CASE_TEMPLATE("a cancelled orthographic transition stores the perspective planes of the nearer end", T, float,
                   double) {
    Camera<T> camera({0, 0, 5}), goal = camera;
    camera.set_clip_planes(1, T(50));
    make_orthographic(camera, {0, 0, 0});
    make_orthographic(goal, {0, 0, 0});
    Transition transition(camera, goal, 1);
    transition.update(camera, 0.1);
    transition.cancel(camera);
    CHECK(make_perspective(camera, {0, 0, 0}, deg(60)));
    CHECK(has_planes(camera, 1, 50));
}

TEST_CASE("a viewport that is invalid for the goal's lens is rejected without advancing the time") {
    Cameraf camera;
    Transition transition(camera, with_lens(camera, Lensf::perspective(deg(1e-11))), 1);
    camera.set_viewport(8e6, 6e6);
    CHECK(is_error(transition.update(camera, 5), "range"));
    CHECK_FALSE(transition.done());
}

TEST_CASE_TEMPLATE("a transition is continuous while its goal's roll passes 180 degrees", T, float, double) {
    Camera<T> camera, goal;
    goal.set_angles({}, {}, deg(160));
    Transition transition(camera, goal, 1);
    transition.update(camera, 0.5);
    for (const double roll : {170, 190, 200}) {
        goal.set_angles({}, {}, deg(roll));
        transition.set_goal(goal);
        transition.update(camera, 0);
        CHECK(get_max_error(camera.roll(), roll / 2) < 1e-6);
    }
}

TEST_CASE_TEMPLATE("the focus follows a goal that moves during a projection switch, for any viewport", T, float,
                   double) {
    Camera<T> camera = with_lens(Camera<T>({0, 0, 5}), Lens<T>::perspective(deg(90))), goal = camera;
    make_orthographic(goal, {0, 0, 0});
    Transition transition(camera, goal, 1);
    goal.translate({8, 0, 0});
    goal.set_viewport(100, 50);
    transition.set_goal(goal);
    CHECK(get_max_error(transition.goal().viewport(), {800, 600}) == 0);
    transition.update(camera, 0.5);
    CHECK(get_max_error(project_to_pixel(camera, {5, 0, 0}), {460, 300}) < 0.01);
}

TEST_CASE_TEMPLATE("a focus that is set during a transition is kept", T, float, double) {
    Camera<T> camera;
    Transition transition(camera, Camera<T>({1, 2, 3}), 1);
    transition.update(camera, 0.3);
    camera.set_focus({{0, 0, -9}, 2});
    transition.update(camera, 1);
    CHECK(bool(camera.focus() == Sphere<T>{{0, 0, -9}, 2}));
}

TEST_CASE_TEMPLATE("a transition that is cancelled before it began leaves the camera alone", T, float, double) {
    Camera<T> camera;
    Transition transition(camera, Camera<T>({1, 2, 3}), 1);
    camera.set_clip_planes(2, T(9));
    CHECK(transition.cancel(camera));
    CHECK(has_planes(camera, 2, 9));
}
