#include "io/shapes/table_columns.hpp"

#include "base/error.hpp"
#include "io/shapes/text_table.hpp"

#include <algorithm>

namespace hachure::table {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr std::string_view blanks = " \t";

constexpr auto axisNames =
    std::to_array<std::array<std::string_view, 2>>({{"x", "y"},
                                                    {"easting", "northing"},
                                                    {"east", "north"},
                                                    {"longitude", "latitude"},
                                                    {"lon", "lat"},
                                                    {"long", "lat"},
                                                    {"lng", "lat"}});

/// In lower case, less its quotes and any unit in brackets.
std::string nameIn(std::string_view cell) {
    constexpr std::string_view wrapping = " \t\"'()[]{}";
    cell.remove_prefix(std::min(cell.size(), cell.find_first_not_of(wrapping)));
    cell = cell.substr(0, cell.find_first_of("(["));
    return lowercase(cell.substr(0, cell.find_last_not_of(wrapping) + 1));
}

/// The place after the quote that closes the one at `open`. Two together stand for one.
std::size_t afterQuotes(std::string_view line, std::size_t open) {
    while (open < line.size() && line[open] == '"') {
        open = std::min(line.find('"', open + 1), line.size() - 1) + 1;
    }
    return open;
}

} // namespace

std::optional<Columns> Columns::namedBy(std::string_view header) {
    for (const char delimiter : {',', ';', '\t', ' '}) {
        Columns columns;
        columns.delimiter_ = delimiter;
        columns.split(header);
        std::vector<std::string> names;
        for (const std::string_view cell : columns.cells_) {
            const bool unit = delimiter == ' ' && !names.empty() && cell.find_first_of("([") == 0;
            if (!unit) names.push_back(nameIn(cell));
        }
        const auto* axes = std::ranges::find_if(axisNames, [&](const auto& pair) {
            return std::ranges::contains(names, pair[0]) && std::ranges::contains(names, pair[1]);
        });
        if (axes == axisNames.end()) continue;
        for (const int axis : {0, 1}) {
            const std::string_view name = (*axes)[axis];
            if (std::ranges::count(names, name) > 1)
                fail("more than one column is named {}; rename the others", name);
            columns.places_[axis] = std::ranges::find(names, name) - names.begin();
        }
        columns.count_ = names.size();
        return columns;
    }
    return std::nullopt;
}

bool Columns::leavesFree(std::string_view line) const {
    line = trimmed(line);
    if (count_ > 2) return std::ranges::all_of(line, isDigit);
    return delimiter_ == ' ' || !line.contains(delimiter_) || line.find_first_of("([{") == 0;
}

Vec2 Columns::pointIn(std::string_view row) {
    split(row);
    // Blanks can neither hold an empty cell nor keep words together, so any miscount may shift.
    const std::size_t last = std::ranges::max(places_);
    const bool fits =
        delimiter_ == ' ' ? last == 1 || cells_.size() == count_ : cells_.size() <= count_;
    if (cells_.size() <= last || cells_[places_[0]].empty() || cells_[places_[1]].empty()) {
        const bool open = std::ranges::count(row, '"') % 2 == 1;
        fail("\"{:.40}\" has nothing in the header's column x or y{}", row,
             open ? "; a cell in quotes must end on its line" : "");
    }
    if (nameIn(cells_[0]) == "total") fail("\"{:.40}\" is a total and no point; remove it", row);
    if (!fits) {
        fail("\"{:.40}\" has {} columns and the header has {}; put quotes round a name or a "
             "number that would be parted",
             row, cells_.size(), count_);
    }
    return {numberOf(cells_[places_[0]]), numberOf(cells_[places_[1]])};
}

/// Empty cells keep their places, except at the end.
void Columns::split(std::string_view line) {
    const std::string_view ends = delimiter_ == ' ' ? blanks : std::string_view(&delimiter_, 1);
    cells_.clear();
    for (std::size_t begin = 0; begin < line.size();) {
        begin = line.find_first_not_of(delimiter_ == '\t' ? " " : blanks, begin);
        if (begin == npos) break;
        const std::size_t end =
            std::min(line.size(), line.find_first_of(ends, afterQuotes(line, begin)));
        cells_.push_back(trimmed(line.substr(begin, end - begin)));
        begin = end + 1;
    }
    while (!cells_.empty() && cells_.back().empty()) cells_.pop_back();
}

double Columns::numberOf(std::string_view cell) {
    splitFields(cell, true, fields_);
    const std::optional<double> number = fields_.size() == 1 ? numberIn(fields_[0]) : std::nullopt;
    if (!number) fail("\"{:.40}\" is not a finite number", cell);
    const std::string_view digits = fields_[0];
    requireUnbracketed(digits, cell);
    if (const std::size_t place = digits.find_first_of(".,"); place != npos) {
        Mark& mark = digits[place] == '.' ? point_ : comma_;
        mark = {true, mark.beforeThreeDigits || place + 4 == digits.size()};
    }
    if (point_.seen && comma_.seen && (point_.beforeThreeDigits || comma_.beforeThreeDigits)) {
        fail("with \"{:.40}\" the numbers have both points and commas, and one may mark "
             "thousands; remove those that do",
             digits);
    }
    return *number;
}

} // namespace hachure::table
