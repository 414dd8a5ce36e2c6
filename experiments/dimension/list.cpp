#include <algorithm>

#include <fmt/core.h>

#include "base/text.hpp"
#include "experiments/dimension/census.hpp"
#include "experiments/dimension/explanation.hpp"
#include "experiments/dimension/options.hpp"
#include "solvers/dimension/notation.hpp"

namespace playout {
namespace {

using dimension::Board;
using dimension::DealRun;
using dimension::kColours;
using dimension::Sweep;

/// What a worker records for each matching deal.
enum ListedWord { kDeal, kGrade, kBestBoard, kListedWords };

std::uint64_t pack(const Board& board) {
  std::uint64_t bits = 0;
  for (const auto colour : kColours) {
    bits |= std::uint64_t{board[colour]} << (dimension::kPlaceCount * colour);
  }
  return bits;
}

Board unpack(std::uint64_t bits) {
  Board board;
  for (const auto colour : kColours) {
    board[colour] = (bits >> (dimension::kPlaceCount * colour)) % (1U << dimension::kPlaceCount);
  }
  return board;
}

/// With a limit, it gives an upper bound, to save the time of counting the matching deals.
void warn_of_size(const Sweep& sweep, const ListOptions& options, const Log& log, Driver& driver) {
  const bool is_filtered = !options.filter.passes_all();
  std::uint64_t deals = std::min(sweep.size(), options.limit.value_or(sweep.size()));
  if (is_filtered && !options.limit) deals = count_passing(sweep, options.filter, driver);

  const int row_bytes = 4 * sweep.scope().cards + 22 + (options.with_boards ? 12 : 0);
  const double megabytes = static_cast<double>(deals) * row_bytes / 1e6;
  const std::string size =
      megabytes < 1 ? "under 1" : "about " + with_commas(static_cast<std::uint64_t>(megabytes));
  log.note(fmt::format("deals to list: {}{} ({} MB){}",
                       is_filtered && options.limit ? "at most " : "", with_commas(deals), size,
                       options.limit ? "" : "; --limit N stops sooner"));
}

void record_matches(const Sweep& sweep, const ListOptions& options, Chunk& chunk) {
  std::uint64_t room = options.limit.value_or(UINT64_MAX);
  sweep.evaluate(chunk.begin, chunk.end, [&](const DealRun& run) {
    for (std::size_t i = 0; i < run.size() && room > 0; ++i) {
      if (!options.filter.passes(run.grades[i])) continue;
      --room;
      Board board;
      if (options.with_boards)
        board = solve(sweep.scope().deal(run.deal(i)), sweep.scope().rules).board;
      chunk.records.insert(chunk.records.end(), {run.deal(i).bits(), run.grades[i], pack(board)});
    }
  });
}

}  // namespace

void list_deals(const Sweep& sweep, const ListOptions& options, const Log& log, Driver& driver,
                Results& results) {
  warn_of_size(sweep, options, log, driver);
  std::vector<Column> columns = solution_columns();
  if (!options.with_boards) columns.erase(columns.begin() + 1);
  Table& table = results.table("deals", columns, 0);

  std::uint64_t listed = 0;
  const auto list = [&](std::span<const std::uint64_t> records) {
    for (; !records.empty() && listed != options.limit;
         records = records.subspan(kListedWords), ++listed) {
      const std::string deal = to_string(sweep.scope().deal(dimension::CardSet(records[kDeal])));
      const dimension::Score score = dimension::score_of(records[kGrade]);
      const std::string board = options.with_boards ? to_string(unpack(records[kBestBoard])) : "";
      if (!table.is_kept()) {
        results.stream(
            fmt::format("{} {}{}{}\n", deal, board, board.empty() ? "" : " ", score_line(score)));
      } else if (options.with_boards) {
        table.add({deal, board, score.points, score.flag});
      } else {
        table.add({deal, score.points, score.flag});
      }
    }
    return listed != options.limit;
  };
  driver.run({
      .items = sweep.size(),
      .unit = "deals",
      .largest_chunk = options.with_boards ? 1U << 14 : 1U << 16,
      .make_worker = [&]() -> Worker {
        return [&](Chunk& chunk) { record_matches(sweep, options, chunk); };
      },
      .consume = list,
  });
  if (table.is_kept()) results.finding(fmt::format("Deals listed: {}.", with_commas(listed)));
}

}  // namespace playout
