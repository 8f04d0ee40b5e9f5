// A drag moves the image the way that the hand moves, however the camera is turned.
#include "rig.hpp"

#include <eyepoint/interop.hpp>

namespace {
// Straight down at some heading, with the rounding error of a float matrix or of a view cube.
template <class T> Camera<T> make_top_view(double heading, int noise) {
    const glm::mat4 turned = glm::rotate(glm::translate(glm::mat4(1), glm::vec3(0, 10, 0)),
                                         float(glm::radians(heading)), glm::vec3(0, 1, 0));
    Camera<T> camera;
    CHECK(set_world_matrix(camera, glm::mat<4, 4, T>(glm::rotate(turned, glm::radians(-90.f), glm::vec3(1, 0, 0)))));
    if (noise > 0) camera.turn_local(deg(0.1 * std::cos(noise)), deg(0.1 * std::sin(noise)), {});
    return camera;
}
} // namespace

TEST_CASE_TEMPLATE("at any roll, the image moves along the drag", T, float, double) {
    for (int roll = -180; roll < 180; roll += 1) {
        for (const dvec2& drag : {dvec2(50, 0), dvec2(0, 50)}) {
            Rig<T> flying, orbiting;
            flying.camera.set_angles(deg(25), {}, deg(roll));
            orbiting.camera = flying.camera;
            const dvec3 ahead(flying.camera.front());
            flying.camera.rotate(drag.x, drag.y);
            orbiting.orbit.rotate(drag.x / 3, drag.y / 3);
            orbiting.run_frames(1, 3);
            for (const Camera<T>& camera : {flying.camera, orbiting.camera})
                CHECK(get_max_error(project_to_pixel(camera, dvec3(camera.position()) + ahead * 100.0),
                                    dvec2(400, 300) - drag * 0.525) < 0.1);
        }
    }
}

TEST_CASE_TEMPLATE("the direction of a drag is continuous in the roll, at any pitch", T, float, double) {
    for (const double pitch : {-80, -45, 20, 60}) {
        std::optional<dvec2> last_motion;
        for (int roll = -180; roll <= 180; ++roll) {
            CAPTURE(pitch);
            CAPTURE(roll);
            Camera<T> camera = make_plain_camera<T>();
            camera.set_angles({}, deg(pitch), deg(roll));
            // With up() nearly horizontal, an upright camera is at its pole, where a sideways drag only spins the view.
            const bool is_near_pole = std::abs(camera.up().y) < T(0.1);
            const bool is_near_side = std::abs(get_lean_degrees(camera) - 45) < 1;
            const dvec3 ahead(camera.front());
            camera.rotate(20, -10);
            const dvec2 motion = project_to_pixel(camera, ahead) - dvec2(400, 300);
            if (is_near_pole && get_lean_degrees(camera) < 46) {
                last_motion.reset();
                continue;
            }
            CHECK(motion.x < -1);
            CHECK(get_max_error(motion.y, 5.24) < 0.3);
            if (last_motion && !is_near_side) CHECK(get_max_error(motion, *last_motion) < 0.5);
            last_motion = motion;
        }
    }
}

TEST_CASE_TEMPLATE("a rolled camera stays upright, with its horizon's angle", T, float, double) {
    const dvec2 directions[] = {{0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}, {1, 0}};
    for (const double roll : {3, -3, 15, -15, 40, -40}) {
        for (const dvec2& direction : directions) {
            for (const int frame_count : {1, 40}) {
                CAPTURE(roll);
                CAPTURE(frame_count);
                Rig<T> flying, orbiting;
                for (Rig<T>* rig : {&flying, &orbiting}) rig->camera.set_angles({}, {}, deg(roll));
                const dvec2 step = direction * (1500.0 / frame_count);
                double min_up = 1;
                for (int frame = 0; frame < frame_count || orbiting.orbit.moving(); ++frame) {
                    if (frame < frame_count) {
                        flying.camera.rotate(step.x, step.y);
                        orbiting.orbit.rotate(step.x, step.y);
                    }
                    orbiting.run_frames(1.0 / 60);
                    min_up =
                        glm::min<double>(min_up, double(glm::min<T>(flying.camera.up().y, orbiting.camera.up().y)));
                }
                CHECK(min_up > -1e-6);
                for (const Camera<T>& camera : {flying.camera, orbiting.camera}) {
                    CHECK(get_max_error(get_lean_degrees(camera), std::abs(roll)) < 1e-3);
                    if (direction.x == 0)
                        CHECK(get_max_error(camera.pitch(), -direction.y * (90 - std::abs(roll))) < 1e-3);
                }
            }
        }
    }
}

