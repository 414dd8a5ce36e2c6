// The types that a game's members receive. These headers are compiled with every user's game, so
// they include as little as possible.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <initializer_list>
#include <new>
#include <stdexcept>
#include <string>

namespace playout::game::inline v1 {

/// Not part of the interface.
namespace detail {

/// A list of plain values. It compiles faster than std::vector, and can stay in registers.
template <class Item>
class List {
 public:
  List() = default;
  List(const List&) = delete;
  List& operator=(const List&) = delete;
  ~List() { std::free(items_); }

  void add(Item item) {
    if (size_ == capacity_) [[unlikely]] {
      items_ = resized(items_, 2 * capacity_ + kFirstCapacity);
      capacity_ = 2 * capacity_ + kFirstCapacity;
    }
    items_[size_++] = item;
  }
  void clear() { size_ = 0; }

  std::size_t size() const { return size_; }
  Item& operator[](std::size_t index) const { return items_[index]; }
  Item* begin() const { return items_; }
  Item* end() const { return items_ + size_; }

 private:
  static constexpr std::size_t kFirstCapacity = 64;

  [[gnu::noinline]] static Item* resized(Item* items, std::size_t capacity) {
    void* const larger = std::realloc(items, capacity * sizeof(Item));
    if (larger == nullptr) throw std::bad_alloc();
    return static_cast<Item*>(larger);
  }

  Item* items_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

/// The interface through which Setup and Parameters get their values from playout.
struct Values {
  enum class Type { kNumber, kWhole, kFlag };

  virtual double number(const char* name, Type type, double default_value) = 0;
  virtual const char* choice(const char* name, const char* const* words, std::size_t count) = 0;
  virtual int players(int least, int most) = 0;

 protected:
  ~Values() = default;
};

}  // namespace detail

/// The legal moves. A move is any `int`, and there may be any number of them.
class Moves {
 public:
  void add(int move) { moves_.add(move); }
  void clear() { moves_.clear(); }

  int size() const { return static_cast<int>(moves_.size()); }
  bool empty() const { return moves_.size() == 0; }
  int operator[](int index) const { return moves_[static_cast<std::size_t>(index)]; }
  const int* begin() const { return moves_.begin(); }
  const int* end() const { return moves_.end(); }

 private:
  detail::List<int> moves_;
};

/// A random stream: wyrand (Wang Yi, 2019). Its results are the same on every machine
/// and in every release. It can't be copied, since a copy would repeat its draws.
class Luck {
 public:
  explicit Luck(std::uint64_t seed = 0) : state_(seed) {}
  Luck(const Luck&) = delete;
  Luck& operator=(const Luck&) = delete;
  Luck(Luck&&) = default;
  Luck& operator=(Luck&&) = default;
  ~Luck() = default;

  /// A whole number from 0 to `bound - 1`, each equally likely (Lemire, 2019).
  int below(int bound) {
    if (bound <= 0) refuse_bound();
    const auto range = static_cast<std::uint32_t>(bound);
    for (;;) {
      const std::uint64_t product = (bits() >> 32) * range;
      const auto fraction = static_cast<std::uint32_t>(product);
      if (fraction >= range || fraction >= (0U - range) % range) [[likely]]
        return static_cast<int>(product >> 32);
    }
  }

  /// At least 0, and less than 1.
  double uniform() { return static_cast<double>(bits() >> 11) * 0x1p-53; }

  /// Puts an array, a vector or the like in a random order.
  template <class Items>
  void shuffle(Items&& items) {
    const auto first = std::begin(items);
    for (auto left = static_cast<int>(std::end(items) - first); left > 1; --left) {
      using std::swap;
      swap(first[left - 1], first[below(left)]);
    }
  }

  /// 64 random bits.
  std::uint64_t bits() {
    __extension__ using Wide = unsigned __int128;
    state_ += 0xA076'1D64'78BD'642F;
    const Wide product = Wide{state_} * (state_ ^ 0xE703'7ED1'A0B4'28DB);
    return static_cast<std::uint64_t>(product >> 64) ^ static_cast<std::uint64_t>(product);
  }

 private:
  [[noreturn, gnu::cold, gnu::noinline]] static void refuse_bound() {
    throw std::invalid_argument("luck.below needs a bound of at least 1");
  }

  std::uint64_t state_;
};

/// A strategy's parameters, as in `hold:at=25`. Each call declares one parameter and returns its
/// value. Call these functions only in a constructor.
class Parameters {
 public:
  explicit Parameters(detail::Values& values) : values_(&values) {}
  Parameters(const Parameters&) = delete;
  Parameters& operator=(const Parameters&) = delete;
  ~Parameters() = default;

  int whole(const char* name, int default_value) {
    return static_cast<int>(values_->number(name, detail::Values::Type::kWhole, default_value));
  }
  double number(const char* name, double default_value) {
    return values_->number(name, detail::Values::Type::kNumber, default_value);
  }
  bool flag(const char* name, bool default_value = false) {
    return values_->number(name, detail::Values::Type::kFlag, default_value ? 1 : 0) != 0;
  }
  /// Returns one of the `words`. The first word is the default.
  std::string choice(const char* name, std::initializer_list<const char*> words) {
    return values_->choice(name, words.begin(), words.size());
  }

 protected:
  detail::Values& values() const { return *values_; }

 private:
  detail::Values* values_;
};

/// A game's rules, as in `--rule goal=50`. Declare them in the same way as parameters.
class Setup : public Parameters {
 public:
  using Parameters::Parameters;

  /// Returns the number of seats: the value of `--players`, or by default `least`. Both bounds must
  /// be from 1 to 8. Every game must call this.
  int players(int least, int most) { return values().players(least, most); }
};

/// Collects extra numbers about a finished game, which `playout game profile` reports.
class Measures {
 public:
  virtual void add(const char* name, double value) = 0;
  void add(const std::string& name, double value) { add(name.c_str(), value); }

 protected:
  ~Measures() = default;
};

}  // namespace playout::game::inline v1
