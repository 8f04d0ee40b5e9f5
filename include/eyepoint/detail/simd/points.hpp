// The kernels that write arrays of points or directions.
// A step processes the items from index i on in two stages: compute_values() computes `value_count` vectors for
// store_items().
#pragma once

#include "dispatch.hpp"
#include "math.hpp"

#include <utility>

namespace eyepoint::detail {

template <class T, class Step> struct PointsKernel {
    Step::Arguments arguments;
    std::size_t count;

    // Aligned vec3 are no packed triples, and get a single lane.
    template <class L> EYEPOINT_INLINE void process_items() const {
        const Step step(arguments); // a local cannot alias the output
        std::size_t i = 0;
        if constexpr (vec3_fields<T> == 3) {
            if constexpr (L::width > 1) process_vectors<L>(step, i, count);
            if constexpr (L::width > L::row) process_vectors<Lanes<T, L::row>>(step, i, count);
        }
        for (const std::size_t end = count; i < end; ++i) {
            T values[Step::value_count];
            step.template compute_values<Lanes<T, 1>>(i, values);
            step.template store_items<Lanes<T, 1>>(i, values);
        }
    }

    // Software pipelining: each vector is computed before the previous one is stored, which hides their latencies.
    template <class L> EYEPOINT_INLINE static void process_vectors(const Step& step, std::size_t& i, std::size_t end) {
        if (end - i < L::width) return;
        typename L::Real values[Step::value_count], next_values[Step::value_count];
        step.template compute_values<L>(i, values);
        for (; end - i >= 2 * L::width; i += L::width) {
            step.template compute_values<L>(i + L::width, next_values);
            step.template store_items<L>(i, values);
            EYEPOINT_UNROLL for (std::size_t k = 0; k < Step::value_count; ++k) values[k] = next_values[k];
        }
        step.template store_items<L>(i, values);
        i += L::width;
    }
};

// From world space to view coordinates, with x and y in pixels times clip-space w, from the principal point.
template <class T> struct PixelTransform {
    EYEPOINT_INLINE explicit PixelTransform(const Camera<T>& camera)
        : position(camera.position()), right(camera.right() * camera.focal_length().x),
          down(camera.up() * -camera.focal_length().y), front(camera.front()),
          w(camera.lens().is_orthographic() ? Vec2Of<T>(1, 0) : Vec2Of<T>(0, 1)) {}

    template <class Real>
    EYEPOINT_INLINE void apply_to(const Real& x, const Real& y, const Real& z, Real (&view)[3]) const {
        const Real dx = x - position.x, dy = y - position.y, dz = z - position.z;
        view[0] = right.x * dx + right.y * dy + right.z * dz;
        view[1] = down.x * dx + down.y * dy + down.z * dz;
        view[2] = front.x * dx + front.y * dy + front.z * dz;
    }

    Vec3Of<T> position, right, down, front;
    Vec2Of<T> w; // clip-space w: x + y * view depth
};

template <class T> struct ProjectStep {
    struct Arguments {
        const Camera<T>& camera;
        const Vec3Of<T>* points;
        Vec3Of<T>* out;
    };
    static constexpr std::size_t value_count = 3; // view coordinates, with x and y scaled to pixels

    EYEPOINT_INLINE explicit ProjectStep(const Arguments& arguments)
        : points(arguments.points), out(arguments.out), transform(arguments.camera),
          principal_point(arguments.camera.principal_point()) {
        const Mat4Of<T> projection = arguments.camera.projection();
        z = {projection[3][2], -projection[2][2]};
        if (get_min_ndc_z(arguments.camera.clip_space()) < 0) z = (z + transform.w) / T(2);
    }

    template <class L> EYEPOINT_INLINE void compute_values(std::size_t i, typename L::Real (&view)[3]) const {
        typename L::Real fields[3];
        L::load_triples(reinterpret_cast<const T*>(points + i), fields);
        transform.apply_to(fields[0], fields[1], fields[2], view);
    }

    template <class L> EYEPOINT_INLINE void store_items(std::size_t i, const typename L::Real (&view)[3]) const {
        using Real = L::Real;
        const Real clip_w = transform.w.x + transform.w.y * view[2];
        const Real inverse_w = 1 / clip_w;
        Real fields[3] = {principal_point.x + view[0] * inverse_w, principal_point.y + view[1] * inverse_w,
                          (z.x + z.y * view[2]) * inverse_w};

        typename L::Bits is_valid;
        copy_bits(-clip_w, is_valid);
        clear_if_non_finite<T>(fields[0] + fields[1] + fields[2], is_valid);
        EYEPOINT_UNROLL for (Real& field : fields) replace_unless_set(field, is_valid, T(-1));
        L::store_triples(fields, reinterpret_cast<T*>(out + i));
    }

    const Vec3Of<T>* points;
    Vec3Of<T>* out;
    PixelTransform<T> transform;
    Vec2Of<T> principal_point;
    Vec2Of<T> z{0}; // clip-space w times the depth: x + y * view depth
};

// A row of pixels on the image plane: pixel i is at (first.x + i * per_pixel, first.y).
template <class T> struct PixelRow {
    PixelRow(const Camera<T>& camera, const Vec2Of<T>& first_pixel, std::size_t count)
        : first(pixel_to_image_plane(camera, first_pixel)), per_pixel(1 / camera.focal_length().x),
          max_length(2 + std::abs(first.x) + T(count) * per_pixel + std::abs(first.y)),
          is_in_range(detail::is_in_range(max_length) && std::in_range<std::int32_t>(count)) {}

    Vec2Of<T> first;
    T per_pixel;
    T max_length; // an upper bound on the distance from the camera to these points
    bool is_in_range;
};

template <class T, class Real> EYEPOINT_INLINE void get_lane_indices(Real& indices) {
    static constexpr T numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    std::memcpy(&indices, numbers, sizeof(indices));
}

// The world offsets from the camera to a row's pixels on the image plane.
// They are computed as packed triples, the layout of the output, so nothing is transposed.
template <class T> struct PixelOffsets {
    EYEPOINT_INLINE PixelOffsets(const Camera<T>& camera, const PixelRow<T>& row, T plane_depth)
        : first(camera.right() * row.first.x + camera.up() * row.first.y + camera.front() * plane_depth),
          per_pixel(camera.right() * row.per_pixel) {}

    // The offsets of the pixels from index i on, each times its scale.
    template <class L> EYEPOINT_INLINE void compute_scaled(std::size_t i, const typename L::Real& scale,
                                                           typename L::Real (&offsets)[3]) const {
        typename L::Real lane_indices, lanes[3], firsts[3], steps[3], scales[3];
        get_lane_indices<T>(lane_indices);
        L::triplicate_lanes(lane_indices, lanes);
        L::triplicate_lanes(scale, scales);
        L::repeat_triple(glm::value_ptr(first), firsts);
        L::repeat_triple(glm::value_ptr(per_pixel), steps);
        EYEPOINT_UNROLL for (std::size_t part = 0; part < 3; ++part) {
            const typename L::Real at_index_0 = firsts[part] + steps[part] * lanes[part]; // a loop invariant
            offsets[part] = (at_index_0 + steps[part] * T(std::int32_t(i))) * scales[part];
        }
    }

    Vec3Of<T> first, per_pixel;
};

// For a perspective lens and pixels in range.
template <class T> struct RayStep {
    struct Arguments {
        const Camera<T>& camera;
        const PixelRow<T>& row;
        Vec3Of<T>* out;
    };
    static constexpr std::size_t value_count = 1; // the inverse length of the pixel's offset

    EYEPOINT_INLINE explicit RayStep(const Arguments& arguments)
        : row(arguments.row), offsets(arguments.camera, row, 1), out(arguments.out) {}

    template <class L> EYEPOINT_INLINE void compute_values(std::size_t i, typename L::Real (&scale)[1]) const {
        typename L::Real lane_indices;
        get_lane_indices<T>(lane_indices);
        const typename L::Real x = (row.first.x + row.per_pixel * lane_indices) + row.per_pixel * T(std::int32_t(i));
        scale[0] = (1 + row.first.y * row.first.y) + x * x;
        apply_rsqrt<T>(scale[0]);
    }

    template <class L> EYEPOINT_INLINE void store_items(std::size_t i, const typename L::Real (&scale)[1]) const {
        typename L::Real directions[3];
        offsets.template compute_scaled<L>(i, scale[0], directions);
        store_packed<L::width>(directions, reinterpret_cast<T*>(out + i));
    }

    PixelRow<T> row;
    PixelOffsets<T> offsets;
    Vec3Of<T>* out;
};

// For pixels in range.
template <class T, bool Orthographic> struct UnprojectStep {
    struct Arguments {
        const Camera<T>& camera;
        const PixelRow<T>& row;
        const T* depths;
        Vec3Of<T>* out;
    };
    // The scale of the pixel's offset, and for an orthographic lens the view depth. Both are 0 for an invalid depth.
    static constexpr std::size_t value_count = Orthographic ? 2 : 1;

    EYEPOINT_INLINE explicit UnprojectStep(const Arguments& arguments)
        : offsets(arguments.camera, arguments.row, Orthographic ? 0 : 1), depths(arguments.depths), out(arguments.out),
          position(arguments.camera.position()), front(arguments.camera.front()), max_length(arguments.row.max_length) {
        const auto [at_0, at_1] = compute_depth_mapping(arguments.camera);
        depth_mapping = {T(at_0), T(at_1)};
    }

    template <class L>
    EYEPOINT_INLINE void compute_values(std::size_t i, typename L::Real (&values)[value_count]) const {
        using Real = L::Real;
        Real depth;
        std::memcpy(&depth, depths + i, sizeof(depth));
        const Real mapped_depth = depth_mapping.at_0 * (1 - depth) + depth_mapping.at_1 * depth;
        typename L::Bits is_valid = ~typename L::Bits{};
        if constexpr (Orthographic) {
            values[0] = 1 - Real{};
            values[1] = mapped_depth;
            clear_if_non_finite<T>(mapped_depth * max_length, is_valid);
        } else {
            values[0] = 1 / mapped_depth;
            clear_if_outside(mapped_depth, max_length * min_normal<T>, max_finite<T>, is_valid); // the point is finite
        }
        EYEPOINT_UNROLL for (Real& value : values) replace_unless_set(value, is_valid, T(0));
    }

    template <class L>
    EYEPOINT_INLINE void store_items(std::size_t i, const typename L::Real (&values)[value_count]) const {
        typename L::Real points[3], positions[3];
        offsets.template compute_scaled<L>(i, values[0], points);
        if constexpr (Orthographic) {
            typename L::Real fronts[3], view_depths[3];
            L::repeat_triple(glm::value_ptr(front), fronts);
            L::triplicate_lanes(values[1], view_depths);
            EYEPOINT_UNROLL for (std::size_t part = 0; part < 3; ++part) points[part] +=
                fronts[part] * view_depths[part];
        }
        L::repeat_triple(glm::value_ptr(position), positions); // last, since it may be much the largest
        EYEPOINT_UNROLL for (std::size_t part = 0; part < 3; ++part) points[part] += positions[part];
        store_packed<L::width>(points, reinterpret_cast<T*>(out + i));
    }

    PixelOffsets<T> offsets;
    const T* depths;
    Vec3Of<T>* out;
    Vec3Of<T> position, front;
    T max_length;
    DepthMapping<T> depth_mapping;
};

template <class T>
void project(const Camera<T>& camera, const Vec3Of<T>* points, std::size_t count, Vec3Of<T>* out, VectorSize size) {
    dispatch_kernel<T>(PointsKernel<T, ProjectStep<T>>{{camera, points, out}, count}, size);
}

template <class T> void ray_directions(const Camera<T>& camera, const Vec2Of<T>& first_pixel, std::size_t count,
                                       Vec3Of<T>* out, VectorSize size) {
    const PixelRow<T> row(camera, first_pixel, count);
    if (camera.lens().is_orthographic()) {
        const Vec3Of<T> front = camera.front();
        for (std::size_t i = 0; i < count; ++i) out[i] = front;
    } else if (row.is_in_range) {
        dispatch_kernel<T>(PointsKernel<T, RayStep<T>>{{camera, row, out}, count}, size);
    } else {
        for (std::size_t i = 0; i < count; ++i) out[i] = camera.ray({first_pixel.x + T(i), first_pixel.y}).direction;
    }
}

template <class T> void unproject(const Camera<T>& camera, const Vec2Of<T>& first_pixel, const T* depths,
                                  std::size_t count, Vec3Of<T>* out, VectorSize size) {
    const PixelRow<T> row(camera, first_pixel, count);
    if (!row.is_in_range) {
        for (std::size_t i = 0; i < count; ++i)
            out[i] = camera.unproject({first_pixel.x + T(i), first_pixel.y}, depths[i]).value_or(camera.position());
    } else if (camera.lens().is_orthographic()) {
        dispatch_kernel<T>(PointsKernel<T, UnprojectStep<T, true>>{{camera, row, depths, out}, count}, size);
    } else {
        dispatch_kernel<T>(PointsKernel<T, UnprojectStep<T, false>>{{camera, row, depths, out}, count}, size);
    }
}

} // namespace eyepoint::detail
