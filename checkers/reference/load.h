// Makes a checker from an author's reference.cpp, which is built and run as a program of its own.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <string>

#include "checkers/problem.h"

namespace checkers {

// The author's mistake, which says nothing about the program under check.
class BrokenReference : public std::runtime_error {
 public:
  BrokenReference(const std::string& path, const std::string& cause);
};

// Builds in a folder under `scratch`, or under $TMPDIR if that is empty. This function and the
// kernel's `pose` throw BrokenReference.
std::shared_ptr<const Kernel> loadReference(const std::string& path, const std::string& scratch);

// Loads each reference once, and again if a file beside it changes. Thread-safe.
class References {
 public:
  std::shared_ptr<const Kernel> get(const std::string& path, const std::string& scratch);

 private:
  std::mutex mutex_;
  // By the path and the contents of its folder.
  std::map<std::string, std::shared_ptr<const Kernel>> loaded_;
};

}  // namespace checkers
