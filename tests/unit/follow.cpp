#include "rig.hpp"

#include <eyepoint/follow.hpp>
#include <eyepoint/transition.hpp>

namespace {
template <class T> struct Game {
    Camera<T> camera = with_full_hd_viewport(Camera<T>());
    Follow<T> follow;

    void run_frame(const dvec3& player, double dt) { CHECK(follow.update(camera, V3<T>(player), dt)); }

    // With a wall that fills all beyond x = wall.
    void run_frame(const dvec3& player, double dt, double wall) {
        CHECK(follow.update(camera, V3<T>(player), dt, [wall](const Ray<T>& ray, T radius, T most) -> std::optional<T> {
            const double margin = wall - double(radius) - double(ray.origin.x);
            if (ray.direction.x <= 0 || margin > double(most * ray.direction.x)) return {};
            return T(margin / double(ray.direction.x));
        }));
    }
};
} // namespace

TEST_CASE("damp covers half of the difference in a half-life, in any steps") {
    double number = 10;
    for (int i = 0; i < 7; ++i) number = damp(number, 2, 0.5, 1.0 / 7);
    CHECK(get_max_error(number, 4) < 5e-13);
    CHECK(get_max_error(damp(1.0f, 3, 2, 2), 2) < 5e-13);
    CHECK(get_max_error(damp(glm::vec3(0), {2, 4, 6}, 1, 1), {1, 2, 3}) < 1e-6);
    CHECK(get_max_error(damp(deg(170), deg(-150), 1, 1), 190) < 1e-9);
    CHECK(damp(1.0, 0.1, 0, 0) == 0.1);
    CHECK(damp(1.0, 5, 1, -1) == 1);
    CHECK(damp(1.0, 5, make_nan(), 1) == 1);
}

TEST_CASE_TEMPLATE("the camera is at the boom's distance and offset, for any lens and world up", T, float, double) {
    Random random(220);
    for (int i = 0; i < 50; ++i) {
        Game<T> game{random.next_camera<T>(), {}};
        game.follow.controls.distance = 7;
        game.follow.controls.offset = {1, 0.5};
        const Camera<T> before = game.camera;
        const dvec3 player = random.next_point(20);
        game.run_frame(player, 0.01);
        CHECK(get_max_error(before.view_relative_to(before.position()) *
                                glm::vec<4, T>(V3<T>(player) - game.camera.position(), 0),
                            dvec4(-1, -0.5, -7, 0)) < 1e-4);
        CHECK(game.camera.front() == before.front());
        CHECK(game.camera.is_focus_current());
        CHECK(game.camera.focus()->center == V3<T>(player));
    }
}

TEST_CASE_TEMPLATE("no corner of the near plane enters a wall that the camera circles past", T, float, double) {
    for (const double wall : {0.3, 1.0}) {
        for (const int rate : {30, 60, 144}) {
            for (const double shoulder : {0, 1}) {
                Game<T> game;
                game.follow.controls.offset.x = T(shoulder);
                game.follow.controls.radius = rate == 60 ? 0 : T(0.2);
                double deepest = -1;
                for (int frame = 0; frame < 2 * rate; ++frame) {
                    game.camera.set_angles(deg(360.0 * frame / rate), deg(-15));
                    game.run_frame({0, 0, 3.0 * frame / rate}, 1.0 / rate, wall);
                    for (const V2<T>& corner : {V2<T>(0, 0), V2<T>(1920, 0), V2<T>(0, 1080), V2<T>(1920, 1080)})
                        deepest = glm::max<double>(deepest, double(game.camera.unproject(corner, 0)->x));
                    CHECK(is_in_view(game.camera, {0, 0, 3.0 * frame / rate}));
                }
                CHECK(deepest < wall);
                CHECK(deepest > wall - 0.25);
            }
        }
    }
}

TEST_CASE_TEMPLATE("the boom is damped only while it extends", T, float, double) {
    for (const int frames : {1, 24}) {
        Game<T> game;
        game.camera.set_angles(deg(90), {});
        game.run_frame({}, 0.01);
        game.run_frame({}, 0, 1.2);
        CHECK(get_max_error(game.camera.position(), {1, 0, 0}) < 1e-5);
        for (int i = 0; i < frames; ++i) game.run_frame({}, 0.2 / frames);
        CHECK(get_max_error(game.camera.position(), {2.5, 0, 0}) < 1e-5);
        game.run_frame({}, 60);
        game.follow.controls.distance = 8;
        for (int i = 0; i < frames; ++i) game.run_frame({}, 0.2 / frames);
        CHECK(get_max_error(game.camera.position(), {6, 0, 0}) < 1e-5);
        game.run_frame({}, 0.01, 0.1); // the player leans on the wall
        CHECK(is_in_view(game.camera, dvec3(0)));
        CHECK(game.camera.position().x < T(0.05));

        CHECK(game.camera.set_lens(Lens<T>::orthographic(10)));
        game.run_frame({}, 60, 1.2);
        CHECK(get_max_error(game.camera.position(), {8, 0, 0}) < 1e-5);
    }
}

