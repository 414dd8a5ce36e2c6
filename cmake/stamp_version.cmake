# Writes the source file that names this build. Takes VERSION, SOURCE_DIR and OUTPUT.
if(EXISTS "${SOURCE_DIR}/.git")
  execute_process(COMMAND git describe --always --dirty --abbrev=12 --exclude=*
                  WORKING_DIRECTORY "${SOURCE_DIR}" OUTPUT_VARIABLE COMMIT
                  OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
if(NOT COMMIT)
  set(COMMIT unknown)
endif()
file(CONFIGURE OUTPUT "${OUTPUT}" @ONLY CONTENT [[
#include "experiments/run/version.hpp"

const char* playout::version() { return "@VERSION@"; }
const char* playout::commit() { return "@COMMIT@"; }
]])
