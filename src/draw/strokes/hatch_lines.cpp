#include "draw/strokes/hatch_lines.hpp"

#include <algorithm>
#include <optional>
#include <tuple>

namespace hachure::hidden_lines {
namespace {

/// The stretch on the next line that lies beside this one and ends within two spacings of
/// it.
std::optional<std::size_t> linkFrom(const Stretch& from, bool atEnd, double spacing,
                                    std::span<const Stretch> stretches) {
    const auto tip = [&](const Stretch& s) { return atEnd ? s.along.end : s.along.begin; };
    const auto key = [&](const Stretch& s) { return std::tuple(s.set, s.line, tip(s)); };
    const auto next = std::ranges::lower_bound(
        stretches, std::tuple(from.set, from.line + 1, tip(from) - 2 * spacing), {}, key);
    if (next == stretches.end()) return std::nullopt;
    if (key(*next) > std::tuple(from.set, from.line + 1, tip(from) + 2 * spacing))
        return std::nullopt;
    if (next->along.begin > from.along.end || next->along.end < from.along.begin)
        return std::nullopt;
    return next - stretches.begin();
}

} // namespace

void mergeStretches(std::vector<Stretch>& stretches, double crack) {
    std::ranges::sort(stretches, {},
                      [](const Stretch& d) { return std::tuple(d.set, d.line, d.along.begin); });
    std::size_t count = 0;
    for (const Stretch& stretch : stretches) {
        if (count == 0 || !stretches[count - 1].absorb(stretch, crack))
            stretches[count++] = stretch;
    }
    stretches.resize(count);
}

std::vector<HatchLink> shortLinks(std::span<const Stretch> stretches,
                                  std::span<const Ruling> sets) {
    std::vector<HatchLink> links;
    for (std::size_t from = 0; from < stretches.size(); ++from) {
        const Stretch& stretch = stretches[from];
        const Ruling& set = sets[stretch.set];
        for (const bool atEnd : {false, true}) {
            const auto tip = [&](const Stretch& s) {
                return set.pointAt(s.line, atEnd ? s.along.end : s.along.begin);
            };
            if (const auto to = linkFrom(stretch, atEnd, set.spacing, stretches)) {
                links.push_back({from,
                                 *to,
                                 atEnd,
                                 stretch.set,
                                 stretch.line,
                                 {tip(stretch), tip(stretches[*to])}});
            }
        }
    }
    return links;
}

std::vector<Polyline> strokesOf(std::span<const Stretch> stretches, std::span<const Ruling> sets,
                                std::span<const HatchLink> links) {
    std::vector<Polyline> strokes;
    std::vector<bool> used(stretches.size());
    const auto onward = [&](std::size_t from, bool atEnd) -> std::optional<std::size_t> {
        for (const HatchLink& link : std::ranges::equal_range(links, from, {}, &HatchLink::from)) {
            if (link.atEnd == atEnd && !used[link.to]) return link.to;
        }
        return std::nullopt;
    };
    for (std::size_t first = 0; first < stretches.size(); ++first) {
        if (used[first]) continue;
        const Ruling& set = sets[stretches[first].set];
        Polyline& stroke = strokes.emplace_back();
        bool forward = true;
        for (std::optional next = first; next; forward = !forward) {
            const Stretch& stretch = stretches[*next];
            const auto [begin, end] = stretch.along;
            used[*next] = true;
            stroke.insert(stroke.end(), {set.pointAt(stretch.line, forward ? begin : end),
                                         set.pointAt(stretch.line, forward ? end : begin)});
            next = onward(*next, forward);
        }
    }
    return strokes;
}

} // namespace hachure::hidden_lines
