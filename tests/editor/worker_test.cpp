#include "base/error.hpp"
#include "editor/editor.hpp"

#include <catch2/catch_test_macros.hpp>

#include <latch>

namespace hachure {
namespace {

struct Log {
    std::string letters;
};

Action note(char letter) {
    return [letter](Workspace& workspace) { workspace.state<Log>().letters += letter; };
}

std::string logOf(Editor& editor) {
    editor.waitUntilIdle();
    return editor.state()->states.get<Log>().letters;
}

Job endlessJob(std::string key) {
    return {.key = std::move(key), .title = "Endless", .work = [](Progress& progress) {
                while (!progress.cancelled()) std::this_thread::yield();
                return note('x');
            }};
}

} // namespace

TEST_CASE("while the worker is busy, slider values coalesce and edits are all kept", "[threads]") {
    std::latch posted(1);
    Editor editor;
    std::latch running(1);
    editor.post([&](Workspace&) {
        running.count_down();
        posted.wait();
    });
    running.wait();
    for (const char letter : {'1', '2', '3'}) editor.post(note(letter), 7);
    for (const char letter : {'a', 'b'}) editor.post(note(letter));
    const std::uint64_t last = editor.post(note('4'), 7);
    CHECK(editor.state()->actionsDone < last);
    posted.count_down();
    CHECK(logOf(editor) == "3ab4");
    CHECK(editor.state()->actionsDone == last);
}

TEST_CASE("the newest job with a key wins, and stale results are dropped", "[threads]") {
    Editor editor;
    editor.post([](Workspace& workspace) {
        workspace.jobs().start(endlessJob("key"));
        for (const char letter : {'a', 'b'}) {
            workspace.jobs().start({.key = "key", .work = [=](Progress&) { return note(letter); }});
        }
    });
    CHECK(logOf(editor) == "b");
}

TEST_CASE("opening another document cancels the old one's jobs", "[threads]") {
    Editor editor;
    editor.post([](Workspace& workspace) {
        workspace.jobs().start(endlessJob("key"));
        workspace.replaceDocument({});
    });
    CHECK(logOf(editor).empty());
}

TEST_CASE("a finished job is dropped if the one before it opens another document", "[threads]") {
    std::latch bothFinished(2);
    Workspace workspace([&] { bothFinished.count_down(); });
    workspace.jobs().start({.key = "open", .work = [](Progress&) -> Action {
                                return [](Workspace& now) { now.replaceDocument({}); };
                            }});
    workspace.jobs().start({.key = "stale", .work = [](Progress&) { return note('x'); }});
    bothFinished.wait();
    workspace.settle();
    CHECK(workspace.state<Log>().letters.empty());
}

TEST_CASE("a job's error reaches the status bar", "[threads]") {
    Editor editor;
    editor.post([](Workspace& workspace) {
        workspace.jobs().start({.work = [](Progress&) -> Action { fail("no such luck"); }});
    });
    editor.waitUntilIdle();
    CHECK(editor.state()->states.get<Message>().words == "no such luck");
}

} // namespace hachure