TEST_CASE_TEMPLATE("the lag has the closed form", T, float, double) {
    Game<T> running;
    for (int frame = 0; frame <= 30; ++frame) running.run_frame({frame / 6.0, 0, 0}, 1.0 / 30);
    CHECK(get_max_error(running.camera.position().x, 5 - 0.5 / std::numbers::ln2 * (1 - std::pow(2, -10))) < 1e-5);
}

TEST_CASE_TEMPLATE("a winding path agrees within 1% of the boom from 30 to 144 Hz", T, float, double) {
    std::array<Game<T>, 2> games;
    for (int sixth = 0; sixth < 30; ++sixth) {
        for (const auto& [game, rate] : {std::pair(games.data(), 30), std::pair(&games[1], 144)}) {
            game->follow.controls.dead_zone = {0.3, 0.5, 0.3};
            for (int frame = sixth * rate / 6 + (sixth > 0 ? 1 : 0); frame <= (sixth + 1) * rate / 6; ++frame) {
                const double time = double(frame) / rate;
                game->camera.set_angles(deg(50 * time), deg(-20));
                game->run_frame({4 * std::sin(2 * time), std::abs(std::sin(3 * time)), 3 * time}, 1.0 / rate);
            }
        }
        CHECK(glm::distance(games[0].camera.position(), games[1].camera.position()) < T(0.04));
    }
}

TEST_CASE_TEMPLATE("after a respawn or a cut scene, the player is at its pixel again", T, float, double) {
    Game<T> game;
    game.follow.controls.offset = {1, 0};
    game.run_frame({}, 0.01);
    const dvec2 pixel = project_to_pixel(game.camera, dvec3(0));
    Game<T> cut = game, displaced = game;
    game.run_frame({500, 0, 0}, 0.01);
    CHECK(is_in_view(game.camera, {500, 0, 0}));
    game.run_frame({500, 0, 0}, 3);
    cut.follow.cut();
    cut.run_frame({500, 0, 0}, 0.01);
    displaced.camera.set_position({90, 50, -20});
    displaced.camera.look_at({0, 9, 9});
    displaced.run_frame({}, 0.01);
    CHECK(get_max_error(project_to_pixel(game.camera, {500, 0, 0}), pixel) < 0.01);
    CHECK(get_max_error(project_to_pixel(cut.camera, {500, 0, 0}), pixel) < 0.01);
    CHECK(get_max_error(project_to_pixel(displaced.camera, dvec3(0)), pixel) < 0.01);
}

TEST_CASE_TEMPLATE("a falling player stays in view with any lens and boom", T, float, double) {
    for (const Lens<T>& lens :
         {Lens<T>(), Lens<T>::perspective(deg(15)), Lens<T>::perspective(deg(140)), Lens<T>::orthographic(3)}) {
        for (const double pitch : {0, -40, 89}) {
            Game<T> game{with_lens(with_full_hd_viewport(Camera<T>()), lens), {}};
            game.camera.set_angles({}, deg(pitch));
            game.follow.controls.distance = pitch == 0 ? 4 : 1;
            for (int frame = 0; frame < 300; ++frame) {
                const dvec3 player(0, -4.9 * frame * frame / 900, 0);
                game.run_frame(player, 1.0 / 30);
                CHECK(is_in_view(game.camera, player, 0.4));
            }
        }
    }
}

TEST_CASE_TEMPLATE("max_lag limits the lag", T, float, double) {
    Game<T> limited;
    limited.follow.controls.max_lag = 2;
    for (int frame = 0; frame < 20; ++frame) limited.run_frame({0, -frame, 0}, 0.01);
    CHECK(get_max_error(limited.camera.position(), {0, -17, 4}) < 1e-5);
}

TEST_CASE_TEMPLATE("a falling player stays in view beyond a dead zone and an offset", T, float, double) {
    for (const double offset : {0, 2}) {
        Game<T> game{with_lens(with_full_hd_viewport(Camera<T>()), Lens<T>::orthographic(11.25)), {}};
        game.follow.controls.dead_zone = {2, 3, 0};
        game.follow.controls.offset.y = T(offset);
        for (int frame = 0; frame < 120; ++frame) game.run_frame({0, -25.0 * frame / 60, 0}, 1.0 / 60);
        const double at_rest = 3 + offset;
        CHECK(get_max_error(double(game.camera.position().y) + 25.0 * 119 / 60, (at_rest + 11.25 / 2) / 2) < 1e-4);
    }
}

