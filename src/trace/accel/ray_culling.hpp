#pragma once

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
    /// negative for a ray to leave out. They are valid until the next call.
    std::span<const int> raysHitting(const Bounds3& box, std::span<const double> maxDistances);

private:
    /// The x, y and z of the origins, and then of the reciprocals of the directions.
    std::array<std::vector<double>, 6> columns_;
    std::vector<int> indices_;
};

} // namespace hachure
