#include "draw/strokes/drape.hpp"

#include "draw/visibility/cell.hpp"
#include "terrain/terrain.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <cmath>

namespace hachure::hidden_lines {
namespace {

/// Covers the snapping of a triangle's corners.
constexpr double margin = 2;

/// The share of the way from `from` to `to` at which the next whole number after `share` is passed.
double nextCrossing(double from, double to, double share) {
    constexpr double past = 1e-7;
    if (std::abs(to - from) < past) return infinity;
    const double now = from + share * (to - from);
    return ((to > from ? std::floor(now + past) + 1 : std::ceil(now - past) - 1) - from) /
           (to - from);
}

} // namespace

Drape::Drape(const Sight& sight, const Part& part, Reach reach)
    : sight_(sight), part_(part), reach_(reach),
      toWorld_(glm::scale(part.toWorld, {terrain().frame.cell, terrain().frame.heightScale})) {}

void Drape::lay(std::span<const Vec2> plan, std::vector<Polyline>& strokes) const {
    const std::size_t firstOwn = strokes.size();
    for (std::size_t i = 1; i < plan.size(); ++i) {
        const Segment leg{plan[i - 1], plan[i]};
        const auto [a, b] = leg;
        for (double share = 0; share < 1;) {
            const double next =
                std::min({1.0, nextCrossing(a.x, b.x, share), nextCrossing(a.y, b.y, share),
                          nextCrossing(a.x - a.y, b.x - b.y, share)});
            layInTriangle({leg.at(share), leg.at(next)}, strokes, firstOwn);
            share = next;
        }
    }
}

void Drape::layInTriangle(Segment plan, std::vector<Polyline>& strokes,
                          std::size_t firstOwn) const {
    const Heights& heights = terrain().heights;
    const Vec2 middle = plan.at(0.5);
    const Int2 cell = glm::clamp(Int2(middle), Int2(0), heights.size() - 2);
    const bool upper = middle.y - cell.y > middle.x - cell.x;
    const Index facet =
        part_.firstFacet + 2 * (cell.y * (heights.width() - 1) + cell.x) + (upper ? 1 : 0);
    const auto faces = sight_.visible.faces.ofFacet(facet);
    const auto seen = [&](Index f) { return sight_.visible.seen(f) && !sight_.face(f).wire; };
    if (reach_ == Reach::InSight && std::ranges::none_of(faces, seen)) return;

    const double first = heights[cell];
    const double turn = heights[cell + (upper ? Int2(0, 1) : Int2(1, 0))];
    const double last = heights[cell + 1];
    if (std::isnan(first + turn + last)) return;
    const Vec2 rise = upper ? Vec2(last - turn, turn - first) : Vec2(turn - first, last - turn);
    const auto lift = [&](Vec2 p) {
        return transformPoint(toWorld_, {p, first + glm::dot(rise, p - Vec2(cell))});
    };
    const auto ends = lens().clipped(lift(plan.from), lift(plan.to));
    if (!ends) return;
    const auto [from, to] = *ends;
    const Segment segment{Vec2(from) / lens().weight(from), Vec2(to) / lens().weight(to)};

    const auto draw = [&](Interval part) {
        const Vec2 start = segment.at(part.begin);
        if (strokes.size() == firstOwn || glm::distance(strokes.back().back(), start) > 512) {
            strokes.push_back({start});
        }
        strokes.back().push_back(segment.at(part.end));
    };
    if (reach_ == Reach::HiddenToo) {
        const Interval framed = partInside(segment, sidesOf(lens().frame), 0);
        if (!framed.empty()) draw(framed);
        return;
    }
    if (faces.size() == 1 && sight_.visible.whole(faces.front())) return draw({0, 1});

    std::vector<Interval> parts;
    for (const Index face : faces) {
        sight_.visible.forEachPiece(face, [&](Convex piece) {
            const Interval part = partInside(segment, piece, margin);
            if (!part.empty()) parts.push_back(part);
        });
    }
    std::ranges::sort(parts, {}, &Interval::begin);
    for (std::size_t i = 0; i < parts.size();) {
        Interval joined = parts[i];
        for (; i < parts.size() && parts[i].begin <= joined.end; ++i) {
            joined.end = std::max(joined.end, parts[i].end);
        }
        draw(joined);
    }
}

} // namespace hachure::hidden_lines
