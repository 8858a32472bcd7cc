#include "trace/terrain/grid.hpp"

#include <optional>

// The walk knows which side of the surface the ray is on, and stops at the first point that it
// finds on the other side. Rounding can move that point, but cannot open a gap to slip through.
namespace hachure {
namespace {

using Face = TerrainHit::Face;

struct FaceCrossing {
    double t = 0;
    Face face = Face::Top;
};

Face opposite(Face face) {
    switch (face) {
    case Face::West: return Face::East;
    case Face::East: return Face::West;
    case Face::South: return Face::North;
    case Face::North: return Face::South;
    default: return face;
    }
}

FaceCrossing earlier(FaceCrossing a, FaceCrossing b) { return b.t < a.t ? b : a; }

class Walk {
public:
    /// `entry` is on the grid's box, or at 0 with the face Top for a ray that starts within it.
    Walk(const TerrainGrid& grid, const Ray& ray, FaceCrossing entry, double length)
        : grid_(grid),
          origin_(glm::clamp(ray.at(entry.t), Vec3(0, 0, grid.base), Vec3(grid.cells, grid.top))),
          direction_(ray.direction), length_(length) {
        moveTo({0, entry.face}, {{0, 0}, grid.cells});
        inside_ = entry.t == 0 && entry.face == Face::Top && gap(grid.slope(prism_), 0) < 0;
    }

    /// `exit` is the face of the box where the walk ends, unless its reach ends it sooner.
    TerrainHit run(std::optional<Face> exit) {
        for (;;) {
            if (inside_) {
                skipUnderFloors();
            } else if (!skipOverCeilings()) {
                return {};
            }
            if (const std::optional<TerrainHit> hit = crossPrism()) return *hit;
            if (here_.t >= length_) {
                return inside_ && exit ? hitAt({length_, *exit}, prism_) : TerrainHit{};
            }
            const Prism next = prism_.across(here_.face);
            if (!grid_.holds(next.cell)) return inside_ ? hitAt(here_, prism_) : TerrainHit{};
            prism_ = next;
            here_.face = opposite(here_.face);
        }
    }

private:
    [[nodiscard]] Vec3 at(double t) const { return origin_ + t * direction_; }

    [[nodiscard]] double gap(const Slope& slope, double t) const {
        return at(t).z - slope.at(Vec2(at(t)) - Vec2(prism_.cell));
    }

    [[nodiscard]] TerrainHit hitAt(FaceCrossing crossing, Prism prism) const {
        return {crossing.t, grid_.number(prism), crossing.face};
    }

    [[nodiscard]] FaceCrossing leaveAlong(int axis, Rect cells) const {
        const double speed = direction_[axis];
        if (speed == 0) return {infinity};
        if (speed > 0) {
            return {(cells.max[axis] - origin_[axis]) / speed,
                    axis == 0 ? Face::East : Face::North};
        }
        return {(cells.min[axis] - origin_[axis]) / speed, axis == 0 ? Face::West : Face::South};
    }

    [[nodiscard]] FaceCrossing leave(Rect cells) const {
        const FaceCrossing side = earlier(leaveAlong(0, cells), leaveAlong(1, cells));
        return {std::clamp(side.t, here_.t, length_), side.face};
    }

    /// The part of the level's square that the ray has not left behind.
    [[nodiscard]] Rect squareAhead(int level) const {
        const Int2 corner = prism_.cell >> level << level;
        Rect square{corner, glm::min(corner + (1 << level), grid_.cells)};
        for (int axis = 0; axis < 2; ++axis) {
            if (direction_[axis] >= 0) square.min[axis] = prism_.cell[axis];
            if (direction_[axis] <= 0) square.max[axis] = prism_.cell[axis] + 1;
        }
        return square;
    }

    /// The prism among `cells` that holds the crossing, and has its face if that is upright.
    [[nodiscard]] Prism prismAt(FaceCrossing crossing, Rect cells) const {
        const Vec2 point(at(crossing.t));
        const Int2 cell(glm::clamp(point, Vec2(cells.min), Vec2(cells.max - 1)));
        switch (crossing.face) {
        case Face::West: return {{cells.min.x, cell.y}, true};
        case Face::East: return {{cells.max.x - 1, cell.y}, false};
        case Face::South: return {{cell.x, cells.min.y}, false};
        case Face::North: return {{cell.x, cells.max.y - 1}, true};
        default: return {cell, point.y - cell.y > point.x - cell.x};
        }
    }

    void moveTo(FaceCrossing crossing, Rect cells) {
        here_ = crossing;
        prism_ = prismAt(crossing, cells);
    }

    /// Goes on to the first prism past the square. False if the walk ends before that.
    bool pass(Rect square, FaceCrossing exit) {
        if (exit.t >= length_) return false;
        const Prism next = prismAt(exit, square).across(exit.face);
        if (!grid_.holds(next.cell)) return false;
        prism_ = next;
        here_ = {exit.t, opposite(exit.face)};
        return true;
    }

