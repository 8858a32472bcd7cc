#include "document/scenery.hpp"

#include "base/assign_if_changed.hpp"
#include "base/error.hpp"
#include "document/water_mesh.hpp"
#include "fill/polygon/overlay.hpp"
#include "scene/mesh.hpp"
#include "scene/terrain_solid.hpp"
#include "terrain/boundary.hpp"
#include "terrain/sampling.hpp"
#include "terrain/statistics.hpp"

#include <utility>

namespace hachure {
namespace {

/// On an island, a breached lake runs out to sea until it is down to the breach.
double heldLevel(const Lake& lake, const Terrain& terrain, std::optional<double> before) {
    if (!terrain.frame.seaLevel || !spills(terrain, lake.seed, lake.level)) return lake.level;
    return spillLevel(terrain, lake.seed, before).value_or(-infinity);
}

Scenery::FilledLake fillLake(const Lake& lake, double level, const Terrain& terrain) {
    Scenery::FilledLake result{lake,
                               std::make_shared<const Water>(flood(terrain, lake.seed, level))};
    for (const Ring& ring : waterRings(*result.water)) {
        Polygon& surface = result.surface;
        std::vector<Vec3>& points =
            surface.points.empty() ? surface.points : surface.holes.emplace_back();
        for (const Vec2 corner : ring)
            points.emplace_back(corner * terrain.frame.cell, level * terrain.frame.heightScale);
    }
    return result;
}

/// Returns the part of a lake's level surface that is inside the boundary.
Polygon clippedSurface(const Polygon& surface, const Boundary& boundary) {
    std::vector<Ring> rings{{surface.points.begin(), surface.points.end()}};
    for (const std::vector<Vec3>& hole : surface.holes)
        rings.emplace_back(hole.begin(), hole.end());
    Polygon clipped;
    for (const Ring& ring :
         intersected(rings, FillRule::EvenOdd, boundary.rings(), FillRule::NonZero)) {
        std::vector<Vec3>& points =
            clipped.points.empty() ? clipped.points : clipped.holes.emplace_back();
        for (const Vec2 point : ring) points.emplace_back(point, surface.points.front().z);
    }
    return clipped;
}

/// Water that a higher lake or the sea covers has no surface of its own.
bool isSubmerged(const std::vector<Scenery::FilledLake>& lakes, std::size_t index,
                 const Terrain& terrain) {
    const Water& water = *lakes[index].water;
    if (water.bounds.empty() || water.level <= terrain.frame.seaLevel.value_or(-infinity))
        return true;
    for (std::size_t i = 0; i < lakes.size(); ++i) {
        const Water& other = *lakes[i].water;
        if (std::pair(other.level, i) > std::pair(water.level, index) && other.samples[water.seed])
            return true;
    }
    return false;
}

/// Coarse cells show only a wide shore and a long swell, so the sea's lengths grow with them.
Material naturalSea(double cell) {
    const double scale = std::sqrt(std::max(cell / 4, 1.0));
    Material sea = waterMaterial(9 * scale, 11 * scale);
    sea.color = {0.004F, 0.034F, 0.058F};
    sea.surf = 1.1 * scale;
    return sea;
}

Material naturalFreshWater(double clarity, double ripples) {
    Material water = waterMaterial(clarity, ripples);
    water.color = {0.012F, 0.068F, 0.09F};
    return water;
}

/// Returns the weight of the layers on which nothing grows. The first layer is never among them, so
/// that a desert can be planted.
float bareShare(const GroundSampler& ground, const SurfacePoint& point) {
    float share = 0;
    ground.forEachLayer(point, [&](const GroundSampler::Layer& layer, float weight) {
        using enum GroundSurface;
        const GroundSurface surface = layer.look.surface;
        const bool bare = surface == Sand || surface == Rock || surface == Snow || surface == Road;
        if (bare && &layer != &ground.layers().front()) share += weight;
    });
    return share;
}

} // namespace

void Scenery::heightsChanged(Rect samples) {
    staleForLakes_ = enclosing(staleForLakes_, samples);
    staleForForests_ = enclosing(staleForForests_, samples);
}

void Scenery::updateGround(const Document& document, bool otherTerrain) {
    if (!terrain_) {
        masks_.reset();
        ground_ = nullptr;
        return;
    }
    const Mat3& sampleToFile = document.origin.sampleToFile;
    if (otherTerrain) {
        masks_.emplace(*terrain_, sampleToFile);
        offRoad_.emplace(Mask{.road = MaskSwitch::Avoid}, *masks_);
    }
    staleGround_ = hachure::changedSamples(cover_, document.landscape.cover,
                                           terrain_->heights.size(), sampleToFile);
    if (cover_.range != document.landscape.cover.range) staleForForests_ = staleGround_;
    if (!assignIfChanged(cover_, document.landscape.cover) && !otherTerrain) return;
    ground_ = std::make_shared<const GroundSampler>(cover_, *masks_);
    changed_ = true;
}

void Scenery::updateFloor(const Landscape& landscape, bool otherTerrain) {
    std::optional<double> floor = floor_;
    if (!terrain_ || !landscape.model.floor || terrain_->frame.seaLevel) {
        floor.reset();
    } else if (otherTerrain || !floor) {
        floor = solidBounds(*terrain_).min.z;
    } else if (const Rect sculpted = intersection(staleForLakes_, terrain_->heights.rect());
               !sculpted.empty()) {
        const HeightStatistics found = heightStatistics(terrain_->heights.cropped(sculpted));
        if (found.voids < sculpted.area())
            floor = std::min(*floor, solidBounds(*terrain_, found.min, found.max).min.z);
    }
    if (floor && !std::isfinite(*floor)) floor.reset();
    changed_ |= assignIfChanged(floor_, floor);
}

void Scenery::updateLakes(const std::vector<Lake>& wanted, bool otherTerrain) {
    const auto markChanged = [&](Rect samples) {
        staleForForests_ = enclosing(staleForForests_, samples);
        changed_ = true;
    };
    for (; lakes_.size() > wanted.size(); lakes_.pop_back())
        markChanged(lakes_.back().water->bounds);
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        const Lake& lake = wanted[i];
        if (i == lakes_.size()) {
            lakes_.push_back(fillLake(lake, heldLevel(lake, *terrain_, {}), *terrain_));
            markChanged(lakes_[i].water->bounds);
            continue;
        }
        const Water& old = *lakes_[i].water;
        const bool moved = otherTerrain || lake != lakes_[i].lake ||
                           shoreMoved(old, terrain_->heights, staleForLakes_);
        // A breach may be deepened or mended anywhere on the way to the sea.
        if (!moved && (old.level == lake.level || staleForLakes_.empty())) continue;
        const double level = heldLevel(lake, *terrain_, old.level);
        if (!moved && level == old.level) continue;
        FilledLake now = fillLake(lake, level, *terrain_);
        if (!otherTerrain) markChanged(changedWaterSamples(old, *now.water));
        lakes_[i] = std::move(now);
    }
    staleForLakes_ = {};
}

