#include "support.hpp"

#include <eyepoint/input.hpp>

namespace {
// A window of 1600 x 600 at 2x, split into two panes.
struct SplitScreen {
    Input window, left, right;
    std::array<Pane, 2> panes;

    SplitScreen() {
        window.viewport = {1600, 600};
        window.framebuffer = {3200, 1200};
        window.cursor = {1200, 300};
    }
    void route_frame(bool hovered = true) {
        left = panes[0].route(window, {0, 0}, {800, 600}, hovered);
        right = panes[1].route(window, {800, 0}, {800, 600}, hovered);
    }
};
} // namespace

TEST_CASE("a pane has its own viewport, framebuffer and cursor, and the one under the cursor gets the wheel and keys") {
    SplitScreen screen;
    screen.window.wheel = 1;
    screen.window.keys.forward = true;
    screen.route_frame();
    CHECK(get_max_error(screen.right.cursor, {400, 300}) == 0);
    CHECK(get_max_error(screen.right.viewport, {800, 600}) == 0);
    CHECK(get_max_error(screen.right.framebuffer, {1600, 1200}) == 0);
    CHECK(screen.right.wheel == 1);
    CHECK(screen.right.keys.forward);
    CHECK(screen.left.wheel == 0);
    CHECK_FALSE(screen.left.keys.forward);
    screen.window.cursor.x = 800; // the edge belongs to one of them
    screen.route_frame();
    CHECK(screen.left.wheel + screen.right.wheel == 1);
    screen.route_frame(false);
    CHECK(screen.right.wheel == 0);

    CHECK(get_max_error(Pane().route(screen.window, {5, 5}, {-4, 90}).viewport, {0, 0}) ==
          0); // as a collapsed panel reports
    screen.window.viewport = {0, 0};
    screen.route_frame();
    CHECK(get_max_error(screen.right.viewport, {0, 0}) == 0);
    CHECK(get_max_error(screen.right.framebuffer, {0, 0}) == 0);
}

TEST_CASE("a drag and the keys stay with the pane of the press") {
    SplitScreen screen;
    screen.window.keys.forward = true;
    screen.window.right.held = true;
    screen.window.right.drag = {-500, 0}; // it has left the pane within its first frame
    screen.window.cursor.x = 700;
    for (const bool hovered : {true, false}) {
        screen.route_frame(hovered);
        CHECK(screen.right.right.drag.x == -500);
        CHECK(screen.right.keys.forward);
        CHECK_FALSE(screen.left.right.held);
        CHECK_FALSE(screen.left.keys.forward);
    }
    screen.window.right = {};
    screen.window.left = {false, true, {0, 0}, true, true, {700, 300}};
    screen.route_frame();
    CHECK(screen.left.left.clicked);
    CHECK_FALSE(screen.right.left.clicked);
    CHECK(screen.left.keys.forward);

    screen.window.left = {true, false, {3, 0}, true, false, {700, 300}}; // on a menu above the pane
    screen.route_frame(false);
    screen.window.left.pressed = false;
    screen.route_frame();
    CHECK_FALSE(screen.left.left.held);
}

TEST_CASE("a captured mouse and each finger stay with their pane") {
    SplitScreen screen;
    screen.window.cursor.x = 100;
    screen.route_frame();
    screen.window.captured = true;
    screen.window.cursor = {800, 300};
    screen.window.motion = {7, 0};
    screen.route_frame(false);
    CHECK(screen.left.captured);
    CHECK(screen.left.motion.x == 7);
    CHECK_FALSE(screen.right.captured);
    CHECK(screen.right.motion.x == 0);
    CHECK(get_max_error(screen.left.cursor, {400, 300}) == 0);

    screen.window.fingers = {{{true, {100, 50}, {0, 0}}, {true, {900, 50}, {0, 0}}}};
    screen.route_frame();
    screen.window.fingers[1] = {true, {700, 50}, {-200, 0}};
    screen.route_frame();
    CHECK(screen.left.fingers[0].down);
    CHECK_FALSE(screen.left.fingers[1].down);
    CHECK_FALSE(screen.right.fingers[0].down);
    CHECK(get_max_error(screen.right.fingers[1].position, {-100, 50}) == 0);
}

TEST_CASE("a pane gets a press's start in its own units, the release, the modifiers and a touchpad's gestures") {
    SplitScreen screen;
    screen.window.left = {.held = true, .pressed = true, .start = {900, 40}};
    screen.window.modifiers.alt = true;
    screen.window.wheel_x = 2;
    screen.window.pinch = 1.5;
    screen.route_frame();
    CHECK(get_max_error(screen.right.left.start, {100, 40}) == 0);
    CHECK(screen.right.modifiers.alt);
    CHECK(screen.right.wheel_x == 2);
    CHECK(screen.right.pinch == 1.5);
    CHECK(screen.left.wheel_x == 0);
    CHECK(screen.left.pinch == 1);
    screen.window.left = {.released = true};
    screen.route_frame();
    CHECK(screen.right.left.released);
    CHECK_FALSE(screen.left.left.released);
}

TEST_CASE("a mouse that is captured from the first frame on goes to the pane under it") {
    SplitScreen screen;
    screen.window.captured = true;
    screen.route_frame();
    CHECK(screen.right.captured);
    CHECK_FALSE(screen.left.captured);
}

TEST_CASE("a drag that ended within its frame reaches the pane where it began") {
    SplitScreen screen;
    screen.window.middle.drag = {600, 0};
    screen.route_frame();
    CHECK(screen.left.middle.drag.x == 600);
    CHECK(screen.right.middle.drag.x == 0);
}

TEST_CASE("a window with one side of 0 gives its panes no size") {
    for (const dvec2& size : {dvec2(0, 600), dvec2(800, 0)})
        CHECK(get_max_error(Pane().route({.viewport = size}, {0, 0}, {10, 10}).viewport, {0, 0}) == 0);
}

TEST_CASE("a finger that leaves its pane stays with it, frame after frame") {
    Pane pane;
    Input window;
    window.viewport = {800, 600};
    for (const double x : {390, 410, 430}) {
        window.fingers[0] = {.down = true, .position = {x, 100}, .motion = {5, 0}};
        CHECK(pane.route(window, {0, 0}, {400, 600}).fingers[0].down);
    }
}
