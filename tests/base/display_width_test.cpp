#include "base/display_width.hpp"

#include "tests/catch.hpp"

namespace playout {

TEST_CASE("wide characters take two columns, and combining marks none") {
  CHECK(display_width("") == 0);
  CHECK(display_width("Zoë ±█") == 6);
  CHECK(display_width("Zoe\u0308") == 3);
  CHECK(display_width("太郎Ａ😀") == 8);
  CHECK(display_width("\u1112\u1161\u11AB") == display_width("\uD55C"));
  CHECK(display_width("a\xFFz") == 3);
}

}  // namespace playout
