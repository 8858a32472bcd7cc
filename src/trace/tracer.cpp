#include "trace/tracer.hpp"

#include "trace/accel/intersector.hpp"
#include "trace/shade/lighting.hpp"

#include <glm/matrix.hpp>

#include <ranges>
#include <set>

namespace hachure {
namespace {

/// Returns whether `geometry` was built from the same objects and material names as the scene has.
bool isUpToDate(const SceneGeometry& geometry, const Scene& scene,
                const std::vector<std::string>& names) {
    const auto fits = [](const auto& entry) { return entry.second->fits(*entry.first); };
    return *geometry.objects == scene.objects && geometry.materialNames == names &&
           std::ranges::all_of(geometry.cache.terrains, fits);
}

/// Returns the union of the tracers' caches.
GeometryCache mergedCaches(std::span<const Tracer> tracers) {
    GeometryCache all;
    for (const Tracer& tracer : tracers) {
        const GeometryCache& cache = tracer.geometry().cache;
        all.meshes.insert_range(cache.meshes);
        all.terrains.insert_range(cache.terrains);
        all.placements.insert_range(cache.placements);
    }
    return all;
}

/// Collects the objects that are missing from the cache `built`. The work of building them is
/// estimated as their number of triangles and instances.
struct PendingBuilds {
    GeometryCache built;
    std::set<const Object*> prototypes{};
    std::vector<Object> objects{};
    std::size_t work = 0;

    void add(const Object& object) {
        if (const std::vector<const Instances*> lists = instancesIn(object); !lists.empty()) {
            addInstances(object, lists);
        } else if (const auto* group = std::get_if<Group>(&object.geometry)) {
            for (const Object& member : group->objects) add(member);
        } else if (const auto* shape = std::get_if<MeshObject>(&object.geometry)) {
            if (!shape->mesh || built.meshes.contains(shape->mesh.get())) return;
            objects.push_back({.geometry = *shape});
            work += shape->mesh->triangles.size();
        }
    }

    void addInstances(const Object& object, const std::vector<const Instances*>& lists) {
        std::size_t count = 0;
        bool missing = false;
        for (const Instances* list : lists) {
            if (!list->prototype || !list->placements) continue;
            if (prototypes.insert(list->prototype.get()).second) add(*list->prototype);
            missing = missing || !built.placements.contains(list->placements.get());
            count += list->placements->size();
        }
        if (!missing) return;
        objects.push_back({.geometry = object.geometry});
        work += count;
    }
};

} // namespace

Tracer::Tracer(const Scene& scene, std::span<const Tracer> earlier) {
    std::vector<std::string> names(std::from_range, scene.materials | std::views::keys);
    if (!earlier.empty() && isUpToDate(earlier.front().geometry(), scene, names)) {
        geometry_ = earlier.front().geometry_;
    } else {
        geometry_ = std::make_shared<const SceneGeometry>(
            buildSceneGeometry(std::make_shared<const std::vector<Object>>(scene.objects),
                               std::move(names), mergedCaches(earlier)));
    }
    lighting_ = std::make_shared<const Lighting>(scene, *geometry_);
}

void Tracer::heightsChanged(const Terrain& terrain, Rect samples) {
    const auto entry = geometry_->cache.terrains.find(&terrain);
    if (entry == geometry_->cache.terrains.end()) return;
    TerrainTracer& terrainTracer = entry->second->tracer;
    const Bounds3 before = terrainTracer.bounds();
    terrainTracer.update(samples);
    // The enclosing bounding volumes need rebuilding only if the terrain's bounds have changed.
    if (terrainTracer.bounds() == before) return;
    geometry_ = std::make_shared<const SceneGeometry>(
        buildSceneGeometry(geometry_->objects, geometry_->materialNames, geometry_->cache));
}

const std::vector<Object>& Tracer::objects() const { return *geometry_->objects; }

std::optional<Pick> Tracer::pick(const Ray& ray) const {
    Hit hit;
    Intersector(*geometry_, lighting_->materials).findNearest({&ray, 1}, {&hit, 1});
    if (!hit.found()) return std::nullopt;
    return Pick{hit.object, hit.distance, ray.at(hit.distance), hit.faceForward(ray)};
}

std::optional<Mat4> Tracer::placementOf(const Terrain& terrain) const {
    std::optional<Mat4> placement;
    visitPrimitives(
        *geometry_, 0, [&](const Primitive& primitive, const Mat4& toWorld, int /*material*/) {
            const auto* shape = std::get_if<std::shared_ptr<const TerrainShape>>(&primitive.shape);
            if (!placement && shape != nullptr && &(*shape)->tracer.terrain() == &terrain) {
                placement = primitive.objectToWorld(toWorld);
            }
            return !placement;
        });
    return placement;
}

std::optional<Vec3> Tracer::pickTerrain(const Terrain& terrain, const Ray& ray) const {
    const std::optional<Mat4> placement = placementOf(terrain);
    if (!placement) return std::nullopt;
    const Ray local = ObjectSpace{glm::inverse(Mat3(*placement)), (*placement)[3]}.toLocal(ray).ray;
    const TerrainHit hit = geometry_->cache.terrains.at(&terrain)->tracer.nearest(local);
    if (!hit.found()) return std::nullopt;
    return local.at(hit.distance);
}

std::vector<Object> objectsSlowToBuild(std::span<const Object> objects,
                                       std::span<const Tracer> earlier) {
    constexpr std::size_t maxForegroundWork = 30'000;
    PendingBuilds pending{mergedCaches(earlier)};
    for (const Object& object : objects) pending.add(object);
    if (pending.work <= maxForegroundWork) return {};
    return std::move(pending.objects);
}

} // namespace hachure
