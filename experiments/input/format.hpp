// What a kind of batch file may hold, and which of those things a column's heading names.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace playout::input {

/// Something that a study reads from each row.
struct Field {
  enum class Kind {
    kCount,
    /// Up to kMostExtra in any number of columns, which add up. Its names have other meanings too,
    /// so they don't help to find the header, and a column with other values is the user's own.
    kExtraCount,
    kText,      ///< Never a bare number: a column of those is the user's own, like `Hand` 1, 2, 3.
    kCards,     ///< Text that may hold the separator without quotes, in the last column.
    kNumbered,  ///< Text in any number of columns: `Card 1`, `Card 2`.
  };

  std::string name;  ///< In lower case, like the other names.
  Kind kind = Kind::kCount;
  std::vector<std::string> other_names;
  /// Whether a heading that resembles `name` is refused, since rows would read well without it.
  bool refuses_typos = false;

  bool may_repeat() const { return kind == Kind::kExtraCount || kind == Kind::kNumbered; }
  bool holds_cards() const { return kind == Kind::kCards || kind == Kind::kNumbered; }
};

struct Format {
  /// The first is the field of a file with no header, which holds an item on each line.
  std::vector<Field> fields;
  /// Throws InputError unless `line` is such an item.
  std::function<void(std::string_view line)> check_item;
  /// A header to show in messages.
  std::string example_header;

  /// The message with which `check_item` refuses `line`, if it does.
  std::optional<std::string> why_no_item(std::string_view line) const;
};

inline constexpr int kNoField = -1;

/// The index of the field that `heading` names, or kNoField. Case, punctuation, plurals, notes in
/// brackets and words like "number of" make no difference.
int field_named(const Format& format, std::string_view heading);

/// Whether `heading` may be a misspelling or a longer form of the name of `field`.
bool resembles(const Field& field, std::string_view heading);

}  // namespace playout::input
