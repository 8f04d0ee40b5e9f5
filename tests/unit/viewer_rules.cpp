// The rules of a Viewer, each alone. The camera faces -Z with a fov of 90 degrees in 800 x 600, so a point at depth d
// is 300 / d pixels from the centre for each unit.
#include "rig.hpp"

#include <eyepoint/viewer.hpp>

namespace {
Camerad make_rule_camera(const dvec3& position) {
    Camerad camera = make_plain_camera<double>();
    camera.set_position(position);
    camera.set_scene({-1, -1, -1}, {1, 1, 1});
    return camera;
}

const detail::RoundedBox unit_cube{dvec3(0), dvec3(1), 0};
constexpr detail::AngleRange above_ground{deg(-90), deg(-5)};
} // namespace

TEST_CASE("an overview spans a quarter of the viewport") {
    CHECK(detail::is_overview_of(make_rule_camera({0, 0, 4.9}), unit_cube));
    CHECK_FALSE(detail::is_overview_of(make_rule_camera({0, 0, 5.1}), unit_cube));
}

TEST_CASE("an overview has its corners within twice the viewport") {
    CHECK(detail::is_overview_of(make_rule_camera({0, 0, 1.51}), unit_cube));
    CHECK_FALSE(detail::is_overview_of(make_rule_camera({0, 0, 1.49}), unit_cube));
    for (const double y : {-0.3, 0.3}) CHECK_FALSE(detail::is_overview_of(make_rule_camera({0, y, 1.6}), unit_cube));
    CHECK_FALSE(detail::is_overview_of(make_rule_camera({0, 0, 0.1}), unit_cube));
}

TEST_CASE("an overview has its centre in the viewport") {
    CHECK(detail::is_overview_of(make_rule_camera({5.3, 0, 4}), unit_cube));
    CHECK_FALSE(detail::is_overview_of(make_rule_camera({5.4, 0, 4}), unit_cube));
}

TEST_CASE("the subject is the last fit, or else the scene's box") {
    const Camerad camera = make_rule_camera({0, 0, 3});
    const detail::RoundedBox large_part{{0.5, 0, 0}, dvec3(0.8), 0}, small_part{{0.5, 0, 0}, dvec3(0.1), 0};
    CHECK(detail::find_subject(camera, large_part).value().center == dvec3(0.5, 0, 0));
    CHECK(detail::find_subject(camera, small_part).value().center == dvec3(0));
    CHECK_FALSE(detail::find_subject(make_rule_camera({0, 0, 1.1}), std::nullopt));
}

TEST_CASE("the fitted part of a restored view is its focus") {
    Camerad camera = make_rule_camera({0, 0, 3});
    const detail::RoundedBox last_fit{{0.5, 0, 0}, {0.3, 0.4, 0}, 0};
    camera.set_focus({{0, 1, 0}, 0.5});
    CHECK(detail::get_fitted_part(camera, last_fit).value().center == dvec3(0.5, 0, 0));
    camera.set_focus({{0, 1, 0}, 0.7});
    CHECK(detail::get_fitted_part(camera, last_fit).value().center == dvec3(0, 1, 0));
    camera.set_focus({{0, 1, 0}, std::numbers::sqrt3}); // that of the whole scene
    CHECK_FALSE(detail::get_fitted_part(camera, last_fit));
}

TEST_CASE("a close-up's pivot is clamped to the scene's box if that point is in the viewport") {
    CHECK(detail::find_scene_pivot(make_rule_camera({0, 0, 3}), {0.5, 0, -7}) == dvec3(0.5, 0, -1));
    CHECK(detail::find_scene_pivot(make_rule_camera({20, 0, 3}), {20, 0, 0}) == dvec3(20, 0, 0));
}

TEST_CASE("a camera leaves the scene by its distance to the pivot") {
    Camerad inside = make_rule_camera({0, 0, -0.75}), outside = make_rule_camera({0, 0, 1.5});
    CHECK(detail::move_out_of_scene(inside, {0, 0, -1}));
    CHECK(detail::move_out_of_scene(outside, {0, 0, -1}));
    CHECK(get_max_error(inside.position(), {0, 0, 1.25}) < 1e-12);
    CHECK(inside.is_focus_current());
    CHECK(outside.position() == dvec3(0, 0, 1.5));
}

