#include "oracles.hpp"

#include <eyepoint/frustum.hpp>

TEST_CASE_TEMPLATE("the near plane is at z_near under every clip space", T, float, double) {
    Camera<T> camera = with_lens(Camera<T>(), Lens<T>::perspective(deg(90), 1, T(1000)));
    for (const ClipSpace clip_space : clip_spaces) {
        camera.set_clip_space(clip_space);
        const Frustum frustum(camera);
        CHECK_FALSE(frustum.contains({0, 0, -0.75}));
        CHECK(frustum.contains({0, 0, -1}));
        CHECK(frustum.contains({0, 0, -1000}));
        CHECK_FALSE(frustum.contains({0, 0, -1000.1}));
    }
}

TEST_CASE_TEMPLATE("an infinite far plane is finite in planes() and culls nothing", T, float, double) {
    const Frustum frustum(with_lens(Camera<T>(), Lens<T>::perspective(deg(90), T(0.1))));
    CHECK(frustum.intersects(Sphere<T>{{0, 0, -1e9}, 1}));
    for (const auto& plane : frustum.planes()) CHECK(get_max_error(plane, plane) == 0);
}

TEST_CASE_TEMPLATE("a box with no corner in view is visible", T, float, double) {
    CHECK(Frustum(make_plain_camera<T>()).intersects(Box<T>{{-100, -0.1, -5.1}, {100, 0.1, -4.9}}));
}

TEST_CASE_TEMPLATE("the planes and corners come in their documented order", T, float, double) {
    Camera<T> camera = make_plain_camera<T>();
    camera.set_clip_space(ClipSpace::vulkan());
    const Frustum frustum(camera);
    const double s = std::sqrt(0.5);
    const dvec4 planes[] = {{0.6, 0, -0.8, 0}, {-0.6, 0, -0.8, 0}, {0, s, -s, 0},
                            {0, -s, -s, 0},    {0, 0, -1, -0.1},   {0, 0, 1, 1000}};
    for (std::size_t i = 0; i < 6; ++i)
        CHECK(get_max_error(frustum.planes()[i], planes[i]) < (i == 5 ? 3e4 : 30) * eps<T>);

    Random random(60);
    for (int i = 0; i < 100; ++i) {
        camera = random.next_camera<T>();
        const auto corners = Frustum(camera).corners(2, 30);
        const dvec2 pixels[] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
        for (std::size_t k = 0; k < 8; ++k) {
            CHECK(get_max_error(project_to_pixel(camera, dvec3(corners[k])), pixels[k % 4] * dvec2(camera.viewport())) <
                  1e5 * eps<T>);
            CHECK(get_max_error(glm::dot(corners[k] - camera.position(), camera.front()), k < 4 ? 2 : 30) <
                  1e3 * eps<T>);
        }
    }
}

TEST_CASE_TEMPLATE("intersects matches a brute-force test against the matrices", T, float, double) {
    Random random(61);
    int visible = 0;
    for (int i = 0; i < 100; ++i) {
        const Camera<T> camera = random.next_camera<T>();
        const Frustum frustum(camera);
        for (int k = 0; k < 40; ++k) {
            const V3<T> center(random.next_point(30)), half(glm::abs(random.next_point(8)));
            const Box<T> box{center - half, center + half}, point{center, center};
            const auto check_visibility = [&](bool actual, double inside) {
                if (std::abs(inside) > 0.01) CHECK(actual == (inside > 0));
                visible += actual ? 1 : 0;
            };
            check_visibility(frustum.intersects(box), get_clearance(extract_planes(camera), box));
            check_visibility(frustum.intersects(Sphere<T>{center, half.x}),
                             get_clearance(extract_planes(camera), Sphere<T>{center, half.x}));
            check_visibility(frustum.contains(center), get_clearance(extract_planes(camera), point));
        }
    }
    CHECK(visible > 1000);
}

