// The field of view, the independent clip planes, and the perspective lens that an orthographic one records.
#include "app.hpp"

#include <eyepoint/text.hpp>

TEST_CASE_TEMPLATE("an edit of the far plane leaves the near plane automatic", T, float, double) {
    for_each_clip_space<T>([](Rig<T>& rig) {
        fit(rig.camera, make_cube<T>(1));
        CHECK(rig.camera.set_lens(rig.camera.lens().with_z_far(T(5000))));
        rig.zoom(60);
        CHECK(rig.camera.lens().has_automatic_near());
        CHECK(rig.camera.z_far() == 5000);
        CHECK(is_between_planes(rig.camera, dvec3(0)));
    });
}

TEST_CASE_TEMPLATE("an edit of the near plane leaves the far plane automatic", T, float, double) {
    for_each_clip_space<T>([](Rig<T>& rig) {
        fit(rig.camera, make_cube<T>(100));
        CHECK(rig.camera.set_lens(rig.camera.lens().with_z_near(1)));
        rig.zoom(-20);
        CHECK(rig.camera.lens().has_automatic_far());
        CHECK(rig.camera.z_near() == 1);
        CHECK(is_between_planes(rig.camera, make_cube<T>(100)));
    });
}

namespace {
template <class L>
concept HasAssignableNear =
    requires(L lens) { lens.z_near = 1; } || requires(L lens) { lens.plane_settings().z_near = 1; };
template <class L>
concept HasAssignableFar =
    requires(L lens) { lens.z_far = 1; } || requires(L lens) { lens.plane_settings().z_far = 1; };
} // namespace

TEST_CASE_TEMPLATE("an assignment to a lens's plane does not compile", T, float, double) {
    CHECK_FALSE(HasAssignableNear<Lens<T>>);
    CHECK_FALSE(HasAssignableFar<Lens<T>>);
}

TEST_CASE_TEMPLATE("a plane that is fixed at its default value stays there through a large fit", T, float, double) {
    Camera<T> camera;
    CHECK(camera.set_lens(camera.lens().with_z_near(T(0.1))));
    CHECK(fit(camera, Sphere<T>{{0, 0, 0}, 300}));
    CHECK(camera.z_near() == T(0.1));
    CHECK(camera.z_far() > 1000);

    CHECK(camera.set_lens(camera.lens().with_z_far(T(1000))));
    CHECK(fit(camera, Sphere<T>{{0, 0, 0}, 300}));
    CHECK(has_planes(camera, 0.1, 1000));
}

TEST_CASE_TEMPLATE("automatic planes move without a change of the lens", T, float, double) {
    Camera<T> camera;
    CHECK(fit(camera, make_cube<T>(5000)));
    CHECK(camera.z_far() > 10000);
    CHECK(bool(camera.lens() == Lens<T>()));
}

TEST_CASE_TEMPLATE("fixing one orthographic plane leaves the other automatic", T, float, double) {
    for_each_clip_space<T>([](Rig<T>& rig) {
        rig.toggle_projection();
        for (const bool uses_setter : {false, true}) {
            Camera<T> near_fixed = rig.camera, far_fixed = rig.camera;
            if (uses_setter) {
                CHECK(near_fixed.set_z_near(2));
                CHECK(far_fixed.set_z_far(T(9)));
            } else {
                CHECK(near_fixed.set_lens(near_fixed.lens().with_z_near(2)));
                CHECK(far_fixed.set_lens(far_fixed.lens().with_z_far(T(9))));
            }
            near_fixed.set_scene({{0, 0, 0}, 50000});
            far_fixed.set_scene({{0, 0, 0}, 50000});
            CHECK(near_fixed.z_near() == 2);
            CHECK(near_fixed.z_far() > 50000);
            CHECK(far_fixed.z_near() < -50000);
            CHECK(far_fixed.z_far() == 9);
        }
    });
}

