#include "experiments/sevens/strategies/sources.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/checksum.hpp"
#include "base/config_text.hpp"
#include "base/numbers.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "experiments/plugins/source_files.hpp"
#include "experiments/sevens/strategies/bot_player.hpp"
#include "experiments/sevens/strategies/entry_folder.hpp"
#include "experiments/sevens/strategies/python_file.hpp"
#include "sim/sevens/strategies/built_in.hpp"
#include "sim/sevens/strategies/search.hpp"

namespace playout {
namespace {

class BuiltInSource : public SevensSource {
 public:
  explicit BuiltInSource(const sevens::BuiltIn& strategy) : strategy_(strategy) {}

  /// An option may be given twice, and the later value counts.
  void read_parameters(StrategyName& name, const std::vector<std::string>& assignments,
                       const ParseContext& context) const override {
    for (const std::string& assignment : assignments) {
      if (const auto sides = split(assignment, "="); sides.size() != 2 || contains(sides, "")) {
        const sevens::StrategyOption& option = options().front();
        throw InputError(fmt::format("{} is not an option and its value, as in {}:{}={}",
                                     quote(assignment), name.base, option.name,
                                     option.default_value));
      }
      Source::read_parameters(name, {assignment}, context);
    }
  }

  void set(StrategyName& name, const std::string& parameter, const std::string& value,
           const ParseContext& /*context*/) const override {
    const std::string key = canonical_key(parameter);
    const auto option = std::ranges::find(options(), key, &sevens::StrategyOption::name);
    if (option == options().end()) {
      throw InputError(fmt::format("{} has no option {}; {}", name.base, quote(key),
                                   suggest(key, list_of(parameters(), &Parameter::name))));
    }
    name.parameters[key] = std::to_string(at_place(
        name.base + ":" + key, [&] { return parse_count(value, option->least, option->most); }));
  }

  Description describe(const StrategyName& /*name*/, StrategyMaker& /*maker*/) const override {
    return {parameters()};
  }

  Recipe prepare(const StrategyName& /*name*/, const ParameterValues& values,
                 StrategyMaker& maker) const override {
    sevens::OptionValues counts;
    for (const auto& [key, value] : values) counts[key] = std::get<std::int64_t>(value);
    return recipe_for(strategy_.make(maker.rules, counts));
  }

  bool is_users_code() const override { return false; }

 protected:
  virtual ParameterList parameters() const {
    return list_of(strategy_.options, [](const sevens::StrategyOption& option) {
      return Parameter{option.name, Parameter::Type::kWhole, std::to_string(option.default_value)};
    });
  }

 private:
  const std::vector<sevens::StrategyOption>& options() const {
    if (strategy_.options.empty()) throw InputError(strategy_.name + " takes no options");
    return strategy_.options;
  }

  const sevens::BuiltIn& strategy_;
};

/// `search` also takes `against`, whose value is a list of strategies.
class SearchSource : public BuiltInSource {
 public:
  using BuiltInSource::BuiltInSource;

  /// The value of `against` may have colons of its own, so it runs up to the next option of
  /// `search`.
  void read_parameters(StrategyName& name, const std::vector<std::string>& assignments,
                       const ParseContext& context) const override {
    const auto key_of = [](const std::string& text) {
      return contains(text, '=') ? canonical_key(split(text, "=").front()) : "";
    };
    const auto first = std::ranges::find(assignments, kAgainst, key_of);
    const auto last = std::find_if(first, assignments.end(), [&](const std::string& text) {
      return key_of(text) == "samples" || key_of(text) == "as";
    });
    BuiltInSource::read_parameters(name, {assignments.begin(), first}, context);
    if (first == last) return;
    const std::string against = join({first, last}, ":");
    set(name, kAgainst, against.substr(against.find('=') + 1), context);
    read_parameters(name, {last, assignments.end()}, context);
  }

  void set(StrategyName& name, const std::string& parameter, const std::string& value,
           const ParseContext& context) const override {
    if (parameter != kAgainst) {
      BuiltInSource::set(name, parameter, value, context);
      return;
    }
    const NameReader& names = sevens_names(Sight::kEveryHand);
    name.against = list_of(names.split_list(value, '+', context),
                           [&](const std::string& text) { return names.parse(text, context); });
    for (const StrategyName& other : name.against) append_all(name.contents, other.contents);
    name.parameters[kAgainst] = join(list_of(name.against, &StrategyName::canonical), "+");
  }

