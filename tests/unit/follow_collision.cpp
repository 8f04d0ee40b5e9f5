// A shoulder camera among boxes. Unless a test moves it, the target is at the origin and the camera faces -Z.
#include "depth_buffer.hpp"
#include "rig.hpp"

#include <eyepoint/bounds.hpp>
#include <eyepoint/follow.hpp>

namespace {
template <class T> struct ShoulderGame {
    Camera<T> camera = with_full_hd_viewport(Camera<T>());
    Follow<T> follow;
    std::vector<Box<T>> obstacles;
    int cast_count = 0; // in the last frame

    explicit ShoulderGame(std::vector<Box<T>> boxes) : obstacles(std::move(boxes)) {
        follow.controls.offset = {0.7, 0.2};
    }

    void run_frame(const dvec3& target = dvec3(0), double dt = 1.0 / 60) {
        cast_count = 0;
        CHECK(follow.update(camera, V3<T>(target), dt, [this](const Ray<T>& ray, T radius, T max_distance) {
            ++cast_count;
            return cast_sphere(ray, radius, max_distance);
        }));
    }

    std::optional<T> cast_sphere(const Ray<T>& ray, T radius, T max_distance) const {
        std::optional<T> nearest;
        for (const Box<T>& box : obstacles) {
            const Box<T> grown{box.min - radius, box.max + radius};
            const std::optional<T> hit =
                ray.origin == glm::clamp(ray.origin, grown.min, grown.max) ? T(0) : intersect(ray, grown);
            if (hit && *hit <= nearest.value_or(max_distance)) nearest = hit;
        }
        return nearest;
    }

    bool is_hidden(const dvec3& target) const {
        const V3<T> sight = V3<T>(target) - camera.position();
        return cast_sphere({camera.position(), glm::normalize(sight)}, 0, glm::length(sight)).has_value();
    }
    bool is_clear() const { return !cast_sphere({camera.position(), camera.front()}, T(0.19), 0); }
};

template <class T> Box<T> make_right_wall(double x) { return {{x, -50, -50}, {x + 9, 50, 50}}; }
template <class T> Box<T> make_back_wall(double z) { return {{-50, -50, z}, {50, 50, z + 9}}; }
} // namespace

TEST_CASE_TEMPLATE("a wall at the side does not shorten the boom, also at a slight angle", T, float, double) {
    for (const double wall : {0.3, 0.4}) {
        for (const double yaw : {-1, 0, 1}) {
            ShoulderGame<T> game({make_right_wall<T>(wall)});
            game.camera.set_angles(deg(yaw), {});
            game.run_frame();
            CHECK(get_max_error(get_view_depth(game.camera, dvec3(0)), 4) < 1e-4);
            CHECK(game.is_clear());
            CHECK(game.cast_count <= 3);
        }
    }
    ShoulderGame<T> game({make_right_wall<T>(1.2)});
    game.run_frame();
    CHECK(get_max_error(game.camera.position(), {0.7, 0.2, 4}) < 1e-5);
}

TEST_CASE_TEMPLATE("the offset returns with damping after a wall at the side", T, float, double) {
    ShoulderGame<T> game({make_right_wall<T>(0.3)});
    game.run_frame();
    game.obstacles.clear();
    game.run_frame(dvec3(0), 0.2);
    CHECK(get_max_error(game.camera.position(), {0.35, 0.1, 4}) < 1e-5);
}

TEST_CASE_TEMPLATE("a corner that occludes the target shortens an unobstructed boom", T, float, double) {
    ShoulderGame<T> game({{{-9, -9, 1}, {0.4, 9, 2}}});
    game.run_frame();
    CHECK(get_max_error(game.camera.position(), dvec3(0.7, 0.2, 4) * 0.2) < 1e-5);
}

TEST_CASE_TEMPLATE("a wall behind leaves the crosshair on its target", T, float, double) {
    ShoulderGame<T> game({make_back_wall<T>(1)});
    game.run_frame();
    CHECK(get_max_error(game.camera.position().z, 0.8) < 1e-5);
    CHECK(get_max_error(project_to_pixel(game.camera, {0.7, 0.2, -10}), {960, 540}) < 0.01);
}

TEST_CASE_TEMPLATE("close to a wall behind, the offset shrinks to keep the target within 90% of the edge", T, float,
                   double) {
    const auto get_target_pixel = [](const V2<T>& offset, double wall) {
        ShoulderGame<T> game({make_back_wall<T>(wall)});
        game.follow.controls.offset = offset;
        game.run_frame();
        return project_to_pixel(game.camera, dvec3(0));
    };
    CHECK(get_max_error(get_target_pixel({0.7, 0.2}, 0.3).x, 96) < 0.01);
    CHECK(get_max_error(get_target_pixel({-0.7, 0.2}, 0.3).x, 1920 - 96) < 0.01);
    CHECK(get_max_error(get_target_pixel({0, 0.7}, 0.3).y, 1080 - 54) < 0.01);
    CHECK(get_max_error(get_target_pixel({5, 0}, 0.3), get_target_pixel({5, 0}, 30)) < 0.01);
}

TEST_CASE_TEMPLATE("a radius that exceeds the free space does not put the camera in the wall", T, float, double) {
    ShoulderGame<T> game({make_back_wall<T>(0.3)});
    game.follow.controls.radius = 4;
    game.run_frame();
    CHECK(game.camera.position().z < T(0.1));
    CHECK(is_in_view(game.camera, dvec3(0)));
}

