#pragma once

#include <optional>
#include <string_view>

namespace hachure::svg {

/// Reads the numbers and words of an attribute, between which commas and blanks are optional.
class Scanner {
public:
    explicit Scanner(std::string_view letters) : rest_(letters) { skipSeparators(); }

    [[nodiscard]] bool atEnd() const { return rest_.empty(); }
    [[nodiscard]] bool atNumber() const;
    [[nodiscard]] std::string_view rest() const { return rest_; }

    /// These throw Error unless that comes next.
    double number();
    bool flag();
    void expect(char letter);

    char letter();
    std::string_view name(); ///< Of a function, up to its bracket.
    std::string_view unit(); ///< Empty if there is none.

    /// Throws an Error that says what was wanted and what came.
    [[noreturn]] void refuse(std::string_view wanted) const;

private:
    void advance(std::size_t count);
    void skipSeparators();

    std::string_view rest_;
};

/// At 96 an inch; a percentage is of `whole`. Nothing unless `unit` is a length's, in lower case.
std::optional<double> inPixels(double number, std::string_view unit, double whole);

/// In the same pixels. Nothing for an empty text or `auto`.
std::optional<double> parseLength(std::string_view letters, double whole);

} // namespace hachure::svg
