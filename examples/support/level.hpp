// The game example's world: a town with walls, low roofs and thin poles, and a player who runs and jumps through it.
#pragma once

#include "town.hpp"

#include <optional>

class Level {
public:
    Level();
    const std::vector<Block>& blocks() const { return blocks_; }

    // How far a sphere gets along a ray before it touches a block or the ground. A game would ask its physics engine.
    std::optional<float> cast_sphere(const eyepoint::Rayf& ray, float radius, float max_distance) const;

private:
    std::vector<Block> blocks_;
};

class Player {
public:
    // `run_velocity` is horizontal. The player jumps only from the ground.
    void update(const Level& level, const glm::vec3& run_velocity, bool jump, double dt);

    eyepoint::Boxf box() const { return {feet_ - glm::vec3(0.35, 0, 0.35), feet_ + glm::vec3(0.35, 1.8, 0.35)}; }
    glm::vec3 head() const { return feet_ + glm::vec3(0, 1.5, 0); }

private:
    glm::vec3 feet_{0, 0, 24}, velocity_{0};
    bool is_grounded_ = true;
};
