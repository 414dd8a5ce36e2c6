#include "experiments/config/config_file.hpp"
#include "experiments/config/grid.hpp"
#include "experiments/report/report.hpp"
#include "experiments/run/run.hpp"
#include "python/bindings/column_sink.hpp"
#include "python/bindings/host.hpp"

namespace playout {
namespace {

/// Without a `config`, the keywords describe one study. With a config, they override its keys.
Request request_for(const std::optional<std::string>& config, const std::vector<Keyword>& keywords,
                    const std::string& place) {
  if (!config) return {.studies = {{place, entries_from(keywords, place)}}};
  Request request = read_config(*config);
  request.overrides = entries_from(keywords, place);
  return request;
}

/// The GIL would let only one thread play anyway, and a single thread makes the results repeatable.
void keep_to_one_thread(Request& request) {
  const auto is_threads = [](const Entry& entry) {
    return entry.key == "threads" || entry.key.ends_with(".threads");
  };
  std::erase_if(request.overrides, is_threads);
  request.overrides.push_back({"threads", {"1"}});
}

py::list run_studies(Host& host, const std::optional<std::string>& config,
                     const std::vector<Keyword>& keywords, const std::string& place,
                     const std::string& out, bool resume, bool force, bool plays_python,
                     std::uint64_t most_bytes) {
  Request request = request_for(config, keywords, place);
  request.options = {.out = out, .force = force, .resume = resume};
  if (plays_python) keep_to_one_thread(request);
  ColumnSink sink(most_bytes);
  Context context = host.context();
  context.sinks = {&sink};
  host.call([&] { run(request, the_catalog(), context); });
  return sink.take();
}

py::str report(Host& host, const std::string& results, const std::string& out,
               const std::vector<std::string>& formats, bool has_titles, bool is_public) {
  const Option option = figure_format_option();
  const ReportRequest request{
      results,
      out,
      host.context().python,
      read_setting(option, {.values = formats, .place = "report()"}).texts(),
      has_titles,
      is_public};
  std::string page;
  host.call([&] { page = write_report(request, the_catalog(), host.context().cancellation); });
  return to_python(page);
}

}  // namespace

void bind_runs(py::module_& module) {
  py::class_<Host>(module, "Host")
      .def(py::init<py::object, const py::dict&, bool>())
      .def("run", run_studies)
      .def("report", report);
}

}  // namespace playout
