#include "trace/world/world.hpp"

#include "base/parallel.hpp"
#include "scene/bounds.hpp"

#include <algorithm>
#include <ranges>

namespace hachure {
namespace {

/// Geometry in its own coordinates, with the box and the sphere about the box's centre.
struct Built {
    Body::Form form = Plane{};
    Bounds3 box;
    double radius = infinity;
    bool endless = false;
};

Assembly assemble(std::vector<Body> bodies) {
    constexpr int runLength = 3;
    const auto bounded = [](const Body& body) { return !body.volume.endless(); };
    Assembly assembly;
    std::vector<int> order;
    std::vector<int> held;
    for (const auto& [index, body] : std::views::enumerate(bodies)) {
        if (bounded(body)) held.push_back(static_cast<int>(index));
    }
    if (held.size() <= runLength) return {.bodies = std::move(bodies)};
    assembly.held = static_cast<int>(held.size());
    assembly.hierarchy = buildHierarchy(
        assembly.held, [&](int item) { return bodies[held[item]].volume.box; }, runLength, order);
    assembly.bodies.reserve(bodies.size());
    for (const int item : order) assembly.bodies.push_back(std::move(bodies[held[item]]));
    for (Body& body : bodies) {
        if (!bounded(body)) assembly.bodies.push_back(std::move(body));
    }
    return assembly;
}

class Builder {
public:
    Builder(World& world, const WorldParts& spare) : world_(world), spare_(spare) {
        world_.parts.device = spare.device;
    }

    std::vector<Body> bodiesOf(const std::vector<Object>& objects) {
        placeCopies(objects);
        std::vector<Body> bodies;
        bodies.reserve(objects.size());
        for (const auto& [index, object] : std::views::enumerate(objects)) {
            std::optional<Body> body = bodyOf(object);
            if (!body) continue;
            body->place = static_cast<int>(index);
            bodies.push_back(*std::move(body));
        }
        return bodies;
    }

private:
    /// Nothing if there is nothing to see.
    std::optional<Body> bodyOf(const Object& object) {
        Built built = std::visit([&](const auto& kind) { return build(kind); }, object.geometry);
        if (!built.endless && (built.box.empty() || !(built.radius > 0))) return std::nullopt;
        Body body{.form = std::move(built.form), .source = &object};
        const std::vector<std::string>& names = world_.materialNames;
        const auto named = std::ranges::lower_bound(names, object.material);
        if (named != names.end() && *named == object.material) {
            body.material = static_cast<int>(named - names.begin());
        }
        Vec3 center = built.box.center();
        if (object.transform != Transform{}) {
            body.frame = Frame::of(object.transform);
            if (!body.frame) return std::nullopt;
            const Mat4 outward = body.frame->outward();
            center = transformPoint(outward, center);
            built.radius *= largestMagnitude(object.transform.scale);
            built.box = transformBounds(outward, built.box);
        }
        if (!built.endless) body.volume = Volume::around(built.box, center, built.radius);
        return body;
    }

    static Built build(const Solid& solid) { return {solid, bounds(solid), solid.reach()}; }
    static Built build(const Plane& plane) { return {.form = plane, .endless = true}; }

    static Built build(const Polygon& polygon) {
        Built built{std::make_shared<const FlatPolygon>(polygon), bounds(polygon)};
        for (const Vec3 point : polygon.holes | std::views::join) built.box.include(point);
        return built;
    }

    Built build(const MeshObject& object) {
        if (!object.mesh || object.mesh->triangles.empty()) return {};
        auto& mesh = world_.parts.meshes[object.mesh.get()];
        if (!mesh && spare_.meshes.contains(object.mesh.get())) {
            mesh = spare_.meshes.at(object.mesh.get());
        }
        if (!mesh) {
            if (!world_.parts.device) world_.parts.device = newEmbreeDevice();
            mesh = std::make_shared<const MeshTracer>(object.mesh, world_.parts.device);
        }
        return {mesh, mesh->box(), mesh->radius()};
    }

