#include "trace/accel/bvh.hpp"

#include "base/parallel.hpp"

#include <algorithm>
#include <limits>
#include <span>

namespace hachure {
namespace {

using Nodes = std::vector<BvhNode>;
constexpr int width = BvhNode::width;
constexpr float floatInfinity = std::numeric_limits<float>::infinity();

struct FloatBox {
    Vec3f min{floatInfinity};
    Vec3f max{-floatInfinity};

    void include(const FloatBox& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }
    [[nodiscard]] float halfArea() const {
        const Vec3f size = max - min;
        return size.x * size.y + size.y * size.z + size.z * size.x;
    }
};

struct BuildItem {
    FloatBox box;
    int index = 0;

    /// Returns twice the centre of the box. The factor does not matter for sorting and binning.
    [[nodiscard]] Vec3f centroid() const { return box.min + box.max; }
};

/// A range of items with the bounds of their boxes and of their centroids.
struct Cluster {
    std::span<BuildItem> items;
    FloatBox box;
    FloatBox centroidBounds;

    /// Returns the axis on which the centroids spread most.
    [[nodiscard]] int splitAxis() const {
        const Vec3f spread = centroidBounds.max - centroidBounds.min;
        return spread.x >= std::max(spread.y, spread.z) ? 0 : spread.y >= spread.z ? 1 : 2;
    }
};

Cluster clusterOf(std::span<BuildItem> items) {
    Cluster cluster{items};
    for (const BuildItem& item : items) {
        cluster.box.include(item.box);
        cluster.centroidBounds.include({item.centroid(), item.centroid()});
    }
    return cluster;
}

/// Partitions the items at the bin boundary along `axis` with the lowest surface area cost, and
/// returns how many lie before it.
std::size_t partitionBySah(const Cluster& cluster, int axis) {
    constexpr int bins = 12;
    const float low = cluster.centroidBounds.min[axis];
    const float extent = cluster.centroidBounds.max[axis] - low;
    const auto binOf = [&](const BuildItem& item) {
        return std::min(static_cast<int>((item.centroid()[axis] - low) / extent * bins), bins - 1);
    };
    std::array<FloatBox, bins> boxes;
    std::array<float, bins> counts{};
    for (const BuildItem& item : cluster.items) {
        const int bin = binOf(item);
        boxes[bin].include(item.box);
        ++counts[bin];
    }
    std::array<float, bins> costs{};
    FloatBox before;
    FloatBox after;
    float countBefore = 0;
    float countAfter = 0;
    for (int cut = 1; cut < bins; ++cut) {
        before.include(boxes[cut - 1]);
        after.include(boxes[bins - cut]);
        costs[cut] += before.halfArea() * (countBefore += counts[cut - 1]);
        costs[bins - cut] += after.halfArea() * (countAfter += counts[bins - cut]);
    }
    const auto best = std::min_element(costs.begin() + 1, costs.end()) - costs.begin();
    const auto isBefore = [&](const BuildItem& item) { return binOf(item) < best; };
    return std::ranges::partition(cluster.items, isBefore).begin() - cluster.items.begin();
}

/// Splits a cluster into a lower and an upper part along its split axis.
std::array<Cluster, 2> splitCluster(const Cluster& cluster, bool atMedian) {
    const int axis = cluster.splitAxis();
    const bool spreads = cluster.centroidBounds.max[axis] > cluster.centroidBounds.min[axis];
    std::size_t cut = cluster.items.size() / 2;
    if (atMedian || cluster.items.size() == 2 || !spreads) {
        std::ranges::nth_element(cluster.items, cluster.items.begin() + cut, {},
                                 [&](const BuildItem& item) { return item.centroid()[axis]; });
    } else {
        cut = partitionBySah(cluster, axis);
    }
    return {clusterOf(cluster.items.first(cut)), clusterOf(cluster.items.subspan(cut))};
}

/// Tracks BvhNode::order while the items of a node are divided among its lanes.
class ChildOrder {
public:
    /// Records that the upper part of the child in `lane` has moved to the first free lane.
    void split(int lane, int axis) {
        for (int octant = 0; auto& ranks : ranks_) {
            const int upperRank = ranks[lane] + (octant++ >> axis & 1);
            for (int other = 0; other < count_; ++other)
                ranks[other] += ranks[other] >= upperRank ? 1 : 0;
            ranks[count_] = upperRank;
        }
        ++count_;
    }

