#include "trace/landscape/noise_texture.hpp"

#include "base/random.hpp"

#include <bit>
#include <cmath>

namespace hachure {
namespace {

/// Returns four numbers from -1 to 1 for a lattice point. They repeat after `period`, which must be
/// a power of two.
glm::vec4 latticeRandom(Int2 point, int period) {
    const Int2 wrapped = point & (period - 1);
    const std::uint64_t bits = mixBits((period * 1024ULL + wrapped.y) * 1024 + wrapped.x);
    return glm::vec4(glm::uvec4(bits, bits >> 16, bits >> 32, bits >> 48) & 0xffffU) / 32767.5F -
           1.0F;
}

glm::vec4 smoothOctave(Vec2f point, int period) {
    // Each corner of the cell adds a ramp inside a round window, which hides the lattice's axes.
    const Int2 cell(glm::floor(point));
    glm::vec4 sum(0);
    for (const Int2 step : {Int2(0, 0), Int2(1, 0), Int2(0, 1), Int2(1, 1)}) {
        const glm::vec4 random = latticeRandom(cell + step, period);
        const Vec2f offset = point - Vec2f(cell + step);
        const float window = std::max(0.0F, 1 - glm::dot(offset, offset));
        const Vec2f gradient(random.x, random.y);
        const float ramp = glm::dot(gradient, offset) + 0.3F * random.z;
        const float other = random.z * offset.x + random.w * offset.y + 0.3F * random.x;
        sum += window *
               glm::vec4(window * ramp, window * other, window * gradient - 4 * ramp * offset);
    }
    return sum;
}

glm::vec4 facetedOctave(Vec2f point, int period) {
    const Int2 cell(glm::floor(point));
    float nearest = 9;
    float second = 9;
    Int2 owner = cell;
    for (int neighbour = 0; neighbour < 9; ++neighbour) {
        const Int2 other = cell + Int2(neighbour % 3, neighbour / 3) - 1;
        const Vec2f site = Vec2f(other) + 0.5F + 0.5F * Vec2f(latticeRandom(other, period));
        const float distance = glm::distance(site, point);
        second = std::min(second, std::max(nearest, distance));
        if (distance < nearest) owner = other;
        nearest = std::min(nearest, distance);
    }
    const glm::vec4 facet = latticeRandom(owner, period);
    const glm::vec4 tilt = latticeRandom(owner + period / 2, period);
    return {facet.z, std::min(second - nearest, 0.12F), tilt.z, tilt.w};
}

} // namespace

const NoiseTexture& NoiseTexture::smooth() {
    static const NoiseTexture texture(smoothOctave);
    return texture;
}

const NoiseTexture& NoiseTexture::faceted() {
    static const NoiseTexture texture(facetedOctave);
    return texture;
}

NoiseTexture::NoiseTexture(Texel (*octave)(Vec2f point, int period)) {
    Grid<Texel>& finest = levels_[0] = Grid<Texel>(Int2(side), Texel(0));
    Texel mean(0);
    Texel meanSquare(0);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            Texel& texel = finest[x, y];
            Texel amplitude(1);
            for (int cell = largestCell; cell >= 4; cell /= 2) {
                // The offset keeps the lattices of the octaves from lining up.
                const Vec2f point = (Vec2f(x, y) + 0.5F) / static_cast<float>(cell);
                texel += amplitude * octave(point + 0.37F * static_cast<float>(cell), side / cell);
                amplitude *= Texel(0.7F, 0.95F, 1, 1);
            }
            mean += texel / float{side * side};
            meanSquare += texel * texel / float{side * side};
        }
    }
    const Texel deviation = glm::sqrt(meanSquare - mean * mean);
    for (Texel& texel : finest.cells()) texel = (texel - mean) / deviation;
    for (std::size_t level = 1; level < levels_.size(); ++level) {
        const Grid<Texel>& finer = levels_[level - 1];
        levels_[level] = Grid<Texel>(finer.size() / 2, Texel(0));
        // The last level stays zero, so that the noise fades out completely.
        if (level + 1 == levels_.size()) break;
        for (int y = 0; y < finer.height(); ++y) {
            for (int x = 0; x < finer.width(); ++x)
                levels_[level][x / 2, y / 2] += finer[x, y] / 4.0F;
        }
    }
}

// These two are inlined so that a texel stays in one vector register.
[[gnu::always_inline]] inline NoiseTexture::Texel NoiseTexture::bilinear(int level,
                                                                         FixedPoint texel) const {
    const FixedPoint corner = (texel >> std::int64_t{level}) - std::int64_t{128};
    const int levelSide = side >> level;
    const Int2 low = Int2(corner >> std::int64_t{8}) & (levelSide - 1);
    const Int2 high = (low + 1) & (levelSide - 1);
    const Vec2f part = Vec2f(Int2(corner) & 255) * (1.0F / 256);
    const Texel* below = &levels_[level][0, low.y];
    const Texel* above = &levels_[level][0, high.y];
    return glm::mix(glm::mix(below[low.x], below[high.x], part.x),
                    glm::mix(above[low.x], above[high.x], part.x), part.y);
}

[[gnu::always_inline]] inline NoiseTexture::Texel NoiseTexture::trilinear(Vec2 texel,
                                                                          float width) const {
    if (!(width < largestCell && std::abs(texel.x) + std::abs(texel.y) < 1e15)) return Texel(0);
    const FixedPoint fixed(texel * 256.0);
    if (width <= 1) return bilinear(0, fixed);
    const int level = std::bit_width(static_cast<unsigned>(width)) - 1;
    return glm::mix(bilinear(level, fixed), bilinear(level + 1, fixed),
                    width / static_cast<float>(1 << level) - 1);
}

NoiseSample NoiseTexture::at(Vec2 position, double size, double footprint) const {
    const double scale = largestCell / size;
    const Texel texel = trilinear(position * scale, static_cast<float>(footprint * scale));
    return {texel.x, texel.y, {texel.z, texel.w}};
}

NoiseSample NoiseTexture::fractal(Vec2 position, double size, double footprint, Vec2f gains) const {
    constexpr Vec2 turn{0.8, 0.6};
    Vec2 axis{1, 0};
    NoiseSample sum;
    Vec2f amplitude(1);
    double scale = largestCell / size;
    for (int repeat = 0; repeat < 5 && footprint * scale < largestCell; ++repeat) {
        const Vec2 across(-axis.y, axis.x);
        const Texel part =
            trilinear(scale * Vec2(glm::dot(position, axis), glm::dot(position, across)),
                      static_cast<float>(footprint * scale));
        sum.value += amplitude.x * part.x;
        sum.other += amplitude.y * part.y;
        sum.slope += part.z * Vec2f(axis) + part.w * Vec2f(across);
        axis = turn.x * axis + turn.y * across;
        scale *= 1 / 0.0654; // The ratio is not whole, so that the sum does not tile.
        amplitude *= gains;
    }
    return sum;
}

} // namespace hachure
