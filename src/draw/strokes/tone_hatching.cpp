#include "draw/strokes/tone_hatching.hpp"

#include "base/error.hpp"
#include "base/limits.hpp"
#include "draw/strokes/hatch_lines.hpp"

#include <atomic>
#include <cmath>

namespace hachure::hidden_lines {
namespace {

/// Line j of each set is drawn where the sun's cosine is below entry j mod 4. A cast shadow has all
/// the lines of the first.
constexpr std::array<std::array<double, 4>, 2> thresholds{
    {{0.6, 0.2, 0.4, 0.2}, {-0.12, -0.55, -0.12, -0.55}}};

/// A third set lies level, which parts a shadow on the ground from what casts it.
constexpr int groundSet = 2;

/// The sun's cosine across a face.
struct Tone {
    Vec2 origin;
    double cosine;
    Vec2 gradient{0};

    [[nodiscard]] double at(Vec2 point) const {
        return cosine + glm::dot(gradient, point - origin);
    }
};

Tone toneOf(const Face& face, Vec3 cosines) {
    const Vec2 u(face.corners[1] - face.corners[0]);
    const Vec2 v(face.corners[2] - face.corners[0]);
    const Vec2 rise(cosines[1] - cosines[0], cosines[2] - cosines[0]);
    return {face.corners[0], cosines[0],
            Vec2(rise.x * v.y - rise.y * u.y, rise.y * u.x - rise.x * v.x) / cross(u, v)};
}

class Hatcher {
public:
    Hatcher(const Sunlight& sun, const std::array<LineSet, 3>& sets, bool toned, double crack,
            std::vector<Stretch>& stretches)
        : sun_(sun), sets_(sets), toned_(toned), crack_(crack), stretches_(stretches) {}

    void hatch(const Face& face, Convex piece, bool shadowed, bool ground) {
        if (ground) return addLines(groundSet, face, piece, true);
        if (toned_ || shadowed) addLines(0, face, piece, shadowed);
        // Blending with its neighbours never darkens a face that is this bright so much.
        if (toned_ && sun_.cosine(face) < 0.5) addLines(1, face, piece, false);
    }

private:
    void addLines(int set, const Face& face, Convex piece, bool allOfThem) {
        corners_.clear();
        Interval span{infinity, -infinity};
        for (const Side& side : piece) {
            const double across = sets_[set].across(side.from);
            corners_.emplace_back(glm::dot(sets_[set].along, side.from), across);
            span = {std::min(span.begin, across), std::max(span.end, across)};
        }
        for (auto line = static_cast<int>(std::ceil(span.begin)); line < span.end; ++line) {
            Interval along = crossing(line);
            if (!allOfThem)
                along = darkerThan(thresholds[set][line & 3], face, sets_[set], line, along);
            if (!along.empty()) add({set, line, along});
        }
    }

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

    Interval darkerThan(double threshold, const Face& face, const LineSet& set, int line,
                        Interval along) {
        if (&face != tonedFace_) tone_ = toneOf(face, sun_.smoothCosines(face));
        tonedFace_ = &face;
        const double first = tone_.at(set.pointAt(line, along.begin)) - threshold;
        const double last = tone_.at(set.pointAt(line, along.end)) - threshold;
        if ((first < 0) == (last < 0)) return first < 0 ? along : Interval{0, 0};
        (first < 0 ? along.end : along.begin) =
            std::lerp(along.begin, along.end, first / (first - last));
        return along;
    }

    const Sunlight& sun_;
    const std::array<LineSet, 3>& sets_;
    bool toned_;
    double crack_;
    std::vector<Stretch>& stretches_;
    static constexpr Index guesses = 8192;
    std::array<Index, guesses> latest_{}; ///< For each set and line, unless another took its place.
    std::vector<Vec2> corners_;
    const Face* tonedFace_ = nullptr;
    Tone tone_{};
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
    const std::array<LineSet, 3> sets{{{along, hatching.spacing},
                                       {{-along.y, along.x}, hatching.spacing},
                                       {{1, 0}, hatching.spacing}}};
    const double crack = std::max(hatching.spacing / 256, 64.0);

    std::atomic<std::int64_t> total = 0;
    std::vector<Stretch> stretches = sight.gather<Stretch>([&](Index begin, Index end,
                                                               auto& found) {
        Hatcher hatcher(sun, sets, hatching.tone, crack, found);
        Cutter cutter;
        for (Index index = begin; index < end; ++index) {
            sun.forEachPiece(index, cutter, [&](Convex piece, bool shadowed) {
                const Face& face = sight.face(index);
                hatcher.hatch(face, piece, shadowed, sight.model.partOf(face.facet).shadowsOnly);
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
    return strokesOf(stretches, sets, hatching.join);
}

} // namespace hachure::hidden_lines
