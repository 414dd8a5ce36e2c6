#include "experiments/input/layout.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <ranges>
#include <set>
#include <tuple>

#include <fmt/core.h>

#include "base/input_error.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "experiments/input/aligned.hpp"

namespace playout::input {
namespace {

using namespace std::string_view_literals;

/// Loose, so that a wrong count under a header is refused as a wrong count.
bool looks_like_count(std::string_view cell) {
  return !cell.empty() && (says_nothing(cell) ||
                           cell.find_first_not_of("0123456789.,'+-Ee") == std::string_view::npos);
}

/// One way to read a line as the header, or as the first item of a list.
struct Candidate {
  Layout layout;
  std::vector<int> fields;  ///< Of each heading.
  bool commented = false;
  std::size_t known = 0;  ///< Different headings that name a field.
  std::size_t filled = 0;
  bool only_counts = true;
  int rows = 0;  ///< Found under it so far.

  /// How many rows confirm the header. A title or a setting may name a column or two, and have one
  /// line below it that reads as a row.
  int rows_to_settle() const { return known > 2 && !commented ? 1 : 2; }
  auto strength() const { return std::tuple(!commented, known, layout.separator != kSpaces); }
};

class LayoutFinder {
 public:
  LayoutFinder(const std::vector<Line>& lines, const Format& format)
      : lines_(lines), format_(format), first_(next_content(0)) {
    for (std::size_t i = 0; i < first_; ++i) {
      if (declares_separator(lines_[i].text)) separators_.front() = lines_[i].text[4];
    }
  }

  Layout find() {
    std::optional<Candidate> best;
    for (std::size_t i = 0, seen = 0; i < lines_.size() && seen <= kMostTitleLines; ++i) {
      if (holds_nothing(lines_[i].text)) continue;
      ++seen;
      std::optional<Candidate> found = candidate_at(i, !best);
      const bool is_row = best && is_row_under(*best, i);
      if (found && (!best || replaces(*found, *best, is_row))) {
        best = std::move(found);
      } else if (is_row && ++best->rows >= best->rows_to_settle()) {
        break;
      }
    }
    if (!best || !is_certain(*best)) check_doubtful(best);
    if (!best) refuse();
    if (best->known <= 1) check_not_sideways(best->layout.separator, !best->only_counts);
    return best->layout;
  }

 private:
  static bool holds_nothing(std::string_view line) {
    return is_markup(line) || declares_separator(line) || is_empty_row(line) ||
           says_nothing(trim(line));
  }

  std::size_t next_content(std::size_t i) const {
    while (i < lines_.size() && (holds_nothing(lines_[i].text) || is_comment(lines_[i].text))) ++i;
    return i;
  }

  bool is_item(std::size_t i) const {
    return i < lines_.size() && !format_.why_no_item(item_on(lines_[i].text));
  }

  /// Reads line `i` as a header or a first item. A doubtful header is returned only if
  /// `takes_doubtful`.
  std::optional<Candidate> candidate_at(std::size_t i, bool takes_doubtful) {
    std::optional<Candidate> header = read_as_header(i);
    if (header && is_certain(*header)) return header;
    if (i == first_ && is_item(i)) {
      return Candidate{
          .layout = {.header = i, .first_row = i}, .fields = {0}, .filled = 1, .rows = 1};
    }
    if (!header || !takes_doubtful || header->layout.separator == kSpaces) return std::nullopt;
    // Among the items of a list, a doubtful header is more likely a misspelt item.
    const std::size_t next = next_content(header->layout.first_row);
    return is_item(next == lines_.size() ? i : next) ? std::nullopt : header;
  }

  /// Counts are named after cards, so `tablet,gear` is a header only above numbers.
  bool is_certain(const Candidate& header) {
    if (header.known == 0) return false;
    if (!header.only_counts) return true;
    const std::size_t next = next_content(header.layout.first_row);
    // `2 tablets` also has a number when it is split at spaces, but it is the next item of a list.
    const bool is_list = is_item(header.layout.header) && is_item(next) &&
                         lower_case(lines_[next].text) != upper_case(lines_[next].text);
    return !is_list && fills_column(header, next);
  }

