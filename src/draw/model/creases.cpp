#include "draw/model/model.hpp"

#include <algorithm>
#include <cmath>

namespace hachure::hidden_lines {
namespace {

constexpr float floatWobble = 0x1p-21F;

/// Whether the unit normals are farther apart than `chord`, beyond what rounding explains.
[[gnu::always_inline]] inline bool differ(const Facet& a, const Facet& b, float winding,
                                          float chord) {
    const Vec3f gap = a.normal - winding * b.normal;
    const float allowed =
        chord + std::min(a.wobble, needleWobble) + std::min(b.wobble, needleWobble) + floatWobble;
    return glm::dot(gap, gap) > allowed * allowed;
}

/// The same, where needles borrow their direction.
[[gnu::always_inline]] inline bool differ(const Model& model, Index a, Index b, float winding,
                                          float chord) {
    if (model.facets[a].needle() || model.facets[b].needle()) [[unlikely]] {
        const Host first = hostOf(model, a);
        const Host second = hostOf(model, b);
        a = first.facet;
        b = second.facet;
        winding *= first.winding * second.winding;
    }
    return differ(model.facets[a], model.facets[b], winding, chord);
}

int longestSide(const std::array<Vec3, 3>& corners) {
    const std::array lengths{glm::distance(corners[0], corners[1]),
                             glm::distance(corners[1], corners[2]),
                             glm::distance(corners[2], corners[0])};
    return static_cast<int>(std::ranges::max_element(lengths) - lengths.begin());
}

} // namespace

Host hostOf(const Model& model, Index facet) {
    constexpr int longestChain = 32;
    Host host{facet, 1};
    for (int hop = 0; hop < longestChain; ++hop) {
        const Facet& current = model.facets[host.facet];
        if (!current.needle()) return host;
        const int side = longestSide(model.corners(current));
        if (current.twins[side] == none) break;
        host = {current.twins[side] / 3, host.winding * current.windingAcross(side)};
    }
    return {facet, 1};
}

void findCreases(Model& model, double degrees) {
    const auto chord = static_cast<float>(2 * std::sin(glm::radians(degrees) / 2));
    forEachBlock(model.facets.size(), [&](int begin, int end) {
        for (int index = begin; index < end; ++index) {
            Facet& facet = model.facets[index];
            if (facet.shell == Shell::Absent) continue;
            unsigned creases = 0;
#pragma GCC unroll 3
            for (int side = 0; side < 3; ++side) {
                if (facet.twins[side] == none) continue;
                const Index neighbour = facet.twins[side] / 3;
                if (facet.patch != 0 && facet.patch == model.facets[neighbour].patch) continue;
                const bool sharp =
                    differ(model, index, neighbour, facet.windingAcross(side), chord);
                creases |= (sharp ? 1U : 0U) << side;
            }
            if (creases != 0) facet.creases = creases;
        }
    });
}

std::vector<Index> flatPolygons(const Model& model) {
    std::vector<Index> firsts(model.facets.size(), none);
    std::vector<Host> pending;
    for (Index seed = 0; seed < firsts.size(); ++seed) {
        if (firsts[seed] != none) continue;
        firsts[seed] = seed;
        // Comparing with the seed keeps a gentle curve from passing as flat, step by step.
        for (pending.push_back({seed, 1}); !pending.empty();) {
            const Host reached = pending.back();
            pending.pop_back();
            const Facet& facet = model.facets[reached.facet];
            for (int side = 0; side < 3; ++side) {
                if (facet.twins[side] == none) continue;
                const Host next{facet.twins[side] / 3, reached.winding * facet.windingAcross(side)};
                if (firsts[next.facet] != none) continue;
                if (differ(model, seed, next.facet, next.winding, 0)) continue;
                firsts[next.facet] = seed;
                pending.push_back(next);
            }
        }
    }
    return firsts;
}

} // namespace hachure::hidden_lines
