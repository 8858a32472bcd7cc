#include "base/error.hpp"
#include "fill/clip.hpp"
#include "fill/exact/box_tree.hpp"
#include "io/gdal.hpp"
#include "io/shapes/readers.hpp"
#include "io/spatial_reference.hpp"

#include <cpl_error.h>

#include <array>
#include <cmath>

// A projection holds only near its own part of the earth, and it bends straight edges. So shapes
// are cut to the surroundings of where they are wanted, and their edges divided, before they move.
namespace hachure {
namespace {

OGRSpatialReference fromWkt(const std::string& projection) {
    OGRSpatialReference reference = spatialReference(projection);
    if (reference.IsEmpty() || namesAGrid(projection)) {
        fail("the projection \"{:.40}\" is not understood, or needs a file of its own", projection);
    }
    return reference;
}

class Transform {
public:
    Transform(const OGRSpatialReference& from, const OGRSpatialReference& to)
        : transform_(OGRCreateCoordinateTransformation(&from, &to)) {
        if (!transform_) fail("shapes in {} cannot be moved to {}", from.GetName(), to.GetName());
    }

    /// Nothing for a point that has no place there.
    std::optional<Vec2> operator()(Vec2 point) const {
        if (transform_->Transform(1, &point.x, &point.y) == 0 || !std::isfinite(point.x + point.y))
            return {};
        return point;
    }

private:
    std::unique_ptr<OGRCoordinateTransformation> transform_;
};

/// Boxes in the shapes' own coordinates that hold `footprint` with room to spare. Longitudes need
/// two where it lies across the 180th meridian, and one more for shapes that count them past that.
std::vector<Bounds2> surroundings(const Bounds2& footprint, const Transform& forth,
                                  const Transform& back, bool degrees) {
    constexpr int steps = 32;
    std::array<Bounds2, 2> halves; // West and east.
    for (int j = 0; j <= steps; ++j) {
        for (int i = 0; i <= steps; ++i) {
            const Vec2 point = glm::mix(footprint.min, footprint.max, Vec2(i, j) / double{steps});
            const std::optional<Vec2> source = back(point);
            const std::optional<Vec2> again = source.and_then(std::cref(forth));
            // A longitude may come back a whole turn away, so only the northing is compared.
            if (again && std::abs(again->y - point.y) <= footprint.size().y / steps) {
                halves[source->x < 0 ? 0 : 1].include(*source);
            }
        }
    }
    auto& [west, east] = halves;
    if (degrees && !west.empty() && !east.empty() && east.min.x - west.max.x > 180) {
        west = {west.min + Vec2(360, 0), west.max + Vec2(360, 0)};
    }
    Bounds2 box = west;
    box.include(east);
    if (box.empty()) return {};
    box = {box.min - box.size() / 4.0, box.max + box.size() / 4.0};
    if (!degrees) return {box};

    box = {{box.min.x, std::max(box.min.y, -90.0)}, {box.max.x, std::min(box.max.y, 90.0)}};
    if (box.size().x >= 360) return {{{-720, box.min.y}, {720, box.max.y}}};
    const Vec2 turn(360, 0);
    return {box, {box.min - turn, box.max - turn}, {box.min + turn, box.max + turn}};
}

Polyline moved(const Polyline& path, double longest, const Transform& forth, VertexTally& tally) {
    Polyline result;
    for (std::size_t i = 0; i < path.size(); ++i) {
        const Segment side{path[i == 0 ? 0 : i - 1], path[i]};
        const int parts = 1 + static_cast<int>(glm::distance(side.from, side.to) / longest);
        tally.add(parts);
        for (int part = 1; part <= parts; ++part) {
            if (const auto point = forth(side.at(1.0 * part / parts))) result.push_back(*point);
        }
    }
    return result;
}

} // namespace

void reproject(ShapeFile& file, const std::string& projection, const Bounds2& footprint) {
    if (file.projection.empty() || projection.empty() || file.projection == projection) return;
    gdal::start();
    const OGRSpatialReference from = fromWkt(file.projection);
    const OGRSpatialReference to = fromWkt(projection);
    file.projection = projection;
    if (from.IsSame(&to) != 0) return;
    const Transform forth(from, to);
    const std::vector<Bounds2> boxes =
        surroundings(footprint, forth, Transform(to, from), from.IsGeographic() != 0);

    VertexTally tally;
    for (Shape& shape : file.shapes) {
        Contours contours;
        for (const Bounds2& box : boxes) {
            const double longest = glm::length(box.size()) / 512;
            if (!(longest > 0)) continue;
            for (const Ring& ring : shape.contours->rings) {
                Bounds2 reach;
                for (const Vec2 point : ring) reach.include(point);
                if (!overlap(reach, box)) continue;
                Ring placed = moved(closed(pressedInto(box, ring)), longest, forth, tally);
                if (placed.size() > 1 && placed.front() == placed.back()) placed.pop_back();
                if (!placed.empty()) contours.rings.push_back(std::move(placed));
            }
            std::vector<Polyline> parts;
            for (const Polyline& line : shape.contours->lines) appendWithin(box, line, parts);
            for (const Polyline& part : parts) {
                Polyline placed = moved(part, longest, forth, tally);
                if (placed.size() > 1) contours.lines.push_back(std::move(placed));
            }
        }
        shape.contours = std::make_shared<const Contours>(std::move(contours));
    }
    std::erase_if(file.shapes,
                  [](const Shape& shape) { return boundsOf(*shape.contours).empty(); });
    CPLErrorReset();
}

} // namespace hachure
