cmake_minimum_required(VERSION 3.29)
project(Hachure VERSION 0.2.0 LANGUAGES C CXX
        DESCRIPTION "Fill shapes, sculpt land, trace light and draw it for a pen plotter")

option(HACHURE_TESTS "Build the tests" ON)
option(HACHURE_BENCHMARKS "Build the benchmarks, which need OpenCV, Cairo and Embree" OFF)
option(HACHURE_WERROR "Treat warnings as errors" OFF)
option(HACHURE_UNITY "Compile the files of each directory as one unit" ON)
set(HACHURE_UNOPTIMISED tests CACHE STRING "Folders to compile without optimisation, for quick builds")

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

include(external/dependencies.cmake)

add_library(hachure_options INTERFACE)
target_include_directories(hachure_options INTERFACE "${PROJECT_SOURCE_DIR}/src")
target_compile_options(hachure_options INTERFACE
    -Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${HACHURE_WERROR}>:-Werror>
    # Exact predicates and watertight tests need every operation rounded as it is written.
    -ffp-contract=off -fno-math-errno)
# Vector code is compiled for the baseline, AVX2 and one AVX-512 level (or NEON).
target_compile_definitions(hachure_options INTERFACE
    "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SSE4|HWY_AVX3_DL|HWY_AVX3_ZEN4|HWY_AVX3_SPR|HWY_AVX10_2|HWY_ALL_SVE)")

# Nearly every file needs these headers, so they are precompiled, once for each optimisation level.
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
foreach(level optimised unoptimised)
    add_library(hachure_${level}_headers OBJECT EXCLUDE_FROM_ALL "${PROJECT_BINARY_DIR}/empty.cpp")
    target_link_libraries(hachure_${level}_headers PRIVATE hachure_options glm::glm-header-only)
    target_precompile_headers(hachure_${level}_headers PRIVATE
        <algorithm> <array> <atomic> <chrono> <cmath> <filesystem> <format> <functional> <map> <memory>
        <mutex> <numeric> <optional> <ranges> <set> <span> <string> <thread> <unordered_map> <variant>
        <vector> <glm/glm.hpp>)
endforeach()
target_compile_options(hachure_unoptimised_headers PRIVATE -O0)

# Sets how the target that holds one folder of sources is compiled.
function(hachure_compilation target folder)
    set(level optimised)
    if(folder IN_LIST HACHURE_UNOPTIMISED)
        set(level unoptimised)
        target_compile_options(${target} PRIVATE -O0)
    endif()
    if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
        target_precompile_headers(${target} REUSE_FROM hachure_${level}_headers)
    endif()

    # Most of a file's compile time goes into headers and templates that its neighbours use too, so
    # the files of one directory are compiled together, as a unity build.
    set_target_properties(${target} PROPERTIES
        UNITY_BUILD ${HACHURE_UNITY} UNITY_BUILD_MODE GROUP UNITY_BUILD_RELOCATABLE ON)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    foreach(source IN LISTS sources)
        # Highway includes a file again for each instruction set, so such a file must stand alone.
        file(STRINGS "${source}" dispatches REGEX "hwy/foreach_target.h")
        if(NOT dispatches)
            cmake_path(GET source PARENT_PATH directory)
            cmake_path(RELATIVE_PATH directory BASE_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
            string(MAKE_C_IDENTIFIER "${directory}" group)
            set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
        endif()
    endforeach()
endfunction()

add_subdirectory(src)
if(HACHURE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(HACHURE_BENCHMARKS)
    add_subdirectory(bench)
endif()
include(packaging/install.cmake)
