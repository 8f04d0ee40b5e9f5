#include "support.hpp"

TEST_CASE_TEMPLATE("a pixel's ray depends on neither the far plane nor the clip space", T, float, double) {
    for (const ClipSpace clip_space : clip_spaces) {
        for (const T z_far : {T(1000), T(1e8), make_infinity<T>()}) {
            Camera<T> camera = with_lens(Camera<T>(), Lens<T>::perspective(deg(90), T(0.1), z_far));
            camera.set_clip_space(clip_space);
            CHECK(get_max_error(camera.ray({600, 150}).direction, {0.512148, 0.384111, -0.768221}) < 1e-6);
            CHECK(get_max_error(camera.ray({600, 150}).origin, {0, 0, 0}) == 0);
        }
    }
}

TEST_CASE_TEMPLATE("pixels run from the top left under every clip space", T, float, double) {
    Camera<T> camera = make_plain_camera<T>();
    for (const ClipSpace clip_space : clip_spaces) {
        camera.set_clip_space(clip_space);
        CHECK(get_max_error(project_to_pixel(camera, {0, 1, -2}), {400, 150}) < 1e-4);
        const dvec4 clip = glm::dmat4(camera.view_projection()) * dvec4(0, 1, -2, 1);
        CHECK(get_max_error(clip.y / clip.w, clip_space.y_axis == ClipSpace::YAxis::down ? -0.5 : 0.5) < 1e-6);
    }
}

TEST_CASE_TEMPLATE("a point at or behind a perspective camera has no pixel", T, float, double) {
    const Camera<T> camera = make_plain_camera<T>();
    CHECK_FALSE(camera.project({1, 0, 2}));
    CHECK_FALSE(camera.project({1, 0, 0}));
    CHECK_FALSE(camera.project({0, 0, 0}));
    CHECK(get_max_error(with_lens(camera, Lens<T>::orthographic(6, -10, 10)).project({1, 0, 2}), {500, 300, 0.4}) <
          1e-4);
}

TEST_CASE_TEMPLATE("with an infinite far plane, the far depth unprojects to no point", T, float, double) {
    Camera<T> camera = with_lens(Camera<T>(), Lens<T>::perspective(deg(90), T(0.1)));
    camera.set_clip_space(ClipSpace::vulkan());
    CHECK(get_max_error(camera.project({0, 0, -0.1}), {400, 300, 0}) < 1e-6);
    CHECK_FALSE(camera.unproject({10, 10}, 1));
    camera.set_clip_space(ClipSpace::vulkan().reversed());
    CHECK(get_max_error(camera.project({0, 0, -0.1}), {400, 300, 1}) < 1e-6);
    CHECK_FALSE(camera.unproject({10, 10}, 0));
    CHECK(get_max_error(camera.unproject({400, 300}, T(1e-9)), {0, 0, -1e8}) < 100);
}

TEST_CASE_TEMPLATE("project is the viewport transform of the matrices; unproject and ray undo it", T, float, double) {
    Random random(30);
    for (int i = 0; i < 500; ++i) {
        const Camera<T> camera = random.next_camera<T>();
        const V2<T> pixel = random.next_pixel(camera);
        const V3<T> point(get_point_at_pixel(camera, pixel, random.next_number(2, 20)));
        CHECK(get_max_error(glm::length(dvec3(camera.ray(pixel).direction)), 1) < 10 * eps<T>);

        const glm::dmat4 view(camera.view()), projection(camera.projection());
        const dvec4 viewport(0, 0, camera.viewport().x, camera.viewport().y);
        dvec3 expected = camera.clip_space() == ClipSpace::opengl()
                             ? glm::projectNO(dvec3(point), view, projection, viewport)
                             : glm::projectZO(dvec3(point), view, projection, viewport);
        if (camera.clip_space().y_axis == ClipSpace::YAxis::up) expected.y = viewport.w - expected.y;
        const V3<T> projected = camera.project(point).value_or(V3<T>(-1));
        CHECK(get_max_error(dvec2(expected), pixel) < 1e5 * eps<T>);
        CHECK(get_max_error(projected, expected) < 1e5 * eps<T>);
        CHECK(get_max_error(projected.z, expected.z) < 20 * eps<T>);
        CHECK(get_max_error(camera.unproject(V2<T>(projected), projected.z), point) < 1e4 * eps<T>);
    }
}

TEST_CASE_TEMPLATE("an orthographic ray starts on the near plane", T, float, double) {
    const Ray<T> ray = with_lens(Camera<T>(), Lens<T>::orthographic(6, -10, 10)).ray({600, 150});
    CHECK(get_max_error(ray.origin, {2, 1.5, 10}) < 1e-6);
    CHECK(get_max_error(ray.direction, {0, 0, -1}) == 0);
}

TEST_CASE_TEMPLATE("a depth beyond infinity has no point", T, float, double) {
    const Camera<T> camera = with_lens(Camera<T>(), Lens<T>::perspective(deg(60), 1));
    CHECK_FALSE(camera.unproject({400, 300}, T(1.5)));
}

TEST_CASE_TEMPLATE("get_point lies at a distance along the ray", T, float, double) {
    const Ray<T> ray{{1, 2, 3}, {0, 0, -1}};
    CHECK(get_max_error(ray.get_point(5), {1, 2, -2}) == 0);
}
