// The iterator behind playout.distinct_permutations. It is a plain Python type, since a step takes
// less time than pybind11 would to call it.
#include "solvers/include/playout/permutations.hpp"

#include "python/bindings/bindings.hpp"

namespace playout {
namespace {

using Codes = Permutations<std::uint32_t>;

struct Walk {
  Codes::Iterator place;
  /// The items, in the order of their codes. Equal items share a code.
  py::tuple items;
  /// For each code, the index of its first item. Empty if `items` has one item for each code.
  std::vector<std::size_t> first_items;
  /// For each code, the index of the item to use next in the tuple that is being filled.
  std::vector<std::size_t> next_items;
  /// Whether the tuples could be part of a reference cycle, so the collector must track them.
  bool may_cycle;
  /// The latest tuple, which is filled again if the caller no longer holds it.
  py::object latest;
};

struct WalkObject {
  PyObject head;
  Walk* walk;
};

Walk*& walk_of(PyObject* self) { return reinterpret_cast<WalkObject*>(self)->walk; }

PyObject* next_permutation(PyObject* self) {
  Walk* const walk = walk_of(self);
  if (walk == nullptr || walk->place == std::default_sentinel) return nullptr;
  const std::span<const std::uint32_t> codes = *walk->place;
  // From Python 3.14 on, a tuple caches its hash, so it can't be filled again.
  const bool is_free =
      PY_VERSION_HEX < 0x030E'0000 && walk->latest && Py_REFCNT(walk->latest.ptr()) == 1;
  if (!is_free) {
    PyObject* const fresh = PyTuple_New(std::ssize(codes));
    if (fresh == nullptr) return nullptr;
    if (!walk->may_cycle && !codes.empty()) PyObject_GC_UnTrack(fresh);
    walk->latest = py::reinterpret_steal<py::object>(fresh);
  }
  PyObject* const tuple = walk->latest.ptr();
  if (is_free && walk->may_cycle && PyObject_GC_IsTracked(tuple) == 0) PyObject_GC_Track(tuple);
  const auto put = [&](std::size_t i, std::size_t place) {
    PyObject* const item = PyTuple_GET_ITEM(walk->items.ptr(), place);
    PyObject* const before = PyTuple_GET_ITEM(tuple, i);
    if (item == before) return;
    Py_INCREF(item);
    Py_XDECREF(before);
    PyTuple_SET_ITEM(tuple, i, item);
  };
  if (walk->first_items.empty()) {
    for (std::size_t i = 0; i < codes.size(); ++i) put(i, codes[i]);
  } else {
    for (const std::uint32_t code : codes) walk->next_items[code] = walk->first_items[code];
    for (std::size_t i = 0; i < codes.size(); ++i) put(i, walk->next_items[codes[i]]++);
  }
  ++walk->place;
  Py_INCREF(tuple);
  return tuple;
}

void destroy_walk(PyObject* self) {
  PyTypeObject* const type = Py_TYPE(self);
  delete walk_of(self);
  type->tp_free(self);
  Py_DECREF(type);
}

py::object make_walk_type() {
  std::array<PyType_Slot, 4> slots = {{{Py_tp_iter, reinterpret_cast<void*>(PyObject_SelfIter)},
                                       {Py_tp_iternext, reinterpret_cast<void*>(next_permutation)},
                                       {Py_tp_dealloc, reinterpret_cast<void*>(destroy_walk)}}};
  PyType_Spec spec = {"playout.distinct_permutations", sizeof(WalkObject), 0, Py_TPFLAGS_DEFAULT,
                      slots.data()};
  return py::reinterpret_steal<py::object>(PyType_FromSpec(&spec));
}

}  // namespace

void bind_permutations(py::module_& module) {
  module.attr("Walk") = make_walk_type();
  module.def(
      "permute", [type = py::handle(module.attr("Walk"))](
                     const py::tuple& items, const std::vector<std::size_t>& first_items,
                     const std::vector<std::uint32_t>& codes, std::optional<std::size_t> length) {
        bool may_cycle = false;
        for (const py::handle item : items)
          may_cycle = may_cycle || PyObject_IS_GC(item.ptr()) != 0;
        py::object walk = type();
        walk_of(walk.ptr()) =
            new Walk{Codes(codes, length).begin(), items, first_items, first_items, may_cycle};
        return walk;
      });
}

}  // namespace playout
