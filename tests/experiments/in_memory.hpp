// Running studies as a front end does, with their results kept in memory.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <utility>
#include <vector>

#include "experiments/config/config_file.hpp"
#include "experiments/run/run.hpp"
#include "experiments/studies.hpp"
#include "experiments/table/memory_sink.hpp"
#include "tests/base/scratch_file.hpp"
#include "tests/catch.hpp"

namespace playout {

using Cells = std::vector<Cell>;
using Texts = std::vector<std::string>;

/// A new folder that goes away with this object.
class ScratchFolder {
 public:
  ScratchFolder() { REQUIRE(mkdtemp(path_.data()) != nullptr); }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  const std::string& path() const { return path_; }
  std::string operator/(const std::string& name) const { return path_ + "/" + name; }

  /// Returns the file's path.
  std::string write(const std::string& name, const std::string& text) const {
    const std::filesystem::path file = *this / name;
    create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << text;
    return file;
  }

 private:
  std::string path_ = std::filesystem::temp_directory_path() / "playout-test-XXXXXX";
};

inline Request config_of(const std::string& toml) { return read_config(ScratchFile(toml).path()); }

/// The study "it", of this kind, with these lines of TOML.
inline Request request_for(const std::string& kind, const std::string& keys,
                           RunOptions options = {}) {
  Request request = config_of("[[study]]\nname = 'it'\nkind = '" + kind + "'\n" + keys);
  request.options = std::move(options);
  return request;
}

/// Of a request with one study.
inline StudyResult result_of(const Request& request, Context context = {},
                             const Catalog& catalog = built_in_catalog()) {
  MemorySink memory;
  context.sinks.push_back(&memory);
  run(request, catalog, context);
  return memory.studies().begin()->second;
}

inline bool have_equal_tables(const StudyResult& first, const StudyResult& second) {
  return std::ranges::equal(first.tables, second.tables, [](const auto& a, const auto& b) {
    return a.first == b.first && a.second.columns() == b.second.columns() &&
           a.second.rows() == b.second.rows();
  });
}

/// Counts the items that come from a checkpoint, and may cancel the run once some are done.
struct Witness : Progress {
  Cancellation cancellation;
  std::uint64_t cancel_at = UINT64_MAX;
  std::uint64_t recalled = 0;

  void update(const Work& /*work*/, std::uint64_t finished, bool is_recalled) override {
    if (is_recalled) recalled = finished;
    if (!is_recalled && finished >= cancel_at) cancellation.request();
  }
  Context context() { return {.cancellation = cancellation, .progress = this}; }
};

}  // namespace playout
