#include "gui.hpp"

#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

Gui::Gui(const Window& window) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplGlfw_InitForOpenGL(window.handle(), true);
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Gui::~Gui() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

void Gui::begin_frame() {
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
}

void Gui::end_frame() {
    ImGui::Render();
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void Gui::begin_panel(const char* title, float left, float right) {
    ImGui::SetNextWindowPos({left, 0});
    ImGui::SetNextWindowSize({right - left, ImGui::GetIO().DisplaySize.y});
    ImGui::Begin(title, nullptr,
                 ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoCollapse |
                     ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoBringToFrontOnFocus);
}

void Gui::show_texture(GLuint texture, const char* caption) {
    ImDrawList* const list = ImGui::GetWindowDrawList();
    // NOLINTNEXTLINE(performance-no-int-to-ptr): older versions of Dear ImGui take a texture as a pointer
    list->AddImage(ImTextureID(std::uintptr_t(texture)), ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), {0, 1},
                   {1, 0});
    list->AddText(to_imgui(to_glm(ImGui::GetItemRectMin()) + 6.0), IM_COL32_WHITE, caption);
}

void Gui::draw_rectangle(const glm::dvec2& corner, const glm::dvec2& opposite_corner, ImU32 colour) {
    ImDrawList* const list = ImGui::GetWindowDrawList();
    const glm::dvec2 origin = to_glm(ImGui::GetItemRectMin());
    list->PushClipRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
    list->AddRect(to_imgui(origin + corner), to_imgui(origin + opposite_corner), colour);
    list->PopClipRect();
}
