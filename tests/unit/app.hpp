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
    // A whole drag of `button` from `cursor`, until the camera is at rest.
    void drag_and_release(Input::Button Input::* button, const dvec2& cursor, const dvec2& motion,
                          std::optional<V3<T>> surface = {}) {
        Input input{.cursor = cursor};
        input.*button = {.held = true, .pressed = true};
        run_frame(input, surface);
        input.cursor += motion;
        input.*button = {.held = true, .drag = motion};
        run_frame(input, surface);
        input.*button = {.released = true};
        run_frame(input, surface);
        skip_to_rest();
    }
    // As run_until_idle(), in long frames.
    void skip_to_rest() {
        for (int count = 0; count < 5 && this->moving(); ++count) run_frame({}, {}, 2);
        CHECK_FALSE(this->moving());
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

// Shows `model` from these angles in a window of 1280 x 720.
template <class T> App<T> make_app(const Box<T>& model, double yaw_degrees, double pitch_degrees,
                                   ClipSpace clip_space = ClipSpace::opengl()) {
    App<T> app;
    app.window = {1280, 720};
    app.camera.set_clip_space(clip_space);
    app.camera.set_angles(deg(yaw_degrees), deg(pitch_degrees));
    CHECK(app.show(model));
    app.run_frame();
    return app;
}

template <class T> bool is_camera_inside(const Camera<T>& camera, const Box<T>& box) {
    return camera.position() == glm::clamp(camera.position(), box.min, box.max);
}

// 100 boxes on a grid over 200 x 200, up to 16 high.
template <class T> struct Site {
    std::vector<Box<T>> boxes;
    Box<T> bounds = Box<T>::empty();

    Site() {
        Random random(370);
        for (int i = 0; i < 100; ++i) {
            const int row = i / 10;
            const dvec3 base(i % 10 * 21 - 94.5, 0, row * 21 - 94.5), size(5.5, random.next_number(3, 16), 5.5);
            boxes.push_back({V3<T>(base - size * dvec3(1, 0, 1)), V3<T>(base + size)});
            bounds.grow(boxes.back());
        }
    }
};
