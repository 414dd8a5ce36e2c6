#include <algorithm>

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>

#include "base/text.hpp"
#include "experiments/cli/syntax.hpp"

namespace playout {
namespace {

namespace po = boost::program_options;

const Option& option_for(std::string_view flag, const std::vector<Option>& options) {
  std::vector<std::string> known;
  for (const Option& option : options) {
    if (contains(flags_of(option), flag)) return option;
    if (option.name != "help") known.push_back(flag_for(option.name));
  }
  throw InputError("unknown flag " + quote(flag) + "; " + suggest(flag, known));
}

/// Reads `--name`, `--name=value` and `-n=value` ahead of Boost, which refuses an empty value,
/// keeps the `=` after a letter, and knows neither letter case nor `--switch=false`.
std::vector<po::option> read_flag(std::vector<std::string>& words,
                                  const std::vector<Option>& options) {
  const std::string word = words.front();
  const std::size_t equals = word.find('=');
  const bool is_long = word.starts_with("--") && word != "--";
  const bool is_letter_with_value = word.starts_with('-') && equals == 2;
  if (!is_long && !is_letter_with_value) return {};
  const Option& option =
      option_for(flag_for(canonical_key(word.substr(0, equals).substr(is_long ? 2 : 1))), options);
  words.erase(words.begin());

  std::string value = "true";
  if (equals != std::string::npos) {
    value = word.substr(equals + 1);
  } else if (option.type.syntax != OptionType::Syntax::kSwitch) {
    if (words.empty() || words.front().starts_with("--")) {
      throw InputError(word + " needs a value: " + option.help);
    }
    value = words.front();
    words.erase(words.begin());
  }
  return {po::option(option.name, {value})};
}

std::vector<po::option> read_words(const std::vector<std::string>& words,
                                   const std::vector<Option>& options) {
  po::options_description description;
  for (const Option& option : options) {
    const auto letter = std::ranges::find(option.aliases, 1U, &std::string::size);
    const std::string names = option.name + (letter == option.aliases.end() ? "" : "," + *letter);
    po::typed_value<std::string>* const value = po::value<std::string>();
    if (option.type.syntax == OptionType::Syntax::kSwitch) value->implicit_value("true");
    description.add_options()(names.c_str(), value);
  }
  try {
    return po::command_line_parser(words)
        .options(description)
        .style(po::command_line_style::default_style ^ po::command_line_style::allow_guessing)
        .extra_style_parser(
            [&](std::vector<std::string>& rest) { return read_flag(rest, options); })
        .allow_unregistered()
        .run()
        .options;
  } catch (const po::error& error) {
    throw InputError(error.what());
  }
}

}  // namespace

std::vector<std::string> flags_of(const Option& option) {
  std::vector<std::string> flags = {flag_for(option.name)};
  for (const std::string& alias : option.aliases) flags.push_back(flag_for(alias));
  return flags;
}

std::vector<Entry> parse_flags(const std::vector<std::string>& words,
                               const std::vector<Option>& options) {
  std::vector<Entry> entries;
  for (const po::option& read : read_words(words, options)) {
    std::string key = read.string_key;
    std::string value = read.value.empty() ? "true" : read.value.front();
    if (read.unregistered) option_for(read.original_tokens.front(), options);
    if (read.position_key >= 0) {
      const auto taker = std::ranges::find_if(
          options, [](const Option& option) { return option.has(kPositional); });
      if (taker == options.end()) {
        throw InputError("unexpected word " + quote(value) +
                         "; a value follows its flag, and a list has commas but no spaces");
      }
      key = taker->name;
    }
    auto entry = std::ranges::find(entries, key, &Entry::key);
    if (entry == entries.end()) entry = entries.insert(entry, {key});
    entry->values.push_back(std::move(value));
  }
  return entries;
}

}  // namespace playout
