// A scene of boxes, and what a camera shows of it. It uses raycasts and the camera's matrices, and no viewer code.
#pragma once

#include "../unit/depth_buffer.hpp"

#include <eyepoint/bounds.hpp>

enum class SceneType { compact, flat, elongated, room };

struct Scene {
    SceneType type = SceneType::compact;
    glm::dmat3 world_from_y_up{1}; // includes the unit of length
    bool has_ground = false;       // an endless plane at height 0, which is not part of the model
    std::vector<Boxd> boxes;
    Boxd bounds = Boxd::empty();

    dvec3 get_world_up() const { return glm::normalize(world_from_y_up[1]); }
    double get_size() const { return glm::distance(bounds.min, bounds.max); }

    // `base` is the centre of the bottom face, in Y-up coordinates.
    void add_box(const dvec3& base, const dvec3& size) {
        Boxd box = Boxd::empty();
        box.grow(world_from_y_up * (base - size * dvec3(0.5, 0, 0.5)));
        box.grow(world_from_y_up * (base + size * dvec3(0.5, 1, 0.5)));
        boxes.push_back(box);
        bounds.grow(box);
    }

    void add_grid(Random& random, const glm::ivec2& count, double spacing, double width, double max_height) {
        for (int x = 0; x < count.x; ++x)
            for (int z = 0; z < count.y; ++z)
                add_box(dvec3(x - (count.x - 1) / 2.0, 0, z - (count.y - 1) / 2.0) * spacing,
                        {width, max_height * random.next_number(0.3, 1), width});
    }

    void add_room() {
        for (const double side : {-1, 1}) {
            add_box({side * 6, 0, 0}, {0.2, 3, 10});
            add_box({0, 0, side * 5}, {12, 3, 0.2});
            add_box({0, side < 0 ? -0.2 : 3, 0}, {12, 0.2, 10});
        }
    }
};

inline Scene make_scene(Random& random, SceneType type) {
    Scene scene;
    scene.type = type;
    if (random.next_bool(0.5)) scene.world_from_y_up = {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}};
    scene.world_from_y_up *= random.choose_one({0.01, 1.0, 1000.0});
    scene.has_ground = type != SceneType::room && random.next_bool(0.5);
    switch (type) {
    case SceneType::compact: scene.add_grid(random, {3, 3}, 1, 0.9, 3); break;
    case SceneType::flat: scene.add_grid(random, {5, 5}, 40, 20, 16); break;
    case SceneType::elongated: scene.add_grid(random, {12, 1}, 2, 1.8, 2); break;
    case SceneType::room:
        scene.add_grid(random, {2, 2}, 4, 1.2, 1.2);
        scene.add_room();
        break;
    }
    return scene;
}

inline bool is_inside(const Boxd& box, const dvec3& point) { return point == glm::clamp(point, box.min, box.max); }

class Screen {
public:
    Screen(const Scene& scene, const Cameraf& camera) : scene_(scene), camera_(camera) {}

    const Cameraf& camera() const { return camera_; }
    dvec2 size() const { return {camera_.viewport().x, camera_.viewport().y}; }

    // The first point of the model, or of the ground too, at `pixel` and between the clip planes.
    std::optional<dvec3> cast_ray(const dvec2& pixel, bool includes_ground = false) const {
        const SightLine line = make_sight_line(camera_, pixel);
        const Rayd ray{line.get_point(double(camera_.z_near())), glm::normalize(line.step)};
        double nearest = double(camera_.z_far() - camera_.z_near()) * glm::length(line.step);
        std::optional<dvec3> point;
        const auto add_hit = [&](const std::optional<double>& distance) {
            if (!distance || *distance >= nearest) return;
            nearest = *distance;
            point = ray.get_point(nearest);
        };
        if (intersect(ray, scene_.bounds))
            for (const Boxd& box : scene_.boxes) add_hit(intersect(ray, box));
        if (includes_ground && scene_.has_ground) add_hit(intersect(ray, Planed{scene_.get_world_up(), 0}));
        return point;
    }

    // What a program gets from unproject() and the depth buffer: for the background, a point of the far plane.
    std::optional<glm::vec3> read_depth_buffer(const dvec2& pixel) const {
        const std::optional<dvec3> point = cast_ray(pixel, true);
        const std::optional<double> stored = point ? store_depth<double>(camera_, *point) : std::nullopt;
        return camera_.unproject(glm::vec2(pixel), stored ? float(*stored / ((1 << 24) - 1)) : 1);
    }

    dvec2 get_pixel(const dvec3& point) const { return project_to_pixel(camera_, point); }

    // Whether `point` is between the planes and within the central `fraction` of the viewport.
    bool is_point_visible(const dvec3& point, double fraction = 1) const {
        const double depth = get_view_depth(camera_, point);
        return depth >= double(camera_.z_near()) && depth <= double(camera_.z_far()) &&
               get_max_error(get_pixel(point) / size() * 2.0, {1, 1}) <= fraction;
    }

    bool is_box_fully_visible(const Boxd& box, double fraction = 1) const {
        for (int i = 0; i < 8; ++i)
            if (!is_point_visible(get_corner(box, i), fraction)) return false;
        return true;
    }

    bool is_box_partly_visible(const Boxd& box) const {
        for (int i = 0; i < 8; ++i)
            if (is_point_visible(get_corner(box, i))) return true;
        return std::ranges::any_of(make_sight_lines(camera_, 7), [&](const SightLine& line) {
            return intersect(Rayd{line.get_point(double(camera_.z_near())), glm::normalize(line.step)}, box)
                .has_value();
        });
    }

    bool is_model_visible() const {
        return std::ranges::any_of(scene_.boxes, [&](const Boxd& box) { return is_point_visible(box.center()); }) ||
               std::ranges::any_of(scene_.boxes, [&](const Boxd& box) { return is_box_partly_visible(box); });
    }

    // The least and the greatest pixel of the corners of `box`.
    std::array<dvec2, 2> get_rectangle(const Boxd& box) const {
        std::array rectangle{dvec2(huge_error), dvec2(-huge_error)};
        for (int i = 0; i < 8; ++i) {
            const dvec2 pixel = get_pixel(get_corner(box, i));
            rectangle = {glm::min<2, double>(rectangle[0], pixel), glm::max<2, double>(rectangle[1], pixel)};
        }
        return rectangle;
    }

    // The larger of the fractions of the viewport's width and height that `box` spans.
    double get_span(const Boxd& box) const {
        const auto [low, high] = get_rectangle(box);
        return get_max_error((high - low) / size(), {0, 0});
    }

    // The pixels per world unit at `point`; negative behind the camera.
    double get_magnification(const dvec3& point) const {
        return double(camera_.focal_length().y) /
               (camera_.lens().is_orthographic() ? 1 : get_view_depth(camera_, point));
    }

    // All of the model shows, and is not small.
    bool is_overview() const { return is_box_fully_visible(scene_.bounds, 1.2) && get_span(scene_.bounds) > 1.0 / 3; }

    // An orthographic view shows the model from outside, wherever its position is.
    bool is_camera_in(const Boxd& box) const {
        return !camera_.lens().is_orthographic() && is_inside(box, dvec3(camera_.position()));
    }
    bool is_camera_in_solid() const {
        return std::ranges::any_of(scene_.boxes, [&](const Boxd& box) { return is_camera_in(box); });
    }
    bool is_camera_above_ground() const {
        const dvec3 upward(camera_.lens().is_orthographic() ? -camera_.front() : camera_.position());
        return glm::dot(upward, scene_.get_world_up()) > 0;
    }

private:
    const Scene& scene_;
    Cameraf camera_;
};
