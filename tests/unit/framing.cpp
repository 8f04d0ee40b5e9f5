#include "support.hpp"

#include <eyepoint/framing.hpp>
#include <eyepoint/frustum.hpp>

namespace {
// How far out a point shows, as a fraction of the half viewport.
template <class T> double get_ndc_extent(const Camera<T>& camera, const dvec3& point) {
    return get_max_error(project_to_pixel(camera, point) / dvec2(camera.viewport()) * 2.0, {1, 1});
}
} // namespace

TEST_CASE_TEMPLATE("fit uses the width of a tall viewport", T, float, double) {
    Camera<T> camera;
    camera.set_viewport(900, 1600);
    CHECK(fit(camera, Box<T>{V3<T>(-1), V3<T>(1)}, 0));
    CHECK(get_max_error(camera.position(), {0, 0, 4.0792}) < 1e-4);
    CHECK(fit(camera, Sphere<T>{V3<T>(0), 1}, 0));
    CHECK(get_max_error(camera.position().z, 1 / std::sin(std::atan(std::tan(glm::radians(30.0)) * 900 / 1600))) <
          1e-5);
}

TEST_CASE_TEMPLATE("fit centres the bounds at the least distance that the margin allows", T, float, double) {
    Random random(80);
    for (int i = 0; i < 300; ++i) {
        Camera<T> camera = random.next_camera<T>();
        const Camera<T> before = camera;
        const dvec3 center = random.next_point(20), half = glm::abs(random.next_point(5)) + 0.5;
        const Box<T> box{V3<T>(center - half), V3<T>(center + half)};
        const double margin = random.next_number(0, 0.5);
        CHECK(fit(camera, box, T(margin)));
        CHECK(get_max_error(camera.front(), before.front()) == 0);
        CHECK(get_max_error(camera.up(), before.up()) == 0);
        CHECK(get_far_plane(camera).has_value() == get_far_plane(before).has_value());
        CHECK(get_ndc_extent(camera, center) < 1e-4);
        double widest = 0;
        for (int corner = 0; corner < 8; ++corner) {
            CHECK(is_in_view(camera, get_corner(box, corner), margin - 1e-4));
            widest = glm::max<double>(widest, get_ndc_extent(camera, get_corner(box, corner)));
        }
        CHECK(get_max_error(widest, 1 - margin) < 1e-3);

        CHECK(fit(camera, Sphere<T>{V3<T>(center), T(half.x)}));
        for (int k = 0; k < 20; ++k) CHECK(is_in_view(camera, center + random.next_direction() * half.x, 0.05 - 1e-4));
    }
}

TEST_CASE_TEMPLATE("a tiny, huge, flat, thin or point-sized box is in view and not clipped", T, float, double) {
    Random random(81);
    for (const dvec3& size : {dvec3(1e-4), dvec3(1e7), dvec3(1, 0, 1), dvec3(1, 1, 0), dvec3(0, 0, 1), dvec3(0)}) {
        for (int i = 0; i < 40; ++i) {
            Camera<T> camera = random.next_camera<T>();
            CHOOSE(along_z, false, true);
            CHOOSE(from_origin, 1.0, 1e6);
            if (along_z) camera.look_at(camera.position() - V3<T>(0, 0, 1));
            const dvec3 low = random.next_point(from_origin);
            const Box<T> box{V3<T>(low), V3<T>(low + size)};
            CHECK(fit(camera, box));
            for (int corner = 0; corner < 8; ++corner) CHECK(is_in_view(camera, get_corner(box, corner)));
        }
    }
}

TEST_CASE_TEMPLATE("switching the projection type keeps the pixel and the size of what lies at the focus", T, float,
                   double) {
    Random random(82);
    for (int i = 0; i < 300; ++i) {
        Camera<T> camera = random.next_camera<T>();
        const double depth = random.next_number(6, 50);
        const V2<T> pixel = random.next_pixel(camera), beside = random.next_pixel(camera);
        const dvec3 focus = get_point_at_pixel(camera, pixel, depth),
                    neighbour = get_point_at_pixel(camera, beside, depth);
        CHOOSE(first_orthographic, false, true);
        for (const bool orthographic : {first_orthographic, true, false}) {
            CHECK((orthographic ? make_orthographic(camera, V3<T>(focus))
                                : make_perspective(camera, V3<T>(focus), deg(random.next_number(20, 100)))));
            CHECK(camera.lens().is_orthographic() == orthographic);
            CHECK(get_max_error(project_to_pixel(camera, focus), pixel) < 2e5 * eps<T>);
            CHECK(get_max_error(project_to_pixel(camera, neighbour), beside) < 2e5 * eps<T>);
            CHECK(is_in_view(camera, focus));
        }
    }
}

