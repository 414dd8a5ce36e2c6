#include "experiments/plugins/bot_process.hpp"

#include <algorithm>
#include <csignal>
#include <thread>
#include <utility>

#include <fmt/core.h>

#include "base/input_error.hpp"
#include "base/text.hpp"

namespace playout {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// How often a waiting thread checks for a cancellation, an exceeded limit or a dead process.
constexpr auto kPollInterval = 50ms;
/// How long to wait for a process that should be exiting.
constexpr auto kTimeToExit = 500ms;
/// A bot is pinned to the calling thread's core after this many quick replies in a row.
constexpr std::uint64_t kQuickRepliesToShare = 16;
constexpr auto kQuickReply = 1ms;
constexpr std::size_t kLongestLastOutput = 8000;
constexpr std::size_t kMostKnownMoves = 256;
/// Large enough for the whole table of a ranking.
constexpr std::size_t kLongestAnswer = 1 << 20;

}  // namespace

BotProcess::BotProcess(Bot& bot, Protocol protocol, int seat, Listener listener)
    : bot_(bot),
      protocol_(std::move(protocol)),
      seat_(seat),
      listener_(std::move(listener)),
      child_(bot.command()) {
  if (bot.is_python()) {
    exchange("", kLongestAnswer);
    received_.output.clear();
  }
  has_started_ = true;
  exchange(protocol_.hello, bot.options().reply_bytes);
  const Reply reply = read_reply();
  if (reply.kind != Reply::Kind::kReady || reply.protocol != kProtocolVersion) {
    fail(FaultKind::kProtocol,
         fmt::format(R"(did not answer hello with {{"protocol": {}}})", kProtocolVersion));
  }
  is_loading_ = false;
}

BotProcess::~BotProcess() {
  if (has_failed_) return;
  child_.close_input();
  drain();
}

Reply BotProcess::ask(std::string_view lines, std::size_t turns) {
  later_replies_ = turns - 1;
  exchange(lines, bot_.options().reply_bytes);
  return read_move();
}

Reply BotProcess::next_reply() {
  --later_replies_;
  const std::size_t most_bytes = bot_.options().reply_bytes;
  // True for an unfinished line, and for a line that is too long, which `await_line` refuses.
  if (received_.output.find('\n') > most_bytes) await_line(most_bytes, Clock::now());
  return read_move();
}

Reply BotProcess::read_move() {
  // The last expected reply includes any text after it, so that stray output is noticed.
  std::string line = received_.output.substr(
      0, later_replies_ > 0 ? received_.output.find('\n') + 1 : std::string::npos);
  if (const auto known = known_moves_.find(line); known != known_moves_.end()) {
    accept_reply();
    return {.kind = Reply::Kind::kMove, .move = known->second};
  }
  Reply reply = read_reply();
  if (reply.kind == Reply::Kind::kReady) fail(FaultKind::kProtocol, "answered a turn with no play");
  if (reply.kind == Reply::Kind::kMove && known_moves_.size() < kMostKnownMoves) {
    known_moves_.emplace(std::move(line), reply.move);
  }
  return reply;
}

std::string BotProcess::request(std::string_view bytes, bool is_loading) {
  is_loading_ = is_loading;
  exchange(bytes, kLongestAnswer);
  const std::string output = received_.output;
  if (!output.starts_with('=')) fail(FaultKind::kError, "returned " + read_reply().text);
  accept_reply();
  return output.substr(1, output.find('\n') - 1);
}

void BotProcess::exchange(std::string_view lines, std::size_t most_bytes) {
  last_output_.clear();
  const Clock::time_point start = Clock::now();
  send(lines);
  await_line(most_bytes, start);
}

void BotProcess::await_line(std::size_t most_bytes, Clock::time_point since) {
  Seconds limit = is_loading_ ? bot_.options().start_time : bot_.options().move_time;
  if (!has_started_) limit = std::max(limit, BotOptions().start_time);
  Clock::time_point polled = since;
  for (Seconds waited{0};;) {
    bot_.options().cancellation.throw_if_requested();
    const bool is_busy = listen(kPollInterval);
    // If a poll took far too long, playout itself was suspended, as by Ctrl-Z. The bot is not
    // charged for that time.
    const Clock::time_point now = Clock::now();
    const Seconds took = std::min<Seconds>(now - std::exchange(polled, now), 4 * kPollInterval);
    waited += took;
    if (waited > kQuickReply) {
      quick_replies_ = 0;
      child_.share_core(false);
    }

    if (waited > limit) fail_for_time(limit);
    if (!is_loading_ && !bot_.spend(took)) {
      fail(FaultKind::kTotalTime,
           fmt::format("took more than {:g} s for each {} games (--total-time)",
                       bot_.options().total_time.count(),
                       with_commas(BotOptions::kGamesPerTotalTime)));
    }
    const std::size_t end = received_.output.find('\n');
    if (std::min(end, received_.output.size()) > most_bytes) {
      fail(FaultKind::kProtocol, fmt::format("sent a line of more than {} bytes (--reply-bytes)",
                                             with_commas(most_bytes)));
    }
    if (end != std::string::npos) return;
    if (child_.output_is_closed() || (!is_busy && child_.ending())) fail_for_ending();
  }
}

