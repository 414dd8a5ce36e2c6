#pragma once

#include "experiments/sevens/strategies/host_function.hpp"
#include "experiments/sevens/strategies/python_forms.hpp"
#include "python/bindings/bindings.hpp"

namespace playout {

/// A Function of _functions.py. That keeps alive every object that its strategies refer to, so
/// they can be copied and dropped without the GIL.
class LentFunction : public HostFunction {
 public:
  explicit LentFunction(py::object function);

  std::optional<std::uint64_t> checksum() const override { return checksum_; }
  ParameterList parameters() const override { return description_.parameters; }
  bool plays_turns() const override { return description_.form == PythonForm::kEntry; }
  sevens::Strategy make(const Use& use) override;

 private:
  py::object function_;
  PythonAnswer description_;
  std::optional<std::uint64_t> checksum_;
};

}  // namespace playout
