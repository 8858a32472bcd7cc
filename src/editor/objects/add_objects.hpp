#pragma once

#include <string>
#include <string_view>
#include <vector>

// New things are put where the camera looks, on free level ground and large enough to see, and
// are then selected.
namespace hachure {

class Workspace;
struct Document;

/// Puts the objects of a file that was just read into the scene, under the pointer if it is there.
void addObjects(Workspace& workspace, const Document& read);

std::vector<std::string> primitiveNames();
void addPrimitive(Workspace& workspace, std::string_view name);

void addSun(Workspace& workspace);
void addPointLight(Workspace& workspace);

} // namespace hachure