Rect Scenery::changedSamples(Forest first, const Forest& second) const {
    const auto painted = std::exchange(first.mask.painted, second.mask.painted);
    // The first stroke on a mask takes it from all the land to next to none.
    if (first != second || !painted != !second.mask.painted) return terrain_->heights.rect();
    return hachure::changedSamples(painted.get(), second.mask.painted.get(),
                                   terrain_->heights.size(), masks_->sampleToFile());
}

void Scenery::updateForests(const Document& document, bool otherTerrain) {
    const std::vector<Forest>& wanted = document.landscape.forests;
    const std::size_t count = terrain_ ? wanted.size() : 0;
    forestObjectsStale_ |= forests_.size() != count || otherTerrain;
    forests_.resize(count);
    if (count > 0 && std::exchange(look_, document.scene.look) != document.scene.look) {
        models_ = treeModels(look_);
        forestObjectsStale_ = true;
    }
    // The old samplers keep their regions in the context's cache until the new ones have them.
    const std::vector<MaskSampler> oldMasks = std::exchange(forestMasks_, {});
    std::exception_ptr tooMany;
    for (std::size_t i = 0; i < count; ++i) {
        const Forest& settings = wanted[i];
        forestMasks_.emplace_back(settings.mask, *masks_);
        std::optional<ForestInstances>& forest = forests_[i];
        const Shape* shape =
            settings.shape ? findShape(document.artwork, *settings.shape) : nullptr;
        if (settings.shape && shape == nullptr) {
            forestObjectsStale_ |= std::exchange(forest, std::nullopt).has_value();
            continue;
        }
        const ForestLayout layout(settings, shape, document.sheet);
        if (!forest || forest->layout() != layout) {
            forestObjectsStale_ = true;
            std::vector<Vec2> points;
            try {
                points = layout.points();
            } catch (const Error&) {
                tooMany = std::current_exception();
            }
            forest.emplace(settings, layout, points);
            continue;
        }
        Rect stale = enclosing(staleForForests_, changedSamples(forest->forest(), settings));
        if (settings.avoidsBareGround) stale = enclosing(stale, staleGround_);
        if (stale.empty()) continue;
        forestObjectsStale_ |= forest->forest().meshes != settings.meshes;
        forest->setForest(settings);
        forest->invalidate(
            {document.sheet.toWorld(stale.min - 2), document.sheet.toWorld(stale.max + 2)});
    }
    staleForForests_ = {};
    if (tooMany) std::rethrow_exception(tooMany);
}

