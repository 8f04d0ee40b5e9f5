// One camera that orbits or flies in a browser, on WebGL 2. page.js passes it the page's events, and asks for frames.
#include "../support/scene.hpp"

#include <eyepoint/batch.hpp>
#include <eyepoint/viewer.hpp>

#include <emscripten/bind.h>
#include <emscripten/html5_webgl.h>

#include <algorithm>
#include <format>
#include <set>

using namespace eyepoint;

namespace {
const std::vector<Block> town = make_town(7);
const Boxf ground{{-300, -1, -300}, {300, 0, 300}};
constexpr float clearance = 0.5f; // between a flying camera and the ground or a block
const KeyMap<std::string> key_map{
    {"KeyW"}, {"KeyS"}, {"KeyA"}, {"KeyD"}, {"KeyE"}, {"KeyQ"}, {"ShiftLeft", "ShiftRight"}};

Viewer viewer;
InputCollector events;
std::set<std::string> held_keys;
std::optional<Scene> scene;
std::optional<std::size_t> selection;
bool is_flying = false;

// ---- Each frame

bool is_held(const std::string& code) { return held_keys.contains(code); }
int read_axis(const char* negative, const char* positive) { return int(is_held(positive)) - int(is_held(negative)); }

// The point of a block or of the ground under the cursor.
std::optional<glm::vec3> find_surface(glm::vec2 cursor) {
    const Rayf ray = viewer.camera.ray(cursor);
    const auto hit = pick(viewer.camera, cursor, town, &Block::box);
    const std::optional<float> distance = hit ? hit->distance : intersect(ray, ground);
    return distance.transform([&](float length) { return ray.get_point(length); });
}

void update_orbit(const Input& input, double dt) {
    const Angle step = deg(90) * dt;
    viewer.orbit.turn(step * read_axis("ArrowLeft", "ArrowRight"), step * read_axis("ArrowUp", "ArrowDown"));
    viewer.orbit.zoom(10 * dt * read_axis("ZoomOut", "ZoomIn"));
    viewer.update(input, dt, find_surface(input.cursor));
}

// Moves from `position` toward `goal` along one axis at a time, and stops at the ground and at each block.
glm::vec3 find_free_position(glm::vec3 position, glm::vec3 goal) {
    goal.y = glm::max(goal.y, clearance);
    for (int axis = 0; axis < 3; ++axis) {
        for (const Block& block : town) {
            const glm::vec3 low = block.box.min - clearance, high = block.box.max + clearance;
            const auto is_between = [&](int other) {
                return position[other] > low[other] && position[other] < high[other];
            };
            if (!is_between((axis + 1) % 3) || !is_between((axis + 2) % 3)) continue;
            if (position[axis] <= low[axis]) goal[axis] = glm::min(goal[axis], low[axis]);
            if (position[axis] >= high[axis]) goal[axis] = glm::max(goal[axis], high[axis]);
        }
        position[axis] = goal[axis];
    }
    return position;
}

void update_flight(Input input, double dt) {
    if (!viewer.is_transitioning()) {
        Cameraf& camera = viewer.camera;
        const glm::vec3 start = camera.position();
        const Angle step = deg(60) * dt;
        camera.turn(step * read_axis("ArrowRight", "ArrowLeft"), step * read_axis("ArrowDown", "ArrowUp"));
        if (!input.right.held) input.right = input.left; // either button looks around
        drive(camera, input, dt);
        camera.resolve_collision(find_free_position(start, camera.position()));
    }
    viewer.update({.viewport = input.viewport}, dt); // for transitions
}

// Returns whether another frame is needed. `width` and `height` are in CSS pixels, as the events' positions are.
bool run_frame(double dt, double width, double height, int framebuffer_width, int framebuffer_height) {
    events.keys = key_map.read(is_held);
    const Input input = events.take({width, height}, {framebuffer_width, framebuffer_height});
    if (input.left.clicked)
        selection = pick(viewer.camera, input.cursor, town, &Block::box).transform([](Hitf hit) { return hit.index; });
    if (is_flying) update_flight(input, dt);
    else update_orbit(input, dt);

    std::vector<Block> blocks = town;
    if (selection) blocks[*selection].colour = {1.2, 0.2, 0.9};
    glViewport(0, 0, framebuffer_width, framebuffer_height);
    scene->draw(viewer.camera.view(), viewer.camera.projection(), blocks);
    const auto may_move_camera = [](const std::string& code) { return !code.starts_with("Shift"); };
    return viewer.moving() || std::ranges::any_of(held_keys, may_move_camera);
}

std::string describe_view() {
    const Cameraf& camera = viewer.camera;
    const glm::vec3 position = camera.position();
    return std::format("position ({:.2f}, {:.2f}, {:.2f}), yaw {:.2f}, pitch {:.2f}, fov {:.0f}{}", position.x,
                       position.y, position.z, camera.yaw().degrees(), camera.pitch().degrees(),
                       camera.fov_y().degrees(), selection ? std::format(", block {}", *selection) : "");
}

// ---- The buttons

void set_flying(bool flying) {
    if (flying == is_flying) return;
    is_flying = flying;
    viewer.orbit.stop();
    if (flying) {
        viewer.set_orthographic(false);
        return;
    }
    // Orbit what is straight ahead. A view of the sky tilts down to the pitch limit.
    const Cameraf goal = viewer.goal();
    if (const auto surface = find_surface(goal.viewport() / 2.0f); surface && !viewer.is_transitioning())
        viewer.orbit.set_pivot(*surface);
    if (goal.pitch() > viewer.orbit.controls.max_pitch) viewer.turn_to(goal.yaw(), goal.pitch());
}

void reset_view() {
    selection.reset();
    Cameraf home;
    home.set_angles(deg(30), deg(-26));
    viewer.fly_to(home); // commands compose: this one gives the angles and the lens, and the next the position
    viewer.fit(compute_bounds(town));
}

// ---- Starting

void create_scene() { scene.emplace(Scene::Style::model_with_shadows); }

// Returns false without WebGL 2.
bool start() {
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    attributes.alpha = false;
    const auto context = emscripten_webgl_create_context("canvas", &attributes);
    if (context == 0) return false;
    emscripten_webgl_make_context_current(context);
    create_scene();

    viewer.camera.controls.speed = 12;
    viewer.camera.controls.sensitivity = deg(0.2);
    viewer.camera.controls.zoom_step = 1; // both modes keep one field of view
    viewer.orbit.controls = {.min_distance = 3,
                             .max_distance = 200,
                             .max_pitch = deg(-5),
                             .pivot_bounds = Boxf{{-300, -1, -300}, {300, 10, 300}},
                             .coast_half_life = 0.15f};
    viewer.bindings.shift.left = Bindings::Action::pan; // for a touchpad
    viewer.bindings.pan_level = true;
    viewer.bindings.twist = true;
    viewer.padding = {.top = 60, .bottom = 110}; // the title and the buttons
    viewer.show(compute_bounds(town));
    reset_view();
    return true;
}

// `buttons` has a bit each for left, right and middle.
void set_mouse(double x, double y, int buttons) {
    events.move({x, y});
    events.set_buttons((buttons & 1) != 0, (buttons & 2) != 0, (buttons & 4) != 0);
}

void set_key(const std::string& code, bool is_down) {
    if (is_down && !code.empty()) held_keys.insert(code);
    else held_keys.erase(code);
}

void lose_focus() {
    held_keys.clear();
    events.lose_focus();
}
} // namespace

