#include "experiments/input/format.hpp"

#include <algorithm>
#include <array>
#include <functional>

#include <fmt/core.h>

#include "base/input_error.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"

namespace playout::input {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kLongestHeading = 100;

/// What all spellings of a heading have in common: `gear` for `Number of Gears (green)`.
std::string key_of(std::string_view heading) {
  constexpr std::array kFillers = {"number"sv, "num"sv, "no"sv, "n"sv, "of"sv, "count"sv, "qty"sv};
  std::string text = lower_case(heading);
  const std::size_t note = text.find_first_of("([");
  const std::size_t note_end = text.find_first_of(")]", note);
  if (note_end != std::string::npos) text.erase(note, note_end + 1 - note);
  for (const std::string_view space : {"\u00A0"sv, "\u200B"sv, "\u2019"sv, "\uFEFF"sv}) {
    text = replace_all(text, space, " ");
  }
  std::string key;
  // Other punctuation stays, or a row that is split at the wrong separator could match a name.
  std::vector<std::string> words = split(text, " _-.:#*'?\n");
  for (std::string& word : words) {
    // A wrong encoding garbles the apostrophe in `Scientists’ Guild`.
    if (word.starts_with("scientist") && &word != &words.back())
      std::erase_if(word, std::not_fn(is_ascii));
    if (!contains(kFillers, word)) key += word;
  }
  if (key.ends_with("sses")) key.resize(key.size() - 2);
  if (key.ends_with('s') && !key.ends_with("ss")) key.pop_back();
  return key;
}

/// The part of `key` to compare with the names of `field`. A numbered field's key must end in a
/// number, which is left out.
std::string stem_of(const std::string& key, const Field& field) {
  if (field.kind != Field::Kind::kNumbered) return key;
  const std::size_t length = key.find_last_not_of("0123456789") + 1;
  return length == key.size() ? "" : key.substr(0, length);
}

}  // namespace

void Format::refuse_typo(std::string_view heading, int field) const {
  const auto& [name, kind, other_names, refuses_typos] = fields[field];
  const std::string key = stem_of(key_of(heading.substr(0, kLongestHeading)), fields[field]);
  // A name of fewer than four letters is part of too many headings.
  const auto is_part = [&](const std::string& word) {
    return word.size() >= 4 && key.find(key_of(word)) != std::string::npos;
  };
  const bool is_longer =
      is_part(name) || (kind == Field::Kind::kCount && std::ranges::any_of(other_names, is_part));
  const bool is_misspelt = key.size() + 2 >= key_of(name).size() && key.starts_with(name.front()) &&
                           nearest_word(key, {key_of(name)});
  if ((is_longer || is_misspelt) && !given_columns.contains(lower_case(heading))) {
    throw InputError(fmt::format(R"(column {}: did you mean "{}"? If so, add {}; if not, add {})",
                                 quote(heading), name, column_flag(heading, name),
                                 column_flag(heading, "none")));
  }
}

int Format::field_named(std::string_view heading) const {
  if (const auto given = given_columns.find(lower_case(heading)); given != given_columns.end()) {
    return given->second;
  }
  if (heading.size() > kLongestHeading) return kNoField;
  const std::string key = key_of(heading);
  const auto found = std::ranges::find_if(fields, [&](const Field& field) {
    const auto matches = [stem = stem_of(key, field)](const std::string& name) {
      return stem.starts_with(name.front()) && key_of(name) == stem;
    };
    return matches(field.name) || std::ranges::any_of(field.other_names, matches);
  });
  return found == fields.end() ? kNoField : static_cast<int>(found - fields.begin());
}

std::optional<std::string> Format::item_error(std::string_view line) const try {
  check_item(line);
  return std::nullopt;
} catch (const InputError& error) {
  return error.what();
}

std::string column_flag(std::string_view heading, std::string_view name) {
  const bool is_plain = lower_case(heading).find_first_not_of(
                            "abcdefghijklmnopqrstuvwxyz0123456789_ ") == std::string::npos;
  const std::string value = fmt::format("{}={}", is_plain ? heading : "HEADING", name);
  return value.find(' ') == std::string::npos ? "--column " + value : "--column '" + value + "'";
}

}  // namespace playout::input
