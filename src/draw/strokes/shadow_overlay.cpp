#include "draw/strokes/shadow_overlay.hpp"

#include "draw/visibility/division.hpp"
#include "draw/visibility/outlines.hpp"

namespace hachure::hidden_lines {
namespace {

constexpr std::size_t fewPieces = 8;

/// From the camera's grid, by way of the face's plane, to homogeneous points of the sun's grid.
Mat3 toSunGrid(const Face& face, const Lens& camera, const Lens& sun) {
    const Projection& view = camera.view;
    const Vec3 depth(face.gradient, face.depthAt(Vec2(0)));
    const Vec3 weight = view.orthographic ? Vec3(0, 0, 1) : -depth;
    const Vec3 ahead = view.orthographic ? depth : Vec3(0, 0, 1);
    const auto row = [&](Vec3 axis) {
        const Vec3 sideways(glm::dot(view.right, axis), glm::dot(view.up, axis), 0);
        return sun.magnification *
               (glm::dot(view.eye - sun.view.eye, axis) * weight +
                glm::dot(view.forward, axis) * ahead + sideways / camera.magnification);
    };
    return glm::transpose(Mat3(row(sun.view.right), row(sun.view.up), weight));
}

struct LitPiece {
    Convex sides;
    const Face* face;
    Rect box;

    [[nodiscard]] bool reaches(const Cell& cell) const {
        if (intersection(box, cell.box).empty()) return false;
        if (cell.holds(box)) return true;
        const auto hasAreaInside = [](Convex polygon, Convex lines) {
            return std::ranges::all_of(
                lines, [&](const Side& side) { return spreadOf(polygon, side.line).inside; });
        };
        if (!cell.oblique()) return hasAreaInside(sidesOf(cell.box), sides);
        return hasAreaInside(sides, cell.outline) && hasAreaInside(cell.outline, sides);
    }
};

/// The camera has its own copy of such a side.
bool boundsFacet(const Face& face, const Line& line) {
    for (int side = 0; side < 3; ++side) {
        if (face.source(side) && face.line(side) == line) return true;
    }
    return false;
}

std::vector<Crossing> across(const Cell& cell, std::span<const Crossing> edges) {
    const std::vector<Side> outline = cell.sides();
    std::vector<Crossing> kept;
    for (const Crossing& edge : edges) {
        if (partInside(edge.segment, outline, 4).empty()) continue;
        if (const auto [inside, outside] = spreadOf(outline, edge.line); inside && outside)
            kept.push_back(edge);
    }
    return kept;
}

/// Where light ends. Beside thin faces the lit pieces are long slivers, as are those in sight, and
/// cutting each by each would take the product of their numbers.
std::vector<Crossing> edgesOf(std::span<const LitPiece> lit) {
    std::vector<Border> borders;
    for (const LitPiece& piece : lit) {
        const auto first = std::ssize(borders);
        addBorders(borders, 0, piece.sides);
        const auto onFacet =
            std::ranges::remove_if(borders | std::views::drop(first), [&](const Border& border) {
                return boundsFacet(*piece.face, border.line) ||
                       boundsFacet(*piece.face, border.line.reversed());
            });
        borders.erase(onFacet.begin(), onFacet.end());
    }
    cancelBorders(borders);
    std::vector<Crossing> edges;
    edges.reserve(borders.size());
    for (const Border& border : borders) edges.push_back({border.line, {border.from, border.to}});
    return edges;
}

// Lines are carried over, not points: lit pieces that share a line still do, and leave no crack.
class Overlay {
public:
    Overlay(const Mat3& toSun, Cutter& cutter, FunctionRef<void(Convex, bool)> visit)
        : toSun_(toSun), cutter_(cutter), visit_(visit) {}

    void trimTo(Rect frame, std::vector<Outline>& pieces) {
        lines_.clear();
        for (const Line& line : borderOf(frame)) lines_.push_back(carriedOver(line));
        std::vector<Outline> beyond;
        std::erase_if(pieces, [&](Outline& piece) {
            const Outline inside = cutter_.clip(piece, lines_, beyond);
            if (inside.empty()) beyond.push_back(piece);
            piece = inside;
            return inside.empty();
        });
        for (const Outline piece : beyond) visit_(cutter_[piece], false);
    }

