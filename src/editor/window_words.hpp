#pragma once

#include <string>

namespace hachure {

/// Messages that the commands share name options by their flags. This puts in their labels.
std::string inWindowWords(std::string message);

} // namespace hachure
