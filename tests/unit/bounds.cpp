#include "support.hpp"

#include <eyepoint/bounds.hpp>

TEST_CASE_TEMPLATE("an orthographic ray hits what lies behind the camera but past the near plane", T, float, double) {
    const Ray<T> ray = with_lens(Camera<T>(), Lens<T>::orthographic(6, -10, 10)).ray({400, 300});
    const T distance = intersect(ray, Sphere<T>{{0, 0, 5}, 1}).value_or(0);
    CHECK(get_max_error(ray.origin + ray.direction * distance, {0, 0, 6}) < 1e-6);
}

TEST_CASE_TEMPLATE("a ray aimed at a point of the surface hits there, from outside and from inside", T, float, double) {
    Random random(50);
    for (int i = 0; i < 600; ++i) {
        const dvec3 center = random.next_point(10), half = glm::abs(random.next_point(3)) + 0.5,
                    normal = random.next_direction();
        dvec3 face(0), on_face = random.next_point(0.9);
        CHOOSE(axis, 0, 1, 2);
        CHOOSE(side, 1.0, -1.0);
        face[axis] = side;
        on_face[axis] = side;
        const auto check_hit = [&](const auto& bounds, const dvec3& surface, const dvec3& outward) {
            const dvec3 outside = surface + (outward + 0.7 * random.next_direction()) * 20.0,
                        inside = center + random.next_point(0.2);
            for (const dvec3& origin : {outside, inside}) {
                const Ray<T> ray{V3<T>(origin), V3<T>(glm::normalize(surface - origin))};
                CHECK(get_max_error(intersect(ray, bounds), glm::distance(surface, origin)) < 500 * eps<T>);
            }
            CHECK_FALSE(intersect(Ray<T>{V3<T>(outside), V3<T>(outward)}, bounds));
            const dvec3 along = glm::normalize(glm::cross(outward, random.next_direction()));
            CHECK_FALSE(intersect(Ray<T>{V3<T>(surface + outward * 0.01 - along * 9.0), V3<T>(along)}, bounds));
        };
        check_hit(Box{V3<T>(center - half), V3<T>(center + half)}, center + on_face * half, face);
        check_hit(Sphere{V3<T>(center), T(half.x)}, center + normal * half.x, normal);
    }
}

TEST_CASE_TEMPLATE("a ray hits a box along either face, a flat box and an infinite one", T, float, double) {
    const Box<T> box{{0, 0, -3}, {1, 1, -2}};
    for (const int x : {0, 1}) CHECK(get_max_error(intersect(Ray<T>{{x, 1, 0}, {0, -0.0, -1}}, box), 2) < 1e-6);
    const Ray<T> down{{0, 5, 0}, {0, -1, 0}};
    CHECK(get_max_error(intersect(down, Box<T>{{-1, 0, -1}, {1, 0, 1}}), 5) < 1e-6);
    const T low = make_non_finite_values<T>()[3], high = make_infinity<T>();
    CHECK(get_max_error(intersect(down, Box<T>{{low, low, low}, {high, 0, high}}), 5) < 1e-6);
}

TEST_CASE("a small sphere far away is hit in float") {
    const Ray<float> ray{{0, 0, 0}, {0, 0, -1}};
    CHECK(get_max_error(intersect(ray, Sphere<float>{{0.6, 0, -1e5}, 1}), 1e5 - 0.8) < 0.01);
    CHECK_FALSE(intersect(ray, Sphere<float>{{1.1, 0, -1e5}, 1}));
}

TEST_CASE_TEMPLATE("nothing hits inverted bounds or NaN", T, float, double) {
    const Ray<T> ray{{0, 0, 5}, {0.1, 0.1, -0.99}};
    CHECK_FALSE(intersect(ray, Box<T>{V3<T>(1), V3<T>(-1)}));
    CHECK_FALSE(intersect(ray, Sphere<T>{V3<T>(0), -1}));
    CHECK_FALSE(intersect(ray, Sphere<T>{V3<T>(0), make_nan<T>()}));
    for (int part = 0; part < 4; ++part) {
        for (int axis = 0; axis < 3; ++axis) {
            V3<T> parts[] = {ray.origin, ray.direction, V3<T>(-1), V3<T>(1)};
            parts[part][axis] = make_nan<T>();
            CHECK_FALSE(intersect(Ray<T>{parts[0], parts[1]}, Box<T>{parts[2], parts[3]}));
            if (part < 3) CHECK_FALSE(intersect(Ray<T>{parts[0], parts[1]}, Sphere<T>{parts[2], 3}));
        }
    }
}

