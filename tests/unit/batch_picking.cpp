// Picking under model matrices, and among points.
#include "arrays.hpp"

namespace {
// The first crossing of a triangle of the transformed box's faces.
template <class T>
std::optional<double> intersect_in_world(const Rayd& ray, const Box<T>& box, const glm::dmat4& matrix) {
    std::optional<double> nearest;
    for (int face = 0; face < 6; ++face) {
        const int axis = face % 3, corner = face / 3 << axis;
        const auto get_world_corner = [&](int index) { return dvec3(matrix * dvec4(get_corner(box, index), 1)); };
        const dvec3 start = get_world_corner(corner);
        const glm::dmat3 system(get_world_corner(corner | 1 << (axis + 1) % 3) - start,
                                get_world_corner(corner | 1 << (axis + 2) % 3) - start, -ray.direction);
        const dvec3 solution = glm::inverse(system) * (ray.origin - start);
        const bool is_hit = dvec2(solution) == glm::clamp(dvec2(solution), 0.0, 1.0) && solution.z >= 0;
        if (is_hit && solution.z < nearest.value_or(huge_error)) nearest = solution.z;
    }
    return nearest;
}

// The least root of the ellipsoid's quadric that is not negative.
template <class T>
std::optional<double> intersect_in_world(const Rayd& ray, const Sphere<T>& sphere, const glm::dmat4& matrix) {
    const glm::dmat3 quadric = glm::inverse(glm::dmat3(matrix) * glm::transpose(glm::dmat3(matrix)));
    const dvec3 offset = ray.origin - dvec3(matrix * dvec4(sphere.center, 1));
    const double a = glm::dot(ray.direction, quadric * ray.direction), b = glm::dot(offset, quadric * ray.direction);
    const double discriminant =
        b * b - a * (glm::dot(offset, quadric * offset) - double(sphere.radius * sphere.radius));
    if (discriminant < 0) return {};
    for (const double root : {(-b - std::sqrt(discriminant)) / a, (-b + std::sqrt(discriminant)) / a})
        if (root >= 0) return root;
    return {};
}

// Returns whether there was a hit.
template <class T, class Bounds> bool check_pick_models(Random& random, VectorSize size, std::size_t count) {
    using Mat4 = glm::mat<4, 4, T>;
    Spread<Bounds> bounds(random, count);
    Spread<Mat4> matrices(random, count);
    for (std::size_t i = 0; i < count; ++i) {
        randomize_bounds(random, bounds[i]);
        matrices[i] = Mat4(random.next_affine());
    }
    const Ray<T> ray{V3<T>(random.next_point(20)), V3<T>(random.next_direction())};
    std::optional<Hitd> expected;
    for (std::size_t i = 0; i < count; ++i) {
        if (glm::determinant(glm::dmat3(glm::dmat4(matrices[i]))) == 0) continue;
        const auto distance =
            intersect_in_world({dvec3(ray.origin), dvec3(ray.direction)}, bounds[i], glm::dmat4(matrices[i]));
        if (distance && (!expected || *distance < expected->distance)) expected = {i, *distance};
    }
    const auto hit = detail::find_nearest<detail::ModelQuery>(ray, count, size, bounds.view(), matrices.view());
    CHECK(hit.has_value() == expected.has_value());
    if (!hit || !expected) return false;
    CHECK(hit->index == expected->index);
    CHECK(get_max_error(hit->distance, expected->distance) < 1e-4);
    return true;
}

template <class T> bool check_pick_point(Random& random, VectorSize size, std::size_t count) {
    Camera<T> camera = random.next_camera<T>();
    camera.set_clip_planes(camera.lens().is_orthographic() ? -3 : 2, T(60));
    const V2<T> cursor = random.next_pixel(camera);
    const double radius = random.choose_one({5.0, 80.0});
    Spread<V3<T>> points(random, count);
    if (points.view().stride == 0) return false;

    // No point is within rounding of the circle or of a plane.
    std::optional<Hitd> expected;
    for (std::size_t i = 0; i < count; ++i) {
        const double depth = double(random.next_index(160)) / 2 - 10.25;
        const double angle = random.next_number(0, 7),
                     offset = radius * random.choose_one({0.0, 0.98, 1.02, 1.3, 3.0, 9.0});
        points[i] = V3<T>(get_point_at_pixel(camera, cursor + V2<T>(dvec2(std::cos(angle), std::sin(angle)) * offset),
                                             depth + 1e-4 * double(i)));
        const bool is_finite = random.next_bool(0.9);
        if (!is_finite) points[i][int(random.next_index(3))] = make_non_finite_values<T>()[random.next_index(4)];
        const bool is_hit = is_finite && offset < radius && depth > double(camera.z_near()) && depth < 60;
        if (is_hit && (!expected || depth < expected->distance)) expected = {i, depth};
    }
    const auto hit = detail::find_nearest<detail::PointQuery>(detail::PickCircle<T>{camera, cursor, T(radius)}, count,
                                                              size, points.view());
    CHECK(hit.has_value() == expected.has_value());
    if (hit && expected) CHECK(hit->index == expected->index);
    return hit.has_value();
}
} // namespace

