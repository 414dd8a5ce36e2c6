#include "base/system.hpp"
#include "base/whole_file.hpp"
#include "experiments/game/studies.hpp"
#include "experiments/plugins/python.hpp"
#include "experiments/plugins/source_files.hpp"

namespace playout {

/// The files in starters/. The build embeds them in the program.
// NOLINTNEXTLINE(misc-use-internal-linkage)
EmbeddedFiles starter_games();

void write_new_game(const std::string& path) {
  const FileKind kind = file_kind_of(path);
  if (kind != FileKind::kCpp && kind != FileKind::kPython)
    throw InputError(quote(path) + " must end in .py or .cpp, which chooses the language");
  if (is_present(path)) throw InputError(quote(path) + " already exists; choose another name");
  write_whole_file(path, starter_games().at(kind == FileKind::kCpp ? "mine.cpp" : "mine.py"));
}

}  // namespace playout
