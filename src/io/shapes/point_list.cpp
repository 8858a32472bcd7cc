#include "base/error.hpp"
#include "io/shapes/readers.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>
#include <span>

namespace hachure {
namespace {

constexpr std::string_view blanks = " \t\r";
constexpr std::string_view brackets = "()[]{}\"'";
constexpr std::string_view typesetMinus = "\u2212"; ///< As pasted from a book or a web page.
constexpr auto npos = std::string_view::npos;

/// A spreadsheet's error, such as #N/A or #DIV/0!, is a missing number and no comment.
std::string_view withoutComment(std::string_view line) {
    const std::size_t hash = line.find('#');
    if (hash == npos) return line;
    const std::string_view word = line.substr(hash, line.find_first_of(" \t,;", hash) - hash);
    const bool error = word == "#N/A" || word.ends_with('!') || word.ends_with('?');
    return error ? line : line.substr(0, hash);
}

/// Calls `visit` with each line that holds something, less its comment, and its number.
template <class Visit>
void forEachLine(std::string_view letters, const Visit& visit) {
    for (int number = 1; !letters.empty(); ++number) {
        const auto end = static_cast<std::size_t>(
            std::ranges::find_if(letters, [](char c) { return c == '\n' || c == '\r'; }) -
            letters.begin());
        std::string_view line = letters.substr(0, end);
        line = trimmed(withoutComment(line));
        if (line.find_first_not_of(",; \t") != npos) visit(line, number);
        letters.remove_prefix(
            std::min(letters.size(), end + (letters.substr(end, 2) == "\r\n" ? 2 : 1)));
    }
}

/// With `decimalComma`, a comma between two digits is part of a number; any other comma separates.
void splitFields(std::string_view line, bool decimalComma, std::vector<std::string_view>& fields) {
    const auto separates = [&](std::size_t i) {
        if (isDigit(line[i])) return false;
        if (line[i] != ',')
            return line[i] == ';' || blanks.contains(line[i]) || brackets.contains(line[i]);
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

bool isNumeric(std::string_view field) {
    const std::size_t first = field.find_first_not_of("+-.");
    if (first == npos) return false;
    const std::string word = isDigit(field[first]) ? "" : lowercase(field.substr(first));
    return word.empty() || word == "nan" || word == "inf" || word == "infinity";
}

/// What spreadsheets and statistics programs write in place of a number.
bool marksMissingValue(std::string_view field) {
    constexpr std::array<std::string_view, 6> marks{"na", "n/a", "null", "none", "missing", "?"};
    return field.starts_with('#') || std::ranges::contains(marks, lowercase(field));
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

/// Commas are decimal if something else parts the numbers, as in `1,5;2` or `1,5 2,5`.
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

class PointListParser {
public:
    explicit PointListParser(bool decimalCommas) : decimalCommas_(decimalCommas) {}

    void readLine(std::string_view line) {
        splitFields(line, decimalCommas_, fields_);
        if (fields_.empty()) return;
        if (rings_.empty() && !expected_ && isHeading()) {
            const bool mayBePoint = !headed_ && std::ranges::any_of(line, isDigit);
            doubtfulTitle = mayBePoint ? line : std::string_view();
            return;
        }
        if (rings_.empty() && fields_.size() == 1) doubtfulTitle = {}; // The count is a check.
        numbers_.clear();
        for (const std::string_view& field : fields_) {
            if (columns_ && !std::ranges::contains(*columns_, &field - fields_.data())) continue;
            const std::optional<double> number = numberIn(field);
            if (!number) fail("\"{:.40}\" is not a finite number", field);
            requireOneReading(field, line);
            numbers_.push_back(*number);
        }
        takeNumbers(line);
    }

    std::vector<Ring> finish() {
        if (expected_.value_or(0) > 0) {
            fail("the count promises {} points, but {} follow",
                 *expected_ + std::ssize(rings_.back()), rings_.back().size());
        }
        if (rings_.empty()) fail("holds no points; write one \"x y\" pair on each line");
        for (Ring& ring : rings_) {
            if (ring.size() > 1 && ring.front() == ring.back()) ring.pop_back();
        }
        std::erase_if(rings_, [](const Ring& ring) { return ring.empty(); });
        return std::move(rings_);
    }

    /// A line with digits, just above the points, that nothing shows to be a title.
    std::string_view doubtfulTitle;

private:
    /// Remembers which columns a header calls x and y, if it has more than those.
    bool isHeading() {
        if (isNumeric(fields_[0]) && (fields_.size() < 2 || isNumeric(fields_[1]))) return false;
        const auto column = [&](std::string_view name) {
            return std::ranges::find(fields_, name, lowercase) - fields_.begin();
        };
        const std::array found{column("x"), column("y")};
        const bool named = std::ranges::max(found) < std::ssize(fields_);
        if (isDamagedPoint()) return false;
        if (headed_ && std::ranges::any_of(fields_, isNumeric)) return false;
        if (named) {
            headed_ = true;
            swapped_ = found[0] > found[1];
            if (fields_.size() > 2) columns_ = found;
        }
        return true;
    }

    /// Two fields that lack a value, or a number beside something that is hardly a word.
    [[nodiscard]] bool isDamagedPoint() const {
        if (fields_.size() != 2) return false;
        if (std::ranges::any_of(fields_, marksMissingValue)) return true;
        if (isNumeric(fields_[0]) == isNumeric(fields_[1])) return false;
        const std::string_view other = fields_[isNumeric(fields_[0]) ? 1 : 0];
        return other.size() < 4 || std::ranges::any_of(other, isDigit);
    }

    /// Spreadsheets write -5 as (5), and 1100 as 1.100 where the comma is decimal.
    void requireOneReading(std::string_view field, std::string_view line) const {
        if (decimalCommas_ && field.size() > 4 && field[field.size() - 4] == '.') {
            fail(
                "the point in \"{:.40}\" may mark thousands, as commas here are decimal; remove it "
                "or make it a comma",
                field);
        }
        const auto begin = static_cast<std::size_t>(field.data() - line.data());
        if (begin > 0 && line[begin - 1] == '(' &&
            line.substr(begin + field.size()).starts_with(')')) {
            fail("\"({:.40})\" may be negative; write it with a minus sign or without brackets",
                 field);
        }
    }

    void takeNumbers(std::string_view line) {
        std::span<const double> numbers = numbers_;
        const bool mayCount =
            (rings_.empty() || expected_ == 0) && line[0] != ',' && line[0] != ';';
        if (numbers.size() % 2 == 1) {
            const bool counts =
                numbers.size() == 1 || 2 * numbers[0] + 1 == static_cast<double>(numbers.size());
            if (!mayCount || !counts || numbers[0] != std::floor(numbers[0]) || numbers[0] < 0) {
                fail("\"{:.40}\" is not a pair of numbers{}", line,
                     line.contains(',') ? "; with decimal commas, part x and y by a semicolon"
                                        : "");
            }
            tally_.add(static_cast<std::int64_t>(std::min(numbers[0], 1e18)));
            expected_ = static_cast<std::int64_t>(numbers[0]);
            rings_.emplace_back();
            numbers = numbers.subspan(1);
        }
        if (numbers.size() == 4 && fields_.size() == 4 && line.find_first_of(" \t;()[]") == npos) {
            fail("\"{:.40}\" may be two points, or one with decimal commas; part x and y by a "
                 "semicolon or a space",
                 line);
        }
        if (rings_.empty()) rings_.emplace_back();
        for (std::size_t i = 0; i < numbers.size(); i += 2) {
            if (!expected_) tally_.add(1);
            if (expected_ && --*expected_ < 0) {
                fail("there are more points than the count of {}", rings_.back().size());
            }
            const Vec2 point{numbers[i], numbers[i + 1]};
            rings_.back().push_back(
                VertexTally::checked(swapped_ ? Vec2(point.y, point.x) : point));
        }
    }

    bool decimalCommas_;
    bool headed_ = false;
    bool swapped_ = false;
    std::optional<std::array<std::ptrdiff_t, 2>> columns_;
    std::optional<std::int64_t> expected_; ///< The points still to come, if they were counted.
    std::vector<Ring> rings_;
    VertexTally tally_;
    std::vector<std::string_view> fields_;
    std::vector<double> numbers_;
};

ShapeFile parse(std::string_view letters, std::string_view source, Progress& progress) {
    if (letters.contains('\0')) fail("{}: is not a list of points in plain text", source);
    std::string plain;
    if (letters.contains(typesetMinus)) {
        plain = letters | std::views::split(typesetMinus) | std::views::join_with('-') |
                std::ranges::to<std::string>();
        letters = plain;
    }
    PointListParser parser(hasDecimalCommas(letters));
    forEachLine(letters, [&](std::string_view line, int number) {
        try {
            parser.readLine(line);
        } catch (const Error& error) {
            fail("{}: line {}: {}", source, number, error.what());
        }
    });
    Contours contours;
    try {
        contours.rings = parser.finish();
    } catch (const Error& error) {
        fail("{}: {}", source, error.what());
    }
    if (!parser.doubtfulTitle.empty()) {
        progress.warn(text("{}: \"{:.40}\" is taken for a title and not for a point", source,
                           parser.doubtfulTitle));
    }
    ShapeFile file;
    file.pixelCentres = std::ranges::all_of(contours.rings, [](const Ring& ring) {
        return std::ranges::all_of(ring, [](Vec2 point) { return point == glm::floor(point); });
    });
    addShape(file, "Polygon", std::move(contours), {});
    return file;
}

ShapeFile readPointList(const Path& path, Progress& progress) {
    return parse(readText(path), path.string(), progress);
}

} // namespace

ShapeFile parsePointList(std::string_view letters, std::string_view source) {
    Progress unheard;
    return parse(letters, source, unheard);
}

ShapeFormat pointListFormat() { return {{".txt", ".csv"}, readPointList}; }

} // namespace hachure
