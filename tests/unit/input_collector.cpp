#include "rig.hpp"

#include <eyepoint/detail/platform/window_state.hpp>

namespace {
// A window of 800 x 600 on a HiDPI screen, with the cursor in its middle.
struct Desktop : InputCollector {
    dvec2 cursor{400, 300};

    Desktop() { move(cursor); }
    void move_by(double dx, double dy) { move(cursor += dvec2(dx, dy)); }
    Input collect_input(UiWants ui = {}) { return take({800, 600}, {1600, 1200}, ui); }
};
} // namespace

TEST_CASE("only a press and release within the drag threshold is a click") {
    Desktop desktop;
    desktop.press(MouseButton::left);
    desktop.move_by(1, 1);
    desktop.release(MouseButton::left);
    CHECK(desktop.collect_input().left.clicked);
    CHECK_FALSE(desktop.collect_input().left.clicked);

    desktop.move_by(50, 0);
    desktop.press(MouseButton::left);
    desktop.move_by(20, 0);
    Input input = desktop.collect_input();
    CHECK(input.left.pressed);
    CHECK(input.left.drag == dvec2(20, 0));
    CHECK(input.left.start == dvec2(451, 301));
    desktop.move_by(-20, 0);
    desktop.release(MouseButton::left);
    desktop.move_by(0, 9);
    input = desktop.collect_input();
    CHECK(input.left.drag == dvec2(-20, 0));
    CHECK(input.motion == dvec2(-20, 9));
    CHECK(input.left.released);
    CHECK_FALSE(input.left.clicked);
    CHECK_FALSE(input.left.held);
    CHECK_FALSE(input.left.pressed);

    desktop.press(MouseButton::left);
    desktop.release(MouseButton::left);
    CHECK(desktop.collect_input().left.clicked);
}

TEST_CASE("set_buttons presses and releases what has changed") {
    Desktop desktop;
    desktop.set_buttons(true, false, true);
    desktop.collect_input();
    desktop.set_buttons(true, true, false);
    const Input input = desktop.collect_input();
    CHECK(input.left.held);
    CHECK_FALSE(input.left.pressed);
    CHECK(input.right.pressed);
    CHECK(input.middle.released);
}

TEST_CASE("the jump at a change of capture is dropped, and a captured mouse moves with its cursor still") {
    Desktop desktop;
    for (const bool captured : {true, false}) {
        desktop.set_captured(captured);
        CHECK_FALSE(desktop.knows_cursor());
        desktop.move_by(300, 200);
        desktop.move(desktop.cursor, {3, 2});
        const Input input = desktop.collect_input({.mouse = captured}); // a hidden cursor hovers over nothing
        CHECK(input.motion == dvec2(3, 2));
        CHECK(input.captured == captured);
        CHECK(get_max_error(input.cursor, captured ? dvec2(400, 300) : desktop.cursor) == 0);
    }
}

TEST_CASE("notches add up and pinches multiply, for one frame") {
    Desktop desktop;
    for (int i = 0; i < 2; ++i) {
        desktop.scroll(1, 0.25);
        desktop.pinch(1.5);
    }
    Input input = desktop.collect_input();
    CHECK(input.wheel_x == 2);
    CHECK(input.wheel == 0.5);
    CHECK(input.pinch == 2.25);
    desktop.finger_down(1, {5, 5});
    desktop.pinch(2); // the fingers tell it already
    input = desktop.collect_input();
    CHECK(input.wheel == 0);
    CHECK(input.pinch == 1);
}

TEST_CASE("a drag belongs to the owner of the mouse at its press") {
    Desktop desktop;
    desktop.keys.forward = true;
    desktop.press(MouseButton::left);
    desktop.scroll(0, 1);
    const Input over_ui = desktop.collect_input({true, true});
    CHECK_FALSE(over_ui.left.held);
    CHECK_FALSE(over_ui.keys.forward);
    CHECK_FALSE(over_ui.wheel != 0);
    desktop.move_by(10, 0);
    desktop.set_buttons(true, true, false);
    CHECK_FALSE(desktop.collect_input().left.held);
    desktop.move_by(10, 0);
    const Input input = desktop.collect_input({true, false});
    CHECK(input.left.drag.x == 0);
    CHECK(input.right.drag.x == 10);
    CHECK(input.keys.forward);
}

