// Sends real input to a window with xdotool. An App has poll_events(), id(), and an adapter named `input`.
#pragma once

#include "../unit/support.hpp"

#include <eyepoint/input.hpp>

#include <chrono>
#include <cstdlib>
#include <string>

inline void run_xdotool(const std::string& command) {
    CHECK(std::system(("timeout 60 xdotool " + command + " >/dev/null").c_str()) == 0);
}

// After a round trip to the X server, it has sent all earlier events. Handling those may cause more.
template <class App> void receive_events(App& app) {
    for (int round = 0; round < 3; ++round) {
        run_xdotool("getmouselocation");
        app.poll_events();
    }
}

// Sends the input, and takes one frame once it has arrived.
template <class App> Input send_input(App& app, const std::string& command, UiWants ui = {}) {
    run_xdotool(command);
    receive_events(app);
    return app.input.poll(ui);
}

// For a command that goes through the window manager: takes frames until one satisfies `is_done`, and then one more.
// The result is that frame, with the motion of all.
template <class App, class Predicate> Input send_until(App& app, const std::string& command, const Predicate& is_done) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
    Input input = send_input(app, command);
    for (bool was_done = false; !was_done && std::chrono::steady_clock::now() < deadline;) {
        was_done = is_done(input);
        const dvec2 motion = input.motion;
        receive_events(app);
        input = app.input.poll();
        input.motion += motion;
    }
    CHECK(is_done(input));
    return input;
}

template <class App> Input send_until_viewport(App& app, const std::string& command, const dvec2& viewport) {
    return send_until(app, command, [&](const Input& input) { return input.viewport == viewport; });
}

template <class App> std::string activate_window(App& app) {
    std::string window = std::to_string(app.id());
    send_input(app, "windowactivate --sync " + window + " windowfocus --sync " + window);
    send_input(app, "mousemove --window " + window + " 90 40 mousemove --window " + window + " 100 50");
    return window;
}
