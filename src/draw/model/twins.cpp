#include "draw/model/stitching.hpp"

#include <algorithm>
#include <atomic>
#include <numeric>
#include <utility>

namespace hachure::hidden_lines {
namespace {

/// A triangle's side, filed under its lower vertex.
struct Spoke {
    Index end;
    Index opposite;
    Index side;

    [[nodiscard]] auto key() const { return std::pair(std::uint64_t{end} << 32 | opposite, side); }
};

/// Most vertices have so few that the library's sort spends its time getting ready.
void sortSpokes(std::span<Spoke> spokes) {
    if (spokes.size() > 16) {
        std::ranges::sort(spokes, {}, &Spoke::key);
        return;
    }
    for (std::size_t i = 1; i < spokes.size(); ++i) {
        const Spoke spoke = spokes[i];
        std::size_t place = i;
        for (; place > 0 && spoke.key() < spokes[place - 1].key(); --place)
            spokes[place] = spokes[place - 1];
        spokes[place] = spoke;
    }
}

void pairSpokes(std::span<Spoke> spokes, Surface& surface) {
    sortSpokes(spokes);
    for (std::size_t first = 0, next = 0; first < spokes.size(); first = next) {
        int distinct = 1;
        Index other = none;
        for (++next; next < spokes.size() && spokes[next].end == spokes[first].end; ++next) {
            if (spokes[next].opposite == spokes[next - 1].opposite) {
                std::atomic_ref(surface.shells[spokes[next].side / 3]).store(Shell::Absent);
            } else {
                other = spokes[next].side;
                ++distinct;
            }
        }
        if (distinct != 2) continue;
        surface.twins[spokes[first].side] = other;
        surface.twins[other] = spokes[first].side;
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
                const auto file = [&](Index a, Index b, Index opposite, Index side) {
                    const Index place = std::min(a, b) - own.begin;
                    if (place < size) visit(place, Spoke{std::max(a, b), opposite, side});
                };
                file(v.x, v.y, v.z, 3 * triangle);
                file(v.y, v.z, v.x, 3 * triangle + 1);
                file(v.z, v.x, v.y, 3 * triangle + 2);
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
        for (Index triangle = begin; triangle < end; ++triangle) {
            const glm::uvec3 v = surface.triangles[triangle];
            surface.shells[triangle] = repeatsCorner(v) ? Shell::Absent : Shell::Open;
            range = {std::min({range.begin, v.x, v.y, v.z}),
                     std::max({range.end, v.x + 1, v.y + 1, v.z + 1})};
        }
        std::fill_n(&surface.twins[3 * begin], 3 * (end - begin), none);
        used[begin / itemsPerBlock] = range;
    });
    // In a shuffled mesh every share reads all triangles, so there is only one for each thread.
    const std::size_t vertices = surface.positions.size();
    const int shares = used.size() > 1 ? threadCount() : 1;
    parallelFor(shares, [&](int share) {
        pairSides(surface,
                  {static_cast<Index>(vertices * share / shares),
                   static_cast<Index>(vertices * (share + 1) / shares)},
                  used);
    });
}

} // namespace hachure::hidden_lines
