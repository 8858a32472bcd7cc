#include "draw/model/stitching.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <ranges>
#include <utility>

// Each block of triangles is flooded by itself, into islands. One thread then joins the islands.
namespace hachure::hidden_lines {
namespace {

/// Named by its block's first triangle plus its place in the block's list. It follows a leader, and
/// speaks for the shell if that is itself.
struct Island {
    double volume; ///< Only its sign counts.
    Index leader;
    bool turned; ///< It is wound against its leader.
    bool closed;
    glm::dvec4 corners{0};          ///< Their sum, and their number.
    std::array<bool, 2> hasCones{}; ///< Of negative and of positive volume, from its middle.
};

struct Archipelago {
    int blockBits;
    Buffer<Index> islandOf;      ///< For each triangle.
    Buffer<std::uint8_t> turned; ///< For each triangle: it is wound against its island.
    std::vector<std::vector<Island>> islands; ///< For each block.

    Island& operator[](Index name) {
        return islands[name >> blockBits][name & ((1U << blockBits) - 1)];
    }

    /// Returns the head of the shell, which then is the island's leader.
    Index headOf(Index name) {
        Index head = name;
        bool against = false;
        for (; (*this)[head].leader != head; head = (*this)[head].leader)
            against ^= (*this)[head].turned;
        while (name != head) {
            Island& island = (*this)[name];
            name = std::exchange(island.leader, head);
            against ^= std::exchange(island.turned, against);
        }
        return head;
    }

    void join(Index triangle, Index neighbour, bool flipped) {
        const Index first = headOf(islandOf[triangle]);
        const Index second = headOf(islandOf[neighbour]);
        const bool against = flipped != (againstHead(triangle) != againstHead(neighbour));
        Island& head = (*this)[std::min(first, second)];
        if (first == second) {
            head.closed = head.closed && !against;
            return;
        }
        Island& other = (*this)[std::max(first, second)];
        head.volume += against ? -other.volume : other.volume;
        head.closed = head.closed && other.closed;
        head.corners += other.corners;
        other.leader = head.leader;
        other.turned = against;
    }

