#include "document/planting.hpp"

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "fill/lattice.hpp"

#include <atomic>
#include <bit>
#include <ranges>

namespace hachure {

double fittingTreeHeight(const Shape& shape, const Sheet& sheet) {
    const Vec2 spacing = shape.style.spacing * sheet.pixelSize();
    return 1.7 * std::min(spacing.x, spacing.y);
}

std::vector<Vec2> treePoints(const Shape& shape, const Sheet& sheet) {
    const FillStyle& style = shape.style;
    return latticePoints(shape.contours->rings, style.rule, sheetLattice(style, sheet), sheet.world,
                         style.edge);
}

Planting::Planting(const Forest& forest, const Shape& shape, const Sheet& sheet,
                   std::span<const Vec2> points)
    : forest_(forest), shape_(shape), sheet_(sheet) {
    const FillStyle& style = shape.style;
    // A dab pays for each tree of the stands that it touches, and a little for every other stand.
    const double treesAlong = std::max(16.0, 1.2 * std::pow(points.size(), 0.25));
    const double side = treesAlong * std::max({style.spacing.x, style.spacing.y, 1.0});
    Grid<int> standAt(Int2(Vec2(sheet.pixels) / side) + 1, -1);
    for (const Vec2 point : points) {
        int& index = standAt[Int2(sheet.toPixels(point) / side)];
        if (index < 0) {
            index = static_cast<int>(stands_.size());
            stands_.emplace_back();
        }
        stands_[index].points.push_back(point);
        stands_[index].bounds.include(point);
    }
}

bool Planting::isOf(const Forest& forest, const Shape& shape, const Sheet& sheet) const {
    const auto layout = [](const Shape& of) {
        const FillStyle& s = of.style;
        return std::tie(of.contours, s.rule, s.pattern, s.spacing, s.angle, s.edge, s.glyph,
                        s.glyphSize);
    };
    return forest == forest_ && layout(shape) == layout(shape_) && sheet == sheet_;
}

void Planting::unsettle(const Bounds2& part) {
    for (Stand& stand : stands_) {
        stand.settled &= glm::any(glm::greaterThan(glm::max(part.min, stand.bounds.min),
                                                   glm::min(part.max, stand.bounds.max)));
    }
}

bool Planting::settled() const { return std::ranges::all_of(stands_, &Stand::settled); }

bool Planting::settle(Ground ground, std::size_t mostTrees) {
    std::vector<Stand*> due;
    for (std::size_t trees = 0; Stand& stand : stands_) {
        if (stand.settled || trees >= mostTrees) continue;
        due.push_back(&stand);
        trees += stand.points.size();
    }
    std::atomic<bool> moved = false;
    parallelFor(static_cast<int>(due.size()), [&](int index) {
        if (settle(*due[index], ground)) moved = true;
    });
    return moved;
}

bool Planting::settle(Stand& stand, Ground ground) const {
    const double height = forest_.height.value_or(fittingTreeHeight(shape_, sheet_));
    std::array<std::vector<Transform>, std::tuple_size_v<TreeModels>> placements;
    for (const Vec2 point : stand.points) {
        const std::optional<double> z = ground(point);
        if (!z) continue;
        // A tree's look depends on its place alone, so it outlasts edits of the outline.
        Random random(std::bit_cast<std::uint64_t>(Vec2f(point)));
        const double size = height * (1 + forest_.variety * random.uniform(-0.6, 0.6));
        const double girth = size * (1 + forest_.variety * random.uniform(-0.3, 0.3));
        const double turn = random.uniform(0, 360);
        placements[modelFor(forest_.trees, random.bits())].push_back(
            {{girth, girth, size}, {0, 0, turn}, {point, *z}});
    }
    bool moved = false;
    for (auto&& [kept, found] : std::views::zip(stand.placements, placements)) {
        if (kept ? *kept == found : found.empty()) continue;
        kept = found.empty() ? nullptr
                             : std::make_shared<const std::vector<Transform>>(std::move(found));
        moved = true;
    }
    stand.settled = true;
    return moved;
}

Object Planting::object(const TreeModels& models) const {
    Group group;
    for (const Stand& stand : stands_) {
        for (std::size_t model = 0; model < models.size(); ++model) {
            if (stand.placements[model])
                group.objects.push_back(
                    {.geometry = Instances{models[model], stand.placements[model]}});
        }
    }
    return {.name = "Forest", .geometry = std::move(group)};
}

std::size_t Planting::treeCount() const {
    std::size_t count = 0;
    for (const Stand& stand : stands_) {
        for (const auto& placements : stand.placements)
            count += placements ? placements->size() : 0;
    }
    return count;
}

} // namespace hachure
