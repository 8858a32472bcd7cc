#include "io/terrain/formats/gdal_raster.hpp"

#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/parallel.hpp"
#include "io/file/read_watch.hpp"
#include "io/gdal/gdal.hpp"
#include "io/terrain/color_heights.hpp"
#include "io/terrain/projection.hpp"

#include <gdal_priv.h>

#include <atomic>
#include <cmath>
#include <utility>

// These are the terrain formats that GDAL reads for us.
namespace hachure {
namespace {

std::string_view metadataItem(GDALMajorObject& object, const char* key, const char* domain) {
    const char* value = object.GetMetadataItem(key, domain);
    return value != nullptr ? value : "";
}

/// Returns whether the pixels are red, green and blue, directly or through a palette.
bool holdsColors(GDALDataset& dataset) {
    GDALRasterBand& band = *dataset.GetRasterBand(1);
    // The palette of a 16-bit file only tints its heights.
    if (band.GetColorTable() != nullptr) return band.GetRasterDataType() == GDT_Byte;
    return dataset.GetRasterCount() >= 3 && band.GetColorInterpretation() == GCI_RedBand;
}

/// Some whole rows of a window, in GDAL's coordinates, which count rows from the top.
struct RasterStrip {
    GDALDataset& dataset;
    const Path& path;
    Rect pixels;

    /// Reads a band with its bottom row first.
    void read(GDALRasterBand& band, std::span<float> samples) const {
        const Int2 size = pixels.size();
        const auto stride = static_cast<GSpacing>(sizeof(float)) * size.x;
        if (band.RasterIO(GF_Read, pixels.min.x, pixels.min.y, size.x, size.y,
                          samples.last(size.x).data(), size.x, size.y, GDT_Float32, sizeof(float),
                          -stride, nullptr) != CE_None) {
            gdal::failWithLastError(formatText("{}: is damaged or cut short", path.string()));
        }
    }

