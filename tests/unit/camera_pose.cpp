#include "support.hpp"

TEST_CASE_TEMPLATE("the default camera and the constructor's rejected arguments", T, float, double) {
    const Camera<T> camera;
    CHECK(get_max_error(camera.view(), glm::dmat4(1)) == 0);
    CHECK(get_max_error(camera.projection(), glm::perspectiveRH_NO(glm::radians(60.0), 4.0 / 3, 0.1, 1000.0)) <
          4 * eps<T>);
    CHECK(get_max_error(camera.viewport(), {800, 600}) == 0);
    CHECK(are_identical(Camera<T>(V3<T>(make_nan<T>()), V3<T>(0), V3<T>(0)), camera));
    const Camera<T> on_target({1, 2, 3}, {1, 2, 3}, {0, 0, 1});
    CHECK(get_max_error(on_target.position(), {1, 2, 3}) == 0);
    CHECK(get_max_error(on_target.front(), {0, 1, 0}) == 0);
}

TEST_CASE_TEMPLATE("the axes are Ry(yaw) Rx(pitch) Rz(roll), rotated by the shortest arc to world up", T, float,
                   double) {
    Random random(1);
    for (int i = 0; i < 500; ++i) {
        const dvec3 up = random.next_direction(), angles = random.next_point(400);
        Camera<T> camera(V3<T>(0), V3<T>(0), V3<T>(up * 3.0));
        camera.set_angles(deg(angles.x), deg(angles.y), deg(angles.z));
        glm::dmat4 expected = glm::rotate(glm::dmat4(1), std::acos(up.y), glm::cross(dvec3(0, 1, 0), up));
        expected = glm::rotate(expected, glm::radians(angles.x), dvec3(0, 1, 0));
        expected = glm::rotate(expected, glm::radians(angles.y), dvec3(1, 0, 0));
        expected = glm::rotate(expected, glm::radians(angles.z), dvec3(0, 0, 1));
        CHECK(get_max_error(camera.inverse_view(), expected) < 20 * eps<T> + 1e-14);
        CHECK(get_max_error(glm::mat4_cast(camera.orientation()), expected) < 30 * eps<T> + 1e-14);
        CHECK(get_basis_error(camera) < 20 * eps<T>);
        CHECK(std::abs(camera.yaw().degrees()) <= 180);
        CHECK(get_max_error(camera.roll(), angles.z) < 1e-12);
    }
}

TEST_CASE_TEMPLATE("quarter turns give exact axes", T, float, double) {
    Camera<T> camera;
    for (int yaw = -360; yaw <= 360; yaw += 90) {
        for (int pitch = -360; pitch <= 360; pitch += 90) {
            for (int roll = -360; roll <= 360; roll += 90) {
                camera.set_angles(deg(yaw), deg(pitch), deg(roll));
                for (const V3<T>& axis : {camera.right(), camera.up(), camera.front()})
                    CHECK(get_max_error(axis, glm::round(axis)) == 0);
            }
        }
    }
    camera.set_angles(deg(-180), {}, deg(-180));
    CHECK(camera.yaw().degrees() == 180);
    CHECK(camera.roll().degrees() == 180);
}

TEST_CASE_TEMPLATE("yaw 0 faces +Y when up is +Z", T, float, double) {
    Camera<T> camera(V3<T>(0), V3<T>(0), {0, 0, 1});
    CHECK(get_max_error(camera.front(), {0, 1, 0}) == 0);
    camera.set_angles(deg(30), {});
    CHECK(get_max_error(camera.front(), {-0.5, 0.866025, 0}) < 1e-6);
}

TEST_CASE_TEMPLATE("yaw 0 faces +Z when up is -Y", T, float, double) {
    CHECK(get_max_error(Camera<T>(V3<T>(0), V3<T>(0), {0, -1, 0}).front(), {0, 0, 1}) == 0);
}

TEST_CASE_TEMPLATE("look_at gives a level pose that faces the target", T, float, double) {
    Camera<T> camera;
    camera.look_at({1, -1, 0});
    CHECK(get_max_error(camera.yaw(), -90) < 1e-5);
    CHECK(get_max_error(camera.pitch(), -45) < 1e-5);

    Random random(2);
    for (int i = 0; i < 300; ++i) {
        camera = random.next_pose<T>();
        const V3<T> target(random.next_point(50));
        CHECK(camera.look_at(target));
        CHECK(get_max_error(camera.front(), glm::normalize(dvec3(target) - dvec3(camera.position()))) < 10 * eps<T>);
        CHECK(camera.roll().degrees() == 0);
        const Camera<T> before = camera;
        camera.rotate(0, 0);
        CHECK(are_identical(camera, before));
    }
}

