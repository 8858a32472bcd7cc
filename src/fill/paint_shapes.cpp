#include "base/parallel.hpp"
#include "fill/painter.hpp"
#include "fill/raster/band_painter.hpp"
#include "fill/raster/nesting.hpp"
#include "fill/raster/pile.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <cmath>

namespace hachure {
namespace {

bool isPatterned(const FillStyle& style) { return style.filled && style.pattern != Pattern::Solid; }

/// A plan for each shape, or none if no shape has a pattern.
std::vector<PatternPlan> planPatterns(std::span<const Shape> shapes, const Sheet& sheet,
                                      const Sheet& view, Rect area) {
    std::vector<PatternPlan> plans;
    const FillStyle* previous = nullptr;
    std::shared_ptr<const ViewPattern> pattern;
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        const FillStyle& style = shapes[i].style;
        if (!isPatterned(style) || !shapes[i].contours) continue;
        const Lattice lattice = sheetLattice(style, sheet);
        if (previous == nullptr || previous->pattern != style.pattern ||
            previous->edge != style.edge || sheetLattice(*previous, sheet) != lattice) {
            pattern = std::make_shared<ViewPattern>(style, sheet, view);
        }
        previous = &style;
        plans.resize(shapes.size());
        PatternPlan& plan = plans[i];
        plan.pattern = pattern;
        plan.wholeGlyphs =
            usesGlyphs(style.pattern) && style.edge != GlyphEdge::Clip && !pattern->tone;
        if (!plan.wholeGlyphs) continue;
        const Bounds2 near{view.toWorld(Vec2(area.min) - pattern->reach),
                           view.toWorld(Vec2(area.max) + pattern->reach)};
        plan.centers =
            latticePoints(shapes[i].contours->rings, style.rule, lattice, near, style.edge);
        std::ranges::transform(plan.centers, plan.centers.begin(), ToPixels(view));
        std::ranges::sort(plan.centers, {}, [](Vec2 center) { return center.y; });
    }
    return plans;
}

/// `seams` is null unless the shapes are anti-aliased.
void addShape(Bands& bands, const Shape& shape, std::uint32_t index, SeamFinder* seams) {
    const bool antialias = seams != nullptr;
    const auto& [rings, lines] = *shape.contours;
    const FillStyle& style = shape.style;
    const double margin = style.outline || style.vertices ? BandPainter::outlineReach : 0;
    std::vector<bool> reverse;
    if (antialias && style.filled && rings.size() > 1) reverse = ringsToReverse(rings, style.rule);
    for (std::uint32_t i = 0; i < rings.size(); ++i) {
        const bool inSight =
            bands.add(rings[i], {index, true, !reverse.empty() && reverse[i], margin});
        // An outline lies over its seams.
        if (antialias && inSight && style.filled && !style.outline) seams->add(index, i);
    }
    for (const Polyline& line : lines)
        bands.add(line, {index, false, false, BandPainter::outlineReach});
}

void paintShape(BandPainter& painter, const FillStyle& style, std::span<const Piece> pieces,
                const PatternPlan* plan, bool topFirst) {
    const auto paintLines = [&] {
        const Rgba8 color = style.outlineColor.value_or(style.color);
        if (style.outline || (!pieces.empty() && !pieces.back().closed))
            painter.stroke(pieces, style.outline, color, 1);
        if (style.vertices) painter.markVertices(pieces, color);
    };
    if (topFirst) paintLines();
    if (isPatterned(style)) {
        painter.fill(pieces, style, *plan);
    } else if (style.filled) {
        painter.fill(pieces, style.rule, style.color);
    }
    if (!topFirst) paintLines();
}

/// Aliased, opaque shapes can be painted from the top down, which colours each pixel only once.
bool canPaintTopFirst(const Artwork& artwork, std::span<const PatternPlan> plans) {
    const auto letsThrough = [](const Shape& shape) {
        return shape.style.color.a != 255 || shape.style.outlineColor.value_or(black).a != 255;
    };
    return !artwork.antialias && artwork.shapes.size() > 1 &&
           std::ranges::none_of(artwork.shapes, letsThrough) &&
           std::ranges::none_of(plans, &PatternPlan::wholeGlyphs);
}

/// Small shapes lie scattered in memory, and waiting for one takes as long as painting it.
[[gnu::always_inline]] inline void prefetch(std::span<const ShapePart> coming,
                                            std::span<const Shape> shapes) {
    constexpr std::size_t ahead = 3;
    constexpr std::size_t pointsInLine = 4;
    if (coming.size() <= ahead || coming[ahead].pieces.empty()) return;
    const Piece& piece = coming[ahead].pieces.front();
    hwy::Prefetch(&shapes[piece.owner].style.color);
    hwy::Prefetch(&shapes[piece.owner].style.vertices);
    hwy::Prefetch(piece.start);
    for (std::size_t i = 0; i < piece.rest.size(); i += pointsInLine) hwy::Prefetch(&piece.rest[i]);
}

} // namespace

