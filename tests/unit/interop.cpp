#include "support.hpp"

#include <eyepoint/interop.hpp>
#include <eyepoint/orbit.hpp>
#include <eyepoint/transition.hpp>

namespace {
// A camera as a reconstruction holds it, and the pinhole model that defines it.
struct Photo {
    Intrinsics<double> k{};
    glm::dquat rotation{};
    dvec3 translation{};

    explicit Photo(Random& random) {
        const dvec3 size = glm::floor(random.next_point(500)) + 1000.0, focal = random.next_point(300) + 900.0,
                    off = random.next_point(200);
        k = {focal.x, focal.y, size.x / 2 + off.x, size.y / 2 + off.y, size.x, size.y};
        const dvec3 axis = random.next_direction();
        // Quarter turns about an axis reach the poles.
        rotation = random.next_bool(0.2) ? glm::angleAxis(glm::radians(90.0 * double(random.next_index(4))),
                                                          glm::dmat3(1)[int(random.next_index(3))])
                                         : glm::angleAxis(random.next_number(0, 6.3), axis);
        translation = random.next_point(10);
    }
    dvec3 unproject_pixel(const dvec2& pixel, double z) const {
        return glm::inverse(rotation) * (dvec3((pixel.x - k.cx) / k.fx, (pixel.y - k.cy) / k.fy, 1) * z - translation);
    }
    template <class T> Camera<T> camera(PixelCenter center = PixelCenter::colmap) const {
        Camera<T> result;
        CHECK(set_intrinsics(result, {T(k.fx), T(k.fy), T(k.cx), T(k.cy), T(k.width), T(k.height)}, center));
        CHECK(set_extrinsics(result, glm::qua<T>(rotation), V3<T>(translation)));
        return result;
    }
};

template <class Matrix> Matrix round_entries(Matrix matrix, double scale) {
    for (int column = 0; column < Matrix::length(); ++column)
        matrix[column] = glm::round(matrix[column] * scale) / scale;
    return matrix;
}
} // namespace

TEST_CASE_TEMPLATE("a point on the axis lands on the principal point, half a pixel further for OpenCV", T, float,
                   double) {
    Camera<T> camera;
    camera.set_clip_space(ClipSpace::vulkan());
    CHECK(set_intrinsics(camera, {500, 500, 300, 260, 640, 480}, PixelCenter::colmap));
    CHECK(get_max_error(project_to_pixel(camera, {0, 0, -3}), {300, 260}) < 1e-4);
    const dvec4 clip = glm::dmat4(camera.view_projection()) * dvec4(0, 0, -3, 1);
    CHECK(get_max_error((dvec2(clip) / clip.w + 1.0) * dvec2(320, 240), {300, 260}) < 1e-4);
    CHECK(set_intrinsics(camera, {500, 500, 300, 260, 640, 480}, PixelCenter::opencv));
    CHECK(get_max_error(project_to_pixel(camera, {0, 0, -3}), {300.5, 260.5}) < 1e-4);
    CHECK(camera.z_near() == T(0.1));
    CHECK(get_max_error(camera.z_far(), 1000) == 0);
    CHECK_FALSE(intrinsics(with_lens(camera, Lens<T>::orthographic(1, 0, 1)), PixelCenter::colmap));
}

