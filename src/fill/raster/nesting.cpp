#include "fill/raster/nesting.hpp"

#include "fill/edge.hpp"
#include "fill/raster/overlap.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace hachure {
namespace {

/// A point inside a ring, by which larger rings tell whether they enclose it.
struct Probe {
    double x;
    double y;
    std::size_t ring;
};

/// Probes in strips of equal count from the bottom up, each sorted from left to right.
class ProbeIndex {
public:
    explicit ProbeIndex(std::vector<Probe> probes)
        : probes_(std::move(probes)),
          stripSize_(static_cast<std::size_t>(std::sqrt(probes_.size())) + 1) {
        std::ranges::sort(probes_, {}, &Probe::y);
        for (std::size_t index = 0; index * stripSize_ < probes_.size(); ++index) {
            tops_.push_back(strip(index).back().y);
            std::ranges::sort(strip(index), {}, &Probe::x);
        }
    }

    /// Those in `box` that are `wanted`, from the bottom up.
    template <class Wanted>
    void find(const Bounds2& box, Wanted wanted, std::vector<Probe>& found) {
        found.clear();
        auto index =
            static_cast<std::size_t>(std::ranges::lower_bound(tops_, box.min.y) - tops_.begin());
        for (; index < tops_.size(); ++index) {
            const std::span<Probe> probes = strip(index);
            for (auto probe = std::ranges::lower_bound(probes, box.min.x, {}, &Probe::x);
                 probe != probes.end() && probe->x <= box.max.x; ++probe) {
                if (box.contains({probe->x, probe->y}) && wanted(probe->ring))
                    found.push_back(*probe);
            }
            if (tops_[index] > box.max.y) break;
        }
        std::ranges::sort(found, {}, &Probe::y);
    }

private:
    std::span<Probe> strip(std::size_t index) {
        const std::size_t first = index * stripSize_;
        return std::span(probes_).subspan(first, std::min(stripSize_, probes_.size() - first));
    }

    std::vector<Probe> probes_;
    std::size_t stripSize_;
    std::vector<double> tops_;
};

/// Well away from the ring's sides, any of which a neighbour may share.
Vec2 pointWithin(const Ring& ring, const Bounds2& box) {
    constexpr double height = 0.4142; // Drawings have vertices at the round shares.
    const double y = glm::mix(box.min.y, box.max.y, height);
    double first = box.max.x;
    double second = box.max.x;
    forEachSide(ring, [&](Vec2 from, Vec2 to) {
        if ((from.y > y) == (to.y > y)) return;
        const double x = crossingAt(from, to, y);
        second = std::min(second, std::max(first, x));
        first = std::min(first, x);
    });
    return {(first + second) / 2, y};
}

/// How many times the rings that are larger than each one wind round it.
std::vector<int> windingsAround(std::span<const Ring> rings, std::span<const Bounds2> boxes,
                                std::span<const double> areas) {
    const auto isSmaller = [&](std::size_t a, std::size_t b) {
        return std::pair(std::abs(areas[a]), a) < std::pair(std::abs(areas[b]), b);
    };
    const std::size_t largest = std::ranges::max(std::views::iota(0UZ, rings.size()), isSmaller);
    std::vector<Probe> probes;
    for (std::size_t i = 0; i < rings.size(); ++i) {
        if (i == largest || boxes[i].empty() || !std::isfinite(areas[i])) continue;
        const Vec2 point = pointWithin(rings[i], boxes[i]);
        if (std::isfinite(point.x + point.y)) probes.push_back({point.x, point.y, i});
    }

    // Deep nests would take quadratic time; what is left then keeps a rim that is slightly off.
    std::int64_t allowance = 2'000'000 + 32 * std::ssize(probes);
    ProbeIndex index(std::move(probes));
    std::vector<int> windings(rings.size());
    std::vector<Probe> near;
    for (std::size_t i = 0; i < rings.size() && allowance > 0; ++i) {
        if (boxes[i].empty()) continue;
        const auto mayEnclose = [&](std::size_t other) {
            --allowance;
            return isSmaller(other, i);
        };
        index.find(boxes[i], mayEnclose, near);
        if (near.empty()) continue;
        forEachSide(rings[i], [&](Vec2 from, Vec2 to) {
            for (auto probe = std::ranges::lower_bound(near, std::min(from.y, to.y), {}, &Probe::y);
                 probe != near.end() && probe->y < std::max(from.y, to.y); ++probe) {
                windings[probe->ring] += windingAt({probe->x, probe->y}, from, to);
            }
        });
    }
    return windings;
}

} // namespace

std::vector<bool> ringsToReverse(std::span<const Ring> rings, FillRule rule) {
    std::vector<bool> reverse(rings.size());
    if (rings.empty()) return reverse;
    std::vector<Bounds2> boxes(rings.size());
    std::vector<double> areas(rings.size());
    for (std::size_t i = 0; i < rings.size(); ++i) {
        const Ring& ring = rings[i];
        if (ring.size() < 3) continue;
        double area = 0;
        Bounds2 box;
        forEachSide(ring, [&](Vec2 from, Vec2 to) {
            area += cross(from - ring[0], to - ring[0]);
            box.include(to);
        });
        areas[i] = area;
        boxes[i] = box;
    }
    const auto [least, most] = std::ranges::minmax(areas);
    if (rule == FillRule::NonZero && (least >= 0 || most <= 0)) return reverse;

    const std::vector<int> windings = windingsAround(rings, boxes, areas);
    for (std::size_t i = 0; i < rings.size(); ++i) {
        const bool clockwise = areas[i] < 0;
        reverse[i] = rule == FillRule::EvenOdd ? clockwise != isInside(windings[i], rule)
                     : windings[i] == 0        ? clockwise
                                               : windings[i] < 0;
    }
    // Where rings of opposite winding overlap they cancel, and must go on doing so.
    if (rule == FillRule::NonZero && groupsMayOverlap(rings, boxes, reverse)) {
        reverse.assign(rings.size(), false);
    }
    return reverse;
}

} // namespace hachure
