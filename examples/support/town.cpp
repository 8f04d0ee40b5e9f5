#include "town.hpp"

#include <random>

std::vector<Block> make_town(int count) {
    const glm::vec3 palette[] = {
        {0.95, 0.45, 0.35}, {0.98, 0.76, 0.32}, {0.30, 0.70, 0.64}, {0.36, 0.56, 0.88}, {0.95, 0.93, 0.88}};
    std::mt19937 random(7);
    const auto next_fraction = [&] { return float(random() % 1000) / 1000; };
    std::vector<Block> blocks;
    for (int x = 0; x < count; ++x) {
        for (int z = 0; z < count; ++z) {
            const glm::vec3 center = (glm::vec3(x, 0, z) - glm::vec3(count - 1, 0, count - 1) / 2.0f) * 6.0f;
            const glm::vec3 size{0.7f + next_fraction(), 1 + 6 * std::pow(next_fraction(), 3.0f),
                                 0.7f + next_fraction()};
            blocks.push_back({{center - size * glm::vec3(1, 0, 1), center + size}, palette[random() % 5]});
        }
    }
    return blocks;
}

std::vector<Block> make_harbour() {
    std::vector<Block> blocks;
    for (Block block : make_town(30)) {
        const glm::vec3 center = block.box.center() * glm::vec3(1, 0, 1);
        const float shore = std::abs(center.x - 9 * std::sin(center.z / 22)) - (8 + glm::max(center.z, 0.0f) * 0.35f);
        if (shore < 0) continue;
        block.box.max.y = 1.5f + block.box.max.y * (1 + glm::min(shore, 30.0f) / 20);
        blocks.push_back(
            {{center - glm::vec3(3, 4, 3), center + glm::vec3(3, 0.6, 3)}, {0.80, 0.77, 0.70}}); // the quay
        blocks.push_back(block);
    }
    return blocks;
}

eyepoint::Boxf compute_bounds(const std::vector<Block>& blocks) {
    eyepoint::Boxf bounds = eyepoint::Boxf::empty();
    for (const Block& block : blocks) bounds.grow(block.box);
    return bounds;
}

void draw_blocks(const std::vector<Block>& blocks) {
    static GLuint array = 0, buffer = 0;
    if (glIsVertexArray(array) == GL_FALSE) { // at first, and after a lost context
        glGenVertexArrays(1, &array);
        glGenBuffers(1, &buffer);
    }
    glBindVertexArray(array);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, GLsizeiptr(blocks.size() * sizeof(Block)), blocks.data(), GL_STREAM_DRAW);
    for (GLuint member = 0; member < 3; ++member) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer
        const void* const offset = reinterpret_cast<void*>(member * sizeof(glm::vec3));
        glVertexAttribPointer(member, 3, GL_FLOAT, GL_FALSE, sizeof(Block), offset);
        glVertexAttribDivisor(member, 1);
        glEnableVertexAttribArray(member);
    }
    glEnable(GL_CULL_FACE);
    glDrawArraysInstanced(GL_TRIANGLES, 0, 36, GLsizei(blocks.size()));
}
