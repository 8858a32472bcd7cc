#pragma once

#include "ui/panel.hpp"

namespace hachure {

std::unique_ptr<Panel> readingDialog();
std::unique_ptr<Panel> measuresDialog();
std::unique_ptr<Panel> gridCommands();
std::unique_ptr<Panel> exportDialog();
std::unique_ptr<Panel> exportReportDialog();

} // namespace hachure
