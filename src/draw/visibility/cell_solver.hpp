#pragma once

#include "draw/visibility/far_side.hpp"
#include "draw/visibility/visibility.hpp"
#include "draw/visibility/weiler_atherton.hpp"

namespace hachure::hidden_lines {

/// What was found in one part of the picture.
struct Findings {
    std::vector<Cell> cells;
    std::vector<std::pair<Index, Index>> uncut;  ///< A face, and a cell that hides nothing of it.
    std::vector<std::pair<Index, Index>> pieces; ///< A face, and how many of `sides` it takes.
    Buffer<Side> sides;
    std::vector<Segment> contacts;
    std::vector<Contact> undecided;

    void add(Index face, Convex piece) {
        if (piece.empty()) return;
        pieces.emplace_back(face, piece.size());
        sides.append_range(piece);
    }
};

/// No cut separates faces that all cross each other, so dividing gives up after some that did not
/// halve the list.
struct Patience {
    std::size_t lastCount = ~std::size_t{0};
    int wastedCuts = 0;

    [[nodiscard]] bool spent() const { return wastedCuts > 12; }
};

struct Division {
    std::array<Cell, 2> halves;
    bool alongSide = false;

    [[nodiscard]] Patience after(Patience before, std::size_t count,
                                 std::size_t inBothHalves) const;
};

Division divisionOf(const Faces& faces, std::span<const Entry> entries, const Cell& cell,
                    Patience patience);

/// Solves cells on one thread, and marks the faces that they hide something of in `result`.
class CellSolver {
public:
    CellSolver(Visibility& result, const Progress& progress)
        : faces_(result.faces), partlyHidden_(result.partlyHidden), farSide_(faces_),
          solver_(faces_, progress) {}

    /// Drops what a cover hides. Returns what remains, or nothing if the cell is done.
    std::span<Entry> trySolving(std::span<Entry> entries, const Cell& cell, Patience patience);

    void divide(std::span<const Entry> entries, const Cell& cell, Patience patience,
                std::size_t depth = 0);

    Findings findings;

private:
    std::span<Entry> withoutHidden(std::span<Entry> entries, auto hidden);
    void markHidden(Index face);
    void keepUncut(const Entry& entry, const Cell& cell);
    void solveLeaf(std::span<Entry> entries, const Cell& cell);

    const Faces& faces_;
    Buffer<std::uint8_t>& partlyHidden_;
    FarSide farSide_;
    WeilerAtherton solver_;
    std::vector<Buffer<Entry>> lists_;
};

} // namespace hachure::hidden_lines
