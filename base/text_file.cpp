#include "base/text_file.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <utility>

#include <fmt/core.h>
#include <unicode/utf8.h>

#include "base/encoding.hpp"
#include "base/input_error.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"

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

/// `bytes` must outlive the result.
ReadBytes bytes_in_memory(std::string_view bytes) {
  return [bytes](std::uint64_t offset, std::size_t size) {
    return std::string(bytes.substr(std::min<std::uint64_t>(offset, bytes.size()), size));
  };
}

}  // namespace

bool needs_conversion(const ReadBytes& file, std::string_view encoding, std::string_view way_out) {
  constexpr auto kFormats = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"PK\x03\x04", "a workbook or a zip archive"},
      {"\xD0\xCF\x11\xE0", "an Excel workbook"},
      {"%PDF-", "a PDF file"},
      {"{\\rtf", "a rich text file"},
      {"\x1F\x8B", "a compressed file"},
  });
  const std::string start = file(0, 8);
  for (const auto& [signature, name] : kFormats) {
    if (start.starts_with(signature)) {
      throw InputError(fmt::format("this is {}, not plain text; {}", name, way_out));
    }
  }
  if (!encoding.empty() && canonical_encoding(encoding) != "UTF-8") return true;

  constexpr std::size_t kBlockSize = std::size_t{1} << 16U;
  for (std::uint64_t offset = 0;;) {
    const std::string block = file(offset, kBlockSize);
    if (block.size() < kBlockSize) return !is_utf8_text(block);
    std::int32_t size = kBlockSize;
    U8_TRUNCATE_IF_INCOMPLETE(block, 0, size);
    if (!is_utf8_text(std::string_view(block).substr(0, size))) return true;
    offset += size;
  }
}

std::string read_text_file(const std::string& path, std::size_t most_bytes,
                           std::string_view what) try {
  const std::string bytes = read_start(path, most_bytes + 1);
  if (bytes.size() > most_bytes) {
    throw InputError(
        fmt::format("is over the limit of {} for {}", size_in_words(most_bytes), what));
  }
  const std::string way_out = fmt::format("save {} as plain text", what);
  std::string converted;
  if (needs_conversion(bytes_in_memory(bytes), "", way_out)) {
    convert_to_utf8(bytes, "", way_out, [&](std::string_view piece) { converted += piece; });
  }

  LineReader lines(bytes_in_memory(converted.empty() ? bytes : converted));
  std::string text;
  while (const std::optional<std::string_view> line = lines.next()) text.append(*line) += '\n';
  return text;
} catch (const InputError& error) {
  throw PlacedError(path, error.what());
}

}  // namespace playout
