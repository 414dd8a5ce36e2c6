// Plays random games, and snapshots for the usual mistakes in a new game.
#include <array>

#include <fmt/core.h>

#include "experiments/game/options.hpp"
#include "experiments/game/studies.hpp"
#include "experiments/game/user_game.hpp"
#include "sim/stream.hpp"

namespace playout {
namespace {

using Snapshot = GameState::Snapshot;

enum Check : std::uint8_t {
  kRuns,
  kEnds,
  kSeats,
  kMoves,
  kChance,
  kCopies,
  kHide,
  kScores,
  kStrategies,
  kChecks
};

constexpr std::array<std::array<const char*, 2>, kChecks> kNamesAndClaims = {{
    {"runs", "the game raised no error"},
    {"ends", "every game ended"},
    {"seats", "every seat was in range"},
    {"moves", "no move was listed twice"},
    {"chance", "the same luck gave the same game"},
    {"copies", "playing a copy never changed its original"},
    {"hide", "hide never changed the seat's own moves or view"},
    {"scores", "every score was a number"},
    {"strategies", "each strategy in the file chose legal moves"},
}};

/// Games are inspected turn by turn until either of the first two limits is reached. More games are
/// then played at full speed.
constexpr std::uint64_t kMostInspectedGames = 200;
constexpr std::size_t kMostInspectedTurns = 2000;
constexpr std::size_t kQuickGames = 1000;
constexpr std::size_t kGamesPerStrategy = 20;
/// Once in every kTurnsPerCopy turns, kMovesInCopy moves are played in a copy of the game.
constexpr int kMovesInCopy = 12;
constexpr std::size_t kTurnsPerCopy = 6;

struct Mistake {
  Check check;
  std::string detail;
};

class Checker {
 public:
  explicit Checker(UserGame& game, const Cancellation& cancellation)
      : game_(game), cancellation_(cancellation), referee_(game.rulebook().make_referee()) {}

  /// Stops at the first mistake, since it may be the cause of any others.
  std::optional<Mistake> first_mistake() try {
    for (std::uint64_t i = 0; i < kMostInspectedGames && turns_ < kMostInspectedTurns; ++i)
      inspect(game_key(game_.setup().seed, i));
    play_quickly("random", kQuickGames);
    is_testing_strategies_ = true;
    for (const std::string& name : game_.rulebook().strategies_in(game_.setup().code))
      play_quickly(name, kGamesPerStrategy);
    return std::nullopt;
  } catch (const Mistake& mistake) {
    return mistake;
  } catch (const GameFault& fault) {
    // In the order of GameFault::Kind.
    const std::array checks = {is_testing_strategies_ ? kStrategies : kRuns, kSeats, kScores,
                               kChance};
    const Check check = checks.at(static_cast<std::size_t>(fault.kind));
    return Mistake{check, fault.with_output()};
  }

  /// Whether `check` was run to its end, although `mistake` was found.
  static bool was_completed(Check check, const Mistake& mistake) {
    return mistake.check == kStrategies && check != kStrategies;
  }

 private:
  /// A walk plays one random game. This says what else it does.
  enum class Walk { kPlain, kTriesCopies, kHidesFirst, kCopiesAndHidesFirst };

  void inspect(std::uint64_t key) {
    const std::vector<Snapshot> with_copies = walk(key, Walk::kTriesCopies);
    const std::vector<Snapshot> plain = walk(key, Walk::kPlain);
    if (walk(key, Walk::kPlain) != plain)
      fail_chance("The same luck and moves gave two different games");
    if (with_copies != plain) fail_copies();
    if (list_of(walk(key, Walk::kHidesFirst), with_sorted_moves) !=
        list_of(walk(key, Walk::kCopiesAndHidesFirst), with_sorted_moves)) {
      throw Mistake{kCopies,
                    "A copy played on differently from its original. Let no member refer to the "
                    "game itself through a lambda or a pointer."};
    }
    turns_ += plain.size();
  }

  /// Sorts the moves, because a copy of a set may list its items in another order.
  static Snapshot with_sorted_moves(Snapshot look) {
    std::ranges::sort(look.moves);
    return look;
  }

  /// Plays the random game that `key` determines, and returns a snapshot of each position.
  std::vector<Snapshot> walk(std::uint64_t key, Walk kind) {
    game::Luck luck(key);
    game::Luck other_luck(~key);
    const std::unique_ptr<GameState> original = referee_->new_game(luck.bits());
    const auto copy = kind == Walk::kCopiesAndHidesFirst ? original->copy() : nullptr;
    GameState& state = copy ? *copy : *original;
    if (kind >= Walk::kHidesFirst) state.hide(state.look().seat, other_luck.bits());
    std::vector<Snapshot> snapshots;
    while (!snapshots.emplace_back(state.look()).moves.empty()) {
      cancellation_.throw_if_requested();
      const Snapshot& look = snapshots.back();
      if (std::ssize(snapshots) > game_.setup().max_turns) fail_ends();
      check_distinct(look.moves);
      if (kind == Walk::kTriesCopies && snapshots.size() < kMostInspectedTurns)
        try_copy(state, look, (snapshots.size() - 1) % kTurnsPerCopy == 0, other_luck);
      const auto order = order_by(look.moves.size(), [&](std::size_t i) { return look.moves[i]; });
      const std::size_t move = order[luck.below(static_cast<int>(order.size()))];
      state.play(move, luck.bits());
    }
    return snapshots;
  }

  static void check_distinct(std::vector<std::string> moves) {
    std::ranges::sort(moves);
    const auto twice = std::ranges::adjacent_find(moves);
    if (twice == moves.end()) return;
    throw Mistake{kMoves, fmt::format("moves() listed {} twice, so random players choose it twice "
                                      "as often. List each move once.",
                                      printable(*twice))};
  }

