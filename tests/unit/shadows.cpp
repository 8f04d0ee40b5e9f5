#include "oracles.hpp"

#include <eyepoint/framing.hpp>
#include <eyepoint/screen.hpp>
#include <eyepoint/shadows.hpp>
#include <eyepoint/views.hpp>

TEST_CASE("the splits range from uniform to logarithmic") {
    CHECK(get_max_error(cascade_split(1.0, 1000, 1, 3, 0), 334) < 1e-9);
    CHECK(get_max_error(cascade_split(1.0, 1000, 2, 3, 1), 100) < 1e-9);
    CHECK(get_max_error(cascade_split(1.0, 1000, 1, 3, 0.5), 172) < 1e-9);
    CHECK(cascade_split(0.1f, 90, 0, 4) == 0.1f);
    CHECK(cascade_split(0.1f, 90, 4, 4) == 90);
    CHECK(get_max_error(cascade_split(-10.0, 30, 1, 4), 0) < 1e-9);
}

TEST_CASE_TEMPLATE("a cascade contains its slice and its casters at a constant size, snapped to texels", T, float,
                   double) {
    Random random(200);
    for (int i = 0; i < 24; ++i) {
        Camera<T> view = random.next_camera<T>(), light;
        CHOOSE(from_origin, 0.0, 1e5);
        CHOOSE(overhead, false, true);
        const V3<T> home(from_origin, 0, 0),
            travels = overhead ? -view.world_up() : V3<T>(random.next_direction() * 3.0);
        view.translate(home);
        light.set_clip_space(view.clip_space());
        const Box<T> casters{home - T(900), home + T(900)};
        CHOOSE(size, 1024, 333);
        std::optional<Camera<T>> first;
        for (int frame = 0; frame < (i == 1 ? 300 : 20); ++frame) {
            view.rotate(random.next_number(-30, 90), random.next_number(-30, 30));
            view.translate(V3<T>(random.next_point(0.3)));
            Camera<T> jittered = view;
            jitter(jittered, halton<T>(std::size_t(frame)), view.viewport());
            CHECK(fit_cascade(light, jittered, 2, 25, travels, size, casters));
            if (!first) first = light;
            CHECK(light.lens().height() == first->lens().height());
            const auto get_texel = [&](const Camera<T>& map) {
                return dvec2(to_clip_space(map, glm::dmat4(map.projection()), dvec3(home))) * (size / 2.0);
            };
            const dvec2 moved = get_texel(light) - get_texel(*first);
            CHECK(get_max_error(moved, glm::round(moved)) < 0.002);

            CHOOSE(right, 0, 1);
            CHOOSE(bottom, 0, 1);
            CHOOSE(depth, 2.02, 24.98);
            const dvec3 corner = get_point_at_pixel(jittered, view.viewport() * V2<T>(right, bottom), depth);
            CHECK(is_in_view(light, glm::mix(corner, get_point_at_pixel(jittered, view.viewport() / T(2), 12), 0.002)));
            CHECK(Frustum(light).intersects(Sphere<T>{V3<T>(corner) - glm::normalize(travels) * T(400), T(0.1)}));
        }
        CHECK(get_max_error(light.front(), glm::normalize(travels)) < 1e-6);
        CHECK(bool(light.clip_space() == view.clip_space()));
    }
}

TEST_CASE_TEMPLATE("a cascade uses most of its map", T, float, double) {
    const Camera<T> view = make_plain_camera<T>();
    const Box<T> none = Box<T>::empty();
    Camera<T> light;
    CHECK(is_error(fit_cascade(light, view, 5, 4, {0, -1, 0}, 64, none), "in order"));
    CHECK(is_error(fit_cascade(light, view, 1, make_infinity<T>(), {0, -1, 0}, 64, none), "finite"));
    CHECK(is_error(fit_cascade(light, view, -1, 5, {0, -1, 0}, 64, none), "in front"));
    CHECK(is_error(fit_cascade(light, view, 1, 5, {0, 0, 0}, 64, none), "direction"));
    CHECK(is_error(fit_cascade(light, view, 1, 5, {0, -1, 0}, 0, none), "size"));
    CHECK(is_error(fit_cascade(light, view, 1, 5, {0, -1, 0}, 64, {V3<T>(0), V3<T>(make_infinity<T>())}), "casters"));
    CHECK(are_identical(light, Camera<T>()));

    CHECK(fit_cascade(light, view, 1, 30, {0, -1, 0}, 1024, none));
    CHECK(get_max_error(light.lens().height(), 102) < 2); // the slice's far end has a diagonal of 100
}

