#pragma once

#include "base/geometry.hpp"

#include <array>
#include <optional>
#include <string_view>
#include <vector>

namespace hachure::table {

/// Where a header puts x and y, and what parts the cells of the rows beneath it.
class Columns {
public:
    /// Nothing unless it names both x and y, or their likes on a map. Throws Error if it names one
    /// of them twice.
    static std::optional<Columns> namedBy(std::string_view header);

    /// Whether `line` is a count, or pairs under a bare `x y`, which are written as in any list.
    [[nodiscard]] bool leavesFree(std::string_view line) const;
    [[nodiscard]] bool yComesFirst() const { return places_[1] < places_[0]; }

    /// Throws Error unless the row fits the header and has a number for each.
    Vec2 pointIn(std::string_view row);

private:
    /// What has been seen of the point or of the comma.
    struct Mark {
        bool seen = false;
        bool beforeThreeDigits = false;
    };

    void split(std::string_view line);
    double numberOf(std::string_view cell);

    char delimiter_ = ','; ///< A space stands for any run of blanks.
    std::size_t count_ = 0;
    std::array<std::size_t, 2> places_{};
    Mark point_;
    Mark comma_;
    std::vector<std::string_view> cells_;
    std::vector<std::string_view> fields_;
};

} // namespace hachure::table
