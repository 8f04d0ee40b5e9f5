#include "support.hpp"

TEST_CASE_TEMPLATE("every call rejects a non-finite number with no effect", T, float, double) {
    Random random(40);
    for (std::size_t i = 0; i < 24; ++i) {
        Camera<T> camera = random.next_camera<T>();
        camera.controls.half_life = T(0.2);
        camera.move(Direction::forward);
        Camera<T> untouched = camera;
        CHOOSE(kind, 0U, 1U, 2U, 3U); // NaN or infinity, of either sign
        CHOOSE(axis, 0, 1, 2);
        const double bad = make_non_finite_values()[kind];
        V3<T> vector(1);
        vector[axis] = make_non_finite_values<T>()[kind];
        glm::qua<T> rotation = camera.orientation();
        rotation.y = make_non_finite_values<T>()[kind];

        for (const Result result :
             {camera.move_axes(double(vector.x), double(vector.y), double(vector.z)), camera.look_to(vector),
              camera.rotate_world_up(vector), camera.rotate(bad, 1), camera.rotate(1, bad), camera.zoom(bad),
              camera.update(bad), camera.set_position(vector), camera.translate(vector), camera.look_at(vector),
              camera.turn(deg(bad), deg(1)), camera.turn(deg(1), deg(bad)), camera.set_angles(deg(bad), {}),
              camera.set_angles({}, deg(bad)), camera.set_angles({}, {}, deg(bad)), camera.set_orientation(rotation),
              camera.set_world_up(vector), camera.set_viewport(bad, 1), camera.set_viewport(1, bad)})
            CHECK(is_error(result, "finite"));
        CHECK(is_error(camera.set_fov(deg(bad)), "fov"));
        CHECK_FALSE(camera.project(vector));
        CHECK_FALSE(camera.unproject({1, 1}, make_non_finite_values<T>()[kind]));
        CHECK_FALSE(camera.unproject({make_non_finite_values<T>()[kind], 1}, T(0.5)));
        CHECK(get_max_error(camera.ray({make_non_finite_values<T>()[kind], 1}).direction, camera.front()) < 4 * eps<T>);
        CHECK(get_max_error(camera.view_relative_to(vector), camera.view()) < 100 * eps<T>);

        camera.update(0.1);
        untouched.update(0.1);
        CHECK(get_max_error(camera.inverse_view(), untouched.inverse_view()) < 20 * eps<T>);
        CHECK(get_max_error(camera.projection(), untouched.projection()) == 0);
    }
}

TEST_CASE_TEMPLATE("an empty viewport, a negative dt, a zero direction and an overflow are rejected", T, float,
                   double) {
    Camera<T> camera({1, 2, 3}, {4, 4, 4});
    camera.set_viewport(1000, 500);
    const Camera<T> before = camera;
    CHECK(is_error(camera.set_viewport(0, 0), "viewport"));
    CHECK(is_error(camera.set_viewport(800, -1), "viewport"));
    CHECK(is_error(camera.set_viewport(1e300, 1e-300), "range"));
    CHECK(is_error(camera.update(-0.01), "dt"));
    CHECK(is_error(camera.look_at({1, 2, 3}), "target"));
    CHECK(is_error(camera.set_world_up(V3<T>(0)), "zero"));
    CHECK(is_error(camera.rotate_world_up(V3<T>(0)), "zero"));
    CHECK(is_error(camera.look_to(V3<T>(0)), "zero"));
    CHECK(is_error(camera.set_orientation(camera.orientation() * T(0)), "zero"));
    CHECK(is_error(camera.translate(V3<T>((std::numeric_limits<T>::max)())), "range"));
    camera.move(Direction::forward);
    CHECK(is_error(camera.update(1e300), "range"));
    CHECK(are_identical(camera, before));
    CHECK(camera.aspect() == 2);
}

