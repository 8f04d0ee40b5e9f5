// The recipes of games.md.
#include "context.hpp"

#include <eyepoint/path.hpp>

#include <set>

RECIPE_CASE("aiming down sights keeps the pixels that a mouse motion turns by") {
    if (is_orthographic) return; // it has no fov
    std::vector<double> shifts;
#include <games/first_person_fps.inc>
    for (const bool is_aiming : {false, true}) {
        camera.set_angles({}, {});
        const dvec3 target(camera.position() + camera.front() * (10 * unit));
        input.right.held = is_aiming;
        for (int frame = 0; frame <= count_frames(1); ++frame) {
            input.motion.x = frame == count_frames(1) ? 10 : 0;
#include <games/first_person_fps.frame.inc>
        }
        shifts.push_back(640 - project_to_pixel(camera, target).x);
    }
    CHECK(get_max_error(shifts[0], 360 * std::tan(glm::radians(1.0)) / std::tan(glm::radians(30.0))) < 0.01);
    CHECK(get_max_error(shifts[1], shifts[0]) < 0.01);
}

RECIPE_CASE("the third-person camera stays above the ground, within its pitch limits") {
    player_position = world_up;
    const auto sphere_cast = [&](const Rayf& ray, float radius, float max_distance) {
        const std::optional<float> distance = intersect(ray, Planef::through(world_up * radius, world_up));
        return distance && *distance <= max_distance ? distance : std::nullopt;
    };
#include <games/third_person.inc>
    for (const double motion : {-50, 50}) {
        input.motion.y = motion;
        for (int frame = 0; frame < count_frames(1); ++frame) {
#include <games/third_person.frame.inc>
            CHECK(is_in_view(camera, dvec3(player_position)));
            if (!is_orthographic) CHECK(glm::dot(camera.position(), world_up) > 0.19f);
        }
        CHECK(get_max_error(camera.pitch(), motion < 0 ? 20 : -70) < 1e-9);
    }
}

RECIPE_CASE("a lock-on faces from the player to the enemy") {
    const glm::vec3 enemy_position = player_position + to_world({-1, 0, -1});
    for (int frame = 0; frame < count_frames(2); ++frame) {
#include <games/lock_on.inc>
    }
    CHECK(get_max_error(camera.yaw(), 45) < 1e-3);
}

RECIPE_CASE("following an interpolated position gives a constant speed") {
    const double timestep = 1.0 / 50;
    double accumulator = 0;
    glm::vec3 previous_position = player_position;
    follow.controls.distance *= unit;
    for (int frame = 0; frame < count_frames(3); ++frame) {
        accumulator += dt;
        while (accumulator >= timestep) {
            accumulator -= timestep;
            previous_position = player_position;
            player_position += to_world({0.1, 0, 0});
        }
        const glm::vec3 before = camera.position();
#include <games/physics_at_a_fixed_rate.inc>
        if (frame > count_frames(2)) CHECK(get_max_error(get_metres(camera.position(), before) / dt, 5) < 0.01);
    }
}

RECIPE_CASE("a walk to the other side of a planet keeps the pitch") {
    const glm::vec3 planet_center = to_world({0, -10, 0});
    camera.set_angles({}, deg(-20));
    for (int frame = 0; frame <= 180; ++frame) {
        const double angle = glm::radians(double(frame));
        player_position = planet_center + to_world({0, 10 * std::cos(angle), -10 * std::sin(angle)});
#include <games/on_a_planet.inc>
    }
    CHECK(get_max_error(camera.world_up(), -world_up) < 1e-5);
    CHECK(get_max_error(camera.pitch(), -20) < 1e-2);
}

RECIPE_CASE("shifting the origin changes no pixel") {
    const glm::vec3 offset = to_world({-100, 0, 30});
    follow.controls.distance *= unit;
    for (int frame = 0; frame < 10; ++frame) follow.update(camera, player_position += to_world({0.1, 0, 0}), dt);
    Cameraf expected = camera;
    Followf(follow).update(expected, player_position, dt);
    const glm::vec3 pivot = orbit.pivot();
#include <games/shifting_the_origin.inc>
    follow.update(camera, player_position + offset, dt);
    CHECK(get_max_error(project_to_pixel(camera, dvec3(model_max + offset)),
                        project_to_pixel(expected, dvec3(model_max))) < 0.05);
    CHECK(get_metres(orbit.pivot(), pivot + offset) < 1e-4);
    CHECK(get_max_error(camera.z_far() / expected.z_far(), 1) < 1e-3);
}

RECIPE_CASE("a side-scroller's view stops at the level's edge") {
    const Boxf level = make_box({-50 / unit, -20 / unit, -1 / unit}, {50 / unit, 20 / unit, 1 / unit});
    model_min = level.min;
    model_max = level.max;
    camera.set_angles({}, {});
#include <games/a_2d_side_scroller.inc>
    for (int frame = 0; frame < count_frames(6); ++frame) {
        player_position = {std::fmin(10 * frame * dt, 49), 0, 0};
#include <games/a_2d_side_scroller.frame.inc>
        CHECK(is_in_view(camera, dvec3(player_position)));
    }
    CHECK(get_max_error(project_to_pixel(camera, {50, 0, 0}).x, 1280) < 0.01);
}

