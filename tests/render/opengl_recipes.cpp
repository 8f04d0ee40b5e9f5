// The manual's shader recipes with their pages' C++, as printed, in every clip space.
#include "recipe_renderer.hpp"

#include <eyepoint/input.hpp>
#include <eyepoint/screen.hpp>
#include <eyepoint/shadows.hpp>

#include <set>

namespace {
const glm::ivec2 image_size(recipe_width, recipe_height);

// The ground, two towers on it, and a wall that is mostly outside the view.
const std::vector<Boxd> town{
    {{-30, -1, -30}, {30, 0, 30}}, {{-6, 0, -4}, {-2, 7, 0}}, {{3, 0, -12}, {6, 11, -8}}, {{-28, 0, -5}, {-27, 40, 1}}};
const glm::vec3 model_min(-30, -1, -30), model_max(30, 40, 30);

// Calls check(camera) with a perspective, an infinite off-axis and an orthographic lens, in each clip space.
template <class Check> void for_each_camera(const Check& check) {
    Lensf off_axis = Lensf().with_z_far({});
    off_axis.shift = {0.2, -0.1};
    for (const ClipSpace clip_space : clip_spaces) {
        for (const Lensf& lens : {Lensf(), off_axis, Lensf::orthographic(30)}) {
            Cameraf camera = with_lens(Cameraf({9, 14, 22}, {0, 3, -2}), lens);
            camera.set_viewport(image_size / 2); // as on a HiDPI screen
            camera.set_clip_space(clip_space);
            camera.set_scene(model_min, model_max);
            RecipeRenderer::set_clip_space(clip_space);
            check(camera);
        }
    }
}

void set_vec3(const char* name, GLuint program, const glm::vec3& value) {
    glUniform3f(glGetUniformLocation(program, name), value.x, value.y, value.z);
}

// Returns the compiler's log if `source` fails.
std::optional<std::string> find_compile_error(GLenum stage, const std::string& source, GLuint program = 0) {
    const GLuint shader = glCreateShader(stage);
    const char* const text = source.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    if (program != 0) glAttachShader(program, shader);
    GLint is_compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    char log[1000] = "";
    glGetShaderInfoLog(shader, sizeof(log), nullptr, log);
    return is_compiled != 0 ? std::nullopt : std::optional<std::string>(log);
}

CameraUniforms make_taa_uniforms(const Cameraf& camera, const Cameraf& previous_camera, std::size_t frame) {
    const Input input{.framebuffer = image_size};
#include <shaders/deferred_lighting_and_taa.inc>
    return uniforms;
}

// The uv at which `camera` shows `point`.
dvec3 get_uv(const Cameraf& camera, const dvec3& point) {
    const dvec2 from_top = project_to_pixel(camera, point) / dvec2(camera.viewport());
    return {from_top.x, camera.clip_space().reversed() == ClipSpace::opengl().reversed() ? 1 - from_top.y : from_top.y,
            0};
}

// Four shadow maps, and a pass that shows sample_shadow() for the town at `origin`.
class ShadowPasses {
public:
    explicit ShadowPasses(const RecipeRenderer& renderer)
        : caster_(renderer.link_box_program("position")),
          receiver_(renderer.link_box_program("vec3(sample_shadow(position, normal))",
                                              read_manual_block("rendering/shadow_cascades.glsl"))) {
        glCreateTextures(GL_TEXTURE_2D_ARRAY, 1, &maps_);
        glTextureStorage3D(maps_, 1, GL_DEPTH_COMPONENT32F, 2048, 2048, 4);
        glTextureParameteri(maps_, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glTextureParameteri(maps_, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glCreateFramebuffers(1, &framebuffer_);
    }

    void draw_map(int index, const CameraUniforms& light) const {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, maps_, 0, index);
        glViewport(0, 0, 2048, 2048);
        glClear(GL_DEPTH_BUFFER_BIT);
        RecipeRenderer::upload_uniforms(light);
        glUseProgram(caster_);
        RecipeRenderer::draw_boxes(town);
    }

    // `camera` has the town at the origin.
    void check_shadows(const Cameraf& camera, const CameraUniforms& uniforms) const {
        target_.bind_and_clear();
        RecipeRenderer::upload_uniforms(uniforms);
        glUseProgram(receiver_);
        glBindTextureUnit(0, maps_);
        glTextureParameteri(maps_, GL_TEXTURE_COMPARE_FUNC, is_reverse_z(camera.clip_space()) ? GL_GREATER : GL_LESS);
        glUniformMatrix4fv(glGetUniformLocation(receiver_, "shadow_matrices"), 4, GL_FALSE, &matrices[0][0].x);
        glUniform1fv(glGetUniformLocation(receiver_, "texel_sizes"), 4, sizes);
        RecipeRenderer::draw_boxes(town);

        int shadowed_count = 0;
        const int wrong_count = count_wrong_pixels(target_, 0.5, [&](std::size_t index) {
            const std::optional<BoxHit> hit = find_box_hit(town, get_pixel_ray(camera, index));
            if (!hit) return 0.0;
            const bool is_shadowed =
                find_box_hit(town, {hit->position + hit->normal * 1e-6, glm::normalize(dvec3(-0.5, 1, -0.3))})
                    .has_value();
            shadowed_count += is_shadowed && hit->index == 0 ? 1 : 0;
            return is_shadowed ? 0.0 : 1.0;
        });
        CHECK(shadowed_count > 150);
        CHECK(wrong_count < 25);
    }

    glm::mat4 matrices[4]{};
    float sizes[4]{};

private:
    GLuint caster_, receiver_, maps_ = 0, framebuffer_ = 0;
    FloatTarget target_{image_size};
};

// A cube map whose colour is the direction.
GLuint make_direction_cube() {
    constexpr int size = 64;
    const GLuint cube = bind_new_texture(GL_TEXTURE_CUBE_MAP, GL_RGB32F, {size, size});
    for (GLuint face = 0; face < 6; ++face) {
        std::vector<glm::vec3> texels;
        for (int i = 0; i < size * size; ++i) {
            const int row = i / size;
            const dvec2 st = (dvec2(i % size, row) + 0.5) / (size / 2.0) - 1.0;
            const dvec3 directions[] = {{1, -st.y, -st.x}, {-1, -st.y, st.x}, {st.x, 1, st.y},
                                        {st.x, -1, -st.y}, {st.x, -st.y, 1},  {-st.x, -st.y, -1}};
            texels.emplace_back(glm::normalize(directions[face]));
        }
        glTexSubImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, 0, 0, size, size, GL_RGB, GL_FLOAT, texels.data());
    }
    return cube;
}
} // namespace

