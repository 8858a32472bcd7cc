#include "draw/visibility/entries.hpp"

#include "draw/visibility/depth_order.hpp"

#include <cmath>

namespace hachure::hidden_lines {
namespace {

/// Rounds outward.
void setDepths(Entry& entry, const Face& face, double nearest, double farthest, bool perspective) {
    const double size = std::max(std::abs(nearest), std::abs(farthest));
    const double slack = depthSlack(face, size, perspective) + 0x1p-22 * size + 1e-37;
    const auto narrowed = [](double depth) {
        return static_cast<float>(std::clamp(depth, -1e37, 1e37));
    };
    entry.nearest = std::max(entry.nearest, narrowed(nearest - slack));
    entry.farthest = std::min(entry.farthest, narrowed(farthest + slack));
}

/// Looks at the face itself, where its box says too little. Returns whether it is in the cell.
bool tighten(Entry& entry, const Face& face, Rect cell, bool perspective) {
    const Rect part = intersection(entry.box, cell);
    const Int2 size = part.max - part.min;
    entry.open = false;
    entry.fills = part == cell;
    for (int side = 0; side < 3; ++side) {
        const Line line = face.line(side);
        const std::int64_t alongX = std::int64_t{line.a} * size.x;
        const std::int64_t alongY = std::int64_t{line.b} * size.y;
        const std::int64_t least = line.at(part.min) + std::min<std::int64_t>(alongX, 0) +
                                   std::min<std::int64_t>(alongY, 0);
        if (least + std::abs(alongX) + std::abs(alongY) <= 0) return false;
        if (least < 0) entry.fills = false;
        if (least <= 0 && (face.open >> side & 1) != 0) entry.open = true;
    }
    entry.bare &= entry.open;
    const double middle = face.depthAt(Vec2(part.min) + Vec2(size) / 2.0);
    const double spread = glm::dot(glm::abs(face.gradient), Vec2(size) / 2.0);
    setDepths(entry, face, middle - spread, middle + spread, perspective);
    return true;
}

/// The same for an oblique cell. Convex polygons that share no area have a side between them.
bool tighten(Entry& entry, const Face& face, Convex cell, bool perspective) {
    std::int64_t anyOutside = 0;
    for (const Side& side : cell) {
        const std::int64_t a = side.line.at(face.corners[0]);
        const std::int64_t b = side.line.at(face.corners[1]);
        const std::int64_t c = side.line.at(face.corners[2]);
        if (std::max(a, std::max(b, c)) <= 0) return false;
        anyOutside |= a | b | c;
    }
    if (anyOutside >= 0) return true; // The cell cuts nothing off it.
    entry.open = false;
    entry.fills = true;
    for (int side = 0; side < 3; ++side) {
        const Spread spread = spreadOf(cell, face.line(side));
        if (!spread.inside) return false;
        if (spread.outside) entry.fills = false;
        if (spread.outside && (face.open >> side & 1) != 0) entry.open = true;
    }
    const auto [nearest, farthest] = std::ranges::minmax(
        cell | std::views::transform([&](const Side& side) { return face.depthAt(side.from); }));
    setDepths(entry, face, nearest, farthest, perspective);
    return true;
}

} // namespace

Entry entryOf(const Faces& faces, Index index) {
    const Face& face = faces.all[index];
    Entry entry{face.box(),     -endlessDepth, endlessDepth, index,
                face.open != 0, face.bare,     face.back,    false};
    const auto [nearest, farthest] =
        std::minmax({face.depth, face.depthAt(face.corners[1]), face.depthAt(face.corners[2])});
    setDepths(entry, face, nearest, farthest, !faces.lens.view.orthographic);
    return entry;
}

void listEntries(const Faces& faces, std::span<const Index> chosen, Rect cell,
                 Buffer<Entry>& list) {
    const bool perspective = !faces.lens.view.orthographic;
    const Int2 size = cell.size();
    list.resize(chosen.size());
    Entry* next = list.data();
    constexpr std::size_t ahead = 24;
    for (const Index face : chosen | std::views::take(ahead)) __builtin_prefetch(&faces.all[face]);
    for (std::size_t i = 0; i < chosen.size(); ++i) {
        __builtin_prefetch(&faces.all[chosen[std::min(i + ahead, chosen.size() - 1)]]);
        const Index face = chosen[i];
        *next = entryOf(faces, face);
        const Int2 own = next->box.max - next->box.min;
        const bool large = (own.x > size.x) | (own.y > size.y);
        if (!large || tighten(*next, faces.all[face], cell, perspective)) ++next;
    }
    list.resize(next - list.data());
}

std::size_t narrow(const Faces& faces, std::span<const Entry> entries, Rect cell, const Cell& half,
                   Entry* out) {
    const bool perspective = !faces.lens.view.orthographic;
    const Rect bounds = half.box;
    const Int2 large = half.oblique() ? Int2(0) : cell.size() / 4 * 3;
    std::size_t count = 0;
    for (const Entry& entry : entries) {
        const Rect box = entry.box;
        bool kept = overlap(box, bounds);
        out[count] = entry;
        if (kept & ((box.max.x - box.min.x > large.x) | (box.max.y - box.min.y > large.y))) {
            const Face& face = faces.all[entry.face];
            kept = half.oblique() ? tighten(out[count], face, half.outline, perspective)
                                  : tighten(out[count], face, bounds, perspective);
        }
        count += kept ? 1 : 0;
    }
    return count;
}

} // namespace hachure::hidden_lines
