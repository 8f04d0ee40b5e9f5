// Frustum culling, picking, projection and rays over arrays. Each call gives the results of the scalar one, up to
// rounding, with the widest SIMD vectors that the processor has. Arrays of unequal sizes are an error.
// In double, cull, pick and pick_point also take arrays in float.
#pragma once

#include "detail/simd/arrays.hpp"
#include "detail/simd/cull.hpp"
#include "detail/simd/pick.hpp"
#include "detail/simd/points.hpp"
#include "frustum.hpp"

#include <span>
#include <utility>
#include <vector>

namespace eyepoint {

/// Makes `visible` the indices of the visible items, in ascending order. It allocates only if its capacity is too
/// small. `items` is a vector, an array or a span: of boxes or spheres, or of structs with `bounds` such as &Part::box.
template <class T, detail::Array Items, detail::Selector Member = detail::WholeItem>
Result cull(const Frustum<T>& frustum, const Items& items, std::vector<std::uint32_t>& visible, Member bounds = {});

/// Culls bounds that each have an affine model matrix, in the array `matrices`.
template <class T, detail::Array Items, detail::Array Matrices = std::span<const Mat4Of<T>>,
          detail::Selector Member = detail::WholeItem>
Result cull(const Frustum<T>& frustum, const Items& items, const Matrices& matrices,
            std::vector<std::uint32_t>& visible, Member bounds = {});
/// Culls items whose members are their bounds and their model matrix.
template <class T, detail::Array Items, detail::Selector Member, class U, class Part>
Result cull(const Frustum<T>& frustum, const Items& items, std::vector<std::uint32_t>& visible, Member bounds,
            glm::mat<4, 4, U> Part::* matrix);

/// The result of pick().
template <class T = float> struct Hit {
    /// The index of the item.
    std::size_t index;
    /// The distance along the ray.
    T distance;
};

using Hitf = Hit<float>;
using Hitd = Hit<double>;

/// Finds the nearest item that shows at `pixel`: only hits between the clip planes count. The distance is along
/// camera.ray(pixel). `items` is as for cull().
template <class T, detail::Array Items, detail::Selector Member = detail::WholeItem>
std::optional<Hit<T>> pick(const Camera<T>& camera, Vec2Of<T> pixel, const Items& items, Member bounds = {});
/// Finds the nearest oriented box or ellipsoid that shows at `pixel`: each item has an affine model matrix, in the
/// array `matrices`. The distance is in world units. A singular matrix is no hit, nor is anything if the sizes differ.
template <class T, detail::Array Items, detail::Array Matrices = std::span<const Mat4Of<T>>,
          detail::Selector Member = detail::WholeItem>
std::optional<Hit<T>> pick(const Camera<T>& camera, Vec2Of<T> pixel, const Items& items, const Matrices& matrices,
                           Member bounds = {});
/// Finds the nearest oriented box or ellipsoid that shows at `pixel`, with the model matrix as a member of each item.
template <class T, detail::Array Items, detail::Selector Member, class U, class Part> std::optional<Hit<T>>
pick(const Camera<T>& camera, Vec2Of<T> pixel, const Items& items, Member bounds, glm::mat<4, 4, U> Part::* matrix);

/// Finds the nearest of the hits that intersect() gives; of equal ones, the first. `items` is as for cull().
template <class T, detail::Array Items, detail::Selector Member = detail::WholeItem>
std::optional<Hit<T>> pick(const Ray<T>& ray, const Items& items, Member bounds = {});
/// Finds the nearest oriented box or ellipsoid on `ray`, with the model matrices in an array of the same size.
template <class T, detail::Array Items, detail::Array Matrices = std::span<const Mat4Of<T>>,
          detail::Selector Member = detail::WholeItem>
std::optional<Hit<T>> pick(const Ray<T>& ray, const Items& items, const Matrices& matrices, Member bounds = {});
/// Finds the nearest oriented box or ellipsoid on `ray`, with the model matrix as a member of each item.
template <class T, detail::Array Items, detail::Selector Member, class U, class Part>
std::optional<Hit<T>> pick(const Ray<T>& ray, const Items& items, Member bounds, glm::mat<4, 4, U> Part::* matrix);

/// Finds the frontmost point that shows within `radius_pixels` of `pixel`, between the clip planes; of equal ones, the
/// first. The distance is along camera.ray(pixel), to that point's depth. `points` is an array of vec3, or of structs
/// with a `position` such as &Point::position. A point or an argument that is not finite is no hit.
template <class T, detail::Array Points = std::span<const Vec3Of<T>>, detail::Selector Member = detail::WholeItem>
std::optional<Hit<T>> pick_point(const Camera<T>& camera, Vec2Of<T> pixel, ScalarOf<T> radius_pixels,
                                 const Points& points, Member position = {});

/// Camera::project for each point, with (-1, -1, -1) where that is empty.
/// `out` may be `points` itself; any other overlap is an error.
template <class T> Result project(const Camera<T>& camera, std::span<const Vec3Of<T>> points, std::span<Vec3Of<T>> out);

/// Camera::unproject for a row of a depth image, from `first_pixel` to the right. Where that is empty, it gives the
/// position.
template <class T> Result unproject(const Camera<T>& camera, Vec2Of<T> first_pixel, std::span<const ScalarOf<T>> depths,
                                    std::span<Vec3Of<T>> out);

/// The direction of Camera::ray for `first_pixel` and the pixels to its right.
template <class T> void ray_directions(const Camera<T>& camera, Vec2Of<T> first_pixel, std::span<Vec3Of<T>> out);

// ---- Raw buffers. A `stride` is the bytes from one item to the next, and 0 repeats one item.
// Items need their own type's alignment, and no more.

/// Writes the indices of the visible boxes or spheres, and returns how many there are.
/// `visible` must have space for `count` indices, all of which may be written. `count` must fit in 32 bits.
template <class T, detail::BoundsOf<T> Bounds> std::size_t cull(const Frustum<T>& frustum, const Bounds* bounds,
                                                                std::size_t count, std::uint32_t* visible,
                                                                std::size_t stride = sizeof(Bounds));
/// Culls a raw buffer of bounds under one of model matrices, and returns the number of visible indices.
template <class T, detail::BoundsOf<T> Bounds>
std::size_t cull(const Frustum<T>& frustum, const Bounds* bounds, const Mat4Of<T>* matrices, std::size_t count,
                 std::uint32_t* visible, std::size_t stride = sizeof(Bounds),
                 std::size_t matrix_stride = sizeof(Mat4Of<T>));

/// Finds the nearest hit among `count` boxes or spheres.
template <class T, detail::BoundsOf<T> Bounds> std::optional<Hit<T>>
pick(const Ray<T>& ray, const Bounds* bounds, std::size_t count, std::size_t stride = sizeof(Bounds));
/// Finds the nearest hit among `count` boxes or spheres under model matrices.
template <class T, detail::BoundsOf<T> Bounds>
std::optional<Hit<T>> pick(const Ray<T>& ray, const Bounds* bounds, const Mat4Of<T>* matrices, std::size_t count,
                           std::size_t stride = sizeof(Bounds), std::size_t matrix_stride = sizeof(Mat4Of<T>));

// ---- Definitions

namespace detail {

template <template <class, class> class Test, class T, class Bounds> std::size_t
cull(const Test<T, Bounds>& test, std::size_t count, std::uint32_t* visible, VectorSize size = get_max_vector_size()) {
    return dispatch_kernel<T>(CullKernel{test, count, 0, visible}, size);
}

// Goes through a buffer on the stack: a vector cannot grow without initializing its elements.
template <template <class, class> class Test, class T, class... Items> Result
cull(const Frustum<T>& frustum, std::size_t count, std::vector<std::uint32_t>& visible, Strided<Items>... arrays) {
    if (!std::in_range<std::uint32_t>(count)) return Result::refused("the indices of the items must fit in 32 bits");
    constexpr std::size_t block_size = (Block<T, Items>::converts || ...) ? converted_block_size : 2048;
    std::uint32_t indices[block_size];
    visible.clear();
    for (std::size_t first = 0; first < count; first += block_size) {
        const std::size_t size = glm::min<std::size_t>(block_size, count - first);
        const std::size_t visible_count = dispatch_kernel<T>(
            CullKernel{Test(frustum, Block<T, Items>(arrays, first, size).items()...), size, first, indices},
            get_max_vector_size());
        visible.insert(visible.end(), indices, indices + visible_count);
    }
    return {};
}

// Runs Query(probe, arrays...), where `probe` is a ray or a circle on the screen.
template <template <class...> class Query, template <class> class Probe, class T, class... Items> std::optional<Hit<T>>
find_nearest(const Probe<T>& probe, std::size_t count, VectorSize size, Strided<Items>... arrays) {
    const std::size_t block_size = (Block<T, Items>::converts || ...) ? converted_block_size : count;
    Hit<T> nearest{0, max_finite<T>};
    for (std::size_t first = 0; first < count; first += block_size) {
        const std::size_t length = glm::min<std::size_t>(block_size, count - first);
        const auto search_block = [&](const auto&... blocks) {
            const Query query(probe, blocks.items()...);
            return dispatch_kernel<T>(PickKernel<T, std::remove_const_t<decltype(query)>>{query, length}, size);
        };
        const auto [index, distance] = search_block(Block<T, Items>(arrays, first, length)...);
        if (distance < nearest.distance) nearest = {first + index, distance};
    }
    if (nearest.distance == max_finite<T>) return {};
    return nearest;
}

// Calls pick(ray, arguments...) with the part of the camera's ray that lies between the clip planes.
template <class T, class... Arguments> std::optional<Hit<T>>
pick_between_planes(const Camera<T>& camera, const Vec2Of<T>& pixel, const Arguments&... arguments) {
    const Ray<T> ray = camera.ray(pixel);
    const bool is_orthographic = camera.lens().is_orthographic(); // then the ray starts on the near plane
    const T depth_per_distance = is_orthographic ? 1 : glm::dot(ray.direction, camera.front());
    const T near_distance = is_orthographic ? 0 : camera.z_near() / depth_per_distance;

    std::optional<Hit<T>> hit = eyepoint::pick(Ray<T>{ray.get_point(near_distance), ray.direction}, arguments...);
    if (!hit) return {};
    const double depth = double(camera.z_near()) + double(hit->distance * depth_per_distance);
    if (depth > get_far_distance(camera)) return {};
    hit->distance += near_distance;
    return hit;
}

} // namespace detail

template <class T, detail::Array Items, detail::Selector Member>
Result cull(const Frustum<T>& frustum, const Items& items, std::vector<std::uint32_t>& visible, Member bounds) {
    return detail::cull<detail::WorldTest>(frustum, std::size(items), visible, detail::make_strided(items, bounds));
}

template <class T, detail::Array Items, detail::Array Matrices, detail::Selector Member>
Result cull(const Frustum<T>& frustum, const Items& items, const Matrices& matrices,
            std::vector<std::uint32_t>& visible, Member bounds) {
    if (std::size(matrices) != std::size(items)) return Result::refused("there must be as many matrices as items");
    return detail::cull<detail::ModelTest>(frustum, std::size(items), visible, detail::make_strided(items, bounds),
                                           detail::make_strided(matrices, detail::WholeItem()));
}

template <class T, detail::Array Items, detail::Selector Member, class U, class Part>
Result cull(const Frustum<T>& frustum, const Items& items, std::vector<std::uint32_t>& visible, Member bounds,
            glm::mat<4, 4, U> Part::* matrix) {
    return detail::cull<detail::ModelTest>(frustum, std::size(items), visible, detail::make_strided(items, bounds),
                                           detail::make_strided(items, matrix));
}

template <class T, detail::Array Items, detail::Selector Member>
std::optional<Hit<T>> pick(const Ray<T>& ray, const Items& items, Member bounds) {
    return detail::find_nearest<detail::WorldQuery>(ray, std::size(items), detail::get_max_vector_size(),
                                                    detail::make_strided(items, bounds));
}

template <class T, detail::Array Items, detail::Array Matrices, detail::Selector Member>
std::optional<Hit<T>> pick(const Ray<T>& ray, const Items& items, const Matrices& matrices, Member bounds) {
    if (std::size(matrices) != std::size(items)) return {};
    return detail::find_nearest<detail::ModelQuery>(ray, std::size(items), detail::get_max_vector_size(),
                                                    detail::make_strided(items, bounds),
                                                    detail::make_strided(matrices, detail::WholeItem()));
}

template <class T, detail::Array Items, detail::Selector Member, class U, class Part>
std::optional<Hit<T>> pick(const Ray<T>& ray, const Items& items, Member bounds, glm::mat<4, 4, U> Part::* matrix) {
    return detail::find_nearest<detail::ModelQuery>(ray, std::size(items), detail::get_max_vector_size(),
                                                    detail::make_strided(items, bounds),
                                                    detail::make_strided(items, matrix));
}

template <class T, detail::Array Items, detail::Selector Member>
std::optional<Hit<T>> pick(const Camera<T>& camera, Vec2Of<T> pixel, const Items& items, Member bounds) {
    return detail::pick_between_planes(camera, pixel, items, bounds);
}

template <class T, detail::Array Items, detail::Array Matrices, detail::Selector Member> std::optional<Hit<T>>
pick(const Camera<T>& camera, Vec2Of<T> pixel, const Items& items, const Matrices& matrices, Member bounds) {
    return detail::pick_between_planes(camera, pixel, items, matrices, bounds);
}

template <class T, detail::Array Items, detail::Selector Member, class U, class Part> std::optional<Hit<T>>
pick(const Camera<T>& camera, Vec2Of<T> pixel, const Items& items, Member bounds, glm::mat<4, 4, U> Part::* matrix) {
    return detail::pick_between_planes(camera, pixel, items, bounds, matrix);
}

template <class T, detail::Array Points, detail::Selector Member> std::optional<Hit<T>>
pick_point(const Camera<T>& camera, Vec2Of<T> pixel, ScalarOf<T> radius_pixels, const Points& points, Member position) {
    if (!detail::is_in_range(pixel.x, pixel.y) || !detail::is_non_negative(radius_pixels)) return {};
    std::optional<Hit<T>> hit =
        detail::find_nearest<detail::PointQuery>(detail::PickCircle<T>{camera, pixel, radius_pixels}, std::size(points),
                                                 detail::get_max_vector_size(), detail::make_strided(points, position));
    if (!hit) return {};
    if (camera.lens().is_orthographic()) hit->distance -= camera.z_near(); // the ray starts on the near plane
    else hit->distance /= glm::dot(camera.ray(pixel).direction, camera.front());
    return hit;
}

template <class T>
Result project(const Camera<T>& camera, std::span<const Vec3Of<T>> points, std::span<Vec3Of<T>> out) {
    if (out.size() != points.size()) return Result::refused("out.size() must equal points.size()");
    if (detail::is_partial_overlap(points.data(), out.data(), out.size_bytes()))
        return Result::refused("out must be points itself, or not overlap it");
    detail::project(camera, points.data(), out.size(), out.data(), detail::get_max_vector_size());
    return {};
}

template <class T> Result unproject(const Camera<T>& camera, Vec2Of<T> first_pixel, std::span<const ScalarOf<T>> depths,
                                    std::span<Vec3Of<T>> out) {
    if (out.size() != depths.size()) return Result::refused("out.size() must equal depths.size()");
    detail::unproject(camera, first_pixel, depths.data(), out.size(), out.data(), detail::get_max_vector_size());
    return {};
}

template <class T> void ray_directions(const Camera<T>& camera, Vec2Of<T> first_pixel, std::span<Vec3Of<T>> out) {
    detail::ray_directions(camera, first_pixel, out.size(), out.data(), detail::get_max_vector_size());
}

template <class T, detail::BoundsOf<T> Bounds> std::size_t
cull(const Frustum<T>& frustum, const Bounds* bounds, std::size_t count, std::uint32_t* visible, std::size_t stride) {
    return detail::cull(detail::WorldTest(frustum, detail::make_strided(bounds, stride)), count, visible);
}

template <class T, detail::BoundsOf<T> Bounds>
std::size_t cull(const Frustum<T>& frustum, const Bounds* bounds, const Mat4Of<T>* matrices, std::size_t count,
                 std::uint32_t* visible, std::size_t stride, std::size_t matrix_stride) {
    const detail::ModelTest test(frustum, detail::make_strided(bounds, stride), {matrices, matrix_stride});
    return detail::cull(test, count, visible);
}

template <class T, detail::BoundsOf<T> Bounds>
std::optional<Hit<T>> pick(const Ray<T>& ray, const Bounds* bounds, std::size_t count, std::size_t stride) {
    return detail::find_nearest<detail::WorldQuery>(ray, count, detail::get_max_vector_size(),
                                                    detail::make_strided(bounds, stride));
}

template <class T, detail::BoundsOf<T> Bounds>
std::optional<Hit<T>> pick(const Ray<T>& ray, const Bounds* bounds, const Mat4Of<T>* matrices, std::size_t count,
                           std::size_t stride, std::size_t matrix_stride) {
    return detail::find_nearest<detail::ModelQuery>(ray, count, detail::get_max_vector_size(),
                                                    detail::make_strided(bounds, stride),
                                                    detail::make_strided(matrices, matrix_stride));
}

} // namespace eyepoint
