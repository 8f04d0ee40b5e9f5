// Draws lit blocks on an endless grid under a sky. It knows the camera only by its matrices.
#pragma once

#include "town.hpp"

class Scene {
public:
    enum class Style {
        outdoors, // with shadows and fog
        model,    // without, so that it can be seen from any distance
        model_with_shadows
    };
    explicit Scene(Style style = Style::outdoors);

    void draw(const glm::mat4& view, const glm::mat4& projection, const std::vector<Block>& blocks) const;

private:
    GLuint backdrop_, blocks_;
    Style style_;
};
