#pragma once

#include "draw/visibility/entries.hpp"
#include "draw/visibility/pair_orders.hpp"

namespace hachure::hidden_lines {

/// Finds the entries of a list whose box and range of depth both meet those of another.
class NearPairs {
public:
    void searchAmong(std::span<const Entry* const> entries);

    /// Adds a pair for each of the first `count` entries that is near `wanted`: its place, and
    /// `name`.
    void add(const Entry& wanted, std::uint16_t name, std::size_t count);
    void clear() { size_ = 0; }

    [[nodiscard]] std::span<const Pair> found() const { return std::span(pairs_).first(size_); }

private:
    Buffer<float> columns_;
    std::size_t stride_ = 0;
    Buffer<Pair> pairs_;
    std::size_t size_ = 0;
};

} // namespace hachure::hidden_lines
