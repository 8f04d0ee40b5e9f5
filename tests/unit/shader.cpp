// The uniform block. tests/render runs the shaders.
#include "oracles.hpp"

#include <eyepoint/shader.hpp>

#include <cstddef>

static_assert(sizeof(CameraUniforms) == 704);
static_assert(offsetof(CameraUniforms, depth_mapping) == 592); // the last member of release 0.4
static_assert(std::is_trivially_copyable_v<CameraUniforms>);

TEST_CASE("glsl_source is plain GLSL for use between a #version line and more code") {
    CHECK(glsl_source.starts_with("// eyepoint"));
    CHECK(glsl_source.ends_with("\n#line 1\n"));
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

TEST_CASE("the HLSL and the WGSL have none of what only GLSL accepts") {
    CHECK(hlsl_source.ends_with("\n#line 1\n"));
    CHECK(hlsl_source.contains("column_major float4x4 view;"));
    CHECK_FALSE(hlsl_source.contains("precision highp"));
    CHECK_FALSE(wgsl_source.contains('#'));

    // glslang accepts a constructor with one scalar, which DXC and FXC reject.
    for (const std::string_view constructor : {"float2(", "float3(", "float4("}) {
        for (std::size_t start = 0; (start = hlsl_source.find(constructor, start)) != std::string_view::npos;) {
            start += constructor.size();
            std::size_t end = start;
            for (int depth = 0; depth > 0 || (hlsl_source[end] != ',' && hlsl_source[end] != ')'); ++end)
                depth += int(hlsl_source[end] == '(') - int(hlsl_source[end] == ')');
            CHECK(hlsl_source[end] == ',');
        }
    }
}

namespace {
bool are_identical(const CameraUniforms& a, const CameraUniforms& b) {
    using Floats = std::array<float, sizeof(CameraUniforms) / sizeof(float)>;
    return std::bit_cast<Floats>(a) == std::bit_cast<Floats>(b);
}
} // namespace

TEST_CASE_TEMPLATE("an invalid option of a pass counts as its default", T, float, double) {
    const Camera<T> camera({3, 2, 5}, {0, 0, 0});
    const auto is_ignored = [&](const PassOptions<T>& options) {
        return are_identical(make_uniforms(camera, options), make_uniforms(camera, PassOptions<T>()));
    };
    for (const float value : make_non_finite_values<float>()) {
        CHECK(is_ignored({.origin = V3<T>(T(value))}));
        CHECK(is_ignored({.jitter = {0.5, value}}));
        CHECK(is_ignored({.framebuffer = {value, 600}}));
        CHECK(is_ignored({.clip_plane = Plane<T>{{0, 1, 0}, T(value)}}));
    }
    CHECK(is_ignored({.framebuffer = {1600, 0}}));
    CHECK(is_ignored({.framebuffer = {-1, 1200}}));
    CHECK(is_ignored({.clip_plane = Plane<T>{{0, 0, 0}, 1}}));
    CHECK(is_ignored({.clip_plane = Plane<T>::through(camera.position(), {0, 1, 0})}));
}

TEST_CASE_TEMPLATE("a pass's jitter moves the image by pixels of the framebuffer", T, float, double) {
    Random random(380);
    for (int i = 0; i < 50; ++i) {
        const Camera<T> camera = random.next_camera<T>();
        const glm::vec2 offset(random.next_point(0.5)), framebuffer(camera.viewport() * T(2));
        const CameraUniforms uniforms = make_uniforms(camera, {.jitter = offset, .framebuffer = framebuffer});
        const V2<T> pixel = random.next_pixel(camera);
        const dvec4 point(get_point_at_pixel(camera, pixel, 20), 1);
        const auto to_framebuffer = [&](const glm::mat4& matrix) {
            const dvec4 clip = glm::dmat4(matrix) * point;
            const dvec2 right_down(clip.x, camera.clip_space().y_axis == ClipSpace::YAxis::up ? -clip.y : clip.y);
            return (right_down / clip.w + 1.0) / 2.0 * dvec2(framebuffer);
        };
        CHECK(get_max_error(to_framebuffer(uniforms.view_projection), dvec2(pixel) * 2.0 + dvec2(offset)) < 0.01);
        CHECK(get_max_error(to_framebuffer(uniforms.previous_view_projection), dvec2(pixel) * 2.0) < 0.01);
    }
}

TEST_CASE("a pass's jitter leaves an automatic near plane where it is") {
    Cameraf camera({0, 0.05, 0});
    camera.set_fov(deg(110)); // so that the near plane depends on the viewport's corners
    camera.set_scene({-5, -1, -5}, {5, 0, 5});
    CHECK(make_uniforms(camera, {.jitter = {0.5, 0.5}}).clip_planes.x == camera.z_near());
}

TEST_CASE_TEMPLATE("a pass's clip plane culls the camera's side, whichever way its normal points", T, float, double) {
    for (const Lens<T>& lens : {Lens<T>(), Lens<T>::orthographic(10)}) {
        for (const T sign : {T(-3), T(3)}) {
            const Camera<T> camera = with_lens(Camera<T>({0, -4, 10}, {0, 1, 0}), lens);
            const auto water = Plane<T>::through({0, 1, 0}, {0, sign, 0});
            const CameraUniforms uniforms = make_uniforms(camera, {.origin = {0, 5, 0}, .clip_plane = water});
            CHECK(get_max_error(uniforms.frustum_planes[4], {0, 1, 0, 4}) < 1e-6);
        }
    }
}

TEST_CASE_TEMPLATE("a pass's inverse matrices and depth mapping allow for its jitter and clip plane", T, float,
                   double) {
    Random random(382);
    for (int i = 0; i < 60; ++i) {
        const Camera<T> camera = random.next_camera<T>();
        const auto plane = Plane<T>::through(camera.position() + camera.front() * T(3),
                                             camera.front() + V3<T>(random.next_direction() * 0.2));
        const CameraUniforms uniforms = make_uniforms(camera, {.jitter = {30, -20}, .clip_plane = plane});
        const dvec4 point(get_point_at_pixel(camera, random.next_pixel(camera), 10.7), 1);
        const dvec4 clip = glm::dmat4(uniforms.view_projection) * point, ndc = clip / clip.w;
        const dvec4 restored = glm::dmat4(uniforms.inverse_view_projection) * ndc;
        CHECK(get_max_error(restored / restored.w, point) < 1e-3);

        const dvec4 mapping(uniforms.depth_mapping);
        const double depth = camera.clip_space() == ClipSpace::opengl() ? (ndc.z + 1) / 2 : ndc.z;
        const double mapped = glm::mix(mapping.x, mapping.y, depth) + mapping.z * ndc.x + mapping.w * ndc.y;
        CHECK(get_max_error(camera.lens().is_orthographic() ? mapped : 1 / mapped, 10.7) < 1e-3);
    }
}

TEST_CASE_TEMPLATE("a texture matrix gives the pixel and the depth of a point, with v from row 0", T, float, double) {
    Random random(381);
    for (int i = 0; i < 60; ++i) {
        Camera<T> camera = random.next_camera<T>();
        const std::size_t index = random.next_index(clip_spaces.size());
        camera.set_clip_space(clip_spaces[index]);
        const bool is_row_0_at_bottom = index % 3 == 0; // only in OpenGL
        const dvec3 origin(V3<T>(random.next_point(10)));
        const dvec2 pixel(random.next_pixel(camera));
        const dvec3 point = get_point_at_pixel(camera, V2<T>(pixel), random.next_number(2, 90));

        const dvec4 result = glm::dmat4(make_texture_matrix(camera, V3<T>(origin))) * dvec4(point - origin, 1);
        const dvec2 from_top = pixel / dvec2(camera.viewport());
        const dvec3 expected(from_top.x, is_row_0_at_bottom ? 1 - from_top.y : from_top.y,
                             get_buffer_depth(camera, point));
        CHECK(get_max_error(dvec3(result) / result.w, expected) < 2e-5);
    }
}
