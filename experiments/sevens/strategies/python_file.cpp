#include "experiments/sevens/strategies/python_file.hpp"

#include <map>

#include <fmt/core.h>

#include "base/input_error.hpp"
#include "base/json.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "experiments/plugins/source_files.hpp"
#include "experiments/sevens/strategies/bot_player.hpp"
#include "experiments/sevens/strategies/entry_folder.hpp"
#include "experiments/sevens/strategies/scorer.hpp"

namespace playout {

/// The result of one request to the function's process.
struct PythonFile::Answer {
  std::string text;
  std::optional<Fault> fault;
  std::string printed;
};

namespace {

constexpr const char* kRequests = "requests";
constexpr const char* kDescribe = R"({"type":"describe"})";

/// The process that answers requests about a function. A maker keeps only the latest, so that a
/// contest's entries don't all hold one.
struct Inspector {
  std::string base;
  std::optional<Bot> bot;
  std::string printed;
  std::optional<BotProcess> process;
};

/// Whether each file defines `human_turn`.
struct EntryFiles : std::map<std::string, bool> {};

std::string failure_of(const StrategyName& name, const Fault& fault) {
  return std::string(trim(fmt::format("{} {}\n{}", printable(name.label), fault.reason,
                                      indented(fault.last_output, "  "))));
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

/// A scorer's processes serve all the values of its parameters, unless there is an observer.
Recipe scorer_recipe(const StrategyName& name, const ParameterValues& values,
                     const std::shared_ptr<Bot>& bot, StrategyMaker& maker) {
  const std::function<void()> warn = maker.chance_warning(name);
  auto& shared =
      maker.own_cache.get<std::map<std::string, std::shared_ptr<ScorerPool>>>()[name.base];
  if (!shared) shared = std::make_shared<ScorerPool>(bot, nullptr, warn);
  return {[=, label = name.label](const BotObserver& observer) {
    return sevens::chosen_in_batches(ScorerPool::chooser(
        observer.is_empty() ? shared : std::make_shared<ScorerPool>(bot, observer.on_print, warn),
        values, label));
  }};
}

}  // namespace

Recipe failed_recipe(const StrategyName& name, const Fault& fault, const ReplayCommand& replay) {
  const auto make = [=, label = name.label](const BotObserver& observer) {
    const auto fail = [=](int seat) {
      if (observer.on_print) observer.on_print(fault.last_output);
      throw BotFault(fault, label, seat, replay);
    };
    return sevens::played_by([fail] { return std::make_unique<FailedPlayer>(fail); });
  };
  return {make, failure_of(name, fault), fault.cause};
}

PythonForm::PythonForm(const std::string& json) {
  const auto described = parse_json(json);
  form = described.at("form");
  parameters = parameters_from_json(json_text(described.at("parameters")));
}

std::string PythonFile::short_name(const std::string& base, std::size_t parts) const {
  const std::string name = split(std::filesystem::path(base).filename().string(), ":").front();
  return Source::short_name(base, parts + (name == kEntryFile ? 1 : 0));
}

Description PythonFile::describe(const StrategyName& name, StrategyMaker& maker) const {
  const Answer& answer = ask(name, kDescribe, maker);
  if (answer.fault) return {.failure = failure_of(name, *answer.fault)};
  return {PythonForm(answer.text).parameters};
}

Recipe PythonFile::prepare(const StrategyName& name, const ParameterValues& values,
                           StrategyMaker& maker) const {
  const auto entry = [&] {
    const auto bot =
        std::make_shared<Bot>(worker(to_json(values), maker), name.label, maker.options);
    return Recipe{std::bind_front(bot_strategy, bot)};
  };
  // There is nothing to ask about a plain entry, so it is first loaded when it must play.
  if (name.parameters.empty() && worker("", maker).function == kEntryFunction) return entry();

  Answer answer = ask(name, kDescribe, maker);
  const std::string form = answer.fault ? "" : PythonForm(answer.text).form;
  if (form == "entry") return entry();
  // A bot claims a log in the results folder, so none is made before it is needed.
  const auto bot = [&] {
    return std::make_shared<Bot>(worker(kRequests, maker), file_label(name), maker.options);
  };
  if (form == "scorer") return scorer_recipe(name, values, bot(), maker);

  std::string printed = answer.printed;
  if (form == "ranking") {
    const Json request = {
        {"type", "tabulate"}, {"parameters", to_json(values)}, {"ace_high", maker.rules.ace_high}};
    answer = ask(name, json_text(request), maker);
    printed += answer.printed;
  }
  if (!printed.empty()) bot()->log(printed);
  if (answer.fault) return failed_recipe(name, *answer.fault, maker.options.replay);
  const std::vector<std::uint16_t> ranks = parse_json(answer.text);
  if (ranks.size() == sevens::Ranking::kPatterns) return recipe_for(ranks);
  return failed_recipe(name, {FaultKind::kProtocol, "sent a table of the wrong size"},
                       maker.options.replay);
}

PythonWorker PythonFile::worker(const std::string& parameters, StrategyMaker& maker) const {
  PythonWorker worker{sevens_modules(), "playout_pgs", file_, function_, parameters};
  if (!function_.empty()) return worker;
  auto& known = maker.run_cache->get<EntryFiles>();
  if (!known.contains(file_)) {
    known[file_] = defines_entry(PythonReader(maker.options.find_python).read(file_));
  }
  if (known[file_]) worker.function = kEntryFunction;
  return worker;
}

const PythonFile::Answer& PythonFile::ask(const StrategyName& name, const std::string& request,
                                          StrategyMaker& maker) const {
  // The flags are part of the key, since another interpreter or limit may give another answer.
  const std::string key = name.base + maker.options.flags + "\n" + request;
  auto& answers = maker.run_cache->get<std::map<std::string, Answer>>();
  if (answers.contains(key)) return answers.at(key);

  auto& inspector = maker.own_cache.get<Inspector>();
  Answer answer;
  try {
    if (std::exchange(inspector.base, name.base) != name.base || !inspector.process) {
      inspector.process.reset();
      inspector.printed.clear();
      BotOptions unlogged = maker.options;
      unlogged.log_path = nullptr;
      inspector.process.emplace(
          inspector.bot.emplace(worker(kRequests, maker), "", unlogged),
          protocol_for(maker.rules, 0), 0,
          [&printed = inspector.printed, most = unlogged.log_bytes](std::string_view text) {
            if (printed.size() < most) printed += text;
          });
    }
    answer.text = inspector.process->request(request + "\n", true);
  } catch (const BotFault& error) {
    inspector.process.reset();
    answer.fault = error.fault();
  }
  answer.printed = std::exchange(inspector.printed, "");
  return answers[key] = answer;
}

StrategyName python_strategy(const std::string& path, const std::string& function,
                             const ParseContext& context) {
  const std::vector<std::string> files =
      is_folder(path) ? entry_files_in(path, context) : std::vector{path};
  if (files.size() != 1) {
    throw InputError(fmt::format("the folder {} holds no {}, and {}; name the entry's file",
                                 quote(path), kEntryFile,
                                 files.empty() ? "no other entry" : "several other entries"));
  }
  const std::string& file = files.front();
  if (file_kind_of(file) != FileKind::kPython) {
    throw InputError(quote(file) +
                     " is not a .py, .cpp, .so or .policy file; a program is named exec:COMMAND");
  }
  return {.source = std::make_shared<PythonFile>(file, function),
          .base = path + (function.empty() || function == kEntryFunction ? "" : ":" + function),
          .contents = contents_of(python_files_around(file), context)};
}

}  // namespace playout
