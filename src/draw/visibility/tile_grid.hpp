#pragma once

#include "draw/visibility/faces.hpp"

namespace hachure::hidden_lines {

/// The picture as a grid of rectangles, each with the faces whose boxes reach into it. Where faces
/// are small, one pass thus does what halving the picture would do in a dozen.
struct TileGrid {
    std::array<std::vector<int>, 2> borders; ///< Along x and y, from the frame's to the frame's.
    std::vector<Index> starts;               ///< For each tile, with one more at the end.
    Buffer<Index> faces;
    Buffer<std::uint8_t> cropped; ///< For each face of the picture: it reaches beyond the frame.

    [[nodiscard]] Index size() const { return starts.size() - 1; }
    [[nodiscard]] Rect boxOf(Index tile) const;
    [[nodiscard]] std::span<const Index> facesOf(Index tile) const {
        return std::span(faces).subspan(starts[tile], starts[tile + 1] - starts[tile]);
    }
};

/// Long faces get few tiles, or only one.
TileGrid tileGridOf(const Faces& faces);

} // namespace hachure::hidden_lines
