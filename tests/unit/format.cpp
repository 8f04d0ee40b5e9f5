#include "support.hpp"

#include <eyepoint/format.hpp>

#include <iomanip>

TEST_CASE("an angle formats as its degrees") {
    CHECK(std::format("{} {:.1f} {:>5}", deg(45), rad(std::numbers::pi), deg(-3)) == "45 180.0    -3");
}

TEST_CASE("a result formats as ok or its message") {
    CHECK(std::format("{:4}|{}", Result(), Result::refused("a message")) == "ok  |a message");
}

TEST_CASE_TEMPLATE("a lens and a camera format on one line, with the specification on each number", T, float, double) {
    CHECK(std::format("{}", Lens<T>()) == "perspective 60, near automatic, far automatic");
    CHECK(std::format("{}", Lens<T>::perspective(deg(45), 2)) == "perspective 45, near 2, far none");

    Lens<T> lens = Lens<T>::orthographic(12, -1, 9);
    lens.shift = {0.25, 0};
    lens.pixel_aspect = 2;
    lens.frame_aspect = T(1.5);
    CHECK(std::format("{}", lens) ==
          "orthographic 12, near -1, far 9, shift (0.25, 0), pixel aspect 2, frame aspect 1.5");

    Camera<T> camera({1, 2, 3});
    camera.set_angles(deg(30), deg(-10.04), deg(5));
    camera.set_z_far(T(50));
    CHECK(
        std::format("{:.1f}", camera) ==
        "position (1.0, 2.0, 3.0), yaw 30.0, pitch -10.0, roll 5.0, perspective 60.0, near 0.1 (automatic), far 50.0");
}

TEST_CASE("a camera formats the automatic planes that are in use") {
    Cameraf camera;
    camera.set_scene({{0, 0, 0}, 4000});
    CHECK(std::format("{}", camera).ends_with(std::format("far {} (automatic)", camera.z_far())));
}

TEST_CASE("each printable type can be written to a stream") {
    std::ostringstream stream;
    const Lensf lens = Lensf::perspective(deg(45), 2, 3.0f);
    stream << std::setprecision(3) << deg(12.345) << '|' << Result() << '|' << lens << '|'
           << with_lens(Cameraf(), lens);
    CHECK(stream.str() == "12.3|ok|perspective 45, near 2, far 3|"
                          "position (0, 0, 0), yaw 0, pitch 0, roll 0, perspective 45, near 2, far 3");
}