    /// Divides the sun's picture until few lit pieces are left, or none of the shadow's `edges`.
    void divide(std::span<const Outline> pieces, std::span<const LitPiece> lit,
                std::span<const Crossing> edges, const Cell& cell) {
        if (lit.size() <= fewPieces || std::max(cell.box.size().x, cell.box.size().y) < 1 << 16) {
            return subtract(pieces, lit);
        }
        if (edges.empty()) {
            for (const Outline piece : pieces) visit_(cutter_[piece], false);
            return;
        }
        const std::optional<Line> oblique = cutBetween(edges, cell);
        const std::array halves = oblique ? cell.halves(*oblique) : cell.halves();
        const Line cut = carriedOver(oblique.value_or(cell.middle()));
        std::array<std::vector<Outline>, 2> parts;
        for (const Outline piece : pieces) {
            const Cutter::Halves both = cutter_.split(piece, cut);
            if (!both.inside.empty()) parts[0].push_back(both.inside);
            if (!both.outside.empty()) parts[1].push_back(both.outside);
        }
        for (int half = 0; half < 2; ++half) {
            if (parts[half].empty()) continue;
            std::vector<LitPiece> near;
            for (const LitPiece& piece : lit) {
                if (piece.reaches(halves[half])) near.push_back(piece);
            }
            divide(parts[half], near,
                   near.size() > fewPieces ? across(halves[half], edges) : std::vector<Crossing>(),
                   halves[half]);
        }
    }

private:
    [[nodiscard]] Line carriedOver(const Line& line) const {
        return roundedLine(Vec3(line.a, line.b, static_cast<double>(line.c)) * toSun_);
    }

    static std::optional<Line> cutBetween(std::span<const Crossing> edges, const Cell& cell) {
        if (edges.size() <= 3) return edges[edges.size() / 2].line;
        const auto boxAt = [&](std::size_t i) {
            const auto [from, to] = edges[i].segment;
            return Rect{glm::min(from, to), glm::max(from, to)};
        };
        if (!manyStraddle(cell, edges.size(), boxAt)) return {};
        return obliqueCut(cell, edges.size(), [&](std::size_t i, std::vector<Crossing>& sides) {
            sides.push_back(edges[i]);
        });
    }

    void subtract(std::span<const Outline> pieces, std::span<const LitPiece> lit) {
        dark_.assign_range(pieces);
        for (const LitPiece& light : lit) {
            lines_.clear();
            for (const Side& side : light.sides) {
                if (!boundsFacet(*light.face, side.line)) lines_.push_back(carriedOver(side.line));
            }
            rest_.clear();
            for (const Outline piece : dark_) {
                const Outline inside = cutter_.clip(piece, lines_, rest_);
                if (inside.empty()) {
                    rest_.push_back(piece);
                } else {
                    visit_(cutter_[inside], false);
                }
            }
            std::swap(dark_, rest_);
        }
        for (const Outline piece : dark_) visit_(cutter_[piece], true);
    }

    Mat3 toSun_;
    Cutter& cutter_;
    FunctionRef<void(Convex, bool)> visit_;
    std::vector<Line> lines_;
    std::vector<Outline> dark_;
    std::vector<Outline> rest_;
};

} // namespace

void overlayShadows(const Visibility& seen, Index face, const Visibility& lit, Cutter& cutter,
                    FunctionRef<void(Convex, bool)> visit) {
    cutter.clear();
    std::vector<Outline> pieces;
    seen.forEachPiece(face, [&](Convex piece) { pieces.push_back(cutter.add(piece)); });

    const Face& own = seen.faces.all[face];
    const Rect frame = lit.faces.lens.frame;
    std::vector<std::array<Side, 3>> wholeFaces;
    wholeFaces.reserve(lit.faces.ofFacet(own.facet).size());
    std::vector<LitPiece> litPieces;
    bool framed = !lit.faces.ofFacet(own.facet).empty();
    for (const Index index : lit.faces.ofFacet(own.facet)) {
        const Face& source = lit.faces.all[index];
        framed = framed && holds(frame, source.box());
        if (lit.whole(index)) {
            litPieces.push_back({wholeFaces.emplace_back(source.sides()), &source, source.box()});
        }
        for (const Convex piece : lit.piecesOf(index)) {
            litPieces.push_back({piece, &source, boxOf(piece).grown(-2)});
        }
    }
    Overlay overlay(toSunGrid(own, seen.faces.lens, lit.faces.lens), cutter, visit);
    if (!framed) overlay.trimTo(frame, pieces);
    if (pieces.empty()) return;
    // A speck has no edges, and would pass for light on all around it.
    std::erase_if(litPieces,
                  [](const LitPiece& p) { return std::max(p.box.size().x, p.box.size().y) < 4; });
    const Cell all{frame};
    overlay.divide(pieces, litPieces,
                   litPieces.size() > fewPieces ? across(all, edgesOf(litPieces))
                                                : std::vector<Crossing>(),
                   all);
}

} // namespace hachure::hidden_lines
