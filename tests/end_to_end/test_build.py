"""The build on systems whose tools are too old, which mocks on the path stand for."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

# Nothing here runs the program, so the sanitizers have nothing to add.
pytestmark = pytest.mark.slow


def run_with_mocks(mocks, *command, **env):
    Path("bin").mkdir()
    for name, script in mocks.items():
        Path("bin", name).write_text(f"#!/bin/sh\n{script}\n")
        Path("bin", name).chmod(0o755)
    env = {**os.environ, "PATH": f"{Path('bin').resolve()}:{os.environ['PATH']}", **env}
    return subprocess.run(command, env=env, capture_output=True, text=True)


def install_on(playout, compiler, cmake, has_lists=True):
    if not shutil.which("dpkg"):
        pytest.skip("the script installs nothing here")
    if has_lists:
        Path("lists").touch()
    mocks = {
        "dpkg-query": 'case "$*" in *Version*) exit 1;; esac; echo "installed bash"',
        "apt-cache": f'[ -f lists ] || exit 0; [ "$2" = cmake ] && v={cmake} || v={compiler}\n'
                     'echo "  Candidate: $v"',
        "apt-get": 'case $1 in update) touch lists;; install) touch installed;; esac',
        "sudo": '"$@"',
    }
    script = playout.root / "scripts/install-packages"
    return run_with_mocks(mocks, script, "build", PLAYOUT_NO_INSTALL="")


@pytest.mark.parametrize("has_lists", [True, False])
def test_ubuntu_22_04_is_sent_to_conda_forge(playout, has_lists):
    done = install_on(playout, "4:11.2.0-1ubuntu1", "3.22.1-1ubuntu1.22.04.2", has_lists)
    assert done.returncode == 1
    assert "it has g++ 11.2.0" in done.stderr and "conda-forge" in done.stderr
    assert not Path("installed").exists()


def test_ubuntu_24_04_gets_its_packages(playout):
    assert install_on(playout, "4:13.2.0-7ubuntu1", "3.28.3-1build7").returncode == 0
    assert Path("installed").exists()


def configure_cuda_with_old_gcc_on_path(playout, **env):
    if not shutil.which("nvcc") or "NVCC_PREPEND_FLAGS" in os.environ:
        pytest.skip("there is no nvcc that takes its compiler from the path")
    Path("CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.25)
        project(probe LANGUAGES CXX)
        include("{playout.root}/cmake/cuda.cmake")
        message(STATUS "GPU engine: '${{PLAYOUT_HAS_CUDA}}' on '${{CMAKE_CUDA_HOST_COMPILER}}'")
        """)
    real = shutil.which("g++")
    old = f"""case "$*" in *c++20*) echo "error: unrecognized option -std=c++20" >&2; exit 1;; esac
        exec {real} "$@" """
    done = run_with_mocks({"g++": old, "gcc": old}, "cmake", "-G", "Ninja", "-B", "build",
                          CXX=real, **env)
    assert done.returncode == 0, done.stderr
    return done, real


def test_nvcc_is_given_the_projects_compiler_in_place_of_an_old_one(playout):
    done, real = configure_cuda_with_old_gcc_on_path(playout, CUDAHOSTCXX="")
    assert f"GPU engine: 'TRUE' on '{real}'" in done.stdout


def test_an_nvcc_that_cannot_compile_the_engine_is_left_out_with_the_reason(playout):
    done, _ = configure_cuda_with_old_gcc_on_path(playout, CUDAHOSTCXX=f"{os.getcwd()}/bin/g++")
    assert "GPU engine: ''" in done.stdout
    assert "without the GPU engine" in done.stderr and "unrecognized option" in done.stderr