TEST_CASE("bounds that touch the frustum are never culled, at any distance from the origin") {
    Random random(62);
    int tested = 0;
    for (int i = 0; i < 6000; ++i) {
        Cameraf camera = random.next_camera<float>();
        CHOOSE(digits, 0, 1, 2, 3, 4, 5, 6, 7, 8);
        CHOOSE(axis, 0, 1);
        camera.set_position(glm::vec3(random.next_point(std::pow(10, digits))));
        glm::vec2 pixel = random.next_pixel(camera);
        pixel[axis] = random.next_bool(0.5) ? 0 : camera.viewport()[axis];
        const glm::vec3 point(get_point_at_pixel(camera, pixel, random.next_number(1, 100)));
        if (!is_in_view(camera, dvec3(point))) continue;
        ++tested;
        const Frustum frustum(camera);
        CHECK(frustum.contains(point));
        const glm::vec3 other = point + glm::vec3(random.next_point(std::pow(10, random.next_number(-2, 9))));
        CHECK(frustum.intersects(Box<float>{glm::min<3, float>(point, other), glm::max<3, float>(point, other)}));
        const double radius = glm::distance(dvec3(point), dvec3(other));
        CHECK(frustum.intersects(Sphere<float>{other, float(radius * (1 + eps<float>))}));
    }
    CHECK(tested > 2000);
}

TEST_CASE("far from the origin, bounds outside the frustum are still culled") {
    const Cameraf camera({1e6, 1e6, 1e6}, {1e6, 1e6, 0});
    CHECK_FALSE(Frustum(camera).intersects(Sphere<float>{{1e6, 1e6, 1e6 + 2}, 1}));
    CHECK_FALSE(Frustum(camera).intersects(Sphere<float>{{1e6 + 12, 1e6, 1e6 - 10}, 1}));
}

TEST_CASE_TEMPLATE("the corners at an infinite distance are far away and finite", T, float, double) {
    const auto corners =
        Frustum(with_lens(Camera<T>(), Lens<T>::perspective(deg(90), 1))).corners(50, make_infinity<T>());
    CHECK(get_max_error(corners[0], {-200.0 / 3, -50, -50}) < 1e-4);
    CHECK(corners[6].z < T(-1e12));
    CHECK(get_max_error(corners[6] / corners[6].z, {-4.0 / 3, -1, 1}) < 1e-6);
}

TEST_CASE_TEMPLATE("a frustum from a matrix, mirrored too, has the camera's planes and corners", T, float, double) {
    Random random(63);
    for (int i = 0; i < 200; ++i) {
        const Camera<T> camera = random.next_camera<T>();
        CHOOSE(scale_x, 1, -1);
        const glm::mat<4, 4, T> mirror = glm::scale(glm::mat<4, 4, T>(1), V3<T>(scale_x, 1, 1));
        const Frustum frustum(camera.view_projection() * mirror, camera.clip_space());
        for (int k = 0; k < 20; ++k) {
            const V3<T> point(random.next_point(30));
            const double inside = get_clearance(extract_planes(camera), Box<T>{point, point});
            if (std::abs(inside) > 0.01)
                CHECK(frustum.contains(V3<T>(mirror * glm::vec<4, T>(point, 1))) == (inside > 0));
        }
        const T start = camera.lens().is_orthographic() ? camera.z_near() : 0;
        const auto corners = frustum.corners(2 - start, 30 - start), expected = Frustum(camera).corners(2, 30);
        for (std::size_t k = 0; k < 8; ++k)
            CHECK(get_max_error(V3<T>(mirror * glm::vec<4, T>(corners[k], 1)), expected[k]) < 0.02);
    }
    const Frustum<T> corrupted(glm::mat<4, 4, T>(make_nan<T>()), ClipSpace::opengl());
    CHECK(corrupted.contains({1, 2, 3}));
    CHECK(get_max_error(corrupted.corners(1, 2)[7], {0, 0, 0}) < huge_error);
}

