#include "oracles.hpp"
#include "rig.hpp"

#include <eyepoint/framing.hpp>
#include <eyepoint/frustum.hpp>
#include <eyepoint/views.hpp>

TEST_CASE_TEMPLATE("a crop of a quarter has a known projection", T, float, double) {
    Camera<T> tile = with_full_hd_viewport(Camera<T>());
    CHECK(crop(tile, {960, 540}, {0, 0}));
    const auto p = tile.projection();
    CHECK(get_max_error(dvec4(p[0][0], p[1][1], p[2][0], p[2][1]), {1.948557, 3.464102, -1, 1}) < 2e-6);
}

TEST_CASE_TEMPLATE("a crop shows the same pixels and depths from another corner", T, float, double) {
    Random random(190);
    for (int i = 0; i < 200; ++i) {
        Camera<T> camera = random.next_camera<T>();
        const dvec3 point = get_point_at_pixel(camera, random.next_pixel(camera), 20);
        CHOOSE(fitted, false, true);
        CHOOSE(width, -30, 200);
        CHOOSE(height, 700, -45);
        if (fitted) fit(camera, Sphere<T>{V3<T>(point), 9000});
        const V2<T> a = random.next_pixel(camera), b = a + V2<T>(width, height);
        Camera<T> tile = camera;
        CHECK(crop(tile, a, b));
        CHECK(get_max_error(tile.viewport(), glm::abs(a - b)) < 1e-3);
        CHECK(get_max_error(project_to_pixel(tile, point),
                            project_to_pixel(camera, point) - dvec2(glm::min<2, T>(a, b))) < 1e5 * eps<T>);
        CHECK(get_max_error(get_buffer_depth(tile, point), get_buffer_depth(camera, point)) < 1e-6);
    }
}

TEST_CASE_TEMPLATE("jitter moves the image by framebuffer pixels, on HiDPI and in a frame too", T, float, double) {
    Camera<T> camera = with_full_hd_viewport(Camera<T>());
    CHECK(jitter(camera, {0.25, 0.25}, {1920, 1080}));
    CHECK(get_max_error(dvec2(camera.projection()[2]), {-0.000260417, 0.000462963}) < 1e-9);

    Random random(191);
    for (int i = 0; i < 200; ++i) {
        const Camera<T> still = random.next_camera<T>();
        const dvec3 point = get_point_at_pixel(still, random.next_pixel(still), 20);
        camera = still;
        CHECK(jitter(camera, {0.25, -0.5}, still.viewport() * T(2)));
        CHECK(get_max_error(project_to_pixel(camera, point) - project_to_pixel(still, point), {0.125, -0.25}) <
              1e4 * eps<T>);
    }
    CHECK(get_max_error(halton<T>(0), {0, -1.0 / 6}) < 3e-7);
    CHECK(get_max_error(halton<T>(2), {0.25, 1.0 / 9 - 0.5}) < 3e-7);
    CHECK(get_max_error(halton<T>(18), halton<T>(2)) < 3e-7);
}

TEST_CASE_TEMPLATE("stereo eyes agree at the convergence and vertically, far from the origin too", T, float, double) {
    Camera<T> camera_position;
    camera_position.set_viewport(240, 270);
    CHECK(offset_eye(camera_position, T(0.032), 2));
    CHECK(get_max_error(camera_position.lens().shift, {-0.031177, 0}) < 5e-7);
    CHECK(get_max_error(camera_position.position(), {0.032, 0, 0}) < 5e-7);

    Random random(192);
    for (int i = 0; i < 200; ++i) {
        Camera<T> camera = random.next_camera<T>();
        CHOOSE(from_origin, 0, 1000);
        camera.translate({from_origin, 0, 0});
        const V2<T> pixel = random.next_pixel(camera);
        camera_position = camera;
        CHECK(offset_eye(camera_position, T(0.5), 10));
        const auto get_parallax = [&](double depth) {
            const dvec3 point = get_point_at_pixel(camera, pixel, depth);
            return project_to_pixel(camera_position, point) - project_to_pixel(camera, point);
        };
        const double at_infinity = camera.lens().is_orthographic() ? 0 : double(camera.focal_length().x) * 0.05;
        CHECK(get_max_error(get_parallax(10), {0, 0}) < 5e5 * eps<T> / 2);
        CHECK(get_max_error(get_parallax(20), {at_infinity / 2, 0}) < 5e5 * eps<T> / 2);
    }
    camera_position = Camera<T>();
    CHECK(offset_eye(camera_position, 1, make_infinity<T>()));
    CHECK(get_max_error(camera_position.lens().shift, {0, 0}) < 1e-30);
}

