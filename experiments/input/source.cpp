#include "experiments/input/source.hpp"

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <map>
#include <system_error>
#include <vector>

#include <fmt/core.h>
#include <unistd.h>

#include "base/input_error.hpp"
#include "experiments/input/lines.hpp"

namespace playout::input {
namespace {

using File = std::unique_ptr<std::FILE, decltype([](std::FILE* file) { std::fclose(file); })>;

[[noreturn]] void refuse_unreadable(const std::string& name) {
  throw InputError(fmt::format("{}: can't be read: {}", name, std::strerror(errno)));
}

}  // namespace

std::shared_ptr<Source> Source::open(const std::string& path) {
  // Every point of a grid opens its input. Studies are prepared on one thread.
  static std::map<std::string, std::weak_ptr<Source>> opened;
  if (std::shared_ptr<Source> known = opened[path].lock()) return known;

  auto source = std::make_shared<Source>();
  source->name_ = path == "-" ? "standard input" : path;
  std::error_code unknown_type;
  if (path == "-") {
    source->keep_copy_of(stdin);
  } else if (std::filesystem::is_directory(path, unknown_type)) {
    throw InputError(path + ": this is a folder; name a file in it");
  } else if (std::filesystem::is_regular_file(path, unknown_type)) {
    source->file_.open(path, std::ios::binary);
    if (!source->file_) refuse_unreadable(path);
  } else {
    const File pipe(std::fopen(path.c_str(), "rb"));
    if (!pipe) refuse_unreadable(path);
    source->keep_copy_of(pipe.get());
  }
  opened[path] = source;
  return source;
}

void Source::keep_copy_of(std::FILE* once) {
  std::string path = std::filesystem::temp_directory_path() / "playout-XXXXXX";
  const auto check = [&](bool succeeded) {
    if (succeeded) return;
    throw std::system_error(
        errno, std::generic_category(),
        fmt::format("can't copy {} to {} (set TMPDIR to move it)", name_, path));
  };
  const int descriptor = mkstemp(path.data());
  check(descriptor >= 0);
  const File copy(fdopen(descriptor, "wb"));
  file_.open(path, std::ios::binary);
  unlink(path.c_str());
  check(copy && file_);

  // An endless line is refused when it is read, so there is no need to fill the disk with it.
  std::size_t since_line_end = 0;
  std::vector<char> block(std::size_t{1} << 16U);
  while (std::feof(once) == 0 && since_line_end <= 2 * sizeof(char32_t) * kLongestLine) {
    const std::string_view bytes(block.data(), std::fread(block.data(), 1, block.size(), once));
    if (std::ferror(once) != 0) refuse_unreadable(name_);
    check(std::fwrite(bytes.data(), 1, bytes.size(), copy.get()) == bytes.size());
    const bool has_line_end = bytes.find_first_of("\r\n") != std::string_view::npos;
    since_line_end = has_line_end ? 0 : since_line_end + bytes.size();
  }
  check(std::fflush(copy.get()) == 0);
}

std::istream& Source::from_start() {
  file_.clear();
  return file_.seekg(0);
}

}  // namespace playout::input
