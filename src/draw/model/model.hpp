#pragma once

#include "base/progress.hpp"
#include "draw/model/surface.hpp"
#include "scene/scene.hpp"

#include <array>
#include <memory>

namespace hachure::hidden_lines {

/// One sphere, mesh or tree of the scene.
struct Part {
    int object = 0; ///< An index into the scene's `objects`.
    Mat4 toWorld{1};
    Bounds3 bounds;
    double precision = 0; ///< How far rounding may have moved a vertex, in world units.
    Index firstFacet = 0;
    bool endless = false;
    bool shadowsOnly = false; ///< It belongs to no object, and has no lines or tone of its own.
    const Material* material = nullptr;     ///< Null: the geometry's own look.
    const Mesh* mesh = nullptr;             ///< Its triangles are the part's facets.
    std::shared_ptr<const Terrain> terrain; ///< As resampled; see terrainSurface().
};

constexpr float needleWobble = 0.125F;

/// A triangle in the world. The masks have bit k for side k.
struct Facet {
    glm::uvec3 vertices;
    glm::uvec3 twins;
    Vec3f normal; ///< Of unit length, or zero without area.
    float area;
    float wobble; ///< The angle by which the input's rounding may have turned the normal.
    Index part;
    Shell shell;
    std::uint8_t patch;
    std::uint8_t creases;
    std::uint8_t flips; ///< The neighbour is wound the other way.

    /// Too narrow to have a direction of its own.
    [[nodiscard]] bool needle() const { return wobble > needleWobble; }
    [[nodiscard]] bool flipped(int side) const { return (flips >> side & 1) != 0; }
    [[nodiscard]] float windingAcross(int side) const { return flipped(side) ? -1 : 1; }
};

/// The whole scene as triangles, in the order of its objects. It borrows from the scene.
struct Model {
    std::vector<Part> parts;
    Buffer<Vec3> positions;
    Buffer<Facet> facets;

    [[nodiscard]] const Part& partOf(Index facet) const { return parts[facets[facet].part]; }
    [[nodiscard]] std::array<Vec3, 3> corners(const Facet& facet) const {
        return {positions[facet.vertices.x], positions[facet.vertices.y],
                positions[facet.vertices.z]};
    }
};

struct Modelling {
    Projection view;  ///< With a picture in millimetres.
    double tolerance; ///< How far a curve's chords may stray from it, in millimetres.
    int terrainSamples;
    double crease; ///< Degrees.
    bool ground;   ///< Add a plane beneath everything, to catch shadows.
};

/// Throws Error past the limit on triangles.
Model buildModel(const Scene& scene, const Modelling& modelling, Progress& progress);

/// The facet whose direction counts for another: itself, unless it is a needle that only fills a
/// T-junction.
struct Host {
    Index facet;
    float winding; ///< -1 if it is wound the other way.
};
Host hostOf(const Model& model, Index facet);

void findCreases(Model& model, double degrees);

/// For each facet, the first of those that form one flat polygon with it.
std::vector<Index> flatPolygons(const Model& model);

} // namespace hachure::hidden_lines
