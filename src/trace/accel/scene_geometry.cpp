#include "trace/accel/scene_geometry.hpp"

#include "base/parallel.hpp"
#include "scene/bounds.hpp"

#include <algorithm>
#include <ranges>

namespace hachure {
namespace {

/// A shape with its object-space bounds. The bounding sphere is centred on the box.
struct BoundedShape {
    Primitive::ShapeVariant shape = Plane{};
    Bounds3 box;
    double radius = infinity;
    bool unbounded = false;
};

/// Puts the bounded primitives into a BVH, unless there are very few.
Aggregate buildAggregate(std::vector<Primitive> primitives) {
    constexpr int maxWithoutBvh = 4;
    const auto bounded = [](const Primitive& primitive) { return !primitive.volume.unbounded(); };
    Aggregate aggregate;
    std::vector<int> order;
    std::vector<int> boundedIndices;
    for (const auto& [index, primitive] : std::views::enumerate(primitives)) {
        if (bounded(primitive)) boundedIndices.push_back(static_cast<int>(index));
    }
    if (boundedIndices.size() <= maxWithoutBvh) return {.primitives = std::move(primitives)};
    aggregate.bvhCount = static_cast<int>(boundedIndices.size());
    aggregate.bvh = buildBvh(
        aggregate.bvhCount, [&](int item) { return primitives[boundedIndices[item]].volume.box; },
        1, order);
    aggregate.primitives.reserve(primitives.size());
    for (const int item : order)
        aggregate.primitives.push_back(std::move(primitives[boundedIndices[item]]));
    for (Primitive& primitive : primitives) {
        if (!bounded(primitive)) aggregate.primitives.push_back(std::move(primitive));
    }
    return aggregate;
}

/// Converts scene objects to primitives, and fills the new geometry's cache as it goes.
class GeometryBuilder {
public:
    GeometryBuilder(SceneGeometry& geometry, const GeometryCache& previous)
        : geometry_(geometry), previous_(previous) {}

    std::vector<Primitive> buildPrimitives(const std::vector<Object>& objects) {
        buildInstanceSets(objects);
        std::vector<Primitive> primitives;
        primitives.reserve(objects.size());
        for (const auto& [index, object] : std::views::enumerate(objects)) {
            std::optional<Primitive> primitive = buildPrimitive(object);
            if (!primitive) continue;
            primitive->objectIndex = static_cast<int>(index);
            primitives.push_back(*std::move(primitive));
        }
        return primitives;
    }

private:
    /// Returns nothing if the object is empty or degenerate.
    std::optional<Primitive> buildPrimitive(const Object& object) {
        const std::vector<const Instances*> instances = instancesIn(object);
        BoundedShape built =
            instances.empty()
                ? std::visit([&](const auto& kind) { return build(kind); }, object.geometry)
                : build(instances);
        if (!built.unbounded && (built.box.empty() || !(built.radius > 0))) return std::nullopt;
        Primitive primitive{.shape = std::move(built.shape), .source = &object};
        const std::vector<std::string>& names = geometry_.materialNames;
        const auto named = std::ranges::lower_bound(names, object.material);
        if (named != names.end() && *named == object.material) {
            primitive.material = static_cast<int>(named - names.begin());
        }
        Vec3 center = built.box.center();
        if (object.transform != Transform{}) {
            primitive.frame = ObjectSpace::of(object.transform);
            if (!primitive.frame) return std::nullopt;
            const Mat4 toParent = primitive.frame->toParent();
            center = transformPoint(toParent, center);
            built.radius *= largestMagnitude(object.transform.scale);
            built.box = transformBounds(toParent, built.box);
        }
        if (!built.unbounded)
            primitive.volume = BoundingVolume::around(built.box, center, built.radius);
        return primitive;
    }

    static BoundedShape build(const Solid& solid) {
        return {solid, bounds(solid), solid.boundingRadius()};
    }
    static BoundedShape build(const Plane& plane) { return {.shape = plane, .unbounded = true}; }

    static BoundedShape build(const Polygon& polygon) {
        BoundedShape built{std::make_shared<const PolygonShape>(polygon), bounds(polygon)};
        for (const Vec3 point : polygon.holes | std::views::join) built.box.include(point);
        return built;
    }

