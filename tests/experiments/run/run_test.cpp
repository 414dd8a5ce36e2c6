#include <cstdio>
#include <future>
#include <latch>

#include <fcntl.h>
#include <unistd.h>

#include "base/input_error.hpp"
#include "tests/experiments/in_memory.hpp"

namespace playout {
namespace {

/// What `action` writes to standard output and standard error.
std::string printed_by(const std::function<void()>& action) {
  const ScratchFile capture("");
  const int file = open(capture.path().c_str(), O_WRONLY);
  const std::array saved = {dup(STDOUT_FILENO), dup(STDERR_FILENO)};
  const auto redirect = [](int output, int errors) {
    std::fflush(nullptr);
    dup2(output, STDOUT_FILENO);
    dup2(errors, STDERR_FILENO);
  };
  redirect(file, file);
  std::future<void> done = std::async(std::launch::deferred, action);
  done.wait();
  redirect(saved[0], saved[1]);
  for (const int descriptor : {file, saved[0], saved[1]}) close(descriptor);
  done.get();
  std::ifstream printed(capture.path());
  return {std::istreambuf_iterator<char>(printed), {}};
}

/// Holds its run at the first finished chunk until `resume` is set.
struct Pause : Progress {
  std::latch is_under_way{1};
  std::latch resume{1};
  bool has_paused = false;

