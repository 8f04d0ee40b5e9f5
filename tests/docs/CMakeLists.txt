# A block with main() is a program, and must print what its comment says.
set(programs ${manual_blocks})
list(FILTER programs INCLUDE REGEX "[.]cpp$")
foreach(program ${programs})
    string(REGEX REPLACE "[.]cpp$" "" name ${program})
    string(MAKE_C_IDENTIFIER ${name} name)
    add_executable(${name} ${manual_directory}/${program})
    target_link_libraries(${name} PRIVATE eyepoint_strict)
    target_compile_options(${name} PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
    add_test(NAME docs.${name} COMMAND ${name})
    file(READ ${manual_directory}/${program} text)
    string(REGEX MATCH "// prints ([^\n]*)" comment "${text}")
    set_tests_properties(docs.${name} PROPERTIES PASS_REGULAR_EXPRESSION "^${CMAKE_MATCH_1}[\r\n]*$")
endforeach()

# Each other block must be named by a test, here or in ../render.
list(FILTER manual_blocks EXCLUDE REGEX "[.]cpp$")
add_test(NAME docs.all_blocks_tested COMMAND ${CMAKE_COMMAND} "-DBLOCKS=${manual_blocks}"
    -P ${CMAKE_CURRENT_SOURCE_DIR}/check-coverage.cmake)

if(NOT TARGET example_imgui OR NOT HAS_SDL_EXAMPLE)
    add_missing_test(docs.recipes "libepoxy, SDL2 and Dear ImGui")
    return()
endif()
find_package(SDL2 CONFIG REQUIRED)

add_library(recipe_options INTERFACE)
target_link_libraries(recipe_options INTERFACE doctest_options example_window)
target_include_directories(recipe_options SYSTEM INTERFACE ${manual_directory})
target_compile_options(recipe_options INTERFACE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)

add_executable(recipes ../unit/main.cpp instantiations.cpp
    basics.cpp games.cpp interop.cpp picking.cpp rendering.cpp viewer.cpp)
target_link_libraries(recipes PRIVATE recipe_options)
set_source_files_properties(../unit/main.cpp instantiations.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_target_properties(recipes PROPERTIES UNITY_BUILD ${EYEPOINT_UNITY})
add_test(NAME docs.recipes COMMAND recipes)

add_library(window_recipes OBJECT window_recipes.cpp)
target_link_libraries(window_recipes PRIVATE recipe_options SDL2::SDL2 example_imgui)
if(EYEPOINT_CURRENT_IMGUI)
    configure_file(${EYEPOINT_CURRENT_IMGUI}/imgui.h current/imgui.h COPYONLY)
    configure_file(${EYEPOINT_CURRENT_IMGUI}/imconfig.h current/imconfig.h COPYONLY)
    add_library(current_imgui_recipes OBJECT window_recipes.cpp)
    target_link_libraries(current_imgui_recipes PRIVATE recipe_options SDL2::SDL2)
    target_include_directories(current_imgui_recipes SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/current)
endif()
