// A town of coloured blocks, and the code that draws them.
#pragma once

#include "opengl.hpp"

#include <eyepoint/bounds.hpp>

#include <vector>

struct Block {
    eyepoint::Boxf box;
    glm::vec3 colour;
};

// count x count blocks about the origin, with streets between them.
std::vector<Block> make_town(int count);

// The same on islands, around a lagoon whose water is at height 0.
std::vector<Block> make_harbour();

eyepoint::Boxf compute_bounds(const std::vector<Block>& blocks);

// GLSL for a vertex shader: get_block_vertex(position, normal) gives a corner of the block, and `colour` is its colour.
inline constexpr const char* block_vertex_source = R"(
layout(location = 0) in vec3 low;
layout(location = 1) in vec3 high;
layout(location = 2) in vec3 colour;
void get_block_vertex(out vec3 position, out vec3 normal) {
    // Six vertices a face, counter-clockwise from outside.
    int face = gl_VertexID / 6, axis = face % 3, corner = int[](0, 1, 3, 0, 3, 2)[gl_VertexID % 6];
    vec3 unit_position;
    unit_position[axis] = float(face / 3);
    unit_position[(axis + 2 - face / 3) % 3] = float(corner & 1);
    unit_position[(axis + 1 + face / 3) % 3] = float(corner >> 1);
    normal = vec3(0);
    normal[axis] = unit_position[axis] * 2.0 - 1.0;
    position = mix(low, high, unit_position);
}
)";

// Draws blocks with the program that is in use.
void draw_blocks(const std::vector<Block>& blocks);
