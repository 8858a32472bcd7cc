// Highway includes this header once for each instruction set, so its guard toggles.
#if defined(HACHURE_VECTOR_LOOP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef HACHURE_VECTOR_LOOP_INL
#undef HACHURE_VECTOR_LOOP_INL
#else
#define HACHURE_VECTOR_LOOP_INL
#endif

#include <hwy/highway.h>

#include <cstddef>

HWY_BEFORE_NAMESPACE();
namespace hachure::HWY_NAMESPACE {

/// Calls `body(tag, index)` for each whole vector of floats from `begin` up to `end`, and then with
/// the tag of a single lane for each index that is left. Without AVX-512, masking every load and
/// store for the sake of the last vector would take longer than most arithmetic.
HWY_INLINE void forEachVector(std::size_t begin, std::size_t end, const auto& body) {
    const hwy::HWY_NAMESPACE::ScalableTag<float> whole;
    for (; begin + Lanes(whole) <= end; begin += Lanes(whole)) body(whole, begin);
    for (; begin < end; ++begin) body(hwy::HWY_NAMESPACE::CappedTag<float, 1>(), begin);
}

} // namespace hachure::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
