// A function in a Python file: an entry, a ranking or a scorer.
#pragma once

#include <string>

#include "experiments/sevens/strategies/maker.hpp"

namespace playout {

/// The texts of playout_pgs.py and playout_forms.py.
EmbeddedFiles sevens_modules();

class PythonFile : public SevensSource {
 public:
  /// With no `function`, it is whichever of `human_turn`, `rank` and `score_cards` the file has.
  PythonFile(std::string file, std::string function)
      : file_(std::move(file)), function_(std::move(function)) {}

  const std::string& file() const { return file_; }
  const std::string& function() const { return function_; }

  std::string short_name(const std::string& base, std::size_t parts) const override;
  Description describe(const StrategyName& name, StrategyMaker& maker) const override;
  Recipe prepare(const StrategyName& name, const ParameterValues& values,
                 StrategyMaker& maker) const override;
  bool starts_processes() const override { return true; }

 private:
  struct Answer;

  PythonWorker worker(const std::string& parameters, StrategyMaker& maker) const;
  const Answer& ask(const StrategyName& name, const std::string& request,
                    StrategyMaker& maker) const;

  std::string file_;
  std::string function_;
};

/// `path` is a file, or a folder that holds one entry. Throws InputError.
StrategyName python_strategy(const std::string& path, const std::string& function,
                             const ParseContext& context);

Recipe failed_recipe(const StrategyName& name, const Fault& fault, const ReplayCommand& replay);

/// What `describe` of playout_forms.py says of a function.
struct PythonForm {
  explicit PythonForm(const std::string& json);

  /// "entry", "ranking" or "scorer".
  std::string form;
  ParameterList parameters;
};

}  // namespace playout
