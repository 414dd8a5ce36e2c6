// Small operations on ranges that C++20 lacks.
#pragma once

#include <algorithm>
#include <functional>
#include <numeric>
#include <type_traits>
#include <vector>

namespace playout {

template <class Part = std::identity>
bool contains(const auto& items, const auto& wanted, Part part = {}) {
  return std::ranges::find(items, wanted, part) != std::ranges::end(items);
}

/// A vector of `part` of each item, where `part` is a function or a member.
auto list_of(auto&& items, const auto& part) {
  std::vector<std::remove_cvref_t<decltype(std::invoke(part, *std::ranges::begin(items)))>> parts;
  parts.reserve(std::ranges::size(items));
  for (auto&& item : items) parts.push_back(std::invoke(part, item));
  return parts;
}

/// The indexes from 0 to `count` - 1, sorted by `key`. Indexes with equal keys stay in order.
std::vector<std::size_t> order_by(std::size_t count, const auto& key) {
  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t i) { return std::pair(key(i), i); });
  return order;
}

template <class Item>
void append_all(std::vector<Item>& items, const std::type_identity_t<std::vector<Item>>& more) {
  items.insert(items.end(), more.begin(), more.end());
}

}  // namespace playout