TEST_CASE_TEMPLATE("an impossible lens is rejected with a message", T, float, double) {
    using L = Lens<T>;
    Camera<T> camera;
    CHECK(is_error(camera.set_fov(deg(0)), "fov_y"));
    CHECK(is_error(camera.set_fov(deg(180)), "fov_y"));
    CHECK(is_error(camera.set_lens(L::perspective(deg(400), 1)), "fov_y"));
    CHECK(is_error(camera.set_lens(L::perspective(deg(60), 0)), "z_near must be greater than 0"));
    CHECK(is_error(camera.set_lens(L::perspective(deg(60), 1, T(1))), "z_far must be greater than z_near"));
    CHECK(is_error(camera.set_lens(L::perspective(deg(60), 2, T(1))), "z_far must be greater than z_near"));
    CHECK(is_error(camera.set_lens(L::perspective(deg(60), 1, make_nan<T>())), "z_far"));
    CHECK(is_error(camera.set_lens(L::perspective(deg(1e-200), 1)), "range"));
    CHECK(is_error(camera.set_lens(L::orthographic(0, 0, 1)), "height"));
    CHECK(is_error(camera.set_lens(L::orthographic(1, 0, make_infinity<T>())), "z_far"));
    for (const T bad : make_non_finite_values<T>()) {
        L lenses[4];
        lenses[0] = L().with_z_near(bad);
        lenses[1].shift.y = bad;
        lenses[2].pixel_aspect = bad;
        lenses[3].frame_aspect = bad;
        const char* const causes[] = {"z_near", "shift", "pixel_aspect", "frame_aspect"};
        for (int i = 0; i < 4; ++i) CHECK(is_error(camera.set_lens(lenses[i]), causes[i]));
    }
    CHECK(are_identical(camera, Camera<T>()));
}

TEST_CASE_TEMPLATE("an invalid control is rejected by the call that reads it", T, float, double) {
    for (std::size_t i = 0; i < 4; ++i) {
        Camera<T> camera;
        auto& controls = camera.controls;
        const T bad = make_non_finite_values<T>()[i];
        const Angle bad_angle = deg(make_non_finite_values()[i]);
        const auto check_rejected = [&](Result result, const char* cause) {
            CHECK(is_error(result, cause));
            controls = Camera<T>().controls;
        };
        camera.move(Direction::forward);
        controls.speed = bad;
        check_rejected(camera.update(1), "speed");
        controls.half_life = bad;
        check_rejected(camera.update(1), "half_life");
        controls.sensitivity = bad_angle;
        check_rejected(camera.rotate(1, 1), "sensitivity");
        controls.pitch_limit = bad_angle;
        check_rejected(camera.rotate(1, 1), "pitch_limit");
        controls.zoom_step = bad;
        check_rejected(camera.zoom(1), "zoom_step");
        controls.min_fov = bad_angle;
        check_rejected(camera.zoom(1), "min_fov");
        controls.max_fov = bad_angle;
        check_rejected(camera.zoom(1), "max_fov");
        CHECK(are_identical(camera, Camera<T>()));
    }
}

TEST_CASE("a projection whose entries could overflow is rejected") {
    Cameraf camera;
    const auto with_planes = [&](const PlaneSettings<float>& planes) {
        return camera.set_lens(Lensf().with_planes(planes));
    };
    CHECK(is_error(with_planes({.z_near = 1e-20f, .is_near_set = true}), "range"));
    CHECK(is_error(with_planes({.z_far = 1e-20f, .is_far_set = true}), "range"));
    CHECK(is_error(camera.set_lens(Lensf::orthographic(1, -6e17f, 6e17f)), "range"));
    for (const glm::vec2& shift : {glm::vec2(1e17, 0), glm::vec2(0, 1e17), glm::vec2(3e15, 4e15)}) {
        Lensf lens;
        lens.shift = shift;
        CHECK(is_error(camera.set_lens(lens), "range"));
    }
    CHECK(is_error(camera.set_viewport(1e-17, 600), "range"));
    CHECK(is_error(camera.set_viewport(800, 1e-17), "range"));
    CHECK(are_identical(camera, Cameraf()));
}

TEST_CASE("a viewport with an extreme aspect ratio is rejected in either direction") {
    Cameraf camera = with_lens(Cameraf(), Lensf::perspective(deg(1e-6)));
    CHECK(is_error(camera.set_viewport(1e-9, 600), "range"));
    CHECK(is_error(camera.set_viewport(1e10, 1e-9), "range"));
}
