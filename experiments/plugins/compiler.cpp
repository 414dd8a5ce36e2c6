#include "experiments/plugins/compiler.hpp"

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <sstream>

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

/// -ffp-contract=off: a fused multiply-add rounds differently, and a seed must give the same games
/// on every machine. -MD -MF -: the compiler prints the files that it read, as a rule for make.
constexpr const char* kCompile =
    R"(exec ${CXX:-c++} -std=c++20 -O3 -march=native -ffp-contract=off -fPIC -shared )"
    R"(-fvisibility=hidden -MD -MF - -MT made -I "$1" -o "$2" "$3" $CXXFLAGS)";
constexpr int kNoSuchCommand = 127;

fs::path cache_folder() {
  const std::string chosen = environment_variable("XDG_CACHE_HOME");
  return fs::path(chosen.starts_with('/') ? chosen : environment_variable("HOME") + "/.cache") /
         "playout";
}

/// `-march=native` depends on these. The nodes of a cluster may share a cache folder but have
/// different processors.
std::string processor_features() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    if (line.starts_with("flags") || line.starts_with("Features")) return line;
  }
  return "";
}

/// A temporary folder in the cache, for this process alone. Files are built in it and then renamed
/// atomically, so several ranks or runs may compile the same file at once.
class ScratchFolder {
 public:
  ScratchFolder() : path_(cache_folder() / "partial-XXXXXX") {
    std::error_code error;
    create_directories(cache_folder(), error);
    if (!error && mkdtemp(path_.data()) != nullptr) return;
    throw InputError(fmt::format("can't write to {} ({}); set XDG_CACHE_HOME to another folder",
                                 quote(cache_folder().string()),
                                 error ? error.message() : std::strerror(errno)));
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  fs::path operator/(const std::string& name) const { return fs::path(path_) / name; }

 private:
  std::string path_;
};

/// Returns "" if the file can't be read.
std::string bytes_of(const fs::path& file) {
  std::ostringstream bytes;
  bytes << std::ifstream(file).rdbuf();
  return bytes.str();
}

/// The headers stay in the cache, since the compiler's messages point into them.
void provide_headers(const EmbeddedFiles& headers, const fs::path& folder,
                     const ScratchFolder& scratch) {
  for (const auto& [name, text] : headers) {
    const fs::path header = folder / "playout" / name;
    if (bytes_of(header) == text) continue;
    create_directories(header.parent_path());
    write_whole_file(scratch / "header", text);
    rename(scratch / "header", header);
  }
}

/// Splits rules for make into words, and removes their escapes.
std::vector<std::string> words_of_rules(const std::string& rules) {
  std::vector<std::string> words(1);
  for (std::size_t at = 0; at < rules.size(); ++at) {
    const std::string pair = rules.substr(at, 2);
    if (pair == "\\ " || pair == "\\#" || pair == "$$") {
      words.back() += rules[++at];
    } else if (pair == "\\\n" || pair[0] == ' ' || pair[0] == '\n') {
      words.emplace_back();
    } else {
      words.back() += pair[0];
    }
  }
  return words;
}

/// A cached library ends with its own checksum, so that damage is detected. The loader ignores
/// those bytes.
std::string checksum_text(std::string_view bytes) {
  return fmt::format("{:016x}", checksum(bytes));
}

bool is_intact(const fs::path& library) {
  const std::string bytes = bytes_of(library);
  const std::size_t checksum_size = checksum_text("").size();
  return bytes.size() > checksum_size &&
         bytes.ends_with(checksum_text({bytes.data(), bytes.size() - checksum_size}));
}

/// The cache entry for one C++ file. `KEY.read` lists the other files that the compiler read the
/// last time. The library's name is made from the key and those files' checksums.
class Build {
 public:
  Build(const std::string& file, const EmbeddedFiles& headers, const Cancellation& cancellation)
      : file_(file), headers_(headers), cancellation_(cancellation) {
    for (const auto& [name, text] : headers) key_ = checksum(text, key_);
    include_ = cache_folder() / fmt::format("include-{:016x}", key_);
    for (const std::string& source : cpp_files_of(file)) {
      const std::string name = source == file ? "" : fs::path(source).filename().string();
      sources_ = checksum(name + " " + sum_of(source), sources_);
    }
    key_ = checksum(fmt::format("{}\n{}\n{}", kCompile, processor_features(), sources_), key_);
    for (const char* const name : {"CXX", "CXXFLAGS", "CPATH", "CPLUS_INCLUDE_PATH"})
      key_ = checksum(environment_variable(name) + "\n", key_);
    use_file_list(bytes_of(list_path()));
  }

