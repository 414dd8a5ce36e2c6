// The distinct permutations of a multiset, in lexicographic order.
//
//   for (std::span<const char> word : Permutations(std::string("AAB"))) ...   // AAB, ABA, BAA
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <span>
#include <stdexcept>
#include <type_traits>
#include <utility>
#include <vector>

#include "solvers/combinatorics/binomial.hpp"

namespace playout {
namespace detail {

/// Nearly every step moves only the last few values, and how it moves them depends only on which
/// of them are equal. Those steps are read from a table, which spares their unpredictable branches.
inline constexpr std::size_t kTailSize = 6;

/// For each position of the tail, the position in the sorted tail that its value comes from.
using TailOrder = std::array<std::uint8_t, kTailSize>;

/// Every later order of a sorted tail. Bit `i` of `rises` says that value `i + 1` exceeds value
/// `i`.
inline std::span<const TailOrder> tail_orders(unsigned rises) {
  static const auto tables = [] {
    std::array<std::vector<TailOrder>, 1U << (kTailSize - 1)> all;
    for (unsigned pattern = 0; pattern < all.size(); ++pattern) {
      TailOrder order{};
      for (std::size_t i = 1; i < kTailSize; ++i) {
        order[i] = ((pattern >> (i - 1)) & 1U) != 0 ? i : order[i - 1];
      }
      while (std::ranges::next_permutation(order).found) all[pattern].push_back(order);
    }
    return all;
  }();
  return tables[rises];
}

}  // namespace detail

/// A range whose elements are `std::span<const T>`, each valid until its iterator next moves. An
/// iterator allocates when it is made or copied, and never on a step.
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
  std::vector<T> sorted_;
};

template <typename Values>
Permutations(const Values&) -> Permutations<typename Values::value_type>;

template <std::totally_ordered T>
class Permutations<T>::Iterator {
 public:
  using value_type = std::span<const T>;
  using difference_type = std::ptrdiff_t;

  std::span<const T> operator*() const { return values_; }
  bool operator==(std::default_sentinel_t /*end*/) const { return done_; }

  Iterator& operator++() {
    if constexpr (kUsesTable) {
      if (order_ != last_order_) [[likely]] {
        arrange_tail(*order_++, std::make_index_sequence<detail::kTailSize>());
        return *this;
      }
    }
    step();
    return *this;
  }
  void operator++(int) { ++*this; }

  /// Moves past every permutation that shares this one's first `length` values. Returns how many
  /// leading values stayed as they were, so that a search can keep what it knows about them.
  std::size_t skip_prefix(std::size_t length) {
    order_ = last_order_;
    length = std::min(length, values_.size());
    const auto rest = values_.begin() + length;
    if (!std::is_sorted(rest, values_.end())) std::sort(rest, values_.end());
    return raise_prefix(length);
  }

 private:
  friend class Permutations;

  /// The table copies values, which might allocate for other types.
  static constexpr bool kUsesTable = std::is_trivial_v<T>;

  explicit Iterator(std::vector<T> values) : values_(std::move(values)) {}

  template <std::size_t... kPlace>
  void arrange_tail(const detail::TailOrder& order, std::index_sequence<kPlace...> /*places*/) {
    T* const tail = values_.data() + values_.size() - detail::kTailSize;
    ((tail[kPlace] = sorted_tail_[order[kPlace]]), ...);
  }

  /// Knuth's Algorithm L (The Art of Computer Programming, 7.2.1.2).
  void step() {
    const auto falling = std::is_sorted_until(values_.rbegin(), values_.rend()).base();
    const std::size_t moved = values_.end() - falling;
    std::reverse(falling, values_.end());
    raise_prefix(values_.size() - moved);
    if constexpr (kUsesTable) {
      if (!done_ && moved >= detail::kTailSize) look_up_tail();
    }
  }

  /// Given that the values after the first `length` are sorted, which stays so.
  std::size_t raise_prefix(std::size_t length) {
    while (length-- > 0) {
      auto place = values_.begin() + length;
      if (*place < values_.back()) {
        auto larger = place + 1;
        while (!(*place < *larger)) ++larger;
        std::iter_swap(place, larger);
        return length;
      }
      for (; place + 1 != values_.end(); ++place) std::iter_swap(place, place + 1);
    }
    done_ = true;
    return 0;
  }

  void look_up_tail() {
    std::copy(values_.end() - detail::kTailSize, values_.end(), sorted_tail_.begin());
    unsigned rises = 0;
    for (std::size_t i = 1; i < detail::kTailSize; ++i) {
      rises |= static_cast<unsigned>(sorted_tail_[i - 1] < sorted_tail_[i]) << (i - 1);
    }
    const std::span<const detail::TailOrder> orders = detail::tail_orders(rises);
    order_ = orders.data();
    last_order_ = order_ + orders.size();
  }

  std::vector<T> values_;
  std::array<T, kUsesTable ? detail::kTailSize : 0> sorted_tail_{};
  const detail::TailOrder* order_ = nullptr;
  const detail::TailOrder* last_order_ = nullptr;
  bool done_ = false;
};

}  // namespace playout
