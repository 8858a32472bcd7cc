#pragma once

#include "base/geometry.hpp"
#include "fill/clip.hpp"
#include "fill/raster/bits.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace hachure {

/// A few consecutive sides of a path, so that a band reads only the geometry that comes near it.
struct Piece {
    static constexpr std::size_t mostSides = 47; ///< So that its vertices fill whole vectors.

    const Vec2* start;
    std::span<const Vec2> rest;
    Rect pixels;         ///< What it touches, pressed into the painted area.
    std::uint32_t owner; ///< The index of its shape.
    bool closed;         ///< Part of a ring, and not of an open path.
    bool reversed;       ///< Its sides count as running the other way.
    bool far;            ///< Part of it is beyond Edge::reach.

    /// Calls `visit(from, to)` for each side, in pixel coordinates.
    template <class Visit>
    void forEachSide(const ToPixels& toPixels, Visit visit) const {
        Vec2 from = toPixels(*start);
        for (const Vec2 point : rest) {
            const Vec2 to = toPixels(point);
            visit(from, to);
            from = to;
        }
    }
};

/// The painted area cut into bands of rows, each with the pieces that reach it, in the order they
/// were added. Bands are painted in parallel and stay in the cache while they are.
class Bands {
public:
    static constexpr int height = Bits::mostRows;

    /// `paths` is about how many will be added.
    Bands(const Sheet& view, Rect area, std::size_t paths);

    struct PathRole {
        std::uint32_t owner = 0;
        bool closed = false;
        bool reversed = false;
        double margin = 0; ///< How many pixels its ink reaches beyond it.
    };

    /// The path must outlive the bands. Returns whether it may pass through the area.
    bool add(std::span<const Vec2> path, PathRole role);

    [[nodiscard]] int count() const { return static_cast<int>(pieces_.size()); }
    [[nodiscard]] Rect rect(int band) const;
    [[nodiscard]] std::span<const Piece> pieces(int band) const { return pieces_[band]; }

private:
    ToPixels toPixels_;
    Rect area_;
    Bounds2 box_; ///< The same.
    std::vector<std::vector<Piece>> pieces_;
};

/// The part of `band` that the pieces touch or enclose.
inline Rect windowOf(std::span<const Piece> pieces, Rect band) {
    Rect window{band.max, band.min};
    for (const Piece& piece : pieces) {
        window = {glm::min(window.min, piece.pixels.min), glm::max(window.max, piece.pixels.max)};
    }
    return intersection(window, band);
}

} // namespace hachure
