#pragma once

#include "base/function_ref.hpp"

#include <filesystem>
#include <string>
#include <string_view>

namespace hachure {

using Path = std::filesystem::path;

/// With its dot and in lower case.
std::string extensionOf(const Path& path);

/// Throws an Error that names `path` unless it is a readable file with something in it.
void requireReadable(const Path& path);

/// Throws an Error that names `path` if its folder, or an earlier file there, cannot be written.
void requireWritable(const Path& path);

std::string readBytes(const Path& path);

/// As UTF-8 without a byte-order mark.
std::string decodeText(std::string_view bytes);
std::string readText(const Path& path);

/// Lets `write` make a temporary file beside `path`, then flushes and renames it, so that `path`
/// holds the old file or all of the new one whatever happens.
void writeAtomically(const Path& path, FunctionRef<void(const Path& temporary)> write);

/// Removes this process's unfinished files beside `path`, just before it is ended by a signal.
void abandonWrites(const Path& path);

/// Atomically.
void writeBytes(const Path& path, std::string_view bytes);

} // namespace hachure
