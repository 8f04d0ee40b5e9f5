// What the manual's recipes take from the reader's program, in each of several setups.
#pragma once

#include "../unit/support.hpp"

#include <epoxy/gl.h>
#include <eyepoint/follow.hpp>
#include <eyepoint/frustum.hpp>
#include <eyepoint/viewer.hpp>

#include <string>

// The recipes link to instantiations.cpp.
#include <building/compile_time.inc>

// A recipe may declare what the Context has too, and leave its result to the reader.
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wshadow"
#pragma GCC diagnostic ignored "-Wunused-variable"
#pragma GCC diagnostic ignored "-Wunused-but-set-variable"
#endif

struct Setup {
    std::string_view name;
    bool is_orthographic = false;
    bool is_z_up = false;
    float unit = 1; // in a metre
    int frame_rate = 60;
};

inline constexpr Setup setups[] = {{.name = "default"},
                                   {.name = "orthographic", .is_orthographic = true},
                                   {.name = "Z-up", .is_z_up = true},
                                   {.name = "millimetres", .unit = 1000},
                                   {.name = "144 Hz", .frame_rate = 144}};

struct Context : Setup {
    explicit Context(const Setup& setup = {}) : Setup(setup) {
        camera.set_viewport(input.viewport);
        camera.controls.speed *= unit;
        if (is_orthographic) CHECK(camera.set_lens(Lensf::orthographic(12 * unit)));
        camera.set_scene(model_min, model_max);
        viewer.camera = camera;
        viewer.show({model_min, model_max});
    }

    // Converts from metres with Y up.
    glm::vec3 to_world(const glm::vec3& point) const {
        return (is_z_up ? glm::vec3(point.x, -point.z, point.y) : point) * unit;
    }
    Boxf make_box(const glm::vec3& corner, const glm::vec3& opposite_corner) const {
        return {glm::min(to_world(corner), to_world(opposite_corner)),
                glm::max(to_world(corner), to_world(opposite_corner))};
    }
    double get_metres(const glm::vec3& a, const glm::vec3& b) const { return double(glm::distance(a, b) / unit); }
    int count_frames(double seconds) const { return int(std::lround(seconds * frame_rate)); }

    void run_viewer_until_idle() {
        const Input no_events{.viewport = input.viewport};
        for (int frame = 0; frame < 5; ++frame) viewer.update(no_events, 2);
        CHECK_FALSE(viewer.moving());
    }

    // The window and its input
    int width = 1280, height = 720;
    Input input{.viewport = {width, height}, .framebuffer = {2 * width, 2 * height}};
    double dt = 1.0 / frame_rate, mouse_dx = 0, mouse_dy = 0, scroll = 0, cursor_x = 0, cursor_y = 0;

    // The scene: three boxes in a row, on the ground
    glm::vec3 world_up = to_world({0, 1, 0}) / unit;
    std::vector<Boxf> boxes{make_box({-5, 0, -1}, {-3, 2, 1}), make_box({-1, 0, -1}, {1, 2, 1}),
                            make_box({3, 0, -1}, {5, 2, 1})};
    glm::vec3 model_min = glm::min(boxes[0].min, boxes[2].min), model_max = glm::max(boxes[0].max, boxes[2].max);
    glm::vec3 player_position = to_world({0, 1, 3});

    Cameraf camera{to_world({3, 4, 14}), to_world({0, 1, 0}), world_up};
    Orbitf orbit{to_world({0, 1, 0})};
    Viewerf viewer;
    Followf follow;
};

// A test case that runs as a member function of a Context, once for each setup.
#define RECIPE_CASE(description) RECIPE_CASE_OF_TYPE(DOCTEST_ANONYMOUS(Recipe), description)
#define RECIPE_CASE_OF_TYPE(Type, description)                                                                         \
    namespace {                                                                                                        \
    struct Type : Context {                                                                                            \
        using Context::Context;                                                                                        \
        void run_case();                                                                                               \
    };                                                                                                                 \
    }                                                                                                                  \
    TEST_CASE(description) {                                                                                           \
        for (const Setup& setup : setups) {                                                                            \
            INFO(std::string(setup.name));                                                                             \
            Type(setup).run_case();                                                                                    \
        }                                                                                                              \
    }                                                                                                                  \
    void Type::run_case()

// The pixel of a world point under a matrix to OpenGL's clip space.
inline dvec2 project_with_matrix(const glm::mat4& clip_from_world, const glm::vec3& point, const dvec2& viewport) {
    const dvec4 clip = glm::dmat4(clip_from_world) * dvec4(point, 1);
    return (dvec2(clip.x, -clip.y) / clip.w + 1.0) / 2.0 * viewport;
}

template <class T> bool is_box_in_view(const Camera<T>& camera, const Box<T>& box) {
    for (int i = 0; i < 8; ++i)
        if (!is_in_view(camera, get_corner(box, i))) return false;
    return true;
}