void paintShapes(const Artwork& artwork, const Sheet& sheet, const Sheet& view, Rect area,
                 Picture& target) {
    area = intersection(area, target.rect());
    const std::vector<Shape>& shapes = artwork.shapes;
    if (area.empty() || shapes.empty()) return;
    const std::vector<PatternPlan> plans = planPatterns(shapes, sheet, view, area);
    Bands bands(view, area, shapes.size());
    std::vector<std::uint32_t> overhanging; // Whole glyphs reach bands that their outline does not.
    SeamFinder seams(shapes, sheet);
    bool hiding = false;
    const bool topFirst = canPaintTopFirst(artwork, plans);
    for (std::size_t turn = 0; turn < shapes.size(); ++turn) {
        const auto i = static_cast<std::uint32_t>(topFirst ? shapes.size() - 1 - turn : turn);
        if (!shapes[i].contours) continue;
        addShape(bands, shapes[i], i, artwork.antialias ? &seams : nullptr);
        if (!plans.empty() && !plans[i].centers.empty()) overhanging.push_back(i);
        hiding = hiding || (i > 0 && isPatterned(shapes[i].style) && isOpaque(shapes[i].style));
    }

    const std::vector<Tiling> tilings = seams.tilings();

    parallelFor(bands.count(), [&](int band) {
        BandPainter painter(view, bands.rect(band), artwork.antialias, artwork.method, target);
        if (topFirst) painter.paintBeneath();
        if (hiding && !topFirst) painter.keepBackdrop();
        std::vector<ShapePart> pile = pileOf(bands.pieces(band), overhanging);
        const bool deep = isDeep(pile, bands.rect(band));
        if (deep && artwork.antialias) dropHidden(pile, shapes, plans, view, bands.rect(band));
        // Anti-aliasing goes up the columns, so there even one large shape reads out of order.
        if ((artwork.antialias ? bands.pieces(band).size() : pile.size()) > 32)
            painter.prefetchBand();
        for (std::size_t i = 0; i < pile.size(); ++i) {
            const auto [shape, pieces, showing] = pile[i];
            if (deep && painter.hides(pieces)) continue;
            painter.showOnly(showing);
            if (!tilings.empty()) painter.layIn(tilings[shape]);
            prefetch(std::span(pile).subspan(i), shapes);
            paintShape(painter, shapes[shape].style, pieces,
                       plans.empty() ? nullptr : &plans[shape], topFirst);
        }
        painter.flush();
    });
}

void paintPolylines(std::span<const Polyline> lines, Rgba8 color, double width, const Sheet& view,
                    Picture& target) {
    if (target.empty()) return;
    Bands bands(view, target.rect(), lines.size());
    for (const Polyline& line : lines) bands.add(line, {.margin = width / 2 + 1});
    parallelFor(bands.count(), [&](int band) {
        BandPainter painter(view, bands.rect(band), true, ScanMethod::EdgeTable, target);
        painter.stroke(bands.pieces(band), false, color, width);
        painter.flush();
    });
}

} // namespace hachure
