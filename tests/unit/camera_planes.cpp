// Set and automatic clip planes, the focus and the scene.
#include "rig.hpp"

#include <eyepoint/interop.hpp>

TEST_CASE_TEMPLATE("a camera that only flies, turns and zooms keeps its planes", T, float, double) {
    Random random(140);
    Camera<T> camera;
    for (int i = 0; i < 200; ++i) {
        camera.rotate(random.next_number(-99, 99), random.next_number(-99, 99));
        camera.zoom(random.next_number(-9, 9));
        camera.translate(V3<T>(random.next_point(1e4)));
        CHECK(has_planes(camera, 0.1, 1000));
    }
}

TEST_CASE_TEMPLATE("planes are automatic until a call fixes them", T, float, double) {
    using L = Lens<T>;
    for (const L& lens :
         {L(), L::perspective(deg(40)), L::orthographic(5), L::perspective(deg(40), 1).with_automatic_planes()}) {
        CHECK(lens.has_automatic_near());
        CHECK(lens.has_automatic_far());
    }
    for (const L& lens :
         {L::perspective(deg(40), T(0.1)), L::orthographic(5, T(0.1), 1000), L().with_planes(T(0.1), T(1000)),
          gltf_perspective<T>(1, 0.1, 1000), gltf_orthographic<T>(1, 1, 0.1, 1000)}) {
        CHECK_FALSE(lens.has_automatic_near());
        CHECK_FALSE(lens.has_automatic_far());
    }
    Camera<T> imported;
    CHECK(set_projection_matrix(imported, Camera<T>().projection(), ClipSpace::opengl()));
    CHECK_FALSE(imported.lens().has_automatic_near());
    CHECK_FALSE(imported.lens().has_automatic_far());
}

TEST_CASE_TEMPLATE("fixed planes are unchanged by a zoom, a fit and a long move", T, float, double) {
    for_each_clip_space<T>([](const Rig<T>& home) {
        for (const double notches : {30, -30}) {
            Rig<T> zoomed = home;
            zoomed.camera.set_clip_planes(T(0.1), T(100));
            zoomed.zoom(notches);
            CHECK(has_planes(zoomed.camera, 0.1, 100));
            CHECK(get_max_error(zoomed.distance() * std::pow(1.1, notches), std::sqrt(38)) < 1e-3);
        }
        Camera<T> moved_camera = home.camera;
        moved_camera.set_clip_planes(T(0.3), T(200));
        fit(moved_camera, make_cube<T>(2));
        moved_camera.translate({900, 0, 0});
        CHECK(has_planes(moved_camera, 0.3, 200));
    });
}

TEST_CASE_TEMPLATE("an edit fixes one plane, while the other follows the scene", T, float, double) {
    for_each_clip_space<T>([](Rig<T>& rig) {
        fit(rig.camera, make_cube<T>(10000));
        Rig<T> far_edited = rig;
        CHECK(rig.camera.set_lens(rig.camera.lens().with_z_near(T(1.5))));
        rig.zoom(-20);
        CHECK(rig.camera.z_near() == T(1.5));
        CHECK(is_between_planes(rig.camera, make_cube<T>(10000)));

        CHECK(far_edited.camera.set_lens(far_edited.camera.lens().with_z_far(T(1e9))));
        const double distance = far_edited.distance();
        far_edited.zoom(100);
        CHECK(get_max_error(far_edited.distance() * std::pow(1.1, 100) / distance, 1) < 1e-3);
        CHECK(far_edited.camera.z_far() == T(1e9));
        CHECK(is_between_planes(far_edited.camera, dvec3(0)));
    });
}

TEST_CASE_TEMPLATE("an automatic plane stays apart from a fixed one", T, float, double) {
    CHECK(has_planes(with_lens(Camera<T>(), Lens<T>().with_planes({.z_near = 4000, .is_near_set = true})), 4000, 8000));
    CHECK(has_planes(with_lens(Camera<T>(), Lens<T>().with_planes({.z_far = T(0.0625), .is_far_set = true})), 0.03125,
                     0.0625));
    Camera<T> camera;
    CHECK(is_error(camera.set_lens(Lens<T>().with_planes({.z_far = T(-1), .is_far_set = true})), "z_far"));
    CHECK(is_error(camera.set_clip_planes(T(1e-30) * (sizeof(T) == 4 ? T(1) : T(1e-170)), T(1)), "range"));
    Lens<T> ortho = Lens<T>::orthographic(1);
    ortho.perspective_planes = {.z_near = -1, .is_near_set = true};
    CHECK(is_error(camera.set_lens(ortho), "z_near"));
}

