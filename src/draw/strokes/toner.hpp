#pragma once

#include "draw/strokes/sunlight.hpp"

namespace hachure::hidden_lines {

/// Part of a face that may get lines of one of the three sets.
struct TonedPiece {
    const Face& face;
    Convex piece;
    int set;
    bool full; ///< It gets all of them, whatever its tone.
};

/// Tells where the sun asks for hatch lines. A thread needs its own.
class Toner {
public:
    /// Unless `toned`, only shadows get lines.
    Toner(const Sight& sight, const Sunlight& sun, bool toned)
        : sight_(sight), sun_(sun), toned_(toned) {}

    /// Visits what is in sight of a face, once for each set that it may get.
    void forEachPiece(Index index, const auto& visit) {
        sun_.forEachPiece(index, cutter_, [&](Convex piece, bool shadowed) {
            const Face& face = sight_.face(index);
            if (sight_.model.partOf(face.facet).shadowsOnly)
                return visit(TonedPiece{face, piece, groundSet, true});
            if (toned_ || shadowed) visit(TonedPiece{face, piece, 0, shadowed});
            // Blending with its neighbours never darkens a face that is this bright so much.
            if (toned_ && sun_.cosine(face) < 0.5) visit(TonedPiece{face, piece, 1, false});
        });
    }

    /// The part of `along` that is dark enough for `line`, on a straight way through the piece
    /// whose places `pointAt` turns into points.
    Interval darkPart(const TonedPiece& toned, int line, Interval along, const auto& pointAt) {
        if (toned.full) return along;
        if (&toned.face != face_) turnTo(toned.face);
        const double threshold = thresholds[toned.set][line & 3];
        const double first = cosineAt(pointAt(along.begin)) - threshold;
        const double last = cosineAt(pointAt(along.end)) - threshold;
        if ((first < 0) == (last < 0)) return first < 0 ? along : Interval{0, 0};
        (first < 0 ? along.end : along.begin) =
            std::lerp(along.begin, along.end, first / (first - last));
        return along;
    }

    /// Of `line` and the next, the one that is drawn in the lighter tone.
    static int lighterOfPair(int line) { return line + (line & 1); }

private:
    /// Line j of each set is drawn where the sun's cosine is below entry j mod 4. A cast shadow has
    /// all the lines of the first.
    static constexpr std::array<std::array<double, 4>, 2> thresholds{
        {{0.6, 0.2, 0.4, 0.2}, {-0.12, -0.55, -0.12, -0.55}}};

    /// A third set lies level, which parts a shadow on the ground from what casts it.
    static constexpr int groundSet = 2;

    void turnTo(const Face& face) {
        const Vec3 cosines = sun_.smoothCosines(face);
        const Vec2 u(face.corners[1] - face.corners[0]);
        const Vec2 v(face.corners[2] - face.corners[0]);
        const Vec2 rise(cosines[1] - cosines[0], cosines[2] - cosines[0]);
        face_ = &face;
        cosine_ = cosines[0];
        gradient_ = Vec2(rise.x * v.y - rise.y * u.y, rise.y * u.x - rise.x * v.x) / cross(u, v);
    }

    [[nodiscard]] double cosineAt(Vec2 point) const {
        return cosine_ + glm::dot(gradient_, point - Vec2(face_->corners[0]));
    }

    const Sight& sight_;
    const Sunlight& sun_;
    bool toned_;
    Cutter cutter_;
    const Face* face_ = nullptr; ///< The last whose tone was asked for.
    double cosine_ = 0;          ///< At its first corner.
    Vec2 gradient_{0};
};

} // namespace hachure::hidden_lines
