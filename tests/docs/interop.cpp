// The recipes of interop.md, against the projection that each source defines.
#include "context.hpp"

#include <eyepoint/interop.hpp>

namespace {
// A camera's pose with Y down and Z forward, and a point that it sees.
const glm::dquat source_rotation = glm::angleAxis(0.7, glm::normalize(dvec3(1, 2, 3))); // world to camera
const dvec3 source_translation(0.3, -0.2, 5);
const glm::dmat4 opencv_view = glm::translate(glm::dmat4(1), source_translation) * glm::mat4_cast(source_rotation);
const glm::dmat4 opengl_view = glm::scale(glm::dmat4(1), dvec3(1, -1, -1)) * opencv_view;
const dvec3 world_point(0.8, 0.5, -0.4);
const dvec3 camera_point = source_rotation * world_point + source_translation;
const dvec2 image_point = dvec2(camera_point) / camera_point.z;

constexpr double fx = 900, fy = 880, cx = 630, cy = 370;
const dvec2 pinhole_pixel = image_point * dvec2(fx, fy) + dvec2(cx, cy);
const dvec2 image_center(640, 360);

// The matrix as an array of rows.
template <std::size_t Size> auto to_rows(const glm::dmat4& matrix) {
    std::array<std::array<double, Size>, Size> rows{};
    for (std::size_t i = 0; i < Size * Size; ++i) rows[i / Size][i % Size] = matrix[int(i % Size)][int(i / Size)];
    return rows;
}

template <class T> double get_pixel_error(const Camera<T>& camera, const dvec2& expected) {
    return is_in_view(camera, world_point) ? get_max_error(project_to_pixel(camera, world_point), expected)
                                           : huge_error;
}
} // namespace

TEST_CASE_FIXTURE(Context, "a COLMAP image has its pinhole pixels") {
    const double qw = source_rotation.w, qx = source_rotation.x, qy = source_rotation.y, qz = source_rotation.z;
    const double tx = source_translation.x, ty = source_translation.y, tz = source_translation.z;
    const auto show_error = [](const std::string& message) { FAIL_CHECK(message); };
#include <interop/colmap.inc>
    CHECK(get_pixel_error(camera, pinhole_pixel) < 1e-9);
}

TEST_CASE_FIXTURE(Context, "an OpenCV calibration has its pinhole pixels, plus 0.5") {
    // NOLINTBEGIN(readability-identifier-naming): OpenCV's names
    const double K[3][3] = {{fx, 0, cx}, {0, fy, cy}, {0, 0, 1}};
    const auto R = to_rows<3>(opencv_view);
    // NOLINTEND(readability-identifier-naming)
    const dvec3 t = source_translation;
#include <interop/opencv.inc>
    CHECK(get_pixel_error(camera, pinhole_pixel + 0.5) < 1e-9);
}

RECIPE_CASE("glTF cameras have the projections of the specification") {
    const double yfov = 0.8, znear = 0.05, xmag = 3.2, ymag = 1.8;
    const std::optional<double> zfar = 100, aspect_ratio;
    const glm::dmat4 node = glm::scale(glm::inverse(opengl_view), dvec3(2));
    const double* const node_matrix = glm::value_ptr(node);
    {
#include <interop/gltf.inc>
        CHECK(get_pixel_error(camera, image_center + image_point * (360 / std::tan(yfov / 2))) < 0.01);
    }
#include <interop/gltf_2.inc>
    CHECK(get_pixel_error(camera, image_center + dvec2(camera_point) * image_center / dvec2(xmag, ymag)) < 0.01);
}

TEST_CASE_FIXTURE(Context, "a NeRF frame has its horizontal field of view") {
    const double camera_angle_x = 2 * std::atan(640 / fx);
    const auto transform_matrix = to_rows<4>(glm::inverse(opengl_view));
#include <interop/nerf.inc>
    CHECK(get_pixel_error(camera, image_center + image_point * fx) < 1e-9);
}

