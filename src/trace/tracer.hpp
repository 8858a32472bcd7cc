#pragma once

#include "base/geometry.hpp"
#include "scene/scene.hpp"

#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace hachure {

struct Lighting;
struct World;

/// Where a ray first meets the scene.
struct Pick {
    int object = 0; ///< An index into the scene's `objects`.
    double distance = 0;
    Vec3 position{0};
    Vec3 normal{0, 0, 1}; ///< The flat surface's, facing the ray.
};

/// A scene made ready for rays. Copies are cheap, and any number of threads may trace at once.
class Tracer {
public:
    /// Takes over from `earlier` the meshes, terrains and placements that the scenes share.
    explicit Tracer(const Scene& scene, std::span<const Tracer> earlier = {});

    /// Call this after the `samples` of a terrain in the scene were changed in place.
    void heightsChanged(const Terrain& terrain, Rect samples);

    /// Of surfaces that coincide, the later object's.
    [[nodiscard]] std::optional<Pick> pick(const Ray& ray) const;

    /// From a terrain's own coordinates to the world's, if it is in the scene.
    [[nodiscard]] std::optional<Mat4> placementOf(const Terrain& terrain) const;

    /// Where the ray meets that terrain, whatever is in front, in the terrain's own coordinates.
    [[nodiscard]] std::optional<Vec3> pickTerrain(const Terrain& terrain, const Ray& ray) const;

    [[nodiscard]] const std::vector<Object>& objects() const;
    [[nodiscard]] const World& world() const { return *world_; }
    [[nodiscard]] const Lighting& lighting() const { return *lighting_; }

private:
    std::shared_ptr<const World> world_;
    std::shared_ptr<const Lighting> lighting_;
};

/// The meshes and instances among `objects` that `earlier` does not hold, if building them would
/// take more than a few frames. A tracer of these alone reads no terrain that is sculpted.
std::vector<Object> slowToBuild(std::span<const Object> objects, std::span<const Tracer> earlier);

} // namespace hachure