RECIPE_CASE("a snapped sprite stays in one pixel column at a constant speed") {
    camera.set_viewport(320, 180);
    camera.set_angles({}, {});
    CHECK(camera.set_lens(Lensf::orthographic(180.0f / 16)));
    std::set<long> columns;
    for (int frame = 0; frame < count_frames(4); ++frame) {
        player_position = {2.22 * frame * dt, 0, 0};
        follow.update(camera, player_position, dt);
#include <games/a_2d_side_scroller_2.inc>
        if (frame >= count_frames(2)) columns.insert(std::lround(project_to_pixel(shown, dvec3(sprite_position)).x));
    }
    CHECK(columns.size() == 1);
}

RECIPE_CASE("a cut scene keeps the camera's planes, projection type and horizon") {
    camera.set_clip_planes(0.5f, 20000.0f);
#include <games/cut_scenes_and_paths.inc>
    for (int step = 0; step <= 36; ++step) {
        const double seconds = step / 4.0;
#include <games/cut_scenes_and_paths.frame.inc>
        CHECK(get_max_error(glm::vec2(shown.z_near() / 0.5f, shown.z_far() / 20000), {1, 1}) < 1e-5);
        CHECK(shown.lens().is_orthographic() == is_orthographic);
        CHECK(std::abs(glm::dot(shown.right(), world_up)) < 1e-5f);
        if (seconds <= 4) CHECK(get_max_error(project_to_pixel(shown, dvec3(0)), {640, 360}) < 0.1);
    }
    CHECK(get_max_error(shown.view(), camera.view()) < 1e-5 * double(unit));
}

RECIPE_CASE("a blend ends on the live camera, with the player in view") {
    Cameraf shown = camera;
    follow.controls.distance *= unit;
    camera.set_angles(deg(150), deg(-20));
    follow.update(camera, player_position, dt);
#include <games/cut_scenes_and_paths_2.inc>
    for (int frame = 0; frame < count_frames(2) && !blend.done(); ++frame) {
        follow.update(camera, player_position += to_world({5 * dt, 0, 0}), dt);
#include <games/cut_scenes_and_paths_2.frame.inc>
        CHECK(is_in_view(shown, dvec3(player_position)));
    }
    CHECK(shown.view() == camera.view());
}

RECIPE_CASE("a gamepad moves forward and looks up for -1, and has a dead zone") {
    struct Case {
        dvec2 left_stick, right_stick;
        double metres, yaw, pitch;
    };
    for (const auto& [left_stick, right_stick, metres, yaw, pitch] :
         {Case{{0, -1}, {0, 0}, 1.25, 0, 0}, Case{{0, 0}, {0, -1}, 0, 0, 60}, Case{{0, 0}, {1, 0}, 0, -90, 0},
          Case{{0.1, -0.1}, {-0.1, 0.1}, 0, 0, 0}}) {
        camera.set_position({0, 0, 0});
        camera.set_angles({}, {});
        for (int frame = 0; frame < count_frames(0.5); ++frame) {
#include <games/a_gamepad.inc>
        }
        CHECK(get_metres(camera.position(), to_world({0, 0, -metres})) < 1e-4);
        CHECK(get_max_error(camera.yaw(), yaw) < 1e-6);
        CHECK(get_max_error(camera.pitch(), pitch) < 1e-6);
    }
}

RECIPE_CASE("free flight rolls and advances, and the shake stays in its copy") {
    const dvec2 left_stick(1, 0);
    const double shake = 2, seconds = std::numbers::pi / 82;
    const glm::vec3 start = camera.position(), front = camera.front(), right = camera.right();
#include <games/free_flight_6dof_and_screen_shake.inc>
    for (int frame = 0; frame < count_frames(1); ++frame) {
#include <games/free_flight_6dof_and_screen_shake.frame.inc>
        CHECK(get_max_error(glm::dot(shaken.front(), camera.right()), -std::sin(glm::radians(shake))) < 1e-4);
    }
    CHECK(get_max_error(camera.up(), right) < 1e-4);
    CHECK(get_metres(camera.position(), start + front * (2.5f * unit)) < 1e-3);
}

RECIPE_CASE("a map's grabbed point follows the cursor") {
    const dvec3 grabbed(to_world({1, 1, 0.5}));
    orbit.controls.half_life = 0;
    input.cursor = project_to_pixel(camera, grabbed) + dvec2(60, 0);
    input.left = {.held = true, .drag = {60, 0}};
#include <games/maps_and_strategy_games_rts.inc>

#include <games/maps_and_strategy_games_rts.frame.inc>
    CHECK(get_max_error(project_to_pixel(camera, grabbed), input.cursor) < 0.1);
}

RECIPE_CASE("a pan over terrain keeps the height above it") {
    const auto get_terrain_height = [&](const glm::vec3& point) { return unit + point.x / 2; };
    orbit.translate(to_world({10, 0, 0}));
    for (int frame = 0; frame < count_frames(3); ++frame) {
#include <games/maps_and_strategy_games_rts_2.inc>
    }
    CHECK(get_metres(orbit.pivot(), to_world({10, 6, 0})) < 1e-3);
    CHECK(get_metres(camera.position(), to_world({13, 9, 14})) < 1e-3);
}
