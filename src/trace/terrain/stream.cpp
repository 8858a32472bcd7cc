#include "trace/terrain/grid.hpp"

#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "trace/terrain/stream.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "trace/terrain/cells-inl.hpp"
#include "trace/terrain/entry-inl.hpp"
#include "trace/terrain/squares-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hachure::HWY_NAMESPACE {
namespace lanewise {

// Steps between packings. Anything from three to five is as fast.
constexpr int squareSteps = 4;
constexpr int cellSteps = 4;

struct NearestQuery {
    std::span<TerrainHit> hits;

    [[nodiscard]] double reach(std::size_t ray) const { return hits[ray].distance; }
    [[nodiscard]] Doubles reaches(std::size_t first) const {
        static_assert(sizeof(TerrainHit) == 2 * sizeof(double));
        const double* pairs = &hits[first].distance;
        return hn::ConcatEven(dd, hn::LoadU(dd, pairs + lanes / 2), hn::LoadU(dd, pairs));
    }
    void record(std::size_t ray, const TerrainHit& hit) const { hits[ray] = hit; }
};

struct BlockedQuery {
    std::span<const double> limits;
    std::span<std::uint8_t> blocked;

    [[nodiscard]] double reach(std::size_t ray) const { return limits[ray]; }
    [[nodiscard]] Doubles reaches(std::size_t first) const { return hn::LoadU(dd, &limits[first]); }
    void record(std::size_t ray, const TerrainHit& /*hit*/) const { blocked[ray] = 1; }
};

/// Rays wait in two queues, over the pyramid's squares or over single cells. Each queue takes a
/// few steps, and is then packed again, so that lanes stay busy however the rays diverge.
template <class Query>
class Stream {
public:
    static constexpr int mostRays = Beams::most * beamRays;

    Stream(const TerrainGrid& grid, std::span<const Ray> rays, const Query& query)
        : grid_(grid), rays_(rays), query_(query) {}

    void run(std::size_t begin, std::size_t end) {
        first_ = begin;
        beams_.follow(grid_, rays_.subspan(begin, end - begin), scale_);
        for (std::size_t next = begin; next < end || overSquares_.count + overCells_.count > 0;) {
            for (;
                 next < end && overSquares_.count + overCells_.count + lanes <= RayLanes::capacity;
                 next += lanes) {
                admit(next, std::min<std::size_t>(lanes, end - next));
            }
            overSquares_.seal();
            for (int step = 0; step < squareSteps; ++step) stepOverSquares(grid_, overSquares_);
            sortSquares();
            overCells_.seal();
            for (int step = 1; step < cellSteps; ++step) stepOverCells<false>(grid_, overCells_);
            stepOverCells<true>(grid_, overCells_);
            sortCells();
        }
    }

private:
    HWY_FLATTEN void admit(std::size_t first, std::size_t count) {
        const BeamSpan stretch = beams_.stretch(static_cast<int>(first - first_) / beamRays);
        if (stretch.from >= stretch.to) return;
        // Only the rays of a falling beam that is still wide are likely to need the squares first.
        const bool high = stretch.from > 0 && stretch.state != state::inCells;
        Queue& likely = high ? overSquares_ : overCells_;
        const RayLanes group = likely.at(likely.count);
        double* entries = &entries_[first - first_];
        if (count == lanes) {
            enter(grid_, scale_, &rays_[first], query_.reaches(first),
                  query_.reaches(first + lanes / 2), stretch, group, entries);
        } else {
            std::array<Ray, lanes> rays{};
            std::array<double, lanes> reaches{};
            reaches.fill(-1);
            for (std::size_t i = 0; i < count; ++i) {
                rays[i] = rays_[first + i];
                reaches[i] = query_.reach(first + i);
            }
            enter(grid_, scale_, rays.data(), hn::LoadU(dd, reaches.data()),
                  hn::LoadU(dd, &reaches[lanes / 2]), stretch, group, entries);
        }
        group.set(Whole::Id, hn::Iota(di, first - first_));
        sort(group, high);
    }