TEST_CASE_TEMPLATE("each cube face puts a direction on the texel that the OpenGL specification samples", T, float,
                   double) {
    Random random(193);
    for (int i = 0; i < 300; ++i) {
        const dvec3 d = random.next_direction(), size = glm::abs(d);
        const int axis = size.x > size.y && size.x > size.z ? 0
                         : size.y > size.z                  ? 1
                                                            : 2,
                  face = 2 * axis + (d[axis] < 0 ? 1 : 0);
        const dvec2 sc_tc[] = {{-d.z, -d.y}, {d.z, -d.y}, {d.x, d.z}, {d.x, -d.z}, {d.x, -d.y}, {-d.x, -d.y}};
        CHOOSE(layout, CubeLayout::opengl, CubeLayout::vulkan, CubeLayout::direct3d);
        Camera<T> camera = random.next_camera<T>();
        CHECK(face_cube(camera, (face + 1) % 6, 8, layout)); // one camera can go through all faces
        CHECK(face_cube(camera, face, 64, layout));
        const dvec3 point = dvec3(camera.position()) + d * 10.0;
        const dvec4 clip = to_clip_space(camera, glm::dmat4(camera.projection()), point);
        const dvec2 first_row_down(1, layout == CubeLayout::direct3d ? -1 : 1);
        CHECK(get_max_error(dvec2(clip) / clip.w * first_row_down, sc_tc[face] / size[axis]) < 50 * eps<T> + 1e-12);
        CHECK(is_in_view(camera, point));
        CHECK(camera.viewport() == V2<T>(64));
    }
}

TEST_CASE_TEMPLATE("a cube face's layout follows the clip space, also from one face to the next", T, float, double) {
    const CubeLayout layouts[] = {CubeLayout::opengl, CubeLayout::vulkan, CubeLayout::direct3d}; // as clip_spaces
    for (std::size_t i = 0; i < clip_spaces.size(); ++i) {
        Camera<T> original;
        original.set_clip_space(clip_spaces[i]);
        Camera<T> reused = original;
        for (int face = 0; face < 6; ++face) {
            Camera<T> expected = original;
            CHECK(face_cube(expected, face, 64, layouts[i % 3]));
            CHECK(face_cube(reused, face, 64));
            CHECK(bool(reused == expected));
        }
    }
}

TEST_CASE_TEMPLATE("a mirror's camera shows the mirrored scene, flipped left to right", T, float, double) {
    Camera<T> mirror({0, 5, 12}, {0, 0, 0});
    CHECK(reflect(mirror, Plane<T>::through({0, 1, 0}, {0, 1, 0})));
    CHECK(get_max_error(mirror.position(), {0, -3, 12}) < 1e-5);

    Random random(194);
    for (int i = 0; i < 200; ++i) {
        const Camera<T> camera = random.next_camera<T>();
        const dvec3 normal = random.next_direction(), on_plane = random.next_point(20);
        const V2<T> pixel = random.next_pixel(camera);
        const dvec3 image = get_point_at_pixel(camera, pixel, 30),
                    object = image - normal * (2 * glm::dot(image - on_plane, normal));
        mirror = camera;
        CHECK(reflect(mirror, Plane<T>::through(V3<T>(on_plane), V3<T>(normal * 3.0))));
        CHECK(get_max_error(project_to_pixel(mirror, object), {camera.viewport().x - pixel.x, pixel.y}) <
              3e5 * eps<T> + 1e-8);
        CHECK(get_max_error(get_buffer_depth(mirror, object), get_buffer_depth(camera, image)) < 1e-5);
    }
}

TEST_CASE_TEMPLATE("an oblique projection clips exactly what is on the camera's side", T, float, double) {
    Random random(195);
    for (int i = 0; i < 300; ++i) {
        const Camera<T> camera = random.next_camera<T>();
        const dvec3 on_plane = get_point_at_pixel(camera, random.next_pixel(camera), 20);
        dvec3 beyond = random.next_direction();
        const dvec3 sight =
            camera.lens().is_orthographic() ? dvec3(camera.front()) : on_plane - dvec3(camera.position());
        if (glm::dot(beyond, sight) < 0) beyond = -beyond;
        CHOOSE(normal_scale, 2.0, -1.0);
        const auto matrix =
            oblique_projection(camera, Plane<T>::through(V3<T>(on_plane), V3<T>(beyond * normal_scale)));
        CHECK(matrix.has_value());
        const glm::mat<4, 4, T> projection = matrix.value_or(camera.projection());
        const Frustum frustum(projection * camera.view(), camera.clip_space());
        for (int k = 0; k < 20; ++k) {
            const dvec3 point = get_point_at_pixel(camera, random.next_pixel(camera), random.next_number(1, 140));
            const double height = glm::dot(point - on_plane, beyond),
                         depth = get_buffer_depth(camera, glm::dmat4(projection), point);
            if (std::abs(height) < 0.05) continue;
            CHECK((depth >= 0 && depth <= 1) == (height > 0));
            CHECK(frustum.contains(V3<T>(point)) == (height > 0));
            const dvec4 clip = to_clip_space(camera, glm::dmat4(projection), point),
                        plain = to_clip_space(camera, glm::dmat4(camera.projection()), point);
            CHECK(get_max_error(dvec2(clip) / clip.w, dvec2(plain) / plain.w) < 1e-12);
        }
    }
}