TEST_CASE("the manual's source order accepts an extension, and keeps the user's line numbers") {
    const RecipeRenderer renderer;
    const auto compile_with_prelude = [](const std::string& your_code) {
#include <shaders/including_the_functions.inc>
        return find_compile_error(GL_FRAGMENT_SHADER, source);
    };
    CHECK_FALSE(
        compile_with_prelude("uniform sampler2D t; out vec4 c; void main() { c = textureGather(t, vec2(0)); }"));
    CHECK(compile_with_prelude("\n\n\n\n\n\nvoid main() { undeclared = 1; }").value_or("").starts_with("0:7("));
}

TEST_CASE("the manual's deferred lighting shades the points that a jittered pass drew") {
    const RecipeRenderer renderer;
    const GLuint geometry = renderer.link_box_program("position");
    const GLuint lighting = renderer.link_screen_program("shade(vec3(0, 1, 0), vec3(1, 0.5, 0), vec3(0, 0, 1))",
                                                         read_manual_block("shaders/deferred_lighting_and_taa.glsl"));
    const FloatTarget g_buffer(image_size), target(image_size);
    const dvec3 light(2, 15, 3);
    for_each_camera([&](const Cameraf& camera) {
        RecipeRenderer::upload_uniforms(make_taa_uniforms(camera, camera, 7));
        g_buffer.bind_and_clear();
        glUseProgram(geometry);
        RecipeRenderer::draw_boxes(town);
        target.bind_and_clear();
        glUseProgram(lighting);
        set_vec3("light_position", lighting, glm::vec3(light));
        glBindTexture(GL_TEXTURE_2D, g_buffer.depth);
        glDrawArrays(GL_TRIANGLES, 0, 3);

        CHECK(count_wrong_pixels(target, 3e-4, [&](std::size_t index) {
                  // The eighth Halton point is (1/16, 8/9).
                  const auto hit = find_box_hit(town, get_pixel_ray(camera, index, dvec2(1.0 / 16, 8.0 / 9) - 0.5));
                  if (!hit) return dvec3(0, 0, 1);
                  const dvec3 colour = dvec3(1, 0.5, 0) * glm::max(glm::normalize(light - hit->position).y, 0.0);
                  return glm::mix(dvec3(0, 0, 1), colour,
                                  std::exp(-0.01 * glm::max(get_view_depth(camera, hit->position), 0.0)));
              }) < 8);
    });
}

