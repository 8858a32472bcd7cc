#include "draw/visibility/faces.hpp"

#include "draw/visibility/outlook.hpp"

#include <numeric>

namespace hachure::hidden_lines {
namespace {

class Projector {
public:
    Projector(const Model& model, const Lens& lens, Projecting how)
        : model_(model), lens_(lens), wires_(how.wires),
          seen_(outlookOn(model, lens, how.cullBacks)) {}

    [[nodiscard]] Index faceCount(Index facet) const {
        if (seen_.aspects[facet].fate == Fate::Unseen) return 0;
        if (seen_.aspects[facet].fate == Fate::Whole) return 1;
        std::array<Face, FaceMaker::mostFaces> scratch{};
        return addFaces(facet, scratch.data()) - scratch.data();
    }

    /// Returns the end of what it wrote.
    Face* addFaces(Index index, Face* out) const {
        const Aspect& aspect = seen_.aspects[index];
        if (aspect.fate == Fate::Unseen) return out;
        const Facet& facet = model_.facets[index];
        const SideMasks masks = masksOf(facet, aspect);
        FaceMaker maker{lens_,      out, index, seen_.precisions[facet.part], aspect.obliquity,
                        aspect.back};
        if (aspect.fate == Fate::Whole) {
            const glm::uvec3 v = facet.vertices;
            maker.addTriangle(seen_.vertices[v.x], seen_.vertices[v.y], seen_.vertices[v.z],
                              {0, 1, 2}, masks);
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
            const Aspect& other = seen_.aspects[facet.twins[side] / 3];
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
        for (int side = 0; fate == Fate::EdgeOn && wires_ && side < 3; ++side) {
            if (((masks.inked & masks.bare) >> side & 1) != 0)
                maker.addWire(corners[side], corners[nextCorner(side)]);
        }
        return maker.next;
    }

    const Model& model_;
    const Lens& lens_;
    bool wires_;
    Outlook seen_;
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
