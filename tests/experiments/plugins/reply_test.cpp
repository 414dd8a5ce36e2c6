#include "experiments/plugins/reply.hpp"

#include <vector>

#include "sim/sevens/notation.hpp"
#include "tests/catch.hpp"

namespace playout {

namespace {
int read_card(const std::string& text) { return sevens::parse_card(text).index(); }
}  // namespace

using enum Reply::Kind;
using Names = std::vector<std::string>;

TEST_CASE("each kind of reply is read") {
  CHECK(parse_reply(R"({"protocol": 1})", read_card).protocol == 1);
  CHECK(parse_reply("{\"play\":\"h7\",\"why\":[1]}\r", read_card).move ==
        sevens::parse_card("7H").index());
  CHECK(parse_reply(R"({"play": "AS"})", read_card).move == sevens::parse_card("AS").index());
  const Reply pass = parse_reply(R"({"play": null})", read_card);
  CHECK((pass.kind == kMove && !pass.move));
  CHECK(parse_reply(R"({"play": "7X"})", read_card).kind == kNoMove);
  CHECK(parse_reply(R"({"play": 7})", read_card).kind == kNoMove);
  CHECK(parse_reply(R"({"illegal": "a\nb"})", read_card).text == "a b");
  CHECK(parse_reply(R"({"error": "oops"})", read_card).kind == kError);
  CHECK(parse_reply(R"({"error": "", "out_of_memory": true})", read_card).kind == kOutOfMemory);
}

TEST_CASE("any other line is garbled, and no reply is too long or too deep") {
  for (const std::string& line :
       Names{"", "7H", "\"7H\"", "{}", R"({"protocol": -1})", R"({"play": "7H"} x)",
             "{\"error\": \"\xFF\"}", R"({"play": 1e999})", std::string("{\"play\":null}\0", 14)}) {
    CHECK(parse_reply(line, read_card).kind == kGarbled);
  }
  const std::string deep = std::string(100'000, '[') + std::string(100'000, ']');
  CHECK(parse_reply("{\"play\":" + deep + "}", read_card).text == "an array");
  std::string accents;
  for (int i = 0; i < 200; ++i) accents += "é";
  CHECK(parse_reply("{\"error\":\"" + accents + "\"}", read_card).text ==
        accents.substr(0, 196) + "...");
}

}  // namespace playout
