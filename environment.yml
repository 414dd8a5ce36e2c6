# Everything needed to build and test playout without root. See docs/install.md.
name: playout
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler
  - cmake>=3.25
  - ninja
  - libboost-devel
  - eigen
  - fmt
  - icu
  - libhwy
  - nlohmann_json
  - tbb-devel
  - tomlplusplus
  # The Python package, reports and Python entries.
  - python>=3.11
  - matplotlib-base
  - numpy
  - pandas
  - pip
  - pybind11
  - scikit-build-core
  # Runs on many machines. On a cluster that has its own MPI, leave this out.
  - openmpi
  # Tests and benchmarks.
  - benchmark
  - catch2
  - git
  - gymnasium
  - more-itertools
  - pytest
