#include "experiments/plugins/compiler.hpp"

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>

#include <dlfcn.h>
#include <fmt/core.h>

#include "base/checksum.hpp"
#include "base/input_error.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "base/whole_file.hpp"
#include "experiments/plugins/fault.hpp"
#include "experiments/plugins/source_files.hpp"
#include "experiments/process/child.hpp"

namespace playout {
namespace {

namespace fs = std::filesystem;

/// A fused multiply-add rounds differently, and a seed must give the same games on every machine.
constexpr const char* kCompile =
    R"(exec ${CXX:-c++} -std=c++20 -O3 -march=native -ffp-contract=off -fPIC -shared )"
    R"(-fvisibility=hidden -I "$1" -o "$2" "$3" $CXXFLAGS)";
constexpr int kNoSuchCommand = 127;

fs::path cache_folder() {
  const std::string chosen = environment_variable("XDG_CACHE_HOME");
  return fs::path(chosen.starts_with('/') ? chosen : environment_variable("HOME") + "/.cache") /
         "playout";
}

/// What `-march=native` goes by. The nodes of a cluster may share a cache, but not a processor.
std::string processor_features() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    if (line.starts_with("flags") || line.starts_with("Features")) return line;
  }
  return "";
}

/// A folder in the cache that no other process uses. What is made in it gets its real name in one
/// step, so ranks and runs may compile the same file at once.
class PartialFolder {
 public:
  PartialFolder() : path_(cache_folder() / "partial-XXXXXX") {
    std::error_code error;
    create_directories(cache_folder(), error);
    if (!error && mkdtemp(path_.data()) != nullptr) return;
    throw InputError(fmt::format("can't write to {} ({}); set XDG_CACHE_HOME to another folder",
                                 quote(cache_folder().string()),
                                 error ? error.message() : std::strerror(errno)));
  }
  PartialFolder(const PartialFolder&) = delete;
  PartialFolder& operator=(const PartialFolder&) = delete;
  ~PartialFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  fs::path operator/(const std::string& name) const { return fs::path(path_) / name; }

 private:
  std::string path_;
};

/// The headers stay in the cache, since the compiler's messages point into them.
void provide_headers(const EmbeddedFiles& headers, const fs::path& folder,
                     const PartialFolder& scratch) {
  if (is_folder(folder)) return;
  create_directories(scratch / "include/playout");
  for (const auto& [name, text] : headers) {
    write_whole_file(scratch / ("include/playout/" + name), text);
  }
  std::error_code another_was_first;
  rename(scratch / "include", folder, another_was_first);
}

}  // namespace

std::string compiled(const std::string& file, const EmbeddedFiles& headers, const Log& log,
                     const Cancellation& cancellation) {
  std::uint64_t key = 0;
  for (const auto& [name, text] : headers) key = checksum(text, key);
  const fs::path include = cache_folder() / fmt::format("include-{:016x}", key);
  key = checksum(fmt::format("{}\n{}\n{}\n{}", kCompile, environment_variable("CXX"),
                             environment_variable("CXXFLAGS"), processor_features()),
                 key);
  for (const std::string& source : cpp_files_of(file)) {
    key = checksum(fmt::format("{} {}", source == file ? "" : fs::path(source).filename().string(),
                               file_checksum(source, cancellation).value_or(0)),
                   key);
  }
  const fs::path library = cache_folder() / fmt::format("{:016x}.so", key);
  if (is_file(library)) return library;

  log.status("compiling " + printable(file));
  const PartialFolder scratch;
  provide_headers(headers, include, scratch);
  const Finished run =
      run_to_end({.words = {"/bin/sh", "-c", kCompile, "sh", include, scratch / "new.so", file}},
                 cancellation);
  const std::string said(trim(indented(run.streams.output + run.streams.errors, "")));
  if (run.ending.status == kNoSuchCommand) {
    throw InputError(quote(file) + " needs a C++20 compiler; install g++, or name one in CXX\n" +
                     said);
  }
  if (!run.ending.succeeded()) throw InputError(quote(file) + " doesn't compile:\n" + said);
  if (!said.empty()) log.note("the compiler says:\n" + said);
  rename(scratch / "new.so", library);
  return library;
}

std::shared_ptr<void> load_symbol(const std::string& library, const char* symbol,
                                  const std::string& file) {
  void* const handle = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle == nullptr)
    throw InputError(quote(file) + " can't be loaded: " + printable(dlerror()));
  return {std::shared_ptr<void>(handle, dlclose), dlsym(handle, symbol)};
}

}  // namespace playout
