#pragma once

#include "editor/tool.hpp"

#include <memory>
#include <string_view>
#include <vector>

namespace hachure {

class Ui;

enum class Menu : std::uint8_t { New, Open, Export, Edit, Add, Terrain, View };

struct Shortcut {
    std::string_view keys;
    std::string_view effect;
};

/// One feature's controls. The window calls each member in its place, every frame.
class Panel {
public:
    virtual ~Panel() = default;

    /// At the top right, under the chosen tool's name. Check that Ui::view().tool is yours.
    virtual void toolOptions(Ui& /*ui*/) {}

    /// A row or two that stay in sight whichever tab is open.
    virtual void pinned(Ui& /*ui*/) {}

    /// Sections of the open tab.
    virtual void tab(Ui& /*ui*/, Topic /*topic*/) {}

    /// Items of an open menu. New, Open and Export are parts of File.
    virtual void menu(Ui& /*ui*/, Menu /*menu*/) {}

    /// The wide strip under the views, for steps, tables and graphs.
    [[nodiscard]] virtual bool wantsDock(const Ui& /*ui*/) const { return false; }
    virtual void dock(Ui& /*ui*/) {}

    /// Outside any other place: for dialogs and for keys of its own.
    virtual void dialogs(Ui& /*ui*/) {}

    /// For Help > Mouse and keys. Tools' own letters are listed already.
    [[nodiscard]] virtual std::vector<Shortcut> shortcuts() const { return {}; }
};

using Panels = std::vector<std::unique_ptr<Panel>>;

Panels shapePanels();
Panels terrainPanels();
Panels terrainFilePanels();
Panels objectPanels();
Panels renderPanels();
Panels paperPanels();
Panels strokePanels();

} // namespace hachure