TEST_CASE_TEMPLATE("a lens transfers the projection to another camera without the scene", T, float, double) {
    for_each_clip_space<T>([](Rig<T>& rig) {
        rig.camera.set_fov(deg(35));
        fit(rig.camera, make_cube<T>(10000));
        const Lens<T> saved = rig.camera.lens();
        const Camera<T> other = with_lens(Camera<T>(), saved);
        CHECK(has_planes(other, 0.1, 1000));
        CHECK(other.lens().fov_y() == deg(35));
        CHECK_FALSE(other.scene());

        rig.zoom(1);
        CHECK(rig.camera.set_lens(saved));
        rig.zoom(100);
        CHECK(rig.distance() < 10);
        CHECK(is_between_planes(rig.camera, dvec3(0)));
    });
}

TEST_CASE_TEMPLATE("equal cameras have equal planes", T, float, double) {
    Camera<T> fitted = with_full_hd_viewport<T>();
    fit(fitted, make_cube<T>(2));
    Camera<T> rebuilt = with_full_hd_viewport<T>(Camera<T>(fitted.position()));
    rebuilt.set_angles(fitted.yaw(), fitted.pitch());
    CHECK(bool(rebuilt != fitted));
    rebuilt.set_focus(fitted.focus());
    CHECK(bool(rebuilt != fitted));
    rebuilt.set_scene(fitted.scene());
    CHECK(bool(rebuilt != fitted));
    rebuilt.set_scene_bounds(fitted.scene_bounds());
    CHECK(bool(rebuilt == fitted));

    Camera<T> expired = fitted, unfocused = fitted, set = fitted;
    expired.expire_focus();
    unfocused.set_focus({V3<T>(1), 0});
    set.set_clip_planes(fitted.z_near(), fitted.z_far());
    CHECK(expired != fitted);
    CHECK(unfocused != fitted);
    CHECK(set != fitted);
    const PlaneSettings<T> near_set{.is_near_set = true}, far_set{.is_far_set = true};
    CHECK(Lens<T>().with_planes(near_set) != Lens<T>());
    CHECK(Lens<T>().with_planes(far_set) != Lens<T>());
    Lens<T> ortho = Lens<T>::orthographic(1), with_stored_planes = ortho;
    ortho.perspective_planes = near_set;
    with_stored_planes.perspective_planes = {.z_near = 2, .is_near_set = true};
    CHECK(bool(ortho != with_stored_planes));

    for (Camera<T>* camera : {&fitted, &rebuilt}) camera->translate({0, 0, 4000});
    CHECK(fitted.lens() == rebuilt.lens());
    CHECK(is_between_planes(fitted, make_cube<T>(2)));
}

TEST_CASE("the planes, the focus and the scene convert between float and double") {
    for (const bool is_current : {true, false}) {
        Cameraf narrow = with_lens(Cameraf(), Lens<float>().with_planes({.z_near = 2, .is_near_set = true}));
        make_orthographic(narrow, {0, 0, -4});
        narrow.set_scene({{1, 2, 3}, 4000});
        if (!is_current) narrow.translate({1, 0, 0});
        const Camerad wide(narrow);
        CHECK(wide.scene() == Sphere<double>{{1, 2, 3}, 4000});
        CHECK(wide.focus() == Sphere<double>{{0, 0, -4}, 0});
        CHECK(wide.is_focus_current() == is_current);
        CHECK(wide.lens().has_automatic_near());
        CHECK(wide.lens().with_fov(deg(50)).plane_settings().z_near == 2);
    }
}

TEST_CASE_TEMPLATE("the setters of the focus and the scene validate their bounds", T, float, double) {
    Camera<T> camera;
    const V3<T> center(0, 0, -3000);
    CHECK(camera.set_scene({center, 1}));
    CHECK(is_between_planes(camera, make_cube<T>(0.5, dvec3(center))));
    CHECK_FALSE(camera.is_focus_current());
    CHECK(camera.set_scene({}));
    CHECK(has_planes(camera, 0.1, 1000));
    CHECK(camera.set_focus({center, 1}));
    CHECK(is_between_planes(camera, dvec3(center)));
    CHECK(camera.is_focus_current());
    camera.rotate(100, 0);
    camera.update(1);
    CHECK(camera.is_focus_current()); // a turn is no move
    const Camera<T> before = camera;
    CHECK(is_error(camera.set_focus({center, -1}), "negative"));
    CHECK(is_error(camera.set_scene({V3<T>(make_nan<T>()), 1}), "finite"));
    CHECK(are_identical(camera, before));
    camera.translate({1, 0, 0});
    CHECK_FALSE(camera.is_focus_current());
    CHECK(camera.z_near() == T(0.1));
    CHECK(camera.set_focus({}));
    CHECK_FALSE(camera.is_focus_current());
    CHECK(has_planes(camera, 0.1, 1000));
}