  /// Whether line `i` has a number under a count, or cards under cards.
  bool fills_column(const Candidate& header, std::size_t i) {
    const std::vector<std::string> cells = cells_under(header.layout, i);
    for (std::size_t c = 0; c < std::min(cells.size(), header.fields.size()); ++c) {
      if (header.fields[c] == kNoField || cells[c].empty()) continue;
      const Field& field = format_.fields[header.fields[c]];
      if (field.kind == Field::Kind::kCount && looks_like_count(cells[c])) return true;
      if (field.holds_cards() && !format_.why_no_item(cells[c])) return true;
    }
    return false;
  }

  bool is_row_under(const Candidate& header, std::size_t i) {
    return i >= header.layout.first_row && !is_comment(lines_[i].text) && fills_column(header, i);
  }

  static bool replaces(const Candidate& later, const Candidate& earlier, bool is_row) {
    // One cell of a row may list cards: `tablet, gear, compass<TAB>1`.
    const bool is_one_cell = is_row && !earlier.commented && earlier.filled > 1 &&
                             earlier.layout.separator != kSpaces &&
                             earlier.layout.separator != later.layout.separator;
    return !is_one_cell && later.strength() > earlier.strength();
  }

  /// Splits the row that starts on line `i`, and returns the line after it, if it splits at all.
  std::optional<std::size_t> split_at(std::size_t i, RowSplitter& splitter) {
    try {
      for (std::size_t last = i; last < lines_.size(); ++last) {
        if (splitter.add_line(lines_[last].text)) return last + 1;
      }
    } catch (const TooManyColumns& error) {
      if (too_wide_.empty()) too_wide_ = fmt::format("line {}: {}", lines_[i].number, error.what());
    } catch (const InputError&) {
      return std::nullopt;
    }
    return std::nullopt;
  }

  std::vector<std::string> cells_under(const Layout& header, std::size_t i) {
    if (i == lines_.size()) return {};
    if (header.separator == kNoSeparator) return {item_on(lines_[i].text)};
    RowSplitter splitter(header.separator);
    const std::optional<std::size_t> next = split_at(i, splitter);
    if (!next) return {};
    if (header.places.empty() || next != i + 1) return std::move(splitter.cells());
    return aligned_cells(words_on(lines_[i].text, splitter), header.places)
        .value_or(splitter.cells());
  }

  /// Has no headings if the line can't be split.
  Layout header_at(std::size_t i, char separator) {
    RowSplitter splitter(separator);
    const std::optional<std::size_t> next = split_at(i, splitter);
    if (!next) return {};
    if (separator != kSpaces || next != i + 1) return {separator, splitter.cells(), i, *next};
    std::vector<Word> words = words_on(lines_[i].text, splitter);
    if (!words.empty() && words.front().text == "#") words.erase(words.begin());
    words = aligned_headings(words, format_);
    return {separator, list_of(words, &Word::text), i, *next, list_of(words, &Word::place)};
  }

  std::optional<Candidate> read_as_header(std::size_t i, char separator) {
    Candidate candidate{.layout = header_at(i, separator)};
    const std::vector<std::string>& headings = candidate.layout.headings;
    if (headings.empty()) return std::nullopt;
    // A cell of `#` alone heads a column of row numbers.
    candidate.commented = is_comment(lines_[i].text) && headings.front() != "#";

    std::set<std::string> known;
    for (const std::string& heading : headings) {
      const int field = candidate.fields.emplace_back(field_named(format_, heading));
      if (field != kNoField && format_.fields[field].kind == Field::Kind::kExtraCount) continue;
      candidate.filled += heading.empty() ? 0 : 1;
      if (field == kNoField) continue;
      candidate.only_counts &= format_.fields[field].kind == Field::Kind::kCount;
      known.insert(lower_case(heading));
    }
    candidate.known = known.size();
    // Any sentence splits at spaces, so most of its words must be headings.
    const std::size_t needed = separator == kSpaces ? (candidate.filled + 1) / 2 : 0;
    if (candidate.known == 0 || candidate.known < needed) return std::nullopt;
    if (headings.size() == 1) {
      candidate.layout.separator = kNoSeparator;
      candidate.layout.places.clear();
    }
    return candidate;
  }

