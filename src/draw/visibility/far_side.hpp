#pragma once

#include "draw/visibility/near_pairs.hpp"

namespace hachure::hidden_lines {

/// Proves, for one cell, that the faces that turn one way hide all that turn the other. A mesh may
/// be inside out anywhere, so that cannot be taken for granted.
class FarSide {
public:
    explicit FarSide(const Faces& faces) : all_(faces) {}

    /// Whether the proof succeeds.
    bool isHidden(std::span<const Entry> entries, const Cell& cell);

    /// For the cell of the last proof.
    [[nodiscard]] bool holds(const Entry& entry) const {
        return !entry.fills & (entry.back != reversed_);
    }

private:
    /// A fold whose back is the nearer of its two faces.
    struct Hollow {
        Index back;
        Segment fold;
    };

    bool sort(std::span<const Entry> entries);
    bool enclosed(Int2 point, std::size_t back);
    bool untangled();

    const Faces& all_;
    std::vector<const Entry*> entries_; ///< The fronts, and then the backs.
    std::vector<const Face*> faces_;
    std::size_t fronts_ = 0;
    bool reversed_ = false; ///< What the faces call their backs are the fronts.
    std::vector<Hollow> hollows_;
    NearPairs near_;
    PairOrders orders_;
};

} // namespace hachure::hidden_lines
