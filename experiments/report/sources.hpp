// Python source that the build compiles into the program.
#pragma once

namespace playout {

/// The text of loader.py.
const char* report_loader();

/// The modules of playout_report/, in the form that the loader reads.
const char* report_modules();

}  // namespace playout
