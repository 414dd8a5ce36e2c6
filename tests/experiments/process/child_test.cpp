#include "experiments/process/child.hpp"

#include "tests/catch.hpp"

namespace playout {

TEST_CASE("a child gets its input, folder and environment, and all its output is heard") {
  const std::string input(300'000, 'x');
  const std::string word = "it's $HOME `x` \"é\"";
  const std::string script = "cat; printf %s \"$PWD$HOME\" " + shell_word(word) + " >&2; exit 3";
  const Finished run = run_to_end({{"/bin/sh", "-c", script}, "/", {"HOME=mine"}}, {}, input);
  CHECK((run.streams.output == input));
  CHECK(run.streams.errors == "/mine" + word);
  CHECK(run.ending.status == 3);
  CHECK(run_to_end({{"/no/such/program"}}, {}, input).streams.errors ==
        "can't run /no/such/program\n");
}

}  // namespace playout
