#pragma once

#include "base/geometry.hpp"
#include "base/grid.hpp"

#include <glm/vec4.hpp>

#include <array>
#include <cstdint>

// Detail in landscapes comes from tables of noise, because one filtered lookup gives four octaves
// for less than one of them would cost to compute. A table tiles and has a mipmap. Detail over a
// wider range of sizes repeats the table at scales 16 times apart, each turned against the last,
// and leaves out what is smaller than a pixel. Distant ground therefore costs least and never
// shimmers.

namespace hachure {

/// A sample of noise. All its parts have a mean of 0 and a standard deviation of about 1.
struct NoiseSample {
    float value = 0;
    float other = 0; ///< It is independent of `value`.
    Vec2f slope{0};  ///< It tilts a normal, and has the same strength in every octave.
};

/// Four octaves of two-dimensional noise.
class NoiseTexture {
public:
    /// Gradient noise, which rolls smoothly like turf, waves and clouds.
    static const NoiseTexture& smooth();
    /// Cellular noise with a flat, tilted facet in each cell, like broken rock. Its `other` is low
    /// along the cracks between the cells.
    static const NoiseTexture& faceted();

    /// Returns the noise whose largest features have this `size`, averaged over `footprint`.
    [[nodiscard]] NoiseSample at(Vec2 position, double size, double footprint) const;

    /// Adds finer repeats to at(), down to the footprint or for five repeats. From one repeat to
    /// the next, `gains` scales the amplitudes of `value` and `other`.
    [[nodiscard]] NoiseSample fractal(Vec2 position, double size, double footprint,
                                      Vec2f gains) const;

private:
    using Texel = glm::vec4;
    /// A position in 256ths of a texel. It wraps by masking, and stays exact far from the origin.
    using FixedPoint = glm::vec<2, std::int64_t>;
    static constexpr int side = 256;
    static constexpr int largestCell = 32; ///< The size of the largest features, in texels.

    explicit NoiseTexture(Texel (*octave)(Vec2f point, int period));
    [[nodiscard]] Texel bilinear(int level, FixedPoint texel) const;
    /// Blends the two levels whose texels are nearest to `width` in size.
    [[nodiscard]] Texel trilinear(Vec2 texel, float width) const;

    std::array<Grid<Texel>, 6> levels_;
};

} // namespace hachure