TEST_CASE_TEMPLATE("pick finds the nearest oriented box or ellipsoid, under sheared, mirrored and singular matrices", T,
                   float, double) {
    Random random(391);
    int hit_count = 0;
    for_each_size_and_count([&](VectorSize size, std::size_t count) {
        hit_count += check_pick_models<T, Box<T>>(random, size, count) ? 1 : 0;
        hit_count += check_pick_models<T, Sphere<T>>(random, size, count) ? 1 : 0;
    });
    CHECK(hit_count > 50);
}

TEST_CASE_TEMPLATE("pick takes model matrices in every form that cull does", T, float, double) {
    using Mat4 = glm::mat<4, 4, T>;
    struct Object {
        Boxf bounds;
        glm::mat4 transform;
    };
    // Unit cubes along -Z, stretched to a depth of 4. The second is before the near plane, and the last is the nearest.
    std::vector<Object> objects;
    std::vector<Box<T>> boxes;
    std::vector<Mat4> matrices;
    for (int i = 0; i < 300; ++i) {
        objects.push_back({{glm::vec3(-0.5), glm::vec3(0.5)},
                           glm::scale(glm::translate(glm::mat4(1), {0, 0, i == 1 ? -3 : i - 319}), {1, -1, 4})});
        boxes.push_back(objects.back().bounds);
        matrices.emplace_back(objects.back().transform);
    }
    Camera<T> camera;
    camera.set_z_near(6);
    const Ray<T> ray{{0, 0, -6}, {0, 0, -1}};
    for (const auto& hit :
         {pick(camera, {400, 300}, objects, &Object::bounds, &Object::transform),
          pick(camera, {400, 300}, objects, matrices, &Object::bounds), pick(camera, {400, 300}, boxes, matrices),
          pick(camera, {400, 300}, boxes, {matrices.data(), 300})}) {
        CHECK(hit.value_or(Hit<T>{}).index == 299);
        CHECK(get_max_error(hit.value_or(Hit<T>{}).distance, 18) < 1e-5);
    }
    for (const auto& hit :
         {pick(ray, objects, &Object::bounds, &Object::transform), pick(ray, boxes, matrices),
          pick(ray, boxes.data(), matrices.data(), 300), pick(ray, boxes.data(), matrices.data(), 300, 0)}) {
        CHECK(hit.value_or(Hit<T>{}).index == 299);
        CHECK(get_max_error(hit.value_or(Hit<T>{}).distance, 12) < 1e-5);
    }
    CHECK_FALSE(pick(ray, boxes, std::span(matrices).first(299)));
    camera.set_z_far(T(17));
    CHECK_FALSE(pick(camera, {400, 300}, boxes, matrices));
}

