// Picking under model matrices and among points, beside the best glm loops that we could write.
#include "inputs.hpp"
#include "widths.hpp"

#include <glm/gtc/matrix_transform.hpp>

using namespace eyepoint;

namespace {
constexpr std::array<std::size_t, 3> pick_sizes{16, 100000, 10000000};

// The items for step `n`. Beyond the world's count they are repeated, in a copy that is made on first use.
template <class T, class Item>
std::span<const Item> get_items(const std::vector<Item>& items, std::size_t n, std::size_t size) {
    if (size <= items.size()) return {&items[World<T>::get_first_index(n, size)], size};
    static std::vector<Item> repeated;
    while (repeated.size() < size) repeated.append_range(items);
    return {repeated.data(), size};
}

template <class T> glm::vec<2, T> get_cursor(std::size_t n) { return {n * 37 % 1920, n * 91 % 1080}; }

// The slab method in model space, through the affine inverse.
template <class T> inline void test_model(const Ray<T>& ray, const Box<T>& box, const glm::mat<4, 4, T>& matrix,
                                          std::size_t index, Hit<T>& nearest) {
    using Vec3 = glm::vec<3, T>;
    const glm::mat<3, 3, T> inverse = glm::inverse(glm::mat<3, 3, T>(matrix));
    const Vec3 origin = inverse * (ray.origin - Vec3(matrix[3])), reciprocal = T(1) / (inverse * ray.direction);
    const Vec3 a = (box.min - origin) * reciprocal, b = (box.max - origin) * reciprocal;
    const Vec3 low = glm::min(a, b), high = glm::max(a, b);
    const T enter = glm::max(glm::max(low.x, low.y), low.z), leave = glm::min(glm::min(high.x, high.y), high.z);
    if (enter <= leave && leave >= 0 && enter < nearest.distance) nearest = {index, enter};
}

// With `HasPretest`, only the items whose bounding sphere the ray hits are inverted.
template <bool HasPretest, class T> Hit<T> pick_models_with_glm(const Ray<T>& ray, std::span<const Box<T>> boxes,
                                                                std::span<const glm::mat<4, 4, T>> matrices) {
    using Vec3 = glm::vec<3, T>;
    Hit<T> nearest{boxes.size(), T(1e30)};
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        const glm::mat<4, 4, T>& m = matrices[i];
        if constexpr (HasPretest) {
            const Vec3 middle = boxes[i].center(), half = boxes[i].max - middle;
            const Vec3 offset = Vec3(m[0] * middle.x + m[1] * middle.y + m[2] * middle.z + m[3]) - ray.origin;
            const Vec3 squares(m[0] * m[0] + m[1] * m[1] + m[2] * m[2]);
            const T along = glm::dot(offset, ray.direction);
            if (glm::dot(offset, offset) - along * along > (squares.x + squares.y + squares.z) * glm::dot(half, half))
                continue;
        }
        test_model(ray, boxes[i], m, i, nearest);
    }
    return nearest;
}

template <class T> void register_pick_models(std::size_t size) {
    const World<T>& world = World<T>::get();
    const std::string job = make_job_name<T>("pick models", size);
    const auto with_inputs = [&world, size](const auto& function) {
        return [&world, size, function](std::size_t n, auto... rest) {
            return function(world.camera.ray(get_cursor<T>(n)), get_items<T>(world.model_boxes, n, size),
                            get_items<T>(world.matrices, n, size), rest...);
        };
    };
    register_contender(job, "eyepoint", with_inputs([](const auto&... inputs) { return pick(inputs...); }), size);
    register_contender(job, "glm", with_inputs(pick_models_with_glm<true, T>), size);
    register_contender(job, "inverse only", with_inputs(pick_models_with_glm<false, T>), size);
    if (size == 100000)
        register_vector_sizes(
            job, size, with_inputs([](const Ray<T>& ray, auto boxes, auto matrices, VectorSize width) {
                return detail::find_nearest<detail::ModelQuery>(ray, boxes.size(), width,
                                                                detail::make_strided(boxes, detail::WholeItem()),
                                                                detail::make_strided(matrices, detail::WholeItem()));
            }));
}

template <class T> void register_pick_point(std::size_t size) {
    using Vec3 = glm::vec<3, T>;
    const World<T>& world = World<T>::get();
    const std::string job = make_job_name<T>("pick point", size);
    const Camera<T>& camera = world.camera;
    const auto get_points = [&world, size](std::size_t n) { return get_items<T>(world.points, n, size); };

    register_contender(
        job, "eyepoint", [=](std::size_t n) { return pick_point(camera, get_cursor<T>(n), 5, get_points(n)); }, size);
    if (size == 100000)
        register_vector_sizes(job, size, [=](std::size_t n, VectorSize width) {
            return detail::find_nearest<detail::PointQuery>(detail::PickCircle<T>{camera, get_cursor<T>(n), 5}, size,
                                                            width,
                                                            detail::make_strided(get_points(n), detail::WholeItem()));
        });
    // One matrix to the pixel offset from the cursor times w, so that there is no division and one rare branch.
    const auto run_glm_loop = [=](std::size_t n) {
        const Vec3 half(camera.viewport() / T(2), 1);
        const glm::mat<4, 4, T> m =
            glm::scale(glm::translate(glm::mat<4, 4, T>(1), half - Vec3(get_cursor<T>(n), 1)), half * Vec3(1, -1, 1)) *
            camera.view_projection();
        const std::span<const Vec3> points = get_points(n);
        Hit<T> nearest{size, camera.z_far()};
        for (std::size_t i = 0; i < size; ++i) {
            const glm::vec<4, T> clip = m[0] * points[i].x + m[1] * points[i].y + m[2] * points[i].z + m[3];
            if (clip.x * clip.x + clip.y * clip.y > 25 * clip.w * clip.w) continue;
            if (clip.w >= camera.z_near() && clip.w < nearest.distance) nearest = {i, clip.w};
        }
        return nearest;
    };
    register_contender(job, "glm", run_glm_loop, size);
}

template <class T> void register_all() {
    for (const std::size_t size : pick_sizes) {
        register_pick_models<T>(size);
        register_pick_point<T>(size);
    }
}

const Registration floats(register_all<float>), doubles(register_all<double>);
} // namespace
