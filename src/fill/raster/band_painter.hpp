#pragma once

#include "fill/artwork.hpp"
#include "fill/raster/pattern.hpp"
#include "fill/raster/pieces.hpp"
#include "fill/raster/rasteriser.hpp"

#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace hachure {

/// What is worked out about a patterned shape once, for all bands.
struct PatternPlan {
    std::shared_ptr<const ViewPattern> pattern; ///< Neighbours with the same pattern share it.
    bool wholeGlyphs = false;
    std::vector<Vec2> centers; ///< Of the whole glyphs, in the view's pixels from the bottom up.
};

/// Paints into one band, a shape at a time.
class BandPainter {
public:
    /// How far outlines and vertex marks reach, in pixels.
    static constexpr double outlineReach = 3;

    BandPainter(const Sheet& view, Rect band, bool antialias, ScanMethod method, Picture& target);

    /// For a busy band: reading it in order is much quicker than as the shapes come.
    void prefetchBand() const;

    /// Remembers what the band holds now, for opaque patterns to show between their marks.
    void keepBackdrop();

    /// From now on what is painted goes beneath what has been. It must be aliased and opaque.
    void paintBeneath();

    /// Whether the pieces would go beneath what has been painted without showing.
    [[nodiscard]] bool hides(std::span<const Piece> pieces) const;

    /// From now on fills may leave out other columns, because those will be painted over.
    void showOnly(Columns columns) { showing_ = columns; }

    /// From now on fills, which must be anti-aliased, are of shapes of this tiling.
    void layIn(Tiling tiling) {
        tiling_ = tiling;
        if (tiling != Tiling::None && !shares_) shares_.emplace(band_);
    }

    void fill(std::span<const Piece> pieces, FillRule rule, Rgba8 color);
    void fill(std::span<const Piece> pieces, const FillStyle& style, const PatternPlan& plan);

    /// Open paths, and rings if `ringsToo`. Aliased lines are always one pixel wide.
    void stroke(std::span<const Piece> pieces, bool ringsToo, Rgba8 color, double width);
    void markVertices(std::span<const Piece> pieces, Rgba8 color);

    /// Until this, the last few shapes may be missing from the target.
    void flush() { raster_.flush(); }

private:
    void fill(std::span<const Piece> pieces, FillRule rule, const Ink& ink);
    [[nodiscard]] Ink inkOf(Rgba8 color) {
        return {.color = color,
                .finished = finished_ ? &*finished_ : nullptr,
                .tiling = tiling_,
                .shares = shares_ ? &*shares_ : nullptr};
    }
    void strokeAliased(std::span<const Piece> pieces, bool ringsToo, Rgba8 color);
    void stampGlyphs(const PatternPlan& plan, Rgba8 color);

    ToPixels toPixels_;
    Rect band_;
    Columns showing_;
    Picture& target_;
    Rasteriser raster_;
    Bits pixels_; ///< For what is put down a pixel at a time.
    PatternLayer patternLayer_;
    Layer<Rgba8> backdrop_;
    std::optional<Finished> finished_;
    Tiling tiling_ = Tiling::None;
    std::optional<PixelShares> shares_;
};

} // namespace hachure
