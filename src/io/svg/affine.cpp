#include "io/svg/affine.hpp"

#include "base/error.hpp"
#include "io/svg/scanner.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace hachure::svg {
namespace {

/// The numbers in a transform's brackets. Any that is missing is 0.
class Arguments {
public:
    explicit Arguments(Scanner& scanner) : start_(scanner) {
        scanner.expect('(');
        for (; count_ < values_.size() && scanner.atNumber(); ++count_) {
            values_[count_] = {scanner.number(), lowercase(scanner.unit())};
        }
        scanner.expect(')');
    }

    [[nodiscard]] std::size_t count() const { return count_; }

    [[nodiscard]] double length(std::size_t i, double whole) const {
        const std::optional<double> pixels = inPixels(values_[i].number, values_[i].unit, whole);
        if (!pixels) start_.refuse("a length");
        return *pixels;
    }

    [[nodiscard]] double factor(std::size_t i) const { return length(i, 1); }

    [[nodiscard]] double degrees(std::size_t i) const {
        const auto& [number, unit] = values_[i];
        if (unit == "turn") return 360 * number;
        if (unit == "grad") return 0.9 * number;
        if (unit == "rad") return glm::degrees(number);
        if (!unit.empty() && unit != "deg") start_.refuse("an angle");
        return number;
    }

    [[nodiscard]] double slant(std::size_t i) const { return std::tan(glm::radians(degrees(i))); }

private:
    struct Value {
        double number = 0;
        std::string unit;
    };

    Scanner start_;
    std::array<Value, 6> values_;
    std::size_t count_ = 0;
};

Affine readFunction(Scanner& scanner, Vec2 size) {
    const Scanner start = scanner;
    const std::string name = lowercase(scanner.name());
    const Arguments given(scanner);
    const std::size_t count = given.count();
    const auto is = [&](std::string_view wanted, std::size_t least, std::size_t most) {
        return name == wanted && count >= least && count <= most;
    };
    const auto point = [&](std::size_t i) {
        return Vec2{given.length(i, size.x), given.length(i + 1, size.y)};
    };

    if (is("matrix", 6, 6)) return {point(0), point(2), point(4)};
    if (is("translate", 1, 2) || is("translate3d", 3, 3)) return translation(point(0));
    if (is("translatex", 1, 1)) return translation({given.length(0, size.x), 0});
    if (is("translatey", 1, 1)) return translation({0, given.length(0, size.y)});
    if (is("translatez", 1, 1) || is("scalez", 1, 1)) return {};
    if (is("scale", 1, 2) || is("scale3d", 3, 3))
        return scaling({given.factor(0), given.factor(count == 1 ? 0 : 1)});
    if (is("scalex", 1, 1)) return scaling({given.factor(0), 1});
    if (is("scaley", 1, 1)) return scaling({1, given.factor(0)});
    if (is("skew", 1, 2) || is("skewx", 1, 1)) return {{1, given.slant(1)}, {given.slant(0), 1}};
    if (is("skewy", 1, 1)) return {.x = {1, given.slant(0)}};
    if (is("rotate", 1, 1) || is("rotate", 3, 3) || is("rotatez", 1, 1))
        return translation(point(1)) * rotation(given.degrees(0)) * translation(-point(1));
    start.refuse("a transform with the right count of numbers");
}

} // namespace

Affine Affine::inverse() const {
    const double determinant = cross(x, y);
    const Affine linear{Vec2{y.y, -x.y} / determinant, Vec2{-y.x, x.x} / determinant};
    return linear * translation(-origin);
}

Affine rotation(double degrees) {
    const Vec2 axis{std::cos(glm::radians(degrees)), std::sin(glm::radians(degrees))};
    return {axis, {-axis.y, axis.x}};
}

Affine parseTransform(std::string_view letters, Vec2 size) {
    constexpr std::array<std::string_view, 4> keywords{"none", "unset", "initial", "revert"};
    Affine transform;
    if (std::ranges::contains(keywords, trimmed(letters))) return transform;
    for (Scanner scanner(letters); !scanner.atEnd();) {
        transform = transform * readFunction(scanner, size);
    }
    return transform;
}

std::optional<Vec2> parseOrigin(std::string_view letters, Vec2 size) {
    if (letters.empty() || letters == "initial" || letters == "unset") return Vec2(0);
    std::vector<std::string_view> words = split(letters, " \t\r\n,");
    std::erase(words, "");
    words.resize(2, "center"); // A third is a depth.
    if (words[0] == "top" || words[0] == "bottom" || words[1] == "left" || words[1] == "right") {
        std::swap(words[0], words[1]);
    }
    Vec2 origin;
    for (const int axis : {0, 1}) {
        std::string_view word = words[axis];
        if (word == "left" || word == "top") word = "0";
        if (word == "center") word = "50%";
        if (word == "right" || word == "bottom") word = "100%";
        try {
            origin[axis] = parseLength(word, size[axis]).value_or(0);
        } catch (const Error&) {
            return std::nullopt;
        }
    }
    return origin;
}

std::optional<Bounds2> parseViewBox(std::string_view letters) {
    Scanner scanner(letters);
    if (scanner.atEnd()) return std::nullopt;
    const Vec2 corner{scanner.number(), scanner.number()};
    const Vec2 size{scanner.number(), scanner.number()};
    const Bounds2 box{corner, corner + size};
    if (!(box.size().x > 0 && box.size().y > 0)) fail("the viewBox has no width or no height");
    return box;
}

Affine fitViewBox(const Bounds2& viewBox, const Bounds2& viewport, std::string_view aspect) {
    Vec2 scale = viewport.size() / viewBox.size();
    if (!aspect.contains("none")) {
        scale = Vec2(aspect.contains("slice") ? std::max(scale.x, scale.y)
                                              : std::min(scale.x, scale.y));
    }
    const auto share = [&](std::string_view low, std::string_view high) {
        return aspect.contains(low) ? 0 : aspect.contains(high) ? 1 : 0.5;
    };
    const Vec2 spare = viewport.size() - viewBox.size() * scale;
    const Vec2 corner = viewport.min + spare * Vec2{share("xMin", "xMax"), share("YMin", "YMax")};
    return translation(corner) * scaling(scale) * translation(-viewBox.min);
}

} // namespace hachure::svg
