"""Times a fresh build as `scripts/run` makes it, and then what `scripts/test` adds to it.

    python3 bench/build_time.py [SOURCE_FOLDER]

It prints processor seconds, so run it for two checkouts on one machine to compare them. It builds
in a temporary folder, and takes several minutes.
"""

import resource
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def build(source: str, folder: str, preset: str, target: str) -> str:
    def object_times() -> dict[Path, int]:
        return {path: path.stat().st_mtime_ns for path in Path(folder).rglob("*.o")}

    before, start = object_times(), processor_seconds()
    for command in (["cmake", "-S", source, "-B", folder, "--preset", preset],
                    ["ninja", "-C", folder, target]):
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    compiled = [path for path, time in object_times().items() if before.get(path) != time]
    return (f"{processor_seconds() - start:.0f} s | {len(compiled)} | "
            f"{sum(path in before for path in compiled)}")


def main(source: str = str(ROOT)) -> None:
    print("| Build | Processor time | Objects compiled | Of those, compiled again |")
    print("|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        print(f"| `scripts/run` | {build(source, folder, 'release', 'playout')} |", flush=True)
        print(f"| `scripts/test` after it | {build(source, folder, 'dev', 'all')} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
