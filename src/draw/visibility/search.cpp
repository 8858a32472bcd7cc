#include "draw/visibility/search.hpp"

#include "draw/visibility/tile_grid.hpp"

#include <atomic>

namespace hachure::hidden_lines {
namespace {

constexpr std::size_t taskFaces = 1024;

/// Where each run of tiles that is worth a task begins, with one more at the end.
std::vector<Index> tasksOf(const TileGrid& tileGrid) {
    const std::size_t enough = std::max(taskFaces / 2, tileGrid.faces.size() / 256);
    std::vector<Index> firsts{0};
    for (Index tile = 1; tile < tileGrid.size(); ++tile) {
        if (tileGrid.starts[tile] - tileGrid.starts[firsts.back()] >= enough)
            firsts.push_back(tile);
    }
    firsts.push_back(tileGrid.size());
    return firsts;
}

struct Search {
    Visibility& result;
    Progress& progress;
    std::atomic<double> done;

    void solveTiles(const TileGrid& tileGrid, Index begin, Index end, double sharePerFace,
                    std::vector<Findings>& found) {
        CellSolver task(result, progress);
        Buffer<Entry> list;
        double solved = 0;
        for (Index tile = begin; tile < end; ++tile) {
            const Cell cell{tileGrid.boxOf(tile)};
            const double share = sharePerFace * static_cast<double>(tileGrid.facesOf(tile).size());
            listEntries(result.faces, tileGrid.facesOf(tile), cell.box, list);
            if (list.size() > taskFaces) {
                solveCrowded(std::exchange(list, {}), cell, {}, share, found);
            } else if (!list.empty()) {
                task.divide(task.trySolving(list, cell, {}), cell, {});
                solved += share;
            }
        }
        progress.report(done += solved);
        found.push_back(std::move(task.findings));
    }

    /// Halves a cell on all threads, until its parts are small enough for one.
    void solveCrowded(Buffer<Entry> list, const Cell& cell, Patience patience, double share,
                      std::vector<Findings>& found) {
        CellSolver task(result, progress);
        const std::span<const Entry> entries = task.trySolving(list, cell, patience);
        if (entries.size() <= taskFaces) {
            task.divide(entries, cell, patience);
            progress.report(done += share);
            found.push_back(std::move(task.findings));
            return;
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
        const auto solveHalf = [&](Index half, std::vector<Findings>& own) {
            const double part = static_cast<double>(lists[half].size()) / (total + 1.0);
            solveCrowded(std::move(lists[half]), halves[half], patience, share * part, own);
        };
        found.append_range(gatherEach<Findings>(2, 1, solveHalf) | std::views::as_rvalue);
    }
};

} // namespace

std::vector<Findings> searchCells(Visibility& result, Progress& progress, Interval share) {
    TileGrid tileGrid = tileGridOf(result.faces);
    result.partlyHidden = std::move(tileGrid.cropped);
    const std::vector<Index> firsts = tasksOf(tileGrid);
    const double sharePerFace =
        (share.end - share.begin) / static_cast<double>(tileGrid.faces.size() + 1);
    Search search{result, progress, share.begin};
    return gatherEach<Findings>(firsts.size() - 1, 1, [&](Index task, auto& found) {
        search.solveTiles(tileGrid, firsts[task], firsts[task + 1], sharePerFace, found);
    });
}

} // namespace hachure::hidden_lines