TEST_CASE_TEMPLATE("bounds under a matrix are tested themselves, not a box around them", T, float, double) {
    using Mat4 = glm::mat<4, 4, T>;
    const Frustum frustum(with_lens(Camera<T>(), Lens<T>::perspective(deg(90), T(0.1), T(100))));
    const Mat4 wall = glm::rotate(glm::translate(Mat4(1), V3<T>(10, 0, 0)), T(std::atan2(60, 80)), V3<T>(0, 1, 0));
    const Box<T> thin{{0, -1, -0.01}, {100, 1, 0.01}}; // from (10, 0, 0) to (90, 0, -60)
    CHECK_FALSE(frustum.intersects(thin, wall));
    CHECK(frustum.intersects(transformed(thin, wall)));
    CHECK_FALSE(frustum.intersects(Box<T>::empty()));
    CHECK_FALSE(frustum.intersects(Box<T>::empty(), wall));

    Random random(64);
    for (int i = 0; i < 1000; ++i) {
        const Camera<T> camera = random.next_camera<T>();
        const Mat4 matrix(random.next_affine());
        const V3<T> center(random.next_point(5)), half(glm::abs(random.next_point(3)));
        const auto check_visibility = [&](const auto& bounds) {
            const double inside = get_clearance(extract_planes(camera), bounds, glm::dmat4(matrix));
            if (std::abs(inside) > 0.01) CHECK(Frustum(camera).intersects(bounds, matrix) == (inside > 0));
            Mat4 corrupted = matrix;
            CHOOSE(column, 0, 1, 2, 3);
            CHOOSE(row, 0, 1, 2, 3);
            corrupted[column][row] = make_nan<T>();
            CHECK(Frustum(camera).intersects(bounds, corrupted));
        };
        check_visibility(Box<T>{center - half, center + half});
        check_visibility(Sphere<T>{center, half.x});
    }
}

TEST_CASE_TEMPLATE("contains and overlaps are exact", T, float, double) {
    const Frustum frustum(with_lens(Camera<T>(), Lens<T>::perspective(deg(90), T(0.1), T(100))));
    const Box<T> beside{{140, -500, -500}, {1140, 500, 500}}, around{V3<T>(-500), V3<T>(500)};
    CHECK(frustum.intersects(beside));
    CHECK_FALSE(frustum.overlaps(beside));
    CHECK(frustum.overlaps(around));
    CHECK_FALSE(frustum.contains(around));
    CHECK_FALSE(frustum.overlaps(Box<T>::empty()));
    CHECK_FALSE(frustum.contains(Box<T>::empty()));

    Random random(65);
    int corrected = 0;
    for (int i = 0; i < 1500; ++i) {
        const Camera<T> camera = random.next_camera<T>();
        CHOOSE(size, 30, 3);
        CHOOSE(from_matrix, false, true);
        const V3<T> center(random.next_point(40)), half(glm::abs(random.next_point(size)));
        const Box<T> box{center - half, center + half};
        const Frustum view = from_matrix ? Frustum(camera.view_projection(), camera.clip_space()) : Frustum(camera);
        const bool touches = have_common_point(camera, box, -0.01);
        if (touches == have_common_point(camera, box, 0.01)) CHECK(view.overlaps(box) == touches);
        corrected += view.intersects(box) && !view.overlaps(box) ? 1 : 0;
        int inside = 0;
        for (int k = 0; k < 8; ++k) inside += is_in_view(camera, get_corner(box, k)) ? 1 : 0;
        CHECK(view.contains(box) == (inside == 8));
    }
    CHECK(corrected > 10);
}

TEST_CASE_TEMPLATE("overlaps and contains take a box that is infinite, inverted or around the whole view", T, float,
                   double) {
    const Frustum frustum(with_lens(Camera<T>({5000, 0, 0}), Lens<T>::perspective(deg(90), 1, T(100))));
    CHECK(frustum.overlaps({{4500, -500, -500}, {5500, 500, -0.5}}));
    CHECK(frustum.overlaps(
        {V3<T>(make_non_finite_values<T>()[3]), {make_infinity<T>(), make_infinity<T>(), -5}})); // all beyond a wall
    CHECK_FALSE(frustum.contains(Box<T>{V3<T>(make_nan<T>()), V3<T>(make_nan<T>())}));
    const Box<T> inverted{{5001, -1, -9}, {4999, 1, -8}};
    CHECK_FALSE(frustum.overlaps(inverted));
    CHECK_FALSE(frustum.contains(inverted));
}

TEST_CASE_TEMPLATE("a box with NaN overlaps, since it counts as visible", T, float, double) {
    CHECK(Frustum(Camera<T>()).overlaps({V3<T>(make_nan<T>()), V3<T>(make_nan<T>())}));
}
