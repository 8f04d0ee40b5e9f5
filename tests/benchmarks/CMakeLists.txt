set(BENCHMARK_ENABLE_TESTING OFF CACHE BOOL "")
eyepoint_require(benchmark benchmark::benchmark google/benchmark v1.10.0)

add_executable(benchmarks main.cpp frame.cpp arrays.cpp scenes.cpp picking.cpp)
target_link_libraries(benchmarks PRIVATE eyepoint_strict benchmark::benchmark)

# The peers are optional.
find_path(CGLM_INCLUDE_DIR cglm/cglm.h)
if(CGLM_INCLUDE_DIR)
    target_sources(benchmarks PRIVATE cglm.cpp)
    target_include_directories(benchmarks SYSTEM PRIVATE ${CGLM_INCLUDE_DIR})
endif()
find_library(FILAMENT_LIBRARY filament)
find_path(FILAMENT_INCLUDE_DIR filament/Frustum.h PATH_SUFFIXES filament-1.9)
if(FILAMENT_LIBRARY AND FILAMENT_INCLUDE_DIR)
    target_include_directories(benchmarks SYSTEM PRIVATE ${FILAMENT_INCLUDE_DIR})
    target_sources(benchmarks PRIVATE filament.cpp)
    target_link_libraries(benchmarks PRIVATE ${FILAMENT_LIBRARY})
endif()
