#include "experiments/input/layout.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <set>
#include <tuple>

#include <fmt/core.h>

#include "base/input_error.hpp"
#include "base/text.hpp"

namespace playout::input {
namespace {

using namespace std::string_view_literals;

/// A title such as "Hands" passes for a header too, unless a better one follows this closely.
constexpr std::size_t kLinesToBetterHeader = 6;

/// One way to read a line as the header.
struct Candidate {
  Layout layout;
  bool commented = false;
  std::size_t known = 0;  ///< Different headings that name a field.
  std::size_t filled = 0;
  bool repeats_heading = false;
  bool only_counts = true;

  auto strength() const { return std::tuple(!commented, known, layout.separator != kSpaces); }

  /// Under a real header, a row's cell may itself hold names: `tablet, gear, compass<TAB>1`.
  bool gives_way_to(const Candidate& later) const {
    const bool may_be_title = commented || filled == 1 || layout.separator == kSpaces ||
                              layout.separator == later.layout.separator;
    return may_be_title && later.strength() > strength();
  }
};

class LayoutFinder {
 public:
  LayoutFinder(const std::vector<Line>& lines, const Format& format)
      : lines_(lines), format_(format) {}

  Layout find() {
    const std::size_t first = next_content(0);
    for (std::size_t i = 0; i < first; ++i) {
      if (declares_separator(lines_[i].text)) separators_.front() = lines_[i].text[4];
    }
    if (first < lines_.size() && is_item(first) && !starts_table(first) &&
        !(read_as_header(first) && starts_table(next_content(first + 1)))) {
      return list_from(first);
    }
    std::optional<Candidate> best;
    std::size_t patience = kMostTitleLines + 1;
    for (std::size_t i = 0; i < lines_.size() && patience > 0; ++i) {
      if (is_filler(lines_[i].text) || declares_separator(lines_[i].text)) continue;
      --patience;
      std::optional<Candidate> found = read_as_header(i);
      if (!found || !is_plausible(*found)) continue;
      if (!best || replaces(*found, *best)) {
        best = std::move(found);
        if (!best->commented) patience = kLinesToBetterHeader;
      }
    }
    if (!best) refuse(first);
    for (std::size_t i = first; i < best->layout.header; i = next_content(i + 1)) {
      ++best->layout.titles;
    }
    return best->layout;
  }

 private:
  /// Excel's `sep=;`.
  static bool declares_separator(std::string_view line) {
    return line.size() >= 5 && lower_case(line.substr(0, 4)) == "sep=";
  }

  std::size_t next_content(std::size_t i) const {
    const auto skipped = [](std::string_view line) {
      return is_filler(line) || is_comment(line) || declares_separator(line);
    };
    while (i < lines_.size() && skipped(lines_[i].text)) ++i;
    return i;
  }

  std::optional<std::string> why_no_item(std::size_t i) const {
    return format_.why_no_item(item_on(lines_[i].text));
  }

  bool is_item(std::size_t i) const { return !why_no_item(i); }

  /// Whether the row below `header` has a number under one of its known headings.
  bool heads_counts(const Candidate& header) const {
    const std::size_t next = next_content(header.layout.first_row);
    const std::optional<Layout> row = split_at(next, header.layout.separator);
    if (!row) return false;
    // Split at its spaces, `2 tablets` has a number too, yet it is an item and no row of counts.
    const bool has_words = lower_case(lines_[next].text) != upper_case(lines_[next].text);
    if (has_words && is_item(next)) return false;
    for (std::size_t i = 0; i < std::min(row->headings.size(), header.layout.headings.size());
         ++i) {
      const std::string& cell = row->headings[i];
      if (!cell.empty() && cell.find_first_not_of("0123456789.,'+-Ee") == std::string::npos &&
          field_named(format_, header.layout.headings[i]) != kNoField) {
        return true;
      }
    }
    return false;
  }

  /// `tablet,gear,compass` is a hand as well as a header. What follows it tells which.
  bool is_plausible(const Candidate& header) const {
    if (!header.only_counts || heads_counts(header)) return true;
    const std::size_t next = next_content(header.layout.first_row);
    return header.layout.separator != kSpaces &&
           !is_item(next == lines_.size() ? header.layout.header : next);
  }

