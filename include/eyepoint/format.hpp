// Printing an Angle, a Result, a Lens or a Camera with std::format, std::print or a stream.
// It is a header of its own because <format> is slow to compile. To save and load a camera, use text.hpp.
// On macOS it needs a deployment target of 13.3, for std::format of floating-point numbers.
#pragma once

#include "camera.hpp"

#include <format>
#include <ostream>
#include <string_view>

namespace eyepoint::detail {

// Writes text and numbers to a format context. The format specification applies to each number, as a T.
template <class T> struct NumberListFormatter : std::formatter<T> {
    template <class Context, class... Parts> void write_parts(Context& context, const Parts&... parts) const {
        (context.advance_to(write_part(context, parts)), ...);
    }

private:
    template <class Context, class Part> auto write_part(Context& context, const Part& part) const {
        if constexpr (std::is_floating_point_v<Part>) return std::formatter<T>::format(T(part), context);
        else return std::format_to(context.out(), "{}", part);
    }
};

template <class T> struct LensFormatter : NumberListFormatter<T> {
    // `z_near` and `z_far` are the planes in use, which only a camera has.
    template <class Context>
    void write_lens(Context& context, const Lens<T>& lens, std::optional<T> z_near, std::optional<T> z_far) const {
        const PlaneSettings<T> planes = lens.plane_settings();
        if (lens.is_orthographic()) this->write_parts(context, "orthographic ", lens.height());
        else this->write_parts(context, "perspective ", lens.fov_y().degrees());
        write_plane(context, ", near ", planes.is_near_set, planes.z_near, z_near);
        write_plane(context, ", far ", planes.is_far_set, planes.z_far, z_far);
        if (lens.shift != glm::vec<2, T>(0))
            this->write_parts(context, ", shift (", lens.shift.x, ", ", lens.shift.y, ")");
        if (lens.pixel_aspect != 1) this->write_parts(context, ", pixel aspect ", lens.pixel_aspect);
        if (lens.frame_aspect) this->write_parts(context, ", frame aspect ", *lens.frame_aspect);
    }

private:
    template <class Context> void write_plane(Context& context, const char* label, bool is_fixed,
                                              std::optional<T> setting, std::optional<T> in_use) const {
        if (is_fixed && setting) this->write_parts(context, label, *setting);
        else if (is_fixed) this->write_parts(context, label, "none");
        else if (in_use) this->write_parts(context, label, *in_use, " (automatic)");
        else this->write_parts(context, label, "automatic");
    }
};

} // namespace eyepoint::detail

/// Formats an Angle's degrees as a double: `{:.1f}` gives "45.0".
template <> struct std::formatter<eyepoint::Angle> : std::formatter<double> {
    template <class Context> auto format(eyepoint::Angle angle, Context& context) const {
        return std::formatter<double>::format(angle.degrees(), context);
    }
};

/// Formats a Result as a string: "ok", or its message.
template <> struct std::formatter<eyepoint::Result> : std::formatter<std::string_view> {
    template <class Context> auto format(eyepoint::Result result, Context& context) const {
        return std::formatter<std::string_view>::format(result ? "ok" : result.message(), context);
    }
};

/// Formats a Lens on one line: "perspective 60, near automatic, far 500". The specification applies to each number.
template <class T> struct std::formatter<eyepoint::Lens<T>> : eyepoint::detail::LensFormatter<T> {
    template <class Context> auto format(const eyepoint::Lens<T>& lens, Context& context) const {
        this->write_lens(context, lens, std::nullopt, std::nullopt);
        return context.out();
    }
};

/// Formats a Camera on one line: its position, its angles in degrees, and its lens with the planes in use.
template <class T> struct std::formatter<eyepoint::Camera<T>> : eyepoint::detail::LensFormatter<T> {
    template <class Context> auto format(const eyepoint::Camera<T>& camera, Context& context) const {
        const glm::vec<3, T> position = camera.position();
        this->write_parts(context, "position (", position.x, ", ", position.y, ", ", position.z, ")");
        this->write_parts(context, ", yaw ", camera.yaw().degrees(), ", pitch ", camera.pitch().degrees());
        this->write_parts(context, ", roll ", camera.roll().degrees(), ", ");
        this->write_lens(context, camera.lens(), camera.z_near(), camera.z_far());
        return context.out();
    }
};

namespace eyepoint {

/// Writes the degrees, with the stream's settings for a double.
inline std::ostream& operator<<(std::ostream& stream, Angle angle) { return stream << angle.degrees(); }
/// Writes "ok", or the message.
inline std::ostream& operator<<(std::ostream& stream, Result result) { return stream << std::format("{}", result); }
/// Writes what `{}` formats.
template <class T> std::ostream& operator<<(std::ostream& stream, const Lens<T>& lens) {
    return stream << std::format("{}", lens);
}
/// Writes what `{}` formats.
template <class T> std::ostream& operator<<(std::ostream& stream, const Camera<T>& camera) {
    return stream << std::format("{}", camera);
}

} // namespace eyepoint
