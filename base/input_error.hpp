#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace playout {

/// A mistake in what the user typed or saved, as opposed to a failure of the run. The message says
/// what is wrong and how to fix it. A caller that knows the place adds it in front.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// An InputError whose message already starts with its place.
class PlacedError : public InputError {
 public:
  PlacedError(std::string_view place, std::string_view cause)
      : InputError(std::string(place) + (place.empty() ? "" : ": ") + std::string(cause)) {}
};

/// The machine could not do what the run needs. The run can be resumed once that is fixed.
class MachineError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Returns the result of `read`, and puts `place` in front of any InputError.
auto at_place(std::string_view place, const auto& read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw PlacedError(place, error.what());
  }
}

}  // namespace playout
