// The distinct permutations of a multiset, in lexicographic order.
//
//   for (std::span<const char> word : Permutations(std::string("AAB"))) ...   // AAB, ABA, BAA
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <span>
#include <stdexcept>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "solvers/combinatorics/binomial.hpp"
#include "solvers/combinatorics/tail_table.hpp"

namespace playout {

/// A range whose elements are `std::span<const T>`, each valid until its iterator next moves. An
/// iterator allocates when it is made, and never on a step. It can be moved but not copied.
///
/// `count`, `rank`, `unrank` and `from` throw `std::overflow_error` when there are 2^64
/// permutations or more. Walking and skipping have no such limit.
template <std::totally_ordered T>
class Permutations {
 public:
  class Iterator;

  template <typename Values>
    requires std::convertible_to<std::iter_value_t<typename Values::const_iterator>, T>
  explicit Permutations(const Values& values) : sorted_(values.begin(), values.end()) {
    std::ranges::sort(sorted_);
  }
  Permutations(std::initializer_list<T> values) : Permutations(std::vector<T>(values)) {}

  Iterator begin() const { return Iterator(sorted_); }
  std::default_sentinel_t end() const { return {}; }

  /// An iterator that starts at the permutation numbered `rank`.
  Iterator from(std::uint64_t rank) const { return Iterator(unrank(rank)); }

  std::uint64_t count() const {
    std::uint64_t orders = 1;
    std::size_t repeats = 0;
    for (std::size_t i = 0; i < sorted_.size(); ++i) {
      repeats = i > 0 && sorted_[i - 1] == sorted_[i] ? repeats + 1 : 1;
      orders = scale_exactly(orders, i + 1, repeats);
    }
    return orders;
  }

  /// The number of permutations that come before this one.
  std::uint64_t rank(std::span<const T> permutation) const {
    if (!std::ranges::is_permutation(permutation, sorted_)) {
      throw std::invalid_argument("not a permutation of these values");
    }
    std::uint64_t before = 0;
    std::uint64_t orders = count();
    for (auto rest = permutation; !rest.empty(); rest = rest.subspan(1)) {
      const auto smaller = std::ranges::count_if(rest, [&](const T& v) { return v < rest[0]; });
      before += scale_exactly(orders, smaller, rest.size());
      orders = scale_exactly(orders, std::ranges::count(rest, rest[0]), rest.size());
    }
    return before;
  }

  std::vector<T> unrank(std::uint64_t rank) const {
    std::uint64_t orders = count();
    if (rank >= orders) throw std::out_of_range("no permutation has this rank");
    std::vector<T> values = sorted_;
    for (auto place = values.begin(); place != values.end(); ++place) {
      for (auto choice = place;;) {
        const auto next_choice = std::upper_bound(choice, values.end(), *choice);
        const std::uint64_t with_choice =
            scale_exactly(orders, next_choice - choice, values.end() - place);
        if (rank < with_choice) {
          std::rotate(place, choice, choice + 1);
          orders = with_choice;
          break;
        }
        rank -= with_choice;
        choice = next_choice;
      }
    }
    return values;
  }

 private:
  struct State;
  static constexpr bool kIsByte = sizeof(T) == 1 && (std::is_integral_v<T> || std::is_enum_v<T>);

  std::vector<T> sorted_;
};

template <typename Values>
Permutations(const Values&) -> Permutations<typename Values::value_type>;

template <std::totally_ordered T>
class Permutations<T>::Iterator {
 public:
  using value_type = std::span<const T>;
  using difference_type = std::ptrdiff_t;

  std::span<const T> operator*() const { return {current_, size_}; }
  bool operator==(std::default_sentinel_t /*end*/) const { return state_->is_done; }

  Iterator& operator++() {
    if constexpr (kIsByte) {
      if (current_ != last_) [[likely]] {
        current_ += detail::kRowSize;
        return *this;
      }
      if (size_ <= detail::kRowSize) {
        std::tie(current_, last_) = state_->step_from(current_);
        return *this;
      }
    }
    state_->step();
    return *this;
  }
  void operator++(int) { ++*this; }

  /// Moves past every permutation that shares this one's first `length` values. Returns how many
  /// leading values stayed as they were, so that a search can keep what it knows about them.
  std::size_t skip_prefix(std::size_t length) {
    std::vector<T>& values = state_->values;
    if (current_ != values.data()) std::copy_n(current_, size_, values.begin());
    current_ = last_ = values.data();
    length = std::min(length, size_);
    const auto rest = values.begin() + length;
    if (!std::is_sorted(rest, values.end())) std::sort(rest, values.end());
    return state_->raise_prefix(length);
  }

 private:
  friend class Permutations;

  explicit Iterator(std::vector<T> values)
      : state_(std::make_unique<State>(std::move(values))),
        size_(state_->values.size()),
        current_(state_->values.data()),
        last_(current_) {}

  // What a common step needs is kept apart from the state, so that it can stay in registers.
  std::unique_ptr<State> state_;
  std::size_t size_;
  const T* current_;  ///< The state's values, or else one of its rows.
  const T* last_;
};

template <std::totally_ordered T>
struct Permutations<T>::State {
  // The rows are left unset: they are written before they are read, and many walks need none.
  explicit State(std::vector<T> first) : values(std::move(first)) {}

  void step() { is_done = !std::next_permutation(values.begin(), values.end()); }

  /// The permutation after `current`, and the last one that lies ready in the rows after it. The
  /// values must fit in a row.
  [[gnu::noinline]] std::pair<const T*, const T*> step_from(const T* current) {
    const std::size_t size = values.size();
    if (current != values.data()) std::copy_n(current, size, values.begin());
    const bool ends_tail = size > detail::kTailSize &&
                           std::is_sorted(values.rbegin(), values.rbegin() + detail::kTailSize);
    step();
    if (!ends_tail || is_done) return {values.data(), values.data()};

    const std::size_t start = detail::kRowSize - size;
    detail::ByteRow row{};
    std::memcpy(row.data() + start, values.data(), size);
    const std::size_t orders = detail::write_tail_orders(row, rows.data());
    return {&rows[start], &rows[start + (orders - 1) * detail::kRowSize]};
  }

  /// Moves on to the next prefix of this length, and returns the first position that changed. The
  /// values after the prefix must be sorted, and stay so.
  std::size_t raise_prefix(std::size_t length) {
    while (length-- > 0) {
      auto place = values.begin() + length;
      if (*place < values.back()) {
        auto larger = place + 1;
        while (!(*place < *larger)) ++larger;
        std::iter_swap(place, larger);
        return length;
      }
      for (; place + 1 != values.end(); ++place) std::iter_swap(place, place + 1);
    }
    is_done = true;
    return 0;
  }

  std::vector<T> values;
  bool is_done = false;
  alignas(detail::kRowSize)
      std::array<T, kIsByte ? detail::kMostTailOrders * detail::kRowSize : 0> rows;
};

}  // namespace playout
