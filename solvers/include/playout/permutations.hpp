// The distinct permutations of a multiset, in lexicographic order. It needs no library.
//
//   for (std::span<const char> word : Permutations("AAB")) ...   // AAB, ABA, BAA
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
#include <optional>
#include <ranges>
#include <span>
#include <stdexcept>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <valarray>
#include <vector>

#include "detail/counting.hpp"
#include "detail/tail_table.hpp"

namespace playout::inline v1 {

/// A range whose elements are `std::span<const T>`, each valid until its iterator next moves. An
/// iterator allocates when it is made, and never on a step. It can be moved but not copied.
template <std::totally_ordered T>
class Permutations {
  template <class Values>
  static constexpr bool kCanTake = std::convertible_to<std::ranges::range_reference_t<Values>, T>;

 public:
  class Iterator;

  /// With a `length`, each permutation has only that many of the values. If there are fewer values
  /// than that, the range is empty. The NUL at the end of a string literal is ignored.
  template <std::ranges::input_range Values>
    requires kCanTake<Values>
  explicit Permutations(Values&& values, std::optional<std::size_t> length = std::nullopt)
      : sorted_(copy_of(values)), length_(length.value_or(sorted_.size())) {
    std::sort(sorted_.begin(), sorted_.end());
  }
  Permutations(std::initializer_list<T> values, std::optional<std::size_t> length = std::nullopt)
      : Permutations(std::span(values.begin(), values.size()), length) {}

  Iterator begin() const { return Iterator(sorted_, length_, is_mostly_one_value()); }
  std::default_sentinel_t end() const { return {}; }

  /// Throws std::overflow_error if there are 2^64 permutations or more.
  std::uint64_t count() const {
    if (length_ > sorted_.size()) return 0;
    return checked(permuting::sequences(Stock(sorted_).copies, length_), "the count");
  }

  /// The number of permutations that come before this one. Throws std::invalid_argument if it is
  /// not in the range, and std::overflow_error if the result does not fit in 64 bits.
  template <std::ranges::input_range Values = std::initializer_list<T>>
    requires kCanTake<Values>
  std::uint64_t rank(Values&& permutation) const {
    const std::vector<T> values = copy_of(permutation);
    if (values.size() != length_ || length_ > sorted_.size()) refuse_permutation();
    Stock stock(sorted_);
    permuting::Count before;
    for (std::size_t place = 0; place < length_; ++place) {
      std::size_t kind = 0;
      for (; kind < stock.kinds.size() && stock.kinds[kind] < values[place]; ++kind) {
        if (!before.is_huge) before = before + stock.starting_with(kind, length_ - place);
      }
      const bool is_left =
          kind < stock.kinds.size() && stock.kinds[kind] == values[place] && stock.copies[kind] > 0;
      if (!is_left) refuse_permutation();
      --stock.copies[kind];
    }
    return checked(before, "the rank");
  }

  /// The permutation numbered `rank`, from 0. Throws std::out_of_range if there is none.
  std::vector<T> unrank(std::uint64_t rank) const {
    std::vector<T> values = all_values_at(rank);
    values.erase(values.begin() + static_cast<std::ptrdiff_t>(length_), values.end());
    return values;
  }

  /// An iterator that starts at that permutation.
  Iterator from(std::uint64_t rank) const {
    return Iterator(all_values_at(rank), length_, is_mostly_one_value());
  }

 private:
  struct State;
  static constexpr bool kIsByte = sizeof(T) == 1 && (std::is_integral_v<T> || std::is_enum_v<T>);

  /// The different values, and how many of each are not placed yet.
  struct Stock {
    explicit Stock(const std::vector<T>& sorted) {
      for (const T& value : sorted) {
        if (kinds.empty() || kinds.back() < value) {
          kinds.push_back(value);
          copies.push_back(0);
        }
        ++copies.back();
      }
    }

    permuting::Count starting_with(std::size_t kind, std::size_t length) {
      if (copies[kind] == 0) return {};
      --copies[kind];
      const permuting::Count ways = permuting::sequences(copies, length - 1);
      ++copies[kind];
      return ways;
    }

