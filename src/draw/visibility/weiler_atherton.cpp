#include "draw/visibility/weiler_atherton.hpp"

#include "draw/visibility/depth_order.hpp"
#include "draw/visibility/sheets.hpp"

namespace hachure::hidden_lines {

// Each level of the recursion has lost the polygon that was beaten one level up, so it ends. The
// levels are a stack of our own, because a pile of faces in the wrong order can make it deep.
void WeilerAtherton::solve(const Cell& cell, std::span<const Entry> entries,
                           std::span<const Index> polygons, const Observer* observer) {
    cell_ = cell;
    entries_ = entries;
    polygons_ = polygons;
    cutter_.clear();
    visible_.clear();
    contacts_.clear();
    partlyHidden_.assign(entries.size(), 0);
    faces_.clear();
    for (const Entry& entry : entries) faces_.push_back(&all_.all[entry.face]);
    overlaps_.find(faces_);
    startList(observer == nullptr);

    for (int depth = 0; depth >= 0;) {
        std::vector<Piece>& list = levels_[depth].list;
        if (list.empty()) {
            --depth;
            continue;
        }
        progress_.stopIfCancelled();
        clip_.clear();
        discarded_.clear();
        inFront_.clear();
        const Index polygon = polygonOf(list.back());
        for (; !list.empty() && polygonOf(list.back()) == polygon; list.pop_back()) {
            clip_.push_back(list.back());
        }
        clipWithAll(depth);
        if (observer != nullptr) (*observer)({depth, clip_, list, discarded_, inFront_});

        if (inFront_.empty()) {
            visible_.append_range(clip_);
            continue;
        }
        if (++depth == std::ssize(levels_)) levels_.emplace_back();
        std::ranges::sort(inFront_, std::greater{},
                          [](const Piece& p) { return std::pair(p.slot, p.outline.first); });
        levels_[depth].list.assign_range(clip_);
        levels_[depth].list.append_range(inFront_);
        levels_[depth].beaten = polygon;
    }
}

/// The shortcuts settle faces that are plainly hidden or plainly visible, and list the rest so that
/// none comes before one that is known to be in front of it.
void WeilerAtherton::startList(bool withShortcuts) {
    const auto count = static_cast<Index>(entries_.size());
    const auto uncut = [&](Index slot) {
        return Piece{slot, false, {}, intersection(entries_[slot].box, cell_.box)};
    };
    if (levels_.empty()) levels_.push_back({{}, none});
    std::vector<Piece>& list = levels_[0].list;
    stacked_ = withShortcuts && count <= Overlaps::exactCount;
    if (!stacked_) {
        for (Index slot = count; slot-- > 0;)
            (withShortcuts && overlaps_.of(slot) == 0 ? visible_ : list).push_back(uncut(slot));
        return;
    }
    stacking_.find(entries_, faces_, overlaps_, !all_.lens.view.orthographic);
    const Slots hidden = hiddenBySheets(cell_, entries_, faces_, stacking_, cutter_);
    Slots waiting = 0;
    for (Index slot = 0; slot < count; ++slot) {
        if ((hidden & only(slot)) != 0) {
            partlyHidden_[slot] = 1;
        } else if ((overlaps_.of(slot) & ~hidden) == 0) {
            visible_.push_back(uncut(slot));
        } else {
            waiting |= only(slot);
        }
    }
    while (waiting != 0) {
        Slots rest = waiting;
        while (rest != 0 && (stacking_.inFrontOf(firstOf(rest)) & waiting) != 0) rest &= rest - 1;
        const Index next = firstOf(rest != 0 ? rest : waiting);
        list.push_back(uncut(next));
        waiting &= ~only(next);
    }
    std::ranges::reverse(list);
}

bool WeilerAtherton::knownInFront(Index slot, Index other) const {
    if (stacked_) return (stacking_.inFrontOf(other) & only(slot)) != 0;
    return entries_[slot].farthest < entries_[other].nearest;
}

void WeilerAtherton::shape(Piece& piece) {
    if (!piece.outline.empty()) return;
    piece.outline = cell_.clip(cutter_, faces_[piece.slot]->sides());
}

Convex WeilerAtherton::outlineOf(Piece piece) {
    shape(piece);
    return cutter_[piece.outline];
}

Piece WeilerAtherton::cutPiece(Index slot, Outline outline) const {
    return {slot, true, outline, boxOf(cutter_[outline])};
}

/// At the top level, whatever was cut from a face was cut from all the others too. Its own three
/// sides then do what those of all its pieces would, and cut less.
void WeilerAtherton::clipWithAll(int depth) {
    for (std::size_t i = 0; i < clip_.size();) {
        Piece clip = clip_[i];
        for (++i; depth == 0 && i < clip_.size() && clip_[i].slot == clip.slot; ++i)
            clip.box = {glm::min(clip.box.min, clip_[i].box.min),
                        glm::max(clip.box.max, clip_[i].box.max)};
        clip.cut &= depth > 0;
        clipList(clip, levels_[depth]);
    }
}

/// Leaves the outside list in `level`, and the inside list in `discarded_` and `inFront_`.
void WeilerAtherton::clipList(const Piece& clip, Level& level) {
    clipLines_.clear();
    if (clip.cut) {
        for (const Side& side : cutter_[clip.outline]) clipLines_.push_back(side.line);
    } else {
        // An open side first, which leaves what shows beyond it in one piece.
        const Face& face = *faces_[clip.slot];
        const int first = std::countr_zero(face.open | 4U);
        for (const int side : {first, nextCorner(first), previousCorner(first)})
            clipLines_.push_back(face.line(side));
    }

    std::vector<Piece>& list = level.list;
    for (auto i = std::ssize(list); i-- > 0;) {
        Piece& piece = list[i];
        const bool facesOverlap = overlaps_.between(clip.slot, piece.slot);
        const bool boxesOverlap = overlap(clip.box, piece.box);
        if (!(facesOverlap & boxesOverlap)) continue;
        shape(piece);
        if (piece.outline.empty()) { // Only its box reaches into the cell.
            list.erase(list.begin() + i);
            continue;
        }
        outside_.clear();
        const Outline inside = cutter_.clip(piece.outline, clipLines_, outside_);
        if (inside.empty()) continue;

        const Index slot = piece.slot;
        sortInside(clip, slot, inside, polygonOf(piece) == level.beaten);
        if (outside_.empty()) {
            list.erase(list.begin() + i);
            continue;
        }
        piece = cutPiece(slot, outside_[0]);
        for (std::size_t k = 1; k < outside_.size(); ++k) {
            list.insert(list.begin() + i, cutPiece(slot, outside_[k]));
        }
    }
}

void WeilerAtherton::sortInside(const Piece& clip, Index slot, Outline inside, bool beaten) {
    const DepthOrder order = beaten || knownInFront(clip.slot, slot)
                                 ? DepthOrder{.behind = inside}
                                 : orderInDepth(cutter_, inside, *faces_[slot], *faces_[clip.slot],
                                                !all_.lens.view.orthographic);
    if (!order.inFront.empty()) inFront_.push_back(cutPiece(slot, order.inFront));
    if (!order.behind.empty()) {
        discarded_.push_back({slot, true, order.behind, {}});
        partlyHidden_[slot] = 1;
    }
    if (order.contact) contacts_.push_back({*order.contact, {slot, clip.slot}});
}

void WeilerAtherton::collectContacts(std::vector<Segment>& segments,
                                     std::vector<Contact>& undecided) {
    for (const auto& [segment, slots] : contacts_) {
        if (ContactSight::runsAlong(segment, cell_.outline)) {
            undecided.push_back({segment, {entries_[slots[0]].face, entries_[slots[1]].face}});
            continue;
        }
        contactSight_.start(segment);
        for (int which = 0; which < 2; ++which) {
            const Index neighbour = neighbourAlong(segment, faces_, slots[which]);
            for (Piece& piece : visible_) {
                if (piece.slot != slots[which] && piece.slot != neighbour) continue;
                shape(piece);
                contactSight_.add(which, cutter_[piece.outline]);
            }
        }
        contactSight_.collect(segments);
    }
}

} // namespace hachure::hidden_lines
