#include "base/text.hpp"

#include <charconv>
#include <cmath>

namespace hachure {

std::string formatArguments(std::string_view pattern, std::format_args arguments) {
    return std::vformat(pattern, arguments);
}

std::string lowercase(std::string_view letters) {
    std::string lower(letters);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    }
    return lower;
}

std::string_view trimmed(std::string_view letters) {
    constexpr std::string_view blanks = " \t\r\n";
    const std::size_t first = letters.find_first_not_of(blanks);
    if (first == std::string_view::npos) return {};
    return letters.substr(first, letters.find_last_not_of(blanks) - first + 1);
}

std::vector<std::string_view> split(std::string_view letters, std::string_view separators) {
    std::vector<std::string_view> parts;
    while (true) {
        const std::size_t end = letters.find_first_of(separators);
        parts.push_back(trimmed(letters.substr(0, end)));
        if (end == std::string_view::npos) return parts;
        letters.remove_prefix(end + 1);
    }
}

std::string alternatives(const std::vector<std::string_view>& names) {
    std::string list;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (i > 0) list += i + 1 == names.size() ? " or " : ", ";
        list += names[i];
    }
    return list;
}

std::optional<double> parseNumber(std::string_view letters) {
    letters = trimmed(letters);
    if (letters.starts_with('+')) letters.remove_prefix(1);
    double number = 0;
    const auto [end, error] = std::from_chars(letters.begin(), letters.end(), number);
    if (error != std::errc{} || end != letters.end() || !std::isfinite(number)) return std::nullopt;
    return number;
}

std::string capitalised(std::string_view letters) {
    std::string words(letters);
    if (!words.empty() && words[0] >= 'a' && words[0] <= 'z') words[0] -= 'a' - 'A';
    return words;
}

} // namespace hachure
