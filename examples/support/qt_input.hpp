// Translates a widget's events for an InputCollector. Copy it into your Qt application.
#pragma once

#include <eyepoint/input.hpp>

#include <QMouseEvent>

class QtInput {
public:
    // Qt's modifiers, wheel and pinch differ between these.
    enum class Platform { macos, other };

    eyepoint::InputCollector collector;

    explicit QtInput(Platform platform) : is_macos_(platform == Platform::macos) {}

    // Takes any event, and returns whether it needs a new frame.
    bool handle(const QEvent& event) {
        if (event.type() == QEvent::FocusOut) {
            collector.lose_focus();
            return true;
        }
        if (const auto* mouse = dynamic_cast<const QMouseEvent*>(&event)) {
            on_pointer(*mouse);
            return mouse->type() != QEvent::MouseMove || mouse->buttons() != Qt::NoButton;
        }
        if (const auto* wheel = dynamic_cast<const QWheelEvent*>(&event)) {
            on_pointer(*wheel);
            on_wheel(*wheel);
            return true;
        }
        if (const auto* gesture = dynamic_cast<const QNativeGestureEvent*>(&event)) {
            on_gesture(*gesture);
            return true;
        }
        return false;
    }

private:
    // On macOS, Qt reports the Ctrl key as Meta.
    void on_pointer(const QSinglePointEvent& event) {
        const Qt::KeyboardModifiers held = event.modifiers();
        const Qt::MouseButtons down = event.buttons();
        collector.modifiers = {.shift = held.testFlag(Qt::ShiftModifier),
                               .ctrl = held.testFlag(is_macos_ ? Qt::MetaModifier : Qt::ControlModifier),
                               .alt = held.testFlag(Qt::AltModifier)};
        collector.move({event.position().x(), event.position().y()});
        collector.set_buttons(down.testFlag(Qt::LeftButton), down.testFlag(Qt::RightButton),
                              down.testFlag(Qt::MiddleButton));
    }

    // A notch is 120 units of a wheel, or 10 pixels of a touchpad as in GLFW. Both count to the left and up.
    void on_wheel(const QWheelEvent& event) {
        const bool is_touchpad = event.phase() != Qt::NoScrollPhase;
        QPointF notches = is_touchpad ? QPointF(event.pixelDelta()) / 10 : QPointF(event.angleDelta()) / 120;
        if (collector.modifiers.alt && !is_macos_) notches = notches.transposed(); // Qt has swapped the axes
        collector.scroll(-notches.x(), notches.y());
    }

    // On macOS, value() is the relative change of the scale. Elsewhere it is the difference of two total scales.
    void on_gesture(const QNativeGestureEvent& event) {
        if (event.gestureType() == Qt::BeginNativeGesture) total_scale_ = 1;
        if (event.gestureType() != Qt::ZoomNativeGesture) return;
        const double scale = 1 + (is_macos_ ? event.value() : event.value() / total_scale_);
        collector.pinch(scale);
        total_scale_ *= scale;
    }

    bool is_macos_;
    double total_scale_ = 1; // since the start of the gesture
};
