#include "draw/strokes/shadow_overlay.hpp"

#include "draw/strokes/lit_area.hpp"

namespace hachure::hidden_lines {
namespace {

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

    /// Divides the sun's picture until few lit pieces are left, or no edge of a shadow.
    void divide(std::span<const Outline> pieces, const LitArea& lit, int depth = 0) {
        const Cell& cell = lit.cell;
        const bool tiny = std::max(cell.box.size().x, cell.box.size().y) < 1 << 16;
        if (lit.pieces.size() <= LitArea::fewPieces || tiny) return subtract(pieces, lit.pieces);
        if (lit.edges.empty()) {
            for (const Outline piece : pieces) visit_(cutter_[piece], false);
            return;
        }
        const std::optional<Line> oblique = lit.obliqueCut();
        const std::array halves = oblique ? cell.halves(*oblique) : cell.halves();
        const Line cut = carriedOver(oblique.value_or(cell.middle()));
        std::array<std::vector<Outline>, 2> parts;
        for (const Outline piece : pieces) {
            const Cutter::Halves both = cutter_.split(piece, cut);
            if (!both.inside.empty()) parts[0].push_back(both.inside);
            if (!both.outside.empty()) parts[1].push_back(both.outside);
        }
        if (depth < 5 && lit.pieces.size() > itemsPerBlock)
            return share(parts, lit, halves, depth + 1);
        for (int half = 0; half < 2; ++half) {
            if (!parts[half].empty()) divide(parts[half], lit.within(halves[half]), depth);
        }
    }

private:
    [[nodiscard]] Line carriedOver(const Line& line) const {
        return roundedLine(Vec3(line.a, line.b, static_cast<double>(line.c)) * toSun_);
    }

    /// One face, such as the ground, may be most of the work. Its halves are kept until both are
    /// done, and visited in their order.
    void share(const std::array<std::vector<Outline>, 2>& parts, const LitArea& lit,
               const std::array<Cell, 2>& halves, int depth) {
        struct alignas(64) Kept {
            Cutter outlines;
            std::vector<std::pair<Outline, bool>> pieces;
        };
        std::array<Kept, 2> kept;
        parallelFor(2, [&](int half) {
            if (parts[half].empty()) return;
            const auto keep = [&own = kept[half]](Convex piece, bool shadowed) {
                own.pieces.emplace_back(own.outlines.add(piece), shadowed);
            };
            Cutter cutter;
            std::vector<Outline> copies;
            for (const Outline piece : parts[half]) copies.push_back(cutter.add(cutter_[piece]));
            Overlay(toSun_, cutter, keep).divide(copies, lit.within(halves[half]), depth);
        });
        for (const auto& [outlines, pieces] : kept) {
            for (const auto& [piece, shadowed] : pieces) visit_(outlines[piece], shadowed);
        }
    }

    void subtract(std::span<const Outline> pieces, std::span<const LitPiece> lit) {
        dark_.assign_range(pieces);
        for (const LitPiece& light : lit) {
            lines_.clear();
            for (const Side& side : light.sides) {
                if (!light.onOutline(side.line)) lines_.push_back(carriedOver(side.line));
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
    if (!pieces.empty()) overlay.divide(pieces, litAreaOf(std::move(litPieces), frame));
}

} // namespace hachure::hidden_lines
