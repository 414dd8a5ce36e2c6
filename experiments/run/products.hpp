// What studies publish for the later studies of their run, such as a trained policy.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "experiments/config/settings.hpp"

namespace playout {

/// It is text, so that a checkpoint can keep it and other ranks can be sent it.
struct Product {
  /// What a user would type for it.
  std::string name;
  /// What the file of that name holds, if the run writes it.
  std::string data;
};

class Products {
 public:
  /// `grid` has all the study's settings, and `point` those of the job that made the product.
  void put(const std::string& study, const std::vector<Setting>& grid, const Settings& point,
           Product product);

  /// What the study makes at the point of its grid that agrees with `user`. Throws InputError.
  const Product& find(const std::string& study, const Settings& user) const;

  /// `text` with the path of each product's file cut down to its name within the results folder.
  std::string within_folder(std::string text) const;

  /// Those of one study. It gives "" if there are none.
  std::string encode(const std::string& study) const;
  /// Those that `find` could give the `user`.
  std::string encode_for(const Settings& user) const;
  void add_encoded(const std::string& bytes);

 private:
  /// The values that tell a point from the others of its grid, by option.
  using Point = std::map<std::string, std::string>;

  using Points = std::map<Point, Product>;

  /// The end of the `points` if none agrees.
  static Points::const_iterator agreeing(const Points& points, const Settings& user);
  static std::string encode(const std::string& study, const Points::value_type& point);

  std::map<std::string, Points> by_study_;
};

}  // namespace playout
