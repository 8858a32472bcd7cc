#pragma once

#include "draw/visibility/cell_solver.hpp"

namespace hachure::hidden_lines {

/// Shares the picture's cells among the threads, and sets `result.partlyHidden`. The findings are
/// in an order that does not depend on the threads.
std::vector<Findings> searchCells(Visibility& result, Progress& progress, Interval share);

} // namespace hachure::hidden_lines