TEST_CASE_TEMPLATE("an imported camera round-trips as the pinhole model", T, float, double) {
    Random random(110);
    const double tolerance = sizeof(T) == 8 ? 1e-9 : 1e-3;
    for (int i = 0; i < 300; ++i) {
        const Photo photo(random);
        CHOOSE(center, PixelCenter::colmap, PixelCenter::opencv);
        CHOOSE(from_matrix, false, true);
        Camera<T> camera = photo.camera<T>(center);
        if (from_matrix) {
            CHECK(camera.set_world_up(V3<T>(random.next_direction())));
            CHECK(set_extrinsics(camera, glm::mat<3, 3, T>(glm::mat3_cast(photo.rotation)), V3<T>(photo.translation)));
        }
        const dvec2 pixel(random.next_pixel(camera));
        CHECK(get_max_error(project_to_pixel(camera, photo.unproject_pixel(pixel, 7)),
                            pixel + (center == PixelCenter::opencv ? 0.5 : 0)) < 5 * tolerance);

        const Intrinsics<T> k = intrinsics(camera, center).value_or(Intrinsics<T>{});
        CHECK(get_max_error(dvec4(k.fx, k.fy, k.cx, k.cy), {photo.k.fx, photo.k.fy, photo.k.cx, photo.k.cy}) <
              tolerance);
        CHECK(get_max_error(dvec2(k.width, k.height), {photo.k.width, photo.k.height}) == 0);
        const auto [rotation, translation] = extrinsics(camera);
        CHECK(get_max_error(glm::mat4_cast(rotation), glm::mat4_cast(photo.rotation)) < tolerance / 100);
        CHECK(get_max_error(translation, photo.translation) < tolerance / 10);
        CHECK(rotation.w >= 0);
    }
}

TEST_CASE_TEMPLATE("after a resize the whole image is visible, centred and unstretched", T, float, double) {
    Random random(111);
    for (int i = 0; i < 100; ++i) {
        const Photo photo(random);
        Camera<T> camera = photo.camera<T>();
        const dvec2 size(photo.k.width, photo.k.height), window = dvec2(random.next_point(900)) + 1000.0;
        camera.set_viewport(window);
        const double scale = glm::min<double>(window.x / size.x, window.y / size.y);
        for (const dvec2& corner : {dvec2(0), size})
            CHECK(get_max_error(project_to_pixel(camera, photo.unproject_pixel(corner, 7)),
                                window / 2.0 + (corner - size / 2.0) * scale) < 0.02);
    }
}

TEST_CASE_TEMPLATE("flying, orbiting and transitions are continuous after an import", T, float, double) {
    Random random(112);
    for (int i = 0; i < 100; ++i) {
        const Photo photo(random);
        const Camera<T> imported = photo.camera<T>(), other = Photo(random).camera<T>();
        const dvec3 point = photo.unproject_pixel({200, 300}, 7);
        Camera<T> moved_camera = imported, orbited = imported, leaving = imported;
        moved_camera.rotate(0.1, 0.1);
        moved_camera.zoom(0.001);
        moved_camera.move(Direction::forward);
        moved_camera.update(1e-4);
        Orbit<T> orbit(V3<T>(photo.unproject_pixel({500, 500}, 7)));
        orbit.rotate(0.03, 0.03);
        orbit.update(orbited, 1);
        Transition transition(imported, other, 1);
        transition.update(leaving, 0.002);
        for (const Camera<T>& camera : {moved_camera, orbited, leaving})
            CHECK(get_max_error(project_to_pixel(camera, point), {200, 300}) < 2);
        transition.update(leaving, 1);
        CHECK(get_max_error(leaving.view(), other.view()) < 100 * eps<T>);
    }
}

TEST_CASE_TEMPLATE("a world matrix of any scale gives its pose", T, float, double) {
    Random random(113);
    for (int i = 0; i < 200; ++i) {
        const Photo photo(random);
        const glm::dmat4 node = glm::translate(glm::dmat4(1), photo.translation) * glm::mat4_cast(photo.rotation);
        const dvec3 scale = glm::pow(dvec3(10), random.next_point(4));
        Camera<T> camera = random.next_pose<T>();
        CHECK(set_world_matrix(camera, glm::mat<4, 4, T>(glm::scale(node, scale))));
        CHECK(get_max_error(camera.inverse_view(), node) < 30 * eps<T>);
    }
}

