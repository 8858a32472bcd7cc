#include "base/random.hpp"
#include "draw/model/stitching.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <numeric>
#include <ranges>

namespace hachure::hidden_lines {
namespace {

void renameVertices(Surface& surface, std::span<const Index> names) {
    forEachBlock(surface.triangles.size(), [&](Index begin, Index end) {
        for (glm::uvec3& v : std::span(surface.triangles).subspan(begin, end - begin)) {
            v = {names[v.x], names[v.y], names[v.z]};
        }
    });
}

std::uint64_t hashOf(Vec3 position) {
    std::uint64_t hash = 0;
    for (int axis = 0; axis < 3; ++axis) {
        hash = scrambled(hash ^ std::bit_cast<std::uint64_t>(position[axis] + 0.0)); // -0 is 0.
    }
    return hash;
}

/// Enters a vertex in a hash table that all threads share, and where each place keeps its first.
/// Moves `slot` on to where it belongs, and returns whether the place is new.
bool enter(Index vertex, Index& slot, std::span<Index> table, std::span<const Vec3> positions) {
    for (;; slot = (slot + 1) & (table.size() - 1)) {
        const std::atomic_ref entry(table[slot]);
        Index held = entry.load(std::memory_order_relaxed);
        if (held == none && entry.compare_exchange_strong(held, vertex)) return true;
        if (positions[held] != positions[vertex]) continue;
        while (vertex < held && !entry.compare_exchange_weak(held, vertex)) {
        }
        return false;
    }
}

/// Keeps the vertices that are their own first.
void dropCopies(Surface& surface, std::span<const Index> firsts) {
    std::vector<Index> starts(blocksFor(firsts.size()) + 1);
    forEachBlock(firsts.size(), [&](Index begin, Index end) {
        starts[begin / itemsPerBlock + 1] = std::ranges::count_if(
            std::views::iota(begin, end), [&](Index v) { return firsts[v] == v; });
    });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    Buffer<Vec3> kept(starts.back());
    Buffer<Index> names(firsts.size());
    forEachBlock(firsts.size(), [&](Index begin, Index end) {
        for (Index v = begin, next = starts[begin / itemsPerBlock]; v < end; ++v) {
            if (firsts[v] != v) continue;
            kept[next] = surface.positions[v];
            names[v] = next++;
        }
    });
    surface.positions = std::move(kept);
    renameVertices(surface,
                   tabulate<Index>(firsts.size(), [&](Index v) { return names[firsts[v]]; }));
}

} // namespace

void weldEqualVertices(Surface& surface) {
    const std::size_t count = surface.positions.size();
    Buffer<Index> table = tabulate<Index>(std::bit_ceil(2 * count), [](Index) { return none; });
    Buffer<Index> slots(count);
    std::atomic<bool> copies = false;
    // In large blocks, since threads that share a small table fight over its cache lines.
    parallelBlocks(static_cast<int>(count), 8 * itemsPerBlock, [&](Index begin, Index end) {
        for (Index v = begin; v < end; ++v) {
            slots[v] = hashOf(surface.positions[v]) & (table.size() - 1);
            __builtin_prefetch(&table[slots[v]], 1);
        }
        bool allNew = true;
        for (Index v = begin; v < end; ++v) allNew &= enter(v, slots[v], table, surface.positions);
        if (!allNew) copies = true;
    });
    if (copies)
        dropCopies(surface, tabulate<Index>(count, [&](Index v) { return table[slots[v]]; }));
}

bool weldSeams(Surface& surface) {
    constexpr Vec3 skew{0.48, 0.5531, 0.6809}; // No common model has many vertices level along it.
    std::vector<std::vector<Index>> bare(blocksFor(surface.triangles.size()));
    forEachBlock(surface.triangles.size(), [&](Index begin, Index end) {
        for (Index side = 3 * begin; side < 3 * end; ++side) {
            if (surface.twins[side] != none || surface.shells[side / 3] == Shell::Absent) continue;
            bare[begin / itemsPerBlock].push_back(side);
        }
    });
    std::vector<std::pair<double, Index>> banks;
    for (const Index side : bare | std::views::join) {
        for (const Index corner : {side % 3, (side + 1) % 3}) {
            const Index v = surface.triangles[side / 3][corner];
            banks.emplace_back(glm::dot(surface.positions[v], skew), v);
        }
    }
    if (banks.empty()) return false;
    std::ranges::sort(banks);
    banks.erase(std::ranges::unique(banks).begin(), banks.end());

    std::vector<Index> names(surface.positions.size());
    std::ranges::iota(names, Index{0});
    bool welded = false;
    for (auto bank = banks.begin(); bank != banks.end(); ++bank) {
        const auto [level, v] = *bank;
        if (names[v] != v) continue;
        for (auto near = bank + 1; near != banks.end(); ++near) {
            if (near->first - level > surface.precision) break;
            const Vec3 gap = surface.positions[near->second] - surface.positions[v];
            if (glm::dot(gap, gap) > surface.precision * surface.precision) continue;
            names[near->second] = v;
            welded = true;
        }
    }
    if (welded) renameVertices(surface, names);
    return welded;
}

} // namespace hachure::hidden_lines
