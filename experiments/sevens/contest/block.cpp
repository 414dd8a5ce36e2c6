#include "experiments/sevens/contest/block.hpp"

#include <algorithm>

namespace playout {

/// Early ranges are short, so that a slow entry's games are saved soon, and it can retire soon.
/// Later ranges are long enough that starting a process costs little in comparison. No range
/// crosses a milestone.
std::uint64_t end_of_range(std::uint64_t game) {
  for (const std::uint64_t end : {100, 400, 1000}) {
    if (game < end) return end;
  }
  std::uint64_t size = 1000;
  while (size < 1'000'000 && 200 * size <= game) size *= 10;
  size *= game >= 20 * size ? 5 : 1;
  return std::min(next_milestone(game), (game / size + 1) * size);
}

void insert_by_game(const Incident& incident, std::vector<Incident>& incidents) {
  incidents.insert(std::ranges::upper_bound(incidents, incident.game, {}, &Incident::game),
                   incident);
}

void write_incident(const Incident& incident, std::vector<std::uint64_t>& records) {
  records.insert(records.end(), {incident.game, static_cast<std::uint64_t>(incident.fault.kind)});
  for (const std::string* text : {&incident.fault.reason, &incident.fault.last_output}) {
    records.push_back(text->size());
    for (const unsigned char byte : *text) records.push_back(byte);
  }
}

Incident take_incident(std::span<const std::uint64_t>& records) {
  Incident incident{records[0], {static_cast<FaultKind>(records[1])}};
  records = records.subspan(2);
  for (std::string* text : {&incident.fault.reason, &incident.fault.last_output}) {
    for (const std::uint64_t byte : records.subspan(1, records[0]))
      *text += static_cast<char>(byte);
    records = records.subspan(1 + text->size());
  }
  return incident;
}

const Incident* FaultRule::failure(std::span<const Incident> incidents) const {
  std::uint64_t lost = 0;
  for (const Incident& incident : incidents) {
    const FaultKind kind = incident.fault.kind;
    // Restarting the entry's process wouldn't fix these two faults.
    if (kind == FaultKind::kLoad || kind == FaultKind::kTotalTime) return &incident;
    if (kind != FaultKind::kIllegal && ++lost > forfeits) return &incident;
  }
  return nullptr;
}

std::vector<std::uint64_t> BlockResult::encode(bool has_details) const {
  std::vector<std::uint64_t> records = {games.size(), moves,       illegal_moves,
                                        timed_moves,  nanoseconds, incidents.size()};
  for (std::size_t i = 0; i < games.size(); ++i) {
    if (has_details || i % 64 == 0) records.push_back(has_details ? games[i].packed() : 0);
    if (!has_details && games[i].cards_left == 0) records.back() |= std::uint64_t{1} << i % 64;
  }
  for (const Incident& incident : incidents) write_incident(incident, records);
  return records;
}

BlockResult BlockResult::take(std::span<const std::uint64_t>& records, bool has_details) {
  BlockResult result{std::vector<GameRecord>(records[0]), records[1], records[2],
                     std::vector<Incident>(records[5]),   records[3], records[4]};
  records = records.subspan(6);
  for (std::size_t i = 0; i < result.games.size(); ++i) {
    if (has_details) result.games[i] = GameRecord::unpack(records[i]);
    if (!has_details) result.games[i].cards_left = (records[i / 64] >> i % 64 & 1) ^ 1;
  }
  records = records.subspan(has_details ? result.games.size() : (result.games.size() + 63) / 64);
  for (Incident& incident : result.incidents) incident = take_incident(records);
  return result;
}

}  // namespace playout
