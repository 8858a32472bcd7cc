#pragma once

#include "cli/command.hpp"
#include "document/document.hpp"

// What render and draw share.
namespace hachure {

/// Throws Error for flat shapes and pictures, naming the command that takes them.
Document readSceneInput(const Call& call, std::string_view command);

/// Throws UsageError unless the second angle is an elevation.
void requireSunAngles(Vec2 azimuthAndElevation);

} // namespace hachure
