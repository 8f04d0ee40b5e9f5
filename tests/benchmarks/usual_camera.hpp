// The camera that most programs have, as a peer: trig, normalize, cross, lookAt and a cached projection.
#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include <cmath>

template <class T> struct UsualCamera {
    using Vec3 = glm::vec<3, T>;
    using Mat4 = glm::mat<4, 4, T>;

    Vec3 position{0, 0, 5}, front{0, 0, -1}, right{1, 0, 0}, up{0, 1, 0}, world_up{0, 1, 0};
    T yaw = 0, pitch = 0, speed = T(2.5), sensitivity = T(0.1), fov = 60, aspect = T(4) / 3;
    T z_near = T(0.1), z_far = 1000;
    Mat4 projection = glm::perspective(glm::radians(fov), aspect, z_near, z_far);

    void set_angles(T new_yaw, T new_pitch) {
        yaw = new_yaw;
        pitch = glm::clamp(new_pitch, T(-89), T(89));
        const T y = glm::radians(yaw), p = glm::radians(pitch);
        front = glm::normalize(Vec3(-std::sin(y) * std::cos(p), std::sin(p), -std::cos(y) * std::cos(p)));
        right = glm::normalize(glm::cross(front, world_up));
        up = glm::normalize(glm::cross(right, front));
    }
    void rotate(T dx, T dy) { set_angles(yaw - dx * sensitivity, pitch - dy * sensitivity); }
    void advance(T dt) { position += front * (speed * dt); }
    Mat4 view() const { return glm::lookAt(position, position + front, up); }
};

// Gribb and Hartmann's planes from the matrix, and tests with no branch to mispredict.
template <class T> struct UsualFrustum {
    using Vec3 = glm::vec<3, T>;
    glm::vec<4, T> planes[6];
    Vec3 sizes[6]; // the absolute components of each normal

    explicit UsualFrustum(const glm::mat<4, 4, T>& view_projection) {
        const glm::mat<4, 4, T> rows = glm::transpose(view_projection);
        for (int i = 0; i < 6; ++i) {
            planes[i] = i % 2 == 0 ? rows[3] + rows[i / 2] : rows[3] - rows[i / 2];
            planes[i] /= glm::length(Vec3(planes[i]));
            sizes[i] = glm::abs(Vec3(planes[i]));
        }
    }
    bool is_visible(const Vec3& center, T radius) const {
        bool inside = true;
        for (const auto& plane : planes) inside &= glm::dot(Vec3(plane), center) + plane.w >= -radius;
        return inside;
    }
    bool is_visible(const Vec3& center, const Vec3& half) const {
        bool inside = true;
        for (int i = 0; i < 6; ++i)
            inside &= glm::dot(Vec3(planes[i]), center) + planes[i].w >= -glm::dot(sizes[i], half);
        return inside;
    }
};
