#pragma once

#include "scene/framing.hpp"

namespace hachure {

class Workspace;

/// Brings the selection close; everything, if nothing with a size is selected.
void frameSelection(Workspace& workspace);

/// Frames everything if the selection's centre or foot is out of the picture.
void keepSelectionInSight(Workspace& workspace);

void showStandardView(Workspace& workspace, StandardView view);
void setOrthographic(Workspace& workspace, bool orthographic);

} // namespace hachure
