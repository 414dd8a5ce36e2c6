playout_folder(stats
  SOURCES first_place.cpp proportions.cpp ratings.cpp
  USES base
  LINKS Boost::headers Eigen3::Eigen)
