#pragma once

#include "draw/visibility/sight.hpp"

// On the grid.
namespace hachure::hidden_lines {

/// The visible parts of silhouettes, borders and creases, and the lines where faces pierce.
std::vector<Segment> visibleEdges(const Sight& sight);

/// Those within the frame, whether anything hides them or not, but for where a mesh pierces itself.
std::vector<Segment> allEdges(const Model& model, const Lens& lens, const Progress& progress);

} // namespace hachure::hidden_lines
