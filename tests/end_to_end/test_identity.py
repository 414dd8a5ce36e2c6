"""No two strategies share a row: not through the loader, the compiler's cache or a checkpoint."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from conftest import ROOT
from entries import entry, write

SIMULATE = ["sevens", "simulate", "--games", 300]
# The boundary alone is quick to compile. g++ makes kMine unique, as it does strategy.hpp's table.
MODULE = """
    #include <playout/boundary.hpp>
    using namespace playout::boundary;
    inline void* create(std::size_t, const char* const*, const double*, const Report*) {
      static int strategy;
      return &strategy;
    }
    inline bool choose(const void*, const Positions* all, const Report*) {
      for (std::size_t i = 0; i < all->count; ++i) {
        const std::uint64_t cards = all->playable[all->games[i]];
        all->moves[all->games[i]] = (LAST) ? 63 - __builtin_clzll(cards) : __builtin_ctzll(cards);
      }
      return true;
    }
    inline const Module kMine = {kVersion, create, [](void*) {}, choose};
    extern "C" [[gnu::visibility("default")]] const Module* playout_strategy() { return &kMine; }
    """


def module(top="", path="mine.cpp"):
    return write(path, f"\n    {top}{MODULE}")


def build(source, library, *flags):
    subprocess.run([os.environ.get("CXX", "c++"), "-std=c++20", "-shared", "-fPIC", source,
                    f"-I{ROOT}/sim/include", "-o", library, *flags], check=True)
    return library


def wins(playout, strategies, *words, **options):
    return [row["wins"] for row in
            playout.rows(*SIMULATE, "--strategy", strategies, *words, **options)]


@pytest.fixture
def first_and_last(playout, tmp_path, monkeypatch):
    """What the first and the last playable card win, found without C++. The cache is a new one."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "the cache"))
    entry("py/last.py", 'return pgs["playable_cards"][-1]')
    both = wins(playout, "first,py/last.py")
    assert both[0] != both[1]
    return both


def test_libraries_with_the_same_names_inside_play_apart(playout, first_and_last):
    both = [build(module(), f"{last}.so", f"-DLAST={last}") for last in (0, 1)]
    assert wins(playout, ",".join(both)) == first_and_last


def test_a_library_finds_another_beside_it(playout, first_and_last):
    build(write("lib/helper.cpp", "int last() { return 1; }"), "lib/libhelper.so")
    build(module("int last();"), "lib/mine.so", "-DLAST=last()", "-Llib", "-lhelper",
          "-Wl,-rpath,$ORIGIN")
    assert wins(playout, "lib/mine.so") == first_and_last[1:]
    Path("lib/libhelper.so").unlink()
    assert "libhelper.so" in playout.refusal(*SIMULATE, "--strategy", "lib/mine.so")


def test_a_library_that_is_cut_short_is_refused(playout):
    whole = Path(build(module(), "mine.so", "-DLAST=0")).read_bytes()
    for size in 20, 5000, len(whole) - 1:
        Path("mine.so").write_bytes(whole[:size])
        assert "cut short" in playout.refusal(*SIMULATE, "--strategy", "mine.so")


def test_a_damaged_cache_is_mended(playout, first_and_last):
    module("#define LAST 1")
    assert wins(playout, "mine.cpp") == first_and_last[1:]
    for pattern in "*.so", "*.read", "*.*":
        for file in Path("the cache").rglob(pattern):
            os.truncate(file, file.stat().st_size // 2)
        assert wins(playout, "mine.cpp") == first_and_last[1:]
    for file in list(Path("the cache").rglob("*.*")):
        file.unlink()
    assert wins(playout, "mine.cpp") == first_and_last[1:]


@pytest.mark.parametrize("top, flags", [
    ('#include "link.hpp"', ""), ("#include <pick.hpp>", "-I ."),
    ('#define NAME "pick.hpp"\n#include NAME', ""), ("", "-include pick.hpp")])
def test_any_header_that_the_compiler_read_counts(playout, first_and_last, monkeypatch, top, flags):
    monkeypatch.setenv("CXXFLAGS", flags)
    write("a #1 $/far/real.hpp", '#include "pick.hpp"\n')
    monkeypatch.chdir("a #1 $")
    Path("link.hpp").symlink_to("far/real.hpp")
    module(top)
    write("pick.hpp", "#define LAST 0\n")
    assert wins(playout, "mine.cpp", "--out", "o") == first_and_last[:1]
    resume = [*SIMULATE, "--strategy", "mine.cpp", "--out", "o", "--resume"]
    assert "compiling" not in playout(*resume).stderr

    shutil.copytree(".", "../copy", symlinks=True)
    write("pick.hpp", "#define LAST 1\n")
    assert wins(playout, "mine.cpp") == first_and_last[1:]
    assert "is built from, has changed" in playout.refusal(*resume)
    monkeypatch.chdir("../copy")
    assert wins(playout, "mine.cpp") == first_and_last[:1]


def test_a_run_is_not_resumed_with_other_flags(playout):
    words = [*SIMULATE, "--strategy", module(), "--out", "o", "--resume"]
    playout(*words, env={"CXXFLAGS": "-DLAST=0"})
    for more in [], ["--dry-run"]:
        assert 'other CXXFLAGS, here "-DLAST=1"' in playout.refusal(
            *words, *more, env={"CXXFLAGS": "-DLAST=1"})
    playout(*words, env={"CXXFLAGS": " -DLAST=0 "})


@pytest.mark.parametrize("words", [
    [*SIMULATE, "--strategy", "mine.cpp"], [*SIMULATE, "--opponents", "mine.cpp"],
    ["sevens", "contest", "mine.cpp", "--games", 100], [*SIMULATE, "--strategy", "mine.py"]])
def test_a_run_is_not_resumed_with_other_moves_from_the_same_source(playout, words):
    module('#include <cstdlib>\n#define LAST *std::getenv("PICK") == \'1\'')
    write("mine.py", "import os\ndef rank(card, held): return int(os.environ['PICK']) * card.value")
    words = [*words, "--out", "o", "--resume"]
    playout(*words, env={"PICK": "0"})
    assert "makes other moves" in playout.refusal(*words, env={"PICK": "1"})
    playout(*words, env={"PICK": "0"})


def test_asking_a_strategy_changes_nothing_that_it_then_plays(playout, first_and_last):
    """The run asks it at most 13 times in each of 300 games, and the check asks more often."""
    module("static int calls;\n#define LAST ++calls > 13 * 300")
    assert wins(playout, "mine.cpp", "--threads", 1, "--out", "o") == first_and_last[:1]


def test_a_contest_plays_a_corrected_cpp_entry_again(playout, first_and_last):
    module('#include "pick.hpp"')
    for last, expected in enumerate(first_and_last):
        write("pick.hpp", f"#define LAST {last}\n")
        (row,) = playout.rows("sevens", "contest", "mine.cpp", "--games", 300, "--out", "o",
                              "--resume")
        assert row["wins"] == expected
