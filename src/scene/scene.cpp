#include "scene/scene.hpp"

namespace hachure {

Parameters parameters(Scene& scene) {
    return {
        {.name = "background",
         .label = "Background",
         .value = &scene.background,
         .range = {0, 1e15},
         .slider = Range{0, 1},
         .help = "A colour in place of the sky. In path mode it lights the scene",
         .unset = "The sky"},
        {.name = "ambient",
         .label = "Ambient",
         .value = &scene.ambient,
         .range = {0, 1e15},
         .slider = Range{0, 1},
         .help = "The light that classic mode adds everywhere, in place of the sky's",
         .unset = "The sky's"},
    };
}

} // namespace hachure
