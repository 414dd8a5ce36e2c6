#include "experiments/plugins/reply.hpp"

#include "base/input_error.hpp"
#include "base/json.hpp"
#include "base/text.hpp"

namespace playout {
namespace {

using enum Reply::Kind;

/// Shortens a bot's text to fit a table's cell. The parser has already checked that it is UTF-8.
std::string short_line(const std::string& text) {
  if (text.size() <= Reply::kLongestText) return printable(text);
  return printable(std::string(start_of(text, Reply::kLongestText - 3)) + "...");
}

/// Arrays and objects are not written out, since a deeply nested one could overflow the stack.
std::string describe(const Json& value) {
  if (value.is_structured()) return std::string("an ") + value.type_name();
  return short_line(value.is_string() ? value.get<std::string>() : json_text(value));
}

Reply read_play(const Json& play, const MoveReader& read_move) {
  if (play.is_null()) return {.kind = kMove};
  if (!play.is_string()) return {.kind = kNoMove, .text = describe(play)};
  try {
    return {.kind = kMove, .move = read_move(play.get_ref<const std::string&>())};
  } catch (const InputError&) {
    return {.kind = kNoMove, .text = short_line(json_text(play))};
  }
}

}  // namespace

Reply parse_reply(std::string_view line, const MoveReader& read_move) {
  // The parser would take a zero byte for the end of the line.
  if (line.find('\0') != std::string_view::npos) return {};
  const Json reply = parse_json_or_null(line);
  if (!reply.is_object()) return {};

  if (const auto error = reply.find("error"); error != reply.end()) {
    const auto memory = reply.find("out_of_memory");
    const bool is_memory = memory != reply.end() && memory->is_boolean() && memory->get<bool>();
    return {.kind = is_memory ? kOutOfMemory : kError, .text = describe(*error)};
  }
  if (const auto play = reply.find("play"); play != reply.end()) return read_play(*play, read_move);
  if (const auto illegal = reply.find("illegal"); illegal != reply.end()) {
    return {.kind = kNoMove, .text = describe(*illegal)};
  }
  const auto protocol = reply.find("protocol");
  if (protocol == reply.end() || !protocol->is_number_unsigned()) return {};
  return {.kind = kReady, .protocol = protocol->get<std::uint64_t>()};
}

}  // namespace playout
