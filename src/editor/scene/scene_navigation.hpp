#pragma once

#include "editor/input.hpp"

namespace hachure {

class Workspace;

/// The width over the height of the picture that framing fills: the Scene, or the page while the
/// Drawing is in sight, unless the Scene is a little narrower.
double framingAspect(const Workspace& workspace);

/// If the camera framed about everything at the aspect `before`, makes it do so at the present one.
void keepFramed(Workspace& workspace, double before);

/// Keeps the camera's direction. A document without one gets a three-quarter view.
void frameEverything(Workspace& workspace);

/// Moves the document's camera.
void navigateScene(Workspace& workspace, const Navigation& navigation);

} // namespace hachure
