#include <fstream>
#include <random>

#include "base/checksum.hpp"
#include "base/input_error.hpp"
#include "experiments/driver/bytes.hpp"
#include "tests/experiments/driver/rounds_job.hpp"

namespace playout::long_runs {
namespace {

std::string bytes_of(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

void replace(const std::string& path, const std::string& bytes) {
  std::ofstream(path, std::ios::binary) << bytes;
}

TEST_CASE("the checksum is CRC-64/XZ") { CHECK(checksum("123456789") == 0x995DC9BBDF1939FA); }

TEST_CASE("a chunk of any numbers is read back as it was written, and never from a part") {
  std::mt19937_64 random(1);
  for (int trial = 0; trial < 100; ++trial) {
    Numbers numbers(random() % 20);
    for (std::uint64_t& number : numbers) {
      const std::uint64_t size = random() % 3 == 0 ? 0 : random() >> (random() % 64);
      number = random() % 2 == 0 ? size : -size;
    }
    const Chunk chunk{random() >> 1, UINT64_MAX, {numbers, {1, 2}, 5}, numbers};
    const std::string bytes = Encoder().chunk(chunk).bytes();
    const Chunk read = Decoder(bytes).chunk();
    CHECK((read.begin == chunk.begin && read.end == chunk.end && read.tally == chunk.tally));
    CHECK(read.records == numbers);
    CHECK_THROWS(Decoder(std::string_view(bytes).substr(0, random() % bytes.size())).chunk());
  }
}

TEST_CASE("a job that is stopped again and again finds what an unbroken one does") {
  const Disk disk;
  std::mt19937_64 random(2);
  for (int sitting = 0; sitting < 12; ++sitting) {
    std::atomic<int> items_left = static_cast<int>(random() % 200);
    const Hook stop = [&](int, std::uint64_t) {
      if (--items_left < 0) throw std::range_error("stop");
    };
    with_threads(1 + sitting % 3,
                 [&] { disk.sitting([&](Driver& driver) { rounds_job(driver, 1000, stop); }); });
  }
  CHECK(disk.items_done_for(1000) < kRounds * 1000);
  CHECK(disk.items_done_for(1000) == 0);
}

TEST_CASE("longer work goes on from its checkpoint, but what depended on it is done again") {
  const Disk disk;
  CHECK(disk.items_done_for(330) == kRounds * 330);
  CHECK(disk.items_done_for(500) == 170 + (kRounds - 1) * 500);
  // Shorter work starts at the last milestone within it, 200, and loses nothing of the longer.
  CHECK(disk.items_done_for(210) == 10 + (kRounds - 1) * 210);
  CHECK(disk.items_done_for(500) == 0);
}

TEST_CASE("named work goes on from its checkpoint whatever came before, and still settles") {
  const Disk disk;
  const auto items_done = [&](std::uint64_t enough) {
    std::atomic<std::uint64_t> done = 0;
    Work work{.items = 1000, .make_worker = [&] { return [&](Chunk& c) { done += c.size(); }; }};
    work.is_settled = [&](const Milestone& milestone) { return milestone.items >= enough; };
    with_threads(1, [&] {
      disk.sitting([&](Driver& driver) {
        for (const char* const name : {"one", "two"}) {
          work.name = name;
          CHECK(driver.run(work).back().items == enough);
        }
      });
    });
    return done.load();
  };
  CHECK(items_done(100) == 2 * 100);
  CHECK(items_done(250) == 2 * 150);
  CHECK(items_done(160) == 0);
}

TEST_CASE("a checkpoint's size depends on neither its saves nor its sittings") {
  const auto files_after = [](std::uint64_t items_in_sitting, bool saves_each) {
    const Disk disk;
    for (std::uint64_t item = 0; item < 300;) {
      Checkpoint checkpoint(disk.head, disk.journal);
      std::uint64_t sum = 0;
      checkpoint.recall(7, UINT64_MAX, [&](const Chunk& chunk) {
        sum += chunk.tally.counts[0];
        return true;
      });
      REQUIRE(sum == item * (item - 1) / 2);
      for (const std::uint64_t end = item + items_in_sitting; item < end; ++item) {
        checkpoint.keep(7, {item, item + 1, {{item}}});
        if (saves_each) checkpoint.save();
      }
      checkpoint.save();
    }
    return std::pair(bytes_of(disk.head), bytes_of(disk.journal));
  };
  CHECK(files_after(15, true) == files_after(300, false));
}

TEST_CASE("every flipped bit and every cut in a checkpoint is noticed") {
  const Disk disk;
  disk.items_done_for(20);
  for (const std::string& path : {disk.head, disk.journal}) {
    const std::string whole = bytes_of(path);
    for (std::size_t at = 0; at < whole.size(); ++at) {
      std::string flipped = whole;
      flipped[at] = static_cast<char>(flipped[at] ^ (1 << (at % 8)));
      for (const std::string& damaged : {flipped, whole.substr(0, at)}) {
        replace(path, damaged);
        CHECK_THROWS_AS(Checkpoint(disk.head, disk.journal), InputError);
      }
    }
    replace(path, whole);
  }
}

TEST_CASE("what a crash left after the last save does no harm") {
  const Disk disk;
  disk.items_done_for(100);
  replace(disk.journal, bytes_of(disk.journal) + std::string(5000, 'x'));
  CHECK(disk.items_done_for(120) == 20 + (kRounds - 1) * 120);
  CHECK(disk.items_done_for(120) == 0);
}

}  // namespace
}  // namespace playout::long_runs