TEST_CASE_TEMPLATE("rotations that a file has rounded are accepted", T, float, double) {
    Random random(114);
    for (int i = 0; i < 200; ++i) {
        const Photo photo(random);
        CHOOSE(decimals, 2, 3, 4, 5);
        const double scale = std::pow(10, decimals);
        const glm::dmat4 exact = glm::mat4_cast(photo.rotation);
        glm::dquat short_rotation = photo.rotation;
        for (int k = 0; k < 4; ++k) short_rotation[k] = std::round(short_rotation[k] * scale) / scale;
        Camera<T> a, b, c;
        CHECK(set_extrinsics(a, glm::qua<T>(short_rotation), V3<T>(0)));
        CHECK(set_extrinsics(b, glm::mat<3, 3, T>(glm::dmat3(round_entries(exact, scale))), V3<T>(0)));
        CHECK(set_world_matrix(c, glm::mat<4, 4, T>(round_entries(exact, scale))));
        const glm::dmat4 view = glm::scale(glm::dmat4(1), dvec3(1, -1, -1)) * exact;
        CHECK(get_max_error(a.view(), view) < 2 / scale);
        CHECK(get_max_error(b.view(), view) < 2 / scale);
        CHECK(get_max_error(c.inverse_view(), exact) < 2 / scale);
    }
}

TEST_CASE_TEMPLATE("glTF lenses give the matrices of the specification", T, float, double) {
    Camera<T> camera = with_lens(Camera<T>(), gltf_perspective<T>(0.7, 0.25));
    const double cotangent = 1 / std::tan(0.35);
    const auto p = camera.projection();
    CHECK(get_max_error(dvec4(p[0][0], p[1][1], p[2][2], p[3][2]), {cotangent * 0.75, cotangent, -1, -0.5}) < 1e-6);
    camera.set_viewport(900, 600);
    CHECK(get_max_error(with_lens(camera, gltf_perspective<T>(0.7, 0.25, 100, 1.5)).projection(),
                        glm::perspectiveRH_NO(0.7, 1.5, 0.25, 100.0)) < 1e-6);
    CHECK(get_max_error(with_lens(camera, gltf_orthographic<T>(3, 2, 0, 10)).projection(),
                        glm::orthoRH_NO(-3.0, 3.0, -2.0, 2.0, 0.0, 10.0)) < 1e-6);
    // In a narrower viewport the width still shows.
    CHECK(get_max_error(with_lens(camera, gltf_orthographic<T>(6, 2, 0, 10)).projection(),
                        glm::orthoRH_NO(-6.0, 6.0, -4.0, 4.0, 0.0, 10.0)) < 1e-6);
    CHECK(get_max_error(with_lens(camera, gltf_perspective<T>(0.7, 1, {}, 3)).projection()[0][0], cotangent / 3) <
          1e-6);
}

TEST_CASE_TEMPLATE("OpenXR's angles are the four sides of the frustum", T, float, double) {
    Camera<T> camera;
    CHECK(set_openxr_fov(camera, rad(-0.94), rad(0.70), rad(0.77), rad(-0.96), 2064, 2208));
    const dvec4 side = glm::tan(dvec4(-0.94, 0.70, -0.96, 0.77)) * 0.1;
    CHECK(get_max_error(camera.projection(), glm::frustumRH_NO(side.x, side.y, side.z, side.w, 0.1, 1000.0)) < 1e-6);
    CHECK(get_max_error(camera.viewport(), {2064, 2208}) == 0);
}

