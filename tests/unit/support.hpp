// What the unit tests share: distances between values, seeded randomness and snapshots of a camera.
#pragma once

// Under clang 22 and later, doctest would number its cases by their lines, and those repeat in a unity build.
#if defined(__clang__) && __clang_major__ >= 22
#pragma clang diagnostic ignored "-Wc2y-extensions"
#define DOCTEST_COUNTER __COUNTER__
#endif
#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <bit>
#include <initializer_list>
#include <numbers>
#include <string_view>
#include <vector>

#include "platform_headers.hpp"

#include <eyepoint/camera.hpp>

#include <glm/gtc/matrix_transform.hpp>

using namespace eyepoint;
using glm::dvec2;
using glm::dvec3;
using glm::dvec4;

template <class T> using V2 = glm::vec<2, T>;
template <class T> using V3 = glm::vec<3, T>;

// Made from bits at run time, which -ffast-math cannot reason about.
template <class T> T from_bits(std::uint32_t single, std::uint64_t wide) {
    using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
    const volatile Bits hidden = Bits(sizeof(T) == 4 ? single : wide);
    return std::bit_cast<T>(Bits(hidden));
}
template <class T = double> T make_nan() { return from_bits<T>(0x7fc00000, 0x7ff8000000000000); }
template <class T = double> T make_infinity() { return from_bits<T>(0x7f800000, 0x7ff0000000000000); }
template <class T = double> std::array<T, 4> make_non_finite_values() {
    return {make_nan<T>(), from_bits<T>(0xffc00000, 0xfff8000000000000), make_infinity<T>(),
            from_bits<T>(0xff800000, 0xfff0000000000000)};
}
inline bool is_finite_number(double value) {
    const volatile std::uint64_t hidden = std::bit_cast<std::uint64_t>(value); // from -ffast-math
    return (hidden >> 52 & 0x7ff) != 0x7ff;
}

template <class T> constexpr double eps = double(std::numeric_limits<T>::epsilon());

// -ffast-math lets the compiler round the same code differently in each place where it is inlined.
#ifdef __FAST_MATH__
template <class T> constexpr double fast_math_tolerance = 100 * eps<T>;
#else
template <class T> constexpr double fast_math_tolerance = 0;
#endif

// The largest difference between two values' parts; huge if one is missing or not finite.
constexpr double huge_error = 1e300;
template <class T>
    requires std::is_arithmetic_v<T>
double get_max_error(T a, double b) {
    return is_finite_number(double(a)) && is_finite_number(b) ? std::abs(double(a) - b) : huge_error;
}
inline double get_max_error(Angle a, double degrees) {
    return get_max_error(std::remainder(a.degrees() - degrees, 360), 0);
}
template <glm::length_t L, class T, class U = glm::vec<L, double>>
double get_max_error(const glm::vec<L, T>& a, const U& b) {
    double largest = 0;
    for (glm::length_t i = 0; i < L; ++i) largest = glm::max<double>(largest, get_max_error(a[i], double(b[i])));
    return largest;
}
template <class T, class U> double get_max_error(const glm::mat<4, 4, T>& a, const glm::mat<4, 4, U>& b) {
    double largest = 0;
    for (int i = 0; i < 4; ++i) largest = glm::max<double>(largest, get_max_error(a[i], dvec4(b[i])));
    return largest;
}
template <class T, class U = dvec3> double get_max_error(const std::optional<T>& a, const U& b) {
    return a ? get_max_error(*a, b) : huge_error;
}

template <class T> dvec2 project_to_pixel(const Camera<T>& camera, const dvec3& world) {
    const auto projected = camera.project(V3<T>(world));
    return projected ? dvec2(*projected) : dvec2(huge_error);
}

// Empty for an infinite far plane.
template <class T> std::optional<T> get_far_plane(const Camera<T>& camera) {
    return is_finite_number(double(camera.z_far())) ? std::optional(camera.z_far()) : std::nullopt;
}

inline bool is_error(Result result, const char* message_part) {
    return !result && std::string_view(result.message()).contains(message_part);
}

// At the origin facing -Z, 90 degrees, 800 x 600, 0.1..1000.
template <class T> Camera<T> make_plain_camera() {
    Camera<T> camera;
    camera.set_fov(deg(90));
    return camera;
}
template <class T> Camera<T> with_lens(Camera<T> camera, const Lens<T>& lens) {
    CHECK(camera.set_lens(lens));
    return camera;
}

