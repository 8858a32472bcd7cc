#include "base/error.hpp"
#include "io/svg/svg_reader.hpp"

#include <cstddef>
#include <cstdint>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace hachure;
    const std::string_view input(reinterpret_cast<const char*>(data), size);
    try {
        Progress progress;
        sheetFor(parseSvg(std::string(input), "input", progress));
    } catch (const Error&) {
        return 0; // A refusal is a right answer.
    }
    return 0;
}
