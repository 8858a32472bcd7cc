#include "fill/edge.hpp"
#include "fill/raster/sides.hpp"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fill/raster/crossings.cpp"
#include <hwy/foreach_target.h>

#include "fill/raster/sides-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hachure::HWY_NAMESPACE::sides {

constexpr int fractionBits = 16;
constexpr int pixel = 1 << fractionBits;

/// How the sides of a piece pass the rows of a window. Across, they are measured in fractions of a
/// pixel, so that a crossing's whole part is the first pixel on or right of it.
struct Steps {
    template <class T>
    using Each = std::array<T, Vertices::room>; ///< One for each side.

    Each<std::int32_t> row; ///< The first that it crosses, from the window's bottom.
    Each<std::int32_t> rows;
    Each<float> first; ///< Too far right, but by less than `doubt`, and so are later crossings.
    Each<float> step;
    Each<std::int32_t> doubt;
};

/// For the sides from the i-th on. `rows` holds Edge::rowFrom() for each vertex.
HWY_INLINE void planSteps(int i, const Vertices& vertices, const double* rows, Rect window,
                          Steps& steps) {
    const Points from = vertices.vectorAt(i);
    const Points to = vertices.vectorAt(i + 1);
    const Real fromRow = hn::LoadU(reals, rows + i);
    const Real toRow = hn::LoadU(reals, rows + i + 1);
    const Real row = hn::Min(fromRow, toRow);
    const Real run = hn::Mul(hn::Sub(to.x, from.x), all(pixel));
    const Real step = hn::Div(run, hn::Sub(to.y, from.y));
    const Real start = hn::Mul(hn::Sub(from.x, all(alignedDown(window.min.x) - 0.5)), all(pixel));
    // Four roundings to a float's 24 bits, and the loss of the fraction's own fraction.
    const Real error =
        hn::Add(hn::Mul(hn::Add(hn::Abs(start), hn::Abs(run)), all(0x1p-21)), all(2));
    const Real first =
        hn::Add(hn::Add(start, error), hn::Mul(hn::Sub(hn::Add(row, all(0.5)), from.y), step));
    const auto store = [&](Real values, Steps::Each<std::int32_t>& each) HWY_ATTR {
        hn::StoreU(hn::DemoteInRangeTo(ints, values), ints, &each[i]);
    };
    store(hn::Sub(row, all(window.min.y)), steps.row);
    store(hn::AbsDiff(fromRow, toRow), steps.rows);
    store(hn::Min(hn::Add(error, error), all(pixel)), steps.doubt);
    hn::StoreU(hn::DemoteTo(floats, first), floats, &steps.first[i]);
    hn::StoreU(hn::DemoteTo(floats, step), floats, &steps.step[i]);
}

