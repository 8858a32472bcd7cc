#include "io/svg/affine.hpp"

#include "base/error.hpp"
#include "io/svg/scanner.hpp"

#include <array>
#include <cmath>

namespace hachure::svg {
namespace {

Affine readFunction(Scanner& scanner) {
    const Scanner start = scanner;
    const std::string_view name = scanner.word();
    scanner.expect('(');
    std::array<double, 6> v{};
    std::size_t count = 0;
    for (; count < v.size() && scanner.atNumber(); ++count) {
        v[count] = scanner.number();
        const Scanner beforeUnit = scanner;
        const std::string_view unit = scanner.word();
        if (!unit.empty() && unit != "px" && unit != "deg") beforeUnit.refuse("a number");
    }
    scanner.expect(')');

    const double slant = std::tan(glm::radians(v[0]));
    if (name == "matrix" && count == 6) return {{v[0], v[1]}, {v[2], v[3]}, {v[4], v[5]}};
    if (name == "translate" && (count == 1 || count == 2)) return translation({v[0], v[1]});
    if (name == "scale" && (count == 1 || count == 2)) return scaling({v[0], v[count - 1]});
    if (name == "skewX" && count == 1) return {.y = {slant, 1}};
    if (name == "skewY" && count == 1) return {.x = {1, slant}};
    if (name == "rotate" && (count == 1 || count == 3)) {
        return translation({v[1], v[2]}) * rotation(v[0]) * translation({-v[1], -v[2]});
    }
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

Affine parseTransform(std::string_view letters) {
    Affine transform;
    if (trimmed(letters) == "none") return transform;
    for (Scanner scanner(letters); !scanner.atEnd();) transform = transform * readFunction(scanner);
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