TEST_CASE_FIXTURE(Context, "a Gaussian-splatting camera has its pinhole pixels") {
    const auto R = to_rows<3>(glm::inverse(opencv_view)); // NOLINT(readability-identifier-naming)
    const dvec3 t(glm::inverse(opencv_view)[3]);
#include <interop/gaussian_splatting.inc>
    CHECK(get_pixel_error(camera, image_center + image_point * dvec2(fx, fy)) < 1e-9);
}

TEST_CASE_FIXTURE(Context, "a Blender lens spans its sensor's width, moved by its shift") {
    const double lens_mm = 50, sensor_mm = 36, shift_x = 0.1, shift_y = 0.05;
#include <interop/blender_and_lenses_in_millimetres.inc>
    // A positive shift moves the frame right or up.
    CHECK(get_max_error(project_to_pixel(camera, {18 + 3.6, 1.8, -50}), {1280, 360}) < 1e-9);
}

RECIPE_CASE("a camera matrix replaces imported view and projection matrices") {
    const glm::mat4 their_view(opengl_view), their_projection = glm::perspective(0.8f, 1280.0f / 720, 0.5f, 90.0f);
    const glm::dmat3 calibration(fx, 0, 0, 0, fy, 0, cx, cy, 1);
    const glm::mat4x3 their_camera_matrix(calibration * glm::dmat4x3(opencv_view) * -3.0);
#include <interop/matrices.inc>
    CHECK(get_pixel_error(camera, pinhole_pixel + 0.5) < 0.01);
    CHECK(get_max_error(glm::vec2(camera.z_near(), camera.z_far()), {0.5, 90}) < 0.01);
}

RECIPE_CASE("matrices with OpenCV's axes are imported") {
    const glm::mat4 their_view(opencv_view), their_projection = glm::perspectiveLH_ZO(0.8f, 1280.0f / 720, 0.5f, 90.0f);
#include <interop/matrices_2.inc>
    CHECK(get_max_error(camera.view_projection(), their_projection * their_view) < 1e-4);
}

RECIPE_CASE("matrices with PyTorch3D's axes are imported") {
    const glm::mat4 their_view(glm::scale(glm::dmat4(1), dvec3(-1, -1, 1)) * opencv_view);
    const glm::mat4 their_projection = glm::perspectiveLH_ZO(0.8f, 1.0f, 0.5f, 90.0f); // its default aspect_ratio
#include <interop/mitsuba_and_pytorch3d.inc>
    CHECK(get_pixel_error(camera, image_center + image_point * (360 / std::tan(0.4))) < 0.01);
}

RECIPE_CASE("an OpenXR view has its four angles at the image's edges") {
    const glm::quat rotation(glm::quat_cast(glm::inverse(opengl_view)));
    struct {
        struct {
            glm::quat orientation;
            glm::vec3 position;
        } pose;
        struct {
            float left, right, up, down;
        } fov;
    } const view{{rotation, {1, 2, 3}}, {-0.9f, 0.7f, 0.8f, -0.6f}};
#include <interop/openxr.inc>
    const auto get_pixel = [&](float x_angle, float y_angle) {
        return project_to_pixel(camera,
                                dvec3(position + rotation * glm::vec3(std::tan(x_angle), std::tan(y_angle), -1)));
    };
    CHECK(get_max_error(get_pixel(left, up), {0, 0}) < 0.01);
    CHECK(get_max_error(get_pixel(right, down), {1280, 720}) < 0.01);
}

RECIPE_CASE("exported intrinsics and extrinsics give the camera's pixels") {
#include <interop/export.inc>
    CHECK(k.has_value() == !is_orthographic);
    CHECK(get_metres(glm::vec3(world_from_camera[3]), to_world({3, 4, 14})) < 1e-5);
    if (!k) return;
    const glm::vec3 point = rotation * model_max + translation;
    const glm::vec2 pixel = glm::vec2(point) / point.z * glm::vec2(k->fx, k->fy) + glm::vec2(k->cx, k->cy) + 0.5f;
    CHECK(get_max_error(pixel, project_with_matrix(camera.view_projection(), model_max, input.viewport)) < 0.01);
}
