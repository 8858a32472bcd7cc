#include "io/terrain/formats/raw.hpp"

#include "base/error.hpp"
#include "io/file/side_files.hpp"
#include "io/file/write_stream.hpp"
#include "io/raster_grid.hpp"
#include "io/terrain/export/terrain_export.hpp"
#include "io/terrain/levels.hpp"

#include <nlohmann/json.hpp>

#include <bit>
#include <cmath>

namespace hachure {
namespace {

static_assert(std::endian::native == std::endian::little);

template <class Stored>
Stored swapBytes(Stored value) {
    if constexpr (std::is_same_v<Stored, float>) {
        return std::bit_cast<float>(std::byteswap(std::bit_cast<std::uint32_t>(value)));
    } else {
        return std::byteswap(value);
    }
}

template <class Stored>
void readStored(std::istream& samples, std::int64_t first, std::span<Stored> values,
                bool bigEndian) {
    samples.seekg(first * static_cast<std::int64_t>(sizeof(Stored)));
    samples.read(reinterpret_cast<char*>(values.data()),
                 static_cast<std::streamsize>(values.size_bytes()));
    if (bigEndian) std::ranges::transform(values, values.begin(), swapBytes<Stored>);
}

template <class Stored>
Heights readRawRows(std::istream& samples, const RawLayout& layout, Rect window) {
    Heights heights = Heights::uninitialized(window.size());
    std::vector<Stored> row(heights.width());
    for (int i = 0; i < heights.height() && samples; ++i) {
        const int y = layout.southFirst ? window.min.y + i : window.max.y - 1 - i;
        const std::int64_t fileRow = layout.southFirst ? y : layout.size.y - 1 - y;
        readStored<Stored>(samples, fileRow * layout.size.x + window.min.x, row, layout.bigEndian);
        std::ranges::copy(row, heights.row(y - window.min.y).begin());
    }
    return heights;
}

/// Returns a few rows' worth of samples from the middle of the file, to guess its layout from.
template <class Stored>
std::vector<Stored> middleSamples(std::istream& samples, std::int64_t count, bool bigEndian) {
    std::vector<Stored> middle(std::min<std::int64_t>(count, 16 * limits::gridSide));
    readStored<Stored>(samples, (count - std::ssize(middle)) / 2, middle, bigEndian);
    return middle;
}

/// Returns the mean difference between samples that lie `stride` apart.
template <class Stored>
double roughness(const std::vector<Stored>& values, std::size_t stride) {
    if (values.size() <= stride) return 0;
    double sum = 0;
    for (std::size_t i = stride; i < values.size(); ++i) {
        const double step = std::abs(1.0 * values[i] - values[i - stride]);
        if (std::isfinite(step)) sum += step;
    }
    return sum / static_cast<double>(values.size() - stride);
}

/// In the wrong byte order, 16-bit land is noise. `width` is 1 while the size is not known.
bool levelsLookBigEndian(std::istream& samples, std::int64_t count, int width) {
    const auto little = middleSamples<std::uint16_t>(samples, count, false);
    // Eight-bit levels that were shifted left have a constant low byte. Swapping it to the top
    // makes them smoother, and proves nothing.
    if (count < 64 ||
        std::ranges::all_of(
            little, [&](std::uint16_t level) { return (level & 255) == (little[0] & 255); })) {
        return false;
    }
    const auto big = middleSamples<std::uint16_t>(samples, count, true);
    return 3 * (roughness(big, 1) + roughness(big, width)) <
           roughness(little, 1) + roughness(little, width);
}

/// In the wrong byte order, most floats have an exponent that no height has. NaN and the lowest
/// float mark voids, and count for neither order.
bool floatsLookBigEndian(std::istream& samples, std::int64_t count) {
    const auto countAbsurd = [&](bool bigEndian) {
        return std::ranges::count_if(middleSamples<float>(samples, count, bigEndian), [](float h) {
            return h != 0 && (std::abs(h) < 1e-12F || std::abs(h) > 1e7F) && h > -1e38F;
        });
    };
    return countAbsurd(false) > 4 * countAbsurd(true) + 4;
}

bool isBigEndian(std::istream& samples, std::int64_t count, int sampleBytes, int width,
                 const ReadOptions& options) {
    if (options.byteOrder != ByteOrder::Auto) return options.byteOrder == ByteOrder::Big;
    if (sampleBytes == 4) return floatsLookBigEndian(samples, count);
    return sampleBytes == 2 && levelsLookBigEndian(samples, count, width);
}

/// Among the sizes that hold `count` samples, finds the one whose rows are most like their
/// neighbours.
template <class Stored>
std::optional<Int2> likeliestSize(std::istream& samples, std::int64_t count, bool bigEndian) {
    const std::vector<Stored> middle = middleSamples<Stored>(samples, count, bigEndian);
    std::optional<Int2> best;
    double leastMismatch = infinity;
    for (int width = 2; width <= std::ssize(middle) / 2; ++width) {
        if (count % width != 0) continue;
        const std::int64_t height = count / width;
        const double oblongness = std::abs(std::log(1.0 * width / static_cast<double>(height)));
        if (oblongness > std::log(20)) continue;
        const double mismatch = roughness(middle, width) + 1e-9 * oblongness;
        if (mismatch < leastMismatch) {
            leastMismatch = mismatch;
            best = Int2(width, height);
        }
    }
    return best;
}

/// A size for a RAW file, and where it came from, for the message if the file does not match it.
struct SizeClaim {
    Int2 size;
    std::optional<int> sampleBytes;
    Diagnostic source;
};

/// Unreal's source calls the bit depth "bpp", and its manual has the misprint "bbp".
bool isSidecar(std::string_view json) {
    return (json.contains("\"bpp\"") || json.contains("\"bbp\"")) && !json.contains("\"hachure\"");
}

SizeClaim parseSidecar(std::string_view sidecar, const Path& path) {
    const std::string name = Path(path).replace_extension(".json").string();
    const auto json = nlohmann::json::parse(sidecar, nullptr, false);
    if (!json.is_object()) fail("{}: is not a JSON object", name);
    const auto wholeNumber = [&](const char* key) {
        const auto found = json.find(key);
        const double number = found != json.end() && found->is_number() ? found->get<double>() : 0;
        if (number < 1 || number != std::round(number)) {
            fail("{}: \"{}\" must be a positive whole number", name, key);
        }
        return number;
    };
    const Vec2 size{wholeNumber("width"), wholeNumber("height")};
    requireWithinLimit(name, size, maxFileSide);
    const char* depthKey = json.contains("bpp") ? "bpp" : "bbp";
    const double bits = wholeNumber(depthKey);
    if (bits != 8 && bits != 16 && bits != 32) {
        fail("{}: \"{}\" must be 8, 16 or 32", name, depthKey);
    }
    return {Int2(size), static_cast<int>(bits) / 8, "its .json"};
}

SizeClaim squareSize(std::istream& samples, std::int64_t bytes, int sampleBytes, const Path& path,
                     const ReadOptions& options) {
    const std::int64_t count = bytes / sampleBytes;
    const auto side = static_cast<std::int64_t>(std::round(std::sqrt(static_cast<double>(count))));
    if (side > 0 && side * side * sampleBytes == bytes) {
        return {Int2(static_cast<int>(side)), sampleBytes, "a square"};
    }
    ReadOptions guess = options;
    if (bytes % sampleBytes == 0) {
        const bool bigEndian = isBigEndian(samples, count, sampleBytes, 1, options);
        guess.rawSize = sampleBytes == 2 ? likeliestSize<std::uint16_t>(samples, count, bigEndian)
                                         : likeliestSize<float>(samples, count, bigEndian);
    }
    const std::string hint =
        guess.rawSize ? formatText(" (perhaps {}x{})", guess.rawSize->x, guess.rawSize->y) : "";
    throw MissingOption(formatText("{}: {} bytes are no square of {}-bit samples; pass ",
                                   path.string(), bytes, 8 * sampleBytes) +
                            mention<ReadOptions>("raw-size") + formatText(" WxH{}", hint),
                        "raw-size", guess);
}

RawLayout findRawLayout(std::istream& samples, std::string_view sidecar, const Path& path,
                        const ReadOptions& options) {
    const std::int64_t bytes = samples.seekg(0, std::ios::end).tellg();
    const std::string extension = extensionOf(path);
    const int usualBytes = extension == ".r32" ? 4 : 2;
    const bool plainRaw = extension == ".raw"; // Its name tells nothing of its depth.

    SizeClaim claim{};
    if (options.rawSize) {
        claim = {*options.rawSize, plainRaw ? std::nullopt : std::optional(usualBytes),
                 mention<ReadOptions>("raw-size")};
    } else if (isSidecar(sidecar)) {
        claim = parseSidecar(sidecar, path);
    } else {
        claim = squareSize(samples, bytes, usualBytes, path, options);
    }

    const std::int64_t count = std::int64_t{claim.size.x} * claim.size.y;
    for (const auto& [depth, sample] : {std::pair{1, RawSample::Unsigned8},
                                        {2, RawSample::Unsigned16},
                                        {4, RawSample::Float32}}) {
        if (count * depth != bytes || claim.sampleBytes.value_or(depth) != depth) continue;
        return {.size = claim.size,
                .sample = sample,
                .bigEndian = isBigEndian(samples, count, depth, claim.size.x, options),
                .southFirst = plainRaw && !isSidecar(sidecar)};
    }
    const int depth = claim.sampleBytes.value_or(usualBytes);
    throw Error(formatText("{}: has {} bytes, but the {}x{} of ", path.string(), bytes,
                           claim.size.x, claim.size.y) +
                claim.source + formatText(" needs {} at {} bits", count * depth, 8 * depth));
}

/// Returns the text of the .json beside `path`, unless it is too large to be a sidecar.
std::string readSidecar(const Path& path) {
    const std::optional<Path> json = findSideFile(path, ".json");
    return json && std::filesystem::file_size(*json) < 65'536 ? readText(*json) : "";
}

RasterFile openRawFile(const Path& path, const ReadOptions& options, Progress& progress) {
    return openRaw(std::make_unique<std::ifstream>(path, std::ios::binary), readSidecar(path), path,
                   options, progress);
}

/// Plans what becomes of the .json beside the file, and returns whether it will be a sidecar that
/// describes the file. A .json that is something else, or describes another file, is left alone.
bool planSidecar(const TerrainWrite& request, int bits, SideFileUpdate& sideFiles) {
    const Path& path = request.path;
    const Int2 size = request.terrain.heights.size();
    const std::optional<Path> json = findSideFile(path, ".json");
    if (json && (!isSidecar(readSidecar(path)) || otherOwnerOfSideFile(path, ".json"))) {
        request.progress.warn(formatText(
            "{}: belongs to something else, but Unreal takes it for the sidecar of {}; rename one",
            json->string(), path.filename().string()));
        return false;
    }
    const bool needed = request.sidecar == RawSidecar::WhenOblong && size.x != size.y;
    if (json && request.sidecar == RawSidecar::Never) sideFiles.remove(*json);
    if (request.sidecar == RawSidecar::Never || !(json || needed)) return false;
    sideFiles.write(json.value_or(Path(path).replace_extension(".json")),
                    formatText(R"({{"width": {0}, "height": {1}, "bpp": {2}, "bbp": {2}}}{3})",
                               size.x, size.y, bits, '\n'));
    return true;
}

template <class Stored>
void writeRawRows(const TerrainWrite& request, const Grid<Stored>& grid) {
    const Path& path = request.path;
    SideFileUpdate sideFiles(path);
    const bool described = planSidecar(request, 8 * sizeof(Stored), sideFiles);
    const bool southFirst = extensionOf(path) == ".raw" && !described;
    writeStream(path, [&](std::ofstream& stream) {
        for (int i = 0; i < grid.height(); ++i) {
            request.progress.report(1.0 * i / grid.height());
            writeBinary(stream, grid.row(southFirst ? i : grid.height() - 1 - i));
        }
    });
    sideFiles.apply();
    if (grid.width() != grid.height() && !described) {
        request.progress.warn(
            formatText("{}: RAW does not hold its size; read it with ", path.string()) +
            mention<ReadOptions>("raw-size") + formatText(" {}x{}", grid.width(), grid.height()));
    }
}

void writeRawLevels(const TerrainWrite& request, const Levels& levels) {
    writeRawRows(request, levels.grid);
    if (levels.voidLevel) {
        request.progress.warn(formatText("{}: RAW has no voids, so they became level {}; ",
                                         request.path.string(), *levels.voidLevel) +
                              mention<Conversion>("fill-voids") + " bridges them");
    }
}

void writeRawFloats(const TerrainWrite& request) { writeRawRows(request, request.terrain.heights); }

} // namespace

Heights readRawWindow(std::istream& samples, const RawLayout& layout, Rect window,
                      const Path& path) {
    constexpr std::array readers{readRawRows<std::uint8_t>, readRawRows<std::uint16_t>,
                                 readRawRows<std::int16_t>, readRawRows<float>};
    Heights heights = readers[std::to_underlying(layout.sample)](samples, layout, window);
    if (!samples) fail("{}: cannot be read to its end", path.string());
    return heights;
}

RasterFile openRaw(std::unique_ptr<std::istream> samples, std::string_view sidecar,
                   const Path& path, const ReadOptions& options, Progress& progress) {
    const RawLayout layout = findRawLayout(*samples, sidecar, path, options);
    if (layout.bigEndian && options.byteOrder == ByteOrder::Auto) {
        progress.warn(formatText("{}: is noise unless its high bytes come first, and was read so; ",
                                 path.string()) +
                      mention<ReadOptions>("byte-order") + " big|little states the order");
    }
    RasterHeader header{.size = layout.size, .picture = true};
    if (layout.sample == RawSample::Unsigned8) header.kind = SampleKind::Unsigned8;
    if (layout.sample == RawSample::Unsigned16) header.kind = SampleKind::Unsigned16;
    return {header, [samples = std::move(samples), layout, path](Rect window, Progress&) {
                return readRawWindow(*samples, layout, window, path);
            }};
}

TerrainFormat rawFormat() {
    return {.extensions = {".raw", ".r16"}, .open = openRawFile, .writeLevels = writeRawLevels};
}

TerrainFormat floatRawFormat() {
    return {.extensions = {".r32"}, .open = openRawFile, .write = writeRawFloats};
}

} // namespace hachure
