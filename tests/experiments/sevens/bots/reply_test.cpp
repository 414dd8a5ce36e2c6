#include "experiments/sevens/bots/reply.hpp"

#include <vector>

#include "sim/sevens/notation.hpp"
#include "tests/catch.hpp"

namespace playout {

using enum Reply::Kind;
using Names = std::vector<std::string>;

TEST_CASE("each kind of reply is read") {
  CHECK(parse_reply(R"({"protocol": 1})", {}).protocol == 1);
  CHECK(parse_reply("{\"play\":\"h7\",\"why\":[1]}\r", {}).move == sevens::parse_card("7H"));
  CHECK(parse_reply(R"({"play": "AS"})", {.ace_high = true}).move->value() == 14);
  const Reply pass = parse_reply(R"({"play": null})", {});
  CHECK((pass.kind == kMove && !pass.move));
  CHECK(parse_reply(R"({"play": 7})", {}).kind == kNoMove);
  CHECK(parse_reply(R"({"illegal": "a\nb"})", {}).text == "a b");
  CHECK(parse_reply(R"({"error": "oops"})", {}).kind == kError);
  CHECK(parse_reply(R"({"error": "", "out_of_memory": true})", {}).kind == kOutOfMemory);
}

TEST_CASE("any other line is garbled, and no reply is too long or too deep") {
  for (const std::string& line :
       Names{"", "7H", "\"7H\"", "{}", R"({"protocol": -1})", R"({"play": "7H"} x)",
             "{\"error\": \"\xFF\"}", R"({"play": 1e999})", std::string("{\"play\":null}\0", 14)}) {
    CHECK(parse_reply(line, {}).kind == kGarbled);
  }
  const std::string deep = std::string(100'000, '[') + std::string(100'000, ']');
  CHECK(parse_reply("{\"play\":" + deep + "}", {}).text == "an array");
  std::string accents;
  for (int i = 0; i < 200; ++i) accents += "é";
  CHECK(parse_reply("{\"error\":\"" + accents + "\"}", {}).text == accents.substr(0, 196) + "...");
}

}  // namespace playout
