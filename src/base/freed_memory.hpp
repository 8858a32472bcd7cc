#pragma once

namespace hachure {

/// For the start of a program. Lets the heap keep up to 64 MB that is free, where glibc would hand
/// it back after each small drawing and spend a third of the next on page faults.
void keepFreedMemory();

} // namespace hachure