HWY_FLATTEN void togglePiece(const Piece& piece, const ToPixels& toPixels, Bits& bits) {
    const Rect window = bits.window();
    Steps steps;
    std::uint64_t crossing = 0; // A bit for each side that crosses a row.
    std::array<double, Vertices::room + 1> rowFrom;
    Predecessors before;
    const Vertices vertices(piece, toPixels, [&](int i, const Points& points) HWY_ATTR {
        const Real row =
            hn::Clamp(hn::Ceil(hn::Sub(points.y, all(0.5))), all(window.min.y), all(window.max.y));
        hn::StoreU(row, reals, &rowFrom[i]);
        crossing |= hn::BitsFromMask(reals, hn::Ne(before.of(row), row)) << i;
    });
    crossing = crossing >> 1 & ((std::uint64_t{1} << piece.rest.size()) - 1);
    for (std::uint64_t rest = crossing; rest != 0;) {
        const int i = std::countr_zero(rest) / lanes * lanes;
        planSteps(i, vertices, rowFrom.data(), window, steps);
        rest &= ~std::uint64_t{0} << (i + lanes);
    }

    // Listed first and toggled afterwards, because a loop for each side would end unpredictably.
    // For the same reason more rows are taken at once than most sides have.
    constexpr int rowsAtOnce = Bits::rowsAtOnce;
    constexpr hn::CappedTag<std::int32_t, rowsAtOnce> rows;
    constexpr hn::Rebind<float, decltype(rows)> across;
    constexpr int rowLanes = hn::MaxLanes(rows);
    std::array<std::int32_t, Piece::mostSides * Bits::mostRows + rowsAtOnce> indices;
    decltype(indices) marks;
    std::size_t listed = 0;
    const int left = alignedDown(window.min.x);
    const auto inColumn = [&](int x) HWY_ATTR {
        return hn::Set(across, (static_cast<float>(x - left) + 0.5F) * pixel);
    };
    const auto least = inColumn(window.min.x);
    const auto most = inColumn(window.max.x);
    for (; crossing != 0; crossing &= crossing - 1) {
        const int side = std::countr_zero(crossing);
        const int count = steps.rows[side];
        const auto first = hn::Set(across, steps.first[side]);
        const auto step = hn::Set(across, steps.step[side]);
        const auto doubt = hn::Set(rows, steps.doubt[side]);
        auto taken = hn::Iota(across, 0);
        auto row = hn::Add(hn::Iota(rows, 0), hn::Set(rows, steps.row[side]));
        std::uint64_t doubtful = 0;
        for (int done = 0; done < count; done += rowsAtOnce) {
            HWY_UNROLL(4)
            for (int i = 0; i < rowsAtOnce; i += rowLanes) {
                const auto x = hn::ConvertInRangeTo(
                    rows, hn::Clamp(hn::Add(first, hn::Mul(taken, step)), least, most));
                const auto near = hn::Lt(hn::And(x, hn::Set(rows, pixel - 1)), doubt);
                doubtful |= hn::BitsFromMask(rows, near) << (done + i);
                const auto column = hn::ShiftRight<fractionBits>(x);
                const auto inWord = hn::Set(rows, widestVector - 1);
                const auto strip = hn::ShiftLeft<2>(hn::AndNot(inWord, column));
                static_assert(Bits::mostRows == widestVector << 2);
                hn::StoreU(hn::Or(strip, row), rows, &indices[listed + done + i]);
                hn::StoreU(hn::Shl(hn::Set(rows, 1), hn::And(inWord, column)), rows,
                           &marks[listed + done + i]);
                taken = hn::Add(taken, hn::Set(across, rowLanes));
                row = hn::Add(row, hn::Set(rows, rowLanes));
            }
        }
        // Near a centre only direct evaluation is sure to pick the scanline's pixel.
        for (doubtful &= ~std::uint64_t{0} >> (64 - count); doubtful != 0;
             doubtful &= doubtful - 1) {
            const int i = std::countr_zero(doubtful);
            const int y = steps.row[side] + i;
            const double x = crossingAt(vertices[side], vertices[side + 1], window.min.y + y + 0.5);
            const int column = std::clamp(firstCenterFrom(x), window.min.x, window.max.x) - left;
            indices[listed + i] = column / widestVector * Bits::mostRows + y;
            marks[listed + i] = 1 << (column % widestVector);
        }
        listed += count;
    }
    for (int i = 0; i < rowsAtOnce; i += rowLanes) {
        hn::StoreU(hn::Iota(rows, i), rows, &indices[listed + i]);
        hn::StoreU(hn::Zero(rows), rows, &marks[listed + i]);
    }
    bits.toggle(indices, marks, listed);
}

} // namespace hachure::HWY_NAMESPACE::sides
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hachure {

HWY_EXPORT_T(TogglePiece, sides::togglePiece);

void toggleCrossings(const Piece& piece, const ToPixels& toPixels, Bits& bits) {
    HWY_DYNAMIC_DISPATCH_T(TogglePiece)(piece, toPixels, bits);
}

} // namespace hachure
#endif
