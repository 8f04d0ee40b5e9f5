// An editor in Dear ImGui panels: editor [file.gltf]
// A click selects, and so does a left drag that the bindings leave free, or one with Shift. A double click or F fits
// the selection, a Ctrl drag zooms to a rectangle, and O switches the projection. Bookmarks are files beside the
// program.
#include "support/gui.hpp"
#include "support/model.hpp"

#include <eyepoint/batch.hpp>
#include <eyepoint/imgui.hpp>
#include <eyepoint/interop.hpp>
#include <eyepoint/screen.hpp>
#include <eyepoint/text.hpp>
#include <eyepoint/viewer.hpp>
#include <eyepoint/views.hpp>

#include <algorithm>
#include <filesystem>
#include <fstream>

using namespace eyepoint;
using Action = Bindings::Action;

namespace {
constexpr float sidebar_width = 200, inspector_width = 170;

struct StandardView {
    const char* name;
    Angle yaw, pitch;
};
constexpr StandardView standard_views[] = {{"Front", deg(0), deg(0)},  {"Back", deg(180), deg(0)},
                                           {"Right", deg(90), deg(0)}, {"Left", deg(-90), deg(0)},
                                           {"Top", deg(0), deg(-90)},  {"Bottom", deg(0), deg(90)}};

// Of the selected parts, or of all if none is selected.
Boxf compute_selection_bounds(const Model& model) {
    Boxf all = Boxf::empty(), selected = all;
    for (const Part& part : model.parts) (part.selected ? selected : all).grow(part.world_box);
    return selected.is_empty() ? all : selected;
}

struct View {
    const char* name;
    ImGuiInput panel;
    Viewerf viewer;
    RenderTarget target;

    View(const char* title, Angle yaw, Angle pitch, bool orthographic, const Model& model) : name(title) {
        viewer.turn_to(yaw, pitch);
        viewer.set_orthographic(orthographic);
        viewer.show(compute_selection_bounds(model));
    }

    // What the last frame drew under the cursor. Reading that stalls the GPU, so it waits for a press or the wheel.
    std::optional<glm::vec3> read_surface(const Input& input) {
        if (!input.left.pressed && !input.right.pressed && !input.middle.pressed && input.wheel == 0) return {};
        const glm::dvec2 pixel = input.cursor;
        const auto depth = ModelRenderer::read_depth(target, pixel / glm::dvec2(viewer.camera.viewport()));
        return depth.and_then([&](float stored) { return viewer.camera.unproject(glm::vec2(pixel), stored); });
    }
};

class Editor {
public:
    Editor(Model& model, std::filesystem::path directory)
        : model_(model), renderer_(model), bookmark_directory_(std::move(directory)) {}

    void show_controls() {
        Gui::begin_panel("Editor", 0, sidebar_width);
        ImGui::Checkbox("Four panes", &has_four_panes_);
        const char* const names[] = {"Viewer", "Blender", "Maya", "Unity", "Map"};
        for (int i = 0; i < 5; ++i) ImGui::RadioButton(names[i], &preset_index_, i);
        ImGui::Separator();
        for (int slot = 1; slot <= 3; ++slot) {
            if (ImGui::Button(("Save " + std::to_string(slot)).c_str())) save_bookmark(slot);
            ImGui::SameLine();
            if (ImGui::Button(("Go to " + std::to_string(slot)).c_str())) go_to_bookmark(slot);
        }
        ImGui::Separator();
        for (const ModelCamera& camera : model_.cameras)
            if (ImGui::Button(camera.name.c_str())) fly_to_model_camera(camera);
        ImGui::TextWrapped("Click or Shift-drag to select. Double-click or F fits, Ctrl-drag zooms to a rectangle, and "
                           "O switches the projection.\n\n%s",
                           message_.c_str());
        ImGui::End();
    }

    void show_views(const Window& window) {
        Gui::begin_panel(model_.name.c_str(), sidebar_width, ImGui::GetIO().DisplaySize.x);
        const glm::dvec2 available = to_glm(ImGui::GetContentRegionAvail()),
                         spacing = to_glm(ImGui::GetStyle().ItemSpacing);
        const glm::dvec2 size = glm::max(has_four_panes_ ? glm::floor((available - spacing) / 2.0) : available, 1.0);
        for (std::size_t i = 0; i < (has_four_panes_ ? 4 : 1); ++i) {
            if (i % 2 == 1) ImGui::SameLine();
            const Input input = views_[i].panel.poll({}, to_imgui(size));
            if (ImGui::IsItemHovered()) active_index_ = i;
            show_view(views_[i], input, window.dt());
        }
        ImGui::End();
        if (!has_four_panes_) show_inspector();
        if (window.is_pressed(GLFW_KEY_F)) active_view().viewer.fit(compute_selection_bounds(model_));
        if (window.is_pressed(GLFW_KEY_O))
            active_view().viewer.set_orthographic(!active_view().viewer.goal().lens().is_orthographic());
    }

    View& active_view() { return views_[has_four_panes_ ? active_index_ : 0]; }

private:
    Bindings make_bindings() const {
        const Bindings presets[] = {Bindings::viewer(), Bindings::blender(), Bindings::maya(), Bindings::unity(),
                                    Bindings::map()};
        Bindings bindings = presets[preset_index_];
        bindings.shift.left = Action::none; // for the marquee
        bindings.ctrl.left = Action::none;  // for the rectangle to zoom to
        return bindings;
    }

