#include "passes.hpp"

#include <utility>

namespace {
const std::string common = std::string(eyepoint::glsl_source) + R"(
layout(std140) uniform CameraBlock { EyepointCamera camera; };
uniform mat4 shadow_matrices[3];
uniform vec4 sun;
uniform int shadow_count;
)";

const std::string lighting = R"(
uniform sampler2DArrayShadow shadow_maps;
out vec4 pixel;

vec3 get_sky(vec3 ray) {
    vec3 colour = mix(vec3(0.98, 0.88, 0.78), vec3(0.25, 0.50, 0.86), 1.0 - exp(-3.5 * abs(ray.y)));
    return colour + vec3(1.0, 0.8, 0.5) * pow(max(dot(ray, sun.xyz), 0.0), 200.0);
}
vec3 apply_fog(vec3 colour, vec3 position) {
    float thickness = distance(position, camera.position.xyz) / 260.0;
    return mix(get_sky(-eyepoint_get_view_direction(camera, position)), colour, exp(-thickness * thickness));
}

// From the first cascade that holds the point, lifted off its surface by a texel and a half.
float get_sunlight(vec3 position, vec3 normal) {
    float size = float(textureSize(shadow_maps, 0).x);
    for (int i = 0; i < shadow_count; ++i) {
        mat4 m = shadow_matrices[i];
        float texel = 1.0 / (size * length(vec3(m[0].x, m[1].x, m[2].x)));
        vec3 at = (m * vec4(position + normal * 1.5 * texel, 1)).xyz;
        if (at == clamp(at, 0.0025, 0.9975)) return texture(shadow_maps, vec4(at.xy, i, at.z));
    }
    return 1.0;
}
)";

const std::string block_vertex = R"(
out vec3 position;
flat out vec3 normal, albedo, corner, size;
void main() {
    get_block_vertex(position, normal);
    albedo = colour;
    corner = low;
    size = high - low;
    gl_Position = camera.view_projection * vec4(position, 1);
})";

const std::string block_fragment = R"(
in vec3 position;
flat in vec3 normal, albedo, corner, size;
void main() {
    // Rows of windows, on the walls of all but the quays.
    float width = normal.x != 0.0 ? size.z : size.x, along = normal.x != 0.0 ? position.z - corner.z : position.x - corner.x;
    vec2 cell = abs(fract(vec2(along / width * floor(width / 0.7), (corner.y + size.y - position.y) / 1.1)) - 0.5);
    bool window = normal.y == 0.0 && corner.y >= 0.0 && position.y > 1.2 && cell.x < 0.2 && cell.y < 0.24;
    vec3 surface = window ? mix(albedo, vec3(0.12, 0.18, 0.28), 0.75) : albedo;

    vec3 ambient = vec3(0.40, 0.46, 0.60) * (1.0 + 0.15 * normal.y - 0.25 * exp(-0.6 * abs(position.y)));
    vec3 direct = vec3(1.0, 0.80, 0.55) * max(dot(normal, sun.xyz), 0.0) * get_sunlight(position, normal);
    pixel = vec4(apply_fog(surface * (ambient + direct), position), 1);
})";

const std::string sky_fragment = R"(
in vec2 screen;
void main() { pixel = vec4(get_sky(eyepoint_get_ray_direction(camera, screen)), 1); })";

const std::string water_fragment = R"(
in vec3 position;
uniform sampler2D reflection;
uniform mat4 reflection_matrix;
uniform int has_reflection;
void main() {
    vec3 ray = -eyepoint_get_view_direction(camera, position);
    vec2 ripple = vec2(sin(position.z * 2.3 + 2.0 * sin(position.x * 0.7)), sin(position.z * 3.1 + position.x * 1.3));
    vec4 at = reflection_matrix * vec4(position, 1);
    vec2 uv = at.xy / at.w + ripple * 0.04 / (distance(position, camera.position.xyz) + 8.0);
    vec3 mirrored = has_reflection != 0 ? texture(reflection, uv).rgb : get_sky(ray);
    vec3 water_colour = vec3(0.04, 0.26, 0.33) * (0.6 + 0.5 * get_sunlight(position, vec3(0, 1, 0)));
    pixel = vec4(apply_fog(mix(water_colour, mirrored, 0.3 + 0.65 * pow(1.0 - abs(ray.y), 4.0)), position), 1);
})";

// TAA: the history is clamped to the range of the neighbouring pixels in this frame.
const std::string resolve_fragment = R"(
in vec2 screen;
uniform sampler2D colour, depth, history;
uniform int has_history;
out vec4 pixel;
void main() {
    vec2 uv = eyepoint_ndc_to_uv(camera, screen);
    pixel = texture(colour, uv);
    if (has_history == 0) return;
    vec4 low = pixel, high = pixel;
    for (int i = 0; i < 9; ++i) {
        vec4 neighbour = texture(colour, uv + vec2(i % 3 - 1, i / 3 - 1) * camera.framebuffer.zw);
        low = min(low, neighbour);
        high = max(high, neighbour);
    }
    vec2 previous_uv = uv - eyepoint_get_motion(camera, screen, texture(depth, uv).x);
    pixel = mix(pixel, clamp(texture(history, previous_uv), low, high), 0.88);
})";

