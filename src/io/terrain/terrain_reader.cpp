#include "io/terrain/terrain_reader.hpp"

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "io/file/format_lookup.hpp"
#include "io/raster_grid.hpp"
#include "io/terrain/color_heights.hpp"
#include "io/terrain/levels.hpp"
#include "io/terrain/metadata_files.hpp"
#include "io/terrain/projection.hpp"
#include "io/terrain/units.hpp"
#include "io/terrain/void_markers.hpp"

#include <cpl_string.h>

#include <atomic>
#include <cmath>

namespace hachure {
namespace {

RasterFile openRasterFile(const Path& path, const ReadOptions& options, RasterAccess access,
                          Progress& progress) {
    requireReadable(path);
    const std::optional<TerrainFormat> format = formatWith(extensionOf(path), terrainFormats());
    if (!format) {
        fail("{}: a terrain's name ends in {}", path.string(),
             alternatives(readableTerrainExtensions()));
    }
    const bool whole = access == RasterAccess::Whole && format->openWhole != nullptr;
    RasterFile file = (whole ? format->openWhole : format->open)(path, options, progress);
    applyMetadataFiles(file.header, path, progress);
    return file;
}

Rect chooseProbeWindow(Int2 size, RasterAccess access) {
    constexpr int probeSide = 2048;
    const Rect all{{0, 0}, size};
    const bool fits = size.x <= limits::gridSide && size.y <= limits::gridSide;
    if (all.area() <= smallTerrainSamples || (access == RasterAccess::Whole && fits)) return all;
    return intersection(all, Rect{size / 2, size / 2}.grown(probeSide / 2));
}

/// Old files hold Latin-1, in which the copyright sign is not valid UTF-8.
std::string tagAsUtf8(const std::string& text) {
    if (CPLIsUTF8(text.c_str(), -1) != 0) return text;
    return CPLString(text).Recode(CPL_ENC_ISO8859_1, CPL_ENC_UTF8);
}

/// Returns the tags without those that describe how the samples were stored, which would be wrong
/// for what is made from them.
Tags lastingTags(const Tags& tags) {
    constexpr std::array transient{"STATISTICS_", "TIFFTAG_MINSAMPLE", "TIFFTAG_MAXSAMPLE",
                                   "EXIF_",       "NODATA_VALUES",     "Band_",
                                   "DataType"};
    Tags kept;
    for (const auto& [key, value] : tags) {
        const bool dropped = std::ranges::any_of(
            transient, [&](const char* start) { return key.starts_with(start); });
        const bool byDefault = key == "AREA_OR_POINT" && value == "Area";
        if (key.empty() || byDefault || (dropped && key != "EXIF_Copyright")) continue;
        kept[tagAsUtf8(key)] = tagAsUtf8(value);
    }
    return kept;
}

/// Replaces `value` with voids, and returns how often it occurred.
std::int64_t voidValue(Heights& heights, float value) {
    std::atomic<std::int64_t> count = 0;
    parallelBlocks(heights.height(), 64, [&](int begin, int end) {
        int inBlock = 0;
        for (int y = begin; y < end; ++y) {
            for (float& height : heights.row(y)) {
                inBlock += height == value ? 1 : 0;
                height = height == value ? voidHeight : height;
            }
        }
        count += inBlock;
    });
    return count;
}

/// Returns whether a geotransform with no projection could be in degrees: its cells are tiny, and
/// it lies within the range of longitude and latitude.
bool fitsOnGlobe(const std::array<double, 6>& t, Int2 size) {
    return t[1] <= 0.1 && t[0] >= -181 && t[0] + size.x * t[1] <= 361 && t[3] <= 91 &&
           t[3] + size.y * t[5] >= -91;
}

} // namespace

TerrainReader::TerrainReader(Path path, const ReadOptions& options, RasterAccess access,
                             Progress& progress)
    : path_(std::move(path)), file_(openRasterFile(path_, options, access, progress)),
      probeWindow_(chooseProbeWindow(file_.header.size, access)) {
    const RasterHeader& header = file_.header;
    const SystemParts system =
        splitCoordinateSystem(header.transform ? header.coordinateSystem : std::string());
    frame_.metadata = {.verticalSystem = system.vertical, .tags = lastingTags(header.tags)};
    frame_.cell = header.cell.value_or(frame_.cell);
    frame_.cellKnown = header.transform || header.cell;
    if (header.transform) {
        frame_.georeference = {*header.transform, system.horizontal, groundCell};
        turnNorthUp(frame_.georeference->transform);
    }
    mirrored_.y = mirrored_.y != options.flipRows;

    if (header.kind == SampleKind::PackedColor) {
        chooseColorEncoding(options, progress);
    } else if (options.encoding != HeightEncoding::Auto) {
        throw Error(formatText("{}: is not in 8-bit colour, so ", path_.string()) +
                    mention<ReadOptions>("encoding") + " does not apply");
    } else if (header.noData && std::isfinite(static_cast<float>(*header.noData))) {
        frame_.noData = header.noData;
    }
    if (encoding_ != HeightEncoding::Auto) {
        // A stated unit makes a PNG that is written from these heights keep their scale.
        frame_.metadata.unitName = "metre";
    } else {
        frame_.unit = storedUnit(options);
        if (frame_.unit == HeightUnit::Metres) chooseLinearUnit(system, options, progress);
        if (frame_.unit == HeightUnit::Levels8 && header.bits < 8) {
            composeRescale(255 / (std::exp2(header.bits) - 1), 0);
        }
    }

    if (frame_.georeference) measureCell(progress);
    if (options.cell) {
        frame_.cell = *options.cell;
        frame_.cellKnown = true;
    }
    const bool stated = options.heights && applyStatedHeights(*options.heights, progress);
    if (!stated) chooseHeightScale(progress);
}

Heights TerrainReader::read(Rect window, Progress& progress) {
    if (!probe_.empty() && probeWindow_.size() == file_.header.size) {
        if (window == probeWindow_) return std::exchange(probe_, {});
        return probe_.cropped(window);
    }
    Heights heights = readStored(window, progress);
    decode(heights, window);
    return heights;
}

void TerrainReader::warnOfVoids(Progress& progress) const {
    if (voided_ == 0) return;
    progress.warn(formatText("{}: {} {} taken for {}, because no land has such a height there",
                             path_.string(), voided_, voided_ == 1 ? "sample was" : "samples were",
                             voided_ == 1 ? "a void" : "voids"));
}

/// Returns the file's numbers, north up and with its declared voids.
Heights TerrainReader::readStored(Rect window, Progress& progress) {
    const RasterHeader& header = file_.header;
    const Rect inFile{glm::mix(window.min, header.size - window.max, mirrored_),
                      glm::mix(window.max, header.size - window.min, mirrored_)};
    Heights samples = file_.read(inFile, progress);
    if (mirrored_.y) flipRows(samples);
    for (int y = 0; mirrored_.x && y < samples.height(); ++y) std::ranges::reverse(samples.row(y));

    // Black stays for decodeColors() to count, unless the colours turn out to be greys.
    const bool colors = header.kind == SampleKind::PackedColor;
    if (header.noData && !std::isnan(*header.noData) && !(colors && *header.noData == 0)) {
        voidValue(samples, static_cast<float>(*header.noData * (colors ? 0x010101 : 1)));
    }
    return samples;
}

/// Turns the file's numbers into stored heights, and what are not heights into voids.
void TerrainReader::decode(Heights& samples, Rect window) {
    const RasterHeader& header = file_.header;
    if (encoding_ != HeightEncoding::Auto) {
        voided_ += decodeColors(samples, encoding_);
    } else if (header.kind == SampleKind::PackedColor) {
        if (header.noData == 0) voidValue(samples, 0);
        rescaleHeights(samples, 1.0 / 0x010101);
    } else if (header.kind == SampleKind::Real || frame_.unit == HeightUnit::Metres) {
        // The ends of the range of floats are how some programs mark voids.
        constexpr float hugeMarker = 1e30F;
        const HeightStatistics found = heightStatistics(samples);
        const bool huge = found.min < -hugeMarker || found.max > hugeMarker;
        for (int y = samples.height() - 1; huge && y >= 0; --y) {
            for (int x = 0; x < samples.width(); ++x) {
                if (std::isinf(samples[x, y])) {
                    fail("{}: the height in column {}, row {} from the north is infinite",
                         path_.string(), window.min.x + x + 1, header.size.y - window.min.y - y);
                }
                if (std::abs(samples[x, y]) > hugeMarker) samples[x, y] = voidHeight;
            }
        }
        const bool onEarth = !header.coordinateSystem.empty() && !header.picture &&
                             header.scale == 1 && frame_.unit == HeightUnit::Metres;
        voided_ += voidUndeclaredMarkers(samples, found, onEarth);
    }
    if (rescale_ != Vec2(1, 0)) rescaleHeights(samples, rescale_.x, rescale_.y);
}

const Heights& TerrainReader::probe(Progress& progress) {
    if (probe_.empty()) adoptProbe(readStored(probeWindow_, progress));
    return probe_;
}

void TerrainReader::adoptProbe(Heights stored) {
    probe_ = std::move(stored);
    decode(probe_, probeWindow_);
    // A partial probe is read again as part of a window, and its voids are counted then.
    if (probeWindow_.size() != file_.header.size) voided_ = 0;
}

/// Appends a step to the conversion from the file's numbers to stored heights.
void TerrainReader::composeRescale(double factor, double offset) {
    if (factor == 1 && offset == 0) return;
    rescale_ = {rescale_.x * factor, rescale_.y * factor + offset};
    rescaleHeights(probe_, factor, offset);
}

/// Mirrors a grid that the file stores from south to north, or from east to west.
void TerrainReader::turnNorthUp(std::array<double, 6>& transform) {
    if (transform[2] != 0 || transform[4] != 0) return;
    mirrored_ = {transform[1] < 0, transform[5] > 0};
    if (mirrored_.x) transform[0] += transform[1] * file_.header.size.x;
    if (mirrored_.y) transform[3] += transform[5] * file_.header.size.y;
    transform[1] = std::abs(transform[1]);
    transform[5] = -std::abs(transform[5]);
}

void TerrainReader::chooseColorEncoding(const ReadOptions& options, Progress& progress) {
    encoding_ = options.encoding;
    if (encoding_ == HeightEncoding::Auto) {
        Heights colors = readStored(probeWindow_, progress);
        if (!allGrey(colors)) {
            if (file_.header.lossy) {
                fail("{}: is in colour, and only a grey JPEG is terrain", path_.string());
            }
            encoding_ = evidentEncoding(colors).value_or(HeightEncoding::Auto);
            if (encoding_ == HeightEncoding::Auto) {
                ReadOptions guess = options;
                guess.encoding = HeightEncoding::TerrainRgb;
                throw MissingOption(
                    formatText("{}: is in colour; if the colours are heights, pass ",
                               path_.string()) +
                        mention<ReadOptions>("encoding") + " terrain-rgb or " +
                        mention<ReadOptions>("encoding") + " terrarium",
                    "encoding", guess);
            }
        }
        adoptProbe(std::move(colors));
    }
    frame_.metadata.colorCoded = encoding_ != HeightEncoding::Auto;
    if (encoding_ != HeightEncoding::Auto && !frame_.cellKnown && !options.cell) {
        progress.warn(
            formatText("{}: a {} tile does not say its cell size; ", path_.string(),
                       encoding_ == HeightEncoding::Terrarium ? "Terrarium" : "Terrain-RGB") +
            mention<ReadOptions>("cell") + " states it");
    }
}

/// Unsigned whole numbers are levels, unless something says that they measure real heights.
HeightUnit TerrainReader::storedUnit(const ReadOptions& options) const {
    const RasterHeader& header = file_.header;
    if (options.zUnit != ZUnit::Auto) return HeightUnit::Metres;
    if (unitNamed(header.unit) != HeightUnit::Metres) return unitNamed(header.unit);
    if (header.kind == SampleKind::Real) return HeightUnit::Metres;
    const bool picture = header.picture || header.kind == SampleKind::PackedColor;
    const bool scaled = !header.unit.empty() || header.scale != 1 || header.offset != 0;
    const bool real =
        options.heights ? scaled && !picture : scaled || (header.transform && !picture);
    if (real) return HeightUnit::Metres;
    return header.kind == SampleKind::Unsigned16 ? HeightUnit::Levels16 : HeightUnit::Levels8;
}

/// The unit comes from the options, the band, the vertical system or the horizontal one, in that
/// order.
void TerrainReader::chooseLinearUnit(const SystemParts& system, const ReadOptions& options,
                                     Progress& progress) {
    const RasterHeader& header = file_.header;
    FileMetadata& metadata = frame_.metadata;
    constexpr std::array statedNames{"", "metre", "foot", "US survey foot"};
    const std::string named = options.zUnit != ZUnit::Auto
                                  ? statedNames[std::to_underlying(options.zUnit)]
                                  : tagAsUtf8(header.unit);
    std::optional<double> metres;
    if (!named.empty()) {
        metres = named == system.unitName ? system.metresPerUnit : metresPerNamedUnit(named);
    }
    metadata.metresPerUnit = metres.value_or(system.metresPerUnit);
    if (metres) {
        metadata.unitName = named;
    } else if (!system.vertical.empty()) {
        metadata.unitName = system.unitName;
    } else if (!named.empty() || system.metresPerUnit != 1) {
        progress.warn(formatText("{}: {}, so its heights were taken to be in {}; ", path_.string(),
                                 named.empty() ? "names no vertical unit"
                                               : formatText("{:?} is no unit of length", named),
                                 system.metresPerUnit == 1
                                     ? "metres"
                                     : formatText("its horizontal unit ({})", system.unitName)) +
                      mention<ReadOptions>("z-unit") + " m|ft|us-ft states their unit");
    }
    // A vertical system in another unit would contradict the heights when they are written.
    if (std::abs(metadata.metresPerUnit / system.metresPerUnit - 1) > 1e-5) {
        metadata.verticalSystem.clear();
    }

    const Vec2 change = Vec2(header.scale, header.offset) * metadata.metresPerUnit;
    if (!std::isfinite(change.x + change.y) || change.x == 0 || metadata.metresPerUnit < 0) {
        fail("{}: its scale {} or offset {} is not usable", path_.string(), change.x, change.y);
    }
    composeRescale(change.x, change.y);
    // A picture that is written from these heights needs its scale again, and a unit implies one.
    const bool scaled = header.scale != 1 || header.offset != 0;
    if (header.picture && scaled && metadata.unitName.empty() && metadata.metresPerUnit == 1) {
        metadata.unitName = "metre";
    }
}

void TerrainReader::measureCell(Progress& progress) {
    Georeference& position = *frame_.georeference;
    const std::array<double, 6>& t = position.transform;
    const Int2 size = file_.header.size;
    if (position.projection.empty() && fitsOnGlobe(t, size)) {
        // If the cells were metres, land like this would be a needle.
        const HeightStatistics found = heightStatistics(probe(progress));
        const Vec2 extent = Vec2(probeWindow_.size()) * Vec2(t[1], -t[5]);
        if (found.max - found.min > 10 * std::max(extent.x, extent.y)) {
            position.projection = degreesProjection();
            progress.warn(
                formatText("{}: names no projection; its cells of {:.6g} were taken as degrees (",
                           path_.string(), t[1]) +
                mention<ReadOptions>("cell") + " states them in metres)");
        }
    }
    const auto sensible = [](double number) { return std::abs(number) < 1e12; };
    const Vec2 cell = groundCell(position, size);
    if (!std::ranges::all_of(t, sensible) || !(cell.x > 1e-9 && cell.y > 1e-9) ||
        !sensible(cell.x + cell.y) || t[1] * t[5] == t[2] * t[4]) {
        fail("{}: its position or its cell size ({:.6g} by {:.6g}) is not usable", path_.string(),
             cell.x, cell.y);
    }
    frame_.cell = cell;
}

/// Makes 0 and full scale mean `heights`, and returns true, unless the file holds real heights.
bool TerrainReader::applyStatedHeights(Vec2 heights, Progress& progress) {
    double white = fullScale(frame_.unit);
    if (frame_.unit == HeightUnit::Metres) {
        const HeightStatistics found = heightStatistics(probe(progress));
        const double unit = frame_.metadata.metresPerUnit;
        // Floats that fit 16 bits, have no place on the earth and pass its mountains are levels.
        const bool onEarth = frame_.georeference && !frame_.georeference->projection.empty();
        if (!onEarth && unit == 1 && found.min >= 0 && found.max > 9000 && found.max <= 65535) {
            white = 65535;
        } else if (spansZeroToOne(found)) {
            white = unit;
        } else {
            progress.warn(formatText("{}: holds real heights, so ", path_.string()) +
                          mention<ReadOptions>("heights") + " was not applied");
            return false;
        }
    }
    composeRescale((heights.y - heights.x) / white, heights.x);
    frame_.unit = HeightUnit::Metres;
    if (frame_.metadata.metresPerUnit == 1) frame_.metadata.verticalSystem.clear();
    return true;
}

/// Land whose heights and cells are not in the same unit is shown as hills, and not as needles or a
/// plain.
void TerrainReader::chooseHeightScale(Progress& progress) {
    constexpr double reliefPerWidth = 0.12;
    const bool metres = frame_.unit == HeightUnit::Metres;
    if (metres && frame_.georeference) return;
    const HeightStatistics found = heightStatistics(probe(progress));
    const Vec2 extent = Vec2(file_.header.size) * frame_.cell;
    const double width = std::max(extent.x, extent.y);
    const double relief = 1.0 * found.max - found.min;
    if (metres) {
        const bool real =
            !spansZeroToOne(found) || !frame_.metadata.unitName.empty() || file_.header.cell;
        if (relief == 0 || (real && (frame_.cellKnown || relief <= width))) return;
    }
    frame_.heightScale = reliefPerWidth * width / std::max(relief, fullScale(frame_.unit) / 64);
}

} // namespace hachure
