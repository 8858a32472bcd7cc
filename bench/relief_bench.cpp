#include "base/text.hpp"
#include "bench.hpp"
#include "io/terrain/terrain_file.hpp"
#include "support/land.hpp"
#include "terrain/generation/generator.hpp"

#include <algorithm>
#include <fstream>

namespace hachure::bench {
namespace {

/// Writes eroded mountains with cells of 10 m as a GeoTIFF in UTM, and returns its path.
std::string mountainsFile(int side) {
    const std::string unplaced = scratchFolder() / "unplaced.tif";
    std::string placed = scratchFolder() / formatText("mountains-{}.tif", side);
    if (std::filesystem::exists(placed)) return placed;
    Progress progress;
    writeTerrain(
        unplaced,
        generateTerrain({.kind = LandKind::Mountains, .size = side, .width = 10.0 * (side - 1)}),
        progress);
    shell(formatText("gdal_translate -q -a_srs EPSG:32632 -a_ullr 500000 {} {} 5000000 '{}' '{}'",
                     5'000'000 + 10 * side, 500'000 + 10 * side, unplaced, placed));
    return placed;
}

/// Reads the values of a raster that is one sample smaller on each side, where peers leave voids.
Heights innerValues(const std::string& file) {
    Progress progress;
    const Heights values = readTerrain(file, {}, progress).heights;
    return values.cropped(values.rect().grown(-1));
}

/// Times two commands that each write the file named after them.
Times raceFiles(int rounds, const std::string& layer, const std::string& input,
                const std::string& peer, const std::string& theirs) {
    const std::string ours = scratchFolder() / "ours.tif";
    const auto secondsToWrite = [](const std::string& command, const std::string& file) {
        std::filesystem::remove(file); // Neither side pays for deleting its last output.
        return secondsFor([&] { shell(formatText("{} '{}'", command, file)); });
    };
    const std::string command =
        formatText("'{}' relief '{}' --layer {} -o", program().string(), input, layer);
    Times times{infinity, infinity};
    for (int round = 0; round < rounds; ++round) {
        times.ours = std::min(times.ours, secondsToWrite(command, ours));
        times.peer = std::min(times.peer, secondsToWrite(peer, theirs));
    }
    return times;
}

void gdaldemRow(const std::string& layer, double tolerance, double goal) {
    if (!wanted("relief: " + layer)) return;
    const std::string input = mountainsFile(4097);
    const std::string theirs = scratchFolder() / "gdaldem.tif";
    const Times times =
        raceFiles(21, layer, input, formatText("gdaldem {} -q '{}'", layer, input), theirs);
    requireAgreement(test::largestDifference(innerValues(scratchFolder() / "ours.tif"),
                                             innerValues(theirs)) <= tolerance,
                     layer);
    printRatio(formatText("relief: {}, 4097², file to file", layer), times, "gdaldem", goal);
}

/// Both sides search the whole map in 16 directions. SAGA's multi-scale method is by far its
/// faster.
void skyViewRow(int side) {
    const std::string row = formatText("relief: sky view, {}², file to file", side);
    if (!wanted(row)) return;
    if (!installed("saga_cmd")) return printNote(row, "skipped: SAGA is not installed");
    const std::string input = mountainsFile(side);
    const std::string theirs = scratchFolder() / "saga.sdat";
    const Times times = raceFiles(
        1, "sky-view", input,
        formatText("saga_cmd -f=s ta_lighting 3 -DEM '{}' -RADIUS 60000 -NDIRS 16 -METHOD 1 -SVF",
                   input),
        theirs);
    shell(formatText("gdal_translate -q '{0}' '{0}.tif'", theirs));
    const double agreement =
        test::correlation(innerValues(scratchFolder() / "ours.tif"), innerValues(theirs + ".tif"));
    requireAgreement(agreement > 0.8, "the sky-view factor");
    printRatio(row, times, "SAGA", 10);
    printNote("relief: sky view, correlation with SAGA", formatText("{:9.3f}", agreement));
}

/// RichDEM drains a cell to its lowest neighbour and Hachure to its steepest, so single cells
/// differ. The largest basin and the share of the land that is streams must still agree.
void flowRow() {
    constexpr int side = 1025;
    const std::string input = mountainsFile(side);
    const std::string stem = scratchFolder() / "flow";
    shell(formatText("'{}' relief '{}' --layer flow -o '{}.tif'", program().string(), input, stem));
    shell(
        formatText("gdal_translate -q -of ENVI '{3}' '{1}.bin' && '{0}/../.env/richdem/bin/python' "
                   "'{0}/richdem_flow.py' '{1}.bin' {2} 1 '{1}.filled' '{1}.cells' 2>/dev/null",
                   benchFolder().string(), stem, side, input));
    Heights theirs({side, side});
    std::ifstream(stem + ".cells", std::ios::binary)
        .read(reinterpret_cast<char*>(theirs.cells().data()),
              static_cast<std::streamsize>(theirs.cells().size_bytes()));
    Progress progress;
    Heights ours = readTerrain(stem + ".tif", {}, progress).heights;
    constexpr float cellArea = 100;
    for (float& area : ours.cells()) area /= cellArea;
    const auto streams = [](const Heights& cells) {
        return static_cast<double>(
            std::ranges::count_if(cells.cells(), [](float count) { return count > 1000; }));
    };
    const double basin = std::ranges::max(ours.cells()) / std::ranges::max(theirs.cells());
    const double density = streams(ours) / streams(theirs);
    requireAgreement(std::abs(basin - 1) < 0.02 && std::abs(density - 1) < 0.2, "the flow");
    printNote("relief: flow, as a share of RichDEM's",
              formatText("{:9.3f} for the largest basin, {:.3f} for the streams", basin, density));
}

} // namespace

void runRows() {
    gdaldemRow("hillshade", 1, 1.5);
    gdaldemRow("slope", 0.01, 3);
    for (const int side : {1025, 4097}) skyViewRow(side);
    if (wanted("relief: flow")) flowRow();
}

} // namespace hachure::bench
