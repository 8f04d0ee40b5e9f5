// The state that glfw.hpp and sdl.hpp poll from their window once per frame, since not all of it arrives as events.
#pragma once

#include "../../input/collector.hpp"

namespace eyepoint::detail {

struct WindowState {
    glm::ivec2 size{0, 0}, framebuffer{0, 0};
    bool is_minimised = false;
    bool has_focus = false;
};

// Ends the collector's frame. `had_focus` is the window's state in the previous frame.
inline Input collect_frame(InputCollector& collector, const WindowState& window, bool had_focus, UiWants ui) {
    if (had_focus && !window.has_focus) collector.lose_focus();
    const Input input = window.is_minimised ? collector.take({0, 0}, {0, 0}, ui)
                                            : collector.take(glm::dvec2(window.size), window.framebuffer, ui);
    // On macOS, a window without the focus receives no cursor events.
    if (!window.has_focus && !input.left.held && !input.right.held && !input.middle.held) collector.lose_cursor();
    return input;
}

} // namespace eyepoint::detail
