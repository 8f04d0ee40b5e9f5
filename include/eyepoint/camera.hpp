// eyepoint: a camera for C++23 and glm. This file works alone.
// Copyright (c) 2027 The eyepoint authors. SPDX-License-Identifier: MIT
//
//     eyepoint::Cameraf camera({0, 0, 5}, {0, 0, 0}); // position, target
//     camera.set_viewport(width, height);             // this and the rest, each frame
//     camera.rotate(mouse_dx, mouse_dy);
//     if (w_is_held) camera.move(eyepoint::Direction::forward);
//     camera.update(dt);
//     glUniformMatrix4fv(location, 1, GL_FALSE, glm::value_ptr(camera.view_projection()));
//
// Space    Right-handed. The camera looks down its own -Z, with +Y up and +X right. World up is any direction.
// Angles   Yaw > 0 turns left, pitch > 0 looks up, roll > 0 is counter-clockwise about the camera's +Z.
// Pixels   From the viewport's top left, y down, the first centre at (0.5, 0.5), in the units of set_viewport.
// Errors   A call with bad input changes nothing, and its Result names the cause. No getter returns NaN.
//
// The interface comes first. The definitions follow in five parts:
// 1. From the angles to the matrices   2. Numbers and validation   3. Pose and motion   4. The lens   5. Pixels
#pragma once

#if (defined(_MSVC_LANG) ? _MSVC_LANG : __cplusplus) <= 202002L
// Unlike #error, a missing include ends the compile at its first line.
#include <eyepoint needs C++23: -std=c++23, or in Visual Studio /std:c++latest>
#endif

#include <glm/glm.hpp>
#if GLM_VERSION < 991
#include <eyepoint needs glm 0.9.9.1 or later>
#endif
#if defined(GLM_FORCE_QUAT_DATA_XYZW) && GLM_VERSION_MAJOR == 1 && GLM_VERSION_MINOR == 0 && GLM_VERSION_PATCH == 0
#include <eyepoint needs glm 1.0.1 or later with GLM_FORCE_QUAT_DATA_XYZW> // 1.0.0 mixes up the components
#endif
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <array>
#include <bit>
#include <cfloat>
#include <cmath>
#include <compare>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <numbers>
#include <optional>

namespace eyepoint {

/// An angle with its unit. Make one with deg() or rad(). Angles add, subtract, scale and compare.
class Angle {
public:
    /// An angle of 0.
    constexpr Angle() = default;
    /// A bare number has no unit.
    template <class Number>
        requires std::is_arithmetic_v<Number>
    Angle(Number) = delete; // an angle needs its unit: write deg(45) or rad(0.785)
    /// The value in degrees.
    constexpr double degrees() const { return degrees_; }
    /// The value in radians.
    constexpr double radians() const { return degrees_ * (std::numbers::pi / 180); }
    /// Compares the values, without wrapping: 370 degrees is not 10.
    constexpr auto operator<=>(const Angle&) const = default;

private:
    friend constexpr Angle deg(double degrees);
    double degrees_ = 0; // degrees represent multiples of a right angle exactly
};

/// Makes an Angle from degrees.
constexpr Angle deg(double degrees) {
    Angle angle;
    angle.degrees_ = degrees;
    return angle;
}
/// Makes an Angle from radians.
constexpr Angle rad(double radians) { return deg(radians * (180 / std::numbers::pi)); }

/// Success, or an error with a message. A call that returns an error has changed nothing.
class Result {
public:
    /// Success.
    constexpr Result() = default;
    /// An error. `message` must outlive the Result, as a string literal does.
    static constexpr Result refused(const char* message) { return Result(message); }
    /// True on success.
    constexpr explicit operator bool() const { return message_ == nullptr; }
    /// The cause of the error, or "" on success.
    constexpr const char* message() const { return message_ != nullptr ? message_ : ""; }

private:
    constexpr explicit Result(const char* message) : message_(message) {}
    const char* message_ = nullptr;
};

/// A direction of movement, relative to the camera. Up and down follow world up, except in free flight.
enum class Direction { forward, backward, left, right, up, down };

/// What a graphics API expects of the projection matrix.
struct ClipSpace {
    /// The range of NDC z, from the near plane to the far plane.
    enum class Depth { minus_one_to_one, zero_to_one, one_to_zero };
    /// The direction of NDC +y on the screen.
    enum class YAxis { up, down };
    /// The edge of the image that is row 0 of a render target, and so v = 0 when it is sampled.
    enum class TextureOrigin { bottom, top };
    /// The range of NDC z.
    Depth depth = Depth::minus_one_to_one;
    /// The direction of NDC +y.
    YAxis y_axis = YAxis::up;
    /// For texture lookups; it does not change the projection. By default, the edge at NDC y = -1.
    TextureOrigin texture_origin = y_axis == YAxis::up ? TextureOrigin::bottom : TextureOrigin::top;

