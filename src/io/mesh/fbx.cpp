#include "base/error.hpp"
#include "base/limits.hpp"
#include "io/mesh/assimp_import.hpp"

#include <zlib.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>
#include <set>

// An FBX file is a tree of records, each with a name and a list of values, in either a binary or a
// text encoding. assimp interprets the records. The validators here copy them one by one, check
// their sizes and the graph of models, and note the unit of length.
namespace hachure {
namespace {

constexpr std::string_view binaryFbxMagic = "Kaydara FBX Binary";

/// Holds the name of a record and the values that have been read so far, as text.
struct FbxRecord {
    static constexpr std::size_t keptValues = 7; ///< A property with a vector has this many.

    std::string name;
    std::vector<std::string> values;

    void add(std::string_view value) {
        if (values.size() < keptValues) values.emplace_back(value);
    }

    /// Returns whether the next value is a component of a translation. A property has four strings
    /// before its numbers, and the first of them is its name.
    [[nodiscard]] bool expectsTranslation() const {
        constexpr std::array<std::string_view, 6> translations{
            "Lcl Translation", "GeometricTranslation", "RotationOffset",
            "RotationPivot",   "ScalingOffset",        "ScalingPivot"};
        return name == "P" && values.size() >= 4 && std::ranges::contains(translations, values[0]);
    }
};

/// Returns the one spelling of an object's id. assimp reads only the leading digits of a word, so
/// any other word could name an object unknown to the check for cycles.
std::string canonicalFbxId(std::string_view word) {
    const bool negative = word.starts_with('-');
    std::uint64_t id = 0;
    const auto [end, error] = std::from_chars(word.begin() + (negative ? 1 : 0), word.end(), id);
    // The old kind of animation take has a name here, and assimp refuses a name where it matters.
    if (error == std::errc::invalid_argument) return std::string(word);
    if (error != std::errc() || end != word.end())
        fail("is damaged: the id of a model or a connection is not a whole number");
    return std::to_string(negative ? -id : id);
}

/// Gathers the facts that the validator needs from the records of either encoding.
class FbxSummary {
public:
    void add(const FbxRecord& record) {
        const std::vector<std::string>& values = record.values;
        if (record.name == "Model" && !values.empty()) models_.insert(canonicalFbxId(values[0]));
        if (record.name == "C" && values.size() >= 3) {
            // assimp nests the objects of any connection that names no property.
            const bool namesProperty =
                values[0] == "PP" || (values[0] == "OP" && values.size() > 3 && !values[3].empty());
            if (!namesProperty)
                children_[canonicalFbxId(values[2])].push_back(canonicalFbxId(values[1]));
        }
        if (record.name == "P" && values.size() >= 5 && values[0] == "UnitScaleFactor") {
            centimetresPerUnit_ = parseNumber(values[4]).value_or(1);
        }
        if (record.name == "FBXVersion" && !values.empty() &&
            parseNumber(values[0]).value_or(0) < 7100) {
            fail("is FBX version {:.10}; export it again as FBX 2011 or later", values[0]);
        }
    }

    void finish(MeshInput& input) {
        // Only models are nested. Other objects, such as skins, may rightly form cycles with them.
        for (auto& [parent, children] : children_) {
            std::erase_if(children, [&](const std::string& id) { return !models_.contains(id); });
        }
        requireFiniteExpansion(children_, "0");
        input.scale = (centimetresPerUnit_ > 0 ? centimetresPerUnit_ : 1) / 100;
    }

private:
    std::set<std::string> models_;
    NodeGraph children_;
    double centimetresPerUnit_ = 1;
};

/// Copies a binary file. A record states where it ends, so that is corrected as arrays change size.
class BinaryFbxCopier {
public:
    BinaryFbxCopier(const MeshInput& input, FbxSummary& summary)
        : bytes_(input.bytes), residuals_(input.residuals), summary_(summary) {}

    std::string run() {
        copy(binaryFbxMagic.size() + 5);
        wide_ = copyNumber<std::uint32_t>() >= 7500;
        while (copyRecord(0)) {
        }
        copy(bytes_.size() - at_);
        return std::move(output_);
    }

private:
    std::string_view take(std::size_t count) {
        if (count > bytes_.size() - at_) fail("is cut short");
        at_ += count;
        return bytes_.substr(at_ - count, count);
    }

