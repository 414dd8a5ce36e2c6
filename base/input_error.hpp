#pragma once

#include <stdexcept>

namespace playout {

/// A mistake in what the user typed or saved, as opposed to a failure of the run. The message says
/// what is wrong and the way out; whoever knows the place puts it in front.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace playout