    /// Depth -1..1, y up.
    static constexpr ClipSpace opengl() { return {}; }
    /// Depth 0..1, y down.
    static constexpr ClipSpace vulkan() { return {Depth::zero_to_one, YAxis::down}; }
    /// Depth 0..1, y up, row 0 at the top. Also for Metal and WebGPU.
    static constexpr ClipSpace direct3d() { return {Depth::zero_to_one, YAxis::up, TextureOrigin::top}; }
    /// Returns a copy with reverse-Z: depth 1..0. OpenGL then needs glClipControl.
    [[nodiscard]] constexpr ClipSpace reversed() const { return {Depth::one_to_zero, y_axis, texture_origin}; }
    /// Compares all members.
    constexpr bool operator==(const ClipSpace&) const = default;
};

/// A half-line, for picking and raycasts.
template <class T = float> struct Ray {
    /// The start point.
    glm::vec<3, T> origin;
    /// A unit vector.
    glm::vec<3, T> direction;

    /// The point at `distance` from the origin, as intersect() and pick() return it.
    glm::vec<3, T> get_point(T distance) const { return origin + direction * distance; }
};

namespace detail {
template <class To, class From>
concept WiderThan = sizeof(To) > sizeof(From);
} // namespace detail

/// A bounding sphere.
template <class T = float> struct Sphere {
    /// The centre point.
    glm::vec<3, T> center;
    /// At least 0.
    T radius;

    /// Compares both members.
    bool operator==(const Sphere&) const = default;
    /// Converts from float to double. The other direction would lose precision.
    template <detail::WiderThan<T> U> operator Sphere<U>() const { return {glm::vec<3, U>(center), U(radius)}; }
};
template <class T, class Radius> Sphere(glm::vec<3, T>, Radius) -> Sphere<T>;

/// The bounds of a scene: it lies inside both the sphere and the box.
template <class T = float> struct SceneBounds {
    /// The bounding sphere.
    Sphere<T> sphere;
    /// The corners of the axis-aligned bounding box with the least and the greatest coordinates.
    glm::vec<3, T> min, max;

    /// Compares all members.
    bool operator==(const SceneBounds&) const = default;
};

/// Which clip planes are fixed, and at what distance. The others are automatic.
template <class T = float> struct PlaneSettings {
    /// The distance of the near plane. Ignored unless `is_near_set`.
    T z_near = T(0.1);
    /// The distance of the far plane; empty for an infinite one. Ignored unless `is_far_set`.
    std::optional<T> z_far = T(1000);
    /// Whether the near plane is fixed.
    bool is_near_set = false;
    /// Whether the far plane is fixed.
    bool is_far_set = false;
};

/// The settings of a perspective or orthographic projection. It holds any values; Camera::set_lens validates them.
/// Each clip plane is automatic until a call fixes it. Camera::z_near() and z_far() are the planes in use.
template <class T = float> struct Lens {
    /// The lens shift of an off-axis projection, right and up. 1 is half the image's width or height.
    glm::vec<2, T> shift{0, 0};
    /// The width of what one pixel covers, over its height: fy / fx.
    T pixel_aspect = 1;
    /// The image's aspect ratio, if it is not the viewport's. The whole image is then centred in any viewport.
    std::optional<T> frame_aspect;
    /// For an orthographic lens: the field of view of the perspective lens that it was made from, if any.
    std::optional<Angle> perspective_fov_y;
    /// For an orthographic lens: the clip planes of that perspective lens, which with_fov() restores.
    PlaneSettings<T> perspective_planes;

    /// A perspective lens of 60 degrees, with automatic planes.
    Lens() = default;
    /// Converts between float and double.
    template <class U> Lens(const Lens<U>& other);
    /// A perspective lens with automatic planes. `fov_y` is between 0 and 180 degrees.
    static Lens perspective(Angle fov_y);
    /// A perspective lens with fixed planes. Without `z_far`, the far plane is infinite.
    static Lens perspective(Angle fov_y, T z_near, std::optional<T> z_far = {});
    /// An orthographic lens with automatic planes. `height` is in world units.
    static Lens orthographic(T height);
    /// An orthographic lens with fixed planes. `z_near` may be 0 or negative.
    static Lens orthographic(T height, T z_near, T z_far);

    /// Returns a perspective copy. From an orthographic lens it restores `perspective_planes`, except that a lens with
    /// no `perspective_fov_y` keeps its own fixed planes, if they are in front of the camera.
    [[nodiscard]] Lens with_fov(Angle fov_y) const;
    /// Returns an orthographic copy, with the same fixed planes.
    /// From a perspective lens it records `perspective_fov_y` and `perspective_planes`.
    [[nodiscard]] Lens with_height(T height) const;
    /// Returns a copy with the near plane fixed at `z_near` along front(). The far plane stays as it is.
    [[nodiscard]] Lens with_z_near(T z_near) const;
    /// Returns a copy with the far plane fixed; empty or +infinity for none. The near plane stays as it is.
    [[nodiscard]] Lens with_z_far(std::optional<T> z_far) const;
    /// Returns a copy with both planes fixed.
    [[nodiscard]] Lens with_planes(T z_near, std::optional<T> z_far) const;
    /// Returns a copy with each plane fixed or automatic, as `planes` says.
    [[nodiscard]] Lens with_planes(const PlaneSettings<T>& planes) const;
    /// Returns a copy with no fixed plane, in `perspective_planes` either.
    [[nodiscard]] Lens with_automatic_planes() const;

    /// The vertical field of view; 0 if orthographic.
    const Angle fov_y() const { return fov_y_; }
    /// The image's height in world units; at distance 1 if perspective.
    T height() const { return height_; }
    /// False for a perspective lens.
    bool is_orthographic() const { return is_orthographic_; }
    /// Whether the camera chooses the near plane.
    bool has_automatic_near() const { return !planes_.is_near_set; }
    /// Whether the camera chooses the far plane.
    bool has_automatic_far() const { return !planes_.is_far_set; }
    /// Which planes are fixed, and their distances.
    const PlaneSettings<T> plane_settings() const { return planes_; }

private:
    template <class> friend struct Lens;

    PlaneSettings<T> select_perspective_planes() const;

    Angle fov_y_ = deg(60);
    T height_ = T(2 * std::tan(deg(30).radians()));
    bool is_orthographic_ = false;
    PlaneSettings<T> planes_;
};

namespace detail {
// The depth buffer is linear in the view depth if orthographic, and in the inverse depth if perspective.
// These are the values of that quantity where the buffer holds 0 and 1.
template <class T> struct DepthMapping {
    T at_0 = 0;
    T at_1 = 0;
};
} // namespace detail

/// A fly or FPS camera in float or double. It is a value: copy it to save a view, and restore that with set_view().
/// Getters return const values, so that `camera.position() += step` fails to compile instead of doing nothing.
template <class T = float> class Camera {
public:
    /// float or double.
    using Scalar = T;
    /// glm's types of that scalar.
    using Vec2 = glm::vec<2, T>;
    using Vec3 = glm::vec<3, T>;
    using Mat4 = glm::mat<4, 4, T>;
    using Quat = glm::qua<T>;

    /// How input moves the camera. The limits apply to rotate, turn and zoom, and never snap a value into range.
    struct Controls {
        /// The speed of movement, in units per second.
        T speed = T(2.5);
        /// The rotation per pixel of mouse motion.
        Angle sensitivity = deg(0.1);
        /// If true, +dy looks up.
        bool invert_y = false;
        /// FPS movement: horizontal, and at full speed at any pitch.
        bool walk = false;
        /// Damping: the seconds in which the velocity gets halfway to its target. 0 for none.
        T half_life = 0;
        /// The magnification per wheel notch.
        T zoom_step = T(1.1);
        /// The narrowest vertical field of view that zoom() gives.
        Angle min_fov = deg(1);
        /// The widest vertical field of view that zoom() gives.
        Angle max_fov = deg(120);
        /// The largest pitch, up or down. If empty, the camera can loop over the top.
        std::optional<Angle> pitch_limit = deg(90);
        /// 6DOF: rotate() and vertical movement use the camera's own axes, with no limits.
        bool free_flight = false;
    };
    /// May be changed at any time. An invalid value is an error in the calls that read it.
    Controls controls;

    /// At the origin, facing -Z, with the default Lens, a viewport of 800 x 600 and OpenGL's clip space.
    Camera();
    /// At `position`, facing -Z. An invalid position leaves the origin.
    explicit Camera(Vec3 position);
    /// At `position`, facing `target`, with zero roll. An invalid argument leaves its default.
    Camera(Vec3 position, Vec3 target, Vec3 world_up = {0, 1, 0});
    /// Converts between float and double.
    template <class U> explicit Camera(const Camera<U>& other);

    // ---- Each frame

    /// Moves in `direction` during the next update(), as a held key does.
    void move(Direction direction);
    /// Moves by a stick in the next update. Each axis is clamped to -1..1. In a direction, the largest input counts.
    Result move_axes(double right, double up, double forward);
    /// A vector could be in world space or along the camera's axes.
    void move(Vec3) = delete; // call move_axes(right, up, forward), or translate(world_offset)
    /// For key callbacks: acts as move(direction) before each update(), until it is called with `is_held` false.
    void set_move_held(Direction direction, bool is_held);
    /// Whether set_move_held() holds `direction`.
    bool is_move_held(Direction direction) const { return held_moves_[to_index(direction)]; }
    /// Mouse look, in pixels: +dx turns right and +dy looks down, on the screen.
    Result rotate(double dx, double dy);
    /// Magnifies by `controls.zoom_step` for each wheel notch, through the field of view or the orthographic height.
    Result zoom(double notches);
    /// Applies the moves for `dt` seconds, never faster than `controls.speed`. It succeeds also if nothing moved.
    Result update(double dt);
    /// Applies the moves at `speed` instead of `controls.speed`, as for a sprint.
    Result update(double dt, T speed);
    /// Discards the moves since the last update, and the velocity. It does not undo set_move_held().
    void stop();

    // ---- Matrices

    /// World space to view space.
    const Mat4 view() const;
    /// View space to clip space.
    const Mat4 projection() const;
    /// World space to clip space: projection() * view().
    const Mat4 view_projection() const;
    /// View space to world space: the camera's own transform.
    const Mat4 inverse_view() const;
    /// Clip space to view space.
    const Mat4 inverse_projection() const;
    /// Clip space to world space.
    const Mat4 inverse_view_projection() const;
    /// view() for positions relative to `origin`, for camera-relative rendering. An invalid origin counts as 0.
    const Mat4 view_relative_to(Vec3 origin) const;

    // ---- Position and orientation

    /// The position in world space.
    const Vec3 position() const { return to_vec3(position_); }
    /// The view direction, as a unit vector in world space.
    const Vec3 front() const { return -to_vec3(back_); }
    /// The screen's right, as a unit vector in world space.
    const Vec3 right() const { return to_vec3(right_); }
    /// The screen's up, as a unit vector in world space.
    const Vec3 up() const { return to_vec3(up_); }
    /// The axis of yaw, as a unit vector.
    const Vec3 world_up() const { return to_vec3(world_up_); }
    /// The rotation to the left about world up, in (-180, 180] degrees.
    const Angle yaw() const { return yaw_; }
    /// The rotation above the horizon, in (-180, 180] degrees.
    const Angle pitch() const { return pitch_; }
    /// The counter-clockwise rotation about the camera's +Z, in (-180, 180] degrees.
    const Angle roll() const { return roll_; }
    /// The rotation from view space to world space.
    const Quat orientation() const;
    /// The velocity at the end of the last update(), in world units per second.
    const Vec3 velocity() const { return to_vec3(relative_velocity_ * last_speed_); }

    /// Moves the camera to `position`.
    Result set_position(Vec3 position);
    /// Moves the camera by `world_offset`. Offsets below the precision of the position still accumulate.
    Result translate(Vec3 world_offset);
    /// Moves the camera to the `position` that your collision test allows after update(). The velocity loses its
    /// component into the obstacle, and keeps the rest. Call it each frame: the present position changes nothing.
    Result resolve_collision(Vec3 position);
    /// Faces the point `target`, with zero roll. Straight up or down keeps the yaw.
    Result look_at(Vec3 target);
    /// Faces along a `direction` of any length but 0. It stays precise far from the origin.
    Result look_to(Vec3 direction);
    /// Adds to the yaw and the pitch, within `controls.pitch_limit`.
    Result turn(Angle yaw, Angle pitch);
    /// Rotates about the camera's own up, right and back axes at once, with no limits.
    Result turn_local(Angle yaw, Angle pitch, Angle roll);
    /// Sets all three angles, with no limits.
    Result set_angles(Angle yaw, Angle pitch, Angle roll = {});
    /// Sets the rotation from view space to world space. `orientation` may have any length but 0.
    Result set_orientation(Quat orientation);
    /// Sets world up. It keeps front(), and sets the roll to zero.
    Result set_world_up(Vec3 world_up);
    /// Sets world up, and rotates the camera with it by the shortest arc. The position, pitch and roll stay.
    Result rotate_world_up(Vec3 world_up);

    /// Restores the pose, the lens and the focus of `saved`, and calls stop(). Unlike an assignment, it keeps the
    /// viewport, the clip space, the scene, the controls and the held moves.
    Result set_view(const Camera& saved);

    // ---- Lens and viewport

    /// The vertical field of view of the lens's image; 0 if orthographic. It is that of the unshifted lens: under a
    /// lens shift, the rays through the top and the bottom edge span a smaller angle.
    const Angle fov_y() const { return lens_.fov_y(); }
    /// The horizontal field of view of the unshifted lens's image; 0 if orthographic.
    const Angle fov_x() const;
    /// The distance of the near plane that is in use.
    T z_near() const { return z_near_; }
    /// The distance of the far plane that is in use; +infinity if there is none.
    T z_far() const { return z_far_; }
    /// The settings of the projection.
    const Lens<T>& lens() const& { return lens_; }
    /// The lens of a temporary camera, by value, so that a reference to it does not dangle.
    const Lens<T> lens() const&& { return lens_; }
    /// The width and the height that were given to set_viewport().
    const Vec2 viewport() const { return viewport_; }
    /// The viewport's width over its height.
    T aspect() const { return viewport_.x / viewport_.y; }
    /// The clip space of projection().
    const ClipSpace clip_space() const { return clip_space_; }
    /// The pixels per world unit in x and y; at distance 1 if perspective.
    const Vec2 focal_length() const { return focal_length_; }
    /// The pixel that front() points at.
    const Vec2 principal_point() const { return principal_point_; }

    /// Validates `lens` and replaces the camera's.
    [[nodiscard]] Result set_lens(const Lens<T>& lens);
    /// Sets the vertical field of view, between 0 and 180 degrees. An error for an orthographic lens.
    Result set_fov(Angle fov_y);
    /// Sets the horizontal field of view at the present aspect ratio. To hold it, call this after set_viewport().
    Result set_fov_x(Angle fov_x);
    /// Fixes the near plane, and leaves the far plane as it is. Greater than 0 for a perspective lens.
    Result set_z_near(T z_near);
    /// Fixes the far plane, and leaves the near plane as it is. Empty or +infinity is an infinite far plane.
    Result set_z_far(std::optional<T> z_far);
    /// Fixes both clip planes.
    Result set_clip_planes(T z_near, std::optional<T> z_far);
    /// Sets the size, in the cursor's units. A minimised window's 0 x 0 is an error, so the last size stays.
    Result set_viewport(double width, double height);
    /// Sets the viewport from a vector of any scalar.
    template <class U = double> Result set_viewport(glm::vec<2, U> size);
    /// Selects the graphics API's conventions for projection().
    void set_clip_space(ClipSpace clip_space);

    // ---- Automatic clip planes: 0.1..1000, or on both sides of an orthographic camera, adapted to a focus and a scene

    /// The bounds of what the camera looks at. A point has radius 0.
    const std::optional<Sphere<T>> focus() const { return focus_; }
    /// The bounds of all that must stay between the planes.
    const std::optional<SceneBounds<T>> scene_bounds() const { return scene_; }
    /// The sphere of scene_bounds().
    const std::optional<Sphere<T>> scene() const { return scene_ ? std::optional(scene_->sphere) : std::nullopt; }
    /// Whether the position is still that of the last set_focus().
    bool is_focus_current() const { return is_focus_current_; }

    /// Sets or clears the focus. While it is current, the near plane may move toward it for depth precision.
    Result set_focus(std::optional<Sphere<T>> bounds);
    /// Sets the focus to `{center, radius}`.
    template <class = void> Result set_focus(const Sphere<T>& bounds) { return set_focus(std::optional(bounds)); }
    /// Sets the scene to the box from `min` to `max`, and the sphere around it. For a flat or long scene, this gives
    /// more depth precision than a sphere.
    Result set_scene(Vec3 min, Vec3 max);
    /// Sets the scene to a sphere and the cube around it, or clears it.
    Result set_scene(std::optional<Sphere<T>> bounds);
    /// Sets the scene to `{center, radius}`.
    template <class = void> Result set_scene(const Sphere<T>& bounds) { return set_scene(std::optional(bounds)); }
    /// Sets the scene's sphere and box, as from another camera's scene_bounds(), or clears it.
    Result set_scene_bounds(const std::optional<SceneBounds<T>>& bounds);
    /// Sets the scene to `{sphere, min, max}`.
    template <class = void> Result set_scene_bounds(const SceneBounds<T>& bounds) {
        return set_scene_bounds(std::optional(bounds));
    }
    /// Makes the focus no longer current, as a change of position does.
    void expire_focus();

    // ---- Pixels. A depth here is the depth buffer's value, 0..1.

    /// The picking ray through `pixel`: from the position, or from the near plane if orthographic.
    /// An invalid pixel counts as the principal point.
    Ray<T> ray(Vec2 pixel) const;
    /// World to screen: pixel x, pixel y and depth. Empty at or behind a perspective camera, or if not finite.
    std::optional<Vec3> project(Vec3 world) const;
    /// Screen to world. Empty at or beyond infinity, or if not finite.
    std::optional<Vec3> unproject(Vec2 pixel, T depth) const;

private:
    static_assert(std::is_same_v<T, float> || std::is_same_v<T, double>, "T must be float or double");

    // A matrix column. In float it is one SIMD register where the compiler has such a type, which halves a frame.
#if defined(__GNUC__) || defined(__clang__)
    using Float4 = float __attribute__((vector_size(16)));
#else
    using Float4 = glm::vec4;
#endif
    using Column = std::conditional_t<std::is_same_v<T, float>, Float4, glm::dvec4>;
    struct Columns {
        Column x, y, z, w;
    };
    static Column to_column(const Vec3& xyz, T w) { return Column{xyz.x, xyz.y, xyz.z, w}; }
    static Vec3 to_vec3(const Column& column) { return Vec3(column[0], column[1], column[2]); }
    static Mat4 to_matrix(const Columns& columns);
    static std::size_t to_index(Direction direction) { return std::size_t(direction) % 6; }

    static Column compute_sin_cos(Angle a, Angle b);
    void update_basis(Angle yaw, Angle pitch, Angle roll);
    Columns compute_view(const Column& position) const;
    void update_projection();
    void update_depth_projection();
    bool select_planes();
    void update_automatic_planes();

    void set_world_basis(const Vec3& world_up);
    glm::dmat3 get_world_to_y_up() const;
    void face_direction(const glm::dvec3& unit_direction);
    double get_image_plane_aspect() const;
    Column compute_target_velocity() const;
    Result add_translation(const Column& offset);
    Vec3 view_to_world_offset(const Vec2& right_up, T depth) const;

    // The pose
    Column position_{0, 0, 0, 1};
    Column position_error_{0, 0, 0, 0}; // accumulated motion that is too small to change position_
    Angle yaw_, pitch_, roll_;
    Column world_right_{1, 0, 0, 0}, world_up_{0, 1, 0, 0}, world_back_{0, 0, 1, 0}; // the basis when all angles are 0

    // Derived from the pose by update_basis()
    Column right_{1, 0, 0, 0}, up_{0, 1, 0, 0}, back_{0, 0, 1, 0};
    Column horizontal_right_{1, 0, 0, 0}; // right_ before the roll

    // The projection
    Lens<T> lens_;
    std::optional<Sphere<T>> focus_;
    std::optional<SceneBounds<T>> scene_;
    bool is_focus_current_ = false;
    Vec2 viewport_{800, 600};
    ClipSpace clip_space_;

    // Derived from those by update_projection()
    Columns projection_{}, inverse_projection_{};
    Vec2 focal_length_{0}, principal_point_{0};
    T z_near_ = 0, z_far_ = 0;
    detail::DepthMapping<T> depth_mapping_;

    // Movement
    std::array<T, 6> move_input_{};        // for the next update, 0..1, indexed by Direction
    std::array<bool, 6> held_moves_{};     // indexed by Direction
    Column relative_velocity_{0, 0, 0, 0}; // as a fraction of the speed, so that a new speed takes effect at once
    T last_speed_ = 0;
};

using Cameraf = Camera<float>;
using Camerad = Camera<double>;
using Lensf = Lens<float>;
using Lensd = Lens<double>;
using PlaneSettingsf = PlaneSettings<float>;
using PlaneSettingsd = PlaneSettings<double>;
using Rayf = Ray<float>;
using Rayd = Ray<double>;
using SceneBoundsf = SceneBounds<float>;
using SceneBoundsd = SceneBounds<double>;
using Spheref = Sphere<float>;
using Sphered = Sphere<double>;

/// Parameter types that do not deduce T, so that {0, 1, 0} or 0.5 can be passed with a camera of either scalar.
template <class T> using ScalarOf = std::type_identity_t<T>;
template <class T> using Vec2Of = std::type_identity_t<glm::vec<2, T>>;
template <class T> using Vec3Of = std::type_identity_t<glm::vec<3, T>>;
template <class T> using Mat4Of = std::type_identity_t<glm::mat<4, 4, T>>;

/// Compares which planes are fixed, and their distances.
template <class T> bool operator==(const PlaneSettings<T>& a, const PlaneSettings<T>& b);
/// Compares all parameters, and which planes are fixed.
template <class T> bool operator==(const Lens<T>& a, const Lens<T>& b);
/// Compares the pose, lens, viewport, clip space, focus and scene; not the controls or pending motion.
template <class T> bool operator==(const Camera<T>& a, const Camera<T>& b);

/// Arithmetic on angles. None of it wraps.
constexpr Angle operator-(Angle a) { return deg(-a.degrees()); }
constexpr Angle operator+(Angle a, Angle b) { return deg(a.degrees() + b.degrees()); }
constexpr Angle operator-(Angle a, Angle b) { return deg(a.degrees() - b.degrees()); }
constexpr Angle operator*(Angle a, double factor) { return deg(a.degrees() * factor); }
constexpr Angle operator*(double factor, Angle a) { return a * factor; }
constexpr Angle operator/(Angle a, double divisor) { return deg(a.degrees() / divisor); }
constexpr double operator/(Angle a, Angle b) { return a.degrees() / b.degrees(); }
constexpr Angle& operator+=(Angle& a, Angle b) { return a = a + b; }
constexpr Angle& operator-=(Angle& a, Angle b) { return a = a - b; }
constexpr Angle& operator*=(Angle& a, double factor) { return a = a * factor; }
constexpr Angle& operator/=(Angle& a, double divisor) { return a = a / divisor; }

// =====================================================================================================================
// 1. From the angles to the matrices
// =====================================================================================================================

namespace detail {

inline Angle abs(Angle angle) { return deg(std::abs(angle.degrees())); }

} // namespace detail

// Stores angles in (-180, 180], and computes right, up and back from them alone, so the basis never drifts.
template <class T> inline void Camera<T>::update_basis(Angle yaw, Angle pitch, Angle roll) {
    yaw_ = yaw;
    pitch_ = pitch;
    roll_ = roll;
    const Column sin_cos = compute_sin_cos(yaw, pitch);
    const T sin_yaw = sin_cos[0], cos_yaw = sin_cos[1], sin_pitch = sin_cos[2], cos_pitch = sin_cos[3];

    // Yaw rotates right and back about world up.
    const Column horizontal_back = world_back_ * cos_yaw + world_right_ * sin_yaw;
    horizontal_right_ = world_right_ * cos_yaw - world_back_ * sin_yaw;
    right_ = horizontal_right_;

    // Pitch rotates up and back about right.
    up_ = world_up_ * cos_pitch + horizontal_back * sin_pitch;
    back_ = horizontal_back * cos_pitch - world_up_ * sin_pitch;

    // Roll rotates right and up about back.
    if (roll != Angle()) {
        const Column roll_sin_cos = compute_sin_cos(roll, {});
        const T sin_roll = roll_sin_cos[0], cos_roll = roll_sin_cos[1];
        right_ = horizontal_right_ * cos_roll + up_ * sin_roll;
        up_ = up_ * cos_roll - horizontal_right_ * sin_roll;
    }
    if (lens_.is_orthographic()) update_automatic_planes(); // only those depend on the view direction
}

// The camera's own transform has the basis and the position as its columns.
template <class T> inline auto Camera<T>::inverse_view() const -> const Mat4 {
    return to_matrix({right_, up_, back_, position_});
}

// The view matrix is its inverse: the transposed basis, applied after subtracting the position.
template <class T> inline auto Camera<T>::compute_view(const Column& position) const -> Columns {
    const Column x{right_[0], up_[0], back_[0], 0};
    const Column y{right_[1], up_[1], back_[1], 0};
    const Column z{right_[2], up_[2], back_[2], 0};
    return {x, y, z, Column{0, 0, 0, 1} - x * position[0] - y * position[1] - z * position[2]};
}

template <class T> inline auto Camera<T>::view() const -> const Mat4 { return to_matrix(compute_view(position_)); }

namespace detail {

// How a lens maps onto a viewport, in pixels.
struct ImageGeometry {
    glm::dvec2 focal_length;
    glm::dvec2 shift; // right and up
};

template <class T> ImageGeometry compute_image_geometry(const Lens<T>& lens, const glm::dvec2& viewport) {
    glm::dvec2 image_size = viewport;
    if (lens.frame_aspect) {
        image_size.y = glm::min<double>(viewport.y, viewport.x / double(*lens.frame_aspect));
        image_size.x = image_size.y * double(*lens.frame_aspect);
    }
    return {.focal_length = image_size.y / double(lens.height()) / glm::dvec2(lens.pixel_aspect, 1),
            .shift = glm::dvec2(lens.shift) * image_size / 2.0};
}

constexpr bool is_reversed(ClipSpace space) { return space.depth == ClipSpace::Depth::one_to_zero; }
constexpr double get_min_ndc_z(ClipSpace space) { return space.depth == ClipSpace::Depth::minus_one_to_one ? -1 : 0; }
constexpr double get_ndc_y_sign(ClipSpace space) { return space.y_axis == ClipSpace::YAxis::down ? -1 : 1; }

template <class T> bool has_far_plane(const Camera<T>& camera) {
    return camera.lens().plane_settings().z_far.has_value();
}

template <class T> DepthMapping<double> compute_depth_mapping(const Camera<T>& camera) {
    const bool is_orthographic = camera.lens().is_orthographic();
    const auto map_depth = [&](T depth) { return is_orthographic ? double(depth) : 1 / double(depth); };
    const double at_near = map_depth(camera.z_near());
    const double at_far = has_far_plane(camera) ? map_depth(camera.z_far()) : 0;
    if (is_reversed(camera.clip_space())) return {.at_0 = at_far, .at_1 = at_near};
    return {.at_0 = at_near, .at_1 = at_far};
}

} // namespace detail

// Computes the projection and its inverse from the lens, the viewport and the clip space: first x, y and w.
template <class T> void Camera<T>::update_projection() {
    const glm::dvec2 viewport(viewport_);
    const detail::ImageGeometry image = detail::compute_image_geometry(lens_, viewport);
    focal_length_ = Vec2(image.focal_length);
    principal_point_ = Vec2(viewport.x / 2 - image.shift.x, viewport.y / 2 + image.shift.y);

    const glm::dvec2 ndc_per_pixel = glm::dvec2(2, 2 * detail::get_ndc_y_sign(clip_space_)) / viewport;
    const Vec2 scale(image.focal_length * ndc_per_pixel);
    const Vec2 ndc_shift(image.shift * ndc_per_pixel);
    projection_.x = Column{scale.x, 0, 0, 0};
    projection_.y = Column{0, scale.y, 0, 0};
    if (lens_.is_orthographic()) { // w is 1
        projection_.z = Column{0, 0, 0, 0};
        projection_.w = Column{-ndc_shift.x, -ndc_shift.y, 0, 1};
    } else { // w is the view depth, -z
        projection_.z = Column{ndc_shift.x, ndc_shift.y, 0, -1};
        projection_.w = Column{0, 0, 0, 0};
    }

    const Vec2 view_shift(image.shift / image.focal_length);
    inverse_projection_.x = Column{1 / scale.x, 0, 0, 0};
    inverse_projection_.y = Column{0, 1 / scale.y, 0, 0};
    inverse_projection_.w = Column{view_shift.x, view_shift.y, 0, 0};

    select_planes();
    update_depth_projection();
}

// Then z, which depends on the clip planes. With d as the quantity of a DepthMapping, NDC z = offset + slope * d.
template <class T> inline void Camera<T>::update_depth_projection() {
    const auto [at_0, at_1] = detail::compute_depth_mapping(*this);
    depth_mapping_ = {T(at_0), T(at_1)};

    const double min_z = detail::get_min_ndc_z(clip_space_);
    const double inverse_slope = (at_1 - at_0) * (min_z < 0 ? 0.5 : 1);
    const double inverse_offset = at_0 - min_z * inverse_slope;
    const double slope = 1 / inverse_slope;
    const double offset = min_z - slope * at_0;
    const Column view_shift = inverse_projection_.w;
    if (lens_.is_orthographic()) {
        projection_.z[2] = T(-slope);
        projection_.w[2] = T(offset);
        inverse_projection_.z = Column{0, 0, T(-inverse_slope), 0};
        inverse_projection_.w = Column{view_shift[0], view_shift[1], T(-inverse_offset), 1};
    } else {
        projection_.z[2] = T(-offset);
        projection_.w[2] = T(slope);
        inverse_projection_.z = Column{0, 0, 0, T(inverse_slope)};
        inverse_projection_.w = Column{view_shift[0], view_shift[1], -1, T(inverse_offset)};
    }
}

template <class T> inline auto Camera<T>::projection() const -> const Mat4 { return to_matrix(projection_); }

template <class T> inline auto Camera<T>::inverse_projection() const -> const Mat4 {
    return to_matrix(inverse_projection_);
}

// The two products skip the entries of a projection that are always 0.
template <class T> inline auto Camera<T>::view_projection() const -> const Mat4 {
    const Columns view = compute_view(position_);
    const Column diagonal = projection_.x + projection_.y;
    const auto to_clip = [&](const Column& column) { return diagonal * column + projection_.z * column[2]; };
    return to_matrix({to_clip(view.x), to_clip(view.y), to_clip(view.z), to_clip(view.w) + projection_.w});
}

template <class T> inline auto Camera<T>::inverse_view_projection() const -> const Mat4 {
    const auto& [x, y, z, w] = inverse_projection_;
    return to_matrix({right_ * x[0], up_ * y[1], back_ * z[2] + position_ * z[3],
                      right_ * w[0] + up_ * w[1] + back_ * w[2] + position_ * w[3]});
}

template <class T> inline auto Camera<T>::to_matrix(const Columns& columns) -> Mat4 {
    const auto to_vec4 = [](const Column& column) {
        if constexpr (std::is_same_v<T, double>) {
            return column;
        } else {
            glm::vec4 result(0);
            std::memcpy(&result.x, &column, sizeof(column)); // compiles to one register move
            return result;
        }
    };
    return {to_vec4(columns.x), to_vec4(columns.y), to_vec4(columns.z), to_vec4(columns.w)};
}

// =====================================================================================================================
// 2. Numbers and validation. The tests read a number's bits, because -ffast-math removes std::isfinite and NaN tests.
// =====================================================================================================================

namespace detail {

// Returns `value`, of which the optimizer then knows nothing.
template <class Value> inline Value apply_optimization_barrier(const Value& value) {
    const Value* volatile address = &value;
    return *address;
}

// Keeps -ffast-math from simplifying (a + b) - a to b. Only GCC tells whether it may do that.
template <class Value> inline Value prevent_reassociation(const Value& value) {
#if defined(__GNUC__) && !defined(__clang__) && !defined(__ASSOCIATIVE_MATH__)
    return value;
#else
    return apply_optimization_barrier(value);
#endif
}

// Under -ffast-math, Clang also assumes that a bit pattern is finite, unless it has passed the barrier.
template <class Bits> inline Bits prevent_finite_assumption(Bits bits) {
#if defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__
    return apply_optimization_barrier(bits);
#else
    return bits;
#endif
}

template <std::floating_point T> auto to_bits(T value) {
    using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
    return prevent_finite_assumption(std::bit_cast<Bits>(value));
}

// Whether |value| <= bound; false for NaN. The shift drops the sign bit.
template <class T> bool is_within(T value, T bound) { return to_bits(value) << 1 <= to_bits(bound) << 1; }

template <class T> constexpr T max_finite = T(sizeof(T) == 4 ? double(FLT_MAX) : DBL_MAX);
template <class T> constexpr T epsilon = T(sizeof(T) == 4 ? double(FLT_EPSILON) : DBL_EPSILON);
template <class T> bool is_finite(T value) { return is_within(value, max_finite<T>); }
template <class T> T make_infinity() { return std::bit_cast<T>(to_bits(max_finite<T>) + 1); }
template <class T> bool is_plus_infinity(T value) { return to_bits(value) == to_bits(max_finite<T>) + 1; }
template <class T> bool is_positive(T value) { return is_finite(value) && value > 0; }
template <class T> bool is_non_negative(T value) { return is_finite(value) && value >= 0; }
inline bool is_finite(Angle angle) { return is_finite(angle.degrees()); }

// The bound on every coordinate and every entry of a projection, so that no product of two overflows.
template <class T> constexpr T max_magnitude = T(sizeof(T) == 4 ? 1e18 : 1e150);
template <class... T> bool is_in_range(T... values) { return (is_within(values, max_magnitude<T>) && ...); }
template <class T> bool is_in_range(const glm::vec<3, T>& v) { return is_in_range(v.x, v.y, v.z); }

// False near 0 too, where a term of the sum may have underflowed: -ffast-math flushes such terms to 0.
inline bool can_normalize(double squared_length) {
    return is_finite(squared_length) && squared_length >= DBL_MIN / DBL_EPSILON;
}

// Empty for a vector that is zero or not finite. A unit vector is returned unchanged, bit for bit.
template <class T> inline std::optional<glm::vec<3, T>> try_normalize(const glm::vec<3, T>& vector) {
    const glm::dvec3 in_double(vector);
    const double squared_length = glm::dot(in_double, in_double);
    if (!can_normalize(squared_length)) return {};
    if (std::abs(squared_length - 1) <= 4 * double(epsilon<T>)) return vector;
    return glm::vec<3, T>(in_double / std::sqrt(squared_length));
}

// Empty for a quaternion that is zero or not finite.
inline std::optional<glm::dmat3> quaternion_to_matrix(const glm::dquat& rotation) {
    const double squared_length = glm::dot(rotation, rotation);
    if (!can_normalize(squared_length)) return {};
    return glm::mat3_cast(rotation / std::sqrt(squared_length));
}

// Clamps the change from `from` to `to`. A value that starts outside low..high may stay there, but not move farther.
template <class Value> Value clamp_change(Value from, Value to, Value low, Value high) {
    if (to < low && to < from) return from < low ? from : low;
    if (to > high && to > from) return from > high ? from : high;
    return to;
}

template <class To, std::floating_point From> To convert_scalar(From value) { return To(value); }
template <class To, class From> Sphere<To> convert_scalar(const Sphere<From>& sphere) {
    return {glm::vec<3, To>(sphere.center), To(sphere.radius)};
}
template <class To, class From> SceneBounds<To> convert_scalar(const SceneBounds<From>& bounds) {
    return {convert_scalar<To>(bounds.sphere), glm::vec<3, To>(bounds.min), glm::vec<3, To>(bounds.max)};
}
template <class To, class Value> auto convert_scalar(const std::optional<Value>& value) {
    return value ? std::optional(convert_scalar<To>(*value)) : std::nullopt;
}
template <class To, class From> PlaneSettings<To> convert_scalar(const PlaneSettings<From>& planes) {
    return {To(planes.z_near), convert_scalar<To>(planes.z_far), planes.is_near_set, planes.is_far_set};
}

inline Result validate_dt(double dt) {
    return is_non_negative(dt) ? Result() : Result::refused("dt must be finite and not negative");
}

inline Result validate_pitch_limit(const std::optional<Angle>& pitch_limit) {
    if (!pitch_limit || is_non_negative(pitch_limit->degrees())) return {};
    return Result::refused("controls.pitch_limit must be finite and not negative");
}

template <class T> Result validate_sphere(const Sphere<T>& sphere) {
    if (!is_in_range(sphere.center) || !is_in_range(sphere.radius))
        return Result::refused("the sphere's center and radius must be finite and within 1e18 (1e150 for double)");
    return sphere.radius < 0 ? Result::refused("the sphere's radius must not be negative") : Result();
}

template <class T> Result validate_corners(const glm::vec<3, T>& low, const glm::vec<3, T>& high) {
    if (!is_in_range(low) || !is_in_range(high))
        return Result::refused("the box must be finite, with each coordinate within 1e18 (1e150 for double)");
    const bool is_inverted = glm::any(glm::greaterThan(low, high));
    return is_inverted ? Result::refused("the box is inverted, and so empty: min is above max") : Result();
}

inline bool is_valid_fov(Angle fov) { return is_positive(fov.degrees()) && fov < deg(180); }

// Validates the planes that are fixed.
template <class T> Result validate_planes(const PlaneSettings<T>& planes, bool is_orthographic) {
    if (planes.is_near_set && !is_finite(planes.z_near)) return Result::refused("z_near must be finite");
    if (planes.is_near_set && !is_orthographic && planes.z_near <= 0)
        return Result::refused("z_near must be greater than 0");
    if (planes.is_far_set && is_orthographic && !planes.z_far)
        return Result::refused("z_far must be finite for an orthographic lens");
    const bool has_fixed_far = planes.is_far_set && planes.z_far;
    if (has_fixed_far && !is_finite(*planes.z_far)) return Result::refused("z_far must be finite or +infinity");
    if (has_fixed_far && planes.is_near_set && *planes.z_far <= planes.z_near)
        return Result::refused("z_far must be greater than z_near");
    if (has_fixed_far && !is_orthographic && *planes.z_far <= 0) return Result::refused("z_far must be greater than 0");
    if (!planes.is_near_set && !has_fixed_far) return {};

    // Bound the depth entries of the projection and of its inverse. An automatic plane stays apart from a fixed one.
    const auto map_depth = [&](double depth) { return is_orthographic ? depth : 1 / depth; };
    const double at_near = map_depth(planes.is_near_set ? double(planes.z_near) : double(*planes.z_far) / 2);
    const double at_far = has_fixed_far ? map_depth(double(*planes.z_far)) : 0;
    const bool is_span_known = planes.is_near_set && (has_fixed_far || !is_orthographic);
    const double span = is_span_known ? std::abs(at_far - at_near) : 1;
    const double max_entry = (1 + 1 / span) * (2 + std::abs(at_near) + std::abs(at_far));
    if (is_within(max_entry, double(max_magnitude<T>))) return {};
    return Result::refused(
        "z_near and z_far must keep the projection in range, with entries within 1e18 (1e150 for double)");
}

template <class T> Result validate_lens(const Lens<T>& lens) {
    if (!is_finite(lens.shift.x) || !is_finite(lens.shift.y)) return Result::refused("shift must be finite");
    if (!is_positive(lens.pixel_aspect)) return Result::refused("pixel_aspect must be finite and greater than 0");
    if (lens.frame_aspect && !is_positive(*lens.frame_aspect))
        return Result::refused("frame_aspect must be finite and greater than 0");
    if (!lens.is_orthographic() && !is_valid_fov(lens.fov_y()))
        return Result::refused("fov_y must be between 0 and 180 degrees");
    if (lens.is_orthographic() && !is_positive(lens.height()))
        return Result::refused("height must be finite and greater than 0");
    if (lens.perspective_fov_y && !is_valid_fov(*lens.perspective_fov_y))
        return Result::refused("perspective_fov_y must be between 0 and 180 degrees");
    if (const Result result = validate_planes(lens.plane_settings(), lens.is_orthographic()); !result) return result;
    return validate_planes(lens.perspective_planes, false);
}

// Bounds the x and y entries of the projection and of its inverse, for a valid lens.
template <class T> Result validate_projection(const Lens<T>& lens, const glm::dvec2& viewport) {
    const auto [focal_length, shift] = compute_image_geometry(lens, viewport);
    const double max_numerator =
        1 + viewport.x + viewport.y + std::abs(shift.x) + std::abs(shift.y) + focal_length.x + focal_length.y;
    const double max_reciprocal = 1 + 2 / viewport.x + 2 / viewport.y + 1 / focal_length.x + 1 / focal_length.y;
    if (is_within(max_numerator * max_reciprocal, double(max_magnitude<T>))) return {};
    return Result::refused(
        "the lens and viewport must keep the projection in range, with entries within 1e18 (1e150 for double)");
}

} // namespace detail

// =====================================================================================================================
// 3. Pose and motion
// =====================================================================================================================

// ---- Rotations. These functions work in Y-up space: world up is +Y, and yaw 0 faces -Z.
// A basis is a matrix with the camera's right, up and back as its columns.

namespace detail {

struct EulerAngles {
    Angle yaw, pitch, roll;
};

// A view this close to straight up or down counts as vertical. Imported matrices and view cubes have such errors.
constexpr Angle pole_tolerance = deg(2);

// The same angle in (-180, 180].
inline Angle wrap_angle(Angle angle) {
    if (abs(angle) < deg(180)) return angle;
    const double remainder = std::remainder(angle.degrees(), 360);
    return deg(remainder == -180 ? 180 : remainder);
}

inline Angle atan2(double y, double x) { return wrap_angle(rad(std::atan2(y + 0.0, x))); } // + 0.0 turns -0 into 0

// A simultaneous rotation about three axes. Unlike with Euler angles, n steps equal one step of n times the size.
inline glm::dmat3 rotation_vector_to_matrix(Angle about_x, Angle about_y, Angle about_z) {
    const glm::dvec3 radians(about_x.radians(), about_y.radians(), about_z.radians());
    const std::optional<glm::dvec3> axis = try_normalize(radians);
    return axis ? glm::mat3_cast(glm::angleAxis(glm::length(radians), *axis)) : glm::dmat3(1);
}

// Ry(yaw) Rx(pitch) Rz(roll)
inline glm::dmat3 euler_to_matrix(const EulerAngles& angles) {
    const double sin_yaw = std::sin(angles.yaw.radians()), cos_yaw = std::cos(angles.yaw.radians());
    const double sin_pitch = std::sin(angles.pitch.radians()), cos_pitch = std::cos(angles.pitch.radians());
    const double sin_roll = std::sin(angles.roll.radians()), cos_roll = std::cos(angles.roll.radians());
    const glm::dvec3 right(cos_yaw, 0, -sin_yaw);
    const glm::dvec3 up(sin_yaw * sin_pitch, cos_pitch, cos_yaw * sin_pitch);
    const glm::dvec3 back(sin_yaw * cos_pitch, -sin_pitch, cos_yaw * cos_pitch);
    return {right * cos_roll + up * sin_roll, up * cos_roll - right * sin_roll, back};
}

// The yaw of the right axis. Unlike the yaw of the view direction, it is well conditioned at the poles.
inline Angle get_heading(const glm::dmat3& basis) { return atan2(-basis[0].z, basis[0].x); }

// The angles that face along the unit vector `front`, with zero roll.
inline EulerAngles direction_to_euler(const glm::dvec3& front, Angle yaw_at_pole, double tolerance) {
    const double horizontal_length = glm::length(glm::dvec2(front.x, front.z));
    if (horizontal_length <= tolerance) return {yaw_at_pole, deg(front.y > 0 ? 90 : -90), {}};
    return {atan2(-front.x, -front.z), atan2(front.y, horizontal_length), {}};
}

// The inverse of euler_to_matrix(). A right axis that is horizontal within `tolerance` gives a roll of exactly 0.
inline EulerAngles matrix_to_euler(const glm::dmat3& basis, double tolerance = 1e-13) {
    EulerAngles angles = direction_to_euler(-basis[2], get_heading(basis), tolerance);
    const bool has_zero_roll = std::abs(basis[0].y) <= tolerance && basis[1].y >= -tolerance;
    if (has_zero_roll) return {get_heading(basis), angles.pitch, {}};
    const glm::dmat3 without_roll = euler_to_matrix(angles);
    angles.roll = atan2(glm::dot(without_roll[1], basis[0]), glm::dot(without_roll[0], basis[0]));
    return angles;
}

// Past a pole the camera is upside down, so turning left on the screen decreases the yaw.
inline bool is_past_pole(Angle pitch) { return abs(pitch) > deg(90.001); }

// Mouse look for a rolled camera. It works from the basis, since the Euler angles are ill conditioned at a pole.
// The orientation is Ry(heading) Rz(lean) Rx(tilt): `lean` is the elevation of the right axis, and stays constant.
class RolledTurntable {
public:
    explicit RolledTurntable(const glm::dmat3& basis) : world_up_(glm::dvec3(0, 1, 0) * basis) {}

