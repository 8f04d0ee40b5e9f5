// The recipes of picking-and-culling.md and editor.md.
#include "context.hpp"

#include <eyepoint/batch.hpp>
#include <eyepoint/screen.hpp>
#include <eyepoint/views.hpp>

using Indices = std::vector<std::size_t>;

RECIPE_CASE("a label is drawn at its point's pixel") {
    dvec2 label(-1);
    const auto draw_label = [&](float x, float y) { label = {x, y}; };
#include <picking-and-culling/world_to_screen.inc>
    CHECK(get_max_error(label, project_with_matrix(camera.view_projection(), player_position, input.viewport)) < 0.01);
}

RECIPE_CASE("the visible boxes are drawn, and the one under the cursor is selected") {
    boxes.push_back(make_box({50, 0, 0}, {51, 1, 1}));
    const glm::vec2 cursor(project_to_pixel(camera, dvec3(boxes[2].center())));
    const float cursor_x = cursor.x, cursor_y = cursor.y;
    Indices drawn, selected;
    const auto draw = [&](std::size_t index) { drawn.push_back(index); };
    const auto select = [&](std::size_t index) { selected.push_back(index); };
#include <picking-and-culling/arrays.inc>
    CHECK(drawn == Indices{0, 1, 2});
    CHECK(selected == Indices{2});
}

RECIPE_CASE("objects are culled and picked under their transforms") {
    struct Object {
        Spheref bounds;
        glm::mat4 transform;
    };
    std::vector<Object> objects;
    for (const float x : {50.0f, 0.0f, 4.0f})
        objects.push_back({{{0, 0, 0}, unit}, glm::translate(glm::mat4(1), to_world({x, 1, 0}))});
    cursor_x = 640;
    cursor_y = 360;
#include <picking-and-culling/arrays_2.inc>
    CHECK(visible == std::vector<std::uint32_t>{1, 2});
    CHECK(hit.value_or(Hit<float>{}).index == 1);
}

RECIPE_CASE("the frontmost point near the cursor is selected") {
    const glm::vec3 center = boxes[1].center();
    const std::vector<glm::vec3> points{center, center - camera.front() * unit, center + camera.right() * unit};
    cursor_x = 643;
    cursor_y = 360;
    Indices selected;
    const auto select = [&](std::size_t index) { selected.push_back(index); };
#include <picking-and-culling/arrays_3.inc>
    CHECK(selected == Indices{1});
}

TEST_CASE_FIXTURE(Context, "projected points, rays and a point cloud agree with the matrices") {
    const dvec2 size(1920, 1080);
    camera.set_viewport(size);
    const auto get_pixel = [&](const glm::vec3& point) {
        return project_with_matrix(camera.view_projection(), point, size);
    };
#include <picking-and-culling/arrays_4.inc>
    CHECK(get_max_error(dvec2(pixels.back()), get_pixel({0, 0, 0})) < 0.01);
    CHECK(get_max_error(get_pixel(camera.position() + 10.0f * directions[700]), {700.5, 1079.5}) < 0.01);
    CHECK(get_max_error(get_pixel(cloud[200 * 1920 + 700]), {700.5, 200.5}) < 0.1);
}

RECIPE_CASE("a click selects one box, and a marquee each box that it touches") {
    Indices selected;
    const auto select = [&](std::size_t index) { selected.push_back(index); };
    const dvec2 start = project_to_pixel(camera, dvec3(boxes[0].center())) + dvec2(0, -5);
    input.cursor = project_to_pixel(camera, dvec3(boxes[1].center()));
    for (const bool is_click : {true, false}) {
        selected.clear();
        input.left = {.clicked = is_click, .released = true, .start = is_click ? input.cursor : start};
#include <editor/selecting.inc>
        CHECK(selected == (is_click ? Indices{1} : Indices{0, 1}));
    }
}

RECIPE_CASE("a selection is fitted as one box") {
    boxes.pop_back();
#include <editor/navigating.inc>
    CHECK(get_max_error(project_to_pixel(viewer.goal(), dvec3(to_world({-2, 1, 0}))), viewer.goal().viewport() / 2.0f) <
          0.01);
    CHECK(is_box_in_view(viewer.goal(), boxes[0]));
    CHECK(is_box_in_view(viewer.goal(), boxes[1]));
}

RECIPE_CASE("overlays are at their pixels, and a drag ends on the ground") {
    std::vector<dvec4> outlines;
    const auto outline = [&](const glm::vec2& a, const glm::vec2& b) { outlines.emplace_back(a, b); };
    const auto get_pixel = [&](const dvec3& point) {
        return project_with_matrix(camera.view_projection(), glm::vec3(point), input.viewport);
    };
    glm::vec3 picked_point = boxes[1].center();
    input.cursor = get_pixel(dvec3(to_world({2, 0, 3})));
#include <editor/overlays_and_gizmos.inc>
    dvec2 low(huge_error), high(-huge_error);
    for (int i = 0; i < 8; ++i) {
        low = glm::min(low, get_pixel(get_corner(boxes[0], i)));
        high = glm::max(high, get_pixel(get_corner(boxes[0], i)));
    }
    CHECK(get_max_error(outlines.at(0), dvec4(low, high)) < 0.01);
    CHECK(get_max_error(outlines.at(1), dvec4(get_pixel(dvec3(model_min)), get_pixel(dvec3(model_max)))) < 0.01);
    CHECK(get_max_error(get_pixel(dvec3(boxes[1].center() + camera.right() * handle_length)), {720, 360}) < 0.01);
    CHECK(get_metres(picked_point, to_world({2, 0, 3})) < 1e-3);
}
