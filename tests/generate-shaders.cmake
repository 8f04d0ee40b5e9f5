# Generates shader.hlsl, shader.wgsl and the C++ strings from shader.glsl: cmake -P tests/generate-shaders.cmake
# With -DCHECK=ON it writes nothing, and fails if one of them is stale.
cmake_minimum_required(VERSION 4.4)
include(${CMAKE_CURRENT_LIST_DIR}/translate-glsl.cmake)
set(directory ${CMAKE_CURRENT_LIST_DIR}/../include/eyepoint)

function(write_generated_file name content)
    if(NOT CHECK)
        file(WRITE ${directory}/${name} "${content}")
        return()
    endif()
    file(READ ${directory}/${name} present)
    if(NOT present STREQUAL content)
        message(SEND_ERROR "${name} is stale: run cmake -P tests/generate-shaders.cmake")
    endif()
endfunction()

# The first paragraph of the file is about GLSL alone.
file(READ ${directory}/shader.glsl glsl)
string(FIND "${glsl}" "\n\n" body_start)
string(SUBSTRING "${glsl}" ${body_start} -1 body)
set(notice "// Generated from shader.glsl by tests/generate-shaders.cmake. Do not edit.")

translate_to_hlsl("${body}" hlsl)
string(PREPEND hlsl "// eyepoint's camera functions, for HLSL.
// Declare the block as: cbuffer CameraBlock : register(b0) { EyepointCamera camera; };
${notice}")
write_generated_file(shader.hlsl "${hlsl}")

translate_to_wgsl("${body}" wgsl)
string(PREPEND wgsl "// eyepoint's camera functions, for WGSL.
// Declare the block as: @group(0) @binding(0) var<uniform> camera: EyepointCamera;
${notice}")
write_generated_file(shader.wgsl "${wgsl}")

write_generated_file(detail/shader_sources.hpp "${notice}
// clang-format off
#pragma once

namespace eyepoint::detail {

inline constexpr const char* glsl_text = R\"text(${glsl}#line 1
)text\";

inline constexpr const char* hlsl_text = R\"text(${hlsl}#line 1
)text\";

inline constexpr const char* wgsl_text = R\"text(${wgsl})text\";

} // namespace eyepoint::detail
")
