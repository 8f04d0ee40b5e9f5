// What glfw.hpp and sdl.hpp must both do, in a real window with real input from xdotool.
// The including file defines App: a window of 640 x 480 with open_other_window(), and the up arrow as App::up_key.
#pragma once

#include "real_input.hpp"

TEST_CASE("the adapter reports sizes, the cursor, clicks, drags and the wheel") {
    App app;
    const std::string window = activate_window(app);
    Input input = send_input(app, "click 1 click 4 click 4 click 5");
    CHECK(get_max_error(input.viewport, {640, 480}) == 0);
    CHECK(get_max_error(input.framebuffer, {640, 480}) == 0);
    CHECK(get_max_error(input.cursor, {100, 50}) == 0);
    CHECK(input.left.clicked);
    CHECK_FALSE(input.left.held);
    CHECK(input.wheel == 1);

    input = send_input(app, "mousedown 3 mousemove_relative 30 20");
    CHECK(input.right.held);
    CHECK_FALSE(input.middle.held);
    CHECK(get_max_error(input.right.drag, {30, 20}) == 0);
    CHECK(get_max_error(input.left.drag, {0, 0}) == 0);
    input = send_input(app, "mouseup 3 mousedown 2 mousemove_relative 5 7 mouseup 2");
    CHECK(get_max_error(input.middle.drag, {5, 7}) == 0);
    CHECK(get_max_error(input.right.drag, {0, 0}) == 0);
    CHECK_FALSE(input.right.clicked);

    send_until_viewport(app, "windowsize " + window + " 300 500", {300, 500});
    send_until_viewport(app, "windowminimize --sync " + window, {0, 0});
    send_until_viewport(app, "windowactivate --sync " + window, {300, 500});
}

TEST_CASE("capture, release, resize and restore cause no mouse motion") {
    App app;
    const std::string window = activate_window(app);
    for (const bool captured : {true, false, true, false}) {
        app.input.capture(captured);
        const Input first = send_input(app, "mousemove_relative 1 0 mousemove_relative 1 0");
        CHECK(first.captured == captured);
        CHECK(get_max_error(first.motion, {1, 0}) <= 1);
        CHECK(get_max_error(send_input(app, "mousemove_relative -- -15 25").motion, {-15, 25}) == 0);
    }
    app.input.capture(true);
    send_input(app, "mousemove_relative 1 0");
    CHECK(send_until_viewport(app, "windowsize " + window + " 200 700", {200, 700}).motion == dvec2(0));
    CHECK(send_until_viewport(app, "windowminimize --sync " + window, {0, 0}).motion == dvec2(0));
    CHECK(send_until_viewport(app, "windowactivate --sync " + window, {200, 700}).motion == dvec2(0));
}

TEST_CASE("keys are mapped by position, also on a French keyboard") {
    for (const std::string layout : {"fr", "us"}) {
        CHECK(std::system(("setxkbmap " + layout).c_str()) == 0);
        App app;
        activate_window(app);
        // X keycodes: 25 is where a US keyboard has W, 38 where it has A, and 50 is the left Shift.
        const Input::Keys keys = send_input(app, "keydown 25 keydown 38 keydown 50").keys;
        CHECK(keys.forward);
        CHECK(keys.left);
        CHECK(keys.fast);
        CHECK_FALSE(keys.down);
        CHECK_FALSE(keys.backward);
        CHECK_FALSE(send_input(app, "keyup 25 keyup 38 keyup 50").keys.forward);
    }
}

TEST_CASE("nothing stays held after the focus is lost") {
    App app;
    const std::string other_window = std::to_string(app.open_other_window());
    activate_window(app);
    Input input = send_input(app, "keydown 25 mousedown 1");
    CHECK(input.keys.forward);
    CHECK(input.left.held);
    input = send_until(app, "windowfocus --sync " + other_window, [](const Input& frame) {
        CHECK_FALSE(frame.left.clicked);
        return !frame.keys.forward;
    });
    CHECK_FALSE(input.left.held);
    send_input(app, "keyup 25 mouseup 1");
}

TEST_CASE("the adapter withholds the input that a user interface consumes") {
    App app;
    activate_window(app);
    Input input = send_input(app, "keydown 25 mousedown 1 mousemove_relative 9 9 click 4", {true, true});
    CHECK_FALSE(input.keys.forward);
    CHECK_FALSE(input.left.held);
    CHECK_FALSE(input.wheel != 0);
    input = send_input(app, "mousemove_relative 9 9 mouseup 1");
    CHECK(get_max_error(input.left.drag, {0, 0}) == 0);
    CHECK(input.keys.forward);
    send_input(app, "keyup 25");
}

TEST_CASE("the cursor is correct after a window move and after a capture") {
    App app;
    const std::string window = activate_window(app);
    send_input(app, "mousemove --window " + window + " 300 200");
    send_until(app, "windowmove --relative " + window + " 100 50",
               [](const Input& frame) { return get_max_error(frame.cursor, {300, 200}) > 40; });
    const Input input = send_input(app, "mousedown 1 mousemove_relative 10 0");
    CHECK(get_max_error(input.left.drag, {10, 0}) == 0);
    CHECK(get_max_error(send_input(app, "mouseup 1 mousemove_relative 1 0").cursor, input.cursor + dvec2(1, 0)) == 0);

    app.input.capture(true);
    for (int i = 0; i < 10; ++i) send_input(app, "mousemove_relative 200 0");
    app.input.capture(false);
    const Input scrolled = send_input(app, "click 4");
    CHECK(scrolled.wheel == 1);
    CHECK(get_max_error(scrolled.cursor, send_input(app, "mousemove_relative -- -1 0").cursor + dvec2(1, 0)) == 0);
}

TEST_CASE("a key tapped within a frame counts, keys can be remapped, and modifiers and sideways scrolling arrive") {
    App app;
    activate_window(app);
    CHECK(send_input(app, "key 25").keys.forward);
    CHECK_FALSE(send_input(app, "getmouselocation").keys.forward);
    app.input.keys.forward = {App::up_key};
    CHECK_FALSE(send_input(app, "key 25").keys.forward);
    CHECK(send_input(app, "key Up").keys.forward);

    const Input input = send_input(app, "keydown Control_R keydown Alt_L");
    CHECK(input.modifiers.ctrl);
    CHECK(input.modifiers.alt);
    CHECK_FALSE(input.modifiers.shift);
    CHECK_FALSE(send_input(app, "keyup Control_R keyup Alt_L").modifiers.ctrl);
    CHECK(send_input(app, "click 7").wheel_x == 1); // X11's button for scrolling right
}
