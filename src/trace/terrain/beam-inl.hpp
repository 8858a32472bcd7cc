// Neighbouring rays cross the open air together, as one beam, and are traced singly only where the
// beam comes near the ground. This changes no hit.
#if defined(HACHURE_TERRAIN_BEAM_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef HACHURE_TERRAIN_BEAM_INL
#undef HACHURE_TERRAIN_BEAM_INL
#else
#define HACHURE_TERRAIN_BEAM_INL
#endif

#include "trace/terrain/ceilings-inl.hpp"
#include "trace/terrain/wide_rays-inl.hpp"

#include <bit>

HWY_BEFORE_NAMESPACE();
namespace hachure::HWY_NAMESPACE::lanewise {

constexpr int beamRays = 16;

/// The distances between which a beam's rays may hit.
struct BeamSpan {
    double from = 0;
    double to = infinity;
    int state = 7; ///< In which they start, unless they start inside the terrain's box.
};

/// At each distance, every one of the beam's rays lies in the box from `low` to `high`. A ray
/// with a NaN, which hits nothing, is either left out or spoils the beam.
HWY_INLINE void enclose(const Ray* rays, Ray& low, Ray& high) {
    // A ray is six numbers, which two vectors of four cover with an overlap.
    const hn::CappedTag<double, 4> d;
    HWY_UNROLL(3)
    for (std::size_t part = 0; part + hn::Lanes(d) <= 6; part += 2) {
        auto least = hn::Inf(d);
        auto most = hn::Neg(least);
        HWY_UNROLL(16)
        for (int ray = 0; ray < beamRays; ++ray) {
            const auto numbers = hn::LoadU(d, &rays[ray].origin.x + part);
            least = hn::Min(numbers, least);
            most = hn::Max(numbers, most);
        }
        hn::StoreU(least, d, &low.origin.x + part);
        hn::StoreU(most, d, &high.origin.x + part);
    }
}

/// One beam to a lane. Each is followed the way that its lowest line falls: a rising one backward,
/// from the sky.
class Beams {
public:
    static constexpr int most = RayLanes::capacity;

    void follow(const TerrainGrid& grid, std::span<const Ray> rays, Vec3 scale) {
        count_ = static_cast<int>(rays.size()) / beamRays;
        for (int first = 0; first < count_; first += lanes) {
            std::array<Ray, lanes> low;
            std::array<Ray, lanes> high;
            for (int i = 0; i < lanes; ++i)
                enclose(&rays[std::min(first + i, count_ - 1) * beamRays], low[i], high[i]);
            for (const int i : {0, lanes / 2})
                begin(first + i, grid, {&low[i], scale}, {&high[i], scale});
        }
        constexpr int mostTries = 32;
        for (int tries = 0; tries < mostTries; ++tries) {
            bool moved = false;
            for (int i = 0; i < count_; i += lanes) moved |= step(grid, i);
            if (!moved) break;
        }
    }

    [[nodiscard]] HWY_INLINE BeamSpan stretch(int i) const {
        if (i >= count_ || start_[i] == infinity) return {};
        if (clear_[i] == 1) return {.to = 0};
        const double reached = start_[i] + clear_[i] * (end_[i] - start_[i]);
        if (end_[i] < start_[i]) return {end_[i], reached};
        const auto width = static_cast<unsigned>(std::min(width_[i], 100.F));
        return {reached, end_[i],
                width < 2 ? state::inCells : std::max<int>(std::bit_width(width) - 1, lowestLevel)};
    }

private:
    /// A side of each beam's box, as the share of its way goes from 0 to 1.
    struct Side {
        PerRay<float> start;
        PerRay<float> change;

        HWY_INLINE void set(int i, Doubles first, Doubles last) {
            hn::Store(hn::DemoteTo(dh, first), dh, &start[i]);
            hn::Store(hn::DemoteTo(dh, last - first), dh, &change[i]);
        }
        [[nodiscard]] HWY_INLINE Floats at(int i, Floats share) const {
            return hn::MulAdd(share, load(change, i), load(start, i));
        }
    };

    HWY_INLINE static Floats load(const PerRay<float>& values, int i) {
        return hn::Load(df, &values[i]);
    }

