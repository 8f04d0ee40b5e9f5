// The recipes of rendering.md that ../render/opengl_recipes.cpp does not draw.
#include "context.hpp"

#include <eyepoint/batch.hpp>
#include <eyepoint/shader.hpp>
#include <eyepoint/shadows.hpp>
#include <eyepoint/views.hpp>

namespace {
// Stands in for the reader's draw_pass().
struct PassRecorder {
    std::vector<glm::mat4> matrices;

    void operator()(const CameraUniforms& uniforms, const Frustumf& /*frustum*/) {
        matrices.push_back(uniforms.view_projection);
    }
};
} // namespace

RECIPE_CASE("the cube map's faces have the coordinates of OpenGL's specification") {
    PassRecorder draw_pass;
    const glm::vec3 picked_point = player_position;
#include <rendering/cube_maps.inc>
    // The directions of each face's sc = 0.5 and tc = 0.25, from "Selection of cube map images".
    const glm::vec3 directions[] = {{1, -0.25, -0.5}, {-1, -0.25, 0.5}, {0.5, 1, 0.25},
                                    {0.5, -1, -0.25}, {0.5, -0.25, 1},  {-0.5, -0.25, -1}};
    for (std::size_t face = 0; face < 6; ++face) {
        const glm::vec4 clip =
            draw_pass.matrices.at(face) * glm::vec4(picked_point + directions[face] * 4.0f * unit, 1);
        CHECK(get_max_error(glm::vec2(clip) / clip.w, {0.5, 0.25}) < 1e-4);
        CHECK(std::abs(clip.z) < clip.w);
    }
}

RECIPE_CASE("each tile shows its part of the whole image") {
    PassRecorder draw_pass;
#include <rendering/tiled_rendering.inc>
    const dvec2 expected = project_with_matrix(camera.view_projection(), model_max, {16000, 8000});
    for (std::size_t i = 0; i < 8; ++i) {
        const dvec2 corner = dvec2(glm::ivec2(i % 4, i / 4)) * 4000.0;
        CHECK(get_max_error(project_with_matrix(draw_pass.matrices.at(i), model_max, dvec2(4000)) + corner, expected) <
              0.05);
    }
}

RECIPE_CASE("a stereo pair converges at 2 units, with no vertical parallax") {
    PassRecorder draw_pass;
    camera.set_position({0, 0, 0});
#include <rendering/stereo.inc>
    const auto get_parallax = [&](float depth) {
        const glm::vec3 point = camera.front() * depth + camera.up() * 0.3f + camera.right() * 0.5f;
        return project_with_matrix(draw_pass.matrices.at(1), point, input.viewport) -
               project_with_matrix(draw_pass.matrices.at(0), point, input.viewport);
    };
    const double focal_length = is_orthographic ? 0 : 360 / std::tan(glm::radians(30.0));
    CHECK(get_max_error(get_parallax(2), {0, 0}) < 0.01);
    CHECK(get_max_error(get_parallax(4), {focal_length * 0.064 * (1.0 / 2 - 1.0 / 4), 0}) < 0.01);
}

RECIPE_CASE("a light is in the clusters of its tile") {
    const glm::ivec2 light_tile(3, 5);
    const glm::vec3 center(get_point_at_pixel(camera, glm::vec2(light_tile) * 64.0f + 32.0f, 15 * double(unit)));
    const std::vector<Spheref> light_spheres{{center, 0.001f * unit}};
    const float max_depth = 500 * unit;
    std::vector<std::uint32_t> light_indices;
    for (const glm::ivec2 tile : {light_tile, light_tile + glm::ivec2(1, 0), light_tile - glm::ivec2(0, 1)}) {
        std::size_t cluster_count = 0;
        for (int slice = 0; slice < 24; ++slice) {
#include <rendering/clustered_lights.inc>
            cluster_count += light_indices.size();
        }
        CHECK(cluster_count == (tile == light_tile ? 1 : 0));
    }
}

RECIPE_CASE("the rays of a thin lens meet on the plane of focus") {
    if (is_orthographic) return;
    const glm::vec2 pixel(200, 150);
    const float focus_distance = 7 * unit, aperture_radius = 0.1f * unit;
    const Planef focus_plane = Planef::through(camera.position() + camera.front() * focus_distance, camera.front());
    for (const glm::vec2 disk : {glm::vec2(1, 0), glm::vec2(-0.6, 0.8)}) {
#include <rendering/depth_of_field.inc>
        const glm::vec3 hit = ray.get_point(intersect(ray, focus_plane).value_or(0));
        CHECK(get_max_error(project_with_matrix(camera.view_projection(), hit, input.viewport), pixel) < 0.01);
        CHECK(get_max_error(get_metres(ray.origin, camera.position()), 0.1) < 1e-5);
    }
}

RECIPE_CASE("a driver's camera is composed with the vehicle's transform") {
    const glm::quat vehicle_rotation = glm::angleAxis(1.0f, glm::normalize(glm::vec3(1, 2, 3)));
#include <rendering/a_vehicle.inc>
    const glm::mat4 vehicle = glm::translate(glm::mat4(1), player_position) * glm::mat4_cast(vehicle_rotation);
    CHECK(get_max_error(driver.inverse_view(), vehicle * camera.inverse_view()) < 1e-5 * double(unit));
}

RECIPE_CASE("the keys drive the left half while the cursor is over the right one") {
    static glm::ivec4 gl_viewport;
    glViewport = [](GLint x, GLint y, GLsizei w, GLsizei h) { gl_viewport = {x, y, w, h}; };
    Pane pane;
    const glm::vec3 expected = camera.position() + camera.front() * (2.5f * unit);
    input.cursor = {1000, 300};
    input.keys.forward = true;
    for (int frame = 0; frame < count_frames(1); ++frame) {
#include <rendering/split_screen.inc>
    }
    CHECK(get_metres(camera.position(), expected) < 1e-4);
    CHECK(camera.viewport() == glm::vec2(640, 720));
    CHECK(gl_viewport == glm::ivec4(0, 0, 1280, 1440));
}
