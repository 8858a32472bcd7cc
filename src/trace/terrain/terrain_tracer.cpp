#include "trace/terrain/terrain_tracer.hpp"

#include "base/error.hpp"
#include "scene/terrain_solid.hpp"
#include "trace/terrain/grid.hpp"

namespace hachure {

TerrainTracer::TerrainTracer(std::shared_ptr<const Terrain> terrain)
    : terrain_(std::move(terrain)), pyramid_(terrain_->heights) {
    const TerrainFrame& frame = terrain_->frame;
    if (!(frame.cell.x > 0 && frame.cell.y > 0 && frame.heightScale > 0)) {
        fail("a terrain's cell size and height scale must be above zero");
    }
    update({});
}

void TerrainTracer::update(Rect samples) {
    pyramid_.update(terrain_->heights, samples);
    bounds_ = solidBounds(*terrain_, pyramid_.lowest(), pyramid_.highest());
    if (!bounds_.empty() && !std::isfinite(bounds_.size().z)) {
        fail("a terrain with infinite heights cannot be traced");
    }
}

TerrainGrid TerrainTracer::grid() const {
    const Vec3 unit(terrain_->frame.cell, terrain_->frame.heightScale);
    const double base = bounds_.min.z / unit.z;
    const double highest = bounds_.max.z / unit.z;
    const double slack = 0x1p-20 * std::max(std::abs(base), std::abs(highest));
    return {.heights = terrain_->heights,
            .pyramid = pyramid_,
            .unit = unit,
            .cells = terrain_->heights.size() - 1,
            .base = base,
            .top = highest + 2 * slack,
            .slack = slack};
}

void TerrainTracer::findNearest(std::span<const Ray> rays, std::span<TerrainHit> hits) const {
    if (!bounds_.empty()) streamNearest(grid(), rays, hits);
}

void TerrainTracer::findBlocked(std::span<const Ray> rays, std::span<const double> reaches,
                                std::span<std::uint8_t> blocked) const {
    if (!bounds_.empty()) streamBlocked(grid(), rays, reaches, blocked);
}

TerrainHit TerrainTracer::nearest(const Ray& ray, double reach) const {
    return bounds_.empty() ? TerrainHit{} : walkTerrain(grid(), ray, reach);
}

TerrainSurface TerrainTracer::surface(const Ray& ray, const TerrainHit& hit) const {
    return terrainSurface(grid(), ray, hit);
}

} // namespace hachure
