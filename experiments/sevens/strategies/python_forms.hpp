// What a Python function is, and its table if it is a ranking. forms.py is the other side.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "experiments/sevens/bots/bot_process.hpp"
#include "experiments/sevens/strategies/parameters.hpp"
#include "sim/sevens/ranking.hpp"

namespace playout {

enum class PythonForm { kEntry, kRanking, kScorer };

/// What one request to a function's process came to.
struct PythonAnswer {
  /// If set, nothing else is but `printed`.
  std::optional<Fault> fault;
  std::string printed;

  PythonForm form = PythonForm::kEntry;
  ParameterList parameters;
  std::shared_ptr<const sevens::Ranking> ranking;
};

/// What `describe` in forms.py says, as JSON.
PythonAnswer read_description(const std::string& json);

/// Loads the function in a process of its own when it is first asked, under the limits of a bot.
class PythonInspector {
 public:
  PythonInspector(const PythonFunction& function, sevens::Rules rules, BotOptions options);

  /// Gives the form and the parameters.
  PythonAnswer describe();
  /// Gives the ranking.
  PythonAnswer tabulate(const ParameterValues& values);

 private:
  /// The answer's text, or "" after a fault.
  std::string request(const std::string& line, PythonAnswer& answer);

  Bot bot_;
  sevens::Rules rules_;
  std::string printed_;
  std::optional<BotProcess> process_;
};

}  // namespace playout
