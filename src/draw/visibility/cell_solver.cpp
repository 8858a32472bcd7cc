#include "draw/visibility/cell_solver.hpp"

#include "draw/visibility/cover.hpp"
#include "draw/visibility/division.hpp"

#include <atomic>

namespace hachure::hidden_lines {
namespace {

constexpr std::size_t leafFaces = Overlaps::exactCount;

/// In a pile of many layers, each face cuts all the others.
constexpr int pileLayers = 12;
constexpr std::size_t pileFaces = 16;

/// Fewer long faces than this are mostly parted by a few more rectangles.
constexpr std::size_t obliqueFaces = 192;

/// A cover of more faces is rare, and is found in the halves too, where threads share the search.
constexpr std::size_t coverFaces = 16'384;

} // namespace

Patience Division::after(Patience before, std::size_t count, std::size_t inBothHalves) const {
    if (count <= before.lastCount / 2) return {count, 0};
    const bool wasted = !alongSide && 5 * inBothHalves > 7 * count;
    return {before.lastCount, before.wastedCuts + (wasted ? 1 : 0)};
}

Division divisionOf(const Faces& faces, std::span<const Entry> entries, const Cell& cell,
                    Patience patience) {
    const auto addSides = [&](std::size_t i, std::vector<CellSide>& sides) {
        const std::array<Side, 3> own = faces.all[entries[i].face].sides();
        for (int side = 0; side < 3; ++side)
            sides.push_back({own[side].line, segmentOf(own, side)});
    };
    const bool worthTrying =
        cell.oblique() || entries.size() >= obliqueFaces || patience.wastedCuts > 2;
    if (worthTrying &&
        manyStraddle(cell, entries.size(), [&](std::size_t i) { return entries[i].box; })) {
        if (const auto cut = obliqueCut(cell, entries.size(), addSides))
            return {cell.halves(*cut), true};
    }
    return {cell.halves()};
}

std::span<Entry> CellSolver::withoutHidden(std::span<Entry> entries, auto hidden) {
    const auto dropped = std::ranges::remove_if(entries, [&](const Entry& entry) {
        if (!hidden(entry)) return false;
        markHidden(entry.face);
        return true;
    });
    return entries.first(entries.size() - dropped.size());
}

std::span<Entry> CellSolver::trySolving(std::span<Entry> entries, const Cell& cell,
                                        Patience patience) {
    const bool tiny = std::max(cell.box.size().x, cell.box.size().y) < 256;
    if (entries.size() > coverFaces && patience.wastedCuts == 0 && !cell.oblique() && !tiny)
        return entries;
    const Cover cover = findCover(faces_, entries, cell);
    std::size_t filling = 0; // No cut will separate these.
    if (std::isfinite(cover.depth)) {
        entries =
            withoutHidden(entries, [&](const Entry& e) { return cover.hides(faces_, e, cell); });
        filling = std::ranges::count(entries, true, &Entry::fills);
    }
    if (!cover.settled && farSide_.isHidden(entries, cell))
        entries = withoutHidden(entries, [&](const Entry& e) { return farSide_.holds(e); });
    const std::size_t few =
        cover.layers > pileLayers ? pileFaces : leafFaces - std::min(filling, pileFaces);
    if (cover.settled) {
        for (const Entry& entry : entries) keepUncut(entry, cell);
    } else if (entries.size() - filling <= few || patience.spent() || tiny) {
        solveLeaf(entries, cell);
    } else {
        return entries;
    }
    findings.cells.push_back(cell);
    return {};
}

void CellSolver::divide(std::span<const Entry> entries, const Cell& cell, Patience patience,
                        std::size_t depth) {
    if (entries.empty()) return;
    if (depth == lists_.size()) lists_.emplace_back();
    if (lists_[depth].size() < 2 * entries.size()) lists_[depth].resize(2 * entries.size());
    const Division division = divisionOf(faces_, entries, cell, patience);
    const std::array<Cell, 2>& halves = division.halves;
    const std::span<Entry> room = lists_[depth];
    const std::size_t first = narrow(faces_, entries, cell.box, halves[0], room.data());
    const std::size_t second = narrow(faces_, entries, cell.box, halves[1], room.data() + first);
    patience = division.after(patience, entries.size(), first + second);
    divide(trySolving(room.first(first), halves[0], patience), halves[0], patience, depth + 1);
    divide(trySolving(room.subspan(first, second), halves[1], patience), halves[1], patience,
           depth + 1);
}

void CellSolver::markHidden(Index face) {
    std::atomic_ref(partlyHidden_[face]).store(1, std::memory_order_relaxed);
}

/// The cell joins the findings once it is done.
void CellSolver::keepUncut(const Entry& entry, const Cell& cell) {
    if (!cell.holds(entry.box)) findings.uncut.emplace_back(entry.face, findings.cells.size());
}

void CellSolver::solveLeaf(std::span<Entry> entries, const Cell& cell) {
    std::ranges::sort(entries, [](const Entry& a, const Entry& b) {
        return a.nearest != b.nearest ? a.nearest < b.nearest : a.face > b.face;
    });
    solver_.solve(cell, entries);
    for (Index slot = 0; slot < entries.size(); ++slot) {
        if (solver_.partlyHidden(slot)) {
            markHidden(entries[slot].face);
        } else {
            keepUncut(entries[slot], cell);
        }
    }
    for (const Piece& piece : solver_.visible()) {
        if (!solver_.partlyHidden(piece.slot)) continue;
        findings.add(entries[piece.slot].face, solver_.outlineOf(piece));
    }
    solver_.collectContacts(findings.contacts, findings.undecided);
}

} // namespace hachure::hidden_lines
