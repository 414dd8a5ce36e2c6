#include "experiments/input/format.hpp"

#include <algorithm>
#include <array>

#include "base/input_error.hpp"
#include "base/text.hpp"

namespace playout::input {
namespace {

using namespace std::string_view_literals;

/// Lower case, with a space in place of all that sets words apart, and without bracketed notes.
std::string plain_words(std::string_view heading) {
  std::string text = lower_case(heading);
  const std::size_t note = text.find_first_of("([");
  const std::size_t note_end = text.find_first_of(")]", note);
  if (note_end != std::string::npos) text.erase(note, note_end + 1 - note);
  for (const std::string_view space : {"\u00A0"sv, "\u200B"sv, "\u2019"sv, "\uFEFF"sv}) {
    text = replace_all(text, space, " ");
  }
  // Other punctuation stays, or a whole row would pass for one heading under a wrong separator.
  std::ranges::replace_if(
      text, [](char c) { return "_-.:#*'?\n"sv.find(c) != std::string_view::npos; }, ' ');
  return text;
}

/// What spellings of one heading have in common.
std::string key_of(std::string_view heading) {
  constexpr std::array kFillers = {"number"sv, "num"sv, "no"sv, "n"sv, "of"sv, "count"sv, "qty"sv};
  std::string key;
  for (const std::string& word : split(plain_words(heading), " ")) {
    if (std::ranges::find(kFillers, word) == kFillers.end()) key += word;
  }
  if (key.ends_with("sses")) key.resize(key.size() - 2);
  if (key.ends_with('s') && !key.ends_with("ss")) key.pop_back();
  return key;
}

/// `key` without the number at its end; empty if it has none.
std::string numbered_stem(const std::string& key) {
  const std::size_t length = key.find_last_not_of("0123456789") + 1;
  return length == key.size() ? "" : key.substr(0, length);
}

constexpr std::size_t kLongestHeading = 100;
/// A shorter name, such as an initial, is part of too many headings.
constexpr std::size_t kShortestPart = 4;

}  // namespace

std::optional<std::string> Format::why_no_item(std::string_view line) const {
  try {
    check_item(line);
    return std::nullopt;
  } catch (const InputError& error) {
    return error.what();
  }
}

int field_named(const Format& format, std::string_view heading) {
  if (heading.empty() || heading.size() > kLongestHeading) return kNoField;
  const std::string key = key_of(heading);
  for (std::size_t i = 0; i < format.fields.size(); ++i) {
    const Field& field = format.fields[i];
    const std::string wanted = field.kind == Field::Kind::kNumbered ? numbered_stem(key) : key;
    const auto matches = [&](const std::string& name) {
      return wanted.starts_with(name.front()) && key_of(name) == wanted;
    };
    if (matches(field.name) || std::ranges::any_of(field.other_names, matches)) {
      return static_cast<int>(i);
    }
  }
  return kNoField;
}

bool resembles(const Field& field, std::string_view heading) {
  const std::string name = key_of(field.name);
  std::string key = key_of(heading.substr(0, kLongestHeading));
  if (field.kind == Field::Kind::kNumbered) key = numbered_stem(key);
  const auto is_part = [&](const std::string& other) {
    return other.size() >= kShortestPart && key.find(key_of(other)) != std::string::npos;
  };
  if (is_part(field.name)) return true;
  if (field.kind == Field::Kind::kCount && std::ranges::any_of(field.other_names, is_part)) {
    return true;
  }
  if (key.size() + 2 < name.size()) return false;
  return key.starts_with(name.front()) && nearest_word(key, {name}).has_value();
}

}  // namespace playout::input
