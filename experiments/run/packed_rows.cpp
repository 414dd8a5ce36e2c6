#include "experiments/run/packed_rows.hpp"

#include <bit>

namespace playout {
namespace {

enum CellType : std::uint64_t { kEmptyCell, kTruth, kSigned, kUnsigned, kReal, kTextCell };
constexpr int kTypeBits = 3;

struct CellPacker {
  std::vector<std::uint64_t>& records;

  void add(CellType type, std::uint64_t value) const {
    records.insert(records.end(), {type, value});
  }
  void operator()(std::monostate /*empty*/) const { records.push_back(kEmptyCell); }
  void operator()(bool truth) const { add(kTruth, truth ? 1 : 0); }
  void operator()(std::int64_t number) const { add(kSigned, number); }
  void operator()(std::uint64_t number) const { add(kUnsigned, number); }
  void operator()(double number) const { add(kReal, std::bit_cast<std::uint64_t>(number)); }
  void operator()(const std::string& text) const { pack_text(text, records); }
};

Cell take_cell(const std::uint64_t*& next) {
  const std::uint64_t head = *next++;
  if (head == kEmptyCell) return {};
  if (head == kTruth) return *next++ != 0;
  if (head == kSigned) return static_cast<std::int64_t>(*next++);
  if (head == kUnsigned) return *next++;
  if (head == kReal) return std::bit_cast<double>(*next++);
  std::string text(head >> kTypeBits, '\0');
  for (std::size_t i = 0; i < text.size(); ++i)
    text[i] = static_cast<char>(next[i / 8] >> 8 * (i % 8));
  next += (text.size() + 7) / 8;
  return text;
}

}  // namespace

void pack_text(std::string_view text, std::vector<std::uint64_t>& records) {
  records.push_back(text.size() << kTypeBits | kTextCell);
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (i % 8 == 0) records.push_back(0);
    records.back() |= std::uint64_t{static_cast<unsigned char>(text[i])} << 8 * (i % 8);
  }
}

void pack_cell(const Cell& cell, std::vector<std::uint64_t>& records) {
  std::visit(CellPacker{records}, cell.value);
}

void unpack_row(std::span<const std::uint64_t>& records, Row& row) {
  const std::uint64_t* next = records.data();
  for (Cell& cell : row) cell = take_cell(next);
  records = records.subspan(next - records.data());
}

}  // namespace playout
