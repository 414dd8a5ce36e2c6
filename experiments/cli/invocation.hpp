// One start of the program: command_line.cpp reads its words, and execute.cpp runs the request.
#pragma once

#include <string>
#include <vector>

#include "experiments/cli/mpi_session.hpp"
#include "experiments/config/request.hpp"
#include "experiments/play/match.hpp"
#include "experiments/run/context.hpp"
#include "experiments/run/study.hpp"

namespace playout {

struct Invocation {
  /// The words after the program's name.
  std::vector<std::string> words;
  Catalog catalog;
  Context context;
  MpiSession mpi;
};

/// Decided from the words alone, since only rank 0 reads a config or reports a mistake.
RankUse rank_use_of(const std::vector<std::string>& words);

/// Runs the command that the words name.
void dispatch(const Invocation& invocation);

/// What the program shows of a run. None of it changes a result.
struct OutputOptions {
  bool csv = false;
  bool quiet = false;
  bool dry_run = false;
  /// Whether each study is printed under its name, as those of a config are.
  bool headings = false;
  bool report = false;
};

/// Runs the request on the terminal. If it stops but can be resumed, the error says how.
void execute(const Request& request, const OutputOptions& output, const Invocation& invocation);

/// Plays one game with the person at the terminal, or with the moves that come from a pipe.
void play_on_terminal(const MatchKind& kind, std::vector<Entry> flags,
                      const Invocation& invocation);

}  // namespace playout
