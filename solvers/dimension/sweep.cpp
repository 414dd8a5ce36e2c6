#include "solvers/dimension/sweep.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <stdexcept>

#include <tbb/parallel_for.h>

#include "solvers/dimension/families.hpp"

namespace playout::dimension {

/// A mix, and a number of cards that it may miss.
struct Way {
  std::uint16_t mix;
  std::uint8_t misses;
};

namespace {

/// For each grade, every way to score exactly that.
const std::array<std::vector<Way>, kGrades>& ways_to_score() {
  static const auto table = [] {
    std::array<std::vector<Way>, kGrades> ways;
    for (std::uint16_t code = 0; code < Mix::kCodes; ++code) {
      const Mix mix = Mix::from_code(code);
      if (mix.spheres() > kMostSpheres) continue;
      for (std::uint8_t misses = 0; kMissPenalty * misses <= mix.spheres(); ++misses) {
        ways[grade_of(score_of(mix, misses, Rules::kPublished))].push_back({code, misses});
      }
    }
    return ways;
  }();
  return table;
}

std::shared_ptr<const std::vector<PlacementIndex>> index_placements(Rules rules) {
  std::vector<PlacementIndex> placements(Mix::kCodes);
  std::vector<int> descending_mixes;
  for (int code = 0; code < Mix::kCodes; ++code) {
    if (sorting_recolouring(code) == 0 && Mix::from_code(code).spheres() <= kMostSpheres) {
      descending_mixes.push_back(code);
    }
  }
  tbb::parallel_for(std::size_t{0}, descending_mixes.size(), [&](std::size_t i) {
    placements[descending_mixes[i]] = PlacementIndex(Mix::from_code(descending_mixes[i]), rules);
  });
  return std::make_shared<const std::vector<PlacementIndex>>(std::move(placements));
}

}  // namespace

/// Grades the deals of one family at a time. It works down from the best grade, and only as far
/// as some deal needs.
class Sweep::Family {
 public:
  explicit Family(const Sweep& sweep) : sweep_(sweep) {}

  void start(CardSet greatest, bool is_whole) {
    is_whole_ = is_whole;
    images_ = images_of(greatest);
    count_cards_ = sweep_.scope_.cards - greatest.size();
    lowest_known_ = kGrades;
    fewest_misses_.fill(kUnknown);
    grades_.clear();
    faultless_.reset();
  }

  /// Whether all the family's deals are in the range that is being evaluated.
  bool is_whole() const { return is_whole_; }

  /// The colour cycle maps members to each other in groups. Returns the size of the group for its
  /// smallest member, and 0 for the others.
  int copies_of(int recolouring) const {
    const CardSet member = images_[recolouring];
    for (int turn = 1; turn < kCycleLength; ++turn) {
      recolouring = cycled_[recolouring];
      if (images_[recolouring] <= member) return images_[recolouring] == member ? 1 : 0;
    }
    return kCycleLength;
  }

  DealRun run(int recolouring, std::size_t from, std::size_t to, int copies = 1) {
    return {images_[recolouring], counts().sets().subspan(from, to - from),
            grades(recolouring, from, to), copies};
  }

  const Images& images() const { return images_; }
  const CountIndex& counts() const { return sweep_.counts_[count_cards_]; }

  /// The grades of one member combined with the sets of count cards numbered from `from` up to
  /// `to`.
  std::span<const Grade> grades(int recolouring, std::size_t from, std::size_t to) {
    // Without count cards, nothing tells the members apart.
    if (count_cards_ == 0 && !grades_.empty()) return grades_;

    grades_.resize(counts().sets().size());
    if (counts().words() == 1) {
      grade_block<1>(recolouring, 0);
    } else {
      constexpr std::size_t kWords = CountIndex::kBlockWords;
      for (std::size_t word = from / 64 / kWords * kWords; 64 * word < to; word += kWords) {
        grade_block<kWords>(recolouring, word);
      }
    }
    return std::span(grades_).subspan(from, to - from);
  }