inline const std::array clip_spaces{ClipSpace::opengl(),
                                    ClipSpace::vulkan(),
                                    ClipSpace::direct3d(),
                                    ClipSpace::opengl().reversed(),
                                    ClipSpace::vulkan().reversed(),
                                    ClipSpace::direct3d().reversed()};

// SplitMix64, which gives the same numbers with every standard library.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::size_t next_index(std::size_t count) { return std::size_t(next_bits() % count); }
    bool next_bool(double probability) { return next_number(0, 1) < probability; }
    template <class Value> Value choose_one(std::initializer_list<Value> values) {
        return values.begin()[next_index(values.size())];
    }
    double next_number(double low, double high) { return low + (high - low) * (double(next_bits() >> 11) * 0x1p-53); }
    dvec3 next_point(double extent) {
        return dvec3{next_number(-extent, extent), next_number(-extent, extent), next_number(-extent, extent)};
    }
    dvec3 next_direction() {
        const double height = next_number(-1, 1), around = next_number(0, 2 * std::numbers::pi),
                     ring = std::sqrt(1 - height * height);
        return {ring * std::cos(around), height, ring * std::sin(around)};
    }
    template <class T> V2<T> next_pixel(const Camera<T>& camera) {
        return V2<T>(dvec2{next_number(0.01, 0.99), next_number(0.01, 0.99)} * dvec2(camera.viewport()));
    }

    // A model matrix: sheared, mirrored half of the time, and now and then with an axis of no length.
    glm::dmat4 next_affine() {
        glm::dmat4 matrix(1);
        for (int column = 0; column < 4; ++column) matrix[column] += dvec4(next_point(column == 3 ? 15 : 1.5), 0);
        if (next_bool(0.5)) matrix[0] = -matrix[0];
        if (next_bool(0.1)) matrix[int(next_index(3))] = dvec4(0);
        return matrix;
    }

    // Any pose within 10 units of the origin, any world up, and the default lens.
    template <class T> Camera<T> next_pose(bool rolled = true) {
        Camera<T> camera;
        const dvec3 ups[] = {{0, 1, 0}, {0, 0, 1}, {0, -1, 0}, next_direction()};
        camera.set_world_up(V3<T>(ups[next_index(4)]));
        camera.set_position(V3<T>(next_point(10)));
        const dvec3 angles{next_number(-180, 180), next_bool(0.1) ? -90 : next_number(-90, 90), next_number(-180, 180)};
        camera.set_angles(deg(angles.x), deg(angles.y), deg(rolled ? angles.z : 0));
        return camera;
    }

    // The same with any lens, viewport and clip space. What lies 1 to 100 units ahead is between its clip planes.
    template <class T> Camera<T> next_camera(bool rolled = true) {
        Camera<T> camera = next_pose<T>(rolled);
        const dvec2 size{next_number(200, 2000), next_number(200, 2000)};
        camera.set_viewport(std::floor(size.x), std::floor(size.y));
        camera.set_clip_space(clip_spaces[next_index(clip_spaces.size())]);
        Lens<T> lens = Lens<T>::perspective(deg(next_number(20, 100)), T(0.5));
        if (next_bool(0.3)) lens = Lens<T>::orthographic(T(next_number(2, 40)), -5, 200);
        else if (next_bool(0.6)) lens = lens.with_z_far(T(next_number(150, 1000)));
        if (next_bool(0.5)) lens.shift = V2<T>(dvec2(next_point(0.6)));
        if (next_bool(0.3)) lens.pixel_aspect = T(next_number(0.7, 1.4));
        if (next_bool(0.3)) lens.frame_aspect = T(next_number(0.7, 2));
        return with_lens(camera, lens);
    }

private:
    std::uint64_t next_bits() {
        std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
        z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
        z = (z ^ z >> 27) * 0x94d049bb133111eb;
        return z ^ z >> 31;
    }
    std::uint64_t state_;
};

// Declares a case of a property test, as one of some values that `random` picks. A failure prints its name and value.
#define CHOOSE(name, ...)                                                                                              \
    const auto name = random.choose_one({__VA_ARGS__});                                                                \
    CAPTURE(name)

// The point at `depth` along front() that shows at a pixel.
template <class T> dvec3 get_point_at_pixel(const Camera<T>& camera, const V2<T>& pixel, double depth) {
    const Ray<T> ray = camera.ray(pixel);
    const dvec3 origin(ray.origin), direction(ray.direction), front(camera.front());
    return origin +
           direction * ((depth - glm::dot(origin - dvec3(camera.position()), front)) / glm::dot(direction, front));
}

