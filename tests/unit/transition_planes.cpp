// The clip planes, the focus and the scene through transitions and paths.
#include "rig.hpp"

#include <eyepoint/path.hpp>
#include <eyepoint/transition.hpp>

TEST_CASE_TEMPLATE("cancelling a transition leaves the image as it is", T, float, double) {
    for (const double fov : {61, 20}) {
        for (const double seconds : {0.3, 0.5, 0.8}) {
            Camera<T> camera = with_full_hd_viewport(Camera<T>({0, 0, 100})), goal = with_full_hd_viewport(Camera<T>());
            goal.set_fov(deg(fov));
            Transition transition(camera, goal, 1);
            transition.update(camera, seconds);
            const Camera<T> before = camera;
            CHECK(transition.cancel(camera));
            CHECK(get_max_error(camera.view_projection(), before.view_projection()) == 0);
        }
    }
}

TEST_CASE_TEMPLATE("a transition to a newly made camera keeps the scene in view", T, float, double) {
    for_each_clip_space<T>([](Rig<T>& rig) {
        fit(rig.camera, make_cube<T>(10000));
        for (Transition transition(rig.camera, Camera<T>({0, 0, 30000}), 1); !transition.done();) {
            transition.update(rig.camera, 0.1);
            CHECK(is_between_planes(rig.camera, make_cube<T>(10000)));
        }
    });
}

TEST_CASE_TEMPLATE("a plane that is fixed at both ends stays fixed along a transition or a path, and after a cancel", T,
                   float, double) {
    for (const PlaneSettings<T>& planes :
         {PlaneSettings<T>{.z_near = T(1.5), .is_near_set = true}, {.z_far = T(1e7), .is_far_set = true}}) {
        Camera<T> from = with_lens(with_full_hd_viewport<T>(), Lens<T>().with_planes(planes)), to = from;
        fit(from, make_cube<T>(10));
        fit(to, make_cube<T>(9000, {500, 0, 0}));
        const Keyframe<T> keys[] = {{0, from}, {1, to}};
        for (const double time : {0.2, 0.5, 0.9, 1.0}) {
            Camera<T> moved_camera = from, played;
            Transition transition(from, to, 1);
            transition.update(moved_camera, time);
            CHECK(bool(moved_camera.lens().plane_settings() == planes));
            transition.cancel(moved_camera);
            play(played, keys, time);
            CHECK(moved_camera.lens().plane_settings() == planes);
            CHECK(played.lens().plane_settings() == planes);
        }
    }
}

TEST_CASE_TEMPLATE("the planes are continuous between automatic and fixed ones", T, float, double) {
    const Camera<T> automatic({0, 0, 10}),
        set = with_lens(Camera<T>({20, 0, 10}), Lens<T>().with_planes(T(0.5), T(20000)));
    const Keyframe<T> keys[] = {{0, automatic}, {1, set}, {2, automatic}};
    for (const Keyframe<T>& key : keys) {
        for (const double step : {-1e-3, 1e-3}) {
            Camera<T> camera;
            play(camera, keys, key.time + step);
            CHECK(get_max_error(camera.z_near(), double(key.camera.z_near())) < 1e-4);
            CHECK(get_max_error(get_far_plane(camera), double(key.camera.z_far())) < 0.1);
        }
    }
    for (const double seconds : {0.4, 0.6}) {
        Camera<T> camera = automatic;
        Transition transition(automatic, set, 1);
        transition.update(camera, seconds);
        transition.cancel(camera);
        CHECK(bool(camera.lens() == (seconds < 0.5 ? automatic : set).lens()));
    }
}

TEST_CASE_TEMPLATE("a cancelled transition does not take fixed planes that would clip its focus", T, float, double) {
    Camera<T> camera = with_lens(with_full_hd_viewport<T>(), Lens<T>().with_planes(1, T(10))), goal = camera;
    fit(goal, make_cube<T>(10000));
    Transition transition(camera, goal, 1, V3<T>(0));
    transition.update(camera, 0.45);
    CHECK(is_between_planes(camera, dvec3(0)));
    transition.cancel(camera);
    CHECK(is_between_planes(camera, dvec3(0)));
}
