// The recipes of viewer.md.
#include "context.hpp"

#include <eyepoint/batch.hpp>
#include <eyepoint/text.hpp>

RECIPE_CASE("the commands end in a fitted, orthographic top view beside the panel") {
    run_viewer_until_idle();
#include <viewer/commands.inc>
    run_viewer_until_idle();
    CHECK(viewer.camera.lens().is_orthographic());
    CHECK(get_max_error(viewer.camera.front(), -world_up) < 1e-6);
    CHECK(get_max_error(project_to_pixel(viewer.camera, dvec3(boxes[0].center())), {490, 360}) < 0.1);
    CHECK(is_box_in_view(viewer.camera, boxes[0]));
}

RECIPE_CASE("a drag rotates about the point that a raycast found") {
    run_viewer_until_idle();
    const dvec3 grabbed(to_world({4, 1, 1}));
    const dvec2 pixel = project_to_pixel(viewer.camera, grabbed);
    const Angle yaw = viewer.camera.yaw();
    input.cursor = pixel;
    for (const Input::Button& left : {Input::Button{.held = true, .pressed = true}, {.held = true, .drag = {90, 0}}}) {
        input.left = left;
        input.cursor += left.drag;
#include <viewer/orbiting_about_the_cursor.inc>
    }
    run_viewer_until_idle();
    CHECK(viewer.camera.yaw() < yaw - deg(5));
    CHECK(get_max_error(project_to_pixel(viewer.camera, grabbed), pixel) < 0.1);
}

RECIPE_CASE("a drag rotates about the point in a HiDPI depth buffer") {
    run_viewer_until_idle();
    const glm::vec3 grabbed = to_world({4, 1.7, 1});
    const glm::vec3 projected = viewer.camera.project(grabbed).value_or(glm::vec3(0));
    // The buffer holds that point and the far plane. Its row 0 is at the bottom.
    static glm::vec3 texel;
    texel = {std::floor(2 * projected.x), std::floor(1440 - 2 * projected.y), projected.z};
    glReadPixels = [](GLint x, GLint y, GLsizei, GLsizei, GLenum, GLenum, void* depth) {
        *static_cast<float*>(depth) = glm::vec2(x, y) == glm::vec2(texel) ? texel.z : 1;
    };
    input.cursor = dvec2(projected);
    for (const Input::Button& left : {Input::Button{.held = true, .pressed = true}, {.held = true, .drag = {90, 0}}}) {
        input.left = left;
        input.cursor += left.drag;
#include <viewer/orbiting_about_the_cursor_2.inc>
    }
    run_viewer_until_idle();
    CHECK(get_max_error(project_to_pixel(viewer.camera, dvec3(grabbed)), dvec2(projected)) < 0.5);
}

RECIPE_CASE("the settings rotate by the middle button, without damping") {
    run_viewer_until_idle();
    const glm::vec3 front = viewer.camera.front();
#include <viewer/settings.inc>
    input.middle = {.held = true, .drag = {100, 0}};
    CHECK(viewer.update(input, dt));
    const double angle = std::acos(double(glm::dot(front, viewer.camera.front())));
    CHECK(get_max_error(rad(angle), 100 * viewer.orbit.controls.sensitivity.degrees()) < 0.01);
}

RECIPE_CASE("each face, edge and corner of a view cube is seen along its normal") {
    for (int i = 0; i < 27; ++i) {
        const glm::ivec3 signs(i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1);
        if (signs == glm::ivec3(0)) continue;
        const glm::vec3 normal = glm::normalize(glm::vec3(signs));
#include <viewer/standard_views_and_a_view_cube.inc>
        run_viewer_until_idle();
        CHECK(get_max_error(viewer.camera.front(), -normal) < 1e-6);
        CHECK(is_box_in_view(viewer.camera, {model_min, model_max}));
    }
}

RECIPE_CASE("a box zoom enlarges its rectangle without a rotation") {
    viewer.turn_to({}, {});
    run_viewer_until_idle();
    const dvec3 top_left(to_world({3, 2, 1})), bottom_right(to_world({5, 0, 1}));
    const dvec2 start = project_to_pixel(viewer.camera, top_left), end = project_to_pixel(viewer.camera, bottom_right);
#include <viewer/box_zoom.inc>
    for (const Input::Button& left : {Input::Button{.held = true, .pressed = true, .start = start},
                                      {.held = true, .drag = end - start, .start = start},
                                      {.released = true, .start = start}}) {
        input.left = left;
        input.cursor = left.pressed ? start : end;
#include <viewer/box_zoom.frame.inc>
    }
    run_viewer_until_idle();
    CHECK(get_max_error(project_to_pixel(viewer.camera, top_left), {280, 0}) < 1);
    CHECK(get_max_error(project_to_pixel(viewer.camera, bottom_right), {1000, 720}) < 1);
}

TEST_CASE("a centimetre of georeferenced data can be fitted") {
#include <viewer/georeferenced_data.inc>
    viewer.fit({corner, corner + 0.01});
    CHECK(get_max_error(project_to_pixel(viewer.camera, corner + 0.005), {400, 300}) < 0.01);
    CHECK(get_max_error(viewer.camera.up(), {0, 0, 1}) < 1e-9);
}