void Scenery::update(const Document& document) {
    const bool otherBoundary = assignIfChanged(boundary_, document.landscape.boundary);
    const bool otherTerrain = std::exchange(terrain_, document.terrain) != document.terrain ||
                              otherBoundary ||
                              (masks_ && masks_->sampleToFile() != document.origin.sampleToFile);
    if (otherTerrain) {
        staleForForests_ = terrain_ ? terrain_->heights.rect() : Rect{};
        changed_ = true;
        const auto map =
            terrain_ ? terrain_->maps.grids[std::to_underlying(MapKind::Water)] : nullptr;
        if (std::exchange(waterMap_, map) != map || otherBoundary)
            rivers_ =
                map ? std::make_shared<const Mesh>(waterMesh(*terrain_, boundary_.get())) : nullptr;
    }
    updateGround(document, otherTerrain);
    updateFloor(document.landscape, otherTerrain);
    updateLakes(terrain_ ? document.landscape.lakes : std::vector<Lake>{}, otherTerrain);
    updateForests(document, otherTerrain);
}

bool Scenery::treesPlaced() const {
    return std::ranges::all_of(forests_,
                               [](const auto& forest) { return !forest || forest->treesPlaced(); });
}

bool Scenery::placeTrees(std::size_t maxTrees) {
    const auto waits = [](const auto& forest) { return forest && !forest->treesPlaced(); };
    const auto waiting = static_cast<std::size_t>(std::ranges::count_if(forests_, waits));
    for (std::size_t i = 0; i < forests_.size(); ++i) {
        const auto siteAt = [&](Vec2 point, double height) { return treeSiteAt(i, point, height); };
        if (std::optional<ForestInstances>& forest = forests_[i]; forest && waits(forest))
            forestObjectsStale_ |= forest->placeTrees(siteAt, std::max(maxTrees / waiting, 1UZ));
    }
    if (treesPlaced() && std::exchange(forestObjectsStale_, false)) {
        stands_.clear();
        forestObjects_.clear();
        for (const std::optional<ForestInstances>& forest : forests_) {
            stands_.push_back(forest ? forest->stands(models_) : std::vector<TreeStand>{});
            Group group;
            // The stands on one piece of ground form a group, so that they share a BVH.
            const auto mingle = [](const TreeStand& a, const TreeStand& b) {
                return a.bounds == b.bounds;
            };
            for (const auto mingled : stands_.back() | std::views::chunk_by(mingle)) {
                Group models;
                for (const TreeStand& stand : mingled)
                    models.objects.push_back({.geometry = stand.trees});
                group.objects.push_back({.geometry = std::move(models)});
            }
            if (!group.objects.empty())
                forestObjects_.push_back({.name = "Forest", .geometry = std::move(group)});
        }
        changed_ = true;
    }
    return std::exchange(changed_, false);
}

