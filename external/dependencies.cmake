macro(hachure_find package)
    find_package(${package} ${ARGN} CONFIG QUIET)
    if(NOT ${package}_FOUND)
        message(FATAL_ERROR "${package} was not found. ./run installs every dependency and builds; "
                            "external/environment.yml lists them.")
    endif()
endmacro()

set(OpenGL_GL_PREFERENCE GLVND)
foreach(package glm hwy TBB GEOS OpenImageDenoise GDAL OpenEXR assimp pugixml nlohmann_json
                draco meshoptimizer libzip CLI11 glfw3 glad imgui)
    hachure_find(${package})
endforeach()
find_package(ZLIB REQUIRED)
find_package(Fontconfig REQUIRED)
hachure_find(harfbuzz)
# The CMake package of PROJ would also look for the headers of SQLite, libtiff and curl.
find_library(HACHURE_PROJ proj REQUIRED)
find_library(HACHURE_CAIRO cairo REQUIRED)
find_path(HACHURE_CAIRO_HEADERS cairo-pdf.h PATH_SUFFIXES cairo REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(SQLite3 REQUIRED)
if(HACHURE_TESTS)
    hachure_find(Catch2 3)
endif()

find_path(HACHURE_BOOST_HEADERS boost/multiprecision/cpp_int.hpp REQUIRED)
find_file(HACHURE_FONT Ubuntu-R.ttf PATH_SUFFIXES fonts share/fonts/truetype/ubuntu REQUIRED)
find_file(HACHURE_BOLD_FONT Ubuntu-M.ttf PATH_SUFFIXES fonts share/fonts/truetype/ubuntu REQUIRED)
