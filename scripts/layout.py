"""Fails on any include that goes against the table of folders in docs/architecture.md.

That table is the one statement of the layout. A folder may include itself, the folders in its row,
and whatever those may. A folder whose row says that it "knows no game" may not reach a game's
folder in any of those ways. A file belongs to the deepest folder of the table that holds it.
"""

import os
import re
import sys
from pathlib import Path
from typing import Iterator

ROW = re.compile(r"^\| `(\S+/)` \|(.*)\|(.*)\|$", re.M)
GAME = re.compile(r"sevens|dimension|science|^sim/include/|^solvers/")
INCLUDE = re.compile(r'^\s*#\s*(?:include|define HWY_TARGET_INCLUDE)\s*["<]([^">]+)[">]')
SOURCE_ENDINGS = (".cpp", ".hpp", ".cu", ".h")

Layout = dict[str, set[str]]


def read_layout(root: Path) -> Layout:
    """What each folder may include. A row names only folders above it, so there is no cycle."""
    layout: Layout = {}
    for folder, holds, uses in ROW.findall((root / "docs/architecture.md").read_text()):
        allowed = {folder}
        for name in re.findall(r"`(\S+/)`", uses):
            # The table names the folders of experiments/ without that prefix.
            used = next((known for known in (name, "experiments/" + name) if known in layout), None)
            if used is None:
                sys.exit(f"docs/architecture.md: {folder} uses {name}, which is not above it")
            allowed |= layout[used]
        games = sorted(filter(GAME.search, allowed))
        if "knows no game" in holds and games:
            sys.exit(f"docs/architecture.md: {folder} must know no game, but reaches {games[0]}")
        layout[folder] = allowed
    return layout


def folder_of(path: str, layout: Layout) -> str:
    return max((folder for folder in layout if path.startswith(folder)), key=len, default="")


def faults_in(root: Path, file: Path, layout: Layout) -> Iterator[str]:
    name = str(file.relative_to(root))
    own = folder_of(name, layout)
    if own == "experiments/" and file.parent != root / own:
        yield f"{name}: its folder has no row in docs/architecture.md"
        return
    for number, line in enumerate(file.read_text().splitlines(), 1):
        if not (found := INCLUDE.match(line)):
            continue
        # Where the compiler would look.
        places = [base / found[1] for base in (file.parent, root, root / "library/include")]
        target = next((place for place in places if place.exists()), places[1])
        included = os.path.relpath(target, root)
        used = folder_of(included, layout)
        if (used or target.exists()) and used not in layout[own]:
            yield f"{name}:{number}: {own} may not include {included}; see docs/architecture.md"


def main(root: Path) -> int:
    layout = read_layout(root)
    files = {file for folder in layout for file in (root / folder).rglob("*")}
    sources = sorted(file for file in files if file.suffix in SOURCE_ENDINGS)
    faults = [fault for file in sources for fault in faults_in(root, file, layout)]
    print(*faults, f"layout: {len(sources)} files, {len(faults)} faults", sep="\n")
    return 1 if faults or not sources else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1] if sys.argv[1:] else Path(__file__).parents[1]).resolve()))
