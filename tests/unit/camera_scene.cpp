// The scene's sphere and box, and all that carries them.
#include "rig.hpp"

#include <eyepoint/transition.hpp>

namespace {
template <class T> bool has_scene_box(const Camera<T>& camera, const dvec3& low, const dvec3& high) {
    const std::optional<SceneBounds<T>> scene = camera.scene_bounds();
    return scene && get_max_error(scene->min, low) + get_max_error(scene->max, high) < 1e-5;
}
} // namespace

TEST_CASE_TEMPLATE("a box gives the scene its circumscribed sphere", T, float, double) {
    Camera<T> camera;
    CHECK(camera.set_scene({1, 2, 3}, {3, 6, 7}));
    CHECK(camera.scene_bounds() == SceneBounds<T>{{{2, 4, 5}, 3}, {1, 2, 3}, {3, 6, 7}});
    CHECK(camera.scene() == Sphere<T>{{2, 4, 5}, 3});
}

TEST_CASE_TEMPLATE("a sphere gives the scene its circumscribed cube", T, float, double) {
    Camera<T> camera;
    CHECK(camera.set_scene({{1, 2, 3}, 4}));
    CHECK(camera.scene_bounds() == SceneBounds<T>{{{1, 2, 3}, 4}, {-3, -2, -1}, {5, 6, 7}});
    CHECK(camera.set_scene_bounds({}));
    CHECK_FALSE(camera.scene());
}

TEST_CASE("a sphere at the limit of the range is a valid scene") {
    Cameraf camera;
    CHECK(camera.set_scene({{1e18f, -1e18f, 0}, 1e18f}));
}

TEST_CASE_TEMPLATE("invalid scene bounds are rejected with their cause", T, float, double) {
    Camera<T> camera;
    camera.set_scene({0, 0, 0}, {1, 1, 1});
    const Camera<T> before = camera;
    CHECK(is_error(camera.set_scene({0, 2, 0}, {1, 1, 1}), "inverted"));
    CHECK(is_error(camera.set_scene_bounds({{{0, 0, 0}, 1}, {0, 0, 2}, {1, 1, 1}}), "inverted"));
    CHECK(is_error(camera.set_scene_bounds({{{0, 0, 0}, -1}, {0, 0, 0}, {1, 1, 1}}), "radius"));
    for (const T value : make_non_finite_values<T>()) {
        CHECK(is_error(camera.set_scene({value, 0, 0}, {1, 1, 1}), "the box must be finite"));
        CHECK(is_error(camera.set_scene({0, 0, 0}, {1, value, 1}), "the box must be finite"));
        CHECK(is_error(camera.set_scene({{0, 0, value}, 1}), "sphere"));
    }
    CHECK(are_identical(camera, before));
}

TEST_CASE_TEMPLATE("each fit extends the scene's box", T, float, double) {
    Camera<T> camera;
    fit(camera, Box<T>{{-4, 0, -2}, {6, 1, 2}});
    CHECK(has_scene_box(camera, {-4, 0, -2}, {6, 1, 2}));
    fit(camera, Sphere<T>{{0, 3, -2}, 1});
    CHECK(has_scene_box(camera, {-4, 0, -3}, {6, 4, 2}));
}

TEST_CASE("the scene's box converts between float and double") {
    Camerad camera;
    camera.set_scene({-4, 0, -2}, {6, 1, 2});
    CHECK(has_scene_box(Cameraf(camera), {-4, 0, -2}, {6, 1, 2}));
    CHECK(has_scene_box(Camerad(Cameraf(camera)), {-4, 0, -2}, {6, 1, 2}));
}

