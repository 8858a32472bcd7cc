#pragma once

#include "document/document.hpp"
#include "document/planting.hpp"
#include "terrain/water.hpp"

namespace hachure {

/// A document's lakes and forests as they lie on its terrain. Kept from one change to the next, it
/// redoes only what the change touched.
class Scenery {
public:
    struct FilledLake {
        Lake lake;
        std::shared_ptr<const Water> water;
        Polygon surface;
    };

    /// These heights change in place before the next follow().
    void heightsChanged(Rect samples);

    /// Brings the lakes up to date, and finds the trees that must be stood on the ground anew. A
    /// forest past the limit stays bare, and is thrown as an Error once.
    void follow(const Document& document);

    /// Stands about this many of those. Until all stand, objects() has the forests
    /// as they were. Returns whether objects() has changed since the last call.
    bool settle(std::size_t mostTrees = std::numeric_limits<std::size_t>::max());
    [[nodiscard]] bool settled() const;

    /// In the order of the landscape's. A forest whose shape is gone has no planting.
    [[nodiscard]] const std::vector<FilledLake>& lakes() const { return lakes_; }
    [[nodiscard]] const std::vector<std::optional<Planting>>& forests() const { return forests_; }

    /// The sea, the lakes and the forests in the terrain's coordinates. Adds their materials to
    /// `scene`.
    [[nodiscard]] std::vector<Object> objects(Scene& scene) const;

private:
    void updateLakes(const std::vector<Lake>& wanted, bool otherTerrain);
    void updateForests(const Document& document);
    [[nodiscard]] std::optional<double> dryGround(Vec2 point) const;

    std::shared_ptr<const Terrain> terrain_;
    Rect unflooded_; ///< Changed samples that the lakes have not seen.
    Rect unsettled_; ///< Changed or newly wet or dry samples that the forests have not seen.
    bool changed_ = false;
    bool replanted_ = false; ///< Whether `woods_` is behind `forests_`.
    std::vector<FilledLake> lakes_;
    std::vector<std::optional<Planting>> forests_;
    std::vector<Object> woods_;
    TreeModels models_ = treeModels();
};

} // namespace hachure
