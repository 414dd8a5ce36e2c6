#include "experiments/input/layout.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "base/input_error.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"

namespace playout::input {
namespace {

using namespace std::string_view_literals;

/// The most filled lines that may stand above a header.
constexpr std::size_t kMostTitleLines = 50;

bool declares_separator(std::string_view line) {
  return line.size() >= 5 && equal_ignoring_case(line.substr(0, 4), "sep=") &&
         line.find_first_not_of(",; \t", 5) == std::string_view::npos;
}

/// The item on a line of a list, without quotes, a comment, or empty cells after it.
std::string item_on(std::string_view line) {
  std::string item(line.substr(0, std::min(line.find(" #"), line.find("\t#"))));
  if (trim(item).empty()) item = line;
  std::erase(item, '"');
  item.erase(item.find_last_not_of(",; \t") + 1);
  return std::string(trim(item));
}

struct Line {
  playout::Bookmark start;
  std::string text;
  bool is_comment = false;
};

/// A line, read as if it were the header.
struct Header {
  Layout layout;
  std::vector<int> fields;  ///< The field of each heading.
  int known = 0;            ///< How many headings name a field.
  int filled = 0;           ///< How many headings are not empty.
  bool has_only_counts = true;
  bool has_row = false;

  /// Whether only a single space separates the last headings, as it does the words of a title.
  bool is_sentence() const {
    return layout.separator == kSpaces && layout.aligned.back().follows_one_space;
  }
  /// Of two lines that both have a row, the one with the higher rank is the header.
  auto rank() const {
    const int other_words = is_sentence() ? filled - known : 0;
    return std::pair(known - other_words, !is_sentence());
  }
};

class LayoutFinder {
 public:
  LayoutFinder(LineReader lines, const Format& format) : lines_(std::move(lines)), format_(format) {
    for (auto start = lines_.bookmark(); top_.size() < kMostTitleLines + 2;
         start = lines_.bookmark()) {
      const std::optional<std::string_view> text = lines_.next();
      if (!text) break;
      if (declares_separator(*text)) separators_.front() = (*text)[4];
      if (is_markup(*text) || is_empty_row(*text) || is_blank(trim(*text))) continue;
      if (top_.size() >= kMostTitleLines && is_comment(*text)) continue;
      if (start.line >= format.header_line.value_or(0)) top_.push_back({start, std::string(*text)});
    }
    // A heading of `#` alone names a column of row numbers.
    for (Line& line : top_) {
      line.is_comment = is_comment(line.text) && !contains(as_header(line).layout.headings, "#");
    }
  }

  Layout find() {
    if (format_.header_line > 0U) return given_header();
    const Line* const first = first_from(1);
    const Header header = format_.header_line ? Header() : best_header();
    if (!header.has_row && first == nullptr) {
      throw InputError("the file is empty; it needs " + a_header() + ", and rows");
    }
    if (!header.has_row && (format_.header_line || is_item(first))) return list_from(*first);
    if (header.known <= 1) check_not_sideways(header);
    if (header.known == 0) {
      throw InputError(
          fmt::format("line {}: found no header such as {} (to point to one, use --column "
                      "HEADING=NAME or --header-line N), and the line is not a {} either: {}",
                      first->start.line, quote(format_.example_header), format_.fields.front().name,
                      *format_.item_error(item_on(first->text))));
    }
    // `Friday hands` above a list reads as two headings.
    const Layout& layout = header.layout;
    if (header.known == 1 && header.is_sentence() && is_item(first_from(layout.first_row.line))) {
      throw InputError(
          fmt::format("line {0}: {1} could be a title or a header; start a title with #, or add "
                      "--header-line {0}",
                      layout.header_line, quote(join(layout.headings, " "))));
    }
    return layout;
  }

 private:
  std::string a_header() const { return "a header such as " + quote(format_.example_header); }

  /// The first line from this number on that is not a comment, or null.
  const Line* first_from(std::uint64_t number) const {
    const auto found = std::ranges::find_if(
        top_, [&](const Line& line) { return line.start.line >= number && !line.is_comment; });
    return found == top_.end() ? nullptr : &*found;
  }

  bool is_item(const Line* line) const {
    return line != nullptr && format_.is_item(item_on(line->text));
  }

  /// `Guild` or `Wonders` alone on a line is an item, but is more likely to be a title.
  bool may_be_title(const Line& line) const {
    return format_.is(format_.field_named(item_on(line.text)), Field::Kind::kExtraCount);
  }

  std::string_view read_again(const Line& line) {
    lines_.seek(line.start);
    return lines_.next().value_or("");
  }