TEST_CASE_TEMPLATE("cascades over the depth range cover all the ground of a fitted town", T, float, double) {
    struct Case {
        const char* name;
        double height, pitch;
        bool orthographic;
    };
    for (const Case& view : {Case{"perspective", 30, -35, false}, Case{"orthographic", 30, -35, true},
                             Case{"flat ground from straight above", 0, -90, true}}) {
        INFO(std::string(view.name));
        const Box<T> town{{-400, 0, -400}, V3<T>(400, view.height, 400)};
        Camera<T> camera;
        camera.set_angles(deg(30), deg(view.pitch));
        fit(camera, town);
        if (view.orthographic) make_orthographic(camera, town.center());

        const auto [nearest, farthest] = depth_range(camera, town).value_or(std::array<T, 2>{});
        std::array<Camera<T>, 4> lights;
        for (int i = 0; i < 4; ++i) {
            const T from = cascade_split(nearest, farthest, i, 4), to = cascade_split(nearest, farthest, i + 1, 4);
            CHECK(fit_cascade(lights[std::size_t(i)], camera, from, to, {0.5, -1, 0.3}, 2048, town));
        }
        Random random(201);
        for (int i = 0; i < 200; ++i) {
            const dvec3 ground = random.next_point(400) * dvec3(1, 0, 1);
            const auto contains_ground = [&](const Camera<T>& light) { return is_in_view(light, ground); };
            CHECK((!is_in_view(camera, ground) || std::ranges::any_of(lights, contains_ground)));
        }
    }
}

TEST_CASE_TEMPLATE("a cascade keeps the light's controls and a margin before the nearest caster", T, float, double) {
    Camera<T> light;
    light.controls.speed = 7;
    CHECK(fit_cascade(light, Camera<T>(), 1, 10, {0, -1, 0}, 64, {{-1, 0, -6}, {1, 500, -4}}));
    CHECK(light.controls.speed == 7);
    CHECK(is_in_view(light, {0, 500, -5}));
    CHECK(is_in_view(light, {0, 0, -10}));
}

TEST_CASE_TEMPLATE("splits stay in their range", T, float, double) {
    CHECK(cascade_split(T(1), 9, -1, 4) == 1);
    CHECK(cascade_split(T(1), 9, 5, 4) == 9);
}

TEST_CASE_TEMPLATE("a small map contains its slice at any snapping offset", T, float, double) {
    Random random(202);
    for (int i = 0; i < 50; ++i) {
        const Camera<T> view = with_lens(Camera<T>(V3<T>(random.next_point(50))), Lens<T>::orthographic(6));
        Camera<T> light;
        CHECK(fit_cascade(light, view, 5, 5, {0, 0, -1}, 4, Box<T>::empty()));
        for (const V2<T>& corner : {V2<T>(0), view.viewport()})
            CHECK(is_in_view(light, get_point_at_pixel(view, corner, 5)));
    }
}

TEST_CASE_TEMPLATE("a cascade is as small as the least sphere around its slice", T, float, double) {
    // The corners are 0.5 from the axis per unit of depth. Those at depths 4 and 12 are equally far from depth 10.
    Camera<T> view, light;
    CHECK(view.set_fov(rad(2 * std::atan(0.3))));
    CHECK(fit_cascade(light, view, 4, 12, {0.5, -1, 0.3}, 4096, Box<T>{{-1, -1, -1}, {1, 1, 1}}));
    const double radius = std::hypot(6.0, 2.0);
    CHECK(double(light.lens().height()) >= 2 * radius);
    CHECK(double(light.lens().height()) < 2 * radius * 1.05);
}

TEST_CASE_TEMPLATE("an off-axis cascade is centred at the depth of a symmetric one", T, float, double) {
    Lens<T> lens = Lens<T>::perspective(rad(2 * std::atan(0.3)));
    lens.shift.x = T(0.5);
    const Camera<T> view = with_lens(Camera<T>(), lens);
    Camera<T> light;
    CHECK(fit_cascade(light, view, 4, 12, {0.5, -1, 0.3}, 4096, Box<T>{{-1, -1, -1}, {1, 1, 1}}));
    const dvec3 center = get_point_at_pixel(view, {400, 300}, 10);
    CHECK(get_max_error(project_to_pixel(light, center), {2048, 2048}) < 1);
}
