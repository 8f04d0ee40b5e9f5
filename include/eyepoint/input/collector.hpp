// Collects the events of any toolkit into one Input per frame.
#pragma once

#include "../detail/math/validation.hpp"
#include "frame.hpp"

#include <utility>

namespace eyepoint {

/// A button for InputCollector.
enum class MouseButton { left, right, middle };

/// Call it from your event handlers, and take() once per frame. Positions count from the viewport's top left.
/// An invalid event is ignored: NaN, a release without a press, a second press, a third finger.
class InputCollector {
public:
    /// The movement keys that are held now.
    Input::Keys keys;
    /// The modifiers that are held now. A drag uses those of its press, so set them before press().
    Input::Modifiers modifiers;

    /// The cursor moved to `cursor`. The first call only sets the position.
    void move(glm::dvec2 cursor) { move(cursor, cursor - cursor_); }
    /// Reports the relative `motion` of a captured mouse, whose cursor may not move.
    void move(glm::dvec2 cursor, glm::dvec2 motion);
    /// `button` went down.
    void press(MouseButton button) {
        buttons_[std::size_t(button)].begin_press(cursor_, modifiers, mouse_drag_threshold);
    }
    /// `button` went up.
    void release(MouseButton button) { buttons_[std::size_t(button)].end_press(); }
    /// The state of all buttons. It presses and releases those that have changed. A button that has stayed down through
    /// lose_focus() continues as a drag, and makes no click.
    void set_buttons(bool left, bool right, bool middle);
    /// The wheel or a touchpad scrolled, in notches, possibly fractional.
    void scroll(double right, double up);
    /// A touchpad's pinch changed by the factor `scale`, above 1 as the fingers spread. Ignored during a touch.
    void pinch(double scale);

    /// A finger came down on a touch screen. `id` identifies it until it is lifted.
    void finger_down(std::int64_t id, glm::dvec2 position);
    /// That finger moved.
    void finger_move(std::int64_t id, glm::dvec2 position);
    /// That finger was lifted.
    void finger_up(std::int64_t id);
    /// The system cancelled that touch: it is no tap, and starts no inertia.
    void finger_cancel(std::int64_t id);

    /// Whether the cursor is hidden, for mouse look.
    void set_captured(bool captured);
    /// The window lost the focus. It releases everything, since the release events will go to another window.
    void lose_focus();
    /// The next move() only sets the position, as after the window has moved.
    void lose_cursor() { is_cursor_known_ = false; }
    /// False before the first move(), and after lose_cursor().
    bool knows_cursor() const { return is_cursor_known_; }

    /// Returns the input since the last call. `viewport` is in the cursor's units, and `framebuffer` in pixels.
    Input take(glm::dvec2 viewport, glm::ivec2 framebuffer, UiWants ui = {});

private:
    // The longest travel of a click and of a tap.
    static constexpr double mouse_drag_threshold = 4;
    static constexpr double finger_drag_threshold = 10;

    // A button or a finger, from going down to going up.
    struct Pointer {
        // Until its travel exceeds the drag threshold, a press may still be a click, and its motion is withheld.
        struct PendingClick {
            double remaining_travel;
            glm::dvec2 motion{0, 0};
        };
        Input::Button state{};
        std::optional<PendingClick> pending_click{};
        bool is_down = false;        // also while the press belongs to the UI
        bool is_interrupted = false; // it was down when the focus was lost, and has had no event since

        void begin_press(const glm::dvec2& position, const Input::Modifiers& held, double drag_threshold);
        void add_motion(const glm::dvec2& motion);
        void begin_drag();
        void end_press();
        Input::Button end_frame(const Input::Modifiers& held, bool ui_has_mouse);
    };
    struct Finger {
        std::optional<std::int64_t> id; // empty for an unused slot
        glm::dvec2 position{0, 0};
        Pointer pointer;
    };

    Finger* find_finger(std::optional<std::int64_t> id);
    bool is_touching() const { return fingers_[0].id || fingers_[1].id; }
    void write_fingers(Input& input, bool ui_has_mouse);