  /// A bit for each of 64 sets of count cards: 1 if some board meets both the set and the member.
  std::uint64_t meetable(int recolouring, std::size_t word) {
    if (!faultless_) {
      faultless_.emplace();
      for (const std::vector<Way>& of_grade : ways_to_score()) {
        for (const Way way : of_grade) {
          if (count_cards_ == 0 && !faultless_->empty()) break;
          if (way.misses == 0 && can_place(way)) faultless_->push_back(way);
        }
      }
    }
    return sets_allowed<1>(*faultless_, recolouring, word)[0];
  }

 private:
  static constexpr std::uint8_t kUnknown = 0xFF;

  template <std::size_t kWords>
  void grade_block(int recolouring, std::size_t first_word) {
    const std::span<Grade> block = std::span(grades_).subspan(64 * first_word);
    std::size_t left = std::min(block.size(), 64 * kWords);
    std::array<std::uint64_t, kWords> ungraded{};
    std::fill_n(ungraded.begin(), left / 64, ~std::uint64_t{0});
    if (left % 64 != 0) ungraded[left / 64] = (std::uint64_t{1} << (left % 64)) - 1;

    for (int grade = kGrades - 1; left > 0; --grade) {
      if (grade < 0) throw std::logic_error("a deal's best score is negative");
      const auto reached = sets_allowed<kWords>(ways(grade), recolouring, first_word);
      for (std::size_t w = 0; w < kWords; ++w) {
        for (std::uint64_t fresh = reached[w] & ungraded[w]; fresh != 0; fresh &= fresh - 1) {
          block[64 * w + std::countr_zero(fresh)] = grade;
          --left;
        }
        ungraded[w] &= ~reached[w];
      }
    }
  }

  /// The ways in which the greatest member can get this grade. The `misses` of each way are those
  /// that remain for count cards after the placement cards have used theirs.
  std::span<const Way> ways(int grade) {
    while (lowest_known_ > grade) find_ways(--lowest_known_);
    return ways_[grade];
  }

  bool can_place(Way way) const {
    const int sorting = sorting_recolouring(way.mix);
    const PlacementIndex& boards = (*sweep_.placements_)[mix_images(sorting)[way.mix]];
    return boards.can_meet(images_[sorting], way.misses);
  }

  void find_ways(int grade) {
    ways_[grade].clear();
    for (const auto [mix, misses] : ways_to_score()[grade]) {
      // Higher grades have tried this mix with every smaller number of misses.
      if (fewest_misses_[mix] == kUnknown) {
        if (!can_place({mix, misses})) continue;
        fewest_misses_[mix] = misses;
      }
      const std::uint8_t spare = misses - fewest_misses_[mix];
      if (spare > count_cards_) continue;
      ways_[grade].push_back({mix, spare});
      if (count_cards_ == 0) return;
    }
  }

  /// A bit for each set of count cards: 1 if one of the ways misses few enough of the set's cards.
  template <std::size_t kWords>
  std::array<std::uint64_t, kWords> sets_allowed(std::span<const Way> options, int recolouring,
                                                 std::size_t first_word) const {
    const MixImages& recoloured = mix_images(recolouring);
    const CountIndex& index = counts();
    std::array<std::uint64_t, kWords> sets{};
    for (const Way way : options) {
      const std::uint64_t* const row = index.within(recoloured[way.mix], way.misses) + first_word;
      for (std::size_t w = 0; w < kWords; ++w) sets[w] |= row[w];
    }
    return sets;
  }

