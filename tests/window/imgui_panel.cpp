// ImGuiInput, with this file as Dear ImGui's back end. It is built for Debian's release and for the latest one.
#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include "../unit/support.hpp"

#include <eyepoint/imgui.hpp>

namespace {
// A screen of 1280 x 720 at 2x, with a view in a window.
struct Gui {
    ImGuiContext* context = ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    ImGuiInput panel;
    dvec2 origin{0};
    bool shows_view = true, shows_cover = false, shows_widgets = false;
    float scroll_y = 0;

    Gui() {
        io.IniFilename = nullptr;
        io.DisplaySize = {1280, 720};
        io.DisplayFramebufferScale = {2, 2};
        io.Fonts->Build();
        for (int i = 0; i < 3; ++i) run_frame();
    }
    ~Gui() { ImGui::DestroyContext(context); }
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;

    Input run_frame(UiWants ui = {}) {
        ImGui::NewFrame();
        ImGui::Begin("View");
        const Input input = shows_view ? panel.poll(ui, {0, shows_widgets ? 200.0f : 0}) : Input();
        if (shows_view) origin = {ImGui::GetItemRectMin().x, ImGui::GetItemRectMin().y};
        if (shows_widgets) ImGui::Button("Tall", {200, 1000});
        scroll_y = ImGui::GetScrollY();
        ImGui::End();
        if (shows_cover) {
            ImGui::SetNextWindowPos({100, 100});
            ImGui::Begin("Cover", nullptr, ImGuiWindowFlags_NoTitleBar);
            ImGui::Button("Button", {200, 200});
            ImGui::End();
        }
        ImGui::EndFrame();
        return input;
    }

#if IMGUI_VERSION_NUM >= 18700
    void send_cursor(ImVec2 at) { io.AddMousePosEvent(at.x, at.y); }
    void send_button(int button, bool down) { io.AddMouseButtonEvent(button, down); }
    void send_wheel(float left, float up) { io.AddMouseWheelEvent(left, up); }
    void send_w() { io.AddKeyEvent(ImGuiKey_W, true); }
    void send_modifiers(bool ctrl, bool command) {
        io.AddKeyEvent(ImGuiMod_Ctrl, ctrl);
        io.AddKeyEvent(ImGuiMod_Super, command);
    }
#else
    void send_cursor(ImVec2 at) { io.MousePos = at; }
    void send_button(int button, bool down) { io.MouseDown[button] = down; }
    void send_wheel(float left, float up) {
        io.MouseWheelH = left;
        io.MouseWheel = up;
    }
    void send_w() {
        io.KeyMap[ImGuiKey_A] = 4; // SDL's scancodes
        io.KeysDown[26] = true;
    }
    void send_modifiers(bool ctrl, bool command) {
        io.KeyCtrl = ctrl;
        io.KeySuper = command;
    }
#endif

    // Each of these sends an event, and runs a frame. Points count from the view's corner.
    Input move_cursor(double x, double y, UiWants ui = {}) {
        send_cursor({float(origin.x + x), float(origin.y + y)});
        return run_frame(ui);
    }
    Input set_button(int which, bool down, UiWants ui = {}) {
        send_button(which, down);
        return run_frame(ui);
    }
};
} // namespace

TEST_CASE("a view in a new window has a usable size, and counts from its own corner") {
    Gui gui;
    const Input input = gui.move_cursor(30, 40);
    CHECK(get_max_error(input.viewport, {640, 400}) == 0);
    CHECK(get_max_error(input.framebuffer, {1280, 800}) == 0);
    CHECK(get_max_error(input.cursor, {30, 40}) == 0);

    ImGui::SetWindowPos("View", {500, 200}); // as a window that is torn off has another offset
    gui.run_frame();
    CHECK(gui.origin.x > 500);
    CHECK(get_max_error(gui.move_cursor(30, 40).cursor, {30, 40}) == 0);
}

TEST_CASE("each button drags, also out of the panel, and the window stays where it is") {
    Gui gui;
    const dvec2 origin = gui.origin;
    const std::array members{&Input::left, &Input::right, &Input::middle};
    for (std::size_t i = 0; i < 3; ++i) {
        gui.move_cursor(600, 40);
        CHECK((gui.set_button(int(i), true).*members[i]).pressed);
        gui.move_cursor(700, 50);
        CHECK(get_max_error((gui.move_cursor(790, 70).*members[i]).drag, {90, 20}) == 0);
        const Input::Button end = gui.set_button(int(i), false).*members[i];
        CHECK(end.released);
        CHECK_FALSE(end.clicked);
        CHECK(gui.origin == origin);
    }
}

