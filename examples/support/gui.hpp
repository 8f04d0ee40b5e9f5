// Dear ImGui boilerplate.
#pragma once

#include "window.hpp"

#include <imgui.h>

class Gui {
public:
    explicit Gui(const Window& window);
    ~Gui();
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;

    static void begin_frame();
    static void end_frame();

    // Begins a panel that stays in a column of the window. End it with ImGui::End().
    static void begin_panel(const char* title, float left, float right);

    // These draw over the last item. Points count from its top left.
    static void show_texture(GLuint texture, const char* caption);
    static void draw_rectangle(const glm::dvec2& corner, const glm::dvec2& opposite_corner, ImU32 colour);
};

inline glm::dvec2 to_glm(const ImVec2& v) { return {v.x, v.y}; }
inline ImVec2 to_imgui(const glm::dvec2& v) { return {float(v.x), float(v.y)}; }
