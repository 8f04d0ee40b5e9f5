// What a change that the user makes to a viewer's camera means.
#pragma once

#include "../../transition.hpp"

namespace eyepoint::detail {

// Whether `after` is another view, as one that was loaded or assigned. A new position alone is a move.
template <class T> bool is_view_replaced(const Camera<T>& before, const Camera<T>& after) {
    return !have_same_orientation(before, after) || before.focus() != after.focus() ||
           (before.position() != after.position() && after.is_focus_current());
}

// Whether the camera is at the same position, with the same focus.
template <class T> bool have_same_position_and_focus(const Camera<T>& a, const Camera<T>& b) {
    return a.position() == b.position() && a.focus() == b.focus();
}

// Whether the two frame the same things, apart from their viewports and clip planes.
template <class T> bool have_same_framing(const Camera<T>& a, const Camera<T>& b) {
    return have_same_position_and_focus(a, b) && have_same_orientation(a, b) &&
           have_same_intrinsics(a.lens(), b.lens()) && a.lens().height() == b.lens().height();
}

} // namespace eyepoint::detail
