#pragma once

#include "cli/command.hpp"

namespace hachure {

/// Copies the options that were on the command line from `flags` to `target`, which is the same
/// table over other settings, such as a document's. The rest of `target` stays as it is.
void applyGiven(const Call& call, const Parameters& flags, const Parameters& target);

/// Unless `used`, warns of each of these options that was given: it has no effect without `needed`.
void warnIfIdle(const Call& call, std::initializer_list<std::string_view> options, bool used,
                std::string_view needed);

} // namespace hachure