TEST_CASE_TEMPLATE("a focus behind an orthographic camera is in front of the perspective one", T, float, double) {
    Camera<T> camera = with_lens(Camera<T>(), Lens<T>::orthographic(6, -10, -1));
    CHECK(make_perspective(camera, {0, 0, 5}, deg(90)));
    CHECK(get_max_error(camera.position(), {0, 0, 8}) < 1e-5);
    CHECK(is_in_view(camera, {0, 0, 5}));
}

TEST_CASE_TEMPLATE("framing rejects bad input with a message", T, float, double) {
    Camera<T> camera;
    const Box<T> box{V3<T>(-1), V3<T>(1)};
    CHECK(is_error(fit(camera, Box<T>{{0, 1, 0}, {1, 0, 1}}), "inverted"));
    CHECK(is_error(fit(camera, Sphere<T>{V3<T>(0), -1}), "radius"));
    CHECK(is_error(fit(camera, Box<T>::empty()), "empty"));
    CHECK(is_error(fit(camera, Box<T>{V3<T>(make_infinity<T>()), V3<T>(make_non_finite_values<T>()[3])}), "empty"));
    CHECK(is_error(fit_clip_planes(camera, {{0, 0, 1}, {1, 1, 2}}), "behind"));
    CHECK(is_error(fit(camera, box, 1), "margin"));
    CHECK(is_error(fit(camera, box, -1), "margin"));
    CHECK(is_error(make_orthographic(camera, {0, 0, 1}), "in front"));
    CHECK(is_error(make_perspective(camera, {0, 0, -1}, deg(180)), "fov_y"));
    for (const T bad : make_non_finite_values<T>()) {
        CHECK(is_error(fit(camera, Box<T>{V3<T>(-1), {1, bad, 1}}), "finite"));
        CHECK(is_error(fit(camera, Sphere<T>{V3<T>(0), bad}), "finite"));
        CHECK(is_error(fit(camera, box, bad), "margin"));
        CHECK(is_error(make_orthographic(camera, {0, 0, bad}), "finite"));
        CHECK(is_error(make_perspective(camera, {bad, 0, -1}, deg(60)), "finite"));
    }
    CHECK(are_identical(camera, Camera<T>()));
}

TEST_CASE_TEMPLATE("fit_clip_planes gives tight planes around the visible part of a scene", T, float, double) {
    Camera<T> camera({0, 0, 10}, {0, 0, 0});
    CHECK(fit_clip_planes(camera, {V3<T>(-1), V3<T>(1)}));
    CHECK(get_max_error(camera.z_near(), 9) < 5e-3);
    CHECK(get_max_error(camera.z_far(), 11) < 5e-3);
    CHECK(fit_clip_planes(camera, {V3<T>(-90), V3<T>(90)})); // from inside
    CHECK(get_max_error(camera.z_near(), 0.01) < 1e-4);

    Random random(83);
    for (int i = 0; i < 300; ++i) {
        camera = random.next_camera<T>();
        const dvec3 visible = get_point_at_pixel(camera, random.next_pixel(camera), random.next_number(1, 50));
        CHOOSE(below, 0, 1, 10, 40);
        CHOOSE(above, 0, 1, 10, 30);
        const Box<T> scene{V3<T>(visible - glm::abs(random.next_point(below))),
                           V3<T>(visible + glm::abs(random.next_point(above)))};
        CHECK(fit_clip_planes(camera, scene));
        CHECK(is_in_view(camera, visible));
    }
}

TEST_CASE_TEMPLATE("confine keeps the image inside the level, and centres a level that is too small", T, float,
                   double) {
    for (const double depth : {0, 15}) {
        Camera<T> camera = with_lens(Camera<T>({90, 4, 10}), Lens<T>::orthographic(30));
        CHECK(confine(camera, {{-50, -10, -depth}, {50, 10, depth}}));
        CHECK(get_max_error(camera.position(), {30, 0, 10}) < 1e-4);
    }
    Camera<T> camera = make_plain_camera<T>(); // at 90 degrees, it sees 10 up and 13.33 across from 10 away
    for (const auto& [from, to] :
         {std::pair<dvec3, dvec3>{{-90, 45, 10}, {-36.6667, 40, 10}}, {{3, 4, 10}, {3, 4, 10}}}) {
        camera.set_position(V3<T>(from));
        CHECK(confine(camera, {{-50, -50, 0}, {50, 50, 0}}));
        CHECK(get_max_error(camera.position(), to) < 1e-3);
    }

    // Tilted over the ground, the top of the image is at 15 degrees below the horizon.
    const Box<T> ground{{-500, 0, -100}, {500, 0, 100}};
    camera.set_position({0, 10, -90});
    camera.set_angles({}, deg(-60));
    CHECK(confine(camera, ground));
    CHECK(get_max_error(camera.position(), {0, 10, 10 / std::tan(glm::radians(15.0)) - 100}) < 1e-3);
    camera.set_angles({}, deg(-30));
    CHECK(is_error(confine(camera, ground), "plane"));
    CHECK(is_error(confine(camera, Box<T>::empty()), "empty"));
}

