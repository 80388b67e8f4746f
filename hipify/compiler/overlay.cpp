#include "hipify/compiler/overlay.h"

namespace hipify {

Overlay translateUnit(const std::string& realPath, const Options& options, const Context& context) {
  const Source main(realPath, readSourceText(realPath));
  const Unit unit(main, options.environment, context.headers);
  Overlay overlay;
  for (const Source* source : unit.sources())
    overlay[source->path()] = translate(*source, options, context);
  return overlay;
}

}  // namespace hipify
