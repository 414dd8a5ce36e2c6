// Makes the program signal itself just before a chosen change to its files, so that no test has to
// catch it there. SIGNAL_AT holds the signal's number, and then pairs of a count and the end of an
// event, such as "9 3 head 1 .csv". An event is a call's name and any path: "rename out/run.toml".
// Every event ends in "*".
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <sstream>
#include <string>
#include <vector>

#include <dlfcn.h>
#include <unistd.h>

namespace {

class Trigger {
 public:
  Trigger() {
    std::istringstream words(std::getenv("SIGNAL_AT"));
    words >> signal_;
    for (Countdown next; words >> next.left >> next.ending;) countdowns_.push_back(next);
  }

  void before(const std::string& event) {
    const std::scoped_lock lock(mutex_);
    for (auto& [left, ending] : countdowns_) {
      if ((ending == "*" || event.ends_with(ending)) && --left == 0) std::raise(signal_);
    }
  }

 private:
  struct Countdown {
    int left = 0;
    std::string ending;
  };

  std::mutex mutex_;
  int signal_ = 0;
  std::vector<Countdown> countdowns_;
};

Trigger trigger;

template <class Function>
Function* real(const char* name, const char* path = "") {
  trigger.before(*path == '\0' ? name : name + (" " + std::string(path)));
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved
extern "C" {
int rename(const char* from, const char* to) {
  return real<decltype(rename)>("rename", to)(from, to);
}
int remove(const char* path) { return real<decltype(remove)>("remove", path)(path); }
int truncate(const char* path, off_t size) {
  return real<decltype(truncate)>("truncate", path)(path, size);
}
ssize_t pwrite(int file, const void* bytes, size_t size, off_t at) {
  return real<decltype(pwrite)>("pwrite")(file, bytes, size, at);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
