#include "draw/visibility/far_side.hpp"

#include "draw/visibility/depth_order.hpp"

// Along a ray, add one for each front and take one off for each back. Where the sum never falls
// below zero, no back comes first. From ray to ray the sequence changes in three ways only: at a
// bare side, where a front and a back are tangled, and at a fold, which adds one of each. So
// without the first two it is enough to try one ray, and one more at each fold whose back is the
// nearer.
namespace hachure::hidden_lines {
namespace {

constexpr std::size_t mostEntries = 1024;

} // namespace

/// The nearest face is taken for a front, as is any that fills the cell: faces behind that one may
/// be missing. Returns whether there are backs, and no bare sides.
bool FarSide::sort(std::span<const Entry> entries) {
    bool bare = false;
    std::array nearest{endlessDepth, endlessDepth};
    for (const Entry& entry : entries) {
        bare |= entry.bare;
        const float depth = entry.fills ? endlessDepth : entry.nearest;
        nearest = {std::min(nearest[0], entry.back ? endlessDepth : depth),
                   std::min(nearest[1], entry.back ? depth : endlessDepth)};
    }
    if (bare || std::max(nearest[0], nearest[1]) == endlessDepth) return false;
    reversed_ = nearest[1] < nearest[0];
    entries_.resize(entries.size());
    faces_.resize(entries.size());
    std::size_t fronts = 0;
    std::size_t last = entries.size() - 1;
    for (const Entry& entry : entries) {
        const bool front = !holds(entry);
        entries_[fronts] = entries_[last] = &entry;
        fronts += front ? 1 : 0;
        last -= front ? 0 : 1;
    }
    for (std::size_t i = 0; i < entries.size(); ++i) faces_[i] = &all_.all[entries_[i]->face];
    fronts_ = fronts;
    return true;
}

/// Whether the sum is positive in front of a back face. What may be level with it counts against.
bool FarSide::enclosed(Int2 point, std::size_t back) {
    const bool perspective = !all_.lens.view.orthographic;
    const double depth = faces_[back]->depthAt(point);
    const double ownSlack = depthSlack(*faces_[back], depth, perspective);
    near_.clear();
    near_.add({{point, point}, -endlessDepth, entries_[back]->farthest}, 0, entries_.size());
    int sum = 0;
    for (const Pair pair : near_.found()) {
        const Face& face = *faces_[pair.first];
        const double gap = depth - face.depthAt(point);
        const double slack = ownSlack + depthSlack(face, depth, perspective);
        const int counts = pair.first < fronts_ ? int{gap > slack} : -int{gap > -slack};
        sum += counts * int{face.covers(point) && pair.first != back};
    }
    return sum > 0;
}

/// Looks for tangles, and lists the folds whose back is the nearer.
bool FarSide::untangled() {
    float farthest = -endlessDepth;
    for (const Entry* front : std::span(entries_).first(fronts_))
        farthest = std::max(farthest, front->farthest);
    for (std::size_t back = fronts_; back < entries_.size(); ++back) {
        if (entries_[back]->nearest > farthest) continue;
        near_.add(*entries_[back], back, fronts_);
        if (near_.found().size() > 8 * entries_.size()) return false; // Halves will have fewer.
    }
    orders_.find(faces_, near_.found(), !all_.lens.view.orthographic);
    hollows_.clear();
    for (const auto [i, pair] : std::views::enumerate(near_.found())) {
        const auto [frontMayBeBehind, backMayBeBehind, shareSide] = orders_[i];
        if (frontMayBeBehind & backMayBeBehind) return false;
        if (!shareSide) continue;
        const Face& back = *faces_[pair.second];
        const unsigned fold = back.sidesSharedWith(*faces_[pair.first]) & back.open;
        if (fold == 0) return false;
        if (!backMayBeBehind)
            hollows_.push_back({pair.second, segmentOf(back.sides(), std::countr_zero(fold))});
    }
    return true;
}

bool FarSide::isHidden(std::span<const Entry> entries, const Cell& cell) {
    if (cell.oblique() || entries.size() > mostEntries || !sort(entries)) return false;
    near_.searchAmong(entries_);
    const Int2 probe = cell.box.min + cell.box.size() / 2;
    for (std::size_t i = fronts_; i < entries.size(); ++i) {
        const bool reaches = overlap(entries_[i]->box, {probe, probe + 1});
        if (reaches && faces_[i]->covers(probe) && !enclosed(probe, i)) return false;
    }
    near_.clear();
    const std::array<Side, 4> border = sidesOf(cell.box);
    return untangled() && std::ranges::all_of(hollows_, [&](const Hollow& hollow) {
               const Interval part = partInside(hollow.fold, border, 0);
               if (part.empty()) return true;
               const Int2 middle(hollow.fold.at((part.begin + part.end) / 2));
               return enclosed(glm::clamp(middle, cell.box.min, cell.box.max - 1), hollow.back);
           });
}

} // namespace hachure::hidden_lines
