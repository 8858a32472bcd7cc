#include "document/document.hpp"

#include "document/anchoring.hpp"
#include "terrain/statistics.hpp"

#include <algorithm>

namespace hachure {

void setTerrain(Document& document, Terrain terrain) {
    document.sheet = terrain.sheet();
    terrain.frame.tintRange = tintRangeOf(terrain);
    document.terrain = std::make_shared<Terrain>(std::move(terrain));
    std::vector<Object>& objects = document.scene.objects;
    if (std::ranges::none_of(objects, isAnchored)) {
        objects.insert(objects.begin(), {.name = "Terrain", .geometry = TerrainObject{}});
    }
}

} // namespace hachure