TEST_CASE("the wheel, the keys and a press count only over the view") {
    Gui gui;
    gui.send_w();
    for (const double x : {50.0, 900.0}) {
        gui.move_cursor(x, 50);
        gui.run_frame();
        gui.send_wheel(1, 2);
        const Input input = gui.run_frame();
        const bool is_hovered = x == 50;
        CHECK(input.wheel == (is_hovered ? 2 : 0));
        CHECK(input.wheel_x == (is_hovered ? -1 : 0));
        CHECK(input.keys.forward == is_hovered);
        CHECK_FALSE(input.keys.left);
    }
    gui.set_button(0, true);
    CHECK_FALSE(gui.move_cursor(50, 50).left.held);
    gui.set_button(0, false);

    gui.shows_cover = true;
    for (int i = 0; i < 3; ++i) gui.move_cursor(150, 150);
    CHECK_FALSE(gui.set_button(0, true).left.held);
}

TEST_CASE("the wheel over the view does not scroll its window, and over the widgets below it does") {
    Gui gui;
    gui.shows_widgets = true;
    for (const double y : {100.0, 300.0}) {
        for (int i = 0; i < 3; ++i) gui.move_cursor(50, y);
        double notches = 0;
        for (int i = 0; i < 5; ++i) {
            gui.send_wheel(0, -1);
            notches += gui.run_frame().wheel;
        }
        const bool is_over_view = y == 100;
        CHECK(notches == (is_over_view ? -5 : 0));
        CHECK((gui.scroll_y == 0) == is_over_view);
    }
}

TEST_CASE("ctrl is the Ctrl key, also on macOS") {
    for (const bool is_macos : {false, true}) {
        Gui gui;
        gui.io.ConfigMacOSXBehaviors = is_macos;
        gui.send_modifiers(true, false);
        CHECK(gui.run_frame().modifiers.ctrl);
        gui.send_modifiers(false, true);
        CHECK_FALSE(gui.run_frame().modifiers.ctrl);
    }
}

TEST_CASE("a gizmo takes the mouse without a hovered item, except during a drag") {
    Gui gui;
    gui.io.ConfigWindowsMoveFromTitleBarOnly = true;
    for (int i = 0; i < 2; ++i) gui.move_cursor(50, 50, {.mouse = true});
    CHECK_FALSE(ImGui::IsAnyItemHovered());
    CHECK_FALSE(gui.set_button(0, true, {.mouse = true}).left.held);
    gui.set_button(0, false);
    gui.run_frame();
    gui.set_button(0, true);
    CHECK(gui.move_cursor(70, 50, {.mouse = true}).left.drag.x == 20);
}

TEST_CASE("an invalid cursor or a hidden view causes no jump and no held button") {
    Gui gui;
    gui.move_cursor(50, 50);
    gui.set_button(0, true);
    gui.send_cursor({-FLT_MAX, -FLT_MAX});
    CHECK(get_max_error(gui.run_frame().cursor, {50, 50}) == 0);
    CHECK(get_max_error(gui.move_cursor(300, 50).left.drag, {0, 0}) == 0);
    gui.shows_view = false;
    gui.move_cursor(100, 100);
    gui.shows_view = true;
    const Input input = gui.run_frame();
    CHECK_FALSE(input.left.held);
    CHECK(input.left.drag == dvec2(0));
}

TEST_CASE("a window's input that is taken after NewFrame leaves a touch on a button to Dear ImGui") {
    Gui gui;
    gui.shows_view = false;
    gui.shows_cover = true;
    for (int i = 0; i < 3; ++i) gui.run_frame();
    InputCollector window;
    window.finger_down(1, {150, 150});
    gui.send_cursor({150, 150}); // a finger does not hover first
    gui.send_button(0, true);
    CHECK_FALSE(gui.io.WantCaptureMouse);
    gui.run_frame();
    CHECK_FALSE(window.take({1280, 720}, {1280, 720}, {.mouse = gui.io.WantCaptureMouse}).fingers[0].down);
}
