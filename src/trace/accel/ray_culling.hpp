#pragma once

#include "scene/object.hpp"
#include "scene/ray.hpp"

#include <array>
#include <span>
#include <vector>

namespace hachure {

/// Tests a batch of rays against one box after another, a vector of rays at a time.
class RayCuller {
public:
    /// Replaces the batch.
    void assign(std::span<const Ray> rays);

    /// Returns the indices of the rays that hit `box` within their maximum distance, which is
    /// negative for a ray to leave out. If `plane` is given, they must also run toward it, which
    /// leaves out the rays that have just left a flat shape. They are valid until the next call.
    std::span<const int> raysHitting(const Bounds3& box, const Plane* plane,
                                     std::span<const double> maxDistances);

private:
    /// The x, y and z of the origins, then of the directions, and then of their reciprocals.
    std::array<std::vector<double>, 9> columns_;
    std::vector<int> indices_;
};

} // namespace hachure
