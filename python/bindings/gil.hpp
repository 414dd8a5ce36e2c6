// How a run enters and leaves Python.
//
// Once Python is exiting, it stops any other thread that asks for the GIL. Before 3.14 it does so
// by unwinding the thread's stack, and that aborts the process at the first destructor or
// `catch (...)`. These helpers make the thread wait for the exit instead, as 3.14 does.
#pragma once

#include <array>

#include <unistd.h>

#include "python/bindings/bindings.hpp"

namespace playout {

/// `enter` must only call Python's C API, which throws nothing. This function is never inlined,
/// because inside a destructor the compiler could remove its guard.
[[gnu::noinline]] auto enter_python(const auto& enter) {
  struct Guard {
    bool has_returned = false;
    ~Guard() {
      if (has_returned) return;
      for (;;) pause();
    }
  } guard;
  const auto result = enter();
  guard.has_returned = true;
  return result;
}

class WithGil {
 public:
  WithGil() : state_(enter_python([] { return PyGILState_Ensure(); })) {}
  WithGil(const WithGil&) = delete;
  WithGil& operator=(const WithGil&) = delete;
  ~WithGil() { PyGILState_Release(state_); }

 private:
  PyGILState_STATE state_;
};

class WithoutGil {
 public:
  WithoutGil() : thread_(PyEval_SaveThread()) {}
  WithoutGil(const WithoutGil&) = delete;
  WithoutGil& operator=(const WithoutGil&) = delete;
  ~WithoutGil() {
    enter_python([this] {
      PyEval_RestoreThread(thread_);
      return true;
    });
  }

 private:
  PyThreadState* thread_;
};

/// The arguments are Python objects. Throws py::error_already_set.
py::object call_python(py::handle function, const auto&... arguments) {
  const std::array<PyObject*, sizeof...(arguments)> all = {arguments.ptr()...};
  PyObject* const result = enter_python(
      [&] { return PyObject_Vectorcall(function.ptr(), all.data(), all.size(), nullptr); });
  if (result == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::object>(result);
}

}  // namespace playout
