#include "base/freed_memory.hpp"
#include "cli/command_line.hpp"
#include "ui/application.hpp"

int main(int count, char** arguments) {
    hachure::keepFreedMemory();
    return hachure::runCommandLine(count, arguments,
                                   [](const auto& files) { hachure::runApplication(files); });
}
