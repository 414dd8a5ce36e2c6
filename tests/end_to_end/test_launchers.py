"""What playout makes of a launcher's environment, as Slurm 22.05 and MPICH 4.0 set it."""

import os

import pytest

SIMULATE = ["sevens", "simulate", "--strategy", "lanes", "--games", 100, "--quiet"]


def srun(tasks, rank=0, **more):
    return {"SLURM_NTASKS": str(tasks), "SLURM_STEP_NUM_TASKS": str(tasks),
            "SLURM_PROCID": str(rank), "SLURM_LOCALID": str(rank), **more}


def srun_with_pmix(tasks, rank=0):
    """Open MPI is also told to use a part that it lacks, so that starting it is sure to fail."""
    return srun(tasks, rank, PMIX_RANK=str(rank), OMPI_MCA_pml="missing")


@pytest.mark.parametrize(
    "words, env",
    [
        (SIMULATE, srun_with_pmix(1)),
        (SIMULATE, {**srun_with_pmix(2, 1), "PLAYOUT_MPI": "0"}),
        ([*SIMULATE, "--dry-run"], srun_with_pmix(2, 1)),
        (["--version"], srun_with_pmix(2, 1)),
        (["sevens", "--help"], srun_with_pmix(2)),
    ],
)
def test_mpi_is_not_started_where_it_has_nothing_to_do(playout, words, env):
    done = playout(*words, env=env)
    assert (done.stdout, done.stderr) == (playout(*words).stdout, "")


def test_a_report_is_left_to_rank_0(playout):
    assert "to rank 0" in playout("report", "missing", env=srun_with_pmix(2, 1)).stderr
    assert "missing" in playout.refusal("report", "missing", env=srun_with_pmix(2, 0))


def test_plain_srun_gets_a_warning_with_the_line_that_works(playout):
    warning = playout(*SIMULATE, env=srun(2)).stderr
    assert "each runs the whole command" in warning and "use srun --mpi=pmix -n 2," in warning
    assert not playout(*SIMULATE, env=srun(2, PLAYOUT_MPI="0")).stderr


def test_a_rank_with_a_small_share_of_its_node_gets_a_warning(playout):
    cores = len(os.sched_getaffinity(0))

    def is_warned(on_node, **more):
        env = srun(1, SLURM_JOB_CPUS_PER_NODE=f"{on_node}(x8)", **more)
        return "small share of its node" in playout(*SIMULATE, env=env).stderr

    assert is_warned(16 * cores)
    assert not is_warned(cores)
    assert not is_warned(16 * cores, SLURM_STEP_TASKS_PER_NODE="16(x8)")
    assert not is_warned(16 * cores, SLURM_CPUS_PER_TASK=str(cores))


def test_a_batch_script_of_a_job_with_many_tasks_is_one_process(playout):
    assert not playout(*SIMULATE, env={"SLURM_NTASKS": "4", "SLURM_PROCID": "0"}).stderr


def test_a_bad_value_of_playout_mpi_is_refused(playout):
    assert "PLAYOUT_MPI: " in playout.refusal(*SIMULATE, env={"PLAYOUT_MPI": "maybe"})
