#include "draw/drawing.hpp"

#include "draw/press.hpp"
#include "draw/staging.hpp"
#include "draw/strokes/dashes.hpp"
#include "draw/strokes/edges.hpp"
#include "draw/strokes/flat_shading.hpp"
#include "draw/strokes/terrain_lines.hpp"
#include "draw/strokes/tone_hatching.hpp"
#include "plot/color_style.hpp"
#include "plot/finish.hpp"
#include "plot/overdraw.hpp"

namespace hachure {
namespace {

using namespace hidden_lines;

std::vector<ObjectArea> visibleAreas(const Scene& scene, const Sight& sight) {
    using Share = std::pair<int, double>;
    const auto shares = sight.gather<Share>([&](Index begin, Index end, std::vector<Share>& sums) {
        for (Index index = begin; index < end; ++index) {
            if (!sight.visible.seen(index) || sight.face(index).wire) continue;
            const Part& part = sight.model.partOf(sight.face(index).facet);
            if (part.shadowsOnly) continue;
            if (sums.empty() || sums.back().first != part.object) sums.emplace_back(part.object, 0);
            sight.visible.forEachPiece(index,
                                       [&](Convex piece) { sums.back().second += areaOf(piece); });
        }
    });
    std::vector<ObjectArea> objects;
    objects.reserve(scene.objects.size());
    for (const Object& object : scene.objects) objects.push_back({object.name});
    const double steps = sight.lens().stepsPerUnit;
    for (const auto& [object, area] : shares) objects[object].visibleArea += area / (steps * steps);
    return objects;
}

void append(std::vector<Polyline>& strokes, std::vector<Polyline> more) {
    strokes.append_range(more | std::views::as_rvalue);
}

/// Everything but tone, on paper.
struct Liner {
    const Sight& sight;
    const DrawSettings& settings;
    const Press& press;
    Vec3 towardSun;
    const Progress& progress;

    [[nodiscard]] std::vector<Polyline> onTerrain(Reach reach) const {
        std::vector<Polyline> strokes;
        for (const Part& part : sight.model.parts) {
            if (!part.terrain) continue;
            const Drape drape(sight, part, reach);
            if (settings.contours) append(strokes, contourStrokes(drape, settings.interval));
            if (settings.ridgelines)
                append(strokes, ridgelineStrokes(drape, settings.ridgelineCount));
            if (settings.hachures && reach == Reach::InSight) {
                const double spacing = settings.spacing * sight.lens().stepsPerUnit;
                append(strokes,
                       hachureStrokes(drape, settings.interval, spacing, towardSun, progress));
            }
        }
        press.toPaper(strokes);
        return strokes;
    }

    [[nodiscard]] std::vector<Polyline> lines(Reach reach) const {
        std::vector<Polyline> strokes = onTerrain(reach);
        if (!settings.edges) return strokes;
        append(strokes, press.strokesOf(reach == Reach::InSight
                                            ? visibleEdges(sight)
                                            : allEdges(sight.model, sight.lens(), progress)));
        return strokes;
    }
};

ToneHatching hatchingFor(const DrawSettings& settings, const Pens& pens, const Lens& lens) {
    const ColorStyle style = styleFor(colorStyles(pens), black)
                                 .value_or(ColorStyle{black, settings.angle, settings.spacing});
    return {.tone = settings.shade == Shade::Hatch,
            .angle = style.angle,
            .spacing = style.spacing * lens.stepsPerUnit,
            .inset = pens.inset * lens.stepsPerUnit,
            .join = pens.join};
}

std::string whyEmpty(const Sight& sight, const DrawSettings& settings) {
    if (sight.model.facets.empty()) return "the scene has nothing in it to draw";
    const auto faces =
        std::views::iota(Index{0}, static_cast<Index>(sight.visible.faces.all.size()));
    const auto inSight = [&](Index face) {
        return sight.visible.seen(face) && !sight.model.partOf(sight.face(face).facet).shadowsOnly;
    };
    if (std::ranges::none_of(faces, inSight)) return "the camera sees none of the scene";
    if (!settings.edges) return "none of the chosen kinds of stroke is in sight";
    return "what the camera sees has no edge in the picture, or none as long as the shortest "
           "stroke";
}

} // namespace

Drawing drawScene(const Scene& scene, const Camera& camera, const DrawSettings& settings,
                  const PlotSettings& paper, Progress& progress) {
    const Modelling modelling = stage(scene, camera, settings, paper);
    const Model model = buildModel(scene, modelling, progress);
    const double halfway = settings.shadows ? 0.45 : 0.8;
    const Visibility visible =
        findVisible(project(model, Lens(modelling.view)), progress, {0.15, halfway});
    const Sight sight{model, visible};
    const Press press = pressFor(visible, paper.paper);
    Drawing drawing{.plot = {.page = press.layout.page}, .objects = visibleAreas(scene, sight)};

    const Vec3 towardSun = sunDirection(scene, settings.sun);
    const Liner liner{sight, settings, press, towardSun, progress};
    std::vector<Polyline> strokes = liner.lines(Reach::InSight);
    if (settings.hidden == HiddenEdges::Dashed) {
        std::vector<Polyline> covered = liner.lines(Reach::HiddenToo);
        removeOverdraw(covered, strokes);
        append(strokes, dashed(std::move(covered), paper.pens.width));
    }

    const Sunlight sun(sight, towardSun, settings.shadows, progress, {halfway, 0.8});
    if (settings.shade == Shade::Flat) {
        drawing.plot.patches = shadeFlat(sight, sun, progress);
        for (Patch& patch : drawing.plot.patches) press.toPaper(patch.rings);
    } else if (settings.shade == Shade::Hatch || settings.shadows) {
        std::vector<Polyline> tone =
            hatchTone(sight, sun, hatchingFor(settings, paper.pens, sight.lens()), progress);
        press.toPaper(tone);
        append(strokes, std::move(tone));
    }
    progress.report(0.9);

    drawing.plot.layers.push_back({black, std::move(strokes)});
    finish(drawing.plot, paper.pens, progress);
    if (drawing.plot.layers.empty() && drawing.plot.patches.empty()) {
        drawing.whyEmpty = whyEmpty(sight, settings);
    }
    return drawing;
}

} // namespace hachure