  /// The result has no known heading if the line can't be split at `separator`.
  Header as_header(const Line& line, char separator) {
    Header header{.layout = {.header_line = line.start.line, .separator = separator}};
    Layout& layout = header.layout;
    RowSplitter row(read_again(line), separator, lines_);
    const Line& below = &line == &top_.back() ? line : (&line)[1];
    try {
      if (separator == kSpaces) layout.aligned = aligned_headings(row, below.text, format_);
      layout.headings = list_of(layout.aligned, &Word::text);
      while (separator != kSpaces && !row.at_end()) layout.headings.push_back(row.next());
    } catch (const InputError&) {
      if (layout.headings.size() == kMostColumns) throw;
      return {};
    }
    layout.first_row = lines_.bookmark();
    if (layout.headings.size() == 1) layout.separator = kNoSeparator;
    for (const std::string& heading : layout.headings) {
      const int field = header.fields.emplace_back(format_.field_named(heading));
      if (heading.empty() || format_.is(field, Field::Kind::kExtraCount)) continue;
      ++header.filled;
      if (field == kNoField) continue;
      ++header.known;
      header.has_only_counts &= format_.is(field, Field::Kind::kCount);
    }
    return header;
  }

  /// Uses the separator that gives the most known headings.
  Header as_header(const Line& line) {
    Header best;
    for (const char separator : separators_) {
      if (separator == kSpaces && best.layout.headings.size() > 1) continue;
      Header header = as_header(line, separator);
      // Any sentence splits at spaces, so at least half of its words must be known headings.
      if (header.is_sentence() && !format_.header_line && 2 * header.known < header.filled)
        continue;
      const bool wins_tie = header.known > 0 && contains(header.layout.headings, "#");
      if (header.known + (wins_tie ? 1 : 0) > best.known) best = std::move(header);
    }
    return best;
  }

  /// Whether `header` names a main field, and the first row with a value fits it: that row has a
  /// number under a count or cards under the cards, and no cards under a count.
  bool has_row(const Header& header) {
    const Line* row = first_from(header.layout.first_row.line);
    const auto is_main = [&](int field) { return contains(format_.main_fields, field); };
    if (std::ranges::none_of(header.fields, is_main)) return false;
    // Rows that are numbered `#1`, `#2` look like comments.
    if (row == nullptr) return header.layout.headings.front() == "#";
    if (header.filled == 1 && may_be_title(*row)) return false;
    // A title such as `Science cards` names the same field twice.
    if (header.is_sentence() && std::ranges::count(header.fields, 0) > 1) return false;

    for (; row != nullptr; row = first_from(lines_.bookmark().line)) {
      std::vector<std::string> cells;
      try {
        cells = header.layout.split(read_again(*row), lines_);
      } catch (const InputError&) {
        // The reader will say what is wrong with the row.
        return header.known > 1 && header.known == header.filled && !header.is_sentence();
      }
      bool has_value = cells.size() != header.fields.size();
      bool fits = false;
      for (std::size_t i = 0; i < std::min(cells.size(), header.fields.size()); ++i) {
        const bool is_count = format_.is(header.fields[i], Field::Kind::kCount);
        const bool is_cards = format_.holds_cards(header.fields[i]) && cells[i] != "0";
        if (is_blank(cells[i]) || !(is_count || is_cards)) continue;
        const bool has_cards = format_.is_item(cells[i]);
        if (is_count && has_cards) return false;
        has_value = true;
        fits |= has_cards || (is_count && number_in(cells[i]));
      }
      if (has_value) return fits;
    }
    return false;
  }

  /// The first line with a row below it. If there is none, as when the first row has a mistake, it
  /// is the first line with a known heading.
  Header best_header() {
    // A title such as `Hands` may seem to have a row, so a fuller header just below it wins.
    int lines_left = 2;
    const Line* const first = first_from(1);
    const Line* const second = first == nullptr ? nullptr : first_from(first->start.line + 1);
    Header best;
    for (const Line& line : top_) {
      Header header = as_header(line);
      const Line* const below =
          first_from(std::max(line.start.line + 1, header.layout.first_row.line));
      // `tablet gear` or a comment above `2 tablets` is part of a list.
      const bool is_above_item = is_item(below == nullptr ? &line : below);
      if (header.has_only_counts && is_above_item) header = {};
      header.has_row = !(line.is_comment && is_above_item) && has_row(header);
      if (header.has_row ? !best.has_row || header.rank() > best.rank() : best.known == 0) {
        best = std::move(header);
        // If a bad first row hid an earlier copy of this header, the table starts there.
        const auto is_copy = [&](const Line& other) {
          return other.text == line.text ||
                 (best.known > 1 && !other.is_comment && as_header(other).fields == best.fields);
        };
        best.layout = as_header(*std::ranges::find_if(top_, is_copy)).layout;
      }
      const bool may_be_a_title =
          best.layout.separator == kSpaces ? best.is_sentence() : best.known == 1;
      if (best.has_row && (!may_be_a_title || lines_left-- == 0)) break;
      // A file whose first two lines are items is a list.
      if (&line == second && !best.has_row && is_item(first) && is_item(second)) break;
    }
    return best;
  }

