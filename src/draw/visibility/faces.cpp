#include "draw/visibility/faces.hpp"

#include "draw/visibility/face_maker.hpp"

#include <cmath>
#include <numeric>

namespace hachure::hidden_lines {
namespace {

enum class Fate : std::uint8_t { Unseen, EdgeOn, Whole, Clipped };

struct Aspect {
    Fate fate;
    std::int8_t facing; ///< 1 if the normal points toward the eye, -1 if away, 0 if edge-on.
    bool back;
    float obliquity;

    [[nodiscard]] bool drawn() const { return fate == Fate::Whole || fate == Fate::Clipped; }
};

struct SeenPart {
    double coarsening; ///< What the rounding of the eye's own place multiplies its precision by.
    float precision;
    bool culls;
};

bool eyeIsOutside(const Part& part, const Projection& view) {
    if (!view.orthographic) return !part.bounds.contains(view.eye);
    const double reach = glm::dot(glm::abs(view.forward), part.bounds.size() / 2.0);
    return glm::dot(view.forward, part.bounds.center() - view.eye) > reach;
}

class Projector {
public:
    Projector(const Model& model, const Lens& lens, Projecting how)
        : model_(model), lens_(lens), how_(how), vertices_(model.positions.size()),
          beyond_(model.positions.size()), aspects_(model.facets.size()) {
        const double eyePrecision = doublePrecision * glm::length(lens.view.eye);
        for (const Part& part : model.parts) {
            const double precision = part.precision + eyePrecision;
            parts_.push_back({precision / part.precision, static_cast<float>(precision),
                              how.cullBacks && eyeIsOutside(part, lens.view)});
        }
        forEachBlock(vertices_.size(), [&](int begin, int end) {
            for (int vertex = begin; vertex < end; ++vertex) projectVertex(vertex);
        });
        forEachBlock(aspects_.size(), [&](int begin, int end) {
            for (int facet = begin; facet < end; ++facet) aspects_[facet] = aspectOf(facet);
        });
    }

    [[nodiscard]] Index faceCount(Index facet) const {
        if (aspects_[facet].fate == Fate::Unseen) return 0;
        if (aspects_[facet].fate == Fate::Whole) return 1;
        std::array<Face, FaceMaker::mostFaces> scratch{};
        return addFaces(facet, scratch.data()) - scratch.data();
    }

    /// Returns the end of what it wrote.
    Face* addFaces(Index index, Face* out) const {
        const Aspect& aspect = aspects_[index];
        if (aspect.fate == Fate::Unseen) return out;
        const Facet& facet = model_.facets[index];
        const SideMasks masks = masksOf(facet, aspect);
        FaceMaker maker{lens_,      out, index, parts_[facet.part].precision, aspect.obliquity,
                        aspect.back};
        if (aspect.fate == Fate::Whole) {
            const glm::uvec3 v = facet.vertices;
            maker.addTriangle(vertices_[v.x], vertices_[v.y], vertices_[v.z], {0, 1, 2}, masks);
            return maker.next;
        }
        return addOddFaces(maker, aspect.fate, masks);
    }

private:
    [[nodiscard, gnu::always_inline]] SideMasks masksOf(const Facet& facet,
                                                        const Aspect& aspect) const {
        SideMasks masks{.inked = facet.creases, .bare = 0};
#pragma GCC unroll 3
        for (int side = 0; side < 3; ++side) {
            if (facet.twins[side] == none) {
                masks.inked |= 1U << side;
                masks.bare |= 1U << side;
                continue;
            }
            const Aspect& other = aspects_[facet.twins[side] / 3];
            const bool folds =
                other.facing != (facet.flipped(side) ? -aspect.facing : aspect.facing);
            if (!folds && other.drawn() && other.back == aspect.back) [[likely]]
                continue;
            // A one-sided surface cannot be wound one way, and has a seam.
            const bool seam = aspect.drawn() && folds == (other.back == aspect.back);
            if (folds) masks.folded |= 1U << side;
            if (!other.drawn() || seam) masks.bare |= 1U << side;
        }
        masks.inked |= masks.folded;
        // A needle's facing is borrowed, so it may hide a fold.
        if (facet.needle() && aspect.drawn()) masks.bare = 7;
        return masks;
    }

    /// For a facet that is clipped or edge-on.
    [[gnu::noinline]] Face* addOddFaces(FaceMaker maker, Fate fate, SideMasks masks) const {
        const std::array<Vec3, 3> corners = model_.corners(model_.facets[maker.facet]);
        if (fate == Fate::Clipped) maker.addClipped(corners, masks.inked);
        for (int side = 0; fate == Fate::EdgeOn && how_.wires && side < 3; ++side) {
            if (((masks.inked & masks.bare) >> side & 1) != 0)
                maker.addWire(corners[side], corners[nextCorner(side)]);
        }
        return maker.next;
    }

