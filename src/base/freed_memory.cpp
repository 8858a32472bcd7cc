#include "base/freed_memory.hpp"

#include <malloc.h>

namespace hachure {

// These are the values that glibc reaches by itself, once it has seen a large block freed.
void keepFreedMemory() {
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
}

} // namespace hachure
