#include "draw/visibility/outlook.hpp"

#include <cmath>

namespace hachure::hidden_lines {
namespace {

bool eyeIsOutside(const Part& part, const Projection& view) {
    if (!view.orthographic) return !part.bounds.contains(view.eye);
    const double reach = glm::dot(glm::abs(view.forward), part.bounds.size() / 2.0);
    return glm::dot(view.forward, part.bounds.center() - view.eye) > reach;
}

struct SeenPart {
    double coarsening; ///< What the rounding of the eye's place multiplies its precision by.
    bool culls;
};

struct Onlooker {
    const Model& model;
    const Lens& lens;
    Buffer<GridVertex> vertices;
    Buffer<std::uint8_t> beyond; ///< A bit for each of the lens's planes that a vertex is outside.
    std::vector<SeenPart> parts;

    void projectVertex(Index vertex) {
        const Vec3 clip = lens.toClip(model.positions[vertex]);
        const std::array<double, 5> clearances = lens.clearances(clip);
        unsigned planes = 0;
        for (int plane = 0; plane < 5; ++plane) planes |= clearances[plane] > 0 ? 0 : 1U << plane;
        beyond[vertex] = planes;
        vertices[vertex] = planes == 0 ? snapped(lens, clip) : GridVertex{};
    }

    /// A facet is edge-on if its picture is no wider than its vertices are uncertain.
    [[nodiscard, gnu::always_inline]] Aspect directionOf(const Facet& facet) const {
        const Vec3 toEye = lens.towardEye(model.positions[facet.vertices.x]);
        const double squaredDistance = glm::dot(toEye, toEye);
        double shown = glm::dot(Vec3(facet.normal), toEye);
        const bool tooFineForFloats = shown * shown < 0x1p-24 * squaredDistance;
        if (tooFineForFloats && facet.wobble < 1) [[unlikely]] {
            const auto [a, b, c] = model.corners(facet);
            shown = glm::dot(glm::normalize(glm::cross(b - a, c - a)), toEye);
        }
        const double wobble = facet.wobble * parts[facet.part].coarsening;
        if (!(shown * shown > wobble * wobble * squaredDistance) || wobble >= 1)
            return {Fate::EdgeOn};
        return {.fate = Fate::Whole,
                .facing = static_cast<std::int8_t>(shown > 0 ? 1 : -1),
                .obliquity = static_cast<float>(std::min(1 / std::abs(shown), 1e30))};
    }

    [[nodiscard, gnu::always_inline]] Aspect aspectOf(Index index) const {
        const Facet& facet = model.facets[index];
        if (facet.shell == Shell::Absent) return {Fate::Unseen};
        Aspect aspect = directionOf(facet);
        const glm::uvec3 v = facet.vertices;
        const bool farSide = facet.shell == (aspect.facing > 0 ? Shell::Inward : Shell::Outward);
        if ((beyond[v.x] & beyond[v.y] & beyond[v.z]) != 0) {
            aspect.fate = Fate::Unseen;
        } else if (aspect.fate == Fate::Whole) {
            if (farSide && parts[facet.part].culls) {
                aspect.fate = Fate::Unseen;
            } else if ((beyond[v.x] | beyond[v.y] | beyond[v.z]) != 0) {
                aspect.fate = Fate::Clipped;
            } else if (soundArea(vertices[v.x].at, vertices[v.y].at, vertices[v.z].at) == 0) {
                aspect.fate = Fate::EdgeOn;
            }
        }
        if (facet.needle()) {
            const Host host = hostOf(model, index);
            aspect.facing = static_cast<std::int8_t>(host.winding *
                                                     directionOf(model.facets[host.facet]).facing);
        }
        const bool turned = facet.shell == Shell::Turned || facet.shell == Shell::Inward;
        aspect.back = (aspect.facing > 0) == turned;
        return aspect;
    }
};

} // namespace

Outlook outlookOn(const Model& model, const Lens& lens, bool cullBacks) {
    const std::size_t count = model.positions.size();
    Onlooker onlooker{model, lens, Buffer<GridVertex>(count), Buffer<std::uint8_t>(count)};
    Outlook outlook{.aspects = Buffer<Aspect>(model.facets.size())};
    for (const Part& part : model.parts) {
        const double precision = part.precision + doublePrecision * glm::length(lens.view.eye);
        outlook.precisions.push_back(static_cast<float>(precision));
        onlooker.parts.push_back(
            {precision / part.precision, cullBacks && eyeIsOutside(part, lens.view)});
    }
    forEachBlock(count, [&](Index begin, Index end) {
        for (Index vertex = begin; vertex < end; ++vertex) onlooker.projectVertex(vertex);
    });
    forEachBlock(model.facets.size(), [&](Index begin, Index end) {
        for (Index facet = begin; facet < end; ++facet)
            outlook.aspects[facet] = onlooker.aspectOf(facet);
    });
    outlook.vertices = std::move(onlooker.vertices);
    return outlook;
}

} // namespace hachure::hidden_lines
