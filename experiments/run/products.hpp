// What studies publish for the later studies of their run, such as a trained policy.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "experiments/config/settings.hpp"

namespace playout {

/// A product is plain text, so that it can be saved in a checkpoint and sent to other ranks.
struct Product {
  /// What a user would type to name it, such as the path of a policy.
  std::string name;
  /// The contents of that file, if the product is a file that the run writes.
  std::string data;
};

class Products {
 public:
  /// `grid` has all the study's settings, and `point` those of the job that made the product.
  void put(const std::string& study, const std::vector<Setting>& grid, const Settings& point,
           Product product);

  /// The product of `study` at the grid point whose options match those of `user`, the job that
  /// needs it. Throws InputError.
  const Product& find(const std::string& study, const Settings& user) const;

  /// Replaces the path of each product's file in `text` by its path relative to the results folder.
  std::string within_folder(std::string text) const;

  /// Encodes the products of one study. Returns "" if it has none.
  std::string encode(const std::string& study) const;
  /// Encodes the products that `find` could return for `user`.
  std::string encode_for(const Settings& user) const;
  void add_encoded(const std::string& bytes);

 private:
  /// The option values that identify a point of a grid.
  using Point = std::map<std::string, std::string>;

  using Points = std::map<Point, Product>;

  /// Returns `points.end()` if no point matches.
  static Points::const_iterator matching_point(const Points& points, const Settings& user);
  static std::string encode(const std::string& study, const Points::value_type& point);

  std::map<std::string, Points> by_study_;
};

}  // namespace playout