  void update(const Work& /*work*/, std::uint64_t finished, bool /*is_recalled*/) override {
    if (finished == 0 || std::exchange(has_paused, true)) return;
    is_under_way.count_down();
    resume.wait();
  }
};

TEST_CASE("two runs share a process, one is cancelled, a third follows, and none prints") {
  const Request endless = request_for("sevens.simulate", "games = 1e14\nthreads = 3");
  const Request sweep = request_for("dimension.sweep", "cards = 2\nlist = true\nthreads = 1");
  const Request hands = request_for(
      "science.score",
      "input = '" + std::filesystem::absolute("tests/data/inputs/hands-spreadsheet.csv").string() +
          "'");
  const Catalog catalog = built_in_catalog();
  MemorySink cancelled;
  std::future<std::string> first;
  StudyResult second;
  StudyResult third;

  const std::string printed = printed_by([&] {
    Pause first_pause;
    Pause second_pause;
    const Context context{.progress = &first_pause, .sinks = {&cancelled}};
    first = std::async(std::launch::async, [&] { return run(endless, catalog, context); });
    auto other = std::async(std::launch::async,
                            [&] { return result_of(sweep, {.progress = &second_pause}, catalog); });
    first_pause.is_under_way.wait();
    second_pause.is_under_way.wait();
    context.cancellation.request();
    first_pause.resume.count_down();
    first.wait();
    second_pause.resume.count_down();
    second = other.get();
    third = result_of(hands, {}, catalog);
  });

  CHECK(printed.empty());
  CHECK_THROWS_AS(first.get(), Interrupted);
  CHECK(cancelled.studies().empty());
  CHECK(second.tables.at("deals").rows().size() == 60 * 59 / 2);
  CHECK(third.tables.at("scores").column("score") == Cells{13, 26, 16});
  CHECK(printed_by([] { std::puts("heard"); }) == "heard\n");
}

TEST_CASE("what a run has to say goes to its log") {
  Texts notes;
  const Log log{[&](Log::Level, std::string_view line) { notes.emplace_back(line); }};
  result_of(request_for("dimension.sweep", "cards = 1\nlist = true"), {.log = log});
  REQUIRE(notes.size() == 1);
  CHECK_THAT(notes.front(), mentions("deals to list: 60 "));
}

TEST_CASE("a folder that one run is using is refused to another in the same process") {
  const ScratchFolder folder;
  const Request request =
      request_for("sevens.simulate", "games = 100", {.out = folder / "out", .resume = true});
  Pause pause;
  auto first = std::async(std::launch::async, [&] { result_of(request, {.progress = &pause}); });
  pause.is_under_way.wait();
  CHECK_THROWS_WITH(result_of(request), mentions("in use by another run"));
  pause.resume.count_down();
  first.get();
  CHECK_NOTHROW(result_of(request));
}

TEST_CASE("each run looks at its inputs afresh") {
  const ScratchFolder folder;
  const std::string input = "input = '" + folder.write("hands.txt", "t t\n") + "'";
  const RunOptions resume{.out = folder / "out", .resume = true};
  CHECK(
      result_of(request_for("science.score", input, resume)).tables.at("scores").column("score") ==
      Cells{4});
  std::filesystem::remove(folder / "hands.txt");
  folder.write("hands.txt", "t t t\n");
  CHECK(result_of(request_for("science.score", input)).tables.at("scores").column("score") ==
        Cells{9});
  CHECK_THROWS_WITH(result_of(request_for("science.score", input, resume)),
                    mentions("has changed"));
}

TEST_CASE("a cancelled run resumes, and a finished one gives its rows again from the checkpoint") {
  const ScratchFolder folder;
  const std::string keys = "games = 5000\nlog_games = true";
  const Request request =
      request_for("sevens.simulate", keys, {.out = folder / "out", .resume = true});
  const StudyResult unbroken = result_of(request_for("sevens.simulate", keys));
  Witness stopper;
  stopper.cancel_at = 1000;
  CHECK_THROWS_AS(result_of(request, stopper.context()), Interrupted);
  for (const std::uint64_t saved : {1000, 5000}) {
    Witness witness;
    CHECK(have_equal_tables(result_of(request, witness.context()), unbroken));
    CHECK(witness.recalled == saved);
  }
}

TEST_CASE("a resumed run may change an option that no tally depends on") {
  const ScratchFolder folder;
  const auto [kind, before, after] = GENERATE(table<std::string, std::string, std::string>({
      {"sevens.simulate", "games = 500", "games = 500\nconfidence = 0.5"},
      {"sevens.simulate", "precision = 0.05", "precision = 0.02\nmin_games = 200"},
      {"sevens.simulate", "precision = 0.02", "precision = 0.02\nconfidence = 0.5"},
      {"sevens.contest", "entries = 'first,random'\ntie_margin = 0.1",
       "entries = 'first,random'\ntie_margin = 0.05"},
      {"sevens.train", "games = 100\nrounds = 2", "games = 100\nrounds = 2\nconfidence = 0.5"},
      {"dimension.sweep", "cards = 2", "cards = 2\nconflicts = 1"},
      {"science.table", "jokers = 1", "jokers = 1\npool = 'gear,tablet'"},
  }));
  CAPTURE(after);
  const RunOptions resume{.out = folder / "resumed", .resume = true};
  run(request_for(kind, before, resume), built_in_catalog(), {});
  Witness witness;
  run(request_for(kind, after, resume), built_in_catalog(), witness.context());
  CHECK(witness.recalled > 0);
  CHECK(have_equal_tables(result_of(request_for(kind, after, resume)),
                          result_of(request_for(kind, after, {folder / "unbroken"}))));
}

TEST_CASE("a checkpoint is refused by a build whose built-in weights differ") {
  const ScratchFolder folder;
  const auto [name, keys] = GENERATE(table<std::string, std::string>({
      {"sevens.simulate", "games = 4\nstrategy = 'learned'"},
      {"sevens.simulate", "games = 4\nopponents = 'first+first+search:samples=1'"},
      {"sevens.contest", "games = 4\nentries = 'first'\nopponents = 'learned'"},
      {"sevens.tournament", "games = 4"},
      {"sevens.train", "games = 4\nrounds = 1\nstart = 'learned'"},
      {"sevens.advise", "hand = 'AC 2C 3C 4C 5C 6C 7C 8C 9C 10C JC QC KC'\nsamples = 1"},
  }));
  const Catalog catalog = built_in_catalog();
  StudyKind kind = *catalog.find(name);
  for (Content& content : kind.contents) ++*content.checksum;
  kind.label_values = [](std::vector<Setting>& settings) {
    for (Setting& setting : settings) {
      for (Value& value : setting.values) {
        for (Content& content : value.contents) ++*content.checksum;
      }
    }
  };
  Catalog retrained;
  retrained.add(kind);

  const bool is_retrained_first = GENERATE(false, true);
  const Request request = request_for(name, keys, {.out = folder / "out", .resume = true});
  run(request, is_retrained_first ? retrained : catalog, {});
  CHECK_THROWS_WITH(run(request, is_retrained_first ? catalog : retrained, {}),
                    mentions("learned.policy, which is built in, has changed"));
}

}  // namespace
}  // namespace playout
