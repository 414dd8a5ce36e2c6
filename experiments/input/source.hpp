// A user's file, held open so that it can be checked whole and then read again.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "base/encoding.hpp"
#include "base/open_file.hpp"

namespace playout::input {

/// The bytes of a file. Any number of threads may read them at once.
class File {
 public:
  /// `-` is standard input. A pipe is copied to a temporary file, so that it can be read again.
  /// `check_cancelled` is called for each block and while waiting for one, and may throw. Throws
  /// InputError, starting with the name, if `path` can't be read.
  explicit File(const std::string& path, const std::function<void()>& check_cancelled = [] {});

  const std::string& name() const { return name_; }
  const OpenFile& bytes() const { return *bytes_; }

 private:
  void keep_copy_of(int descriptor, const std::function<void()>& check_cancelled);

  std::string name_;
  std::unique_ptr<const OpenFile> bytes_;
};

/// The text of a file as UTF-8: the file itself if it is UTF-8, and otherwise a converted
/// temporary copy. Any number of threads may read it at once.
class Source {
 public:
  /// An empty `encoding` is guessed. `check_cancelled` is called for each block, and may throw.
  /// Throws InputError, starting with the name, if the file is binary or damaged.
  Source(
      std::shared_ptr<const File> file, const std::string& encoding,
      const std::function<void()>& check_cancelled = [] {});

  const std::string& name() const { return file_->name(); }

  /// Returns fewer bytes only at the end. Line ends and byte-order marks are as in the file.
  std::string read(std::uint64_t offset, std::size_t size) const {
    return (converted_ ? *converted_ : file_->bytes()).read(offset, size);
  }

  /// Says which encoding was used, unless the file is UTF-8 throughout.
  std::optional<std::string> encoding_note() const;

 private:
  std::shared_ptr<const File> file_;
  std::unique_ptr<const OpenFile> converted_;
  Conversion conversion_;
};

}  // namespace playout::input
