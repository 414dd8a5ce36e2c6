#include "experiments/run/products.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "experiments/driver/bytes.hpp"

namespace playout {

void Products::put(const std::string& study, const std::vector<Setting>& grid,
                   const Settings& point, Product product) {
  Point where;
  for (const Setting& setting : grid) {
    if (!setting.makes_grid() || !setting.option->shapes_results()) continue;
    where[setting.key()] = point.at(setting.key()).joined();
  }
  by_study_[study][where] = std::move(product);
}

Products::Points::const_iterator Products::matching_point(const Points& points,
                                                          const Settings& user) {
  // All the points of a study have the same keys.
  Point wanted = points.begin()->first;
  for (auto& [key, text] : wanted) {
    if (!user.has(key) || !user.at(key).option->shapes_results() || user.list(key).size() != 1)
      return points.end();
    text = user.text(key);
  }
  return points.find(wanted);
}

const Product& Products::find(const std::string& study, const Settings& user) const {
  const auto found = std::ranges::find(by_study_, canonical_key(study), [](const auto& named) {
    return canonical_key(named.first);
  });
  if (found == by_study_.end()) {
    const auto names = list_of(by_study_, [](const auto& named) { return named.first; });
    throw InputError(fmt::format(
        "no earlier study named {} makes anything to use; {}", quote(study),
        names.empty() ? "put one before this study, in the same config" : suggest(study, names)));
  }
  const auto point = matching_point(found->second, user);
  if (point != found->second.end()) return point->second;
  const auto keys =
      list_of(found->second.begin()->first, [](const auto& option) { return option.first; });
  throw InputError(fmt::format(
      "study {} has a grid over {}, and this study's options pick none of its points; give both "
      "the same values, or make each point a study of its own",
      quote(study), join(keys, " and ")));
}

std::string Products::within_folder(std::string text) const {
  for (const auto& [study, points] : by_study_) {
    for (const auto& [where, product] : points) {
      const std::string& path = product.name;
      if (product.data.empty() || !path.starts_with('/')) continue;
      text = replace_all(text, path, fmt::format("{}{}", study, path.substr(path.rfind('/'))));
    }
  }
  return text;
}

std::string Products::encode(const std::string& study, const Points::value_type& point) {
  const auto& [where, product] = point;
  return Encoder().text(study).dictionary(where).text(product.name).text(product.data).bytes();
}

std::string Products::encode(const std::string& study) const {
  std::string bytes;
  if (!by_study_.contains(study)) return bytes;
  for (const auto& point : by_study_.at(study)) bytes += encode(study, point);
  return bytes;
}

std::string Products::encode_for(const Settings& user) const {
  std::string bytes;
  for (const auto& [study, points] : by_study_) {
    if (const auto point = matching_point(points, user); point != points.end())
      bytes += encode(study, *point);
  }
  return bytes;
}

void Products::add_encoded(const std::string& bytes) {
  for (Decoder fields(bytes); !fields.is_at_end();) {
    auto& points = by_study_[fields.text()];
    const Point where = fields.dictionary();
    points[where] = {fields.text(), fields.text()};
  }
}

}  // namespace playout
