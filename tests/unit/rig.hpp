// A camera and an orbit about a point that it sees.
#pragma once

#include "support.hpp"

#include <eyepoint/framing.hpp>
#include <eyepoint/input.hpp>

template <class T> struct Rig {
    Camera<T> camera = make_plain_camera<T>();
    Orbit<T> orbit;

    Rig() { camera.set_position({0, 0, 10}); }
    explicit Rig(const Camera<T>& start) : camera(start) {}
    explicit Rig(Random& random, bool rolled = true) : camera(random.next_camera<T>(rolled)) {
        const V2<T> pixel = random.next_pixel(camera);
        orbit.set_pivot(V3<T>(get_point_at_pixel(camera, pixel, random.next_number(8, 40))));
    }
    static Rig make_default() { return Rig(Camera<T>({3, 2, 5}, {0, 0, 0})); }

    void run_frames(double seconds = 1, int frames = 1) {
        for (int frame = 0; frame < frames; ++frame) CHECK(orbit.update(camera, seconds / frames));
    }
    void zoom(double notches) {
        CHECK(orbit.zoom(notches));
        run_frames(1, 5);
    }
    void toggle_projection() {
        const bool ortho = camera.lens().is_orthographic();
        CHECK((ortho ? make_perspective(camera, orbit.pivot(), deg(60)) : make_orthographic(camera, orbit.pivot())));
    }

    dvec3 pivot() const { return dvec3(orbit.pivot()); }
    double distance() const { return glm::distance(pivot(), dvec3(camera.position())); }
    double pivot_depth() const { return get_view_depth(camera, pivot()); }
};

template <class T> constexpr double pixel_error = 3e5 * eps<T>;

template <class T> Box<T> make_cube(double half, const dvec3& center = dvec3(0)) {
    return {V3<T>(center - half), V3<T>(center + half)};
}

template <class T> bool is_between_planes(const Camera<T>& camera, const dvec3& point) {
    const double depth = get_view_depth(camera, point);
    return depth >= double(camera.z_near()) && (!get_far_plane(camera) || depth <= double(camera.z_far()));
}

template <class T> bool is_between_planes(const Camera<T>& camera, const Box<T>& box) {
    for (int i = 0; i < 8; ++i)
        if (!is_between_planes(camera, get_corner(box, i))) return false;
    return true;
}

// How many steps of a 24-bit buffer lie within the height of one pixel, at a depth.
template <class T> double get_depth_steps_per_pixel(const Camera<T>& camera, double depth) {
    const Lens<T>& lens = camera.lens();
    const double n = double(camera.z_near()), f = double(get_far_plane(camera).value_or(T(1e30)));
    const double stored_per_unit = lens.is_orthographic() ? 1 / (f - n) : n * f / ((f - n) * depth * depth);
    return stored_per_unit * 0x1p24 * (lens.is_orthographic() ? 1 : depth) / double(camera.focal_length().y);
}

template <class T> bool has_planes(const Camera<T>& camera, double z_near, double z_far) {
    return camera.z_near() == T(z_near) && camera.z_far() == T(z_far);
}

// Whether a step of the depth buffer is smaller than a pixel at a point. Reverse-Z in floats always has such steps.
template <class T> bool has_subpixel_depth_step(const Camera<T>& camera, const dvec3& point = dvec3(0)) {
    const bool reversed =
        camera.clip_space().depth == ClipSpace::Depth::one_to_zero && !camera.lens().is_orthographic();
    return reversed || get_depth_steps_per_pixel(camera, get_view_depth(camera, point)) > 1;
}

// Runs check(rig) from home at 1920 x 1080, in each clip space.
template <class T, class Check> void for_each_clip_space(const Check& check) {
    for (const ClipSpace clip_space : clip_spaces) {
        Rig<T> rig = Rig<T>::make_default();
        rig.camera.set_viewport(1920, 1080);
        rig.camera.set_clip_space(clip_space);
        check(rig);
    }
}

template <class T> Camera<T> with_full_hd_viewport(Camera<T> camera = Camera<T>({3, 2, 5}, {0, 0, 0})) {
    camera.set_viewport(1920, 1080);
    return camera;
}

// Sets the lens to a copy that `edit` has changed.
template <class T, class Edit> void edit_lens(Camera<T>& camera, const Edit& edit) {
    Lens<T> lens = camera.lens();
    edit(lens);
    CHECK(camera.set_lens(lens));
}

// A frame in which a button is held and dragged.
inline Input make_drag_input(Input::Button Input::* button, Input::Modifiers modifiers = {},
                             const dvec2& drag = {300, 0}) {
    Input input;
    (input.*button).held = true;
    (input.*button).drag = drag;
    input.modifiers = modifiers;
    return input;
}

// The point of the ground, y = 0, that shows at a pixel.
template <class T> dvec3 get_ground_point(const Camera<T>& camera, const V2<T>& pixel) {
    const dvec3 a = get_point_at_pixel(camera, pixel, 1), b = get_point_at_pixel(camera, pixel, 30);
    return a + (b - a) * (a.y / (a.y - b.y));
}
