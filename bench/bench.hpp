#pragma once

#include "base/function_ref.hpp"

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace hachure::bench {

struct Times {
    double ours = 0; ///< Seconds.
    double peer = 0;
};

double secondsFor(FunctionRef<void()> work);

/// The best of `rounds` interleaved runs of each.
Times race(int rounds, FunctionRef<void()> ours, FunctionRef<void()> peer);

/// Whether the command line asks for the rows whose names begin with `name`.
bool wanted(std::string_view name);

/// A row whose goal is the peer's time divided by ours.
void printRatio(std::string_view row, Times times, std::string_view peer, double goal);

/// A row whose goal is a delay in seconds. Shows the median and the worst.
void printDelay(std::string_view row, std::vector<double> seconds, double goal);

void printNote(std::string_view row, std::string_view note);

/// Ends the run unless both sides computed the same thing.
void requireAgreement(bool same, std::string_view what);

/// Runs a shell command and returns its standard output. Ends the run if it fails.
std::string shell(const std::string& command);
bool installed(std::string_view program);

std::filesystem::path program();       ///< hachure itself, held to AVX2 if the benchmark is.
std::filesystem::path benchFolder();   ///< Where the peers' scripts are.
std::filesystem::path scratchFolder(); ///< Removed at the end of the run.

/// Each NAME_bench.cpp defines this.
void runRows();

} // namespace hachure::bench
