#include "experiments/driver/journal.hpp"

#include <filesystem>
#include <sstream>

#include <fcntl.h>
#include <fmt/core.h>

#include "base/checksum.hpp"
#include "base/input_error.hpp"
#include "base/whole_file.hpp"

namespace playout {
namespace {

/// Each entry starts with its size, in this many bytes, the lowest byte first.
constexpr std::uint64_t kSizeBytes = 8;

[[noreturn]] void refuse_damaged(std::string_view symptom) {
  throw InputError(fmt::format("is damaged: {}", symptom));
}

std::string size_bytes(std::uint64_t size) {
  std::string bytes;
  for (std::uint64_t i = 0; i < kSizeBytes; ++i) bytes += static_cast<char>(size >> (8 * i));
  return bytes;
}

std::uint64_t size_from(std::string_view bytes) {
  std::uint64_t size = 0;
  for (std::uint64_t i = 0; i < bytes.size(); ++i) {
    size |= std::uint64_t{static_cast<unsigned char>(bytes[i])} << (8 * i);
  }
  return size;
}

std::uint64_t with_draft(std::uint64_t sum, std::string_view draft) {
  return draft.empty() ? sum : checksum(draft, sum);
}

/// The lines of the head file that come before the draft.
std::string head_lines(std::uint64_t format, std::uint64_t length, std::uint64_t sum) {
  return fmt::format("playout checkpoint\nformat {}\nlength {}\nchecksum {:016x}\n", format, length,
                     sum);
}

}  // namespace

Journal::Journal(std::string head_path, const std::string& entries_path)
    : head_path_(std::move(head_path)),
      committed_(read_head(head_path_, entries_path)),
      appended_(committed_),
      entries_(entries_path, O_RDWR | O_CREAT) {
  std::uint64_t found = 0;
  for_each([&](Position, std::string_view entry) { found = checksum(entry, found); });
  if (with_draft(found, committed_.draft) != committed_.checksum) {
    refuse_damaged("its checksum is wrong");
  }
  committed_.checksum = appended_.checksum = found;
  appended_.format = kCheckpointFormat;
}

void Journal::clear(const std::string& head_path, const std::string& entries_path) {
  const OpenFile entries(entries_path, O_WRONLY | O_CREAT);
  write_whole_file(head_path, head_text({}));
  std::filesystem::resize_file(entries_path, 0);
}

void Journal::for_each(const std::function<void(Position, std::string_view)>& visit) {
  const std::uint64_t end = length();
  for (Position position = 0; position < end;) {
    const std::string entry = read(position);
    visit(position, entry);
    position += kSizeBytes + entry.size();
  }
}

std::string Journal::read(Position position) {
  const std::uint64_t room = length() - position;
  const std::uint64_t size = size_from(entries_.read(position, kSizeBytes));
  if (room < kSizeBytes || size > room - kSizeBytes) refuse_damaged("an entry runs past its end");
  return entries_.read(position + kSizeBytes, size);
}

Journal::Position Journal::append(std::string_view entry) {
  const std::scoped_lock lock(append_mutex_);
  return write_entry(entry);
}

std::string Journal::draft() { return head().draft; }

void Journal::set_draft(std::string entry) {
  const std::scoped_lock lock(append_mutex_);
  appended_.draft = std::move(entry);
}

Journal::Position Journal::finish_draft(std::string_view entry) {
  const std::scoped_lock lock(append_mutex_);
  const Position position = write_entry(entry);
  appended_.draft.clear();
  return position;
}

void Journal::commit() {
  const std::scoped_lock lock(commit_mutex_);
  const Head whole = head();
  if (whole == committed_) return;
  entries_.sync();
  write_whole_file(head_path_, head_text(whole));
  committed_ = whole;
}

Journal::Head Journal::read_head(const std::string& path, const std::string& entries_path) {
  if (!std::filesystem::exists(path)) return {};
  std::string text;
  for_each_block(OpenFile(path, O_RDONLY), [&](std::string_view block) { text += block; });
  std::istringstream words(text);
  std::string label;
  std::uint64_t format = 0;
  Head head;
  words >> label >> label >> label >> format;
  if (format > kCheckpointFormat) {
    throw InputError(fmt::format("has format {}, from a newer playout; this one reads up to {}",
                                 format, kCheckpointFormat));
  }
  words >> label >> head.length >> label >> std::hex >> head.checksum;
  const std::string lines = head_lines(format, head.length, head.checksum);
  if (format == 0 || !text.starts_with(lines)) refuse_damaged("its head is unreadable");
  head.draft = text.substr(lines.size());
  head.format = format;

  std::error_code error;
  const std::uint64_t length = std::filesystem::file_size(entries_path, error);
  if (error) refuse_damaged("its journal is missing");
  if (length < head.length) refuse_damaged("its journal is cut short");
  return head;
}

std::string Journal::head_text(const Head& head) {
  return head_lines(kCheckpointFormat, head.length, with_draft(head.checksum, head.draft)) +
         head.draft;
}

Journal::Head Journal::head() {
  const std::scoped_lock lock(append_mutex_);
  return appended_;
}

std::uint64_t Journal::length() {
  const std::scoped_lock lock(append_mutex_);
  return appended_.length;
}

Journal::Position Journal::write_entry(std::string_view entry) {
  const Position position = appended_.length;
  entries_.write(position, size_bytes(entry.size()).append(entry));
  appended_.length += kSizeBytes + entry.size();
  appended_.checksum = checksum(entry, appended_.checksum);
  return position;
}

}  // namespace playout