    /// Stops under the ceiling of a lowest square. False if the ray comes under none.
    bool skipOverCeilings() {
        constexpr int lowest = TerrainPyramid::lowestLevel;
        if ((prism_.cell >> lowest) == lastLeaf_) return true;
        for (int level = lowest; level >= lowest;) {
            const Rect square = squareAhead(level);
            const FaceCrossing exit = leave(square);
            const double ceiling = grid_.pyramid.ceiling(level, prism_.cell) + grid_.slack;
            if (std::min(at(here_.t).z, at(exit.t).z) > ceiling) {
                if (!pass(square, exit)) return false;
                level = std::min(level + 1, TerrainPyramid::highestLevel);
                continue;
            }
            if (at(here_.t).z > ceiling) {
                moveTo({std::max(here_.t, (ceiling - origin_.z) / direction_.z)}, square);
            }
            --level;
        }
        lastLeaf_ = prism_.cell >> lowest;
        return true;
    }

    void skipUnderFloors() {
        for (;;) {
            const TerrainPyramid::Floor floor = grid_.pyramid.floor(prism_.cell);
            if (floor.hasVoid || at(here_.t).z >= floor.lowest) return;
            const Rect square = squareAhead(TerrainPyramid::floorLevel);
            const FaceCrossing exit = leave(square);
            if (at(exit.t).z >= floor.lowest || !pass(square, exit)) return;
        }
    }

    [[nodiscard]] FaceCrossing leavePrism() const {
        const Rect cell{prism_.cell, prism_.cell + 1};
        const double side = prism_.northWest ? -1 : 1;
        FaceCrossing exit{infinity};
        if (side * direction_.x > 0) exit = leaveAlong(0, cell);
        if (side * direction_.y < 0) exit = earlier(exit, leaveAlong(1, cell));
        if (const double closing = direction_.y - direction_.x; side * closing > 0) {
            const Vec2 inCell = Vec2(origin_) - Vec2(prism_.cell);
            exit = earlier(exit, {(inCell.x - inCell.y) / closing, Face::Diagonal});
        }
        return {std::clamp(exit.t, here_.t, length_), exit.face};
    }

    /// The face by which the ray came into solid ground is a wall only if nothing stands behind it.
    [[nodiscard]] Face faceEntered() const {
        if (here_.face == Face::Top || here_.face == Face::Base) return here_.face;
        const Prism behind = prism_.across(here_.face);
        return grid_.holds(behind.cell) && grid_.slope(behind).present() ? Face::Top : here_.face;
    }

    /// Without a hit, leaves `here_` at the prism's far side.
    std::optional<TerrainHit> crossPrism() {
        const Slope slope = grid_.slope(prism_);
        const FaceCrossing exit = leavePrism();
        if (slope.present()) {
            const double before = gap(slope, here_.t);
            const double after = gap(slope, exit.t);
            if ((before < 0) != inside_) {
                return hitAt({here_.t, inside_ ? Face::Top : faceEntered()}, prism_);
            }
            if (inside_ ? after >= 0 : after <= 0) {
                const double share = before == after ? 0 : before / (before - after);
                return hitAt({here_.t + share * (exit.t - here_.t)}, prism_);
            }
        } else if (inside_) {
            return hitAt({here_.t, opposite(here_.face)}, prism_.across(here_.face));
        }
        here_ = exit;
        return std::nullopt;
    }

    const TerrainGrid& grid_;
    Vec3
        origin_; ///< Where the ray enters the box, so that a far start costs no precision after it.
    Vec3 direction_;
    double length_;
    FaceCrossing here_;
    Prism prism_;
    Int2 lastLeaf_{-1};
    bool inside_ = false;
};

} // namespace

TerrainHit walkTerrain(const TerrainGrid& grid, const Ray& ray, double reach) {
    const Ray scaled{ray.origin / grid.unit, ray.direction / grid.unit};
    if (!std::isfinite(glm::dot(scaled.origin, scaled.direction))) return {};
    const Bounds3 box{{0, 0, grid.base}, {grid.cells, grid.top}};
    constexpr std::array lowFaces{Face::West, Face::South, Face::Base};
    constexpr std::array highFaces{Face::East, Face::North, Face::Top};

    FaceCrossing entry;
    FaceCrossing exit{infinity};
    for (int axis = 0; axis < 3; ++axis) {
        const double start = scaled.origin[axis];
        const double speed = scaled.direction[axis];
        if (speed == 0) {
            if (start < box.min[axis] || start > box.max[axis]) return {};
            continue;
        }
        FaceCrossing low{(box.min[axis] - start) / speed, lowFaces[axis]};
        FaceCrossing high{(box.max[axis] - start) / speed, highFaces[axis]};
        if (speed < 0) std::swap(low, high);
        if (low.t >= entry.t) entry = low;
        exit = earlier(exit, high);
    }
    if (entry.t > exit.t || entry.t >= reach || exit.t == infinity) return {};

    TerrainHit hit = Walk(grid, scaled, entry, std::min(exit.t, reach) - entry.t)
                         .run(exit.t < reach ? std::optional(exit.face) : std::nullopt);
    hit.distance += entry.t;
    return hit.distance < reach ? hit : TerrainHit{};
}

} // namespace hachure
