#include "arrays.hpp"

namespace {
template <class T, class Bounds>
void check_cull(Random& random, VectorSize size, std::size_t count, bool with_matrices) {
    using Mat4 = glm::mat<4, 4, T>;
    const Camera<T> camera = random.next_camera<T>();
    const Frustum frustum(camera);
    Spread<Bounds> bounds = make_random_bounds<T, Bounds>(random, count);
    Spread<Mat4> matrices(random, count);
    for (std::size_t i = 0; i < count; ++i) {
        matrices[i] = with_matrices ? Mat4(random.next_affine()) : Mat4(1);
        if (with_matrices && random.next_bool(0.05))
            matrices[i][int(random.next_index(4))][int(random.next_index(4))] =
                make_non_finite_values<T>()[random.next_index(4)];
    }

    std::vector<std::uint32_t> visible(count);
    const auto [first, stride] = bounds.view();
    if (size == detail::get_max_vector_size())
        visible.resize(with_matrices ? cull(frustum, first, matrices.view().first, count, visible.data(), stride,
                                            matrices.view().stride)
                                     : cull(frustum, first, count, visible.data(), stride));
    else if (with_matrices)
        visible.resize(detail::cull(detail::ModelTest<T, Bounds>(frustum, bounds.view(), matrices.view()), count,
                                    visible.data(), size));
    else
        visible.resize(detail::cull(detail::WorldTest<T, Bounds>(frustum, bounds.view()), count, visible.data(), size));

    const std::vector<dvec4> planes = extract_planes(camera);
    std::size_t listed = 0, wrong = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const bool is_listed = listed < visible.size() && visible[listed] == i;
        listed += is_listed ? 1 : 0;
        const double inside = get_clearance(planes, bounds[i], glm::dmat4(matrices[i]));
        const bool alone = with_matrices ? frustum.intersects(bounds[i], matrices[i]) : frustum.intersects(bounds[i]);
        if (std::abs(inside) > 0.01 && (is_listed != (inside > 0) || alone != is_listed)) ++wrong;
    }
    CHECK(wrong == 0);
    CHECK(listed == visible.size()); // so they ascend, and each is there once
}

template <class T, class Bounds> void check_pick(Random& random, VectorSize size, std::size_t count) {
    Spread<Bounds> bounds = make_random_bounds<T, Bounds>(random, count);
    Ray<T> ray{V3<T>(random.next_point(20)), V3<T>(random.next_direction())};
    CHOOSE(along_an_axis, false, true);
    CHOOSE(on_a_corner, false, true);
    if (along_an_axis) ray.direction = V3<T>(glm::dmat3(random.choose_one({1, -1}))[int(random.next_index(3))]);
    if (count > 1) bounds[count - 1] = bounds[random.next_index(count)]; // an equal hit
    if constexpr (std::is_same_v<Bounds, Box<T>>)
        if (on_a_corner && count > 0) ray.origin = bounds[0].corner(int(random.next_index(8)));

    std::optional<Hit<T>> expected;
    for (std::size_t i = 0; i < count; ++i)
        if (const auto hit = intersect(ray, bounds[i]); hit && (!expected || *hit < expected->distance))
            expected = {i, *hit};
    const auto hit = size == detail::get_max_vector_size()
                         ? pick(ray, bounds.view().first, count, bounds.view().stride)
                         : detail::find_nearest<detail::WorldQuery>(ray, count, size, bounds.view());
    CHECK(hit.has_value() == expected.has_value());
    if (!hit || !expected) return;
    CHECK(hit->index == expected->index);
    CHECK(get_max_error(hit->distance, double(expected->distance)) < 2e3 * eps<T>);
}
} // namespace

TEST_CASE_TEMPLATE("cull matches brute force at every width, length and stride", T, float, double) {
    Random random(70);
    for_each_size_and_count([&](VectorSize size, std::size_t count) {
        for (const bool with_matrices : {false, true}) {
            check_cull<T, Box<T>>(random, size, count % 200, with_matrices);
            check_cull<T, Sphere<T>>(random, size, count, with_matrices);
        }
    });
}

