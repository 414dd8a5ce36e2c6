#include "experiments/game/python_worker.hpp"

#include <csignal>

#include <fmt/format.h>

#include "base/text.hpp"

namespace playout {
namespace {

using namespace std::chrono_literals;

/// Loading has its own time limit, because importing a large package is slow.
constexpr double kLoadingSeconds = 120;
constexpr std::size_t kMostPrinted = 4096;
/// How often the process is told to check for a slow call. See Watch in playout_watch.py.
constexpr std::chrono::duration<double> kTick = 50ms;
/// Extra time for an answer, because a busy machine may delay the process.
constexpr double kGraceSeconds = 1;

/// Finds the innermost frame of the user's code in a stack that Python's faulthandler printed.
/// Returns a text such as `pig.py:12`, or "" if there is no such frame.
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
    received_ = {};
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

Json GameWorker::ask(Json request, double seconds) {
  if (!child_) load(game_);
  received_.errors.clear();
  request["seconds"] = seconds;
  child_->send(ascii_json_text(request) + "\n");
  Json reply = next_reply(seconds);
  if (!reply.contains("fault") || reply.contains("of") || reply.contains("seat")) return reply;
  if (reply.contains("is_last")) child_.reset();
  using enum GameFault::Kind;
  throw located(GameFault(printable(reply["fault"].get<std::string>()),
                          reply.contains("is_of_chance") ? kChance : kError));
}

Json GameWorker::next_reply(double seconds) {
  auto last_tick = std::chrono::steady_clock::now();
  // The seconds since the last answer. They are counted in ticks, so time during which the run was
  // suspended doesn't count.
  double silence = 0;
  for (;;) {
    if (cancellation_.is_requested()) {
      child_.reset();
      throw Interrupted();
    }
    // This comes before reading, so that we read all that the process wrote before it ended.
    const std::optional<Ending> ending = child_->ending();
    const bool is_busy = child_->listen(Cancellation::kPollInterval, received_);
    if (received_.errors.size() > kMostPrinted) {
      const std::size_t cut = received_.errors.size() - kMostPrinted;
      received_.errors.erase(
          0, std::min(received_.errors.find('\n', cut), cut + kMostPrinted / 2) + 1);
    }
    if (std::erase(received_.output, '\t') > 0) silence = 0;
    if (received_.output.ends_with("}\n")) return parse_json(std::exchange(received_.output, ""));

    const bool is_stuck = silence > seconds + kGraceSeconds;
    if (is_stuck && (silence > seconds + 2 * kGraceSeconds || (ending && !is_busy))) {
      throw stop_with_fault(fmt::format(
          "a call was still running after {} s; if it is slow and not stuck, raise --move-time",
          seconds));
    }
    if (ending && !is_busy) throw stop_with_fault("Python " + ending->describe());
    if (std::chrono::steady_clock::now() - last_tick < kTick) continue;
    last_tick = std::chrono::steady_clock::now();
    silence += kTick.count();
    // On SIGTERM, the process prints its stack and exits.
    child_->signal(silence > seconds + kGraceSeconds ? SIGTERM : SIGURG);
  }
}

GameFault GameWorker::stop_with_fault(const std::string& what) {
  child_.reset();
  const std::string place = place_in_dump(received_.errors);
  return located(GameFault((place.empty() ? game_.shown() : place) + ": " + what));
}

GameFault GameWorker::located(GameFault fault) {
  std::uint64_t number = 0;
  game_file_.clear();
  if (game_file_.seekg(0).read(reinterpret_cast<char*>(&number), sizeof number) && ~number != 0)
    fault.game = number;
  fault.output = received_.errors;
  return fault;
}

}  // namespace playout
