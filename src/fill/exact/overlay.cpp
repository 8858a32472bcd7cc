#include "fill/exact/overlay.hpp"

#include "base/error.hpp"
#include "fill/edge.hpp"
#include "fill/exact/interior.hpp"

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

#include <memory>

namespace hachure {
namespace {

constexpr std::int64_t mostCrossings = 200'000;

bool straddles(const Segment& line, const Segment& segment) {
    const double first = line.sideOf(segment.from);
    const double second = line.sideOf(segment.to);
    return std::min(first, second) <= 0 && std::max(first, second) >= 0;
}

/// Pairs of edges that meet, beyond each edge and the next of its ring.
std::int64_t contactsIn(const Interior& interior) {
    const std::span<const Segment> edges = interior.edges();
    std::int64_t contacts = 0;
    for (int i = 0; i < std::ssize(edges); ++i) {
        const Segment& a = edges[i];
        interior.forEdgesNear(a, interior.resolution(), [&](int j) {
            const Segment& b = edges[j];
            contacts += j > i && overlap(boxAround(a.from, a.to), boxAround(b.from, b.to)) &&
                        straddles(a, b) && straddles(b, a);
        });
        if (--contacts > mostCrossings) {
            fail("a shape's outlines cross more often than the limit of {} times", mostCrossings);
        }
    }
    return contacts;
}

/// Splits the plane along some rings with GEOS, and joins the faces that are wanted.
class Faces {
public:
    std::vector<Ring> outline(std::span<const Ring> rings, FunctionRef<bool(Vec2)> wanted) const {
        std::vector<GEOSGeometry*> lines;
        for (const Ring& ring : rings) {
            if (ring.size() < 3) continue;
            const Polyline line = closed(ring);
            lines.push_back(GEOSGeom_createLineString_r(
                geos(), GEOSCoordSeq_copyFromBuffer_r(geos(), &line[0].x, line.size(), 0, 0)));
        }
        const Geometry noded =
            own(GEOSUnaryUnion_r(geos(), collect(GEOS_MULTILINESTRING, lines).get()));
        const GEOSGeometry* input = noded.get();
        const Geometry faces = own(GEOSPolygonize_r(geos(), &input, 1));

        std::vector<GEOSGeometry*> kept;
        for (int i = 0; i < GEOSGetNumGeometries_r(geos(), faces.get()); ++i) {
            const GEOSGeometry* face = GEOSGetGeometryN_r(geos(), faces.get(), i);
            const Geometry inner(GEOSPointOnSurface_r(geos(), face), {geos()});
            Vec2 point{0};
            if (inner && GEOSGeomGetX_r(geos(), inner.get(), &point.x) == 1 &&
                GEOSGeomGetY_r(geos(), inner.get(), &point.y) == 1 && wanted(point)) {
                kept.push_back(GEOSGeom_clone_r(geos(), face));
            }
        }
        if (kept.empty()) return {};
        return ringsOf(own(GEOSCoverageUnion_r(geos(), collect(GEOS_MULTIPOLYGON, kept).get())));
    }

private:
    struct Destroyer {
        GEOSContextHandle_t context;
        void operator()(GEOSGeometry* geometry) const { GEOSGeom_destroy_r(context, geometry); }
    };
    using Geometry = std::unique_ptr<GEOSGeometry, Destroyer>;

    [[nodiscard]] GEOSContextHandle_t geos() const { return context_.get(); }

    Geometry own(GEOSGeometry* geometry) const {
        if (geometry == nullptr) fail("a shape's outlines are too tangled to take apart");
        return {geometry, {geos()}};
    }

    Geometry collect(int type, std::vector<GEOSGeometry*>& parts) const {
        return own(GEOSGeom_createCollection_r(geos(), type, parts.data(), parts.size()));
    }

    Ring ringOf(const GEOSGeometry* line, bool anticlockwise) const {
        Ring ring(GEOSGeomGetNumPoints_r(geos(), line));
        if (ring.empty()) return ring;
        GEOSCoordSeq_copyToBuffer_r(geos(), GEOSGeom_getCoordSeq_r(geos(), line), &ring[0].x, 0, 0);
        ring.pop_back();
        if ((signedArea(ring) > 0) != anticlockwise) std::ranges::reverse(ring);
        return ring;
    }

    [[nodiscard]] std::vector<Ring> ringsOf(const Geometry& polygons) const {
        std::vector<Ring> rings;
        for (int i = 0; i < GEOSGetNumGeometries_r(geos(), polygons.get()); ++i) {
            const GEOSGeometry* polygon = GEOSGetGeometryN_r(geos(), polygons.get(), i);
            rings.push_back(ringOf(GEOSGetExteriorRing_r(geos(), polygon), true));
            for (int j = 0; j < GEOSGetNumInteriorRings_r(geos(), polygon); ++j) {
                rings.push_back(ringOf(GEOSGetInteriorRingN_r(geos(), polygon, j), false));
            }
        }
        return rings;
    }

    std::unique_ptr<GEOSContextHandle_HS, decltype(&GEOS_finish_r)> context_{GEOS_init_r(),
                                                                             GEOS_finish_r};
};

Segment longestEdge(const Ring& ring) {
    Segment longest{ring.back(), ring.front()};
    forEachSide(ring, [&](Vec2 from, Vec2 to) {
        if (glm::distance(from, to) > glm::distance(longest.from, longest.to)) longest = {from, to};
    });
    return longest;
}

} // namespace

double signedArea(const Ring& ring) {
    double twice = 0;
    for (std::size_t i = 2; i < ring.size(); ++i) {
        twice += cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
    }
    return twice / 2;
}

std::vector<Ring> untangled(std::span<const Ring> rings, FillRule rule) {
    const Interior interior(rings, rule);
    if (contactsIn(interior) != 0) {
        return Faces().outline(rings, [&](Vec2 point) { return interior.contains(point); });
    }
    std::vector<Ring> boundary;
    for (const Ring& ring : rings) {
        if (signedArea(ring) == 0) continue;
        const Segment edge = longestEdge(ring);
        const bool left = interior.liesLeftOf(edge);
        if (left == interior.liesLeftOf({edge.to, edge.from})) continue;
        boundary.push_back(ring);
        if (!left) std::ranges::reverse(boundary.back());
    }
    return boundary;
}

std::vector<Ring> intersected(std::span<const Ring> first, FillRule firstRule,
                              std::span<const Ring> second, FillRule secondRule) {
    std::vector<Ring> both(first.begin(), first.end());
    both.append_range(second);
    contactsIn(Interior(both, firstRule));
    const Interior a(first, firstRule);
    const Interior b(second, secondRule);
    return Faces().outline(both, [&](Vec2 p) { return a.contains(p) && b.contains(p); });
}

} // namespace hachure
