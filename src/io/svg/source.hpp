#pragma once

#include <pugixml.hpp>

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace hachure::svg {

using Element = pugi::xml_node;

/// Without the prefix `svg:`, which some programs write.
std::string_view tagOf(Element element);

/// The parsed XML of an SVG file, and a bound on the work that following its references may take.
class Source {
public:
    /// Throws Error, with the line, unless the bytes are an SVG document.
    explicit Source(std::string bytes);
    Source(const Source&) = delete;
    Source& operator=(const Source&) = delete;

    [[nodiscard]] Element root() const { return document_.document_element(); }

    /// The text of every style element, in order.
    [[nodiscard]] const std::string& styleSheet() const { return styleSheet_; }

    /// The element that `#id` or `url(#id)` names; null for anything else, so other files are
    /// never opened.
    [[nodiscard]] Element find(std::string_view reference) const;

    /// What the element's href names.
    [[nodiscard]] Element linkedFrom(Element element) const;

    [[nodiscard]] int lineOf(Element element) const { return lineAt(element.offset_debug()); }

    /// Counts work, in about the time that a byte of path data takes. Throws Error once it is out
    /// of all proportion to the file's size.
    void spend(std::size_t work);
    void renewAllowance() { allowance_ = std::size_t{64'000'000} + 32 * bytes_.size(); }

private:
    [[nodiscard]] int lineAt(std::ptrdiff_t offset) const;
    void index();

    std::string bytes_;          ///< The parser works in them, and the document refers to them.
    std::vector<bool> lineEnds_; ///< Which of them were, before that.
    pugi::xml_document document_;
    std::unordered_map<std::string_view, Element> ids_;
    std::string styleSheet_;
    std::size_t allowance_ = 0;
};

} // namespace hachure::svg
