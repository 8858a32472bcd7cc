#pragma once

#include "base/parallel.hpp"
#include "terrain/brush.hpp"

namespace hachure {

/// A brush whose target is `rule(sample, height)`.
Brush pointwiseBrush(double share, auto rule) {
    return {[rule](const Heights& heights, const HeightPatch& /*origin*/, Rect area) {
                Heights target = Heights::unwritten(area.size());
                parallelBlocks(target.height(), 64, [&](int begin, int end) {
                    for (int y = begin; y < end; ++y) {
                        const float* from = &heights[area.min.x, area.min.y + y];
                        float* to = &target[0, y];
                        for (int x = 0; x < area.size().x; ++x)
                            to[x] = rule(area.min + Int2{x, y}, from[x]);
                    }
                });
                return target;
            },
            share};
}

} // namespace hachure
