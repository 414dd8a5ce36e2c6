#include "experiments/sevens/strategies/maker.hpp"

#include <fmt/core.h>

#include "base/input_error.hpp"
#include "base/lists.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "experiments/sevens/strategies/compiler.hpp"
#include "sim/sevens/strategies/search.hpp"

namespace playout {
namespace {

/// Such a function is first loaded when it must play.
bool is_plain_entry(const StrategyName& name) {
  return std::get<PythonFunction>(name.source).function == kEntryFunction &&
         name.parameters.empty();
}

/// Without its parameters, for a log that all their values share.
std::string file_label(const StrategyName& name) {
  return name.parameters.empty() ? name.label : name.label.substr(0, name.label.find(':'));
}

BotProgram answering_program(const StrategyName& name) {
  return {std::get<PythonFunction>(name.source), name.base, file_label(name),
          BotProgram::kAnswersRequests};
}

void require_no_fault(const StrategyName& name, const PythonAnswer& answer) {
  if (!answer.fault) return;
  const std::string message = fmt::format("{} {}\n{}", printable(name.label), answer.fault->reason,
                                          indented(answer.fault->last_output, "  "));
  throw InputError(std::string(trim(message)));
}

class FailedPlayer : public sevens::Player {
 public:
  explicit FailedPlayer(std::function<void(int seat)> fail) : fail_(std::move(fail)) {}

  sevens::Move choose(const sevens::View& view, sevens::SeatStream& /*luck*/) override {
    fail_(view.seat);
    return {};
  }

