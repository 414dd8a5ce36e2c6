"""How much memory tables may take."""

import contextlib
import os
import resource
from pathlib import Path


def most_table_bytes() -> int:
    """A quarter of the memory that the machine, a container and the process's limits allow."""
    limits = [os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"),
              *(resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA))]
    with contextlib.suppress(OSError, ValueError):
        limits.append(int(Path("/sys/fs/cgroup/memory.max").read_text()))
    return min(limit for limit in limits if limit > 0) // 4
