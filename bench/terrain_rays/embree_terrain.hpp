#pragma once

#include "base/text.hpp"
#include "bench.hpp"
#include "scene/camera.hpp"
#include "terrain/terrain.hpp"

#include <rtcore.h>

#include <atomic>
#include <memory>

namespace hachure::bench {

enum class QueryKind : std::uint8_t { Nearest, Occluded };

/// The time that a set of rays took, and their results.
struct TraceResult {
    double seconds = 0;
    std::vector<double> distances; ///< A miss is infinite, and an occluded shadow ray is 0.
};

/// One of the ways to call Embree, of which the benchmark picks the fastest.
struct EmbreeCall {
    int width = 1; ///< The number of rays in a packet.
    bool coherent = false;

    [[nodiscard]] std::string name() const {
        return formatText("{}{}", width, coherent ? " coh." : "");
    }
};

/// The two forms in which Embree takes a heightfield.
enum class EmbreeForm : std::uint8_t { Quads, Grid };

/// The terrain's top in Embree, with every cell split along the same diagonal as ours. Embree's
/// high build quality takes twice as long here and traces no faster.
class EmbreeTerrain {
public:
    EmbreeTerrain(const Terrain& terrain, EmbreeForm form) : form_(form) {
        rtcSetDeviceMemoryMonitorFunction(device_.get(), countBytes, &bytes_);
        const Int2 size = terrain.heights.size();
        RTCGeometry geometry =
            rtcNewGeometry(device_.get(), form == EmbreeForm::Quads ? RTC_GEOMETRY_TYPE_QUAD
                                                                    : RTC_GEOMETRY_TYPE_GRID);
        auto* vertex = static_cast<Vec3f*>(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX,
                                                                   0, RTC_FORMAT_FLOAT3,
                                                                   sizeof(Vec3f), size.x * size.y));
        // Embree splits a cell from its second corner to its fourth, which is our diagonal if the
        // rows run from north to south.
        for (int y = size.y - 1; y >= 0; --y) {
            for (int x = 0; x < size.x; ++x)
                *vertex++ = Vec3(Vec2(x, y) * terrain.frame.cell,
                                 terrain.heights[x, y] * terrain.frame.heightScale);
        }
        form == EmbreeForm::Quads ? addQuads(geometry, size) : addGrids(geometry, size);
        // The second build finds its threads running and its memory mapped.
        for (int round = 0; round < 2; ++round) {
            scene_.reset(rtcNewScene(device_.get()));
            rtcCommitGeometry(geometry);
            rtcAttachGeometry(scene_.get(), geometry);
            buildSeconds_ =
                std::min(buildSeconds_, secondsFor([&] { rtcCommitScene(scene_.get()); }));
        }
        rtcReleaseGeometry(geometry);
    }

    [[nodiscard]] std::string_view formName() const {
        return form_ == EmbreeForm::Quads ? "quads" : "grid";
    }
    [[nodiscard]] double buildSeconds() const { return buildSeconds_; }
    [[nodiscard]] std::int64_t bytes() const { return bytes_; }

    [[nodiscard]] TraceResult trace(const std::vector<std::vector<Ray>>& tiles, QueryKind query,
                                    EmbreeCall call) const {
        TraceResult traced;
        for (const std::vector<Ray>& rays : tiles) {
            if (call.width == 1) traceTile<1, RTCRayHit>(rays, query, call, traced);
            if (call.width == 8) traceTile<8, RTCRayHit8>(rays, query, call, traced);
            if (call.width == 16) traceTile<16, RTCRayHit16>(rays, query, call, traced);
        }
        return traced;
    }

