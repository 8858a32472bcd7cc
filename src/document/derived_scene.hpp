#pragma once

#include "document/document.hpp"

namespace hachure {

class Scenery;

/// What is traced and drawn: the document's objects in their order, with the terrain bound,
/// followed by its sea, lakes and forests.
Scene deriveScene(const Document& document);

/// The same from scenery that is up to date.
Scene deriveScene(const Document& document, const Scenery& scenery);

/// Without sea, lakes and forests, which take time to make and add little to its extent.
Scene bareScene(const Document& document);

/// What a drawing shows: the derived scene with its terrains exaggerated.
Scene sceneToDraw(Document document);

} // namespace hachure