TEST_CASE("an hour of play far from the origin leaves the player on its pixel") {
    Game<float> game;
    dvec3 player(0);
    for (int frame = 0; frame < 36000; ++frame) {
        player = {3000 + 20 * std::sin(frame / 50.0), 0, 3000 + 20 * std::cos(frame / 70.0)};
        game.camera.rotate(7, 0);
        game.follow.update(game.camera, glm::vec3(player), 0.1);
    }
    game.run_frame(player, 3);
    CHECK(get_max_error(project_to_pixel(game.camera, player), {960, 540}) < 1);
}

TEST_CASE_TEMPLATE("the target moves freely within the dead zone", T, float, double) {
    Game<T> game;
    game.follow.controls.dead_zone = V3<T>(1);
    for (const dvec2& player_and_camera : {dvec2(0, 0), dvec2(0.5, 0), dvec2(3, 2), dvec2(1.5, 2), dvec2(-1, 0)}) {
        game.run_frame({player_and_camera.x, 0, 0}, 0.01);
        game.run_frame({player_and_camera.x, 0, 0}, 10);
        CHECK(get_max_error(game.camera.position(), {player_and_camera.y, 0, 4}) < 1e-6);
    }
}

TEST_CASE_TEMPLATE("Follow accepts extreme controls only if they are valid", T, float, double) {
    Game<T> game;
    game.follow.controls = {.distance = 4000, .half_life = 0, .return_half_life = 0};
    for (const double x : {0, 50}) game.run_frame({x, 0, 0}, 0);
    CHECK(game.camera.position() == V3<T>(50, 0, 4000));
    CHECK(is_in_view(game.camera, {50, 0, 0}));

    const Camera<T> before = game.camera;
    const T bad = make_nan<T>();
    using Controls = Follow<T>::Controls;
    const std::pair<Controls, const char*> cases[] = {{{.distance = -1}, "distance"},
                                                      {{.offset = {bad, 0}}, "offset"},
                                                      {{.radius = bad}, "radius"},
                                                      {{.half_life = -1}, "half_life"},
                                                      {{.return_half_life = bad}, "return_half_life"},
                                                      {{.max_lag = T(-1)}, "max_lag"},
                                                      {{.occlusion_delay = -1}, "occlusion_delay"},
                                                      {{.dead_zone = {-1, 0, 0}}, "dead_zone"},
                                                      {{.dead_zone = {0, 0, bad}}, "dead_zone"}};
    for (const auto& [controls, cause] : cases) {
        Follow<T> follow;
        follow.controls = controls;
        CHECK(is_error(follow.update(game.camera, {0, 0, 0}, 1), cause));
    }
    CHECK(is_error(game.follow.update(game.camera, {bad, 0, 0}, 1), "target"));
    CHECK(is_error(game.follow.update(game.camera, {0, 0, 0}, -1), "dt"));
    CHECK(is_error(
        game.follow.update(game.camera, {0, 0, 0}, 1, [bad](const Ray<T>&, T, T) { return std::optional(bad); }),
        "cast"));
    CHECK(are_identical(game.camera, before));
}

TEST_CASE_TEMPLATE("a blend is continuous while the live camera turns by 180 degrees", T, float, double) {
    for (const double roll : {0, 40}) {
        for (const double way : {1, -1}) {
            Game<T> live;
            live.camera.set_angles(deg(100 * way), deg(-10), deg(roll));
            live.run_frame({0, 0, -20}, 0);
            Camera<T> shown = with_full_hd_viewport(Camera<T>({0, 3, 0}));
            Transition blend(shown, live.camera, 1);
            for (int frame = 1; !blend.done(); ++frame) {
                live.camera.turn(deg(0.9 * way), {});
                live.run_frame({0, 0, frame / 5.0 - 20}, 0.005); // it runs past the first camera
                const Camera<T> before = shown;
                blend.set_goal(live.camera);
                CHECK(blend.update(shown, 0.005));
                CHECK(glm::distance(shown.front(), before.front()) < T(0.06));
                CHECK(glm::distance(shown.position(), before.position()) < T(0.5));
                if (roll == 0) CHECK(get_lean_degrees(shown) < 1e-4);
            }
            CHECK(bool(shown == live.camera));
        }
    }
}

TEST_CASE_TEMPLATE("the target is the current focus, also while an obstacle shortens the boom", T, float, double) {
    for (const std::optional<T> wall : {std::optional<T>(), std::optional<T>(1)}) {
        Camera<T> camera;
        CHECK(Follow<T>().update(camera, {1, 2, 3}, 0.01, [&](const Ray<T>&, T, T) { return wall; }));
        CHECK(camera.focus() == Sphere<T>{{1, 2, 3}, 0});
        CHECK(camera.is_focus_current());
    }
}

