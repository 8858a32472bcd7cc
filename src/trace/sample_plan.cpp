#include "trace/sample_plan.hpp"

#include "base/parallel.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <vector>

namespace hachure {
namespace {

/// Returns a number in proportion to the samples that an area deserves. Dividing the variance by
/// the brightness gives the noise that the eye sees. The power is below a half because stratified
/// samples converge faster than random ones.
float demandOf(const SampleAccumulator& pilot, Rect area) {
    double squares = 0;
    double brightness = 1e-30;
    for (int y = area.min.y; y < area.max.y; ++y) {
        for (int x = area.min.x; x < area.max.x; ++x) {
            // All pixels are sampled at the same places, so the pilot can miss a thin sliver along
            // a whole straight edge. The contrast with the next pixels reveals it.
            const Vec3 here = pilot.color[x, y];
            const Vec3 across = here - Vec3(pilot.color[std::max(x - 1, area.min.x), y]);
            const Vec3 along = here - Vec3(pilot.color[x, std::max(y - 1, area.min.y)]);
            squares += pilot.pilotSquares[x, y] + glm::dot(across, across) + glm::dot(along, along);
            brightness += here.r + here.g + here.b;
        }
    }
    return static_cast<float>(std::pow(squares / brightness, 0.42));
}

/// The least share keeps a long render converging where the pilot saw nothing.
constexpr float leastShare = 0.125F;

/// Returns the demand from which a block gets all the samples. It is a quantile, since the edge of
/// one lamp would dwarf the rest of a maximum.
float fullDemand(std::vector<float> demands) {
    const auto upperQuantile = [&] {
        const auto quantile = demands.begin() + std::ssize(demands) * 95 / 100;
        std::ranges::nth_element(demands, quantile);
        return *quantile;
    };
    // Smooth blocks are left out, so that the sky around a subject hardly changes its samples.
    const float smooth = leastShare * upperQuantile();
    std::erase_if(demands, [&](float demand) { return demand < smooth; });
    return upperQuantile();
}

} // namespace

SamplePlan::SamplePlan(const SampleAccumulator& pilot)
    : shares_((pilot.color.size() + blockSide - 1) / blockSide) {
    // Each block is judged with a margin, so that an edge along its border counts.
    parallelFor(shares_.height(), [&](int y) {
        for (int x = 0; x < shares_.width(); ++x) {
            const Rect block{blockSide * Int2(x, y), blockSide * Int2(x + 1, y + 1)};
            shares_[x, y] = demandOf(pilot, intersection(block.grown(1), pilot.color.rect()));
        }
    });
    const float full = fullDemand({std::from_range, shares_.cells()});
    for (float& share : shares_.cells())
        share = share > 0 && share >= full ? 1 : share / std::max(full, 1e-30F);
}

int SamplePlan::samplesOf(Int2 pixel, int maxSamples) const {
    if (empty()) return maxSamples;
    const double wanted = std::max(shares_[pixel / blockSide], leastShare) * maxSamples;
    if (wanted >= maxSamples) return maxSamples;
    // The sampler is best stratified after a power of two, so this takes the nearest by ratio.
    const auto rounded = std::bit_floor(static_cast<unsigned>(std::numbers::sqrt2 * wanted));
    return std::min(std::max(static_cast<int>(rounded), pilotSamples), maxSamples);
}

} // namespace hachure