TEST_CASE_TEMPLATE("a camera in a fitted terrain or on a fitted Earth has the default near plane", T, float, double) {
    for (const double fov : {60, 10}) {
        Camera<T> terrain = with_full_hd_viewport<T>();
        terrain.set_fov(deg(fov));
        Camera<T> earth = terrain;
        fit(terrain, Box<T>{{-5000, 0, -5000}, {5000, 100, 5000}});
        for (const dvec3& position : {dvec3(0, 102, 0), dvec3(4900, 2, 4900), dvec3(-2000, 50, 10)}) {
            terrain.set_position(V3<T>(position));
            CHECK(terrain.z_near() == T(0.1));
        }
        fit(earth, Sphere<T>{V3<T>(0), T(6371000)});
        earth.set_position({0, 6371010, 0});
        CHECK(earth.z_near() == T(0.1));
    }
}

TEST_CASE_TEMPLATE("the near plane moves out within a finite distance outside a scene", T, float, double) {
    Camera<T> camera = with_full_hd_viewport<T>();
    fit(camera, make_cube<T>(12000));
    camera.translate(camera.front() * T(-30000));
    CHECK(has_subpixel_depth_step(camera));
    camera.set_position({0, 0, 1e7});
    CHECK(camera.z_near() < 50);
}

TEST_CASE_TEMPLATE("an orbit low over a fitted Earth shows the ground", T, float, double) {
    for_each_clip_space<T>([](Rig<T>& rig) {
        fit(rig.orbit, rig.camera, Sphere<T>{V3<T>(0), T(6371000)});
        rig.orbit.set_distance(T(6372000));
        rig.run_frames();
        CHECK(is_between_planes(rig.camera, dvec3(rig.camera.front()) * -6371000.0));
    });
}

TEST_CASE_TEMPLATE("the planes follow the distance to the pivot, down to their defaults at 0", T, float, double) {
    Rig<T> distant(with_full_hd_viewport(Camera<T>({0, 0, 3000}))), close = Rig<T>::make_default();
    for (Rig<T>* rig : {&distant, &close}) {
        rig->orbit.rotate(1, 0);
        rig->run_frames();
        CHECK(is_between_planes(rig->camera, dvec3(0)));
        CHECK(has_subpixel_depth_step(rig->camera));
        rig->camera.set_position({0, 0, 0});
        CHECK(has_planes(rig->camera, 0.1, 1000));
    }
}

TEST_CASE_TEMPLATE("a pose that goes through its view matrix each frame keeps its depth precision", T, float, double) {
    for_each_clip_space<T>([](Rig<T>& rig) {
        fit(rig.camera, make_cube<T>(50000));
        rig.zoom(12);
        for (int frame = 0; frame < 30; ++frame) CHECK(set_view_matrix(rig.camera, rig.camera.view()));
        CHECK(has_subpixel_depth_step(rig.camera));
    });
}

TEST_CASE_TEMPLATE("an orthographic lens shows flat ground in every row, after a zoom or a move", T, float, double) {
    const auto shows_ground = [](const Camera<T>& camera) {
        for (const double row : {0.0, double(camera.viewport().y)}) {
            const dvec3 level = get_point_at_pixel(camera, V2<T>(400, row), 0), front(camera.front());
            if (!is_between_planes(camera, level - front * (level.y / front.y))) return false;
        }
        return true;
    };
    Rig<T> zoomed(with_lens(Camera<T>({20, 20, 20}, {0, 0, 0}), Lens<T>().with_height(20)));
    for (int round = 0; round < 4; ++round) {
        zoomed.zoom(-20);
        CHECK(shows_ground(zoomed.camera));
    }
    Camera<T> moved({20, 20, 20}, {0, 0, 0});
    make_orthographic(moved, {0, 0, 0});
    moved.translate({-1000, 0, -1000});
    CHECK(shows_ground(moved));

    Camera<T> close = with_lens(with_full_hd_viewport(Camera<T>({0, 0, 100})), Lens<T>().with_height(10));
    close.zoom(60);
    CHECK(is_between_planes(close, dvec3(0)));
}

