#include "cli/command_line.hpp"
#include "platform/memory.hpp"
#include "platform/process.hpp"

#include <cstdio>
#include <cstdlib>

// The window is a program of its own, so that the commands load no OpenGL library.
int main(int argc, char** argv) {
    hachure::keepFreedMemory();
    const int status = hachure::runCommandLine(argc, argv, [](const auto& files) {
        hachure::replaceProcess(hachure::executablePath().replace_filename("hachure-window"),
                                files);
    });
    // All files are closed by now, and tearing down GDAL and PROJ would only waste milliseconds.
    std::fflush(nullptr);
    std::_Exit(status);
}
