#include "base/text_file.hpp"

#include "tests/base/scratch_file.hpp"
#include "tests/catch.hpp"

namespace playout {
namespace {

using namespace std::string_literals;

std::string config_text(const std::string& path) {
  return read_text_file(path, 1 << 20, "a config");
}

TEST_CASE("a text file or a pipe reads the same however it was saved") {
  for (const std::string& bytes : {"é\n\nb\n"s, "\uFEFFé\r\n\r\uFEFFb"s, "\xE9\r\rb\r\x1A"s,
                                   "\xFF\xFE\xE9\0\r\0\n\0\n\0b\0"s}) {
    CHECK(config_text(ScratchFile(bytes).path()) == "é\n\nb\n");
    CHECK(config_text(ScratchPipe(bytes).path()) == "é\n\nb\n");
  }
  CHECK(config_text(ScratchFile("").path()).empty());
  CHECK(config_text(ScratchFile("\xFF\xFE").path()) == "\n");
}

TEST_CASE("a text file is refused under its path") {
  CHECK_THROWS_WITH(config_text("missing.toml"), mentions("missing.toml: can't be read: "));
  CHECK_THROWS_WITH(config_text("."), mentions(".: can't be read: "));
  CHECK_THROWS_WITH(config_text("/dev/zero"), "/dev/zero: is over the limit of 1 MiB for a config");
  CHECK_NOTHROW(config_text(ScratchFile(std::string(1 << 20, '#')).path()));
  const ScratchFile zip("PK\x03\x04");
  CHECK_THROWS_WITH(
      config_text(zip.path()),
      zip.path() +
          ": this is a workbook or a zip archive, not plain text; save a config as plain text");
}

}  // namespace
}  // namespace playout