  std::optional<Candidate> read_as_header(std::size_t i) {
    std::optional<Candidate> best;
    for (const char separator : separators_) {
      if (best && separator == kSpaces && best->layout.headings.size() > 1) continue;
      std::optional<Candidate> found = read_as_header(i, separator);
      if (found && (!best || found->known > best->known)) best = std::move(found);
    }
    return best;
  }

  /// If it can tell why no header is certain, throws an InputError that says so.
  void check_doubtful(const std::optional<Candidate>& best) {
    if (!too_wide_.empty()) throw InputError(too_wide_);
    if (!best || best->known > 0 || next_content(first_ + 1) < lines_.size()) return;
    const std::optional<Candidate> header = read_as_header(first_);
    if (header && header->known > 1 && header->known == header->filled &&
        header->layout.separator != kSpaces) {
      throw InputError(fmt::format(
          "line {0}: {1} could be a header with no rows, or one {2}; add rows below it, or the "
          "heading \"{2}\" above it",
          lines_[first_].number, quote(lines_[first_].text), format_.fields.front().name));
    }
  }

  /// Refuses a table that has its headings down the first column, each before a number. If the rows
  /// `may_list_cards`, then `tablet` is a hand, and only `tablets` is a heading.
  void check_not_sideways(char separator, bool may_list_cards) const {
    // Fewer such lines may be settings above a table, such as `Jokers,1`.
    constexpr std::size_t kFewestLabels = 3;
    std::set<int> fields;
    std::vector<std::string> labels;
    std::uint64_t first_line = 0;
    for (const Line& line : lines_ | std::views::take(kMostTitleLines)) {
      const std::vector<std::string> cells =
          words_of(replace_all(line.text, "\"", ""), std::string(1, separator));
      if (cells.size() < 2 || !number_in(cells[1]) || is_comment(line.text)) continue;
      const int field = field_named(format_, cells[0]);
      if (field == kNoField || format_.fields[field].kind != Field::Kind::kCount) continue;
      if (may_list_cards && !equal_ignoring_case(cells[0], format_.fields[field].name)) continue;
      if (!fields.insert(field).second) continue;
      if (labels.empty()) first_line = line.number;
      labels.push_back(quote(cells[0]));
    }
    if (labels.size() < kFewestLabels) return;
    throw InputError(fmt::format(
        "line {}: the rows start with {}, so the players seem to be in columns; they should be in "
        "rows, under a header such as {}",
        first_line, join(labels, ", "), quote(format_.example_header)));
  }

  [[noreturn]] void refuse() const {
    if (first_ == lines_.size()) {
      throw InputError(fmt::format("the file is empty; it needs a header such as {}, and rows",
                                   quote(format_.example_header)));
    }
    for (const char separator : separators_) check_not_sideways(separator, false);
    throw InputError(fmt::format(
        "line {}: found no header such as {}, and the line is no {} either: {}",
        lines_[first_].number, quote(format_.example_header), format_.fields.front().name,
        format_.why_no_item(item_on(lines_[first_].text)).value_or("its columns are unclear")));
  }

  const std::vector<Line>& lines_;
  const Format& format_;
  std::size_t first_;  ///< The first line that is filled and is not a comment.
  /// In order of preference. The first place is for one that the file declares.
  std::string separators_ = {'\t', '\t', ';', ',', '|', kSpaces};
  std::string too_wide_;  ///< The error for the first line that had too many columns.
};

}  // namespace

Layout find_layout(const std::vector<Line>& lines, const Format& format) {
  return LayoutFinder(lines, format).find();
}

bool is_markup(std::string_view line) {
  line = trim(line);
  const bool is_rule = line.find_first_not_of("-|:+ \t") == std::string_view::npos &&
                       line.find("---") != std::string_view::npos;
  return line.empty() || is_rule || line.starts_with("```");
}

bool declares_separator(std::string_view line) {
  return line.size() >= 5 && equal_ignoring_case(line.substr(0, 4), "sep=");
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

std::string item_on(std::string_view line) {
  std::string item(line.substr(0, std::min(line.find(" #"), line.find("\t#"))));
  if (trim(item).empty()) item = line;
  std::erase(item, '"');
  item.erase(item.find_last_not_of(",; \t") + 1);
  return std::string(trim(item));
}

}  // namespace playout::input
