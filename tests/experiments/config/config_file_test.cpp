#include "experiments/config/config_file.hpp"

#include <random>

#include "experiments/run/run_record.hpp"
#include "tests/experiments/in_memory.hpp"

namespace playout {
namespace {

const Entry& entry_in(const std::vector<Entry>& entries, std::string_view key) {
  return *std::ranges::find(entries, key, &Entry::key);
}

TEST_CASE("a config's entries have their values as typed, their lines and their origins") {
  const Request request = config_of("Seed = 5\n[[study]]\nplayers = [3, 4]\nmixed = ['é😀', 1.50]");
  CHECK(entry_in(request.defaults, "seed").origin == Origin::kTopLevel);
  const Entry& players = entry_in(request.studies.front().entries, "players");
  CHECK(players.values == Texts{"3", "4"});
  CHECK(players.place.ends_with(":3"));
  CHECK(players.origin == Origin::kOwn);
  CHECK(entry_in(request.studies.front().entries, "mixed").values == Texts{"é😀", "1.50"});
}

TEST_CASE("a run's record marks its entries as recorded, but for those that it lists as given") {
  const std::vector<Entry> entries =
      config_of("version = '0.1.0'\n[[study]]\nrules = 'classic'\nseed = 1\ngiven = ['rules']")
          .studies.front()
          .entries;
  CHECK(entries.size() == 2);
  CHECK(entry_in(entries, "rules").origin == Origin::kOwn);
  CHECK(entry_in(entries, "seed").origin == Origin::kRecord);
}

TEST_CASE("any text that is written as a TOML string is read back, from one line") {
  const Texts pieces = {"a",    " ", "\"", "'",      "\\",     "\n", "\r", "\t",    "\x01",
                        "\x7F", "é", "😀", "\u00A0", "\u2028", "#",  "[",  R"(""")"};
  std::mt19937 random(1);
  for (int trial = 0; trial < 300; ++trial) {
    std::string text;
    for (unsigned left = random() % 8; left > 0; --left) text += pieces[random() % pieces.size()];
    const std::string written = toml_string(text);
    CHECK(written.find('\n') == std::string::npos);
    CHECK(config_of("[[study]]\nname = " + written).studies[0].entries[0].values == Texts{text});
  }
}

TEST_CASE("an override needs no quotes, and may be a list") {
  CHECK(parse_override("Max-Games = 1e6").key == "max_games");
  CHECK(parse_override("players=[3, 4]").values == Texts{"3", "4"});
  CHECK(parse_override(R"(strategy=["a,b", 'c'])").values == Texts{"a,b", "c"});
  CHECK_THROWS_WITH(parse_override("games"), mentions("has no value"));
}

}  // namespace
}  // namespace playout
