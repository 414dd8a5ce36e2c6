#include "base/input_error.hpp"
#include "tests/experiments/in_memory.hpp"

namespace playout {
namespace {

constexpr const char* kThreeHands =
    "deal = 'AC 2C 3C 4C 5C 6C 7C 8C 9C 10C JC QC KC AS 2S 3S 4S 5S/"
    "AD 2D 3D 4D 5D 6D 7D 8D 9D 10D JD QD KD 6S 7S 8S 9S/"
    "AH 2H 3H 4H 5H 6H 7H 8H 9H 10H JH QH KH 10S JS QS KS'\n";

TEST_CASE("the most specific setting wins") {
  Request request = config_of(
      "games = 10\nseed = 2\npasses = 1\nplayers = 3\n"
      "[[study]]\nkind = 'sevens.simulate'\nstrategy = 'first'\ngames = 20\nseed = 3\npasses = 2");
  request.overrides = {parse_override("simulate.games=40"), parse_override("games=30"),
                       parse_override("seed=4")};
  const MemoryTable summary = result_of(request).tables.at("summary");
  CHECK(summary.column("games") == Cells{40U});
  CHECK(summary.column("seed") == Cells{4U});
  CHECK(summary.column("passes") == Cells{2U});
  CHECK(summary.column("players") == Cells{3});
}

TEST_CASE("a deal settles the players, in every table, unless the user insists on others") {
  const std::string replay = std::string("game = 0\n") + kThreeHands;
  CHECK(result_of(request_for("sevens.replay", replay)).tables.at("hands").column("players") ==
        Cells(3, 3U));
  CHECK_NOTHROW(result_of(config_of("players = 4\n[[study]]\nkind = 'sevens.replay'\n" + replay)));
  for (const char* players : {"players = 4", "players = 5", "players = [3, 4]"}) {
    CHECK_THROWS_WITH(result_of(request_for("sevens.replay", replay + players)),
                      mentions("the deal has 3 hands"));
  }
}

TEST_CASE("seats leave a replay no opponents, and none may be given") {
  const std::string by_seat = "game = 0\nseat = 'first,lanes,first,first'\n";
  CHECK(result_of(request_for("sevens.replay", by_seat)).tables.at("hands").column("opponents") ==
        Cells(4, ""));
  CHECK_THROWS_WITH(result_of(request_for("sevens.replay", by_seat + "opponents = 'random'")),
                    mentions("already names every seat"));
}

TEST_CASE("a dry run refuses what the run would, and writes nothing") {
  const ScratchFolder folder;
  const std::string out = folder / "out";
  const auto refusal = [](const Request& request) {
    Texts messages;
    for (const auto attempt : {dry_run, run}) {
      try {
        attempt(request, built_in_catalog(), {});
      } catch (const InputError& error) {
        messages.emplace_back(error.what());
      }
    }
    REQUIRE(messages.size() == 2);
    CHECK(messages[0] == messages[1]);
    return messages[0];
  };
  const auto cards = [](const std::string& keys, RunOptions options) {
    return request_for("dimension.cards", keys, std::move(options));
  };
  CHECK_THAT(refusal(request_for("sevens.train", "")), mentions("add --out DIR"));
  CHECK_THAT(refusal(request_for("dimension.sweep", "list = true\nboards = [true, false]")),
             mentions("different columns"));
  CHECK_THAT(refusal(cards("", {.out = folder.write("file", "") + "/out"})),
             mentions("can't write"));

  CHECK_THAT(dry_run(request_for("sevens.train", "", {.out = out}), built_in_catalog(), {}),
             mentions("# would run 10,000,000 deals"));
  CHECK(!std::filesystem::exists(out));
  result_of(cards("", {.out = out}));
  CHECK_THAT(refusal(cards("", {.out = out})), mentions("already holds results"));
  CHECK_THAT(refusal(cards("rules = 'published'", {.out = out, .resume = true})),
             mentions("is for other options"));
}

}  // namespace
}  // namespace playout
