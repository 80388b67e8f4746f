#pragma once

#include "workshop/check/backend.h"

namespace hiplab {

/// The files that a submission may read, whichever kind of isolation enforces it.
struct SandboxView {
  /// `allowed` are shown besides the system's and the toolchain's folders; `secrets` are not.
  SandboxView(const Backend& backend, const Strings& allowed, Strings secrets);

  /// The same view as one list, for an isolation that cannot cover a part of a folder.
  [[nodiscard]] Strings withoutSecrets() const;

  /// Each under every name by which programs know it. Some may not exist.
  Strings folders;
  /// The places in `folders` where a secret file or folder would show through.
  Strings covered;
  /// The parts of our own installation that hold no answers, even if they lie in a secret.
  Strings own;
  /// The GPUs' device files.
  Strings devices;
};

}  // namespace hiplab
