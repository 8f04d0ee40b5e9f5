#include "level.hpp"

#include <eyepoint/follow.hpp>

#include <algorithm>

using eyepoint::Boxf;

Level::Level() : blocks_(make_town(12)) {
    const glm::vec3 stone(0.72, 0.68, 0.62), wood(0.72, 0.48, 0.28);
    // Along the main street: two tunnels, each between two walls, and steps of crates.
    for (const double z : {12, -12}) {
        blocks_.push_back({{{-1.5, 0, z - 3}, {-1.2, 2.3, z + 3}}, stone});
        blocks_.push_back({{{1.2, 0, z - 3}, {1.5, 2.3, z + 3}}, stone});
        blocks_.push_back({{{-1.7, 2.3, z - 3.2}, {1.7, 2.5, z + 3.2}}, wood});
    }
    blocks_.push_back({{{-1, 0, 1}, {1, 0.8, 2.5}}, wood});
    blocks_.push_back({{{-1, 0, -0.5}, {1, 1.6, 1}}, wood * 0.9f});
    // Thin poles at every other crossing
    for (int x = -24; x <= 24; x += 12)
        for (int z = -30; z <= 30; z += 12)
            blocks_.push_back({{{x + 1.2, 0, z + 1.2}, {x + 1.3, 4, z + 1.3}}, {0.25, 0.27, 0.32}});
}

std::optional<float> Level::cast_sphere(const eyepoint::Rayf& ray, float radius, float max_distance) const {
    float nearest = intersect(ray, eyepoint::Planef::through({0, radius, 0}, {0, 1, 0})).value_or(max_distance);
    for (const Block& block : blocks_) {
        const Boxf grown{block.box.min - radius, block.box.max + radius};
        if (ray.origin == glm::clamp(ray.origin, grown.min, grown.max)) return 0;
        nearest = std::min(nearest, intersect(ray, grown).value_or(nearest));
    }
    return nearest < max_distance ? std::optional(nearest) : std::nullopt;
}

void Player::update(const Level& level, const glm::vec3& run_velocity, bool jump, double dt) {
    const auto is_hit = [this](const Block& block) {
        return glm::all(glm::lessThan(box().min, block.box.max)) && glm::all(glm::lessThan(block.box.min, box().max));
    };
    if (jump && is_grounded_) velocity_.y = 7.5;

    // In short steps and one axis at a time, so that the player slides along walls and passes through none.
    const int step_count = int(std::ceil(dt * 240));
    for (int step = 0; step < step_count; ++step) {
        const float seconds = float(dt / step_count);
        velocity_ = eyepoint::damp(velocity_, {run_velocity.x, velocity_.y, run_velocity.z}, 0.05, double(seconds));
        velocity_.y -= 22 * seconds;
        is_grounded_ = false;
        for (int axis = 0; axis < 3; ++axis) {
            const glm::vec3 before = feet_;
            feet_[axis] += velocity_[axis] * seconds;
            if (feet_.y >= 0 && std::ranges::none_of(level.blocks(), is_hit)) continue;
            is_grounded_ |= axis == 1 && velocity_.y < 0;
            feet_ = before;
            velocity_[axis] = 0;
        }
    }
}
