// Fills a panel's Input from Dear ImGui's own state, under any of its back ends. For 1.86 and later.
#pragma once

#include "input.hpp"

#ifndef IMGUI_VERSION_NUM
#include <imgui.h>
#endif
#if IMGUI_VERSION_NUM < 19100
#include <imgui_internal.h> // for claim_wheel()
#endif

namespace eyepoint {

/// Keep one for each view. The keys are W, S, A, D, E, Q and Shift, by their letters, except during text input.
class ImGuiInput {
public:
    /// Call it each frame, between ImGui::Begin and End. It adds an item for the view, and returns that item's input;
    /// draw from ImGui::GetItemRectMin() to GetItemRectMax(). A side of `size` that is 0 fills the rest of the window.
    /// While `ui.mouse` is true, as over a gizmo, no drag begins and the item is not hovered.
    Input poll(UiWants ui = {}, ImVec2 size = {0, 0});

private:
    static ImVec2 resolve_size(ImVec2 size);
    static void claim_wheel();
    static bool is_ctrl_held();
    static bool is_letter_held(char letter);
    static glm::dvec2 get_framebuffer_scale();

    InputCollector collector_;
    int last_frame_ = 0;
    bool is_dragging_ = false;
};

// ---- Definitions

inline Input ImGuiInput::poll(UiWants ui, ImVec2 size) {
    const ImGuiIO& io = ImGui::GetIO();
    const bool was_hidden = last_frame_ + 1 < ImGui::GetFrameCount();
    last_frame_ = ImGui::GetFrameCount();
    if (was_hidden || io.AppFocusLost) collector_.lose_focus();

    // ImGuizmo starts no drag over a hovered item.
    const bool ui_has_mouse = ui.mouse && !is_dragging_;
    size = resolve_size(size);
    ImGui::PushID(this);
    if (ui_has_mouse) ImGui::Dummy(size);
    else
        ImGui::InvisibleButton("view", size,
                               ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                                   ImGuiButtonFlags_MouseButtonMiddle);
    ImGui::PopID();
    claim_wheel();
    const bool has_mouse = is_dragging_ || ImGui::IsItemHovered();

    // In a window with its own platform viewport, both of these count from the desktop's corner.
    const ImVec2 origin = ImGui::GetItemRectMin();
    if (ImGui::IsMousePosValid()) collector_.move({io.MousePos.x - origin.x, io.MousePos.y - origin.y});
    else collector_.lose_cursor();
    collector_.modifiers = {io.KeyShift, is_ctrl_held(), io.KeyAlt};
    collector_.keys = {is_letter_held('W'), is_letter_held('S'), is_letter_held('A'), is_letter_held('D'),
                       is_letter_held('E'), is_letter_held('Q'), io.KeyShift};
    collector_.scroll(double(-io.MouseWheelH), double(io.MouseWheel));
    for (const MouseButton button :
         {MouseButton::left, MouseButton::right, MouseButton::middle}) { // Dear ImGui has the same order
        if (ImGui::IsMouseClicked(int(button)) && !ui_has_mouse) collector_.press(button);
        if (!ImGui::IsMouseDown(int(button))) collector_.release(button);
    }

    const glm::dvec2 viewport(size.x, size.y);
    const Input input =
        collector_.take(viewport, glm::ivec2(glm::round(viewport * get_framebuffer_scale())),
                        {.mouse = !has_mouse, .keyboard = !has_mouse || ui.keyboard || io.WantTextInput});
    is_dragging_ = input.left.held || input.right.held || input.middle.held;
    return input;
}

// A new window takes its size from its items, so it has no space to fill yet.
inline ImVec2 ImGuiInput::resolve_size(ImVec2 size) {
    ImVec2 available = ImGui::GetContentRegionAvail();
    if (ImGui::IsWindowAppearing() && (available.x < 32 || available.y < 32)) available = {640, 400};
    return {size.x > 0 ? size.x : glm::max<float>(available.x, 1),
            size.y > 0 ? size.y : glm::max<float>(available.y, 1)};
}

// While the last item is hovered or active, the wheel does not scroll its window.
inline void ImGuiInput::claim_wheel() {
#if IMGUI_VERSION_NUM >= 18900
    ImGui::SetItemKeyOwner(ImGuiKey_MouseWheelX);
    ImGui::SetItemKeyOwner(ImGuiKey_MouseWheelY);
#else
    ImGui::SetItemUsingMouseWheel();
#endif
}

// Since 1.90.7, Dear ImGui swaps Ctrl and Cmd on macOS.
inline bool ImGuiInput::is_ctrl_held() {
    const ImGuiIO& io = ImGui::GetIO();
    const bool are_swapped = IMGUI_VERSION_NUM >= 19070 && io.ConfigMacOSXBehaviors;
    return are_swapped ? io.KeySuper : io.KeyCtrl;
}

// Before 1.87, keys have their back end's codes, and those of the letters are consecutive.
inline bool ImGuiInput::is_letter_held(char letter) {
#if IMGUI_VERSION_NUM >= 18700
    return ImGui::IsKeyDown(ImGuiKey(ImGuiKey_A + (letter - 'A')));
#else
    const int first = ImGui::GetKeyIndex(ImGuiKey_A);
    return first >= 0 && ImGui::IsKeyDown(first + (letter - 'A'));
#endif
}

// A window with its own platform viewport may be on another screen.
inline glm::dvec2 ImGuiInput::get_framebuffer_scale() {
#if defined(IMGUI_HAS_VIEWPORT) && IMGUI_VERSION_NUM >= 19200
    if (const ImVec2 own = ImGui::GetWindowViewport()->FramebufferScale; own.x > 0) return {own.x, own.y};
#endif
    const ImVec2 scale = ImGui::GetIO().DisplayFramebufferScale;
    return {scale.x, scale.y};
}

} // namespace eyepoint
