#include "draw/visibility/cover.hpp"

#include "draw/visibility/depth_order.hpp"

#include <bit>

namespace hachure::hidden_lines {
namespace {

/// A depth between `from` and `to` that no entry's range holds.
std::optional<float> findGap(std::span<const Entry> entries, float from, float to) {
    const double perDepth = 64 / (double{to} - from);
    const auto bucket = [&](float depth) {
        return static_cast<int>(std::clamp((double{depth} - from) * perDepth, 0.0, 63.0));
    };
    std::uint64_t taken = 0;
    for (const Entry& entry : entries) {
        taken |= (~0ULL << bucket(entry.nearest)) & (~0ULL >> (63 - bucket(entry.farthest)));
    }
    const int gap = std::countr_one(taken);
    if (gap >= 63) return std::nullopt;
    float deepest = from;
    for (const Entry& entry : entries) {
        if (bucket(entry.nearest) < gap) deepest = std::max(deepest, entry.farthest);
    }
    return deepest;
}

} // namespace

// Ranges of depth cannot part slanting faces that lie close behind each other; their planes can.
bool Cover::behindFilling(const Faces& faces, const Entry& entry, const Cell& cell) const {
    const Rect part = intersection(entry.box, cell.box);
    if (!cell.oblique() && entry.farthest < filling->depthAt(part.min + part.size() / 2))
        return false;
    const std::array<Side, 4> box = sidesOf(part);
    return behindThroughout(cell.oblique() ? Convex(cell.outline) : box, faces.all[entry.face],
                            *filling, !faces.lens.view.orthographic);
}

// Faces that share a side in the cell have overlapping ranges of depth, so those in front of a gap
// in depth keep all their neighbours. If none of them has an open side, they form whole sheets
// across the cell, and one probe tells how many. A single sheet hides the rest and not itself.
// Behind a face that fills the cell, sheets may have lost faces already, so it counts as open.
Cover findCover(const Faces& faces, std::span<const Entry> entries, const Cell& cell) {
    constexpr std::array<float, 2> unlessOpen{endlessDepth, 0};
    const std::optional<Int2> probe = cell.probe();
    if (!probe) return {};
    const Rect around{*probe, *probe + 1};
    const std::array atProbe{Side{.from = *probe}};
    Cover cover;
    float trouble = endlessDepth; // Where an open side or a second sheet begins.
    const Entry* front = nullptr;
    for (const Entry& entry : entries) {
        trouble = std::min(trouble, entry.nearest + unlessOpen[entry.open | entry.fills]);
        const Face& face = faces.all[entry.face];
        if (!overlap(entry.box, around) || !face.covers(*probe)) continue;
        ++cover.layers;
        if (entry.fills) {
            cover.depth = std::min(cover.depth, entry.farthest);
            if (cover.filling == nullptr ||
                behindThroughout(atProbe, *cover.filling, face, !faces.lens.view.orthographic)) {
                cover.filling = &face;
            }
        }
        if (front != nullptr) trouble = std::min(trouble, std::max(front->nearest, entry.nearest));
        if (front == nullptr || entry.nearest < front->nearest) front = &entry;
    }
    if (trouble == endlessDepth) return {.settled = true};
    if (front != nullptr && front->farthest < trouble) {
        if (const auto gap = findGap(entries, front->farthest, trouble))
            return {.depth = *gap, .settled = true};
    }
    return cover;
}

} // namespace hachure::hidden_lines
