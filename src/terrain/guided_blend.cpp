#include "terrain/guided_blend.hpp"

#include "base/parallel.hpp"
#include "terrain/blend.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "terrain/guided_blend.cpp"
#include <hwy/foreach_target.h>

#include "terrain/sweep-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hachure::HWY_NAMESPACE {

void guideColumns(Heights& heights, const Heights& guide, int begin, int end, float stiffest,
                  float perBend) {
    [[maybe_unused]] const FlushToZero fast;
    const Floats one = hn::Set(floats, 1);
    const int last = heights.height() - 1;
    Grid<float> back =
        Grid<float>::unwritten({(end - begin + lanes - 1) / lanes * lanes, last + 1});
    std::ranges::fill(back.row(0), 0.0F);

    const auto load = [&](const Heights& grid, int x, int y)
                          HWY_ATTR { return hn::LoadN(floats, &grid[x, y], end - x); };
    const auto blendWith = [&](int x, int y, int neighbour, Floats share) HWY_ATTR {
        const Floats own = load(heights, x, y);
        const Floats blended = toward(own, load(heights, x, neighbour), share);
        hn::StoreN(hn::IfThenElse(hn::Gt(share, hn::Zero(floats)), blended, own), floats,
                   &heights[x, y], end - x);
    };
    for (int y = 1; y < last; ++y) {
        for (int x = begin; x < end; x += lanes) {
            const Floats middle = load(guide, x, y);
            const Floats bend =
                (load(guide, x, y - 1) - middle + (load(guide, x, y + 1) - middle)) *
                hn::Set(floats, perBend);
            const Floats slack = hn::MulAdd(bend, bend, one);
            const Floats stiffness =
                hn::IfThenZeroElse(hn::IsNaN(bend), hn::Set(floats, stiffest) / (slack * slack));
            const Floats pull = stiffness * (one - hn::Load(floats, &back[x - begin, y - 1]));
            hn::Store(stiffness / (one + stiffness + pull), floats, &back[x - begin, y]);
            blendWith(x, y, y - 1, pull / (one + pull));
        }
    }
    for (int y = last - 1; y > 0; --y) {
        for (int x = begin; x < end; x += lanes)
            blendWith(x, y, y + 1, hn::Load(floats, &back[x - begin, y]));
    }
}

/// Turns the rows into columns and back.
void guideRows(Heights& heights, const Heights& guide, int begin, int end, float stiffest,
               float perBend) {
    const int width = heights.width();
    const auto forEachTile = [&](auto visit) HWY_ATTR {
        for (int y = begin; y < end; y += lanes) {
            for (int x = 0; x < width; x += lanes) visit(Int2{x, y}, std::min(lanes, width - x));
        }
    };
    const auto turn = [&](const Heights& rows) HWY_ATTR {
        Heights columns = Heights::unwritten({(end - begin + lanes - 1) / lanes * lanes, width});
        forEachTile([&](Int2 at, int count) HWY_ATTR {
            const Tile tile = loadColumns(rows, at);
            for (int i = 0; i < count; ++i)
                hn::Store(tile.lines[i], floats, &columns[at.y - begin, at.x + i]);
        });
        return columns;
    };
    Heights turned = turn(heights);
    const Heights turnedGuide = &guide == &heights ? Heights() : turn(guide);
    guideColumns(turned, turnedGuide.empty() ? turned : turnedGuide, 0, turned.width(), stiffest,
                 perBend);
    forEachTile([&](Int2 at, int count) HWY_ATTR {
        Tile tile;
        for (int i = 0; i < lanes; ++i) {
            tile.lines[i] = hn::Load(floats, &turned[at.y - begin, at.x + std::min(i, count - 1)]);
        }
        storeColumns(tile, heights, at);
    });
}

} // namespace hachure::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hachure {

HWY_EXPORT(guideRows);
HWY_EXPORT(guideColumns);

void guidedBlend(Heights& heights, const Heights& guide, double k, double bend,
                 const Progress& progress) {
    const auto stiffest = static_cast<float>(stiffnessOf(k));
    const auto perBend = static_cast<float>(1 / bend);
    parallelBlocks(heights.height(), 32, [&](int begin, int end) {
        progress.stopIfCancelled();
        HWY_DYNAMIC_DISPATCH(guideRows)(heights, guide, begin, end, stiffest, perBend);
    });
    // Wider blocks would take their working memory fresh from the system each time.
    parallelBlocks(heights.width(), 128, [&](int begin, int end) {
        progress.stopIfCancelled();
        HWY_DYNAMIC_DISPATCH(guideColumns)(heights, guide, begin, end, stiffest, perBend);
    });
}

} // namespace hachure
#endif
