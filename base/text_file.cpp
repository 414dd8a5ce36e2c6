#include "base/text_file.hpp"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include <fmt/core.h>

#include "base/encoding.hpp"
#include "base/input_error.hpp"
#include "base/line_reader.hpp"
#include "base/text.hpp"

namespace playout {
namespace {

std::string read_start(const std::string& path, std::size_t size) {
  std::string bytes(size, '\0');
  const auto close = [](std::FILE* file) { std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rbe"));
  if (file) bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
  if (!file || std::ferror(file.get()) != 0) {
    throw InputError(fmt::format("can't be read: {}", std::strerror(errno)));
  }
  return bytes;
}

std::string size_in_words(std::size_t bytes) {
  constexpr std::size_t kMebibyte = std::size_t{1} << 20U;
  return bytes % kMebibyte == 0 ? fmt::format("{} MiB", bytes / kMebibyte)
                                : with_commas(bytes) + " bytes";
}

}  // namespace

std::string read_text_file(const std::string& path, std::size_t most_bytes,
                           std::string_view what) try {
  const std::string bytes = read_start(path, most_bytes + 1);
  if (bytes.size() > most_bytes) {
    throw InputError(
        fmt::format("is over the limit of {} for {}", size_in_words(most_bytes), what));
  }
  std::string converted;
  const auto conversion =
      convert_to_utf8(bytes_in_memory(bytes), "", fmt::format("save {} as plain text", what),
                      [&](std::string_view piece) { converted += piece; });

  LineReader lines(bytes_in_memory(conversion ? std::string_view(converted) : bytes));
  std::string text;
  while (const std::optional<std::string_view> line = lines.next()) text.append(*line) += '\n';
  return text;
} catch (const InputError& error) {
  throw PlacedError(path, error.what());
}

}  // namespace playout
