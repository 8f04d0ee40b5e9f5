// load_gltf(), on tinygltf. It takes triangles, base colours and cameras, and no textures, skins or animations.
#include "model.hpp"

#include <eyepoint/interop.hpp>

#include <glm/gtc/matrix_transform.hpp>
#include <tiny_gltf.h>

#include <filesystem>
#include <fstream>
#include <iostream>
#include <stdexcept>

namespace {
void require(bool condition, const char* message) {
    if (!condition) throw std::runtime_error(message);
}

template <class Item> const Item& get_item(const std::vector<Item>& items, int index) {
    require(index >= 0 && std::size_t(index) < items.size(), "it refers to something that it does not hold");
    return items[std::size_t(index)];
}

// Each element's bytes go to the start of a zeroed Value, which widens glTF's little-endian indices.
template <class Value> std::vector<Value> read_accessor(const tinygltf::Model& file, int index) {
    const tinygltf::Accessor& accessor = get_item(file.accessors, index);
    require(accessor.bufferView >= 0 && !accessor.sparse.isSparse,
            "it has compressed or sparse data, which this example does not read");
    const tinygltf::BufferView& view = get_item(file.bufferViews, accessor.bufferView);
    const std::vector<unsigned char>& bytes = get_item(file.buffers, view.buffer).data;
    const int size = tinygltf::GetComponentSizeInBytes(std::uint32_t(accessor.componentType)) *
                     tinygltf::GetNumComponentsInType(std::uint32_t(accessor.type));
    const bool fits = std::is_integral_v<Value> ? size > 0 && size <= 4 : size == sizeof(Value);
    require(fits && accessor.ByteStride(view) > 0,
            "its vertices or indices are of a type that this example does not read");
    std::vector<Value> values;
    for (std::size_t i = 0; i < accessor.count; ++i) {
        const std::size_t offset = view.byteOffset + accessor.byteOffset + i * std::size_t(accessor.ByteStride(view));
        require(offset < bytes.size() && std::size_t(size) <= bytes.size() - offset, "its data is cut short");
        std::memcpy(static_cast<void*>(&values.emplace_back()), &bytes[offset], std::size_t(size));
    }
    return values;
}

void add_primitive(Model& model, const tinygltf::Model& file, const tinygltf::Primitive& primitive,
                   const glm::mat4& matrix) {
    const bool strip = primitive.mode == TINYGLTF_MODE_TRIANGLE_STRIP,
               fan = primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN;
    if ((primitive.mode != TINYGLTF_MODE_TRIANGLES && !strip && !fan) || !primitive.attributes.contains("POSITION"))
        return;
    const std::vector<glm::vec3> positions = read_accessor<glm::vec3>(file, primitive.attributes.at("POSITION"));
    std::vector<glm::vec3> corners;
    if (primitive.indices < 0) corners = positions;
    else
        for (const std::uint32_t index : read_accessor<std::uint32_t>(file, primitive.indices))
            corners.push_back(get_item(positions, int(index)));

    const std::size_t first = model.vertices.size();
    for (std::size_t i = 0; i + 2 < corners.size(); i += strip || fan ? 1 : 3)
        model.vertices.insert(model.vertices.end(), {corners[fan ? 0 : i], corners[i + 1], corners[i + 2]});
    glm::dvec4 colour(0.7);
    if (primitive.material >= 0)
        colour =
            glm::make_vec4(get_item(file.materials, primitive.material).pbrMetallicRoughness.baseColorFactor.data());
    model.add_part(first, matrix, glm::vec4(glm::sqrt(colour)));
}

glm::dmat4 get_local_matrix(const tinygltf::Node& node) {
    if (node.matrix.size() == 16) return glm::make_mat4(node.matrix.data());
    glm::dmat4 matrix(1);
    if (node.translation.size() == 3) matrix = glm::translate(matrix, glm::make_vec3(node.translation.data()));
    if (const auto& q = node.rotation; q.size() == 4) matrix *= glm::mat4_cast(glm::dquat(q[3], q[0], q[1], q[2]));
    if (node.scale.size() == 3) matrix = glm::scale(matrix, glm::make_vec3(node.scale.data()));
    return matrix;
}

eyepoint::Lensf convert_lens(const tinygltf::Camera& camera) {
    const auto& p = camera.perspective;
    const auto& o = camera.orthographic;
    return camera.type == "perspective" ? eyepoint::gltf_perspective(p.yfov, p.znear, p.zfar, p.aspectRatio)
                                        : eyepoint::gltf_orthographic(o.xmag, o.ymag, o.znear, o.zfar);
}

void add_node(Model& model, const tinygltf::Model& file, int index, const glm::mat4& parent,
              std::vector<bool>& is_visited) {
    const tinygltf::Node& node = get_item(file.nodes, index);
    require(!is_visited[std::size_t(index)], "its nodes do not form a tree");
    is_visited[std::size_t(index)] = true;
    const glm::mat4 matrix = parent * glm::mat4(get_local_matrix(node));
    if (node.mesh >= 0)
        for (const tinygltf::Primitive& primitive : get_item(file.meshes, node.mesh).primitives)
            add_primitive(model, file, primitive, matrix);
    if (node.camera >= 0)
        model.cameras.push_back({"Camera " + std::to_string(model.cameras.size() + 1) + " " + node.name,
                                 convert_lens(get_item(file.cameras, node.camera)), matrix});
    for (const int child : node.children) add_node(model, file, child, matrix, is_visited);
}
} // namespace

std::optional<Model> load_gltf(const std::string& path) try {
    char magic[5] = "";
    require(bool(std::ifstream(path, std::ios::binary).read(magic, 4)), "there is no such file, or it is empty");
    tinygltf::TinyGLTF loader;
    loader.SetImageLoader([](tinygltf::Image*, int, std::string*, std::string*, int, int, const unsigned char*, int,
                             void*) { return true; },
                          nullptr);
    tinygltf::Model file;
    std::string error, warning;
    const bool loaded = magic == std::string("glTF") ? loader.LoadBinaryFromFile(&file, &error, &warning, path)
                                                     : loader.LoadASCIIFromFile(&file, &error, &warning, path);
    require(loaded, ("it is not valid glTF 2: " + error).c_str());
    require(!file.scenes.empty(), "it has no scene");

    Model model{std::filesystem::path(path).stem().string(), {}, {}, {}};
    std::vector<bool> is_visited(file.nodes.size());
    for (const int root : get_item(file.scenes, std::max(file.defaultScene, 0)).nodes)
        add_node(model, file, root, glm::mat4(1), is_visited);
    require(!model.parts.empty(), "it has no triangles");
    return model;
} catch (const std::exception& exception) {
    std::cerr << "Cannot open " << path << ": " << exception.what() << '\n';
    return {};
}
