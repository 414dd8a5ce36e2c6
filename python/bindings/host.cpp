#include "python/bindings/host.hpp"

#include "experiments/game/rulebook.hpp"
#include "python/bindings/gil.hpp"

namespace playout {
namespace {

/// Signals are checked no more often than this, since taking the GIL can cost 5 ms.
constexpr std::chrono::milliseconds kCheckInterval{50};

std::function<int()> columns_of(const py::object& screen) {
  const int columns = screen.attr("columns").cast<int>();
  if (columns == 0) return nullptr;
  return [columns] { return columns; };
}

/// `code` is a GameCode of _games.py.
StrategyName lend_game_code(const std::string& name, py::handle code) {
  const auto pickled = std::make_shared<std::string>(code.attr("pickled").cast<std::string>());
  return {.source = std::make_shared<UserSource>(UserCode{name, pickled},
                                                 code.attr("strategy").cast<std::string>()),
          .base = name,
          .contents = {{name, code.attr("checksum").cast<std::optional<std::uint64_t>>()}}};
}

}  // namespace

std::vector<Entry> entries_from(const std::vector<Keyword>& keywords, const std::string& place) {
  return list_of(keywords, [&](const Keyword& keyword) {
    const auto& [key, values, is_list, lists] = keyword;
    return Entry{.key = canonical_key(key),
                 .values = values,
                 .bracketed = is_list,
                 .place = place,
                 .lists = lists};
  });
}

Host::Host(py::object screen, const py::dict& functions, bool is_quiet)
    : screen_(std::move(screen)),
      functions_(functions),
      progress_({.columns = columns_of(screen_),
                 .status =
                     [this](std::string_view line) {
                       const std::scoped_lock lock(mutex_);
                       status_ = line;
                     },
                 .message = [this](std::string_view line) { queue_message(std::string(line)); }},
                is_quiet),
      context_{.cancellation = Cancellation([this] { return should_stop(); }),
               .progress = &progress_,
               .python = screen_.attr("python").cast<std::string>()} {
  context_.log.write = [this, is_quiet](Log::Level level, std::string_view line) {
    if (level == Log::Level::kStatus && is_quiet) return;
    queue_message(Log::with_prefix(level, line));
  };
  for (const auto& [name, function] : functions) {
    const auto text = name.cast<std::string>();
    const auto lend = py::hasattr(function, "pickled") ? lend_game_code : lend_function;
    context_.lent[text] = lend(text, function);
  }
}

void Host::call(const std::function<void()>& work) {
  caller_ = std::this_thread::get_id();
  last_check_ = Clock::now();
  std::exception_ptr error;
  try {
    const WithoutGil release;
    work();
  } catch (...) {
    error = std::current_exception();
  }
  status_.clear();
  show_messages();
  if (interruption_) {
    error = std::exchange(interruption_, nullptr);
  }
  if (error) std::rethrow_exception(error);
}

bool Host::should_stop() {
  if (std::this_thread::get_id() != caller_ || Clock::now() - last_check_ < kCheckInterval)
    return false;
  const WithGil gil;
  try {
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    show_messages();
  } catch (...) {
    interruption_ = std::current_exception();
  }
  last_check_ = Clock::now();
  return interruption_ != nullptr;
}

void Host::show_messages() {
  std::unique_lock lock(mutex_);
  const std::vector<std::string> lines = std::exchange(lines_, {});
  const std::string status = status_;
  lock.unlock();
  call_python(screen_.attr("show"), py::cast(list_of(lines, to_python)), to_python(status));
}

void Host::queue_message(std::string line) {
  const std::scoped_lock lock(mutex_);
  lines_.push_back(std::move(line));
}

}  // namespace playout
