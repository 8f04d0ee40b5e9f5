// Cascaded sun shadows, reflecting water and temporal anti-aliasing: 1, 2 and 3 switch them off and on.
// 4 switches to reverse-Z and back, which must not change the image.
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
        light.set_clip_space(camera.clip_space());
        if (fit_cascade(light, camera, from, to, sunlight, Passes::shadow_size, town_bounds))
            passes.draw_shadow_map(i, make_uniforms(light), make_texture_matrix(light),
                                   find_visible_blocks(Frustum(light)));
    }
}

void draw_reflection(Passes& passes, const Cameraf& camera) {
    Cameraf mirror = camera;
    if (!reflect(mirror, water)) return;
    const CameraUniforms uniforms = make_uniforms(mirror, {.clip_plane = water});
    passes.draw_reflection(uniforms, make_texture_matrix(mirror),
                           find_visible_blocks(Frustum(uniforms.view_projection, mirror.clip_space())));
}
} // namespace

int main(int argc, char** argv) {
    Window window(argc, argv);
    GlfwInput glfw(window.handle());
    Passes passes(sunlight);
    bool shadows = true, reflections = true, anti_aliasing = true, reverse_z = false;

    Cameraf camera({0, 10, 52}, {12, 2, 10});
    camera.set_fov(deg(50));
    camera.set_clip_planes(0.3f, 3000.0f);
    camera.controls.speed = 12;
    camera.controls.half_life = 0.1f;

    for (std::size_t frame = 0; window.advance_frame(); ++frame) {
        if (window.is_pressed(GLFW_KEY_1)) shadows = !shadows;
        if (window.is_pressed(GLFW_KEY_2)) reflections = !reflections;
        if (window.is_pressed(GLFW_KEY_3)) anti_aliasing = !anti_aliasing;
        if (window.is_pressed(GLFW_KEY_4) && Passes::supports_reverse_z()) reverse_z = !reverse_z;
        camera.set_clip_space(reverse_z ? ClipSpace::opengl().reversed() : ClipSpace::opengl());
        const Input input = glfw.poll();
        const Cameraf previous = camera;
        drive(camera, input, window.dt());
        if (!passes.begin_frame(input.framebuffer, reverse_z)) continue;

        const PassOptionsf options{.previous = previous,
                                   .jitter = anti_aliasing ? halton(frame) : glm::vec2(0),
                                   .framebuffer = glm::vec2(input.framebuffer)};
        const CameraUniforms uniforms = make_uniforms(camera, options);
        if (shadows) draw_shadows(passes, camera);
        if (reflections) draw_reflection(passes, camera);
        passes.draw_view(uniforms, find_visible_blocks(Frustum(uniforms.view_projection, camera.clip_space())));
        passes.present(anti_aliasing);

        window.set_title("eyepoint effects | shadows {} | water {} | anti-aliasing {} | reverse-Z {} | yaw {:.1f}",
                         int(shadows), int(reflections), int(anti_aliasing), int(reverse_z), camera.yaw().degrees());
    }
}
