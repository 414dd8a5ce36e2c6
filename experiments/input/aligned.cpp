#include "experiments/input/aligned.hpp"

#include <algorithm>
#include <functional>
#include <span>
#include <utility>

#include "base/display_width.hpp"
#include "base/lists.hpp"

namespace playout::input {
namespace {

using Cells = std::vector<std::string>;

/// Two numbers are never one cell.
bool continues_cell(const std::vector<Word>& words, std::size_t i) {
  return words[i].follows_closely && !(number_in(words[i - 1].text) && number_in(words[i].text));
}

void append_word(std::string& cell, const Word& word) {
  cell.append(cell.empty() || word.text.empty() ? "" : " ").append(word.text);
}

std::optional<Cells> by_columns(const std::vector<Word>& words, const std::vector<Span>& headings) {
  Cells cells(headings.size());
  auto previous = headings.end();
  for (std::size_t i = 0; i < words.size(); ++i) {
    const Span place = words[i].place;
    const auto first = std::ranges::upper_bound(headings, place.start, {}, &Span::end);
    const auto past = std::ranges::lower_bound(headings, place.end, {}, &Span::start);
    if (past - first > 1 || (first == past && !continues_cell(words, i))) return std::nullopt;
    if (first == previous && first != past && !continues_cell(words, i)) return std::nullopt;
    if (first != past) previous = first;
    append_word(cells[previous - headings.begin()], words[i]);
  }
  return cells;
}

Cells by_gaps(const std::vector<Word>& words) {
  Cells cells;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (!continues_cell(words, i)) cells.emplace_back();
    append_word(cells.back(), words[i]);
  }
  return cells;
}

bool has_single_spaces(const std::vector<Word>& words, const std::vector<Span>& headings) {
  return words.empty() ||
         (words.front().place.start <= headings.front().end &&
          std::ranges::all_of(std::span(words).subspan(1), &Word::follows_closely));
}

/// Words with single spaces between them may stand under headings by chance. They count as lined up
/// only if they fill three columns of a header that was padded to make room for them.
bool is_beyond_chance(const Cells& cells, const std::vector<Span>& headings) {
  const auto is_padded = [](Span left, Span right) { return right.start > left.end + 1; };
  return std::ranges::adjacent_find(headings, is_padded) != headings.end() &&
         std::ssize(cells) - std::ranges::count_if(cells, &std::string::empty) >= 3;
}

}  // namespace

std::vector<Word> words_on(std::string_view line, RowSplitter& splitter) {
  constexpr std::size_t kTabStop = 8;
  std::vector<Word> words;
  std::size_t read = 0;
  std::size_t column = 0;
  for (std::size_t i = 0; i < splitter.spans().size(); ++i) {
    const auto [start, end] = splitter.spans()[i];
    if (start == end) continue;
    const std::string_view gap = line.substr(read, start - read);
    for (const char c : gap) column += c == '\t' ? kTabStop - column % kTabStop : 1;
    const Span place{
        column, column + std::max(display_width(line.substr(start, end - start)), std::size_t{1})};
    words.push_back({splitter.cells()[i], place, !words.empty() && gap == " "});
    read = end;
    column = place.end;
  }
  return words;
}

std::vector<Word> aligned_headings(const std::vector<Word>& words, const Format& format) {
  std::vector<Word> headings;
  for (auto first = words.begin(), past = first; first != words.end(); first = past) {
    past = std::find_if_not(first + 1, words.end(), std::mem_fn(&Word::follows_closely));
    Word whole{.place = {first->place.start, (past - 1)->place.end}};
    for (const Word& word : std::span(first, past)) append_word(whole.text, word);
    if (field_named(format, whole.text) != kNoField) {
      headings.push_back(std::move(whole));
    } else {
      headings.insert(headings.end(), first, past);
    }
  }
  return headings;
}

std::optional<Cells> aligned_cells(const std::vector<Word>& words,
                                   const std::vector<Span>& headings) {
  std::optional<Cells> placed = by_columns(words, headings);
  if (has_single_spaces(words, headings) && !(placed && is_beyond_chance(*placed, headings))) {
    return list_of(words, &Word::text);
  }
  if (placed) return placed;
  Cells cells = by_gaps(words);
  if (cells.size() < headings.size()) return std::nullopt;
  return cells;
}

}  // namespace playout::input
