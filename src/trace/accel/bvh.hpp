#pragma once

#include "base/function_ref.hpp"
#include "base/geometry.hpp"

#include <array>
#include <cstdint>
#include <vector>

// This is an eight-wide bounding volume hierarchy (BVH) over any items that have bounding boxes.
// The manual calls its nodes "automatic groups".
//
// It is built top down with the binned surface area heuristic (Wald, "On fast Construction of
// SAH-based Bounding Volume Hierarchies", 2007), and is the same on any number of threads.
// Boxes are rounded to single precision with conservative margins, so no true hit is ever culled.

namespace hachure {

/// Refers to a child: the index of an inner node, or a leaf of consecutive items, whose count is in
/// the top four bits. It is a plain integer so that a vector can hold eight. The root is no node's
/// child, so 0 stands for none.
using BvhLink = std::uint32_t;
constexpr int bvhIndexBits = 28;

constexpr BvhLink leafLink(std::size_t first, std::size_t count) {
    return count << bvhIndexBits | first;
}
constexpr int firstItemOf(BvhLink leaf) { return static_cast<int>(leaf % (1U << bvhIndexBits)); }
constexpr int itemCountOf(BvhLink leaf) { return static_cast<int>(leaf >> bvhIndexBits); }
constexpr bool isLeafLink(BvhLink link) { return itemCountOf(link) != 0; }
constexpr bool isNodeLink(BvhLink link) { return link - 1 < (1U << bvhIndexBits) - 1; }

/// The boxes of up to eight children, in structure-of-arrays layout.
struct alignas(64) BvhNode {
    static constexpr int width = 8;

    /// The planes min x, y, z and then max x, y, z of each child. An unused lane has an empty box.
    std::array<std::array<float, width>, 6> planes{};
    std::array<BvhLink, width> children{};
    /// The lanes from the farthest child to the nearest, for each octant of directions. An octant
    /// has a bit for each axis along which the ray runs backward, and three bits in every element.
    std::array<std::uint32_t, width> order{};
};

/// The nodes of a BVH, with the root first. The caller stores the items, in the order that
/// buildBvh() returned.
struct Bvh {
    static constexpr int maxDepth = 32;

    /// Bounds the relative error of rounding a box or a ray to single precision.
    static constexpr float relativeMargin = 0x1p-21F;

    Vec3 anchor{0}; ///< The boxes are stored relative to this point.
    std::vector<BvhNode> nodes;

    /// Returns the box of one child, in the items' coordinates.
    [[nodiscard]] Bounds3 box(const BvhNode& node, int lane) const;
};

/// Builds a BVH whose leaves hold at most `maxLeafSize` items, which must be below 16. On return,
/// `order[i]` is the original index of the item that the caller must store at position i.
Bvh buildBvh(int count, FunctionRef<Bounds3(int item)> boxOf, int maxLeafSize,
             std::vector<int>& order);

} // namespace hachure
