#pragma once

#include "draw/strokes/hatch_lines.hpp"
#include "draw/strokes/tone_hatching.hpp"

namespace hachure::hidden_lines {

/// Those of `links` that cross no visible edge, and stay where one of their two lines would be
/// drawn. A link may cut a bay there that is a thirty-second of the spacing deep.
std::vector<HatchLink> soundLinks(std::span<const HatchLink> links, const Sight& sight,
                                  const Sunlight& sun, const ToneHatching& hatching,
                                  const Progress& progress);

} // namespace hachure::hidden_lines