TEST_CASE_TEMPLATE("looking straight down keeps the yaw", T, float, double) {
    Camera<T> camera({0, 10, 0}, {0, 0, 0});
    CHECK(get_max_error(camera.front(), {0, -1, 0}) == 0);
    CHECK(get_max_error(camera.right(), {1, 0, 0}) == 0);
    CHECK(get_max_error(camera.up(), {0, 0, -1}) == 0);
    camera.rotate(1, -1);
    CHECK(get_max_error(camera.right(), {1, 0, 0}) < 0.002);

    Random random(3);
    for (int i = 0; i < 100; ++i) {
        camera = random.next_pose<T>();
        camera.set_position(V3<T>(0));
        const Angle yaw = camera.yaw();
        CHOOSE(side, T(7), T(-7));
        camera.look_at(camera.world_up() * side);
        CHECK(camera.yaw().degrees() == yaw.degrees());
        CHECK(camera.pitch().degrees() == (side > 0 ? 90 : -90));
    }
}

TEST_CASE_TEMPLATE("any rotation round-trips, at the poles and next to them too", T, float, double) {
    Random random(4);
    for (int i = 0; i < 600; ++i) {
        Camera<T> camera = random.next_pose<T>();
        glm::dquat rotation = glm::angleAxis(random.next_number(0, 6.3), random.next_direction());
        CHOOSE(near_pole, false, true);
        if (near_pole) {
            Camerad pole(dvec3(0), dvec3(0), dvec3(camera.world_up()));
            const dvec3 angles = random.next_point(180);
            CHOOSE(pitch, 90, -90);
            pole.set_angles(deg(angles.x), deg(pitch + std::pow(10, random.next_number(-17, 0))), deg(angles.z));
            rotation = pole.orientation();
        }
        CHECK(camera.set_orientation(glm::qua<T>(rotation * 3.0)));
        CHECK(get_max_error(glm::mat<4, 4, T>(glm::mat<3, 3, T>(camera.inverse_view())), glm::mat4_cast(rotation)) <
              30 * eps<T>);
    }
}

TEST_CASE_TEMPLATE("set_world_up keeps the front and levels the roll", T, float, double) {
    Random random(5);
    for (int i = 0; i < 200; ++i) {
        Camera<T> camera = random.next_pose<T>();
        const V3<T> front = camera.front();
        CHOOSE(along_front, false, true);
        const dvec3 up = along_front ? dvec3(front) : random.next_direction();
        CHECK(camera.set_world_up(V3<T>(up * 0.25)));
        CHECK(get_max_error(camera.front(), front) < 20 * eps<T>);
        CHECK(get_max_error(camera.world_up(), up) < 8 * eps<T>);
        CHECK(get_max_error(glm::dot(dvec3(camera.right()), up), 0) < 20 * eps<T>);
    }
}

TEST_CASE_TEMPLATE("many turns accumulate no error in the yaw", T, float, double) {
    Camera<T> camera;
    for (int i = 0; i < 360; ++i) camera.turn(deg(7), {});
    CHECK(camera.yaw().degrees() == 0);
    for (int i = 0; i < 40000; ++i) camera.turn(deg(90), {});
    for (int i = 0; i < 100; ++i) camera.turn(deg(0.1), {});
    CHECK(get_max_error(camera.yaw(), 10) < 1e-10);
}

TEST_CASE("small steps accumulate far from the origin") {
    Cameraf camera({1e5, 0, 0}, {1e5, 0, -1});
    Cameraf pushed = camera;
    camera.controls.speed = 1;
    for (int frame = 0; frame < 144; ++frame) {
        camera.move(Direction::right);
        camera.update(1.0 / 144);
        for (int i = 0; i < 10; ++i) pushed.translate({0.001, 0, 0});
    }
    CHECK(get_max_error(camera.position().x, 1e5 + 1) <= 1.0 / 128);
    CHECK(get_max_error(pushed.position().x, 1e5 + 1.44) <= 1.0 / 128);
}

TEST_CASE("the view direction is precise far from the origin") {
    Cameraf camera;
    camera.set_position({1e6, 1e6, 1e6});
    camera.set_angles(deg(-1), {});
    CHECK(get_max_error(-glm::vec3(glm::transpose(camera.view())[2]), {0.0174524, 0, -0.999848}) < 1e-6);
}

TEST_CASE("a direction whose squares underflow is rejected or normalized") {
    for (int exponent = -165; exponent < -135; ++exponent) {
        const double tiny = std::pow(10, exponent);
        Camerad camera;
        const bool taken = bool(camera.set_world_up(dvec3(2, 1, 0.001) * tiny));
        CHECK(get_max_error(camera.world_up(), taken ? glm::normalize(dvec3(2, 1, 0.001)) : dvec3(0, 1, 0)) <
              4 * eps<double>);
        CHECK(camera.set_world_up({2 * tiny, -1, tiny}));
        CHECK(get_basis_error(camera) < 8 * eps<double>);
    }
}

