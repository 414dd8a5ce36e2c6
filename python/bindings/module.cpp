#include <system_error>

#include "experiments/driver/cpu_quota.hpp"
#include "experiments/game/python_worker.hpp"
#include "experiments/plugins/fault.hpp"
#include "experiments/report/report.hpp"
#include "experiments/run/version.hpp"
#include "experiments/sevens/strategies/python_file.hpp"
#include "experiments/studies.hpp"
#include "python/bindings/bindings.hpp"

namespace playout {
namespace {

py::dict describe_option(const Option& option) {
  constexpr std::array kSyntaxes = {"text", "count", "number", "switch"};
  return py::dict(py::arg("name") = option.name, py::arg("help") = option.help,
                  py::arg("syntax") = kSyntaxes.at(static_cast<int>(option.type.syntax)),
                  py::arg("placeholder") = option.type.placeholder,
                  py::arg("default") = option.default_value,
                  py::arg("is_positional") = option.has(kPositional),
                  py::arg("is_required") = option.has(kRequired));
}

py::dict describe_kind(const StudyKind& kind) {
  return py::dict(py::arg("name") = kind.name, py::arg("summary") = kind.summary,
                  py::arg("options") = list_of(kind.options, describe_option),
                  py::arg("tables") = kind.tables, py::arg("figure_data") = kind.figure_data);
}

/// The error's message, with keywords in place of flags.
py::object message_of(const std::exception& error) {
  return py::module_::import("playout._flags").attr("with_keywords")(to_python(error.what()));
}

void raise_as(py::handle type, const std::exception& error) {
  PyErr_SetObject(type.ptr(), message_of(error).ptr());
}

/// Raises the exception of a user's function again, with a note that names the game.
void raise_cause_of(const BotFault& fault) try {
  std::rethrow_exception(fault.fault().cause);
} catch (py::error_already_set& raised) {
  py::module_::import("playout._functions")
      .attr("add_note")(raised.value(), to_python(fault.where()));
  raised.restore();
}

void translate(std::exception_ptr thrown) {
  const auto error_class = [](const char* name) -> py::object {
    return py::module_::import("playout._errors").attr(name);
  };
  try {
    std::rethrow_exception(std::move(thrown));
  } catch (const InputError& error) {
    raise_as(error_class("InputError"), error);
  } catch (const BotFault& fault) {
    fault.fault().cause ? raise_cause_of(fault) : raise_as(error_class("StrategyError"), fault);
  } catch (const GameFault& fault) {
    raise_as(error_class("StrategyError"), fault);
  } catch (const MachineError& error) {
    raise_as(PyExc_RuntimeError, error);
  } catch (const std::system_error& error) {
    py::object args = py::make_tuple(error.code().value(), message_of(error));
    PyErr_SetObject(PyExc_OSError, args.ptr());
  }
}

}  // namespace

const Catalog& the_catalog() {
  static const Catalog catalog = built_in_catalog();
  return catalog;
}

py::str to_python(std::string_view text) {
  return py::reinterpret_steal<py::str>(
      // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size is given
      PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "surrogateescape"));
}

}  // namespace playout

PYBIND11_MODULE(_core, module) {
  using namespace playout;
  py::register_local_exception_translator(translate);
  module.attr("version") = version();
  module.def("kinds", [] { return list_of(the_catalog().kinds(), describe_kind); });
  module.def("worker_sources", worker_sources);
  module.def("sevens_modules", sevens_modules);
  module.def("game_modules", game_modules);
  module.def("describe_run",
             [](const std::string& folder) { return describe_run(folder, the_catalog()); });
  module.def("memory_limit", memory_limit);
  module.def("nearest_word", nearest_word);
  bind_games(module);
  bind_permutations(module);
  bind_runs(module);
}