  const fs::path& library() const { return library_; }

  void compile(const Log& log) {
    log.status("compiling " + printable(file_));
    const ScratchFolder scratch;
    provide_headers(headers_, include_, scratch);
    const auto begun = fs::file_time_type::clock::now();
    const Finished run = run_to_end(
        {.words = {"/bin/sh", "-c", kCompile, "sh", include_, scratch / "new.so", file_}},
        cancellation_);
    const std::string messages(trim(indented(run.streams.errors, "")));
    if (run.ending.status == kNoSuchCommand) {
      throw InputError(quote(file_) + " needs a C++20 compiler; install g++, or name one in CXX\n" +
                       messages);
    }
    if (!run.ending.succeeded()) throw InputError(quote(file_) + " doesn't compile:\n" + messages);
    if (!messages.empty()) log.note("the compiler says:\n" + messages);

    std::string list;
    // The flags may name object files too.
    for (const std::string& path :
         words_of_rules(run.streams.output + " " + environment_variable("CXXFLAGS"))) {
      if (!is_file(path) || path.starts_with(include_.string())) continue;
      const auto changed = fs::last_write_time(path);
      if (changed > begun && changed <= fs::file_time_type::clock::now())
        throw InputError(quote(path) + " changed while it was being compiled; try again");
      if (path != file_) list += replace_all("\n" + path, "\n" + folder(), "\n" + kOwnFolder);
    }
    use_file_list(list);
    std::string bytes = bytes_of(scratch / "new.so");
    write_whole_file(scratch / "finished.so", bytes.append(checksum_text(bytes)));
    rename(scratch / "finished.so", library_);
    write_whole_file(scratch / "list", list);
    rename(scratch / "list", list_path());
  }

  /// The system's headers are left out, since they differ between machines and with each update.
  void observe(Observations& observations) const {
    const std::string build = fmt::format("build {} {} ", file_, sources_);
    const std::string flags = join(words_of(environment_variable("CXXFLAGS"), " \t\n"), " ");
    observations[build] = {
        fmt::format("{} is built with other CXXFLAGS, here {}", quote(file_), quote(flags)),
        checksum_text(flags)};
    for (const auto& [path, sum] : read_) {
      if (path.starts_with("/usr/")) continue;
      observations[build + path] = {
          fmt::format("{}, which {} is built from, has changed", quote(path), quote(file_)), sum};
    }
  }

 private:
  /// In `KEY.read` this prefix stands for the C++ file's folder, so that copies of a folder share a
  /// library.
  static inline const std::string kOwnFolder = "//";

  std::string folder() const { return file_.substr(0, file_.rfind('/') + 1); }
  fs::path list_path() const { return cache_folder() / fmt::format("{:016x}.read", key_); }
  std::string sum_of(const std::string& path) const {
    return fmt::format("{:016x}", file_checksum(path, cancellation_).value_or(0));
  }

  void use_file_list(const std::string& list) {
    read_.clear();
    std::uint64_t key = checksum(list, key_);
    for (const std::string& path :
         words_of(replace_all(list, "\n" + kOwnFolder, "\n" + folder()), "\n"))
      key = checksum(read_[path] = sum_of(path), key);
    library_ = cache_folder() / fmt::format("{:016x}.so", key);
  }

  const std::string& file_;
  const EmbeddedFiles& headers_;
  const Cancellation& cancellation_;
  fs::path include_;
  /// The checksum of the file and of the files that `cpp_files_of` finds.
  std::uint64_t sources_ = 0;
  std::uint64_t key_ = 0;
  /// The checksums of the listed files, by path.
  std::map<std::string, std::string> read_;
  fs::path library_;
};

}  // namespace

std::string compiled(const std::string& file, const EmbeddedFiles& headers, const Log& log,
                     const Cancellation& cancellation, Observations* observations) {
  Build build(file, headers, cancellation);
  if (!is_intact(build.library())) build.compile(log);
  if (observations != nullptr) build.observe(*observations);
  return build.library();
}

}  // namespace playout
