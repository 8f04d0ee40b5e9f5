// A camera as a uniform block, and the GLSL functions that use it.
#pragma once

#include "frustum.hpp"

#include <string_view>

namespace eyepoint {

/// All that a shader needs of a camera. It has only mat4 and vec4, so std140, std430 and an HLSL cbuffer match it.
/// Its GLSL type is EyepointCamera.
struct CameraUniforms {
    /// The camera's matrices of the same names.
    glm::mat4 view, projection, view_projection, inverse_view, inverse_projection, inverse_view_projection;
    /// view_projection of the previous frame's camera.
    glm::mat4 previous_view_projection;
    /// The camera's position, with w = 1.
    glm::vec4 position;
    /// As Frustum::planes().
    glm::vec4 frustum_planes[6];
    /// The width, the height and their reciprocals, in the units of set_viewport.
    glm::vec4 viewport;
    /// z_near; z_far, or 1e15 if there is none; 1 if orthographic, or else 0; and 0.
    glm::vec4 clip_planes;
    /// The view depth where the depth buffer holds 0 and 1, inverted if perspective; then 0, 0.
    glm::vec4 depth_mapping;
};

/// The block for `camera`. World positions in it are relative to `origin`, for camera-relative rendering from a
/// Camerad. An invalid origin counts as 0.
template <class T> CameraUniforms make_uniforms(const Camera<T>& camera, Vec3Of<T> origin = Vec3Of<T>(0));
/// The same with the previous frame's camera, for TAA and motion blur. `origin` applies to both.
template <class T> CameraUniforms make_uniforms(const Camera<T>& camera, const Camera<T>& previous_camera,
                                                Vec3Of<T> origin = Vec3Of<T>(0));

namespace detail {
inline constexpr std::string_view glsl_file =
#include "shader.glsl"
    ;
} // namespace detail

/// The text of shader.glsl: EyepointCamera and its functions, with no #version line and no uniform declaration.
/// Its data() is null-terminated.
inline constexpr std::string_view glsl_source = detail::glsl_file.substr(detail::glsl_file.find("//"));

// ---- Definitions

template <class T> CameraUniforms make_uniforms(const Camera<T>& camera, Vec3Of<T> origin) {
    return make_uniforms(camera, camera, origin);
}

// Everything is offset and multiplied in double, and only then rounded to float.
template <class T>
CameraUniforms make_uniforms(const Camera<T>& camera, const Camera<T>& previous_camera, Vec3Of<T> origin) {
    constexpr double infinite_depth = 1e15; // a position at this depth can still be normalized in float
    if (!detail::is_in_range(origin)) origin = Vec3Of<T>(0);
    const glm::dvec4 position(glm::dvec3(camera.position()) - glm::dvec3(origin), 1);
    glm::dmat4 inverse_view(camera.inverse_view());
    inverse_view[3] = position;
    const auto get_view_projection = [&](const Camera<T>& source) {
        return glm::mat4(glm::dmat4(source.projection()) * glm::dmat4(source.view_relative_to(origin)));
    };
    const glm::dvec2 viewport(camera.viewport());
    const double z_far = detail::has_far_plane(camera) ? double(camera.z_far()) : infinite_depth;
    const auto [at_0, at_1] = detail::compute_depth_mapping(camera);

    CameraUniforms uniforms{};
    uniforms.view = glm::mat4(camera.view_relative_to(origin));
    uniforms.projection = glm::mat4(camera.projection());
    uniforms.view_projection = get_view_projection(camera);
    uniforms.inverse_view = glm::mat4(inverse_view);
    uniforms.inverse_projection = glm::mat4(camera.inverse_projection());
    uniforms.inverse_view_projection = glm::mat4(inverse_view * glm::dmat4(camera.inverse_projection()));
    uniforms.previous_view_projection = get_view_projection(previous_camera);
    uniforms.position = glm::vec4(position);
    uniforms.viewport = glm::vec4(viewport, 1.0 / viewport);
    uniforms.clip_planes = glm::vec4(camera.z_near(), z_far, camera.lens().is_orthographic() ? 1 : 0, 0);
    uniforms.depth_mapping = glm::vec4(at_0, at_1, 0, 0);

    const Frustum<T> frustum(camera);
    for (std::size_t i = 0; i < 6; ++i) {
        const glm::dvec4 plane(frustum.planes()[i]);
        const double offset = detail::get_signed_distance(plane, glm::dvec3(origin));
        const double max_offset = double(detail::max_finite<float>) / 4; // an infinite far plane's exceeds float
        uniforms.frustum_planes[i] = glm::vec4(glm::dvec3(plane), glm::min<double>(offset, max_offset));
    }
    return uniforms;
}

} // namespace eyepoint