    // A translucent panel over the right of the view, which fits leave free.
    void show_inspector() {
        const float right = ImGui::GetIO().DisplaySize.x - 8;
        ImGui::SetNextWindowPos({right - inspector_width, 27});
        ImGui::SetNextWindowSize({inspector_width, ImGui::GetIO().DisplaySize.y - 35});
        ImGui::SetNextWindowBgAlpha(0.7f);
        ImGui::Begin("Views", nullptr,
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoCollapse);
        for (const StandardView& view : standard_views)
            if (ImGui::Button(view.name, {-1, 0})) active_view().viewer.turn_to(view.yaw, view.pitch);
        ImGui::End();
    }

    void show_view(View& view, const Input& input, double dt) {
        Viewerf& viewer = view.viewer;
        viewer.bindings = make_bindings();
        viewer.padding.right = has_four_panes_ ? 0 : double(inspector_width);
        viewer.update(input, dt, view.read_surface(input));

        const Cameraf& camera = viewer.camera;
        const Input::Modifiers modifiers = input.left.modifiers.value_or(input.modifiers);
        const bool marquee = viewer.bindings.action(&Bindings::Mouse::left, modifiers) == Action::none;
        const bool ends_drag = input.left.released && !input.left.clicked;
        if (input.left.clicked && !viewer.is_transitioning()) select(camera, input.cursor);
        if (ends_drag && modifiers.ctrl) viewer.zoom_to_rectangle(input.left.start, input.cursor);
        else if (ends_drag && marquee) select(camera, input.left.start, input.cursor);
        if (input.left.pressed && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
            viewer.fit(compute_selection_bounds(model_));

        const std::vector<Part>& parts = model_.parts;
        std::vector<std::uint32_t> visible;
        cull(Frustum(camera), parts, visible, &Part::box, &Part::world_from_mesh);
        renderer_.draw(view.target, input.framebuffer, camera, visible);
        Gui::show_texture(view.target.colour(), view.name);
        if (input.left.held && marquee) Gui::draw_rectangle(input.left.start, input.cursor, IM_COL32_WHITE);
        for (const Part& part : parts)
            if (const auto rect = part.selected ? screen_bounds(camera, part.world_box) : std::nullopt)
                Gui::draw_rectangle(rect->min, rect->max, IM_COL32(255, 200, 80, 255));
    }

    void select(const Cameraf& camera, const glm::vec2& pixel) {
        for (Part& part : model_.parts) part.selected = false;
        if (const auto hit = pick(camera, pixel, model_.parts, &Part::box, &Part::world_from_mesh))
            model_.parts[hit->index].selected = true;
    }

    void select(Cameraf marquee, const glm::dvec2& corner, const glm::dvec2& opposite_corner) {
        if (!crop(marquee, glm::vec2(corner), glm::vec2(opposite_corner))) return;
        const Frustum frustum(marquee);
        for (Part& part : model_.parts) part.selected = frustum.overlaps(part.world_box);
    }

    void fly_to_loaded_view(Result loaded, const Cameraf& goal) {
        message_ = loaded.message();
        if (loaded) active_view().viewer.fly_to(goal);
    }

    void fly_to_model_camera(const ModelCamera& camera) {
        Cameraf goal;
        const Result result = goal.set_lens(camera.lens);
        fly_to_loaded_view(result ? set_world_matrix(goal, camera.world_from_camera) : result, goal);
    }

    std::filesystem::path get_bookmark_path(int slot) const {
        return bookmark_directory_ / (model_.name + ".view" + std::to_string(slot) + ".txt");
    }

    void save_bookmark(int slot) {
        const bool saved =
            bool(std::ofstream(get_bookmark_path(slot)) << to_string(active_view().viewer.goal()) << std::flush);
        message_ = (saved ? "Saved " : "Cannot write ") + get_bookmark_path(slot).filename().string();
    }

    void go_to_bookmark(int slot) {
        std::ifstream file(get_bookmark_path(slot));
        const std::string text(std::istreambuf_iterator<char>(file), {});
        Cameraf goal;
        fly_to_loaded_view(file.is_open() ? from_string(goal, text) : Result::refused("Nothing is saved there yet."),
                           goal);
    }

    Model& model_;
    ModelRenderer renderer_;
    std::filesystem::path bookmark_directory_;
    View views_[4] = {{"Main", deg(30), deg(-25), false, model_},
                      {"Top", deg(0), deg(-90), true, model_},
                      {"Front", deg(0), deg(0), true, model_},
                      {"Side", deg(90), deg(0), true, model_}};
    std::size_t active_index_ = 0;
    bool has_four_panes_ = false;
    int preset_index_ = 0;
    std::string message_;
};
} // namespace

int main(int argc, char** argv) {
    std::optional<Model> model = argc > 1 && argv[1][0] != '-' ? load_gltf(argv[1]) : generate_model();
    if (!model) return 1;
    Window window(argc, argv);
    const Gui gui(window);
    Editor editor(*model, std::filesystem::path(argv[0]).parent_path());

    while (window.advance_frame()) {
        Gui::begin_frame();
        editor.show_controls();
        editor.show_views(window);
        Gui::end_frame();

        const View& view = editor.active_view();
        const Cameraf& camera = view.viewer.camera;
        const auto selected = std::ranges::count_if(model->parts, &Part::selected);
        window.set_title("eyepoint editor | {} {} | yaw {:.1f} pitch {:.1f} | distance {:.2f} | selected {} | {}",
                         view.name, camera.lens().is_orthographic() ? "orthographic" : "perspective",
                         camera.yaw().degrees(), camera.pitch().degrees(),
                         double(glm::distance(camera.position(), view.viewer.orbit.pivot())), selected,
                         view.viewer.moving() ? "moving" : "idle");
    }
}
