// Culling under model matrices, picking and depth images, beside plain glm loops.
#include "inputs.hpp"
#include "usual_camera.hpp"
#include "widths.hpp"

using namespace eyepoint;

namespace {
template <class T> void register_models(std::size_t size) {
    using Vec3 = glm::vec<3, T>;
    World<T>& world = World<T>::get();
    const std::string job = make_job_name<T>("models", size);
    const Frustum frustum(world.camera);
    const Box<T>* const boxes = world.model_boxes.data();
    const glm::mat<4, 4, T>* const matrices = world.matrices.data();
    std::uint32_t* const visible = world.visible.data();

    const auto run_library = [=, list = std::vector<std::uint32_t>()](std::size_t n) mutable {
        const std::size_t first = World<T>::get_first_index(n, size);
        return cull(frustum, std::span(boxes + first, size), {matrices + first, size}, list);
    };
    register_contender(job, "eyepoint", run_library, size);
    register_vector_sizes(job, size, [=](std::size_t, VectorSize width) {
        return detail::cull(
            detail::ModelTest<T, Box<T>>(frustum, {boxes, sizeof(*boxes)}, {matrices, sizeof(*matrices)}), size,
            visible, width);
    });
    // The box around the moved box, from its centre and its extents.
    const auto run_glm_loop = [=, usual = UsualFrustum<T>(world.camera.view_projection())](std::size_t n) {
        const std::size_t first = World<T>::get_first_index(n, size);
        std::size_t count = 0;
        for (std::uint32_t i = 0; i < size; ++i) {
            const glm::mat<4, 4, T>& m = matrices[first + i];
            const Vec3 middle = boxes[first + i].center(), half = boxes[first + i].max - middle;
            const Vec3 center(m[0] * middle.x + m[1] * middle.y + m[2] * middle.z + m[3]);
            const Vec3 extent =
                glm::abs(Vec3(m[0])) * half.x + glm::abs(Vec3(m[1])) * half.y + glm::abs(Vec3(m[2])) * half.z;
            visible[count] = i;
            count += usual.is_visible(center, extent) ? 1 : 0;
        }
        return count;
    };
    register_contender(job, "glm", run_glm_loop, size);
}

template <class T> void register_pick(std::size_t size) {
    using Vec3 = glm::vec<3, T>;
    const World<T>& world = World<T>::get();
    const std::string job = make_job_name<T>("pick", size);
    const Box<T>* const boxes = world.boxes.data();
    const auto make_ray = [camera = world.camera](std::size_t n) { return camera.ray({n * 37 % 1920, n * 91 % 1080}); };

    const auto run_library = [=](std::size_t n) {
        return pick(make_ray(n), std::span(boxes + World<T>::get_first_index(n, size), size));
    };
    register_contender(job, "eyepoint", run_library, size);
    register_vector_sizes(job, size, [=](std::size_t n, VectorSize width) {
        return detail::find_nearest<detail::WorldQuery>(make_ray(n), size, width,
                                                        detail::make_strided(boxes, sizeof(*boxes)));
    });
    // The slab method, with the reciprocal hoisted.
    const auto run_glm_loop = [=](std::size_t n) {
        const Ray<T> ray = make_ray(n);
        const Vec3 inverse = T(1) / ray.direction;
        const Box<T>* const first = boxes + World<T>::get_first_index(n, size);
        Hit<T> nearest{size, T(1e30)};
        for (std::size_t i = 0; i < size; ++i) {
            const Vec3 a = (first[i].min - ray.origin) * inverse, b = (first[i].max - ray.origin) * inverse;
            const Vec3 low = glm::min(a, b), high = glm::max(a, b);
            const T enter = glm::max(glm::max(low.x, low.y), low.z), leave = glm::min(glm::min(high.x, high.y), high.z);
            if (enter <= leave && leave >= 0 && enter < nearest.distance) nearest = {i, enter};
        }
        return nearest;
    };
    register_contender(job, "glm", run_glm_loop, size);
}

template <class T> void register_depths(std::size_t width, std::size_t height) {
    World<T>& world = World<T>::get();
    const std::size_t size = width * height;
    const std::string job = make_job_name<T>("depths", size);
    const Camera<T> camera = world.camera;
    const T* const depths = world.depths.data();
    glm::vec<3, T>* const out = world.out.data();

    const auto run_library = [=](std::size_t) {
        for (std::size_t y = 0; y < height; ++y)
            unproject(camera, {0.5, double(y) + 0.5}, {depths + y * width, width}, {out + y * width, width});
        return 0;
    };
    register_contender(job, "eyepoint", run_library, size);
    register_vector_sizes(job, size, [=](std::size_t, VectorSize lanes) {
        for (std::size_t y = 0; y < height; ++y)
            detail::unproject(camera, {0.5, double(y) + 0.5}, depths + y * width, width, out + y * width, lanes);
        return 0;
    });
    // With the inverse matrix and each row's term hoisted.
    const auto run_glm_loop = [=](std::size_t) {
        const glm::mat<4, 4, T> inverse = camera.inverse_view_projection();
        const glm::vec<2, T> step = T(2) / camera.viewport();
        for (int y = 0; y < int(height); ++y) {
            const glm::vec<4, T> across = inverse[0] * step.x, deeper = inverse[2] * T(2);
            const glm::vec<4, T> start = inverse * glm::vec<4, T>(step.x / 2 - 1, 1 - (T(y) + T(0.5)) * step.y, -1, 1);
            for (int x = 0; x < int(width); ++x) {
                const std::size_t i = std::size_t(y) * width + std::size_t(x);
                const glm::vec<4, T> point = start + across * T(x) + deeper * depths[i];
                out[i] = glm::vec<3, T>(point) * (1 / point.w);
            }
        }
        return 0;
    };
    register_contender(job, "glm", run_glm_loop, size);
}

template <class T> void register_all() {
    for (const std::size_t size : sizes) {
        register_models<T>(size);
        register_pick<T>(size);
    }
    for (const auto& [width, height] : image_sizes) register_depths<T>(width, height);
}

const Registration floats(register_all<float>), doubles(register_all<double>);
} // namespace
