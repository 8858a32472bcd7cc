#include "fill/exact/segment.hpp"

#include <algorithm>

namespace hachure {

void subtract(Intervals& kept, Intervals& removed) {
    if (removed.empty() || kept.empty()) return;
    if (removed[0].begin <= kept.front().begin && removed[0].end >= kept.back().end) {
        return kept.clear();
    }
    std::ranges::sort(removed, {}, &Interval::begin);
    const std::size_t count = kept.size();
    auto next = removed.begin();
    double removedUpTo = -infinity;
    for (std::size_t i = 0; i < count; ++i) {
        const Interval part = kept[i];
        for (; next != removed.end() && next->begin < part.end; ++next) {
            const double begin = std::max(part.begin, removedUpTo);
            if (begin < next->begin) kept.push_back({begin, next->begin});
            removedUpTo = std::max(removedUpTo, next->end);
        }
        if (removedUpTo < part.end) kept.push_back({std::max(part.begin, removedUpTo), part.end});
    }
    kept.erase(kept.begin(), kept.begin() + static_cast<std::ptrdiff_t>(count));
}

void appendTrimmed(std::span<const Vec2> line, Trimmer trim, std::vector<Polyline>& parts) {
    Intervals kept;
    bool drawing = false;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const Segment segment{line[i - 1], line[i]};
        if (segment.from == segment.to) continue;
        kept.assign(1, {});
        trim(segment, kept);
        for (const Interval part : kept) {
            if (drawing && part.begin == 0) {
                parts.back().push_back(segment.at(part.end));
            } else {
                parts.push_back({segment.at(part.begin), segment.at(part.end)});
            }
        }
        drawing = !kept.empty() && kept.back().end == 1;
    }
}

Polyline closed(const Ring& ring) {
    Polyline line;
    line.reserve(ring.size() + 1);
    line.assign(ring.begin(), ring.end());
    if (!ring.empty()) line.push_back(ring.front());
    return line;
}

} // namespace hachure
