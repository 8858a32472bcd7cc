#include "draw/visibility/visibility.hpp"

#include "base/parallel.hpp"
#include "draw/visibility/cell_solver.hpp"
#include "draw/visibility/tiling.hpp"

#include <atomic>
#include <numeric>
#include <utility>

namespace hachure::hidden_lines {
namespace {

constexpr std::size_t taskFaces = 1024;

struct Search {
    Visibility& result;
    Progress& progress;
    std::atomic<double> done;

    /// The findings are in an order that does not depend on the threads.
    std::vector<Findings> run(const Tiling& tiling, double share) {
        const std::size_t taskSize = std::max(taskFaces / 2, tiling.faces.size() / 256);
        std::vector<Index> firsts{0};
        for (Index tile = 1; tile <= tiling.size(); ++tile) {
            if (tile == tiling.size() ||
                tiling.starts[tile] - tiling.starts[firsts.back()] >= taskSize)
                firsts.push_back(tile);
        }
        const double perFace = share / static_cast<double>(tiling.faces.size() + 1);
        return gatherEach<Findings>(
            firsts.size() - 1, 1, [&](Index i, std::vector<Findings>& found) {
                CellSolver task(result, progress);
                Buffer<Entry> list;
                double solved = 0;
                for (Index tile = firsts[i]; tile < firsts[i + 1]; ++tile) {
                    const Cell cell{tiling.boxOf(tile)};
                    const double part = perFace * static_cast<double>(tiling.facesOf(tile).size());
                    listEntries(result.faces, tiling.facesOf(tile), cell.box, list);
                    if (list.size() > taskFaces) {
                        found.append_range(run(std::exchange(list, {}), cell, {}, part) |
                                           std::views::as_rvalue);
                    } else if (!list.empty()) {
                        task.divide(task.trySolving(list, cell, {}), cell, {});
                        solved += part;
                    }
                }
                progress.report(done += solved);
                found.push_back(std::move(task.findings));
            });
    }

    /// For a cell with enough faces to share among the threads.
    std::vector<Findings> run(Buffer<Entry> list, const Cell& cell, Patience patience,
                              double share) {
        CellSolver task(result, progress);
        const std::span<const Entry> entries = task.trySolving(list, cell, patience);
        std::array<std::vector<Findings>, 2> found;
        if (entries.size() <= taskFaces) {
            task.divide(entries, cell, patience);
            progress.report(done += share);
            found[0].push_back(std::move(task.findings));
            return std::move(found[0]);
        }
        const Division division = divisionOf(result.faces, entries, cell, patience);
        const std::array<Cell, 2>& halves = division.halves;
        std::array<Buffer<Entry>, 2> lists;
        parallelFor(2, [&](int half) {
            lists[half].resize(entries.size());
            lists[half].resize(
                narrow(result.faces, entries, cell.box, halves[half], lists[half].data()));
        });
        const std::size_t total = lists[0].size() + lists[1].size();
        patience = division.after(patience, entries.size(), total);
        list = Buffer<Entry>();
        parallelFor(2, [&](int half) {
            const double part = static_cast<double>(lists[half].size()) / (total + 1.0);
            found[half] = run(std::move(lists[half]), halves[half], patience, share * part);
        });
        found[0].append_range(found[1] | std::views::as_rvalue);
        return std::move(found[0]);
    }
};

/// Only now is it known which uncut faces are hidden in some other cell, and so need pieces.
void shapeUncut(Findings& findings, const Visibility& result) {
    Cutter cutter;
    for (const auto& [face, cell] : std::exchange(findings.uncut, {})) {
        if (result.whole(face)) continue;
        cutter.clear();
        findings.add(face,
                     cutter[findings.cells[cell].clip(cutter, result.faces.all[face].sides())]);
    }
}

void gather(std::span<Findings> found, Visibility& result) {
    std::vector<Index>& starts = result.firstPiece;
    starts.assign(result.faces.all.size() + 2, 0);
    for (const Findings& findings : found) {
        for (const auto& piece : findings.pieces) ++starts[piece.first + 2];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    result.pieces.resize(starts.back());
    for (Findings& findings : found) {
        const Side* next = result.sides.emplace_back(std::move(findings.sides)).data();
        for (const auto& [face, count] : findings.pieces) {
            result.pieces[starts[face + 1]++] = {next, count};
            next += count;
        }
        result.contacts.append_range(findings.contacts);
    }
    starts.pop_back();
}

void decideContacts(std::span<const Findings> found, Visibility& result) {
    std::vector<Segment> segments;
    std::vector<const Face*> faces; // Two for each segment.
    for (const Findings& findings : found) {
        for (const Contact& contact : findings.undecided) {
            segments.push_back(contact.segment);
            for (const Index face : contact.faces) faces.push_back(&result.faces.all[face]);
        }
    }
    ContactSight sight;
    for (Index i = 0; i < segments.size(); ++i) {
        sight.start(segments[i]);
        for (int which = 0; which < 2; ++which) {
            const auto addPieces = [&](Index place) {
                result.forEachPiece(faces[place] - result.faces.all.data(),
                                    [&](Convex piece) { sight.add(which, piece); });
            };
            const Index own = 2 * i + which;
            const Index neighbour = neighbourAlong(segments[i], faces, own);
            addPieces(own);
            if (neighbour != own) addPieces(neighbour);
        }
        sight.collect(result.contacts);
    }
}

} // namespace

Visibility findVisible(Faces faces, Progress& progress, Interval share) {
    Visibility result{.faces = std::move(faces)};
    Tiling tiling = tilingOf(result.faces);
    result.partlyHidden = std::move(tiling.cropped);
    Search search{result, progress, share.begin};
    std::vector<Findings> found = search.run(tiling, share.end - share.begin);
    parallelFor(static_cast<int>(found.size()), [&](int i) { shapeUncut(found[i], result); });
    gather(found, result);
    decideContacts(found, result);
    return result;
}

} // namespace hachure::hidden_lines