TEST_CASE("a drag keeps the action that it began with") {
    for (const bool shift_comes_first : {true, false}) {
        Desktop desktop;
        Rig<double> rig;
        desktop.modifiers.shift = shift_comes_first;
        desktop.press(MouseButton::middle);
        desktop.modifiers.shift = !shift_comes_first; // within the frame of the press, either order counts
        desktop.collect_input();
        desktop.modifiers.shift = false;
        desktop.move_by(300, 0);
        desktop.release(MouseButton::middle);
        drive(rig.orbit, rig.camera, desktop.collect_input(), 1, Bindings::blender());
        CHECK(get_max_error(rig.camera.position(), {-10, 0, 10}) < 1e-9);

        desktop.press(MouseButton::middle);
        desktop.collect_input();
        desktop.modifiers = {true, true, true};
        desktop.move_by(300, 0);
        const Input input = desktop.collect_input();
        drive(rig.orbit, rig.camera, input, 1, Bindings::blender());
        CHECK(get_max_error(rig.camera.yaw(), -90) < 1e-9);
        CHECK(input.modifiers.ctrl);
    }
}

TEST_CASE("an invalid event is ignored") {
    Desktop desktop;
    desktop.press(MouseButton::left);
    desktop.finger_down(1, {10, 10});
    for (const double bad : {make_nan(), make_infinity(), -double(FLT_MAX)}) {
        desktop.move({bad, 0});
        desktop.move({0, 0}, {0, bad});
        desktop.scroll(bad, 1);
        desktop.finger_down(2, {bad, 0});
        desktop.finger_move(1, {0, bad});
    }
    desktop.release(MouseButton::right);
    desktop.finger_down(1, {99, 99});
    desktop.finger_up(7);
    desktop.move_by(5, 0);
    const Input input = desktop.collect_input();
    CHECK(input.left.drag == dvec2(5, 0));
    CHECK(input.cursor == dvec2(405, 300));
    CHECK(input.wheel == 0);
    CHECK_FALSE(input.right.released);
    CHECK(input.fingers[0].position == dvec2(10, 10));
    CHECK_FALSE(input.fingers[1].down);

    Desktop touchpad;
    for (const double scale : {make_nan(), 0.0, -1.0, 2.0}) touchpad.pinch(scale);
    CHECK(touchpad.collect_input().pinch == 2);
}

TEST_CASE("a button that is still down after a focus loss makes no click") {
    InputCollector events;
    const auto collect_left_button = [&] { return events.take({800, 600}, {800, 600}).left; };
    const auto send = [&](double x, bool is_left_down) {
        events.move({x, 100});
        events.set_buttons(is_left_down, false, false);
        return collect_left_button();
    };
    send(100, true);
    send(200, true);
    events.lose_focus();
    events.lose_focus();

    SUBCASE("the release arrives") {
        send(202, true);
        CHECK_FALSE(send(202, false).clicked);
        send(202, true);
    }
    SUBCASE("the release went to another window") {
        send(300, false);
        send(202, true);
    }
    SUBCASE("a press event follows") {
        events.press(MouseButton::left);
        send(202, true);
    }
    CHECK(send(202, false).clicked);
}

TEST_CASE("a focus loss during a drag releases the button without a click or a jump") {
    Desktop desktop;
    desktop.keys.up = desktop.modifiers.alt = true;
    desktop.press(MouseButton::middle);
    desktop.finger_down(1, {5, 5});
    desktop.collect_input();
    desktop.lose_focus();
    desktop.release(MouseButton::middle);
    desktop.move_by(200, 0);
    const Input input = desktop.collect_input();
    CHECK_FALSE(input.middle.held);
    CHECK_FALSE(input.middle.released);
    CHECK_FALSE(input.fingers[0].down);
    CHECK_FALSE(input.keys.up);
    CHECK_FALSE(input.modifiers.alt);
    CHECK(input.motion.x == 0);
}