 private:
  std::function<void(int seat)> fail_;
};

}  // namespace

sevens::Strategy StrategyMaker::make(const StrategyName& name, const BotObserver& observer) {
  sevens::Strategy strategy = make_unnamed(name, observer);
  strategy.name = name.canonical();
  return strategy;
}

ObservedStrategy StrategyMaker::make_observed(const StrategyName& name) {
  if (const std::shared_ptr<Bot> bot = make_bot(name)) return std::bind_front(bot_strategy, bot);
  if (const auto make_pool = pools_for(name)) {
    return [make_pool, use = use_of(name), text = name.canonical()](const BotObserver& observer) {
      sevens::Strategy strategy = sevens::chosen_in_batches(
          ScorerPool::chooser(make_pool(observer.on_print), use.values, use.label));
      strategy.name = text;
      return strategy;
    };
  }
  const auto* const function = std::get_if<HostFunction*>(&name.source);
  if (function == nullptr || !(*function)->plays_turns()) return nullptr;
  return
      [host = *function, use = use_of(name), text = name.canonical()](const BotObserver& observer) {
        HostFunction::Use observed = use;
        observed.observer = observer;
        sevens::Strategy strategy = host->make(observed);
        strategy.name = text;
        return strategy;
      };
}

std::function<std::shared_ptr<ScorerPool>(const BotProcess::Listener&)> StrategyMaker::pools_for(
    const StrategyName& name) {
  if (!name.is<PythonFunction>() || is_plain_entry(name)) return nullptr;
  if (description_of(name).form != PythonForm::kScorer) return nullptr;
  return [bot = std::make_shared<Bot>(answering_program(name), options_),
          warning = chance_warning(name)](const BotProcess::Listener& listener) {
    return std::make_shared<ScorerPool>(bot, listener, warning);
  };
}

HostFunction::Use StrategyMaker::use_of(const StrategyName& name) {
  return {rules_, given_values(name, parameters_of(name)), name.label, options_.flags,
          chance_warning(name)};
}

std::shared_ptr<Bot> StrategyMaker::make_bot(const StrategyName& name) {
  BotProgram program{.name = name.canonical(), .label = name.label};
  if (const auto* const shell = std::get_if<ShellCommand>(&name.source)) {
    program.source = *shell;
  } else if (const auto* const function = std::get_if<PythonFunction>(&name.source)) {
    program.source = *function;
    if (!is_plain_entry(name)) {
      const PythonAnswer& description = description_of(name);
      if (description.fault || description.form != PythonForm::kEntry) return nullptr;
      program.parameters = to_json(given_values(name, description.parameters));
    }
  } else {
    return nullptr;
  }
  return std::make_shared<Bot>(program, options_);
}

std::vector<sevens::Strategy> StrategyMaker::make_model(
    const std::vector<StrategyName>& opponents) {
  if (opponents.size() != 1 && std::ssize(opponents) != rules_.players - 1) {
    throw InputError(fmt::format(
        "against names {} strategies for {} other seats; name one for all, or one for each",
        opponents.size(), rules_.players - 1));
  }
  return list_of(opponents, [&](const StrategyName& name) {
    const bool is_player = !name.is<Self>() && !name.is<Clairvoyant>() && !name.is<EarlierStudy>();
    require_loaded(name);
    sevens::Strategy strategy = is_player ? make(name) : sevens::Strategy();
    if (is_player && strategy.kind() <= sevens::Strategy::Kind::kRanking) return strategy;
    throw InputError(quote(name.label) +
                     " is neither random nor a card ranking, so no search can model it");
  });
}

ParameterList StrategyMaker::parameters_of(const StrategyName& name) {
  if (name.is<PythonFunction>()) return description_of(name).parameters;
  if (name.is<CompiledFile>()) return module_of(name).parameters(name);
  if (name.is<HostFunction*>()) return std::get<HostFunction*>(name.source)->parameters();
  ParameterList parameters;
  if (const auto* const built_in = std::get_if<const sevens::BuiltIn*>(&name.source)) {
    for (const sevens::StrategyOption& option : (*built_in)->options) {
      parameters.push_back(
          {option.name, Parameter::Type::kWhole, std::to_string(option.default_value)});
    }
    if (name.base == "search") parameters.push_back({"against", Parameter::Type::kText, "random"});
  }
  return parameters;
}

void StrategyMaker::require_described(const StrategyName& name) {
  if (name.is<PythonFunction>()) require_no_fault(name, description_of(name));
}

void StrategyMaker::require_loaded(const StrategyName& name) {
  if (!name.is<PythonFunction>() || is_plain_entry(name)) return;
  require_described(name);
  if (description_of(name).form == PythonForm::kRanking) require_no_fault(name, table_of(name));
}

sevens::Strategy StrategyMaker::make_unnamed(const StrategyName& name,
                                             const BotObserver& observer) {
  // All the values of a scorer's parameters share its processes.
  if (const auto make_pool = pools_for(name); make_pool && !observer.on_print) {
    std::shared_ptr<ScorerPool>& pool = pools_[name.base];
    if (!pool) pool = make_pool(nullptr);
    return sevens::chosen_in_batches(ScorerPool::chooser(pool, use_of(name).values, name.label));
  }
  if (const ObservedStrategy observed = make_observed(name)) return observed(observer);
  if (name.is<HostFunction*>()) {
    sevens::Strategy strategy = std::get<HostFunction*>(name.source)->make(use_of(name));
    if (strategy.ranking() != nullptr) note_levels(name, *strategy.ranking());
    return strategy;
  }
  if (name.is<PythonFunction>()) return make_python(name, observer);
  const ParameterValues values = given_values(name, parameters_of(name));
  if (name.is<CompiledFile>()) {
    return sevens::chosen_in_batches(module_of(name).chooser(name, options_));
  }
  if (const auto* const policy = std::get_if<sevens::Policy>(&name.source)) {
    return policy->strategy(rules_);
  }
  sevens::OptionValues counts;
  for (const auto& [key, value] : values) {
    if (const auto* const count = std::get_if<std::int64_t>(&value)) counts[key] = *count;
  }
  if (!name.against.empty()) {
    counts.try_emplace("samples", sevens::kUsualSearchSamples);
    return sevens::search(rules_, counts.at("samples"), make_model(name.against));
  }
  return std::get<const sevens::BuiltIn*>(name.source)->make(rules_, counts);
}

sevens::Strategy StrategyMaker::make_python(const StrategyName& name, const BotObserver& observer) {
  const PythonAnswer& description = description_of(name);
  const PythonAnswer& answer = description.fault ? description : table_of(name);
  const std::string printed = description.printed + (description.fault ? "" : answer.printed);
  if (!printed.empty()) Bot(answering_program(name), options_).log(printed);
  if (answer.fault) return failed(name, answer, observer);
  note_levels(name, *answer.ranking);
  return sevens::ranked_by(answer.ranking);
}

sevens::Strategy StrategyMaker::failed(const StrategyName& name, const PythonAnswer& answer,
                                       const BotObserver& observer) const {
  const auto fail = [fault = *answer.fault, on_print = observer.on_print, label = name.label,
                     flags = options_.flags](int seat) {
    if (on_print) on_print(fault.last_output);
    throw BotFault(fault, label, seat, flags);
  };
  return sevens::played_by([fail] { return std::make_unique<FailedPlayer>(fail); });
}

std::function<void()> StrategyMaker::chance_warning(const StrategyName& name) const {
  return
      [cache = cache_, &warned = cache_->warned[name.base], log = log_, label = file_label(name)] {
        if (warned.test_and_set()) return;
        log.warning(printable(label) +
                    " draws from random or numpy.random, so its results can't be "
                    "repeated; take its chance from positions.luck");
      };
}

void StrategyMaker::note_levels(const StrategyName& name, const sevens::Ranking& ranking) {
  constexpr int kMostLevels = sevens::Ranking::kHighestFastRank;
  if (ranking.highest_rank() <= kMostLevels || !cache_->noted.insert(name.base).second) return;
  log_.note(
      fmt::format("{} gives {} different scores, and the fast table holds {}. Its moves are exact, "
                  "but it plays "
                  "at about a tenth of the speed; round the scores to have it all",
                  printable(name.label), with_commas(ranking.highest_rank()), kMostLevels));
}

const StrategyModule& StrategyMaker::module_of(const StrategyName& name) {
  const auto& [file, is_library] = std::get<CompiledFile>(name.source);
  if (!cache_->modules.contains(file)) {
    cache_->modules.try_emplace(
        file, is_library ? file : compiled(file, log_, options_.cancellation), file);
  }
  return cache_->modules.at(file);
}

// The flags are part of each key, since another interpreter or limit may give another answer.

const PythonAnswer& StrategyMaker::description_of(const StrategyName& name) {
  const std::string key = name.base + options_.flags;
  if (!cache_->answers.contains(key)) cache_->answers[key] = inspector_for(name).describe();
  return cache_->answers.at(key);
}

const PythonAnswer& StrategyMaker::table_of(const StrategyName& name) {
  const ParameterValues values = given_values(name, description_of(name).parameters);
  const std::string key =
      fmt::format("{}{}\n{}{}", name.base, options_.flags, rules_.ace_high, to_json(values));
  if (!cache_->answers.contains(key)) cache_->answers[key] = inspector_for(name).tabulate(values);
  return cache_->answers.at(key);
}

PythonInspector& StrategyMaker::inspector_for(const StrategyName& name) {
  if (std::exchange(inspected_, name.base) != name.base) {
    BotOptions unlogged = options_;
    unlogged.log_path = nullptr;
    inspector_ =
        std::make_unique<PythonInspector>(std::get<PythonFunction>(name.source), rules_, unlogged);
  }
  return *inspector_;
}

}  // namespace playout