    std::vector<T> kinds;
    std::vector<std::size_t> copies;
  };

  template <class Values>
  static std::vector<T> copy_of(Values& values) {
    std::vector<T> copy;
    if constexpr (std::ranges::sized_range<Values&>) copy.reserve(std::ranges::size(values));
    for (auto&& value : values) copy.push_back(std::forward<decltype(value)>(value));
    if constexpr (std::is_array_v<Values> && std::same_as<T, char>) {
      if (copy.back() == '\0') copy.pop_back();
    }
    return copy;
  }

  /// If one value fills more than half of the sorted values, it is the middle one.
  bool is_mostly_one_value() const {
    if (sorted_.empty()) return false;
    const auto [first, last] =
        std::equal_range(sorted_.begin(), sorted_.end(), sorted_[sorted_.size() / 2]);
    return 2 * static_cast<std::size_t>(last - first) > sorted_.size();
  }

  static std::uint64_t checked(permuting::Count count, const std::string& what) {
    if (count.is_huge) throw std::overflow_error(what + " does not fit in 64 bits");
    return count.value;
  }

  [[noreturn]] static void refuse_permutation() {
    throw std::invalid_argument("not a permutation of these values");
  }

  /// The permutation, and after it the values that it leaves out, sorted.
  std::vector<T> all_values_at(std::uint64_t rank) const {
    Stock stock(sorted_);
    const permuting::Count all =
        length_ > sorted_.size() ? permuting::Count() : permuting::sequences(stock.copies, length_);
    if (!all.is_huge && rank >= all.value) throw std::out_of_range("no permutation has this rank");
    std::vector<T> values;
    for (std::size_t kind = 0; values.size() < length_;) {
      const permuting::Count ways = stock.starting_with(kind, length_ - values.size());
      if (ways.is_huge || rank < ways.value) {
        values.push_back(stock.kinds[kind]);
        --stock.copies[std::exchange(kind, 0)];
      } else {
        rank -= ways.value;
        ++kind;
      }
    }
    for (std::size_t kind = 0; kind < stock.kinds.size(); ++kind) {
      values.insert(values.end(), stock.copies[kind], stock.kinds[kind]);
    }
    return values;
  }

  std::vector<T> sorted_;
  std::size_t length_;
};

template <std::ranges::input_range Values>
Permutations(Values&&, std::optional<std::size_t> = {})
    -> Permutations<std::ranges::range_value_t<Values>>;

template <std::totally_ordered T>
class Permutations<T>::Iterator {
 public:
  using value_type = std::span<const T>;
  using difference_type = std::ptrdiff_t;

  std::span<const T> operator*() const { return {current_, size_}; }
  bool operator==(std::default_sentinel_t /*end*/) const { return is_done_; }

  Iterator& operator++() {
    if constexpr (kIsByte) {
      if (current_ != last_) [[likely]] {
        current_ += permuting::kRowSize;
        return *this;
      }
      if (state_->uses_rows) {
        std::tie(current_, last_) = state_->step_from(current_);
        is_done_ = current_ == nullptr;
        return *this;
      }
    }
    is_done_ = !state_->step();
    return *this;
  }
  void operator++(int) { ++*this; }

  /// Moves past every permutation that shares this one's first `length` values. Returns how many
  /// leading values stayed as they were, so that a search can keep what it knows about them.
  std::size_t skip_prefix(std::size_t length) {
    const std::span<T> values = state_->values;
    if (current_ != values.data()) std::copy_n(current_, size_, values.begin());
    length = std::min(length, size_);
    const auto rest = values.begin() + length;
    if (!std::is_sorted(rest, values.end())) std::sort(rest, values.end());
    const std::optional<std::size_t> kept = state_->raise_prefix(length);
    state_->last_run = 0;
    current_ = last_ = values.data();
    is_done_ = is_done_ || !kept;
    return kept.value_or(0);
  }

 private:
  friend class Permutations;

  Iterator(const std::vector<T>& values, std::size_t length, bool has_long_runs)
      : state_(std::make_unique<State>(values, length, has_long_runs)),
        size_(length),
        current_(state_->values.data()),
        last_(current_),
        is_done_(length > values.size()) {}