TEST_CASE("the manual's depth sampler is precise on OpenGL ES") {
    const RecipeRenderer renderer(true);
    const GLuint geometry = renderer.link_box_program("position");
    const GLuint lighting = renderer.link_screen_program("shade(vec3(0), vec3(0), vec3(1))",
                                                         read_manual_block("shaders/deferred_lighting_and_taa.glsl"));
    const FloatTarget g_buffer(image_size, GL_DEPTH_COMPONENT24), target(image_size);
    Cameraf camera;
    camera.set_viewport(image_size);
    renderer.upload_camera(camera);
    for (const double distance : {150, 500}) {
        g_buffer.bind_and_clear();
        glUseProgram(geometry);
        RecipeRenderer::draw_boxes({{{-900, -900, -distance - 9}, {900, 900, -distance}}});
        target.bind_and_clear();
        glUseProgram(lighting);
        glBindTexture(GL_TEXTURE_2D, g_buffer.depth);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        const double fog = double(target.read_pixels()[1000].x);
        CHECK(get_max_error(-100 * std::log(1 - fog) / distance, 1) < 1e-3);
    }
}

TEST_CASE("a cleared depth buffer is the background, for any far plane") {
    const RecipeRenderer renderer;
    const GLuint program = renderer.link_screen_program("shade(vec3(0), vec3(0), vec3(1))",
                                                        read_manual_block("shaders/deferred_lighting_and_taa.glsl"));
    const FloatTarget cleared({1, 1}, GL_DEPTH_COMPONENT24), target({1, 1});
    glUseProgram(program);
    glBindTexture(GL_TEXTURE_2D, cleared.depth);
    int wrong_count = 0;
    for (std::size_t i = 0; i < 1000; ++i) {
        Cameraf camera = with_lens(Cameraf(), Lensf().with_z_far(1 + 0.37f * float(i)));
        camera.set_clip_space(clip_spaces[i % clip_spaces.size()]);
        RecipeRenderer::set_clip_space(camera.clip_space());
        renderer.upload_camera(camera);
        cleared.bind_and_clear();
        target.bind_and_clear();
        glDrawArrays(GL_TRIANGLES, 0, 3);
        wrong_count += target.read_pixels()[0].x == 1 ? 0 : 1;
    }
    CHECK(wrong_count == 0);
}

TEST_CASE("the manual's motion finds still and moving points in the previous frame, without the jitter") {
    const RecipeRenderer renderer;
    const std::string block = read_manual_block("shaders/deferred_lighting_and_taa_2.glsl");
    const GLuint still = renderer.link_box_program(
        "vec3(get_history_uv(gl_FragCoord.xy * camera.framebuffer.zw, gl_FragCoord.z), 0)", block);
    const GLuint moving = renderer.link_box_program("vec3(get_motion(position, mat4(1), previous_model), 0)",
                                                    block + "uniform mat4 previous_model;");
    const FloatTarget target(image_size);
    const dvec2 jitter = dvec2(1.0 / 16, 8.0 / 9) - 0.5;
    for_each_camera([&](const Cameraf& camera) {
        Cameraf previous = camera;
        previous.rotate(20, -10);
        previous.translate({0.3, 0, 0});
        RecipeRenderer::upload_uniforms(make_taa_uniforms(camera, previous, 7));
        for (const GLuint program : {still, moving}) {
            target.bind_and_clear();
            glUseProgram(program);
            set_uniform("previous_model", glm::translate(glm::mat4(1), {0, -0.5, 0}));
            RecipeRenderer::draw_boxes(town);
            CHECK(count_wrong_pixels(target, 1e-4, [&](std::size_t index) {
                      const auto hit = find_box_hit(town, get_pixel_ray(camera, index, jitter));
                      if (!hit) return dvec3(0);
                      const dvec3 now = get_uv(camera, hit->position);
                      if (program == moving) return now - get_uv(previous, hit->position - dvec3(0, 0.5, 0));
                      const std::size_t row = index / recipe_width;
                      const dvec3 uv((dvec2(index % recipe_width, row) + 0.5) / dvec2(image_size), 0);
                      return uv - (now - get_uv(previous, hit->position));
                  }) < 8);
        }
    });
}

