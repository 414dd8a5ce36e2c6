#include "experiments/sevens/strategies/module.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include "base/input_error.hpp"
#include "base/lists.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "experiments/sevens/bots/fault.hpp"

namespace playout {
namespace {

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

}  // namespace

StrategyModule::StrategyModule(const std::string& library, const std::string& file) {
  void* const handle = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle == nullptr)
    throw InputError(quote(file) + " can't be loaded: " + printable(dlerror()));
  library_.reset(handle, dlclose);
  void* const entry = dlsym(handle, "playout_strategy");
  if (entry == nullptr) {
    throw InputError(quote(file) +
                     " holds no strategy; end its source with PLAYOUT_STRATEGY(Type)");
  }
  module_ = reinterpret_cast<const boundary::Module* (*)()>(entry)();
  if (module_->version != boundary::kVersion) {
    throw InputError(fmt::format(
        "{} was built for version {} of the strategy interface, and this playout has {}; build it "
        "again with this playout's headers",
        quote(file), module_->version, boundary::kVersion));
  }
}

StrategyModule::Instance StrategyModule::create(const StrategyName& name) const {
  std::vector<const char*> keys;
  std::vector<double> values;
  for (const auto& [key, text] : name.parameters) {
    // Other text is refused once it is known whether there is such a parameter.
    const std::optional<double> number = read_number(text);
    if (!number) continue;
    keys.push_back(key.c_str());
    values.push_back(*number);
  }
  ModuleReply reply;
  const boundary::Report report = reply.report();
  void* const strategy = module_->create(keys.size(), keys.data(), values.data(), &report);
  if (strategy == nullptr) {
    throw InputError(printable(name.label) + " can't be made: it threw " + reply.error);
  }
  return {{strategy, [library = library_, module = module_](void* own) { module->destroy(own); }},
          reply.parameters};
}

ParameterList StrategyModule::parameters(const StrategyName& name) const {
  return create(name).parameters;
}

sevens::Chooser StrategyModule::chooser(const StrategyName& name, const BotOptions& options) const {
  const auto fail = [label = name.label, flags = options.flags](const std::string& reason,
                                                                int seat) {
    throw BotFault({FaultKind::kError, reason}, label, seat, flags);
  };
  const auto choose = [strategy = create(name).strategy, module = module_, fail,
                       cancellation = options.cancellation](const sevens::Positions& positions) {
    cancellation.throw_if_requested();
    ModuleReply reply;
    const boundary::Report report = reply.report();
    if (module->choose(strategy.get(), &positions, &report)) return;
    fail("threw " + reply.error, positions.seat);
  };
  return {.choose = choose, .refuse = fail};
}

}  // namespace playout
