#include "experiments/driver/bytes.hpp"

#include <stdexcept>

#include "base/lists.hpp"

namespace playout {
namespace {

constexpr std::uint64_t kMoreFollows = 0x80;

/// 0, -1, 1, -2, 2 become 0, 1, 2, 3, 4.
std::uint64_t fold_sign(std::uint64_t value) { return (value << 1) ^ -(value >> 63); }
std::uint64_t unfold_sign(std::uint64_t value) { return (value >> 1) ^ -(value & 1); }

void expect(bool is_sound) {
  if (!is_sound) throw std::runtime_error("a checkpoint or a message from another rank is garbled");
}

}  // namespace

Encoder& Encoder::number(std::uint64_t value) {
  for (; value >= kMoreFollows; value >>= 7) bytes_ += static_cast<char>(value | kMoreFollows);
  bytes_ += static_cast<char>(value);
  return *this;
}

Encoder& Encoder::text(std::string_view value) {
  number(value.size());
  bytes_ += value;
  return *this;
}

Encoder& Encoder::dictionary(const std::map<std::string, std::string>& values) {
  number(values.size());
  for (const auto& [key, value] : values) text(key).text(value);
  return *this;
}

Encoder& Encoder::numbers(std::span<const std::uint64_t> values) {
  number(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    number(fold_sign(values[i]));
    if (values[i] != 0) continue;
    const std::size_t first_zero = i;
    while (i + 1 < values.size() && values[i + 1] == 0) ++i;
    number(i - first_zero);
  }
  return *this;
}

Encoder& Encoder::chunk(const Chunk& value) {
  number(value.begin).number(value.size());
  numbers(value.tally.counts).numbers(value.tally.least).number(value.tally.least_kept);
  numbers(value.records);
  for (const auto& [name, sums] : value.tally.parts) {
    text(name);
    for (const int shift : {0, 64})
      numbers(list_of(sums, [=](Wide sum) { return static_cast<std::uint64_t>(sum >> shift); }));
  }
  return *this;
}

std::uint64_t Decoder::number() {
  std::uint64_t value = 0;
  for (int shift = 0;; shift += 7) {
    expect(!rest_.empty() && shift < 64);
    const std::uint64_t byte = static_cast<unsigned char>(rest_.front());
    rest_.remove_prefix(1);
    value |= (byte & ~kMoreFollows) << shift;
    if (byte < kMoreFollows) return value;
  }
}

std::string Decoder::text() {
  const std::uint64_t size = number();
  expect(size <= rest_.size());
  std::string value(rest_.substr(0, size));
  rest_.remove_prefix(size);
  return value;
}

std::map<std::string, std::string> Decoder::dictionary() {
  std::map<std::string, std::string> values;
  for (std::uint64_t left = number(); left > 0; --left) {
    std::string& value = values[text()];
    value = text();
  }
  return values;
}

std::vector<std::uint64_t> Decoder::numbers() {
  std::vector<std::uint64_t> values(number());
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = unfold_sign(number());
    if (values[i] != 0) continue;
    const std::uint64_t more_zeros = number();
    expect(more_zeros < values.size() - i);
    i += more_zeros;
  }
  return values;
}

Chunk Decoder::chunk() {
  const std::uint64_t begin = number();
  Chunk chunk{begin, begin + number(), {numbers(), numbers(), number()}, numbers()};
  while (!is_at_end()) {
    std::vector<Wide>& sums = chunk.tally.parts[text()];
    const std::vector<std::uint64_t> low = numbers();
    const std::vector<std::uint64_t> high = numbers();
    expect(low.size() == high.size());
    for (std::size_t i = 0; i < low.size(); ++i)
      sums.push_back(Wide{static_cast<std::int64_t>(high[i])} << 64 | low[i]);
  }
  return chunk;
}

}  // namespace playout
