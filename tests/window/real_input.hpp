// Sends real input to a window with xdotool. An App has poll_events(), id(), and an adapter named `input`.
#pragma once

#include "../unit/support.hpp"

#include <eyepoint/input.hpp>

#include <chrono>
#include <cstdlib>
#include <string>
#include <thread>

// Sends the input, and takes one frame once it has had time to arrive.
template <class App> Input send_input(App& app, const std::string& command, UiWants ui = {}) {
    CHECK(std::system(("timeout 10 xdotool " + command).c_str()) == 0);
    for (int i = 0; i < 10; ++i) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
        app.poll_events();
    }
    return app.input.poll(ui);
}

template <class App> std::string activate_window(App& app) {
    std::string window = std::to_string(app.id());
    send_input(app, "windowactivate --sync " + window);
    send_input(app, "mousemove --window " + window + " 90 40 mousemove --window " + window + " 100 50");
    return window;
}
