#pragma once

#include "fill/artwork.hpp"
#include "fill/edge.hpp"
#include "fill/raster/pieces.hpp"
#include "fill/raster/resolve.hpp"

#include <span>
#include <vector>

namespace hachure {

/// Collects outlines in a window of a band and turns them into coverage: exact areas, or the pixels
/// whose centres are inside. Positions are in pixels.
class Rasteriser {
public:
    Rasteriser(bool antialias, ScanMethod method) : antialias_(antialias), method_(method) {}

    [[nodiscard]] bool antialias() const { return antialias_; }

    /// Columns that are not `wanted` may be left out.
    void begin(Rect window, FillRule rule, Columns wanted = {});

    /// The rings among a shape's pieces.
    void addRings(std::span<const Piece> pieces, const ToPixels& toPixels);

    /// Marks and bars all wind the same way, so under the non-zero rule they merge where they
    /// overlap. `outline` is anticlockwise round `center`.
    void addMark(std::span<const Vec2> outline, Vec2 center);

    /// A segment of any length as a rectangle.
    void addBar(Vec2 from, Vec2 to, double width);

    /// One of these ends what begin() began. Painting may be put off until flush().
    void paint(const Ink& ink, Picture& target);
    void store(Layer<std::uint8_t>& coverage);
    Exposure cover(Finished& finished); ///< Anti-aliased only.

    void flush();

private:
    struct Fill {
        Fill(CellStore& store, Rect window, Columns wanted, FillRule rule)
            : cells(store, window, wanted), rule(rule) {}

        Cells cells;
        FillRule rule;
        Ink ink;
        Picture* target = nullptr;
    };

    Cells& cells() { return fills_.back().cells; }
    void dropCells();
    void addSide(Vec2 from, Vec2 to);
    void scanEdges();

    bool antialias_;
    ScanMethod method_;
    FillRule rule_ = FillRule::EvenOdd;
    Rect window_;
    CellStore store_;
    std::vector<Fill> fills_; ///< Anti-aliased ones that are put off, and then the present one.
    Bits bits_;
    std::vector<Edge> edges_; ///< Whose crossings must be sorted before they can be paired.
};

} // namespace hachure
