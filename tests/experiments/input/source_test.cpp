#include "experiments/input/source.hpp"

#include "tests/base/scratch_file.hpp"
#include "tests/catch.hpp"

namespace playout::input {
namespace {

TEST_CASE("a pipe is read once, and then under any encoding") {
  const auto file = std::make_shared<const File>(ScratchPipe("\xA3ukasz\n").path());
  const Source detected(file, "");
  CHECK(detected.read(0, 100) == "£ukasz\n");
  CHECK(detected.encoding_note() ==
        "read as windows-1252; if its text looks wrong, name the encoding with --encoding");
  CHECK(Source(file, "cp1250").read(0, 100) == "Łukasz\n");
  CHECK_THAT(*Source(file, "utf8").encoding_note(),
             mentions("read as UTF-8, in which line 1 is not valid;"));
}

TEST_CASE("a UTF-8 file is read from any offset, and has no note") {
  const Source source(std::make_shared<File>(ScratchFile("Zoë\r\n").path()), "");
  CHECK(source.read(2, 3) == "ë\r");
  CHECK(source.read(6, 3).empty());
  CHECK(!source.encoding_note());
}

TEST_CASE("a source is refused under its name") {
  CHECK_THROWS_WITH(Source(std::make_shared<File>("missing.csv"), ""),
                    mentions("missing.csv: can't be read: "));
  CHECK_THROWS_WITH(Source(std::make_shared<File>("."), ""),
                    ".: this is a folder; name a file in it");
  CHECK_THROWS_WITH(Source(std::make_shared<File>("/dev/zero"), ""),
                    mentions("/dev/zero: line 1: a zero byte"));
}

TEST_CASE("copying, checking and converting can be cancelled") {
  struct Cancelled {};
  int blocks = 0;
  const auto cancel_soon = [&] {
    if (++blocks % 8 == 0) throw Cancelled();
  };
  CHECK_THROWS_AS(File("/dev/zero", cancel_soon), Cancelled);
  const ScratchFile large(std::string(1 << 20, '\n'));
  CHECK_THROWS_AS(Source(std::make_shared<File>(large.path()), "", cancel_soon), Cancelled);
  CHECK_THROWS_AS(Source(std::make_shared<File>(large.path()), "latin1", cancel_soon), Cancelled);
}

}  // namespace
}  // namespace playout::input
