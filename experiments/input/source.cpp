#include "experiments/input/source.hpp"

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include "base/input_error.hpp"
#include "base/line_reader.hpp"
#include "base/system.hpp"
#include "base/text_file.hpp"

namespace playout::input {
namespace {

[[noreturn]] void refuse_unreadable(const std::string& name, int cause) {
  throw InputError(fmt::format("{}: can't be read: {}", name, std::strerror(cause)));
}

std::unique_ptr<const OpenFile> open_to_read(const std::string& path) try {
  return std::make_unique<const OpenFile>(path, O_RDONLY);
} catch (const std::system_error& error) {
  refuse_unreadable(path, error.code().value());
}

/// An empty, nameless file for a copy of the file called `name`.
std::unique_ptr<const OpenFile> open_temporary(const std::string& name) {
  const std::string chosen = environment_variable("TMPDIR");
  const std::string folder = chosen.empty() ? "/tmp" : chosen;
  const std::string copy = fmt::format("a copy of {} in {} (set TMPDIR to move it)", name, folder);
  std::string path = folder + "/playout-XXXXXX";
  const int descriptor = mkostemp(path.data(), O_CLOEXEC);
  if (descriptor < 0) {
    throw std::system_error(errno, std::generic_category(), "can't write " + copy);
  }
  close(descriptor);
  const auto remove = [](const char* made) { unlink(made); };
  const std::unique_ptr<const char, decltype(remove)> unlinked_on_return(path.c_str());
  return std::make_unique<const OpenFile>(path, O_RDWR, copy);
}

}  // namespace

File::File(const std::string& path, const std::function<void()>& check_cancelled)
    : name_(path == "-" ? "standard input" : path) {
  if (path == "-") {
    keep_copy_of(STDIN_FILENO, check_cancelled);
  } else if (is_folder(path)) {
    throw InputError(path + ": this is a folder; name a file in it");
  } else if (is_file(path)) {
    bytes_ = open_to_read(path);
  } else {
    keep_copy_of(open_to_read(path)->descriptor(), check_cancelled);
  }
}

void File::keep_copy_of(int descriptor, const std::function<void()>& check_cancelled) {
  constexpr int kWaitMilliseconds = 100;
  // If standard input is closed, the copy would get its descriptor and read itself.
  if (fcntl(descriptor, F_GETFD) < 0) refuse_unreadable(name_, errno);
  bytes_ = open_temporary(name_);
  std::string block(std::size_t{1} << 16U, '\0');
  std::uint64_t copied = 0;
  // The reader will refuse a line that is too long, so an endless one need not fill the disk.
  for (std::size_t since_line_end = 0; since_line_end <= 2 * sizeof(char32_t) * kLongestLine;) {
    check_cancelled();
    pollfd input{.fd = descriptor, .events = POLLIN, .revents = 0};
    const int ready = poll(&input, 1, kWaitMilliseconds);
    if (ready == 0) continue;
    const ssize_t got = ready < 0 ? -1 : ::read(descriptor, block.data(), block.size());
    if (got == 0) return;
    if (got < 0 && (errno == EINTR || errno == EAGAIN)) continue;
    if (got < 0) refuse_unreadable(name_, errno);

    const std::string_view bytes(block.data(), got);
    bytes_->write(copied, bytes);
    copied += bytes.size();
    const bool has_line_end = bytes.find_first_of("\r\n") != std::string_view::npos;
    since_line_end = has_line_end ? 0 : since_line_end + bytes.size();
  }
}

Source::Source(std::shared_ptr<const File> file, const std::string& encoding,
               const std::function<void()>& check_cancelled)
    : file_(std::move(file)) {
  const auto read_bytes = [&](std::uint64_t offset, std::size_t size) {
    check_cancelled();
    return file_->bytes().read(offset, size);
  };
  std::uint64_t written = 0;
  const auto write = [&](std::string_view text) {
    check_cancelled();
    converted_->write(written, text);
    written += text.size();
  };
  at_place(name(), [&] {
    constexpr std::string_view kWayOut = "save it as CSV (UTF-8)";
    if (!needs_conversion(read_bytes, encoding, kWayOut)) return;
    converted_ = open_temporary(name());
    file_->bytes().map([&](std::string_view bytes) {
      conversion_ = convert_to_utf8(bytes, encoding, kWayOut, write);
    });
  });
}

std::optional<std::string> Source::encoding_note() const {
  if (!converted_) return std::nullopt;
  const std::uint64_t line = conversion_.first_invalid_line;
  return fmt::format("read as {}{}; if its text looks wrong, name the encoding with --encoding",
                     conversion_.encoding,
                     line == 0 ? "" : fmt::format(", in which line {} is not valid", line));
}

}  // namespace playout::input
