#pragma once

#include "trace/sample_accumulator.hpp"

// Path mode spends its samples where the noise is. Every pixel first takes a few pilot samples.
// Their variance estimates the noise of each small block of pixels, and a block then gets samples
// nearly in proportion to its noise (Neyman allocation). The noisiest blocks get the full count.
// The plan compares blocks only with each other, so it depends neither on the exposure nor on the
// strength of the lights.

namespace hachure {

/// The share of the samples that each block of a picture gets.
class SamplePlan {
public:
    /// Gives every pixel all the samples.
    SamplePlan() = default;
    /// `pilot` must hold exactly the pilot samples of every pixel.
    explicit SamplePlan(const SampleAccumulator& pilot);

    [[nodiscard]] bool empty() const { return shares_.empty(); }

    /// Returns the number of samples that a pixel takes when the most is `maxSamples`.
    [[nodiscard]] int samplesOf(Int2 pixel, int maxSamples) const;

private:
    static constexpr int blockSide = 4;

    Grid<float> shares_;
};

} // namespace hachure
