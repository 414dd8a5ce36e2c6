// The games behind playout.sevens.VectorEnv.
#include <cstring>

#include <fmt/core.h>
#include <pybind11/numpy.h>

#include "experiments/run/plan.hpp"
#include "experiments/sevens/game.hpp"
#include "experiments/sevens/strategies/scorer.hpp"
#include "python/bindings/gil.hpp"
#include "python/bindings/host.hpp"
#include "sim/sevens/notation.hpp"
#include "sim/sevens/stepped_games.hpp"

namespace playout {
namespace {

using sevens::kCards;
using sevens::SteppedGames;

/// The action that passes. Every other action is a card's place in sort order.
constexpr int kPassAction = kCards;

/// A SteppedGames::Progress for Python, with a byte for each move: the card's index, or 0 for a
/// pass.
using SavedTable = std::tuple<std::uint64_t, std::uint64_t, py::bytes, bool>;

/// Writes a byte for each card in sort order: 1 if the set has the card, and otherwise 0.
void write_as_bytes(sevens::CardSet cards, bool ace_high, std::int8_t* bytes) {
  const std::uint64_t bits = without_gaps(cards.bits(), ace_high);
  for (int first = 0; first < kCards; first += 8) {
    const std::uint64_t copies = (bits >> first & 0xFF) * 0x0101'0101'0101'0101;
    const std::uint64_t eight =
        ((copies & 0x8040'2010'0804'0201) + 0x7F7F'7F7F'7F7F'7F7F) >> 7 & 0x0101'0101'0101'0101;
    std::memcpy(bytes + first, &eight, first + 8 <= kCards ? 8 : kCards % 8);
  }
}

class AgentGames {
 public:
  /// The host must outlive this object.
  AgentGames(Host& host, const std::vector<Keyword>& keywords) {
    std::vector<Entry> entries = entries_from(keywords, "VectorEnv()");
    entries.push_back({"kind", {"agent"}});
    Catalog catalog;
    catalog.add({.name = "agent",
                 .options = with_sevens_options({opponents_option(sevens_names())}),
                 .prepare = std::bind_front(&AgentGames::seat_opponents, this)});
    const Context& context = host.context();
    // The host's cancellation is left out: it can't be undone, and these games outlive an
    // interrupt.
    Environment environment({.log = context.log, .python = context.python, .lent = context.lent});
    host.call([&] { make_plan({.studies = {{"VectorEnv()", entries}}}, catalog, environment); });
  }

  sevens::Rules rules() const { return rules_; }

  void reset(const std::vector<std::uint64_t>& seeds) {
    std::vector<SteppedGames::Progress> tables(seeds.size());
    for (std::size_t i = 0; i < seeds.size(); ++i) tables[i] = {.seed = seeds[i], .number = i};
    begin(tables);
  }

  /// Returns an empty list if there are no games.
  std::vector<SavedTable> save() const {
    if (!games_) return {};
    return list_of(games_->tables(), [](const SteppedGames::Table& table) {
      std::string moves;
      for (const sevens::Move move : table.history)
        moves += static_cast<char>(move ? move->index() : 0);
      return SavedTable{table.seed, table.number, moves, table.has_stepped};
    });
  }

  void restore(const std::vector<SavedTable>& saved) {
    begin(list_of(saved, [](const SavedTable& table) {
      const auto& [seed, number, moves, has_stepped] = table;
      const auto move_of = [](char index) {
        return index == 0 ? sevens::Move() : sevens::Card::at(index & 63);
      };
      return SteppedGames::Progress{seed, number, list_of(std::string(moves), move_of),
                                    has_stepped};
    }));
  }

  void step(const py::array_t<std::int64_t, py::array::c_style>& actions) {
    std::vector<sevens::Move> moves;
    for (const SteppedGames::Table& table : games().tables()) {
      const std::size_t i = moves.size();
      moves.push_back(table.is_over() ? sevens::Move()
                                      : move_for(actions.data()[i], table.game, i));
    }
    const WithoutGil release;
    try {
      games().step(moves);
    } catch (...) {
      games_.reset();
      throw;
    }
  }

  py::dict observe() {
    const std::span<const SteppedGames::Table> tables = games().tables();
    py::dict arrays;
    const auto add = [&]<class Item>(const char* name, Item, std::vector<py::ssize_t> shape) {
      shape.insert(shape.begin(), std::ssize(tables));
      py::array_t<Item> array(shape);
      arrays[name] = array;
      return array.mutable_data();
    };
    const int players = rules_.players;
    std::int8_t* hand = add("hand", std::int8_t(), {4, 13});
    std::int8_t* laid = add("table", std::int8_t(), {4, 13});
    std::int8_t* lacks = add("lacks", std::int8_t(), {players, 4, 13});
    std::int8_t* mask = add("action_mask", std::int8_t(), {kCards + 1});
    std::int64_t* hand_sizes = add("hand_sizes", std::int64_t(), {players});
    std::int64_t* passes = add("passes", std::int64_t(), {players});
    std::int64_t* seat = add("seat", std::int64_t(), {});
    std::int64_t* passes_left = add("passes_left", std::int64_t(), {});
    std::int64_t* number = add("game", std::int64_t(), {});
    bool* is_over = add("is_over", bool(), {});
    double* reward = add("reward", double(), {});
    const auto write = [&](sevens::CardSet cards, std::int8_t*& bytes) {
      write_as_bytes(cards, rules_.ace_high, bytes);
      bytes += kCards;
    };
    for (const SteppedGames::Table& table : tables) {
      const sevens::Game& game = table.game;
      write(game.hand(table.agent) - game.table(), hand);
      write(game.table(), laid);
      write(game.is_over() ? sevens::CardSet() : game.playable(), mask);
      *mask++ = game.is_over() || game.may_pass() ? 1 : 0;
      for (int other = 0; other < players; ++other) {
        write(table.evidence[other].lacks(), lacks);
        *hand_sizes++ = game.cards_held(other);
        *passes++ = game.passes(other);
      }
      *seat++ = table.agent;
      *passes_left++ = game.is_over() || !game.may_pass() ? 0 : game.free_passes_left();
      *number++ = static_cast<std::int64_t>(table.number);
      *is_over++ = table.is_over();
      const int best = rules_.objective == sevens::Objective::kWins ? 1 : 0;
      *reward++ = table.is_over() ? best - rules_.cost_of(game.hand(table.agent)) : 0;
    }
    return arrays;
  }

 private:
  Job seat_opponents(const Settings& settings, Environment& environment) {
    const SevensRoster roster(settings, environment);
    rules_ = rules_from(settings);
    for (const StrategyName& name : roster.opponents()) {
      if (name.is_self()) settings.refuse("opponents", "an agent can't be self; give its function");
      opponents_.push_back(
          {roster.maker().make(name), name.as<SevensSource>()->starts_processes()});
    }
    return {};
  }

  void begin(std::span<const SteppedGames::Progress> tables) {
    const WithoutGil release;
    games_.reset();
    games_.emplace(rules_, tables, opponents_);
  }

  SteppedGames& games() {
    if (!games_) throw std::logic_error("there are no games to step; call reset() first");
    return *games_;
  }

  sevens::Move move_for(std::int64_t action, const sevens::Game& game, std::size_t table) const {
    if (action == kPassAction && game.may_pass()) return std::nullopt;
    if (action >= 0 && action < kCards) {
      const auto place = static_cast<int>(action);
      const sevens::Card card(static_cast<sevens::Suit>(place / 13),
                              place % 13 + (rules_.ace_high ? 2 : 1));
      if (game.playable().contains(card)) return card;
    }
    throw InputError(fmt::format("step(): action {} is not in the action mask of environment {}",
                                 action, table));
  }

  sevens::Rules rules_;
  std::vector<SteppedGames::Opponent> opponents_;
  std::optional<SteppedGames> games_;
};

}  // namespace

void bind_games(py::module_& module) {
  py::class_<AgentGames>(module, "Games")
      .def(py::init<Host&, const std::vector<Keyword>&>(), py::keep_alive<1, 2>())
      .def_property_readonly("players",
                             [](const AgentGames& games) { return games.rules().players; })
      .def("reset", &AgentGames::reset)
      .def("save", &AgentGames::save)
      .def("restore", &AgentGames::restore)
      .def("step", &AgentGames::step)
      .def("observe", &AgentGames::observe);
}

}  // namespace playout
