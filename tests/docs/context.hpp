// What the snippets in the docs take from the reader's program.
#pragma once

#include <epoxy/gl.h>
#include <eyepoint/follow.hpp>
#include <eyepoint/frustum.hpp>
#include <eyepoint/glfw.hpp>
#include <eyepoint/shader.hpp>
#include <eyepoint/viewer.hpp>

#include <algorithm>
#include <cstdio>
#include <string>
#include <vector>

// A snippet may declare what the Context has too, and leave its result to the reader.
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wshadow"
#pragma GCC diagnostic ignored "-Wunused-variable"
#pragma GCC diagnostic ignored "-Wunused-but-set-variable"
#endif

struct Context {
    eyepoint::Cameraf camera, previous_camera;
    eyepoint::Orbitf orbit;
    eyepoint::Transitionf transition;
    eyepoint::Viewerf viewer;
    eyepoint::Followf follow;

    // The window and its input
    int width, height;
    double dt, mouse_dx, mouse_dy, scroll, cursor_x, cursor_y;
    struct GLFWwindow* window;
    struct SDL_Window* sdl_window;
    bool running;
    enum Key { W, A, S, D };
    static bool held(Key);
    eyepoint::GlfwInput glfw;
    eyepoint::Input input;
    eyepoint::Pane pane;
    glm::dvec2 left_stick, right_stick;
    double seconds, shake;
    std::size_t frame;

    // The scene
    GLint location;
    GLuint uniform_buffer;
    glm::vec3 model_min, model_max, player_position, picked_point, offset;
    std::vector<glm::vec3> points;
    glm::quat vehicle_rotation;
    glm::mat4 model_matrix;
    std::vector<eyepoint::Boxf> boxes;
    struct Object {
        eyepoint::Spheref bounds;
        glm::mat4 transform;
    };
    std::vector<Object> objects;
    glm::dvec3 tile_origin;
    static void draw(std::uint32_t index);
    static void draw_scene(const glm::mat4& clip_from_world);
    static void draw_pass(const eyepoint::CameraUniforms& uniforms, const eyepoint::Frustumf& frustum);
    static void draw_shadow_map(int index, const eyepoint::Cameraf& light);
    static void draw_cube(const glm::mat4& clip_from_cube);
    glm::mat4 shadow_matrices[4], reflection_matrix;
    float texel_sizes[4];
    std::string your_code;
    static GLuint draw_to_texture(const eyepoint::Cameraf& camera, const glm::ivec2& size);
    static std::optional<float> sphere_cast(const eyepoint::Rayf& ray, float radius, float max_distance);
    static void select(std::size_t index);
    static void outline(const glm::vec2& corner, const glm::vec2& opposite_corner);

    // The contents of files, and OpenXR's view
    double fx, fy, cx, cy, qw, qx, qy, qz, tx, ty, tz;
    double yfov, znear, xmag, ymag, camera_angle_x, lens_mm, sensor_mm, shift_x, shift_y;
    glm::mat4 their_view, their_projection;
    glm::mat4x3 their_camera_matrix;
    std::optional<double> zfar, aspect_ratio;
    double node_matrix[16], transform_matrix[4][4], K[3][3], R[3][3], t[3];
    struct {
        struct {
            struct {
                float x, y, z, w;
            } orientation;
            struct {
                float x, y, z;
            } position;
        } pose;
        struct {
            float angleLeft, angleRight, angleUp, angleDown;
        } fov;
    } view;
};