  const Sweep& sweep_;
  const std::array<std::uint8_t, kRecolourings>& cycled_ = cycled_recolourings();
  Images images_;
  bool is_whole_ = false;
  int count_cards_ = 0;
  int lowest_known_ = kGrades;
  std::array<std::uint8_t, Mix::kCodes> fewest_misses_{};
  std::array<std::vector<Way>, kGrades> ways_;
  std::optional<std::vector<Way>> faultless_;
  std::vector<Grade> grades_;
};

Sweep::Sweep(const Scope& scope) : Sweep(scope, index_placements(scope.rules)) {}

Sweep Sweep::resized(int cards) const {
  Scope scope = scope_;
  scope.cards = cards;
  scope.required = {};
  return {scope, placements_};
}

Sweep::Sweep(const Scope& scope, Placements placements)
    : scope_(scope), placements_(std::move(placements)) {
  if (scope.cards < 0 || scope.cards > kMostSweptCards || !scope.deck.has_all(scope.required)) {
    throw std::invalid_argument(
        "a sweep takes up to 8 cards, and its required cards from its deck");
  }
  for (int size = 0; size <= scope.cards; ++size) counts_.emplace_back(scope, size);

  families_ = list_families(scope);
  first_deals_.resize(families_.size() + 1);
  tbb::parallel_for(std::size_t{0}, families_.size(), [&](std::size_t i) {
    first_deals_[i + 1] = list_members(images_of(families_[i]), scope).size() *
                          counts_[scope.cards - families_[i].size()].sets().size();
  });
  std::partial_sum(first_deals_.begin(), first_deals_.end(), first_deals_.begin());
}

/// Calls `visit(family, recolouring, from, to)` for each member that has deals in the range. Those
/// deals have the sets of count cards numbered from `from` up to `to`.
template <typename Visit>
void Sweep::for_each_member(std::uint64_t begin, std::uint64_t end, const Visit& visit) const {
  if (begin > end || end > size()) throw std::out_of_range("the sweep has no such deals");
  Family family(*this);
  for (std::size_t i = std::ranges::upper_bound(first_deals_, begin) - first_deals_.begin() - 1;
       first_deals_[i] < end; ++i) {
    if (first_deals_[i] == first_deals_[i + 1]) continue;
    family.start(families_[i], begin <= first_deals_[i] && first_deals_[i + 1] <= end);
    const std::uint64_t sets = family.counts().sets().size();
    std::uint64_t first = first_deals_[i];
    for (const int recolouring : list_members(family.images(), scope_)) {
      const std::uint64_t from = std::max(first, begin);
      const std::uint64_t to = std::min(first + sets, end);
      if (from < to) visit(family, recolouring, from - first, to - first);
      first += sets;
    }
  }
}

void Sweep::evaluate(std::uint64_t begin, std::uint64_t end,
                     const std::function<void(const DealRun&)>& visit) const {
  for_each_member(begin, end, [&](Family& family, int member, std::size_t from, std::size_t to) {
    visit(family.run(member, from, to));
  });
}

void Sweep::evaluate_folded(std::uint64_t begin, std::uint64_t end,
                            const std::function<void(const DealRun&)>& visit) const {
  const bool is_cyclic = scope_.added.empty() && next_in_cycle(scope_.deck) == scope_.deck &&
                         next_in_cycle(scope_.required) == scope_.required;
  for_each_member(begin, end, [&](Family& family, int member, std::size_t from, std::size_t to) {
    const int copies = is_cyclic && family.is_whole() ? family.copies_of(member) : 1;
    if (copies > 0) visit(family.run(member, from, to, copies));
  });
}

std::vector<CardSet> Sweep::unmeetable(std::uint64_t begin, std::uint64_t end) const {
  std::vector<CardSet> deals;
  for_each_member(begin, end, [&](Family& family, int member, std::size_t from, std::size_t to) {
    std::uint64_t meetable = 0;
    for (std::size_t i = from; i < to; ++i) {
      if (i == from || i % 64 == 0) meetable = family.meetable(member, i / 64);
      if (((meetable >> (i % 64)) & 1U) == 0) {
        deals.push_back(family.images()[member] | family.counts().sets()[i]);
      }
    }
  });
  return deals;
}

}  // namespace playout::dimension
