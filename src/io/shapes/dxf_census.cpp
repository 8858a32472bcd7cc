#include "io/shapes/dxf_census.hpp"

#include "base/error.hpp"
#include "base/limits.hpp"

#include <algorithm>
#include <map>
#include <vector>

namespace hachure {
namespace {

/// Beyond those that the file spells out.
constexpr double mostCopies = 1e6;

struct Insertion {
    std::string block;
    double copies = 1;
};

struct Block {
    double entities = 0;
    std::vector<Insertion> insertions;
    std::optional<double> total;
    bool open = false; ///< Its total is being counted.
};

/// By their names in lower case. The drawing itself has none.
using Blocks = std::map<std::string, Block>;

std::string_view nextLine(std::string_view& letters) {
    const auto* end = std::ranges::find_if(letters, [](char c) { return c == '\n' || c == '\r'; });
    const std::string_view line(letters.begin(), end);
    letters.remove_prefix(line.size());
    const bool pair = letters.starts_with("\r\n") || letters.starts_with("\n\r");
    letters.remove_prefix(std::min<std::size_t>(letters.size(), pair ? 2 : 1));
    return trimmed(line);
}

/// A DXF is pairs of lines: a code, then its value. Code 0 begins an entity.
Blocks blocksIn(std::string_view letters) {
    Blocks blocks;
    Block* block = &blocks[""];
    std::string entity;
    Insertion* insertion = nullptr;
    while (!letters.empty() && entity != "eof") {
        const double code = parseNumber(nextLine(letters)).value_or(-1);
        const std::string_view value = nextLine(letters);
        if (code == 0) {
            entity = lowercase(value);
            if (entity == "endblk" || entity == "endsec") block = &blocks[""];
            ++block->entities;
            const bool inserts = entity == "insert" || entity == "dimension";
            insertion = inserts ? &block->insertions.emplace_back() : nullptr;
        } else if (code == 2 && entity == "block") {
            block = &blocks[lowercase(value)];
        } else if (code == 2 && insertion != nullptr) {
            insertion->block = lowercase(value);
        } else if ((code == 70 || code == 71) && entity == "insert") { // Columns and rows.
            insertion->copies *= std::max(parseNumber(value).value_or(1), 1.0);
        }
    }
    return blocks;
}

double totalOf(Blocks& blocks, const std::string& name, int depth) {
    const auto found = blocks.find(name);
    if (found == blocks.end() || (name.empty() && depth > 0)) return 0;
    Block& block = found->second;
    if (block.total) return *block.total;
    if (block.open) fail("the block \"{:.40}\" inserts itself", name);
    if (depth > limits::nesting) {
        fail("blocks are nested deeper than the limit of {}", limits::nesting);
    }
    block.open = true;
    double total = block.entities;
    for (const Insertion& insertion : block.insertions) {
        total += insertion.copies * (1 + totalOf(blocks, insertion.block, depth + 1)) - 1;
    }
    block.total = total;
    return total;
}

} // namespace

double countDxfEntities(std::string_view letters, const Path& path) {
    try {
        Blocks blocks = blocksIn(letters);
        double written = 0;
        for (const auto& [name, block] : blocks) written += block.entities;
        const double total = totalOf(blocks, "", 0);
        if (total > written + mostCopies) {
            fail("its blocks make {:.3g} copies of entities, past the limit of {:.0f}",
                 total - written, mostCopies);
        }
        return total;
    } catch (const Error& error) {
        fail("{}: {}", path.string(), error.what());
    }
}

} // namespace hachure
