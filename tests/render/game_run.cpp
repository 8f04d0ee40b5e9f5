// A scripted run through the game example's town, with the camera circling.
#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include "../../examples/support/level.hpp"
#include "../unit/support.hpp"

#include <eyepoint/follow.hpp>

#include <functional>

TEST_CASE("the camera stays clear of obstacles on a run through the level") {
    const Level level;
    for (const auto& [rate, delay] : {std::pair(30, 0.2f), {60, 0.2f}, {144, 0.2f}, {60, 0.0f}}) {
        Player player;
        Cameraf camera;
        camera.set_viewport(1920, 1080);
        Follow follow;
        follow.controls.dead_zone.y = 0.3f;
        follow.controls.occlusion_delay = delay;
        int inside = 0, lost = 0, retracted_frames = 0, hidden_frames = 0, max_hidden_frames = 0;
        float farthest = 0;
        for (int frame = 0; frame < 30 * rate; ++frame) {
            // Down the main street, under both roofs and over the crates, and then in circles among the houses.
            const double time = double(frame) / rate;
            const dvec3 way =
                time < 10 ? dvec3(0.3 * std::sin(3 * time), 0, -1) : dvec3(std::sin(time / 2), 0, std::cos(time / 3));
            player.update(level, glm::vec3(way * 6.0), frame % (rate / 2) == 0, 1.0 / rate);
            camera.set_angles(deg(200 * time), deg(50 * std::sin(time) - 15));
            follow.controls.offset = {int(time / 3) % 2 == 0 ? 0.7 : -0.7, 0.2};
            CHECK(follow.update(camera, player.head(), 1.0 / rate, std::bind_front(&Level::cast_sphere, &level)));

            for (const glm::vec2& corner :
                 {glm::vec2(0, 0), glm::vec2(1920, 0), glm::vec2(0, 1080), glm::vec2(1920, 1080)}) {
                const glm::vec3 point = *camera.unproject(corner, 0);
                const auto contains_corner = [&](const Block& block) {
                    return point == glm::clamp(point, block.box.min, block.box.max);
                };
                if (point.y < 0 || std::ranges::any_of(level.blocks(), contains_corner)) ++inside;
            }
            const glm::vec3 sight = camera.position() - player.head();
            const bool is_first_person = glm::length(sight) < 0.02f; // a wall has pushed the camera into the head
            if (!is_first_person && !is_in_view(camera, dvec3(player.head()))) ++lost;
            const bool is_hidden =
                level.cast_sphere({player.head(), glm::normalize(sight)}, 0, glm::length(sight)).has_value();
            hidden_frames = is_hidden ? hidden_frames + 1 : 0;
            max_hidden_frames = glm::max(max_hidden_frames, hidden_frames);
            if (glm::length(sight) < 2) ++retracted_frames;
            farthest = glm::min(farthest, player.head().z);
        }
        CHECK(inside == 0);
        CHECK(lost == 0);
        CHECK(float(max_hidden_frames) <= delay * float(rate));
        CHECK(retracted_frames > 3 * rate); // the walls were in the way
        CHECK(farthest < -15);              // and the player got past both roofs
    }
}

TEST_CASE("the crosshair stays on its target while the player backs up to a crate") {
    const Level level;
    Cameraf camera;
    camera.set_viewport(1920, 1080);
    Follow follow;
    follow.controls = {.offset = {0.7, 0.2}, .half_life = 0, .occlusion_delay = 0.2f};
    for (int frame = 0; frame <= 60; ++frame) { // the crate starts at z = -0.5, and is 1.6 high
        CHECK(
            follow.update(camera, {0, 1, -6.5 + frame / 12.0}, 1.0 / 60, std::bind_front(&Level::cast_sphere, &level)));
        CHECK(get_max_error(project_to_pixel(camera, {0.7, 1.2, -8}), {960, 540}) < 0.1);
    }
    CHECK(get_max_error(camera.position().z, -0.7) < 1e-4);
}
