#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "base/checksum.hpp"
#include "base/log.hpp"
#include "base/observations.hpp"
#include "base/stash.hpp"
#include "experiments/config/option.hpp"
#include "experiments/input/source.hpp"
#include "experiments/process/python.hpp"
#include "experiments/run/products.hpp"

namespace playout {

/// What the studies of one run look up outside the program: files, checksums and Python
/// interpreters. Each is looked up once for each run, so that all grid points agree on it. One
/// thread uses it at a time.
class Environment {
 public:
  struct Setup {
    Log log;
    Cancellation cancellation;
    bool has_folder = false;
    /// Where the run writes, if that is known yet.
    std::string results_folder;
    /// Checksums of large files are slow, so they are computed only for a checkpoint or for other
    /// ranks.
    bool needs_checksums = false;
    /// These two are copied from the Context.
    std::string python;
    std::map<std::string, std::any> lent;
  };

  explicit Environment(Setup setup)
      : setup_(std::move(setup)), pythons_(setup_.cancellation, setup_.python) {}
  Environment(const Environment&) = delete;
  Environment& operator=(const Environment&) = delete;

  const Log& log() const { return setup_.log; }
  const Cancellation& cancellation() const { return setup_.cancellation; }
  bool has_folder() const { return setup_.has_folder; }
  PythonFinder& pythons() { return pythons_; }
  Products& products() { return products_; }
  /// Jobs add observations as they are prepared. Null in a run that needs no checksums.
  Observations* observations() { return setup_.needs_checksums ? &observations_ : nullptr; }

  /// Where a game keeps what it has looked up.
  const std::shared_ptr<Stash>& cache() const { return cache_; }

  /// The result refers to this object. `python` is the interpreter that a study names, if any.
  ParseContext parse_context(const std::string& python = "") {
    const auto checksum_of = [this](const std::string& path) -> std::optional<std::uint64_t> {
      if (!setup_.needs_checksums) return std::nullopt;
      if (!checksums_.contains(path)) checksums_.emplace(path, file_checksum(path, cancellation()));
      return checksums_.at(path);
    };
    return {.results_folder = setup_.results_folder,
            .checksum_of = checksum_of,
            .lent = setup_.lent,
            .find_python = [this, python] { return pythons_.find("numpy", python).path; }};
  }

  /// Throws InputError. With no `encoding`, it is detected.
  std::shared_ptr<const input::Source> open_input(const std::string& path,
                                                  const std::string& encoding) {
    const auto check_cancelled = [&] { cancellation().throw_if_requested(); };
    auto& file = files_[path];
    if (!file) file = std::make_shared<const input::File>(path, check_cancelled);
    auto& source = sources_[{path, encoding}];
    if (!source) source = std::make_shared<const input::Source>(file, encoding, check_cancelled);
    return source;
  }

 private:
  Setup setup_;
  PythonFinder pythons_;
  Products products_;
  Observations observations_;
  std::shared_ptr<Stash> cache_ = std::make_shared<Stash>();
  std::map<std::string, std::optional<std::uint64_t>> checksums_;
  std::map<std::string, std::shared_ptr<const input::File>> files_;
  std::map<std::pair<std::string, std::string>, std::shared_ptr<const input::Source>> sources_;
};

}  // namespace playout