TEST_CASE("cull keeps what is visible though its model lies far from its own origin") {
    Random random(73);
    const Cameraf camera({0, 0, 5}, {0, 0, 0});
    std::vector<Box<float>> boxes;
    std::vector<glm::mat4> matrices;
    for (int i = 0; i < 600; ++i) {
        const glm::vec3 local(random.next_point(1e5));
        const dvec3 edge = get_point_at_pixel(camera, {0.1, 300}, 5);
        glm::mat4 matrix(glm::rotate(glm::dmat4(1), random.next_number(0, 6), random.next_direction()));
        matrix[3] = glm::vec4(edge - glm::dmat3(glm::dmat4(matrix)) * dvec3(local), 1);
        boxes.push_back({local, local});
        matrices.push_back(matrix);
    }
    std::vector<std::uint32_t> kept(boxes.size());
    kept.resize(cull(Frustum(camera), boxes.data(), matrices.data(), boxes.size(), kept.data()));

    // Rounded to floats, about half of the points lie inside the image's edge.
    std::vector<std::uint32_t> visible;
    for (std::uint32_t i = 0; i < boxes.size(); ++i)
        if (is_in_view(camera, dvec3(glm::dmat4(matrices[i]) * dvec4(boxes[i].min, 1)))) visible.push_back(i);
    CHECK(visible.size() > 200);
    CHECK(visible.size() < 500);
    CHECK(std::ranges::includes(kept, visible));
}

TEST_CASE_TEMPLATE("pick gives the nearest hit, the first of equal ones, at every width, length and stride", T, float,
                   double) {
    Random random(74);
    for_each_size_and_count([&](VectorSize size, std::size_t count) {
        check_pick<T, Box<T>>(random, size, count);
        check_pick<T, Sphere<T>>(random, size, count);
    });

    std::vector<Box<T>> row; // flat boxes, ever nearer, with the last two equal
    row.reserve(100);
    for (int i = 0; i < 100; ++i) row.push_back({{-1, -1, (std::min)(i, 98) - 200}, {1, 1, (std::min)(i, 98) - 200}});
    const Hit<T> hit = pick(Ray<T>{{1, 0, 0}, {0, 0, -1}}, row.data(), row.size()).value_or(Hit<T>{});
    CHECK(hit.index == 98);
    CHECK(get_max_error(hit.distance, 102) < 1e-4);
}

TEST_CASE_TEMPLATE("unproject inverts project at every width and length", T, float, double) {
    Random random(75);
    for_each_size_and_count([&](VectorSize size, std::size_t count) {
        const Camera<T> camera = random.next_camera<T>();
        const V2<T> first = glm::floor(random.next_pixel(camera)) + T(0.5);
        std::vector<T> depths(count);
        std::vector<V3<T>> out(count), expected(count, camera.position());
        for (std::size_t i = 0; i < count; ++i) {
            expected[i] = V3<T>(get_point_at_pixel(camera, first + V2<T>(i, 0), random.next_number(1, 8)));
            depths[i] = T(get_buffer_depth(camera, dvec3(expected[i])));
            if (!random.next_bool(0.1)) continue;
            const T at_infinity = camera.clip_space().depth == ClipSpace::Depth::one_to_zero ? 0 : 1;
            depths[i] = get_far_plane(camera) ? make_non_finite_values<T>()[random.next_index(4)] : at_infinity;
            expected[i] = camera.position();
        }
        if (size == detail::get_max_vector_size()) CHECK(unproject(camera, first, depths, out));
        else detail::unproject(camera, first, depths.data(), count, out.data(), size);
        double worst = 0;
        for (std::size_t i = 0; i < count; ++i) worst = (std::max)(worst, get_max_error(out[i], expected[i]));
        CHECK(worst < 5e3 * eps<T>);
    });
}

