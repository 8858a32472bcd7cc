#pragma once

#include "base/progress.hpp"
#include "draw/visibility/faces.hpp"

namespace hachure::hidden_lines {

/// Where faces of different parts pierce or touch within the frame, whether anything hides that or
/// not. Throws Error past the limit on strokes.
std::vector<Segment> allContacts(const Model& model, const Faces& faces, const Progress& progress);

} // namespace hachure::hidden_lines
