cmake_minimum_required(VERSION 4.4)
project(eyepoint VERSION 0.5.0 LANGUAGES CXX DESCRIPTION "A header-only camera for C++23 and glm")

# Meson runs CMake on a subproject's own folder, and defines this variable.
set(is_top_level ${PROJECT_IS_TOP_LEVEL})
if(MESON_PS_LOADED)
    set(is_top_level OFF)
endif()

option(EYEPOINT_TESTS "Build the tests" ${is_top_level})
option(EYEPOINT_EXAMPLES "Build the examples" ${is_top_level})
option(EYEPOINT_BENCHMARKS "Build the benchmarks" OFF)
option(EYEPOINT_WERROR "Make warnings errors in the tests, examples and benchmarks" OFF)
option(EYEPOINT_INSTALL "Install the headers, the CMake package and a pkg-config file" ${is_top_level})

include(FetchContent)
include(GNUInstallDirs)

# Takes the parent project's copy of a package, else an installed one, else a pinned release.
macro(eyepoint_require package target repository release)
    if(NOT TARGET ${target})
        FetchContent_Declare(${package} GIT_REPOSITORY https://github.com/${repository}.git GIT_TAG ${release}
            SYSTEM EXCLUDE_FROM_ALL FIND_PACKAGE_ARGS CONFIG)
        FetchContent_MakeAvailable(${package})
    endif()
endmacro()

# In glm 1.0, glm::glm is a compiled library, and Conan's header-only package lacks it. Older releases have only that.
if(NOT TARGET glm::glm-header-only AND NOT TARGET glm::glm)
    # A cache entry, because glm's own option() ignores a plain variable. A parent project's choice stays.
    option(GLM_BUILD_LIBRARY "Build glm as a compiled library, which eyepoint does not need" OFF)
    eyepoint_require(glm glm::glm g-truc/glm 1.0.3)
endif()
set(glm_target glm::glm)
if(TARGET glm::glm-header-only)
    set(glm_target glm::glm-header-only)
endif()

add_library(eyepoint INTERFACE)
add_library(eyepoint::eyepoint ALIAS eyepoint)
target_compile_features(eyepoint INTERFACE cxx_std_23)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS include/*.hpp include/*.glsl include/*.hlsl include/*.wgsl)
target_sources(eyepoint INTERFACE FILE_SET HEADERS BASE_DIRS include FILES ${headers})
target_include_directories(eyepoint INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>) # Meson reads no file sets
# An installed eyepoint chooses again, for its user's glm.
target_link_libraries(eyepoint INTERFACE $<BUILD_INTERFACE:${glm_target}>
    $<INSTALL_INTERFACE:$<IF:$<TARGET_EXISTS:glm::glm-header-only>,glm::glm-header-only,glm::glm>>)

if(EYEPOINT_INSTALL)
    include(CMakePackageConfigHelpers)
    write_basic_package_version_file(eyepoint-config-version.cmake COMPATIBILITY SemanticVersion ARCH_INDEPENDENT)
    file(WRITE ${PROJECT_BINARY_DIR}/eyepoint-config.cmake [[
if(CMAKE_VERSION VERSION_LESS 4.4)
    set(eyepoint_FOUND FALSE)
    set(eyepoint_NOT_FOUND_MESSAGE "eyepoint needs CMake 4.4 or later.")
    return()
endif()
include(CMakeFindDependencyMacro)
if(NOT TARGET glm::glm-header-only AND NOT TARGET glm::glm)
    find_dependency(glm CONFIG)
endif()
include("${CMAKE_CURRENT_LIST_DIR}/eyepoint-targets.cmake")
]])
    set(package_directory ${CMAKE_INSTALL_DATADIR}/cmake/eyepoint)
    install(FILES LICENSE TYPE DOC)
    install(TARGETS eyepoint EXPORT eyepoint-targets FILE_SET HEADERS)
    install(EXPORT eyepoint-targets NAMESPACE eyepoint:: DESTINATION ${package_directory})
    install(FILES ${PROJECT_BINARY_DIR}/eyepoint-config.cmake ${PROJECT_BINARY_DIR}/eyepoint-config-version.cmake
        DESTINATION ${package_directory})

    # Relative to its own folder, so that it follows --prefix. It requires nothing: not every glm has such a file.
    file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    file(CONFIGURE OUTPUT eyepoint.pc @ONLY CONTENT [[
Name: eyepoint
Description: @PROJECT_DESCRIPTION@
Version: @PROJECT_VERSION@
Cflags: -I${pcfiledir}/@to_headers@
]])
    install(FILES ${PROJECT_BINARY_DIR}/eyepoint.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)
endif()

if(is_top_level)
    set(CMAKE_CXX_STANDARD 23)
    set(CMAKE_CXX_EXTENSIONS OFF)
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
endif()

# Our own programs link this in place of eyepoint::eyepoint, so that a fetched package does not get the warnings.
if(EYEPOINT_EXAMPLES OR EYEPOINT_TESTS OR EYEPOINT_BENCHMARKS)
    add_library(eyepoint_strict INTERFACE)
    target_link_libraries(eyepoint_strict INTERFACE eyepoint)
    if(NOT MSVC)
        target_compile_options(eyepoint_strict INTERFACE -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wdouble-promotion
            $<$<BOOL:${EYEPOINT_WERROR}>:-Werror>)
    endif()
endif()
if(EYEPOINT_EXAMPLES)
    add_subdirectory(examples)
endif()
if(EYEPOINT_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(EYEPOINT_BENCHMARKS)
    add_subdirectory(tests/benchmarks)
endif()