GLuint link_block_program(const std::string& fragment) {
    return link_program(common + block_vertex_source + block_vertex, fragment);
}

void upload_camera(const eyepoint::CameraUniforms& uniforms) {
    glBufferData(GL_UNIFORM_BUFFER, sizeof(uniforms), &uniforms, GL_STREAM_DRAW);
}

void bind_texture(const char* name, int unit, GLuint texture, GLenum target = GL_TEXTURE_2D) {
    glActiveTexture(GLenum(GL_TEXTURE0 + unit));
    glBindTexture(target, texture);
    glActiveTexture(GL_TEXTURE0); // unit 0 is left to RenderTarget
    set_uniform(name, unit);
}
} // namespace

Passes::Passes(const glm::vec3& sunlight)
    : caster_(link_block_program("void main() {}")),
      sky_(link_program(full_screen_vertex_source, common + lighting + sky_fragment)),
      block_(link_block_program(common + lighting + block_fragment)),
      water_(link_block_program(common + lighting + water_fragment)),
      resolve_(link_program(full_screen_vertex_source, common + resolve_fragment)), sun_(-glm::normalize(sunlight)) {
    glGenTextures(1, &shadow_maps_);
    glBindTexture(GL_TEXTURE_2D_ARRAY, shadow_maps_);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT24, shadow_size, shadow_size, cascades, 0,
                 GL_DEPTH_COMPONENT, GL_FLOAT, nullptr);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glGenFramebuffers(1, &shadow_framebuffer_);
    GLuint camera_buffer = 0;
    glGenBuffers(1, &camera_buffer);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, camera_buffer); // a program's only block has binding 0
}

bool Passes::begin_frame(const glm::ivec2& framebuffer, bool is_reverse_z) {
    const GLenum comparison = is_reverse_z ? GL_GREATER : GL_LESS;
    if (supports_reverse_z()) glClipControl(GL_LOWER_LEFT, is_reverse_z ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
    glClearDepth(is_reverse_z ? 0 : 1);
    glDepthFunc(comparison);
    glBindTexture(GL_TEXTURE_2D_ARRAY, shadow_maps_);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_FUNC, GLint(comparison));

    if (std::exchange(size_, framebuffer) != framebuffer) has_history_ = false;
    shadow_count_ = 0;
    has_reflection_ = false;
    return size_.x > 0 && size_.y > 0;
}

void Passes::draw_shadow_map(int cascade, const eyepoint::CameraUniforms& light, const glm::mat4& texture_matrix,
                             const std::vector<Block>& casters) {
    glBindFramebuffer(GL_FRAMEBUFFER, shadow_framebuffer_);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, shadow_maps_, 0, cascade);
    glDrawBuffer(GL_NONE);
    glViewport(0, 0, shadow_size, shadow_size);
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    upload_camera(light);
    glUseProgram(caster_);
    draw_blocks(casters);
    shadow_matrices_[cascade] = texture_matrix;
    shadow_count_ = cascade + 1;
}

void Passes::use_lit_program(GLuint program) const {
    glUseProgram(program);
    set_uniform("sun", glm::vec4(sun_, 0));
    set_uniform("shadow_count", shadow_count_);
    for (int i = 0; i < shadow_count_; ++i)
        set_uniform(("shadow_matrices[" + std::to_string(i) + "]").c_str(), shadow_matrices_[i]);
    bind_texture("shadow_maps", 1, shadow_maps_, GL_TEXTURE_2D_ARRAY);
}

void Passes::draw_town(const eyepoint::CameraUniforms& camera, const std::vector<Block>& blocks) const {
    glClear(GL_DEPTH_BUFFER_BIT);
    upload_camera(camera);
    use_lit_program(sky_);
    draw_full_screen();
    glEnable(GL_DEPTH_TEST);
    use_lit_program(block_);
    draw_blocks(blocks);
}

void Passes::draw_reflection(const eyepoint::CameraUniforms& mirror, const glm::mat4& texture_matrix,
                             const std::vector<Block>& blocks) {
    reflection_matrix_ = texture_matrix;
    reflection_.bind(size_);
    draw_town(mirror, blocks);
    has_reflection_ = true;
}

void Passes::draw_view(const eyepoint::CameraUniforms& camera, const std::vector<Block>& blocks) {
    view_.bind(size_);
    draw_town(camera, blocks);
    use_lit_program(water_);
    set_uniform("reflection_matrix", reflection_matrix_);
    set_uniform("has_reflection", int(has_reflection_));
    bind_texture("reflection", 2, reflection_.colour());
    draw_blocks({{{{-1000, -4, -1000}, {1000, 0, 1000}}, glm::vec3(0)}});
}

void Passes::present(bool uses_taa) {
    std::swap(history_[0], history_[1]);
    history_[0].bind(size_);
    glUseProgram(resolve_);
    bind_texture("colour", 2, view_.colour());
    bind_texture("depth", 3, view_.depth());
    bind_texture("history", 4, history_[1].colour());
    set_uniform("has_history", int(has_history_ && uses_taa));
    draw_full_screen();
    has_history_ = true;

    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    bind_texture("colour", 2, history_[0].colour());
    set_uniform("has_history", 0);
    draw_full_screen();
}
