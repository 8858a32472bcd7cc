#include "io/place_shapes.hpp"

#include "terrain/file_coordinates.hpp"

#include <glm/matrix.hpp>

namespace hachure {

void placeOnTerrain(ShapeFile& file, const Terrain& terrain) {
    if (const auto& place = terrain.frame.georeference)
        reproject(file, place->projection, fileBounds(terrain));
    const Mat3 toFile = sampleToFile(terrain);
    const glm::dmat2 toSamples = glm::inverse(glm::dmat2(toFile));
    const Bounds2 world = terrain.sheet().world;
    const auto place = [&](std::vector<Polyline>& paths) {
        for (Polyline& path : paths) {
            for (Vec2& point : path) {
                point = file.page ? glm::mix(world.min, world.max, point / *file.page)
                                  : toSamples * (point - Vec2(toFile[2])) * terrain.frame.cell;
            }
        }
    };
    for (Shape& shape : file.shapes) {
        Contours contours = *shape.contours;
        place(contours.rings);
        place(contours.lines);
        shape.contours = std::make_shared<const Contours>(std::move(contours));
    }
}

} // namespace hachure
