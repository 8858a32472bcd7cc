#include "base/error.hpp"
#include "io/svg/path_builder.hpp"

#include <cstddef>
#include <cstdint>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace hachure;
    const std::string_view input(reinterpret_cast<const char*>(data), size);
    try {
        svg::VertexBudget budget{.room = 100'000};
        svg::PathBuilder path({}, 0.05, budget);
        svg::followPathData(input, path);
    } catch (const Error&) {
        return 0; // A refusal is a right answer.
    }
    return 0;
}
