option(EYEPOINT_SYSTEM_TESTS "Also test windows, renderers, packaging and the docs" ${EYEPOINT_EXAMPLES})
option(EYEPOINT_NO_SKIPS "Fail a test that lacks a driver or a tool, in place of skipping it" OFF)
option(EYEPOINT_UNITY "Build the unit tests as a few large files, which is quicker from scratch" OFF)
set(EYEPOINT_CURRENT_IMGUI "" CACHE PATH "The directory of a newer imgui.h, beside its library's, to test with that too")

eyepoint_require(doctest doctest::doctest doctest/doctest v2.5.3)
find_package(Threads REQUIRED)

function(add_doctest_program name)
    add_executable(${name} ${ARGN})
    target_link_libraries(${name} PRIVATE eyepoint_strict doctest::doctest)
    target_compile_definitions(${name} PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS DOCTEST_CONFIG_NO_EXCEPTIONS_BUT_WITH_ALL_ASSERTS)
endfunction()

# A test that exits with 77 where the machine lacks what it needs.
function(add_skippable_test name)
    add_test(NAME ${name} COMMAND ${ARGN})
    set_tests_properties(${name} PROPERTIES TIMEOUT 120)
    if(NOT EYEPOINT_NO_SKIPS)
        set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
    endif()
endfunction()

# Stands in for a test that cannot be built here.
function(add_missing_test name needs)
    add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "needs ${needs}")
    if(EYEPOINT_NO_SKIPS)
        set_tests_properties(${name} PROPERTIES WILL_FAIL ON)
    else()
        set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION needs)
    endif()
endfunction()

# Compiles each of some headers as the only include of a file.
function(add_header_test name)
    list(TRANSFORM ARGN REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/include/eyepoint/\\1.hpp" OUTPUT_VARIABLE files)
    add_library(${name} INTERFACE)
    target_sources(${name} INTERFACE FILE_SET HEADERS BASE_DIRS ${PROJECT_SOURCE_DIR}/include FILES ${files})
    target_link_libraries(${name} INTERFACE eyepoint_strict)
    set_target_properties(${name} PROPERTIES VERIFY_INTERFACE_HEADER_SETS ON)
endfunction()
add_custom_target(verify_headers ALL)
add_dependencies(verify_headers all_verify_interface_header_sets)
add_header_test(headers camera bounds frustum screen views shadows framing shader interop text format orbit follow transition path input viewer batch)

add_test(NAME layers COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/layers.cmake)

# Each file is named after the header that it tests.
file(GLOB unit_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} unit/*.cpp)
list(REMOVE_ITEM unit_sources unit/main.cpp)
list(TRANSFORM unit_sources REPLACE "unit/(.+)[.]cpp" "\\1" OUTPUT_VARIABLE subjects)
add_doctest_program(unit unit/main.cpp ${unit_sources})
set_source_files_properties(unit/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_target_properties(unit PROPERTIES UNITY_BUILD ${EYEPOINT_UNITY} UNITY_BUILD_BATCH_SIZE 13)
foreach(subject ${subjects})
    add_test(NAME unit.${subject} COMMAND unit --source-file=*unit?${subject}.cpp)
    set_tests_properties(unit.${subject} PROPERTIES FAIL_REGULAR_EXPRESSION "test cases: +0 ")
endforeach()

foreach(program stress editing viewing simulated_user threads allocations)
    add_doctest_program(${program} stress/${program}.cpp)
    add_test(NAME ${program} COMMAND ${program})
endforeach()
target_link_libraries(threads PRIVATE Threads::Threads)

if(EYEPOINT_SYSTEM_TESTS)
    set(on_virtual_screen ${CMAKE_CURRENT_SOURCE_DIR}/window/on-virtual-screen)
    add_subdirectory(docs)
    add_subdirectory(package)
    add_subdirectory(render)
    add_subdirectory(window)
    add_skippable_test(web ${CMAKE_CURRENT_SOURCE_DIR}/web/run ${CMAKE_CURRENT_BINARY_DIR}/web)
    set_tests_properties(web PROPERTIES TIMEOUT 900 RUN_SERIAL ON) # at first, Emscripten builds its own libraries
endif()
