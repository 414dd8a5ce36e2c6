#include "python/bindings/python_function.hpp"

#include <algorithm>
#include <span>

#include "experiments/sevens/strategies/scorer.hpp"
#include "sim/sevens/notation.hpp"

namespace playout {
namespace {

using sevens::Move;
using sevens::View;

/// Returns what `call` does. `bound` is a Bound of _functions.py. An interrupt is no fault of the
/// function's, and goes on as it is.
auto as_fault_of(py::handle bound, const HostFunction::Use& use, int seat, const auto& call) {
  try {
    return call();
  } catch (const py::error_already_set& raised) {
    if (!raised.matches(PyExc_Exception)) throw;
    const auto [reason, traceback] =
        bound.attr("explain")(raised.value(), raised.trace() ? raised.trace() : py::none())
            .cast<std::pair<std::string, std::string>>();
    throw BotFault({FaultKind::kError, reason, traceback,
                    traceback.empty() ? nullptr : std::current_exception()},
                   use.label, seat, use.flags);
  }
}

/// Calls a `human_turn` function with what runner.py would give it.
class TurnPlayer : public sevens::Player {
 public:
  TurnPlayer(py::handle bound, HostFunction::Use use) : bound_(bound), use_(std::move(use)) {
    const py::gil_scoped_acquire acquire;
    play_ = bound.attr("play");
    cards_ = bound.attr("cards");
    keys_ = bound.attr("keys");
  }

  void begin_game(const View& /*view*/, sevens::SeatStream& luck) override {
    seed_ = luck.bits() >> 32;
  }

  Move choose(const View& view, sevens::SeatStream& /*luck*/) override {
    const py::gil_scoped_acquire acquire;
    const py::object choice = as_fault_of(bound_, use_, view.seat, [&] {
      if (const auto seed = std::exchange(seed_, std::nullopt)) bound_.attr("seed")(*seed);
      return play_(state(view));
    });
    for (const sevens::Card card : view.playable) {
      if (choice.is(object_of(card))) return checked(card, "", view);
    }
    const auto [index, text] = bound_.attr("read")(choice).cast<std::pair<int, std::string>>();
    if (!text.empty()) return checked({}, "returned " + text + ", which is not a card", view);
    const Move move = index == kPass ? Move() : sevens::Card::at(index);
    return checked(move, sevens::illegality_of(move, view.hand, view.playable, view.may_pass),
                   view);
  }

 private:
  /// The place of a pass among the cards, where no card has its index.
  static constexpr int kPass = 0;

  Move checked(Move move, const std::string& illegality, const View& view) const {
    if (use_.observer.on_move) {
      use_.observer.on_move(illegality);
    } else if (!illegality.empty()) {
      throw BotFault(
          {FaultKind::kIllegal, illegality + "; it could play " + to_string(view.playable)},
          use_.label, view.seat, use_.flags);
    }
    return illegality.empty() ? move : view.playable.first();
  }

  py::handle object_of(Move move) const {
    return PyTuple_GET_ITEM(cards_.ptr(), move ? move->index() : kPass);
  }

  /// A list of `size` items, each from `next()`.
  static py::list filled(std::size_t size, const auto& next) {
    py::list list(size);
    for (std::size_t i = 0; i < size; ++i) PyList_SET_ITEM(list.ptr(), i, next().inc_ref().ptr());
    return list;
  }

  py::list cards_in(sevens::CardSet cards) const {
    auto card = cards.begin();
    return filled(cards.size(), [&] {
      const py::handle object = object_of(*card);
      ++card;
      return object;
    });
  }

  py::dict state(const View& view) const {
    const std::size_t players = view.rules.players;
    auto turn = view.history.begin();
    const py::list rounds = filled((view.history.size() + players - 1) / players, [&] {
      return filled(std::min<std::size_t>(players, view.history.end() - turn),
                    [&] { return object_of(*turn++); });
    });
    int seat = 0;
    const py::list hands = filled(players, [&] {
      const int size = view.hand_sizes[seat];
      return seat++ == view.seat ? cards_in(view.hand)
                                 : filled(size, [&] { return object_of({}); });
    });
    int suit = 0;
    const py::list table = filled(sevens::kSuits, [&] {
      return cards_in(view.table & sevens::CardSet::of(static_cast<sevens::Suit>(suit++)));
    });

    py::dict pgs;
    int key = 0;
    const auto add = [&](const py::object& value) {
      pgs[py::handle(PyTuple_GET_ITEM(keys_.ptr(), key++))] = value;
    };
    add(rounds);
    add(py::int_(view.seat + 1));
    add(cards_in(view.hand));
    add(hands);
    add(cards_in(view.playable));
    add(table);
    const bool has_limit = view.rules.has_pass_limit();
    if (view.rules.free_passes > 0 || has_limit)
      add(py::int_(view.may_pass ? view.free_passes_left : 0));
    if (has_limit) add(py::cast(std::vector<int>(&view.passes[0], &view.passes[0] + players)));
    return pgs;
  }

  py::handle bound_;
  py::handle play_;
  py::handle cards_;
  py::handle keys_;
  HostFunction::Use use_;
  /// Until the game's first choice.
  std::optional<std::uint32_t> seed_;
};

sevens::Chooser scorer_for(py::handle bound, const HostFunction::Use& use) {
  const auto choose = [bound, use](const sevens::Positions& all) {
    const std::string columns = packed_positions(all);
    const py::gil_scoped_acquire acquire;
    const std::string moves = as_fault_of(bound, use, all.seat, [&] {
      return bound.attr("score")(all.seat, all.count, py::bytes(columns)).cast<std::string>();
    });
    read_moves(moves, all, use.on_stray_chance);
  };
  return {choose, sevens::Chooser::kLargestBatch};
}

}  // namespace

LentFunction::LentFunction(py::object function)
    : function_(std::move(function)),
      description_(read_description(function_.attr("description").cast<std::string>())),
      checksum_(function_.attr("checksum").cast<std::optional<std::uint64_t>>()) {}

sevens::Strategy LentFunction::make(const Use& use) {
  const py::gil_scoped_acquire acquire;
  const py::handle bound = function_.attr("bind")(to_json(use.values), hello_message(use.rules, 0));
  if (description_.form == PythonForm::kScorer)
    return sevens::chosen_in_batches(scorer_for(bound, use));
  if (description_.form == PythonForm::kEntry) {
    return sevens::played_by([bound, use] { return std::make_unique<TurnPlayer>(bound, use); });
  }
  const auto ranks = bound.attr("ranks").cast<std::vector<std::uint16_t>>();
  return sevens::ranked_by(std::make_shared<const sevens::Ranking>(ranks));
}

}  // namespace playout
