// A camera as a uniform block, and the functions that use it in GLSL, HLSL and WGSL.
#pragma once

#include "detail/shader_sources.hpp"
#include "frustum.hpp"
#include "views.hpp"

#include <string_view>

namespace eyepoint {

/// All that a shader needs of a camera, in 704 bytes. It has only mat4 and vec4, so std140, std430, an HLSL cbuffer and
/// WGSL match it. Its type in a shader is EyepointCamera.
struct CameraUniforms {
    /// The camera's matrices of the same names. The projections include the pass's jitter and clip plane.
    glm::mat4 view, projection, view_projection, inverse_view, inverse_projection, inverse_view_projection;
    /// view_projection of the previous frame's camera, without jitter.
    glm::mat4 previous_view_projection;
    /// The camera's position, with w = 1.
    glm::vec4 position;
    /// As Frustum::planes(), with the jitter. A clip plane replaces the near plane.
    glm::vec4 frustum_planes[6];
    /// The width, the height and their reciprocals, in the units of set_viewport.
    glm::vec4 viewport;
    /// z_near; z_far, or 1e15 if there is none; 1 if orthographic, or else 0; and 0.
    glm::vec4 clip_planes;
    /// The view depth where the depth buffer holds 0 and 1, inverted if perspective; then the gradient of that over NDC
    /// x and y, which is 0 without a clip plane.
    glm::vec4 depth_mapping;
    /// From this frame's view space to the previous frame's clip space, without jitter.
    glm::mat4 previous_clip_from_view;
    /// The width, the height and their reciprocals, in pixels.
    glm::vec4 framebuffer;
    /// The jitter in NDC; the change of the texture coordinate v for each unit of NDC y; and the far plane's NDC z.
    glm::vec4 ndc_mapping;
};

/// What a render pass adds to its camera: `make_uniforms(camera, {.previous = last_camera, .jitter = halton(frame)})`.
/// An invalid option counts as its default.
template <class T = float> struct PassOptions {
    /// The previous frame's camera, without jitter, for motion vectors. By default the camera is still.
    std::optional<Camera<T>> previous{};
    /// World positions in the block are relative to this point, for camera-relative rendering from a Camerad.
    glm::vec<3, T> origin{0};
    /// Moves the image right and down, in pixels of the framebuffer and by at most its size, for TAA.
    glm::vec2 jitter{0};
    /// The framebuffer's size in pixels, if that is not the viewport's.
    glm::vec2 framebuffer{0};
    /// An oblique near plane in world space, as for a reflection. It clips and culls the camera's side.
    std::optional<Plane<T>> clip_plane{};
};

using PassOptionsf = PassOptions<float>;
using PassOptionsd = PassOptions<double>;

/// The block for one render pass of `camera`.
template <class T> CameraUniforms make_uniforms(const Camera<T>& camera, const PassOptions<ScalarOf<T>>& options);
/// The block for a pass whose only option is `origin`.
template <class T> CameraUniforms make_uniforms(const Camera<T>& camera, Vec3Of<T> origin = Vec3Of<T>(0));
/// The block for a pass whose only options are the previous frame's camera and `origin`.
template <class T> CameraUniforms make_uniforms(const Camera<T>& camera, const Camera<T>& previous_camera,
                                                Vec3Of<T> origin = Vec3Of<T>(0));

/// The matrix from world positions, relative to `origin`, to the u, v and depth at which `camera` renders them, times
/// w. It is for a lookup in a shadow map or a reflection, in any clip space. An invalid origin counts as 0.
template <class T> glm::mat4 make_texture_matrix(const Camera<T>& camera, Vec3Of<T> origin = Vec3Of<T>(0));

/// The text of shader.glsl: EyepointCamera and its functions, with no #version line and no uniform declaration.
/// It ends with `#line 1`, so that the code after it keeps its line numbers. Its data() is null-terminated.
inline constexpr std::string_view glsl_source = detail::glsl_text;
/// The text of shader.hlsl, and `#line 1`. Its data() is null-terminated.
inline constexpr std::string_view hlsl_source = detail::hlsl_text;
/// The text of shader.wgsl, which may come before or after the code that uses it. Its data() is null-terminated.
inline constexpr std::string_view wgsl_source = detail::wgsl_text;

// ---- Definitions. Everything is offset and multiplied in double, and only then rounded to float.

namespace detail {

// A pass's projection and its inverse.
struct PassProjection {
    glm::dmat4 matrix, inverse;
    glm::dvec4 depth_mapping;
};

template <class T> PassProjection get_pass_projection(const Camera<T>& camera) {
    const auto [at_0, at_1] = compute_depth_mapping(camera);
    return {glm::dmat4(camera.projection()), glm::dmat4(camera.inverse_projection()), {at_0, at_1, 0, 0}};
}

// Empty where oblique_projection() is.
template <class T> std::optional<PassProjection> make_oblique_pass(const Camera<T>& camera, const Plane<T>& plane) {
    const std::optional<Mat4Of<T>> matrix = oblique_projection(camera, plane);
    if (!matrix) return {};
    PassProjection projection{glm::dmat4(*matrix), glm::dmat4(camera.inverse_projection()), {}};

    // Only the row for clip z is new. So is one row of the inverse: that for the quantity of a DepthMapping, which is
    // view-space w, or -z if orthographic. Solve the first for the second.
    const int unknown = camera.lens().is_orthographic() ? 2 : 3;
    const glm::dvec4 z_row = glm::transpose(projection.matrix)[2];
    glm::dvec4 inverse_row(0);
    for (int column = 0; column < 4; ++column) {
        projection.inverse[column][unknown] = 0;
        inverse_row[column] = ((column == 2 ? 1 : 0) - glm::dot(z_row, projection.inverse[column])) / z_row[unknown];
        projection.inverse[column][unknown] = inverse_row[column];
    }
    if (!is_finite(glm::vec4(inverse_row))) return {};
    const glm::dvec4 row = camera.lens().is_orthographic() ? -inverse_row : inverse_row;
    projection.depth_mapping = {row.w + row.z * get_min_ndc_z(camera.clip_space()), row.w + row.z, row.x, row.y};
    return projection;
}

// The plane of a valid oblique projection, normalized, with the side that shows as the positive one.
template <class T> glm::dvec4 orient_clip_plane(const Camera<T>& camera, const Plane<T>& plane) {
    const glm::dvec4 normalized = try_normalize_plane(plane).value_or(glm::dvec4(0));
    return normalized * get_visible_side(camera, normalized);
}

inline glm::vec4 offset_plane(const glm::dvec4& plane, const glm::dvec3& origin) {
    constexpr double max_offset = double(max_finite<float>) / 4; // an infinite far plane's exceeds float
    return {glm::dvec3(plane), glm::min<double>(get_signed_distance(plane, origin), max_offset)};
}

// Adds `offset` to NDC x and y.
inline void translate_ndc(PassProjection& projection, const glm::dvec2& offset) {
    for (int column = 0; column < 4; ++column)
        projection.matrix[column] += glm::dvec4(offset * projection.matrix[column].w, 0, 0);
    projection.inverse[3] -= projection.inverse[0] * offset.x + projection.inverse[1] * offset.y;
    const double depth_change = projection.depth_mapping.z * offset.x + projection.depth_mapping.w * offset.y;
    projection.depth_mapping -= glm::dvec4(depth_change, depth_change, 0, 0);
}

// PassOptions with valid values, and without a copy of the previous camera.
template <class T> struct Pass {
    const Camera<T>& previous;
    Vec3Of<T> origin;
    glm::dvec2 framebuffer;
    glm::dvec2 jitter{0}; // right and down, as a fraction of the framebuffer
    std::optional<Plane<T>> clip_plane{};
};

template <class T> Vec3Of<T> get_valid_origin(const glm::vec<3, T>& origin) {
    return is_in_range(origin) ? origin : Vec3Of<T>(0);
}

template <class T> CameraUniforms compute_uniforms(const Camera<T>& camera, const Pass<T>& pass) {
    constexpr double infinite_depth = 1e15; // a position at this depth can still be normalized in float
    const ClipSpace clip_space = camera.clip_space();
    const glm::dvec2 viewport(camera.viewport());
    const glm::dvec2 ndc_jitter = pass.jitter * glm::dvec2(2, -2 * get_ndc_y_sign(clip_space));
    const std::optional<PassProjection> oblique =
        pass.clip_plane ? make_oblique_pass(camera, *pass.clip_plane) : std::nullopt;
    PassProjection projection = oblique ? *oblique : get_pass_projection(camera);
    translate_ndc(projection, ndc_jitter);

    const glm::dmat4 view(camera.view_relative_to(pass.origin));
    glm::dmat4 inverse_view(camera.inverse_view());
    inverse_view[3] -= glm::dvec4(pass.origin, 0);
    const glm::dmat4 previous_projection(pass.previous.projection());
    const glm::dmat4 previous_view(pass.previous.view_relative_to(pass.origin));
    // The large positions cancel before the product, so that a still camera has no motion anywhere in the world.
    glm::dmat4 previous_view_from_view(glm::dmat3(previous_view) * glm::dmat3(inverse_view));
    previous_view_from_view[3] = glm::dvec4(pass.previous.view_relative_to(camera.position())[3]);

    const Frustum<T> frustum = FrustumAccess::make_jittered(camera, pass.jitter * viewport);
    const auto get_plane = [&](std::size_t index) {
        const bool is_replaced = oblique && index == 4;
        const glm::dvec4 plane =
            is_replaced ? orient_clip_plane(camera, *pass.clip_plane) : glm::dvec4(frustum.planes()[index]);
        return offset_plane(plane, glm::dvec3(pass.origin));
    };
    const double z_far = has_far_plane(camera) ? double(camera.z_far()) : infinite_depth;
    return {.view = glm::mat4(view),
            .projection = glm::mat4(projection.matrix),
            .view_projection = glm::mat4(projection.matrix * view),
            .inverse_view = glm::mat4(inverse_view),
            .inverse_projection = glm::mat4(projection.inverse),
            .inverse_view_projection = glm::mat4(inverse_view * projection.inverse),
            .previous_view_projection = glm::mat4(previous_projection * previous_view),
            .position = glm::vec4(inverse_view[3]),
            .frustum_planes = {get_plane(0), get_plane(1), get_plane(2), get_plane(3), get_plane(4), get_plane(5)},
            .viewport = glm::vec4(viewport, 1.0 / viewport),
            .clip_planes = glm::vec4(camera.z_near(), z_far, camera.lens().is_orthographic() ? 1 : 0, 0),
            .depth_mapping = glm::vec4(projection.depth_mapping),
            .previous_clip_from_view = glm::mat4(previous_projection * previous_view_from_view),
            .framebuffer = glm::vec4(pass.framebuffer, 1.0 / pass.framebuffer),
            .ndc_mapping = glm::vec4(ndc_jitter, get_v_per_ndc_y(clip_space), is_reversed(clip_space) ? 0 : 1)};
}

} // namespace detail

template <class T> CameraUniforms make_uniforms(const Camera<T>& camera, const PassOptions<ScalarOf<T>>& options) {
    const glm::dvec2 size(options.framebuffer), jitter(options.jitter);
    const bool has_size = detail::is_finite(size) && size.x >= 1 && size.y >= 1;
    const glm::dvec2 framebuffer = has_size ? size : glm::dvec2(camera.viewport());
    const bool has_jitter = detail::is_within(jitter.x, framebuffer.x) && detail::is_within(jitter.y, framebuffer.y);
    return detail::compute_uniforms<T>(camera, {.previous = options.previous ? *options.previous : camera,
                                                .origin = detail::get_valid_origin(options.origin),
                                                .framebuffer = framebuffer,
                                                .jitter = has_jitter ? jitter / framebuffer : glm::dvec2(0),
                                                .clip_plane = options.clip_plane});
}

template <class T> CameraUniforms make_uniforms(const Camera<T>& camera, Vec3Of<T> origin) {
    return make_uniforms(camera, camera, origin);
}

template <class T>
CameraUniforms make_uniforms(const Camera<T>& camera, const Camera<T>& previous_camera, Vec3Of<T> origin) {
    return detail::compute_uniforms<T>(camera, {.previous = previous_camera,
                                                .origin = detail::get_valid_origin(origin),
                                                .framebuffer = glm::dvec2(camera.viewport())});
}

template <class T> glm::mat4 make_texture_matrix(const Camera<T>& camera, Vec3Of<T> origin) {
    const double min_z = detail::get_min_ndc_z(camera.clip_space());
    const glm::dmat4 texture_from_clip{{0.5, 0, 0, 0},
                                       {0, detail::get_v_per_ndc_y(camera.clip_space()), 0, 0},
                                       {0, 0, 1 / (1 - min_z), 0},
                                       {0.5, 0.5, -min_z / (1 - min_z), 1}};
    return glm::mat4(texture_from_clip * glm::dmat4(camera.projection()) * glm::dmat4(camera.view_relative_to(origin)));
}

} // namespace eyepoint
