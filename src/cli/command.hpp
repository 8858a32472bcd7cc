#pragma once

#include "base/parameter.hpp"
#include "base/progress.hpp"
#include "io/files.hpp"
#include "io/read_options.hpp"

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <memory>
#include <set>
#include <string>
#include <vector>

namespace hachure {

/// What a command reports, in the order that it is printed.
using Figures = nlohmann::ordered_json;

enum class Phase : std::uint8_t { Read, Work, Write, Report };

/// One call of a command, with its options already parsed and validated.
struct Call {
    std::vector<Path> inputs;
    Path output;
    ReadOptions reading;
    std::set<std::string, std::less<>> given; ///< The names of the options on the command line.
    Progress& progress;
    FunctionRef<void(Phase)> enter; ///< Time counts toward Read until the command says otherwise.
};

struct Usage {
    std::string_view name;
    std::string_view summary;
    std::string_view input; ///< What the input is called, such as TERRAIN.
    bool severalInputs = false;
    std::vector<std::string_view> outputs{};  ///< The extensions that -o takes; none: no -o.
    std::vector<std::string_view> switches{}; ///< Options that need no value.
    std::string_view example;
};

/// Flags in, figures out. The work itself is done by the code that the window uses.
class Command {
public:
    virtual ~Command() = default;

    [[nodiscard]] virtual Usage usage() const = 0;

    /// They point into the command. Every command also gets the reading options.
    virtual Parameters options() = 0;

    virtual Figures run(Call& call) = 0;
};

std::unique_ptr<Command> infoCommand();
std::unique_ptr<Command> fillCommand();
std::unique_ptr<Command> floodCommand();
std::unique_ptr<Command> smoothCommand();
std::unique_ptr<Command> convertCommand();
std::unique_ptr<Command> renderCommand();
std::unique_ptr<Command> drawCommand();

} // namespace hachure
