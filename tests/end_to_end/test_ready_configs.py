"""Every config in configs/ runs, cut down to a small size."""

import tomllib

import pytest
from conftest import ROOT

# What makes each kind of study small. A kind that is missing here runs as its config has it.
SMALL = {
    "dimension.sweep": ["cards=2"],
    "permutations.benchmark": ["multiset=AABBC"],
    "sevens.contest": ["games=20"],
    "sevens.exact": ["games=2"],
    "sevens.simulate": ["games=24", "min_games=1"],
    "sevens.tournament": ["games=24"],
    "sevens.train": ["games=2000", "rounds=2"],
    "sevens.tune": ["games=2000", "generations=1"],
}


@pytest.mark.parametrize("config", sorted(ROOT.glob("configs/*.toml")), ids=lambda path: path.stem)
def test_config_runs_and_fills_its_tables(playout, tmp_path, config):
    studies = tomllib.loads(config.read_text())["study"]
    sizes = [f"--set={study['name']}.{size}"
             for study in studies for size in SMALL.get(study["kind"], [])]
    playout("run", config, "--dry-run")
    playout("run", config, *sizes, "--out", "small")
    for study in studies:
        tables = list((tmp_path / "small" / study["name"]).glob("*.csv"))
        assert tables
        # A list of deals that must meet a condition may be empty at this size.
        assert study.get("list") or any(playout.table(table) for table in tables)