  Layout given_header() {
    const bool is_filled = !top_.empty() && top_.front().start.line == format_.header_line;
    const Header header = is_filled ? as_header(top_.front()) : Header();
    if (header.known > 0) return header.layout;
    throw InputError(
        fmt::format("line {}: this is not {}; correct --header-line, or add --column HEADING=NAME "
                    "for other headings",
                    *format_.header_line, a_header()));
  }

  /// Refuses a list whose first item could as well be a title, or a header with no rows.
  Layout list_from(const Line& line) {
    const Header header = as_header(line);
    const bool is_only_line = first_from(line.start.line + 1) == nullptr;
    const bool may_be_header =
        header.known > 1 && header.known == header.filled && header.layout.separator != kSpaces;
    if (format_.header_line || (is_only_line ? !may_be_header : !may_be_title(line))) {
      return {line.start.line, line.start};
    }
    throw InputError(fmt::format(
        "line {0}: {1} could be {2}, or one {3}; {4}, or add --header-line 0 if it is a {3}",
        line.start.line, quote(line.text), is_only_line ? "a header with no rows" : "a title",
        format_.fields.front().name,
        is_only_line ? "add rows below a header" : "start a title with #"));
  }

  /// Refuses a table that has three headings of counts down its first column, each before a number.
  void check_not_sideways(const Header& header) const {
    std::set<int> fields;
    for (const Line& line : top_) {
      const std::vector<std::string> cells =
          words_of(replace_all(line.text, "\"", ""), separators_);
      const int field =
          cells.size() > 1 && number_in(cells[1]) ? format_.field_named(cells[0]) : kNoField;
      if (!format_.is(field, Field::Kind::kCount) || line.is_comment) continue;
      // In a column of cards, `tablet` is a hand, and only `tablets` is a heading.
      if (header.has_only_counts || lower_case(cells[0]) == format_.fields[field].name)
        fields.insert(field);
      if (fields.size() < 3) continue;
      throw InputError(
          fmt::format("line {}: the rows start with headings such as {}, so the players seem to be "
                      "in columns; they should be in rows, under {}",
                      line.start.line, quote(cells[0]), a_header()));
    }
  }

  LineReader lines_;
  const Format& format_;
  std::vector<Line> top_;  ///< The first filled lines: any titles, the header and a row.
  /// In order of preference. A separator that the file declares replaces the first.
  std::string separators_ = {'\t', '\t', ';', ',', '|', kSpaces};
};

}  // namespace

std::vector<std::string> Layout::split(std::string_view line, LineReader& lines) const {
  if (separator == kNoSeparator && std::ranges::count(line, '"') % 2 == 0) return {item_on(line)};
  RowSplitter row(line, separator, lines);
  if (separator == kSpaces) return aligned_cells(row, aligned);
  std::vector<std::string> cells;
  cells.reserve(headings.size());
  while (!row.at_end()) cells.push_back(row.next());
  return cells;
}

Layout find_layout(LineReader lines, const Format& format) {
  return LayoutFinder(std::move(lines), format).find();
}

bool is_markup(std::string_view line) {
  const std::string_view text = trim(line);
  const auto has = [&](std::string_view part) { return text.find(part) != std::string_view::npos; };
  const bool is_rule = text.find_first_not_of("-=*_|:+ \t") == std::string_view::npos &&
                       std::ranges::any_of(std::array{"---", "===", "***", "___"}, has);
  return text.empty() || is_rule || text.starts_with("```") || declares_separator(line);
}

bool is_empty_row(std::string_view line) {
  return trim(line).find_first_not_of(",;|\" \t") == std::string_view::npos;
}

bool is_comment(std::string_view line) {
  constexpr std::array kErrorValues = {"#N/A"sv,   "#REF!"sv, "#VALUE!"sv, "#DIV/0!"sv,
                                       "#NAME?"sv, "#NUM!"sv, "#NULL!"sv,  "#ERROR!"sv};
  line = trim(line);
  return line.starts_with('#') &&
         std::ranges::none_of(kErrorValues, [&](auto error) { return line.starts_with(error); });
}

}  // namespace playout::input
