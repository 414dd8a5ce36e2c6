"""Real mpirun, kept to this machine, gives the bytes of a single process."""

import os
import re
import shlex
import shutil
import signal
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest
from background import EAGER, children, preloading, recalled, running, wait_for_saves

THIS_MACHINE = {
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_rmaps_base_oversubscribe": "1",
    "PRTE_MCA_rmaps_default_mapping_policy": ":oversubscribe",
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "self,vader",
    "OMPI_MCA_oob_tcp_if_include": "lo",
    # Open MPI does not free all that it allocates.
    "ASAN_OPTIONS": "detect_leaks=0",
    # Or mpirun sleeps for seconds before it ends a failed job.
    "OMPI_MCA_odls_base_sigkill_timeout": "0",
    **EAGER,
}
SIMULATE = ["sevens", "simulate", "--strategy", "lanes,first"]
LONG = [*SIMULATE, "--games", "3e6"]


@pytest.fixture(autouse=True)
def needs_mpi(playout):
    if not shutil.which("mpirun") or "MPI: yes" not in playout("--version").stdout:
        assert not os.environ.get("CI"), "CI must test MPI"
        pytest.skip("playout was built without MPI, or mpirun is missing")


def on_ranks(playout, ranks, *words, env=()):
    return ["mpirun", "-n", ranks, "--bind-to", "none", "env", *env, playout.program, *words]


def finish(*command, status=0):
    with running(*command, env=THIS_MACHINE) as run:
        output, messages = run.communicate(timeout=300)
    assert run.returncode == status, messages
    return subprocess.CompletedProcess(command, status, output, messages)


def compare_with_one_process(playout, words, rank_counts):
    alone = playout(*words, "--out", "alone")
    env = [f"{name}={value}" for name, value in preloading(playout, "await_ranks").items()]
    for ranks in rank_counts:
        spread = finish(*on_ranks(playout, ranks, *words, "--out", f"on{ranks}", env=env))
        assert playout.tables(f"on{ranks}") == playout.tables("alone")
        assert spread.stdout == re.sub(r"(?<=in )alone\b", f"on{ranks}", alone.stdout)
        assert "The other ranks did" in spread.stderr
        assert "warning" not in spread.stderr


def test_a_simulation(playout):
    compare_with_one_process(playout, [*SIMULATE, "--games", 200_000], [2, 3])


def test_a_precision_stop_and_a_streamed_table(playout):
    words = [*SIMULATE, "--precision", 0.003, "--log-games"]
    compare_with_one_process(playout, words, [2, 3])


@pytest.mark.parametrize("game", ["pig.cpp", "pig.py"])
def test_a_users_game(playout, game):
    words = ["game", "simulate", playout.root / "examples/games" / game, "--rule", "goal=10,20",
             "--strategy", "hold,mcts:iterations=3", "--games", 300]
    compare_with_one_process(playout, words, [2])


@pytest.mark.slow
def test_own_strategies_and_what_earlier_studies_found(playout, strategies):
    Path("study.toml").write_text("""
        [[study]]
        kind = "sevens.train"
        games = 20_000
        rounds = 2
        [[study]]
        kind = "sevens.tune"
        strategy = "farthest.cpp"
        vary = {reach = "-1..1"}
        games = 100_000
        generations = 2
        [[study]]
        kind = "sevens.simulate"
        strategy = ["study:train", "study:tune", "lanes_rank.py", "lanes_batch.py"]
        by = "pips"
        games = 100_000
        """)
    compare_with_one_process(playout, ["run", "study.toml"], [2])


@pytest.mark.slow
def test_a_contest_with_retirement(playout, strategies):
    words = ["sevens", "contest", "first_entry.py", "lanes_batch.py", "learned", "--retire",
             "--seed", 2]
    compare_with_one_process(playout, words, [2])


@pytest.mark.slow
def test_a_sweep(playout):
    words = ["dimension", "sweep", "--cards", 6, "--without", "adjacent"]
    compare_with_one_process(playout, words, [2, 3])


@pytest.mark.slow
def test_a_list_of_deals(playout):
    words = ["dimension", "sweep", "--cards", 5, "--list", "--max-score", 7]
    compare_with_one_process(playout, words, [2])


@pytest.mark.slow
def test_training_whose_rounds_depend_on_each_other(playout):
    words = ["sevens", "train", "--games", 100_000, "--rounds", 10]
    compare_with_one_process(playout, words, [3])
    policy = "train/trained.policy"
    assert Path("on3", policy).read_bytes() == Path("alone", policy).read_bytes()


