# Fails if a header includes one of a later layer. The layers are those of docs/architecture.md, first to last.
set(layers
    "camera[.]hpp"
    "detail/math/"
    "(bounds|frustum|screen)[.]hpp|detail/camera/"
    "(views|shadows|framing)[.]hpp|shader[.]|detail/shader_sources"
    "(interop|text|format)[.]hpp|detail/serialization/"
    "(orbit|follow)[.]hpp|detail/(orbit|follow)/"
    "(transition|path)[.]hpp|detail/animation/"
    "input[.]hpp|input/|detail/input/"
    "(glfw|sdl|imgui)[.]hpp|detail/platform/"
    "viewer[.]hpp|detail/viewer/"
    "batch[.]hpp|detail/simd/")

function(get_layer_index header result)
    set(index 0)
    foreach(layer IN LISTS layers)
        if(header MATCHES "^(${layer})")
            set(${result} ${index} PARENT_SCOPE)
            return()
        endif()
        math(EXPR index "${index} + 1")
    endforeach()
    message(FATAL_ERROR "${header} is in no layer")
endfunction()

set(root ${CMAKE_CURRENT_LIST_DIR}/../include/eyepoint)
file(GLOB_RECURSE headers RELATIVE ${root} ${root}/*.hpp)
foreach(header ${headers})
    get_layer_index(${header} own_index)
    cmake_path(GET header PARENT_PATH directory)
    file(STRINGS ${root}/${header} includes REGEX "^#include \"")
    list(TRANSFORM includes REPLACE "^#include \"([^\"]+)\".*" "\\1")
    foreach(included ${includes})
        cmake_path(APPEND directory ${included} OUTPUT_VARIABLE path)
        cmake_path(NORMAL_PATH path)
        get_layer_index(${path} included_index)
        if(included_index GREATER own_index)
            message(SEND_ERROR "${header} includes ${path}, which is in a later layer")
        endif()
    endforeach()
endforeach()