TEST_CASE_TEMPLATE("an orthographic scene lies beyond half depth, where ImGuizmo starts its rays", T, float, double) {
    Rig<T> rig(with_full_hd_viewport<T>());
    rig.toggle_projection();
    fit(rig.camera, make_cube<T>(5));
    for (int i = 0; i < 8; ++i) CHECK(rig.camera.project(V3<T>(get_corner(make_cube<T>(5), i)))->z > T(0.5));
    CHECK(has_subpixel_depth_step(rig.camera));
}

TEST_CASE_TEMPLATE("an orthographic lens clips nothing of the scene in any pose", T, float, double) {
    for_each_clip_space<T>([](Rig<T>& rig) {
        for (const double half : {1.0, 1e-4, 1e5}) {
            rig.camera.set_scene({});
            fit(rig.camera, make_cube<T>(half));
            rig.zoom(12);
            rig.toggle_projection();
            rig.zoom(-12);
            CHECK(is_between_planes(rig.camera, make_cube<T>(half)));
            Camera<T> turned = rig.camera;
            turned.turn(deg(140), deg(30));
            turned.translate(V3<T>(T(half * 50)));
            CHECK(is_between_planes(turned, make_cube<T>(half)));
            rig.toggle_projection();
        }
    });
}

TEST_CASE_TEMPLATE("the model is visible after a manual reset, or a zoom with the pivot beside the camera", T, float,
                   double) {
    for (const double notches : {170, -100, -250}) {
        for_each_clip_space<T>([&](Rig<T>& rig) {
            rig.zoom(notches);
            rig.camera.set_position({3, 2, 5});
            rig.camera.look_at({0, 0, 0});
            CHECK(rig.camera.z_near() == T(0.1));
            CHECK(is_between_planes(rig.camera, make_cube<T>(1)));
        });
    }
    Rig<T> rig(Camera<T>({3, 0, 4}, {0, 0, 0}));
    rig.camera.turn(deg(90), {});
    rig.zoom(1);
    rig.camera.look_at({0, 0, 0});
    CHECK(has_planes(rig.camera, 0.1, 1000));
}

TEST_CASE_TEMPLATE("the depth buffer resolves a pixel at the pivot at any zoom", T, float, double) {
    for (int notches = -200; notches <= 400; notches += 20) {
        for (const bool ortho : {false, true}) {
            Rig<T> rig = Rig<T>::make_default();
            if (ortho) rig.toggle_projection();
            rig.zoom(notches);
            CHECK(is_between_planes(rig.camera, dvec3(0)));
            CHECK(get_depth_steps_per_pixel(rig.camera, rig.pivot_depth()) > 1);
            if (notches < 0) continue;
            const auto get_stored_depth = [&](double behind) {
                return double(rig.camera.project(rig.camera.front() * T(behind)).value_or(V3<T>(0)).z);
            };
            CHECK(get_stored_depth(3.01) - get_stored_depth(3) > 8 * 0x1p-24);
            CHECK(get_stored_depth(3.01) < 1);
        }
    }
    Rig<T> rig = Rig<T>::make_default();
    make_perspective(rig.camera, {0, 0, 0}, deg(2));
    CHECK(get_depth_steps_per_pixel(rig.camera, rig.pivot_depth()) > 2);
    rig.camera.set_viewport(3840, 2160);
    CHECK(get_depth_steps_per_pixel(rig.camera, rig.pivot_depth()) > 2);
    rig.camera.set_clip_space(ClipSpace::opengl().reversed());
    CHECK(rig.camera.z_near() == T(0.1));
}

TEST_CASE_TEMPLATE("only an orthographic lens stores perspective planes", T, float, double) {
    Lens<T> ortho = Lens<T>::orthographic(5, 1, 9);
    ortho.perspective_planes = {2, T(30), true, true};
    CHECK(bool(ortho.with_fov(deg(60)) == Lens<T>::perspective(deg(60), 1, T(9))));
    CHECK(bool(ortho.with_automatic_planes() == Lens<T>::orthographic(5)));
    Lens<T> perspective;
    perspective.perspective_planes = ortho.perspective_planes;
    CHECK(bool(with_lens(Camera<T>(), perspective) == Camera<T>()));
}