TEST_CASE_TEMPLATE("a level orientation gives a roll of exactly 0", T, float, double) {
    Random random(6);
    for (int i = 0; i < 100; ++i) {
        const glm::dquat level = glm::angleAxis(random.next_number(-3, 3), dvec3(0, 1, 0)) *
                                 glm::angleAxis(random.next_number(-1.5, 1.5), dvec3(1, 0, 0));
        Camera<T> camera;
        CHECK(camera.set_orientation(glm::qua<T>(level)));
        CHECK(camera.roll() == Angle());
    }
}

TEST_CASE_TEMPLATE("look_to faces a direction precisely, far from the origin", T, float, double) {
    Random random(310);
    for (int i = 0; i < 100; ++i) {
        Camera<T> camera = random.next_pose<T>();
        camera.set_position(V3<T>(T(1e6)));
        const V3<T> direction(random.next_direction() * random.next_number(0.01, 100));
        CHECK(camera.look_to(direction));
        CHECK(get_max_error(camera.front(), glm::normalize(dvec3(direction))) <
              glm::radians(1e-4) / std::numbers::sqrt3);
        CHECK(camera.roll().degrees() == 0);
    }
}

TEST_CASE_TEMPLATE("rotate_world_up takes the camera around a full circle without a flip", T, float, double) {
    Camera<T> camera({1, 2, 3});
    camera.set_angles(deg(20), deg(-10), deg(5));
    const glm::dmat4 start(camera.inverse_view());
    for (int step = 1; step <= 720; ++step) {
        const glm::dmat3 rotation(glm::rotate(glm::dmat4(1), glm::radians(step / 2.0), dvec3(1, 0, 0)));
        CHECK(camera.rotate_world_up(V3<T>(rotation[1])));
        CHECK(get_max_error(camera.front(), rotation * -dvec3(start[2])) < 1e-4);
        CHECK(get_max_error(camera.up(), rotation * dvec3(start[1])) < 1e-4);
    }
    CHECK(camera.pitch().degrees() == -10);
    CHECK(camera.roll().degrees() == 5);
    CHECK(get_max_error(camera.position(), {1, 2, 3}) == 0);
}

TEST_CASE_TEMPLATE("rotate_world_up rotates by the shortest arc", T, float, double) {
    Random random(311);
    for (int i = 0; i < 100; ++i) {
        Camera<T> camera = random.next_pose<T>();
        const dvec3 world_up = random.next_direction();
        const glm::dquat arc(dvec3(camera.world_up()), world_up);
        const dvec3 expected_front = arc * dvec3(camera.front());
        CHECK(camera.rotate_world_up(V3<T>(world_up * 3.0)));
        CHECK(get_max_error(camera.front(), expected_front) < 1e-4);
    }
}

TEST_CASE_TEMPLATE("rotate_world_up makes a default camera face +Y under Z-up", T, float, double) {
    Camera<T> camera;
    CHECK(camera.rotate_world_up({0, 0, 1}));
    CHECK(get_max_error(camera.front(), {0, 1, 0}) == 0);
    CHECK(camera.pitch().degrees() == 0);
}

TEST_CASE_TEMPLATE("rotate_world_up keeps the right axis for the opposite up, and all for the same", T, float, double) {
    Random random(312);
    for (int i = 0; i < 50; ++i) {
        Camera<T> camera = random.next_pose<T>(false);
        const Camera<T> before = camera;
        CHECK(camera.rotate_world_up(before.world_up()));
        CHECK(bool(camera == before));
        CHECK(camera.rotate_world_up(-before.world_up() * T(3)));
        CHECK(get_max_error(camera.right(), before.right()) < 1e-5);
        CHECK(get_max_error(camera.front(), -before.front()) < 1e-5);
    }
}

TEST_CASE_TEMPLATE("the axes have the precision of the standard sine and cosine", T, float, double) {
    Camera<T> camera;
    double max_error = 0, max_relative_error = 0;
    for (int step = -1800; step < 1800; ++step) {
        const double degrees = step * 0.1 + 0.03;
        const long double radians = static_cast<long double>(degrees) * std::numbers::pi_v<long double> / 180;
        camera.set_angles(deg(degrees), deg(degrees));
        const dvec2 expected(std::sin(radians), std::cos(radians));
        max_error = glm::max(max_error, get_max_error(dvec2(-camera.right().z, camera.right().x), expected));
        max_error = glm::max(max_error, get_max_error(dvec2(camera.front().y, camera.up().y), expected));
        if (std::abs(degrees) < 10)
            max_relative_error = glm::max(max_relative_error, std::abs(double(camera.front().y) / expected.x - 1));
    }
    const double epsilon = sizeof(T) == 4 ? double(FLT_EPSILON) : DBL_EPSILON;
    CHECK(max_error < 3 * epsilon);
    CHECK(max_relative_error < 3 * epsilon);
}
