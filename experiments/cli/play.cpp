// The `play` commands. They read whole lines and change no setting of the terminal, so there is
// nothing to restore however the program ends.
#include <algorithm>
#include <chrono>
#include <random>
#include <thread>
#include <utility>

#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include "base/text.hpp"
#include "experiments/cli/console.hpp"
#include "experiments/cli/invocation.hpp"
#include "experiments/cli/signals.hpp"
#include "experiments/play/session.hpp"
#include "experiments/process/child.hpp"
#include "experiments/run/plan.hpp"

namespace playout {
namespace {

class StandardTerminal : public Terminal {
 public:
  explicit StandardTerminal(Cancellation cancellation) : cancellation_(std::move(cancellation)) {}

  void write(std::string_view text) override {
    cancellation_.throw_if_requested();
    print_result(text);
    flush_results();
  }

  std::optional<std::string> ask(std::string_view prompt) override {
    write(prompt);
    std::optional<std::string> line = read_line();
    // Only a terminal shows what is typed.
    const bool was_shown = isatty(STDIN_FILENO) == 1 && results_go_to_terminal();
    if (!line || !was_shown) write(printable(line.value_or("")) + "\n");
    return line;
  }

  void pause() override {
    constexpr std::chrono::seconds kTimeToRead(1);
    if (!results_go_to_terminal()) return;
    for (auto left = kTimeToRead / Cancellation::kPollInterval; left > 0; --left) {
      cancellation_.throw_if_requested();
      std::this_thread::sleep_for(Cancellation::kPollInterval);
    }
  }

 private:
  /// It waits in short steps, since Ctrl-C only sets a flag.
  std::optional<char> read_byte() {
    pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
    while (poll(&input, 1, Cancellation::kPollInterval.count()) <= 0)
      cancellation_.throw_if_requested();
    char byte = 0;
    return read(STDIN_FILENO, &byte, 1) == 1 ? std::optional(byte) : std::nullopt;
  }

  /// A line may end with LF, CR or both. LineReader would wait for the byte after a line's end.
  std::optional<std::string> read_line() {
    constexpr std::size_t kLongestMove = 4096;
    std::string line;
    while (const std::optional<char> byte = read_byte()) {
      if (std::exchange(last_byte_, *byte) == '\r' && *byte == '\n') continue;
      if (*byte == '\r' || *byte == '\n') return replace_all(line, "\uFEFF", "");
      if (*byte != '\0' && line.size() < kLongestMove) {
        line += *byte;
      } else if (isatty(STDIN_FILENO) != 1) {
        // On a terminal it is a slip of the hand, such as Ctrl-Space, and is left out.
        throw InputError("the input is not a list of moves; give one on each line, in UTF-8");
      }
    }
    return line.empty() ? std::nullopt : std::optional(line);
  }

  Cancellation cancellation_;
  char last_byte_ = 0;
};

/// Picks a game at random, unless the flags name one. Returns the command that deals it again.
std::string choose_game(std::vector<Entry>& flags, std::vector<std::string> words) {
  if (!contains(flags, "game", &Entry::key) && !contains(flags, "seed", &Entry::key)) {
    const std::string game = std::to_string(std::random_device()() % 1'000'000);
    flags.push_back({"game", {game}});
    words.insert(std::ranges::find(words, "--"), {"--game", game});
  }
  return "playout " + join(list_of(words, pasteable_word), " ");
}

/// Checks the flags as those of a study are checked. The result points into the `catalog`.
Settings checked_flags(const MatchKind& kind, std::vector<Entry> flags, Catalog& catalog,
                       Environment& environment) {
  catalog.add({.name = "play",
               .options = kind.options,
               .prepare = [](const Settings&, Environment&) { return Job(); },
               .label_values = label_strategies});
  flags.push_back({"kind", {"play"}});
  const Study study = make_plan({.studies = {{.entries = flags}}}, catalog, environment).front();
  for (const Setting& setting : study.settings) {
    if (setting.makes_grid()) throw PlacedError(setting.place, "a game is played with one value");
  }
  return study.grid.front();
}

}  // namespace

void play_on_terminal(const MatchKind& kind, std::vector<Entry> flags,
                      const Invocation& invocation) {
  const Context& context = invocation.context;
  const std::string command = choose_game(flags, invocation.words);
  Environment environment({.log = context.log, .cancellation = context.cancellation});
  cancel_on_signals(context.cancellation);
  Catalog catalog;
  const Settings settings = checked_flags(kind, std::move(flags), catalog, environment);
  const std::unique_ptr<Match> match = kind.open(settings, environment, context.may_use_colour);

  StandardTerminal terminal(context.cancellation);
  const auto show_command = [&] {
    print_result(fmt::format("\nTo deal this game again:\n  {}\n", command));
    flush_results();
  };
  try {
    play_match(*match, terminal);
  } catch (const std::exception&) {
    show_command();
    throw;
  }
  show_command();
}

}  // namespace playout
