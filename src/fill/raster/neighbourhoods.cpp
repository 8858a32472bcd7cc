#include "fill/raster/neighbourhoods.hpp"

#include <algorithm>
#include <array>

namespace hachure {

void Neighbourhoods::addLine(std::span<Stretch> line) {
    constexpr double shortest = 1e-6;
    std::ranges::sort(line, {}, [](const Stretch& s) { return std::pair(s.begin, s.shape); });
    // Each meets whichever earlier one reaches furthest on either hand.
    std::array<const Stretch*, 2> furthest{};
    for (const Stretch& next : line) {
        for (const Stretch* other : furthest) {
            if (other == nullptr || other->shape == next.shape) continue;
            const double length = std::min(other->end, next.end) - next.begin;
            if (length > shortest) meet(*other, next, length);
        }
        const Stretch*& own = furthest[next.left ? 1 : 0];
        if (own == nullptr || next.end >= own->end) own = &next;
    }
}

void Neighbourhoods::meet(const Stretch& first, const Stretch& second, double length) {
    for (auto i = static_cast<std::uint32_t>(members_.size()); i < count_; ++i)
        members_.push_back({i});
    const bool stacked = first.left == second.left;
    for (const std::uint32_t shape : {first.shape, second.shape}) {
        (stacked ? members_[shape].stacked : members_[shape].beside) += length;
    }
    if (stacked) {
        stacks_.emplace_back(std::minmax(first.shape, second.shape));
    } else {
        members_[rootOf(second.shape)].parent = rootOf(first.shape);
    }
}

std::uint32_t Neighbourhoods::rootOf(std::uint32_t shape) {
    while (members_[shape].parent != shape) {
        shape = members_[shape].parent = members_[members_[shape].parent].parent;
    }
    return shape;
}

std::vector<Tiling> Neighbourhoods::tilings() {
    std::vector<Tiling> tilings(members_.size());
    for (std::uint32_t i = 0; i < tilings.size(); ++i) {
        // Two that happen to get one name must also meet in a pixel before that matters.
        if (members_[i].beside > 0)
            tilings[i] = static_cast<Tiling>(1 + rootOf(i) % std::to_underlying(Tiling::Last));
    }
    // Real maps have slips, which must not cost a whole country its neighbours.
    constexpr double slip = 1.0 / 16;
    const auto misfit = [&](std::uint32_t shape) {
        return members_[shape].stacked / members_[shape].beside;
    };
    for (const auto& [lower, upper] : stacks_) {
        if (rootOf(lower) != rootOf(upper)) continue;
        const std::uint32_t worse = misfit(upper) > misfit(lower) ? upper : lower;
        if (misfit(worse) > slip) tilings[worse] = Tiling::None;
    }
    return tilings;
}

} // namespace hachure
