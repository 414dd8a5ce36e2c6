#include "solvers/dimension/census.hpp"

#include <algorithm>
#include <numeric>

#include "solvers/dimension/recolouring.hpp"

namespace playout::dimension {
namespace {

/// The squared scores of this many deals, and of one more run, still fit in 32 bits.
constexpr std::uint32_t kMostPendingDeals = 1U << 24;

}  // namespace

Census::Sums Census::all() const {
  Sums sums;
  for (Grade grade = 0; grade < kGrades; ++grade) sums += Sums::of(grade, deals(grade));
  return sums;
}

Census::Sums Census::holding(int card) const {
  return {scope_->deals_holding(scope_->required.has(card) ? 0 : 1), points(card, card),
          sums_[kSquares + card], sums_[flags_at(card)]};
}

Census::Sums Census::lacking(Kind kind) const {
  const auto fields = sums_.subspan(kLacking + kFields * static_cast<std::size_t>(kind));
  return {fields[0], fields[1], fields[2], fields[3]};
}

CensusTaker::CensusTaker(const Scope& scope, std::span<std::uint64_t> sums) : sums_(sums) {
  for (int kind = 0; kind < kKinds; ++kind) of_kind_[kind] = scope.of_kind(static_cast<Kind>(kind));
}

void CensusTaker::add(const DealRun& run) {
  static constexpr auto kSumsOfGrade = [] {
    std::array<Sums, kGrades> table;
    for (Grade grade = 0; grade < kGrades; ++grade) table[grade] = Sums::of(grade);
    return table;
  }();
  if (run.count_cards.data() != sets_.data() || run.size() != sets_.size() ||
      run.copies != copies_ || pending_.deals > kMostPendingDeals) {
    flush();
    sets_ = run.count_cards;
    copies_ = run.copies;
    of_set_.resize(run.size());
  }

  Sums total;
  ByCard<std::uint32_t> points_with{};
  for (std::size_t i = 0; i < run.size(); ++i) {
    const Sums sums = kSumsOfGrade[run.grades[i]];
    ++pending_.deals_by_grade[run.grades[i]];
    of_set_[i] += sums;
    total += sums;
    for (const int card : sets_[i]) points_with[card] += sums.points;
  }
  pending_.deals += total.deals;
  credit(run.placement_cards, false, total);
  if (sets_.front().empty()) return;
  for (const int card : run.placement_cards) {
    std::ranges::transform(pending_.points[card], points_with, pending_.points[card].begin(),
                           std::plus());
  }
}

void CensusTaker::credit(CardSet cards, bool are_count_cards, const Sums& sums) {
  constexpr int kCountKinds = static_cast<int>(Kind::kAdjacent);
  const int first_kind = are_count_cards ? 0 : kCountKinds;
  for (int kind = first_kind; kind < first_kind + kCountKinds; ++kind) {
    if ((cards & of_kind_[kind]).empty()) pending_.lacking[kind] += sums;
  }
  for (const int card : cards) {
    pending_.holding[card] += sums;
    for (const int other : cards& CardSet::before(card))
      pending_.points[card][other] += sums.points;
  }
}

void CensusTaker::flush() {
  for (std::size_t i = 0; i < of_set_.size(); ++i) credit(sets_[i], true, of_set_[i]);
  std::ranges::fill(of_set_, Sums());

  for (int turns = 0; turns < copies_; ++turns) {
    for (Grade grade = 0; grade < kGrades; ++grade) sums_[grade] += pending_.deals_by_grade[grade];
    std::size_t at = Census::kLacking;
    for (const Sums& sums : pending_.lacking) {
      for (const auto sum : {sums.deals, sums.points, sums.squares, sums.flags}) sums_[at++] += sum;
    }
    flush_cards(turns);
  }
  pending_ = {};
}

/// Adds each card's pending sums to the card that it becomes after `turns` of the colour cycle.
void CensusTaker::flush_cards(int turns) {
  ByCard<int> image{};
  std::iota(image.begin(), image.end(), 0);
  for (const int card : kWholeDeck) {
    for (int turn = 0; turn < turns; ++turn) image[card] = next_in_cycle(image[card]);
  }
  for (int card = 0; card < CardSet::kCapacity; ++card) {
    const Sums& holding = pending_.holding[card];
    sums_[Census::points_at(image[card], image[card])] += holding.points;
    sums_[Census::kSquares + image[card]] += holding.squares;
    sums_[Census::flags_at(image[card])] += holding.flags;
    for (int other = 0; other < CardSet::kCapacity; ++other) {
      sums_[Census::points_at(image[card], image[other])] += pending_.points[card][other];
    }
  }
}

}  // namespace playout::dimension