    /// After headOf() for its island.
    bool againstHead(Index triangle) {
        return (turned[triangle] != 0) != (*this)[islandOf[triangle]].turned;
    }
};

std::uint8_t flipsOf(const Surface& surface, Index triangle) {
    std::uint8_t flips = 0;
#pragma GCC unroll 3
    for (int side = 0; side < 3; ++side) {
        const Index twin = surface.twins[3 * triangle + side];
        if (twin != none &&
            surface.triangles[twin / 3][twin % 3] == surface.triangles[triangle][side]) {
            flips |= 1U << side;
        }
    }
    return flips;
}

double volumeUnder(const Surface& surface, Index triangle, Vec3 apex) {
    const glm::uvec3 v = surface.triangles[triangle];
    const Vec3 a = surface.positions[v.x];
    return glm::dot(a - apex, glm::cross(surface.positions[v.y] - a, surface.positions[v.z] - a));
}

/// Returns the sides that lead to earlier blocks.
std::vector<Index> flood(const Surface& surface, Index begin, Index end, Soundness soundness,
                         Archipelago& all) {
    const Vec3 apex = surface.bounds.center();
    std::vector<Island>& islands = all.islands[begin >> all.blockBits];
    std::vector<Index> bridges;
    Buffer<Index> reached(end - begin);
    std::fill_n(&all.islandOf[begin], end - begin, none);
    for (Index seed = begin; seed < end; ++seed) {
        if (all.islandOf[seed] != none) continue;
        Island island{.leader = begin + static_cast<Index>(islands.size()), .closed = true};
        all.islandOf[seed] = island.leader;
        all.turned[seed] = 0;
        reached[0] = seed;
        for (Index done = 0, size = 1; done < size; ++done) {
            const Index triangle = reached[done];
            const int turned = all.turned[triangle];
            if (soundness == Soundness::Known) {
                island.volume += (1 - 2 * turned) * volumeUnder(surface, triangle, apex);
            } else {
                const glm::uvec3 v = surface.triangles[triangle];
                island.corners += glm::dvec4(
                    surface.positions[v.x] + surface.positions[v.y] + surface.positions[v.z], 3);
            }
#pragma GCC unroll 3
            for (int side = 0; side < 3; ++side) {
                const Index twin = surface.twins[3 * triangle + side];
                const Index next = twin / 3;
                const int wanted = turned ^ (surface.flips[triangle] >> side & 1);
                if (next < begin) {
                    bridges.push_back(3 * triangle + side);
                } else if (next >= end) {
                    if (twin == none) island.closed = false;
                } else if (all.islandOf[next] == none) {
                    all.islandOf[next] = island.leader;
                    all.turned[next] = wanted;
                    reached[size++] = next;
                } else if (all.turned[next] != wanted) {
                    island.closed = false;
                }
            }
        }
        islands.push_back(island);
    }
    return bridges;
}

/// A shell whose faces all turn away from its middle is a sum of cones of positive volume, so no
/// part of it can be inside out.
void checkStarShapes(const Surface& surface, Archipelago& all) {
    forEachBlock(surface.triangles.size(), [&](Index begin, Index end) {
        for (Index triangle = begin; triangle < end; ++triangle) {
            Island& head = all[all[all.islandOf[triangle]].leader];
            const auto hasCones = [&](bool positive) {
                return std::atomic_ref(head.hasCones[positive ? 1 : 0]);
            };
            if (!head.closed || (hasCones(false) && hasCones(true))) continue;
            const double volume =
                volumeUnder(surface, triangle, Vec3(head.corners) / head.corners.w);
            const bool positive = all.againstHead(triangle) != (volume > 0);
            if (volume != 0 && !hasCones(positive)) hasCones(positive) = true;
        }
    });
    for (Island& island : all.islands | std::views::join) {
        island.closed = island.closed && !(island.hasCones[0] && island.hasCones[1]);
        island.volume = island.hasCones[1] ? 1 : -1;
    }
}

} // namespace

void findShells(Surface& surface, Soundness soundness) {
    const std::size_t count = surface.triangles.size();
    surface.flips.resize(count);
    const Index block = std::bit_ceil(std::clamp<std::size_t>(count / 16, itemsPerBlock, 16'384));
    std::vector<std::vector<Index>> bridges((count + block - 1) / block);
    Archipelago all{std::countr_zero(block), Buffer<Index>(count), Buffer<std::uint8_t>(count),
                    std::vector<std::vector<Island>>(bridges.size())};
    parallelBlocks(static_cast<int>(count), static_cast<int>(block), [&](Index begin, Index end) {
        for (Index i = begin; i < end; ++i) surface.flips[i] = flipsOf(surface, i);
        bridges[begin / block] = flood(surface, begin, end, soundness, all);
    });
    for (const Index side : bridges | std::views::join) {
        all.join(side / 3, surface.twins[side] / 3, (surface.flips[side / 3] >> side % 3 & 1) != 0);
    }
    for (Index first = 0; first < count; first += block) {
        for (Index i = 0; i < all.islands[first / block].size(); ++i) all.headOf(first + i);
    }
    if (soundness == Soundness::Unknown) checkStarShapes(surface, all);
    forEachBlock(count, [&](Index begin, Index end) {
        for (Index triangle = begin; triangle < end; ++triangle) {
            const Island& head = all[all[all.islandOf[triangle]].leader];
            Shell& shell = surface.shells[triangle];
            if (shell == Shell::Absent) continue;
            const bool turned = all.againstHead(triangle);
            if (head.closed) {
                shell = turned != (head.volume > 0) ? Shell::Outward : Shell::Inward;
            } else if (turned) {
                shell = Shell::Turned;
            }
        }
    });
}

} // namespace hachure::hidden_lines