  // What a common step needs is kept apart from the state, so that it can stay in registers.
  std::unique_ptr<State> state_;
  std::size_t size_;
  const T* current_;  ///< Points to the state's values, or into one of its rows.
  const T* last_;
  bool is_done_;
};

template <std::totally_ordered T>
struct Permutations<T>::State {
  // The rows are left unset: they are written before they are read, and many walks need none.
  State(const std::vector<T>& first, std::size_t shown, bool has_long_runs)
      : storage(store(first)),
        values(first.empty() ? nullptr : &storage[0], first.size()),
        prefix(shown),
        uses_rows(prefix == values.size() && kIsByte && prefix > permuting::kTailSize &&
                  prefix <= permuting::kRowSize && !has_long_runs),
        follows_run(has_long_runs) {}

  /// A span can't point into a std::vector<bool>, which packs its values into bits.
  using Storage = std::conditional_t<std::same_as<T, bool>, std::valarray<bool>, std::vector<T>>;
  static Storage store(const std::vector<T>& first) {
    if constexpr (std::same_as<T, bool>) {
      Storage truths(first.size());
      std::copy(first.begin(), first.end(), std::begin(truths));
      return truths;
    } else {
      return first;
    }
  }

  /// Returns false after the last permutation.
  bool step() {
    if (prefix < values.size()) return raise_prefix(prefix).has_value();
    return follows_run ? step_along_run() : std::next_permutation(values.begin(), values.end());
  }

  /// For words that are mostly one value. Most steps then move a different value by one place,
  /// next to the run of equal values at the end, so they don't need to scan that run.
  bool step_along_run() {
    T* const word = values.data();
    const std::size_t size = values.size();
    std::size_t run = last_run;
    if (run > 0 && word[run - 1] < word[run]) {
      std::iter_swap(word + run - 1, word + run);
      run = std::min(run + 1, size - 1);
    } else if (run > 1 && word[run - 2] == word[run]) {
      std::iter_swap(word + run - 2, word + run - 1);
      last_run = run - 1;
      return true;
    } else {
      if (!std::next_permutation(word, word + size)) return false;
      run = size - 1;
    }
    while (run > 0 && word[run - 1] == word[run]) --run;
    last_run = run;
    return true;
  }

  /// Returns the permutation after `current`, and the last permutation that is already written in
  /// the rows. Both are null if `current` is the last of all.
  [[gnu::noinline]] std::pair<const T*, const T*> step_from(const T* current) {
    const std::size_t size = values.size();
    const std::size_t start = permuting::kRowSize - size;
    // If `current` is in the rows, it is the last row, so its tail is in descending order.
    const bool is_in_rows = current != values.data();
    if (is_in_rows) {
      std::memcpy(row.data(), current - start, permuting::kRowSize);
    } else if (std::is_sorted(values.rbegin(), values.rbegin() + permuting::kTailSize)) {
      std::memcpy(row.data() + start, current, size);
    } else {
      std::next_permutation(values.begin(), values.end());
      return {values.data(), values.data()};
    }
    if (!std::next_permutation(row.begin() + start, row.end())) return {};
    const std::size_t orders = permuting::write_tail_orders(row.data(), size, rows.data());
    return {&rows[start], &rows[start + (orders - 1) * permuting::kRowSize]};
  }

  /// Moves on to the next prefix of this length, if there is one, and returns the first position
  /// that changed. The values after the prefix must be sorted, and stay so.
  std::optional<std::size_t> raise_prefix(std::size_t length) {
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
    return std::nullopt;
  }

  Storage storage;
  std::span<T> values;
  /// How many of the values a permutation shows. Any that follow are sorted.
  std::size_t prefix;
  bool uses_rows;
  bool follows_run;
  /// Where the run of equal values at the end starts, or 0 if that is not known.
  std::size_t last_run = 0;
  std::array<T, kIsByte ? permuting::kRowSize : 0> row{};
  alignas(permuting::kShuffled)
      std::array<T, kIsByte ? permuting::kMostTailOrders * permuting::kRowSize : 0> rows;
};

}  // namespace playout::inline v1
