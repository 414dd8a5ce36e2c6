#include <cmath>
#include <string>
#include <vector>

#include "experiments/bots/bot_names.hpp"
#include "experiments/bots/reply.hpp"
#include "experiments/process/child.hpp"
#include "experiments/stats/first_place.hpp"
#include "sim/sevens/notation.hpp"
#include "sim/stream.hpp"
#include "tests/catch.hpp"

namespace playout {
namespace {

using enum Reply::Kind;
using Names = std::vector<std::string>;

/// The exact mean of the e-value over every outcome of `games` deals.
double mean_evidence(std::uint64_t games, double p_first, double p_second, double lead) {
  const auto log_term = [](std::uint64_t count, double chance) {
    const auto n = static_cast<double>(count);
    return n * std::log(chance) - std::lgamma(n + 1);
  };
  double mean = 0;
  for (std::uint64_t first = 0; first <= games; ++first) {
    for (std::uint64_t second = 0; first + second <= games; ++second) {
      mean += std::exp(log_term(first, p_first) + log_term(second, p_second) +
                       log_term(games - first - second, 1 - p_first - p_second) -
                       log_term(games, 1) + log_evidence_of_lead({games, first, second}, lead));
    }
  }
  return mean;
}

}  // namespace

TEST_CASE("evidence against the true lead averages exactly one, and less against a larger lead") {
  CHECK(std::abs(mean_evidence(60, 0.2, 0.2, 0) - 1) < 1e-9);
  CHECK(std::abs(mean_evidence(60, 0.1, 0.15, -0.05) - 1) < 1e-9);
  CHECK(mean_evidence(60, 0.1, 0.15, 0) < 1);
  CHECK(mean_evidence(60, 0.3, 0.1, 0) > 10);
}

TEST_CASE("equal players seldom yield a winner, however often the rule looks") {
  constexpr int kContests = 300;
  const FirstPlaceRule rule{.entries = 2, .confidence = 0.9, .tie_margin = 0.01};
  int false_winners = 0;
  int false_by_fixed_test = 0;
  for (int contest = 0; contest < kContests; ++contest) {
    Stream<4> luck(game_key(1, contest), 0);
    PairedWins wins;
    bool is_fooled = false;
    bool fixed_test_is_fooled = false;
    while (++wins.games <= 4000) {
      const int outcome = luck.below(4);
      wins.only_first += outcome == 0 ? 1 : 0;
      wins.only_second += outcome == 1 ? 1 : 0;
      if (wins.games % 50 != 0) continue;
      const auto [fewer, more] = std::minmax(wins.only_first, wins.only_second);
      is_fooled = is_fooled || rule.standing({wins.games, more, fewer}) == Standing::kBehind;
      fixed_test_is_fooled = fixed_test_is_fooled || paired_p_value(wins) < 0.1;
    }
    false_winners += is_fooled ? 1 : 0;
    false_by_fixed_test += fixed_test_is_fooled ? 1 : 0;
  }
  CHECK(false_winners <= kContests / 10);
  CHECK(false_by_fixed_test > kContests / 5);
}

TEST_CASE("entries that never differ tie, but not after a handful of games") {
  const FirstPlaceRule rule{.entries = 2, .confidence = 0.95, .tie_margin = 0.01};
  CHECK(rule.standing({20, 0, 0}) == Standing::kOpen);
  CHECK(rule.standing({1000, 0, 0}) == Standing::kTied);
  CHECK(rule.standing({1000, 200, 200}) == Standing::kOpen);
  CHECK(rule.standing({1000, 300, 100}) == Standing::kBehind);
}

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

TEST_CASE("a command is never split, and keeps the folder in which it was named") {
  CHECK(split_strategies("lanes, first,exec:a,b", ',') == Names{"lanes", "first", "exec:a,b"});
  const std::string name = standard_bot_name("exec:./bot && true", "/it's && here");
  CHECK(standard_bot_name(name, "/elsewhere") == name);
  CHECK(strategy_labels({name}) == Names{"exec:./bot && true"});
}

TEST_CASE("a label has as much of a path as tells it from the others") {
  CHECK(strategy_labels({"/a/x/bot.py", "/a/y/bot.py", "/a/z/human_turn.py", "/b.py:f", "lanes"}) ==
        Names{"x/bot.py", "y/bot.py", "z/human_turn.py", "b.py:f", "lanes"});
}

TEST_CASE("a child gets its input, folder and environment, and all its output is heard") {
  const std::string input(300'000, 'x');
  const std::string word = "it's $HOME `x` \"é\"";
  const std::string script = "cat; printf %s \"$PWD$HOME\" " + shell_word(word) + " >&2; exit 3";
  const Finished run = run_to_end({{"/bin/sh", "-c", script}, "/", {"HOME=mine"}}, input);
  CHECK((run.streams.output == input));
  CHECK(run.streams.errors == "/mine" + word);
  CHECK(run.ending.status == 3);
  CHECK(run_to_end({{"/no/such/program"}}, input).streams.errors == "can't run /no/such/program\n");
}

}  // namespace playout
