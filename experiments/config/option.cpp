#include "experiments/config/option.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/input_error.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"

namespace playout {
namespace {

OptionType pathless_type(OptionType::Syntax syntax, std::string placeholder,
                         std::function<std::string(std::string_view)> canonical) {
  return {syntax, std::move(placeholder),
          [canonical = std::move(canonical)](std::string_view text, const ParseContext&) {
            return Value{canonical(text)};
          }};
}

OptionType short_list_type(OptionType::Syntax syntax, std::string placeholder,
                           std::function<std::string(std::string_view)> canonical) {
  OptionType type = pathless_type(syntax, std::move(placeholder), std::move(canonical));
  type.has_short_lists = true;
  return type;
}

/// The absolute path, or `-` for a standard stream.
Value parse_path(std::string_view text, const ParseContext& context) {
  if (text.empty()) throw InputError("the path is empty");
  return {text == "-" ? "-" : context.absolute_path(text)};
}

}  // namespace

OptionType count_type(std::uint64_t least, std::uint64_t most) {
  return short_list_type(OptionType::Syntax::kCount, "N", [=](std::string_view text) {
    return std::to_string(parse_count(text, least, most));
  });
}

OptionType number_type(double above, double below) {
  return short_list_type(OptionType::Syntax::kNumber, "X", [=](std::string_view text) {
    const double number = parse_number(text);
    if (number <= above || number >= below) {
      throw InputError(fmt::format("{} is out of range; expected a number above {} and below {}",
                                   quote(text), above, below));
    }
    return fmt::format("{}", number);
  });
}

OptionType choice_type(std::vector<std::string> words) {
  std::string placeholder = join(words, "|");
  return word_type(std::move(placeholder), [words = std::move(words)](std::string_view text) {
    const auto word = std::ranges::find(words, lower_case(trim(text)), lower_case);
    if (word != words.end()) return *word;
    throw InputError(fmt::format("{} is not a choice; {}", quote(text), suggest(text, words)));
  });
}

OptionType switch_type() {
  return short_list_type(OptionType::Syntax::kSwitch, "", [](std::string_view text) -> std::string {
    const std::string word = lower_case(trim(text));
    if (word == "true" || word == "yes") return "true";
    if (word == "false" || word == "no") return "false";
    throw InputError(quote(text) + " is neither true nor false");
  });
}

OptionType text_type(std::string placeholder,
                     std::function<std::string(std::string_view)> canonical) {
  return pathless_type(OptionType::Syntax::kText, std::move(placeholder), std::move(canonical));
}

OptionType word_type(std::string placeholder,
                     std::function<std::string(std::string_view)> canonical) {
  return short_list_type(OptionType::Syntax::kText, std::move(placeholder), std::move(canonical));
}

OptionType output_path_type() { return {.placeholder = "PATH", .parse = parse_path}; }

OptionType path_type() {
  return {.placeholder = "PATH", .parse = [](std::string_view text, const ParseContext& context) {
            const std::string path = parse_path(text, context).text;
            return Value{.text = path, .contents = {context.content_of(path)}};
          }};
}

OptionType program_type() {
  return {.placeholder = "PROGRAM",
          .parse = [](std::string_view text, const ParseContext& context) {
            const bool is_name = !text.empty() && text.find('/') == std::string_view::npos;
            return is_name ? Value{std::string(text)} : parse_path(text, context);
          }};
}

OptionType list_type(OptionType item) {
  item.placeholder += ",...";
  item.split = [](std::string_view text, const ParseContext&) { return words_of(text, ","); };
  return item;
}

OptionType pieces_type(OptionType piece) {
  piece.split = [](std::string_view text, const ParseContext&) {
    return std::vector{std::string(text)};
  };
  return piece;
}

std::vector<std::string> split_assignments(std::string_view text, const ParseContext& /*context*/) {
  std::vector<std::string> items;
  for (const std::string& piece : split(text, ",")) {
    if (items.empty() || piece.find('=') != std::string::npos) {
      items.push_back(piece);
    } else {
      items.back() += "," + piece;
    }
  }
  return items;
}

std::string flag_for(std::string_view key) {
  return (key.size() == 1 ? "-" : "--") + replace_all(key, "_", "-");
}

}  // namespace playout
