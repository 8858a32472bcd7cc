#pragma once

#include "draw/visibility/stacking.hpp"

namespace hachure::hidden_lines {

/// The faces of which nothing shows in the cell, as far as that can be told without cutting them.
Slots hiddenBySheets(const Cell& cell, std::span<const Entry> entries,
                     std::span<const Face* const> faces, const Stacking& stacking, Cutter& cutter);

} // namespace hachure::hidden_lines
