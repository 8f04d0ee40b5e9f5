// Importing and exporting cameras: matrices, and the parameters of glTF, NeRF, OpenCV, COLMAP and OpenXR.
#pragma once

#include "camera.hpp"
#include "detail/camera/projection.hpp"
#include "detail/math/decomposition.hpp"

namespace eyepoint {

/// A pinhole camera's parameters, in pixels.
template <class T = float> struct Intrinsics {
    /// The focal lengths.
    T fx, fy;
    /// The principal point.
    T cx, cy;
    /// The image size.
    T width, height;
};

/// Where the first pixel's centre is: at (0.5, 0.5) in COLMAP, and at (0, 0) in OpenCV.
enum class PixelCenter { colmap, opencv };

/// World to camera, with X right, Y down and Z forward: rotation * point + translation.
template <class T = float> struct Extrinsics {
    /// R, as a unit quaternion.
    glm::qua<T> rotation;
    /// t: the world's origin in the camera's axes.
    glm::vec<3, T> translation;
};

using Intrinsicsf = Intrinsics<float>;
using Intrinsicsd = Intrinsics<double>;
using Extrinsicsf = Extrinsics<float>;
using Extrinsicsd = Extrinsics<double>;

/// A camera's own axes.
enum class Axes {
    opengl,   ///< X right, Y up and Z backward; also in glTF, NeRF and Blender
    opencv,   ///< X right, Y down and Z forward
    pytorch3d ///< X left, Y up and Z forward; also in Mitsuba
};

/// Sets the pose from a camera-to-world matrix. Scale is ignored, on either side of the rotation.
template <class T>
[[nodiscard]] Result set_world_matrix(Camera<T>& camera, const Mat4Of<T>& world_from_camera, Axes axes = Axes::opengl);
/// Sets the pose from a world-to-camera matrix. Scale is ignored, on either side of the rotation.
template <class T>
[[nodiscard]] Result set_view_matrix(Camera<T>& camera, const Mat4Of<T>& camera_from_world, Axes axes = Axes::opengl);

/// Sets the lens and the clip space, from a matrix that takes camera coordinates of `axes` to clip space.
/// The viewport stays: set it first. Axes::pytorch3d also takes a matrix to PyTorch3D's own NDC, whose x points left.
template <class T> [[nodiscard]] Result set_projection_matrix(Camera<T>& camera, const Mat4Of<T>& projection,
                                                              ClipSpace clip_space, Axes axes = Axes::opengl);

/// Sets the lens and the viewport, and keeps the clip planes. After a resize, the whole image shows, centred.
template <class T>
[[nodiscard]] Result set_intrinsics(Camera<T>& camera, const Intrinsics<ScalarOf<T>>& k, PixelCenter center);

/// Sets the pose from the members of Extrinsics. `rotation` may have any length but 0.
template <class T>
[[nodiscard]] Result set_extrinsics(Camera<T>& camera, const glm::qua<T>& rotation, Vec3Of<T> translation);
/// Sets the pose from a world-to-camera rotation matrix, which may be rounded to two decimals.
template <class T>
[[nodiscard]] Result set_extrinsics(Camera<T>& camera, const glm::mat<3, 3, T>& rotation, Vec3Of<T> translation);

/// Sets the lens, the viewport and the pose from K [R | t], of any scale and sign, for an image of that size.
/// A skew that moves a corner of the image by more than 0.25 pixels is an error.
template <class T> [[nodiscard]] Result set_camera_matrix(Camera<T>& camera, const glm::mat<4, 3, ScalarOf<T>>& matrix,
                                                          double width, double height, PixelCenter center);

/// The intrinsics for the present viewport. Empty if orthographic.
template <class T> std::optional<Intrinsics<T>> intrinsics(const Camera<T>& camera, PixelCenter center);
/// The extrinsics. The rotation's w is never negative.
template <class T> Extrinsics<T> extrinsics(const Camera<T>& camera);

/// The lens of a glTF perspective camera, with `yfov` in radians. Without `zfar` the far plane is infinite, and without
/// `aspect_ratio` the image follows the viewport. 0 counts as absent, as some loaders report it.
template <class T = float> Lens<T> gltf_perspective(double yfov, double znear, std::optional<double> zfar = {},
                                                    std::optional<double> aspect_ratio = {});
/// The lens of a glTF orthographic camera. `xmag` and `ymag` are half extents.
template <class T = float> Lens<T> gltf_orthographic(double xmag, double ymag, double znear, double zfar);

/// Sets the lens and the viewport from an XrFovf, in its order: `left` and `down` are negative in a centred view.
/// It keeps the clip planes. A flipped view is an error.
template <class T> [[nodiscard]] Result set_openxr_fov(Camera<T>& camera, Angle left, Angle right, Angle up, Angle down,
                                                       double width, double height);

// ---- Definitions

namespace detail {

// What to add to a pixel coordinate of that convention to get one of Camera's.
constexpr double get_pixel_offset(PixelCenter center) { return center == PixelCenter::opencv ? 0.5 : 0; }

// The factor from each axis of that convention to Camera's.
inline glm::dvec3 get_axis_signs(Axes axes) {
    if (axes == Axes::opencv) return {1, -1, -1};
    return axes == Axes::pytorch3d ? glm::dvec3(-1, 1, -1) : glm::dvec3(1);
}

// In PyTorch3D's NDC, x points left, and the image's shorter side spans -1..1.
inline glm::dmat4 convert_pytorch3d_ndc(const glm::dmat4& projection, const glm::dvec2& viewport) {
    const glm::dvec2 scale = glm::min<double>(viewport.x, viewport.y) / viewport;
    return glm::dmat4(glm::dmat2(-scale.x, 0, 0, scale.y)) * projection;
}

template <class T> Result apply_intrinsics(Camera<T>& camera, const Intrinsics<double>& k, PixelCenter center) {
    Camera<T> next = camera;
    if (const Result result = next.set_viewport(k.width, k.height); !result) return result;
    if (!is_positive(k.fx) || !is_positive(k.fy))
        return Result::refused("the focal lengths fx and fy must be finite and greater than 0");
    if (!is_finite(k.cx) || !is_finite(k.cy)) return Result::refused("the principal point cx, cy must be finite");
    const glm::dvec2 principal_point = glm::dvec2(k.cx, k.cy) + get_pixel_offset(center);
    const Lens<T> perspective = camera.lens().with_fov(camera.fov_y());
    const Result result =
        next.set_lens(make_pinhole_lens(perspective, {k.fx, k.fy}, principal_point, {k.width, k.height}));
    if (result) camera = next;
    return result;
}

// `rotation` has the camera's axes of that convention as its columns.
template <class T>
Result apply_pose(Camera<T>& camera, const glm::dmat3& rotation, const glm::dvec3& position, Axes axes) {
    const glm::dvec3 signs = get_axis_signs(axes);
    return set_pose(camera, {rotation[0] * signs.x, rotation[1] * signs.y, rotation[2] * signs.z}, position);
}

template <class T>
Result apply_extrinsics(Camera<T>& camera, const glm::dmat3& camera_from_world, const Vec3Of<T>& translation) {
    if (!is_in_range(translation))
        return Result::refused("translation must be finite, with each coordinate within 1e18 (1e150 for double)");
    const glm::dmat3 rotation = glm::transpose(camera_from_world);
    return apply_pose(camera, rotation, rotation * -glm::dvec3(translation), Axes::opencv);
}

} // namespace detail

template <class T> Result set_world_matrix(Camera<T>& camera, const Mat4Of<T>& world_from_camera, Axes axes) {
    const glm::dmat4 matrix(world_from_camera);
    if (const Result result = detail::validate_affine(matrix); !result) return result;
    return detail::apply_pose(camera, detail::extract_rotation(glm::dmat3(matrix)), glm::dvec3(matrix[3]), axes);
}

template <class T> Result set_view_matrix(Camera<T>& camera, const Mat4Of<T>& camera_from_world, Axes axes) {
    const glm::dmat4 matrix(camera_from_world);
    if (const Result result = detail::validate_affine(matrix); !result) return result;
    const glm::dmat3 linear(matrix);
    const double scale = detail::get_max_abs_entry(linear); // dividing by it keeps the determinant in range
    const glm::dvec3 position = glm::inverse(linear / scale) * (glm::dvec3(matrix[3]) / -scale);
    return detail::apply_pose(camera, glm::transpose(detail::extract_rotation(linear)), position, axes);
}

template <class T>
Result set_projection_matrix(Camera<T>& camera, const Mat4Of<T>& projection, ClipSpace clip_space, Axes axes) {
    glm::dmat4 matrix(projection);
    for (int axis = 0; axis < 3; ++axis) matrix[axis] *= detail::get_axis_signs(axes)[axis];
    if (const Result result = detail::normalize_projection(matrix); !result) return result;
    const bool is_orthographic = matrix[3][3] > 0.5;
    const glm::dvec2 viewport(camera.viewport());
    if (axes == Axes::pytorch3d && matrix[0][0] < 0) matrix = detail::convert_pytorch3d_ndc(matrix, viewport);
    const glm::dvec2 ndc_signs(1, detail::get_ndc_y_sign(clip_space));
    const glm::dvec2 focal_length = glm::dvec2(matrix[0][0], matrix[1][1]) * ndc_signs * viewport / 2.0;
    if (focal_length.x <= 0) return Result::refused("the projection is mirrored or singular");
    if (focal_length.y <= 0) return Result::refused("the projection's y does not point as clip_space says");

    const glm::dvec2 axis_ndc = (is_orthographic ? glm::dvec2(matrix[3]) : -glm::dvec2(matrix[2])) * ndc_signs;
    const glm::dvec2 principal_point = glm::dvec2(1 + axis_ndc.x, 1 - axis_ndc.y) * viewport / 2.0;
    const Lens<T> base_lens = is_orthographic ? Lens<T>::orthographic(1) : Lens<T>();
    Lens<T> lens = detail::make_pinhole_lens(base_lens, focal_length, principal_point, viewport);
    lens.frame_aspect.reset();

    Result result = detail::extract_clip_planes(lens, matrix, clip_space);
    if (result) result = camera.set_lens(lens);
    if (result) camera.set_clip_space(clip_space);
    return result;
}

template <class T> Result set_intrinsics(Camera<T>& camera, const Intrinsics<ScalarOf<T>>& k, PixelCenter center) {
    return detail::apply_intrinsics(
        camera, {double(k.fx), double(k.fy), double(k.cx), double(k.cy), double(k.width), double(k.height)}, center);
}

template <class T> Result set_extrinsics(Camera<T>& camera, const glm::qua<T>& rotation, Vec3Of<T> translation) {
    const std::optional<glm::dmat3> matrix = detail::quaternion_to_matrix(glm::dquat(rotation));
    if (!matrix) return Result::refused("rotation must be finite and not zero");
    return detail::apply_extrinsics(camera, *matrix, translation);
}

template <class T> Result set_extrinsics(Camera<T>& camera, const glm::mat<3, 3, T>& rotation, Vec3Of<T> translation) {
    const glm::dmat3 matrix(rotation);
    if (const Result result = detail::validate_linear(matrix); !result) return result;
    const glm::dmat3 error = glm::transpose(matrix) * matrix - glm::dmat3(1);
    for (int column = 0; column < 3; ++column)
        if (detail::get_max_abs(error[column]) > 0.05) // two decimals give at most 0.02
            return Result::refused("rotation must be orthonormal within 0.05: it is sheared or scaled");
    return detail::apply_extrinsics(camera, detail::extract_rotation(matrix), translation);
}

template <class T> Result set_camera_matrix(Camera<T>& camera, const glm::mat<4, 3, ScalarOf<T>>& matrix, double width,
                                            double height, PixelCenter center) {
    const glm::dmat4 padded{glm::dmat4x3(matrix)};
    if (!detail::is_finite(padded)) return Result::refused("the matrix must be finite");

    // Scale K R so that its last row is a unit vector, and its determinant positive.
    glm::dmat3 rows = glm::transpose(glm::dmat3(padded));
    double scale = detail::get_max_abs(rows[2]);
    if (scale == 0) return Result::refused("the matrix is singular: an affine camera has no position");
    if (glm::determinant(rows / scale) < 0) scale = -scale;
    scale *= glm::length(rows[2] / scale);
    rows /= scale;
    if (const Result result = detail::validate_linear(rows); !result) return result;

    // An RQ decomposition: Gram-Schmidt on the rows, from the last one up.
    const glm::dvec3 front = rows[2];
    const double cx = glm::dot(rows[0], front);
    const double cy = glm::dot(rows[1], front);
    const glm::dvec3 down = glm::normalize(rows[1] - front * cy);
    const glm::dvec3 right = glm::cross(down, front);
    const Intrinsics<double> k{glm::dot(rows[0], right), glm::dot(rows[1], down), cx, cy, width, height};
    const double skew = glm::dot(rows[0], down);
    const double max_row_offset = std::abs(cy + detail::get_pixel_offset(center) - height / 2) + height / 2;
    if (detail::is_finite(height) && std::abs(skew) * max_row_offset / k.fy > 0.25)
        return Result::refused("the matrix's skew must not move a corner of the image by more than 0.25 pixels");
    const glm::dvec3 position = glm::inverse(glm::transpose(rows)) * (glm::dvec3(padded[3]) / -scale);

    Camera<T> next = camera;
    Result result = detail::apply_intrinsics(next, k, center);
    if (result) result = detail::apply_pose(next, {right, down, front}, position, Axes::opencv);
    if (result) camera = next;
    return result;
}

template <class T> std::optional<Intrinsics<T>> intrinsics(const Camera<T>& camera, PixelCenter center) {
    if (camera.lens().is_orthographic()) return {};
    const Vec2Of<T> focal_length = camera.focal_length();
    const Vec2Of<T> principal_point = camera.principal_point() - T(detail::get_pixel_offset(center));
    const Vec2Of<T> size = camera.viewport();
    return Intrinsics<T>{focal_length.x, focal_length.y, principal_point.x, principal_point.y, size.x, size.y};
}

template <class T> Extrinsics<T> extrinsics(const Camera<T>& camera) {
    const glm::mat<3, 3, T> camera_from_world =
        glm::transpose(glm::mat<3, 3, T>(camera.right(), -camera.up(), camera.front()));
    const glm::qua<T> rotation = glm::quat_cast(camera_from_world);
    return {rotation.w < 0 ? -rotation : rotation, camera_from_world * -camera.position()};
}

template <class T>
Lens<T> gltf_perspective(double yfov, double znear, std::optional<double> zfar, std::optional<double> aspect_ratio) {
    Lens<T> lens = Lens<T>::perspective(rad(yfov), T(znear));
    if (zfar && !detail::is_zero(*zfar)) lens = lens.with_z_far(T(*zfar));
    if (aspect_ratio && !detail::is_zero(*aspect_ratio)) lens.frame_aspect = T(*aspect_ratio);
    return lens;
}

template <class T> Lens<T> gltf_orthographic(double xmag, double ymag, double znear, double zfar) {
    Lens<T> lens = Lens<T>::orthographic(T(2 * ymag), T(znear), T(zfar));
    lens.frame_aspect = T(xmag / ymag);
    return lens;
}

template <class T>
Result set_openxr_fov(Camera<T>& camera, Angle left, Angle right, Angle up, Angle down, double width, double height) {
    for (const Angle angle : {left, right, up, down})
        if (!detail::is_finite(angle) || detail::abs(angle) >= deg(90))
            return Result::refused("left, right, up and down must be between -90 and 90 degrees");
    if (left >= right || down >= up) return Result::refused("left must be less than right, and down less than up");
    const double tan_left = std::tan(left.radians());
    const double tan_up = std::tan(up.radians());
    const double fx = width / (std::tan(right.radians()) - tan_left);
    const double fy = height / (tan_up - std::tan(down.radians()));
    return detail::apply_intrinsics(camera, {fx, fy, -tan_left * fx, tan_up * fy, width, height}, PixelCenter::colmap);
}

} // namespace eyepoint
