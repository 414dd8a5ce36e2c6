// Dimension's rules over strings, sharing no code with the library, and a search of every board.
#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

namespace playout::brute_force {

/// Boards here have 12 characters. Places are written as hexadecimal digits.
inline const std::array<std::string, 12> supports{"", "",    "",    "",    "",    "",
                                                  "", "012", "034", "056", "789", "045"};

inline bool rests_on(int upper, int lower) {
  return supports[upper].find("0123456789ab"[lower]) != std::string::npos;
}

inline bool touch(int a, int b) {
  if (a > b) std::swap(a, b);
  if (a == b) return false;
  if (b <= 6) return a == 0 || b - a == 1 || b - a == 5;
  return rests_on(b, a) || (a >= 7 && b <= 9);
}

inline bool any_sphere(const std::string& board, char colour, const auto& holds) {
  for (int place = 0; place < 12; ++place) {
    if (board[place] != '.' && (colour == '*' || board[place] == colour) && holds(place))
      return true;
  }
  return false;
}

inline bool is_met(const std::string& card, const std::vector<std::string>& deal,
                   const std::string& board, bool published) {
  const auto count = [&](char colour) { return std::ranges::count(board, colour); };
  const char a = card.front();
  const char b = card.back();
  if (card.size() <= 2 && a == b) {
    const bool paired = std::ranges::count(deal, std::string(3 - card.size(), a)) > 0;
    return count(a) == (paired ? 3 : std::ssize(card));
  }
  if (card.size() == 2) return count(a) + count(b) == 4;
  if (card[1] == '>') return count(a) > count(b);

  const auto touches = [&](int place, char colour) {
    return any_sphere(board, colour, [&](int other) { return touch(place, other); });
  };
  const auto is_covered = [&](int place) {
    return any_sphere(board, '*', [&](int other) { return rests_on(other, place); });
  };
  if (card[1] == 'x') return !any_sphere(board, a, [&](int p) { return touches(p, b); });
  if (card[1] == '|') {
    return count(a) == 0 || count(b) == 0 || (!any_sphere(board, a, [&](int p) {
             return !touches(p, b);
           }) && !any_sphere(board, b, [&](int p) { return !touches(p, a); }));
  }
  if (b == '*') return !any_sphere(board, a, is_covered);
  return !any_sphere(board, b, [&](int p) { return published ? p > 6 : !is_covered(p); });
}

/// The points and the flag.
inline std::pair<int, bool> score(const std::vector<std::string>& deal, const std::string& board,
                                  bool published) {
  int missed = 0;
  for (const std::string& card : deal) missed += is_met(card, deal, board, published) ? 0 : 1;
  const int points = 12 - static_cast<int>(std::ranges::count(board, '.')) - 2 * missed;
  const auto is_used = [&](char colour) { return board.find(colour) != std::string::npos; };
  return {published ? points : std::max(points, 0),
          missed == 0 && std::ranges::all_of(std::string("KWBGO"), is_used)};
}

inline bool can_add(const std::string& board, int place, char colour, bool published) {
  if (std::ranges::count(board, colour) == 3) return false;
  if (place == 11 && (!published || board[8] != '.' || board[9] != '.')) return false;
  return std::ranges::none_of(supports[place],
                              [&](char digit) { return board[digit - '0'] == '.'; });
}

/// Every legal board, in the order `.KWBGO`.
inline void for_each_board(std::string& board, int place, bool published,
                           const std::function<void()>& visit) {
  if (place == 12) {
    visit();
    return;
  }
  for_each_board(board, place + 1, published, visit);
  for (const char colour : {'K', 'W', 'B', 'G', 'O'}) {
    if (!can_add(board, place, colour, published)) continue;
    board[place] = colour;
    for_each_board(board, place + 1, published, visit);
    board[place] = '.';
  }
}

/// The best board, by the whole tie-break.
inline std::string best_board(const std::vector<std::string>& deal, bool published) {
  std::string board(12, '.');
  const auto standing = [&] {
    const auto count = [&](char c) { return std::ranges::count(board, c); };
    return std::tuple(score(deal, board, published), -count('.'), count('K'), count('W'),
                      count('B'), count('G'));
  };
  std::string best = board;
  auto best_standing = standing();
  for_each_board(board, 0, published, [&] {
    if (12 - std::ranges::count(board, '.') < std::get<0>(best_standing).first) return;
    if (const auto next = standing(); next > best_standing) {
      best_standing = next;
      best = board;
    }
  });
  return best;
}

}  // namespace playout::brute_force
