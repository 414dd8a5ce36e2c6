// A Sevens strategy in C++ that decides from the position alone.
//
//   struct Lowest {
//     Card choose(const Position& position) const { return position.playable.first(); }
//   };
//   PLAYOUT_STRATEGY(Lowest)
//
// `playout sevens simulate --strategy lowest.cpp` compiles and plays that file, and `measure`
// takes the same type.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "playout/boundary.hpp"
#include "playout/measure.hpp"
#include "playout/position.hpp"

namespace playout::sevens::inline v1 {

/// The numbers that the user gave, as in `mine.cpp:greed=0.3`. A strategy that has parameters takes
/// a `Parameters&` in its constructor, and must call `number` there for each of them.
class Parameters {
 public:
  using Named = std::pair<std::string, double>;

  Parameters() = default;
  Parameters(std::initializer_list<Named> given) : given_(given) {}
  explicit Parameters(std::vector<Named> given) : given_(std::move(given)) {}

  double number(std::string_view name, double default_value) {
    asked_.emplace_back(name, default_value);
    const auto found = std::ranges::find(given_, name, &Named::first);
    return found == given_.end() ? default_value : found->second;
  }

  const std::vector<Named>& given() const { return given_; }
  /// The parameters that `number` was called for, each with its default.
  const std::vector<Named>& asked() const { return asked_; }

 private:
  std::vector<Named> given_;
  std::vector<Named> asked_;
};

/// `choose` returns a playable card, or a `std::optional<Card>` that is empty for a pass. It is
/// called only when there is a choice. Many threads call it at once, and it must keep no state
/// between calls.
template <class Type>
concept PositionStrategy = requires(const Type& strategy, const Position& position) {
  { strategy.choose(position) } -> std::convertible_to<std::optional<Card>>;
};

/// Not part of the interface.
namespace detail {

template <class Type>
Type construct(Parameters& parameters) {
  // An aggregate could seem to be constructible from anything that converts to its first member.
  if constexpr (!std::is_aggregate_v<Type> && std::constructible_from<Type, Parameters&>) {
    return Type(parameters);
  } else {
    return Type();
  }
}

/// `choose` is inlined here, so the compiler skips loading the members of the position that it
/// doesn't read.
template <class Type>
[[gnu::flatten]] void choose_all(const Type& strategy, const boundary::Positions all) {
  const Rules rules{
      .players = all.players,
      .opening = all.opening < 4 ? std::optional(static_cast<Suit>(all.opening)) : std::nullopt,
      .passes = all.free_passes,
      .ace_high = all.ace_high != 0,
      .laid = all.opening == 5,
      .pass_limit = all.pass_limit < 0 ? std::nullopt : std::optional(all.pass_limit),
      .objective = static_cast<Objective>(all.objective)};
  for (std::size_t i = 0; i < all.count; ++i) {
    const std::size_t game = all.games[i];
    Position position{.rules = rules,
                      .seat = all.seat,
                      .hand = CardSet(all.hand[game]),
                      .playable = CardSet(all.playable[game]),
                      .table = CardSet(all.table[game]),
                      .passes_left = all.passes_left[game],
                      .luck = boundary::luck_of(all.seed[game], all.turn)};
#pragma GCC unroll 8
    for (std::size_t seat = 0; seat < boundary::kSeats; ++seat) {
      position.hand_sizes[seat] = all.hand_sizes[seat * all.stride + game];
      position.passes[seat] = all.passes[seat * all.stride + game];
      position.lacks[seat] = CardSet(all.lacks[seat * all.stride + game]);
    }
    const std::optional<Card> card = strategy.choose(std::as_const(position));
    all.moves[game] = card ? static_cast<std::uint8_t>(card->index()) : boundary::kPass;
  }
}

template <class Action>
bool succeeds(const boundary::Report& report, const Action& action) noexcept {
  try {
    action();
    return true;
  } catch (const std::exception& error) {
    report.error(report.host, error.what());
  } catch (...) {
    report.error(report.host, "something that is no std::exception");
  }
  return false;
}

template <class Type>
void* create(std::size_t count, const char* const* names, const double* values,
             const boundary::Report* report) {
  Type* strategy = nullptr;
  succeeds(*report, [&] {
    std::vector<Parameters::Named> given(count);
    for (std::size_t i = 0; i < count; ++i) given[i] = {names[i], values[i]};
    Parameters parameters(std::move(given));
    strategy = new Type(construct<Type>(parameters));
    for (const auto& [name, default_value] : parameters.asked()) {
      report->parameter(report->host, name.c_str(), default_value);
    }
  });
  return strategy;
}

template <class Type>
const boundary::Module* module_of() {
  static_assert(PositionStrategy<Type>,
                "a strategy needs the public member `Card choose(const Position&) const`");
  static constexpr boundary::Module kModule = {
      boundary::kVersion, create<Type>, [](void* strategy) { delete static_cast<Type*>(strategy); },
      [](const void* strategy, const boundary::Positions* all, const boundary::Report* report) {
        return succeeds(*report, [&] { choose_all(*static_cast<const Type*>(strategy), *all); });
      }};
  return &kModule;
}

}  // namespace detail
}  // namespace playout::sevens::inline v1

namespace playout::inline v1 {

/// Wraps a copy of `strategy` as a Strategy.
template <sevens::PositionStrategy Type>
Strategy as_strategy(Type strategy) {
  const auto shared = std::make_shared<const Type>(std::move(strategy));
  return boundary::in_batches(
      [shared](const boundary::Positions& all) { sevens::detail::choose_all(*shared, all); });
}

/// Constructs a `Type` with these parameters, and wraps it: `as_strategy<Mine>({{"greed", 0.3}})`.
template <sevens::PositionStrategy Type>
Strategy as_strategy(std::initializer_list<sevens::Parameters::Named> given = {}) {
  sevens::Parameters parameters(given);
  auto strategy = sevens::detail::construct<Type>(parameters);
  boundary::check_all_asked(parameters.given(), parameters.asked());
  return as_strategy(std::move(strategy));
}

template <sevens::PositionStrategy Type>
Measurement measure(const Type& strategy, const Setup& setup = {}) {
  return measure(as_strategy(strategy), setup);
}

template <sevens::PositionStrategy Type>
Comparison compare(const Type& strategy, const Strategy& baseline, const Setup& setup = {}) {
  return compare(as_strategy(strategy), baseline, setup);
}

}  // namespace playout::inline v1

/// Makes `Type` the strategy of this file. Write it once, outside any namespace.
#define PLAYOUT_STRATEGY(Type)                                                          \
  extern "C" [[gnu::visibility("default"), gnu::weak]] const playout::boundary::Module* \
  playout_strategy() {                                                                  \
    return playout::sevens::v1::detail::module_of<Type>();                              \
  }