RECIPE_CASE("auto-rotation and the keys add up") {
    run_viewer_until_idle();
    const double yaw = viewer.camera.yaw().degrees();
    input.keys.right = true;
    for (int frame = 0; frame < count_frames(1); ++frame) {
#include <viewer/auto_rotate_and_keyboard_navigation.inc>
    }
    run_viewer_until_idle();
    CHECK(get_max_error(viewer.camera.yaw(), yaw + 100) < 1e-3);
}

RECIPE_CASE("undo and redo step through the views at rest") {
    viewer.turn_to({}, {});
    bool is_undo_pressed = false, is_redo_pressed = false;
#include <viewer/undo_and_redo.inc>
    const auto run_for = [&](double seconds) {
        for (int frame = 0; frame < count_frames(seconds); ++frame) {
#include <viewer/undo_and_redo.frame.inc>
            is_undo_pressed = is_redo_pressed = false;
        }
    };
    run_for(0.1);
    for (const double yaw : {10, 20, 30, 40}) {
        viewer.turn_to(deg(yaw), {});
        run_for(0.6);
    }
    for (const double seconds : {0.2, 0.6}) {
        is_undo_pressed = true;
        run_for(seconds);
    }
    CHECK(get_max_error(viewer.camera.yaw(), 20) < 1e-6);

    input.viewport.x = 900;
    run_for(0.1);
    is_redo_pressed = true;
    run_for(0.6);
    CHECK(get_max_error(viewer.camera.yaw(), 30) < 1e-6);
    CHECK(history.size() == 5);
}

RECIPE_CASE("the undo history gets no step from a resize, and one from a drag") {
    const bool is_undo_pressed = false, is_redo_pressed = false;
    viewer.orbit.controls.half_life = 0;
#include <viewer/undo_and_redo.inc> // NOLINT(readability-duplicate-include)
    for (int frame = 0; frame <= 101; ++frame) {
        if (frame < 50) input.viewport.x -= 10;
        input.left = frame > 50 && frame <= 100 ? Input::Button{.held = true, .drag = {3, 0}} : Input::Button{};
#include <viewer/undo_and_redo.frame.inc> // NOLINT(readability-duplicate-include)
        CHECK(history.size() == (frame <= 100 ? 1 : 2));
    }
}

RECIPE_CASE("the last view is restored exactly") {
    viewer.look_at(to_world({7, 3, 2}), to_world({4, 1, 0}));
    run_viewer_until_idle();
    const Cameraf expected = viewer.camera;
    const std::string saved_text = to_string(viewer.goal());
    viewer = {};
#include <viewer/restoring_the_last_view.inc>
    CHECK(result);
    run_viewer_until_idle();
    CHECK(viewer.camera.view() == expected.view());
    CHECK(get_metres(viewer.orbit.pivot(), to_world({4, 1, 0})) < 1e-5);
}

RECIPE_CASE("a walk in millimetres keeps its height, at 1.4 metres a second") {
    unit = 1000;
    const Boxf building = make_box({0, 0, -16}, {18, 7, 0});
    viewer.show(building);
    viewer.look_at(to_world({9, 1.7, -1}), to_world({9, 1.5, -5}));
    const bool is_walking = true;
    input.keys.forward = true;
#include <viewer/walking_inside_a_model_in_millimetres.inc>
    for (int frame = 0; frame < count_frames(1); ++frame) {
#include <viewer/walking_inside_a_model_in_millimetres.frame.inc>
    }
    CHECK(get_metres(viewer.camera.position(), to_world({9, 1.7, -2.4})) < 1e-4);
    CHECK(is_in_view(viewer.camera, dvec3(to_world({9, 1.5, -16}))));
}

RECIPE_CASE("an orbit alone keeps its pivot at its pixel") {
    const dvec2 pixel = project_to_pixel(camera, dvec3(0));
    const double yaw = camera.yaw().degrees();
    mouse_dx = 4;
#include <viewer/orbit.inc>
    orbit.controls.half_life = 0;
    for (int frame = 0; frame < 50; ++frame) {
#include <viewer/orbit.frame.inc>
    }
    CHECK(get_max_error(project_to_pixel(camera, dvec3(0)), pixel) < 0.05);
    CHECK(get_max_error(camera.yaw(), yaw - 200 * orbit.controls.sensitivity.degrees()) < 1e-3);
}

RECIPE_CASE("a transition to a fit keeps the box's centre in view, and ends on it") {
    camera.set_focus({boxes[1].center(), 0});
#include <viewer/zoom_to_fit_and_transitions.inc>
    for (int frame = 0; frame <= count_frames(0.6); ++frame) {
#include <viewer/zoom_to_fit_and_transitions.frame.inc>
        CHECK(is_in_view(camera, dvec3(boxes[0].center())));
    }
    CHECK(get_max_error(project_to_pixel(camera, dvec3(boxes[0].center())), {640, 360}) < 0.01);
    CHECK(is_box_in_view(camera, boxes[0]));
}
