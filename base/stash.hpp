#pragma once

#include <map>
#include <memory>
#include <typeindex>

namespace playout {

/// Holds at most one object of each type. A study can keep a cache here without the owner
/// knowing the cache's type.
class Stash {
 public:
  /// Creates the object on first use.
  template <class Type>
  Type& get() {
    std::shared_ptr<void>& object = objects_[typeid(Type)];
    if (!object) object = std::make_shared<Type>();
    return *static_cast<Type*>(object.get());
  }

 private:
  std::map<std::type_index, std::shared_ptr<void>> objects_;
};

}  // namespace playout
