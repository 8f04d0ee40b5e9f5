// Cascaded sun shadows, reflecting water and temporal anti-aliasing: 1, 2 and 3 switch them off and on.
// WASD, E and Q move, a right drag looks around, the wheel zooms, and Esc quits.
#include "support/passes.hpp"
#include "support/window.hpp"

#include <eyepoint/batch.hpp>
#include <eyepoint/glfw.hpp>
#include <eyepoint/shader.hpp>
#include <eyepoint/shadows.hpp>
#include <eyepoint/views.hpp>

using namespace eyepoint;

namespace {
const std::vector<Block> town = make_harbour();
const Boxf town_bounds = compute_bounds(town);
const glm::vec3 sunlight(-0.5, -0.55, -0.62); // its direction of travel
const Planef water = Planef::through({0, 0, 0}, {0, 1, 0});

std::vector<Block> find_visible_blocks(const Frustumf& frustum) {
    std::vector<std::uint32_t> visible;
    cull(frustum, town, visible, &Block::box);
    std::vector<Block> blocks;
    blocks.reserve(visible.size());
    for (const std::uint32_t i : visible) blocks.push_back(town[i]);
    return blocks;
}

void draw_shadows(Passes& passes, const Cameraf& camera) {
    for (int i = 0; i < Passes::cascades; ++i) {
        const float from = i == 0 ? 0 : cascade_split(1.0f, 220, i, Passes::cascades);
        const float to = cascade_split(1.0f, 220, i + 1, Passes::cascades);
        Cameraf light;
        if (fit_cascade(light, camera, from, to, sunlight, Passes::shadow_size, town_bounds))
            passes.draw_shadow_map(i, make_uniforms(light), find_visible_blocks(Frustum(light)));
    }
}

void draw_reflection(Passes& passes, const Cameraf& camera) {
    Cameraf mirror = camera;
    if (!reflect(mirror, water)) return;
    if (const auto projection = oblique_projection(mirror, water)) { // or else no water is in view
        CameraUniforms uniforms = make_uniforms(mirror);
        uniforms.view_projection = *projection * mirror.view();
        passes.draw_reflection(uniforms, find_visible_blocks(Frustum(uniforms.view_projection, mirror.clip_space())));
    }
}
} // namespace

int main(int argc, char** argv) {
    Window window(argc, argv);
    GlfwInput glfw(window.handle());
    Passes passes(sunlight);
    bool shadows = true, reflections = true, anti_aliasing = true;

    Cameraf camera({0, 10, 52}, {12, 2, 10});
    camera.set_fov(deg(50));
    camera.set_clip_planes(0.3f, 3000.0f);
    camera.controls.speed = 12;
    camera.controls.half_life = 0.1f;

    for (std::size_t frame = 0; window.advance_frame(); ++frame) {
        if (window.is_pressed(GLFW_KEY_1)) shadows = !shadows;
        if (window.is_pressed(GLFW_KEY_2)) reflections = !reflections;
        if (window.is_pressed(GLFW_KEY_3)) anti_aliasing = !anti_aliasing;
        const Input input = glfw.poll();
        const Cameraf previous = camera;
        drive(camera, input, window.dt());
        if (!passes.begin_frame(input.framebuffer)) continue;

        Cameraf jittered = camera;
        if (anti_aliasing) jitter(jittered, halton(frame), glm::vec2(input.framebuffer));
        if (shadows) draw_shadows(passes, camera);
        if (reflections) draw_reflection(passes, jittered);
        passes.draw_view(make_uniforms(jittered), find_visible_blocks(Frustum(jittered)));
        passes.present(anti_aliasing ? std::optional(make_uniforms(camera, previous)) : std::nullopt);

        window.set_title("eyepoint effects | shadows {} | water {} | anti-aliasing {} | yaw {:.1f}", int(shadows),
                         int(reflections), int(anti_aliasing), camera.yaw().degrees());
    }
}