TEST_CASE_TEMPLATE("with an occlusion delay, a thin pole moves nothing", T, float, double) {
    for (const double half_life : {0.0, 0.03, 0.1}) {
        for (const double speed : {5, -5}) {
            ShoulderGame<T> game({{{-0.05, -9, 1}, {0.05, 9, 1.1}}});
            game.follow.controls.half_life = T(half_life);
            game.follow.controls.occlusion_delay = T(0.2);
            for (int frame = -60; frame < 60; ++frame) {
                game.run_frame({speed * frame / 60, 0, 0});
                CHECK(get_max_error(game.camera.position().z, 4) < 1e-5);
            }
        }
    }
}

TEST_CASE_TEMPLATE("a wall occludes the target for at most the occlusion delay", T, float, double) {
    for (const double thickness : {0.5, 9.0}) { // the camera passes behind the first, and would enter the second
        ShoulderGame<T> game({{{0, -9, 1}, {50, 9, 1 + thickness}}});
        game.follow.controls.occlusion_delay = T(0.2);
        int hidden_frames = 0;
        for (int frame = -60; frame < 60; ++frame) {
            const dvec3 target(5.0 * frame / 60, 0, 0);
            game.run_frame(target);
            hidden_frames += int(game.is_hidden(target));
            CHECK(game.is_clear());
            CHECK(game.cast_count <= 7);
        }
        CHECK(hidden_frames <= 12);
        CHECK((hidden_frames > 0) == (thickness < 1));
        CHECK(game.camera.position().z < 1);
    }
}

TEST_CASE_TEMPLATE("the occlusion delay applies neither to the first frame nor to a camera in an obstacle", T, float,
                   double) {
    ShoulderGame<T> game({{{-9, -9, 1}, {9, 9, 2}}});
    game.follow.controls.occlusion_delay = 9;
    game.run_frame({0, 0, -2});
    CHECK(get_max_error(game.camera.position().z, 0.8) < 1e-5);
    game.obstacles = {make_back_wall<T>(0.5)};
    game.run_frame({0, 0, -2});
    CHECK(get_max_error(game.camera.position().z, 0.3) < 1e-5);
}

TEST_CASE_TEMPLATE("on random walks among boxes, the camera is clear and sees the target within the delay", T, float,
                   double) {
    Random random(311);
    for (int walk = 0; walk < 10; ++walk) {
        ShoulderGame<T> game({});
        for (int i = 0; i < 15; ++i) { // beside a corridor along z
            const dvec3 low(random.next_number(0.3, 3), random.next_number(-4, 1), random.next_number(-12, 4));
            const dvec3 high = low + glm::abs(random.next_point(3)) + 0.05;
            const bool is_left = random.next_bool(0.5);
            game.obstacles.push_back(
                {{is_left ? -high.x : low.x, low.y, low.z}, {is_left ? -low.x : high.x, high.y, high.z}});
        }
        const int delay_frames = random.choose_one({0, 6, 12});
        game.follow.controls.occlusion_delay = T(delay_frames / 60.0);
        const double turn_rate = random.next_number(-8, 8);
        int hidden_frames = 0;
        for (int frame = 0; frame < 120; ++frame) {
            const dvec3 target(0, 0, -0.1 * frame);
            game.camera.set_angles(deg(turn_rate * frame), deg(40 * std::sin(frame / 20.0)));
            game.run_frame(target);
            hidden_frames = game.is_hidden(target) ? hidden_frames + 1 : 0;
            CHECK(hidden_frames <= delay_frames);
            CHECK(game.is_clear());
            CHECK(is_in_view(game.camera, target));
        }
    }
}

TEST_CASE_TEMPLATE("the shoulder keeps two radii from a wall that lies beyond its offset", T, float, double) {
    ShoulderGame<T> game({make_right_wall<T>(1)});
    game.follow.controls.offset = {0.7, 0};
    game.run_frame();
    CHECK(get_max_error(game.camera.position(), {1 - 2 * 0.2, 0, 4}) < 1e-5);
}

TEST_CASE_TEMPLATE("a zoom in to first person keeps the depth precision", T, float, double) {
    for (const double radius : {0.2, 0.0}) {
        ShoulderGame<T> game({});
        game.follow.controls = {.radius = T(radius)};
        game.camera.set_scene({-50, -1, -50}, {50, 1, 50});
        game.run_frame();
        game.follow.controls.distance = 0;
        for (int frame = 0; frame < 200; ++frame) {
            game.run_frame(dvec3(0), 0.1);
            CHECK(game.camera.z_near() >= T(0.01));
        }
        CHECK(get_max_error(game.camera.position(), dvec3(0)) < 1e-6);
        CHECK(are_sorted(game.camera, {0, 0, -20}, {0, 0, -20.01}));
    }
}

TEST_CASE_TEMPLATE("a wall at the player's back keeps the depth precision", T, float, double) {
    for (const double wall : {0.0, 0.2, 0.25}) {
        ShoulderGame<T> game({make_back_wall<T>(wall)});
        for (int frame = 0; frame < 10; ++frame) game.run_frame();
        CHECK(game.camera.z_near() >= T(0.01));
        CHECK(are_sorted(game.camera, {0, 0, -20}, {0, 0, -20.01}));
    }
}

TEST_CASE_TEMPLATE("the target of a short boom stays the focus", T, float, double) {
    for (const double radius : {0.0002, 0.0}) {
        ShoulderGame<T> game({});
        game.follow.controls = {.distance = T(0.004), .radius = T(radius)};
        game.run_frame();
        CHECK(game.camera.focus() == Sphere<T>{{0, 0, 0}, 0});
        CHECK(store_depth(game.camera, {0, 0, 0.001}));
    }
}
