#include "io/shapes/text_table.hpp"

#include "base/error.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

namespace hachure::table {
namespace {

constexpr auto npos = std::string_view::npos;

constexpr auto separators = [] {
    std::array<bool, 256> marked{};
    for (const unsigned char letter : std::string_view("; \t\r()[]{}\"'")) marked[letter] = true;
    return marked;
}();

/// A spreadsheet's error, such as #N/A or #DIV/0!, is a missing number and no comment. Nor is
/// anything in quotes.
std::string_view withoutComment(std::string_view line) {
    std::size_t hash = line.find('#');
    if (hash == npos) return line;
    bool quoted = false;
    for (hash = 0; hash < line.size() && (quoted || line[hash] != '#'); ++hash) {
        quoted = quoted != (line[hash] == '"');
    }
    const std::string_view word = line.substr(hash, line.find_first_of(" \t,;", hash) - hash);
    const bool error = word == "#N/A" || word.ends_with('!') || word.ends_with('?');
    return error ? line : line.substr(0, hash);
}

/// What one line's commas look like, from the weakest evidence to the strongest.
enum class Commas : std::uint8_t { None, LikelyDecimal, LikelySeparators, Decimal };

Commas commasOf(std::string_view line, std::vector<std::string_view>& fields) {
    splitFields(line, true, fields);
    const std::size_t words = std::erase_if(fields, [](auto field) { return !isNumeric(field); });
    const auto withComma =
        std::ranges::count_if(fields, [](std::string_view field) { return field.contains(','); });
    if (withComma == 0 || (words > 0 && line.find_first_of(";\t\"") == npos)) return Commas::None;
    const bool bracketedPairs = line.find_first_of("([{") != npos && !line.contains(';');
    if (bracketedPairs ||
        !std::ranges::all_of(fields, [](auto f) { return numberIn(f).has_value(); })) {
        return Commas::LikelySeparators;
    }
    const bool countedPairs = withComma > 1 && parseNumber(fields[0]) == withComma;
    if (withComma < std::ssize(fields) && !countedPairs) {
        const bool othersSeparate =
            std::ranges::count(line, ',') > withComma && !line.contains('"');
        return othersSeparate ? Commas::LikelySeparators : Commas::Decimal;
    }
    return fields.size() == 2 ? Commas::LikelyDecimal : Commas::LikelySeparators;
}

} // namespace

void forEachLine(std::string_view letters, FunctionRef<void(std::string_view, int)> visit) {
    for (int number = 1; !letters.empty(); ++number) {
        const auto end = static_cast<std::size_t>(
            std::ranges::find_if(letters, [](char c) { return c == '\n' || c == '\r'; }) -
            letters.begin());
        const std::string_view line = withoutComment(letters.substr(0, end));
        if (line.find_first_not_of(",; \t") != npos) visit(line, number);
        letters.remove_prefix(
            std::min(letters.size(), end + (letters.substr(end, 2) == "\r\n" ? 2 : 1)));
    }
}

void splitFields(std::string_view line, bool decimalComma, std::vector<std::string_view>& fields) {
    const auto separates = [&](std::size_t i) {
        if (line[i] != ',') return separators[static_cast<unsigned char>(line[i])];
        return !decimalComma || i == 0 || i + 1 == line.size() || !isDigit(line[i - 1]) ||
               !isDigit(line[i + 1]);
    };
    fields.clear();
    for (std::size_t begin = 0, end = 0; begin < line.size(); begin = ++end) {
        while (end < line.size() && !separates(end)) ++end;
        if (end > begin) fields.push_back(line.substr(begin, end - begin));
    }
}

std::optional<double> numberIn(std::string_view field) {
    if (!field.contains(',')) return parseNumber(field);
    std::string pointed(field);
    std::ranges::replace(pointed, ',', '.');
    return parseNumber(pointed);
}

void requireUnbracketed(std::string_view field, std::string_view line) {
    const auto begin = static_cast<std::size_t>(field.data() - line.data());
    if (begin > 0 && line[begin - 1] == '(' && line.substr(begin + field.size()).starts_with(')')) {
        fail("\"({:.40})\" may be negative; write it with a minus sign or without brackets", field);
    }
}

bool isNumeric(std::string_view field) {
    const std::size_t first = field.find_first_not_of("+-.");
    if (first == npos) return false;
    const std::string word = isDigit(field[first]) ? "" : lowercase(field.substr(first));
    return word.empty() || word == "nan" || word == "inf" || word == "infinity";
}

bool hasDecimalCommas(std::string_view letters) {
    if (!letters.contains(',')) return false;
    Commas strongest = Commas::None;
    int lines = 0;
    std::vector<std::string_view> fields;
    forEachLine(letters, [&](std::string_view line, int /*number*/) {
        if (lines > 1000 || !line.contains(',')) return;
        ++lines;
        strongest = std::max(strongest, commasOf(line, fields));
    });
    return strongest == Commas::LikelyDecimal || strongest == Commas::Decimal;
}

} // namespace hachure::table
