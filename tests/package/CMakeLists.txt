function(add_consumer_test name way glm_directory)
    add_test(NAME package.${name} COMMAND ${CMAKE_COMMAND} -DWAY=${way} -DCOMPILER=${CMAKE_CXX_COMPILER} -DGLM_DIR=${glm_directory}
        -DGENERATOR=${CMAKE_GENERATOR} -P ${CMAKE_CURRENT_SOURCE_DIR}/consume.cmake)
endfunction()

find_path(GLM_HEADERS glm/glm.hpp)
find_program(MESON meson)
if(glm_DIR AND GLM_HEADERS)
    foreach(way find_package FetchContent add_subdirectory copied pkg-config)
        add_consumer_test(${way} ${way} ${glm_DIR})
    endforeach()

    # A glm with the one target that Conan's header-only package has
    file(CONFIGURE OUTPUT header-only/glm-config.cmake @ONLY CONTENT [[
add_library(glm::glm-header-only INTERFACE IMPORTED)
target_include_directories(glm::glm-header-only INTERFACE "@GLM_HEADERS@")
]])
    foreach(way find_package add_subdirectory)
        add_consumer_test(${way}.header-only ${way} ${CMAKE_CURRENT_BINARY_DIR}/header-only)
    endforeach()
else()
    add_missing_test(package "an installed glm")
endif()
if(glm_DIR AND MESON)
    add_consumer_test(meson meson ${glm_DIR})
else()
    add_missing_test(package.meson "Meson and an installed glm")
endif()

# Compiles diagnostics.cpp with the given flags. The compiler must print `expected`, and at most one error.
function(add_diagnostic_test name expected)
    add_test(NAME package.${name} COMMAND ${CMAKE_CXX_COMPILER} -std=c++23 -fsyntax-only -I${PROJECT_SOURCE_DIR}/include
        ${ARGN} -idirafter ${GLM_HEADERS} ${CMAKE_CURRENT_SOURCE_DIR}/diagnostics.cpp)
    set_tests_properties(package.${name} PROPERTIES
        PASS_REGULAR_EXPRESSION "${expected}" FAIL_REGULAR_EXPRESSION "error: .*error: ")
endfunction()

if(GLM_HEADERS AND NOT MSVC)
    foreach(standard 17 20)
        add_diagnostic_test(c++${standard} "error: .?eyepoint needs C[+][+]23" -std=c++${standard})
    endforeach()
    file(CONFIGURE OUTPUT glm-0.9.8/glm/glm.hpp CONTENT "#define GLM_VERSION 98\n")
    add_diagnostic_test(glm-0.9.8 "error: .?eyepoint needs glm 0.9.9.1" -I${CMAKE_CURRENT_BINARY_DIR}/glm-0.9.8)
    file(CONFIGURE OUTPUT glm-1.0.0/glm/glm.hpp CONTENT "#define GLM_VERSION 1000\n#define GLM_VERSION_MAJOR 1
#define GLM_VERSION_MINOR 0\n#define GLM_VERSION_PATCH 0\n")
    add_diagnostic_test(glm-1.0.0 "error: .?eyepoint needs glm 1.0.1" -I${CMAKE_CURRENT_BINARY_DIR}/glm-1.0.0
        -DGLM_FORCE_QUAT_DATA_XYZW)
    add_diagnostic_test(angle-without-unit "error: .*deg[(]45[)] or rad[(]" -DANGLE_WITHOUT_UNIT)
    add_diagnostic_test(move-by-vector "error: .*call move_axes" -DMOVE_BY_VECTOR)
    add_diagnostic_test(show-double-corners "error: .*Viewerd" "-DVIEWER_CALL=show({utm, utm + 9.0})")
    add_diagnostic_test(fit-double-center "error: .*Viewerd" "-DVIEWER_CALL=fit({utm, 9})")
    add_diagnostic_test(show-double-box "error: .*Viewerd" "-DVIEWER_CALL=show(eyepoint::Boxd{utm, utm})")
    add_diagnostic_test(discarded-copy "warning: ignoring return value" -DDISCARDED_COPY)
endif()
