#include "fill/flood.hpp"
#include "fill/seed_fill.hpp"
#include "raster_support.hpp"

#include <catch2/catch_test_macros.hpp>

namespace hachure {
using namespace test;

namespace {

constexpr Rgba8 red{255, 0, 0};

/// Returns the seed's connected component, found a pixel at a time.
BitMask component(const BitMask& open, Int2 seed, Connectivity connectivity) {
    BitMask found(open.size());
    for (std::vector<Int2> next{seed}; !next.empty();) {
        const Int2 at = next.back();
        next.pop_back();
        if (!open.rect().contains(at) || !open[at] || found[at]) continue;
        found.set(at);
        for (const Int2 step : {Int2(1, 0), Int2(0, 1), Int2(1, 1), Int2(1, -1)}) {
            if (connectivity == Connectivity::Four && step.x * step.y != 0) continue;
            next.insert(next.end(), {at + step, at - step});
        }
    }
    return found;
}

BitMask noise(Random& random, Int2 size, double closed) {
    BitMask open(size);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            if (random.uniform() >= closed) open.set(Int2(x, y));
        }
    }
    return open;
}

} // namespace

TEST_CASE("a seed fill finds the connected component, with or without an observer") {
    Random random(5);
    for (int trial = 0; trial < 60; ++trial) {
        const Int2 size{std::array{1, 63, 64, 65, 200}[trial % 5], random.integer(1, 30)};
        const BitMask open = noise(random, size, std::array{0.01, 0.3, 0.55}[trial % 3]);
        const Int2 seed{random.integer(0, size.x - 1), random.integer(0, size.y - 1)};
        const auto connectivity = static_cast<Connectivity>(trial % 2);
        const BitMask expected = component(open, seed, connectivity);
        CAPTURE(trial);
        const auto row = [&](int y, std::span<std::uint64_t> words) {
            std::ranges::copy(open.row(y), words.begin());
        };
        CHECK(seedFill(size, row, seed, connectivity) == expected);

        BitMask observed(size);
        std::vector<Int2> stack{seed};
        bool lastInFirstOut = true;
        observeSeedFill(size, row, seed, connectivity, [&](const SeedStep& step) {
            lastInFirstOut = lastInFirstOut && stack.back() == step.popped;
            stack.pop_back();
            stack.append_range(step.pushed);
            observed.set(step.run);
            return true;
        });
        CHECK((lastInFirstOut && stack.empty() && observed == expected));
    }
}

TEST_CASE("the rightmost pixel of each neighbouring run is pushed") {
    BitMask open({140, 2});
    open.set(Span{0, 2, 135});
    open.set(Span{1, 0, 5});
    open.set(Span{1, 60, 70});
    open.set(Span{1, 130, 140});
    const auto row = [&](int y, std::span<std::uint64_t> words) {
        std::ranges::copy(open.row(y), words.begin());
    };
    observeSeedFill(open.size(), row, {9, 0}, Connectivity::Four, [](const SeedStep& step) {
        CHECK(step.run == Span{0, 2, 135});
        CHECK(std::ranges::equal(step.pushed, std::array{Int2(4, 1), Int2(69, 1), Int2(134, 1)}));
        return false;
    });
}

TEST_CASE("a flood ends even if its new colour matches the seed's or the boundary's") {
    Picture original({16, 16}, {100, 100, 100});
    for (int y = 0; y < 16; ++y) original[10, y] = black;
    original[5, 5] = {110, 90, 100};
    onEachTarget([&] {
        for (const Rgba8 color : {Rgba8{105, 105, 105}, Rgba8{100, 100, 100}, black}) {
            for (const FloodOptions& options :
                 {FloodOptions{color, {}, 10}, FloodOptions{color, black}}) {
                Picture picture = original;
                CHECK(flood(picture, {2, 2}, options).count() == 160);
                CHECK(picture.cropped({{0, 0}, {10, 16}}) == Picture({10, 16}, color));
                CHECK(picture.cropped({{10, 0}, {16, 16}}) ==
                      original.cropped({{10, 0}, {16, 16}}));
            }
        }
    });
    CHECK(flood(original, {2, 2}, {.tolerance = 9}).count() == 159);
}

TEST_CASE("a flood colours its component and nothing else") {
    Random random(6);
    const BitMask open = noise(random, {150, 40}, 0.3);
    const BitMask expected = component(open, {70, 20}, Connectivity::Eight);
    REQUIRE(expected.count() > 1000);
    Picture before(open.size(), black);
    Picture after = before;
    for (int y = 0; y < 40; ++y) {
        for (int x = 0; x < 150; ++x) {
            if (open[x, y]) before[x, y] = white;
            after[x, y] = expected[x, y] ? red : before[x, y];
        }
    }
    onEachTarget([&] {
        Picture picture = before;
        flood(picture, {70, 20}, {.color = red, .connectivity = Connectivity::Eight});
        CHECK(picture == after);
    });
}

TEST_CASE("a flood colours rows that it fills whole and rows that it fills in part") {
    Picture before({150, 40}, white);
    for (int y = 10; y < 30; ++y) before[100, y] = before[120, y] = black;
    for (int x = 100; x < 120; ++x) before[x, 10] = before[x, 29] = black;
    Picture after({150, 40}, red);
    after.paste(before, {{100, 10}, {121, 30}}, {100, 10});
    for (const int y : {0, 5, 20, 39}) {
        Picture picture = before;
        flood(picture, {3, y}, {red});
        CHECK(picture == after);
    }
}

TEST_CASE("a stored seed fill cannot leak through an outline") {
    Random random(7);
    for (int trial = 0; trial < 40; ++trial) {
        const Ring ring = star(random, random.integer(6, 40), {40, 40}, 8, trial < 20 ? 35 : 14);
        const FloodOptions options{.color = red,
                                   .connectivity = static_cast<Connectivity>(trial % 2)};
        const Picture picture = paint(
            {.shapes = {shapeOf({ring}, {.filled = false})}, .seedFills = {{{40, 40}, options}}},
            pixelSheet(80, 80));
        CHECK((picture[40, 40] == red && picture[0, 0] == white));
    }
    const Shape ring =
        shapeOf({box({2.5, 2.5}, {12.5, 12.5}), box({5.5, 5.5}, {8.5, 8.5})}, {.filled = false});
    CHECK(paintedPixels({.shapes = {ring}, .seedFills = {{{3.5, 3.5}}, {{-1, 3}}}},
                        pixelSheet(16, 16)) == 81 - 16);
}

} // namespace hachure
