#include "document/scenery.hpp"

#include "base/error.hpp"
#include "terrain/sampling.hpp"
#include "terrain/statistics.hpp"

#include <utility>

namespace hachure {
namespace {

/// On an island, a breached lake runs out to sea until it is down to the breach.
double levelHeld(const Lake& lake, const Terrain& terrain, std::optional<double> before) {
    if (!terrain.frame.seaLevel || !spills(terrain, lake.seed, lake.level)) return lake.level;
    return brimLevel(terrain, lake.seed, before).value_or(-infinity);
}

Scenery::FilledLake filled(const Lake& lake, double level, const Terrain& terrain) {
    Scenery::FilledLake result{lake,
                               std::make_shared<const Water>(flood(terrain, lake.seed, level))};
    for (const Ring& ring : outlineOf(*result.water)) {
        Polygon& surface = result.surface;
        std::vector<Vec3>& points =
            surface.points.empty() ? surface.points : surface.holes.emplace_back();
        for (const Vec2 corner : ring)
            points.emplace_back(corner * terrain.frame.cell, level * terrain.frame.heightScale);
    }
    return result;
}

/// Water that a higher lake or the sea covers has no surface of its own.
bool isDrowned(const std::vector<Scenery::FilledLake>& lakes, std::size_t index,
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

} // namespace

void Scenery::heightsChanged(Rect samples) {
    unflooded_ = enclosing(unflooded_, samples);
    unsettled_ = enclosing(unsettled_, samples);
}

void Scenery::updateLakes(const std::vector<Lake>& wanted, bool otherTerrain) {
    const auto note = [&](Rect samples) {
        unsettled_ = enclosing(unsettled_, samples);
        changed_ = true;
    };
    for (; lakes_.size() > wanted.size(); lakes_.pop_back()) note(lakes_.back().water->bounds);
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        const Lake& lake = wanted[i];
        if (i == lakes_.size()) {
            lakes_.push_back(filled(lake, levelHeld(lake, *terrain_, {}), *terrain_));
            note(lakes_[i].water->bounds);
            continue;
        }
        const Water& old = *lakes_[i].water;
        const bool moved = otherTerrain || lake != lakes_[i].lake ||
                           shoreMoved(old, terrain_->heights, unflooded_);
        // A breach may be deepened or mended anywhere on the way to the sea.
        if (!moved && (old.level == lake.level || unflooded_.empty())) continue;
        const double level = levelHeld(lake, *terrain_, old.level);
        if (!moved && level == old.level) continue;
        FilledLake now = filled(lake, level, *terrain_);
        if (!otherTerrain) note(differenceBetween(old, *now.water));
        lakes_[i] = std::move(now);
    }
    unflooded_ = {};
}

void Scenery::updateForests(const Document& document) {
    const std::vector<Forest>& wanted = document.landscape.forests;
    const std::size_t count = terrain_ ? wanted.size() : 0;
    replanted_ |= forests_.size() != count;
    forests_.resize(count);
    std::exception_ptr tooMany;
    for (std::size_t i = 0; i < count; ++i) {
        std::optional<Planting>& planting = forests_[i];
        const Shape* shape = findShape(document.artwork, wanted[i].shape);
        if (shape == nullptr) {
            replanted_ |= std::exchange(planting, std::nullopt).has_value();
        } else if (!planting || !planting->isOf(wanted[i], *shape, document.sheet)) {
            replanted_ = true;
            std::vector<Vec2> points;
            try {
                points = treePoints(*shape, document.sheet);
            } catch (const Error&) {
                tooMany = std::current_exception();
            }
            planting.emplace(wanted[i], *shape, document.sheet, points);
        } else if (!unsettled_.empty()) {
            const Rect near = unsettled_.grown(2);
            planting->unsettle(
                {document.sheet.toWorld(near.min), document.sheet.toWorld(near.max)});
        }
    }
    unsettled_ = {};
    if (tooMany) std::rethrow_exception(tooMany);
}

void Scenery::follow(const Document& document) {
    const bool otherTerrain = std::exchange(terrain_, document.terrain) != document.terrain;
    if (otherTerrain) {
        unsettled_ = terrain_ ? terrain_->heights.rect() : Rect{};
        changed_ = true;
    }
    updateLakes(terrain_ ? document.landscape.lakes : std::vector<Lake>{}, otherTerrain);
    updateForests(document);
}

bool Scenery::settled() const {
    return std::ranges::all_of(
        forests_, [](const auto& planting) { return !planting || planting->settled(); });
}

bool Scenery::settle(std::size_t mostTrees) {
    const auto ground = [&](Vec2 point) { return dryGround(point); };
    const auto waits = [](const auto& planting) { return planting && !planting->settled(); };
    const auto waiting = static_cast<std::size_t>(std::ranges::count_if(forests_, waits));
    for (std::optional<Planting>& planting : forests_) {
        if (waits(planting))
            replanted_ |= planting->settle(ground, std::max(mostTrees / waiting, 1UZ));
    }
    if (settled() && std::exchange(replanted_, false)) {
        woods_.clear();
        for (const std::optional<Planting>& planting : forests_) {
            if (planting && planting->treeCount() > 0) woods_.push_back(planting->object(models_));
        }
        changed_ = true;
    }
    return std::exchange(changed_, false);
}

std::optional<double> Scenery::dryGround(Vec2 point) const {
    const std::optional<double> height = heightAt(*terrain_, point);
    if (!height || *height < terrain_->frame.seaLevel.value_or(-infinity)) return std::nullopt;
    for (const FilledLake& lake : lakes_) {
        if (*height < lake.water->level && reaches(*lake.water, *terrain_, point))
            return std::nullopt;
    }
    return *height * terrain_->frame.heightScale;
}

std::vector<Object> Scenery::objects(Scene& scene) const {
    std::vector<Object> objects;
    if (!terrain_) return objects;
    const TerrainFrame& frame = terrain_->frame;
    const auto addWater = [&](std::string name, Geometry surface, const std::string& material,
                              double clarity) {
        const Vec2 range = tintRangeOf(*terrain_) * frame.heightScale;
        const double width = glm::length(terrain_->sheet().world.size());
        scene.materials.emplace(
            material,
            waterMaterial(std::max((range.y - range.x) * clarity, width / 1e4), width / 100));
        objects.push_back({std::move(name), std::move(surface), material});
    };
    if (frame.seaLevel)
        addWater("Sea", Plane{.point = {0, 0, *frame.seaLevel * frame.heightScale}}, "sea", 0.09);
    for (std::size_t i = 0; i < lakes_.size(); ++i) {
        if (!isDrowned(lakes_, i, *terrain_) && !lakes_[i].surface.points.empty())
            addWater("Lake", lakes_[i].surface, "lake", 0.02);
    }
    if (!woods_.empty()) addTreeMaterials(scene);
    objects.append_range(woods_);
    return objects;
}

} // namespace hachure