    // A camera that leans by 45 degrees or more has no use for world up, and turns about its own axes.
    bool exceeds_roll_limit() const { return std::abs(world_up_.x) >= get_cos_lean(); }

    // The rotation about world up that turns the view by `left` on the screen.
    Angle compute_heading_change(Angle left) const { return left * (get_up_sign() / get_cos_lean()); }

    // The rotation about the right axis that turns the view by `up` on the screen, within the pitch limits.
    // It includes the correction for the vertical motion that `heading_change` causes.
    Angle compute_tilt_change(Angle heading_change, Angle up, Angle min_pitch, Angle max_pitch) const {
        const double sign = get_up_sign();
        const Angle tilt = atan2(-world_up_.z, world_up_.y * sign);
        const Angle target = tilt + (up - heading_change * world_up_.x) * sign;
        return (clamp_change(tilt, target, pitch_to_tilt(min_pitch), pitch_to_tilt(max_pitch)) - tilt) * sign;
    }

private:
    double get_cos_lean() const { return std::hypot(world_up_.y, world_up_.z); }
    double get_up_sign() const { return world_up_.y < -pole_tolerance.radians() ? -1 : 1; } // -1 if upside down

    // sin(pitch) = cos(lean) sin(tilt). A pitch that the lean makes unreachable gives 90 degrees: up() is horizontal.
    Angle pitch_to_tilt(Angle pitch) const {
        if (abs(pitch) > deg(90)) return pitch;
        return rad(std::asin(glm::clamp(std::sin(pitch.radians()) / get_cos_lean(), -1.0, 1.0)));
    }

