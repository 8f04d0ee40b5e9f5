// What the editor shows: parts that are each an instance of a mesh, and the cameras that came with them.
#pragma once

#include "opengl.hpp"

#include <eyepoint/bounds.hpp>

#include <optional>
#include <vector>

struct Part {
    eyepoint::Boxf box; // around its mesh, in the mesh's space
    glm::mat4 world_from_mesh;
    eyepoint::Boxf world_box;
    std::size_t first_vertex, vertex_count;
    glm::vec4 colour;
    bool selected;
};

struct ModelCamera {
    std::string name;
    eyepoint::Lensf lens;
    glm::mat4 world_from_camera;
};

struct Model {
    std::string name;
    std::vector<glm::vec3> vertices; // three for each triangle
    std::vector<Part> parts;
    std::vector<ModelCamera> cameras;

    // A part made of the vertices from `first_vertex` on.
    void add_part(std::size_t first_vertex, const glm::mat4& world_from_mesh, const glm::vec4& colour);
};

Model generate_model();

// Reads a .gltf or .glb file. If it cannot, it prints why.
std::optional<Model> load_gltf(const std::string& path);

// Draws a model into textures. It needs a current context.
class ModelRenderer {
public:
    explicit ModelRenderer(const Model& model);

    void draw(RenderTarget& target, const glm::ivec2& size, const eyepoint::Cameraf& camera,
              const std::vector<std::uint32_t>& visible) const;

    // The depth buffer's value at `uv`, which runs from 0 to 1 from the top left. Empty for the background.
    static std::optional<float> read_depth(RenderTarget& target, const glm::dvec2& uv);

private:
    const Model& model_;
    GLuint program_, array_ = 0;
};
