// Fly through a town with camera.hpp alone.
// WASD moves, E and Q rise and sink, the mouse looks, the wheel zooms, and Esc quits.
#include "support/scene.hpp"
#include "support/window.hpp"

#include <eyepoint/camera.hpp>

#include <optional>

using eyepoint::Direction;

namespace {
eyepoint::Camera camera({13, 9, 31}, {0, 2, 0}); // position, target
std::optional<glm::dvec2> last_cursor;           // empty when the next position may be a jump

void on_cursor(GLFWwindow* /*window*/, double x, double y) {
    if (last_cursor) camera.rotate(x - last_cursor->x, y - last_cursor->y);
    last_cursor = {x, y};
}
void on_scroll(GLFWwindow* /*window*/, double /*x*/, double y) { camera.zoom(y); }
void on_return(GLFWwindow* /*window*/, int returned) {
    if (returned == GLFW_TRUE) last_cursor.reset();
}
} // namespace

int main(int argc, char** argv) {
    Window window(argc, argv);
    const Scene scene;
    const std::vector<Block> town = make_town(8);

    if (glfwRawMouseMotionSupported() == GLFW_TRUE) glfwSetInputMode(window.handle(), GLFW_RAW_MOUSE_MOTION, GLFW_TRUE);
    glfwSetInputMode(window.handle(), GLFW_CURSOR, GLFW_CURSOR_DISABLED);
    glfwSetCursorPosCallback(window.handle(), on_cursor);
    glfwSetScrollCallback(window.handle(), on_scroll);
    glfwSetCursorEnterCallback(window.handle(), on_return);
    glfwSetWindowFocusCallback(window.handle(), on_return);
    camera.controls.speed = 10;
    camera.controls.half_life = 0.05f;

    while (window.advance_frame()) {
        camera.set_viewport(window.size());
        if (window.is_held(GLFW_KEY_W)) camera.move(Direction::forward);
        if (window.is_held(GLFW_KEY_S)) camera.move(Direction::backward);
        if (window.is_held(GLFW_KEY_A)) camera.move(Direction::left);
        if (window.is_held(GLFW_KEY_D)) camera.move(Direction::right);
        if (window.is_held(GLFW_KEY_E)) camera.move(Direction::up);
        if (window.is_held(GLFW_KEY_Q)) camera.move(Direction::down);
        camera.update(window.dt());

        scene.draw(camera.view(), camera.projection(), town);

        const glm::vec3 at = camera.position();
        window.set_title(
            "eyepoint fly | x {:.2f} y {:.2f} z {:.2f} | yaw {:.1f} pitch {:.1f} | fov {:.1f} aspect {:.2f}", at.x,
            at.y, at.z, camera.yaw().degrees(), camera.pitch().degrees(), camera.fov_y().degrees(), camera.aspect());
    }
}
