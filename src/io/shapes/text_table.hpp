#pragma once

#include "base/function_ref.hpp"

#include <optional>
#include <string_view>
#include <vector>

// Lines of numbers, as people and spreadsheets write them.
namespace hachure::table {

/// Calls `visit` with each line that holds something, less its comment, and its number.
void forEachLine(std::string_view letters,
                 FunctionRef<void(std::string_view line, int number)> visit);

/// With `decimalComma`, a comma between two digits is part of a number; any other comma separates.
void splitFields(std::string_view line, bool decimalComma, std::vector<std::string_view>& fields);

/// With a decimal point or comma.
std::optional<double> numberIn(std::string_view field);

/// Throws Error for (5), which is how spreadsheets write -5. `field` is a part of `line`.
void requireUnbracketed(std::string_view field, std::string_view line);

/// Whether it is meant as a number, even if it is not a usable one.
bool isNumeric(std::string_view field);

/// Commas are decimal if something else parts the numbers, as in `1,5;2` or `1,5 2,5`.
bool hasDecimalCommas(std::string_view letters);

} // namespace hachure::table
