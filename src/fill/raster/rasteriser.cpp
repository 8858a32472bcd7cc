#include "fill/raster/rasteriser.hpp"

#include "fill/raster/sides.hpp"
#include "fill/raster/thin_line.hpp"
#include "fill/scanline.hpp"

#include <algorithm>
#include <array>

namespace hachure {

void Rasteriser::begin(Rect window, FillRule rule, Columns wanted) {
    window_ = window;
    rule_ = rule;
    if (antialias_) {
        if (!store_.hasRoomFor(Cells::sizeFor(window))) flush();
        fills_.emplace_back(store_, window, wanted, rule);
    } else {
        bits_.begin(window);
    }
}

void Rasteriser::addSide(Vec2 from, Vec2 to) {
    if (antialias_) {
        cells().add(from, to);
    } else if (const auto edge = Edge::within(window_, from, to)) {
        edges_.push_back(*edge);
    }
}

void Rasteriser::addRings(std::span<const Piece> pieces, const ToPixels& toPixels) {
    // Parity needs no order, so there each side can mark its own rows and be done.
    const bool toggling = !antialias_ && method_ == ScanMethod::EdgeTable &&
                          rule_ == FillRule::EvenOdd && std::ranges::none_of(pieces, &Piece::far);
    const auto add = [&](Vec2 from, Vec2 to) { addSide(from, to); };
    for (const Piece& piece : pieces) {
        if (!piece.closed) continue;
        if (toggling) {
            toggleCrossings(piece, toPixels, bits_);
        } else if (piece.far) {
            piece.forEachSide(toPixels, [&](Vec2 from, Vec2 to) {
                if (piece.reversed) std::swap(from, to);
                forEachPartWithin({Vec2(-Edge::reach), Vec2(Edge::reach)}, from, to, add);
            });
        } else if (antialias_) {
            addSides(piece, toPixels, cells());
        } else {
            piece.forEachSide(toPixels, add);
        }
    }
}

void Rasteriser::addMark(std::span<const Vec2> outline, Vec2 center) {
    forEachSide(outline, [&](Vec2 from, Vec2 to) { addSide(center + from, center + to); });
}

void Rasteriser::addBar(Vec2 from, Vec2 to, double width) {
    if (std::max(from.y, to.y) + width < window_.min.y ||
        std::min(from.y, to.y) - width > window_.max.y)
        return;
    const auto ends = withinReach(from, to);
    if (!ends) return;
    const auto [a, b] = *ends;
    const double length = glm::distance(a, b);
    if (length == 0) return;
    const Vec2 left = Vec2(a.y - b.y, b.x - a.x) / length * (width / 2);
    addMark(std::array{a - left, b - left, b + left, a + left}, {0, 0});
}

void Rasteriser::scanEdges() {

    scanRows(std::exchange(edges_, {}), method_, rule_, window_, [&](const ScanRow& row) {
        for (const Span span : row.spans) bits_.toggle(span);
    });
}

void Rasteriser::paint(const Ink& ink, Picture& target) {
    if (antialias_) {
        fills_.back().ink = ink;
        fills_.back().target = &target;
        if (ink.pattern != nullptr) flush(); // The next shape may draw its own pattern there.
        return;
    }
    if (!edges_.empty()) scanEdges();
    resolve(bits_, ink, target);
}

void Rasteriser::flush() {
    for (auto& [cells, rule, ink, target] : fills_) {
        if (ink.tiling == Tiling::None) {
            resolve(cells, rule, ink, *target);
        } else {
            resolveTile(cells, rule, ink, *target);
        }
    }
    fills_.clear();
    store_.giveBackFrom(0);
}

void Rasteriser::dropCells() {
    cells().giveBack();
    fills_.pop_back();
}

Exposure Rasteriser::cover(Finished& finished) {
    const Exposure exposure = resolve(cells(), rule_, finished);
    dropCells();
    return exposure;
}

void Rasteriser::store(Layer<std::uint8_t>& coverage) {
    if (antialias_) {
        resolve(cells(), coverage);
        return dropCells();
    }
    scanEdges();
    resolve(bits_, coverage);
}

} // namespace hachure