TEST_CASE_TEMPLATE("a rolled orbit stays upright between its pitch limits", T, float, double) {
    Rig<T> rig;
    rig.camera.set_angles({}, {}, deg(15));
    for (const double dy : {1500, -1500, 1500}) {
        rig.orbit.rotate(0, dy);
        while (rig.orbit.moving()) {
            rig.run_frames(1.0 / 60);
            CHECK(rig.camera.up().y > T(-1e-6));
        }
    }
}

TEST_CASE_TEMPLATE("without a pitch limit, a rolled camera rotates through the pole", T, float, double) {
    Camera<T> camera;
    camera.controls.pitch_limit.reset();
    camera.set_angles({}, {}, deg(15));
    const Camera<T> start = camera;
    for (int frame = 0; frame < 18; ++frame) camera.rotate(0, -100);
    CHECK(get_max_error(camera.up(), -start.up()) < 1e-5);
}

TEST_CASE_TEMPLATE("at a roll of 90 degrees, a camera follows a long drag in any direction", T, float, double) {
    for (int degrees = 0; degrees < 360; degrees += 15) {
        for (const int frame_count : {1, 30}) {
            const dvec2 direction(std::cos(glm::radians(double(degrees))), std::sin(glm::radians(double(degrees))));
            Camera<T> camera = make_plain_camera<T>();
            camera.set_angles({}, {}, deg(90));
            const dvec2 step = direction * (300.0 / frame_count); // 30 degrees in all
            for (int frame = 0; frame < frame_count; ++frame) camera.rotate(step.x, step.y);
            CHECK(get_max_error(project_to_pixel(camera, {0, 0, -1}),
                                dvec2(400, 300) - direction * (300 / std::sqrt(3))) < 0.01);
        }
    }
}

TEST_CASE_TEMPLATE("at a roll of 90 degrees, a camera stops at its pitch limit", T, float, double) {
    Camera<T> camera;
    camera.controls.pitch_limit = deg(20);
    camera.set_angles({}, {}, deg(90));
    camera.rotate(300, 0);
    CHECK(get_max_error(camera.pitch(), 20) < 1e-9);
}

TEST_CASE_TEMPLATE("a top view with rounding errors rotates, walks and orbits like an exact one", T, float, double) {
    Random random(129);
    for (int heading = 0; heading < 360; heading += 5) {
        CHOOSE(noise, 0, 1, 2, 3, 4, 5, 6);
        const Camera<T> top = make_top_view<T>(heading, noise);
        Rig<T> looking(top), orbiting(top), blocked(top), walking(top), spun(top);
        looking.camera.rotate(0, -300);
        orbiting.orbit.rotate(0, -100);
        orbiting.run_frames(1, 10);
        for (const Camera<T>& camera : {looking.camera, orbiting.camera}) {
            CHECK(get_max_error(camera.front(), dvec3(top.front()) * std::sqrt(0.75) + dvec3(top.up()) * 0.5) < 1e-3);
            CHECK(get_lean_degrees(camera) < 0.11);
            CHECK(camera.up().y > 0);
        }
        blocked.camera.rotate(0, 300);
        CHECK(get_max_error(blocked.camera.front(), {0, -1, 0}) < 0.002);
        spun.camera.rotate(900, 0);
        CHECK(get_max_error(spun.camera.up(), top.right()) < 0.004);
        walking.camera.controls.walk = true;
        walking.camera.move(Direction::forward);
        walking.camera.update(1);
        CHECK(get_max_error(walking.camera.position() - top.position(), top.up() * T(2.5)) < 0.01);
    }
}

TEST_CASE_TEMPLATE("walking with a pitch that float has rounded past straight down goes forward", T, float, double) {
    Camera<T> camera;
    camera.controls.walk = true;
    camera.set_angles({}, rad(double(glm::radians(-90.f))));
    camera.move(Direction::forward);
    camera.update(1);
    CHECK(get_max_error(camera.position(), {0, 0, -2.5}) < 1e-5);
}

