#include "plot/overdraw.hpp"

#include "plot/overlaps.hpp"
#include "plot/tolerance.hpp"

#include <algorithm>
#include <iterator>

namespace hachure {
namespace {

bool tooNear(Vec2 a, Vec2 b) { return !(glm::dot(a - b, a - b) > 1e-18); }

void appendPieces(std::span<const Polyline> strokes, std::vector<Segment>& pieces) {
    for (const Polyline& stroke : strokes) {
        for (std::size_t i = 1; i < stroke.size(); ++i) {
            if (!tooNear(stroke[i - 1], stroke[i])) pieces.push_back({stroke[i - 1], stroke[i]});
        }
    }
}

/// Takes the overlaps of the stroke, whose first piece is `piece`, from the front of `overlaps`.
void appendRemains(const Polyline& stroke, std::size_t piece, std::span<const Overlap>& overlaps,
                   std::vector<Polyline>& remains) {
    const std::size_t before = remains.size();
    const auto keep = [&](Vec2 from, Vec2 to) {
        if (remains.size() > before && remains.back().back() == from) {
            remains.back().push_back(to);
        } else {
            remains.push_back({from, to});
        }
    };
    for (std::size_t i = 1; i < stroke.size(); ++i, ++piece) {
        const Vec2 from = stroke[i - 1];
        const double length = glm::distance(from, stroke[i]);
        const auto at = [&](double along) { return from + (stroke[i] - from) * (along / length); };
        double reached = 0;
        for (; !overlaps.empty() && overlaps[0].piece == piece; overlaps = overlaps.subspan(1)) {
            if (overlaps[0].begin - reached > paperTolerance)
                keep(at(reached), at(overlaps[0].begin));
            reached = std::max(reached, overlaps[0].end);
        }
        if (reached == 0 || length - reached > paperTolerance) keep(at(reached), stroke[i]);
    }
}

} // namespace

void removeOverdraw(std::vector<Polyline>& strokes, std::span<const Polyline> drawn) {
    std::size_t count = 0;
    for (Polyline& stroke : strokes) {
        stroke.erase(std::ranges::unique(stroke, tooNear).begin(), stroke.end());
        count += stroke.size();
    }
    std::erase_if(strokes, [](const Polyline& stroke) { return stroke.size() < 2; });
    std::vector<Segment> pieces;
    pieces.reserve(count - strokes.size());
    appendPieces(drawn, pieces);
    std::size_t piece = pieces.size();
    appendPieces(strokes, pieces);

    const std::vector<Overlap> found = findOverlaps(pieces);
    std::span<const Overlap> overlaps(std::ranges::lower_bound(found, piece, {}, &Overlap::piece),
                                      found.end());
    std::vector<Polyline> remains;
    for (Polyline& stroke : strokes) {
        const std::size_t next = piece + stroke.size() - 1;
        if (!overlaps.empty() && overlaps[0].piece < next) {
            appendRemains(stroke, piece, overlaps, remains);
            stroke.clear();
        }
        piece = next;
    }
    std::erase_if(strokes, [](const Polyline& stroke) { return stroke.empty(); });
    std::ranges::move(remains, std::back_inserter(strokes));
}

} // namespace hachure