std::optional<double> Scenery::dryGround(Vec2 point) const {
    const std::optional<double> height = heightAt(*terrain_, point);
    if (!height || *height <= terrain_->frame.seaLevel.value_or(-infinity)) return std::nullopt;
    if (boundary_ && !boundary_->contains(point)) return std::nullopt;
    const Vec2 sample = point / terrain_->frame.cell;
    if (waterMap_ && !std::isnan(waterLevelAt(*waterMap_, sample))) return std::nullopt;
    for (const FilledLake& lake : lakes_) {
        if (*height < lake.water->level && isUnderWater(*lake.water, *terrain_, point))
            return std::nullopt;
    }
    return *height * terrain_->frame.heightScale;
}

std::optional<TreeSite> Scenery::treeSiteAt(std::size_t forest, Vec2 point, double height) const {
    const std::optional<double> z = dryGround(point);
    const std::optional<SurfacePoint> surface = z ? surfacePointAt(*terrain_, point) : std::nullopt;
    if (!z || !surface) return std::nullopt;
    float suitability = forestMasks_[forest](*surface);
    const Forest& settings = forests_[forest].value().forest();
    if (suitability > 0 && settings.avoidsBareGround)
        suitability *= 1 - glm::smoothstep(0.0F, 0.5F, bareShare(*ground_, *surface));
    if (suitability > 0 && settings.mask.road == MaskSwitch::Avoid &&
        terrain_->maps[MapKind::Road] != nullptr) {
        // The crown must keep off the road too, or a forest would hide it.
        for (const double reach : {-0.25, -0.125, 0.125, 0.25}) {
            for (const Vec2 axis : {Vec2{1, 0}, {0, 1}})
                suitability *= offRoad_.value()({point + reach * height * axis});
        }
    }
    return TreeSite{*z, suitability};
}

std::vector<Object> Scenery::objects(Scene& scene) const {
    std::vector<Object> objects;
    if (!terrain_) return objects;
    const TerrainFrame& frame = terrain_->frame;
    const auto addWater = [&](std::string name, Geometry surface, const std::string& material,
                              double clarity, const Material& natural) {
        const Vec2 range = effectiveTintRange(*terrain_) * frame.heightScale;
        const double width = glm::length(terrain_->sheet().world.size());
        const Material plain =
            waterMaterial(std::max((range.y - range.x) * clarity, width / 1e4), width / 100);
        scene.materials.emplace(material, scene.look == Look::Plain ? plain : natural);
        objects.push_back({std::move(name), std::move(surface), material});
    };
    if (floor_) {
        scene.materials.emplace("model floor", Material{.color = {0.66F, 0.64F, 0.6F}});
        objects.push_back({"Floor", Plane{.point = {0, 0, *floor_}}, "model floor"});
    }
    if (frame.seaLevel)
        addWater("Sea", Plane{.point = {0, 0, *frame.seaLevel * frame.heightScale}}, "sea", 0.09,
                 naturalSea(frame.cell.x));
    for (std::size_t i = 0; i < lakes_.size(); ++i) {
        if (isSubmerged(lakes_, i, *terrain_) || lakes_[i].surface.points.empty()) continue;
        Polygon surface =
            boundary_ ? clippedSurface(lakes_[i].surface, *boundary_) : lakes_[i].surface;
        if (!surface.points.empty())
            addWater("Lake", std::move(surface), "lake", 0.02, naturalFreshWater(3, 4));
    }
    if (rivers_ && !rivers_->triangles.empty())
        addWater("Rivers", MeshObject{rivers_}, "river", 0.008, naturalFreshWater(1.5, 2));
    if (!forestObjects_.empty()) addTreeMaterials(scene);
    objects.append_range(forestObjects_);
    return objects;
}

} // namespace hachure
