// A model viewer over 100,000 boxes, which are culled every frame.
// A drag rotates about what it grabbed, a right or middle drag pans, the wheel zooms, and a click selects a box.
// F fits the selection; 1, 2 and 3 show the front, the top and the side; O switches between perspective and
// orthographic; B sets a bookmark and G goes there; Tab switches between orbiting and flying (WASD, E, Q, Shift).
#include "support/scene.hpp"
#include "support/window.hpp"

#include <eyepoint/batch.hpp>
#include <eyepoint/glfw.hpp>
#include <eyepoint/viewer.hpp>

using namespace eyepoint;

namespace {
void change_view(Window& window, Viewerf& viewer, Cameraf& bookmark) {
    if (window.is_pressed(GLFW_KEY_O)) viewer.set_orthographic(!viewer.goal().lens().is_orthographic());
    if (window.is_pressed(GLFW_KEY_1)) viewer.turn_to(deg(0), deg(0));
    if (window.is_pressed(GLFW_KEY_2)) viewer.turn_to(deg(0), deg(-90));
    if (window.is_pressed(GLFW_KEY_3)) viewer.turn_to(deg(90), deg(0));
    if (window.is_pressed(GLFW_KEY_B)) bookmark = viewer.goal();
    if (window.is_pressed(GLFW_KEY_G)) viewer.fly_to(bookmark);
}
} // namespace

int main(int argc, char** argv) {
    Window window(argc, argv);
    GlfwInput glfw(window.handle());
    const Scene scene(Scene::Style::model);
    std::vector<Block> town = make_town(317), drawn;
    town.resize(100000);
    std::vector<std::uint32_t> visible;
    std::optional<std::size_t> selection;

    Viewer viewer;
    Cameraf& camera = viewer.camera;
    camera.controls.speed = 30;
    viewer.orbit.controls.coast_half_life = 0.15f;
    viewer.show(compute_bounds(town));
    Cameraf bookmark({70, 55, 110}, {0, 0, 0});
    bookmark.set_focus({{0, 0, 0}, 0});
    viewer.fly_to(bookmark);

    while (window.advance_frame()) {
        const Input input = glfw.poll();
        const Rayf ray = camera.ray(input.cursor);
        const auto hit = pick(camera, input.cursor, town, &Block::box);
        const auto surface = hit.transform([&](const Hitf& nearest) { return ray.get_point(nearest.distance); });
        if (input.left.clicked) selection = hit.transform([](const Hitf& nearest) { return nearest.index; });

        if (window.is_pressed(GLFW_KEY_F)) viewer.fit(selection ? town[*selection].box : compute_bounds(town));
        change_view(window, viewer, bookmark);
        if (window.is_pressed(GLFW_KEY_TAB)) glfw.capture(!input.captured);
        if (input.captured) drive(camera, input, window.dt());
        else viewer.update(input, window.dt(), surface);

        const double start = glfwGetTime();
        cull(Frustum(camera), town, visible, &Block::box);
        const double cull_time = glfwGetTime() - start;

        drawn.clear();
        for (const std::uint32_t i : visible) {
            drawn.push_back(town[i]);
            if (i == selection) drawn.back().colour = {1.2, 0.2, 0.9};
        }
        scene.draw(camera.view(), camera.projection(), drawn);
        window.set_title("eyepoint viewer | visible {} of {} | cull {:.0f} us | {} {} fov {:.1f} | yaw {:.1f} pitch "
                         "{:.1f} | selected {} | {}",
                         visible.size(), town.size(), cull_time * 1e6, input.captured ? "flying" : "orbiting",
                         camera.lens().is_orthographic() ? "orthographic" : "perspective", camera.fov_y().degrees(),
                         camera.yaw().degrees(), camera.pitch().degrees(), selection ? int(*selection) : -1,
                         viewer.moving() ? "moving" : "idle");
    }
}
