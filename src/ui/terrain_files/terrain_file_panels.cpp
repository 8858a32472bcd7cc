#include "ui/terrain_files/dialogs.hpp"

namespace hachure {

Panels terrainFilePanels() {
    Panels panels;
    for (const auto make :
         {readingDialog, measuresDialog, gridCommands, exportDialog, exportReportDialog}) {
        panels.push_back(make());
    }
    return panels;
}

} // namespace hachure
