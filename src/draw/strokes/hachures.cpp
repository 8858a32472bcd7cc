#include "base/error.hpp"
#include "draw/strokes/slopes.hpp"
#include "draw/strokes/terrain_lines.hpp"
#include "terrain/contours.hpp"
#include "terrain/statistics.hpp"

#include <cmath>
#include <map>

// Evenly spaced streamlines in each band between two contours. Distances
// are measured on paper, so that the tone does not depend on how a slope is foreshortened.
namespace hachure::hidden_lines {
namespace {

constexpr double widestSpacing = 4.5; ///< In units of the closest.
constexpr double bandShare = 0.9;     ///< The rest is the white line that stands for the contour.

/// Where on paper a stroke may not start, and where it must stop.
class Crowding {
public:
    enum Level : std::uint8_t { Free, NoStart, NoEntry };

    Crowding(Rect frame, double spacing)
        : origin_(frame.min), pixel_(std::max(spacing / 4, gridReach / 3000.0)),
          levels_(Int2(Vec2(frame.size()) / pixel_) + 1) {}

    [[nodiscard]] Level at(Vec2 point) const {
        const Int2 at(glm::floor((point - origin_) / pixel_));
        return levels_.rect().contains(at) ? levels_[at] : NoEntry;
    }

    void claim(Vec2 point, double spacing) {
        const Vec2 centre = (point - origin_) / pixel_ - 0.5;
        const double radius = std::clamp(spacing / pixel_, 1.5, 64.0);
        const Rect near =
            intersection({Int2(centre - radius), Int2(centre + radius) + 1}, levels_.rect());
        for (int y = near.min.y; y < near.max.y; ++y) {
            for (int x = near.min.x; x < near.max.x; ++x) {
                const Vec2 offset = (Vec2(x, y) - centre) / radius;
                const double square = glm::dot(offset, offset);
                levels_[x, y] = std::max(levels_[x, y], square < 0.36   ? NoEntry
                                                        : square < 0.85 ? NoStart
                                                                        : Free);
            }
        }
    }

private:
    Vec2 origin_;
    double pixel_;
    Grid<Level> levels_;
};

/// A point of the ground that faces the eye and slopes enough for a stroke.
struct Spot {
    Vec2 plan;
    Vec2 paper;
    double height;
    Vec2 stride;    ///< Uphill in plan, half the closest spacing long on paper.
    double spacing; ///< What its slope and its light call for.
};

struct Hachurer {
    const Drape& drape;
    const Slopes& slopes;
    double spacing;
    Vec3 towardSun;

    [[nodiscard]] std::optional<Spot> spotAt(Vec2 plan) const {
        if (!slopes.contains(plan)) return std::nullopt;
        const Slopes::Ground ground = slopes.at(plan);
        const double steepness = slopes.slope(ground) / slopes.steep();
        if (!(steepness > 0.1)) return std::nullopt;
        const Lens& lens = drape.lens();
        const Vec3 world = transformPoint(drape.toWorld(), {plan, ground.height});
        const Vec3 clip = lens.toClip(world);
        if (std::ranges::min(lens.clearances(clip)) <= 0) return std::nullopt;

        const Mat3 map(drape.toWorld());
        const Vec2 uphill = slopes.uphill(ground);
        const Vec3 climb = map * Vec3(uphill, glm::dot(uphill, ground.rise));
        const Vec3 normal =
            glm::cross(map * Vec3(1, 0, ground.rise.x), map * Vec3(0, 1, ground.rise.y));
        if (glm::dot(normal, lens.towardEye(world)) * glm::dot(normal, map[2]) <= 0)
            return std::nullopt;
        const Vec2 paper = Vec2(clip) / lens.weight(clip);
        const Vec3 above = lens.toClip(world + climb / 64.0);
        const double stepsPerSample = 64 * glm::distance(Vec2(above) / lens.weight(above), paper);
        if (!(stepsPerSample > 0)) return std::nullopt;

        const Vec2 sun(towardSun);
        const double away =
            glm::dot(Vec2(climb), sun) / (glm::length(Vec2(climb)) * glm::length(sun) + 1e-300);
        const double darkness = std::min(steepness * (0.8 + 0.42 * away), 1.0);
        if (darkness * widestSpacing < 0.6) return std::nullopt;
        return Spot{plan, paper, ground.height,
                    uphill * std::min(spacing / 2 / stepsPerSample, 2.0),
                    spacing * std::min(1 / darkness, widestSpacing)};
    }