TEST_CASE_TEMPLATE("invalid camera parameters are rejected with a message and no effect", T, float, double) {
    using Mat3 = glm::mat<3, 3, T>;
    using Mat4 = glm::mat<4, 4, T>;
    const Camera<T> before({1, 2, 3}, {0, 0, 0});
    Camera<T> camera = before;
    const auto colmap = PixelCenter::colmap;
    const V3<T> shift(4, 5, 6);
    const Mat4 moved = glm::translate(Mat4(1), shift);
    CHECK(is_error(set_intrinsics(camera, {0, 500, 320, 240, 640, 480}, colmap), "focal"));
    CHECK(is_error(set_intrinsics(camera, {500, 500, 320, 240, 0, 480}, colmap), "width"));
    CHECK(is_error(set_extrinsics(camera, before.orientation() * T(0), shift), "zero"));
    CHECK(is_error(set_extrinsics(camera, Mat3(0), shift), "singular"));
    CHECK(is_error(set_extrinsics(camera, Mat3(-1), shift), "mirrored"));
    CHECK(is_error(set_extrinsics(camera, Mat3(2), shift), "scaled"));
    CHECK(is_error(set_world_matrix(camera, glm::scale(moved, V3<T>(1, 0, 1))), "singular"));
    CHECK(is_error(set_world_matrix(camera, glm::scale(moved, V3<T>(1, -1, 1))), "mirrored"));
    CHECK(is_error(set_extrinsics(camera, Mat3(1, 0, 0, 1, 1, 0, 0, 0, 1), shift), "sheared"));
    CHECK(is_error(set_world_matrix(camera, glm::transpose(moved)), "transposed"));
    CHECK(is_error(set_openxr_fov(camera, deg(40), deg(-40), deg(40), deg(-40), 100, 100), "left"));
    CHECK(is_error(set_openxr_fov(camera, deg(-40), deg(40), deg(-40), deg(40), 100, 100), "down"));
    CHECK(is_error(set_openxr_fov(camera, deg(-90), deg(40), deg(40), deg(-40), 100, 100), "90"));
    CHECK(is_error(camera.set_lens(gltf_perspective<T>(60, 1)), "fov_y")); // degrees by mistake
    CHECK(is_error(camera.set_lens(gltf_orthographic<T>(0, 1, 0, 1)), "frame_aspect"));
    for (const T bad : make_non_finite_values<T>()) {
        CHECK(is_error(set_intrinsics(camera, {500, bad, 320, 240, 640, 480}, colmap), "focal"));
        CHECK(is_error(set_intrinsics(camera, {500, 500, bad, 240, 640, 480}, colmap), "principal"));
        CHECK(is_error(set_extrinsics(camera, Mat3(1), {0, bad, 0}), "translation"));
        CHECK(is_error(set_extrinsics(camera, Mat3(bad), shift), "finite"));
        Mat4 invalid_matrix = moved;
        invalid_matrix[3][1] = bad;
        CHECK(is_error(set_world_matrix(camera, invalid_matrix), "finite"));
    }
    CHECK(are_identical(camera, before));
}

TEST_CASE_TEMPLATE("glTF's zfar and aspectRatio of 0 are absent, for a camera of either scalar", T, float, double) {
    Camera<T> camera;
    CHECK(camera.set_lens(gltf_perspective(0.7, 0.1, 0, 0)));
    CHECK_FALSE(get_far_plane(camera));
    CHECK_FALSE(camera.lens().frame_aspect);
    CHECK(get_max_error(camera.projection()[1][1], 1 / std::tan(0.35)) < 8 * eps<T>);
    CHECK(is_error(camera.set_lens(gltf_perspective(0.7, 0.1, -1)), "z_far"));
}

TEST_CASE_TEMPLATE("a parent's scale is ignored, in a world matrix and in a view matrix", T, float, double) {
    using Mat4 = glm::mat<4, 4, T>;
    Camera<T> camera;
    CHECK(set_world_matrix(camera,
                           glm::rotate(glm::scale(Mat4(1), V3<T>(2, 1, 1)), T(deg(45).radians()), V3<T>(0, 1, 0))));
    CHECK(get_max_error(camera.yaw(), 45) < 3e-5);
    CHECK(get_max_error(camera.pitch(), 0) < 3e-5);
    CHECK(get_max_error(camera.roll(), 0) < 3e-5);

    Random random(115);
    for (int i = 0; i < 100; ++i) {
        const Photo photo(random);
        const glm::dmat4 position = glm::translate(glm::dmat4(1), photo.translation),
                         turn = glm::mat4_cast(photo.rotation);
        const glm::dmat4 node = glm::scale(position, glm::pow(dvec3(10), random.next_point(1))) * turn;
        CHECK(set_world_matrix(camera, Mat4(node)));
        CHECK(get_max_error(camera.inverse_view(), position * turn) < 300 * eps<T>);
        camera = random.next_pose<T>();
        CHECK(set_view_matrix(camera, Mat4(glm::inverse(node))));
        CHECK(get_max_error(camera.inverse_view(), position * turn) < 2e4 * eps<T>);
    }
    CHECK(set_view_matrix(camera, Mat4(glm::lookAtRH(dvec3(1, 2, 3), dvec3(1, 2, 0), dvec3(0, 1, 0)))));
    CHECK(get_max_error(camera.position(), {1, 2, 3}) < 5e-6);
    CHECK(get_max_error(camera.front(), {0, 0, -1}) < 5e-6);
    CHECK(is_error(set_view_matrix(camera, glm::scale(Mat4(1), V3<T>(-1, 1, 1))), "mirrored"));
}