  /// Whether `earlier` is only a title. It is not if it has rows, as when two tables are joined.
  bool replaces(const Candidate& later, const Candidate& earlier) const {
    const bool has_rows = !earlier.commented && earlier.known > 2 && heads_counts(earlier);
    return !has_rows && earlier.gives_way_to(later) && (!later.only_counts || heads_counts(later));
  }

  /// Whether line `i` is a header beyond doubt, even if it also reads as an item.
  bool starts_table(std::size_t i) const {
    const std::optional<Candidate> header = read_as_header(i);
    if (!header) return false;
    const bool has_rows = next_content(header->layout.first_row) < lines_.size();
    return heads_counts(*header) || (header->known > 2 && has_rows && is_plausible(*header));
  }

  Layout list_from(std::size_t first) const {
    const std::optional<Candidate> as_header = read_as_header(first);
    if (as_header && as_header->known > 1 && !as_header->repeats_heading &&
        as_header->layout.separator != kSpaces && next_content(first + 1) == lines_.size()) {
      throw InputError(fmt::format(
          "line {0}: {1} could be a header with no rows, or one {2}; add rows below it, or the "
          "heading \"{2}\" above it",
          lines_[first].number, quote(lines_[first].text), format_.fields.front().name));
    }
    return {.header = first, .first_row = first};
  }

  /// The layout in which the row that starts on line `i` is the header, if it splits at all.
  std::optional<Layout> split_at(std::size_t i, char separator) const {
    RowSplitter splitter(separator);
    try {
      for (std::size_t last = i; last < lines_.size(); ++last) {
        if (splitter.add_line(lines_[last].text)) {
          return Layout{separator, std::move(splitter.cells()), i, last + 1};
        }
      }
    } catch (const InputError&) {
      return std::nullopt;
    }
    return std::nullopt;
  }

  std::optional<Candidate> read_as_header(std::size_t i, char separator) const {
    std::optional<Layout> layout = split_at(i, separator);
    if (!layout) return std::nullopt;
    Candidate candidate{.layout = std::move(*layout), .commented = is_comment(lines_[i].text)};
    std::vector<std::string>& headings = candidate.layout.headings;
    if (separator == kSpaces && headings.front() == "#") headings.erase(headings.begin());

    std::set<std::string> known;
    for (const std::string& heading : headings) {
      candidate.filled += heading.empty() ? 0 : 1;
      const int field = field_named(format_, heading);
      if (field == kNoField) continue;
      candidate.only_counts &= format_.fields[field].kind == Field::Kind::kCount;
      candidate.repeats_heading |= !known.insert(lower_case(heading)).second;
    }
    candidate.known = known.size();
    // Any sentence splits at spaces, so most of its words must be headings.
    const std::size_t needed = separator == kSpaces ? (candidate.filled + 1) / 2 : 0;
    if (candidate.known == 0 || candidate.known < needed) return std::nullopt;
    if (headings.size() == 1) candidate.layout.separator = kNoSeparator;
    return candidate;
  }

  std::optional<Candidate> read_as_header(std::size_t i) const {
    std::optional<Candidate> best;
    for (const char separator : separators_) {
      std::optional<Candidate> found = read_as_header(i, separator);
      if (!found || (best && separator == kSpaces && best->filled > 1)) continue;
      if (!best || found->known > best->known) best = std::move(found);
    }
    return best;
  }

  [[noreturn]] void refuse(std::size_t first) const {
    if (first == lines_.size()) {
      throw InputError(fmt::format("the file is empty; it needs a header such as {}, and rows",
                                   quote(format_.example_header)));
    }
    throw InputError(fmt::format(
        "line {}: found no header such as {}, and the line is no {} either: {}",
        lines_[first].number, quote(format_.example_header), format_.fields.front().name,
        why_no_item(first).value_or("its columns are unclear")));
  }

  const std::vector<Line>& lines_;
  const Format& format_;
  /// In order of preference. The first place is for one that the file declares.
  std::string separators_ = {'\t', '\t', ';', ',', '|', kSpaces};
};

}  // namespace

Layout find_layout(const std::vector<Line>& lines, const Format& format) {
  return LayoutFinder(lines, format).find();
}

bool is_filler(std::string_view line) {
  line = trim(line);
  const bool is_rule = line.find("---") != std::string_view::npos;
  return line.starts_with("```") ||
         line.find_first_not_of(is_rule ? "-|:+ \t" : ",;|\" \t") == std::string_view::npos;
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