TEST_CASE_TEMPLATE("pick hits nothing under a matrix that is singular or not finite", T, float, double) {
    const std::vector<Box<T>> boxes(20, {V3<T>(-1), V3<T>(1)});
    std::vector<glm::mat<4, 4, T>> matrices(20, glm::mat<4, 4, T>(0));
    for (std::size_t i = 0; i < 16; ++i) {
        matrices[i] = glm::mat<4, 4, T>(1);
        matrices[i][int(i / 4)][int(i % 4)] = make_non_finite_values<T>()[i % 4];
    }
    matrices[16] = glm::scale(glm::mat<4, 4, T>(1), V3<T>(1, 1, 0));
    matrices[17] = {{0.1, 0.2, 0.3, 0}, {0.1, 0.2, 0.3, 0}, {0.7, 0.1, 0.9, 0}, {0, 0, 0, 1}};
    CHECK_FALSE(pick(Ray<T>{{0, 0, 5}, {0, 0, -1}}, boxes, matrices));
}

TEST_CASE("pick finds a small model far from the origin, and one whose mesh is far from its own origin") {
    for (const float distance : {1e3f, 1e5f}) {
        const glm::vec3 far_point(distance, -distance, distance);
        const Boxf tiny{glm::vec3(-0.001f), glm::vec3(0.001f)}, displaced{far_point - 0.25f, far_point + 0.25f};
        const std::vector to_far(16, glm::translate(glm::mat4(1), far_point)), to_origin(16, glm::inverse(to_far[0]));
        CHECK(pick(Rayf{far_point + glm::vec3(0, 0, 8), {0, 0, -1}}, std::vector(16, tiny), to_far));
        CHECK(pick(Rayf{{0.24, 0.24, 8}, {0, 0, -1}}, std::vector(16, displaced), to_origin));
    }
}

TEST_CASE_TEMPLATE("pick_point finds the frontmost point in a circle, under any lens", T, float, double) {
    Random random(392);
    int hit_count = 0;
    for_each_size_and_count(
        [&](VectorSize size, std::size_t count) { hit_count += check_pick_point<T>(random, size, count) ? 1 : 0; });
    CHECK(hit_count > 50);
}

TEST_CASE_TEMPLATE("pick_point takes points or structs, and gives the distance along the cursor's ray", T, float,
                   double) {
    struct Point {
        std::uint32_t colour;
        glm::vec3 position;
    };
    for (const Lens<T>& lens : {Lens<T>(), Lens<T>::orthographic(9)}) {
        const Camera<T> camera = with_lens(Camera<T>({1, 2, 3}, {0, 0, 0}), lens);
        const dvec3 front_point = get_point_at_pixel(camera, {103, 50}, 7);
        std::vector<V3<T>> points(300, V3<T>(get_point_at_pixel(camera, {100, 50}, 8)));
        points[200] = points[250] = V3<T>(front_point);
        std::vector<Point> structs;
        structs.reserve(points.size());
        for (const V3<T>& point : points) structs.push_back({0, glm::vec3(point)});
        for (const auto& hit :
             {pick_point(camera, {100, 50}, 5, points), pick_point(camera, {100, 50}, 5, {points.data(), 300}),
              pick_point(camera, {100, 50}, 5, structs, &Point::position)}) {
            CHECK(hit.value_or(Hit<T>{}).index == 200);
            CHECK(get_max_error(
                      get_view_depth(camera, dvec3(camera.ray({100, 50}).get_point(hit.value_or(Hit<T>{}).distance))),
                      7) < 1e-3);
        }
        CHECK(pick_point(camera, {100, 50}, 2, points).value_or(Hit<T>{9, 0}).index == 0);
        CHECK_FALSE(pick_point(camera, {100, 50}, -5, points));
        CHECK_FALSE(pick_point(camera, {100, 50}, make_nan<T>(), points));
        CHECK_FALSE(pick_point(camera, {make_nan<T>(), 50}, 5, points));
    }
}
