#include "desktop.hpp"
#include "io/file/files.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include <csignal>

namespace hachure {
namespace {

namespace fs = std::filesystem;
using test::Desktop;
using test::difference;
using test::eventually;

// These are places in the default layout, in points.
constexpr Rect canvas{{70, 30}, {465, 660}};
constexpr Rect scene{{490, 30}, {930, 660}};
constexpr Rect tabs{{950, 30}, {1280, 60}};
constexpr Rect sections{{950, 62}, {1280, 480}};
constexpr Int2 onLand{240, 340};
constexpr Int2 outsideViews{1000, 10};
constexpr Int2 statusBar{700, 700}; // Under Wayland, a title bar may cover the top of the screen.
constexpr Int2 strengthSlider{1200, 648};
constexpr Int2 examplesMenu{267, 12};
constexpr Int2 scanlineExample{300, 85};

test::Words hills() { return {test::sourceFile("examples/hills.tif")}; }

/// Sculpts without the help of the title, which cannot be read under Wayland.
void sculptUntilSeen(const Desktop& desktop, int scale = 1) {
    desktop.moveMouse(onLand * scale);
    REQUIRE(desktop.comesToRest());
    const test::Screenshot hovering = desktop.screenshot();
    // The brush works by the clock, so the button is held until well after the press has been seen.
    desktop.xdotool({"mousedown", "1"});
    const Rect sceneView{scene.min * scale, scene.max * scale};
    REQUIRE(
        eventually([&] { return !difference(hovering, desktop.screenshot(), sceneView).empty(); }));
    desktop.xdotool({"sleep", "1", "mouseup", "1"});
    desktop.moveMouse(statusBar * scale);
    REQUIRE(desktop.comesToRest());
}

void sculpt(const Desktop& desktop, int scale = 1) {
    sculptUntilSeen(desktop, scale);
    REQUIRE(eventually([&] { return desktop.title().starts_with('*'); }));
}

} // namespace

TEST_CASE("a stroke changes both views while the mouse is down, and undo takes it back") {
    const Desktop desktop(hills());
    REQUIRE(desktop.comesToRest());
    CHECK(desktop.title() == "hills - Hachure");
    const test::Screenshot before = desktop.screenshot();

    desktop.moveMouse(onLand);
    REQUIRE(desktop.comesToRest());
    const test::Screenshot withRing = desktop.screenshot();
    desktop.xdotool({"mousedown", "1"});
    CHECK(eventually([&] {
        const test::Screenshot now = desktop.screenshot();
        return desktop.title().starts_with('*') && !difference(withRing, now, canvas).empty() &&
               !difference(withRing, now, scene).empty();
    }));
    desktop.xdotool({"mouseup", "1"});
    desktop.moveMouse(outsideViews);
    desktop.xdotool({"key", "ctrl+z"});
    REQUIRE(desktop.comesToRest());
    CHECK(desktop.title() == "hills - Hachure");
    CHECK(difference(before, desktop.screenshot(), canvas).empty());
}

TEST_CASE("the brush lands under the pointer, on a 2x display too") {
    const int scale = GENERATE(1, 2);
    const Desktop desktop(hills(), scale);
    REQUIRE(desktop.comesToRest());
    const test::Screenshot before = desktop.screenshot();
    sculpt(desktop, scale);
    REQUIRE(desktop.comesToRest());
    const Rect changed =
        difference(before, desktop.screenshot(), {canvas.min * scale, canvas.max * scale});
    CHECK(glm::distance(Vec2(changed.min + changed.max) / 2.0, Vec2(onLand * scale)) < 4 * scale);
}

TEST_CASE("a drag that starts on a slider and crosses a view makes no stroke") {
    const Desktop desktop(hills());
    REQUIRE(desktop.comesToRest());
    const test::Screenshot before = desktop.screenshot();
    desktop.moveMouse(strengthSlider);
    desktop.xdotool({"mousedown", "1", "sleep", "0.1"});
    desktop.moveMouse(onLand);
    desktop.xdotool({"sleep", "0.5", "mouseup", "1"});
    desktop.moveMouse(outsideViews);
    REQUIRE(desktop.comesToRest());
    const test::Screenshot after = desktop.screenshot();
    CHECK_FALSE(
        difference(before, after, {strengthSlider - Int2(150, 5), strengthSlider + Int2(60, 5)})
            .empty());
    CHECK(difference(before, after, canvas).empty());
}

TEST_CASE("Escape closes a menu, and the arrows step a lesson without moving its shape") {
    const Desktop desktop(hills());
    REQUIRE(desktop.comesToRest());
    const test::Screenshot before = desktop.screenshot();
    desktop.click(examplesMenu);
    desktop.moveMouse(outsideViews); // Screenshots show the pointer.
    CHECK(!difference(before, desktop.screenshot(), canvas).empty());
    desktop.press("Escape");
    CHECK(difference(before, desktop.screenshot(), canvas).empty());

    desktop.click(examplesMenu);
    desktop.click(scanlineExample);
    REQUIRE(desktop.title() == "textbook - Hachure");
    const test::Screenshot first = desktop.screenshot();
    desktop.press("Right");
    desktop.press("Right");
    CHECK(!difference(first, desktop.screenshot(), canvas).empty());
    CHECK(desktop.title() == "textbook - Hachure");
}

TEST_CASE("the export dialog writes a terrain for Unity") {
    const Desktop desktop(hills());
    REQUIRE(desktop.comesToRest());
    desktop.find("export unity");
    desktop.press("Return");
    desktop.enter(desktop.home / "land.raw");
    REQUIRE(eventually([&] { return fs::exists(desktop.home / "land.raw"); }));
    CHECK(fs::file_size(desktop.home / "land.raw") == 2 * 257 * 257);
}

TEST_CASE("a picture of the views cannot replace the file that was opened") {
    const test::ScratchFolder folder;
    const std::string original = readBytes(test::sourceFile("examples/ring.png"));
    const Path source = folder.write("ring.png", original);
    const Desktop desktop({source});
    REQUIRE(desktop.comesToRest());
    desktop.find("views as shown");
    desktop.enter(source);

    // A question about replacing the file would not take another name.
    desktop.enter(folder / "views.png");
    CHECK(eventually([&] { return fs::exists(folder / "views.png"); }));
    CHECK(readBytes(source) == original);
}

TEST_CASE("a stroke made just before logging out is recovered") {
    constexpr int displayCloses = 0;
    const int signal = GENERATE_COPY(SIGTERM, SIGHUP, displayCloses);
    CAPTURE(signal);
    Desktop desktop(hills());
    REQUIRE(desktop.comesToRest());
    sculpt(desktop);
    if (signal == displayCloses) {
        desktop.restartDisplay();
        desktop.program->wait();
    } else {
        desktop.program->signal(signal);
        CHECK(desktop.program->wait().status == 128 + signal);
    }
    REQUIRE_FALSE(fs::is_empty(desktop.home / "hachure/recovery"));

    desktop.launch({test::sourceFile("examples/textbook.txt")});
    REQUIRE(desktop.comesToRest());
    desktop.xdotool({"key", "Return"});
    CHECK(eventually([&] { return desktop.title() == "*hills - Hachure"; }));
}

TEST_CASE("the tabs stay in place when the tool changes") {
    const Desktop desktop(hills());
    REQUIRE(desktop.comesToRest());
    const test::Screenshot before = desktop.screenshot();
    for (const char* tool : {"smooth tool", "profile tool"}) {
        desktop.find(tool);
        const test::Screenshot now = desktop.screenshot();
        CHECK(
            difference(before, now, enclosing(tabs, {tabs.min, tabs.max + Int2(0, 100)})).empty());
        CHECK_FALSE(difference(before, now, {{950, 500}, {1280, 690}}).empty());
    }
}

TEST_CASE("Find brings forward the tab and the section that hold a setting") {
    const Desktop desktop(hills());
    REQUIRE(desktop.comesToRest());
    const test::Screenshot before = desktop.screenshot();
    desktop.find("no such thing");
    desktop.press("Escape");
    CHECK(difference(before, desktop.screenshot(), sections).empty());
    desktop.find("exposure");
    CHECK_FALSE(difference(before, desktop.screenshot(), tabs).empty());
    CHECK_FALSE(difference(before, desktop.screenshot(), sections).empty());
}

TEST_CASE("a radius that is typed in metres is that many metres on the land") {
    // The land is 1,000 m wide and level, with cells of 10 m.
    const test::ScratchFolder folder;
    std::string grid = "ncols 101\nnrows 101\nxllcorner 0\nyllcorner 0\ncellsize 10\n";
    for (int i = 0; i < 101 * 101; ++i) grid += "5 ";
    const Desktop desktop({folder.write("plain.asc", grid)});
    REQUIRE(desktop.comesToRest());
    desktop.xdotool({"keydown", "ctrl"});
    desktop.click(strengthSlider - Int2(0, 28));
    desktop.xdotool({"keyup", "ctrl"});
    desktop.enter("250");
    desktop.moveMouse(outsideViews);
    REQUIRE(desktop.comesToRest());
    const test::Screenshot before = desktop.screenshot();
    desktop.moveMouse({265, 345});
    REQUIRE(desktop.comesToRest());
    const Rect ring = difference(before, desktop.screenshot(), canvas);
    constexpr int landWidth = 386; // It is 1,010 m with its half cells, and 94% of the Canvas.
    CHECK(std::abs(ring.size().x - landWidth * 500 / 1010) < 8);
}

TEST_CASE("the projector setting enlarges the text, and is kept") {
    Desktop desktop({test::sourceFile("examples/textbook.txt")});
    REQUIRE(desktop.comesToRest());
    const Rect menus{{0, 0}, {500, 20}};
    const test::Screenshot small = desktop.screenshot();
    desktop.press("F5");
    const test::Screenshot large = desktop.screenshot();
    CHECK_FALSE(difference(small, large, menus).empty());
    desktop.xdotool({"key", "ctrl+q"});
    REQUIRE(desktop.program->wait().status == 0);

    desktop.launch({test::sourceFile("examples/textbook.txt")});
    REQUIRE(desktop.comesToRest());
    CHECK(difference(large, desktop.screenshot(), menus).empty());
    desktop.press("F5");
    CHECK(difference(small, desktop.screenshot(), menus).empty());
}

TEST_CASE("the file browser makes a folder, saves into it and keeps it as a bookmark") {
    const test::ScratchFolder folder;
    const Desktop desktop({folder.write("triangle.txt", "0 0\n9 0\n0 9\n")});
    REQUIRE(desktop.comesToRest());
    desktop.press("ctrl+s");
    desktop.press("ctrl+shift+n");
    desktop.enter("my plots");
    desktop.press("ctrl+d");
    desktop.enter("first");
    CHECK(fs::exists(folder / "my plots/first.hachure"));
    CHECK(readBytes(desktop.home / "hachure/bookmarks.txt").ends_with("/my plots\"\n"));
}

TEST_CASE("under Wayland, the brush lands under the pointer and the work is saved") {
    const int scale = GENERATE(1, 2);
    Desktop desktop(hills(), scale, test::Protocol::Wayland);
    desktop.moveMouse(statusBar * scale);
    REQUIRE(desktop.comesToRest());
    const test::Screenshot before = desktop.screenshot();
    sculptUntilSeen(desktop, scale);
    const test::Screenshot after = desktop.screenshot();
    const Rect changed = difference(before, after, {canvas.min * scale, canvas.max * scale});
    CHECK(glm::distance(Vec2(changed.min + changed.max) / 2.0, Vec2(onLand * scale)) < 4 * scale);
    CHECK_FALSE(difference(before, after, {scene.min * scale, scene.max * scale}).empty());

    desktop.press("ctrl+s");
    desktop.enter(desktop.home / "hills");
    REQUIRE(fs::exists(desktop.home / "hills.hachure"));
    desktop.xdotool({"key", "ctrl+q"});
    CHECK(desktop.program->wait().status == 0);
}

TEST_CASE("under Wayland, the window autosaves and ends when the compositor goes away") {
    Desktop desktop(hills(), 1, test::Protocol::Wayland);
    REQUIRE(desktop.comesToRest());
    sculptUntilSeen(desktop);
    desktop.stopCompositor();
    const test::Outcome outcome = desktop.program->wait();
    CHECK(outcome.status == 1);
    CHECK(outcome.err.ends_with("hachure: the display has closed\n"));
    CHECK_FALSE(fs::is_empty(desktop.home / "hachure/recovery"));
}

TEST_CASE("a command loads no OpenGL library, not even while it renders") {
    // The dynamic linker then names each library that it loads, at the start or later.
    const test::ScratchFolder folder;
    const test::Outcome outcome =
        test::run({"env", "LD_DEBUG=files", test::programFile(), "render",
                   test::sourceFile("examples/cornell.json"), "--size", "16x16", "--samples", "1",
                   "--denoise", "on", "-o", folder / "box.png"});
    REQUIRE(outcome.status == 0);
    REQUIRE(outcome.err.contains("file=libOpenImageDenoise"));
    for (const std::string library :
         {"GL", "EGL", "OpenGL", "glad", "glfw", "imgui", "vulkan", "SDL"}) {
        CAPTURE(library);
        CHECK_FALSE(outcome.err.contains("file=lib" + library));
    }
}

TEST_CASE("without OpenGL 3.3, one line says so and points to the commands") {
    const Desktop desktop(hills());
    const test::Outcome outcome =
        test::run(desktop.onDisplay({"MESA_GL_VERSION_OVERRIDE=2.1", test::programFile()}));
    CHECK(outcome.status == 1);
    CHECK(
        outcome.err ==
        "hachure: the window needs OpenGL 3.3; the commands work without it: see hachure --help\n");
}

TEST_CASE("the work of a killed window is recovered, saved through the browser, and closed") {
    Desktop desktop(hills());
    REQUIRE(desktop.comesToRest());
    sculpt(desktop);
    const Path recovery = desktop.home / "hachure/recovery";
    REQUIRE(eventually([&] {
        return !fs::is_empty(recovery) &&
               fs::exists(fs::directory_iterator(recovery)->path() / "hills.hachure");
    }));
    desktop.program.reset();

    desktop.launch({test::sourceFile("examples/textbook.txt")});
    REQUIRE(desktop.comesToRest());
    desktop.xdotool({"key", "Return"});
    REQUIRE(eventually([&] { return desktop.title() == "*hills - Hachure"; }));
    REQUIRE(desktop.comesToRest());
    desktop.xdotool({"key", "ctrl+q", "sleep", "1", "key", "Return", "sleep", "1", "type",
                     desktop.home / "my hills"});
    REQUIRE(desktop.comesToRest());
    desktop.xdotool({"key", "Return"});
    REQUIRE(eventually([&] { return fs::exists(desktop.home / "my hills.hachure"); }));
    CHECK(desktop.program->wait().status == 0);
    CHECK(fs::is_empty(recovery));
    CHECK(fs::exists(desktop.home / "hachure/imgui.ini"));
}

} // namespace hachure
