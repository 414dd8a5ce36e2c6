#include "experiments/run/plan.hpp"

#include <algorithm>
#include <array>
#include <exception>

#include <fmt/core.h>

#include "base/text.hpp"
#include "experiments/config/grid.hpp"
#include "experiments/config/typed_list.hpp"
#include "experiments/driver/shortage.hpp"

namespace playout {
namespace {

const Entry* find_last(const std::vector<Entry>& entries, std::string_view key) {
  const auto found = std::ranges::find(entries.rbegin(), entries.rend(), key, &Entry::key);
  return found == entries.rend() ? nullptr : &*found;
}

void add_keys(const StudyKind& kind, std::vector<std::string>& keys) {
  for (const Option& option : kind.options) {
    if (!contains(keys, option.name)) keys.push_back(option.name);
  }
}

void check_key(const std::string& place, const std::string& key, const std::string& scope,
               const std::vector<std::string>& known) {
  if (contains(known, key)) return;
  const bool is_flag_only =
      contains(std::array{"out", "csv", "quiet", "force", "resume", "dry_run"}, key);
  throw PlacedError(place, fmt::format("unknown key {}{}; {}", quote(key), scope,
                                       is_flag_only ? "give the flag " + flag_for(key) + " instead"
                                                    : suggest(key, known)));
}

const std::string& single_value(const Entry& entry) {
  if (entry.bracketed) throw PlacedError(entry.place, entry.key + " must be one text, not a list");
  return entry.values.front();
}

const StudyKind& kind_of(const StudyRequest& request, const Catalog& catalog) {
  const std::vector<std::string> names = list_of(catalog.kinds(), &StudyKind::name);
  const Entry* entry = find_last(request.entries, "kind");
  if (entry == nullptr) {
    throw PlacedError(request.place, "the study has no kind; the choices are " + join(names, ", "));
  }
  std::string name = lower_case(trim(single_value(*entry)));
  std::ranges::replace(name, ' ', '.');
  if (const StudyKind* const kind = catalog.find(name)) return *kind;
  throw PlacedError(entry->place, "unknown kind " + quote(name) + "; " + suggest(name, names));
}

/// A name becomes a folder, so it must be one plain name that no other study has in any case.
std::string name_of(const StudyRequest& request, const StudyKind& kind, const Plan& earlier) {
  constexpr std::size_t kLongest = 100;
  const Entry* entry = find_last(request.entries, "name");
  std::string name = entry == nullptr ? kind.verb() : std::string(trim(single_value(*entry)));
  const auto refuse = [&](std::string_view cause) {
    throw PlacedError(entry == nullptr ? request.place : entry->place,
                      fmt::format("the study name {} {}", quote(name), cause));
  };
  if (name.empty() || name.size() > kLongest) refuse("must have 1 to 100 bytes");
  const auto is_unfit = [](unsigned char c) { return c < ' ' || c == '/' || c == '\\'; };
  if (name.starts_with('.') || std::ranges::any_of(name, is_unfit)) {
    refuse("holds a path or a control character; use one plain name, such as \"baselines\"");
  }
  if (lower_case(name).starts_with("run.toml") || lower_case(name).starts_with("report.html")) {
    refuse("is the name of a file that playout writes; choose another");
  }
  for (const Study& other : earlier) {
    if (canonical_key(other.name) == canonical_key(name))
      refuse("is used twice; give each its own");
  }
  return name;
}

void check_overrides(const std::vector<Entry>& overrides, const Plan& plan) {
  const auto names = list_of(plan, [](const Study& study) { return canonical_key(study.name); });
  for (const Entry& entry : overrides) {
    const std::size_t point = entry.key.rfind('.');
    const bool names_study = point != std::string::npos;
    const std::string name = entry.key.substr(0, point);
    if (names_study && !contains(names, name)) {
      throw PlacedError(entry.place, "unknown study " + quote(name) + "; " + suggest(name, names));
    }
    std::vector<std::string> keys;
    for (const Study& study : plan) {
      if (!names_study || canonical_key(study.name) == name) add_keys(*study.kind, keys);
    }
    check_key(entry.place, names_study ? entry.key.substr(point + 1) : entry.key,
              names_study ? " in study " + quote(name) : " in these studies", keys);
  }
}

/// A top-level key that no study of this run takes has no effect. Its value is still refused if no
/// kind of study would accept it.
void check_unused_default(const Entry& entry, const Catalog& catalog) {
  std::exception_ptr refusal;
  for (const StudyKind& kind : catalog.kinds()) {
    const auto option = std::ranges::find(kind.options, entry.key, &Option::name);
    if (option == kind.options.end()) continue;
    try {
      read_setting(*option, entry);
      return;
    } catch (const InputError&) {
      if (!refusal) refusal = std::current_exception();
    }
  }
  std::rethrow_exception(refusal);
}

void check_keys(const Request& request, const Catalog& catalog, const Plan& plan) {
  std::vector<std::string> every_key;
  for (const StudyKind& kind : catalog.kinds()) add_keys(kind, every_key);
  for (const Entry& entry : request.defaults) check_key(entry.place, entry.key, "", every_key);

  for (std::size_t i = 0; i < plan.size(); ++i) {
    std::vector<std::string> keys = {"name", "kind"};
    add_keys(*plan[i].kind, keys);
    for (const Entry& entry : request.studies[i].entries) {
      check_key(entry.place, entry.key, " in study " + quote(plan[i].name), keys);
    }
  }
  check_overrides(request.overrides, plan);
}

bool takes(const Study& study, const Entry& top_level) {
  const auto setting = std::ranges::find(study.settings, top_level.key, &Setting::key);
  return setting != study.settings.end() && setting->origin == Origin::kTopLevel;
}

std::vector<Setting> resolve(const Study& study, const StudyRequest& own, const Request& request,
                             Environment& environment) {
  const auto entry_for = [&](const Option& option) {
    const Entry* entry =
        find_last(request.overrides, canonical_key(study.name) + "." + option.name);
    for (const auto* entries : {&request.overrides, &own.entries, &request.defaults}) {
      if (entry == nullptr) entry = find_last(*entries, option.name);
    }
    return entry;
  };
  // The option `python` is read first, since its interpreter reads the Python files that other
  // options name.
  const auto python = std::ranges::find(study.kind->options, "python", &Option::name);
  const bool names_python = python != study.kind->options.end() && entry_for(*python) != nullptr;
  const ParseContext context = environment.parse_context(
      names_python ? read_setting(*python, *entry_for(*python)).values.front().text : "");

  std::vector<Setting> settings;
  for (const Option& option : study.kind->options) {
    if (const Entry* const entry = entry_for(option)) {
      settings.push_back(read_setting(option, *entry, context));
      append_all(settings, settings_named_by(settings.back()));
    } else if (option.default_value) {
      settings.push_back(default_setting(option, context));
    } else if (option.has(kRequired)) {
      const std::string name = own.place.empty() ? flag_for(option.name) : quote(option.name);
      throw PlacedError(own.place, fmt::format("{} is required: {}", name, option.help));
    }
  }
  if (study.kind->label_values) study.kind->label_values(settings);
  return settings;
}

void prepare_jobs(Study& study, const std::string& place, Environment& environment) try {
  study.grid = grid_points(study.settings);
  for (const Settings& settings : study.grid) {
    environment.cancellation().throw_if_requested();
    study.jobs.push_back(study.kind->prepare(settings, environment));
    if (study.jobs.back().optional_columns == study.jobs.front().optional_columns) continue;
    throw InputError(fmt::format(
        "the points of study {} give different columns, so their rows can't be stacked; "
        "make each a study of its own",
        quote(study.name)));
  }
  for (std::size_t i = 0; i < study.jobs.size(); ++i) {
    if (const std::optional<Product>& product = study.jobs[i].stand_in) {
      environment.products().put(study.name, study.settings, study.grid[i], *product);
    }
  }
} catch (const PlacedError&) {
  throw;
} catch (const InputError& error) {
  throw PlacedError(place, error.what());
}

}  // namespace

std::vector<std::string> Study::tables() const {
  std::vector<std::string> names = kind->tables;
  if (kind->main_table) {
    std::iter_swap(names.begin(), std::ranges::find(names, kind->main_table(grid.front())));
  }
  return names;
}

std::vector<Content> Study::contents() const {
  std::vector<Content> all = kind->contents;
  for (const Setting& setting : settings) {
    if (!setting.option->shapes_results()) continue;
    for (const Value& value : setting.values) append_all(all, value.contents);
  }
  return all;
}

bool Study::reads_a_stream() const {
  return std::ranges::any_of(contents(), [](const Content& content) { return !content.checksum; });
}

std::vector<std::string> Study::given_defaults() const {
  std::vector<std::string> names;
  for (const Setting& setting : settings) {
    if (setting.option->has(kOverrulesInput) && setting.is_given() && setting.is_at_default()) {
      names.push_back(setting.key());
    }
  }
  return names;
}

Plan make_plan(const Request& request, const Catalog& catalog, Environment& environment) {
  Plan plan;
  for (const StudyRequest& study : request.studies) {
    const StudyKind& kind = kind_of(study, catalog);
    plan.push_back({name_of(study, kind, plan), &kind});
  }
  check_keys(request, catalog, plan);

  std::size_t points = 0;
  for (std::size_t i = 0; i < plan.size(); ++i) {
    plan[i].settings = resolve(plan[i], request.studies[i], request, environment);
    points += std::min(grid_size(plan[i].settings), kMostGridPoints + 1);
    if (points > kMostGridPoints) {
      throw PlacedError(request.studies[i].place,
                        fmt::format("study {} takes the run past the limit of {} grid points",
                                    quote(plan[i].name), with_commas(kMostGridPoints)));
    }
  }
  for (const Entry& entry : request.defaults) {
    if (std::ranges::none_of(plan, [&](const Study& study) { return takes(study, entry); })) {
      check_unused_default(entry, catalog);
    }
  }
  for (std::size_t i = 0; i < plan.size(); ++i) {
    prepare_jobs(plan[i], request.studies[i].place, environment);
  }
  return plan;
}

void run_job(const Study& study, std::size_t index, int threads, Driver& driver, Results& results) {
  const Settings& settings = study.grid[index];
  if (settings.has("threads")) threads = settings.integer("threads");
  results.begin_point(index);
  try {
    with_threads(threads > 0 ? threads : usable_cores(),
                 [&] { study.jobs[index].run(driver, results); });
  } catch (const std::bad_alloc&) {
    throw OutOfMemory("study " + quote(study.name));
  }
}

}  // namespace playout