    [[nodiscard]] std::vector<float> read(GDALRasterBand& band) const {
        std::vector<float> samples(pixels.area());
        read(band, samples);
        return samples;
    }
};

void applyPalette(const GDALColorTable& palette, std::span<float> samples) {
    for (float& sample : samples) {
        const bool listed =
            sample >= 0 && sample < static_cast<float>(palette.GetColorEntryCount());
        const GDALColorEntry* entry =
            listed ? palette.GetColorEntry(static_cast<int>(sample)) : nullptr;
        sample = entry != nullptr && entry->c4 > 0 ? packColor(entry->c1, entry->c2, entry->c3)
                                                   : voidHeight;
    }
}

/// Packs 8-bit colours. Deeper ones must be grey, and then the reds are their levels already.
void addGreenAndBlue(const RasterStrip& strip, std::span<float> reds) {
    const std::vector<float> greens = strip.read(*strip.dataset.GetRasterBand(2));
    const std::vector<float> blues = strip.read(*strip.dataset.GetRasterBand(3));
    if (strip.dataset.GetRasterBand(1)->GetRasterDataType() == GDT_Byte) {
        for (std::size_t i = 0; i < reds.size(); ++i) {
            reds[i] = packColor(reds[i], greens[i], blues[i]);
        }
    } else if (!std::ranges::equal(reds, greens) || !std::ranges::equal(reds, blues)) {
        fail("{}: is in colour with more than 8 bits a channel, so it is neither grey nor "
             "Terrain-RGB nor Terrarium",
             strip.path.string());
    }
}

void readRasterStrip(const RasterStrip& strip, std::span<float> samples) {
    const CPLConfigOptionSetter strict("GDAL_ERROR_ON_LIBJPEG_WARNING", "TRUE", false);
    GDALRasterBand& band = *strip.dataset.GetRasterBand(1);
    strip.read(band, samples);
    if (holdsColors(strip.dataset)) {
        const GDALColorTable* palette = band.GetColorTable();
        palette != nullptr ? applyPalette(*palette, samples) : addGreenAndBlue(strip, samples);
    }
    if ((band.GetMaskFlags() & GMF_PER_DATASET) != 0) {
        const std::vector<float> opacity = strip.read(*band.GetMaskBand());
        for (std::size_t i = 0; i < samples.size(); ++i) {
            if (opacity[i] == 0) samples[i] = voidHeight;
        }
    }
}

/// A TIFF lists where each block lies, which exposes a false size before any memory is taken.
void requireTiffBlocksInFile(GDALDataset& dataset, const Path& path) {
    GDALRasterBand& band = *dataset.GetRasterBand(1);
    const Int2 size{band.GetXSize(), band.GetYSize()};
    Int2 block{1};
    band.GetBlockSize(&block.x, &block.y);
    if (1.0 * block.x * block.y > std::max(4096.0 * 4096, 4.0 * size.x * size.y)) {
        fail("{}: claims blocks of {}x{} in a grid of {}x{}", path.string(), block.x, block.y,
             size.x, size.y);
    }
    const auto fileSize = static_cast<double>(std::filesystem::file_size(path));
    const Int2 last = (size - 1) / block;
    const auto lastBlock = [&](std::string_view item) {
        const std::string key = formatText("BLOCK_{}_{}_{}", item, last.x, last.y);
        return parseNumber(metadataItem(band, key.c_str(), "TIFF")).value_or(0);
    };
    const double end = lastBlock("OFFSET") + lastBlock("SIZE");
    if (end > fileSize) {
        fail("{}: is cut short: it has {:.0f} bytes of the {:.0f} that its header claims",
             path.string(), fileSize, end);
    }
    // A block is unpacked whole, with all its bands. Only LERC packs tighter than these ratios.
    const std::string_view compression = metadataItem(dataset, "COMPRESSION", "IMAGE_STRUCTURE");
    const bool interleaved = metadataItem(dataset, "INTERLEAVE", "IMAGE_STRUCTURE") == "PIXEL";
    const double blockBytes = 1.0 * block.x * block.y *
                              GDALGetDataTypeSizeBytes(band.GetRasterDataType()) *
                              (interleaved ? dataset.GetRasterCount() : 1);
    const double ratio = compression == "DEFLATE" ? 8 * 1032 : 1 << 16;
    if (!compression.starts_with("LERC") && blockBytes > std::max(64e6, ratio * fileSize)) {
        fail("{}: {:.0f} bytes cannot hold the blocks of {}x{} that its header claims",
             path.string(), fileSize, block.x, block.y);
    }
    // A sparse file may leave blocks out, but a large one without any block is no terrain.
    const double samplesPerByte = 1.0 * size.x * size.y / fileSize;
    const auto hasBlocks = [&] {
        constexpr int data = GDAL_DATA_COVERAGE_STATUS_DATA;
        return (band.GetDataCoverageStatus(0, 0, size.x, size.y, data) & data) != 0;
    };
    if (end == 0 && samplesPerByte > 4096 && (samplesPerByte > 65'536 || !hasBlocks())) {
        fail("{}: {:.0f} bytes cannot hold the {}x{} that its header claims", path.string(),
             fileSize, size.x, size.y);
    }
}

/// GDAL reads zeros past the end of some uncompressed formats, so their length is checked here.
void requireRawSamplesInFile(GDALDataset& dataset, const Path& path) {
    GDALRasterBand& band = *dataset.GetRasterBand(1);
    const double bits = parseNumber(metadataItem(band, "NBITS", "IMAGE_STRUCTURE"))
                            .value_or(GDALGetDataTypeSizeBits(band.GetRasterDataType()));
    const double needed = bits / 8 * band.GetXSize() * band.GetYSize() * dataset.GetRasterCount() +
                          parseNumber(metadataItem(dataset, "header_offset", "ENVI")).value_or(0);
    if (const auto bytes = std::filesystem::file_size(path); static_cast<double>(bytes) < needed) {
        fail("{}: is cut short: it has {} bytes of the {:.0f} that its .hdr claims", path.string(),
             bytes, needed);
    }
}

/// Reads windows of a dataset, on several threads where the format allows it.
class GdalWindowReader {
public:
    GdalWindowReader(gdal::Dataset dataset, Path path, gdal::Formats formats)
        : path_(std::move(path)), formats_(std::move(formats)) {
        datasets_.push_back(std::move(dataset));
    }

    /// Reads the whole of a file of this size, and keeps it for the next request.
    void readAhead(Int2 size, Progress& progress) { ahead_ = (*this)({{0, 0}, size}, progress); }

    Heights operator()(Rect window, Progress& progress) {
        if (!ahead_.empty() && window == ahead_.rect()) return std::exchange(ahead_, {});
        constexpr int samplesPerStrip = 1 << 17;
        GDALDataset& first = *datasets_[0];
        const int top = first.GetRasterYSize() - window.max.y;
        const int bottom = first.GetRasterYSize() - window.min.y;
        Int2 block{1};
        first.GetRasterBand(1)->GetBlockSize(&block.x, &block.y);
        const int rows = block.y * std::max(1, samplesPerStrip / window.size().x / block.y);
        const int firstStrip = top / rows;
        const int strips = (bottom - 1) / rows - firstStrip + 1;

        // Only a TIFF has random access. A dataset serves one thread, so each thread opens its own,
        // and they start far apart so that none waits for a page that another is touching first.
        const bool parallel =
            std::string_view(first.GetDriverName()) == "GTiff" && window.area() > 1 << 19;
        const int readers = parallel ? std::min(strips, threadCount()) : 1;
        if (readers > std::ssize(datasets_)) datasets_.resize(readers);
        Heights heights = Heights::uninitialized(window.size());
        std::vector<std::atomic_flag> taken(strips);
        std::atomic<int> done = 0;
        parallelFor(readers, [&](int reader) {
            gdal::Dataset& dataset = datasets_[reader];
            if (!dataset) dataset = gdal::open(path_, formats_);
            for (int i = 0; i < strips; ++i) {
                const int strip = (reader * strips / readers + i) % strips;
                if (taken[strip].test_and_set()) continue;
                const int start = (firstStrip + strip) * rows;
                const Rect pixels{{window.min.x, std::max(start, top)},
                                  {window.max.x, std::min(start + rows, bottom)}};
                readRasterStrip({*dataset, path_, pixels}, {&heights[0, bottom - pixels.max.y],
                                                            static_cast<size_t>(pixels.area())});
                dataset->DropCache();
                progress.report(1.0 * ++done / strips);
            }
        });
        return heights;
    }

private:
    Path path_;
    gdal::Formats formats_;
    std::vector<gdal::Dataset> datasets_;
    Heights ahead_;
};

SampleKind sampleKindOf(GDALDataset& dataset) {
    const GDALDataType type = dataset.GetRasterBand(1)->GetRasterDataType();
    if (type == GDT_UInt16) return SampleKind::Unsigned16;
    if (type != GDT_Byte) return SampleKind::Real;
    return holdsColors(dataset) ? SampleKind::PackedColor : SampleKind::Unsigned8;
}

RasterHeader describeDataset(GDALDataset& dataset) {
    GDALRasterBand& band = *dataset.GetRasterBand(1);
    const std::string_view driver = dataset.GetDriverName();
    const double bits = parseNumber(metadataItem(band, "NBITS", "IMAGE_STRUCTURE")).value_or(8);
    RasterHeader header{.size = {band.GetXSize(), band.GetYSize()},
                        .kind = sampleKindOf(dataset),
                        .bits = static_cast<int>(std::clamp(bits, 1.0, 8.0)),
                        .picture = driver == "PNG" || driver == "JPEG",
                        .color = holdsColors(dataset),
                        .lossy = driver == "JPEG",
                        .scale = band.GetScale(),
                        .offset = band.GetOffset(),
                        .unit = band.GetUnitType()};
    int blockColumns = 0;
    band.GetBlockSize(&blockColumns, &header.blockRows);
    if (header.unit.empty()) header.unit = metadataItem(band, "ELEVATION_UNITS", "");
    if (std::array<double, 6> t{}; GDALGetGeoTransform(&dataset, t.data()) == CE_None) {
        header.transform = t;
        if (const OGRSpatialReference* reference = dataset.GetSpatialRef()) {
            header.coordinateSystem = wellKnownText(*reference);
        }
    }
    // A palette and a PNG's transparent colour have become NaN by the time the samples arrive.
    const bool applied = header.kind == SampleKind::PackedColor &&
                         (band.GetColorTable() != nullptr || driver == "PNG");
    int stated = 0;
    if (const double noData = band.GetNoDataValue(&stated); stated != 0 && !applied) {
        header.noData = noData;
    }
    for (const std::string_view item : CPLStringList(dataset.GetMetadata())) {
        const std::size_t equals = item.find('=');
        if (equals == std::string_view::npos) continue;
        header.tags.emplace(item.substr(0, equals), item.substr(equals + 1));
    }
    return header;
}

RasterFile openWithGdal(const Path& path, gdal::Formats formats, Progress& progress,
                        bool readsAhead = false) {
    formats.maxSide = maxFileSide;
    gdal::Dataset dataset = gdal::open(path, formats);
    GDALRasterBand& band = *dataset->GetRasterBand(1);
    if (GDALDataTypeIsComplex(band.GetRasterDataType()) != 0) {
        fail("{}: holds complex numbers, not heights", path.string());
    }
    const std::string_view driver = dataset->GetDriverName();
    if (driver == "GTiff") requireTiffBlocksInFile(*dataset, path);
    if (driver == "EHdr" || driver == "ENVI") requireRawSamplesInFile(*dataset, path);
    if (!holdsColors(*dataset) && dataset->GetRasterCount() > 1 &&
        (band.GetMaskFlags() & GMF_ALPHA) == 0) {
        ReadWatch::noticePartial(path);
        progress.warn(formatText("{}: the first of its {} bands was read", path.string(),
                                 dataset->GetRasterCount()));
    }
    // A larger file would gain little, and would hold up an error about its header for too long.
    const Int2 size{band.GetXSize(), band.GetYSize()};
    const std::int64_t samples = Rect{{0, 0}, size}.area();
    if (!readsAhead || samples < 1 << 20 || samples > 1 << 25 ||
        std::max(size.x, size.y) > limits::gridSide) {
        RasterHeader header = describeDataset(*dataset);
        return {std::move(header), GdalWindowReader(std::move(dataset), path, std::move(formats))};
    }
    RasterHeader header;
    GdalWindowReader reader(gdal::open(path, formats), path, formats);
    parallelFor(2, [&](int task) {
        gdal::start();
        if (task == 0) header = describeDataset(*dataset);
        if (task == 1) reader.readAhead(size, progress);
    });
    return {std::move(header), std::move(reader)};
}

gdal::Formats commonRasterFormats() {
    return {.description = "a GeoTIFF, PNG or DTED file", .drivers = {"GTiff", "PNG", "DTED"}};
}

RasterFile openImagine(const Path& path, const ReadOptions& /*options*/, Progress& progress) {
    return openWithGdal(path,
                        {.description = "an Erdas Imagine file, or an ENVI file with its .hdr",
                         .drivers = {"HFA", "ENVI", "EHdr"}},
                        progress);
}

RasterFile openLabelledRaw(const Path& path, const ReadOptions& /*options*/, Progress& progress) {
    return openWithGdal(
        path, {.description = "a grid with its .hdr file beside it", .drivers = {"ENVI", "EHdr"}},
        progress);
}

RasterFile openUsgsDem(const Path& path, const ReadOptions& /*options*/, Progress& progress) {
    return openWithGdal(path,
                        {.description = "a USGS DEM, or a grid with its .hdr file beside it",
                         .drivers = {"USGSDEM", "GTiff", "ENVI", "EHdr"}},
                        progress);
}

RasterFile openJpeg(const Path& path, const ReadOptions& /*options*/, Progress& progress) {
    return openWithGdal(path,
                        {.description = "a JPEG picture",
                         .drivers = {"JPEG", "PNG"},
                         .options = {"@APPLY_ORIENTATION=YES"}},
                        progress);
}

/// A JPEG is terrain only if it is grey, whether it stores one channel or three.
bool isGreyJpeg(const Path& path) {
    Progress progress;
    RasterFile file = openJpeg(path, {}, progress);
    const Int2 size = file.header.size;
    // The file can only be decoded from the top, and a million pixels there are enough to tell.
    const Rect top{{0, std::max(0, size.y - 1 - (1 << 20) / size.x)}, size};
    return file.header.kind != SampleKind::PackedColor || allGrey(file.read(top, progress));
}

} // namespace

RasterFile openCommonRaster(const Path& path, const ReadOptions& /*options*/, Progress& progress) {
    return openWithGdal(path, commonRasterFormats(), progress);
}

RasterFile openCommonRasterWhole(const Path& path, const ReadOptions& /*options*/,
                                 Progress& progress) {
    return openWithGdal(path, commonRasterFormats(), progress, true);
}

TerrainFormat dtedFormat() { return {{".dt0", ".dt1", ".dt2"}, openCommonRaster}; }

TerrainFormat imagineFormat() { return {{".img"}, openImagine}; }

TerrainFormat labelledRawFormat() { return {{".bil", ".flt"}, openLabelledRaw}; }

TerrainFormat usgsDemFormat() { return {{".dem"}, openUsgsDem}; }

TerrainFormat jpegFormat() {
    return {.extensions = {".jpg", ".jpeg"}, .open = openJpeg, .recognises = isGreyJpeg};
}

} // namespace hachure