TEST_CASE("the manual's sky from rays fills the background, and only that") {
    const RecipeRenderer renderer;
    const GLuint geometry = renderer.link_box_program("vec3(9)");
    const GLuint sky = renderer.link_screen_program(
        "get_sky_colour(cube, ndc)", read_manual_block("shaders/a_sky_from_rays.glsl") + "uniform samplerCube cube;",
        "get_sky_vertex(gl_VertexID)");
    const FloatTarget target(image_size);
    make_direction_cube();
    for_each_camera([&](const Cameraf& camera) {
        renderer.upload_camera(camera);
        target.bind_and_clear();
        glUseProgram(geometry);
        RecipeRenderer::draw_boxes(town);
        glDepthFunc(is_reverse_z(camera.clip_space()) ? GL_GEQUAL : GL_LEQUAL);
        glUseProgram(sky);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        CHECK(count_wrong_pixels(target, 0.02, [&](std::size_t index) {
                  const Rayd ray = get_pixel_ray(camera, index);
                  return find_box_hit(town, ray) ? dvec3(9) : ray.direction;
              }) < 8);
    });
}

TEST_CASE("the manual's skybox fills the background, also of a large model") {
    const RecipeRenderer renderer;
    glUseProgram(renderer.link_box_program("normalize(position)"));
    const FloatTarget target(image_size);
    const auto draw_cube = [](const glm::mat4& clip_from_cube) {
        CameraUniforms uniforms{};
        uniforms.view_projection = clip_from_cube;
        RecipeRenderer::upload_uniforms(uniforms);
        RecipeRenderer::draw_boxes({{dvec3(-1), dvec3(1)}});
    };
    for_each_camera([&](Cameraf camera) {
        CHECK(fit(camera, Boxf{glm::vec3(-100), glm::vec3(100)}));
        target.bind_and_clear();
#include <rendering/a_skybox.inc>
        const Cameraf expected = camera.lens().is_orthographic() ? with_lens(camera, Lensf()) : camera;
        CHECK(count_wrong_pixels(target, 1e-3,
                                 [&](std::size_t index) { return get_pixel_ray(expected, index).direction; }) == 0);
    });
}

TEST_CASE("the manual's compute shader keeps the spheres that are visible and larger than a pixel") {
    const RecipeRenderer renderer;
    const std::string block = read_manual_block("shaders/gpu_culling.glsl"); // a driver has no #include
    const GLuint program = glCreateProgram();
    CHECK_FALSE(find_compile_error(
        GL_COMPUTE_SHADER, "#version 450\n" + std::string(glsl_source) + block.substr(block.find("layout")), program));
    glLinkProgram(program);
    glUseProgram(program);
    for_each_camera([&](const Cameraf& camera) {
        // In view; beside it; in view but tiny; and beside it but large enough to overlap it.
        const dvec3 inside = get_point_at_pixel(camera, {30, 20}, 25),
                    outside = get_point_at_pixel(camera, {-20, 20}, 25);
        const glm::vec4 spheres[] = {{inside, 1}, {outside, 1}, {inside, 0.2}, {outside, 20}};
        std::array<GLuint, 5> visible{};
        renderer.upload_camera(camera);
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, bind_new_buffer(GL_SHADER_STORAGE_BUFFER));
        glBufferData(GL_SHADER_STORAGE_BUFFER, sizeof(spheres), spheres, GL_STREAM_DRAW);
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 2, bind_new_buffer(GL_SHADER_STORAGE_BUFFER));
        glBufferData(GL_SHADER_STORAGE_BUFFER, sizeof(visible), visible.data(), GL_STREAM_READ);
        glDispatchCompute(1, 1, 1);
        glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
        glGetBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, sizeof(visible), visible.data());
        CHECK(visible[0] == 2);
        CHECK(std::set{visible[1], visible[2]} == std::set<GLuint>{0, 3});
    });
}

TEST_CASE("the manual's cascades and lookup give the shadows of a raycast") {
    const RecipeRenderer renderer;
    ShadowPasses passes(renderer);
    const auto draw_shadow_map = [&](int index, const Cameraf& light) { passes.draw_map(index, make_uniforms(light)); };
    auto& shadow_matrices = passes.matrices;
    auto& texel_sizes = passes.sizes;
    for_each_camera([&](const Cameraf& camera) {
#include <rendering/shadow_cascades.inc>
        passes.check_shadows(camera, make_uniforms(camera));
    });
}

