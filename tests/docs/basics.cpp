// The recipes of the README, and of the pages on the fly camera, conventions, clip planes, clip spaces and input.
#include "context.hpp"

namespace {
enum Key { W, A, S, D };

// Records what a recipe passes to glUniformMatrix4fv.
const glm::mat4& capture_uniform_matrix() {
    static glm::mat4 matrix;
    glUniformMatrix4fv = [](GLint, GLsizei, GLboolean, const GLfloat* values) { matrix = glm::make_mat4(values); };
    return matrix;
}
} // namespace

RECIPE_CASE("the README's fly camera uploads glm's matrices") {
    const glm::mat4& uploaded = capture_uniform_matrix();
    const GLint location = 0;
    const auto held = [](Key key) { return key == W; };
#include <README/eyepoint.inc>
    for (int frame = 0; frame < count_frames(1); ++frame) {
#include <README/eyepoint.frame.inc>
    }
    const glm::dmat4 view = glm::lookAt(dvec3(0, 0, 2.5), dvec3(0), dvec3(0, 1, 0));
    CHECK(get_max_error(uploaded, glm::perspective(glm::radians(60.0), 1280.0 / 720, 0.1, 1000.0) * view) < 1e-4);
}

RECIPE_CASE("the README's viewer centres the model") {
    struct {
        Input input;
        Input poll() const { return input; }
    } const glfw{input};
    glm::mat4 drawn(0);
    const auto draw_scene = [&](const glm::mat4& matrix) { drawn = matrix; };
#include <README/optional_headers.inc>

#include <README/optional_headers.frame.inc>
    CHECK(get_max_error(project_with_matrix(drawn, boxes[1].center(), input.viewport), {640, 360}) < 0.1);
    CHECK(is_box_in_view(viewer.camera, {model_min, model_max}));
}

RECIPE_CASE("the tutorial settings give a tutorial camera's matrices") {
    const auto held = [](Key key) { return key == D; };
    mouse_dx = 300;
    mouse_dy = -100;
    scroll = -3; // it cannot widen the view beyond 45 degrees
#include <from-a-tutorial-camera/replacing_a_tutorial_camera.inc>

#include <from-a-tutorial-camera/replacing_a_tutorial_camera.frame.inc>
    const double yaw = glm::radians(-90 + 30.0), pitch = glm::radians(10.0);
    const dvec3 front(std::cos(yaw) * std::cos(pitch), std::sin(pitch), std::sin(yaw) * std::cos(pitch)), up(0, 1, 0);
    const dvec3 position = dvec3(0, 0, 3) + glm::normalize(glm::cross(front, up)) * (2.5 * dt);
    CHECK(get_max_error(view, glm::lookAt(position, position + front, up)) < 1e-5);
    CHECK(get_max_error(projection, glm::perspective(glm::radians(45.0), 1280.0 / 720, 0.1, 100.0)) < 1e-5);
}

RECIPE_CASE("accumulation restarts only when the camera has moved") {
    int sample_count = 0;
#include <fly-camera/detecting_a_moved_camera.inc>
    for (int frame = 0; frame < 10; ++frame) {
        if (frame == 6) camera.rotate(5, 0);
        camera.update(dt);
#include <fly-camera/detecting_a_moved_camera.frame.inc>
        ++sample_count;
    }
    CHECK(sample_count == 4);
}

RECIPE_CASE("a fixed timestep shows uniform motion, one step late") {
    const glm::vec3 start = camera.position();
    camera.set_move_held(Direction::right, true);
#include <fly-camera/a_fixed_timestep.inc>
    for (int frame = 1; frame <= count_frames(1); ++frame) {
#include <fly-camera/a_fixed_timestep.frame.inc>
        CHECK(get_max_error(get_metres(shown.position(), start), 2.5 * std::fmax(frame * dt - 0.02, 0)) < 1e-4);
    }
}

RECIPE_CASE("a collision stops the camera at the wall") {
    camera.set_position(boxes[1].center());
    camera.set_angles({}, {});
    camera.set_move_held(Direction::forward, true);
    for (int frame = 0; frame < count_frames(2); ++frame) {
#include <fly-camera/collisions.inc>
    }
    CHECK(get_metres(camera.position(), to_world({0, 1, -1})) < 1e-5);
    CHECK(get_metres(camera.velocity(), glm::vec3(0)) < 1e-5);
}

