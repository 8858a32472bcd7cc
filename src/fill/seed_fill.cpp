#include "fill/seed_fill.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <vector>

// The scanline seed fill on 64 pixels a word. Seeds that share a word
// share a stack entry and are popped together, unless someone is watching.
namespace hachure {
namespace {

using Word = std::uint64_t;
constexpr Word topBit = Word{1} << 63;

/// The runs of `open` that hold a seed.
[[gnu::always_inline]] inline Word runsThrough(Word seeds, Word open) {
    if (seeds == 0) return 0;
    const Word upward = (((open + seeds) ^ open) & open) | seeds;
    if ((seeds & (seeds - 1)) == 0) {
        const Word closedBelow = ~open & (seeds - 1);
        return upward | ((seeds - 1) & ~Word{0} << std::bit_width(closedBelow));
    }
    Word downward = seeds;
    for (int shift = 1; shift < 64; shift *= 2) {
        downward |= open & (downward >> shift);
        open &= open >> shift;
    }
    return upward | downward;
}

struct Seeds {
    Word* word; ///< Each row has a closed word on either side.
    Word bits;
    int y;
};

class Flood {
public:
    Flood(Int2 size, OpenRow isOpen, FullRow onFull)
        : isOpen_(isOpen), onFull_(onFull), filled_(size), words_((size.x + 63) / 64),
          open_(Grid<Word>::unwritten({words_ + 2, size.y + 2})), run_(words_ + 5) {}

    /// `observe` is null, or takes a SeedStep.
    template <Connectivity Neighbours, class Observer>
    void run(Int2 seed, Observer observe) {
        constexpr bool watched = !std::is_null_pointer_v<Observer>;
        const std::ptrdiff_t stride = open_.width();
        const std::size_t mostPushed = 2 * (words_ + 2) + 1;
        int lowest = seed.y;
        int highest = seed.y;
        load(seed.y);
        std::vector<Seeds> stack(4 * mostPushed);
        Seeds* top = stack.data();
        *top++ = {&open_[seed.x / 64 + 1, seed.y + 1], Word{1} << (seed.x % 64), seed.y};

        while (top != stack.data()) {
            Seeds seeds = *--top;
            if constexpr (watched) {
                top->bits ^= seeds.bits = std::bit_floor(seeds.bits);
                if (top->bits != 0) ++top;
            }
            if (top + mostPushed >= stack.data() + stack.size()) [[unlikely]] {
                const auto depth = top - stack.data();
                stack.resize(2 * stack.size());
                top = stack.data() + depth;
            }
            if (seeds.y == lowest) [[unlikely]] {
                load(--lowest);
                if (seeds.y < seed.y) reportIfFull(seeds.y + 1);
            }
            if (seeds.y == highest) [[unlikely]] {
                load(++highest);
                if (seeds.y > seed.y + 1) reportIfFull(seeds.y - 1);
            }
            [[maybe_unused]] const Seeds* const firstPushed = top;

            const Word run = runsThrough(seeds.bits & *seeds.word, *seeds.word);
            *seeds.word ^= run;
            const auto push = [&](int rise, Word beside) {
                Word* const word = seeds.word + rise * stride;
                const Word open = beside & *word;
                *top = {word, open & ~(open >> 1), seeds.y + rise};
                top += static_cast<int>(open != 0);
            };
            if (!watched && (run & (topBit | 1)) == 0) {
                const Word beside =
                    Neighbours == Connectivity::Four ? run : run | run << 1 | run >> 1;
                push(1, beside);
                push(-1, beside);
                continue;
            }

            Word* const row = &open_[0, seeds.y + 1];
            const auto [first, last] = extend(row, static_cast<int>(seeds.word - row), run);
            Span span{seeds.y, 0, 0};
            if (watched && run != 0) {
                span.begin = 64 * (first - 1) + std::countr_zero(run_[first + 1]);
                span.end = 64 * (last - 1) + std::bit_width(run_[last + 1]);
            }
            constexpr int reach = Neighbours == Connectivity::Four ? 0 : 1;
            for (const int rise : {1, -1}) {
                Word next = beside<Neighbours>(first - reach);
                for (int word = first - reach; word <= last + reach; ++word) {
                    const Word here = next;
                    next = word < last + reach ? beside<Neighbours>(word + 1) : 0;
                    const Word open = here & row[word + rise * stride];
                    const Word goesOn = next == 0 ? 0 : next & row[word + 1 + rise * stride];
                    *top = {row + word + rise * stride, open & ~(open >> 1 | goesOn << 63),
                            seeds.y + rise};
                    top += static_cast<int>(top->bits != 0);
                }
            }
            if constexpr (watched) {
                const Int2 popped = pixelsOf({&seeds, 1}).front();
                if (!observe({popped, span, pixelsOf({firstPushed, top})})) return;
            }
        }
        for (int y = std::max(lowest, 0); y <= std::min(highest, filled_.size().y - 1); ++y) {
            const std::span<Word> row = filled_.row(y);
            for (int word = 0; word < words_; ++word) row[word] ^= open_[word + 1, y + 1];
        }
    }

