#include "experiments/run/saved_run.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/core.h>

#include "base/text.hpp"
#include "base/whole_file.hpp"
#include "experiments/driver/bytes.hpp"
#include "experiments/run/fingerprint.hpp"
#include "experiments/run/run_record.hpp"
#include "experiments/run/version.hpp"

namespace playout {
namespace {

constexpr const char* kHead = ".checkpoint/head";
constexpr const char* kJournal = ".checkpoint/journal";

/// The names of the checkpoint's notes.
constexpr const char* kFingerprint = "fingerprint";
constexpr const char* kObservations = "observations";
constexpr const char* kProgram = "program";
std::string finish_note(const Study& study) { return "finished/" + study.name; }
std::string products_note(const Study& study) { return "products/" + study.name; }

/// This empty file tells a reader of the folder that the study's tables are from an earlier run.
std::string stale_mark(const Study& study) { return ".checkpoint/" + study.name + ".stale"; }

std::string this_program() { return fmt::format("playout {} (commit {})", version(), commit()); }

[[noreturn]] void refuse_checkpoint(const FileList& folder, std::string_view reason,
                                    std::string_view way_out = "") {
  throw InputError(
      fmt::format("the checkpoint in {} {}; {}start afresh with --force in place of "
                  "--resume, or choose another folder with --out",
                  quote(folder.path()), reason, way_out));
}

/// The files in the folder's list, except the checkpoint and any result that `plan` reads, such as
/// a trained policy.
std::vector<std::string> replaceable_files(const FileList& folder, const Plan& plan) {
  std::vector<std::string> names(folder.names().begin(), folder.names().end());
  std::erase_if(names, [](const std::string& name) { return name == kHead || name == kJournal; });
  for (const Study& study : plan) {
    for (const Content& content : study.contents()) {
      std::erase_if(names, [&](const std::string& name) {
        std::error_code missing;
        return std::filesystem::equivalent(folder.path_of(name), content.name, missing);
      });
    }
  }
  return names;
}

void check_files(const FileList& folder, const Plan& plan, const RunOptions& options) {
  if (!folder.names().empty() && !options.force && !options.resume) {
    throw InputError(quote(folder.path()) +
                     " already holds results; go on with them with --resume, replace them with "
                     "--force, or choose another folder with --out");
  }
  for (const char* const name : {kRunRecordFile, kHead, kJournal}) folder.check_free(name);
  for (const Study& study : plan) {
    for (const std::string& table : study.tables()) folder.check_free(study.file_of(table));
  }
  // The head is the first file that a run finishes.
  const auto exists = [&](const std::string& name) {
    return std::filesystem::exists(folder.path_of(name));
  };
  if (options.resume && !exists(kHead) &&
      std::ranges::any_of(replaceable_files(folder, plan), exists)) {
    refuse_checkpoint(folder, "is missing");
  }
}

Checkpoint read_checkpoint(const FileList& folder) {
  try {
    return {folder.path_of(kHead), folder.path_of(kJournal)};
  } catch (const InputError& error) {
    refuse_checkpoint(folder, error.what());
  }
}

/// With --force, emptying the checkpoint switches from the old run to the new in one atomic step.
/// Before it, the old run is complete. After it, the folder holds no run, whatever files are left.
Checkpoint open_checkpoint(ResultsFolder& folder, const Plan& plan, const RunOptions& options) {
  check_files(folder, plan, options);
  const std::string head = folder.claim(kHead);
  const std::string journal = folder.claim(kJournal);
  if (options.force) Journal::clear(head, journal);
  return read_checkpoint(folder);
}

/// Returns the studies whose tables are out of date.
std::vector<const Study*> check_fingerprint(const FileList& folder, Checkpoint& checkpoint,
                                            const Plan& plan, const Catalog& catalog,
                                            Environment& environment) {
  const std::string saved = checkpoint.note(kFingerprint);
  if (saved.empty()) return {};
  if (checkpoint.is_outdated() && !catalog.converter)
    refuse_checkpoint(folder, "has an old format");
  auto [mismatch, outdated, item_change] = checkpoint.is_outdated()
                                               ? catalog.converter->compare(saved, checkpoint, plan)
                                               : change_since(decode_fingerprint(saved), plan);
  if (mismatch.empty())
    mismatch = disagreement(*environment.observations(), checkpoint.note(kObservations));
  if (mismatch.empty()) return outdated;
  refuse_checkpoint(folder, "is for other options or inputs: " + mismatch, "undo that change, ");
}

}  // namespace

void check_folder(const FileList& folder, const Plan& plan, const Catalog& catalog,
                  Environment& environment, const RunOptions& options) {
  check_files(folder, plan, options);
  if (!options.resume || !std::filesystem::exists(folder.path_of(kHead))) return;
  Checkpoint checkpoint = read_checkpoint(folder);
  check_fingerprint(folder, checkpoint, plan, catalog, environment);
}

SavedRun::SavedRun(const Plan& plan, const Catalog& catalog, Environment& environment,
                   const RunOptions& options, const Context& context)
    : folder_(options.out.empty() ? ResultsFolder::create_new(options.new_folder_name)
                                  : options.out),
      checkpoint_(open_checkpoint(folder_, plan, options)),
      text_style_(context.may_use_colour ? 1 : 2 * static_cast<int>(context.is_terminal)) {
  if (!checkpoint_.note(kFingerprint).empty()) {
    resume(plan, catalog, environment);
  } else {
    if (options.resume) {
      context.log.status(quote(folder_.path()) + " holds no run yet, so this one starts afresh");
    }
    start_afresh(plan);
  }
  checkpoint_.set_note(kObservations, encode_observations(*environment.observations(),
                                                          checkpoint_.note(kObservations)));
  checkpoint_.save();
  folder_.remove_report();
  write_whole_file(folder_.claim(kRunRecordFile), run_record(plan));
}

void SavedRun::start_afresh(const Plan& plan) {
  folder_.remove(replaceable_files(folder_, plan));
  checkpoint_.set_note(kFingerprint, fingerprint(plan));
  checkpoint_.set_note(kProgram, this_program());
}

void SavedRun::resume(const Plan& plan, const Catalog& catalog, Environment& environment) {
  for (const Study* const study :
       check_fingerprint(folder_, checkpoint_, plan, catalog, environment)) {
    checkpoint_.set_note(finish_note(*study), "");
  }
  if (checkpoint_.is_outdated()) catalog.converter->convert(checkpoint_, plan, environment);
  checkpoint_.set_note(kFingerprint, fingerprint(plan));
  if (checkpoint_.note(kProgram) == this_program()) return;
  environment.log().note(fmt::format("this run was begun by {}, and goes on with {}",
                                     checkpoint_.note(kProgram), this_program()));
}

std::optional<SavedStudy> SavedRun::finished(const Study& study) {
  const std::string note = checkpoint_.note(finish_note(study));
  if (note.empty() || study.reads_a_stream()) return std::nullopt;
  if (study.jobs.front().stand_in && products_of(study).empty()) return std::nullopt;
  Decoder fields(note);
  if (fields.text() != request_of(study)) return std::nullopt;
  for (std::uint64_t files = fields.number(); files > 0; --files) {
    const std::string file = fields.text();
    if (fields.number() != size_of(file)) return std::nullopt;
  }
  return SavedStudy{fields.text(), folder_.path_of(study.file_of(study.tables().front()))};
}

void SavedRun::begin(const Study& study) {
  if (!folder_.files_in(study.name + "/").empty())
    write_whole_file(folder_.claim(stale_mark(study)), "");
  if (checkpoint_.note(finish_note(study)).empty()) return;
  checkpoint_.set_note(finish_note(study), "");
  checkpoint_.save();
}

void SavedRun::finish(const Study& study, const std::string& text, const std::string& products) {
  folder_.remove({stale_mark(study)});
  checkpoint_.set_note(products_note(study), products);
  const std::vector<std::string> files = folder_.files_in(study.name + "/");
  Encoder note;
  note.text(request_of(study)).number(files.size());
  for (const std::string& file : files) note.text(file).number(size_of(file));
  checkpoint_.set_note(finish_note(study), note.text(text).bytes());
  checkpoint_.save();
}

std::string SavedRun::products_of(const Study& study) {
  return checkpoint_.note(products_note(study));
}

/// Encodes what the study's output depends on besides the fingerprint, including the style of its
/// text. The 0 is an unused field of the format.
std::string SavedRun::request_of(const Study& study) const {
  return Encoder().text(extents(study)).number(0).number(text_style_).bytes();
}

/// Returns UINT64_MAX for a missing file.
std::uint64_t SavedRun::size_of(const std::string& file) const {
  std::error_code missing;
  return std::filesystem::file_size(folder_.path_of(file), missing);
}

}  // namespace playout