    std::string_view copy(std::size_t count) {
        const std::string_view bytes = take(count);
        output_ += bytes;
        return bytes;
    }

    template <class T>
    T copyNumber() {
        T number;
        const std::string_view bytes = copy(sizeof number);
        std::memcpy(&number, bytes.data(), bytes.size());
        return number;
    }

    std::uint64_t copySize() {
        return wide_ ? copyNumber<std::uint64_t>() : copyNumber<std::uint32_t>();
    }

    template <class T>
    void overwrite(std::size_t offset, T number) {
        std::memcpy(&output_[offset], &number, sizeof number);
    }

    void overwriteSize(std::size_t offset, std::uint64_t size) {
        wide_ ? overwrite(offset, size) : overwrite(offset, static_cast<std::uint32_t>(size));
    }

    /// Returns false for the empty record that ends a list of records.
    bool copyRecord(int depth) {
        if (depth > limits::nesting)
            fail("nesting is deeper than the limit of {}", limits::nesting);
        const std::size_t endField = output_.size();
        const std::uint64_t end = copySize();
        const std::uint64_t valueCount = copySize();
        const std::size_t lengthField = output_.size();
        const std::uint64_t valuesLength = copySize();
        FbxRecord record{.name = std::string(copy(copyNumber<std::uint8_t>()))};
        if (end == 0) return false;
        if (end > bytes_.size()) fail("is cut short");

        const std::size_t inputStart = at_;
        const std::size_t outputStart = output_.size();
        for (std::uint64_t i = 0; i < valueCount; ++i) record.add(copyValue(record));
        const bool consistent = at_ - inputStart == valuesLength;
        overwriteSize(lengthField, output_.size() - outputStart);
        summary_.add(record);
        while (consistent && at_ < end && copyRecord(depth + 1)) {
        }
        if (!consistent || at_ != end)
            fail("is damaged: the record before byte {} has the wrong length", at_);
        overwriteSize(endField, output_.size());
        return true;
    }

    /// Returns the value as text if it is of a type that FbxSummary uses.
    std::string copyValue(const FbxRecord& record) {
        switch (const char type = copyNumber<char>()) {
        case 'C': copy(1); return {};
        case 'Y': copy(2); return {};
        case 'I': return std::to_string(copyNumber<std::int32_t>());
        case 'L': return std::to_string(copyNumber<std::int64_t>());
        case 'F': return copyReal<float>(record);
        case 'D': return copyReal<double>(record);
        case 'S':
        case 'R': return std::string(copy(copyNumber<std::uint32_t>()).substr(0, 64));
        case 'b':
        case 'c': copyArray(record, type, 1); return {};
        case 'i':
        case 'f': copyArray(record, type, 4); return {};
        case 'l':
        case 'd': copyArray(record, type, 8); return {};
        default: fail("is damaged: the value at byte {} has an unknown type", at_);
        }
    }

    template <class T>
    std::string copyReal(const FbxRecord& record) {
        const T number = copyNumber<T>();
        if (residuals_ && record.expectsTranslation()) {
            overwrite(output_.size() - sizeof number, static_cast<T>(residualOf(number)));
        }
        return formatText("{}", number);
    }

    void copyArray(const FbxRecord& record, char type, std::size_t itemSize) {
        const std::size_t count = copyNumber<std::uint32_t>();
        const bool deflated = copyNumber<std::uint32_t>() != 0;
        const std::string_view stored = take(copyNumber<std::uint32_t>());
        const std::size_t size = count * itemSize;
        if (record.name == "PolygonVertexIndex") requireTriangleLimit((corners_ += count) / 3);
        // Real arrays shrink far less than a hundredfold, so this limit only stops bombs.
        inflatedBytes_ += size;
        if ((!deflated && size != stored.size()) ||
            inflatedBytes_ > (64 << 20) + 100 * bytes_.size()) {
            fail("an array claims {} items, which the file has no room for", count);
        }

        // assimp ignores errors in compressed data, so it is given every array uncompressed.
        std::string items(deflated ? std::string_view() : stored);
        items.resize(size);
        uLongf length = size;
        if (deflated && size > 0 &&
            (uncompress(reinterpret_cast<Bytef*>(items.data()), &length,
                        reinterpret_cast<const Bytef*>(stored.data()), stored.size()) != Z_OK ||
             length != size)) {
            fail("is damaged: the array before byte {} cannot be decompressed", at_);
        }
        for (std::size_t at = 0; residuals_ && record.name == "Vertices" && at < size;
             at += itemSize) {
            double number = 0; // The residual of a float is zero, which is all zero bytes.
            if (type == 'd') std::memcpy(&number, &items[at], sizeof number);
            number = residualOf(number);
            std::memcpy(&items[at], &number, itemSize);
        }
        overwrite<std::uint32_t>(output_.size() - 8, 0);
        overwrite<std::uint32_t>(output_.size() - 4, size);
        output_ += items;
    }

