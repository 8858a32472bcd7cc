#pragma once

#include "draw/visibility/faces.hpp"
#include "draw/visibility/pair_batch.hpp"

namespace hachure::hidden_lines {

/// Two places in a list of faces.
struct Pair {
    std::uint16_t first;
    std::uint16_t second;
};

/// How the faces of many pairs lie in depth, wherever they overlap. If both may be behind, they are
/// tangled: they pierce, touch or lie in one plane. Meeting in corners that both have is no tangle.
class PairOrders {
public:
    struct Order {
        bool firstMayBeBehind;
        bool secondMayBeBehind;
        bool shareSide;
    };

    void find(std::span<const Face* const> faces, std::span<const Pair> pairs, bool perspective);

    Order operator[](std::size_t pair) const {
        const PairBatch& batch = batches_[pair / PairBatch::lanes];
        const auto bit = [&](unsigned lanes) {
            return (lanes >> pair % PairBatch::lanes & 1) != 0;
        };
        return {bit(batch.firstMayBeBehind), bit(batch.secondMayBeBehind), bit(batch.shareSide)};
    }

private:
    using Row = std::array<double, PairBatch::columns>;

    std::vector<std::uint8_t> paired_;
    Buffer<Row> rows_;
    Buffer<PairBatch> batches_;
};

} // namespace hachure::hidden_lines
