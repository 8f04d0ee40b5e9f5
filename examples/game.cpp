// A third-person game camera. The mouse looks around, WASD runs, Space jumps, and the wheel sets the boom's length.
// Tab swaps the shoulder, C plays a cut scene that blends back, and Esc quits.
#include "support/level.hpp"
#include "support/scene.hpp"
#include "support/window.hpp"

#include <eyepoint/follow.hpp>
#include <eyepoint/glfw.hpp>
#include <eyepoint/path.hpp>
#include <eyepoint/transition.hpp>

#include <functional>

using namespace eyepoint;

namespace {
// A path from the live camera up around the player, and a blend back to that camera, around the moving player.
class CutScene {
public:
    void start(const Cameraf& live, const glm::vec3& player) {
        const auto make_view = [&](const glm::vec3& offset) {
            Cameraf view(player + offset, player);
            view.set_focus({player, 0});
            return view;
        };
        keys_ = {{0, live},
                 {1.5, make_view(live.front() * -6.0f + glm::vec3(0, 12, 0))},
                 {3, make_view(live.right() * 16.0f + glm::vec3(0, 14, 0))}};
        time_ = 0;
    }

    bool is_playing() const { return !keys_.empty() || !blend_.done(); }

    // Returns the camera to draw with.
    Cameraf update(const Cameraf& live, const glm::vec3& player, double dt) {
        if (!is_playing()) return live;
        shown_.set_viewport(live.viewport());
        time_ += dt;
        if (keys_.empty()) {
            blend_.set_goal(live, player);
            blend_.update(shown_, dt);
        } else if (play(shown_, keys_, time_) && time_ >= keys_.back().time) {
            keys_.clear();
            blend_ = Transition(shown_, live, 1, player);
        }
        return shown_;
    }

private:
    std::vector<Keyframef> keys_;
    Transitionf blend_;
    Cameraf shown_;
    double time_ = 0;
};

// Two bars at the centre of the framebuffer.
void draw_crosshair() {
    glm::ivec4 viewport(0);
    glGetIntegerv(GL_VIEWPORT, &viewport.x);
    glEnable(GL_SCISSOR_TEST);
    glClearColor(0.1f, 0.1f, 0.1f, 1);
    for (const glm::ivec2 half : {glm::ivec2(9, 1), glm::ivec2(1, 9)}) {
        glScissor(viewport.z / 2 - half.x, viewport.w / 2 - half.y, 2 * half.x, 2 * half.y);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    glDisable(GL_SCISSOR_TEST);
}
} // namespace

int main(int argc, char** argv) {
    Window window(argc, argv);
    GlfwInput glfw(window.handle());
    glfw.capture(true);
    const Scene scene;
    const Level level;
    Player player;
    CutScene cut_scene;

    Cameraf camera;
    camera.set_angles(deg(0), deg(-15));
    camera.controls.pitch_limit = deg(75);
    Follow follow;
    follow.controls.offset = {0.7, 0.2};
    follow.controls.dead_zone.y = 0.3f;     // a small hop does not move the view
    follow.controls.occlusion_delay = 0.2f; // nor does a pole that passes behind the player

    while (window.advance_frame()) {
        const Input input = glfw.poll();
        if (window.is_pressed(GLFW_KEY_TAB)) follow.controls.offset.x *= -1;
        if (window.is_pressed(GLFW_KEY_C) && !cut_scene.is_playing()) cut_scene.start(camera, player.head());
        follow.controls.distance = glm::clamp(follow.controls.distance - float(input.wheel) / 2, 2.5f, 10.0f);
        camera.set_viewport(input.viewport);
        camera.rotate(input.motion.x, input.motion.y);

        const glm::vec3 keys(input.keys.axes()), ahead = glm::cross(camera.world_up(), camera.right());
        const glm::vec3 direction = camera.right() * keys.x + ahead * keys.z;
        player.update(level, direction * (6 / glm::max(glm::length(direction), 1.0f)),
                      window.is_pressed(GLFW_KEY_SPACE), window.dt());
        follow.update(camera, player.head(), window.dt(), std::bind_front(&Level::cast_sphere, &level));
        const Cameraf shown = cut_scene.update(camera, player.head(), window.dt());

        std::vector<Block> blocks = level.blocks();
        const float boom = glm::distance(shown.position(), player.head());
        if (boom > 0.8f) blocks.push_back({player.box(), {1.2, 0.2, 0.9}}); // or else the player would fill the image
        scene.draw(shown.view(), shown.projection(), blocks);
        if (!cut_scene.is_playing()) draw_crosshair();
        window.set_title("eyepoint game | {} | x {:.2f} y {:.2f} z {:.2f} | yaw {:.1f} | boom {:.2f} | head {:.2f}",
                         cut_scene.is_playing() ? "cut scene" : "playing", shown.position().x, shown.position().y,
                         shown.position().z, shown.yaw().degrees(), boom, player.head().y);
    }
}
