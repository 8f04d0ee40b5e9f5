// A view saved as a few lines of text: for bookmarks, settings and bug reports.
#pragma once

#include "camera.hpp"
#include "detail/serialization/format_1.hpp"
#include "detail/serialization/format_3.hpp"
#include "detail/serialization/tokenizer.hpp"

namespace eyepoint {

/// Saves the pose, world up, the lens, the focus and the scene; not the viewport, the clip space or the controls.
template <class T> std::string to_string(const Camera<T>& camera);

/// Restores a text of to_string() bit for bit, or one of an earlier format, and stops any damped motion.
/// Line ends, a byte-order mark, letter case and extra white space change nothing.
template <class T> [[nodiscard]] Result from_string(Camera<T>& camera, std::string_view text);

// ---- Definitions

namespace detail {

constexpr int format_version = 4;
constexpr std::size_t max_text_size = std::size_t(64) * 1024;

// Each value starts with its separator.
template <class T> std::string format_value(T value) { return ' ' + format_number(value); }
inline std::string format_value(Angle angle) { return format_value(angle.degrees()); }
template <class T> std::string format_value(const std::optional<T>& value) {
    return value ? format_value(*value) : " none";
}
template <class T> std::string format_value(const glm::vec<3, T>& v) {
    return format_value(v.x) + format_value(v.y) + format_value(v.z);
}
template <class T> std::string format_value(const PlaneSettings<T>& planes) {
    return (planes.is_near_set ? format_value(planes.z_near) : " automatic") +
           (planes.is_far_set ? format_value(planes.z_far) : " automatic");
}

// A line is indented, so that its keyword stays a token of its own where a text field removes the line ends.
template <class... Values> std::string format_line(const char* keyword, const Values&... values) {
    return ((std::string("  ") + keyword) + ... + format_value(values)) + '\n';
}

// Validates the size, the encoding, the header and the last line, so that a truncated text is reported as such.
inline Result validate_text(std::string_view text) {
    if (text.size() > max_text_size) return Result::refused("the text is longer than 64 KiB");
    if (text.contains('\0')) return Result::refused("the text has zero bytes: is it UTF-16?");
    Tokenizer tokens(text);
    if (tokens.is_at_end()) return Result::refused("the text is empty");
    constexpr const char* header_error =
        "the text is not a saved view: it must start with 'eyepoint view' and a version";
    tokens.begin_line("eyepoint", header_error);
    tokens.begin_line("view", header_error);
    const double version = tokens.read_number();
    if (version > format_version) tokens.report_error("the text is of a later version than this library reads");
    if (version < 1 || version != std::floor(version)) tokens.report_error(header_error);
    if (!tokens.skip_past("end")) tokens.report_error("the text is truncated: its last line must be 'end'");
    if (!tokens.is_at_end()) tokens.report_error("there is more text after 'end'");
    return tokens.result();
}

// Reads all of the lens but its planes.
template <class T> Lens<T> read_lens(Tokenizer& tokens) {
    Lens<T> lens;
    constexpr const char* projection_error = "expected 'perspective' or 'orthographic', and a number";
    if (tokens.begin_optional_line("orthographic", projection_error)) {
        lens = Lens<T>::orthographic(T(tokens.read_number()));
    } else {
        tokens.begin_line("perspective", projection_error);
        lens = Lens<T>::perspective(deg(tokens.read_number()));
    }
    tokens.begin_line("shift", "expected 'shift' and two numbers");
    lens.shift.x = T(tokens.read_number());
    lens.shift.y = T(tokens.read_number());
    tokens.begin_line("pixel_aspect", "expected 'pixel_aspect' and a number");
    lens.pixel_aspect = T(tokens.read_number());
    tokens.begin_line("frame_aspect", "expected 'frame_aspect', and a number or 'none'");
    lens.frame_aspect = tokens.read_number_or_none<T>();
    return lens;
}

template <class T> PlaneSettings<T> read_planes(Tokenizer& tokens) {
    PlaneSettings<T> planes;
    planes.is_near_set = !tokens.consume_keyword("automatic");
    if (planes.is_near_set) planes.z_near = T(tokens.read_number());
    planes.is_far_set = !tokens.consume_keyword("automatic");
    if (planes.is_far_set) planes.z_far = tokens.read_number_or_none<T>();
    return planes;
}

// Reads the optional lines of the scene, and gives it to the camera.
template <class T> Result read_scene(Tokenizer& tokens, Camera<T>& camera) {
    if (!tokens.begin_optional_line("scene", "expected four numbers after 'scene'")) return camera.set_scene({});
    const Sphere<T> sphere = convert_scalar<T>(tokens.read_sphere());
    if (!tokens.begin_optional_line("scene_box", "expected six numbers after 'scene_box'"))
        return camera.set_scene(sphere);
    const Vec3Of<T> low(tokens.read_vector());
    const Vec3Of<T> high(tokens.read_vector());
    return camera.set_scene_bounds({sphere, low, high});
}

// Reads the lines from "planes" on, and gives the camera `lens` with those planes. Formats 2 and 3 are subsets.
template <class T> Result read_format_4(Tokenizer& tokens, Camera<T>& camera, Lens<T> lens) {
    tokens.begin_line("planes", "expected 'planes', a number or 'automatic', and a number, 'none' or 'automatic'");
    lens = lens.with_planes(read_planes<T>(tokens));
    if (lens.is_orthographic()) {
        if (tokens.begin_optional_line("perspective_fov", "expected a number after 'perspective_fov'"))
            lens.perspective_fov_y = deg(tokens.read_number());
        if (tokens.begin_optional_line("perspective_planes", "expected two planes after 'perspective_planes'"))
            lens.perspective_planes = read_planes<T>(tokens);
    }
    const Result scene_result = read_scene(tokens, camera);
    std::optional<Sphere<double>> focus;
    if (tokens.begin_optional_line("focus", "expected four numbers after 'focus'")) focus = tokens.read_sphere();
    const bool is_focus_current = focus && tokens.consume_keyword("current");

    Result result = camera.set_lens(lens);
    if (result) result = scene_result;
    if (result) result = camera.set_focus(convert_scalar<T>(focus));
    if (!is_focus_current) camera.expire_focus();
    return result;
}

} // namespace detail

template <class T> std::string to_string(const Camera<T>& camera) {
    using detail::format_line;
    const Lens<T>& lens = camera.lens();
    std::string text = "eyepoint view " + std::to_string(detail::format_version) + '\n';
    text += format_line("position", camera.position());
    text += format_line("angles", camera.yaw(), camera.pitch(), camera.roll());
    text += format_line("world_up", camera.world_up());
    text +=
        lens.is_orthographic() ? format_line("orthographic", lens.height()) : format_line("perspective", lens.fov_y());
    text += format_line("shift", lens.shift.x, lens.shift.y);
    text += format_line("pixel_aspect", lens.pixel_aspect);
    text += format_line("frame_aspect", lens.frame_aspect);
    text += format_line("planes", lens.plane_settings());
    if (lens.perspective_fov_y) text += format_line("perspective_fov", lens.perspective_fov_y);
    if (lens.perspective_planes != PlaneSettings<T>())
        text += format_line("perspective_planes", lens.perspective_planes);
    if (const std::optional<SceneBounds<T>> scene = camera.scene_bounds()) {
        text += format_line("scene", scene->sphere.center, scene->sphere.radius);
        text += format_line("scene_box", scene->min, scene->max);
    }
    if (const auto focus = camera.focus()) text += format_line("focus", focus->center, focus->radius);
    if (camera.is_focus_current()) text += format_line("current");
    return text + format_line("end");
}

template <class T> Result from_string(Camera<T>& camera, std::string_view text) {
    if (const Result result = detail::validate_text(text); !result) return result;
    detail::Tokenizer tokens(text);
    tokens.skip_past("view");
    const double version = tokens.read_number();
    tokens.begin_line("position", "expected 'position' and three numbers");
    const Vec3Of<T> position(tokens.read_vector());
    tokens.begin_line("angles", "expected 'angles' and three numbers");
    const glm::dvec3 angles = tokens.read_vector();
    tokens.begin_line("world_up", "expected 'world_up' and three numbers");
    const Vec3Of<T> world_up(tokens.read_vector());
    const Lens<T> lens = detail::read_lens<T>(tokens);
    if (!tokens.result()) return tokens.result();

    Camera<T> next = camera;
    next.stop();
    Result result = next.set_world_up(world_up);
    if (result) result = next.set_position(position);
    if (result) result = next.set_angles(deg(angles.x), deg(angles.y), deg(angles.z));
    if (!result) return result;

    result = version == 1 ? detail::read_format_1(tokens, next, lens) : detail::read_format_4(tokens, next, lens);
    if (result && (version == 2 || version == 3)) result = detail::migrate_format_3(next);
    tokens.begin_line("end", "there is an unknown keyword or an extra number before 'end'");
    if (!tokens.result()) return tokens.result(); // a syntax error is the cause of any invalid value
    if (result) camera = next;
    return result;
}

} // namespace eyepoint
