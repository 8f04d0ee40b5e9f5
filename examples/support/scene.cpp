#include "scene.hpp"

namespace {
const std::string common = R"(
uniform mat4 view_projection, inverse_view, inverse_projection;
uniform int fog_distance;
uniform bool as_shadow;
const vec3 sun = normalize(vec3(-0.55, 0.75, 0.4)), horizon = vec3(0.86, 0.90, 0.94);
)";

const std::string shading = R"(
out vec4 pixel;
vec3 apply_fog(vec3 colour, vec3 position) {
    float thickness = distance(position, inverse_view[3].xyz) / float(fog_distance);
    return mix(horizon, colour, exp(-thickness * thickness));
}
vec3 get_ground_colour(vec3 position) {
    vec2 step = fwidth(position.xz), line = abs(fract(position.xz + 0.5) - 0.5) / step;
    float line_coverage = (1.0 - min(min(line.x, line.y), 1.0)) * clamp(1.0 - 2.5 * max(step.x, step.y), 0.0, 1.0);
    return mix(vec3(0.80, 0.80, 0.77), vec3(0.55, 0.57, 0.58), line_coverage);
}
)";

const std::string backdrop_fragment = R"(
in vec2 screen;
void main() {
    vec4 a = inverse_projection * vec4(screen, -1, 1), b = inverse_projection * vec4(screen, 0, 1);
    vec3 origin = (inverse_view * (a / a.w)).xyz;
    vec3 ray = normalize(mat3(inverse_view) * (b.xyz / b.w - a.xyz / a.w));
    vec3 position = origin - ray * (origin.y / ray.y), floor_colour = apply_fog(get_ground_colour(position), position);
    vec3 sky = mix(horizon, vec3(0.33, 0.55, 0.85), 1.0 - exp(-3.0 * max(ray.y, 0.0)));
    pixel = vec4((origin.y * ray.y < 0.0 || (a.w == b.w && ray.y < 0.0)) ? floor_colour : sky, 1);
})";

const std::string block_vertex = R"(
out vec3 position;
flat out vec3 lit_colour;
void main() {
    vec3 normal;
    get_block_vertex(position, normal);
    if (as_shadow) position -= sun * (position.y / sun.y);
    lit_colour = colour * (vec3(0.50, 0.53, 0.62) + 0.1 * normal.y + vec3(0.62, 0.58, 0.48) * max(dot(normal, sun), 0.0));
    gl_Position = view_projection * vec4(position, 1);
})";

const std::string block_fragment = R"(
in vec3 position;
flat in vec3 lit_colour;
void main() {
    vec3 colour = as_shadow ? get_ground_colour(position) * vec3(0.66, 0.70, 0.79) : lit_colour * (1.0 - 0.18 * exp(-1.5 * position.y));
    pixel = vec4(apply_fog(colour, position), 1);
})";
} // namespace

Scene::Scene(Style style)
    : backdrop_(link_program(full_screen_vertex_source, common + shading + backdrop_fragment)),
      blocks_(link_program(common + block_vertex_source + block_vertex, common + shading + block_fragment)),
      style_(style) {}

void Scene::draw(const glm::mat4& view, const glm::mat4& projection, const std::vector<Block>& blocks) const {
    const auto use_program = [&](GLuint program) {
        glUseProgram(program);
        set_uniform("view_projection", projection * view);
        set_uniform("inverse_view", glm::inverse(view));
        set_uniform("inverse_projection", glm::inverse(projection));
        set_uniform("fog_distance", style_ == Style::outdoors ? 150 : 100000);
    };
    glClear(GL_DEPTH_BUFFER_BIT);
    use_program(backdrop_);
    draw_full_screen();
    use_program(blocks_);
    if (style_ != Style::model) {
        set_uniform("as_shadow", 1);
        draw_blocks(blocks);
    }
    glEnable(GL_DEPTH_TEST);
    set_uniform("as_shadow", 0);
    draw_blocks(blocks);
}
