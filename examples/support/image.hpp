// An RGB image in memory, which can be written to a PNG file.
#pragma once

#include <glm/glm.hpp>

#include <cstdint>
#include <vector>

class Image {
public:
    Image(int width, int height) : width_(width), height_(height), bytes_(get_byte_offset(0, height)) {}

    // Rows run from the top. Colours are 0..1, as the screen shows them.
    void set_pixel(int x, int y, const glm::vec3& colour);
    std::uint8_t* row(int y) { return &bytes_[get_byte_offset(0, y)]; }

    // Prints the outcome, and returns an exit code.
    int write_png(const char* path) const;

private:
    std::size_t get_byte_offset(int x, int y) const {
        return 3 * (std::size_t(y) * std::size_t(width_) + std::size_t(x));
    }

    int width_, height_;
    std::vector<std::uint8_t> bytes_;
};