    BoundedShape build(const MeshObject& object) {
        if (!object.mesh || object.mesh->triangles.empty()) return {};
        auto& mesh = geometry_.cache.meshes[object.mesh.get()];
        if (!mesh && previous_.meshes.contains(object.mesh.get())) {
            mesh = previous_.meshes.at(object.mesh.get());
        }
        if (!mesh) mesh = std::make_shared<const MeshShape>(object.mesh);
        return {mesh, mesh->triangles().box, mesh->triangles().radius};
    }

    BoundedShape build(const TerrainObject& object) {
        if (!object.terrain) return {};
        auto& terrainShape = geometry_.cache.terrains[object.terrain.get()];
        const auto cached = previous_.terrains.find(object.terrain.get());
        if (!terrainShape && cached != previous_.terrains.end() &&
            cached->second->fits(*object.terrain) &&
            cached->second->tracer.boundary() == object.boundary.get()) {
            terrainShape = cached->second;
        }
        if (!terrainShape) terrainShape = std::make_shared<TerrainShape>(object);
        terrainShape->drapes = object.drapes;
        if (object.ground) terrainShape->ground = object.ground;
        if (!terrainShape->ground)
            terrainShape->ground = std::make_shared<const GroundSampler>(*object.terrain);
        return {std::shared_ptr<const TerrainShape>(terrainShape), terrainShape->tracer.bounds()};
    }

    BoundedShape build(const Group& group) {
        auto aggregate =
            std::make_shared<const Aggregate>(buildAggregate(buildPrimitives(group.objects)));
        BoundedShape built{.shape = aggregate, .radius = 0};
        for (const Primitive& primitive : aggregate->primitives) {
            built.box.include(primitive.volume.box);
            built.unbounded = built.unbounded || primitive.volume.unbounded();
        }
        for (const Primitive& primitive : aggregate->primitives) {
            const double offset = glm::distance(primitive.volume.center, built.box.center());
            built.radius = std::max(built.radius, offset + primitive.volume.radius);
        }
        return built;
    }

    BoundedShape build(const Instances& instances) { return build(std::vector{&instances}); }

    BoundedShape build(const std::vector<const Instances*>& instances) {
        InstancedPrimitive built{.placements = findInstanceSet(listsOf(instances))};
        if (!built.placements) return {};
        for (const Instances* list : instances) {
            if (auto prototype = prototypeOf(*list))
                built.prototypes.push_back(std::move(prototype));
        }
        const InstanceSet& set = *built.placements;
        return {.shape = std::move(built), .box = set.box, .unbounded = set.unbounded()};
    }

    /// Leaves out the instances that have no prototype.
    std::vector<InstanceList> listsOf(const std::vector<const Instances*>& instances) {
        std::vector<InstanceList> lists;
        for (const Instances* list : instances) {
            const std::shared_ptr<const Primitive> prototype = prototypeOf(*list);
            if (!prototype) continue;
            const BoundingVolume& volume = prototype->volume;
            lists.push_back({list->placements, volume.unbounded() ? Bounds3{} : volume.box});
        }
        return lists;
    }

    /// Returns the shared primitive of the prototype, or null if it is empty or degenerate.
    std::shared_ptr<const Primitive> prototypeOf(const Instances& instances) {
        if (!instances.prototype || !instances.placements) return nullptr;
        const auto [known, isNew] = prototypes_.try_emplace(instances.prototype.get());
        if (isNew) {
            buildInstanceSets({instances.prototype.get(), 1});
            if (std::optional<Primitive> primitive = buildPrimitive(*instances.prototype)) {
                known->second = std::make_shared<const Primitive>(*std::move(primitive));
            }
        }
        return known->second;
    }

    void addToCache(const std::shared_ptr<const InstanceSet>& set) {
        for (const InstanceList& list : set->lists)
            geometry_.cache.placements.emplace(list.source.get(), set);
    }

    /// Returns the cached instance set of these lists, or null if there is none.
    std::shared_ptr<const InstanceSet> findInstanceSet(const std::vector<InstanceList>& lists) {
        if (lists.empty()) return nullptr;
        for (const GeometryCache* cache : {&std::as_const(geometry_.cache), &previous_}) {
            for (auto [entry, end] = cache->placements.equal_range(lists.front().source.get());
                 entry != end; ++entry) {
                if (entry->second->lists != lists) continue;
                if (cache == &previous_) addToCache(entry->second);
                return entry->second;
            }
        }
        return nullptr;
    }

