// The batch calls beside plain glm loops, the narrower vectors that other processors get, and the memory bandwidth.
#include "inputs.hpp"
#include "registration.hpp"
#include "usual_camera.hpp"
#include "widths.hpp"

using namespace eyepoint;

namespace {
const std::vector<char> filler(sizeof(World<double>::Object) * World<double>::count, 1);

template <class T> bool is_visible(const UsualFrustum<T>& frustum, const Box<T>& box) {
    return frustum.is_visible(box.center(), (box.max - box.min) / T(2));
}
template <class T> bool is_visible(const UsualFrustum<T>& frustum, const Sphere<T>& sphere) {
    return frustum.is_visible(sphere.center, sphere.radius);
}

template <class T, class Item, class Member = detail::WholeItem>
void register_cull(const char* name, std::size_t size, const std::vector<Item>& items, Member member = {}) {
    using Bounds = std::remove_cvref_t<decltype(detail::make_strided(items, member)[0])>;
    World<T>& world = World<T>::get();
    const std::string job = make_job_name<T>(name, size);
    const Frustum frustum(world.camera);
    const auto first = [all = detail::make_strided(items, member), size](std::size_t n) {
        return &all[World<T>::get_first_index(n, size)];
    };
    std::uint32_t* const visible = world.visible.data();

    const auto run_library = [=, &items, list = std::vector<std::uint32_t>()](std::size_t n) mutable {
        return cull(frustum, std::span(&items[World<T>::get_first_index(n, size)], size), list, member);
    };
    register_contender(job, "eyepoint", run_library, size);
    register_contender(
        job, "raw", [=](std::size_t n) { return cull(frustum, first(n), size, visible, sizeof(Item)); }, size);
    register_vector_sizes(job, size, [=](std::size_t n, VectorSize width) {
        return detail::cull(detail::WorldTest<T, Bounds>(frustum, {first(n), sizeof(Item)}), size, visible, width);
    });
    register_contender(
        job, "glm",
        [=, usual = UsualFrustum<T>(world.camera.view_projection())](std::size_t n) {
            const auto* const bytes = reinterpret_cast<const char*>(first(n));
            std::size_t count = 0;
            for (std::uint32_t i = 0; i < size; ++i) {
                visible[count] = i;
                count += is_visible(usual, *reinterpret_cast<const Bounds*>(bytes + i * sizeof(Item))) ? 1 : 0;
            }
            return count;
        },
        size);
    // The C library's fastest read of the same bytes.
    if (size >= 100000)
        register_contender(
            job, "memory", [bytes = size * sizeof(Item)](std::size_t) { return std::memchr(filler.data(), 0, bytes); },
            size);
}

template <class T> void register_project(std::size_t size) {
    using Vec3 = glm::vec<3, T>;
    World<T>& world = World<T>::get();
    const std::string job = make_job_name<T>("project", size);
    const Camera<T> camera = world.camera;
    const auto first = [&world, size](std::size_t n) { return &world.points[World<T>::get_first_index(n, size)]; };
    Vec3* const out = world.out.data();

    register_contender(
        job, "eyepoint", [=](std::size_t n) { return project(camera, {first(n), size}, {out, size}); }, size);
    register_vector_sizes(job, size, [=](std::size_t n, VectorSize width) {
        detail::project(camera, first(n), size, out, width);
        return 0;
    });
    // One matrix from the world to pixels, and no test for points behind the camera, whose branch would be
    // mispredicted.
    register_contender(
        job, "glm",
        [=](std::size_t n) {
            const Vec3 half(camera.viewport() / T(2), 0.5);
            const glm::mat<4, 4, T> m = glm::scale(glm::translate(glm::mat<4, 4, T>(1), half), half * Vec3(1, -1, 1)) *
                                        camera.view_projection();
            const Vec3* const points = first(n);
            for (std::size_t i = 0; i < size; ++i) {
                const glm::vec<4, T> clip = m[0] * points[i].x + m[1] * points[i].y + m[2] * points[i].z + m[3];
                out[i] = Vec3(clip) * (1 / clip.w);
            }
            return 0;
        },
        size);
    if (size >= 100000)
        register_contender(
            job, "memory", [=](std::size_t n) { return std::memcpy(out, first(n), size * sizeof(Vec3)); }, size);
}

template <class T> void register_rays(std::size_t width, std::size_t height) {
    using Vec3 = glm::vec<3, T>;
    World<T>& world = World<T>::get();
    const std::size_t size = width * height;
    const std::string job = make_job_name<T>("rays", size);
    const Camera<T> camera = world.camera;
    Vec3* const out = world.out.data();

    register_contender(
        job, "eyepoint",
        [=](std::size_t) {
            for (std::size_t y = 0; y < height; ++y)
                ray_directions(camera, {0.5, double(y) + 0.5}, {out + y * width, width});
            return 0;
        },
        size);
    register_vector_sizes(job, size, [=](std::size_t, VectorSize lanes) {
        for (std::size_t y = 0; y < height; ++y)
            detail::ray_directions(camera, {0.5, double(y) + 0.5}, width, out + y * width, lanes);
        return 0;
    });
    register_contender(
        job, "glm",
        [=](std::size_t) {
            const Vec3 across = camera.right() / camera.focal_length().x, down = camera.up() / -camera.focal_length().y;
            const Vec3 corner = camera.front() + across * T(0.5 - 960) + down * T(0.5 - 540);
            for (int y = 0; y < int(height); ++y) {
                const Vec3 start = corner + down * T(y);
                Vec3* const row = out + std::size_t(y) * width;
                for (int x = 0; x < int(width); ++x) row[x] = glm::normalize(start + across * T(x));
            }
            return 0;
        },
        size);
    if (size >= 100000)
        register_contender(
            job, "memory", [=](std::size_t) { return std::memset(static_cast<void*>(out), 1, size * sizeof(Vec3)); },
            size);
}

template <class T> void register_all() {
    const World<T>& world = World<T>::get();
    for (const std::size_t size : sizes) {
        register_cull<T>("boxes", size, world.boxes);
        register_cull<T>("spheres", size, world.spheres);
        register_cull<T>("strided boxes", size, world.objects, &World<T>::Object::box);
        register_project<T>(size);
    }
    for (const auto& [width, height] : image_sizes) register_rays<T>(width, height);
}

const Registration floats(register_all<float>), doubles(register_all<double>);
} // namespace