  void try_copy(const GameState& state, const Snapshot& look, bool plays_on,
                game::Luck& luck) const {
    const std::unique_ptr<GameState> copy = state.copy();
    if (with_sorted_moves(copy->look()) != with_sorted_moves(look)) {
      if (state.look() != look)
        fail_chance("Looking at one position twice gave two different answers");
      throw Mistake{kCopies, "A copy differs from its original. Copy every member of the game."};
    }
    if (game_.facts().has_hide) {
      const std::uint64_t seed = luck.bits();
      copy->hide(look.seat, seed);
      if (state.look() != look) fail_copies();
      check_hidden(look, copy->look());
      const std::unique_ptr<GameState> second = state.copy();
      second->hide(look.seat, seed);
      if (second->look() != copy->look())
        fail_chance("The same luck gave two different results of hide");
    }
    for (int i = 0; plays_on && i < kMovesInCopy; ++i) {
      const auto moves = static_cast<int>(copy->look().moves.size());
      if (moves == 0) break;
      const std::size_t move = luck.below(moves);
      copy->play(move, luck.bits());
    }
    if (plays_on && state.look() != look) fail_copies();
  }

  static void check_hidden(const Snapshot& real, const Snapshot& hidden) {
    const auto require = [&](bool is_same, const char* what) {
      if (is_same) return;
      throw Mistake{kHide, fmt::format("hide({}) changed {}. Replace only what that seat can't "
                                       "see, and leave the rest as it is.",
                                       real.seat, what)};
    };
    require(std::ranges::is_permutation(real.moves, hidden.moves), "that seat's own moves");
    require(real.seat == hidden.seat, "whose turn it is");
    require(real.views[real.seat] == hidden.views[real.seat], "what show gives that seat");
  }

  [[noreturn]] static void fail_chance(const std::string& symptom) {
    throw Mistake{kChance, symptom +
                               ". Take all chance from `luck`, not from the module random, "
                               "rand() or the clock. Keep no state outside the game, and sort a "
                               "set before you list it."};
  }
  [[noreturn]] static void fail_copies() {
    throw Mistake{
        kCopies,
        "Playing a copy changed the original game. Keep everything that changes in the game's own "
        "members: not in a class attribute, a global or a static, nor behind a pointer."};
  }
  [[noreturn]] void fail_ends() const {
    throw Mistake{kEnds, fmt::format("A random game had not ended after {}. Make moves() give no "
                                     "move once the game is over, or raise --max-turns.",
                                     counted(game_.setup().max_turns, "turn"))};
  }

  /// Plays games at full speed, with the strategy in every seat.
  void play_quickly(const std::string& strategy, std::size_t games) {
    const auto player = std::any_cast<Player>(game_.make(game_.names().parse(strategy, {})));
    const std::vector<const Player*> players(game_.seats(), &player);
    Endings endings;
    for (std::size_t first = 0; first < games; first += kGamesPerStrategy) try {
        cancellation_.throw_if_requested();
        referee_->play(players, {first, kGamesPerStrategy}, endings);
        if (!is_testing_strategies_ && contains(endings.winners, game::detail::kUnfinished))
          fail_ends();
      } catch (const GameFault& fault) {
        throw game_.explained(fault, players);
      }
  }

  UserGame& game_;
  const Cancellation& cancellation_;
  std::unique_ptr<Referee> referee_;
  std::size_t turns_ = 0;
  bool is_testing_strategies_ = false;
};

void check_game(const Settings& settings, Environment& environment, Driver& /*driver*/,
                Results& results) {
  UserGame game(settings, environment);
  const std::optional<Mistake> mistake = Checker(game, environment.cancellation()).first_mistake();
  const bool shows_the_deal = game.facts().has_start && !game.facts().has_hide;
  Table& table = results.table("checks", {"check", "passed", "detail"}, mistake ? 0 : kChecks);
  for (int i = 0; i < kChecks; ++i) {
    const auto check = static_cast<Check>(i);
    const auto [name, claim] = kNamesAndClaims[check];
    if (mistake && mistake->check == check) {
      table.add({name, false, mistake->detail});
    } else if (mistake && !Checker::was_completed(check, *mistake)) {
      table.add({name, Cell(), "not checked to the end, because of another mistake"});
    } else if (check == kHide && !game.facts().has_hide) {
      table.add({name, true,
                 shows_the_deal ? "warning: there is a deal, but no hide" : "nothing is hidden"});
    } else {
      table.add({name, true, claim});
    }
  }
  const std::string file = game.setup().code.shown();
  if (shows_the_deal) {
    environment.log().warning(file +
                              " has start but no hide, so strategies and mcts see the whole " +
                              "deal, with every hand; define hide if any of it is secret");
  }
  if (!mistake) {
    results.finding(file + " passed every check.");
    return;
  }
  results.failure(fmt::format("{} failed the check {}. {}", file,
                              quote(kNamesAndClaims[mistake->check][0]), mistake->detail));
}

Job prepare_check(const Settings& settings, Environment& environment) {
  // Loading the game checks the file and the rules.
  const UserGame game(settings, environment);
  return {"about " + with_commas(kQuickGames) + " games",
          std::bind_front(check_game, settings, std::ref(environment))};
}

}  // namespace

StudyKind game_check() {
  std::vector<Option> options = user_game_options();
  options.push_back(seed_option());
  return {.name = "game.check",
          .summary = "Look for the usual mistakes in a game that you have written",
          .example = "playout game new mine.py\nplayout game check mine.py --rule limit=8,21",
          .options = std::move(options),
          .tables = {"checks"},
          .prepare = prepare_check};
}

}  // namespace playout
