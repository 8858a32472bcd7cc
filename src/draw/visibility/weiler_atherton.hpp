#pragma once

#include "base/function_ref.hpp"
#include "base/progress.hpp"
#include "draw/visibility/contact.hpp"
#include "draw/visibility/stacking.hpp"

namespace hachure::hidden_lines {

/// A convex part of one face.
struct Piece {
    Index slot;      ///< The face's place in the sorted list.
    bool cut;        ///< If not, it is all that the cell holds of the face.
    Outline outline; ///< Left empty until it is needed, unless the piece is cut.
    Rect box;
};

/// What one clip polygon did to the list.
struct Round {
    int depth; ///< Of the recursion.
    std::span<const Piece> clip;
    std::span<const Piece> outside;   ///< Nearest last.
    std::span<const Piece> discarded; ///< Inside, and behind the clip polygon.
    std::span<const Piece> inFront; ///< Inside too. If there are none, the clip polygon is visible.
};

/// Weiler and Atherton's hidden surface algorithm, for one cell of the picture at a time.
class WeilerAtherton {
public:
    using Observer = FunctionRef<void(const Round&)>;

    WeilerAtherton(const Faces& faces, const Progress& progress)
        : all_(faces), progress_(progress) {}

    /// `entries` are sorted by their nearest depth and must outlast the results. Neighbours in the
    /// list with the same entry in `polygons` do not overlap and clip together, as one polygon that
    /// may be concave or have holes; without `polygons` each face is one.
    void solve(const Cell& cell, std::span<const Entry> entries,
               std::span<const Index> polygons = {}, const Observer* observer = nullptr);

    /// They share no area, and cover all that the faces cover.
    [[nodiscard]] std::span<const Piece> visible() const { return visible_; }
    [[nodiscard]] bool partlyHidden(Index slot) const { return partlyHidden_[slot] != 0; }
    Convex outlineOf(Piece piece);

    /// Appends the visible lines along which faces pierce or touch each other. Those along the
    /// border of an oblique cell depend on the next cell too, and are left `undecided`.
    void collectContacts(std::vector<Segment>& segments, std::vector<Contact>& undecided);

private:
    struct Level {
        std::vector<Piece> list; ///< Nearest last.
        Index beaten;            ///< The polygon that all the others are known to be in front of.
    };

    [[nodiscard]] Index polygonOf(const Piece& piece) const {
        return polygons_.empty() ? piece.slot : polygons_[piece.slot];
    }
    void startList(bool withShortcuts);
    [[nodiscard]] bool knownInFront(Index slot, Index other) const;
    void shape(Piece& piece);
    [[nodiscard]] Piece cutPiece(Index slot, Outline outline) const;
    void clipWithAll(int depth);
    void clipList(const Piece& clip, Level& level);
    void sortInside(const Piece& clip, Index slot, Outline inside, bool beaten);

    const Faces& all_;
    const Progress& progress_;
    Cell cell_;
    std::span<const Entry> entries_;
    std::vector<const Face*> faces_;
    std::span<const Index> polygons_;
    Cutter cutter_;
    Overlaps overlaps_;
    Stacking stacking_;
    bool stacked_ = false; ///< `stacking_` is for this cell.
    std::vector<Level> levels_;
    std::vector<Piece> clip_;
    std::vector<Piece> discarded_;
    std::vector<Piece> inFront_;
    std::vector<Piece> visible_;
    std::vector<Line> clipLines_;
    std::vector<Outline> outside_;
    std::vector<Contact> contacts_; ///< Between slots.
    ContactSight contactSight_;
    std::vector<std::uint8_t> partlyHidden_;
};

} // namespace hachure::hidden_lines