TEST_CASE_TEMPLATE("reprojection finds a static point's previous pixel, far from the origin too", T, float, double) {
    Random random(196);
    for (int i = 0; i < 200; ++i) {
        Camera<T> current = random.next_camera<T>();
        current.translate(V3<T>(random.next_direction() * 1000.0));
        Camera<T> previous = current;
        CHOOSE(has_moved, false, true);
        if (has_moved) {
            previous.rotate(20, -10);
            previous.translate({0.1, 0.05, -0.1});
        }
        const dvec3 point = get_point_at_pixel(current, random.next_pixel(current), random.next_number(2, 100));
        const dvec4 now = to_clip_space(current, glm::dmat4(current.projection()), point);
        const dvec4 then = to_clip_space(previous, glm::dmat4(previous.projection()), point);
        const dvec4 found(reprojection(previous, current) * glm::vec<4, T>(now / now.w));
        CHECK(get_max_error((dvec2(found) / found.w - dvec2(then) / then.w) * dvec2(current.viewport()) / 2.0, {0, 0}) <
              0.01);
    }
}

TEST_CASE_TEMPLATE("the depth coefficients turn a stored depth into the distance", T, float, double) {
    Random random(197);
    for (int i = 0; i < 200; ++i) {
        const Camera<T> camera = random.next_camera<T>();
        const dvec3 point = get_point_at_pixel(camera, random.next_pixel(camera), random.next_number(1, 100));
        const dvec4 c(depth_coefficients(camera));
        const double d = get_buffer_depth(camera, point);
        CHECK(get_max_error((c.x * d + c.y) / (c.z * d + c.w) / get_view_depth(camera, point), 1) < 1e3 * eps<T>);
    }
}

TEST_CASE_TEMPLATE("a view that cannot be derived is rejected with a message", T, float, double) {
    const Camera<T> before({1, 2, 3}, {1, 2, 0});
    Camera<T> camera = before;
    const T bad = make_nan<T>();
    const Plane<T> through_eye = Plane<T>::through({1, 2, 3}, {0.1, 0.7, 0.3});
    CHECK(is_error(crop(camera, {5, bad}, {6, 9}), "finite"));
    CHECK(is_error(jitter(camera, {bad, 0}, {9, 9}), "offset"));
    CHECK(is_error(jitter(camera, {0, 0}, {0, 0}), "framebuffer"));
    CHECK(is_error(offset_eye(camera, bad, 1), "offset"));
    CHECK(is_error(offset_eye(camera, 1, 0), "convergence"));
    CHECK(is_error(face_cube(camera, 6, 8), "face"));
    CHECK(is_error(face_cube(camera, 0, 0), "size"));
    CHECK(is_error(reflect(camera, {V3<T>(0), 1}), "normal"));
    CHECK(is_error(reflect(camera, through_eye), "on the plane"));
    CHECK_FALSE(oblique_projection(camera, through_eye));
    CHECK_FALSE(oblique_projection(camera, {V3<T>(bad), 1}));
    CHECK_FALSE(oblique_projection(camera, Plane<T>::through({0, 0, 9}, {0, 0, 1}))); // behind the camera
    CHECK(are_identical(camera, before));
}

TEST_CASE_TEMPLATE("a tile, a jittered view and a stereo eye have the planes of the whole image", T, float, double) {
    for (const bool ortho : {false, true}) {
        Rig<T> whole(with_full_hd_viewport<T>());
        if (ortho) whole.toggle_projection();
        fit(whole.camera, make_cube<T>(20000));
        Camera<T> tile = whole.camera, jittered = tile, camera_position = tile;
        CHECK(crop(tile, {10, 10}, {50, 40}));
        CHECK(tile.set_viewport(4000, 3000));
        CHECK(jitter(jittered, {0.3, 0.1}, {1920, 1080}));
        CHECK(offset_eye(camera_position, 500, 30000));
        for (const Camera<T>& derived : {tile, jittered, camera_position})
            CHECK(has_planes(derived, double(whole.camera.z_near()), double(whole.camera.z_far())));
    }
}

