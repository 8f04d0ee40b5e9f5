#include <eyepoint/camera.hpp>

int main() {
    eyepoint::Camera camera({0, 0, 5}, {0, 0, 0});
    camera.move(eyepoint::Direction::forward);
    camera.update(1);
    return camera.view()[3][2] == -2.5f ? 0 : 1;
}
