#include "io/svg/source.hpp"

#include "base/error.hpp"
#include "base/limits.hpp"

#include <algorithm>
#include <map>

namespace hachure::svg {
namespace {

constexpr auto npos = std::string_view::npos;

using Entities = std::map<std::string_view, std::string_view>;

/// Illustrator keeps styles in entities of the document type. Only plain texts are taken.
Entities entitiesIn(std::string_view doctype) {
    constexpr std::string_view keyword = "<!ENTITY";
    Entities entities;
    for (std::size_t at = doctype.find(keyword); at != npos; at = doctype.find(keyword)) {
        doctype.remove_prefix(at + keyword.size());
        const std::size_t open = doctype.find_first_of("\"'");
        const std::size_t close = open == npos ? npos : doctype.find(doctype[open], open + 1);
        if (close == npos) break;
        entities[trimmed(doctype.substr(0, open))] = doctype.substr(open + 1, close - open - 1);
        doctype.remove_prefix(close);
    }
    return entities;
}

/// One level deep, so that entities cannot multiply each other.
std::string expanded(std::string_view value, const Entities& entities, Source& source) {
    std::string result;
    for (std::size_t end = value.find(';'); end != npos; end = value.find(';')) {
        const std::size_t start = value.substr(0, end).rfind('&');
        const auto entity = start == npos ? entities.end()
                                          : entities.find(value.substr(start + 1, end - start - 1));
        if (entity == entities.end()) {
            result += value.substr(0, end + 1);
        } else {
            source.spend(entity->second.size());
            result.append(value.substr(0, start)).append(entity->second);
        }
        value.remove_prefix(end + 1);
    }
    return result.append(value);
}

} // namespace

std::string_view tagOf(Element element) {
    const std::string_view name = element.name();
    return name.starts_with("svg:") ? name.substr(4) : name;
}

Source::Source(std::string bytes) : bytes_(std::move(bytes)), lineEnds_(bytes_.size()) {
    renewAllowance();
    for (std::size_t at = bytes_.find('\n'); at != npos; at = bytes_.find('\n', at + 1))
        lineEnds_[at] = true;
    if (bytes_.starts_with("\x1f\x8b")) fail("is compressed; save it as plain SVG");
    const pugi::xml_parse_result parsed = document_.load_buffer_inplace(
        bytes_.data(), bytes_.size(), pugi::parse_default | pugi::parse_doctype);
    if (parsed.status == pugi::status_no_document_element) fail("is not SVG: it holds no XML");
    if (!parsed) {
        fail("line {}: the XML is damaged or cut short: {}", lineAt(parsed.offset),
             lowercase(parsed.description()));
    }
    if (tagOf(root()) != "svg") fail("is not SVG: its first element is <{:.40}>", root().name());
    index();
}

void Source::index() {
    Entities entities;
    for (const Element node : document_.children()) {
        if (node.type() == pugi::node_doctype) entities = entitiesIn(node.value());
    }
    int depth = 0;
    for (Element element = root(); element;) {
        if (depth > limits::nesting) {
            fail("line {}: elements are nested deeper than the limit of {}", lineOf(element),
                 limits::nesting);
        }
        for (pugi::xml_attribute attribute : element.attributes()) {
            const std::string_view value = attribute.value();
            if (entities.empty() || !value.contains('&')) continue;
            attribute.set_value(expanded(value, entities, *this).c_str());
        }
        if (const pugi::xml_attribute id = element.attribute("id"))
            ids_.emplace(id.value(), element);
        if (element.type() != pugi::node_element && tagOf(element.parent()) == "style") {
            styleSheet_ += element.value();
        }

        if (element.first_child()) {
            element = element.first_child();
            ++depth;
            continue;
        }
        for (; depth > 0 && !element.next_sibling(); --depth) element = element.parent();
        element = depth > 0 ? element.next_sibling() : Element();
    }
}

Element Source::find(std::string_view reference) const {
    if (reference.starts_with("url(")) reference = reference.substr(4, reference.find(')') - 4);
    const std::size_t hash = reference.find_first_not_of(" \"'");
    if (hash == npos || reference[hash] != '#') return {};
    const auto found =
        ids_.find(reference.substr(hash + 1, reference.find_last_not_of(" \"'") - hash));
    return found == ids_.end() ? Element() : found->second;
}

Element Source::linkedFrom(Element element) const {
    for (const pugi::xml_attribute attribute : element.attributes()) {
        const std::string_view name = attribute.name();
        if (name == "href" || name.ends_with(":href")) return find(attribute.value());
    }
    return {};
}

void Source::spend(std::size_t work) {
    if (work > allowance_) {
        fail("its references and style rules multiply past the limit, 64 MB and 32 times the "
             "file's size");
    }
    allowance_ -= work;
}

int Source::lineAt(std::ptrdiff_t offset) const {
    const auto end =
        lineEnds_.begin() + std::clamp<std::ptrdiff_t>(offset, 0, std::ssize(lineEnds_));
    return 1 + static_cast<int>(std::count(lineEnds_.begin(), end, true));
}

} // namespace hachure::svg
