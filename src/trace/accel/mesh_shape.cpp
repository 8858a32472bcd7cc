#include "trace/accel/mesh_shape.hpp"

#include "base/random.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace hachure {
namespace {

template <class T>
T interpolate(const std::vector<T>& values, glm::uvec3 corners, Vec3f weights) {
    return weights.x * values[corners.x] + weights.y * values[corners.y] +
           weights.z * values[corners.z];
}

/// Samples a repeating sRGB texture with bilinear filtering, and returns a linear colour and
/// alpha.
glm::vec4 sampleTexture(const Picture& texture, Vec2f uv) {
    if (texture.empty() || !std::isfinite(uv.x + uv.y)) return glm::vec4(1);
    const Int2 size = texture.size();
    const Vec2f texel = glm::fract(uv) * Vec2f(size) + 0.5F;
    const Int2 next(texel);
    const Vec2f fraction = texel - Vec2f(next);
    const Int2 low = (next + size - 1) % size;
    const Int2 high = next % size;
    const auto decode = [](Rgba8 color) {
        return glm::vec4(toLinear(color), static_cast<float>(color.a) / 255);
    };
    const auto alongRow = [&](int y) {
        return glm::mix(decode(texture[low.x, y]), decode(texture[high.x, y]), fraction.x);
    };
    return glm::mix(alongRow(low.y), alongRow(high.y), fraction.y);
}

bool usesAlpha(const MeshMaterial& material) {
    return material.alphaMode != AlphaMode::Opaque && material.texture &&
           std::ranges::any_of(material.texture->cells(),
                               [](Rgba8 texel) { return texel.a < 255; });
}

const MeshMaterial* materialOf(const Mesh& mesh, std::size_t triangle) {
    if (mesh.materials.empty()) return nullptr;
    return &mesh.materials[mesh.triangleMaterials.empty() ? 0 : mesh.triangleMaterials[triangle]];
}

/// Returns a filter that rejects hits where a texture is transparent, if there is such a texture.
TriangleBvh::Filter alphaFilter(const Mesh& mesh) {
    if (mesh.uvs.empty() || std::ranges::none_of(mesh.materials, usesAlpha)) return {};
    return [&mesh](int triangle, Vec3f weights) {
        const MeshMaterial& material = *materialOf(mesh, triangle);
        if (material.alphaMode == AlphaMode::Opaque || !material.texture) return true;
        const Vec2f uv = interpolate(mesh.uvs, mesh.triangles[triangle], weights);
        // A blended surface stops a random share of the rays. The random number is a hash of the
        // point, so that the result does not depend on the order of the tests.
        const double threshold =
            material.alphaMode == AlphaMode::Mask
                ? material.alphaCutoff
                : Random(std::bit_cast<std::uint64_t>(Vec2f(weights)) + triangle)
                      .uniform(1e-6, 1 - 1e-6);
        return sampleTexture(*material.texture, material.wrapped(uv)).a >= threshold;
    };
}

} // namespace

MeshShape::MeshShape(std::shared_ptr<const Mesh> mesh)
    : mesh_(std::move(mesh)), triangles_(*mesh_, alphaFilter(*mesh_)) {
    emissiveParts_.resize(mesh_->materials.size());
    for (std::size_t triangle = 0; triangle < mesh_->triangles.size(); ++triangle) {
        const MeshMaterial* own = materialOf(*mesh_, triangle);
        if (own == nullptr) break;
        opaque_ = opaque_ && own->material.transparency == 0;
        if (own->material.emission == Rgb(0)) continue;
        EmissivePart& part = emissiveParts_[own - mesh_->materials.data()];
        part.emission = own->material.emission;
        for (int corner = 0; corner < 3; ++corner) {
            part.box.include(Vec3(mesh_->positions[mesh_->triangles[triangle][corner]]));
        }
    }
    std::erase_if(emissiveParts_, [](const EmissivePart& part) { return part.box.empty(); });
}

bool MeshShape::occludes(const Ray& ray, double maxDistance) const {
    TriangleHit found{maxDistance};
    triangles_.intersect(ray, HitSearch::Any, found);
    return found.found();
}

bool MeshShape::intersect(const Ray& ray, double maxDistance, Hit& hit) const {
    TriangleHit found{maxDistance};
    triangles_.intersect(ray, HitSearch::Nearest, found);
    if (found.found()) expand(ray, found, hit);
    return found.found();
}

void MeshShape::expand(const Ray& ray, const TriangleHit& found, Hit& hit) const {
    hit.setSurface(found.distance, glm::normalize(found.normal),
                   found.errorBound +
                       roundingEpsilon * (largestMagnitude(ray.origin) + found.distance));
    const Mesh& mesh = *mesh_;
    const glm::uvec3& corners = mesh.triangles[found.triangle];
    const Vec3f weights = found.weights;
    static constexpr Material clay{.color = {0.62F, 0.27F, 0.13F}, .gloss = 0.7, .roughness = 0.45};
    if (mesh.colors.empty()) {
        hit.ownMaterial = &clay;
    } else {
        hit.tint = interpolate(mesh.colors, corners, weights);
    }
    if (const MeshMaterial* own = materialOf(mesh, found.triangle)) {
        hit.ownMaterial = &own->material;
        if (own->texture && !mesh.uvs.empty()) {
            hit.tint *= Rgb(sampleTexture(*own->texture,
                                          own->wrapped(interpolate(mesh.uvs, corners, weights))));
        }
    }
    if (mesh.normals.empty()) return;

    const Vec3f shadingNormal = interpolate(mesh.normals, corners, weights);
    const float length = glm::length(shadingNormal);
    if (!(length > 1e-6F && length < 1e6F)) return;
    if (glm::dot(shadingNormal, Vec3f(hit.normal)) < 0) hit.normal = -hit.normal;
    hit.shadingNormal = shadingNormal / length;

    // The offset is the interpolated height of the vertices' tangent planes above the point. Shadow
    // rays that start there do not show the facets along the terminator (Hanika, "Hacking the
    // Shadow Terminator").
    const Vec3f point = interpolate(mesh.positions, corners, weights);
    for (int corner = 0; corner < 3; ++corner) {
        const Vec3f toCorner = mesh.positions[corners[corner]] - point;
        hit.terminatorOffset += weights[corner] * glm::dot(toCorner, mesh.normals[corners[corner]]);
    }
    // A normal that leans far from the face marks a smoothed crease and not a curved surface, so
    // the offset fades out.
    const double agreement = glm::dot(Vec3(hit.shadingNormal), hit.normal);
    hit.terminatorOffset *= std::clamp((agreement - 0.8) * 10, 0.0, 1.0);
}

} // namespace hachure
