// The Qt example's adapter, with events in the form that Qt's xcb, Wayland and Cocoa plugins send.
#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include "../../examples/support/qt_input.hpp"

#include <doctest/doctest.h>

namespace {
using Platform = QtInput::Platform;

eyepoint::Input collect_input(QtInput& input) { return input.collector.take({640, 400}, {640, 400}); }

eyepoint::Input send_wheel(Platform platform, QPoint pixels, QPoint angle, Qt::KeyboardModifiers modifiers,
                           Qt::ScrollPhase phase = Qt::NoScrollPhase) {
    QtInput input(platform);
    input.handle(QWheelEvent({}, {}, pixels, angle, Qt::NoButton, modifiers, phase, false));
    return collect_input(input);
}

// Returns the scale of a gesture with these values.
double send_pinch(QtInput& input, std::initializer_list<double> values) {
    const QPointingDevice touchpad;
    input.handle(QNativeGestureEvent(Qt::BeginNativeGesture, &touchpad, 2, {}, {}, {}, 0, {}));
    for (const double value : values)
        input.handle(QNativeGestureEvent(Qt::ZoomNativeGesture, &touchpad, 2, {}, {}, {}, value, {}));
    return collect_input(input).pinch;
}
} // namespace

TEST_CASE("a wheel's notch is 120 units, to the left and up") {
    CHECK(send_wheel(Platform::other, {}, {0, 240}, Qt::NoModifier).wheel == 2);
    CHECK(send_wheel(Platform::other, {}, {-120, 0}, Qt::NoModifier).wheel_x == 1);
    CHECK(send_wheel(Platform::macos, {0, 20}, {0, 120}, Qt::NoModifier).wheel == 1);
}

TEST_CASE("Alt does not change the wheel's axis") {
    CHECK(send_wheel(Platform::other, {}, {120, 0}, Qt::AltModifier).wheel == 1);
    CHECK(send_wheel(Platform::macos, {0, 20}, {0, 120}, Qt::AltModifier).wheel == 1);
}

TEST_CASE("a touchpad's notch is 10 pixels, as in GLFW") {
    CHECK(send_wheel(Platform::macos, {0, 30}, {0, 60}, Qt::NoModifier, Qt::ScrollUpdate).wheel == 3);
}

TEST_CASE("ctrl is the Ctrl key, also on macOS") {
    CHECK(send_wheel(Platform::other, {}, {}, Qt::ControlModifier).modifiers.ctrl);
    CHECK(send_wheel(Platform::macos, {}, {}, Qt::MetaModifier).modifiers.ctrl);
    CHECK_FALSE(send_wheel(Platform::macos, {}, {}, Qt::ControlModifier).modifiers.ctrl);
}

TEST_CASE("a pinch's values add up on Linux, and multiply on macOS") {
    QtInput on_linux(Platform::other), on_macos(Platform::macos);
    CHECK(send_pinch(on_linux, {0.5, 0.5, 0.5, 0.5}) == doctest::Approx(3));
    CHECK(send_pinch(on_linux, {-0.25, -0.25}) == doctest::Approx(0.5));
    CHECK(send_pinch(on_macos, {0.5, 1}) == doctest::Approx(3));
}
