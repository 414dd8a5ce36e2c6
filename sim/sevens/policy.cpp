#include "sim/sevens/policy.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <optional>

#include <fmt/core.h>

#include "base/input_error.hpp"
#include "base/text.hpp"

namespace playout::sevens {
namespace {

/// The places beyond a seven, in either lane, when the ace is low.
constexpr int kLaneLength = 6;
constexpr int kFirstSevenFeature = (1 << kLaneLength) - 1;
constexpr int kFirstReachFeature = kFirstSevenFeature + (1 << kLaneLength);

/// The places beyond a card in one direction, with bit 0 for the nearest.
struct Beyond {
  int length = 0;
  unsigned held = 0;

  int reach() const { return static_cast<int>(std::bit_width(held)); }

  std::string name() const {
    std::string places;
    for (int place = 0; place < length; ++place) places += (held >> place & 1) != 0 ? 'x' : '.';
    return places;
  }
};

Beyond look_beyond(Card card, int step, CardSet hand, Rules rules, int longest) {
  const unsigned deck = values_in(rules.deck(), card.suit());
  const unsigned own = values_in(hand, card.suit());
  Beyond beyond;
  for (int value = card.value() + step; (deck >> value & 1) != 0; value += step) {
    beyond.length = std::min(beyond.length + 1, longest);
    beyond.held |= (own >> value & 1) << (beyond.length - 1);
  }
  return beyond;
}

int card_feature(Beyond beyond) { return (1 << beyond.length) - 1 + static_cast<int>(beyond.held); }
int seven_feature(Beyond beyond) { return kFirstSevenFeature + static_cast<int>(beyond.held); }
int reach_feature(int near, int far) { return kFirstReachFeature + far * (far + 1) / 2 + near; }

std::vector<std::string> feature_names() {
  std::vector<std::string> names(Policy::kFeatures);
  for (int length = 0; length <= kLaneLength; ++length) {
    for (Beyond beyond{length}; beyond.held < 1U << length; ++beyond.held) {
      if (length == kLaneLength) {
        names[seven_feature(beyond)] = "seven " + beyond.name();
      } else {
        names[card_feature(beyond)] = trim("card " + beyond.name());
      }
    }
    for (int near = 0; near <= length; ++near) {
      names[reach_feature(near, length)] = fmt::format("reach {} {}", near, length);
    }
  }
  return names;
}

/// A line of a policy file: some words, then a whole number.
struct Entry {
  std::string name;
  int value = 0;
};

std::optional<Entry> read_entry(std::string_view line) {
  std::vector<std::string> words = words_of(lower_case(line), " \t");
  if (words.size() < 2) return std::nullopt;
  std::string_view number = words.back();
  if (number.starts_with('+')) number.remove_prefix(1);
  Entry entry;
  const auto [end, error] = std::from_chars(number.begin(), number.end(), entry.value);
  if (error != std::errc() || end != number.end()) return std::nullopt;
  words.pop_back();
  entry.name = join(words, " ");
  return entry;
}

/// Takes the lines of a policy file that are neither blank nor comments.
class PolicyReader {
 public:
  void read(std::string_view line) {
    const std::optional<Entry> entry = read_entry(line);
    if (!has_format_) {
      read_format(entry);
      return;
    }
    if (!entry) throw InputError(quote(line) + " is not a feature and a whole number");

    const auto feature = std::ranges::find(names_, entry->name) - names_.begin();
    if (feature == Policy::kFeatures) {
      throw InputError(quote(entry->name) +
                       R"( is not a feature, as "card x..", "seven ..x..." and "reach 3 5" are)");
    }
    if (is_read_[feature]) throw InputError(quote(entry->name) + " is listed twice");
    if (entry->value < Ranking::kLowestScore || entry->value > Ranking::kHighestScore) {
      throw InputError(fmt::format("the weight {} is out of range; expected {} to {}", entry->value,
                                   Ranking::kLowestScore, Ranking::kHighestScore));
    }
    is_read_[feature] = true;
    policy_.weights[feature] = entry->value;
  }

  Policy finish() const {
    const auto missing = std::ranges::find(is_read_, false) - is_read_.begin();
    if (missing == Policy::kFeatures) return policy_;
    throw InputError("the file ends with no weight for " + quote(names_[missing]) +
                     "; `playout sevens train` writes a whole one");
  }

 private:
  void read_format(const std::optional<Entry>& entry) {
    if (!entry || entry->name != "format" || entry->value < 1) {
      throw InputError(R"(this is not a policy, which starts with "format 1")");
    }
    if (entry->value > Policy::kFormat) {
      throw InputError(
          fmt::format("this policy has format {}, and needs a newer playout; this one "
                      "reads format {}",
                      entry->value, Policy::kFormat));
    }
    has_format_ = true;
  }

  std::vector<std::string> names_ = feature_names();
  std::array<bool, Policy::kFeatures> is_read_{};
  bool has_format_ = false;
  Policy policy_;
};

}  // namespace

Policy::Features Policy::features(Card card, CardSet hand, Rules rules) {
  if (card.value() != kSeven) {
    const int step = card.value() < kSeven ? -1 : 1;
    return {{card_feature(look_beyond(card, step, hand, rules, kLaneLength - 1))}, 1};
  }
  const Beyond lower = look_beyond(card, -1, hand, rules, kLaneLength);
  const Beyond upper = look_beyond(card, 1, hand, rules, kLaneLength);
  const auto [near, far] = std::minmax({lower.reach(), upper.reach()});
  return {{seven_feature(lower), seven_feature(upper), reach_feature(near, far)}, 3};
}

Strategy Policy::strategy(Rules rules) const {
  return ranked_by(rules, [&](Card card, CardSet held) {
    int score = 0;
    for (const int feature : features(card, held, rules)) score += weights[feature];
    return std::clamp(score, Ranking::kLowestScore, Ranking::kHighestScore);
  });
}

std::string to_string(const Policy& policy) {
  std::string text = fmt::format(
      "# A Sevens policy for playout. It plays the card whose weights have the highest sum.\n"
      "format {}\n",
      Policy::kFormat);
  const std::vector<std::string> names = feature_names();
  for (int feature = 0; feature < Policy::kFeatures; ++feature) {
    text += fmt::format("{:<12} {:>4}\n", names[feature], policy.weights[feature]);
  }
  return text;
}

Policy parse_policy(std::string_view text, const std::string& source) {
  PolicyReader reader;
  int number = 0;
  try {
    for (const std::string& line : split(text, "\n")) {
      ++number;
      const std::string_view content = trim(std::string_view(line).substr(0, line.find('#')));
      if (!content.empty()) reader.read(content);
    }
    return reader.finish();
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}:{}: {}", source, number, error.what()));
  }
}

}  // namespace playout::sevens
