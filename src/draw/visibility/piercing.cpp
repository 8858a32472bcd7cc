#include "draw/visibility/piercing.hpp"

#include "base/error.hpp"
#include "base/limits.hpp"
#include "draw/visibility/depth_order.hpp"
#include "draw/visibility/near_pairs.hpp"
#include "draw/visibility/tiling.hpp"

#include <atomic>

namespace hachure::hidden_lines {
namespace {

/// Finds the contacts of one tile at a time.
class Piercer {
public:
    Piercer(const Model& model, const Faces& faces) : model_(model), faces_(faces) {}

    /// Calls `pause` now and then, with the contacts that were added since the last time.
    void search(std::span<const Index> listed, Rect tile, FunctionRef<void(std::size_t)> pause) {
        constexpr std::size_t chunk = 4096;
        if (listed.empty() || partOf(listed.front()) == partOf(listed.back())) return;
        entries_.clear();
        for (const Index face : listed) {
            if (!model_.parts[partOf(face)].shadowsOnly) entries_.push_back(entryOf(faces_, face));
        }
        const std::vector all(std::from_range,
                              entries_ | std::views::transform([](const Entry& e) { return &e; }));
        for (std::size_t first = 0; first < all.size(); first += chunk) {
            const auto among = std::span(all).subspan(first, std::min(chunk, all.size() - first));
            near_.searchAmong(among);
            // The list is in the order of the parts, and each face looks among the earlier ones.
            for (std::size_t i = first + 1, earlier = 0; i < all.size(); ++i) {
                if (partOf(all[i]->face) != partOf(all[i - 1]->face))
                    earlier = std::min(i - first, among.size());
                if (earlier == 0) continue;
                const std::size_t before = contacts.size();
                near_.clear();
                near_.add(*all[i], 0, earlier);
                for (const Pair pair : near_.found()) compare(*among[pair.first], *all[i], tile);
                pause(contacts.size() - before);
            }
        }
    }

    std::vector<Segment> contacts;

private:
    [[nodiscard]] Index partOf(Index face) const {
        return model_.facets[faces_.all[face].facet].part;
    }

    /// Of the tiles that list both faces, the south-western one does it.
    void compare(const Entry& first, const Entry& second, Rect tile) {
        const Rect frame = faces_.lens.frame;
        const Rect both = intersection(intersection(first.box, second.box), frame);
        if (both.empty() || !tile.contains(both.min)) return;
        const Face& face = faces_.all[first.face];
        const Face& other = faces_.all[second.face];
        const bool perspective = !faces_.lens.view.orthographic;
        if (behindThroughout(face.sides(), face, other, perspective) ||
            behindThroughout(other.sides(), other, face, perspective))
            return;
        cutter_.clear();
        Outline overlap = cutter_.clip(cutter_.add(face.sides()), frame);
        for (int side = 0; side < 3; ++side)
            overlap = cutter_.split(overlap, other.line(side)).inside;
        if (overlap.empty()) return;
        if (const auto contact = orderInDepth(cutter_, overlap, face, other, perspective).contact)
            contacts.push_back(*contact);
    }

    const Model& model_;
    const Faces& faces_;
    std::vector<Entry> entries_;
    NearPairs near_;
    Cutter cutter_;
};

} // namespace

std::vector<Segment> allContacts(const Model& model, const Faces& faces, const Progress& progress) {
    if (model.parts.size() < 2) return {};
    const Tiling tiling = tilingOf(faces);
    std::atomic<std::int64_t> total = 0;
    const auto pause = [&](std::size_t added) {
        progress.stopIfCancelled();
        if (added > 0 && (total += static_cast<std::int64_t>(added)) > limits::marks)
            fail("the hidden edges need more than the limit of {} strokes", limits::marks);
    };
    return gatherBlocks<Segment>(
        tiling.size(), 16, [&](Index begin, Index end, std::vector<Segment>& found) {
            Piercer piercer(model, faces);
            for (Index tile = begin; tile < end; ++tile)
                piercer.search(tiling.facesOf(tile), tiling.boxOf(tile), pause);
            found = std::move(piercer.contacts);
        });
}

} // namespace hachure::hidden_lines