TEST_CASE("two fingers keep their indices, a third is ignored, and only a tap is a click") {
    Desktop desktop;
    desktop.finger_down(70, {10, 10});
    desktop.finger_down(80, {50, 10});
    desktop.finger_down(90, {90, 10});
    desktop.finger_move(80, {56, 12});
    desktop.finger_move(90, {0, 0});
    desktop.finger_up(70);
    Input input = desktop.collect_input();
    CHECK(get_max_error(input.fingers[1].position, {56, 12}) == 0);
    CHECK(get_max_error(input.fingers[1].motion, {6, 2}) == 0);
    CHECK(get_max_error(input.cursor, {33, 11}) == 0);
    CHECK_FALSE(input.left.clicked);
    CHECK(input.fingers[0].released);
    CHECK(input.fingers[1].pressed);
    input = desktop.collect_input();
    CHECK_FALSE(input.fingers[0].down);
    CHECK(input.fingers[1].down);
    CHECK(input.fingers[1].motion.x == 0);
    CHECK(input.cursor.x == 56);

    desktop.finger_cancel(80);
    CHECK_FALSE(desktop.collect_input().fingers[1].down);
    desktop.finger_down(5, {20, 30});
    desktop.finger_up(5);
    input = desktop.collect_input();
    CHECK(input.left.clicked);
    CHECK(input.left.released);
    CHECK(input.left.pressed);
    CHECK(input.cursor == dvec2(20, 30));
}

TEST_CASE("a focus loss releases the buttons and invalidates the cursor") {
    using detail::collect_frame;
    const detail::WindowState focused{.size = {800, 600}, .framebuffer = {1600, 1200}, .has_focus = true};
    const detail::WindowState unfocused{.size = {800, 600}, .framebuffer = {1600, 1200}};
    Desktop desktop;
    desktop.press(MouseButton::left);
    const Input held = collect_frame(desktop, focused, true, {});
    CHECK(held.left.held);
    CHECK(get_max_error(held.viewport, {800, 600}) == 0);
    CHECK(get_max_error(held.framebuffer, {1600, 1200}) == 0);
    CHECK_FALSE(collect_frame(desktop, unfocused, true, {}).left.held);

    for (const MouseButton button : {MouseButton::left, MouseButton::right, MouseButton::middle}) {
        desktop.move_by(1, 0);
        desktop.press(button); // a drag in a window that never got the focus
        collect_frame(desktop, unfocused, false, {});
        CHECK(desktop.knows_cursor());
        desktop.release(button);
        collect_frame(desktop, focused, false, {});
        CHECK(desktop.knows_cursor());
        collect_frame(desktop, unfocused, false, {});
        CHECK_FALSE(desktop.knows_cursor());
    }
    CHECK(get_max_error(collect_frame(desktop, {.size = {800, 600}, .is_minimised = true}, false, {}).viewport,
                        {0, 0}) == 0);
}

TEST_CASE("a finger does not move the cursor during a mouse drag") {
    for (const MouseButton button : {MouseButton::left, MouseButton::right, MouseButton::middle}) {
        Desktop desktop;
        desktop.press(button);
        desktop.finger_down(1, {50, 60});
        CHECK(get_max_error(desktop.collect_input().cursor, {400, 300}) == 0);
    }
}

TEST_CASE("a drag reports its whole travel only past the threshold") {
    Desktop desktop;
    desktop.press(MouseButton::left);
    desktop.move_by(2, 1);
    CHECK(get_max_error(desktop.collect_input().left.drag, {0, 0}) == 0);
    Desktop dragged = desktop;
    desktop.release(MouseButton::left);
    CHECK(get_max_error(desktop.collect_input().left.drag, {0, 0}) == 0);

    dragged.move_by(3, 0);
    CHECK(get_max_error(dragged.collect_input().left.drag, {5, 1}) == 0);
    dragged.move_by(1, 0);
    CHECK(get_max_error(dragged.collect_input().left.drag, {1, 0}) == 0);
}

TEST_CASE("a tap has no motion until it exceeds the threshold or a second finger is pressed") {
    Desktop desktop;
    desktop.finger_down(1, {100, 100});
    desktop.finger_move(1, {107, 100});
    CHECK(desktop.collect_input().fingers[0].motion.x == 0);
    Desktop pinched = desktop;
    desktop.finger_move(1, {111, 100});
    CHECK(desktop.collect_input().fingers[0].motion.x == 11);
    pinched.finger_down(2, {200, 100});
    CHECK(pinched.collect_input().fingers[0].motion.x == 7);
}

TEST_CASE("a user interface that consumes only the mouse leaves the keys") {
    Desktop desktop;
    desktop.keys.forward = true;
    CHECK(desktop.collect_input({.mouse = true}).keys.forward);
}
