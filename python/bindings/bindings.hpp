// The extension module `playout._core`. Only the package's own Python calls it.
#pragma once

#include <string_view>

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "experiments/run/study.hpp"

namespace playout {

namespace py = pybind11;

const Catalog& the_catalog();

/// Bytes that are no UTF-8, as a file's name may be, come back from Python as they were.
py::str to_python(std::string_view text);

// Each adds the part of the module that the file of its name holds.
void bind_games(py::module_& module);
void bind_permutations(py::module_& module);
void bind_runs(py::module_& module);

}  // namespace playout
