#include "experiments/input/aligned.hpp"

#include <algorithm>
#include <functional>
#include <optional>
#include <span>

#include <fmt/core.h>

#include "base/display_width.hpp"
#include "base/input_error.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"

namespace playout::input {
namespace {

using Cells = std::vector<std::string>;

std::vector<Word> read_words(RowSplitter& row) {
  constexpr std::size_t kTabStop = 8;
  std::vector<Word> words;
  for (std::size_t column = 0; row.rest().find_first_not_of(" \t") != std::string_view::npos;) {
    const std::string_view rest = row.rest();
    const std::string_view gap = rest.substr(0, rest.find_first_not_of(" \t"));
    for (const char c : gap) column += c == '\t' ? kTabStop - column % kTabStop : 1;
    Word word{.start = column, .follows_one_space = !words.empty() && gap == " "};
    word.text = row.next();
    const std::size_t size = rest.size() - row.rest().size() - gap.size();
    const std::string_view typed = row.spans_lines() ? "" : rest.substr(gap.size(), size);
    word.end = column += std::max(display_width(typed), std::size_t{1});
    words.push_back(std::move(word));
  }
  return words;
}

/// Whether word `i` may be in the same cell as the word before it. Two numbers never are.
bool continues_cell(const std::vector<Word>& words, std::size_t i) {
  return words[i].follows_one_space && !(number_in(words[i - 1].text) && number_in(words[i].text));
}

void append_word(std::string& cell, const Word& word) {
  cell.append(cell.empty() || word.text.empty() ? "" : " ").append(word.text);
}

/// Empty unless each cell is under exactly one heading, and each heading has at most one cell.
std::optional<Cells> by_position(const std::vector<Word>& words,
                                 const std::vector<Word>& headings) {
  Cells cells(headings.size());
  auto heading = headings.end();
  for (std::size_t i = 0; i < words.size(); ++i) {
    const auto first = std::ranges::upper_bound(headings, words[i].start, {}, &Word::end);
    const auto past = std::ranges::lower_bound(headings, words[i].end, {}, &Word::start);
    const bool starts_cell = first != past && first != heading;
    if (past - first > 1 || (!starts_cell && !continues_cell(words, i))) return std::nullopt;
    if (starts_cell) heading = first;
    append_word(cells[heading - headings.begin()], words[i]);
  }
  return cells;
}

}  // namespace

std::vector<Word> aligned_headings(RowSplitter& row, std::string_view below, const Format& format) {
  std::vector<Word> words = read_words(row);
  // A `#` marks the header as a comment, unless it stands apart above a column of row numbers.
  if (words.size() > 1 && words.front().text == "#") {
    const std::string_view number = below.substr(0, words[1].start);
    if (words[1].follows_one_space || !number.ends_with(' ') || words_of(number, " ").size() != 1)
      words.erase(words.begin());
  }
  std::vector<Word> headings;
  for (auto first = words.begin(), past = first; first != words.end(); first = past) {
    past = std::find_if_not(first + 1, words.end(), std::mem_fn(&Word::follows_one_space));
    Word phrase{.start = first->start, .end = (past - 1)->end};
    for (const Word& word : std::span(first, past)) append_word(phrase.text, word);
    const bool is_one = format.field_named(phrase.text) != kNoField;
    append_all(headings, is_one ? std::vector{phrase} : std::vector(first, past));
  }
  return headings;
}

Cells aligned_cells(RowSplitter& row, const std::vector<Word>& headings) {
  const std::vector<Word> words = read_words(row);
  if (row.spans_lines()) return list_of(words, &Word::text);
  const std::optional<Cells> placed = by_position(words, headings);
  // Words with single spaces between them may stand under headings by chance. They count as lined
  // up only if they fill three columns of a header that was padded to make room for them.
  if (words.front().start <= headings.front().end &&
      std::ranges::all_of(std::span(words).subspan(1), &Word::follows_one_space)) {
    const auto is_padded = [](const Word& a, const Word& b) { return b.start > a.end + 1; };
    const bool is_lined_up = placed && std::ssize(*placed) - std::ranges::count(*placed, "") >= 3 &&
                             std::ranges::adjacent_find(headings, is_padded) != headings.end();
    if (!is_lined_up) return list_of(words, &Word::text);
  }
  if (placed) return *placed;

  Cells cells;
  for (std::size_t i = 0; i < words.size(); ++i) {
    append_word(continues_cell(words, i) ? cells.back() : cells.emplace_back(), words[i]);
  }
  if (cells.size() >= headings.size()) return cells;
  throw InputError(
      fmt::format("line {}: the cells don't line up with the header; line them up, or write - in "
                  "each empty cell",
                  row.line_number()));
}

}  // namespace playout::input