TEST_CASE_TEMPLATE("unproject gives the position for a depth whose point would overflow", T, float, double) {
    Camera<T> camera = with_lens(Camera<T>({1, 2, 3}), Lens<T>::perspective(deg(60), 1));
    camera.set_clip_space(ClipSpace::vulkan().reversed()); // the view depth is 1 / depth
    const std::vector<T> depths(21, from_bits<T>(1, 1));
    std::vector<V3<T>> out(depths.size());
    CHECK(unproject(camera, {0.5, 0.5}, depths, out));
    for (const V3<T>& point : out) CHECK(get_max_error(point, {1, 2, 3}) == 0);
}

TEST_CASE_TEMPLATE("cull lists everything or nothing", T, float, double) {
    const std::vector<Sphere<T>> spheres(100, {{0, 0, -5}, 1});
    std::vector<std::uint32_t> visible(100);
    CHECK(cull(Frustum(Camera<T>()), spheres.data(), 100, visible.data()) == 100);
    for (std::uint32_t i = 0; i < 100; ++i) CHECK(visible[i] == i);
    CHECK(cull(Frustum(Camera<T>({0, 0, 0}, {0, 0, 1})), spheres.data(), 100, visible.data()) == 0);
}

TEST_CASE_TEMPLATE("project matches the scalar call at every width and length, in place too", T, float, double) {
    Random random(71);
    for_each_size_and_count([&](VectorSize size, std::size_t count) {
        const Camera<T> camera = random.next_camera<T>();
        const std::size_t skipped = random.next_index(4);
        std::vector<V3<T>> points(skipped + count, V3<T>(7)), out = points;
        for (std::size_t i = skipped; i < points.size(); ++i) {
            const double depth = random.next_number(2, 50) * (random.next_bool(0.3) ? -1 : 1);
            points[i] = random.next_bool(0.05) ? camera.position()
                                               : V3<T>(get_point_at_pixel(camera, random.next_pixel(camera), depth));
            if (random.next_bool(0.1))
                points[i][int(random.next_index(3))] = make_non_finite_values<T>()[random.next_index(4)];
        }
        std::vector<V3<T>> in_place = points;
        const auto project_points = [&](const V3<T>* from, V3<T>* to) {
            if (size == detail::get_max_vector_size())
                CHECK(project(camera, {from + skipped, count}, {to + skipped, count}));
            else detail::project(camera, from + skipped, count, to + skipped, size);
        };
        project_points(points.data(), out.data());
        project_points(in_place.data(), in_place.data());
        double pixels = 0, depths = 0;
        for (std::size_t i = 0; i < points.size(); ++i) {
            const V3<T> expected = i < skipped ? V3<T>(7) : camera.project(points[i]).value_or(V3<T>(-1));
            pixels = (std::max)({pixels, get_max_error(out[i], expected), get_max_error(in_place[i], expected)});
            depths = (std::max)(depths, get_max_error(out[i].z, double(expected.z)));
        }
        CHECK(pixels < 2e4 * eps<T>);
        CHECK(depths < 10 * eps<T>);
    });
}

TEST_CASE_TEMPLATE("ray_directions matches the scalar call at every width and length", T, float, double) {
    Random random(72);
    for_each_size_and_count([&](VectorSize size, std::size_t count) {
        const Camera<T> camera = random.next_camera<T>();
        V2<T> first = glm::floor(random.next_pixel(camera)) + T(0.5);
        if (random.next_bool(0.1)) first[int(random.next_index(2))] = make_non_finite_values<T>()[random.next_index(4)];
        std::vector<V3<T>> out(count);
        if (size == detail::get_max_vector_size()) ray_directions(camera, first, out);
        else detail::ray_directions(camera, first, count, out.data(), size);
        double worst = 0;
        for (std::size_t i = 0; i < count; ++i)
            worst = (std::max)(worst, get_max_error(out[i], camera.ray({first.x + T(i), first.y}).direction));
        CHECK(worst < 8 * eps<T>);
    });
}

