"""Runs clang-tidy on the files named, several at a time in one translation unit.

Nearly all of clang-tidy's time goes into system headers, so files that are compiled alike are
joined, and those headers are read once for all of them. A batch with any finding is checked again
file by file, and only that verdict counts, so joining can never raise a false alarm.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

BUILD = Path("build-lint").resolve()
TIDY = ["clang-tidy-19", "--quiet", "--config-file=.clang-tidy"]
FILES_IN_BATCH = 24
# Matches the name that an unindented line defines.
DEFINED = re.compile(
    r"^(?:(?:struct|class|enum class|enum) (\w+)|using (\w+) ="
    r"|(?!using |namespace )[\w\[][^\n(={]*?[ &*](\w+)(?:\(| = |\{|;))",
    re.M,
)
IMPORTED = re.compile(r"^using [\w:]+::(\w+);", re.M)
# A macro may change what follows it, and two entry points would clash.
STANDS_ALONE = re.compile(r"^#define|^using namespace (?!std::)|\b(main|check_input)\(", re.M)
LOCAL_CODE = re.compile(r"^namespace \{$.*?^\}  // namespace$", re.M | re.S)
COMMENT_OR_STRING = r'//.*|"(?:\\.|[^"\\\n])*"'
UNQUALIFIED_NAME = r"(?<![.:\w])(?<!->)\w+"


@dataclass
class Batch:
    """Files that can safely be joined, because none uses another's local names."""

    flags: list[str] | None
    texts: dict[Path, str] = field(default_factory=dict)
    local_names: set[str] = field(default_factory=set)


def compile_flags() -> dict[Path, list[str]]:
    flags = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        flags[Path(entry["file"])] = words[1:words.index("-o")]
    return flags


def numbered(text: str, names: set[str], number: int) -> str:
    """The text with the number appended to each of the names."""
    return re.sub(
        f"{COMMENT_OR_STRING}|{UNQUALIFIED_NAME}",
        lambda found: f"{found[0]}{number}" if found[0] in names else found[0],
        text,
    )


def make_batches(files: list[Path]) -> list[Batch]:
    flags_of = compile_flags()
    batches: list[Batch] = []
    for file in files:
        text = file.read_text()
        flags = None if STANDS_ALONE.search(text) else flags_of.get(file.resolve())
        local_code = "".join(LOCAL_CODE.findall(text))
        defined = {"".join(groups) for groups in DEFINED.findall(local_code)}
        used = set(re.findall(UNQUALIFIED_NAME, re.sub(COMMENT_OR_STRING, "", text)))
        # In a batch, a file sees the local names of the files before it. If it defines the same
        # name, its own is renamed.
        fitting = (
            batch
            for batch in batches
            if flags and batch.flags == flags
            if len(batch.texts) < FILES_IN_BATCH and not batch.local_names & (used - defined)
        )
        batch = next(fitting, None)
        if batch is None:
            batches.append(batch := Batch(flags))
        batch.texts[file] = numbered(text, defined & batch.local_names, len(batch.texts))
        batch.local_names |= defined | set(IMPORTED.findall(local_code))
    return sorted(batches, key=lambda batch: -len(batch.texts))


def passes_together(number: int, batch: Batch) -> bool:
    if batch.flags is None or len(batch.texts) == 1:
        return False
    joined = BUILD / f"tidy_batch_{number}.cpp"
    includes: set[str] = set()
    with joined.open("w") as out:
        for text in batch.texts.values():
            lines = text.splitlines(keepends=True)
            out.writelines(line for line in lines if line not in includes)
            includes |= {line for line in lines if line.startswith("#include")}
    return subprocess.run([*TIDY, joined, "--", *batch.flags], capture_output=True).returncode == 0


def passes_alone(file: Path) -> bool:
    done = subprocess.run([*TIDY, "-p", BUILD, file], capture_output=True, text=True)
    if done.returncode != 0:
        print(done.stdout + done.stderr, end="", flush=True)
    return done.returncode == 0


def main(files: list[Path]) -> int:
    batches = make_batches(files)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        verdicts = pool.map(passes_together, range(len(batches)), batches)
        rest = [file for batch, ok in zip(batches, verdicts) if not ok for file in batch.texts]
        failures = list(pool.map(passes_alone, rest)).count(False)
    print(f"clang-tidy: {len(files)} files, {len(rest)} checked alone, {failures} with findings")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main([Path(name) for name in sys.argv[1:]]))
