#include "experiments/config/option.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/core.h>

#include "base/input_error.hpp"
#include "base/text.hpp"
#include "experiments/config/numbers.hpp"

namespace playout {
namespace {

Type pathless_type(Type::Syntax syntax, std::string placeholder,
                   std::function<std::string(std::string_view)> standardise) {
  return {syntax, std::move(placeholder),
          [standardise = std::move(standardise)](std::string_view text, const std::string&) {
            return standardise(text);
          }};
}

}  // namespace

Type count_type(std::uint64_t least, std::uint64_t most) {
  return pathless_type(Type::Syntax::kCount, "N", [=](std::string_view text) {
    return std::to_string(parse_count(text, least, most));
  });
}

Type number_type(double above, double below) {
  return pathless_type(Type::Syntax::kNumber, "X", [=](std::string_view text) {
    const double number = parse_number(text);
    if (number <= above || number >= below) {
      throw InputError(fmt::format("{} is out of range; expected a number above {} and below {}",
                                   quote(text), above, below));
    }
    return fmt::format("{}", number);
  });
}

Type choice_type(std::vector<std::string> words) {
  std::string placeholder = join(words, "|");
  return text_type(std::move(placeholder), [words = std::move(words)](std::string_view text) {
    const auto word = std::ranges::find(words, lower_case(trim(text)), lower_case);
    if (word != words.end()) return *word;
    throw InputError(fmt::format("{} is not a choice; {}", quote(text), suggest(text, words)));
  });
}

Type switch_type() {
  return pathless_type(Type::Syntax::kSwitch, "", [](std::string_view text) -> std::string {
    const std::string word = lower_case(trim(text));
    if (word == "true" || word == "yes") return "true";
    if (word == "false" || word == "no") return "false";
    throw InputError(quote(text) + " is neither true nor false");
  });
}

Type text_type(std::string placeholder, std::function<std::string(std::string_view)> standardise) {
  return pathless_type(Type::Syntax::kText, std::move(placeholder), std::move(standardise));
}

Type output_path_type() {
  return {.placeholder = "PATH",
          .standardise = [](std::string_view text, const std::string& folder) -> std::string {
            if (text.empty()) throw InputError("the path is empty");
            if (text == "-") return "-";
            return absolute(std::filesystem::path(folder) / text).lexically_normal();
          }};
}

Type path_type() {
  Type type = output_path_type();
  type.input_files = [](const std::string& path) { return std::vector{path}; };
  return type;
}

Type list_type(Type item) {
  item.placeholder += ",...";
  item.split = [](std::string_view text) {
    std::vector<std::string> items = split(text, ",");
    std::erase(items, "");
    return items;
  };
  return item;
}

std::string flag_for(std::string_view key) {
  std::string name(key);
  std::ranges::replace(name, '_', '-');
  return (name.size() == 1 ? "-" : "--") + name;
}

std::string standard_key(std::string_view typed) {
  std::string key = lower_case(trim(typed));
  std::ranges::replace(key, '-', '_');
  return key;
}

}  // namespace playout
