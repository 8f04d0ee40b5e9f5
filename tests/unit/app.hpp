// A Viewer in a window, with a user at the mouse.
#pragma once

#include "rig.hpp"

#include <eyepoint/viewer.hpp>

template <class T> struct App : Viewer<T> {
    dvec2 window{1920, 1080};

    App() { this->camera = Camera<T>({3, 2, 5}, {0, 0, 0}); }
    template <class Bounds> explicit App(const Bounds& model) : App() {
        CHECK(this->show(model));
        run_frame();
    }

    void run_frame(Input input = {}, std::optional<V3<T>> surface = {}, double dt = 1.0 / 60) {
        input.viewport = window;
        CHECK(this->update(input, dt, surface));
    }
    void run_frames(int count) {
        for (int i = 0; i < count; ++i) run_frame();
    }
    // Runs until nothing moves, and returns how many frames that took.
    int run_until_idle() {
        int count = 0;
        for (; count < 1000 && this->moving(); ++count) run_frame();
        CHECK_FALSE(this->moving());
        return count;
    }
    void drag(const dvec2& motion, std::optional<V3<T>> surface = {}) {
        Input input = make_drag_input(&Input::left, {}, motion);
        input.left.pressed = true;
        run_frame(input, surface);
    }
    void wheel(double notches, const dvec2& cursor, std::optional<V3<T>> surface = {}) {
        Input input;
        input.wheel = notches;
        input.cursor = cursor;
        run_frame(input, surface);
    }

    dvec3 pivot() const { return dvec3(this->orbit.pivot()); }
    double distance() const { return glm::distance(pivot(), dvec3(this->camera.position())); }
};

// How much of the image's width or height a box fills: 0.95 after a fit, and more than 1 if it does not fit.
template <class T> double get_fill_fraction(const Camera<T>& camera, const Box<T>& box) {
    double widest = 0;
    for (int i = 0; i < 8; ++i)
        widest = glm::max<double>(
            widest,
            get_max_error(project_to_pixel(camera, get_corner(box, i)) / dvec2(camera.viewport()) * 2.0, {1, 1}));
    return widest;
}
