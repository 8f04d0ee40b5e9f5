#include "model.hpp"

#include "town.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace {
const char* const vertex_source = R"(
layout(location = 0) in vec3 position;
uniform mat4 view_from_mesh, projection;
out vec3 view_position;
void main() {
    view_position = (view_from_mesh * vec4(position, 1)).xyz;
    gl_Position = projection * vec4(view_position, 1);
})";

const char* const fragment_source = R"(
in vec3 view_position;
uniform vec4 colour;
out vec4 pixel;
void main() {
    vec3 normal = normalize(cross(normalize(dFdx(view_position)), normalize(dFdy(view_position))));
    pixel = vec4(colour.rgb * (0.4 + 0.65 * max(dot(normal, normalize(vec3(-0.35, 0.6, 0.7))), 0.0)), 1);
})";
} // namespace

void Model::add_part(std::size_t first_vertex, const glm::mat4& world_from_mesh, const glm::vec4& colour) {
    eyepoint::Boxf box = eyepoint::Boxf::empty();
    for (std::size_t i = first_vertex; i < vertices.size(); ++i) box.grow(vertices[i]);
    if (box.is_empty()) return;
    parts.push_back({box, world_from_mesh, transformed(box, world_from_mesh), first_vertex,
                     vertices.size() - first_vertex, colour, false});
}

Model generate_model() {
    Model model{"town", {}, {}, {}};
    const eyepoint::Boxf cube{glm::vec3(-0.5), glm::vec3(0.5)};
    for (const int corner :
         {0, 2, 6, 0, 6, 4, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4, 2, 3, 7, 2, 7, 6, 0, 1, 3, 0, 3, 2, 4, 5, 7, 4, 7, 6})
        model.vertices.push_back(cube.corner(corner));
    for (const Block& block : make_town(5)) {
        const glm::mat4 translated = glm::translate(glm::mat4(1), block.box.center());
        const glm::mat4 rotated = glm::rotate(translated, block.box.max.y, glm::vec3(0, 1, 0));
        model.add_part(0, glm::scale(rotated, block.box.max - block.box.min), glm::vec4(block.colour, 1));
    }
    const eyepoint::Cameraf street({3, 1.7, 20}, {0, 3, 0});
    model.cameras.push_back({"Street", street.lens().with_fov(eyepoint::deg(75)), street.inverse_view()});
    return model;
}

ModelRenderer::ModelRenderer(const Model& model)
    : model_(model), program_(link_program(vertex_source, fragment_source)) {
    GLuint buffer = 0;
    glGenVertexArrays(1, &array_);
    glBindVertexArray(array_);
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, GLsizeiptr(model.vertices.size() * sizeof(glm::vec3)), model.vertices.data(),
                 GL_STATIC_DRAW);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(glm::vec3), nullptr);
    glEnableVertexAttribArray(0);
}

void ModelRenderer::draw(RenderTarget& target, const glm::ivec2& size, const eyepoint::Cameraf& camera,
                         const std::vector<std::uint32_t>& visible) const {
    target.bind(glm::max(size, 1));
    glClearColor(0.19f, 0.21f, 0.25f, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glBindVertexArray(array_);
    glUseProgram(program_);
    set_uniform("projection", camera.projection());
    for (const std::uint32_t index : visible) {
        const Part& part = model_.parts[index];
        set_uniform("view_from_mesh", camera.view() * part.world_from_mesh);
        set_uniform("colour", part.selected ? glm::vec4(1.2, 0.3, 0.9, 1) : part.colour);
        glDrawArrays(GL_TRIANGLES, GLint(part.first_vertex), GLsizei(part.vertex_count));
    }
}

std::optional<float> ModelRenderer::read_depth(RenderTarget& target, const glm::dvec2& uv) {
    const glm::ivec2 pixel(glm::dvec2(uv.x, 1 - uv.y) * glm::dvec2(target.size()));
    float depth = 1;
    if (target.size().x == 0) return {};
    target.bind(target.size());
    glReadPixels(pixel.x, pixel.y, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
    return depth < 1 ? std::optional(depth) : std::nullopt;
}
