#include "experiments/report/report.hpp"

#include <algorithm>
#include <map>

#include "base/input_error.hpp"
#include "base/json.hpp"
#include "base/numbers.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "base/whole_file.hpp"
#include "experiments/config/config_file.hpp"
#include "experiments/config/grid.hpp"
#include "experiments/process/child.hpp"
#include "experiments/process/python.hpp"
#include "experiments/run/results_folder.hpp"

namespace playout {

/// The Python files of this folder and of python/playout/drawing/, which the build compiles in.
// NOLINTNEXTLINE(misc-use-internal-linkage)
std::map<std::string, std::string_view> report_sources();

namespace {

constexpr int kBadInputStatus = 2;

Request read_run(const std::string& source) {
  const std::string record = std::filesystem::path(source) / kRunRecordFile;
  if (is_present(record)) return read_config(record);
  throw InputError(quote(source) + (is_folder(source) ? " has no run.toml" : " is not a folder") +
                   "; name a folder that playout run, or --out, has written");
}

/// A study of run.toml as JSON for results.py, because Python before 3.11 can't read TOML.
Json describe(const StudyRequest& study, const Catalog& catalog) {
  const auto named = std::ranges::find(study.entries, "kind", &Entry::key);
  const bool has_kind = named != study.entries.end() && !named->values.empty();
  const StudyKind* const known = has_kind ? catalog.find(named->values.front()) : nullptr;
  const StudyKind& kind = known != nullptr ? *known : StudyKind();

  std::map<std::string, std::vector<std::string>> options;
  std::vector<std::string> grid;
  for (const Entry& entry : study.entries) {
    options[entry.key] = list_of(entry.values, valid_utf8);
    for (const auto& list : entry.lists) options[entry.key].push_back(valid_utf8(join(list, ",")));
    const auto option = std::ranges::find(kind.options, entry.key, &Option::name);
    const bool is_scalar = option != kind.options.end() && !option->type.is_list();
    if (entry.lists.size() > 1 || (entry.values.size() > 1 && is_scalar)) {
      grid.push_back(entry.key);
    }
    if (option == kind.options.end() || !option->has(kNamesOptions)) continue;
    for (const Setting& own : settings_named_by(read_setting(*option, entry))) {
      options[valid_utf8(own.key())] = list_of(own.texts(), valid_utf8);
      if (own.makes_grid()) grid.push_back(valid_utf8(own.key()));
    }
  }
  return {{"options", options},
          {"grid", grid},
          {"tables", kind.tables},
          {"data", parse_json(kind.figure_data.empty() ? "{}" : kind.figure_data)}};
}

/// `packed` has each file's name, a NUL, its size in decimal, another NUL, and its bytes.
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

std::string find_interpreter(const std::string& chosen, const Cancellation& cancellation) {
  const Python python = PythonFinder(cancellation).find("matplotlib>=3.4", chosen);
  if (python.has_module) return python.path;
  throw std::runtime_error(
      (python.path.empty() ? "there is no Python with" : python.path + " lacks") +
      " matplotlib 3.4 or later; install it (Debian: python3-matplotlib), or set PLAYOUT_PYTHON to "
      "a Python that has it");
}

}  // namespace

Option figure_format_option() {
  return {"format", "the kinds of file that each figure is saved as",
          list_type(choice_type({"png", "svg", "pdf"})), "png,svg"};
}

std::string describe_run(const std::string& folder, const Catalog& catalog) {
  Json studies = Json::array();
  for (const StudyRequest& study : read_run(folder).studies)
    studies.push_back(describe(study, catalog));
  return json_text(studies);
}

std::string write_report(const ReportRequest& request, const Catalog& catalog,
                         const Cancellation& cancellation) {
  const std::map<std::string, std::string_view> sources = report_sources();
  const Json input = {{"sources", sources},
                      {"request",
                       {{"studies", parse_json(describe_run(request.results, catalog))},
                        {"formats", request.formats},
                        {"has_titles", request.has_titles},
                        {"is_public", request.is_public}}}};
  ResultsFolder destination(request.out);
  const Finished drawing =
      run_to_end({.words = {find_interpreter(request.python, cancellation), "-c",
                            std::string(sources.at("loader.py")), request.results},
                  .environment = {"MPLBACKEND=agg", "OPENBLAS_NUM_THREADS=1", "PYTHONUTF8=1"}},
                 cancellation, json_text(input));
  const std::string errors(trim(drawing.streams.errors));
  if (drawing.ending.status == kBadInputStatus) throw InputError(split(errors, "\n").back());
  if (!drawing.ending.succeeded()) {
    throw std::runtime_error("the Python that draws the report " + drawing.ending.describe() +
                             (errors.empty() ? "" : ":\n" + errors));
  }

  const std::map<std::string, std::string_view> files = unpack_files(drawing.streams.output);
  for (const auto& [name, bytes] : files) destination.check_free(name);
  destination.remove_report();
  for (const auto& [name, bytes] : files) write_whole_file(destination.claim(name), bytes);
  return destination.path_of(kReportFile);
}

}  // namespace playout