    BitMask filled() && { return std::move(filled_); }

private:
    /// `filled_` keeps a copy of what was open; what then leaves `open_` has been filled.
    void load(int y) {
        const std::span<Word> row = open_.row(y + 1);
        std::ranges::fill(row, 0);
        if (y < 0 || y >= filled_.size().y) return;
        const std::span<Word> words = filled_.row(y);
        isOpen_(y, words);
        words.back() &= ~Word{0} >> (64 * words_ - filled_.size().x);
        std::ranges::copy(words, row.begin() + 1);
    }

    void reportIfFull(int y) {
        if (std::ranges::fold_left(open_.row(y + 1), Word{0}, std::bit_or()) == 0)
            onFull_(y, filled_.row(y));
    }

    /// Follows `run` into the words on both sides, leaving word i's part in run_[i + 1].
    std::pair<int, int> extend(Word* row, int word, Word run) {
        int first = word;
        int last = word;
        run_[word + 1] = run;
        while ((run_[last + 1] & topBit) != 0 && (row[last + 1] & 1) != 0) {
            ++last;
            row[last] ^= run_[last + 1] = row[last] & ~(row[last] + 1);
        }
        while ((run_[first + 1] & 1) != 0 && (row[first - 1] & topBit) != 0) {
            --first;
            row[first] ^= run_[first + 1] = ~Word{0} << std::bit_width(~row[first]);
        }
        run_[first - 1] = run_[first] = run_[last + 2] = run_[last + 3] = 0;
        return {first, last};
    }

    /// The pixels of a word in the next row that touch the run.
    template <Connectivity Neighbours>
    [[nodiscard]] Word beside(int word) const {
        const Word run = run_[word + 1];
        if (Neighbours == Connectivity::Four) return run;
        return run | run << 1 | run >> 1 | run_[word] >> 63 | run_[word + 2] << 63;
    }

    [[nodiscard]] std::vector<Int2> pixelsOf(std::span<const Seeds> entries) const {
        std::vector<Int2> pixels;
        for (const Seeds& seeds : entries) {
            const auto word = seeds.word - &open_[1, seeds.y + 1];
            for (Word bits = seeds.bits; bits != 0; bits &= bits - 1) {
                pixels.emplace_back(64 * word + std::countr_zero(bits), seeds.y);
            }
        }
        return pixels;
    }

    OpenRow isOpen_;
    FullRow onFull_;
    BitMask filled_;
    int words_;
    Grid<Word> open_; ///< Open and not yet filled, with a closed border.
    std::vector<Word> run_;
};

constexpr auto ignoreRow = [](int /*y*/, std::span<const Word> /*words*/) {};

template <class Observer>
BitMask flood(Int2 size, OpenRow open, Int2 seed, Connectivity connectivity, FullRow full,
              Observer observe) {
    Flood fill(size, open, full);
    if (Rect{{0, 0}, size}.contains(seed)) {
        if (connectivity == Connectivity::Four) {
            fill.run<Connectivity::Four>(seed, observe);
        } else {
            fill.run<Connectivity::Eight>(seed, observe);
        }
    }
    return std::move(fill).filled();
}

} // namespace

BitMask seedFill(Int2 size, OpenRow open, Int2 seed, Connectivity connectivity) {
    return seedFill(size, open, seed, connectivity, ignoreRow);
}

BitMask seedFill(Int2 size, OpenRow open, Int2 seed, Connectivity connectivity, FullRow full) {
    return flood(size, open, seed, connectivity, full, nullptr);
}

void watchSeedFill(Int2 size, OpenRow open, Int2 seed, Connectivity connectivity,
                   FunctionRef<bool(const SeedStep&)> observe) {
    flood(size, open, seed, connectivity, ignoreRow, observe);
}

} // namespace hachure