/// A quick bot answers during the yield. This thread then never sleeps, and so is not moved to
/// another core.
void BotProcess::send(std::string_view lines) {
  const bool is_quick = quick_replies_ >= kQuickRepliesToShare;
  child_.share_core(is_quick);
  child_.send(lines);
  if (is_quick) std::this_thread::yield();
}

Reply BotProcess::read_reply() {
  const std::string_view output = received_.output;
  const std::size_t end = output.find('\n');
  Reply reply = parse_reply(output.substr(0, end), protocol_.read_move);
  if (reply.kind == Reply::Kind::kError) fail(FaultKind::kError, "raised " + reply.text);
  if (reply.kind == Reply::Kind::kOutOfMemory) {
    fail(FaultKind::kMemory, fmt::format("needed more than {} MiB (--memory): {}",
                                         with_commas(bot_.options().memory_mib), reply.text));
  }
  if (reply.kind == Reply::Kind::kGarbled || (later_replies_ == 0 && end + 1 != output.size())) {
    last_output_ += "[on standard output] " + quote(trim(output)) + "\n";
    fail(FaultKind::kProtocol,
         "sent a line that is no reply; other text belongs on standard error");
  }
  accept_reply();
  return reply;
}

void BotProcess::accept_reply() {
  received_.output.erase(0,
                         later_replies_ > 0 ? received_.output.find('\n') + 1 : std::string::npos);
  ++quick_replies_;
}

bool BotProcess::listen(std::chrono::milliseconds timeout) {
  const bool is_busy = child_.listen(timeout, received_);
  if (received_.errors.empty()) return is_busy;
  bot_.log(received_.errors);
  if (listener_) listener_(received_.errors);
  last_output_ += received_.errors;
  received_.errors.clear();
  if (last_output_.size() > kLongestLastOutput) {
    const std::size_t excess = last_output_.size() - kLongestLastOutput;
    const std::size_t line_end = last_output_.find('\n', excess);
    last_output_.erase(0, line_end < last_output_.size() - 1 ? line_end + 1 : excess);
  }
  return is_busy;
}

void BotProcess::drain() {
  const Clock::time_point deadline = Clock::now() + kTimeToExit;
  while (Clock::now() < deadline && !bot_.options().cancellation.is_requested()) {
    const bool has_ended = child_.ending().has_value();
    if (!listen(has_ended ? 0ms : 1ms) && has_ended) return;
    received_.output.clear();
  }
}

void BotProcess::fail_for_ending() {
  drain();
  bot_.options().cancellation.throw_if_requested();
  const std::optional<Ending> ending = child_.ending();
  if (ending && ending->signal == SIGKILL && kills_for_memory() > earlier_kills_) {
    fail_for_machine("this machine ran out of memory; use fewer threads, or lower --memory");
  }
  fail(FaultKind::kExit, ending ? ending->describe() : "closed its standard output");
}

/// A Python worker answers SIGTERM with a traceback, which shows where the function is stuck.
void BotProcess::fail_for_time(Seconds limit) {
  if (bot_.is_python()) {
    child_.signal(SIGTERM);
    drain();
  }
  fail(FaultKind::kTimeout,
       fmt::format("took more than {:g} s {}", limit.count(),
                   is_loading_ ? "to start (--start-time)" : "over a move (--move-time)"));
}

void BotProcess::fail_for_machine(const std::string& cause) {
  has_failed_ = true;
  throw MachineError(fmt::format("can't run {}: {}\n{}", printable(bot_.label()), cause,
                                 indented(last_output_, "  ")));
}

void BotProcess::fail(FaultKind kind, const std::string& reason) {
  if (!has_started_) fail_for_machine("Python " + reason + " before it had read the file");
  const bool may_be_memory = is_loading_ || kind == FaultKind::kMemory || kind == FaultKind::kExit;
  if (may_be_memory && memory_allowed() < bot_.command().memory_bytes) {
    fail_for_machine(
        fmt::format("it {}, but this machine allows a process only {} MiB; set --memory "
                    "no higher than that",
                    reason, memory_allowed() >> 20));
  }
  has_failed_ = true;
  throw BotFault({is_loading_ ? FaultKind::kLoad : kind,
                  is_loading_ ? "can't load: " + reason : reason, last_output_},
                 bot_.label(), seat_, bot_.options().replay);
}

}  // namespace playout
