// GlfwInput beside Dear ImGui's own GLFW back end.
#include <imgui.h>
#include <imgui_impl_glfw.h>

#include "glfw_app.hpp"

namespace {
struct Backend {
    explicit Backend(GLFWwindow* window) {
        ImGui::CreateContext();
        ImGui::GetIO().IniFilename = nullptr;
        ImGui::GetIO().Fonts->Build();
        ImGui_ImplGlfw_InitForOther(window, true);
    }
    ~Backend() {
        ImGui_ImplGlfw_Shutdown();
        ImGui::DestroyContext();
    }
    Backend(const Backend&) = delete;
    Backend& operator=(const Backend&) = delete;
};

// One frame of the docs' recipe, with a button that fills the window. Returns whether that is being pressed.
bool is_ui_button_pressed(bool captured) {
    ImGuiIO& io = ImGui::GetIO();
    if (captured) io.ConfigFlags |= ImGuiConfigFlags_NoMouse;
    else io.ConfigFlags &= ~ImGuiConfigFlags_NoMouse;
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize({640, 480});
    ImGui::Begin("panel");
    ImGui::Button("button", {600, 400});
    const bool active = ImGui::IsItemActive();
    ImGui::End();
    ImGui::EndFrame();
    return active;
}
} // namespace

TEST_CASE("the wheel and drags still work after the back end restarts, in either order of installation") {
    for (const bool imgui_first : {true, false}) {
        App app;
        std::optional<Backend> backend;
        if (imgui_first) backend.emplace(app.window);
        activate_window(app);
        for (int round = 0; round < 4; ++round) {
            backend.reset();
            if (round != 1) backend.emplace(app.window);
            app.input.poll();
            const Input input = send_input(app, "click 4 mousedown 1 mousemove_relative 7 0 mouseup 1");
            CHECK(input.wheel == 1);
            CHECK(input.left.drag.x == 7);
            if (backend) CHECK(ImGui::GetIO().MouseWheel == 1);
        }
    }
}

TEST_CASE("with the docs' recipe, a click while the mouse is captured presses no button") {
    App app;
    const Backend backend(app.window);
    activate_window(app);
    for (const bool captured : {false, true}) {
        app.input.capture(captured);
        for (int frame = 0; frame < 2; ++frame) is_ui_button_pressed(send_input(app, "getmouselocation").captured);
        CHECK(is_ui_button_pressed(send_input(app, "mousedown 1").captured) == !captured);
        is_ui_button_pressed(send_input(app, "mouseup 1").captured);
    }
}
