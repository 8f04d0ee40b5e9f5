// The migration of a saved view of format 2 or 3. Their lines are a subset of the present format's.
#pragma once

#include "../../camera.hpp"

namespace eyepoint::detail {

// Releases 0.3 and 0.4 moved an automatic near plane in toward the scene's centre, as toward a focus. Where the
// present rule would clip more of the scene, the plane is fixed where it was.
template <class T> Result migrate_format_3(Camera<T>& camera) {
    const std::optional<Sphere<T>> scene = camera.scene();
    if (!scene || camera.lens().is_orthographic() || !camera.lens().has_automatic_near()) return {};
    const double distance = glm::distance(glm::dvec3(camera.position()), glm::dvec3(scene->center));
    const double old_near =
        glm::max<double>(get_subject_near(*scene, distance, camera.clip_space()), compute_precise_near(camera));
    constexpr double tolerance = 1e-4; // for rounding
    return old_near < double(camera.z_near()) * (1 - tolerance) ? camera.set_z_near(T(old_near)) : Result();
}

} // namespace eyepoint::detail