TEST_CASE_TEMPLATE(
    "a 3 x 4 camera matrix of any scale and sign, or a world matrix with OpenCV's axes, is the pinhole model", T, float,
    double) {
    Random random(116);
    for (int i = 0; i < 100; ++i) {
        const Photo photo(random);
        const glm::dmat3 k(photo.k.fx, 0, 0, 0, photo.k.fy, 0, photo.k.cx, photo.k.cy, 1);
        const glm::dmat4 from_world = glm::translate(glm::dmat4(1), photo.translation) * glm::mat4_cast(photo.rotation);
        CHOOSE(sign, 1, -1);
        const glm::dmat4x3 p = k * glm::dmat4x3(from_world) * (std::pow(10, random.next_number(-12, 12)) * sign);
        Camera<T> camera = random.next_pose<T>();
        CHECK(set_camera_matrix(camera, glm::mat<4, 3, T>(p), photo.k.width, photo.k.height, PixelCenter::opencv));
        CHECK(get_max_error(project_to_pixel(camera, photo.unproject_pixel({100, 400}, 7)), {100.5, 400.5}) <
              2e4 * eps<T>);
        camera.set_position({0, 0, 0});
        CHECK(set_world_matrix(camera, glm::mat<4, 4, T>(glm::inverse(from_world)), Axes::opencv));
        CHECK(get_max_error(project_to_pixel(camera, photo.unproject_pixel({100, 400}, 7)), {100.5, 400.5}) <
              2e4 * eps<T>);
    }
    Camera<T> camera;
    using P = glm::mat<4, 3, T>;
    CHECK(is_error(set_camera_matrix(camera, P(500, 0, 0, 50, 500, 0, 0, 0, 1, 0, 0, 0), 9, 9, PixelCenter::colmap),
                   "skew"));
    CHECK(is_error(set_camera_matrix(camera, P(0), 9, 9, PixelCenter::colmap), "singular"));
    CHECK(is_error(set_camera_matrix(camera, P(make_nan<T>()), 9, 9, PixelCenter::colmap), "finite"));
    CHECK(is_error(set_camera_matrix(camera, P(1), 0, 9, PixelCenter::colmap), "width"));
    CHECK(are_identical(camera, Camera<T>()));
}

