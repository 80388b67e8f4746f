#pragma once

#include <span>
#include <string>

#include "workshop/profile/readers/table.h"
#include "workshop/profile/recording.h"

namespace hiplab::profile {

/// Reads files and folders of any supported profiler; a file is known by its content.
/// In a folder, other files are passed over. Throws an `Error` if nothing was found.
Recording readRecording(const Strings& paths);

/// One kind of CSV table. A new kind is one more entry in its vendor's list.
struct CsvFormat {
  bool (*matches)(const Table&);
  void (*read)(const Table&, Recording&);
};
std::span<const CsvFormat> rocmFormats();
std::span<const CsvFormat> nsightFormats();

/// The first GPU's name and architecture in rocminfo's output, which rocprof saves; or nothing.
std::string gpuInRocminfo(std::string_view text);

/// Returns false if the text is neither a run report of the CPU back end nor a known trace.
bool readJsonFile(std::string_view text, const std::string& path, Recording& recording);

}  // namespace hiplab::profile
