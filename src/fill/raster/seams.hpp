#pragma once

#include "base/sheet.hpp"
#include "fill/shape.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace hachure {

/// Names a set of shapes that are joined by shared edges, as the countries of a map are. Within a
/// pixel they are taken to lie side by side.
enum class Tiling : std::uint16_t { None = 0, Last = 0x7fff };

/// Finds shapes that have sides on one line, over a common stretch, with their insides on opposite
/// hands.
class SeamFinder {
public:
    /// The shapes must outlive it. Lines within a few thousandths of the sheet's pixel are one.
    SeamFinder(std::span<const Shape> shapes, const Sheet& sheet);

    /// A ring to look at. Shapes come in rising order.
    void add(std::uint32_t shape, std::uint32_t ring);

    /// One for each shape, or none at all if no two meet. Of two in a tiling that lie on one
    /// another along a good part of their sides, one is left out.
    [[nodiscard]] std::vector<Tiling> tilings() const;

private:
    struct RingPlace {
        std::uint32_t shape;
        std::uint32_t ring;
        std::uint32_t end; ///< Of its hashes.
    };
    struct Side;

    [[nodiscard]] std::vector<Side> sidesAt(std::span<const std::uint32_t> places) const;

    std::span<const Shape> shapes_;
    Vec2 origin_;
    Vec2 scale_;
    std::vector<RingPlace> rings_;
    std::vector<std::uint32_t> hashes_; ///< Of each side's line, after one spare.
};

} // namespace hachure
