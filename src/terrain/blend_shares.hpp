#pragma once

#include "terrain/blend.hpp"

#include <array>
#include <vector>

namespace hachure {

/// How much each sample of a line takes from its neighbour, on a pass's way out and on its way
/// back. They come from the Thomas algorithm with fixed ends, and tend to 1 - k away from the
/// start.
struct BlendShares {
    BlendShares(double k, int length) {
        // Zeros run on past the end, to fill the last vector.
        out.fill(std::vector<float>(length + 64));
        back = out;
        const double stiffness = stiffnessOf(k);
        double carried = 0;
        float outShare = 0;
        bool settled = false;
        for (int i = 1; i + 1 < length; ++i) {
            if (!settled) {
                const double pull = stiffness * (1 - carried);
                const double next = stiffness / (1 + stiffness + pull);
                settled = next - carried < 1e-15 * next;
                carried = next;
                outShare = static_cast<float>(pull / (1 + pull));
            }
            out[1][i] = out[0][length - 1 - i] = outShare;
            back[0][i] = back[1][length - 1 - i] = static_cast<float>(carried);
        }
        outPairs = paired(out);
        backPairs = paired(back);
    }

    /// First for a sweep toward sample 0, then for one away from it.
    using BothWays = std::array<std::vector<float>, 2>;

    BothWays out;
    BothWays back;
    BothWays outPairs; ///< At samples 2n and 2n + 1, the product of their shares.
    BothWays backPairs;

private:
    static BothWays paired(BothWays shares) {
        for (std::vector<float>& line : shares) {
            for (std::size_t i = 0; i + 1 < line.size(); i += 2)
                line[i + 1] = line[i] *= line[i + 1];
        }
        return shares;
    }
};

} // namespace hachure
