// Loads a library so that it shares no data with any other. The dynamic loader would share data in
// two ways. It loads the same path only once. And it merges all "unique" symbols that have the same
// name, which g++ uses for the static data of templates and inline functions. So the loader is
// given an in-memory copy in which no symbol is unique.
#include <cerrno>
#include <cstring>
#include <filesystem>

#include <dlfcn.h>
#include <elf.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/input_error.hpp"
#include "base/open_file.hpp"
#include "base/text.hpp"
#include "experiments/plugins/compiler.hpp"

namespace playout {
namespace {

void require_within(const std::string& image, std::uint64_t start, std::uint64_t size) {
  if (start > image.size() || size > image.size() - start)
    throw InputError("it is cut short; build or copy it again");
}

template <class Part>
Part part_at(const std::string& image, std::uint64_t table, std::uint64_t index = 0) {
  Part part{};
  require_within(image, table, (index + 1) * sizeof part);
  std::memcpy(&part, &image[table + index * sizeof part], sizeof part);
  return part;
}

/// Anything but a 64-bit ELF file is left unchanged, and the dynamic loader then refuses it.
void weaken_unique_symbols(std::string& image) {
  if (!image.starts_with(ELFMAG "\2")) return;
  const auto header = part_at<Elf64_Ehdr>(image, 0);
  for (unsigned i = 0; i < header.e_phnum; ++i) {
    const auto segment = part_at<Elf64_Phdr>(image, header.e_phoff, i);
    if (segment.p_filesz > 0) require_within(image, segment.p_offset, segment.p_filesz);
  }
  for (unsigned i = 0; i < header.e_shnum; ++i) {
    const auto section = part_at<Elf64_Shdr>(image, header.e_shoff, i);
    if (section.sh_type != SHT_DYNSYM) continue;
    for (std::uint64_t at = 0; at < section.sh_size / sizeof(Elf64_Sym); ++at) {
      auto symbol = part_at<Elf64_Sym>(image, section.sh_offset, at);
      if (ELF64_ST_BIND(symbol.st_info) != STB_GNU_UNIQUE) continue;
      symbol.st_info = ELF64_ST_INFO(STB_WEAK, ELF64_ST_TYPE(symbol.st_info));
      std::memcpy(&image[section.sh_offset + at * sizeof symbol], &symbol, sizeof symbol);
    }
  }
}

std::shared_ptr<void> open_library(const std::string& path, int flags = 0) {
  void* const handle = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL | flags);
  return handle == nullptr ? nullptr : std::shared_ptr<void>(handle, dlclose);
}

/// A library in an anonymous file, which is opened through the path of its descriptor.
struct LibraryCopy {
  LibraryCopy() = default;
  LibraryCopy(const LibraryCopy&) = delete;
  LibraryCopy& operator=(const LibraryCopy&) = delete;
  /// If the library can't be unloaded, its descriptor stays open, so that no other library gets the
  /// same path.
  ~LibraryCopy() {
    handle.reset();
    if (!open_library(path, RTLD_NOLOAD)) close(descriptor);
  }

  /// The path has the process id in place of "self", so that a debugger can open it too.
  std::string folder = std::filesystem::canonical("/proc/self/fd");
  int descriptor = memfd_create("playout module", MFD_CLOEXEC);
  std::string path = fmt::format("{}/{}", folder, descriptor);
  std::shared_ptr<void> handle;
};

}  // namespace

std::shared_ptr<void> load_symbol(const std::string& library, const char* symbol,
                                  const std::string& file) try {
  std::string image;
  for_each_block(OpenFile(library, O_RDONLY), [&](std::string_view block) { image += block; });
  weaken_unique_symbols(image);
  const auto copy = std::make_shared<LibraryCopy>();
  if (copy->descriptor < 0 ||
      write(copy->descriptor, image.data(), image.size()) != std::ssize(image)) {
    throw InputError(std::string("it can't be copied to memory: ") + std::strerror(errno));
  }
  copy->handle = open_library(copy->path);
  if (!copy->handle) {
    // The copy can't find libraries through $ORIGIN, so the original is loaded first to bring them
    // in.
    const std::shared_ptr<void> original = open_library(library);
    if (original) copy->handle = open_library(copy->path);
    if (!copy->handle) throw InputError(dlerror());
  }
  return {copy, dlsym(copy->handle.get(), symbol)};
} catch (const std::runtime_error& error) {
  throw InputError(quote(file) + " can't be loaded: " + printable(error.what()));
}

}  // namespace playout