TEST_CASE("a negative pitch limit is lower for a pivot above the view axis") {
    const Camerad camera = make_rule_camera({0, 0, 0});
    const dvec3 high_pivot(0, 1, -std::numbers::sqrt3); // 30 degrees up
    CHECK(get_max_error(detail::get_max_pitch(camera, high_pivot, above_ground), -35) < 1e-9);
    CHECK(detail::get_max_pitch(camera, {0, -1, -3}, above_ground) == deg(-5));
    CHECK(detail::get_max_pitch(camera, high_pivot, {deg(-90), deg(5)}) == deg(5));
    CHECK(detail::get_max_pitch(camera, high_pivot, {deg(-20), deg(-5)}) == deg(-20));
    CHECK(detail::get_max_pitch(with_lens(camera, Lensd::orthographic(9)), high_pivot, above_ground) == deg(-5));
}

TEST_CASE("a turn stops at the nearer limit, also of a range across 180 degrees") {
    for (const dvec2& yaws : {dvec2(100, 135), dvec2(-100, -135), dvec2(-170, -170)}) {
        Camerad camera = make_rule_camera({0, 0, 3});
        CHECK(detail::turn_about(camera, dvec3(0), {deg(yaws.x), {}, {}}, {{deg(135), deg(225)}, above_ground}));
        CHECK(camera.yaw() == deg(yaws.y));
        CHECK(get_max_error(camera.position(), camera.front() * -3.0) < 1e-12);
    }
}

TEST_CASE("the background is the last 1% of the depth range") {
    Camerad camera = make_rule_camera({0, 0, 0});
    camera.set_clip_planes(100, 200.0);
    CHECK(detail::is_background(camera, {0, 0, -199.1}));
    CHECK_FALSE(detail::is_background(camera, {0, 0, -198.9}));
}

TEST_CASE("a surface is on the model within 1% of its radius and a pixel") {
    const Camerad camera = make_rule_camera({0, 0, 4}); // the tolerance is 0.0173 + 0.01
    CHECK(detail::is_on_model(camera, {0, 0, 1.025}));
    CHECK_FALSE(detail::is_on_model(camera, {0, 0, 1.03}));
    CHECK(detail::is_on_model(Camerad(), {0, 0, -500}));
}

TEST_CASE("the depth of ground is limited by that of the model, wherever the pivot has gone") {
    const Camerad camera = make_rule_camera({0, 0, 4});
    CHECK(get_max_error(detail::limit_depth(camera, {10, 0, -96}, dvec3(0), 2, false), {0.8, 0, -4}) < 1e-12);
    CHECK(get_max_error(detail::limit_depth(camera, {10, 0, -96}, {0, 0, -50}, 2, false), {1, 0, -6}) < 1e-12);
    CHECK(detail::limit_depth(camera, {3, 0, -3}, dvec3(0), 2, false) == dvec3(3, 0, -3));
    CHECK_FALSE(detail::limit_depth(camera, {10, 0, -96}, dvec3(0), 2, true));
}

TEST_CASE("a line of sight enters the scene's box only from outside") {
    const Camerad camera = make_rule_camera({0, 0, 4});
    CHECK(get_max_error(detail::find_scene_entry(camera, {450, 300}), {0.5, 0, 1}) < 1e-12);
    CHECK_FALSE(detail::find_scene_entry(camera, {700, 300}));
    const Camerad inside = make_rule_camera({0, 0, 0});
    CHECK_FALSE(detail::find_scene_entry(inside, {450, 300}));
    CHECK(get_max_error(detail::find_scene_entry(with_lens(inside, Lensd::orthographic(6)), {450, 300}), {0.5, 0, 1}) <
          1e-9);
}

TEST_CASE("a view is replaced by another orientation or focus, or by another position with a current focus") {
    Camerad before = make_rule_camera({0, 0, 4});
    before.set_focus({{0, 0, 0}, 1});
    Camerad turned = before, refocused = before, moved = before;
    turned.turn(deg(1), {});
    refocused.set_focus({{0, 0, 1}, 1});
    moved.set_position({0, 0, 5});
    Camerad restored = moved;
    restored.set_focus(before.focus());
    CHECK(detail::is_view_replaced(before, turned));
    CHECK(detail::is_view_replaced(before, refocused));
    CHECK(detail::is_view_replaced(before, restored));
    CHECK_FALSE(detail::is_view_replaced(before, moved));
    CHECK_FALSE(detail::is_view_replaced(before, before));
}

TEST_CASE("a transition orbits its pivot only near the line between its ends") {
    const Camerad front({0, 0, 4}, {0, 0, 0}), back({0, 0, -4}, {0, 0, 0}), turned({0, 0, 4}, {4, 0, 4});
    CHECK(detail::select_transition_pivot(front, back, dvec3(0)));
    CHECK_FALSE(detail::select_transition_pivot(front, turned, dvec3(4, 0, 4)));
    CHECK(detail::select_transition_pivot(front, with_lens(front, Lensd::orthographic(3)), dvec3(0)));
}
