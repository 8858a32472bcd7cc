#pragma once

#include "draw/model/surface.hpp"

// The stages of stitching. No result depends on the number of threads.
namespace hachure::hidden_lines {

/// Keeps the first of each set of vertices that lie in one place.
void weldEqualVertices(Surface& surface);

/// Sets `twins`, and `shells` to Open or Absent.
void findTwins(Surface& surface);

/// Closes seams whose two banks were rounded differently. Returns whether there were any.
bool weldSeams(Surface& surface);

/// Our own solids never pass through themselves. A mesh from a file may, and turn inside out.
enum class Soundness : std::uint8_t { Known, Unknown };

/// Winds each connected shell one way, and then tells inside from outside by its volume's sign. A
/// shell that might show its inside counts as open.
void findShells(Surface& surface, Soundness soundness);

} // namespace hachure::hidden_lines
