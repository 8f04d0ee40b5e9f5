// What must hold for any text at all. The unit tests feed it seeded mutations, and fuzz_text.cpp libFuzzer's.
#pragma once

#include <eyepoint/detail/math/validation.hpp>
#include <eyepoint/text.hpp>

// An error has a cause and changes nothing. Anything else gives finite matrices, and can be saved and loaded again.
template <class T> bool satisfies_load_invariants(std::string_view text) {
    const eyepoint::Camera<T> before({1, 2, 3}, {0, 0, 0});
    eyepoint::Camera<T> camera = before, again;
    const eyepoint::Result result = from_string(camera, text);
    if (!result) return *result.message() != 0 && camera == before;
    return eyepoint::detail::is_finite(camera.view_projection()) &&
           eyepoint::detail::is_finite(camera.inverse_view_projection()) && from_string(again, to_string(camera)) &&
           again.position() == camera.position() && again.lens() == camera.lens() && again.focus() == camera.focus() &&
           again.scene_bounds() == camera.scene_bounds();
}