    /// Builds the instance sets of all these objects in one parallel loop, because a forest
    /// consists of many lists that are each too short to parallelise.
    void buildInstanceSets(std::span<const Object> objects) {
        // Prototypes are built first. One that contains instances itself must not find a set that
        // is already in the cache but not yet built.
        std::vector<std::vector<InstanceList>> wanted;
        for (const Object& object : objects) {
            std::vector<InstanceList> lists = listsOf(instancesIn(object));
            if (!lists.empty()) wanted.push_back(std::move(lists));
        }
        std::vector<std::shared_ptr<InstanceSet>> fresh;
        for (std::vector<InstanceList>& lists : wanted) {
            if (!findInstanceSet(lists))
                addToCache(fresh.emplace_back(std::make_shared<InstanceSet>(std::move(lists))));
        }
        if (fresh.empty()) return;
        parallelFor(static_cast<int>(fresh.size()), [&](int index) { fresh[index]->build(); });
    }

    SceneGeometry& geometry_;
    const GeometryCache& previous_;
    std::map<const Object*, std::shared_ptr<const Primitive>> prototypes_;
};

void visitPrimitive(const Primitive& primitive, Mat4 toWorld, int material, int maxInstances,
                    PrimitiveVisitor visit) {
    if (primitive.material != Hit::none) material = primitive.material;
    if (!visit(primitive, toWorld, material) || !primitive.hasChildren()) return;
    toWorld = primitive.objectToWorld(toWorld);
    if (const auto* aggregate = std::get_if<std::shared_ptr<const Aggregate>>(&primitive.shape)) {
        for (const Primitive& member : (*aggregate)->primitives) {
            visitPrimitive(member, toWorld, material, maxInstances, visit);
        }
    } else if (const auto* instances = std::get_if<InstancedPrimitive>(&primitive.shape)) {
        const InstanceSet& set = *instances->placements;
        for (const auto& [list, prototype] : std::views::enumerate(instances->prototypes)) {
            int left = maxInstances;
            for (std::size_t i = 0; left > 0 && i < set.frames.size(); ++i) {
                if (set.listOf[i] != list) continue;
                visitPrimitive(*prototype, toWorld * set.frames[i].toParent(), material,
                               maxInstances, visit);
                --left;
            }
        }
    }
}

} // namespace

SceneGeometry buildSceneGeometry(std::shared_ptr<const std::vector<Object>> objects,
                                 std::vector<std::string> materialNames,
                                 const GeometryCache& previous) {
    SceneGeometry geometry{.objects = std::move(objects),
                           .materialNames = std::move(materialNames)};
    std::vector<Primitive> primitives =
        GeometryBuilder(geometry, previous).buildPrimitives(*geometry.objects);
    // Every ray tests all of these terrains, so any further ones go into the BVH.
    constexpr std::size_t maxBatchedTerrains = 4;
    std::erase_if(primitives, [&](const Primitive& primitive) {
        const bool batched =
            std::holds_alternative<std::shared_ptr<const TerrainShape>>(primitive.shape) &&
            geometry.terrains.size() < maxBatchedTerrains;
        if (batched) geometry.terrains.push_back(primitive);
        return batched;
    });
    geometry.rest = buildAggregate(std::move(primitives));
    return geometry;
}

Bounds3 finiteBounds(const SceneGeometry& geometry) {
    Bounds3 box;
    visitPrimitives(geometry, 1, [&](const Primitive& primitive, const Mat4& toWorld, int) {
        if (primitive.volume.unbounded()) return true;
        box.include(transformBounds(toWorld, primitive.volume.box));
        return false;
    });
    return box;
}

void visitPrimitives(const SceneGeometry& geometry, int maxInstances, PrimitiveVisitor visit) {
    for (const auto* primitives : {&geometry.terrains, &geometry.rest.primitives}) {
        for (const Primitive& primitive : *primitives)
            visitPrimitive(primitive, Mat4(1), Hit::none, maxInstances, visit);
    }
}

} // namespace hachure
