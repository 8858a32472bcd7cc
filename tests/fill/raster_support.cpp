#include "raster_support.hpp"

namespace hachure::test {

double areaInPixel(Ring ring, Int2 pixel) {
    for (int side = 0; side < 4; ++side) {
        const int axis = side % 2;
        const auto depth = [&](Vec2 p) {
            return side < 2 ? p[axis] - pixel[axis] : pixel[axis] + 1 - p[axis];
        };
        Ring kept;
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const Vec2 a = ring[i];
            const Vec2 b = ring[(i + 1) % ring.size()];
            if (depth(a) >= 0) kept.push_back(a);
            if (depth(a) * depth(b) < 0)
                kept.push_back(a + (b - a) * depth(a) / (depth(a) - depth(b)));
        }
        ring = kept;
    }
    double area = 0;
    for (std::size_t i = 0; i < ring.size(); ++i)
        area += cross(ring[i], ring[(i + 1) % ring.size()]) / 2;
    return std::abs(area);
}

} // namespace hachure::test
