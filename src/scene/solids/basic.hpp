#pragma once

#include "scene/solids/solid.hpp"

// The solids that other code makes by name. One that only files and the Add menu make needs no
// header.
namespace hachure {

struct Sphere {
    static constexpr std::string_view type = "sphere";
    Vec3 center{0};
    double radius = 1;

    static Sphere standing(double size);
    Parameters parameters();
    [[nodiscard]] Bounds3 bounds(const Mat4& map) const;
    [[nodiscard]] double reach() const;
    [[nodiscard]] SolidHit hit(const Ray& ray) const;
    [[nodiscard]] Faceting faceting() const;
};

struct Box {
    static constexpr std::string_view type = "box";
    Vec3 min{-1};
    Vec3 max{1};

    static Box standing(double size);
    Parameters parameters();
    [[nodiscard]] Bounds3 bounds(const Mat4& map) const;
    [[nodiscard]] double reach() const;
    [[nodiscard]] SolidHit hit(const Ray& ray) const;
    [[nodiscard]] Faceting faceting() const;
};

/// Closed, standing along z on the disc around `base`.
template <bool Pointed>
struct Upright {
    static constexpr std::string_view type = Pointed ? "cone" : "cylinder";
    Vec3 base{0};
    double radius = 1;
    double height = 2;

    static Upright standing(double size);
    Parameters parameters();
    [[nodiscard]] Bounds3 bounds(const Mat4& map) const;
    [[nodiscard]] double reach() const;
    [[nodiscard]] SolidHit hit(const Ray& ray) const;
    [[nodiscard]] Faceting faceting() const;
};

using Cylinder = Upright<false>;
using Cone = Upright<true>;

} // namespace hachure