TEST_CASE_TEMPLATE("a valid projection matrix round-trips", T, float, double) {
    using Mat4 = glm::mat<4, 4, T>;
    const glm::dmat4 flip = glm::scale(glm::dmat4(1), dvec3(1, -1, 1)),
                     plain = glm::perspectiveRH_NO(1.0, 1.5, 0.1, 50.0);
    const glm::dmat4 infinite_reversed(1, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, -1, 0, 0, 0.25, 0);
    const std::pair<glm::dmat4, ClipSpace> matrices[] = {
        {plain, ClipSpace::opengl()},
        {glm::frustumRH_ZO(-0.1, 0.3, -0.2, 0.1, 0.5, 90.0), ClipSpace::direct3d()},
        {flip * glm::frustumRH_ZO(-10.0, 30.0, -20.0, 10.0, 90.0, 0.5), ClipSpace::vulkan().reversed()},
        {glm::orthoRH_NO(-1.0, 5.0, 2.0, 9.0, -4.0, 60.0), ClipSpace::opengl()},
        {flip * glm::orthoRH_ZO(-1.0, 5.0, 2.0, 9.0, 60.0, 0.0), ClipSpace::vulkan().reversed()},
        {glm::dmat4(1, 0, 0, 0, 0, 2, 0, 0, 0, 0, -1, -1, 0, 0, -0.5, 0), ClipSpace::opengl()},
        {infinite_reversed, ClipSpace::opengl().reversed()}};
    Camera<T> camera;
    for (const auto& [matrix, clip_space] : matrices) {
        CHECK(set_projection_matrix(camera, Mat4(matrix * 3.0), clip_space));
        CHECK(get_max_error(camera.projection(), matrix) < 30 * eps<T>);
        CHECK(get_max_error(camera.viewport(), {800, 600}) == 0);
    }
    CHECK_FALSE(get_far_plane(camera));

    const Camera<T> before = camera;
    const auto check_rejected = [&](const glm::dmat4& matrix, const char* word) {
        return is_error(set_projection_matrix(camera, Mat4(matrix), ClipSpace::opengl()), word);
    };
    glm::dmat4 oblique = plain, skewed = plain;
    oblique[0][2] = 0.3;
    skewed[1][0] = 0.3;
    CHECK(check_rejected(oblique, "oblique"));
    CHECK(check_rejected(skewed, "skewed"));
    CHECK(check_rejected(glm::perspectiveLH_NO(1.0, 1.5, 0.1, 50.0), "left-handed"));
    CHECK(check_rejected(glm::translate(plain, dvec3(0, 0, -0.5)), "view"));
    CHECK(check_rejected(flip * plain, "y does not point"));
    CHECK(check_rejected(glm::scale(plain, dvec3(-1, 1, 1)), "mirrored"));
    CHECK(check_rejected(infinite_reversed, "depth"));
    CHECK(check_rejected(glm::dmat4(make_nan()), "finite"));
    CHECK(are_identical(camera, before));
}

TEST_CASE_TEMPLATE("set_view_matrix takes OpenCV's axes: Y down and Z forward", T, float, double) {
    const glm::dmat4 opengl = glm::lookAtRH(dvec3(3, 2, 5), dvec3(0, 1, 0), dvec3(0.2, 1, 0));
    const glm::dmat4 opencv = glm::scale(glm::dmat4(1), dvec3(1, -1, -1)) * opengl;
    Camera<T> camera;
    CHECK(set_view_matrix(camera, glm::mat<4, 4, T>(opencv), Axes::opencv));
    CHECK(get_max_error(camera.view(), opengl) < 100 * eps<T>);
}

TEST_CASE_TEMPLATE("an imported projection follows a resize", T, float, double) {
    using Mat4 = glm::mat<4, 4, T>;
    Camera<T> camera;
    CHECK(set_projection_matrix(camera, Mat4(glm::perspectiveRH_NO(1.0, 4.0 / 3, 1.0, 9.0)), ClipSpace::opengl()));
    camera.set_viewport(300, 600);
    CHECK(get_max_error(camera.projection(), glm::perspectiveRH_NO(1.0, 0.5, 1.0, 9.0)) < 1e-5);
}

TEST_CASE_TEMPLATE("a singular camera matrix is rejected", T, float, double) {
    Camera<T> camera;
    const glm::mat<4, 3, T> equal_rows(1, 1, 0, 2, 2, 0, 0, 0, 1, 0, 0, 0);
    CHECK(is_error(set_camera_matrix(camera, equal_rows, 9, 9, PixelCenter::colmap), "singular"));
}

TEST_CASE_TEMPLATE("a projection that flattens depth is singular", T, float, double) {
    Camera<T> camera;
    glm::mat<4, 4, T> ortho(1);
    ortho[2][2] = 0;
    CHECK(is_error(set_projection_matrix(camera, ortho, ClipSpace::opengl()), "singular"));
}

