#include "draw/model/stitching.hpp"

#include <algorithm>
#include <atomic>
#include <numeric>
namespace hachure::hidden_lines {
namespace {

/// A triangle's side, filed under its lower vertex: the higher vertex, above the side's index.
using Spoke = std::uint64_t;

constexpr Spoke spokeOf(Index end, Index side) { return Spoke{end} << 32 | side; }
constexpr Index endOf(Spoke spoke) { return spoke >> 32; }
constexpr Index sideOf(Spoke spoke) { return static_cast<Index>(spoke); }

/// Most vertices have so few that the library's sort spends its time getting ready.
void sortSpokes(std::span<Spoke> spokes) {
    if (spokes.size() > 12) {
        std::ranges::sort(spokes);
        return;
    }
    for (std::size_t i = 1; i < spokes.size(); ++i) {
        const Spoke spoke = spokes[i];
        std::size_t place = i;
        for (; place > 0 && spoke < spokes[place - 1]; --place) spokes[place] = spokes[place - 1];
        spokes[place] = spoke;
    }
}

/// Tells the triangles along one edge apart, since they differ in only one corner.
Index cornerSum(Spoke spoke, const Surface& surface) {
    const glm::uvec3 v = surface.triangles[sideOf(spoke) / 3];
    return v.x + v.y + v.z;
}

/// Of those along one edge, keeps the first side of each distinct triangle.
std::span<Spoke> withoutRepeats(std::span<Spoke> edge, Surface& surface) {
    const auto sum = [&](Spoke spoke) { return cornerSum(spoke, surface); };
    std::ranges::stable_sort(edge, {}, sum);
    std::size_t distinct = 1;
    for (const Spoke spoke : edge.subspan(1)) {
        if (sum(spoke) == sum(edge[distinct - 1])) {
            std::atomic_ref(surface.shells[sideOf(spoke) / 3]).store(Shell::Absent);
        } else {
            edge[distinct++] = spoke;
        }
    }
    return edge.first(distinct);
}

void pairSpokes(std::span<Spoke> spokes, Surface& surface) {
    sortSpokes(spokes);
    for (std::size_t first = 0, next = 0; first < spokes.size(); first = next) {
        next = first + 1;
        while (next < spokes.size() && endOf(spokes[next]) == endOf(spokes[first])) ++next;
        std::span<Spoke> edge = spokes.subspan(first, next - first);
        if (edge.size() == 1) continue;
        if (edge.size() > 2 || cornerSum(edge[0], surface) == cornerSum(edge[1], surface))
            [[unlikely]] {
            edge = withoutRepeats(edge, surface);
            if (edge.size() != 2) continue;
        }
        surface.twins[sideOf(edge[0])] = sideOf(edge[1]);
        surface.twins[sideOf(edge[1])] = sideOf(edge[0]);
    }
}

bool repeatsCorner(glm::uvec3 v) { return v.x == v.y || v.y == v.z || v.z == v.x; }

struct VertexRange {
    Index begin = none;
    Index end = 0;
};

/// Pairs the sides filed under `own` vertices. `used` tells which blocks of triangles have any.
void pairSides(Surface& surface, VertexRange own, std::span<const VertexRange> used) {
    const Index size = own.end - own.begin;
    const auto forEachSpoke = [&](auto visit) {
        for (Index block = 0; block < used.size(); ++block) {
            if (used[block].end <= own.begin || used[block].begin >= own.end) continue;
            const Index end =
                std::min<std::size_t>((block + 1) * itemsPerBlock, surface.triangles.size());
            for (Index triangle = block * itemsPerBlock; triangle < end; ++triangle) {
                const glm::uvec3 v = surface.triangles[triangle];
                if (repeatsCorner(v)) continue;
                const auto file = [&](Index a, Index b, Index side) {
                    const Index place = std::min(a, b) - own.begin;
                    if (place < size) visit(place, spokeOf(std::max(a, b), side));
                };
                file(v.x, v.y, 3 * triangle);
                file(v.y, v.z, 3 * triangle + 1);
                file(v.z, v.x, 3 * triangle + 2);
            }
        }
    };
    std::vector<Index> starts(size + 1);
    forEachSpoke([&](Index place, Spoke) { ++starts[place]; });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    Buffer<Spoke> spokes(starts.back());
    forEachSpoke([&](Index place, Spoke spoke) { spokes[--starts[place]] = spoke; });
    forEachBlock(size, [&](Index begin, Index end) {
        for (Index v = begin; v < end; ++v) {
            pairSpokes(std::span(spokes).subspan(starts[v], starts[v + 1] - starts[v]), surface);
        }
    });
}

} // namespace

void findTwins(Surface& surface) {
    const std::size_t count = surface.triangles.size();
    surface.shells.resize(count);
    surface.twins.resize(3 * count);
    std::vector<VertexRange> used(blocksFor(count));
    forEachBlock(count, [&](Index begin, Index end) {
        VertexRange range;
        Shell* shell = &surface.shells[begin];
        for (const glm::uvec3& v : std::span(surface.triangles).subspan(begin, end - begin)) {
            range.begin = std::min(range.begin, std::min(v.x, std::min(v.y, v.z)));
            range.end = std::max(range.end, std::max(v.x, std::max(v.y, v.z)) + 1);
            *shell++ = repeatsCorner(v) ? Shell::Absent : Shell::Open;
        }
        std::fill_n(&surface.twins[3 * begin], 3 * (end - begin), none);
        used[begin / itemsPerBlock] = range;
    });
    // Small shares stay in the cache. In a shuffled mesh each reads all triangles, so there are
    // few.
    const std::size_t vertices = surface.positions.size();
    std::size_t spans = 1;
    for (const VertexRange range : used) spans += range.end - range.begin;
    const auto shares = static_cast<int>(
        std::clamp<std::size_t>(std::min(vertices * used.size() / spans / 2, vertices / 4096),
                                std::min<std::size_t>(used.size(), threadCount()), 4096));
    parallelFor(shares, [&](int share) {
        pairSides(surface,
                  {static_cast<Index>(vertices * share / shares),
                   static_cast<Index>(vertices * (share + 1) / shares)},
                  used);
    });
}

} // namespace hachure::hidden_lines
