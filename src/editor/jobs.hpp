#pragma once

#include "base/function_ref.hpp"
#include "base/progress.hpp"

#include <cstdint>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace hachure {

class Workspace;

/// Something to do on the worker thread. If it throws, the message goes to the status bar.
using Action = std::function<void(Workspace&)>;

/// How long a job with a key is wanted.
enum class Wanted : std::uint8_t {
    ForThisDocument, ///< Until a newer job has its key, or another document is opened.
    ForAnyDocument,  ///< Until a newer job has its key, or the program ends.
    InTurn           ///< To its end, after all earlier jobs with its key.
};

/// Work that cannot be sliced, run on a thread of its own.
struct Job {
    /// A job that is no longer wanted is cancelled and its result dropped. Work that must finish,
    /// such as writing a file, needs no key.
    std::string key{};
    Wanted wanted = Wanted::ForThisDocument;

    /// Shown with progress and a cancel button. Housekeeping has no title.
    std::string title{};

    /// Sees only what it captured by value, such as Workspace::snapshot(). The action that it
    /// returns runs on the worker. Warnings and errors go to the status bar.
    std::function<Action(Progress&)> work;
};

struct JobStatus {
    std::uint64_t id = 0;
    std::string title;
    double share = 0;
};

class Jobs {
public:
    struct Outcome {
        Action action;
        std::string title;
        std::vector<std::string> warnings;
        double seconds = 0;
    };

    /// `finished` is called on a job's thread when there is something to collect.
    explicit Jobs(std::function<void()> finished);

    /// Waits for the jobs that must finish, and cancels the others.
    ~Jobs();

    void start(Job job);

    /// Cancels the job with this key and drops its result.
    void drop(std::string_view key);
    void dropForNewDocument();
    void cancel(std::uint64_t id);

    [[nodiscard]] bool busy(std::string_view key) const;
    [[nodiscard]] bool idle() const { return entries_.empty(); }
    [[nodiscard]] std::vector<JobStatus> titled() const;

    /// Takes the result of one finished job, since its action may drop the others, and starts any
    /// job that waited for it.
    std::optional<Outcome> collect();

private:
    struct Entry;
    void launch(Entry& entry);
    void dropIf(FunctionRef<bool(const Job&)> unwanted);

    std::function<void()> finished_;
    std::list<std::unique_ptr<Entry>> entries_;
    std::uint64_t nextId_ = 1;
};

} // namespace hachure