TEST_CASE_TEMPLATE("a Gaussian-splatting projection imports with OpenCV's axes", T, float, double) {
    // X right, Y down and Z forward to a depth of 0..1 is glm's left-handed matrix.
    const glm::mat<4, 4, T> projection(glm::perspectiveLH_ZO(glm::radians(60.0), 1920.0 / 1080, 0.01, 100.0));
    Camera<T> camera;
    camera.set_viewport(1920, 1080);
    CHECK(is_error(set_projection_matrix(camera, projection, ClipSpace::vulkan()), "Axes::opencv"));
    CHECK(set_projection_matrix(camera, projection, ClipSpace::vulkan(), Axes::opencv));
    CHECK(set_view_matrix(camera, glm::mat<4, 4, T>(1), Axes::opencv));
    CHECK(get_max_error(project_to_pixel(camera, {1, 0.5, 4}), {1193.83, 656.91}) < 0.01);
    CHECK(get_max_error(camera.view_projection(), projection) < 1e-6);
}

TEST_CASE_TEMPLATE("any lens round-trips through a projection in OpenCV's axes", T, float, double) {
    Random random(320);
    for (int i = 0; i < 50; ++i) {
        const Camera<T> source = random.next_camera<T>();
        Camera<T> camera;
        camera.set_viewport(source.viewport());
        const glm::mat<4, 4, T> projection = glm::scale(source.projection(), V3<T>(1, -1, -1));
        CHECK(set_projection_matrix(camera, projection, source.clip_space(), Axes::opencv));
        CHECK(get_max_error(camera.projection(), source.projection()) < 1e-5);
    }
}

TEST_CASE_TEMPLATE("a skew is an error if it moves a corner by more than a quarter of a pixel", T, float, double) {
    for (const double cy : {540.0, 100.0, 2000.0}) {
        for (const double corner_shift : {0.24, -0.24, 0.26, -0.26, 1.0}) {
            const double focal_length = 5000;
            const double skew = corner_shift * focal_length / glm::max<double>(cy, 1080 - cy);
            const glm::mat<4, 3, T> matrix(focal_length, 0, 0, skew, focal_length, 0, 960, cy, 1, 0, 0, 0);
            Camera<T> camera;
            const Result result = set_camera_matrix(camera, matrix, 1920, 1080, PixelCenter::colmap);
            if (std::abs(corner_shift) < 0.25) CHECK(result);
            else CHECK(is_error(result, "skew"));
        }
    }
}

TEST_CASE_TEMPLATE("a pose matrix with NaN in its bottom row is rejected", T, float, double) {
    glm::mat<4, 4, T> matrix(1);
    matrix[1][3] = make_nan<T>();
    Camera<T> camera;
    CHECK(is_error(set_world_matrix(camera, matrix), "finite"));
    CHECK(is_error(set_view_matrix(camera, matrix), "finite"));
}

TEST_CASE("a world matrix gives its rotation, however much the scales of its axes differ") {
    const glm::dmat4 rotation = glm::rotate(glm::dmat4(1), 1.0, dvec3(1, 2, 3));
    for (const dvec3& scale : {dvec3(1, 1e93, 1e-126), dvec3(1e100, 1e-100, 1e-100), dvec3(1e-140, 1e140, 1e140)}) {
        Camerad camera;
        CHECK(set_world_matrix(camera, glm::scale(rotation, scale)));
        CHECK(get_max_error(camera.inverse_view(), rotation) < 1e-12);
    }
}

TEST_CASE("a view matrix gives its pose at any uniform scale") {
    const glm::dmat4 view = glm::lookAtRH(dvec3(3, 2, 5), dvec3(0), dvec3(0, 1, 0));
    for (const double scale : {1e120, 1e-120}) {
        Camerad camera;
        CHECK(set_view_matrix(camera, glm::scale(glm::dmat4(1), dvec3(scale)) * view));
        CHECK(get_max_error(camera.view(), view) < 1e-12);
    }
}

