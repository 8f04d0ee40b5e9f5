// Cameras and matrices for render passes: tiles, TAA, stereo, cube maps and planar reflections.
// A function that derives a camera changes its argument, so pass a copy. All but jitter() fix its clip planes.
#pragma once

#include "bounds.hpp"
#include "detail/camera/projection.hpp"
#include "detail/math/polygon.hpp"

namespace eyepoint {

/// Makes the rectangle between two pixels the whole viewport: a tile of a large image, or a marquee.
/// It may extend outside the viewport, and a side of length 0 counts as one pixel. After a resize, all of it shows.
template <class T> Result crop(Camera<T>& camera, Vec2Of<T> corner, Vec2Of<T> opposite_corner);

/// TAA jitter: moves the image right and down by `offset`, in the pixels of a framebuffer of the size `framebuffer`.
template <class T> Result jitter(Camera<T>& camera, Vec2Of<T> offset, Vec2Of<T> framebuffer);

/// An offset for jitter(), within half a pixel: the Halton sequence of bases 2 and 3, repeated every `period` frames.
template <class T = float> glm::vec<2, T> halton(std::size_t frame, std::size_t period = 16);

/// Makes the camera one eye of an off-axis stereo pair, `offset` to the right. Points at the depth `convergence` keep
/// their pixel; infinity gives parallel eyes. An orthographic image has no parallax, and stays as it is.
template <class T> Result offset_eye(Camera<T>& camera, ScalarOf<T> offset, ScalarOf<T> convergence);

/// The row order of a graphics API's cube maps, for a camera whose ClipSpace is not that API's.
/// Metal, WebGPU and Vulkan with a negative viewport height are like Direct3D. With all but OpenGL, the winding of
/// triangles flips in a cube face.
enum class CubeLayout { opengl, vulkan, direct3d };

/// Makes the camera render one face of a cube map, `size` pixels wide. Faces 0 to 5 are +X, -X, +Y, -Y, +Z and -Z.
/// It sets the clip space's y axis for `layout`, by default that of the clip space, and planes that suit all six faces.
template <class T> Result face_cube(Camera<T>& camera, int face, int size, std::optional<CubeLayout> layout = {});

/// Reflects the camera in `mirror`, for a mirror or water. It stays right-handed, so the winding of triangles stays,
/// and its image is flipped left to right. Automatic planes widen to the mirrored scene. An error for a perspective
/// camera on the plane.
template <class T> Result reflect(Camera<T>& camera, const Plane<ScalarOf<T>>& mirror);

/// The projection with an oblique near plane: it clips the camera's side of `plane`, as behind a mirror.
/// Empty for a plane that is invalid, that contains the camera, or that has nothing in view beyond it.
template <class T>
std::optional<Mat4Of<T>> oblique_projection(const Camera<T>& camera, const Plane<ScalarOf<T>>& plane);

/// The matrix from the current clip space to the previous one, for TAA and motion vectors. Unlike the plain product of
/// the two cameras' matrices, it stays precise far from the origin.
template <class T> Mat4Of<T> reprojection(const Camera<T>& previous, const Camera<T>& current);

/// For linear depth in a shader: a stored depth d, 0..1, lies (c.x * d + c.y) / (c.z * d + c.w) along front().
template <class T> glm::vec<4, T> depth_coefficients(const Camera<T>& camera);

// ---- Definitions

namespace detail {

template <class T> std::optional<glm::dvec4> try_normalize_plane(const Plane<T>& plane) {
    if (!is_in_range(plane.offset)) return {};
    return try_normalize_plane(glm::dvec4(plane.normal, plane.offset));
}

// The camera's signed distance from a normalized plane; 0 if it is within the rounding error of the position.
template <class T> double get_camera_distance(const Camera<T>& camera, const glm::dvec4& plane) {
    const glm::dvec4 position(camera.position(), 1);
    const double distance = glm::dot(plane, position);
    const double tolerance = double(epsilon<T>) * glm::dot(glm::abs(plane), glm::abs(position));
    return std::abs(distance) > tolerance ? distance : 0;
}

// The sign of the side of a normalized plane that an oblique projection shows: that away from the camera. 0 if neither.
template <class T> double get_visible_side(const Camera<T>& camera, const glm::dvec4& plane) {
    if (camera.lens().is_orthographic()) return glm::sign(glm::dot(glm::dvec3(plane), glm::dvec3(camera.front())));
    return -glm::sign(get_camera_distance(camera, plane));
}

// The digits of `index` in `base`, mirrored about the radix point.
inline double compute_radical_inverse(std::size_t index, std::size_t base) {
    double result = 0;
    double weight = 1;
    for (; index > 0; index /= base) {
        weight /= double(base);
        result += weight * double(index % base);
    }
    return result;
}

} // namespace detail

template <class T> Result crop(Camera<T>& camera, Vec2Of<T> corner, Vec2Of<T> opposite_corner) {
    if (!detail::is_in_range(corner.x, corner.y, opposite_corner.x, opposite_corner.y))
        return Result::refused("corner and opposite_corner must be finite and within 1e18 (1e150 for double)");
    const glm::dvec2 sides = glm::abs(glm::dvec2(opposite_corner) - glm::dvec2(corner));
    const glm::dvec2 size(sides.x > 0 ? sides.x : 1, sides.y > 0 ? sides.y : 1);
    const glm::dvec2 top_left = glm::dvec2(glm::min<2, T>(corner, opposite_corner)) - (size - sides) / 2.0;
    const Lens<T> full_lens = camera.lens().with_planes(camera.z_near(), camera.z_far());
    const Lens<T> lens = detail::make_pinhole_lens(full_lens, glm::dvec2(camera.focal_length()),
                                                   glm::dvec2(camera.principal_point()) - top_left, size);
    Camera<T> next = camera;
    Result result = next.set_viewport(size);
    if (result) result = next.set_lens(lens);
    if (result) camera = next;
    return result;
}

template <class T> Result jitter(Camera<T>& camera, Vec2Of<T> offset, Vec2Of<T> framebuffer) {
    if (!detail::is_finite(offset)) return Result::refused("offset must be finite");
    if (!detail::is_positive(framebuffer.x) || !detail::is_positive(framebuffer.y))
        return Result::refused("the framebuffer's width and height must be finite and greater than 0");
    return detail::shift_image(camera, glm::dvec2(offset) * glm::dvec2(camera.viewport()) / glm::dvec2(framebuffer));
}

template <class T> glm::vec<2, T> halton(std::size_t frame, std::size_t period) {
    const std::size_t index = (period > 0 ? frame % period : frame) + 1; // index 0 would be a pixel's corner
    return glm::vec<2, T>(detail::compute_radical_inverse(index, 2) - 0.5,
                          detail::compute_radical_inverse(index, 3) - 0.5);
}

template <class T> Result offset_eye(Camera<T>& camera, ScalarOf<T> offset, ScalarOf<T> convergence) {
    const bool is_parallel = detail::is_plus_infinity(convergence);
    if (!detail::is_in_range(offset))
        return Result::refused("offset must be finite and within 1e18 (1e150 for double)");
    if (!is_parallel && !detail::is_positive(convergence)) return Result::refused("convergence must be greater than 0");
    Camera<T> eye = camera;
    Result result = detail::freeze_clip_planes(eye);
    if (result) result = eye.set_position(camera.position() + camera.right() * offset);
    if (!result) return result;

    // Use the displacement after rounding, which far from the origin differs from `offset`.
    const glm::dvec3 displacement = detail::world_to_view(camera, glm::dvec3(eye.position()));
    const double scale = detail::get_perspective_scale(camera, is_parallel ? DBL_MAX : double(convergence));
    const glm::dvec2 parallax = glm::dvec2(displacement.x, -displacement.y) * glm::dvec2(camera.focal_length()) / scale;
    result = detail::shift_image(eye, parallax);
    if (result) camera = eye;
    return result;
}

template <class T> Result face_cube(Camera<T>& camera, int face, int size, std::optional<CubeLayout> layout) {
    if (face < 0 || face > 5) return Result::refused("face must be 0 to 5");
    if (size < 1) return Result::refused("size must be at least 1");
    const PlaneSettings<T> planes = camera.lens().with_fov(deg(90)).plane_settings();
    Camera<T> next = camera;
    next.expire_focus(); // a current focus moves the near plane out, which suits only one direction
    Result result = next.set_viewport(size, size);
    if (result) result = next.set_lens(Lens<T>::perspective(deg(90)).with_planes(planes));
    if (result) result = detail::freeze_clip_planes(next);
    if (!result) return result;

    // A face's first row is the bottom of this image. Direct3D writes the top of clip space there, unless y is flipped.
    // The face's own clip space has the same row order as the API's, so a later call gives the same result.
    const bool flips_y = layout ? *layout == CubeLayout::direct3d : detail::get_v_per_ndc_y(camera.clip_space()) < 0;
    next.set_clip_space({camera.clip_space().depth, flips_y ? ClipSpace::YAxis::down : ClipSpace::YAxis::up,
                         ClipSpace::TextureOrigin::bottom});
    const glm::dvec3 front = glm::dmat3(face % 2 == 0 ? 1 : -1)[face / 2];
    const glm::dvec3 up = face / 2 == 1 ? glm::dvec3(0, 0, front.y) : glm::dvec3(0, -1, 0);
    result = detail::set_pose(next, {glm::cross(front, up), up, -front}, glm::dvec3(camera.position()));
    if (result) camera = next;
    return result;
}

template <class T> Result reflect(Camera<T>& camera, const Plane<ScalarOf<T>>& mirror) {
    const std::optional<glm::dvec4> plane = detail::try_normalize_plane(mirror);
    if (!plane) return Result::refused("the mirror plane must be finite, and its normal not zero");
    const double distance = detail::get_camera_distance(camera, *plane);
    if (distance == 0 && !camera.lens().is_orthographic())
        return Result::refused("a perspective camera must not lie on the plane of the mirror");

    const glm::dvec3 normal(*plane);
    const glm::dmat3 basis = (glm::dmat3(1) - glm::outerProduct(normal, normal) * 2.0) * detail::get_basis(camera);
    const glm::dvec3 position = glm::dvec3(camera.position()) - normal * (2 * distance);
    Camera<T> next = camera;
    if (const Result result = detail::set_pose(next, {-basis[0], basis[1], -basis[2]}, position); !result)
        return result;

    // The scene's reflection may lie beyond automatic planes, so use the union of both cameras' ranges.
    const T z_near = camera.lens().is_orthographic() ? glm::min<T>(camera.z_near(), next.z_near()) : camera.z_near();
    const bool extends_far = detail::get_far_distance(next) > detail::get_far_distance(camera);
    Lens<T> lens = camera.lens().with_planes(z_near, extends_far ? next.z_far() : camera.z_far());
    lens.shift.x = -lens.shift.x;
    const Result result = next.set_lens(lens);
    if (result) camera = next;
    return result;
}

// Lengyel's method: depth becomes the distance from the plane, scaled so that the whole frustum stays below 1.
template <class T>
std::optional<Mat4Of<T>> oblique_projection(const Camera<T>& camera, const Plane<ScalarOf<T>>& plane) {
    const std::optional<glm::dvec4> world_plane = detail::try_normalize_plane(plane);
    if (!world_plane) return {};
    const bool is_orthographic = camera.lens().is_orthographic();
    const glm::dvec3 normal = glm::dvec3(*world_plane) * detail::get_basis(camera);
    const double distance = detail::get_camera_distance(camera, *world_plane);
    const double visible_side = detail::get_visible_side(camera, *world_plane);
    if (visible_side == 0) return {};
    const glm::dvec4 view_plane = glm::dvec4(normal.x, normal.y, -normal.z, distance) * visible_side;

    const double z_far = detail::get_far_distance(camera);
    const glm::dvec2 far_zw = is_orthographic ? glm::dvec2(-z_far, 1) : glm::dvec2(-1, 1 / z_far);
    double max_distance = 0;
    for (const glm::dvec2& corner : detail::get_image_plane_corners(camera))
        max_distance = glm::max<double>(max_distance, glm::dot(view_plane, glm::dvec4(corner, far_zw)));
    if (max_distance <= 0) return {};

    glm::dmat4 rows = glm::transpose(glm::dmat4(camera.projection()));
    glm::dvec4 depth_row = view_plane / max_distance;
    if (detail::is_reversed(camera.clip_space())) depth_row = rows[3] - depth_row;
    rows[2] = depth_row + (rows[3] - depth_row) * detail::get_min_ndc_z(camera.clip_space());
    const Mat4Of<T> projection(glm::transpose(rows));
    if (!detail::is_finite(projection)) return {};
    return projection;
}

template <class T> Mat4Of<T> reprojection(const Camera<T>& previous, const Camera<T>& current) {
    const auto get_relative_view_projection = [&](const Camera<T>& camera) {
        return glm::dmat4(camera.projection()) * glm::dmat4(camera.view_relative_to(current.position()));
    };
    const Mat4Of<T> result(get_relative_view_projection(previous) *
                           glm::inverse(get_relative_view_projection(current)));
    return detail::is_finite(result) ? result : Mat4Of<T>(1);
}

template <class T> glm::vec<4, T> depth_coefficients(const Camera<T>& camera) {
    const auto [at_0, at_1] = detail::compute_depth_mapping(camera);
    if (camera.lens().is_orthographic()) return glm::vec<4, T>(at_1 - at_0, at_0, 0, 1);
    return glm::vec<4, T>(0, 1, at_1 - at_0, at_0);
}

} // namespace eyepoint
