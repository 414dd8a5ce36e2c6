#include "experiments/cli/program.hpp"

int main(int argc, char** argv) { return playout::run_program({argv + 1, argv + argc}); }
