#pragma once

// Smoothing of the whole map, or of the mask's shape, as the state SmoothSettings says.
namespace hachure {

class Workspace;

/// Shows the result in the views, and keeps it up with the settings. The document stays as it is.
void previewSmoothing(Workspace& workspace);

/// The same for as long as the present gesture lasts, unless a preview is on already.
void glimpseSmoothing(Workspace& workspace);

/// Makes it an undoable edit as soon as it is worked out. The land before stays for comparison.
void applySmoothing(Workspace& workspace);

void discardSmoothing(Workspace& workspace);

/// Ends a preview. Throws Error while a smoothing is being applied, which a stroke must not undo.
void makeWayForStroke(Workspace& workspace);

} // namespace hachure