TEST_CASE_TEMPLATE("the pitch limit holds for a rolled camera", T, float, double) {
    Random random(130);
    Camera<T> camera;
    camera.controls.pitch_limit = deg(40);
    camera.set_angles({}, {}, deg(30));
    for (int i = 0; i < 500; ++i) {
        camera.rotate(random.next_number(-50, 150), random.next_number(-150, 100));
        CHECK(std::abs(camera.pitch().degrees()) <= 40 + 1e-9);
    }
}

TEST_CASE_TEMPLATE("turn_local turns about the camera's own axes, at the poles too", T, float, double) {
    Random random(131);
    for (int i = 0; i < 150; ++i) {
        Camera<T> camera = random.next_pose<T>();
        CHOOSE(axis, 0, 1, 2);
        CHOOSE(degrees, 1.0, random.next_number(-200, 200));
        const dvec3 turn = glm::dmat3(degrees)[axis];
        const glm::dmat4 expected =
            glm::rotate(glm::dmat4(camera.inverse_view()), glm::radians(glm::length(turn)), turn);
        CHECK(camera.turn_local(deg(turn.y), deg(turn.x), deg(turn.z)));
        CHECK(get_max_error(camera.inverse_view(), expected) < 30 * eps<T> + 1e-12);
    }
    Camera<T> camera;
    for (const double bad : make_non_finite_values()) CHECK(is_error(camera.turn_local({}, {}, deg(bad)), "finite"));
}

TEST_CASE_TEMPLATE("free flight has no singularity or drift at any frame rate", T, float, double) {
    Camera<T> start({1, 2, 3}, {0, 0, 0});
    start.controls.free_flight = true;
    Camera<T> looped = start, slow = start, quick = start;
    for (int i = 0; i < 3600; ++i) looped.rotate(6, 8); // ten whole turns about a slanted axis
    CHECK(get_max_error(looped.view(), start.view()) < 30 * eps<T> + 1e-10);

    slow.turn_local(deg(50), deg(120), deg(-70));
    for (int i = 0; i < 240; ++i) quick.turn_local(deg(50) / 240, deg(120) / 240, deg(-70) / 240);
    CHECK(get_max_error(slow.view(), quick.view()) < 30 * eps<T> + 1e-11);
    slow.move(Direction::up);
    slow.update(2);
    CHECK(get_max_error(slow.position() - start.position(), slow.up() * T(5)) < 30 * eps<T>);
}

TEST_CASE_TEMPLATE("a rolled camera stops at its pitch limit for any mouse delta", T, float, double) {
    for (const double roll : {1.0, 2.0, 3.0, -8.0}) {
        for (const int steps : {1, 7, 200}) {
            for (const double way : {1, -1}) {
                Rig<T> flying, orbiting;
                flying.camera.controls.pitch_limit = orbiting.orbit.controls.max_pitch = deg(80);
                orbiting.orbit.controls.min_pitch = deg(-80);
                for (Rig<T>* rig : {&flying, &orbiting}) rig->camera.set_angles({}, {}, deg(roll));
                for (int step = 0; step < steps; ++step) {
                    flying.camera.rotate(0, -2000 * way / steps);
                    orbiting.orbit.rotate(0, -2000 * way / steps);
                    orbiting.run_frames();
                }
                for (const Camera<T>& camera : {flying.camera, orbiting.camera}) {
                    CHECK(get_max_error(camera.pitch(), 80 * way) < 1e-6);
                    CHECK(camera.up().y > 0);
                    CHECK(get_max_error(get_lean_degrees(camera), std::abs(roll)) < 1e-3);
                }
            }
        }
    }
}

TEST_CASE_TEMPLATE("a rotation by 0 preserves the angles", T, float, double) {
    Camera<T> camera;
    camera.set_angles(deg(10), deg(120), deg(30));
    CHECK(camera.rotate(0, 0));
    CHECK(camera.turn_local({}, {}, {}));
    CHECK(camera.yaw() == deg(10));
    CHECK(camera.pitch() == deg(120));
    CHECK(camera.roll() == deg(30));
    camera.controls.pitch_limit = deg(-1);
    CHECK(is_error(camera.rotate(1, 1), "pitch_limit"));
}

TEST_CASE_TEMPLATE("nearly straight down and rolled, walking stays level", T, float, double) {
    Camera<T> camera;
    camera.controls.walk = true;
    camera.set_angles({}, deg(-88.5), deg(90));
    camera.move(Direction::right);
    camera.update(1);
    CHECK(get_max_error(camera.position(), {0, 0, -2.5}) < 2e-3);
}
