#include "trace/accel/ray_culling.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "trace/accel/ray_culling.cpp"
#include <hwy/foreach_target.h> // IWYU pragma: keep
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hachure::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<double, 8> doubles;
constexpr hn::Rebind<int, decltype(doubles)> ints;
using Columns = std::array<std::vector<double>, 9>;

void fillColumns(std::span<const Ray> rays, Columns& columns) {
    for (int axis = 0; axis < 3; ++axis) {
        double* origins = columns[axis].data();
        double* steps = columns[3 + axis].data();
        double* inverses = columns[6 + axis].data();
        for (std::size_t i = 0; i < rays.size(); ++i) {
            origins[i] = (&rays[i].origin.x)[axis];
            steps[i] = (&rays[i].direction.x)[axis];
        }
        // A finite reciprocal cannot give NaN for a ray that lies in the plane of a box's side.
        for (std::size_t i = 0; i < rays.size(); i += hn::Lanes(doubles)) {
            const auto step = hn::LoadU(doubles, steps + i);
            const auto size = hn::Max(hn::Abs(step), hn::Set(doubles, 1e-200));
            hn::StoreU(hn::Div(hn::Set(doubles, 1), hn::CopySignToAbs(size, step)), doubles,
                       inverses + i);
        }
    }
}

std::size_t listRaysHitting(const Columns& columns, const Bounds3 box, const Plane* plane,
                            std::span<const double> maxDistances, int* indices) {
    std::array<const double*, 9> column{};
    for (int i = 0; i < 9; ++i) column[i] = columns[i].data();
    std::size_t count = 0;
    for (std::size_t i = 0; i < maxDistances.size(); i += hn::Lanes(doubles)) {
        auto near = hn::Zero(doubles);
        auto far = i + hn::Lanes(doubles) <= maxDistances.size()
                       ? hn::LoadU(doubles, &maxDistances[i])
                       : hn::LoadNOr(hn::Set(doubles, -1), doubles, &maxDistances[i],
                                     maxDistances.size() - i);
        HWY_UNROLL(3)
        for (int axis = 0; axis < 3; ++axis) {
            const auto origin = hn::LoadU(doubles, column[axis] + i);
            const auto inverse = hn::LoadU(doubles, column[6 + axis] + i);
            const auto low = hn::Mul(hn::Sub(hn::Set(doubles, box.min[axis]), origin), inverse);
            const auto high = hn::Mul(hn::Sub(hn::Set(doubles, box.max[axis]), origin), inverse);
            near = hn::Max(near, hn::Min(low, high));
            far = hn::Min(far, hn::Max(low, high));
        }
        auto hits = hn::Le(near, far);
        if (plane != nullptr) {
            // These are rounded exactly as in distanceToPlane(), so their signs agree with it.
            auto toPlane = hn::Zero(doubles);
            auto approach = hn::Zero(doubles);
            HWY_UNROLL(3)
            for (int axis = 0; axis < 3; ++axis) {
                const auto normal = hn::Set(doubles, (&plane->normal.x)[axis]);
                const auto gap = hn::Sub(hn::Set(doubles, (&plane->point.x)[axis]),
                                         hn::LoadU(doubles, column[axis] + i));
                toPlane = hn::Add(toPlane, hn::Mul(gap, normal));
                approach =
                    hn::Add(approach, hn::Mul(hn::LoadU(doubles, column[3 + axis] + i), normal));
            }
            hits = hn::AndNot(hn::IsNegative(hn::Xor(toPlane, approach)), hits);
        }
        count += hn::CompressStore(hn::Iota(ints, i), hn::DemoteMaskTo(ints, doubles, hits), ints,
                                   indices + count);
    }
    return count;
}

} // namespace
} // namespace hachure::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hachure {

HWY_EXPORT(fillColumns);
HWY_EXPORT(listRaysHitting);

void RayCuller::assign(std::span<const Ray> rays) {
    // The last vector may reach past the last ray.
    if (const std::size_t padded = rays.size() + 8; indices_.size() < padded) {
        indices_.resize(padded);
        for (std::vector<double>& column : columns_) column.resize(padded);
    }
    HWY_DYNAMIC_DISPATCH(fillColumns)(rays, columns_);
}

std::span<const int> RayCuller::raysHitting(const Bounds3& box, const Plane* plane,
                                            std::span<const double> maxDistances) {
    return {indices_.data(), HWY_DYNAMIC_DISPATCH(listRaysHitting)(columns_, box, plane,
                                                                   maxDistances, indices_.data())};
}

} // namespace hachure
#endif
