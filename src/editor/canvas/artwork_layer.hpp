#pragma once

#include "base/sheet.hpp"
#include "fill/artwork.hpp"
#include "fill/seed_regions.hpp"

#include <future>
#include <memory>
#include <vector>

namespace hachure {

class Workspace;

/// The shapes and seed fills as the Canvas last painted them, kept apart from what lies beneath so
/// that a brush costs the same over any number of vertices. They are painted by a job, and until a
/// slow one is done the last painting moves with the view.
class ArtworkLayer {
public:
    /// With `sheetPixels` the shapes are painted at the sheet's resolution and magnified. Returns
    /// whether there is a new painting.
    bool update(Workspace& workspace, const Sheet& sight, bool sheetPixels);

    void paint(Picture& picture, Rect area, const Sheet& sight) const;

private:
    /// All that a painting depends on.
    struct Subject {
        std::shared_ptr<const Artwork> artwork;
        Sheet sheet;
        Sheet inkSheet;

        bool operator==(const Subject&) const = default;
    };

    struct Painting {
        Subject subject;
        Picture ink; ///< Premultiplied.
        std::shared_ptr<const std::vector<SeedRegion>> regions;
        double seconds = 0;
    };

    /// `last` may be null.
    static Painting paintingOf(const Subject& subject, const Painting* last);

    bool collect(double patience);

    std::uint64_t revision_ = 0;
    Subject asked_;
    std::future<Painting> coming_;
    std::shared_ptr<const Painting> shown_;
};

} // namespace hachure