template <glm::length_t Length, class T> void append(std::vector<double>& values, const glm::vec<Length, T>& vector) {
    for (int i = 0; i < Length; ++i) values.push_back(double(vector[i]));
}
template <class T> void append(std::vector<double>& values, const glm::mat<4, 4, T>& matrix) {
    for (int column = 0; column < 4; ++column) append(values, matrix[column]);
}

// All that a camera's getters tell.
template <class T> std::vector<double> make_snapshot(const Camera<T>& camera) {
    const Lens<T>& lens = camera.lens();
    std::vector<double> values{camera.yaw().degrees(),
                               camera.pitch().degrees(),
                               camera.roll().degrees(),
                               lens.fov_y().degrees(),
                               double(camera.clip_space().depth),
                               double(camera.clip_space().y_axis),
                               double(camera.clip_space().texture_origin)};
    values.reserve(160);
    const auto append_all = [&](const auto&... parts) { (append(values, parts), ...); };
    append_all(glm::vec<4, T>(lens.height(), camera.z_near(), get_far_plane(camera).value_or(0),
                              lens.is_orthographic() ? 1 : 0));
    append_all(V3<T>(lens.pixel_aspect, lens.frame_aspect.value_or(0), camera.aspect()));
    append_all(V3<T>(lens.has_automatic_near(), lens.has_automatic_far(), camera.is_focus_current()));
    for (const std::optional<Sphere<T>>& bounds : {camera.focus(), camera.scene()})
        append_all(bounds ? glm::vec<4, T>(bounds->center, bounds->radius) : glm::vec<4, T>(-1));
    if (const std::optional<SceneBounds<T>> scene = camera.scene_bounds()) append_all(scene->min, scene->max);
    append_all(lens.shift, camera.viewport(), camera.focal_length(), camera.principal_point());
    append_all(camera.position(), camera.front(), camera.right(), camera.up(), camera.world_up());
    append_all(camera.unproject({1, 2}, T(0.5)).value_or(V3<T>(0)));
    append_all(camera.view(), camera.projection(), camera.view_projection());
    append_all(camera.inverse_view(), camera.inverse_projection(), camera.inverse_view_projection());
    return values;
}
template <class T> bool are_identical(const Camera<T>& a, const Camera<T>& b) {
    // Through a pointer, so that both come from one copy of the code: -ffast-math may round two differently.
    std::vector<double> (*const volatile snapshot)(const Camera<T>&) = make_snapshot<T>;
    return snapshot(a) == snapshot(b) && a.lens().perspective_fov_y == b.lens().perspective_fov_y &&
           a.lens().perspective_planes == b.lens().perspective_planes;
}

// The corner of a box: bits 0, 1 and 2 choose max for x, y and z.
template <class Bounds> dvec3 get_corner(const Bounds& box, int i) {
    return {((i & 1) != 0 ? box.max : box.min).x, ((i & 2) != 0 ? box.max : box.min).y,
            ((i & 4) != 0 ? box.max : box.min).z};
}

template <class T> double get_view_depth(const Camera<T>& camera, const dvec3& point) {
    return glm::dot(point - dvec3(camera.position()), dvec3(camera.front()));
}

// How far the horizon leans, in degrees.
template <class T> double get_lean_degrees(const Camera<T>& camera) {
    return std::abs(glm::degrees(std::asin(glm::dot(dvec3(camera.right()), dvec3(camera.world_up())))));
}

// How far the camera's axes are from being orthonormal and right-handed.
template <class T> double get_basis_error(const Camera<T>& camera) {
    const dvec3 right(camera.right()), up(camera.up()), front(camera.front());
    return get_max_error(dvec3(glm::dot(right, right), glm::dot(up, up), glm::dot(right, up)), {1, 1, 0}) +
           get_max_error(glm::cross(up, right), front);
}

// Whether the point is inside the clip volume of the camera's matrices, with `margin` of it to spare on each side.
template <class T> bool is_in_view(const Camera<T>& camera, const dvec3& world, double margin = 0) {
    const dvec4 clip = glm::dmat4(camera.projection()) * (glm::dmat4(camera.view_relative_to(camera.position())) *
                                                          dvec4(world - dvec3(camera.position()), 1));
    const double least_z = camera.clip_space().depth == ClipSpace::Depth::minus_one_to_one ? -clip.w : 0;
    const double edge = clip.w * (1 - margin);
    return std::abs(clip.x) <= edge && std::abs(clip.y) <= edge && clip.z >= least_z && clip.z <= clip.w;
}
