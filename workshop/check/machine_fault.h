#pragma once

#include <exception>
#include <string>

#include "support/process.h"

namespace hiplab {

/// A check that the machine or a broken reference spoilt, and that says nothing about the attempt.
/// It is no `Error`, so that it passes the handlers that would blame the attempt.
class MachineFault : public std::exception {
 public:
  explicit MachineFault(std::string cause) : cause_(std::move(cause)) {}
  [[nodiscard]] const char* what() const noexcept override { return cause_.c_str(); }

 private:
  std::string cause_;
};

/// Throws a `MachineFault` if the disk that holds `folder` is all but full.
void requireRoom(const std::string& folder);

/// Throws a `MachineFault` if `output` has a tool's complaint about the machine, unless a file in
/// the folder `sources` has the same words.
void requireNoComplaint(const std::string& output, const std::string& sources = "");

/// Throws a `MachineFault` if a full disk, a kill or a pause may have decided `outcome`.
/// The attempt's files are in `sources`.
void requireFairRun(const Outcome& outcome, const std::string& sources);

}  // namespace hiplab
