#include "draw/visibility/visibility.hpp"

#include "draw/visibility/search.hpp"

#include <numeric>
#include <utility>

namespace hachure::hidden_lines {
namespace {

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
    std::vector<Findings> found = searchCells(result, progress, share);
    parallelFor(static_cast<int>(found.size()), [&](int i) { shapeUncut(found[i], result); });
    gather(found, result);
    decideContacts(found, result);
    return result;
}

} // namespace hachure::hidden_lines
