set(HACHURE_PEERS "" CACHE PATH "The prefix that holds OpenCV, Cairo and Embree")
find_path(HACHURE_OPENCV_HEADERS opencv2/imgproc.hpp HINTS "${HACHURE_PEERS}/include"
          PATH_SUFFIXES opencv4 REQUIRED)
find_path(HACHURE_CAIRO_HEADERS cairo.h HINTS "${HACHURE_PEERS}/include" PATH_SUFFIXES cairo REQUIRED)
find_path(HACHURE_EMBREE_HEADERS rtcore.h HINTS "${HACHURE_PEERS}/include" PATH_SUFFIXES embree4 REQUIRED)

add_library(hachure_bench STATIC bench.cpp)
target_link_libraries(hachure_bench PUBLIC hachure_base)
target_include_directories(hachure_bench PUBLIC . "${PROJECT_SOURCE_DIR}/tests")
target_include_directories(hachure_bench SYSTEM PUBLIC "${HACHURE_OPENCV_HEADERS}" "${HACHURE_CAIRO_HEADERS}"
                           "${HACHURE_EMBREE_HEADERS}")
foreach(peer opencv_core opencv_imgproc cairo embree4)
    find_library(HACHURE_${peer} ${peer} HINTS "${HACHURE_PEERS}/lib" REQUIRED)
    # As flags, so that CMake does not try to rank two prefixes that both hold oneTBB.
    get_filename_component(folder "${HACHURE_${peer}}" DIRECTORY)
    target_link_options(hachure_bench PUBLIC "LINKER:-rpath,${folder}" "LINKER:${HACHURE_${peer}}")
endforeach()
set_property(SOURCE bench.cpp PROPERTY COMPILE_DEFINITIONS
    HACHURE_BENCH_DIR="${CMAKE_CURRENT_SOURCE_DIR}" HACHURE_PROGRAM="$<TARGET_FILE:hachure>"
    HACHURE_AVX2_PROGRAM="$<TARGET_FILE:hachure_avx2>")

add_executable(hachure_avx2 EXCLUDE_FROM_ALL ../src/main.cpp held_to_avx2.cpp)
target_link_libraries(hachure_avx2 PRIVATE hachure_cli)

# A program for each NAME_bench.cpp, so that no peer's threads or memory disturb another's rows.
add_custom_target(benchmarks DEPENDS hachure hachure_avx2)
file(GLOB sources CONFIGURE_DEPENDS *_bench.cpp)
foreach(source IN LISTS sources)
    get_filename_component(name "${source}" NAME_WE)
    add_executable(${name} EXCLUDE_FROM_ALL "${source}")
    target_link_libraries(${name} PRIVATE hachure_bench hachure_editor)
    add_dependencies(benchmarks ${name})
endforeach()
