#pragma once

#include "hipify/translate/file.h"

namespace hipify {

struct MappedName;

/// What stands for `mapping` under these options. It has no name if their release lacks one.
const Target& targetOf(const Mapping& mapping, const Options& options);
/// A counterpart that another release than that of the options has, or null.
const Target* targetInOtherRelease(const Mapping& mapping, const Options& options);
/// Whether a release that the output is for may lack the name that `targetOf` gives.
bool isUnsettled(const Mapping& mapping, const Options& options);
/// Whether a release that the output is for may be among `releases`.
bool mayConcern(Releases releases, const Options& options);

/// Whether the name at `i` is CUDA's, and not a function or variable of the program's own.
bool isCudasName(const File& file, Index i, const Mapping& mapping);
/// Whether a call at `i` has arguments that the HIP function may not take.
bool hasOtherArguments(const File& file, Index i, const Mapping& mapping);

/// The plain renames. One gives way to a rule's edit that covers its name.
Fix renames(const File& file, std::span<const MappedName> names);

/// Replaces the name at `i` with `hip`, a constant, and counts it as `mapping`'s.
Fix renaming(const File& file, Index i, const Mapping& mapping, std::string_view hip);

/// `name` with ROCm's prefix in place of CUDA's; empty if it has none of CUDA's.
std::string withHipPrefix(std::string_view name);

}  // namespace hipify