TEST_CASE_TEMPLATE("an automatic orthographic plane stays apart from a fixed one at any distance", T, float, double) {
    for (const double distance : {-1e15, -1e5, -1.0, 0.0, 1.0, 1e5, 1e15}) {
        CAPTURE(distance);
        Camera<T> near_fixed = with_lens(Camera<T>(), Lens<T>::orthographic(10)), far_fixed = near_fixed;
        CHECK(near_fixed.set_z_near(T(distance)));
        CHECK(far_fixed.set_z_far(T(distance)));
        // An orthographic camera with no focus shows 1000 units on either side.
        CHECK(double(near_fixed.z_far()) >= distance + 1000);
        CHECK(double(far_fixed.z_near()) <= distance - 1000);
        CHECK(near_fixed.project({0, 0, 0}));
        CHECK(far_fixed.project({0, 0, 0}));
    }
}

TEST_CASE_TEMPLATE("the fixed planes of an orthographic lens stay through a zoom", T, float, double) {
    const Lens<T> lens = Lens<T>::orthographic(20).with_z_near(T(0.1)).with_z_far(T(50));
    Rig<T> rig(with_lens(Camera<T>({3, 2, 5}, {0, 0, 0}), lens));
    rig.zoom(-30);
    CHECK(has_planes(rig.camera, 0.1, 50));
}

TEST_CASE("a far plane beyond the range of float converts to none") {
    CHECK(bool(Lensf(Lensd::perspective(deg(60), 1, 1e100)) == Lensf::perspective(deg(60), 1)));
}

TEST_CASE_TEMPLATE("the setters of one plane validate it against the other", T, float, double) {
    Camera<T> camera;
    CHECK(camera.set_z_far(T(10)));
    CHECK(is_error(camera.set_z_near(10), "z_far must be greater than z_near"));
    CHECK(is_error(camera.set_z_near(0), "z_near must be greater than 0"));
    CHECK(is_error(camera.set_z_far(T(0)), "z_far must be greater than 0"));
    CHECK(is_error(camera.set_z_far(make_nan<T>()), "z_far must be finite"));
    CHECK(has_planes(camera, 0.1, 10));
    CHECK(camera.set_lens(Lens<T>::orthographic(1)));
    CHECK(is_error(camera.set_z_far({}), "orthographic"));
}

TEST_CASE_TEMPLATE("an infinite z_far round-trips through its setter", T, float, double) {
    Camera<T> camera, copy;
    CHECK(camera.set_z_far({}));
    CHECK(camera.lens().has_automatic_near());
    CHECK(std::bit_cast<std::uint64_t>(double(camera.z_far())) == 0x7ff0000000000000);
    CHECK(copy.set_z_far(camera.z_far()));
    CHECK(bool(copy == camera));
}

TEST_CASE_TEMPLATE("an edit of an orthographic plane does not change the perspective planes", T, float, double) {
    for_each_clip_space<T>([](const Rig<T>& home) {
        for (const PlaneSettings<T>& planes : {PlaneSettings<T>{.z_near = 100, .is_near_set = true}, {}}) {
            Rig<T> rig = home;
            fit(rig.camera, make_cube<T>(10000));
            CHECK(rig.camera.set_lens(rig.camera.lens().with_planes(planes)));
            rig.toggle_projection();
            CHECK(rig.camera.set_lens(rig.camera.lens().with_z_near(20000)));
            rig.toggle_projection();
            CHECK(bool(rig.camera.lens().plane_settings() == planes));
        }
    });
}

TEST_CASE_TEMPLATE("an orthographic lens without perspective planes keeps those in front of the camera", T, float,
                   double) {
    const PlaneSettings<T> far_only{.z_far = T(50), .is_far_set = true};
    CHECK(bool(Lens<T>::orthographic(5).with_planes(far_only).with_fov(deg(60)).plane_settings() == far_only));
    CHECK(bool(Lens<T>::orthographic(5, -1, 9).with_fov(deg(60)) == Lens<T>()));
}

