// A C++ file with a PLAYOUT_GAME, compiled and loaded into this process.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "experiments/game/rulebook.hpp"

namespace playout {

/// What it makes must not outlive all its copies.
struct CppModule {
  /// Compiles the file, unless this run or an earlier one has. Throws InputError.
  static CppModule of(const UserCode& code, Environment& environment);

  std::shared_ptr<const game::detail::Module> module;
  /// As the command line names them, in the order of the PLAYOUT_GAME.
  std::vector<std::string> strategies;
};

/// Answers a constructor's calls of Setup or Parameters, and lists what it asked for. Bad values
/// throw InputError through the constructor.
class CppValues final : public game::detail::Values {
 public:
  /// The arguments must outlive it. `setup` is null for a strategy.
  CppValues(const std::map<std::string, std::string>& given, const GameSetup* setup)
      : given_(given), setup_(setup) {}

  double number(const char* name, Type type, double default_value) override;
  const char* choice(const char* name, const char* const* words, std::size_t count) override;
  int players(int least, int most) override;

  ParameterList asked;
  /// 0 unless `players` was called.
  int seats = 0;

 private:
  /// The text that was given for it, or else its default.
  std::string declare(const Parameter& parameter);

  const std::map<std::string, std::string>& given_;
  const GameSetup* setup_;
};

/// In a catch block: "threw" and the text of the exception.
std::string what_was_thrown();

}  // namespace playout
