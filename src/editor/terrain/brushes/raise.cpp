#include "editor/terrain/brushes/plain_brush.hpp"

namespace hachure {

std::unique_ptr<Tool> raiseTool() {
    return toolFor(
        {.name = "Raise",
         .shortcut = 'R',
         .hint = "Drag to raise the land. Ctrl lowers, Shift smooths, [ and ] set the radius.",
         .icon = "2,21 6,20 9,16 12,14.5 15,16 18,20 22,21;12,11 12,3;8.5,6.5 12,3 15.5,6.5",
         .brush = [](const StrokeStart& start) -> std::optional<Brush> {
             return raiseBrush(start.terrain, start.settings, start.sign);
         }});
}

std::unique_ptr<Tool> lowerTool() {
    return toolFor(
        {.name = "Lower",
         .shortcut = 'L',
         .hint = "Drag to lower the land. Ctrl raises, Shift smooths, [ and ] set the radius.",
         .icon =
             "2,14.5 6,15.5 9,19.5 12,21 15,19.5 18,15.5 22,14.5;12,3 12,13;8.5,9.5 12,13 15.5,9.5",
         .brush = [](const StrokeStart& start) -> std::optional<Brush> {
             return raiseBrush(start.terrain, start.settings, -start.sign);
         }});
}

} // namespace hachure
