#pragma once

#include "draw/strokes/drape.hpp"

// Each returns the visible strokes on the grid. Without an interval, a round one is chosen.
namespace hachure::hidden_lines {

std::vector<Polyline> contourStrokes(const Drape& drape, std::optional<double> interval);

/// Evenly spaced profiles that run across the picture.
std::vector<Polyline> ridgelineStrokes(const Drape& drape, int count);

/// Rows of strokes that run downhill from one contour to the next. They are `spacing` steps apart
/// on steep slopes that face away from the sun, and farther apart elsewhere.
std::vector<Polyline> hachureStrokes(const Drape& drape, std::optional<double> interval,
                                     double spacing, Vec3 towardSun, const Progress& progress);

} // namespace hachure::hidden_lines
