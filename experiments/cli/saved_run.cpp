#include "experiments/cli/saved_run.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/core.h>

#include "experiments/cli/fingerprint.hpp"
#include "experiments/config/version.hpp"
#include "experiments/driver/bytes.hpp"
#include "experiments/output/console.hpp"
#include "sim/text.hpp"

namespace playout {
namespace {

namespace fs = std::filesystem;

constexpr const char* kHead = ".checkpoint/head";
constexpr const char* kJournal = ".checkpoint/journal";

/// The names of the checkpoint's notes.
constexpr const char* kFingerprint = "fingerprint";
constexpr const char* kProgram = "program";
std::string state_note(const Study& study) { return study.name + "/state"; }
std::string text_note(const Study& study) { return study.name + "/text"; }

[[noreturn]] void refuse(const ResultsFolder& folder, std::string_view reason,
                         std::string_view way_out = "") {
  throw InputError(
      fmt::format("the checkpoint in {} {}; {}start afresh with --force in place of "
                  "--resume, or choose another folder with --out",
                  quote(folder.path()), reason, way_out));
}

Checkpoint open_checkpoint(ResultsFolder& folder) {
  // The head is the first file that a run finishes.
  const bool is_lost = folder.files_in("").size() > folder.files_in(".checkpoint/").size() &&
                       !fs::exists(fs::path(folder.path()) / kHead);
  if (is_lost) refuse(folder, "is missing");
  const std::string head = folder.claim(kHead);
  const std::string journal = folder.claim(kJournal);
  try {
    return {head, journal};
  } catch (const InputError& error) {
    refuse(folder, error.what());
  }
}

}  // namespace

SavedRun::SavedRun(ResultsFolder& folder, const Plan& plan, bool csv)
    : folder_(folder), csv_(csv), checkpoint_(open_checkpoint(folder)) {
  const std::string program = fmt::format("playout {} (commit {})", version(), commit());
  const std::string saved = checkpoint_.note(kFingerprint);
  if (saved.empty()) {
    checkpoint_.set_note(kFingerprint, fingerprint(plan));
    checkpoint_.set_note(kProgram, program);
    checkpoint_.save();
  } else if (const std::string change = departure(saved, plan); !change.empty()) {
    refuse(folder, "is for other options or inputs: " + change, "undo that, ");
  } else if (checkpoint_.note(kProgram) != program) {
    print_message(fmt::format("playout: note: this run was begun by {}, and goes on with {}",
                              checkpoint_.note(kProgram), program));
  }
}

std::optional<std::string> SavedRun::finished_text(const Study& study) {
  const bool reads_a_stream =
      !std::ranges::all_of(input_files(study.settings),
                           [](const auto& path) { return input_checksum(path).has_value(); });
  if (reads_a_stream || checkpoint_.note(state_note(study)) != state_of(study)) return std::nullopt;
  return checkpoint_.note(text_note(study));
}

void SavedRun::begin(const Study& study) {
  if (checkpoint_.note(state_note(study)).empty()) return;
  checkpoint_.set_note(state_note(study), "");
  checkpoint_.save();
}

void SavedRun::finish(const Study& study, const std::string& text) {
  checkpoint_.set_note(text_note(study), text);
  checkpoint_.set_note(state_note(study), state_of(study));
  checkpoint_.save();
}

/// What was asked beyond the fingerprint, how it was shown, and the files that lie in the folder.
std::string SavedRun::state_of(const Study& study) const {
  Encoder state;
  state.text(extents(study)).number(csv_ ? 1 : 0).number(results_may_use_colour() ? 1 : 0);
  for (const std::string& name : folder_.files_in(study.name + "/")) {
    std::error_code missing;
    state.text(name).number(fs::file_size(fs::path(folder_.path()) / name, missing));
  }
  return state.bytes();
}

}  // namespace playout
