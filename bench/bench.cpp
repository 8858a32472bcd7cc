#include "bench.hpp"

#include "base/error.hpp"
#include "base/geometry.hpp"
#include "base/stopwatch.hpp"

#include <hwy/targets.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <iostream>

namespace hachure::bench {
namespace {

std::string rowFilter;
bool avx2Only = false;

void printRow(std::string_view row, std::string_view rest) {
    std::cout << formatText("{:<46}{}\n", row, rest) << std::flush;
}

} // namespace

double secondsFor(FunctionRef<void()> work) {
    const Stopwatch stopwatch;
    work();
    return stopwatch.seconds();
}

Times race(int rounds, FunctionRef<void()> ours, FunctionRef<void()> peer) {
    Times best{infinity, infinity};
    for (int round = 0; round < rounds; ++round) {
        best.ours = std::min(best.ours, secondsFor(ours));
        best.peer = std::min(best.peer, secondsFor(peer));
    }
    return best;
}

bool wanted(std::string_view name) {
    return name.starts_with(rowFilter) || rowFilter.starts_with(name);
}

void printRatio(std::string_view row, Times times, std::string_view peer, double goal) {
    const double ratio = times.peer / times.ours;
    printRow(row,
             formatText("{:9.2f} ms {:9.2f} ms {:<16}{:7.2f}x  goal {:.3g}x{}", 1e3 * times.ours,
                        1e3 * times.peer, peer, ratio, goal, ratio < goal ? "  short" : ""));
}

void printDelay(std::string_view row, std::vector<double> seconds, double goal) {
    std::ranges::sort(seconds);
    const double median = seconds[seconds.size() / 2];
    printRow(row, formatText("{:9.2f} ms {:9.2f} ms {:<24}  goal {:.3g} ms{}", 1e3 * median,
                             1e3 * seconds.back(), "at worst", 1e3 * goal,
                             median > goal ? "  short" : ""));
}

void printNote(std::string_view row, std::string_view note) { printRow(row, note); }

void requireAgreement(bool same, std::string_view what) {
    if (!same) fail("the two sides disagree: {}", what);
}

std::string shell(const std::string& command) {
    // NOLINTNEXTLINE(bugprone-command-processor): the peers are programs.
    FILE* pipe = popen(command.c_str(), "r");
    if (pipe == nullptr) fail("cannot run {}", command);
    std::string output;
    for (int byte = 0; (byte = std::fgetc(pipe)) != EOF;) output += static_cast<char>(byte);
    if (pclose(pipe) != 0) fail("{} failed: {}", command, output);
    return output;
}

bool installed(std::string_view program) {
    return !shell(formatText("command -v {} || true", program)).empty();
}

bool limitedToAvx2() { return avx2Only; }
std::filesystem::path program() { return avx2Only ? HACHURE_AVX2_PROGRAM : HACHURE_PROGRAM; }
std::filesystem::path benchFolder() { return HACHURE_BENCH_DIR; }

std::filesystem::path scratchFolder() {
    auto folder = std::filesystem::temp_directory_path() / formatText("hachure-bench-{}", getpid());
    std::filesystem::create_directories(folder);
    return folder;
}

} // namespace hachure::bench

int main(int argc, char** argv) {
    namespace bench = hachure::bench;
    for (int i = 1; i < argc; ++i) {
        if (std::string_view(argv[i]) == "--avx2") {
            hwy::DisableTargets(HWY_AVX3);
            bench::avx2Only = true;
        } else {
            bench::rowFilter = argv[i];
        }
    }
    int status = 0;
    try {
        bench::runRows();
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        status = 1;
    }
    std::filesystem::remove_all(bench::scratchFolder());
    return status;
}
