#pragma once

#include "base/parameter.hpp"
#include "scene/camera.hpp"
#include "scene/solids/facets.hpp"

#include <array>
#include <concepts>
#include <cstddef>
#include <memory>
#include <new>

namespace hachure {

/// Where a ray first crosses a solid's surface.
struct SolidHit {
    double distance = infinity; ///< Infinite for a miss.
    Vec3 normal{0};             ///< Outward, and of unit length.
    double magnitude = 0;       ///< Of the solid's numbers, whose rounding may have moved the hit.
    bool leaves = false;
};

/// A struct of a few numbers that describes a closed shape, in the object's own coordinates.
template <class Shape>
concept SolidShape = requires(Shape shape, double size, const Mat4& map, const Ray& ray) {
    /// Its `type` in a scene file.
    { Shape::type } -> std::convertible_to<std::string_view>;
    /// One for the Add menu: about so high, and standing on the origin.
    { Shape::standing(size) } -> std::same_as<Shape>;
    { shape.parameters() } -> std::same_as<Parameters>;
    /// The tightest box around it after an affine map.
    { shape.bounds(map) } -> std::same_as<Bounds3>;
    /// The radius of a sphere around it, about the centre of its box.
    { shape.reach() } -> std::same_as<double>;
    { shape.hit(ray) } -> std::same_as<SolidHit>;
    { shape.faceting() } -> std::same_as<Faceting>;
};

/// Any SolidShape, held by value so that a ray follows no pointer to it.
class Solid {
public:
    template <SolidShape Shape>
    Solid(const Shape& shape) : kind_(&kindOf<Shape>) {
        static_assert(std::is_trivially_copyable_v<Shape> && sizeof(Shape) <= sizeof(bytes_));
        std::construct_at(reinterpret_cast<Shape*>(bytes_.data()), shape);
    }

    /// Null if it is another kind.
    template <SolidShape Shape>
    [[nodiscard]] const Shape* as() const {
        return kind_ == &kindOf<Shape> ? &shapeIn<Shape>(*this) : nullptr;
    }

    [[nodiscard]] std::string_view type() const { return kind_->type; }
    [[nodiscard]] Solid standing(double size) const { return kind_->standing(size); }
    [[nodiscard]] Parameters parameters() { return kind_->parameters(*this); }
    [[nodiscard]] Bounds3 bounds(const Mat4& map) const { return kind_->bounds(*this, map); }
    [[nodiscard]] double reach() const { return kind_->reach(*this); }
    [[nodiscard]] SolidHit hit(const Ray& ray) const { return kind_->hit(*this, ray); }
    [[nodiscard]] Faceting faceting() const { return kind_->faceting(*this); }

    bool operator==(const Solid&) const = default;

private:
    struct Kind {
        std::string_view type;
        Solid (*standing)(double);
        Parameters (*parameters)(Solid&);
        Bounds3 (*bounds)(const Solid&, const Mat4&);
        double (*reach)(const Solid&);
        SolidHit (*hit)(const Solid&, const Ray&);
        Faceting (*faceting)(const Solid&);
    };

    template <class Shape, class Holder>
    static auto& shapeIn(Holder& solid) {
        using Held = std::conditional_t<std::is_const_v<Holder>, const Shape, Shape>;
        return *std::launder(reinterpret_cast<Held*>(solid.bytes_.data()));
    }

    template <class Shape>
    static constexpr Kind kindOf{
        Shape::type,
        [](double size) { return Solid(Shape::standing(size)); },
        [](Solid& solid) { return shapeIn<Shape>(solid).parameters(); },
        [](const Solid& solid, const Mat4& map) { return shapeIn<Shape>(solid).bounds(map); },
        [](const Solid& solid) { return shapeIn<Shape>(solid).reach(); },
        [](const Solid& solid, const Ray& ray) { return shapeIn<Shape>(solid).hit(ray); },
        [](const Solid& solid) { return shapeIn<Shape>(solid).faceting(); }};

    const Kind* kind_;
    alignas(double) std::array<std::byte, 7 * sizeof(double)> bytes_{};
};

} // namespace hachure
