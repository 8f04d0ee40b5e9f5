// The definitions for the manual's `extern template` declarations, and the same in double.
#include <eyepoint/follow.hpp>
#include <eyepoint/frustum.hpp>
#include <eyepoint/viewer.hpp>

template struct eyepoint::Lens<float>;
template class eyepoint::Camera<float>;
template class eyepoint::Frustum<float>;
template class eyepoint::Orbit<float>;
template class eyepoint::Follow<float>;
template class eyepoint::Transition<float>;
template class eyepoint::Viewer<float>;

template struct eyepoint::Lens<double>;
template class eyepoint::Camera<double>;
template class eyepoint::Frustum<double>;
template class eyepoint::Orbit<double>;
template class eyepoint::Follow<double>;
template class eyepoint::Transition<double>;
template class eyepoint::Viewer<double>;
