// Mistakes that the compiler must explain. Each macro selects one.
#include <eyepoint/camera.hpp>
#ifdef VIEWER_CALL
#include <eyepoint/viewer.hpp>
#endif

int main() {
    eyepoint::Cameraf camera;
#ifdef ANGLE_WITHOUT_UNIT
    camera.set_fov(45.0f);
#elifdef MOVE_BY_VECTOR
    camera.move(camera.front());
#elifdef DISCARDED_COPY
    camera.clip_space().reversed();
#elifdef VIEWER_CALL
    const glm::dvec3 utm(500000, 0, 5400000);
    eyepoint::Viewerf().VIEWER_CALL;
#endif
    camera.update(1);
}
