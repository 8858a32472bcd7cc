#pragma once

#include "base/progress.hpp"
#include "base/registry.hpp"
#include "io/file/files.hpp"
#include "io/read_options.hpp"
#include "io/terrain/terrain_file.hpp"
#include "terrain/terrain.hpp"

#include <functional>
#include <limits>

// This is the interface that each terrain format implements. A format only reports what its file
// states and hands over the stored numbers; TerrainReader turns those into metres and voids.
namespace hachure {

constexpr float voidHeight = std::numeric_limits<float>::quiet_NaN();

/// The longest side of a file that is read in windows. A whole terrain ends at limits::gridSide.
constexpr int maxFileSide = 4'000'000;

/// The kind of number that a file stores. PackedColor is 65536 R + 256 G + B, which a float holds
/// exactly.
enum class SampleKind : std::uint8_t { Real, Unsigned8, Unsigned16, PackedColor };

/// What a terrain file states about its samples. Whatever it does not state keeps its default.
struct RasterHeader {
    Int2 size{0};
    SampleKind kind = SampleKind::Real;
    int bits = 8;      ///< An Unsigned8 sample may use fewer bits than this.
    int blockRows = 1; ///< Reading is fastest in multiples of this many rows.
    /// In a picture format, whole numbers are unitless levels even if the file has a position.
    bool picture = false;
    bool color = false; ///< The file has colour channels, even if all its pixels are grey.
    bool lossy = false; ///< Lossy compression destroys heights that are encoded as colours.
    std::optional<std::array<double, 6>> transform{}; ///< This is GDAL's geotransform.
    /// The system is given as well-known text (WKT), and may have a vertical part.
    std::string coordinateSystem{};
    std::optional<Vec2> cell{}; ///< A file without a position may know its cell in metres.
    std::optional<double> noData{};
    double scale = 1; ///< A height in `unit` is the stored number times `scale`, plus `offset`.
    double offset = 0;
    std::string unit{};
    Tags tags{};
};

/// An open terrain file.
struct RasterFile {
    RasterHeader header;
    /// Returns the stored numbers in a window, with NaN where a mask hides them. The window and the
    /// result count rows from the bottom of the picture that the file holds.
    std::move_only_function<Heights(Rect window, Progress&)> read;
};

struct Levels;

/// The arguments of a format's writer.
struct TerrainWrite {
    const Path& path;
    const Terrain& terrain;
    RawSidecar sidecar;
    Progress& progress;
};

/// A terrain format. It has at most one of the two writers.
struct TerrainFormat {
    std::vector<std::string_view> extensions;
    RasterFile (*open)(const Path&, const ReadOptions&, Progress&);
    /// This opens a file that is about to be read whole, if the format gains from knowing that.
    RasterFile (*openWhole)(const Path&, const ReadOptions&, Progress&) = nullptr;
    void (*write)(const TerrainWrite&) = nullptr;                      ///< This stores floats.
    void (*writeLevels)(const TerrainWrite&, const Levels&) = nullptr; ///< This stores 16 bits.
    /// The format can record that its floats are unitless picture levels and not metres.
    bool recordsLevels = false;
    /// If other kinds of file use the same extensions, this tells which of them are terrain.
    bool (*recognises)(const Path&) = nullptr;

    [[nodiscard]] bool writable() const { return write != nullptr || writeLevels != nullptr; }
};

HACHURE_REGISTRY(TerrainFormat, terrainFormats, geoTiffFormat, pngFormat, rawFormat, floatRawFormat,
                 exrFormat, asciiGridFormat, asciiGridTextFormat, xyzFormat, hgtFormat,
                 zippedHgtFormat, dtedFormat, imagineFormat, labelledRawFormat, usgsDemFormat,
                 jpegFormat)

} // namespace hachure
