#pragma once

#include "base/progress.hpp"
#include "draw/visibility/faces.hpp"

namespace hachure::hidden_lines {

/// What is in sight of each face, as convex pieces that share no area.
struct Visibility {
    Faces faces;
    Buffer<std::uint8_t> partlyHidden; ///< For each face. If not, it is its own only piece.
    std::vector<Index> firstPiece;     ///< For each face, with one more at the end.
    std::vector<Convex> pieces;
    std::vector<Buffer<Side>> sides; ///< What the pieces point to.
    std::vector<Segment> contacts;   ///< Where visible faces pierce or touch each other.

    [[nodiscard]] bool whole(Index face) const { return partlyHidden[face] == 0; }
    [[nodiscard]] bool seen(Index face) const { return whole(face) || !piecesOf(face).empty(); }

    /// Of a face that is not whole.
    [[nodiscard]] std::span<const Convex> piecesOf(Index face) const {
        return std::span(pieces).subspan(firstPiece[face], firstPiece[face + 1] - firstPiece[face]);
    }

    void forEachPiece(Index face, auto visit) const {
        if (whole(face)) visit(Convex(faces.all[face].sides()));
        for (const Convex piece : piecesOf(face)) visit(piece);
    }
};

/// Divides the picture until a cell is covered by one sheet or holds few faces, and solves those
/// cells in parallel. Reports progress from `share.begin` to `share.end`.
Visibility findVisible(Faces faces, Progress& progress, Interval share = {});

} // namespace hachure::hidden_lines