TEST_CASE_TEMPLATE("the near plane moves in to a tenth of the distance to a small scene, but not to an expired focus",
                   T, float, double) {
    Camera<T> camera({0, 0, 0.5});
    camera.set_scene({{0, 0, 0}, T(0.01)});
    CHECK(get_max_error(camera.z_near(), 0.05) < 1e-6);
    for (const double distance : {0.005, 0.001, 0.0}) { // inside it, its radius counts
        camera.set_position({0, 0, distance});
        CHECK(get_max_error(camera.z_near(), 0.001) < 1e-6);
    }

    Camera<T> passing;
    passing.set_focus({{0, 0, -5}, 3});
    passing.set_position({0, 0, -4.999});
    CHECK(get_max_error(passing.z_near(), 0.1) < 1e-6);
}

TEST_CASE_TEMPLATE("orthographic planes reach no farther behind the camera than the precision allows", T, float,
                   double) {
    Camera<T> camera = with_lens(Camera<T>(), Lens<T>::orthographic(T(0.6))); // a pixel is 0.001 high
    camera.set_scene({{0, 0, 0}, 4000});
    CHECK(is_between_planes(camera, make_cube<T>(2000)));
    CHECK(get_depth_steps_per_pixel(camera, 0) > 1.3);
}

TEST_CASE_TEMPLATE("a current focus is visible at any distance", T, float, double) {
    for (const double distance : {1e-3, 1e-30}) {
        Camera<T> camera;
        camera.set_focus({V3<T>(0, 0, -distance), 5});
        CHECK(get_max_error(camera.z_near(), distance / 10) < 1e-9);
        CHECK(get_max_error(camera.inverse_projection(), glm::dmat4(0)) < 1.1 * (sizeof(T) == 4 ? 1e18 : 1e150));
    }
}

TEST_CASE("orthographic planes leave a margin for rounding around a distant focus") {
    Camerad camera = with_lens(Camerad(), Lensd::orthographic(1e-6));
    camera.set_focus({{0, 0, -1e6}, 0});
    CHECK(is_between_planes(camera, {0, 0, -1e6 - 5}));
    CHECK(is_between_planes(camera, {0, 0, -1e6 + 5}));
}

TEST_CASE_TEMPLATE("low over a globe, the near plane is halfway to the ground", T, float, double) {
    Camera<T> camera({0, 0, 1'000'010});
    camera.set_scene({{0, 0, 0}, 1'000'000});
    camera.set_focus({{0, 0, 0}, 0});
    CHECK(get_max_error(camera.z_near(), 5) < 1e-3);
}

TEST_CASE_TEMPLATE("a house in millimetres has a depth step under 1 mm at the pivot", T, float, double) {
    const Box<T> house{{-3000, -3000, -1000}, {15000, 13000, 6300}};
    Rig<T> rig{Camera<T>()};
    rig.camera.set_world_up({0, 0, 1});
    rig.camera.set_angles(deg(35), deg(-25));
    rig.camera.set_viewport(1000, 600);
    const auto check_planes = [&] {
        const double pixel_size = rig.pivot_depth() / double(rig.camera.focal_length().y);
        CHECK(pixel_size / get_depth_steps_per_pixel(rig.camera, rig.pivot_depth()) < 1);
        CHECK(is_between_planes(rig.camera, house));
    };
    fit(rig.orbit, rig.camera, house);
    check_planes();
    for (int drag = 0; drag < 6; ++drag) {
        rig.orbit.rotate(200, 20);
        rig.run_frames();
        check_planes();
    }
    rig.camera.translate(rig.camera.front() * T(100)); // flying, so the focus is no longer current
    check_planes();
}

TEST_CASE_TEMPLATE("inside a scene, the near plane does not scale with it", T, float, double) {
    Rig<T> rig(with_full_hd_viewport<T>());
    fit(rig.camera, Box<T>{{-5000, 0, -5000}, {5000, 100, 5000}});
    rig.camera.set_position({0, 52, 2000});
    rig.camera.look_at({0, 52, -2000});
    rig.orbit.set_pivot({0, 52, -2000});
    rig.orbit.rotate(1, 0);
    rig.run_frames();
    CHECK(rig.camera.z_near() < T(0.9));
}

TEST_CASE_TEMPLATE("outside a scene, the near plane scales with the smaller of its radius and the focus's distance", T,
                   float, double) {
    Camera<T> camera({0, 0, 4000});
    camera.set_scene({{0, 0, 0}, 1});
    camera.set_focus({{0, 0, 0}, 0});
    CHECK(camera.z_near() < 1);
    camera.set_scene({{0, 0, 0}, 3000});
    camera.set_focus({{0, 0, 3996}, 0});
    CHECK(camera.z_near() == T(0.1));
}