    std::string_view bytes_;
    bool residuals_;
    FbxSummary& summary_;
    std::string output_;
    std::size_t at_ = 0;
    bool wide_ = false; ///< From version 7.5 on, the sizes of records have 64 bits.
    std::int64_t corners_ = 0;
    std::size_t inflatedBytes_ = 0;
};

/// Takes a quoted string, a comment, a word or a single delimiter off the front of `text`.
std::string_view takeFbxToken(std::string_view& text) {
    std::size_t end = std::max<std::size_t>(1, text.find_first_of(" \t\r\n\f,:;{}\""));
    if (text[0] == ';') end = text.find('\n');
    if (text[0] == '"') end = std::min(text.find('"', 1), text.size() - 1) + 1;
    const std::string_view token = text.substr(0, end);
    text.remove_prefix(token.size());
    return token;
}

/// Copies a text file, whose records look like `Name: value, value { children }`. An array looks
/// like `Name: *3 { a: 1,2,3 }`.
std::string copyTextFbx(const MeshInput& input, FbxSummary& summary) {
    std::string output;
    std::vector<std::string> parents;
    FbxRecord record;
    for (std::string_view rest = input.bytes; !rest.empty();) {
        const std::string_view token = takeFbxToken(rest);
        // assimp ends a comment at more characters than a newline, so it is given no comments.
        if (token[0] == ';') continue;
        const bool isValue = !std::string_view(" \t\r\n\f,:{}").contains(token[0]);
        const std::size_t next = rest.find_first_not_of(" \t\r\n\f");
        const bool isName = isValue && next < rest.size() && rest[next] == ':';
        if (token == "{") parents.push_back(record.name);
        if (token == "}" && !parents.empty()) parents.pop_back();
        if (parents.size() > limits::nesting)
            fail("nesting is deeper than the limit of {}", limits::nesting);
        if (isName) summary.add(std::exchange(record, {.name = std::string(token)}));
        if (!isValue || isName) {
            output += token;
            continue;
        }
        if (token[0] == '*' &&
            parseNumber(token.substr(1)).value_or(0) > static_cast<double>(rest.size())) {
            fail("an array claims {:.20} items, which the file has no room for", token.substr(1));
        }
        const bool isVertex =
            record.name == "a" && !parents.empty() && parents.back() == "Vertices";
        output += input.residuals && (isVertex || record.expectsTranslation()) ? residualText(token)
                                                                               : std::string(token);
        record.add(token[0] == '"' ? token.substr(1, token.size() - 2) : token);
    }
    if (!parents.empty()) fail("is cut short");
    summary.add(record);
    return output;
}

void validateFbx(MeshInput& input) {
    FbxSummary summary;
    if (input.bytes.starts_with(binaryFbxMagic)) {
        input.bytes = BinaryFbxCopier(input, summary).run();
    } else {
        normaliseLines(input.bytes);
        if (!input.bytes.contains("FBXHeaderExtension")) fail("is not an FBX file");
        input.bytes = copyTextFbx(input, summary);
    }
    summary.finish(input);
}

ImportedModel readFbx(const MeshRequest& request) {
    return importWithAssimp(request, {.validate = validateFbx,
                                      .importer = "Autodesk FBX",
                                      .extension = ".fbx",
                                      .yUp = true,
                                      .materials = true});
}

} // namespace

MeshFormat fbxFormat() { return {.extensions = {".fbx"}, .read = readFbx}; }

} // namespace hachure
