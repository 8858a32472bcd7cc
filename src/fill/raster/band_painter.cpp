#include "fill/raster/band_painter.hpp"

#include "fill/glyph.hpp"
#include "fill/raster/thin_line.hpp"

#include <algorithm>
#include <cmath>

namespace hachure {

BandPainter::BandPainter(const Sheet& view, Rect band, bool antialias, ScanMethod method,
                         Picture& target)
    : toPixels_(view), band_(band), target_(target), raster_(antialias, method),
      patternLayer_(band) {}

void BandPainter::prefetchBand() const {
    for (int y = band_.min.y; y < band_.max.y; ++y) {
        for (int x = band_.min.x; x < band_.max.x; x += widestVector) {
            // A load, because the processor drops mere hints that come this fast.
            [[maybe_unused]] const volatile std::uint8_t level = target_[x, y].r;
        }
    }
}

void BandPainter::paintBeneath() { finished_.emplace(band_); }

bool BandPainter::hides(std::span<const Piece> pieces) const {
    return finished_ && finished_->openIn(windowOf(pieces, band_)).empty();
}

void BandPainter::keepBackdrop() {
    backdrop_ = Layer<Rgba8>(band_);
    backdrop_.grid.paste(target_, band_, band_.min - backdrop_.corner);
}

void BandPainter::fill(std::span<const Piece> pieces, FillRule rule, Rgba8 color) {
    fill(pieces, rule, inkOf(color));
}

void BandPainter::fill(std::span<const Piece> pieces, const FillStyle& style,
                       const PatternPlan& plan) {
    Ink ink = inkOf(style.color);
    if (isOpaque(style) && !backdrop_.grid.empty()) ink.backdrop = &backdrop_;
    if (plan.wholeGlyphs) {
        ink.color = transparent;
    } else if (plan.pattern->tone) {
        ink.color.a = static_cast<std::uint8_t>(std::lround(ink.color.a * *plan.pattern->tone));
    } else if (const Rect window = windowOf(pieces, band_); !window.empty()) {
        ink.pattern = &patternLayer_.covering(window, *plan.pattern, raster_);
    }
    if (!plan.wholeGlyphs || ink.backdrop != nullptr) fill(pieces, style.rule, ink);
    if (plan.wholeGlyphs) stampGlyphs(plan, style.color);
}

void BandPainter::fill(std::span<const Piece> pieces, FillRule rule, const Ink& ink) {
    const Rect window = windowOf(pieces, band_);
    if (window.empty()) return;
    raster_.begin(window, rule, showing_);
    raster_.addRings(pieces, toPixels_);
    raster_.paint(ink, target_);
}

void BandPainter::stampGlyphs(const PatternPlan& plan, Rgba8 color) {
    const double reach = plan.pattern->reach;
    const auto height = [](Vec2 center) { return center.y; };
    const std::span<const Vec2> centers(
        std::ranges::lower_bound(plan.centers, band_.min.y - reach, {}, height),
        std::ranges::lower_bound(plan.centers, band_.max.y + reach, {}, height));
    Bounds2 box;
    for (const Vec2 center : centers) box.include(Bounds2{center - reach, center + reach});
    const Rect window = pixelsTouched(box, band_);
    if (window.empty()) return;
    raster_.begin(window, FillRule::NonZero);
    for (const Vec2 center : centers) raster_.addMark(plan.pattern->glyph, center);
    raster_.paint({color}, target_);
}

void BandPainter::stroke(std::span<const Piece> pieces, bool ringsToo, Rgba8 color, double width) {
    const Rect window = windowOf(pieces, band_);
    if (window.empty()) return;
    if (!raster_.antialias()) return strokeAliased(pieces, ringsToo, color);
    raster_.begin(window, FillRule::NonZero);
    const Bounds2 near{Vec2(window.min) - width, Vec2(window.max) + width};
    const Ring joint = width > 2.5 ? ellipse({0, 0}, Vec2(width / 2), 16) : Ring();
    for (const Piece& piece : pieces) {
        if ((piece.closed && !ringsToo) || piece.pixels.empty()) continue;
        Vec2 from = toPixels_(*piece.start);
        for (const Vec2& point : piece.rest) {
            const Vec2 to = toPixels_(point);
            // Sides much shorter than a pixel are drawn together, as one chord.
            const Vec2 extent = glm::abs(to - from);
            const bool isEnd = &point == &piece.rest.back() || &point == piece.start;
            if (extent.x + extent.y < 0.7 && !isEnd) continue;
            raster_.addBar(std::exchange(from, to), to, width);
            if (!joint.empty() && near.contains(to)) raster_.addMark(joint, to);
        }
    }
    raster_.paint({color}, target_);
}

void BandPainter::strokeAliased(std::span<const Piece> pieces, bool ringsToo, Rgba8 color) {
    pixels_.begin(windowOf(pieces, band_));
    for (const Piece& piece : pieces) {
        if (piece.closed && !ringsToo) continue;
        piece.forEachSide(toPixels_, [&](Vec2 from, Vec2 to) {
            forEachLinePixel(from, to, pixels_.window(), Connectivity::Four,
                             [&](Int2 pixel) { pixels_.set(pixel); });
        });
    }
    resolve(pixels_, inkOf(color), target_);
}

void BandPainter::markVertices(std::span<const Piece> pieces, Rgba8 color) {
    const Rect window = windowOf(pieces, band_);
    if (window.empty()) return;
    flush();
    pixels_.begin(window);
    for (const Piece& piece : pieces) {
        piece.forEachSide(toPixels_, [&](Vec2 /*from*/, Vec2 to) {
            const Rect mark = pixelsTouched({to - 1.0, to + 1.0}, window);
            for (int y = mark.min.y; y < mark.max.y; ++y) {
                for (int x = mark.min.x; x < mark.max.x; ++x) pixels_.set({x, y});
            }
        });
    }
    resolve(pixels_, inkOf(color), target_);
}

} // namespace hachure