RECIPE_CASE("fast mouse motion stops at the yaw and pitch limits") {
    for (const double sign : {1, -1}) {
        mouse_dx = mouse_dy = 150 * sign;
        for (int frame = 0; frame < 60; ++frame) {
            const double previous_yaw = camera.yaw().degrees();
#include <fly-camera/limits_on_yaw_and_pitch.inc>
            CHECK(std::abs(camera.yaw().degrees() - previous_yaw) < 15.001);
        }
        CHECK(get_max_error(camera.yaw(), -170 * sign) < 1e-9);
        CHECK(get_max_error(camera.pitch(), sign > 0 ? -20 : 45) < 1e-9);
    }
}

RECIPE_CASE("damped mouse look halves the remaining angle in each half-life") {
    camera.set_angles({}, {});
#include <fly-camera/damped_mouse_look.inc>
    for (int frame = 1; frame <= count_frames(0.5); ++frame) {
        mouse_dx = frame == 1 ? -200 : 0;
#include <fly-camera/damped_mouse_look.frame.inc>
        CHECK(get_max_error(camera.yaw(), 20 * (1 - std::exp2(-frame * dt / 0.03))) < 1e-6);
    }
}

TEST_CASE("a Z-up camera has glm's view matrix") {
#include <conventions/z_up_and_other_world_ups.inc>
    CHECK(get_max_error(camera.view(), glm::lookAt(dvec3(0, -5, 2), dvec3(0), dvec3(0, 0, 1))) < 1e-5);
}

TEST_CASE_FIXTURE(Context, "an invalid fov gives the message that the manual shows") {
    std::string message;
    const auto show_error = [&](const char* text) { message = text; };
#include <conventions/errors.inc>
    CHECK(message == "fov_y must be between 0 and 180 degrees");
}

RECIPE_CASE("clearing the scene and the fixed planes gives the default far plane") {
    camera.set_clip_planes(1, 2.0f);
#include <clip-planes/recipes.inc>
    CHECK(result);
    CHECK(camera.z_far() == 1000);
}

RECIPE_CASE("the reverse-Z state passes nearer fragments at any distance") {
    static double clear_depth;
    static GLenum depth_function, depth_mode;
    glClipControl = [](GLenum, GLenum mode) { depth_mode = mode; };
    glClearDepth = [](GLdouble depth) { clear_depth = depth; };
    glDepthFunc = [](GLenum function) { depth_function = function; };
#include <clip-spaces/reverse_z_with_an_infinite_far_plane.inc>
    const auto get_buffer_depth = [&](float distance) {
        return double(camera.project(camera.position() + camera.front() * distance).value_or(glm::vec3(-1)).z);
    };
    CHECK(depth_mode == GL_ZERO_TO_ONE);
    CHECK(depth_function == GL_GREATER);
    CHECK(get_buffer_depth(1e7f) > clear_depth);
    CHECK(get_buffer_depth(1e6f) > get_buffer_depth(1e7f));
}

TEST_CASE("a tile on the Earth's surface is drawn with the precision of one at the origin") {
    const glm::mat4& uploaded = capture_uniform_matrix();
    const GLint location = 0;
    const dvec3 tile_origin(6378137.01, 2, -1);
#include <clip-spaces/large_worlds.inc>
    const double focal_length = 300 / std::tan(glm::radians(30.0));
    CHECK(get_max_error(project_with_matrix(uploaded, {0, 0, 0}, {800, 600}), {400 + 0.01 * focal_length, 300}) < 1e-3);
}

RECIPE_CASE("collected wheel events zoom a viewer") {
    run_viewer_until_idle();
    const Cameraf before = viewer.camera;
    const auto get_size = [&](const Cameraf& view) {
        return glm::distance(project_to_pixel(view, dvec3(boxes[1].min)), project_to_pixel(view, dvec3(boxes[1].max)));
    };
    cursor_x = 640;
    cursor_y = 360;
    scroll = 3;
#include <input/any_toolkit.inc>

#include <input/any_toolkit.frame.inc>
    run_viewer_until_idle();
    CHECK(get_size(viewer.camera) > 1.2 * get_size(before));
}

RECIPE_CASE("edited bindings rotate by a left drag with Alt") {
    const Angle yaw = camera.yaw();
    orbit.controls.half_life = 0;
    input.modifiers.alt = true;
    input.left = {.held = true, .drag = {100, 0}};
#include <input/bindings.inc>
    CHECK(camera.yaw() < yaw - deg(5));
}