TEST_CASE_TEMPLATE("a mirror's automatic planes enclose the reflected scene", T, float, double) {
    for (const bool ortho : {false, true}) {
        Rig<T> rig(with_full_hd_viewport(Camera<T>({0, 5, 1}, {0, 0, 0})));
        if (ortho) rig.toggle_projection();
        fit(rig.camera, make_cube<T>(2000));
        Camera<T> mirror = rig.camera, set = mirror;
        set.set_clip_planes(1, T(50));
        const Plane<T> far_below = Plane<T>::through({0, -1e5, 0}, {0, 1, 0});
        CHECK(reflect(mirror, far_below));
        CHECK(is_between_planes(mirror, make_cube<T>(2000)));
        CHECK(reflect(set, far_below));
        CHECK(has_planes(set, 1, 50));
    }
}

TEST_CASE_TEMPLATE("all faces of a cube map share planes that enclose near objects and the scene", T, float, double) {
    for (const bool ortho : {false, true}) {
        Rig<T> rig(with_full_hd_viewport<T>());
        fit(rig.camera, make_cube<T>(50000));
        rig.zoom(20); // inside the scene, with a near plane that suits only the way to the pivot
        if (ortho) rig.toggle_projection();
        for (int face = 0; face < 6; ++face) {
            Camera<T> side = rig.camera;
            CHECK(face_cube(side, face, 1024));
            CHECK(side.z_near() == T(0.1));
            CHECK(side.z_far() > T(1.1e5));
            CHECK_FALSE(side.lens().has_automatic_far());
        }
    }
    Camera<T> set = with_lens(Camera<T>(), Lens<T>::perspective(deg(30), 2, T(70)));
    CHECK(face_cube(set, 0, 64));
    CHECK(has_planes(set, 2, 70));
}

TEST_CASE_TEMPLATE("a marquee with no height or no width selects what its line crosses", T, float, double) {
    const Camera<T> camera({0, 0, 10});
    for (const V2<T>& half : {V2<T>(200, 0), V2<T>(0, 200), V2<T>(0, 0)}) {
        Camera<T> marquee = camera;
        CHECK(crop(marquee, V2<T>(400, 300) - half, V2<T>(400, 300) + half));
        CHECK(get_max_error(project_to_pixel(marquee, dvec3(0)), marquee.viewport() / T(2)) < 1e-3);
        CHECK(Frustum(marquee).overlaps(make_cube<T>(0.1, {2, 0, 0})) == (half.x > 0));
        CHECK(Frustum(marquee).overlaps(make_cube<T>(0.1, {0, 2, 0})) == (half.y > 0));
        CHECK_FALSE(Frustum(marquee).overlaps(make_cube<T>(0.1, {2, 0.2, 0})));
    }
}

TEST_CASE_TEMPLATE("an orthographic mirror's planes enclose a scene on either side of it", T, float, double) {
    for (const double z : {-9000, 9000}) {
        Camera<T> mirror = with_lens(Camera<T>({0, 0, 5}), Lens<T>::orthographic(T(0.1)));
        mirror.set_scene({V3<T>(0, 0, z), 10});
        CHECK(reflect(mirror, Plane<T>::through({0, 0, 0}, {0, 0, 1})));
        CHECK(is_between_planes(mirror, {0, 0, z}));
    }
}

TEST_CASE_TEMPLATE("an oblique projection needs a plane with something in view beyond it", T, float, double) {
    const Camera<T> camera;
    CHECK(oblique_projection(camera, Plane<T>::through({0, 0, -5}, {0, 0, 1})));
    CHECK_FALSE(oblique_projection(camera, Plane<T>::through({0, 0, 5}, {0, 0, 1})));
    CHECK_FALSE(oblique_projection(camera, Plane<T>::through({0, 0, -2000}, {0, 0, 1})));
    CHECK_FALSE(oblique_projection(camera, Plane<T>{{0, 0, 0}, 1}));
}

TEST_CASE_TEMPLATE("an eye offset that leaves the range is an error", T, float, double) {
    const Camera<T> start({detail::max_magnitude<T>, 0, 0});
    Camera<T> eye = start;
    CHECK(is_error(offset_eye(eye, detail::max_magnitude<T>, 2), "position"));
    CHECK(are_identical(eye, start));
}
