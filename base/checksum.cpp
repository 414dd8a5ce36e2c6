#include "base/checksum.hpp"

#include <boost/crc.hpp>
#include <fcntl.h>
#include <unistd.h>

#include "base/open_file.hpp"
#include "base/system.hpp"

namespace playout {

std::uint64_t checksum(std::string_view bytes, std::uint64_t previous) {
  constexpr std::uint64_t kEcmaPolynomial = 0x42F0E1EBA9EA3693;
  boost::crc_optimal<64, kEcmaPolynomial, UINT64_MAX, UINT64_MAX, true, true> crc(~previous);
  crc.process_bytes(bytes.data(), bytes.size());
  return crc.checksum();
}

std::optional<std::uint64_t> file_checksum(const std::string& path,
                                           const Cancellation& cancellation) {
  // The checksum depends on the block size. Checkpoints store it, so this size must not change.
  constexpr std::size_t kBytesSummedAtOnce = std::size_t{1} << 20;
  if (path == "-" || is_other(status_of(path))) return std::nullopt;
  if (!is_file(path) || access(path.c_str(), R_OK) != 0) return 0;

  const OpenFile file(path, O_RDONLY);
  std::uint64_t sum = 0;
  for (std::uint64_t position = 0;; position += kBytesSummedAtOnce) {
    cancellation.throw_if_requested();
    const std::string block = file.read(position, kBytesSummedAtOnce);
    sum = checksum(block, sum);
    if (block.size() < kBytesSummedAtOnce) return sum;
  }
}

}  // namespace playout
