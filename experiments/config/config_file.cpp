#include "experiments/config/config_file.hpp"

#include <algorithm>
#include <filesystem>
#include <map>

#include <fmt/core.h>
#include <toml++/toml.h>

#include "base/config_text.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "experiments/config/settings.hpp"
#include "experiments/config/typed_list.hpp"

namespace playout {
namespace {

/// A parsed TOML text that knows the line of each of its parts.
class Document {
 public:
  Document(std::string_view text, std::string source, std::string folder)
      : source_(std::move(source)), folder_(std::move(folder)) {
    check_nesting(text, source_);
    for (std::size_t start = 0; start <= text.size(); start += lines_.back().size() + 1) {
      lines_.emplace_back(text.substr(start, text.find('\n', start) - start));
    }
    try {
      root_ = toml::parse(text);
    } catch (const toml::parse_error& error) {
      throw PlacedError(place(error.source()), explain(error));
    }
  }

  const toml::table& root() const { return root_; }

  std::string place(const toml::source_region& region) const {
    return fmt::format("{}:{}", source_, region.begin.line);
  }

  Entry entry(std::string_view key, const toml::node& node) const {
    Entry entry{canonical_key(key), {}, node.is_array(), place(node.source()), folder_};
    if (node.is_table()) {
      entry.bracketed = entry.is_table = true;
      entry.values = assignments_in(*node.as_table());
    } else if (node.is_array() && std::ranges::any_of(*node.as_array(), &toml::node::is_array)) {
      for (const toml::node& list : *node.as_array()) entry.lists.push_back(texts_of(key, list));
    } else {
      entry.values = texts_of(key, node);
    }
    return entry;
  }

 private:
  std::vector<std::string> texts_of(std::string_view key, const toml::node& node) const {
    if (!node.is_array()) return {text_of(key, node)};
    return list_of(*node.as_array(), [&](const toml::node& item) { return text_of(key, item); });
  }

  /// Rewrites each `a = [1, 2]` as `a=1,2`, the form that a flag takes, in the order of the file.
  std::vector<std::string> assignments_in(const toml::table& table) const {
    std::map<toml::source_position, std::string> by_position;
    for (const auto& [key, node] : table) {
      const std::vector<std::string> texts = texts_of(key.str(), node);
      if (join(texts, "").find(',') != std::string::npos && node.is_array()) {
        throw PlacedError(place(node.source()), "no value of " + quote(key) + " may hold a comma");
      }
      by_position[node.source().begin] = fmt::format("{}={}", key.str(), join(texts, ","));
    }
    return list_of(by_position, [](const auto& placed) { return placed.second; });
  }

  std::string_view line(const toml::source_region& region) const {
    return lines_[std::clamp<std::size_t>(region.begin.line, 1, lines_.size()) - 1];
  }

  /// A float as it was typed, since its value may hide a rounding or a thousands separator.
  std::string typed_float(const toml::source_region& region) const {
    std::string_view rest = line(region);
    // toml++ counts columns in code points.
    for (std::size_t column = 1; column < region.begin.column && !rest.empty();) {
      rest.remove_prefix(1);
      if (!rest.empty() && (rest.front() & 0xC0) != 0x80) ++column;
    }
    return std::string(rest.substr(0, rest.find_first_of(" \t,]}#")));
  }

  std::string text_of(std::string_view key, const toml::node& node) const {
    if (const auto* text = node.as_string()) return text->get();
    if (const auto* integer = node.as_integer()) return std::to_string(integer->get());
    if (const auto* truth = node.as_boolean()) return truth->get() ? "true" : "false";
    if (node.is_floating_point()) return typed_float(node.source());
    std::string cause = quote(key) + " must be a number, a text, true or false, or a list of them";
    if (node.is_table()) cause += ", not a table; a study starts with the line [[study]]";
    throw PlacedError(place(node.source()), cause);
  }

  std::string explain(const toml::parse_error& error) const {
    const std::string_view typed = trim(line(error.source()));
    std::string cause = fmt::format("{} is not valid TOML ({})", quote(typed), error.description());
    if (typed.find("“") != std::string_view::npos || typed.find("‘") != std::string_view::npos) {
      return cause + "; use straight quotes";
    }
    if (typed.find('\\') != std::string_view::npos) {
      return cause + "; put a text with backslashes in 'single quotes'";
    }
    if (lower_case(typed).starts_with("[study]")) {
      return cause + "; start each of several studies with [[study]]";
    }
    for (const char* truth : {"True", "TRUE", "False", "FALSE"}) {
      if (typed.ends_with(truth)) return cause + "; write true and false in lower case";
    }
    if (typed.find_first_of("\"'") == std::string_view::npos && !typed.starts_with('[')) {
      return cause + R"(; write words in quotes, and counts like 1_000_000, 1e6 or "1M")";
    }
    return cause;
  }

