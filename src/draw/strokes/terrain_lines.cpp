#include "draw/strokes/terrain_lines.hpp"

#include "terrain/contours.hpp"
#include "terrain/statistics.hpp"

namespace hachure::hidden_lines {

std::vector<Polyline> contourStrokes(const Drape& drape, std::optional<double> interval) {
    const Heights& heights = drape.terrain().heights;
    const HeightStatistics range = heightStatistics(heights);
    const std::vector<ContourLine> lines =
        contourLines(heights, interval.value_or(contourInterval(range.max - range.min, 24)));
    return gatherEach<Polyline>(lines.size(), 1,
                                [&](int i, auto& strokes) { drape.lay(lines[i].points, strokes); });
}

std::vector<Polyline> ridgelineStrokes(const Drape& drape, int count) {
    Vec2 along(glm::inverse(Mat3(drape.toWorld())) * drape.lens().view.right);
    along = glm::length(along) > 0 && glm::length(along) < infinity ? glm::normalize(along)
                                                                    : Vec2(1, 0);
    const Vec2 across(-along.y, along.x);
    const Int2 cells = drape.terrain().heights.size() - 1;
    const double width = glm::dot(glm::abs(across), Vec2(cells));
    const Vec2 reach = along * glm::length(Vec2(cells));
    std::array<Side, 4> border{};
    std::ranges::transform(borderOf({{0, 0}, cells}), border.begin(),
                           [](Line l) { return Side{l}; });

    return gatherEach<Polyline>(count, 1, [&](int i, auto& strokes) {
        const Vec2 middle = Vec2(cells) / 2.0 + across * width * ((i + 0.5) / count - 0.5);
        const Segment line{middle - reach, middle + reach};
        const Interval inside = partInside(line, border, 0);
        if (!inside.empty())
            drape.lay(std::array{line.at(inside.begin), line.at(inside.end)}, strokes);
    });
}

} // namespace hachure::hidden_lines
