#include "oracles.hpp"

#include <eyepoint/screen.hpp>

TEST_CASE_TEMPLATE("a segment and a box are clipped by the near plane only", T, float, double) {
    const Camera<T> camera = with_lens(Camera<T>(), Lens<T>::perspective(deg(90), 1, T(2)));
    const auto ends = project_segment(camera, {1, 0, -5}, {1, 0, 5}).value_or(std::array<V3<T>, 2>{});
    CHECK(get_max_error(ends[0], {460, 300, 1.6}) < 5e-4);
    CHECK(get_max_error(ends[1], {700, 300, 0}) < 5e-4);
    const Rect<T> rect = screen_bounds(camera, {{0.5, -0.5, -5}, {1, 0.5, 5}}).value_or(Rect<T>{});
    CHECK(get_max_error(rect.min, {430, 150}) < 5e-4);
    CHECK(get_max_error(rect.max, {700, 450}) < 5e-4);

    CHECK_FALSE(project_segment(camera, {1, 0, -0.5}, {1, 0, 5}));
    CHECK_FALSE(project_segment(camera, {1, 0, -5}, {make_nan<T>(), 0, 0}));
    CHECK_FALSE(screen_bounds(camera, {{0, 0, 0}, {1, 1, 1}}));
    CHECK_FALSE(screen_bounds(camera, Box<T>::empty()));
}

TEST_CASE_TEMPLATE("the screen bounds of a box in front are those of its corners' pixels", T, float, double) {
    Random random(180);
    for (int i = 0; i < 200; ++i) {
        const Camera<T> camera = random.next_camera<T>();
        const dvec3 center = get_point_at_pixel(camera, random.next_pixel(camera), 20);
        const Box<T> box{V3<T>(center - glm::abs(random.next_point(5))),
                         V3<T>(center + glm::abs(random.next_point(5)))};
        dvec2 low(huge_error), high(-huge_error);
        for (int k = 0; k < 8; ++k) {
            low = glm::min<2, double>(low, project_to_pixel(camera, get_corner(box, k)));
            high = glm::max<2, double>(high, project_to_pixel(camera, get_corner(box, k)));
        }
        const Rect<T> rect = screen_bounds(camera, box).value_or(Rect<T>{});
        CHECK(get_max_error(rect.min, low) < 1e5 * eps<T> / 2);
        CHECK(get_max_error(rect.max, high) < 1e5 * eps<T> / 2);
    }
}

TEST_CASE_TEMPLATE("pixel_size is the step in the world that moves a point by one pixel", T, float, double) {
    Camera<T> camera;
    camera.set_viewport(1920, 1080);
    CHECK(get_max_error(1 / pixel_size(camera, {3, 1, -10}), 93.5307) < 1e-3);
    CHECK(get_max_error(1 / pixel_size(camera, {3, 1, 10}), 93.5307) < 1e-3);
    CHECK(get_max_error(1 / pixel_size(camera, {0, 0, 0}), 9353.07) < 0.1);

    Random random(181);
    for (int i = 0; i < 100; ++i) {
        camera = random.next_camera<T>();
        const V2<T> pixel = random.next_pixel(camera);
        const dvec3 point = get_point_at_pixel(camera, pixel, 20), step(camera.up() * pixel_size(camera, V3<T>(point)));
        CHECK(get_max_error(project_to_pixel(camera, point + step * 100.0), dvec2(pixel) - dvec2(0, 100)) <
              1e5 * eps<T>);
    }
}

TEST_CASE_TEMPLATE("depth_range gives the distances of the part of a box that is in view", T, float, double) {
    const Camera<T> camera = with_lens(make_plain_camera<T>(), Lens<T>::perspective(deg(90), 1, T(100)));
    const auto get_range = [&](const Box<T>& box) {
        return depth_range(camera, box).transform([](const std::array<T, 2>& ends) { return dvec2(ends[0], ends[1]); });
    };
    CHECK(get_max_error(get_range({{-1, -1, -9}, {1, 1, -4}}), dvec2(4, 9)) < 1e-3);
    CHECK(get_max_error(get_range({{-500, -7, -500}, {500, -7, 500}}), dvec2(7, 100)) <
          1e-3); // ground, 7 below the camera
    CHECK(get_max_error(get_range({{-500, -500, -500}, {500, 500, 500}}), dvec2(1, 100)) <
          1e-3); // around the whole frustum
    CHECK(get_max_error(get_range({{-500, -500, -30}, {500, 500, 500}}), dvec2(1, 30)) < 1e-3);
    CHECK_FALSE(get_range({{-1, -1, 4}, {1, 1, 9}}));
    CHECK_FALSE(get_range(Box<T>::empty()));
    CHECK_FALSE(get_range({{-1, -1, -9}, {1, make_nan<T>(), -4}}));
}

TEST_CASE_TEMPLATE("depth_range agrees with the vertices that brute force finds", T, float, double) {
    Random random(182);
    int in_view = 0;
    for (int i = 0; i < 100; ++i) {
        const Camera<T> camera = random.next_camera<T>();
        const dvec3 center = random.next_point(15), half = glm::abs(random.next_point(20));
        const Box<T> box{V3<T>(center - half), V3<T>(center + half)};
        std::vector<double> depths;
        for (const dvec3& vertex : get_intersection_vertices(camera, box, 0))
            depths.push_back(get_view_depth(camera, vertex));
        const auto range = depth_range(camera, box);
        CHECK(range.has_value() == !depths.empty());
        if (!range || depths.empty()) continue;
        ++in_view;
        const auto [nearest, farthest] = std::ranges::minmax(depths);
        CHECK(get_max_error((*range)[0], nearest) < 5e-3);
        CHECK(get_max_error((*range)[1], farthest) < 5e-3);
    }
    CHECK(in_view > 40);
}

TEST_CASE("a segment that is out of range, or whose pixels would overflow, has no ends") {
    const Cameraf camera = with_lens(Cameraf(), Lensf::perspective(deg(1), 1e-17f));
    CHECK_FALSE(project_segment(camera, {0, 0, -1}, {0, 0, -1e30}));
    CHECK_FALSE(project_segment(camera, {0, 0, -1}, {1e18, 0, -2e-17}));
}