TEST_CASE_TEMPLATE("an orthographic lens records the fov and the planes of its perspective lens", T, float, double) {
    const Lens<T> perspective = Lens<T>::perspective(deg(30), 2, T(70));
    const Lens<T> orthographic = perspective.with_height(5).with_height(8).with_planes(3, T(4));
    CHECK(bool(orthographic.perspective_fov_y == deg(30)));
    CHECK(bool(orthographic.with_fov(deg(30)) == perspective));
    CHECK(bool(Lensd(Lensf(orthographic)).perspective_fov_y == deg(30)));
    CHECK_FALSE(Lens<T>::orthographic(5).perspective_fov_y);
    CHECK(bool(Lens<T>().with_height(5) != Lens<T>::orthographic(5)));

    Lens<T> invalid = orthographic;
    invalid.perspective_fov_y = deg(180);
    CHECK(is_error(Camera<T>().set_lens(invalid), "perspective_fov_y"));
    Lens<T> unused;
    unused.perspective_fov_y = deg(30);
    CHECK(bool(with_lens(Camera<T>(), unused) == Camera<T>()));
}

TEST_CASE_TEMPLATE("a saved orthographic view returns to its own fov in a new Viewer", T, float, double) {
    App<T> original(make_cube<T>(1)), restored = original;
    original.camera.set_fov(deg(30));
    original.set_orthographic(true);
    Camera<T> loaded;
    CHECK(from_string(loaded, to_string(original.goal())));
    restored.fly_to(loaded);
    restored.run_until_idle();
    restored.set_orthographic(false);
    restored.run_until_idle();
    CHECK(restored.camera.lens().fov_y().degrees() == 30);
}

TEST_CASE_TEMPLATE("a Viewer returns from an orthographic lens without a fov to the last fov", T, float, double) {
    for (const bool uses_transition : {false, true}) {
        App<T> app(make_cube<T>(1));
        app.camera.set_fov(deg(25));
        app.run_frame();
        const Camera<T> imported = with_lens(app.camera, Lens<T>::orthographic(4));
        if (uses_transition) app.fly_to(imported);
        else app.camera = imported;
        app.run_frame();
        app.set_orthographic(false);
        CHECK(app.goal().lens().fov_y().degrees() == 25);
    }
}

TEST_CASE("the lens of a temporary camera is a value") {
    static_assert(!std::is_reference_v<decltype(Cameraf().lens())>);
    const Lensf& lens = with_lens(Cameraf(), Lensf::orthographic(3)).lens();
    CHECK(lens.height() == 3);
}

TEST_CASE_TEMPLATE("set_fov_x sets the horizontal field of view at the present aspect ratio", T, float, double) {
    Camera<T> camera;
    camera.set_viewport(2560, 1080);
    CHECK(camera.set_fov_x(deg(90)));
    CHECK(get_max_error(camera.fov_x(), 90) < 1e-9);
    CHECK(get_max_error(camera.fov_y(), 45.75) < 0.005);
    CHECK(get_max_error(project_to_pixel(camera, {1, 0, -1}), {2560, 540}) < 1e-3);
    CHECK(is_error(camera.set_fov_x(deg(180)), "fov_x"));
    CHECK(is_error(camera.set_fov_x(deg(make_nan())), "fov_x"));
}

TEST_CASE_TEMPLATE("the fields of view are those of the lens's image", T, float, double) {
    Lens<T> lens = Lens<T>::perspective(deg(90));
    lens.frame_aspect = T(2);
    lens.pixel_aspect = T(0.5);
    Camera<T> camera = with_lens(Camera<T>(), lens);
    const Camera<T> before = camera;
    CHECK(get_max_error(camera.fov_x(), 90) < 1e-9);
    CHECK(camera.set_fov(camera.fov_y()));
    CHECK(bool(camera == before));

    CHECK(camera.set_lens(Lens<T>::orthographic(5)));
    CHECK(camera.fov_x().degrees() == 0);
    CHECK(camera.fov_y().degrees() == 0);
    CHECK(is_error(camera.set_fov_x(deg(90)), "orthographic"));
}
