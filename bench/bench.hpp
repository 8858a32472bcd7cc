#pragma once

#include "base/function_ref.hpp"

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace hachure::bench {

/// The seconds that Hachure and a peer took for the same work.
struct Times {
    double ours = 0;
    double peer = 0;
};

double secondsFor(FunctionRef<void()> work);

/// Runs both sides in turn `rounds` times, and returns the best time of each.
Times race(int rounds, FunctionRef<void()> ours, FunctionRef<void()> peer);

/// Returns whether the command line asks for the rows whose names begin with `name`.
bool wanted(std::string_view name);

/// Prints a row whose goal is a speed-up: the peer's time divided by ours.
void printRatio(std::string_view row, Times times, std::string_view peer, double goal);

/// Prints the median and the worst of some latencies, beside a goal for the median in seconds.
void printDelay(std::string_view row, std::vector<double> seconds, double goal);

void printNote(std::string_view row, std::string_view note);

/// Ends the run unless both sides computed the same thing.
void requireAgreement(bool same, std::string_view what);

/// Runs a shell command and returns its standard output. Ends the run if it fails.
std::string shell(const std::string& command);
bool installed(std::string_view program);

/// Returns whether --avx2 was given.
bool limitedToAvx2();

/// Returns the path of `hachure`, in a build that is limited to AVX2 if --avx2 was given.
std::filesystem::path program();

/// Returns the folder that holds the peers' scripts.
std::filesystem::path benchFolder();

/// Returns a temporary folder that is removed at the end of the run.
std::filesystem::path scratchFolder();

/// Measures and prints the rows of one benchmark program. Each NAME_bench.cpp defines it.
void runRows();

} // namespace hachure::bench