EMSCRIPTEN_BINDINGS(viewer) {
    using emscripten::function;
    function("start", start);
    function("createScene", create_scene);
    function("runFrame", run_frame);
    function("describeView", describe_view);
    function("isFlying", +[] { return is_flying; });
    function("isOrthographic", +[] { return viewer.goal().lens().is_orthographic(); });

    function("setFlying", set_flying);
    function("resetView", reset_view);
    function("fitSelection", +[] { viewer.fit(selection ? town[*selection].box : compute_bounds(town)); });
    function("clearSelection", +[] { selection.reset(); });
    function("toggleProjection", +[] { viewer.set_orthographic(!viewer.goal().lens().is_orthographic()); });

    function("setMouse", set_mouse);
    function("setModifiers", +[](bool shift, bool ctrl, bool alt) { events.modifiers = {shift, ctrl, alt}; });
    function("scroll", +[](double right, double up) { events.scroll(right, up); });
    function("pinch", +[](double scale) { events.pinch(scale); });
    function("fingerDown", +[](int id, double x, double y) { events.finger_down(id, {x, y}); });
    function("fingerMove", +[](int id, double x, double y) { events.finger_move(id, {x, y}); });
    function("fingerUp", +[](int id) { events.finger_up(id); });
    function("fingerCancel", +[](int id) { events.finger_cancel(id); });
    function("setKey", set_key);
    function("releaseKeys", +[] { held_keys.clear(); });
    function("loseFocus", lose_focus);
}
