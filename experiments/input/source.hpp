// A user's file, held open so that it can be checked whole and then read again.
#pragma once

#include <cstdio>
#include <fstream>
#include <memory>
#include <string>

namespace playout::input {

class Source {
 public:
  /// `-` is standard input. What can be read only once is copied to a nameless temporary file, and
  /// shared by all who open it. Throws InputError if `path` can't be read.
  static std::shared_ptr<Source> open(const std::string& path);

  /// For messages.
  const std::string& name() const { return name_; }

  std::istream& from_start();

 private:
  void keep_copy_of(std::FILE* once);

  std::string name_;
  std::ifstream file_;
};

}  // namespace playout::input