def test_the_rows_of_a_file(playout):
    rows = "".join(f"Zoë {i},{i % 5},{i % 3},1\n" for i in range(20_000))
    Path("hands.csv").write_text("name,t,g,c\n" + rows, encoding="utf-16")
    compare_with_one_process(playout, ["science", "score", "--input", "hands.csv"], [2, 3])


def test_a_config_with_a_grid_and_with_work_that_is_not_shared(playout):
    Path("study.toml").write_text(
        '[[study]]\nkind = "science.score"\ninput = "-"\n'
        '[[study]]\nkind = "sevens.simulate"\ngames = 20000\nplayers = [3, 4, 5]\n'
        '[[study]]\nkind = "science.table"\n'
    )
    hands = "tablets,gears,compasses\n1,2,3\n"
    playout("run", "study.toml", "--out", "alone", input=hands)
    command = shlex.join(map(str, on_ranks(playout, 2, "run", "study.toml")))
    finish("sh", "-c", f"printf '{hands}' | {command}")
    (folder,) = Path("results").iterdir()
    assert playout.tables(folder) == playout.tables("alone")


def test_bad_input_is_reported_once(playout):
    failed = finish(*on_ranks(playout, 3, *SIMULATE, "--games", "many"), status=2)
    assert failed.stderr.count("playout: ") == 1


def test_ranks_with_different_commands_are_refused(playout):
    command = [*on_ranks(playout, 1, *LONG), ":", "-n", 1, playout.program, *LONG, "--seed", 2]
    assert "start every rank alike" in finish(*command, status=2).stderr


@pytest.mark.parametrize("variable, cause", [("CXXFLAGS=-DPICK=last", "other CXXFLAGS"),
                                             ("LAST=1", "makes other moves")])
def test_a_rank_whose_strategy_differs_is_refused(playout, variable, cause):
    Path("mine.cpp").write_text("""
        #include <cstdlib>
        #include <playout/strategy.hpp>
        using namespace playout::sevens;
        struct Mine {
          bool last = std::getenv("LAST") != nullptr;
          Card choose(const Position& at) const {
            return last ? at.playable.last() : at.playable.first();
          }
        };
        PLAYOUT_STRATEGY(Mine)""")
    words = ["sevens", "simulate", "--strategy", "mine.cpp", "--games", "1e11"]
    command = [*on_ranks(playout, 1, *words), ":", "-n", 1, "env", variable, playout.program]
    said = finish(*command, *words, status=1).stderr
    assert "rank 1 on " in said and cause in said


def test_a_fault_on_one_rank_ends_the_job_with_one_message(playout):
    Path("entry.py").write_text(
        "import os\n"
        "def human_turn(pgs):\n"
        "    assert os.environ['OMPI_COMM_WORLD_RANK'] != '2', 'out of order'\n"
        "    return pgs['playable_cards'][0]\n"
    )
    words = ["sevens", "simulate", "--strategy", "entry.py", "--games", "1e9", "--out", "out"]
    failed = finish(*on_ranks(playout, 3, *words), status=1)
    assert failed.stderr.count("playout: ") == 1
    assert "playout: rank 2 on " in failed.stderr
    assert "out of order" in failed.stderr


def rank_process(launcher, rank):
    mark = f"OMPI_COMM_WORLD_RANK={rank}".encode()
    (found,) = (
        child
        for child in children(launcher)
        if mark in Path(f"/proc/{child}/environ").read_bytes().split(b"\0")
    )
    return found


@pytest.mark.slow
def test_a_job_that_loses_ranks_or_is_interrupted_resumes(playout):
    words = [*SIMULATE, "--games", "1e12", "--out", "broken", "--resume"]
    for ranks, victim, number in [(3, 2, "SIGKILL"), (2, 0, "SIGKILL"), (2, 1, "SIGTERM")]:
        with running(*on_ranks(playout, ranks, *words), env=THIS_MACHINE) as run:
            wait_for_saves(run, "broken")
            os.kill(rank_process(run, victim), signal.Signals[number])
            messages = run.communicate(timeout=300)[1]
        assert run.returncode != 0
    assert "interrupted; to go on:\n  mpirun -n 2 --bind-to none " in messages

    resumed = finish(*on_ranks(playout, 3, *LONG, "--out", "broken", "--resume"))
    assert recalled(resumed.stderr) > 0
    playout(*LONG, "--out", "alone")
    assert playout.tables("broken") == playout.tables("alone")


