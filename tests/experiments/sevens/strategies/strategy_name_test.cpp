#include "experiments/plugins/strategy_name.hpp"

#include "experiments/compare/strategy_options.hpp"
#include "experiments/sevens/strategies/python_file.hpp"
#include "experiments/sevens/strategies/sources.hpp"
#include "tests/experiments/in_memory.hpp"

namespace playout {
namespace {

TEST_CASE("a name is parsed into its kind, label, parameters and contents") {
  const ScratchFolder folder;
  const ParseContext context{.folder = folder.path(),
                             .checksum_of = [](const std::string& path) { return path.size(); }};

  const StrategyName search = sevens_names().parse(" Search:SAMPLES=1k", context);
  CHECK(search.base == "search");
  CHECK(search.label == "search:samples=1000");
  CHECK(search.parameters.at("samples") == "1000");
  CHECK(search.contents == sevens_names().parse("learned", context).contents);

  const std::string file = folder.write("bob/bot.py", "");
  const std::string helper = folder.write("bob/lib/helper.py", "");
  const StrategyName entry = sevens_names().parse("bob/../bob/bot.py:play", context);
  CHECK(entry.as<PythonFile>()->function() == "play");
  CHECK(entry.canonical() == file + ":play");
  CHECK(entry.label == "bot.py:play");
  CHECK(entry.contents == std::vector<Content>{{file, file.size()}, {helper, helper.size(), true}});
}

TEST_CASE("parameters and a label follow any file's name, and its canonical spelling keeps them") {
  const ScratchFolder folder;
  const std::string file = folder.write("a:b/mine.py", "");
  const StrategyName name =
      sevens_names().parse("a:b/mine.py:play:z=1:as=me:a=-2", {folder.path()});
  CHECK(name.label == "me");
  CHECK(name.canonical() == file + ":play:a=-2:z=1:as=me");
  CHECK(sevens_names().parse(name.canonical(), {}).canonical() == name.canonical());
  CHECK(sevens_names().parse(file + ":z=1", {}).label == "mine.py:z=1");
  CHECK_THROWS_WITH(sevens_names().parse(file + ":z=1:z=2", {}), "\"z\" is given twice");
}

TEST_CASE("a parsed name no longer depends on the disk") {
  const ScratchFolder folder;
  const std::string file = folder.write("mine.policy", to_string(sevens::Policy()));
  const StrategyName name = sevens_names().parse(file, {});
  std::filesystem::remove(file);
  CHECK(StrategyMaker().make(name).kind() == sevens::Strategy::Kind::kRanking);
}

TEST_CASE("a command is never split, and keeps the folder in which it was named") {
  CHECK(strategy_list_type(sevens_names()).split("lanes, first,exec:a,b", {}) ==
        Texts{"lanes", "first", "exec:a,b"});
  const StrategyName name = sevens_names().parse("exec:./bot && true", {"/it's && here"});
  CHECK(sevens_names().parse(name.canonical(), {"/elsewhere"}).canonical() == name.canonical());
  CHECK(name.label == "exec:./bot && true");
}

TEST_CASE("a label has as much of a path as tells it from the others") {
  std::vector<StrategyName> names;
  for (const char* canonical : {"/a/x/bot.py", "/a/y/bot.py", "/a/z/human_turn.py", "/b.py:f",
                                "lanes", "/a/lanes", "/a/y/bot.py"}) {
    names.push_back({std::make_shared<PythonFile>(canonical, ""), canonical});
  }
  std::vector<StrategyName*> all(names.size());
  std::ranges::transform(names, all.begin(), [](StrategyName& name) { return &name; });
  label_apart(all);
  Texts labels(names.size());
  std::ranges::transform(names, labels.begin(), &StrategyName::label);
  CHECK(labels ==
        Texts{"x/bot.py", "y/bot.py", "z/human_turn.py", "b.py:f", "lanes", "a/lanes", "y/bot.py"});
}

TEST_CASE(
    "nothing on the disk changes what built-in names mean, and only a strategy joins a list's "
    "parts") {
  const ScratchFolder folder;
  const ParseContext context{folder.path()};
  for (const char* name : {"lanes+first+random", "lanes,first", "lanes", "search:samples=1"}) {
    folder.write(std::string(name) + "/human_turn.py", "");
  }
  for (const char* name : {"ann.py", "c,d.py", "ann.py,first/table.csv", "ann.py+first/table.csv"})
    folder.write(name, "");

  const auto opponents = [&](const char* text) {
    return opponents_type(sevens_names()).parse(text, context).text;
  };
  CHECK(opponents("lanes+first+random") == "lanes+first+random");
  CHECK(opponents("search:samples=1") == "search:samples=1");
  CHECK(opponents_type(sevens_names()).parse("./lanes+first+random", context).contents.size() == 1);
  CHECK(opponents_type(sevens_names()).parse("ann.py+first", context).label == "ann.py+first");
  CHECK(strategy_list_type(sevens_names()).split("lanes,first", context) ==
        Texts{"lanes", "first"});
  CHECK(strategy_list_type(sevens_names()).split("ann.py,first", context) ==
        Texts{"ann.py", "first"});
  CHECK(strategy_list_type(sevens_names()).split("c,d.py,first", context) ==
        Texts{"c,d.py", "first"});
}

}  // namespace
}  // namespace playout