TEST_CASE_TEMPLATE("a transition's scene has the box around those of both ends", T, float, double) {
    Camera<T> from({0, 5, 20}), to({10, 5, 20});
    from.set_scene({-4, 0, -2}, {6, 1, 2});
    to.set_scene({0, 0, 0}, {9, 1, 1});
    CHECK(has_scene_box(interpolate(from, to, T(0.5)), {-4, 0, -2}, {9, 1, 2}));

    Transition transition(from, to, 1);
    transition.update(from, 1);
    CHECK(has_scene_box(from, {-4, 0, -2}, {9, 1, 2}));
}

TEST_CASE_TEMPLATE("a transition keeps a change of only the scene's box", T, float, double) {
    Camera<T> camera({0, 5, 20});
    camera.set_scene({{0, 0, 0}, 3});
    Camera<T> goal = camera;
    goal.translate({10, 0, 0});
    Transition transition(camera, goal, 1);
    transition.update(camera, 0.5);
    camera.set_scene_bounds({*camera.scene(), {-2, 0, -2}, {2, 1, 2}});
    transition.update(camera, 0.5);
    CHECK(has_scene_box(camera, {-2, 0, -2}, {2, 1, 2}));
}

TEST_CASE_TEMPLATE("just outside the scene, no corner of the near plane reaches it", T, float, double) {
    Random random(302);
    for (int i = 0; i < 300; ++i) {
        CHOOSE(unit, 0.001, 1.0, 1000.0);
        CHOOSE(fov, 60.0, 110.0, 140.0);
        Camera<T> camera = random.next_pose<T>();
        camera.set_viewport(1280, 720);
        camera.set_clip_space(clip_spaces[random.next_index(clip_spaces.size())]);
        Lens<T> lens = Lens<T>::perspective(deg(fov));
        if (random.next_bool(0.3)) lens.shift = V2<T>(dvec2(random.next_point(0.8)));
        CHECK(camera.set_lens(lens));
        camera.set_scene(V3<T>(dvec3(-5, -1, -5) * unit), V3<T>(dvec3(5, 0, 5) * unit));
        camera.set_position(V3<T>(dvec3(1, random.next_number(0.07, 0.5), 2) * unit));
        if (random.next_bool(0.5)) camera.set_focus({V3<T>(dvec3(-5, 0, -5) * unit), 0});

        for (const dvec2& pixel : {dvec2(0, 0), dvec2(1280, 0), dvec2(0, 720), dvec2(1280, 720)})
            CHECK(get_point_at_pixel(camera, V2<T>(pixel), double(camera.z_near())).y > 0);
    }
}

TEST_CASE_TEMPLATE("at the scene's surface, the near plane stops at a thousandth of its radius", T, float, double) {
    Camera<T> camera({0, 0, 2.00001});
    camera.set_scene({-1, -2, -2}, {1, 2, 2});
    CHECK(get_max_error(camera.z_near(), 0.003) < 1e-6);
}

TEST_CASE_TEMPLATE("fov_y is that of the unshifted lens", T, float, double) {
    Lens<T> lens;
    lens.shift.y = T(0.8);
    const Camera<T> camera = with_lens(Camera<T>(), lens);
    const double cosine = double(glm::dot(camera.ray({400, 0}).direction, camera.ray({400, 600}).direction));
    CHECK(camera.fov_y() == deg(60));
    CHECK(get_max_error(glm::degrees(std::acos(cosine)), 52.7) < 0.05);
}

TEST_CASE_TEMPLATE("an extreme telephoto lens keeps its near plane in front of the focus", T, float, double) {
    Camera<T> camera;
    camera.set_fov(deg(0.0005));
    camera.set_focus({{0, 0, -10}, 0});
    CHECK(camera.z_near() > 1);
    CHECK(is_in_view(camera, {0, 0, -5.1}));
}

TEST_CASE_TEMPLATE("an orthographic far plane behind the camera keeps the near plane behind it", T, float, double) {
    const Camera<T> camera = with_lens(Camera<T>(), Lens<T>::orthographic(10).with_z_far(-5000));
    CHECK(is_in_view(camera, {0, 0, 5100}));
}
