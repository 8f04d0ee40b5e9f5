// Mistakes that the compiler must explain. Each macro selects one.
#include <eyepoint/camera.hpp>

int main() {
    eyepoint::Cameraf camera;
#ifdef ANGLE_WITHOUT_UNIT
    camera.set_fov(45.0f);
#elifdef MOVE_BY_VECTOR
    camera.move(camera.front());
#elifdef DISCARDED_COPY
    camera.clip_space().reversed();
#endif
    camera.update(1);
}
