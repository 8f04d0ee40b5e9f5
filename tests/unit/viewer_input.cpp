// A Viewer under the events of a mouse and of fingers.
#include "app.hpp"

namespace {
template <class T> struct EventApp : App<T> {
    using App<T>::App;
    InputCollector events;

    void deliver_events(std::optional<V3<T>> surface = {}) { this->run_frame(events.take({0, 0}, {0, 0}), surface); }
};
} // namespace

TEST_CASE_TEMPLATE("a click that moves by a pixel does not interrupt a fit", T, float, double) {
    EventApp<T> app(make_cube<T>(10));
    const Box<T> part = make_cube<T>(1, {5, 5, 5});
    app.events.move({900, 500});
    app.events.press(MouseButton::left);
    app.deliver_events(V3<T>(5, 5, 6));
    app.fit(part);
    app.events.move({901, 500});
    app.deliver_events();
    app.events.release(MouseButton::left);
    app.deliver_events();
    app.run_until_idle();
    CHECK(get_max_error(get_fill_fraction(app.camera, part), 0.95) < 1e-3);
}

TEST_CASE_TEMPLATE("a click or a tap on a surface moves neither the camera nor the pivot", T, float, double) {
    EventApp<T> app(make_cube<T>(10));
    app.orbit.controls.coast_half_life = T(0.2);
    const Camera<T> before = app.camera;
    const V3<T> surface(10, 10, 10);
    for (const MouseButton button : {MouseButton::left, MouseButton::right, MouseButton::middle}) {
        app.events.move({900, 500});
        app.events.press(button);
        app.events.move({902, 501});
        app.deliver_events(surface);
        app.events.release(button);
        app.deliver_events(surface);
    }
    app.events.finger_down(1, {900, 500});
    app.events.finger_move(1, {906, 504});
    app.deliver_events(surface);
    app.events.finger_up(1);
    app.deliver_events(surface);
    CHECK_FALSE(app.moving());
    CHECK(app.camera == before);
    CHECK(get_max_error(app.pivot(), {0, 0, 0}) == 0);
}