TEST_CASE_TEMPLATE("a matrix of Mitsuba or PyTorch3D has X left, Y up and Z forward", T, float, double) {
    Random random(390);
    for (int i = 0; i < 30; ++i) {
        // Mitsuba's look_at
        const dvec3 position = random.next_point(10), forward = random.next_direction();
        const dvec3 left = glm::normalize(glm::cross(dvec3(0, 1, 0), forward));
        const glm::dmat4 to_world(dvec4(left, 0), dvec4(glm::cross(forward, left), 0), dvec4(forward, 0),
                                  dvec4(position, 1));
        const glm::dmat4 expected = glm::lookAtRH(position, position + forward, dvec3(0, 1, 0));
        Camera<T> from_world_matrix, from_view_matrix;
        CHECK(set_world_matrix(from_world_matrix, glm::mat<4, 4, T>(to_world), Axes::pytorch3d));
        CHECK(set_view_matrix(from_view_matrix, glm::mat<4, 4, T>(glm::inverse(to_world)), Axes::pytorch3d));
        CHECK(get_max_error(from_world_matrix.view(), expected) < 1e-4);
        CHECK(get_max_error(from_view_matrix.view(), expected) < 1e-4);
    }
}

TEST_CASE_TEMPLATE("PyTorch3D's projection gives the pixels of its NDC", T, float, double) {
    // FoVPerspectiveCameras for a fov of 90 degrees and planes at 1 and 101, with its principal point at (0.2, 0.1).
    const glm::mat<4, 4, T> k({1, 0, 0, 0}, {0, 1, 0, 0}, {0.2, 0.1, 1.01, 1}, {0, 0, -1.01, 0});
    for (const dvec2& viewport : {dvec2(600, 600), dvec2(900, 600), dvec2(600, 900)}) {
        Camera<T> camera;
        camera.set_viewport(viewport);
        CHECK(set_projection_matrix(camera, k, ClipSpace::direct3d(), Axes::pytorch3d));
        CHECK(set_view_matrix(camera, glm::mat<4, 4, T>(1), Axes::pytorch3d));
        // NDC (0.45, 0.6) is that many half short sides to the left and up.
        CHECK(get_max_error(project_to_pixel(camera, {1, 2, 4}), viewport / 2.0 - dvec2(0.45, 0.6) * 300.0) < 1e-3);
        CHECK(get_max_error(camera.z_near(), 1) < 1e-5);
        CHECK(get_max_error(camera.z_far(), 101) < 1e-2);
    }
}

TEST_CASE_TEMPLATE("a projection from PyTorch3D's axes to an ordinary clip space is accepted", T, float, double) {
    const glm::dmat4 expected = glm::frustumRH_NO(-1.0, 2.0, -1.0, 0.5, 1.0, 50.0);
    Camera<T> camera;
    CHECK(set_projection_matrix(camera, glm::mat<4, 4, T>(glm::scale(expected, dvec3(-1, 1, -1))), ClipSpace::opengl(),
                                Axes::pytorch3d));
    CHECK(get_max_error(camera.projection(), expected) < 1e-5);
}

TEST_CASE("a tilted lens's matrix is rejected with the call that takes it") {
    glm::dmat4 tilted = glm::perspectiveRH_NO(1.0, 4.0 / 3, 1.0, 50.0);
    tilted[1][3] = 0.2;
    Camerad camera;
    CHECK(is_error(set_projection_matrix(camera, tilted, ClipSpace::opengl()), "set_camera_matrix"));

    const glm::dmat4 rows = glm::transpose(tilted);
    const glm::dmat3x4 pixel_rows((rows[0] + rows[3]) * 400.0, (rows[3] - rows[1]) * 300.0, rows[3]);
    CHECK(set_camera_matrix(camera, glm::transpose(pixel_rows), 800, 600, PixelCenter::colmap));
    const dvec3 expected = dvec4(1, 2, -5, 1) * pixel_rows;
    CHECK(get_max_error(project_to_pixel(camera, {1, 2, -5}), dvec2(expected) / expected.z) < 1e-6);
}