TEST_CASE_TEMPLATE("a ray intersects a plane ahead of it from either side", T, float, double) {
    Camera<T> camera({0, 20, 20}, {0, 0, 0});
    camera.set_viewport(1280, 720);
    const Ray<T> ray = camera.ray({640, 560});
    for (const double up : {1.0, -3.0}) {
        const T distance = intersect(ray, Plane<T>::through({5, 0, 5}, {0, up, 0})).value_or(0);
        CHECK(get_max_error(ray.origin + ray.direction * distance, {0, 0, 9.71418}) < 1e-4);
    }
    CHECK_FALSE(intersect(ray, Plane<T>::through({0, 21, 0}, {0, 1, 0})));
    CHECK_FALSE(intersect(ray, Plane<T>::through({1, 0, 0}, {1, 0, 0})));
    CHECK_FALSE(intersect(ray, Plane<T>{V3<T>(0), 1}));
    CHECK_FALSE(intersect(ray, Plane<T>{{0, 1, 0}, make_nan<T>()}));
}

TEST_CASE_TEMPLATE("an empty box grows by points and boxes", T, float, double) {
    static_assert(std::is_aggregate_v<Box<T>>);
    Box<T> box = Box<T>::empty();
    CHECK(box.is_empty());
    CHECK(transformed(box, glm::mat<4, 4, T>(-2)).is_empty());
    box.grow({1, 2, 3});
    CHECK_FALSE(box.is_empty());
    box.grow(Box<T>{{5, 0, 3}, {7, 1, 9}});
    box.grow(Box<T>{{-50, 1, 0}, {50, 0, 0}}); // inverted
    CHECK(get_max_error(box.min, {1, 0, 3}) == 0);
    CHECK(get_max_error(box.max, {7, 2, 9}) == 0);
    CHECK(get_max_error(box.center(), {4, 1, 6}) == 0);
}

TEST_CASE_TEMPLATE("transformed bounds contain the transformed shape", T, float, double) {
    using Mat4 = glm::mat<4, 4, T>;
    const glm::dmat4 turned =
        glm::rotate(glm::translate(glm::dmat4(1), dvec3(10, 0, 0)), glm::radians(45.0), dvec3(0, 1, 0));
    const Mat4 known(glm::scale(turned, dvec3(2, 1, 1)));
    const Box<T> moved = transformed(Box<T>{V3<T>(-1), V3<T>(1)}, known);
    CHECK(get_max_error(moved.min, {7.87868, -1, -2.12132}) < 1e-5);
    CHECK(get_max_error(moved.max, {12.12132, 1, 2.12132}) < 1e-5);
    CHECK(get_max_error(transformed(Sphere<T>{V3<T>(0), 3}, known).radius, 6) < 1e-5);

    Random random(51);
    for (int i = 0; i < 100; ++i) {
        const glm::dmat4 matrix(Mat4(random.next_affine()));
        const V3<T> low(random.next_point(5));
        const Box<T> box{low, low + V3<T>(glm::abs(random.next_point(5)))}, result = transformed(box, Mat4(matrix));
        const Sphere<T> sphere = transformed(Sphere<T>{low, 2}, Mat4(matrix));
        Box<double> expected = Box<double>::empty();
        for (int k = 0; k < 8; ++k) {
            expected.grow(dvec3(matrix * dvec4(get_corner(box, k), 1)));
            const dvec3 surface(matrix * dvec4(dvec3(low) + random.next_direction() * 2.0, 1));
            CHECK(glm::distance(surface, dvec3(sphere.center)) < double(sphere.radius) + 1e-4);
        }
        CHECK(get_max_error(result.min, expected.min) < 300 * eps<T> / 2);
        CHECK(get_max_error(result.max, expected.max) < 300 * eps<T> / 2);
    }
}

TEST_CASE("the bits of a corner's index choose max") {
    const Boxf box{{1, 2, 3}, {4, 5, 6}};
    CHECK(get_max_error(box.corner(1), {4, 2, 3}) == 0);
    CHECK(get_max_error(box.corner(2), {1, 5, 3}) == 0);
    CHECK(get_max_error(box.corner(4), {1, 2, 6}) == 0);
}

TEST_CASE("any inverted box grows as an empty one") {
    Boxf inverted{{0, 9, 0}, {1, 8, 1}};
    inverted.grow(glm::vec3(5));
    CHECK(get_max_error(inverted.min, {5, 5, 5}) == 0);
    CHECK(get_max_error(inverted.max, {5, 5, 5}) == 0);
}
