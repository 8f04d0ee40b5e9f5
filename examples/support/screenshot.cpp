// Saving what a window shows.
#include "image.hpp"
#include "opengl.hpp"

const char* find_screenshot_path(int argc, char** argv) {
    return argc >= 3 && std::string_view(argv[argc - 2]) == "--screenshot" ? argv[argc - 1] : nullptr;
}

int save_screenshot(const char* path, const glm::ivec2& size) {
    Image image(size.x, size.y);
    for (int y = 0; y < size.y; ++y) glReadPixels(0, size.y - 1 - y, size.x, 1, GL_RGB, GL_UNSIGNED_BYTE, image.row(y));
    return image.write_png(path);
}
