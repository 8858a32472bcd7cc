// Linked into a second copy of the program, which `--avx2` starts in place of the real one.
#include <embree4/rtcore.h>
#include <hwy/targets.h>

namespace {

[[gnu::constructor]] void holdHighway() { hwy::DisableTargets(HWY_AVX3); }

} // namespace

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the linker's names.
extern "C" RTCDevice __real_rtcNewDevice(const char* configuration);
extern "C" RTCDevice __wrap_rtcNewDevice(const char* /*configuration*/) {
    return __real_rtcNewDevice("max_isa=avx2");
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
