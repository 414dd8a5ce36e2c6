#include "experiments/science/chart.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <vector>

#include <fmt/core.h>

#include "base/text.hpp"
#include "experiments/science/options.hpp"
#include "experiments/table/text_table.hpp"
#include "solvers/science/score.hpp"

namespace playout {
namespace {

using science::Choice;
using science::Hand;
using science::Symbol;
using science::Symbols;

constexpr int kMostCharts = 3;
constexpr int kMostJokersCharted = 6;

// The chart's hands always have most tablets and fewest gears.
constexpr Symbol kLongest = Symbol::kTablet;
constexpr Symbol kShortest = Symbol::kGear;
constexpr Symbol kMiddle = Symbol::kCompass;

/// A range of leads, in cards.
struct Leads {
  int least = 0;
  std::optional<int> most;

  Cell most_cell() const { return most ? Cell(*most) : Cell(); }
  std::string text() const {
    if (!most) return fmt::format("{}+", least);
    return *most == least ? std::to_string(least) : fmt::format("{} to {}", least, *most);
  }
};

/// The best choices, with a letter for each joker: `S`, `M` or `L`.
using Choices = std::vector<std::string>;

struct ChartLine {
  Leads longest;
  /// Indexed by the middle symbol's lead. A cell is empty if that exceeds the longest's lead.
  std::vector<Choices> cells;
};

/// Choices that differ only between symbols of equal length are written once.
Choices chart_cell(const Hand& hand) {
  std::vector<Choice> choices = solve(hand).choices;
  std::ranges::reverse(choices);
  std::set<std::multiset<int>> outcomes;
  std::vector<std::string> written;
  for (const Choice& choice : choices) {
    const Symbols jokers = choice.jokers;
    const Symbols held = hand.symbols + jokers;
    if (!outcomes.insert({held[kLongest], held[kMiddle], held[kShortest]}).second) continue;
    written.push_back(std::string(jokers[kShortest], 'S') + std::string(jokers[kMiddle], 'M') +
                      std::string(jokers[kLongest], 'L'));
  }
  return written;
}

/// One more of every symbol adds the same points to every choice, so only the leads matter. The
/// middle symbol never needs a joker once its lead reaches the number of jokers.
std::vector<Choices> chart_row(Hand hand, int longest_lead) {
  std::vector<Choices> cells(hand.jokers + 1);
  for (int lead = 0; lead <= std::min(hand.jokers, longest_lead); ++lead) {
    hand.symbols = Symbols().with(kLongest, longest_lead).with(kMiddle, lead);
    cells[lead] = chart_cell(hand);
  }
  return cells;
}

std::vector<ChartLine> chart_lines(const Hand& rules, int jokers) {
  const Hand hand{.jokers = jokers, .majority = rules.majority, .set_bonus = rules.set_bonus};
  // Once all jokers go to the longest symbol, they do so with any longer lead too.
  const std::vector all_on_longest(jokers + 1, Choices{std::string(jokers, 'L')});
  std::vector<ChartLine> lines;
  for (int lead = 0; lines.empty() || lines.back().cells != all_on_longest; ++lead) {
    const std::vector<Choices> cells = chart_row(hand, lead);
    if (lines.empty() || lines.back().cells != cells) lines.push_back({{lead}, cells});
    if (cells != all_on_longest) lines.back().longest.most = lead;
  }
  return lines;
}

/// Adds the chart's rows to `table`, and returns the chart as text.
std::string write_chart(const Hand& rules, int jokers, Table& table) {
  const auto middle = [&](int lead) {
    return Leads{lead, lead < jokers ? std::optional(lead) : std::nullopt};
  };
  std::vector<Column> columns = {counted(jokers, "joker")};
  for (int lead = 0; lead <= jokers; ++lead) columns.emplace_back("M-S = " + middle(lead).text());
  std::vector<Row> rows;
  for (const auto& [longest, cells] : chart_lines(rules, jokers)) {
    Row& row = rows.emplace_back(Row{"L-S = " + longest.text()});
    for (int lead = 0; lead <= jokers; ++lead) {
      row.emplace_back(join(cells[lead], " or "));
      if (cells[lead].empty()) continue;
      table.add(with_expansion_cells({jokers, longest.least, longest.most_cell(), lead,
                                      middle(lead).most_cell(), join(cells[lead], "|")},
                                     rules));
    }
  }
  return draw_table(columns, rows);
}

}  // namespace

void write_joker_charts(const Hand& rules, int least_jokers, int most_jokers, Results& results) {
  Table& table =
      results.table("chart",
                    with_expansion_columns({"jokers", "longest_lead_min", "longest_lead_max",
                                            "middle_lead_min", "middle_lead_max", "choice"}),
                    0);
  const int last = std::min({most_jokers, least_jokers + kMostCharts - 1, kMostJokersCharted});
  if (last < least_jokers) return;
  std::string text = fmt::format(
      "Where the jokers go, at {} points a set. Each letter is one joker: L is the symbol that "
      "you\n"
      "have most of, M the middle one, and S the one with fewest. L-S is L's count minus S's.\n",
      rules.set_bonus);
  if (rules.majority > 0) text += "With " + counted(rules.majority, "majority card") + ".\n";
  if (rules.masks > 0) text += "Count the masks' copies as cards first.\n";
  if (rules.swaps > 0) text += "This leaves out the swaps, which may change a choice.\n";
  for (int jokers = least_jokers; jokers <= last; ++jokers)
    text += '\n' + write_chart(rules, jokers, table);
  results.show(text);
}

}  // namespace playout
