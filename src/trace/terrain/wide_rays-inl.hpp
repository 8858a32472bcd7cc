// Rays in double precision, one to a lane, before they are cut to the terrain's box.
#if defined(HACHURE_TERRAIN_WIDE_RAYS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef HACHURE_TERRAIN_WIDE_RAYS_INL
#undef HACHURE_TERRAIN_WIDE_RAYS_INL
#else
#define HACHURE_TERRAIN_WIDE_RAYS_INL
#endif

#include "scene/camera.hpp"
#include "trace/terrain/queue-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hachure::HWY_NAMESPACE::lanewise {

using HalfFloats = hn::Vec<hn::Half<FloatTag>>;
constexpr hn::Half<FloatTag> dh;

HWY_INLINE Doubles all(double value) { return hn::Set(dd, value); }

/// Half a group of rays, in the grid's coordinates.
struct WideRays {
    HWY_INLINE WideRays(const Ray* rays, Vec3 scale) {
        static_assert(sizeof(Ray) == 6 * sizeof(double));
        std::array<Doubles, 3> low;
        std::array<Doubles, 3> high;
        hn::LoadInterleaved3(dd, &rays->origin.x, low[0], low[1], low[2]);
        hn::LoadInterleaved3(dd, &rays[lanes / 4].origin.x, high[0], high[1], high[2]);
        HWY_UNROLL(3)
        for (int axis = 0; axis < 3; ++axis) {
            origin[axis] = hn::ConcatEven(dd, high[axis], low[axis]) * all(scale[axis]);
            speed[axis] = hn::ConcatOdd(dd, high[axis], low[axis]) * all(scale[axis]);
        }
    }

    [[nodiscard]] HWY_INLINE Doubles at(int axis, Doubles distance) const {
        return hn::MulAdd(distance, speed[axis], origin[axis]);
    }

    std::array<Doubles, 3> origin;
    std::array<Doubles, 3> speed;
};

} // namespace hachure::HWY_NAMESPACE::lanewise
HWY_AFTER_NAMESPACE();

#endif
