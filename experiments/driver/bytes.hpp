// The binary encoding of checkpoints and of messages between ranks. It is the same on every
// machine.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "experiments/driver/work.hpp"

namespace playout {

class Encoder {
 public:
  /// Seven bits to a byte, the lowest first; the top bit says that more follow.
  Encoder& number(std::uint64_t value);
  Encoder& text(std::string_view value);
  Encoder& dictionary(const std::map<std::string, std::string>& values);
  /// Takes few bytes for what tallies usually hold: small numbers of either sign, and runs of
  /// zeros.
  Encoder& numbers(std::span<const std::uint64_t> values);
  /// A chunk must come last, since the named parts of its tally run to the end of the bytes.
  Encoder& chunk(const Chunk& value);

  const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
};

/// Reads what an Encoder wrote, in the same order. Throws std::runtime_error past the end.
class Decoder {
 public:
  explicit Decoder(std::string_view bytes) : rest_(bytes) {}

  std::uint64_t number();
  std::string text();
  std::map<std::string, std::string> dictionary();
  std::vector<std::uint64_t> numbers();
  Chunk chunk();

  bool is_at_end() const { return rest_.empty(); }

 private:
  std::string_view rest_;
};

}  // namespace playout
