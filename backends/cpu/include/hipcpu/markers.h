// What ROCTX and NVTX share. A domain is null, or a text that `keepText` gave.
#pragma once

#include <stdint.h>

namespace hipcpu {

/// A copy that lasts for the whole run. Equal texts give the same pointer.
const char* keepText(const char* text);

void mark(const char* domain, const char* name);
/// These return the depth of the range on the thread's stack, from 0. With none to pop, it is -1.
int pushRange(const char* domain, const char* name);
int popRange(const char* domain);
uint64_t startRange(const char* domain, const char* name);
void endRange(uint64_t id);

}  // namespace hipcpu
