// permutations.benchmark: times the permutation iterator and other methods. It is the only study
// whose table differs from run to run.
#include <algorithm>
#include <array>
#include <chrono>
#include <stdexcept>

#include <fmt/core.h>

#include "base/cancellation.hpp"
#include "base/text.hpp"
#include "experiments/permutations/studies.hpp"
#include "experiments/permutations/walks.hpp"
#include "solvers/include/playout/permutations.hpp"

namespace playout {
namespace {

constexpr std::size_t kMostLetters = 64;
constexpr std::uint64_t kMostPermutations = 1'000'000'000;
/// Filtering takes a step for each of the n! orders.
constexpr std::size_t kMostLettersFiltered = 11;

struct Method {
  std::string_view name;
  WalkDigest (*walk)(const std::string&);
};
/// The first is the baseline.
constexpr std::array<Method, 4> kMethods{{{"next_permutation", walk_with_next_permutation},
                                          {"filter", walk_and_filter},
                                          {"iterator", walk_with_iterator},
                                          {"parallel", walk_in_parallel}}};

bool has_too_many_permutations(const std::string& word) {
  try {
    return Permutations(word).count() > kMostPermutations;
  } catch (const std::overflow_error&) {
    return true;
  }
}

/// Turns a multiset into a string with one byte for each of its items.
std::string word_for(const std::string& multiset) {
  const std::vector<std::string> tokens = words_of(multiset, " ");
  if (tokens.size() == 1) return multiset;
  std::string word;
  for (const std::string& token : tokens) {
    word += static_cast<char>(std::ranges::find(tokens, token) - tokens.begin());
  }
  return word;
}

std::string canonical_multiset(std::string_view text) {
  const std::vector<std::string> tokens = words_of(text, " \t");
  std::string multiset = tokens.size() > 1 ? join(tokens, " ") : upper_case(trim(text));
  const std::string word = tokens.empty() ? "" : word_for(multiset);
  const auto is_letter = [](char c) { return (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9'); };
  if (word.empty() || word.size() > kMostLetters ||
      (tokens.size() == 1 && !std::ranges::all_of(word, is_letter))) {
    throw InputError(fmt::format(
        "{} is not 1 to {} letters or digits, such as KKKWWBBGGOO, or items between spaces, "
        "such as '10 10 200'",
        quote(text), kMostLetters));
  }
  if (has_too_many_permutations(word)) {
    throw InputError(fmt::format("{} has more than {} permutations; shorten it", quote(text),
                                 with_commas(kMostPermutations)));
  }
  return multiset;
}

/// The shortest of several walks, since other load can only add time.
double seconds_for(const Method& method, const std::string& word, int repeats, WalkDigest expected,
                   const Cancellation& cancellation) {
  using Clock = std::chrono::steady_clock;
  Clock::duration shortest = Clock::duration::max();
  for (int i = 0; i < repeats; ++i) {
    cancellation.throw_if_requested();
    const Clock::time_point start = Clock::now();
    const WalkDigest digest = method.walk(word);
    shortest = std::min(shortest, Clock::now() - start);
    if (digest != expected) throw std::logic_error(fmt::format("{} walked wrongly", method.name));
  }
  return std::chrono::duration<double>(std::max(shortest, Clock::duration(1))).count();
}

void time_methods(const std::string& multiset, int repeats, const Cancellation& cancellation,
                  Table& table) {
  const std::string word = word_for(multiset);
  const WalkDigest expected = walk_with_next_permutation(word);
  double baseline = 0;
  for (const Method& method : kMethods) {
    if (method.walk == walk_and_filter && word.size() > kMostLettersFiltered) continue;
    const double seconds = seconds_for(method, word, repeats, expected, cancellation);
    if (baseline == 0) baseline = seconds;
    table.add({multiset, method.name, thread_count(), expected.permutations, seconds,
               1e9 * seconds / static_cast<double>(expected.permutations), baseline / seconds});
  }
}

Job prepare_benchmark(const Settings& settings, Environment& /*environment*/) {
  const std::vector<std::string>& words = settings.list("multiset");
  if (words.empty()) settings.refuse("multiset", "the list is empty, so there is nothing to time");
  const auto run = [words, repeats = settings.integer("repeats")](Driver& driver,
                                                                  Results& results) {
    Table& table = results.table("timings",
                                 {"multiset", "method", option_column("threads"), "permutations",
                                  hidden("seconds"), "ns_each", "speedup"},
                                 2 * kScreenful);
    for (const std::string& word : words) time_methods(word, repeats, driver.cancellation(), table);
  };
  std::uint64_t permutations = 0;
  for (const std::string& word : words) permutations += Permutations(word_for(word)).count();
  return {with_commas(permutations) + " permutations", run};
}

}  // namespace

StudyKind permutations_benchmark() {
  return {
      .name = "permutations.benchmark",
      .summary = "Time the permutation iterator against std::next_permutation and filtering",
      .example = "playout permutations benchmark --multiset KKKWWBBGGOO,ABCDEFGHI --threads 2",
      .options = {{"multiset", "what to permute: the letters of a word, or items between spaces",
                   list_type(text_type("WORD", canonical_multiset)), "KKKWWBBGGOO", Effect::kRows},
                  {"repeats", "how many times to run each method; the shortest time is reported",
                   count_type(1, 1000), "3"}},
      .tables = {"timings"},
      .prepare = prepare_benchmark};
}

}  // namespace playout
