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

Placements place(const std::shared_ptr<const std::vector<Transform>>& source,
                 const Bounds3& prototypeBox) {
    std::vector<std::optional<Frame>> frames(source->size());
    std::vector<Bounds3> boxes(source->size());
    parallelBlocks(static_cast<int>(source->size()), 512, [&](int begin, int end) {
        for (int i = begin; i < end; ++i) {
            frames[i] = Frame::of((*source)[i]);
            if (frames[i]) boxes[i] = transformBounds(frames[i]->outward(), prototypeBox);
        }
    });
    Placements placements{.source = source, .prototypeBox = prototypeBox};
    std::vector<int> kept;
    for (int i = 0; i < std::ssize(frames); ++i) {
        if (!frames[i]) continue;
        kept.push_back(i);
        placements.box.include(boxes[i]);
    }
    std::vector<int> order(std::from_range, std::views::iota(0, static_cast<int>(kept.size())));
    if (!placements.box.empty() && !Volume::around(placements.box, {}, infinity).endless()) {
        placements.hierarchy = buildHierarchy(
            static_cast<int>(kept.size()), [&](int item) { return boxes[kept[item]]; }, 1, order);
    }
    placements.frames.reserve(order.size());
    for (const int item : order) placements.frames.push_back(*frames[kept[item]]);
    return placements;
}

class Builder {
public:
    Builder(World& world, const WorldParts& spare) : world_(world), spare_(spare) {
        world_.parts.device = spare.device;
    }

    std::vector<Body> bodiesOf(const std::vector<Object>& objects) {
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
        if (!instances.prototype || !instances.placements) return {};
        const auto [known, isNew] = prototypes_.try_emplace(instances.prototype.get());
        if (isNew) {
            if (std::optional<Body> body = bodyOf(*instances.prototype)) {
                known->second = std::make_shared<const Body>(*std::move(body));
            }
        }
        if (!known->second) return {};
        const Volume& volume = known->second->volume;
        auto placements = placementsFor(instances.placements, volume.box);
        return {.form = Copies{known->second, placements},
                .box = placements->box,
                .endless = volume.endless()};
    }

    std::shared_ptr<const Placements>
    placementsFor(const std::shared_ptr<const std::vector<Transform>>& source, const Bounds3& box) {
        auto& used = world_.parts.placements;
        for (const auto* store : {&std::as_const(used), &spare_.placements}) {
            for (auto [entry, end] = store->equal_range(source.get()); entry != end; ++entry) {
                if (entry->second->prototypeBox != box) continue;
                return store == &used ? entry->second : used.insert(*entry)->second;
            }
        }
        return used.emplace(source.get(), std::make_shared<Placements>(place(source, box)))->second;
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
