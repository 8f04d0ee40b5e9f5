// A small OpenGL renderer of boxes for the manual's shader recipes, and a raycaster that says what it must show.
#pragma once

#include "gl_context.hpp"

#include "../unit/depth_buffer.hpp"

#include <eyepoint/shader.hpp>

constexpr int recipe_width = 120, recipe_height = 80;

// glClipControl gives OpenGL the conventions of each API: with its origin at the upper left, row 0 is at NDC y = +1.
inline bool is_direct3d(ClipSpace clip_space) { return clip_space.reversed() == ClipSpace::direct3d().reversed(); }
inline bool is_reverse_z(ClipSpace clip_space) { return clip_space.depth == ClipSpace::Depth::one_to_zero; }

struct BoxHit {
    dvec3 position, normal;
    std::size_t index;
};

inline std::optional<BoxHit> find_box_hit(const std::vector<Boxd>& boxes, const Rayd& ray) {
    std::optional<BoxHit> hit;
    double nearest = huge_error;
    for (std::size_t index = 0; index < boxes.size(); ++index) {
        const std::optional<double> distance = intersect(ray, boxes[index]);
        if (!distance || *distance >= nearest) continue;
        nearest = *distance;
        const dvec3 position = ray.get_point(nearest);
        const dvec3 on_unit_cube = (position - boxes[index].center()) / (boxes[index].max - boxes[index].min) * 2.0;
        hit = {position, glm::trunc(on_unit_cube * (1 + 1e-7)), index};
    }
    return hit;
}

// The ray that the pixel at `index` of a FloatTarget shows, in an image that is moved by `jitter` pixels.
template <class T> Rayd get_pixel_ray(const Camera<T>& camera, std::size_t index, const dvec2& jitter = {0, 0}) {
    const std::size_t row = index / recipe_width;
    dvec2 pixel = dvec2(index % recipe_width, row) + 0.5;
    if (camera.clip_space().reversed() == ClipSpace::opengl().reversed()) pixel.y = recipe_height - pixel.y;
    const SightLine line =
        make_sight_line(camera, (pixel - jitter) / dvec2(recipe_width, recipe_height) * dvec2(camera.viewport()));
    return {line.get_point(double(camera.z_near())), glm::normalize(line.step)};
}

class RecipeRenderer {
public:
    explicit RecipeRenderer(bool is_es = false)
        : context_(is_es), is_es_(is_es), uniform_buffer_(bind_new_buffer(GL_UNIFORM_BUFFER)) {
        glBindBufferBase(GL_UNIFORM_BUFFER, 0, uniform_buffer_);
        bind_new_vertex_array();
        glEnable(GL_DEPTH_TEST);
    }

    // The manual's table of pipeline state.
    static void set_clip_space(ClipSpace clip_space) {
        glClipControl(is_direct3d(clip_space) ? GL_UPPER_LEFT : GL_LOWER_LEFT,
                      clip_space == ClipSpace::opengl() ? GL_NEGATIVE_ONE_TO_ONE : GL_ZERO_TO_ONE);
        glClearDepth(is_reverse_z(clip_space) ? 0 : 1);
        glDepthFunc(is_reverse_z(clip_space) ? GL_GREATER : GL_LESS);
    }

    void upload_camera(const Cameraf& camera) const {
        const GLuint uniform_buffer = uniform_buffer_;
#include <shaders/shaders.inc>
    }
    static void upload_uniforms(const CameraUniforms& uniforms) {
        glBufferData(GL_UNIFORM_BUFFER, sizeof(uniforms), &uniforms, GL_STREAM_DRAW);
    }

    // A program for draw_boxes(). `result` is a vec3 from `position`, `normal`, `box_index` and the manual's `block`.
    GLuint link_box_program(const std::string& result, const std::string& block = "") const {
        return link_program(get_prelude() + R"(
            uniform vec4 low, high;
            out vec3 position;
            flat out vec3 normal;
            void main() {
                int face = gl_VertexID / 6, axis = face % 3, corner = int[](0, 1, 3, 0, 3, 2)[gl_VertexID % 6];
                vec3 unit_position;
                unit_position[axis] = float(face / 3);
                unit_position[(axis + 1) % 3] = float(corner & 1);
                unit_position[(axis + 2) % 3] = float(corner >> 1);
                normal = vec3(0.0);
                normal[axis] = unit_position[axis] * 2.0 - 1.0;
                position = mix(low.xyz, high.xyz, unit_position);
                gl_Position = to_clip_space(position);
            })",
                            get_prelude() + block + "in vec3 position; flat in vec3 normal; uniform vec4 box_index;" +
                                get_main(result),
                            get_version_line(is_es_));
    }

    // A program for one triangle over the viewport. Both stages have `block`, and `result` may use `ndc`.
    GLuint link_screen_program(const std::string& result, const std::string& block,
                               const std::string& vertex = "") const {
        const std::string vertex_code = vertex.empty() ? "" : block;
        const std::string position =
            vertex.empty() ? "vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.5, 1.0)" : vertex;
        return link_program(get_prelude() + vertex_code + "out vec2 ndc; void main() { gl_Position = " + position +
                                "; ndc = gl_Position.xy; }",
                            get_prelude() + block + "in vec2 ndc;" + get_main(result), get_version_line(is_es_));
    }

    static void draw_boxes(const std::vector<Boxd>& boxes, const dvec3& origin = dvec3(0)) {
        for (std::size_t index = 0; index < boxes.size(); ++index) {
            set_uniform("low", glm::vec4(boxes[index].min - origin, 0));
            set_uniform("high", glm::vec4(boxes[index].max - origin, 0));
            set_uniform("box_index", glm::vec4(float(index)));
            glDrawArrays(GL_TRIANGLES, 0, 36);
        }
    }

private:
    static std::string get_prelude() { return std::string(glsl_source) + read_manual_block("shaders/shaders.glsl"); }
    static std::string get_main(const std::string& result) {
        return "out vec4 pixel; void main() { pixel = vec4(" + result + ", 1.0); }";
    }

    ScopedContext context_;
    bool is_es_;
    GLuint uniform_buffer_;
};

// The pixels that differ from get_expected(index) by more than `tolerance`. A few on edges may round the other way.
template <class GetExpected>
int count_wrong_pixels(const FloatTarget& target, double tolerance, const GetExpected& get_expected) {
    const std::vector<glm::vec4> pixels = target.read_pixels();
    int count = 0;
    for (std::size_t index = 0; index < pixels.size(); ++index)
        if (get_max_error(glm::vec3(pixels[index]), dvec3(get_expected(index))) > tolerance) ++count;
    return count;
}
