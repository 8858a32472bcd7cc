# Each folder is a library of all the sources in it. It may include only the folders it USES.
function(hachure_folder folder)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LIBRARIES")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.hpp)
    add_library(hachure_${folder} STATIC ${sources})
    set_target_properties(hachure_${folder} PROPERTIES LINKER_LANGUAGE CXX)
    list(TRANSFORM arg_USES PREPEND hachure_)
    target_link_libraries(hachure_${folder} PUBLIC hachure_options ${arg_USES} ${arg_LIBRARIES})
    hachure_compilation(hachure_${folder} ${folder})
endfunction()

hachure_folder(platform)
hachure_folder(base USES platform LIBRARIES glm::glm-header-only hwy::hwy TBB::tbb)
hachure_folder(fill USES base LIBRARIES GEOS::geos_c)
hachure_folder(text USES fill LIBRARIES harfbuzz::harfbuzz Fontconfig::Fontconfig ICU::uc)
hachure_folder(plot USES fill text)
hachure_folder(terrain USES fill)
hachure_folder(scene USES terrain)
hachure_folder(trace USES scene LIBRARIES OpenImageDenoise)
hachure_folder(draw USES scene plot)
hachure_folder(document USES trace draw)
# assimp exports a zip_open and a zip_close of its own, so libzip must come before it.
hachure_folder(io USES document LIBRARIES libzip::zip GDAL::GDAL ${HACHURE_PROJ} OpenEXR::OpenEXR assimp::assimp
                                          pugixml::pugixml nlohmann_json::nlohmann_json ZLIB::ZLIB ICU::uc)
target_include_directories(hachure_io SYSTEM PRIVATE "${HACHURE_CAIRO_HEADERS}")
target_link_libraries(hachure_io PUBLIC ${HACHURE_CAIRO})
target_link_libraries(hachure_io PUBLIC draco::draco meshoptimizer::meshoptimizer SQLite3::SQLite3)
hachure_folder(editor USES io)
hachure_folder(cli USES io LIBRARIES CLI11::CLI11)
hachure_folder(ui USES editor LIBRARIES glad::glad glfw imgui::imgui)

# At every start the dynamic linker searches the libraries in order for some 50,000 symbols. Those
# that define most of them are named first, GDAL's own dependencies included, which saves a sixth.
target_link_options(hachure_cli INTERFACE
    "LINKER:$<TARGET_FILE:GDAL::GDAL>,${HACHURE_XERCES},$<TARGET_FILE:GEOS::geos>,-lstdc++,${HACHURE_PROJ}")

target_include_directories(hachure_draw SYSTEM PUBLIC "${HACHURE_BOOST_HEADERS}")
set_property(SOURCE cli/arguments.cpp ui/layout/menu_bar.cpp PROPERTY
    COMPILE_DEFINITIONS HACHURE_VERSION="${PROJECT_VERSION}")

set_property(SOURCE ui/embedded.cpp PROPERTY COMPILE_DEFINITIONS
    HACHURE_FONT="${HACHURE_FONT}" HACHURE_BOLD_FONT="${HACHURE_BOLD_FONT}")

add_executable(hachure main.cpp)
target_link_libraries(hachure PRIVATE hachure_cli)
add_executable(hachure-window window_main.cpp)
target_link_libraries(hachure-window PRIVATE hachure_ui)
add_dependencies(hachure hachure-window)