    /// The queue that the group lies in comes last, since it packs the group where it is.
    HWY_INLINE void sort(RayLanes group, bool liesInSquares) {
        const Ints now = group[Whole::State];
        const Mask inCells = hn::Eq(now, all(state::inCells));
        if (liesInSquares) overCells_.append(group, inCells);
        overSquares_.append(group, hn::Gt(now, all(state::inCells)));
        if (!liesInSquares) overCells_.append(group, inCells);
    }

    void sortSquares() {
        const int count = std::exchange(overSquares_.count, 0);
        for (int i = 0; i < count; i += lanes) sort(overSquares_.at(i), true);
    }

    void sortCells() {
        PerRay<std::int32_t> ids;
        PerRay<std::int32_t> triangles;
        PerRay<float> distances;
        std::size_t finished = 0;
        const int count = std::exchange(overCells_.count, 0);
        for (int i = 0; i < count; i += lanes) {
            const RayLanes group = overCells_.at(i);
            const Ints now = group[Whole::State];
            const Mask done = hn::Lt(now, all(state::missed));
            const Mask usual =
                hn::And(hn::Ne(now, all(state::unusual)), onGrid(group, grid_.cells));
            const Ints sample = sampleOf(group, grid_.heights.width());
            const Ints triangle =
                pick(usual, sample + sample + hn::Not(now), all(TerrainHit::none));
            const Packing packed(done);
            hn::StoreU(packed(group[Whole::Id]), di, &ids[finished]);
            hn::StoreU(packed(triangle), di, &triangles[finished]);
            hn::StoreU(hn::BitCast(df, packed(hn::BitCast(di, group[Real::T]))), df,
                       &distances[finished]);
            finished += packed.count;

            group.set(Whole::State, all(lowestLevel));
            overSquares_.append(group, hn::Eq(now, all(state::inCells)));
        }
        for (std::size_t i = 0; i < finished; ++i) {
            const std::size_t ray = first_ + ids[i];
            const TerrainHit hit = triangles[i] == TerrainHit::none
                                       ? walkTerrain(grid_, rays_[ray], query_.reach(ray))
                                       : TerrainHit{entries_[ids[i]] + distances[i], triangles[i]};
            if (hit.distance < query_.reach(ray)) query_.record(ray, hit);
        }
    }

    const TerrainGrid& grid_;
    std::span<const Ray> rays_;
    Query query_;
    Vec3 scale_ = 1.0 / grid_.unit;
    std::size_t first_ = 0;
    Beams beams_;
    Queue overSquares_;
    Queue overCells_;
    std::array<double, mostRays> entries_;
};

template <class Query>
void stream(const TerrainGrid& grid, std::span<const Ray> rays, const Query& query) {
    Stream<Query> stream(grid, rays, query);
    for (std::size_t begin = 0; begin < rays.size(); begin += stream.mostRays) {
        stream.run(begin, std::min(begin + stream.mostRays, rays.size()));
    }
}

} // namespace lanewise

void nearestHits(const TerrainGrid& grid, std::span<const Ray> rays, std::span<TerrainHit> hits) {
    lanewise::stream(grid, rays, lanewise::NearestQuery{hits});
}

void blockedRays(const TerrainGrid& grid, std::span<const Ray> rays,
                 std::span<const double> reaches, std::span<std::uint8_t> blocked) {
    lanewise::stream(grid, rays, lanewise::BlockedQuery{reaches, blocked});
}

} // namespace hachure::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hachure {

HWY_EXPORT(nearestHits);
HWY_EXPORT(blockedRays);

void streamNearest(const TerrainGrid& grid, std::span<const Ray> rays, std::span<TerrainHit> hits) {
    HWY_DYNAMIC_DISPATCH(nearestHits)(grid, rays, hits);
}

void streamBlocked(const TerrainGrid& grid, std::span<const Ray> rays,
                   std::span<const double> reaches, std::span<std::uint8_t> blocked) {
    HWY_DYNAMIC_DISPATCH(blockedRays)(grid, rays, reaches, blocked);
}

} // namespace hachure
#endif