    [[nodiscard]] std::array<std::uint32_t, width> packed() const {
        std::array<std::uint32_t, width> order{};
        for (int octant = 0; octant < 8; ++octant) {
            for (int lane = 0; lane < width; ++lane)
                order[lane < count_ ? ranks_[octant][lane] : lane] |= lane << 3 * octant;
        }
        return order;
    }

private:
    std::array<std::array<int, width>, 8> ranks_{}; ///< The farthest child has rank 0.
    int count_ = 1;
};

/// Builds the nodes recursively, reordering the items in place.
struct BvhBuilder {
    const BuildItem* firstItem;
    std::size_t maxLeafSize;

    [[nodiscard]] bool isLeaf(const Cluster& part) const {
        return part.items.size() <= maxLeafSize;
    }

    /// Repeatedly splits the part with the largest surface area, until there are eight parts or
    /// only leaves. Returns the number of parts.
    int divide(std::array<Cluster, width>& parts, ChildOrder& order, int depth) const {
        // Median splits on the last levels bound the depth, so that no input overflows the
        // traversal stack.
        const bool atMedian = depth >= Bvh::maxDepth - 11;
        const auto splitPriority = [&](const Cluster& part) {
            if (isLeaf(part)) return -1.0F;
            return atMedian ? static_cast<float>(part.items.size()) : part.box.halfArea();
        };
        int count = 1;
        for (; count < width; ++count) {
            Cluster& next =
                *std::ranges::max_element(std::span(parts).first(count), {}, splitPriority);
            if (isLeaf(next)) break;
            order.split(static_cast<int>(&next - parts.data()), next.splitAxis());
            const auto [first, second] = splitCluster(next, atMedian);
            next = first;
            parts[count] = second;
        }
        return count;
    }

    /// Appends the subtree of a cluster. Links to nodes count from their parent for now, so that
    /// subtrees that were built in parallel can be concatenated unchanged.
    void addNode(const Cluster& cluster, int depth, Nodes& nodes) const {
        std::array<Cluster, width> parts{cluster};
        ChildOrder order;
        const int count = divide(parts, order, depth);
        std::array<Nodes, width> subtrees;
        constexpr std::size_t minParallelItems = 2000;
        if (cluster.items.size() > minParallelItems) {
            parallelFor(count, [&](int lane) {
                if (!isLeaf(parts[lane])) addNode(parts[lane], depth + 1, subtrees[lane]);
            });
        }
        const std::size_t self = nodes.size();
        nodes.emplace_back().order = order.packed();
        for (int lane = 0; lane < width; ++lane) {
            const Cluster& part = parts[lane];
            for (int axis = 0; axis < 3; ++axis) {
                nodes[self].planes[axis][lane] = part.box.min[axis];
                nodes[self].planes[axis + 3][lane] = part.box.max[axis];
            }
            if (lane >= count) continue;
            BvhLink& child = nodes[self].children[lane];
            if (isLeaf(part)) {
                child = leafLink(part.items.data() - firstItem, part.items.size());
                continue;
            }
            child = nodes.size() - self;
            if (subtrees[lane].empty()) addNode(part, depth + 1, nodes);
            nodes.append_range(subtrees[lane]);
        }
    }
};

} // namespace

Bounds3 Bvh::box(const BvhNode& node, int lane) const {
    const auto& planes = node.planes;
    return {anchor + Vec3(planes[0][lane], planes[1][lane], planes[2][lane]),
            anchor + Vec3(planes[3][lane], planes[4][lane], planes[5][lane])};
}

Bvh buildBvh(int count, FunctionRef<Bounds3(int)> boxOf, int maxLeafSize, std::vector<int>& order) {
    order.resize(count);
    if (count == 0) return {};
    // Anchoring at any one item preserves single precision in a scene that lies far from the
    // origin.
    const Bounds3 firstBox = boxOf(0);
    Bvh bvh{.anchor = glm::clamp(Vec3(0), firstBox.min, firstBox.max)};
    std::vector<BuildItem> items(count);
    parallelBlocks(count, 1024, [&](int begin, int end) {
        for (int index = begin; index < end; ++index) {
            const Bounds3 box = boxOf(index);
            const Vec3 min = box.min - bvh.anchor;
            const Vec3 max = box.max - bvh.anchor;
            const Vec3 margin = glm::max(-min, max) * double{Bvh::relativeMargin};
            items[index] = {{min - margin, max + margin}, index};
        }
    });
    BvhBuilder{items.data(), static_cast<std::size_t>(maxLeafSize)}.addNode(clusterOf(items), 0,
                                                                            bvh.nodes);
    for (std::size_t node = 0; node < bvh.nodes.size(); ++node) {
        for (BvhLink& child : bvh.nodes[node].children) child += isNodeLink(child) ? node : 0;
    }
    std::ranges::transform(items, order.begin(), &BuildItem::index);
    return bvh;
}

} // namespace hachure