@pytest.mark.parametrize("ranks", [1, 2])
@pytest.mark.parametrize("script", [[], ["sh", "-c", '"$@"; exit', "sh"]], ids=["bare", "script"])
def test_ranks_that_are_bound_to_a_core_get_a_warning(playout, ranks, script):
    if len(os.sched_getaffinity(0)) < 2:
        pytest.skip("binding changes nothing on one core")
    binding = ["--bind-to", "hwthread:overload-allowed"]
    words = [*script, playout.program, *SIMULATE, "--games", 100]
    assert finish("mpirun", "-n", ranks, *binding, *words).stderr.count("--bind-to none") == 1


def test_one_rank_that_is_free_gets_no_warning(playout):
    assert "warning" not in finish(*on_ranks(playout, 1, *SIMULATE, "--games", 100)).stderr


def test_every_command_of_a_script_works_and_the_first_run_is_shared(playout):
    Path("script").write_text(
        'set -e; "$1" --version; "$@" --dry-run; "$@" --out first; "$@" --out second'
    )
    words = [*SIMULATE, "--games", 1000]
    done = finish("mpirun", "-n", 2, "--bind-to", "none", "sh", "script", playout.program, *words)
    assert done.stderr.count("warning") == done.stderr.count("rank 0 runs this one alone") == 1
    playout(*words, "--out", "alone")
    assert playout.tables("first") == playout.tables("second") == playout.tables("alone")


def test_ranks_that_opt_out_run_their_own_commands(playout):
    words = [playout.program, *SIMULATE, "--games", 1000]
    script = 'PLAYOUT_MPI=0 "$@" --seed "$OMPI_COMM_WORLD_RANK" --out "on$OMPI_COMM_WORLD_RANK"'
    assert "warning" not in finish("mpirun", "-n", 2, "sh", "-c", script, "sh", *words).stderr
    for rank in 0, 1:
        playout(*words[1:], "--seed", rank, "--out", f"alone{rank}")
        assert playout.tables(f"on{rank}") == playout.tables(f"alone{rank}")


def test_the_launcher_of_another_mpi_gets_a_warning(playout):
    mpich = ["PMI_SIZE=2", "PMI_RANK=1", "MPI_LOCALRANKID=1"]
    done = finish("env", *mpich, playout.program, *SIMULATE, "--games", 100)
    assert "use the launcher of the MPI that playout was built with" in done.stderr


def test_the_slurm_script_as_a_plain_script(playout):
    Path("study.toml").write_text('[[study]]\nkind = "sevens.simulate"\ngames = 1000\n')
    Path("hosts").write_text("localhost slots=2\n")
    settings = [f"PLAYOUT={playout.program}", "OMPI_MCA_orte_default_hostfile=hosts"]
    script = ["env", *settings, playout.root / "scripts/slurm.sbatch", "study.toml", "out"]
    finish(*script)
    assert recalled(finish(*script, "--set", "games=2000").stderr) == 4 * 1000


def test_the_slurm_script_saves_and_says_how_to_go_on_when_it_is_cancelled(playout):
    Path("study.toml").write_text('[[study]]\nkind = "sevens.simulate"\ngames = 1e12\n')
    Path("hosts").write_text("localhost slots=2\n")
    env = {**THIS_MACHINE, "PLAYOUT": str(playout.program),
           "OMPI_MCA_orte_default_hostfile": "hosts", "OMPI_MCA_odls_base_sigkill_timeout": "1"}
    with running(playout.root / "scripts/slurm.sbatch", "study.toml", "my out", env=env) as script:
        wait_for_saves(script, "my out")
        (launcher,) = children(script)
        # As scancel does, to every process of the job.
        for process in [*children(SimpleNamespace(pid=launcher)), launcher, script.pid]:
            os.kill(process, signal.SIGTERM)
        assert script.communicate(timeout=300)[1].endswith("again with: study.toml my\\ out\n")
    again = playout("run", "study.toml", "--set", "games=10", "--out", "my out", "--resume")
    assert recalled(again.stderr) > 0


def test_a_contest_with_faults(playout):
    bodies = {
        "sound": "return pgs['playable_cards'][-1]",
        "illegal": "return 7",
        "raises": "assert len(pgs['playable_cards']) < 6; return pgs['playable_cards'][0]",
    }
    Path("entries").mkdir()
    for name, body in bodies.items():
        Path(f"entries/{name}.py").write_text(f"def human_turn(pgs): {body}\n")
    words = ["sevens", "contest", "entries", "lanes", "--games", 200, "--seed", 5, "--threads", 1]
    playout(*words, "--out", "alone")
    finish(*on_ranks(playout, 2, *words, "--out", "spread"))
    assert playout.tables("spread") == playout.tables("alone")
    faults = playout.table("spread/contest/faults.csv")
    assert [row["fault"] for row in faults] == ["illegal", "error"]
