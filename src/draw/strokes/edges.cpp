#include "draw/strokes/edges.hpp"

#include "draw/visibility/cell.hpp"
#include "draw/visibility/piercing.hpp"

#include <tuple>

namespace hachure::hidden_lines {
namespace {

/// Part of an edge, running the same way whichever of its two faces it came from.
struct EdgePart {
    Index edge; ///< The lower of the two sides' indices, or none if it belongs to no facet.
    Interval along;
    Segment segment;
};

EdgePart partOf(const Model& model, const Face& face, int side, Segment segment) {
    Vec2 direction(face.corners[nextCorner(side)] - face.corners[side]);
    if (std::pair(direction.x, direction.y) < std::pair(0.0, 0.0)) {
        direction = -direction;
        std::swap(segment.from, segment.to);
    }
    direction = glm::normalize(direction);
    const std::optional<int> source = face.source(side);
    return {source ? std::min(3 * face.facet + *source, model.facets[face.facet].twins[*source])
                   : none,
            {glm::dot(direction, segment.from), glm::dot(direction, segment.to)},
            segment};
}

void addParts(const Model& model, const Face& face, Convex piece, std::vector<EdgePart>& parts) {
    for (int side = 0; side < 3; ++side) {
        if (!face.isInked(side)) continue;
        const auto found = std::ranges::find(piece, face.line(side), &Side::line);
        if (found == piece.end()) continue;
        parts.push_back(partOf(model, face, side, segmentOf(piece, found - piece.begin())));
    }
}

/// Undoes the cuts that cells and hidden faces made in an edge, and its second copy.
std::vector<Segment> merged(std::vector<EdgePart> parts) {
    constexpr double crack = 64;
    std::ranges::sort(parts, {},
                      [](const EdgePart& p) { return std::pair(p.edge, p.along.begin); });
    std::vector<Segment> segments;
    for (std::size_t i = 0; i < parts.size();) {
        EdgePart whole = parts[i];
        for (++i; i < parts.size() && whole.edge != none && parts[i].edge == whole.edge; ++i) {
            if (parts[i].along.begin > whole.along.end + crack) break;
            if (parts[i].along.end <= whole.along.end) continue;
            whole.along.end = parts[i].along.end;
            whole.segment.to = parts[i].segment.to;
        }
        if (whole.along.end - whole.along.begin > crack) segments.push_back(whole.segment);
    }
    return segments;
}

} // namespace

std::vector<Segment> visibleEdges(const Sight& sight) {
    std::vector<Segment> segments =
        merged(sight.gather<EdgePart>([&](Index begin, Index end, std::vector<EdgePart>& parts) {
            for (Index index = begin; index < end; ++index) {
                const Face& face = sight.face(index);
                if (face.inked == 0 || sight.model.partOf(face.facet).shadowsOnly) continue;
                sight.visible.forEachPiece(
                    index, [&](Convex piece) { addParts(sight.model, face, piece, parts); });
            }
        }));
    segments.append_range(sight.visible.contacts);
    return segments;
}

std::vector<Segment> allEdges(const Model& model, const Lens& lens, const Progress& progress) {
    const std::array<Side, 4> frame = sidesOf(lens.frame);
    const Faces faces = project(model, lens, {.cullBacks = false});
    const auto addEdges = [&](const Face& face, std::vector<EdgePart>& parts) {
        for (int side = 0; side < 3; ++side) {
            if (!face.isInked(side) || model.partOf(face.facet).shadowsOnly) continue;
            const Segment edge{face.corners[side], face.corners[nextCorner(side)]};
            const Interval inside = partInside(edge, frame, 0);
            if (inside.empty()) continue;
            parts.push_back(
                partOf(model, face, side, {edge.at(inside.begin), edge.at(inside.end)}));
        }
    };
    std::vector<Segment> segments =
        merged(gatherEach<EdgePart>(faces.all.size(), itemsPerBlock, [&](Index face, auto& parts) {
            addEdges(faces.all[face], parts);
        }));
    segments.append_range(allContacts(model, faces, progress));
    return segments;
}

} // namespace hachure::hidden_lines
