#include "base/error.hpp"
#include "base/limits.hpp"
#include "io/shapes/point_list_parser.hpp"
#include "io/shapes/text_table.hpp"

#include <algorithm>
#include <fstream>

namespace hachure {
namespace {

constexpr auto npos = std::string_view::npos;

/// The ASCII letters of a file in any encoding, a block at a time.
class Blocks {
public:
    explicit Blocks(const Path& path) : stream_(path, std::ios::binary) {}

    /// False at the end of the file.
    bool appendNext(std::string& letters) {
        const std::size_t before = letters.size();
        letters.resize(before + blockSize);
        const std::streamsize count = stream_.read(&letters[before], blockSize).gcount();
        const auto first = letters.begin() + static_cast<std::ptrdiff_t>(before);
        letters.erase(std::remove_if(first, first + count,
                                     [](char c) { return static_cast<signed char>(c) <= 0; }),
                      letters.end());
        return count > 0;
    }

private:
    static constexpr std::streamsize blockSize = 1 << 20;

    std::ifstream stream_;
};

/// A quick look that spares nearly every file the count.
bool hasNumbersEnough(const Path& path) {
    constexpr std::int64_t enough = 2 * limits::shapeVertices;
    if (std::filesystem::file_size(path) < 2 * enough) return false;
    Blocks blocks(path);
    std::int64_t numbers = 0;
    bool inNumber = false;
    for (std::string letters; numbers <= enough && blocks.appendNext(letters); letters.clear()) {
        for (const char letter : letters) {
            const bool wasInNumber = std::exchange(inNumber, letter >= '-' && letter <= '9');
            numbers += static_cast<int>(inNumber && !wasInNumber);
        }
    }
    return numbers > enough;
}

void countPoints(const Path& path, PointListParser& parser) {
    Blocks blocks(path);
    std::string letters;
    std::vector<std::string_view> fields;
    bool commasSeen = false;
    bool inLongLine = false;
    std::int64_t unpaired = 0;
    for (bool more = true; more;) {
        more = blocks.appendNext(letters);
        if (!more) letters += '\n';
        // A line that is longer than a block holds nothing but points, and is counted in parts.
        inLongLine = inLongLine || letters.find_last_of("\r\n") == npos;
        std::size_t end = inLongLine ? letters.find_first_of("\r\n") : letters.find_last_of("\r\n");
        const bool lineEnds = end != npos;
        if (!lineEnds) end = letters.find_last_of(" \t;)]");
        if (end == npos) end = letters.rfind(',');
        if (end == npos) return;
        const std::string_view part(letters.data(), end + 1);
        if (!commasSeen) parser.decimalCommas = table::hasDecimalCommas(part);
        commasSeen = commasSeen || part.contains(',');
        if (inLongLine) {
            if (part.contains('#')) return;
            table::splitFields(part, parser.decimalCommas, fields);
            unpaired += std::ranges::count_if(fields, table::isNumeric);
            parser.tally.add(unpaired / 2);
            unpaired = lineEnds ? 0 : unpaired % 2;
            inLongLine = !lineEnds;
        } else {
            table::forEachLine(part, [&](std::string_view line, int) { parser.readLine(line); });
        }
        letters.erase(0, end + 1);
    }
}

} // namespace

void requirePointsWithinLimit(const Path& path) {
    if (!hasNumbersEnough(path)) return;
    PointListParser parser;
    parser.keepsPoints = false;
    try {
        countPoints(path, parser);
    } catch (const Error& error) {
        if (parser.tally.count() > limits::shapeVertices)
            fail("{}: {}", path.string(), error.what());
    }
}

} // namespace hachure
