#pragma once

#include "cli/command.hpp"
#include "fill/shape.hpp"
#include "plot/plot_settings.hpp"

#include <span>

// What `fill` says of options that change nothing. The shapes have their final styles.
namespace hachure {

void warnOfIdleStyle(const Call& call, std::span<const Shape> shapes);
void warnOfIdlePens(const Call& call, std::span<const Shape> shapes, const PlotSettings& settings);

/// Lets a style name a layer, and warns of each that fits no fill.
void matchStyles(const Call& call, std::span<const Shape> shapes, Pens& pens);

} // namespace hachure
