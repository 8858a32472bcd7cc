#pragma once

#include "base/color.hpp"
#include "base/geometry.hpp"

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

// A parameter is declared once. A settings struct holds the defaults, and an overload of
// `Parameters parameters(Settings&)` beside it names and points to its members. The flag, the
// slider, the file key and the validation all come from that table.
namespace hachure {

/// An enum whose values count from 0 in the order of `names`. Make one with choice().
struct Choice {
    std::uint8_t* index;
    std::vector<std::string_view> names;
};

template <class Enum>
    requires std::is_same_v<std::underlying_type_t<Enum>, std::uint8_t>
Choice choice(Enum& value, std::vector<std::string_view> names) {
    return {reinterpret_cast<std::uint8_t*>(&value), std::move(names)};
}

/// Both ends are allowed. It holds for each component of a vector.
struct Range {
    double min = -infinity;
    double max = infinity;
};

/// As text: Vec2 is `X[,Y]`, Int2 `WxH` or `X,Y`, Bounds2 `X0,Y0,X1,Y1`, bool `on` or `off`, and a
/// colour is CSS. An empty optional stands for "chosen to suit the input".
using ParameterValue =
    std::variant<double*, int*, bool*, Vec2*, Vec3*, Int2*, Rgba8*, Rgb*, std::string*, Choice,
                 std::vector<std::string>*, std::optional<double>*, std::optional<int>*,
                 std::optional<Vec2>*, std::optional<Vec3>*, std::optional<Int2>*,
                 std::optional<Bounds2>*, std::optional<Rgba8>*, std::optional<Rgb>*>;

struct Parameter {
    std::string_view name;  ///< The flag without its dashes, and the key in files.
    std::string_view label; ///< In the window.
    ParameterValue value;
    Range range{};
    std::optional<Range> slider{}; ///< The part of `range` that a slider covers, if not all of it.
    bool logarithmic = false;
    std::string_view unit{};
    std::string_view placeholder{}; ///< In --help, where the type's own would mislead.
    std::string_view help{};
    std::string_view unset = "Automatic"; ///< What the window says of an empty optional.
};

using Parameters = std::vector<Parameter>;

Parameters operator+(Parameters first, const Parameters& second);

/// The parameters with these names, in this order.
Parameters only(const Parameters& table, const std::vector<std::string_view>& names);

/// Sets the value from text, or appends it to a list. Throws UsageError, saying what is allowed.
void assign(const Parameter& parameter, std::string_view letters);

/// Throws UsageError, saying what is allowed, if the value is out of range.
void validate(const Parameter& parameter);

/// What assign() reads back exactly; empty for an unset value and for a list.
std::string toText(const Parameter& parameter);

/// The form of the text, as --help shows it.
std::string placeholder(const Parameter& parameter);

/// As in "a number from 0 to 1".
std::string allowedValues(const Parameter& parameter);

/// Writes a value into a parameter of the same type.
using Setter = std::function<void(const Parameter&)>;

/// The present value of `parameter`, to write elsewhere or later.
Setter captureValue(const Parameter& parameter);

} // namespace hachure
