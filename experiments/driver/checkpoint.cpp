#include "experiments/driver/checkpoint.hpp"

#include "experiments/driver/bytes.hpp"
#include "experiments/driver/ledger.hpp"

namespace playout {
namespace {

/// An entry is `kNoteEntry, name, text` or `kChunkEntry, key, end, chunk`.
constexpr std::uint64_t kNoteEntry = 0;
constexpr std::uint64_t kChunkEntry = 1;

Chunk chunk_in(std::string_view entry) {
  Decoder fields(entry);
  for (int field = 0; field < 3; ++field) fields.number();
  return fields.chunk();
}

}  // namespace

Checkpoint::Checkpoint(std::string head_path, const std::string& entries_path)
    : journal_(std::move(head_path), entries_path) {
  journal_.for_each([&](Journal::Position position, std::string_view entry) {
    Decoder fields(entry);
    if (fields.number() == kNoteEntry) {
      std::string& text = notes_[fields.text()];
      text = fields.text();
    } else {
      Prefix& prefix = prefixes_[fields.number()];
      prefix.items = fields.number();
      prefix.chunks.push_back(position);
    }
  });
  if (const std::string draft = journal_.draft(); !draft.empty()) {
    Decoder fields(draft);
    fields.number();
    newest_key_ = fields.number();
    newest_ = chunk_in(draft);
    prefixes_[newest_key_].items = newest_->end;
  }
}

void Checkpoint::recall(std::uint64_t key, std::uint64_t items,
                        const std::function<bool(const Chunk&)>& take) {
  std::unique_lock lock(mutex_);
  const std::vector<Journal::Position> positions = prefixes_[key].chunks;
  const std::optional<Chunk> newest = key == newest_key_ ? newest_ : std::nullopt;
  lock.unlock();
  for (const Journal::Position position : positions) {
    const Chunk chunk = chunk_in(journal_.read(position));
    if (chunk.end > items || !take(chunk)) return;
  }
  if (newest && newest->end <= items) take(*newest);
}

void Checkpoint::keep(std::uint64_t key, const Chunk& chunk) {
  const std::scoped_lock lock(mutex_);
  if (failure_) std::rethrow_exception(failure_);
  Prefix& prefix = prefixes_[key];
  if (chunk.begin != prefix.items) return;
  try {
    if (!newest_ || newest_key_ != key || !absorb(*newest_, chunk)) {
      if (newest_) prefixes_[newest_key_].chunks.push_back(journal_.finish_draft(newest_entry()));
      newest_ = chunk;
      newest_key_ = key;
    }
  } catch (const std::bad_alloc&) {
    // The newest chunk may be half changed, and must never be saved.
    failure_ = std::current_exception();
    throw;
  }
  prefix.items = chunk.end;
}

std::string Checkpoint::note(const std::string& name) {
  const std::scoped_lock lock(mutex_);
  return notes_[name];
}

void Checkpoint::set_note(const std::string& name, const std::string& text) {
  const std::scoped_lock lock(mutex_);
  if (notes_[name] == text) return;
  journal_.append(Encoder().number(kNoteEntry).text(name).text(text).bytes());
  notes_[name] = text;
}

void Checkpoint::save() {
  std::unique_lock lock(mutex_);
  // A failed sync may have lost bytes, and a later sync would still report success. So no save
  // follows a failure.
  if (failure_) std::rethrow_exception(failure_);
  try {
    if (newest_) journal_.set_draft(newest_entry());
    lock.unlock();
    journal_.commit();
  } catch (...) {
    if (!lock) lock.lock();
    failure_ = std::current_exception();
    throw;
  }
}

std::string Checkpoint::newest_entry() const {
  Encoder entry;
  return entry.number(kChunkEntry).number(newest_key_).number(newest_->end).chunk(*newest_).bytes();
}

}  // namespace playout