TEST_CASE_TEMPLATE("cull and pick accept arrays of bounds, of structs with bounds and of derived structs", T, float,
                   double) {
    using Mat4 = glm::mat<4, 4, T>;
    struct Named {
        const char* name = "";
    };
    struct Derived : Named, Box<T> {};
    struct Part {
        int id;
        Box<T> box;
        Mat4 matrix;
    };
    const Camera<T> camera({0, 0, 5}, {0, 0, 0});
    const Frustum frustum(camera);
    for (const std::uint32_t count : {0U, 5U, 2048U, 5000U}) {
        // Every third box is ahead, each farther than the last, and the others are behind. The matrices swap the two.
        std::vector<Box<T>> boxes;
        std::vector<Derived> derived;
        std::vector<Part> parts;
        std::vector<std::uint32_t> ahead, behind, visible{7, 7, 7};
        const std::vector<Mat4> matrices(count, glm::scale(Mat4(1), V3<T>(1, 1, -1)));
        for (std::uint32_t i = 0; i < count; ++i) {
            const double z = (10 + i / 10.0) * (i % 3 == 2 ? -1 : 1);
            boxes.push_back({V3<T>(-1, -1, z - 1), V3<T>(1, 1, z + 1)});
            derived.push_back({{}, boxes.back()});
            parts.push_back({0, boxes.back(), matrices[i]});
            (z < 0 ? ahead : behind).push_back(i);
        }
        CHECK(cull(frustum, boxes, visible));
        CHECK(visible == ahead);
        CHECK(cull(frustum, boxes, matrices, visible));
        CHECK(visible == behind);
        CHECK(cull(frustum, std::span(derived), visible));
        CHECK(visible == ahead);
        CHECK(cull(frustum, parts, matrices, visible, &Part::box));
        CHECK(visible == behind);
        CHECK(cull(frustum, parts, visible, &Part::box));
        CHECK(visible == ahead);
        CHECK(cull(frustum, parts, visible, &Part::box, &Part::matrix));
        CHECK(visible == behind);

        const Ray<T> ray = camera.ray({400, 300});
        for (const auto& hit :
             {pick(ray, boxes), pick(ray, derived), pick(ray, derived.data(), count), pick(ray, parts, &Part::box)}) {
            CHECK(hit.has_value() == (count > 0));
            if (hit) {
                CHECK(hit->index == 2);
                CHECK(get_max_error(hit->distance, 14.2) < 1e-5);
            }
        }
    }
    const Sphere<T> spheres[] = {{{0, 0, 9}, 1}, {{0, 0, 0}, 1}};
    CHECK(pick(camera.ray({400, 300}), spheres).value_or(Hit<T>{}).index == 1);
    CHECK_FALSE(pick(camera.ray({400, 300}), spheres, 1)); // a count, not a member
}

TEST_CASE("a camera in double culls and picks bounds in float, with no loss far from the origin") {
    struct Part {
        Boxf box;
        glm::dmat4 matrix;
    };
    // Points 1 cm apart, from 3.505 m left of the axis to 3.485 m right of it. The image spans 2 m of them.
    const dvec3 home(1e9, 0, 0);
    const Camerad far_away = with_lens(Camerad(home), Lensd::orthographic(1.5));
    const Camerad at_origin = with_lens(Camerad(), far_away.lens());
    std::vector<Part> parts;
    std::vector<Spheref> spheres;
    std::vector<std::uint32_t> expected, visible;
    for (std::uint32_t i = 0; i < 700; ++i) {
        const glm::vec3 center(i * 0.01 - 3.505, 0, -5);
        parts.push_back({{center, center}, glm::translate(glm::dmat4(1), home)});
        spheres.push_back({center, 0.001f});
        if (std::abs(center.x) < 1) expected.push_back(i);
    }
    CHECK(cull(Frustum(far_away), parts, visible, &Part::box, &Part::matrix));
    CHECK(visible == expected);
    CHECK(cull(Frustum(at_origin), parts, visible, &Part::box));
    CHECK(visible == expected);
    CHECK(cull(Frustum(at_origin), spheres, std::vector(700, glm::mat4(1)), visible));
    CHECK(visible == expected);

    const Hitd last = pick(Rayd{{10, 0, -5}, {-1, 0, 0}}, spheres).value_or(Hitd{});
    CHECK(last.index == 699);
    CHECK(get_max_error(last.distance, 10 - 3.485 - 0.001) < 1e-6);
    CHECK_FALSE(pick(Rayd{{2.6, 0, -5}, {1, 0, 0}}, std::span(spheres).first(600))); // the others lie past its end
    CHECK(pick(Rayd{{-10, 0, -5}, {1, 0, 0}}, spheres).value_or(Hitd{9, 0}).index == 0);
}