    std::array<Pointer, 3> buttons_{}; // indexed by MouseButton
    std::array<Finger, 2> fingers_{};
    glm::dvec2 cursor_{0, 0};
    glm::dvec2 motion_{0, 0}, wheel_{0, 0}; // since the last take()
    double pinch_ = 1;                      // since the last take()
    bool is_captured_ = false;
    bool is_cursor_known_ = false;
};

// ---- Definitions

inline void InputCollector::move(glm::dvec2 cursor, glm::dvec2 motion) {
    if (!detail::is_in_input_range(cursor) || !detail::is_in_input_range(motion)) return;
    if (is_cursor_known_) {
        motion_ += motion;
        for (Pointer& button : buttons_) button.add_motion(motion);
    }
    cursor_ = cursor;
    is_cursor_known_ = true;
}

inline void InputCollector::set_buttons(bool left, bool right, bool middle) {
    for (const auto& [button, is_down] :
         {std::pair(MouseButton::left, left), {MouseButton::right, right}, {MouseButton::middle, middle}}) {
        Pointer& pointer = buttons_[std::size_t(button)];
        const bool was_interrupted = pointer.is_interrupted;
        if (is_down) press(button);
        else release(button);
        if (was_interrupted) pointer.begin_drag();
    }
}

inline void InputCollector::scroll(double right, double up) {
    if (detail::is_in_input_range(right, up)) wheel_ += glm::dvec2(right, up);
}

// Some systems report a pinch on a touch screen both as fingers and as a gesture.
inline void InputCollector::pinch(double scale) {
    if (detail::is_positive(pinch_ * scale) && !is_touching()) pinch_ *= scale;
}

inline InputCollector::Finger* InputCollector::find_finger(std::optional<std::int64_t> id) {
    for (Finger& finger : fingers_)
        if (finger.id == id) return &finger;
    return nullptr;
}

inline void InputCollector::finger_down(std::int64_t id, glm::dvec2 position) {
    Finger* const unused = find_finger(std::nullopt);
    if (unused == nullptr || find_finger(id) != nullptr || !detail::is_in_input_range(position)) return;
    const bool is_second_finger = is_touching();
    *unused = {id, position, {}};
    unused->pointer.begin_press(position, modifiers, finger_drag_threshold);
    if (is_second_finger) // two fingers are never a tap
        for (Finger& finger : fingers_) finger.pointer.begin_drag();
}

inline void InputCollector::finger_move(std::int64_t id, glm::dvec2 position) {
    Finger* const finger = find_finger(id);
    if (finger == nullptr || !detail::is_in_input_range(position)) return;
    finger->pointer.add_motion(position - finger->position);
    finger->position = position;
}

inline void InputCollector::finger_up(std::int64_t id) {
    Finger* const finger = find_finger(id);
    if (finger == nullptr) return;
    finger->pointer.end_press();
    finger->id.reset();
}

inline void InputCollector::finger_cancel(std::int64_t id) {
    if (Finger* const finger = find_finger(id)) *finger = {};
}

// A change of capture moves the cursor to or from the centre of the window.
inline void InputCollector::set_captured(bool captured) {
    if (captured != is_captured_) lose_cursor();
    is_captured_ = captured;
}

inline void InputCollector::lose_focus() {
    keys = {};
    modifiers = {};
    for (Pointer& button : buttons_) button = {.is_interrupted = button.is_down || button.is_interrupted};
    fingers_ = {};
    lose_cursor();
}

inline Input InputCollector::take(glm::dvec2 viewport, glm::ivec2 framebuffer, UiWants ui) {
    Input input;
    input.viewport = viewport;
    input.framebuffer = framebuffer;
    input.captured = is_captured_;
    input.cursor = is_captured_ ? viewport / 2.0 : cursor_;
    input.modifiers = modifiers;
    if (!ui.keyboard) input.keys = keys;
    const bool ui_has_mouse = ui.mouse && !is_captured_; // a hidden cursor hovers over nothing
    if (!ui_has_mouse) {
        input.motion = motion_;
        input.wheel_x = wheel_.x;
        input.wheel = wheel_.y;
        input.pinch = pinch_;
    }
    motion_ = {0, 0};
    wheel_ = {0, 0};
    pinch_ = 1;
    input.left = buttons_[0].end_frame(modifiers, ui_has_mouse);
    input.right = buttons_[1].end_frame(modifiers, ui_has_mouse);
    input.middle = buttons_[2].end_frame(modifiers, ui_has_mouse);
    write_fingers(input, ui_has_mouse);
    return input;
}

// Unless the mouse is dragging too, the cursor is the fingers' centre, and a tap is a left click.
inline void InputCollector::write_fingers(Input& input, bool ui_has_mouse) {
    const bool is_mouse_dragging = input.left.held || input.right.held || input.middle.held;
    for (std::size_t i = 0; i < fingers_.size(); ++i) {
        const Input::Button touch = fingers_[i].pointer.end_frame(modifiers, ui_has_mouse);
        if (!touch.held && !touch.released) continue;
        const glm::dvec2 position = fingers_[i].position;
        input.fingers[i] = {true, position, touch.drag, touch.pressed, touch.released};
        if (is_mouse_dragging) continue;
        input.cursor = input.fingers[0].down ? (input.fingers[0].position + position) / 2.0 : position;
        if (touch.clicked) input.left = {.clicked = true, .pressed = true, .released = true, .start = touch.start};
    }
}

inline void InputCollector::Pointer::begin_press(const glm::dvec2& position, const Input::Modifiers& held,
                                                 double drag_threshold) {
    if (is_down) return;
    is_down = true;
    is_interrupted = false;
    state.held = true;
    state.pressed = true;
    state.start = position;
    state.modifiers = held;
    pending_click = PendingClick{drag_threshold};
}

inline void InputCollector::Pointer::add_motion(const glm::dvec2& motion) {
    if (!state.held) return;
    if (!pending_click) {
        state.drag += motion;
        return;
    }
    pending_click->motion += motion;
    pending_click->remaining_travel -= glm::length(motion);
    if (pending_click->remaining_travel < 0) begin_drag();
}

inline void InputCollector::Pointer::begin_drag() {
    if (state.held && pending_click) state.drag += pending_click->motion;
    pending_click.reset();
}

inline void InputCollector::Pointer::end_press() {
    is_down = false;
    is_interrupted = false;
    if (!state.held) return;
    state.held = false;
    state.released = true;
    state.clicked |= pending_click.has_value();
}

// Returns this frame's state, and clears its events. A drag belongs to whichever side had the mouse at its press.
inline Input::Button InputCollector::Pointer::end_frame(const Input::Modifiers& held, bool ui_has_mouse) {
    if (state.pressed && ui_has_mouse) state = {};
    // A toolkit that is polled for its modifiers once per frame reports those of a press only now.
    if (std::optional<Input::Modifiers>& at_press = state.modifiers; at_press && state.pressed)
        at_press = {at_press->shift || held.shift, at_press->ctrl || held.ctrl, at_press->alt || held.alt};
    const Input::Button frame = state;
    state = {.held = frame.held, .start = frame.start, .modifiers = frame.held ? frame.modifiers : std::nullopt};
    return frame;
}

} // namespace eyepoint
