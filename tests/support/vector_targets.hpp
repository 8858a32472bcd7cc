#pragma once

#include <catch2/catch_test_macros.hpp>
#include <hwy/targets.h>

#include <cstdint>

namespace hachure::test {

/// Runs `check` once with each instruction set that was compiled and that the processor has.
void onEachTarget(const auto& check) {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        INFO(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        check();
    }
    hwy::SetSupportedTargetsForTest(0);
}

} // namespace hachure::test