    glm::dvec3 world_up_; // in view space
};

// Turns a rolled camera by `left` and `up` on its screen, within the pitch limits.
inline EulerAngles rotate_yaw_pitch(const EulerAngles& from, Angle left, Angle up, Angle min_pitch, Angle max_pitch) {
    const glm::dmat3 basis = euler_to_matrix(from);
    const RolledTurntable turntable(basis);
    if (turntable.exceeds_roll_limit()) {
        EulerAngles to = matrix_to_euler(basis * rotation_vector_to_matrix(up, left, {}));
        to.pitch = clamp_change(direction_to_euler(-basis[2], {}, 0).pitch, to.pitch, min_pitch, max_pitch);
        return to;
    }
    const Angle heading_change = turntable.compute_heading_change(left);
    const Angle tilt_change = turntable.compute_tilt_change(heading_change, up, min_pitch, max_pitch);
    return matrix_to_euler(rotation_vector_to_matrix({}, heading_change, {}) * basis *
                           rotation_vector_to_matrix(tilt_change, {}, {}));
}

} // namespace detail

// ---- Construction, restoring and comparison

template <class T> Camera<T>::Camera() { update_projection(); }

template <class T> Camera<T>::Camera(Vec3 position) : Camera() { set_position(position); }

template <class T> Camera<T>::Camera(Vec3 position, Vec3 target, Vec3 world_up) : Camera(position) {
    if (const std::optional<Vec3> unit_up = detail::try_normalize(world_up)) set_world_basis(*unit_up);
    if (!look_at(target)) update_basis({}, {}, {});
}

template <class T> template <class U> Camera<T>::Camera(const Camera<U>& other) : Camera(Vec3(other.position())) {
    controls = {.speed = T(other.controls.speed),
                .sensitivity = other.controls.sensitivity,
                .invert_y = other.controls.invert_y,
                .walk = other.controls.walk,
                .half_life = T(other.controls.half_life),
                .zoom_step = T(other.controls.zoom_step),
                .min_fov = other.controls.min_fov,
                .max_fov = other.controls.max_fov,
                .pitch_limit = other.controls.pitch_limit,
                .free_flight = other.controls.free_flight};
    set_world_up(Vec3(other.world_up()));
    update_basis(other.yaw(), other.pitch(), other.roll());
    set_clip_space(other.clip_space());
    set_viewport(other.viewport());
    (void)set_lens(other.lens()); // a lens outside the range of T leaves the default
    set_scene_bounds(detail::convert_scalar<T>(other.scene_bounds()));
    set_focus(detail::convert_scalar<T>(other.focus()));
    if (!other.is_focus_current()) expire_focus();
    for (std::size_t i = 0; i < 6; ++i) held_moves_[i] = other.is_move_held(Direction(i));
}

template <class T> Result Camera<T>::set_view(const Camera& saved) {
    if (const Result result = detail::validate_projection(saved.lens_, glm::dvec2(viewport_)); !result) return result;
    Camera next = saved;
    next.viewport_ = viewport_;
    next.clip_space_ = clip_space_;
    next.scene_ = scene_;
    next.controls = controls;
    next.held_moves_ = held_moves_;
    next.stop();
    next.update_projection();
    *this = next;
    return {};
}

template <class T> bool operator==(const Camera<T>& a, const Camera<T>& b) {
    return a.position() == b.position() && a.yaw() == b.yaw() && a.pitch() == b.pitch() && a.roll() == b.roll() &&
           a.world_up() == b.world_up() && a.lens() == b.lens() && a.viewport() == b.viewport() &&
           a.clip_space() == b.clip_space() && a.focus() == b.focus() && a.scene_bounds() == b.scene_bounds() &&
           a.is_focus_current() == b.is_focus_current();
}

// ---- Orientation

// sin a, cos a, sin b and cos b in one vector, for angles in -180..180 degrees. Each is the sine of u * 90 degrees for
// some u in -1..1. That is u (1 + (1 - u^2) q), which is exact at multiples of 90, with q as a Taylor series in u^2.
template <class T> inline auto Camera<T>::compute_sin_cos(Angle a, Angle b) -> Column {
    const auto reduce_for_sin = [](double x) {
        return T(std::copysign(glm::min<double>(std::abs(x), 180 - std::abs(x)), x));
    };
    const auto reduce_for_cos = [](double x) { return T(90 - std::abs(x)); };
    const Column u = Column{reduce_for_sin(a.degrees()), reduce_for_cos(a.degrees()), reduce_for_sin(b.degrees()),
                            reduce_for_cos(b.degrees())} *
                     T(1.0 / 90);
    const Column s = u * u;
    const Column s2 = s * s;
    // NOLINTNEXTLINE(misc-const-correctness): double adds more terms
    Column q = T(0.5707963267948967) - T(0.07516777071134964) * s +
               s2 * (T(4.52485553481741e-3) - T(1.568986005012774e-4) * s + T(3.5425842860824173e-6) * s2);
    if constexpr (std::is_same_v<T, double>)
        q += s2 * s2 * s *
             (-5.625894912966808e-8 + 6.627800900111855e-10 * s +
              s2 * (-6.02342096996119e-12 + 4.35147611450058e-14 * s));
    return u + u * (T(1) - s) * q;
}

template <class T> inline Result Camera<T>::rotate(double dx, double dy) {
    const Angle left = controls.sensitivity * -dx;
    const Angle up = controls.sensitivity * (controls.invert_y ? dy : -dy);
    if (!detail::is_finite(left) || !detail::is_finite(up))
        return Result::refused("dx and dy, times controls.sensitivity, must be finite");
    if (controls.free_flight) return turn_local(left, up, {});
    if (roll_ == Angle()) return turn(detail::is_past_pole(pitch_) ? -left : left, up);

    if (const Result result = detail::validate_pitch_limit(controls.pitch_limit); !result) return result;
    if (dx == 0 && dy == 0) return {};
    const Angle limit = controls.pitch_limit.value_or(deg(DBL_MAX));
    const detail::EulerAngles angles = detail::rotate_yaw_pitch({yaw_, pitch_, roll_}, left, up, -limit, limit);
    return set_angles(angles.yaw, angles.pitch, angles.roll);
}

template <class T> inline Result Camera<T>::turn(Angle yaw, Angle pitch) {
    if (!detail::is_finite(yaw) || !detail::is_finite(pitch)) return Result::refused("yaw and pitch must be finite");
    if (const Result result = detail::validate_pitch_limit(controls.pitch_limit); !result) return result;
    Angle new_pitch = pitch_ + pitch;
    if (const auto& limit = controls.pitch_limit) new_pitch = detail::clamp_change(pitch_, new_pitch, -*limit, *limit);
    if (yaw != Angle() || new_pitch != pitch_)
        update_basis(detail::wrap_angle(yaw_ + yaw), detail::wrap_angle(new_pitch), roll_);
    return {};
}

template <class T> Result Camera<T>::turn_local(Angle yaw, Angle pitch, Angle roll) {
    if (!detail::is_in_range(yaw.degrees(), pitch.degrees(), roll.degrees()))
        return Result::refused("yaw, pitch and roll must be finite and within 1e150 degrees");
    if (yaw == Angle() && pitch == Angle() && roll == Angle()) return {};
    const glm::dmat3 basis = detail::euler_to_matrix({yaw_, pitch_, roll_});
    const glm::dmat3 rotation = detail::rotation_vector_to_matrix(pitch, yaw, roll);
    const detail::EulerAngles angles = detail::matrix_to_euler(basis * rotation);
    return set_angles(angles.yaw, angles.pitch, angles.roll);
}

template <class T> Result Camera<T>::set_angles(Angle yaw, Angle pitch, Angle roll) {
    if (!detail::is_finite(yaw) || !detail::is_finite(pitch) || !detail::is_finite(roll))
        return Result::refused("yaw, pitch and roll must be finite");
    update_basis(detail::wrap_angle(yaw), detail::wrap_angle(pitch), detail::wrap_angle(roll));
    return {};
}

template <class T> Result Camera<T>::look_at(Vec3 target) {
    const std::optional<glm::dvec3> direction = detail::try_normalize(glm::dvec3(target) - glm::dvec3(position()));
    if (!direction) return Result::refused("target must be finite and differ from the position");
    face_direction(*direction);
    return {};
}

template <class T> Result Camera<T>::look_to(Vec3 direction) {
    const std::optional<glm::dvec3> unit_direction = detail::try_normalize(glm::dvec3(direction));
    if (!unit_direction) return Result::refused("direction must be finite and not zero");
    face_direction(*unit_direction);
    return {};
}

template <class T> void Camera<T>::face_direction(const glm::dvec3& unit_direction) {
    const detail::EulerAngles angles =
        detail::direction_to_euler(get_world_to_y_up() * unit_direction, yaw_, 8 * double(detail::epsilon<T>));
    update_basis(angles.yaw, angles.pitch, {});
}

template <class T> auto Camera<T>::orientation() const -> const Quat {
    return glm::quat_cast(glm::mat<3, 3, T>(right(), up(), -front()));
}

template <class T> Result Camera<T>::set_orientation(Quat orientation) {
    const std::optional<glm::dmat3> basis = detail::quaternion_to_matrix(glm::dquat(orientation));
    if (!basis) return Result::refused("orientation must be finite and not zero");
    const detail::EulerAngles angles =
        detail::matrix_to_euler(get_world_to_y_up() * *basis, 8 * double(detail::epsilon<T>));
    return set_angles(angles.yaw, angles.pitch, angles.roll);
}

template <class T> Result Camera<T>::set_world_up(Vec3 world_up) {
    const std::optional<Vec3> unit_up = detail::try_normalize(world_up);
    if (!unit_up) return Result::refused("world_up must be finite and not zero");
    set_world_basis(*unit_up);
    const glm::dmat3 basis = get_world_to_y_up() * glm::dmat3(right(), up(), -front());
    const detail::EulerAngles angles =
        detail::direction_to_euler(-basis[2], detail::get_heading(basis), 8 * double(detail::epsilon<T>));
    return set_angles(angles.yaw, angles.pitch);
}

template <class T> Result Camera<T>::rotate_world_up(Vec3 world_up) {
    const std::optional<Vec3> unit_up = detail::try_normalize(world_up);
    if (!unit_up) return Result::refused("world_up must be finite and not zero");
    if (*unit_up == to_vec3(world_up_)) return {};

    // For a horizontal vector, the shortest arc equals the reflection along the bisector of the old and the new up.
    // Opposite ups have no bisector, and rotate about the right axis.
    const glm::dvec3 bisector = glm::normalize(glm::dvec3(to_vec3(world_up_))) + glm::normalize(glm::dvec3(*unit_up));
    glm::dvec3 horizontal_right(to_vec3(horizontal_right_));
    if (glm::length(bisector) > 8 * double(detail::epsilon<T>))
        horizontal_right = glm::reflect(horizontal_right, glm::normalize(bisector));

    set_world_basis(*unit_up);
    const glm::dvec3 y_up_right = get_world_to_y_up() * horizontal_right;
    update_basis(detail::atan2(-y_up_right.z, y_up_right.x), pitch_, roll_);
    return {};
}

// Rotates +X and +Z by the shortest arc from +Y to the unit vector `world_up`; about X if that is -Y.
template <class T> void Camera<T>::set_world_basis(const Vec3& world_up) {
    const Vec3 azimuth = detail::try_normalize(Vec3(world_up.x, 0, world_up.z)).value_or(Vec3(0, 0, 1));
    const T one_minus_cos = 1 - world_up.y;
    const T xz = -azimuth.x * azimuth.z * one_minus_cos;
    world_right_ = Column{1 - azimuth.x * azimuth.x * one_minus_cos, -world_up.x, xz, 0};
    world_up_ = to_column(world_up, 0);
    world_back_ = Column{xz, -world_up.z, 1 - azimuth.z * azimuth.z * one_minus_cos, 0};
}

template <class T> glm::dmat3 Camera<T>::get_world_to_y_up() const {
    return glm::transpose(glm::dmat3(to_vec3(world_right_), to_vec3(world_up_), to_vec3(world_back_)));
}

// ---- Position

namespace detail {

// Whether two positions differ by more than `rounding_count` roundings to T.
template <class T> bool exceeds_rounding(const glm::vec<3, T>& from, const glm::vec<3, T>& to, double rounding_count) {
    const double tolerance = rounding_count * double(epsilon<T>);
    const glm::dvec3 offset = glm::dvec3(to) - glm::dvec3(from);
    return glm::dot(offset, offset) > tolerance * tolerance * glm::dot(glm::dvec3(to), glm::dvec3(to));
}

} // namespace detail

template <class T> Result Camera<T>::set_position(Vec3 position) {
    if (!detail::is_in_range(position))
        return Result::refused("position must be finite, with each coordinate within 1e18 (1e150 for double)");
    // A round trip through a matrix changes the position by rounding errors, which must not expire the focus.
    if (detail::exceeds_rounding(to_vec3(position_), position, 8)) is_focus_current_ = false;
    position_ = to_column(position, 1);
    position_error_ = Column{0, 0, 0, 0};
    if (focus_ || scene_) update_automatic_planes();
    return {};
}

template <class T> Result Camera<T>::resolve_collision(Vec3 position) {
    const Vec3 old_position = to_vec3(position_);
    const Column old_error = position_error_;
    if (const Result result = set_position(position); !result) return result;
    position_error_ = old_error; // far from the origin, slow motion along a wall must still accumulate

    // A physics library that returns start + motion may round differently, which is no contact.
    if (!detail::exceeds_rounding(old_position, position, 2)) return {};
    const Vec3 normal = detail::try_normalize(position - old_position).value_or(Vec3(0));
    const auto remove_inward_component = [&](const Column& motion) -> Column {
        return motion - to_column(normal, 0) * glm::min<T>(glm::dot(to_vec3(motion), normal), 0);
    };
    relative_velocity_ = remove_inward_component(relative_velocity_);
    position_error_ = remove_inward_component(position_error_);
    return {};
}

template <class T> Result Camera<T>::translate(Vec3 world_offset) {
    return add_translation(to_column(world_offset, 0));
}

// Kahan summation: the rounding error of one step is added to the next, so slow motion works far from the origin.
template <class T> inline Result Camera<T>::add_translation(const Column& offset) {
    const Column step = offset + position_error_;
    const Column new_position = detail::prevent_reassociation(position_ + step);
    if (!detail::is_in_range(to_vec3(new_position)))
        return Result::refused(
            "position must stay finite and in range, with each coordinate within 1e18 (1e150 for double)");
    position_error_ = step - detail::prevent_reassociation(new_position - position_);
    const bool changes_planes = (focus_ || scene_) && to_vec3(new_position) != position();
    position_ = new_position;
    if (changes_planes) expire_focus();
    return {};
}

template <class T> auto Camera<T>::view_relative_to(Vec3 origin) const -> const Mat4 {
    return to_matrix(compute_view(detail::is_in_range(origin) ? position_ - to_column(origin, 0) : position_));
}

// ---- Movement

template <class T> inline void Camera<T>::move(Direction direction) { move_input_[to_index(direction)] = 1; }

template <class T> Result Camera<T>::move_axes(double right, double up, double forward) {
    if (!detail::is_finite(right) || !detail::is_finite(up) || !detail::is_finite(forward))
        return Result::refused("right, up and forward must be finite");
    const double amounts[] = {forward, -forward, -right, right, up, -up}; // indexed by Direction
    for (std::size_t i = 0; i < 6; ++i) move_input_[i] = T(glm::clamp(amounts[i], double(move_input_[i]), 1.0));
    return {};
}

template <class T> void Camera<T>::set_move_held(Direction direction, bool is_held) {
    held_moves_[to_index(direction)] = is_held;
}

// The velocity that the move input requests, as a fraction of the speed.
template <class T> inline auto Camera<T>::compute_target_velocity() const -> Column {
    Column right_axis = right_;
    Column back_axis = back_;
    const Column up_axis = controls.free_flight ? up_ : world_up_;
    if (controls.walk && !controls.free_flight) {
        // At a pole, yaw and roll are ill conditioned, so the right axis decides.
        const bool is_at_pole = detail::abs(detail::abs(pitch_) - deg(90)) < detail::pole_tolerance;
        right_axis = is_at_pole ? right_ - world_up_ * glm::dot(right(), world_up()) : horizontal_right_;
        back_axis = to_column(glm::cross(to_vec3(right_axis), world_up()), 0);
        // Upside down, movement still follows the screen.
        if (!is_at_pole && detail::abs(roll_) > deg(90)) right_axis = -right_axis;
        if (!is_at_pole && detail::abs(pitch_) > deg(90)) back_axis = -back_axis;
    }
    const auto get_input = [this](Direction direction) {
        return is_move_held(direction) ? 1 : move_input_[to_index(direction)];
    };
    const Column sum = right_axis * (get_input(Direction::right) - get_input(Direction::left)) +
                       back_axis * (get_input(Direction::backward) - get_input(Direction::forward)) +
                       up_axis * (get_input(Direction::up) - get_input(Direction::down));
    const T squared_length = glm::dot(to_vec3(sum), to_vec3(sum));
    const bool exceeds_speed = squared_length > 1 + 8 * detail::epsilon<T>; // as a diagonal would
    return exceeds_speed ? sum / std::sqrt(squared_length) : sum;
}

template <class T> inline Result Camera<T>::update(double dt) { return update(dt, controls.speed); }

template <class T> inline Result Camera<T>::update(double dt, T speed) {
    if (const Result result = detail::validate_dt(dt); !result) return result;
    if (!detail::is_non_negative(speed)) return Result::refused("speed must be finite and not negative");
    if (!detail::is_non_negative(controls.half_life))
        return Result::refused("controls.half_life must be finite and not negative");

    Column relative_velocity = compute_target_velocity();
    Column step = relative_velocity * T(dt * double(speed));
    if (controls.half_life > 0) {
        // The difference from the target velocity decays exponentially, and the step gains its exact integral.
        // The decay ends at `threshold`, so that the camera comes to an exact stop.
        constexpr double threshold = 1e-5;
        const Column difference = relative_velocity_ - relative_velocity;
        const double magnitude = double(glm::length(to_vec3(difference)));
        if (magnitude > threshold) {
            const double time_constant = double(controls.half_life) / std::numbers::ln2;
            const double decay = -std::expm1(-dt / time_constant);
            const double max_decay = 1 - threshold / magnitude;
            if (decay < max_decay) relative_velocity += difference * T(1 - decay);
            step += difference * T(glm::min<double>(decay, max_decay) * time_constant * double(speed));
        }
    }
    if (const Result result = add_translation(step); !result) return result;
    move_input_ = {};
    relative_velocity_ = relative_velocity;
    last_speed_ = speed;
    return {};
}

template <class T> inline void Camera<T>::stop() {
    move_input_ = {};
    relative_velocity_ = Column{0, 0, 0, 0};
}

// =====================================================================================================================
// 4. The lens
// =====================================================================================================================

namespace detail {

constexpr double default_near = 0.1;
constexpr double default_far = 1000;
constexpr double infinite_far = DBL_MAX;

// Camera::z_far() as a finite number, which arithmetic under -ffast-math needs.
template <class T> double get_far_distance(const Camera<T>& camera) {
    return has_far_plane(camera) ? double(camera.z_far()) : infinite_far;
}

// Converts the height of a perspective image at distance 1.
inline Angle height_to_fov(double height) { return rad(2 * std::atan(height / 2)); }
inline double fov_to_height(Angle fov) { return 2 * std::tan((fov / 2).radians()); }

} // namespace detail

template <class T> template <class U> Lens<T>::Lens(const Lens<U>& other)
    : shift(other.shift), pixel_aspect(T(other.pixel_aspect)),
      frame_aspect(detail::convert_scalar<T>(other.frame_aspect)), perspective_fov_y(other.perspective_fov_y),
      perspective_planes(detail::convert_scalar<T>(other.perspective_planes)), fov_y_(other.fov_y_),
      height_(other.is_orthographic_ ? T(other.height_) : T(detail::fov_to_height(other.fov_y_))),
      is_orthographic_(other.is_orthographic_) {
    *this = with_planes(detail::convert_scalar<T>(other.planes_)); // a far plane beyond the range of T becomes none
}

template <class T> Lens<T> Lens<T>::perspective(Angle fov_y) { return Lens().with_fov(fov_y); }

template <class T> Lens<T> Lens<T>::perspective(Angle fov_y, T z_near, std::optional<T> z_far) {
    return perspective(fov_y).with_planes(z_near, z_far);
}

template <class T> Lens<T> Lens<T>::orthographic(T height) {
    Lens lens = Lens().with_height(height);
    lens.perspective_fov_y.reset();
    return lens;
}

template <class T> Lens<T> Lens<T>::orthographic(T height, T z_near, T z_far) {
    return orthographic(height).with_planes(z_near, z_far);
}

template <class T> Lens<T> Lens<T>::with_fov(Angle fov_y) const {
    Lens lens = *this;
    lens.is_orthographic_ = false;
    lens.fov_y_ = fov_y;
    lens.height_ = T(detail::fov_to_height(fov_y));
    lens.perspective_fov_y.reset();
    lens.perspective_planes = {};
    return is_orthographic_ ? lens.with_planes(select_perspective_planes()) : lens;
}

// The planes that an orthographic lens gives to a perspective copy.
template <class T> PlaneSettings<T> Lens<T>::select_perspective_planes() const {
    const bool has_fixed_plane = planes_.is_near_set || planes_.is_far_set;
    const bool keeps_own_planes = !perspective_fov_y && has_fixed_plane && detail::validate_planes(planes_, false);
    return keeps_own_planes ? planes_ : perspective_planes;
}

template <class T> Lens<T> Lens<T>::with_height(T height) const {
    Lens lens = *this;
    lens.is_orthographic_ = true;
    lens.fov_y_ = {};
    lens.height_ = height;
    if (is_orthographic_) return lens;
    lens.perspective_fov_y = fov_y_;
    lens.perspective_planes = planes_;
    return lens;
}

template <class T> Lens<T> Lens<T>::with_z_near(T z_near) const {
    Lens lens = *this;
    lens.planes_.z_near = z_near;
    lens.planes_.is_near_set = true;
    return lens;
}

template <class T> Lens<T> Lens<T>::with_z_far(std::optional<T> z_far) const {
    Lens lens = *this;
    lens.planes_.z_far = z_far && detail::is_plus_infinity(*z_far) ? std::nullopt : z_far;
    lens.planes_.is_far_set = true;
    return lens;
}

template <class T> Lens<T> Lens<T>::with_planes(T z_near, std::optional<T> z_far) const {
    return with_z_near(z_near).with_z_far(z_far);
}

template <class T> Lens<T> Lens<T>::with_planes(const PlaneSettings<T>& planes) const {
    Lens lens = *this;
    lens.planes_ = {};
    if (planes.is_near_set) lens = lens.with_z_near(planes.z_near);
    if (planes.is_far_set) lens = lens.with_z_far(planes.z_far);
    return lens;
}

template <class T> Lens<T> Lens<T>::with_automatic_planes() const {
    Lens lens = with_planes(PlaneSettings<T>());
    lens.perspective_planes = {};
    return lens;
}

template <class T> bool operator==(const PlaneSettings<T>& a, const PlaneSettings<T>& b) {
    const bool is_near_equal = a.is_near_set == b.is_near_set && (!a.is_near_set || a.z_near == b.z_near);
    const bool is_far_equal = a.is_far_set == b.is_far_set && (!a.is_far_set || a.z_far == b.z_far);
    return is_near_equal && is_far_equal;
}

template <class T> bool operator==(const Lens<T>& a, const Lens<T>& b) {
    return a.fov_y() == b.fov_y() && a.height() == b.height() && a.plane_settings() == b.plane_settings() &&
           a.perspective_fov_y == b.perspective_fov_y && a.perspective_planes == b.perspective_planes &&
           a.shift == b.shift && a.pixel_aspect == b.pixel_aspect && a.frame_aspect == b.frame_aspect;
}

// ---- The camera's lens and viewport

template <class T> Result Camera<T>::set_lens(const Lens<T>& lens) {
    Lens<T> new_lens = lens;
    if (!new_lens.is_orthographic()) {
        new_lens.perspective_fov_y.reset();
        new_lens.perspective_planes = {};
    }
    if (const Result result = detail::validate_lens(new_lens); !result) return result;
    if (const Result result = detail::validate_projection(new_lens, glm::dvec2(viewport_)); !result) return result;
    lens_ = new_lens;
    update_projection();
    return {};
}

template <class T> Result Camera<T>::set_fov(Angle fov_y) {
    if (lens_.is_orthographic()) return Result::refused("an orthographic lens has no fov");
    return set_lens(lens_.with_fov(fov_y));
}

// The width of the lens's image over its height, in world units.
template <class T> double Camera<T>::get_image_plane_aspect() const {
    const double viewport_aspect = double(viewport_.x) / double(viewport_.y);
    return (lens_.frame_aspect ? double(*lens_.frame_aspect) : viewport_aspect) * double(lens_.pixel_aspect);
}

template <class T> const Angle Camera<T>::fov_x() const {
    return detail::height_to_fov(detail::fov_to_height(fov_y()) * get_image_plane_aspect());
}

template <class T> Result Camera<T>::set_fov_x(Angle fov_x) {
    if (!detail::is_valid_fov(fov_x)) return Result::refused("fov_x must be between 0 and 180 degrees");
    return set_fov(detail::height_to_fov(detail::fov_to_height(fov_x) / get_image_plane_aspect()));
}

template <class T> Result Camera<T>::zoom(double notches) {
    if (!detail::is_finite(notches)) return Result::refused("notches must be finite");
    if (!detail::is_positive(controls.zoom_step))
        return Result::refused("controls.zoom_step must be finite and greater than 0");
    if (notches == 0) return {};
    const T height = lens_.height() * std::pow(controls.zoom_step, T(-notches));
    if (lens_.is_orthographic()) return set_lens(lens_.with_height(height));

    const Angle min_fov = controls.min_fov;
    const Angle max_fov = controls.max_fov;
    if (!detail::is_finite(min_fov) || !detail::is_finite(max_fov) || min_fov > max_fov)
        return Result::refused("controls.min_fov and max_fov must be finite, with min_fov at most max_fov");
    return set_fov(detail::clamp_change(lens_.fov_y(), detail::height_to_fov(double(height)), min_fov, max_fov));
}

template <class T> Result Camera<T>::set_z_near(T z_near) { return set_lens(lens_.with_z_near(z_near)); }

template <class T> Result Camera<T>::set_z_far(std::optional<T> z_far) { return set_lens(lens_.with_z_far(z_far)); }

template <class T> Result Camera<T>::set_clip_planes(T z_near, std::optional<T> z_far) {
    return set_lens(lens_.with_planes(z_near, z_far));
}

template <class T> Result Camera<T>::set_viewport(double width, double height) {
    if (!detail::is_positive(width) || !detail::is_positive(height))
        return Result::refused("the viewport's width and height must be finite and greater than 0");
    const Vec2 size(width, height);
    if (size == viewport_) return {};
    if (const Result result = detail::validate_projection(lens_, glm::dvec2(size)); !result) return result;
    viewport_ = size;
    update_projection();
    return {};
}

template <class T> template <class U> Result Camera<T>::set_viewport(glm::vec<2, U> size) {
    return set_viewport(double(size.x), double(size.y));
}

template <class T> void Camera<T>::set_clip_space(ClipSpace clip_space) {
    clip_space_ = clip_space;
    update_projection();
}

// ---- Automatic clip planes

namespace detail {

constexpr double depth_step_count = 1 << 22; // of a 24-bit buffer, less two bits for rounding in a shader

struct DepthRange {
    double z_near, z_far;
};

// ---- Perspective planes. The near plane moves in to avoid clipping, and out for depth precision.

constexpr double near_per_distance = 0.1;          // as the default near plane, for a subject at distance 1
constexpr double far_per_distance = 2;             // a distant far plane costs almost no depth precision
constexpr double precise_near_per_size = 0.01;     // as the default near plane, for a scene of radius 10
constexpr double min_near_per_radius = 1e-3;       // a depth step across the scene is then 1 / 4,000 of its diameter
constexpr double min_scene_radius_pixels = 100;    // a scene that looks smaller is no longer the subject
constexpr double min_distance_per_radius = 0.005;  // the near plane there still separates 3 from 3.01 radii
constexpr double min_distance_if_reversed = 1e-14; // reverse-Z is precise at any ratio of far to near

// The least distance from the centre of `bounds` at which a 24-bit buffer still sorts its surroundings.
template <class T> double get_min_distance(const Sphere<T>& bounds, ClipSpace clip_space) {
    if (is_reversed(clip_space)) return min_distance_if_reversed;
    return (bounds.radius > 0 ? glm::min<double>(1, double(bounds.radius)) : 1) * min_distance_per_radius;
}

// The length of the longest ray from a perspective camera to a corner of the viewport at depth 1.
template <class T> double get_max_corner_distance(const Camera<T>& camera) {
    const glm::dvec2 principal_point(camera.principal_point());
    const glm::dvec2 max_offset = glm::max<2, double>(principal_point, glm::dvec2(camera.viewport()) - principal_point);
    return glm::length(glm::dvec3(max_offset / glm::dvec2(camera.focal_length()), 1));
}

// The distance from `position` to the scene; 0 inside it.
template <class T> inline double get_scene_distance(const SceneBounds<T>& scene, const glm::dvec3& position) {
    const glm::dvec3 nearest_box_point = glm::clamp(position, glm::dvec3(scene.min), glm::dvec3(scene.max));
    const double sphere_distance =
        glm::distance(position, glm::dvec3(scene.sphere.center)) - double(scene.sphere.radius);
    return glm::max<double>(glm::distance(position, nearest_box_point), sphere_distance);
}

// The farthest near plane that clips nothing at `distance` from the camera: halfway there, or less if its corners
// would come within 5% of that distance.
template <class T> double get_max_unclipped_near(const Camera<T>& camera, double distance) {
    return distance / glm::max<double>(2, 1.05 * get_max_corner_distance(camera));
}

// The near plane for a subject whose centre is `distance` away.
template <class T> double get_subject_near(const Sphere<T>& subject, double distance, ClipSpace clip_space) {
    // A camera at the centre is not looking at it, so the radius gives the scale.
    const bool is_at_center = distance < get_min_distance(subject, clip_space) / 2;
    const double scale = is_at_center ? double(subject.radius) : distance;
    return scale > 0 ? scale * near_per_distance : default_near;
}

// The default planes, widened so that they do not clip the focus or the scene.
template <class T> inline DepthRange compute_enclosing_planes(const Camera<T>& camera) {
    const glm::dvec3 position(camera.position());
    DepthRange range{default_near, default_far};
    const auto limit_near = [&](double limit) {
        if (limit > 0) range.z_near = glm::min<double>(range.z_near, limit);
    };
    if (const std::optional<Sphere<T>> focus = camera.focus()) {
        const double distance = glm::distance(position, glm::dvec3(focus->center));
        limit_near(get_subject_near(*focus, distance, camera.clip_space()));
        if (camera.is_focus_current()) limit_near(distance * near_per_distance); // it is never clipped, however close
        range.z_far = glm::max<double>(range.z_far, far_per_distance * (distance + double(focus->radius)));
    }
    if (const std::optional<SceneBounds<T>> scene = camera.scene_bounds()) {
        const double radius = double(scene->sphere.radius);
        const double center_distance = glm::distance(position, glm::dvec3(scene->sphere.center));
        limit_near(glm::max<double>(center_distance, radius) * near_per_distance);
        if (const double distance = get_scene_distance(*scene, position); distance > 0)
            limit_near(glm::max<double>(get_max_unclipped_near(camera, distance), radius * min_near_per_radius));
        range.z_far = glm::max<double>(range.z_far, far_per_distance * (center_distance + radius));
    }
    return range;
}

// How far the near plane can move out for depth precision, without clipping anything that the camera knows of.
template <class T> inline double compute_precise_near(const Camera<T>& camera) {
    if (is_reversed(camera.clip_space())) return 0;
    const glm::dvec3 position(camera.position());
    const std::optional<Sphere<T>> focus = camera.focus();
    const std::optional<SceneBounds<T>> scene = camera.scene_bounds();
    const double focus_distance = focus ? glm::distance(position, glm::dvec3(focus->center)) : DBL_MAX;
    const double scene_distance = scene ? get_scene_distance(*scene, position) : 0;
    const double scene_radius = scene ? double(scene->sphere.radius) : 0;

    // The subject is a current focus, or else the scene.
    const double focal_length = double(camera.focal_length().y);
    const double max_scene_distance = scene_radius * focal_length / min_scene_radius_pixels;
    double subject_distance = focus_distance;
    if (!camera.is_focus_current())
        subject_distance = glm::min<double>(focus_distance, glm::min<double>(scene_distance, max_scene_distance));

    // At distance d, a depth step is d^2 / (z_near * depth_step_count), and must not exceed a pixel: d / focal_length.
    double z_near = glm::min<double>(subject_distance * focal_length / depth_step_count, subject_distance / 2);
    if (scene_distance == 0) return z_near;

    // Outside the scene, scale with it, so that a model in millimetres is as precise as one in metres.
    if (camera.is_focus_current() || scene_distance <= max_scene_distance)
        z_near = glm::max<double>(z_near, glm::min<double>(subject_distance, scene_radius) * precise_near_per_size);
    return glm::min<double>(z_near, get_max_unclipped_near(camera, scene_distance));
}

template <class T> inline DepthRange compute_automatic_perspective_planes(const Camera<T>& camera) {
    DepthRange range = compute_enclosing_planes(camera);
    range.z_near = glm::max<double>(range.z_near, compute_precise_near(camera));
    range.z_near = glm::max<double>(range.z_near, 1 / double(max_magnitude<T>)); // keeps the projection in range
    return range;
}

// ---- Orthographic planes. A depth step is the same at any depth, so the range must scale with the view.

constexpr double ground_margin_per_size = 12;        // exceeds 1 / sin(5 degrees), for a ground plane at that pitch
constexpr double max_ground_margin_pixels = 1 << 19; // a depth step is then 1 / 8 of a pixel
constexpr double sceneless_margin_pixels = 1e4;      // about 12 view heights
constexpr double surroundings_per_view_size = 300;   // a wall 3 m from a part of 1 cm; a step is 1 / 28,000 of the view
constexpr double rounding_per_depth = 1e-5;          // about 100 roundings of a float
constexpr double radius_padding = 1.1;               // keeps the bounds clear of the planes

// How far the planes extend on both sides of the subject, for a tilted ground plane that is not in the scene.
template <class T> double compute_ground_margin(const Camera<T>& camera) {
    const double pixel_size = 1 / double(camera.focal_length().y);
    if (const std::optional<Sphere<T>> scene = camera.scene()) {
        const double size = double(scene->radius) + double(camera.viewport().y) * pixel_size;
        return glm::min<double>(ground_margin_per_size * size, max_ground_margin_pixels * pixel_size);
    }
    // With no scene to give a scale, it is the default far distance. At a focus, a step stays below a pixel.
    const double margin = glm::max<double>(default_far, sceneless_margin_pixels * pixel_size);
    return camera.focus() ? glm::min<double>(margin, depth_step_count / 2 * pixel_size) : margin;
}

template <class T> DepthRange compute_automatic_orthographic_planes(const Camera<T>& camera) {
    const auto get_depth = [&](const Sphere<T>& bounds) {
        return glm::dot(glm::dvec3(bounds.center) - glm::dvec3(camera.position()), glm::dvec3(camera.front()));
    };
    DepthRange range{DBL_MAX, -DBL_MAX};
    const auto extend_range = [&](double depth, double front_extent, double back_extent) {
        range.z_near = glm::min<double>(range.z_near, depth - front_extent);
        range.z_far = glm::max<double>(range.z_far, depth + back_extent);
    };
    for (const std::optional<Sphere<T>>& bounds : {camera.focus(), camera.scene()}) {
        const double radius = bounds ? radius_padding * double(bounds->radius) : 0;
        if (bounds) extend_range(get_depth(*bounds), radius, radius);
    }

    // Add a margin around the subject, and its surroundings behind it. The doubling below adds those in front.
    const std::optional<Sphere<T>> subject = camera.focus() ? camera.focus() : camera.scene();
    const double subject_depth = subject ? get_depth(*subject) : 0;
    const double margin = compute_ground_margin(camera) + std::abs(subject_depth) * rounding_per_depth;
    const glm::dvec2 view_size = glm::dvec2(camera.viewport()) / glm::dvec2(camera.focal_length());
    const double surroundings =
        glm::min<double>(default_far, surroundings_per_view_size * glm::min<double>(view_size.x, view_size.y));
    const double back_margin = glm::max<double>(margin, surroundings);
    extend_range(subject_depth, margin, back_margin);
    if (!camera.is_focus_current()) extend_range(0, margin, back_margin); // the camera may have moved anywhere

    // ImGuizmo starts its rays at half depth, so double the range backward, as far as the precision allows:
    // to a depth step of 1 / 4 of a pixel, or of 3 / 4 for the wider margin without a scene.
    const double max_span = (camera.scene() ? 1 : 3) * depth_step_count / double(camera.focal_length().y);
    const double span = range.z_far - range.z_near;
    range.z_near -= glm::clamp(max_span - span, 0.0, span);
    return range;
}

// ---- Combining automatic and fixed planes

// The nearest distance that an automatic far plane can have behind a fixed near plane, and the converse.
inline double get_min_far(double z_near, const DepthRange& automatic, bool is_orthographic) {
    if (!is_orthographic) return far_per_distance * z_near;
    // A quarter of the automatic range is its margin on one side.
    return z_near + (automatic.z_far - automatic.z_near) / 4 + std::abs(z_near) * rounding_per_depth;
}
inline double get_max_near(double z_far, const DepthRange& automatic, bool is_orthographic) {
    return is_orthographic ? -get_min_far(-z_far, automatic, true) : z_far / far_per_distance;
}

// The planes in use: each is fixed, or else automatic and clear of the other.
template <class T> inline DepthRange compute_planes(const Camera<T>& camera) {
    const PlaneSettings<T> planes = camera.lens().plane_settings();
    const DepthRange fixed{double(planes.z_near), planes.z_far ? double(*planes.z_far) : infinite_far};
    if (planes.is_near_set && planes.is_far_set) return fixed;

    const bool is_orthographic = camera.lens().is_orthographic();
    const DepthRange automatic =
        is_orthographic ? compute_automatic_orthographic_planes(camera) : compute_automatic_perspective_planes(camera);
    if (planes.is_near_set)
        return {fixed.z_near, glm::max<double>(automatic.z_far, get_min_far(fixed.z_near, automatic, is_orthographic))};
    if (planes.is_far_set)
        return {glm::min<double>(automatic.z_near, get_max_near(fixed.z_far, automatic, is_orthographic)), fixed.z_far};
    return automatic;
}

} // namespace detail

// Sets z_near_ and z_far_, and returns whether either has changed.
template <class T> bool Camera<T>::select_planes() {
    const detail::DepthRange range = detail::compute_planes(*this);
    const T z_near = T(range.z_near);
    const T z_far = detail::has_far_plane(*this) ? T(range.z_far) : detail::make_infinity<T>();
    const bool has_changed = z_near != z_near_ || detail::to_bits(z_far) != detail::to_bits(z_far_);
    z_near_ = z_near;
    z_far_ = z_far;
    return has_changed;
}

template <class T> inline void Camera<T>::update_automatic_planes() {
    if (select_planes()) update_depth_projection();
}

template <class T> Result Camera<T>::set_focus(std::optional<Sphere<T>> bounds) {
    if (const Result result = bounds ? detail::validate_sphere(*bounds) : Result(); !result) return result;
    focus_ = bounds;
    is_focus_current_ = bounds.has_value();
    update_automatic_planes();
    return {};
}

template <class T> Result Camera<T>::set_scene(Vec3 min, Vec3 max) {
    const Vec3 center = (min + max) / T(2);
    const glm::dvec3 half_size = glm::max<3, double>(glm::dvec3(max - center), glm::dvec3(center - min));
    return set_scene_bounds({{center, T(glm::length(half_size))}, min, max});
}

template <class T> Result Camera<T>::set_scene(std::optional<Sphere<T>> bounds) {
    if (!bounds) return set_scene_bounds(std::nullopt);
    if (const Result result = detail::validate_sphere(*bounds); !result) return result;
    constexpr T limit = detail::max_magnitude<T>;
    return set_scene_bounds({*bounds, glm::clamp(bounds->center - bounds->radius, -limit, limit),
                             glm::clamp(bounds->center + bounds->radius, -limit, limit)});
}

template <class T> Result Camera<T>::set_scene_bounds(const std::optional<SceneBounds<T>>& bounds) {
    if (bounds) {
        if (const Result result = detail::validate_corners(bounds->min, bounds->max); !result) return result;
        if (const Result result = detail::validate_sphere(bounds->sphere); !result) return result;
    }
    scene_ = bounds;
    update_automatic_planes();
    return {};
}

template <class T> inline void Camera<T>::expire_focus() {
    is_focus_current_ = false;
    update_automatic_planes();
}

// =====================================================================================================================
// 5. Pixels
// =====================================================================================================================

namespace detail {

// A pixel's offset from the view axis, right and up, in world units: at distance 1, or at any distance if orthographic.
template <class T, class U> glm::vec<2, U> pixel_to_image_plane(const Camera<T>& camera, const glm::vec<2, U>& pixel) {
    using Vec2 = glm::vec<2, U>;
    return (pixel - Vec2(camera.principal_point())) / Vec2(camera.focal_length().x, -camera.focal_length().y);
}

// The depth buffer's value at a distance along front().
template <class T> T project_depth(const DepthMapping<T>& mapping, T view_depth, bool is_orthographic) {
    return ((is_orthographic ? view_depth : 1 / view_depth) - mapping.at_0) / (mapping.at_1 - mapping.at_0);
}

} // namespace detail

template <class T> auto Camera<T>::view_to_world_offset(const Vec2& right_up, T depth) const -> Vec3 {
    return to_vec3(right_ * right_up.x + up_ * right_up.y - back_ * depth);
}

template <class T> Ray<T> Camera<T>::ray(Vec2 pixel) const {
    Vec2 right_up = detail::pixel_to_image_plane(*this, pixel);
    if (!detail::is_in_range(right_up.x, right_up.y)) right_up = Vec2(0);
    if (lens_.is_orthographic()) return {position() + view_to_world_offset(right_up, z_near_), front()};
    const T inverse_length = 1 / std::sqrt(glm::dot(right_up, right_up) + 1);
    return {position(), view_to_world_offset(right_up, 1) * inverse_length};
}

template <class T> auto Camera<T>::project(Vec3 world) const -> std::optional<Vec3> {
    const bool is_orthographic = lens_.is_orthographic();
    const Vec3 offset = world - position();
    const T view_depth = glm::dot(front(), offset);
    if (!is_orthographic && view_depth <= 0) return {};

    const T perspective_scale = is_orthographic ? 1 : 1 / view_depth;
    const Vec2 right_down = Vec2(glm::dot(right(), offset), -glm::dot(up(), offset)) * perspective_scale;
    const Vec2 pixel = principal_point_ + focal_length_ * right_down;
    const T depth = detail::project_depth(depth_mapping_, view_depth, is_orthographic);
    if (!detail::is_finite(pixel.x + pixel.y + depth)) return {};
    return Vec3(pixel, depth);
}

template <class T> auto Camera<T>::unproject(Vec2 pixel, T depth) const -> std::optional<Vec3> {
    const bool is_orthographic = lens_.is_orthographic();
    const T mapped_depth = depth_mapping_.at_0 * (1 - depth) + depth_mapping_.at_1 * depth;
    if (!detail::is_finite(mapped_depth) || (!is_orthographic && mapped_depth <= 0)) return {};

    const T view_depth = is_orthographic ? mapped_depth : 1 / mapped_depth;
    const Vec2 right_up = detail::pixel_to_image_plane(*this, pixel) * (is_orthographic ? 1 : view_depth);
    const Vec3 world = position() + view_to_world_offset(right_up, view_depth);
    if (!detail::is_finite(world.x + world.y + world.z)) return {};
    return world;
}

} // namespace eyepoint
