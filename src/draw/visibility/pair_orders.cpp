#include "draw/visibility/pair_orders.hpp"

#include "draw/visibility/depth_order.hpp"

namespace hachure::hidden_lines {

void PairOrders::find(std::span<const Face* const> faces, std::span<const Pair> pairs,
                      bool perspective) {
    if (pairs.empty()) return;
    paired_.assign(faces.size(), 0);
    for (const auto [first, second] : pairs) paired_[first] = paired_[second] = 1;
    rows_.resize(faces.size());
    for (std::size_t i = 0; i < faces.size(); ++i) {
        if (paired_[i] == 0) continue;
        const Face& face = *faces[i];
        const Vec2 a = face.corners[0];
        const Vec2 b = face.corners[1];
        const Vec2 c = face.corners[2];
        const Vec3 depths(face.depth, face.depthAt(b), face.depthAt(c));
        const Vec3 sizes = glm::abs(depths);
        const double slack = depthSlack(face, std::max({sizes.x, sizes.y, sizes.z}), perspective);
        rows_[i] = {a.x, a.y, depths.x, b.x, b.y, depths.y, c.x, c.y, depths.z, slack};
    }

    constexpr std::size_t lanes = PairBatch::lanes;
    batches_.resize((pairs.size() + lanes - 1) / lanes);
    for (std::size_t i = 0; i < lanes * batches_.size(); ++i) {
        const Pair pair = pairs[std::min(i, pairs.size() - 1)];
        const Row& first = rows_[pair.first];
        const Row& second = rows_[pair.second];
        PairBatch& batch = batches_[i / lanes];
#pragma GCC unroll 10
        for (std::size_t column = 0; column < PairBatch::columns; ++column) {
            batch.first[column][i % lanes] = first[column];
            batch.second[column][i % lanes] = second[column];
        }
    }
    orderPairs(batches_);
}

} // namespace hachure::hidden_lines