  Recipe prepare(const StrategyName& name, const ParameterValues& values,
                 StrategyMaker& maker) const override {
    if (name.against.empty()) return BuiltInSource::prepare(name, values, maker);
    const auto samples = std::get<std::int64_t>(parameters().front().value_in(name));
    return recipe_for(sevens::search(maker.rules, samples, maker.make_model(name.against)));
  }

 private:
  ParameterList parameters() const override {
    ParameterList all = BuiltInSource::parameters();
    all.push_back({kAgainst, Parameter::Type::kText, "random"});
    return all;
  }
};

class Program : public SevensSource {
 public:
  Program(std::string command, std::string line)
      : command_(std::move(command)), line_(std::move(line)) {}

  std::string short_name(const std::string& base, std::size_t parts) const override {
    return parts > 1 ? base : "exec:" + command_;
  }

  Recipe prepare(const StrategyName& name, const ParameterValues& /*values*/,
                 StrategyMaker& maker) const override {
    const Command shell{.words = {"/bin/sh", "-c", line_}};
    return {std::bind_front(bot_strategy, std::make_shared<Bot>(shell, name.label, maker.options))};
  }

  bool starts_processes() const override { return true; }

 private:
  std::string command_;
  std::string line_;
};

class SevensNames : public NameReader {
 public:
  explicit SevensNames(Sight sight) : sight_(sight) {}

  StrategyName saved(const std::string& path, const std::string& text) const override {
    return {std::make_shared<PolicyFile>(sevens::parse_policy(text, path)), path};
  }

 private:
  bool is_built_in(const std::string& word) const override {
    return word == "clairvoyant" ||
           contains(sevens::built_in_strategies(), word, &sevens::BuiltIn::name);
  }

  StrategyName built_in(std::string_view word) const override {
    if (lower_case(word) == "clairvoyant") {
      if (sight_ == Sight::kEveryHand) return {std::make_shared<Clairvoyant>(), "clairvoyant"};
      throw InputError(
          "clairvoyant sees every hand, so it is no player; compute its chance with "
          "`playout sevens exact --game 0 --games 100 --strategy clairvoyant`");
    }
    const sevens::BuiltIn& strategy = sevens::find_built_in(word);
    StrategyName name{strategy.name == "search" ? std::make_shared<SearchSource>(strategy)
                                                : std::make_shared<BuiltInSource>(strategy),
                      strategy.name};
    if (!strategy.data.empty()) name.contents = {learned_weights()};
    return name;
  }

  bool is_strategy_folder(const std::string& path, const ParseContext& context) const override {
    return entry_files_in(path, context).size() == 1;
  }

  StrategyName file(const std::string& path, std::vector<std::string>& parts,
                    const ParseContext& context) const override {
    const FileKind kind = file_kind_of(path);
    if (kind == FileKind::kPolicy) {
      StrategyName name = saved(path, read_config_text(path, "a policy"));
      name.contents = {context.content_of(path)};
      return name;
    }
    require_present(path);
    if (!is_folder(path) && (kind == FileKind::kCpp || kind == FileKind::kLibrary))
      return cpp_strategy(path, context);
    std::string function;
    if (!parts.empty() && !contains(parts.front(), '=')) {
      function = parts.front();
      parts.erase(parts.begin());
    }
    StrategyName name = python_strategy(path, function == kEntryFunction ? "" : function, context);
    if (!name.contents.front().checksum) return name;
    const std::set<std::string> named = files_named_by(name.as<PythonFile>()->file());
    for (Content& content : name.contents) content.is_incidental = !named.contains(content.name);
    return name;
  }

  std::shared_ptr<const Source> program(const std::string& command,
                                        const std::string& line) const override {
    return std::make_shared<Program>(command, line);
  }

  Sight sight_;
};

}  // namespace

const NameReader& sevens_names(Sight sight) {
  static const SevensNames players(Sight::kOwnHand);
  static const SevensNames all(Sight::kEveryHand);
  return sight == Sight::kOwnHand ? players : all;
}

Content learned_weights() {
  return {"learned.policy, which is built in,", checksum(sevens::find_built_in("learned").data)};
}

}  // namespace playout