    void projectVertex(Index vertex) {
        const Vec3 clip = lens_.toClip(model_.positions[vertex]);
        const std::array<double, 5> clearances = lens_.clearances(clip);
        unsigned beyond = 0;
        for (int plane = 0; plane < 5; ++plane) beyond |= clearances[plane] > 0 ? 0 : 1U << plane;
        beyond_[vertex] = beyond;
        vertices_[vertex] = beyond == 0 ? snapped(lens_, clip) : GridVertex{};
    }

    /// A facet is edge-on if its picture is no wider than its vertices are uncertain.
    [[nodiscard, gnu::always_inline]] Aspect directionOf(const Facet& facet) const {
        const Vec3 toEye = lens_.towardEye(model_.positions[facet.vertices.x]);
        const double distance = glm::dot(toEye, toEye); // Squared.
        double shown = glm::dot(Vec3(facet.normal), toEye);
        if (shown * shown < 0x1p-24 * distance && facet.area > 0)
            [[unlikely]] { // Beyond a float's normal.
            const auto [a, b, c] = model_.corners(facet);
            shown = glm::dot(glm::normalize(glm::cross(b - a, c - a)), toEye);
        }
        const double wobble = facet.wobble * parts_[facet.part].coarsening;
        if (!(shown * shown > wobble * wobble * distance) || wobble >= 1) return {Fate::EdgeOn};
        return {Fate::Whole, static_cast<std::int8_t>(shown > 0 ? 1 : -1), false,
                static_cast<float>(std::min(1 / std::abs(shown), 1e30))};
    }

    [[nodiscard, gnu::always_inline]] Aspect aspectOf(Index index) const {
        const Facet& facet = model_.facets[index];
        if (facet.shell == Shell::Absent) return {Fate::Unseen};
        Aspect aspect = directionOf(facet);
        const glm::uvec3 v = facet.vertices;
        const bool back = facet.shell == (aspect.facing > 0 ? Shell::Inward : Shell::Outward);
        if ((beyond_[v.x] & beyond_[v.y] & beyond_[v.z]) != 0) {
            aspect.fate = Fate::Unseen;
        } else if (aspect.fate == Fate::Whole) {
            if (back && parts_[facet.part].culls) {
                aspect.fate = Fate::Unseen;
            } else if ((beyond_[v.x] | beyond_[v.y] | beyond_[v.z]) != 0) {
                aspect.fate = Fate::Clipped;
            } else if (soundArea(vertices_[v.x].at, vertices_[v.y].at, vertices_[v.z].at) == 0) {
                aspect.fate = Fate::EdgeOn;
            }
        }
        if (facet.needle()) {
            const Host host = hostOf(model_, index);
            aspect.facing = static_cast<std::int8_t>(host.winding *
                                                     directionOf(model_.facets[host.facet]).facing);
        }
        aspect.back =
            (aspect.facing > 0) == (facet.shell == Shell::Turned || facet.shell == Shell::Inward);
        return aspect;
    }

    const Model& model_;
    const Lens& lens_;
    Projecting how_;
    Buffer<GridVertex> vertices_;
    Buffer<std::uint8_t> beyond_; ///< A bit for each of the lens's planes that a vertex is outside.
    Buffer<Aspect> aspects_;
    std::vector<SeenPart> parts_;
};

} // namespace

Faces project(const Model& model, const Lens& lens, Projecting how) {
    const Projector projector(model, lens, how);
    const std::size_t count = model.facets.size();
    Faces faces{.lens = lens, .firstOfFacet = Buffer<Index>(count + 1)};
    std::vector<Index> starts(blocksFor(count) + 1);
    forEachBlock(count, [&](Index begin, Index end) {
        Index sum = 0;
        for (Index facet = begin; facet < end; ++facet) sum += projector.faceCount(facet);
        starts[begin / itemsPerBlock + 1] = sum;
    });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    faces.firstOfFacet[count] = starts.back();
    faces.all.resize(starts.back());
    forEachBlock(count, [&](Index begin, Index end) {
        // Whole cache lines are much quicker to write than a field at a time.
        constexpr Index batch = 32;
        std::array<Face, std::size_t{batch} * FaceMaker::mostFaces> made; // NOLINT(*-member-init)
        Index written = starts[begin / itemsPerBlock];
        for (Index facet = begin; facet < end;) {
            Face* next = made.data();
            for (const Index last = std::min(facet + batch, end); facet < last; ++facet) {
                faces.firstOfFacet[facet] = written + (next - made.data());
                next = projector.addFaces(facet, next);
            }
            std::copy(made.data(), next, faces.all.data() + written);
            written += next - made.data();
        }
    });
    return faces;
}

} // namespace hachure::hidden_lines