TEST_CASE_TEMPLATE("arrays that overlap or differ in size are rejected without a write", T, float, double) {
    const Camera<T> camera({0, 0, 5}, {0, 0, 0});
    const std::vector<V3<T>> before(4, V3<T>(1));
    std::vector<V3<T>> points = before;
    const std::span all(points);
    const std::array<T, 5> depths{};
    CHECK(is_error(project(camera, before, all.first(3)), "out.size() must equal"));
    CHECK(is_error(unproject(camera, {0, 0}, depths, points), "out.size() must equal"));
    CHECK(is_error(project(camera, all.first(3), all.last(3)), "overlap"));
    CHECK(is_error(project(camera, all.last(3), all.first(3)), "overlap"));
    CHECK(bool(points == before));
    CHECK(project(camera, all.first(2), all.last(2)));

    const std::array<Sphere<T>, 2> spheres{};
    const std::array<glm::mat<4, 4, T>, 1> matrices{};
    std::vector<std::uint32_t> visible{7};
    CHECK(is_error(cull(Frustum(camera), spheres, matrices, visible), "as many"));
    CHECK(visible.size() == 1);
    CHECK(visible[0] == 7);
}

TEST_CASE("an item count beyond 32 bits is rejected") {
    if constexpr (sizeof(std::size_t) > 4) {
        const Spheref first{};
        std::vector<std::uint32_t> visible;
        const std::span<const Spheref> too_many(&first, std::size_t(UINT32_MAX) + 1); // none of them is read
        CHECK(is_error(cull(Frustum(Cameraf()), too_many, visible), "32 bits"));
    }
}

TEST_CASE_TEMPLATE("picking a pixel ignores what the clip planes hide", T, float, double) {
    const auto make_slab = [](double from, double to) {
        return Box<T>{V3<T>(-1e4, -1e4, -to), V3<T>(1e4, 1e4, -from)};
    };
    const std::array boxes{make_slab(0.05, 0.08), make_slab(5, 6), make_slab(2000, 2100), make_slab(999, 999.5)};
    const std::span all(boxes);
    for (const ClipSpace clip_space : clip_spaces) {
        for (const Lens<T>& lens : {Lens<T>(), Lens<T>::orthographic(5, T(0.1), 1000)}) {
            Camera<T> camera = with_lens(Camera<T>(), lens);
            camera.set_clip_space(clip_space);
            for (const V2<T>& pixel : {V2<T>(400, 300), V2<T>(0, 0)}) {
                const Hit<T> hit = pick(camera, pixel, all).value_or(Hit<T>{});
                CHECK(hit.index == 1);
                CHECK(get_max_error(camera.ray(pixel).get_point(hit.distance).z, -5) < 1e-5);
                CHECK_FALSE(pick(camera, pixel, all.first(1)));
                CHECK_FALSE(pick(camera, pixel, all.subspan(2, 1)));
                CHECK(pick(camera, pixel, all.last(1))); // the far plane bounds the depth, not the distance
            }
        }
    }
}

TEST_CASE("picking a pixel hits the back face of an item that the near plane clips") {
    struct Part {
        int id;
        Spheref bounds;
    };
    const std::vector<Part> parts{{7, {{0, 0, -2}, 1}}, {8, {{0, 0, -1e6}, 1}}};
    Camerad camera;
    camera.set_clip_planes(1.5, {});
    CHECK(get_max_error(pick(camera, {400, 300}, parts, &Part::bounds).value_or(Hitd{}).distance, 3) < 1e-12);
    camera.set_z_near(4);
    CHECK(pick(camera, {400, 300}, parts, &Part::bounds).value_or(Hitd{}).index == 1);
}
