#include "scenes.hpp"
#include "trace/tone_map.hpp"

#include "base/parallel.hpp"
#include "scene/solids/builtin.hpp"
#include "trace/film.hpp"
#include "trace/inspect/ray_tree.hpp"

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace hachure {
namespace {

using namespace test;

constexpr Int2 filmSize{90, 70};
constexpr RenderSettings antialiased{.mode = RenderMode::Classic, .samples = 3};

void converge(Film& film, const Tracer& tracer, int samples) {
    while (!film.refine(tracer, samples, 0).empty()) {
    }
}

double squaredError(const Grid<Rgb>& pixels, const Grid<Rgb>& truth) {
    double sum = 0;
    for (std::size_t i = 0; i < truth.cells().size(); ++i) {
        const Rgb error = pixels.cells()[i] - truth.cells()[i];
        sum += glm::dot(error, error);
    }
    return sum;
}

} // namespace

TEST_CASE("a render has the same bytes on any number of threads, and others with another seed") {
    const Scene scene = everythingScene(wavyTerrain());
    const auto rendered = [&](int threads, const RenderSettings& settings) {
        Grid<Rgb> pixels;
        Progress progress;
        withThreads(threads, [&] {
            pixels = render(Tracer(scene), *scene.camera, settings, {filmSize}, progress).pixels;
        });
        return pixels;
    };
    CHECK(rendered(1, antialiased) == rendered(3, antialiased));
    RenderSettings denoised = path(2);
    const Grid<Rgb> first = rendered(1, denoised);
    CHECK(first == rendered(3, denoised));
    denoised.seed = 1;
    CHECK(first != rendered(3, denoised));
}

TEST_CASE("denoising brings a picture nearer to the truth") {
    Scene scene = darkScene({{.geometry = Plane{}}, {.geometry = Sphere{{0, 0, 1}}}});
    scene.background = Rgb(1);
    scene.camera = Camera{.eye = {0, -5, 4}};
    const Grid<Rgb> truth = picture(scene, path(96), {48, 48});
    Progress progress;
    const Grid<Rgb> denoised =
        render(Tracer(scene), *scene.camera, path(4), {{48, 48}}, progress).pixels;
    CHECK(squaredError(denoised, truth) <
          squaredError(picture(scene, path(4), {48, 48}), truth) / 2);
}

TEST_CASE("a cancelled render stops") {
    Progress progress;
    progress.cancel();
    CHECK_THROWS_AS(render(Tracer({}), {}, path(1'000'000), {}, progress), Cancelled);
}

TEST_CASE("a film converges to the render, whichever volumes are switched off", "[slow]") {
    const Scene scene = everythingScene(wavyTerrain());
    const Tracer tracer(scene);
    const RenderSettings settings = GENERATE(classic, path(2));
    const Picture expected = toneMapped(picture(scene, settings, filmSize), {});
    for (const VolumeSwitches switches : std::vector<VolumeSwitches>{
             {}, {.spheres = false}, {.boxes = false}, {.groups = false}, {false, false, false}}) {
        Film film;
        film.restart(tracer, {*scene.camera, filmSize, settings, switches}, 1e-9);
        CHECK(film.samples() == 0);
        converge(film, tracer, settings.sampleCount());
        CHECK(film.picture() == expected);
    }
}

TEST_CASE("adaptive sampling spares the sky, and gives the noisiest pixels every sample") {
    Scene scene =
        darkScene({{.geometry = Sphere{{0, 0, 1}}}, {.geometry = Sphere{{1, -1, 1}, 0.6}}});
    scene.background = Rgb(1);
    scene.camera = Camera{.eye = {0, -6, 1}};
    const auto rendered = [&](bool adaptive) {
        RenderSettings settings = path(32);
        settings.denoise = false;
        settings.adaptive = adaptive;
        Progress progress;
        return render(Tracer(scene), *scene.camera, settings, {filmSize}, progress);
    };
    const Rendering even = rendered(false);
    const Rendering adaptive = rendered(true);
    CHECK(even.rays > 32 * filmSize.x * filmSize.y);
    CHECK(adaptive.rays < even.rays * 2 / 3);
    CHECK(squaredError(adaptive.pixels, even.pixels) < 1e-5 * filmSize.x * filmSize.y);
}

TEST_CASE("an empty sky around a subject does not change how its samples are shared") {
    const auto planned = [](int width) {
        SampleAccumulator pilot({width, 40}, path(64));
        std::ranges::fill(pilot.color.cells(), Rgb(1));
        for (int y = 0; y < 40; ++y) {
            for (int x = 0; x < width; ++x)
                pilot.pilotSquares[x, y] = x < 80 ? std::exp2(static_cast<float>(x) / 16) : 0;
        }
        const SamplePlan plan(pilot);
        return std::array{plan.samplesOf({0, 0}, 64), plan.samplesOf({40, 0}, 64),
                          plan.samplesOf({74, 0}, 64)};
    };
    // The variance grows 27-fold across the subject, and the samples with its power of 0.42.
    CHECK(planned(80) == std::array{16, 32, 64});
    CHECK(planned(800) == planned(80));
}

TEST_CASE("a film whose sample count is raised ends as the adaptive render does", "[slow]") {
    const Scene scene = everythingScene(wavyTerrain());
    const Tracer tracer(scene);
    Film film;
    film.restart(tracer, {*scene.camera, {48, 40}, path(32)}, 1);
    converge(film, tracer, 16);
    converge(film, tracer, 32);
    CHECK(film.picture() == toneMapped(picture(scene, path(32), {48, 40}), {}));
}

TEST_CASE("after a refresh the dirty tiles come first, and unchanged ones keep their pixels") {
    const std::shared_ptr<Terrain> terrain = wavyTerrain();
    const Scene scene{.objects = {{.geometry = TerrainObject{terrain}}},
                      .camera = Camera{.eye = {16, 16, 50}, .target = {16, 16, 0}, .ortho = 32}};
    Tracer tracer(scene);
    Film film;
    film.restart(tracer, {*scene.camera, {96, 96}, antialiased}, 1);
    converge(film, tracer, 3);
    const Picture before = film.picture();

    terrain->heights[27, 27] += 1;
    tracer.heightsChanged(*terrain, {{27, 27}, {28, 28}});
    const Rect corner{{64, 64}, {96, 96}};
    film.refresh({{78, 78}, {84, 84}});
    CHECK(film.refine(tracer, 3, 0) == corner);
    CHECK(film.picture().cropped(corner) != before.cropped(corner));

    const Rect elsewhere{{0, 0}, {96, 64}};
    while (!film.refine(tracer, 3, 0).empty()) {
        REQUIRE(film.picture().cropped(elsewhere) == before.cropped(elsewhere));
    }
    CHECK(film.picture() == toneMapped(picture(scene, antialiased, {96, 96}), {}));
}

TEST_CASE("the inspector's rays add up to the pixel of the render", "[slow]") {
    const Scene scene = everythingScene(wavyTerrain());
    const Tracer tracer(scene);
    const RenderSettings settings = GENERATE(classic, path(1));
    const Grid<Rgb> pixels = picture(scene, settings, filmSize);
    Random random(4);
    for (int i = 0; i < 150; ++i) {
        const Int2 pixel(random.integer(0, filmSize.x - 1), random.integer(0, filmSize.y - 1));
        const RayTree tree =
            inspectPixel(tracer, {*scene.camera, filmSize}, settings, {}, pixel, 0);
        REQUIRE(glm::distance(tree[0].totalLight, pixels[pixel]) < 1e-5 * (1 + pixels[pixel].r));
        CHECK(std::ranges::all_of(tree, [](const InspectedRay& ray) {
            return std::ranges::is_sorted(ray.crossings, {}, &SurfaceCrossing::distance);
        }));
    }
}

TEST_CASE(
    "a ray tests the sphere, then the box, then the object, and lists every hit on its line") {
    const Tracer tracer(
        darkScene({{"rod", Box{{-4, -0.1, 0}, {4, 0.1, 0.2}}}, {"ball", Sphere{{0, 0, -3}, 1}}}));
    const auto cameraRay = [&](double y) {
        const Camera camera{.eye = {0, y, 5}, .target = {0, y, 0}};
        return inspectPixel(tracer, {camera, {1, 1}}, classic, {}, {0, 0}, 0).front();
    };
    const auto listed = [](const InspectedRay& ray) {
        std::string log;
        for (const RayTest& test : ray.tests) {
            log += test.name + ":" + "gsbe"[static_cast<int>(test.shape.kind)] +
                   (test.hit ? "+ " : "- ");
        }
        return log;
    };
    CHECK(listed(cameraRay(9)) == "rod:s- ball:s- ");
    CHECK(listed(cameraRay(0.5)) == "rod:s+ rod:b- ball:s+ ball:e+ ");
    const InspectedRay through = cameraRay(0);
    CHECK(listed(through) == "rod:s+ rod:b+ rod:e+ ball:s- ");
    const std::array distances{4.8, 5.0, 7.0, 9.0};
    REQUIRE(through.crossings.size() == distances.size());
    for (std::size_t i = 0; i < distances.size(); ++i) {
        CHECK(through.crossings[i].distance == Catch::Approx(distances[i]));
        CHECK(through.crossings[i].name == (i < 2 ? "rod" : "ball"));
    }
}

TEST_CASE("a hundred times the objects cost a ray about twice the tests, or a hundred times "
          "without the BVH") {
    const auto testsPerRay = [](int side, VolumeSwitches switches) {
        Scene scene = darkScene({});
        for (int i = 0; i < side * side; ++i) {
            scene.objects.push_back(
                {.geometry = Sphere{Vec3(Int2(i % side, i / side), 0) / (side - 1.0), 0.3 / side}});
        }
        const Camera camera{.eye = {0.5, 0.5, 2}, .target = {0.5, 0.5, 0}, .ortho = 1};
        const TestCounts counts =
            sampleTestCounts(Tracer(scene), {camera, {99, 99}}, classic, switches);
        return static_cast<double>(counts.total()) / static_cast<double>(counts.rays);
    };
    CHECK(testsPerRay(100, {}) < 3 * testsPerRay(10, {}));
    CHECK(testsPerRay(100, {.groups = false}) >= 10'000);
}

} // namespace hachure
