#include "python/bindings/python_function.hpp"

#include "experiments/sevens/rule_options.hpp"
#include "experiments/sevens/strategies/python_file.hpp"
#include "experiments/sevens/strategies/scorer.hpp"
#include "experiments/sevens/strategies/turn_message.hpp"
#include "python/bindings/gil.hpp"
#include "sim/sevens/notation.hpp"

namespace playout {
namespace {

using sevens::Move;
using sevens::View;

/// A Bound of _functions.py, with the label and the replay command for its faults.
struct BoundFunction {
  py::handle bound;
  std::string label;
  ReplayCommand replay;
};

/// Must be called while `raised` is being handled. An interrupt is not the function's fault, so it
/// is rethrown.
Fault fault_of(py::handle bound, const py::error_already_set& raised) {
  const py::object explanation = call_python(bound.attr("explain"), raised.value(),
                                             raised.trace() ? raised.trace() : py::none());
  if (explanation.is_none()) throw;
  const auto [reason, traceback] = explanation.cast<std::pair<std::string, std::string>>();
  return {raised.matches(PyExc_SystemExit) ? FaultKind::kExit : FaultKind::kError, reason,
          traceback, traceback.empty() ? nullptr : std::current_exception()};
}

/// Returns the result of `call`, and turns a Python exception into a BotFault.
auto as_fault_of(const BoundFunction& function, int seat, const auto& call) {
  try {
    return call();
  } catch (const py::error_already_set& raised) {
    throw BotFault(fault_of(function.bound, raised), function.label, seat, function.replay);
  }
}

/// Hands a `human_turn` function the packed turns that a worker would get.
class TurnPlayer : public sevens::Player {
 public:
  TurnPlayer(BoundFunction function, BotObserver observer)
      : function_(std::move(function)), observer_(std::move(observer)) {
    const WithGil gil;
    read_ = function_.bound.attr("read");
    play_ = function_.bound.attr("play");
    cards_ = function_.bound.attr("cards");
    rounds_ = py::list();
  }
  TurnPlayer(const TurnPlayer&) = delete;
  TurnPlayer& operator=(const TurnPlayer&) = delete;
  ~TurnPlayer() override {
    const WithGil gil;
    rounds_.release().dec_ref();
  }

  void begin_game(const View& /*view*/, sevens::SeatStream& luck) override {
    seed_ = luck.bits() >> 32;
    turns_told_ = 0;
  }

  Move choose(const View& view, sevens::SeatStream& /*luck*/) override {
    line_.clear();
    append_packed_turn(
        line_, {view, std::exchange(turns_told_, view.history.size()), std::exchange(seed_, {})});
    const WithGil gil;
    const py::object returned = as_fault_of(function_, view.seat, [&] {
      return call_python(play_,
                         call_python(read_, py::bytes(line_), py::int_(view.seat + 1), rounds_));
    });
    for (const sevens::Card card : view.playable) {
      if (returned.ptr() == PyTuple_GET_ITEM(cards_.ptr(), card.index()))
        return checked(card, "", view);
    }
    const py::object choice = as_fault_of(function_, view.seat, [&] {
      return call_python(function_.bound.attr("move_for"), returned);
    });
    if (py::isinstance<py::str>(choice))
      return checked({}, "returned " + choice.cast<std::string>() + ", which is not a card", view);
    const Move move = choice.is_none() ? Move() : sevens::Card::at(choice.cast<int>());
    return checked(move, sevens::illegality_of(move, view.hand, view.playable, view.may_pass),
                   view);
  }

 private:
  Move checked(Move move, const std::string& illegality, const View& view) const {
    if (observer_.on_move) {
      observer_.on_move(illegality);
    } else if (!illegality.empty()) {
      throw BotFault(
          {FaultKind::kIllegal, illegality + "; it could play " + to_string(view.playable)},
          function_.label, view.seat, function_.replay);
    }
    return illegality.empty() ? move : view.playable.first();
  }

  BoundFunction function_;
  BotObserver observer_;
  /// The Bound keeps these three alive.
  py::handle read_;
  py::handle play_;
  py::handle cards_;
  py::object rounds_;
  std::string line_;
  std::size_t turns_told_ = 0;
  /// The seed for Python's generators. It is sent with the game's first choice, and then cleared.
  std::optional<std::uint32_t> seed_;
};

sevens::Chooser scorer_for(const BoundFunction& function, const std::function<void()>& warn) {
  const auto choose = [function, warn](const sevens::Positions& all) {
    const std::string columns = packed_positions(all);
    const WithGil gil;
    const std::string moves = as_fault_of(function, all.seat, [&] {
      return call_python(function.bound.attr("score"), py::int_(all.seat), py::int_(all.count),
                         py::bytes(columns))
          .cast<std::string>();
    });
    read_moves(moves, all, warn);
  };
  return {choose, sevens::Chooser::kLargestBatch};
}

Recipe ranking_recipe(const StrategyName& name, py::handle bound, StrategyMaker& maker) try {
  return recipe_for(call_python(bound.attr("ranks")).cast<std::vector<std::uint16_t>>());
} catch (const py::error_already_set& raised) {
  Fault fault = fault_of(bound, raised);
  fault.kind = FaultKind::kLoad;
  return failed_recipe(name, fault, maker.options.replay);
}

class LentFunction : public SevensSource {
 public:
  explicit LentFunction(py::handle function)
      : function_(function), described_(function.attr("description").cast<std::string>()) {}

  Description describe(const StrategyName& /*name*/, StrategyMaker& /*maker*/) const override {
    return {described_.parameters};
  }

  Recipe prepare(const StrategyName& name, const ParameterValues& values,
                 StrategyMaker& maker) const override {
    const WithGil gil;
    const BoundFunction function{call_python(function_.attr("bind"), py::str(to_json(values)),
                                             py::str(hello_message(maker.rules, 0))),
                                 name.label, maker.options.replay};
    if (described_.form == "scorer")
      return recipe_for(
          sevens::chosen_in_batches(scorer_for(function, maker.chance_warning(name))));
    if (described_.form == "ranking") return ranking_recipe(name, function.bound, maker);
    return {[function](const BotObserver& observer) {
      return sevens::played_by([=] { return std::make_unique<TurnPlayer>(function, observer); });
    }};
  }

  bool runs_here() const override { return true; }

  pid_t fork_process() const override {
    const WithGil gil;
    PyOS_BeforeFork();
    const pid_t child = fork();
    child == 0 ? PyOS_AfterFork_Child() : PyOS_AfterFork_Parent();
    if (child != 0) return child;
    // A notebook would show what the child prints.
    const py::object unread = py::module_::import("io").attr("StringIO")();
    for (const char* const stream : {"stdout", "stderr"}) PySys_SetObject(stream, unread.ptr());
    return child;
  }

 private:
  py::handle function_;
  PythonForm described_;
};

}  // namespace

StrategyName lend_function(const std::string& name, py::handle function) {
  return {.source = std::make_shared<LentFunction>(function),
          .base = name,
          .contents = {{name, function.attr("checksum").cast<std::optional<std::uint64_t>>()}}};
}

}  // namespace playout
