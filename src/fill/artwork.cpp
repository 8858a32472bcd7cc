#include "fill/artwork.hpp"

#include <algorithm>
#include <utility>

namespace hachure {

Parameters parameters(FloodOptions& options) {
    return {
        {.name = "color", .label = "Colour", .value = &options.color, .help = "The new colour"},
        {.name = "boundary",
         .label = "Boundary",
         .value = &options.boundary,
         .help = "Fill up to this colour, and not only what has the seed's colour",
         .unset = "Any other colour"},
        {.name = "tolerance",
         .label = "Tolerance",
         .value = &options.tolerance,
         .range = {0, 255},
         .help =
             "How far each channel may be from the seed's colour, or the boundary's, and match"},
        {.name = "connect",
         .label = "Neighbours",
         .value = choice(options.connectivity, {"4", "8"}),
         .help = "With 8 the fill also passes between pixels that touch at a corner"},
    };
}

Parameters parameters(SeedFill& fill) {
    return Parameters{{.name = "seed", .label = "Seed", .value = &fill.seed}} +
           parameters(fill.options);
}

Parameters parameters(Artwork& artwork) {
    return {
        {.name = "background",
         .label = "Background",
         .value = &artwork.background,
         .help = "The colour beneath the shapes"},
        {.name = "antialias",
         .label = "Anti-alias",
         .value = &artwork.antialias,
         .help = "Give each pixel its covered area; off fills the pixels whose centres are inside"},
        {.name = "method",
         .label = "Method",
         .value = choice(artwork.method, {"edge-table", "x-scan"}),
         .help = "How crossings are found without anti-aliasing; the pixels are the same"},
    };
}

const Shape* findShape(const Artwork& artwork, std::uint32_t id) {
    const auto found = std::ranges::find(artwork.shapes, id, &Shape::id);
    return found == artwork.shapes.end() ? nullptr : &*found;
}

Shape* findShape(Artwork& artwork, std::uint32_t id) {
    return const_cast<Shape*>(findShape(std::as_const(artwork), id));
}

std::uint32_t unusedShapeId(const Artwork& artwork) {
    std::uint32_t id = 1;
    for (const Shape& shape : artwork.shapes) id = std::max(id, shape.id + 1);
    return id;
}

std::uint32_t addShape(Artwork& artwork, Shape shape) {
    shape.id = unusedShapeId(artwork);
    return artwork.shapes.emplace_back(std::move(shape)).id;
}

} // namespace hachure