    HWY_INLINE void begin(int i, const TerrainGrid& grid, const WideRays& low,
                          const WideRays& high) {
        Doubles from = hn::Zero(dd);
        Doubles to = hn::Inf(dd);
        const auto keepPositive = [&](Doubles value, Doubles change) HWY_ATTR {
            const Doubles crossing = hn::Neg(value) / change;
            from = hn::MaskedMaxOr(from, hn::Gt(change, all(0.)), from, crossing);
            to = hn::MaskedMinOr(to, hn::Lt(change, all(0.)), to, crossing);
        };
        const Bounds3 box{{-1, -1, grid.base - grid.slack}, {grid.cells + 1, grid.top}};
        HWY_UNROLL(3)
        for (int axis = 0; axis < 3; ++axis) {
            keepPositive(high.origin[axis] - all(box.min[axis]), high.speed[axis]);
            keepPositive(all(box.max[axis]) - low.origin[axis], hn::Neg(low.speed[axis]));
        }
        const auto rises = hn::Gt(low.speed[2], all(0.));
        const Doubles start = hn::IfThenElse(rises, to, from);
        const Doubles end = hn::IfThenElse(rises, from, to);

        // Rays that go their own ways gain nothing, and a very wide beam may reach too far off for
        // single precision. What is not finite fails these tests too.
        const Doubles spread = high.speed[0] - low.speed[0] + high.speed[1] - low.speed[1];
        const Doubles widest = high.at(0, to) - low.at(0, to) + high.at(1, to) - low.at(1, to);
        const auto useful =
            hn::And(hn::Lt(spread + spread, hn::Max(hn::Abs(low.speed[0]), hn::Abs(low.speed[1]))),
                    hn::Lt(hn::Abs(widest) + hn::Abs(low.at(2, to)) * all(1e-30), all(4096.)));
        hn::Store(hn::IfThenElse(useful, start, hn::Inf(dd)), dd, &start_[i]);
        hn::Store(end, dd, &end_[i]);
        const auto follows = hn::And(useful, hn::Lt(from, to));
        hn::Store(hn::DemoteTo(dh, hn::IfThenZeroElse(follows, all(1.))), dh, &clear_[i]);
        hn::Store(hn::Set(dh, 0.5F), dh, &step_[i]);

        const auto set = [&](Side& side, const WideRays& line, int axis) HWY_ATTR {
            side.set(i, hn::IfThenElseZero(follows, line.at(axis, start)),
                     hn::IfThenElseZero(follows, line.at(axis, end)));
        };
        set(west_, low, 0);
        set(east_, high, 0);
        set(south_, low, 1);
        set(north_, high, 1);
        // Lower by more than rounding can do to it and to a ray, and never level.
        bottom_.set(i, low.at(2, start) - all(3 * grid.slack),
                    low.at(2, end) - all(4 * grid.slack));
    }

    /// Steps grow in the open and shrink near the ground. Returns false, and takes none, once all
    /// are short beside the width of their beams.
    HWY_INLINE bool step(const TerrainGrid& grid, int i) {
        const Floats here = load(clear_, i);
        const Floats step = load(step_, i);
        const Floats west = west_.at(i, here);
        const Floats east = east_.at(i, here);
        const Floats south = south_.at(i, here);
        const Floats north = north_.at(i, here);
        const Floats width = hn::MaxNumber(hn::Max(east - west, north - south), all(1.F));
        hn::Store(width, df, &width_[i]);
        const Floats length =
            hn::Max(hn::Abs(load(west_.change, i)), hn::Abs(load(south_.change, i)));
        const Mask goesOn = hn::And(less(here, all(1.F)), less(width, (step + step) * length));
        if (hn::AllFalse(di, goesOn)) return false;

        const Floats next = hn::Min(here + step, all(1.F));
        const Floats ceiling = ceilingOver(
            grid,
            {hn::Min(west, west_.at(i, next)), hn::Max(east, east_.at(i, next)), grid.cells.x},
            {hn::Min(south, south_.at(i, next)), hn::Max(north, north_.at(i, next)), grid.cells.y});
        const Floats touch = (ceiling - load(bottom_.start, i)) / load(bottom_.change, i);
        const Mask open = less(next, touch);
        hn::Store(step * pick(open, all(1.5F), all(0.35F)), df, &step_[i]);
        hn::Store(pick(open, next, pick(less(here, touch), touch, here)), df, &clear_[i]);
        return true;
    }

    int count_ = 0;
    PerRay<double> start_; ///< Of its way through the terrain's box; infinite if it is no beam.
    PerRay<double> end_;
    Side west_;
    Side east_;
    Side south_;
    Side north_;
    Side bottom_;
    PerRay<float> clear_; ///< The share of its way that is known to be clear of the ground.
    PerRay<float> step_;
    PerRay<float> width_;
};

} // namespace hachure::HWY_NAMESPACE::lanewise
HWY_AFTER_NAMESPACE();

#endif
