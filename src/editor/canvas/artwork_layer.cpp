#include "editor/canvas/artwork_layer.hpp"

#include "editor/canvas/magnifier.hpp"
#include "editor/workspace.hpp"
#include "fill/clip.hpp"
#include "fill/painter.hpp"

#include <algorithm>

namespace hachure {
namespace {

Sheet partOf(const Sheet& sheet, Rect pixels) {
    return {{sheet.toWorld(pixels.min), sheet.toWorld(pixels.max)}, pixels.size()};
}

/// Seed fills see the shapes' outlines and what hides them, and nothing else of their styles.
bool sameRegions(const Artwork& a, const Artwork& b) {
    const auto sameWalls = [](const Shape& one, const Shape& other) {
        return one.contours == other.contours && one.style.rule == other.style.rule &&
               isOpaque(one.style) == isOpaque(other.style);
    };
    return a.seedFills == b.seedFills && a.picture == b.picture &&
           std::ranges::equal(a.shapes, b.shapes, sameWalls);
}

} // namespace

ArtworkLayer::Painting ArtworkLayer::paintingOf(const Subject& subject, const Painting* last) {
    const Stopwatch stopwatch;
    const auto& [artwork, sheet, inkSheet] = subject;
    Painting painting{subject,
                      Picture(artwork->shapes.empty() ? Int2(0) : inkSheet.pixels, transparent)};
    paintShapes(*artwork, sheet, inkSheet, painting.ink.rect(), painting.ink);
    const bool regionsHold = last != nullptr && last->subject.sheet == sheet &&
                             sameRegions(*last->subject.artwork, *artwork);
    painting.regions =
        regionsHold ? last->regions
                    : std::make_shared<std::vector<SeedRegion>>(seedRegions(*artwork, sheet));
    painting.seconds = stopwatch.seconds();
    return painting;
}

bool ArtworkLayer::collect(double patience) {
    if (!coming_.valid() ||
        coming_.wait_for(std::chrono::duration<double>(patience)) != std::future_status::ready) {
        return false;
    }
    shown_ = std::make_shared<Painting>(coming_.get());
    return true;
}

bool ArtworkLayer::update(Workspace& workspace, const Sheet& sight, bool sheetPixels) {
    const bool collected = collect(0);
    if (coming_.valid()) return false; // It may finish though stale, so that a drag shows.

    const Document& document = workspace.document();
    const Sheet& sheet = document.sheet;
    const Bounds2 seen{sheet.toPixels(sight.world.min), sheet.toPixels(sight.world.max)};
    Subject subject{asked_.artwork, sheet,
                    sheetPixels ? partOf(sheet, pixelsTouched(seen, {{0, 0}, sheet.pixels}))
                                : partOf(sight, Magnifier::covered(sheet, sight))};
    const bool revised = std::exchange(revision_, workspace.revision()) != workspace.revision();
    if (!subject.artwork || (revised && *subject.artwork != document.artwork)) {
        subject.artwork = std::make_shared<Artwork>(document.artwork);
    }
    if (std::exchange(asked_, subject) == subject) return collected;

    const auto task = std::make_shared<std::packaged_task<Painting()>>(
        [subject, last = shown_] { return paintingOf(subject, last.get()); });
    coming_ = task->get_future();
    if (document.artwork.shapes.empty() && document.artwork.seedFills.empty()) {
        (*task)();
    } else {
        workspace.jobs().start({.work = [task](Progress&) -> Action {
            (*task)();
            return {};
        }});
    }
    // A quick painting is waited for, so that it appears together with the marks that go with it.
    constexpr double quick = 0.006;
    return collect(shown_ && shown_->seconds > 2 * quick ? 0 : quick) || collected;
}

void ArtworkLayer::paint(Picture& picture, Rect area, const Sheet& sight) const {
    if (!shown_) return;
    const auto& [subject, ink, regions, seconds] = *shown_;
    if (!ink.empty()) Magnifier(subject.inkSheet, sight, area).blendPremultiplied(ink, picture);
    if (regions->empty()) return;
    const Magnifier magnifier(subject.sheet, sight, area);
    for (const SeedRegion& region : *regions) magnifier.fill(region, picture);
}

} // namespace hachure