TEST_CASE_TEMPLATE("a blend with a moving pivot keeps a fast target in view", T, float, double) {
    for (const bool has_first_pivot : {false, true}) {
        Game<T> live;
        live.run_frame({}, 0);
        Camera<T> shown = with_full_hd_viewport(Camera<T>({1, 0, -3}, {0, 0, 0}));
        Transition<T> blend(shown, live.camera, 1, has_first_pivot ? std::optional(V3<T>(0)) : std::nullopt);
        for (int frame = 1; !blend.done(); ++frame) {
            const dvec3 car(0, 0, -0.5 * frame);
            live.run_frame(car, 1.0 / 60);
            blend.set_goal(live.camera, V3<T>(make_nan<T>()));
            blend.set_goal(live.camera, V3<T>(car));
            CHECK(blend.update(shown, 1.0 / 60));
            CHECK(is_in_view(shown, car));
            CHECK(glm::distance(dvec3(shown.position()), car) > 2.5);
        }
        CHECK(bool(shown == live.camera));
    }
}

TEST_CASE_TEMPLATE("a blend is smooth while the goal's world up passes close to -Y", T, float, double) {
    const auto get_up = [](int frame) { return V3<T>((frame - 60) / 120.0, -1, 0.02); };
    Camera<T> live;
    live.rotate_world_up(get_up(0));
    Camera<T> shown = live;
    shown.turn(deg(60), deg(-20));
    Transition blend(shown, live, 2);
    for (int frame = 1; !blend.done(); ++frame) {
        const Camera<T> before = shown;
        CHECK(live.rotate_world_up(get_up(frame)));
        blend.set_goal(live);
        CHECK(blend.update(shown, 1.0 / 60));
        CHECK(glm::distance(shown.front(), before.front()) < glm::radians(T(1.5)));
        CHECK(glm::distance(shown.up(), before.up()) < glm::radians(T(1.5)));
    }
}

TEST_CASE_TEMPLATE("a shift of the world's origin does not move the player on the screen", T, float, double) {
    Game<T> game, shifted;
    for (Game<T>* each : {&game, &shifted}) each->follow.controls = {.dead_zone = {1, 1, 1}, .occlusion_delay = T(0.2)};
    dvec3 offset(0);
    for (int frame = 0; frame < 60; ++frame) {
        if (frame == 30) {
            offset = {-20, 3, 7};
            CHECK(shifted.follow.translate(V3<T>(offset)));
        }
        const dvec3 player(frame * 0.1, 0, 0);
        game.run_frame(player, 1.0 / 60, 6.5);
        shifted.run_frame(player + offset, 1.0 / 60, 6.5 + offset.x);
        CHECK(get_max_error(project_to_pixel(shifted.camera, player + offset), project_to_pixel(game.camera, player)) <
              0.01);
    }
    CHECK(is_error(shifted.follow.translate(V3<T>(make_nan<T>())), "world_offset"));
}

TEST_CASE_TEMPLATE("a Follow that has had no update has nothing to translate", T, float, double) {
    Game<T> game;
    CHECK(game.follow.translate({9, 9, 9}));
    game.run_frame(dvec3(0), 0.01);
    CHECK(get_max_error(game.camera.position(), {0, 0, 4}) == 0);
}

TEST_CASE_TEMPLATE("damp takes a quaternion along the shortest arc, in any steps", T, float, double) {
    const auto make_rotation = [](double degrees) { return glm::angleAxis(T(glm::radians(degrees)), V3<T>(0, 1, 0)); };
    for (const int step_count : {1, 60}) {
        glm::qua<T> rotation = make_rotation(170);
        for (int step = 0; step < step_count; ++step)
            rotation = damp(rotation, make_rotation(-170), 1, 1.0 / step_count);
        CHECK(get_max_error(rotation * V3<T>(1, 0, 0), {-1, 0, 0}) < 1e-4);
        CHECK(get_max_error(glm::length(rotation), 1) < 4 * eps<T>);
    }
    CHECK(get_max_error(damp(glm::vec<4, T>(0), {2, 0, 0, 4}, 1, 1), {1, 0, 0, 2}) < 1e-6);
}

namespace {
template <class V>
concept IsDampable = requires(V value) { damp(value, value, 1, 1); };
} // namespace

TEST_CASE("damp does not compile for a type that it cannot interpolate") {
    CHECK(IsDampable<glm::vec2>);
    CHECK_FALSE(IsDampable<int>);
    CHECK_FALSE(IsDampable<glm::ivec3>);
    CHECK_FALSE(IsDampable<glm::mat4>);
}

TEST_CASE_TEMPLATE("a short boom with a radius of 0 has its target as the focus", T, float, double) {
    Camera<T> camera;
    Follow<T> follow;
    follow.controls.distance = T(0.08);
    follow.controls.radius = 0;
    CHECK(follow.update(camera, {1, 2, 3}, 0));
    CHECK(camera.focus() == Sphere<T>{{1, 2, 3}, 0});
}
