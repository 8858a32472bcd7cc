#include "draw/strokes/tone_hatching.hpp"

#include "base/error.hpp"
#include "base/limits.hpp"
#include "draw/strokes/hatch_lines.hpp"
#include "draw/strokes/sound_links.hpp"
#include "draw/strokes/toner.hpp"

#include <atomic>
#include <cmath>

namespace hachure::hidden_lines {
namespace {

class Hatcher {
public:
    Hatcher(Toner& toner, std::span<const Ruling> sets, double crack,
            std::vector<Stretch>& stretches)
        : toner_(toner), sets_(sets), crack_(crack), stretches_(stretches) {}

    void hatch(const TonedPiece& toned) {
        const Ruling& set = sets_[toned.set];
        corners_.clear();
        Interval span{infinity, -infinity};
        for (const Side& side : toned.piece) {
            const double across = set.across(side.from);
            corners_.emplace_back(glm::dot(set.direction, side.from), across);
            span = {std::min(span.begin, across), std::max(span.end, across)};
        }
        for (auto line = static_cast<int>(std::ceil(span.begin)); line < span.end; ++line) {
            const Interval along = toner_.darkPart(toned, line, crossing(line), [&](double place) {
                return set.pointAt(line, place);
            });
            if (!along.empty()) add({toned.set, line, along});
        }
    }

private:
    /// Most carry on from the last on their line, and thin faces would make millions.
    void add(const Stretch& stretch) {
        Index& latest = latest_[(4U * stretch.line + stretch.set) % guesses];
        if (latest < stretches_.size() && stretches_[latest].absorb(stretch, crack_)) return;
        latest = stretches_.size();
        stretches_.push_back(stretch);
    }

    [[nodiscard]] Interval crossing(int line) const {
        Interval along{infinity, -infinity};
        Vec2 from = corners_.back();
        for (const Vec2 to : corners_) {
            if ((from.y <= line) != (to.y <= line)) {
                const double place = from.x + (to.x - from.x) * (line - from.y) / (to.y - from.y);
                along = {std::min(along.begin, place), std::max(along.end, place)};
            }
            from = to;
        }
        return along;
    }

    Toner& toner_;
    std::span<const Ruling> sets_;
    double crack_;
    std::vector<Stretch>& stretches_;
    static constexpr Index guesses = 8192;
    std::array<Index, guesses> latest_{}; ///< For each set and line, unless another took its place.
    std::vector<Vec2> corners_;
};

void checkStrokes(double count) {
    if (count <= limits::marks) return;
    fail("the hatching needs more than the limit of {} strokes; widen its spacing", limits::marks);
}

} // namespace

std::vector<Polyline> hatchTone(const Sight& sight, const Sunlight& sun,
                                const ToneHatching& hatching, const Progress& progress) {
    checkStrokes(4.0 * gridReach / hatching.spacing);
    const Vec2 along(std::cos(glm::radians(hatching.angle)),
                     std::sin(glm::radians(hatching.angle)));
    const std::array<Ruling, 3> sets{{{along, hatching.spacing},
                                      {{-along.y, along.x}, hatching.spacing},
                                      {{1, 0}, hatching.spacing}}};
    const double crack = std::max(hatching.spacing / 256, 64.0);

    std::atomic<std::int64_t> total = 0;
    std::vector<Stretch> stretches =
        sight.gather<Stretch>([&](Index begin, Index end, auto& found) {
            Toner toner(sight, sun, hatching.tone);
            Hatcher hatcher(toner, sets, crack, found);
            for (Index index = begin; index < end; ++index) {
                toner.forEachPiece(index, [&](const TonedPiece& toned) {
                    hatcher.hatch(toned);
                    checkStrokes(static_cast<double>(found.size()));
                });
                progress.stopIfCancelled();
            }
            mergeStretches(found, crack);
            checkStrokes(static_cast<double>(total += std::ssize(found)));
        });
    mergeStretches(stretches, crack);

    for (Stretch& stretch : stretches) {
        stretch.along = {stretch.along.begin + hatching.inset, stretch.along.end - hatching.inset};
    }
    std::erase_if(stretches, [&](const Stretch& d) { return d.along.end - d.along.begin < crack; });
    std::vector<HatchLink> links;
    if (hatching.join) {
        links = soundLinks(shortLinks(stretches, sets), sight, sun, hatching, progress);
    }
    return strokesOf(stretches, sets, links);
}

} // namespace hachure::hidden_lines
