"""Files that earlier releases wrote still open. Those in tests/data/format-1 never change."""

import shutil
from pathlib import Path

import pytest
from background import recalled


@pytest.fixture(autouse=True)
def format_1(playout):
    shutil.copytree(playout.root / "tests/data/format-1", ".", dirs_exist_ok=True)


def test_a_config_and_the_record_of_its_run_give_the_same_tables(playout):
    playout("run", "study.toml", "--out", "from-config")
    playout("run", "run/run.toml", "--out", "from-record")
    assert playout.tables("from-config") == playout.tables("from-record")
    assert playout.table("from-config/hand/scores.csv")[0]["score"] == "26"


def test_a_checkpoint_resumes(playout):
    longer = ["run", "study.toml", "--set", "games=3000"]
    resumed = playout(*longer, "--out", "run", "--resume")
    assert "hand: finished earlier" in resumed.stderr
    assert recalled(resumed.stderr) == 2 * 2 * 150
    playout(*longer, "--out", "unbroken")
    for table in ["summary", "convergence", "games"]:
        name = f"logged/{table}.csv"
        assert Path("run", name).read_bytes() == Path("unbroken", name).read_bytes()


def test_a_policy_plays(playout):
    (policy,) = Path().glob("*.policy")
    (row,) = playout.rows("sevens", "simulate", "--strategy", policy, "--games", 20_000)
    assert float(row["ci_low"]) > 0.4
