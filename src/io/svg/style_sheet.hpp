#pragma once

#include "base/function_ref.hpp"
#include "io/svg/source.hpp"

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace hachure::svg {

struct Declaration {
    std::string_view name;
    std::string_view value;
    bool important = false;
    bool css = false; ///< From a style, and not an attribute.
};

/// What applies to one element. Of two with one name, the later wins.
class Properties {
public:
    explicit Properties(std::vector<Declaration> declarations)
        : declarations_(std::move(declarations)) {}

    /// Empty if it is not stated, or is inherited.
    std::string_view operator[](std::string_view name) const;

    void dropCss(FunctionRef<bool(const Declaration&)> unwanted);

private:
    std::vector<Declaration> declarations_;
};

/// The CSS of a document: selectors of types, classes and ids, nested or as children.
class StyleSheet {
public:
    explicit StyleSheet(Source& source);
    StyleSheet(const StyleSheet&) = delete;
    StyleSheet& operator=(const StyleSheet&) = delete;

    /// The cascade of the element's attributes, the rules that match it and its own style.
    [[nodiscard]] Properties propertiesOf(Element element) const;

    [[nodiscard]] bool skippedRules() const { return skippedRules_; }

private:
    /// One element's part of a selector.
    struct Step {
        std::vector<std::string_view> tests; ///< Each `tag`, `.class` or `#id`.
        bool child = false;                  ///< Of the step before, and not just inside it.
    };
    struct Rule {
        std::vector<Step> steps;
        std::size_t specificity = 0;
        std::string_view body;
    };

    void addRule(std::string_view selector, std::string_view body);
    [[nodiscard]] bool matches(Element element, const Rule& rule, std::size_t step) const;

    Source& source_;
    std::string text_; ///< Without comments.
    std::vector<Rule> rules_;
    std::unordered_map<std::string_view, std::vector<std::size_t>> rulesByLastTest_;
    bool skippedRules_ = false;
};

} // namespace hachure::svg