    /// Goes on from the last spot, up (1) or down (-1) to the height `end`.
    void extend(std::vector<Spot>& stroke, double way, double end, const Crowding& crowding) const {
        for (int step = 0; step < 200; ++step) {
            const Spot& last = stroke.back();
            std::optional<Spot> next = spotAt(last.plan + way * last.stride);
            if (!next || way * (next->height - last.height) <= 0) return;
            if (glm::dot(glm::normalize(next->stride), glm::normalize(last.stride)) < 0.8) return;
            const bool arrived = way * (next->height - end) >= 0;
            if (arrived)
                next = spotAt(glm::mix(last.plan, next->plan,
                                       (end - last.height) / (next->height - last.height)));
            if (!next || crowding.at(next->paper) == Crowding::NoEntry) return;
            stroke.push_back(*next);
            if (arrived) return;
        }
    }

    void startAt(Vec2 plan, Interval band, Crowding& crowding,
                 std::vector<Polyline>& strokes) const {
        const std::optional<Spot> seed = spotAt(plan);
        if (!seed || crowding.at(seed->paper) != Crowding::Free) return;
        std::vector<Spot> stroke{*seed};
        extend(stroke, 1, band.end, crowding);
        std::ranges::reverse(stroke);
        extend(stroke, -1, band.begin, crowding);
        const bool spansBand =
            stroke.front().height - stroke.back().height > 0.8 * (band.end - band.begin);
        if (!spansBand && glm::distance(stroke.front().paper, stroke.back().paper) < 1.2 * spacing)
            return;
        for (const Spot& spot : stroke) crowding.claim(spot.paper, spot.spacing);
        drape.lay(Polyline(std::from_range, stroke | std::views::transform(&Spot::plan)), strokes);
    }

    void seedAlong(const Polyline& contour, Interval band, Crowding& crowding,
                   std::vector<Polyline>& strokes) const {
        for (std::size_t i = 1; i < contour.size(); ++i) {
            const Segment leg{contour[i - 1], contour[i]};
            const std::optional<Spot> middle = spotAt(leg.at(0.5));
            if (!middle) continue;
            const double tries = std::ceil(
                std::min(2 * glm::distance(leg.from, leg.to) / glm::length(middle->stride), 1e4));
            for (int k = 0; k < tries; ++k)
                startAt(leg.at((k + 0.5) / tries), band, crowding, strokes);
        }
    }
};

/// The length of the terrain's plan that one grid step covers, at its middle.
double planPerStep(const Drape& drape, double height) {
    const Vec2 middle = Vec2(drape.terrain().heights.size() - 1) / 2.0;
    const Lens& lens = drape.lens();
    const double distance =
        glm::length(lens.towardEye(transformPoint(drape.toWorld(), {middle, height})));
    return distance / lens.magnification * drape.terrain().frame.cell.x /
           glm::length(drape.toWorld()[0]);
}

} // namespace

std::vector<Polyline> hachureStrokes(const Drape& drape, std::optional<double> interval,
                                     double spacing, Vec3 towardSun, const Progress& progress) {
    const HeightStatistics range = heightStatistics(drape.terrain().heights);
    const double spacingInPlan = spacing * planPerStep(drape, range.mean);
    if (range.min == range.max || !std::isfinite(spacingInPlan)) return {};
    const Slopes slopes(drape.terrain(), 0.8 * spacingInPlan / drape.terrain().frame.cell.x);

    // Unless it is given, a stroke on a steep slope is a few times as long as its spacing.
    const double relief = range.max - range.min;
    const double bands = std::clamp(relief / (4 * spacingInPlan * slopes.steep()), 4.0, 80.0);
    const double rise = interval.value_or(contourInterval(relief, static_cast<int>(bands)));
    if (relief / rise > 2000)
        fail("an interval of {:g} makes more than 2000 rows of hachures", rise);

    // Strokes start from the middle of their band, and then fill gaps from its quarters.
    std::map<double, std::array<std::vector<Polyline>, 2>> seeds;
    for (ContourLine& line : contourLines(slopes.heights(), rise / 4)) {
        const double quarters = std::round(4 * line.level / rise);
        const double band = std::floor(quarters / 4);
        if (quarters == 4 * band) continue;
        seeds[band][quarters == 4 * band + 2 ? 0 : 1].push_back(std::move(line.points));
    }
    const Hachurer hachurer{drape, slopes, spacing, towardSun};
    return gatherEach<Polyline>(seeds.size(), 1, [&](int i, auto& strokes) {
        const auto& [band, contours] = *std::next(seeds.begin(), i);
        const Interval heights{(band + 0.5 - bandShare / 2) * rise,
                               (band + 0.5 + bandShare / 2) * rise};
        Crowding crowding(drape.lens().frame, spacing);
        for (const Polyline& contour : contours | std::views::join) {
            progress.stopIfCancelled();
            hachurer.seedAlong(contour, heights, crowding, strokes);
        }
    });
}

} // namespace hachure::hidden_lines
