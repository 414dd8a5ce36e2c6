playout_folder(stats
  SOURCES cma_es.cpp cycles.cpp equilibrium.cpp first_place.cpp proportions.cpp ratings.cpp
  USES base
  LINKS Boost::headers Eigen3::Eigen)
