// The uniform block. tests/render runs the GLSL.
#include "support.hpp"

#include <eyepoint/shader.hpp>

static_assert(sizeof(CameraUniforms) == 7 * 64 + 10 * 16);
static_assert(std::is_trivially_copyable_v<CameraUniforms>);

TEST_CASE("glsl_source is plain GLSL that can follow a #version line, and precede more code") {
    CHECK(glsl_source.starts_with("// eyepoint"));
    CHECK(glsl_source.ends_with('\n'));
    CHECK(std::strlen(&glsl_source.front()) == glsl_source.size());
    CHECK_FALSE(glsl_source.contains("#version"));
    CHECK_FALSE(glsl_source.contains('"'));
}

TEST_CASE_TEMPLATE("the block holds the camera's matrices, relative to the origin", T, float, double) {
    Random random(330);
    for (int i = 0; i < 50; ++i) {
        const Camera<T> camera = random.next_camera<T>(), previous = random.next_camera<T>();
        const V3<T> origin(random.next_point(10));
        const glm::dmat4 to_world = glm::translate(glm::dmat4(1), dvec3(origin)), from_world = glm::inverse(to_world);
        const CameraUniforms uniforms = make_uniforms(camera, previous, origin);
        CHECK(get_max_error(uniforms.view, glm::dmat4(camera.view()) * to_world) < 1e-5);
        CHECK(get_max_error(uniforms.projection, camera.projection()) < 1e-6);
        CHECK(get_max_error(uniforms.view_projection, glm::dmat4(camera.view_projection()) * to_world) < 1e-4);
        CHECK(get_max_error(uniforms.inverse_view, from_world * glm::dmat4(camera.inverse_view())) < 1e-5);
        CHECK(get_max_error(uniforms.inverse_projection, camera.inverse_projection()) < 1e-4);
        CHECK(get_max_error(uniforms.inverse_view_projection,
                            from_world * glm::dmat4(camera.inverse_view_projection())) < 1e-4);
        CHECK(get_max_error(uniforms.previous_view_projection, glm::dmat4(previous.view_projection()) * to_world) <
              1e-4);
        CHECK(get_max_error(uniforms.position, dvec4(camera.position() - origin, 1)) < 1e-5);
    }
}

TEST_CASE_TEMPLATE("the block holds the viewport, the planes and the depth mapping", T, float, double) {
    Camera<T> camera({0, 0, 7});
    camera.set_clip_planes(2, T(10));
    CameraUniforms uniforms = make_uniforms(camera, {0, 0, 3});
    CHECK(get_max_error(uniforms.viewport, {800, 600, 1.0 / 800, 1.0 / 600}) < 1e-9);
    CHECK(get_max_error(uniforms.clip_planes, {2, 10, 0, 0}) == 0);
    CHECK(get_max_error(uniforms.depth_mapping, {0.5, 0.1, 0, 0}) < 1e-7);
    CHECK(get_max_error(uniforms.frustum_planes[4], {0, 0, -1, 2}) < 1e-4);
    CHECK(get_max_error(uniforms.frustum_planes[5], {0, 0, 1, 6}) < 1e-4);
    CHECK(get_max_error(uniforms.previous_view_projection, uniforms.view_projection) < 1e-6);

    camera.set_z_far({});
    uniforms = make_uniforms(camera, V3<T>(make_nan<T>()));
    CHECK(uniforms.clip_planes.y == 1e15f);
    CHECK(is_finite_number(double(uniforms.frustum_planes[5].w)));
    CHECK(get_max_error(uniforms.position, {0, 0, 7, 1}) == 0);
    CHECK(make_uniforms(with_lens(camera, Lens<T>::orthographic(1))).clip_planes.z == 1);
}

TEST_CASE("an origin leaves automatic planes where they are") {
    Camerad camera({6.4e6, 0, 5000});
    camera.set_scene({{6.4e6, 0, 0}, 2000});
    CHECK(get_max_error(make_uniforms(camera, camera.position()).projection, camera.projection()) < 1e-5);
}
