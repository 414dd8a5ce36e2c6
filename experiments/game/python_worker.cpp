#include "experiments/game/python_worker.hpp"

#include <csignal>

#include <fmt/format.h>

#include "base/text.hpp"

namespace playout {
namespace {

using namespace std::chrono_literals;

/// Importing a large package is slow, and is no move.
constexpr double kLoadingSeconds = 120;
constexpr std::size_t kMostPrinted = 4096;
/// How often the process is told to look at its stack: see Watch in playout_watch.py.
constexpr std::chrono::duration<double> kTick = 50ms;
/// A busy machine may keep a process from answering for so long.
constexpr double kGraceSeconds = 1;

/// `pig.py:12`, from the innermost of the user's frames in what faulthandler printed, or "".
std::string place_in_dump(const std::string& printed) {
  const std::size_t dump = printed.rfind("(most recent call first)");
  if (dump == std::string::npos) return "";
  for (const std::string& line : split(printed.substr(dump), "\n")) {
    const std::vector<std::string> parts = split(line, "\"");
    if (parts.size() != 3 || parts[1].starts_with("<playout_") || parts[1].starts_with("<frozen") ||
        parts[1].find("/lib/python") != std::string::npos)
      continue;
    const std::vector<std::string> words = words_of(parts[2], ", ");
    if (words.size() > 1) return printable(UserCode{parts[1]}.shown() + ":" + words[1]);
  }
  return "";
}

}  // namespace

GameWorker::GameWorker(UserCode game, const std::string& python, Cancellation cancellation)
    : game_(std::move(game)),
      command_(PythonWorker{game_modules(), "playout_game", game_.name}.command(python)),
      cancellation_(std::move(cancellation)) {
  command_.environment = python_variables();
}

void GameWorker::load(const UserCode& code) {
  if (!child_) {
    loaded_.clear();
    heard_ = {};
    game_file_.close();
    child_.emplace(command_);
    game_file_.open(next_reply(kLoadingSeconds).at("game_file").get<std::string>());
    load(game_);
  }
  if (loaded_.contains(code.name)) return;
  const std::string_view pickled = code.pickled ? std::string_view(*code.pickled) : "";
  try {
    ask({{"type", "load"}, {"code", code.name}, {"pickled", pickled}}, kLoadingSeconds);
  } catch (const GameFault&) {
    child_.reset();
    throw;
  }
  loaded_.insert(code.name);
}

nlohmann::json GameWorker::ask(nlohmann::json request, double seconds) {
  if (!child_) load(game_);
  heard_.errors.clear();
  request["seconds"] = seconds;
  child_->send(request.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace) + "\n");
  nlohmann::json reply = next_reply(seconds);
  if (!reply.contains("fault") || reply.contains("of") || reply.contains("seat")) return reply;
  if (reply.contains("is_last")) child_.reset();
  using enum GameFault::Kind;
  throw located(GameFault(printable(reply["fault"].get<std::string>()),
                          reply.contains("is_of_chance") ? kChance : kError));
}

nlohmann::json GameWorker::next_reply(double seconds) {
  auto last_tick = std::chrono::steady_clock::now();
  // Counted in ticks, so that a run which was suspended blames nobody.
  double silence = 0;
  for (;;) {
    if (cancellation_.is_requested()) {
      child_.reset();
      throw Interrupted();
    }
    // Asked first, so that all it wrote before it ended is still heard.
    const std::optional<Ending> ending = child_->ending();
    const bool is_busy = child_->listen(Cancellation::kPollInterval, heard_);
    if (heard_.errors.size() > kMostPrinted) {
      const std::size_t cut = heard_.errors.size() - kMostPrinted;
      heard_.errors.erase(0, std::min(heard_.errors.find('\n', cut), cut + kMostPrinted / 2) + 1);
    }
    if (std::erase(heard_.output, '\t') > 0) silence = 0;
    if (heard_.output.ends_with("}\n"))
      return nlohmann::json::parse(std::exchange(heard_.output, ""));

    const bool is_stuck = silence > seconds + kGraceSeconds;
    if (is_stuck && (silence > seconds + 2 * kGraceSeconds || (ending && !is_busy))) {
      throw last_words(fmt::format(
          "a call was still running after {} s; if it is slow and not stuck, raise --move-time",
          seconds));
    }
    if (ending && !is_busy) throw last_words("Python " + ending->describe());
    if (std::chrono::steady_clock::now() - last_tick < kTick) continue;
    last_tick = std::chrono::steady_clock::now();
    silence += kTick.count();
    // At SIGTERM it prints its stack, and ends.
    child_->signal(silence > seconds + kGraceSeconds ? SIGTERM : SIGURG);
  }
}

GameFault GameWorker::last_words(const std::string& what) {
  child_.reset();
  const std::string place = place_in_dump(heard_.errors);
  return located(GameFault((place.empty() ? game_.shown() : place) + ": " + what));
}

GameFault GameWorker::located(GameFault fault) {
  std::uint64_t number = 0;
  game_file_.clear();
  if (game_file_.seekg(0).read(reinterpret_cast<char*>(&number), sizeof number) && ~number != 0)
    fault.game = number;
  fault.output = heard_.errors;
  return fault;
}

}  // namespace playout
