"""How much memory tables may take."""

import os
import resource

from . import _core


def most_table_bytes(root: str = "") -> int:
    """A quarter of the memory that the machine, the process's control groups and its limits allow.

    /proc and /sys are looked for under `root`.
    """
    limits = [os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"),
              _core.memory_limit(root) or 0,
              *(resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA))]
    return min(limit for limit in limits if limit > 0) // 4
