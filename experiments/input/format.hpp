// The fields that a study reads from a table, and the headings that name them.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace playout::input {

inline constexpr int kNoField = -1;

/// A value that a study reads from each row.
struct Field {
  enum class Kind {
    kCount,
    /// Yes, no, or a small count, in any number of columns. A heading such as `Guild`
    /// has other meanings too, so a column with other values is not read.
    kExtraCount,
    kText,      ///< A column that holds only numbers, such as `Hand` 1, 2, 3, is not read.
    kCards,     ///< Like kText. In the last column, it may hold the separator without quotes.
    kNumbered,  ///< Cards in any number of columns: `Card 1`, `Card 2`.
  };

  std::string name;  ///< In lower case, like the other names.
  Kind kind = Kind::kCount;
  std::vector<std::string> other_names;
  /// Set for an optional field, whose misspelt column would otherwise be ignored.
  bool refuses_typos = false;

  bool may_repeat() const { return kind == Kind::kExtraCount || kind == Kind::kNumbered; }
};

struct Format {
  /// A file with no header is a list. Each line is one item, which gives the first field.
  std::vector<Field> fields;
  /// A header names at least one of these fields.
  std::vector<int> main_fields;
  /// Throws InputError unless `line` is such an item, such as a hand or a deal.
  std::function<void(std::string_view line)> check_item;
  /// A header to show in messages.
  std::string example_header;
  /// From `--header-line`. 0 means that the file is a list.
  std::optional<std::uint64_t> header_line;
  /// From `--column`: the field, or kNoField, of each heading in lower case.
  std::map<std::string, int> given_columns;

  /// The index of the field that `heading` names, or kNoField. Case, punctuation, plurals, notes in
  /// brackets and words like "number of" make no difference.
  int field_named(std::string_view heading) const;
  /// Throws InputError if `heading` may be a misspelling or a longer form of a field's name.
  void refuse_typo(std::string_view heading, int field) const;
  bool is(int field, Field::Kind kind) const {
    return field != kNoField && fields[field].kind == kind;
  }
  bool holds_cards(int field) const {
    return is(field, Field::Kind::kCards) || is(field, Field::Kind::kNumbered);
  }
  /// The message with which `check_item` refuses `line`, if it does.
  std::optional<std::string> item_error(std::string_view line) const;
  bool is_item(std::string_view line) const { return !item_error(line); }
};

/// `--column HEADING=NAME` for a message, in a form that is safe to paste into a shell.
std::string column_flag(std::string_view heading, std::string_view name);

}  // namespace playout::input
