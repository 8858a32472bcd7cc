#pragma once

#include "base/progress.hpp"
#include "io/svg/items.hpp"

#include <vector>

namespace hachure::svg {

/// Goes through a document in painting order, following `use` and clip paths.
class Walker {
public:
    Walker(Source& source, Warn warn, Progress& progress)
        : source_(source), styles_(source), warn_(warn), progress_(progress) {}

    std::vector<Item> drawPage(Vec2 page);

    /// The element at hand, which after an Error is the one at fault.
    [[nodiscard]] Element place() const { return trail_.empty() ? source_.root() : trail_.back(); }

private:
    /// What an element inherits.
    struct Context {
        Affine toPage;
        Vec2 viewport{0};
        Paints paints;
        bool clipping = false; ///< Shapes are parts of a clip path, and their paint does not count.
    };

    void enter(Element element);
    void draw(Element element, Context context, const Properties* user, std::vector<Item>& items);
    Affine transformOf(Element element, const Properties& properties, const Context& context,
                       const Properties* user);
    void drawContents(Element element, const Properties& properties, const Context& context,
                      const Properties* user, std::vector<Item>& items);
    void drawViewport(Element element, const Bounds2& viewport, Context context,
                      std::vector<Item>& items);
    void drawChildren(Element element, const Context& context, std::vector<Item>& items);
    void clip(Element clipPath, const Context& user, std::vector<Item>& items, std::size_t first);

    Source& source_;
    StyleSheet styles_;
    Warn warn_;
    Progress& progress_;
    VertexBudget budget_;
    double tolerance_ = 0;
    std::vector<Element> trail_; ///< From the root to the element at hand, through references.
};

} // namespace hachure::svg
