#include "experiments/report/report.hpp"

#include <algorithm>
#include <filesystem>
#include <map>

#include "base/input_error.hpp"
#include "base/text.hpp"
#include "base/whole_file.hpp"
#include "experiments/config/config_file.hpp"
#include "experiments/config/numbers.hpp"
#include "experiments/process/child.hpp"
#include "experiments/process/python.hpp"
#include "experiments/report/sources.hpp"
#include "experiments/studies/study.hpp"

namespace playout {
namespace {

namespace fs = std::filesystem;

constexpr const char* kPage = "report.html";
constexpr int kBadInputStatus = 2;

Request read_run(const std::string& source) {
  const fs::path record = fs::path(source) / "run.toml";
  std::error_code ignored;
  if (fs::exists(record, ignored)) return read_config(record);
  throw InputError(quote(source) +
                   (fs::is_directory(source, ignored) ? " has no run.toml" : " is not a folder") +
                   "; name a folder that playout run, or --out, has written");
}

const StudyKind* kind_of(const StudyRequest& study) {
  const auto entry = std::ranges::find(study.entries, "kind", &Entry::key);
  if (entry == study.entries.end() || entry->values.empty()) return nullptr;
  const auto kind = std::ranges::find(catalog(), entry->values.front(), &StudyKind::name);
  return kind == catalog().end() ? nullptr : &*kind;
}

/// Whether the entry's values are points of a grid, as opposed to the items of one list.
bool makes_grid(const Entry& entry, const StudyKind* kind) {
  if (kind == nullptr || entry.values.size() < 2) return false;
  const auto option = std::ranges::find(kind->options, entry.key, &Option::name);
  return option != kind->options.end() && !option->type.split;
}

/// The run as results.py reads it, which spares Python before 3.11 a TOML library: lists of fields,
/// each after its length, with a NUL after every field.
std::string describe(const Request& run) {
  std::string text;
  const auto add = [&](const std::string& role, const Entry& entry) {
    std::vector<std::string> fields = {std::to_string(entry.values.size() + 2), role, entry.key};
    fields.insert(fields.end(), entry.values.begin(), entry.values.end());
    for (const std::string& field : fields) text += field + '\0';
  };
  for (const StudyRequest& study : run.studies) {
    const StudyKind* const kind = kind_of(study);
    add("study", {"tables", kind == nullptr ? std::vector<std::string>{} : kind->tables});
    for (const Entry& entry : study.entries) add(makes_grid(entry, kind) ? "grid" : "set", entry);
  }
  return text;
}

/// Each file comes as its name, its size and its bytes, with a NUL after the first two.
std::map<std::string, std::string_view> unpack_files(std::string_view packed) {
  const auto take = [&](std::size_t size, std::size_t gap) {
    if (size > packed.size()) throw std::runtime_error("the report came back incomplete");
    const std::string_view field = packed.substr(0, size);
    packed.remove_prefix(size + gap);
    return field;
  };
  std::map<std::string, std::string_view> files;
  while (!packed.empty()) {
    const std::string name(take(packed.find('\0'), 1));
    files[name] = take(parse_count(take(packed.find('\0'), 1)), 0);
  }
  return files;
}

std::string find_interpreter(const std::string& chosen) {
  const Python python = find_python("matplotlib", chosen);
  if (python.has_module) return python.path;
  throw std::runtime_error(
      (python.path.empty() ? "there is no Python with" : python.path + " lacks") +
      " matplotlib; install it (Debian: python3-matplotlib), or set PLAYOUT_PYTHON to a Python "
      "that has it");
}

}  // namespace

std::string write_report(const std::string& source, ResultsFolder& destination,
                         const std::string& python) {
  const std::string run = describe(read_run(source));
  const Finished drawing =
      run_to_end({.words = {find_interpreter(python), "-c", report_loader(), source},
                  .environment = {"MPLBACKEND=agg", "OPENBLAS_NUM_THREADS=1", "PYTHONUTF8=1"}},
                 report_modules() + ('\0' + run));
  const std::string errors(trim(drawing.streams.errors));
  if (drawing.ending.status == kBadInputStatus) throw InputError(split(errors, "\n").back());
  if (!drawing.ending.succeeded()) {
    throw std::runtime_error("the Python that draws the report " + drawing.ending.describe() +
                             (errors.empty() ? "" : ":\n" + errors));
  }

  const std::map<std::string, std::string_view> files = unpack_files(drawing.streams.output);
  for (const auto& [name, bytes] : files) destination.check_free(name);
  remove_report(destination);
  for (const auto& [name, bytes] : files) write_whole_file(destination.claim(name), bytes);
  return fs::path(destination.path()) / kPage;
}

void check_reportable(const std::string& source) { read_run(source); }

void remove_report(ResultsFolder& folder) {
  for (const std::string& name : folder.files_in("")) {
    // A study may be named "figures" too, and then its files lie one level higher than these.
    const bool is_figure = name.starts_with("figures/") && std::ranges::count(name, '/') == 2 &&
                           (name.ends_with(".png") || name.ends_with(".svg"));
    if (is_figure || name == kPage) folder.remove(name);
  }
}

}  // namespace playout
