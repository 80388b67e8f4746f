// The machine code that has run, with how often each instruction did: hipsim --listing.
#pragma once

#include "backends/sim/executor/module.h"

namespace hipsim {

/// If a listing is asked for, counts what runs of a module that has just been loaded.
void addToListing(const Module& module);
/// Does nothing unless a listing is asked for.
void writeListing();

}  // namespace hipsim
