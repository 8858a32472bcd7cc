#pragma once

#include "base/function_ref.hpp"
#include "document/trees.hpp"
#include "fill/shape.hpp"
#include "terrain/terrain.hpp"

namespace hachure {

/// The height of trees that just fill the pattern of `shape`.
double fittingTreeHeight(const Shape& shape, const Sheet& sheet);

/// The points of its pattern. Throws Error past the limit on marks.
std::vector<Vec2> treePoints(const Shape& shape, const Sheet& sheet);

/// A forest's trees, in stands of hundreds, so that sculpting moves only those near it.
class Planting {
public:
    /// The world z of the ground at a point, or nothing where no tree grows.
    using Ground = FunctionRef<std::optional<double>(Vec2 point)>;

    /// It has no trees until settle().
    Planting(const Forest& forest, const Shape& shape, const Sheet& sheet,
             std::span<const Vec2> points);

    /// A shape's name and colours do not count.
    [[nodiscard]] bool isOf(const Forest& forest, const Shape& shape, const Sheet& sheet) const;

    /// The ground has changed in this part of the world.
    void unsettle(const Bounds2& part);

    /// Stands about `mostTrees` of the trees that wait for it, and returns whether any moved.
    bool settle(Ground ground, std::size_t mostTrees);
    [[nodiscard]] bool settled() const;

    [[nodiscard]] Object object(const TreeModels& models) const;
    [[nodiscard]] std::size_t treeCount() const;

private:
    struct Stand {
        Bounds2 bounds;
        std::vector<Vec2> points;
        std::array<std::shared_ptr<const std::vector<Transform>>, std::tuple_size_v<TreeModels>>
            placements;
        bool settled = false;
    };

    bool settle(Stand& stand, Ground ground) const;

    Forest forest_;
    Shape shape_;
    Sheet sheet_;
    std::vector<Stand> stands_;
};

} // namespace hachure
