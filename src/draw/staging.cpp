#include "draw/staging.hpp"

#include "base/error.hpp"
#include "plot/page.hpp"
#include "scene/bounds.hpp"

#include <algorithm>

namespace hachure::hidden_lines {
namespace {

constexpr int usualDetail = 513;

/// At a given scale the camera still sets the height, but the width holds whatever has bounds.
Vec2 pictureSize(const Scene& scene, const Camera& camera, const Paper& paper) {
    if (!paper.scale) return printableArea(paper).size();
    if (!camera.ortho)
        failUsage(
            "a scale needs an orthographic camera, such as the iso, front, top or right view");
    const Vec2 page = pageSize(paper);
    const Projection view(camera, page);
    const Bounds3 seen =
        bounds(scene.objects, Mat4(glm::transpose(Mat3(view.right, view.up, view.forward))));
    const double middle = glm::dot(view.right, view.eye);
    const double reach = seen.empty() ? 0 : std::max(seen.max.x - middle, middle - seen.min.x);
    const double width = std::max(2.02 * reach, *camera.ortho * page.x / page.y);
    return Vec2(width, *camera.ortho) * *paper.scale;
}

} // namespace

Modelling stage(const Scene& scene, const Camera& camera, const DrawSettings& settings,
                const PlotSettings& paper) {
    return {.view = Projection(camera, pictureSize(scene, camera, paper.paper)),
            .tolerance = std::min(paper.pens.width / 16, 0.03),
            .terrainSamples = settings.detail.value_or(usualDetail),
            .crease = settings.crease,
            .ground = settings.shadows && settings.ground};
}

} // namespace hachure::hidden_lines
