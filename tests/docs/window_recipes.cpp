// The recipes that need a window, which are only compiled. The tests in ../window run the same calls.
#include "context.hpp"

#include <includes.hpp>

namespace {
[[maybe_unused]] void compile_window_recipes(GLFWwindow* window, SDL_Window* sdl_window, Cameraf camera, bool running,
                                             double dt, const glm::vec3& model_min, const glm::vec3& model_max,
                                             void (*draw_scene)(const glm::mat4&),
                                             GLuint (*draw_to_texture)(const Cameraf&, const glm::ivec2&)) {
    // clang-format off
    {
#include <editor/a_view_inside_a_panel.inc>
#include <editor/a_view_inside_a_panel.frame.inc>
    }
    {
#include <fly-camera/editing_a_camera_in_dear_imgui.inc>
    }
    {
#include <input/mouse_keyboard_and_touch_input.inc>
    }
    {
#include <input/sdl_and_glfw_beside_dear_imgui.inc>
    }
    {
#include <viewer/orbit_controls_and_a_model_viewer.inc>
    }
    // clang-format on
}
} // namespace