  std::string source_;
  std::string folder_;
  std::vector<std::string> lines_;
  toml::table root_;
};

/// TOML itself refuses a repeated key, but not if the two differ in letter case.
void add_once(std::vector<Entry>& entries, Entry entry) {
  const auto earlier = std::ranges::find(entries, entry.key, &Entry::key);
  if (earlier != entries.end()) {
    throw PlacedError(entry.place,
                      fmt::format("{} is also set at {}", quote(entry.key), earlier->place));
  }
  entries.push_back(std::move(entry));
}

void check_format(const Document& document) {
  const toml::node* format = document.root().get("format");
  if (format == nullptr) return;
  const std::int64_t number = format->value_exact<std::int64_t>().value_or(0);
  if (number >= 1 && number <= kConfigFormat) return;
  throw PlacedError(document.place(format->source()),
                    fmt::format("this playout reads configs up to format {}; {}", kConfigFormat,
                                number > 0 ? "upgrade it" : "the format must be a whole number"));
}

/// The tables under [[study]] or a lone [study], in the order of the file, whatever their case.
std::vector<const toml::table*> study_tables(const Document& document) {
  std::vector<const toml::table*> tables;
  for (const auto& [key, node] : document.root()) {
    if (canonical_key(key.str()) != "study") continue;
    if (node.is_table()) {
      tables.push_back(node.as_table());
    } else if (node.is_array_of_tables()) {
      for (const toml::node& item : *node.as_array()) tables.push_back(item.as_table());
    } else {
      throw PlacedError(document.place(node.source()), "a study starts with the line [[study]]");
    }
  }
  std::ranges::sort(tables, {}, [](const toml::table* table) {
    return std::pair(table->source().begin.line, table->source().begin.column);
  });
  return tables;
}

/// A run.toml spells out every default. Only the keys in its list `given` came from the user.
void mark_as_recorded(std::vector<Entry>& entries) {
  std::vector<std::string> given;
  if (const auto list = std::ranges::find(entries, kGivenKey, &Entry::key); list != entries.end()) {
    given = list->values;
    entries.erase(list);
  }
  for (Entry& entry : entries) {
    entry.values = list_of(entry.values, unescape_bytes);
    if (std::ranges::count(given, entry.key) == 0) entry.origin = Origin::kRecord;
  }
}

}  // namespace

Request read_config(const std::string& path) {
  const Document document(read_config_text(path, "a config"), path,
                          std::filesystem::path(path).parent_path());
  check_format(document);

  Request request;
  bool is_record = false;
  for (const auto& [typed, node] : document.root()) {
    const std::string key = canonical_key(typed.str());
    const bool names_a_build = key == "version" || key == "commit";
    is_record = is_record || names_a_build;
    if (key == "study" || typed == "format" || names_a_build) continue;
    add_once(request.defaults, document.entry(typed.str(), node));
    request.defaults.back().origin = Origin::kTopLevel;
  }
  for (const toml::table* table : study_tables(document)) {
    StudyRequest& study =
        request.studies.emplace_back(StudyRequest{document.place(table->source())});
    for (const auto& [key, node] : *table) add_once(study.entries, document.entry(key.str(), node));
    if (is_record) mark_as_recorded(study.entries);
  }
  if (request.studies.empty()) {
    throw PlacedError(path, "holds no study; each starts with the line [[study]]");
  }
  return request;
}

Entry parse_override(std::string_view assignment) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string_view::npos) {
    throw PlacedError("--set", quote(assignment) + " has no value; write --set games=1e6");
  }
  const std::string_view key = trim(assignment.substr(0, equals));
  const std::string_view value = trim(assignment.substr(equals + 1));

  Entry entry{.values = {std::string(value)}};
  const auto items = items_in_brackets(value);
  const std::size_t first_quote = value.find_first_of("\"'");
  const bool is_table = value.starts_with('{') && value.ends_with('}');
  const bool is_nested = items && trim(value.substr(1)).starts_with('[');
  if (is_table || is_nested || first_quote == 0 ||
      (items && first_quote != std::string_view::npos)) {
    const Document document("value = " + std::string(value), "--set", "");
    entry = document.entry(key, *document.root().get("value"));
  } else if (items) {
    entry = {.values = *items, .bracketed = true};
  }
  entry.key = canonical_key(key);
  entry.place = "--set";
  return entry;
}

}  // namespace playout
