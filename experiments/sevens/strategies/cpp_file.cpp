// A position strategy in a shared library with a PLAYOUT_STRATEGY, loaded into this process.
#include <map>

#include <fmt/core.h>

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "experiments/plugins/compiler.hpp"
#include "experiments/plugins/source_files.hpp"
#include "experiments/sevens/strategies/sources.hpp"

namespace playout {

/// The public headers that a strategy needs, which the build compiles in.
// NOLINTNEXTLINE(misc-use-internal-linkage)
EmbeddedFiles strategy_headers();

namespace {

/// Its library stays loaded while any copy lives.
using Module = std::shared_ptr<const boundary::Module>;

/// What a module reports during one call.
struct ModuleReply {
  ParameterList parameters;
  std::string error;

  boundary::Report report() {
    return {this,
            [](void* host, const char* name, double default_value) {
              ParameterList& list = static_cast<ModuleReply*>(host)->parameters;
              if (contains(list, name, &Parameter::name)) return;
              list.push_back({.name = name, .default_value = fmt::format("{}", default_value)});
            },
            [](void* host, const char* message) {
              static_cast<ModuleReply*>(host)->error = quote(message);
            }};
  }
};

Module load_module(const std::string& file, const StrategyMaker& maker) {
  const std::string library = file_kind_of(file) == FileKind::kLibrary
                                  ? file
                                  : compiled(file, strategy_headers(), maker.log,
                                             maker.options.cancellation, maker.observations);
  const std::shared_ptr<void> entry = load_symbol(library, "playout_strategy", file);
  if (!entry) {
    throw InputError(quote(file) +
                     " holds no strategy; end its source with PLAYOUT_STRATEGY(Type)");
  }
  Module module(entry, reinterpret_cast<const boundary::Module* (*)()>(entry.get())());
  if (module->version == boundary::kVersion) return module;
  throw InputError(fmt::format(
      "{} was built for version {} of the strategy interface, and this playout has {}; build it "
      "again with this playout's headers",
      quote(file), module->version, boundary::kVersion));
}

/// One object of a module's strategy, made with the parameters of a name.
struct Instance {
  Instance(const StrategyName& name, StrategyMaker& maker) {
    Module& loaded = maker.run_cache->get<std::map<std::string, Module>>()[name.base];
    if (!loaded) loaded = load_module(name.base, maker);
    module = loaded;
    std::vector<const char*> keys;
    std::vector<double> values;
    for (const auto& [key, text] : name.parameters) {
      // A value that is not a number is refused later, once the parameters are known.
      const std::optional<double> number = read_number(text);
      if (!number) continue;
      keys.push_back(key.c_str());
      values.push_back(*number);
    }
    ModuleReply reply;
    const boundary::Report report = reply.report();
    void* const made = module->create(keys.size(), keys.data(), values.data(), &report);
    if (made == nullptr)
      throw InputError(printable(name.label) + " can't be made: it threw " + reply.error);
    strategy.reset(made, module->destroy);
    parameters = reply.parameters;
  }

  /// First, so that it outlives the strategy.
  Module module;
  std::shared_ptr<void> strategy;
  ParameterList parameters;
};

class CppFile : public SevensSource {
 public:
  Description describe(const StrategyName& name, StrategyMaker& maker) const override {
    return {Instance(name, maker).parameters};
  }

  Recipe prepare(const StrategyName& name, const ParameterValues& /*values*/,
                 StrategyMaker& maker) const override {
    const auto fail = [label = name.label, replay = maker.options.replay](const std::string& reason,
                                                                          int seat) {
      throw BotFault({FaultKind::kError, reason}, label, seat, replay);
    };
    const auto choose = [own = Instance(name, maker), fail,
                         cancellation = maker.options.cancellation](const sevens::Positions& all) {
      cancellation.throw_if_requested();
      ModuleReply reply;
      const boundary::Report report = reply.report();
      if (!own.module->choose(own.strategy.get(), &all, &report))
        fail("threw " + reply.error, all.seat);
    };
    return recipe_for(sevens::chosen_in_batches({.choose = choose, .refuse = fail}));
  }

  bool runs_here() const override { return true; }
};

}  // namespace

StrategyName cpp_strategy(const std::string& path, const ParseContext& context) {
  const bool is_library = file_kind_of(path) == FileKind::kLibrary;
  return {.source = std::make_shared<CppFile>(),
          .base = path,
          .contents = contents_of(is_library ? std::set{path} : cpp_files_of(path), context)};
}

}  // namespace playout
