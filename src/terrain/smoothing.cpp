#include "terrain/smoothing.hpp"

#include "terrain/bands.hpp"
#include "terrain/blend.hpp"
#include "terrain/copying.hpp"
#include "terrain/defects.hpp"
#include "terrain/guided_blend.hpp"
#include "terrain/mixing.hpp"
#include "terrain/statistics.hpp"
#include "terrain/voids.hpp"

#include <cmath>

namespace hachure {
namespace {

constexpr double guideK = 0.6;
constexpr double featuresK = 0.5;
constexpr double deterraceK = 0.6;
constexpr std::array terraceWidths{3.0, 6.0, 12.0, 24.0};
/// The modes that keep several copies take this many samples at a time: 4097² in one piece.
constexpr std::int64_t mostSamples = 17'000'000;

/// The plain blend, or where voids are left the slower one that stops at them.
struct Blender {
    bool voids;
    Progress& progress;

    void operator()(Heights& heights, double k, int passes) const {
        if (!voids) return blend(heights, k, passes, progress);
        for (int pass = 0; pass < passes; ++pass) {
            guidedBlend(heights, heights, k, infinity, progress);
            progress.report((pass + 1.0) / passes);
        }
    }
};

void keepFeatures(Heights& heights, double noise, int passes, const Blender& blender) {
    if (noise == 0) return;
    Heights guide = copyOf(heights);
    blender(guide, guideK, 1);
    for (int pass = 0; pass < passes; ++pass) {
        guidedBlend(heights, guide, featuresK, 0.6 * noise, blender.progress);
    }
}

void deterrace(Heights& heights, double step, int passes, const Blender& blender) {
    if (step == 0) return;
    const Heights terraced = copyOf(heights);
    Grid<float> scratch = Grid<float>::unwritten(heights.size());
    // Rounding adds a power of step² / 12. Where the blend took more, the rest was real land.
    blender(heights, deterraceK, passes);
    squareExcess(scratch, heights, terraced, 0);
    blender(scratch, deterraceK, 1);
    temperChange(heights, terraced, scratch, step * step / 12);

    // Wide terraces need wider blends. Each is taken where it still rounds to the data nearby.
    Heights wider;
    for (const double width : terraceWidths) {
        wider = terraced;
        blender(wider, blendFactorFor(width, 2), 2);
        // Adding back what a second blend would take keeps hills and hollows (Tukey's twicing).
        scratch = wider;
        blender(scratch, blendFactorFor(width, 2), 2);
        doubleChange(wider, scratch);
        squareExcess(scratch, wider, terraced, step / 2);
        blender(scratch, blendFactorFor(0.7 * width, 1), 1);
        temperChange(wider, heights, scratch, 7e-4 * step * step);
        std::swap(heights, wider);
    }
    limitChange(heights, terraced, 0.49 * step);

    // Rough land has so few samples to gain from that chance would decide whether they do.
    squareExcess(scratch, heights, terraced, 0);
    const double mended = heightStatistics(scratch).mean / (step * step / 12);
    if (mended < std::min(0.02, 30.0 / static_cast<double>(heights.rect().area())))
        heights = terraced;
}

void applyMode(Heights& heights, const SmoothSettings& settings, const Blender& blender) {
    const Heights origin = settings.maxChange ? copyOf(heights) : Heights();
    switch (settings.mode) {
    case SmoothMode::Blend: blender(heights, settings.k, *settings.passes); break;
    case SmoothMode::Features:
        keepFeatures(heights, *settings.noise, *settings.passes, blender);
        break;
    case SmoothMode::Deterrace:
        deterrace(heights, *settings.step, *settings.passes, blender);
        break;
    }
    if (settings.maxChange) limitChange(heights, origin, *settings.maxChange);
}

} // namespace

SmoothSettings suitedTo(const Heights& heights, SmoothSettings settings) {
    switch (settings.mode) {
    case SmoothMode::Blend: settings.passes = settings.passes.value_or(20); break;
    case SmoothMode::Features:
        settings.passes = settings.passes.value_or(2);
        if (!settings.noise) settings.noise = noiseLevel(heights);
        break;
    case SmoothMode::Deterrace:
        settings.passes = settings.passes.value_or(4);
        if (!settings.step) settings.step = terraceStep(heights);
        break;
    }
    return settings;
}

int smoothingReach(const SmoothSettings& settings) {
    const auto reachOf = [&](double k) {
        return static_cast<int>(6 * std::sqrt(2 * stiffnessOf(k) * *settings.passes)) + 4;
    };
    if (settings.mode == SmoothMode::Deterrace)
        return std::max(static_cast<int>(4 * terraceWidths.back()), reachOf(deterraceK));
    return reachOf(settings.mode == SmoothMode::Blend ? settings.k : featuresK);
}

void smooth(Heights& heights, SmoothSettings settings, Progress& progress) {
    if (heights.empty()) return;
    settings = suitedTo(heights, settings);

    std::vector<Void> voids = findVoids(heights);
    const Blender blender{std::erase_if(voids, [](const Void& hole) { return !hole.enclosed; }) > 0,
                          progress};
    bridge(heights, voids, progress);
    if (settings.mode == SmoothMode::Blend) {
        applyMode(heights, settings, blender);
    } else {
        filterInBands(heights, mostSamples, 3 * smoothingReach(settings),
                      [&](Heights& band) { applyMode(band, settings, blender); });
    }
    for (const Void& hole : voids) {
        for (const Rect run : hole.runs) std::fill_n(&heights[run.min], run.size().x, NAN);
    }
}

void smooth(Heights& heights, const Region& region, SmoothSettings settings, Progress& progress) {
    if (region.samples.empty()) return;
    settings = suitedTo(heights, settings);
    const Rect area = intersection(region.samples.grown(smoothingReach(settings)), heights.rect());
    Heights window = copyOf(heights, area);
    smooth(window, settings, progress);
    mixInto(heights, region.samples.min,
            copyOf(window, {region.samples.min - area.min, region.samples.max - area.min}),
            region.weights);
}

Parameters parameters(SmoothSettings& settings) {
    const auto height = [](std::string_view name, std::string_view label,
                           std::optional<double>& value, std::string_view help,
                           std::string_view unset) {
        return Parameter{.name = name,
                         .label = label,
                         .value = &value,
                         .range = {0, 1e30},
                         .slider = Range{0.01, 1000},
                         .logarithmic = true,
                         .placeholder = "H",
                         .help = help,
                         .unset = unset};
    };
    return {
        {.name = "mode",
         .label = "Smoothing",
         .value = choice(settings.mode, {"blend", "features", "deterrace"}),
         .help = "Blend everything, remove noise but keep cliffs, or remove the steps of rounding"},
        {.name = "k",
         .label = "Blend factor k",
         .value = &settings.k,
         .range = {0.001, 1},
         .slider = Range{0.02, 0.99},
         .help = "The share of its own height that a sample keeps in a blend; less is stronger"},
        {.name = "passes",
         .label = "Passes",
         .value = &settings.passes,
         .range = {1, 10'000},
         .slider = Range{1, 100},
         .logarithmic = true,
         .help = "Passes of four sweeps; unless given, 20 to blend, 2 to keep features, 4 to "
                 "de-terrace"},
        height("max-change", "Max change", settings.maxChange, "No height moves further than this",
               "No limit"),
        height("noise", "Noise", settings.noise,
               "The noise that features mode removes; measured unless given", "Measured"),
        height("step", "Step", settings.step, "The height of a terrace; measured unless given",
               "Measured"),
        {.name = "feather",
         .label = "Feather",
         .value = &settings.feather,
         .range = {0, 16'384},
         .slider = Range{0, 100},
         .unit = "cells",
         .placeholder = "CELLS",
         .help = "How far inside a region's edge the full effect begins"}};
}

} // namespace hachure