    [[nodiscard]] EmbreeCall fastestCall(const std::vector<std::vector<Ray>>& tiles,
                                         QueryKind query) const {
        EmbreeCall fastest;
        double best = infinity;
        for (int round = 0; round < 2; ++round) {
            for (const EmbreeCall call : {EmbreeCall{1}, {8}, {8, true}, {16}, {16, true}}) {
                const double seconds = trace(tiles, query, call).seconds;
                if (seconds < best) fastest = call;
                best = std::min(best, seconds);
            }
        }
        return fastest;
    }

private:
    static void addQuads(RTCGeometry geometry, Int2 size) {
        auto* quad = static_cast<glm::uvec4*>(
            rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT4,
                                    sizeof(glm::uvec4), (size.x - 1) * (size.y - 1)));
        for (int y = 0; y + 1 < size.y; ++y) {
            for (int at = y * size.x; at + 1 < (y + 1) * size.x; ++at)
                *quad++ = {at, at + 1, at + size.x + 1, at + size.x};
        }
    }

    /// Embree builds each grid on one thread, so it gets the terrain as many square grids.
    static void addGrids(RTCGeometry geometry, Int2 size) {
        constexpr int cells = 128;
        const Int2 count = (size - 1) / cells;
        auto* grid = static_cast<RTCGrid*>(
            rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_GRID, 0, RTC_FORMAT_GRID,
                                    sizeof(RTCGrid), count.x * count.y));
        for (int y = 0; y < count.y; ++y) {
            for (int x = 0; x < count.x; ++x)
                *grid++ = {static_cast<unsigned>((y * size.x + x) * cells),
                           static_cast<unsigned>(size.x), cells + 1, cells + 1};
        }
    }

    static bool countBytes(void* total, ssize_t bytes, bool /*afterwards*/) {
        *static_cast<std::atomic<std::int64_t>*>(total) += bytes;
        return true;
    }

    template <int Width, class Packet>
    void traceTile(const std::vector<Ray>& rays, QueryKind query, EmbreeCall call,
                   TraceResult& traced) const {
        struct alignas(64) Lanes : std::array<int, Width> {};
        std::vector<Packet> packets((rays.size() + Width - 1) / Width);
        std::vector<Lanes> valid(packets.size());
        const auto rayOf = [&](std::size_t i) {
            return RTCRayHitN_RayN(reinterpret_cast<RTCRayHitN*>(&packets[i / Width]), Width);
        };
        for (std::size_t i = 0; i < rays.size(); ++i) {
            const unsigned lane = i % Width;
            RTCRayN_org_x(rayOf(i), Width, lane) = static_cast<float>(rays[i].origin.x);
            RTCRayN_org_y(rayOf(i), Width, lane) = static_cast<float>(rays[i].origin.y);
            RTCRayN_org_z(rayOf(i), Width, lane) = static_cast<float>(rays[i].origin.z);
            RTCRayN_dir_x(rayOf(i), Width, lane) = static_cast<float>(rays[i].direction.x);
            RTCRayN_dir_y(rayOf(i), Width, lane) = static_cast<float>(rays[i].direction.y);
            RTCRayN_dir_z(rayOf(i), Width, lane) = static_cast<float>(rays[i].direction.z);
            RTCRayN_tfar(rayOf(i), Width, lane) = static_cast<float>(infinity);
            RTCRayN_mask(rayOf(i), Width, lane) = ~0U;
            valid[i / Width][lane] = -1;
        }
        traced.seconds += secondsFor([&] {
            for (std::size_t i = 0; i < packets.size(); ++i) {
                traceQuery(packets[i], valid[i].data(), query, call.coherent);
            }
        });
        for (std::size_t i = 0; i < rays.size(); ++i) {
            traced.distances.push_back(std::max(RTCRayN_tfar(rayOf(i), Width, i % Width), 0.F));
        }
    }

    template <class Packet>
    void traceQuery(Packet& packet, const int* valid, QueryKind query, bool coherent) const {
        const auto flags = coherent ? RTC_RAY_QUERY_FLAG_COHERENT : RTC_RAY_QUERY_FLAG_INCOHERENT;
        RTCIntersectArguments nearest{.flags = flags, .feature_mask = RTC_FEATURE_FLAG_ALL};
        RTCOccludedArguments blocked{.flags = flags, .feature_mask = RTC_FEATURE_FLAG_ALL};
        RTCScene scene = scene_.get();
        if constexpr (std::is_same_v<Packet, RTCRayHit>) {
            if (query == QueryKind::Nearest) rtcIntersect1(scene, &packet, &nearest);
            if (query == QueryKind::Occluded) rtcOccluded1(scene, &packet.ray, &blocked);
        } else if constexpr (std::is_same_v<Packet, RTCRayHit8>) {
            if (query == QueryKind::Nearest) rtcIntersect8(valid, scene, &packet, &nearest);
            if (query == QueryKind::Occluded) rtcOccluded8(valid, scene, &packet.ray, &blocked);
        } else {
            if (query == QueryKind::Nearest) rtcIntersect16(valid, scene, &packet, &nearest);
            if (query == QueryKind::Occluded) rtcOccluded16(valid, scene, &packet.ray, &blocked);
        }
    }

    EmbreeForm form_;
    std::atomic<std::int64_t> bytes_ = 0;
    std::unique_ptr<RTCDeviceTy, void (*)(RTCDevice)> device_{
        rtcNewDevice(limitedToAvx2() ? "frequency_level=simd256,max_isa=avx2,hugepages=1"
                                     : "frequency_level=simd512,hugepages=1"),
        rtcReleaseDevice};
    std::unique_ptr<RTCSceneTy, void (*)(RTCScene)> scene_{rtcNewScene(device_.get()),
                                                           rtcReleaseScene};
    double buildSeconds_ = infinity;
};

} // namespace hachure::bench
