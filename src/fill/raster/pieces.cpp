#include "fill/raster/pieces.hpp"

#include "fill/raster/sides.hpp"

#include <algorithm>

namespace hachure {

Bands::Bands(const Sheet& view, Rect area, std::size_t paths)
    : toPixels_(view), area_(area), box_{area.min, area.max},
      pieces_((area.size().y + height - 1) / height) {
    for (std::vector<Piece>& band : pieces_) band.reserve(2 * paths / pieces_.size());
}

bool Bands::add(std::span<const Vec2> path, PathRole role) {
    if (path.empty()) return false;
    bool inSight = false;
    const Vec2* start = role.closed ? &path.back() : &path.front();
    for (std::size_t first = 0; first < path.size(); first += Piece::mostSides) {
        const auto rest = path.subspan(first, std::min(Piece::mostSides, path.size() - first));
        Piece piece{start, rest, {}, role.owner, role.closed, role.reversed, false};
        measurePiece(piece, toPixels_, role.margin, box_);
        const Rect pixels = piece.pixels;
        inSight = inSight || !pixels.empty();
        if (pixels.min.y < pixels.max.y) {
            const int last = (pixels.max.y - 1 - area_.min.y) / height;
            for (int band = (pixels.min.y - area_.min.y) / height; band <= last; ++band) {
                pieces_[band].emplace_back(start, rest, pixels, role.owner, role.closed,
                                           role.reversed, piece.far);
            }
        }
        start = &rest.back();
    }
    return inSight;
}

Rect Bands::rect(int band) const {
    const int bottom = area_.min.y + band * height;
    return {{area_.min.x, bottom}, {area_.max.x, std::min(bottom + height, area_.max.y)}};
}

} // namespace hachure