TEST_CASE("shadows are the same 6,400 km from the origin") {
    const RecipeRenderer renderer;
    ShadowPasses passes(renderer);
    const dvec3 origin(3.7e6, -3.7e6, 3.7e6);
    const dvec3 position(9, 14, 22), target(0, 3, -2);
    Cameraf local{glm::vec3(position), glm::vec3(target)};
    Camerad camera(origin + position, origin + target), light;
    local.set_viewport(image_size);
    camera.set_viewport(image_size);
    for (int i = 0; i < 4; ++i) {
        CHECK(fit_cascade(light, camera, 20.0 * i, 20.0 * (i + 1), {0.5, -1, 0.3}, 2048,
                          {origin + dvec3(model_min), origin + dvec3(model_max)}));
        passes.draw_map(i, make_uniforms(light, origin));
        passes.matrices[i] = make_texture_matrix(light, origin);
        passes.sizes[i] = float(light.lens().height() / 2048);
    }
    passes.check_shadows(local, make_uniforms(camera, origin));
}

TEST_CASE("the manual's steady cascades keep their sizes while the field of view narrows") {
    std::set<std::pair<int, float>> sizes;
    const auto draw_shadow_map = [&](int index, const Cameraf& light) { sizes.emplace(index, light.lens().height()); };
    Cameraf camera({9, 14, 22}, {0, 3, -2});
    for (int frame = 0; frame <= 30; ++frame) {
        camera.set_fov(deg(60 - 35.0 * frame / 30));
        camera.rotate(10, 0);
#include <rendering/without_shimmer.inc>
    }
    CHECK(sizes.size() == 4);
}

TEST_CASE("the manual's reflection shows what is above the water, and nothing below it") {
    const RecipeRenderer renderer;
    const GLuint scene = renderer.link_box_program("box_index.xyz + 1.0");
    const GLuint surface = renderer.link_box_program(
        "sample_reflection(position)", read_manual_block("rendering/planar_reflections_mirrors_and_water.glsl"));
    const FloatTarget reflection(image_size), target(image_size);
    const std::vector<Boxd> water_surface{{{-20, 1, -20}, {20, 1 + 1e-9, 20}}};
    const auto draw_pass = [&](const CameraUniforms& uniforms, const Frustumf& frustum) {
        CHECK(frustum.intersects(Spheref{{-4, 3, -2}, 1}));
        CHECK_FALSE(frustum.intersects(Spheref{{0, -1, -2}, 1}));
        reflection.bind_and_clear();
        RecipeRenderer::upload_uniforms(uniforms);
        glUseProgram(scene);
        RecipeRenderer::draw_boxes(town);
    };
    for_each_camera([&](const Cameraf& camera) {
        glm::mat4 reflection_matrix(0);
#include <rendering/planar_reflections_mirrors_and_water.inc>
        target.bind_and_clear();
        renderer.upload_camera(camera);
        glUseProgram(surface);
        set_uniform("reflection_matrix", reflection_matrix);
        glBindTexture(GL_TEXTURE_2D, reflection.colour);
        RecipeRenderer::draw_boxes(water_surface);

        int reflecting_count = 0;
        const int wrong_count = count_wrong_pixels(target, 0.1, [&](std::size_t index) {
            const Rayd ray = get_pixel_ray(camera, index);
            const std::optional<BoxHit> on_water = find_box_hit(water_surface, ray);
            const auto hit =
                on_water ? find_box_hit(town, {on_water->position, ray.direction * dvec3(1, -1, 1)}) : std::nullopt;
            reflecting_count += hit ? 1 : 0;
            return hit ? double(hit->index + 1) : 0;
        });
        CHECK(reflecting_count > 200);
        CHECK(wrong_count < 8);
    });
}

TEST_CASE("the manual's level of detail stays while the camera turns") {
    // A pixel is 5 cm high at a distance of 0.05 * 519.6 = 26.
    for (const float center_distance : {27.0f, 29.0f, 1000.0f}) {
        const glm::vec3 player_position(0, 0, -center_distance);
        for (int yaw = 0; yaw <= 180; yaw += 15) {
            Cameraf camera;
            camera.set_angles(deg(yaw), {});
#include <rendering/level_of_detail.inc>
            CHECK(is_coarse_enough == (center_distance > 28));
        }
    }
}
