#include "experiments/cli/saved_run.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/core.h>

#include "base/text.hpp"
#include "experiments/cli/fingerprint.hpp"
#include "experiments/config/version.hpp"
#include "experiments/driver/bytes.hpp"
#include "experiments/output/console.hpp"

namespace playout {
namespace {

namespace fs = std::filesystem;

constexpr const char* kHead = ".checkpoint/head";
constexpr const char* kJournal = ".checkpoint/journal";

/// The names of the checkpoint's notes.
constexpr const char* kFingerprint = "fingerprint";
constexpr const char* kProgram = "program";
std::string finish_note(const Study& study) { return "finished/" + study.name; }

[[noreturn]] void refuse(const ResultsFolder& folder, std::string_view reason,
                         std::string_view way_out = "") {
  throw InputError(
      fmt::format("the checkpoint in {} {}; {}start afresh with --force in place of "
                  "--resume, or choose another folder with --out",
                  quote(folder.path()), reason, way_out));
}

Checkpoint open_checkpoint(ResultsFolder& folder, const Plan& plan) {
  // The head is the first file that a run finishes.
  const bool is_lost = unread_files(folder, plan).size() > folder.files_in(".checkpoint/").size() &&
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

std::vector<std::string> unread_files(const ResultsFolder& folder, const Plan& plan) {
  std::vector<std::string> names = folder.files_in("");
  for (const Study& study : plan) {
    for (const std::string& input : input_files(study.settings)) {
      std::erase_if(names, [&](const std::string& name) {
        std::error_code missing;
        return fs::equivalent(fs::path(folder.path()) / name, input, missing);
      });
    }
  }
  return names;
}

SavedRun::SavedRun(ResultsFolder& folder, const Plan& plan, bool csv)
    : folder_(folder), csv_(csv), checkpoint_(open_checkpoint(folder, plan)) {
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
  const std::string note = checkpoint_.note(finish_note(study));
  const bool reads_a_stream = std::ranges::any_of(
      input_files(study.settings), [](const std::string& path) { return !input_checksum(path); });
  if (note.empty() || reads_a_stream) return std::nullopt;
  Decoder fields(note);
  if (fields.text() != request_of(study)) return std::nullopt;
  for (std::uint64_t files = fields.number(); files > 0; --files) {
    const std::string file = fields.text();
    if (fields.number() != size_of(file)) return std::nullopt;
  }
  return fields.text();
}

void SavedRun::begin(const Study& study) {
  if (checkpoint_.note(finish_note(study)).empty()) return;
  checkpoint_.set_note(finish_note(study), "");
  checkpoint_.save();
}

void SavedRun::finish(const Study& study, const std::string& text) {
  const std::vector<std::string> files = folder_.files_in(study.name + "/");
  Encoder note;
  note.text(request_of(study)).number(files.size());
  for (const std::string& file : files) note.text(file).number(size_of(file));
  checkpoint_.set_note(finish_note(study), note.text(text).bytes());
  checkpoint_.save();
}

/// What is asked of the study beyond its fingerprint, and how it is to be shown.
std::string SavedRun::request_of(const Study& study) const {
  Encoder request;
  request.text(extents(study)).number(csv_ ? 1 : 0).number(results_may_use_colour() ? 1 : 0);
  return request.bytes();
}

/// All ones for a file that is missing.
std::uint64_t SavedRun::size_of(const std::string& file) const {
  std::error_code missing;
  return fs::file_size(fs::path(folder_.path()) / file, missing);
}

}  // namespace playout