TEST_CASE("a camera in double takes bounds in float, and one in float takes none in double") {
    static_assert(!std::is_convertible_v<Boxd, Boxf> && !std::is_convertible_v<Sphered, Spheref>);
    const Boxf box{{-1, -1, -1}, {1, 1, 1}};
    Camerad camera = make_plain_camera<double>();
    CHECK(fit(camera, box, 0));
    CHECK(get_max_error(camera.position(), {0, 0, 2}) < 1e-9);
    CHECK(get_max_error(intersect(camera.ray({400, 300}), box), 1.0) < 1e-9);
    CHECK(get_max_error(intersect(camera.ray({400, 300}), Planef{{0, 0, 2}, 2}), 3.0) < 1e-9);
    CHECK(fit(camera, Spheref{{0, 0, 0}, 1}, 0));
    CHECK(get_max_error(camera.position(), {0, 0, std::numbers::sqrt2}) < 1e-9);
    CHECK(camera.set_scene(Spheref{{1, 2, 3}, 4}));
    CHECK(camera.scene() == Sphered{{1, 2, 3}, 4});
    CHECK(Frustumd(camera).intersects(box));
    CHECK(fit_clip_planes(camera, box));
}

TEST_CASE_TEMPLATE("a point is fitted as a sphere of radius 1", T, float, double) {
    Camera<T> camera = make_plain_camera<T>();
    CHECK(fit(camera, Sphere<T>{{0, 0, 0}, 0}, 0));
    CHECK(get_max_error(camera.position(), {0, 0, std::numbers::sqrt2}) < 1e-5);
}

TEST_CASE_TEMPLATE("a segment along the view is fitted from close by", T, float, double) {
    Camera<T> camera = make_plain_camera<T>();
    CHECK(fit(camera, Box<T>{{0, 0, -0.08}, {0, 0, 0.08}}));
    CHECK(get_max_error(camera.position().z, 0.09) < 1e-3);
    CHECK(is_in_view(camera, {0, 0, 0.08}));
}

TEST_CASE_TEMPLATE("fit_clip_planes rejects an empty box", T, float, double) {
    Camera<T> camera = make_plain_camera<T>();
    CHECK(is_error(fit_clip_planes(camera, Box<T>::empty()), "empty"));
}

TEST_CASE_TEMPLATE("confine uses the face with the largest projected area, on any axis", T, float, double) {
    for (const dvec3& front :
         {dvec3(1, 0.2, 0.1), dvec3(0.1, 1, 0.2), dvec3(0.2, 1, 0.1), dvec3(0.2, 0.1, 1), dvec3(1, 0.1, 0.2)}) {
        const dvec3 across = 1.0 - glm::floor(front), camera_position = across * 500.0 - glm::floor(front) * 300.0;
        Camera<T> camera =
            with_lens(Camera<T>(V3<T>(camera_position), V3<T>(camera_position + front)), Lens<T>::orthographic(2));
        CHECK(confine(camera, {V3<T>(-100), V3<T>(100)}));
        CHECK(get_max_error(dvec3(camera.position()) * (1.0 - across), camera_position * (1.0 - across)) == 0);
        CHECK(get_max_error(dvec3(camera.position()) * across, {0, 0, 0}) < 100);
    }
}

TEST_CASE_TEMPLATE("confine measures a perspective image on the plane through the middle of the level", T, float,
                   double) {
    Camera<T> camera = make_plain_camera<T>();
    camera.set_position({100, 0, 36});
    CHECK(confine(camera, {{-50, -40, 28}, {50, 40, 32}})); // 6 away, the image is 16 wide
    CHECK(get_max_error(camera.position(), {42, 0, 36}) < 1e-4);
}

TEST_CASE_TEMPLATE("a long segment that is fitted along its axis is beyond the near plane", T, float, double) {
    Camera<T> camera;
    CHECK(fit(camera, Box<T>{{0, 0, -1000}, {0, 0, 1000}}));
    CHECK(get_max_error(camera.position().z, 1011) < 0.01); // a thousandth of its size, and a near plane at a hundredth
}

TEST_CASE_TEMPLATE("confine measures a tilted perspective view where its corners meet the ground", T, float, double) {
    Camera<T> camera = make_plain_camera<T>();
    camera.set_position({0, 10, -500});
    camera.set_angles({}, deg(-60));
    Lens<T> lens = camera.lens();
    lens.shift = {0.3, -0.1};
    CHECK(camera.set_lens(lens));
    CHECK(confine(camera, {{-200, 0, -100}, {200, 0, 100}}));
    const Ray<T> top = camera.ray({0, 0});
    CHECK(get_max_error(top.get_point(-top.origin.y / top.direction.y).z, -100) < 1e-3);
}
