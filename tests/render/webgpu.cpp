// The WGSL functions on Chromium's WebGPU. tests/web/webgpu.mjs draws what this program writes to its directory.
#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include "function_backend.hpp"

#include <doctest/doctest.h>

#include <cstdlib>
#include <filesystem>
#include <format>
#include <fstream>

namespace {
std::vector<glm::vec4> draw_functions(std::span<const FunctionDraw> draws) {
    std::ofstream("shader.wgsl") << std::ifstream(MANUAL_DIRECTORY "/shaders/including_the_functions.wgsl").rdbuf()
                                 << std::ifstream(FUNCTIONS_WGSL).rdbuf() << eyepoint::wgsl_source;
    std::ofstream("draws.bin", std::ios::binary)
        .write(reinterpret_cast<const char*>(draws.data()), std::streamsize(draws.size_bytes()));
    const std::string command = std::format("node webgpu.mjs {} {}", function_image_width, function_image_height);
    // NOLINTNEXTLINE(bugprone-command-processor, concurrency-mt-unsafe): the command is a constant
    if (std::system(command.c_str()) != 0) return {};

    const std::size_t byte_count = std::filesystem::file_size("pixels.bin");
    std::vector<glm::vec4> pixels(byte_count / sizeof(glm::vec4));
    std::ifstream("pixels.bin", std::ios::binary)
        .read(reinterpret_cast<char*>(pixels.data()), std::streamsize(byte_count));
    return pixels;
}
} // namespace

std::vector<FunctionBackend> get_function_backends() {
    return {{"WGSL on WebGPU", FunctionBackend::DepthRange::zero_to_one, 1, draw_functions}};
}
