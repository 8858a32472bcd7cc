#include "base/error.hpp"
#include "io/mesh/formats.hpp"

#include <algorithm>

namespace hachure {
namespace {

constexpr std::size_t titleSize = 80;
constexpr std::size_t headerSize = titleSize + 4;
constexpr std::size_t facetSize = 50;

void vetBinary(MeshInput& input) {
    input.triangles = wordAt(input.bytes, titleSize);
    const std::size_t held = (input.bytes.size() - headerSize) / facetSize;
    if (std::cmp_greater(input.triangles, held)) {
        fail("the header claims {} triangles, but the file has room for {}", input.triangles, held);
    }
    if (input.triangles == 0) fail("has no faces");
    requireTriangleLimit(input.triangles);
    // assimp knows a binary file by its exact size, and takes a title for a byte-order mark.
    input.bytes.resize(headerSize + facetSize * input.triangles);
    std::fill_n(input.bytes.begin(), titleSize, ' ');
}

void vetText(MeshInput& input) {
    input.bytes = lowercase(input.bytes);
    int corners = 0;
    bool closed = false;
    tidyLines(input.bytes, [&](std::string_view line, std::int64_t number) {
        std::string_view rest = line;
        const std::string_view keyword = takeWord(rest);
        closed = keyword == "endsolid" || keyword == "end";
        if (keyword == "vertex") ++corners;
        if (keyword == "endfacet") {
            if (std::exchange(corners, 0) != 3) fail("line {}: a facet needs 3 vertices", number);
            requireTriangleLimit(++input.triangles);
        }
        return keyword == "solid" ? keyword : line;
    });
    if (!closed) fail("is cut short: it does not end with endsolid");
}

std::int64_t announcedByStl(std::string_view start, std::size_t size) {
    const std::size_t count = start.size() < headerSize ? 0 : wordAt(start, titleSize);
    return size == headerSize + facetSize * count ? static_cast<std::int64_t>(count) : 0;
}

std::int64_t trianglesOnStlLine(std::string_view line) {
    const std::string_view words = trimmed(line);
    return words == "endfacet" || words == "ENDFACET" ? 1 : 0;
}

void vetStl(MeshInput& input) {
    // A binary file may begin with "solid" too, but its count of triangles is not text.
    const std::string start = input.bytes.substr(0, 2 * headerSize);
    const bool exactSize = announcedByStl(start, input.bytes.size()) > 0;
    const std::string words = lowercase(trimmed(decodeText(start)));
    if (!exactSize && words.starts_with("solid") && !words.contains('\0')) {
        vetText(input);
    } else {
        vetBinary(input);
    }
}

} // namespace

MeshFormat stlFormat() {
    return {.extensions = {".stl"},
            .vet = vetStl,
            .reader = "Stereolithography",
            .announced = announcedByStl,
            .trianglesOn = trianglesOnStlLine};
}

} // namespace hachure
