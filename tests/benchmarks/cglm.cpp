// The usual camera and the usual culling loops on cglm, as peers.
#include "inputs.hpp"
#include "registration.hpp"

#include <cglm/cglm.h>

namespace {
struct Matrices {
    mat4 view, projection, product;
};

struct CglmCamera {
    vec3 position = {0, 0, 5}, front = {0, 0, -1}, right = {1, 0, 0}, up = {0, 1, 0}, world_up = {0, 1, 0};
    float yaw = 0, pitch = 0, speed = 2.5f, sensitivity = 0.1f;
    mat4 projection = {};

    CglmCamera() { glm_perspective(glm_rad(60), 4.0f / 3, 0.1f, 1000, projection); }

    Matrices frame(float dx, float dy, float dt) {
        yaw -= dx * sensitivity;
        pitch = glm_clamp(pitch - dy * sensitivity, -89, 89);
        const float y = glm_rad(yaw), p = glm_rad(pitch);
        front[0] = -std::sin(y) * std::cos(p);
        front[1] = std::sin(p);
        front[2] = -std::cos(y) * std::cos(p);
        glm_vec3_normalize(front);
        glm_vec3_crossn(front, world_up, right);
        glm_vec3_crossn(right, front, up);
        glm_vec3_muladds(front, speed * dt, position);
        Matrices result;
        glm_look(position, front, up, result.view);
        glm_mat4_copy(projection, result.projection);
        glm_mat4_mul(projection, result.view, result.product);
        return result;
    }
};

template <bool UnderMatrices> std::size_t cull(std::size_t n, std::size_t size) {
    World<float>& world = World<float>::get();
    mat4 product;
    vec4 planes[6];
    std::memcpy(product, glm::value_ptr(world.camera.view_projection()), sizeof(product));
    glm_frustum_planes(product, planes);
    const std::size_t first = World<float>::get_first_index(n, size);
    auto* const boxes = reinterpret_cast<vec3(*)[2]>(&(UnderMatrices ? world.model_boxes : world.boxes)[first]);
    auto* const matrices = reinterpret_cast<mat4*>(&world.matrices[first]);
    std::size_t count = 0;
    for (std::uint32_t i = 0; i < size; ++i) {
        vec3 moved[2];
        if (UnderMatrices) glm_aabb_transform(boxes[i], matrices[i], moved);
        if (glm_aabb_frustum(UnderMatrices ? moved : boxes[i], planes)) world.visible[count++] = i;
    }
    return count;
}

void register_all() {
    register_contender("frame float", "cglm", [mouse = Samples<float>(), camera = CglmCamera()](std::size_t n) mutable {
        return camera.frame(mouse[n].x, mouse[n].y, 0.016f);
    });
    register_contender("frame inverse_view_projection float", "cglm",
                       [from = CglmCamera().frame(1, 1, 1), to = Matrices()](std::size_t) mutable {
                           glm_mat4_inv(from.product, to.product);
                           return 0;
                       });

    for (const std::size_t size : sizes) {
        register_contender(
            make_job_name<float>("boxes", size), "cglm", [size](std::size_t n) { return cull<false>(n, size); }, size);
        register_contender(
            make_job_name<float>("models", size), "cglm", [size](std::size_t n) { return cull<true>(n, size); }, size);
    }
}

const Registration entries(register_all);
} // namespace
