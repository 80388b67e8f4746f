#include "backends/runtime/report/leaks.h"

#include <cstdio>
#include <map>

#include "backends/runtime/memory/allocation.h"

namespace hipcpu {

std::vector<Leak> findLeaks() {
  std::map<Site, Leak> bySite;
  for (const Allocation* allocation : liveAllocations()) {
    if (allocation->reserved.bytes == 0 || allocation->freeIsQueued || allocation->isDormant)
      continue;
    Leak& leak = bySite[allocation->allocatedAt];
    leak.kind = allocation->kindName();
    leak.bytes += allocation->bytes;
    ++leak.count;
  }
  std::vector<Site> sites;
  std::vector<Leak> leaks;
  for (const auto& [site, leak] : bySite) {
    sites.push_back(site);
    leaks.push_back(leak);
  }
  const std::vector<SourceLine> lines = sourceLines(sites);
  for (std::size_t i = 0; i < leaks.size(); ++i) leaks[i].place = lines[i];
  return leaks;
}

void printLeaks(const std::vector<Leak>& leaks) {
  for (const Leak& leak : leaks) {
    std::fprintf(stderr,
                 "%s: warning: %zu bytes of %s memory, allocated here, were never freed [leak]\n",
                 diagnosticPrefix(leak.place).c_str(), leak.bytes, leak.kind);
  }
}

}  // namespace hipcpu