    Built build(const TerrainObject& object) {
        if (!object.terrain) return {};
        auto& ground = world_.parts.grounds[object.terrain.get()];
        const auto spare = spare_.grounds.find(object.terrain.get());
        if (!ground && spare != spare_.grounds.end() && spare->second->fits(*object.terrain)) {
            ground = spare->second;
        }
        if (!ground) ground = std::make_shared<Ground>(object.terrain);
        return {std::shared_ptr<const Ground>(ground), ground->tracer.bounds()};
    }

    Built build(const Group& group) {
        auto assembly = std::make_shared<const Assembly>(assemble(bodiesOf(group.objects)));
        Built built{.form = assembly, .radius = 0};
        for (const Body& body : assembly->bodies) {
            built.box.include(body.volume.box);
            built.endless = built.endless || body.volume.endless();
        }
        for (const Body& body : assembly->bodies) {
            const double away = glm::distance(body.volume.center, built.box.center());
            built.radius = std::max(built.radius, away + body.volume.radius);
        }
        return built;
    }

    Built build(const Instances& instances) {
        const std::shared_ptr<const Body> prototype = prototypeOf(instances);
        if (!prototype) return {};
        auto placements = placementsOf(instances, prototype->volume.box);
        return {.form = Copies{prototype, placements},
                .box = placements->box,
                .endless = prototype->volume.endless()};
    }

    /// Null if there is nothing to see.
    std::shared_ptr<const Body> prototypeOf(const Instances& instances) {
        if (!instances.prototype || !instances.placements) return nullptr;
        const auto [known, isNew] = prototypes_.try_emplace(instances.prototype.get());
        if (isNew) {
            placeCopies({instances.prototype.get(), 1});
            if (std::optional<Body> body = bodyOf(*instances.prototype)) {
                known->second = std::make_shared<const Body>(*std::move(body));
            }
        }
        return known->second;
    }

    /// Null if they have not been built.
    std::shared_ptr<const Placements> placementsOf(const Instances& instances, const Bounds3& box) {
        auto& used = world_.parts.placements;
        for (const auto* store : {&std::as_const(used), &spare_.placements}) {
            for (auto [entry, end] = store->equal_range(instances.placements.get()); entry != end;
                 ++entry) {
                if (entry->second->prototypeBox != box) continue;
                return store == &used ? entry->second : used.insert(*entry)->second;
            }
        }
        return nullptr;
    }

    /// All at once, because a forest is many lists that are each too short to share out.
    void placeCopies(std::span<const Object> objects) {
        // Prototypes first: one that holds copies itself must not meet a list that is not arranged.
        std::vector<std::pair<const Instances*, Bounds3>> wanted;
        for (const Object& object : objects) {
            const auto* instances = std::get_if<Instances>(&object.geometry);
            const auto prototype = instances != nullptr ? prototypeOf(*instances) : nullptr;
            if (prototype) wanted.emplace_back(instances, prototype->volume.box);
        }
        std::vector<std::shared_ptr<Placements>> fresh;
        for (const auto& [instances, box] : wanted) {
            if (placementsOf(*instances, box)) continue;
            fresh.push_back(std::make_shared<Placements>(instances->placements, box));
            world_.parts.placements.emplace(instances->placements.get(), fresh.back());
        }
        if (fresh.empty()) return;
        parallelFor(static_cast<int>(fresh.size()), [&](int index) { fresh[index]->arrange(); });
    }

    World& world_;
    const WorldParts& spare_;
    std::map<const Object*, std::shared_ptr<const Body>> prototypes_;
};

} // namespace

World buildWorld(std::shared_ptr<const std::vector<Object>> objects,
                 std::vector<std::string> materialNames, const WorldParts& spare) {
    World world{.objects = std::move(objects), .materialNames = std::move(materialNames)};
    std::vector<Body> bodies = Builder(world, spare).bodiesOf(*world.objects);
    // Every ray tests these, so a scene of many tiles leaves the others to the hierarchy.
    constexpr std::size_t mostGrounds = 4;
    std::erase_if(bodies, [&](const Body& body) {
        const bool apart = std::holds_alternative<std::shared_ptr<const Ground>>(body.form) &&
                           world.grounds.size() < mostGrounds;
        if (apart) world.grounds.push_back(body);
        return apart;
    });
    world.rest = assemble(std::move(bodies));
    return world;
}

} // namespace hachure
