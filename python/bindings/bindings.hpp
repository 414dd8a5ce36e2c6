// The extension module `playout._core`. Only the package's own Python calls it.
#pragma once

#include <string_view>

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "experiments/run/study.hpp"

namespace playout {

namespace py = pybind11;

const Catalog& the_catalog();

/// Escapes any bytes that are not UTF-8, as in some file names, so that Python can restore them.
py::str to_python(std::string_view text);

// These add the classes and functions of games.cpp, permutations.cpp and runs.cpp to the module.
void bind_games(py::module_& module);
void bind_permutations(py::module_& module);
void bind_runs(py::module_& module);

}  // namespace playout
