#pragma once

#include "plot/color_style.hpp"

namespace hachure {

class Workspace;

/// A page of a standard size. It takes the place of a file's own, which has no margin.
void choosePage(PlotSettings& settings, std::string_view name);

/// Gives each fill colour a style whose angle is as far from the others' as can be.
void spreadAngles(Pens& pens, const std::vector<ColorStyle>& fills);

/// Moves the camera along its line of sight until the objects fill the page.
void fitCameraToPage(Workspace& workspace);

} // namespace hachure
