"""Finds the line of the user's code that failed, or that is taking too long."""

from __future__ import annotations

import mmap
import os
import signal
import tempfile
import time
import traceback
from types import FrameType
from typing import Iterable

from playout_members import Mistake
from playout_worker import Message, encode, one_line

OURS = "<playout_"
LIBRARY = ("<frozen ", os.path.dirname(os.__file__) + os.sep)
NO_GAME = 2**64 - 1


def fault_at(stack: Iterable[traceback.FrameSummary], text: str, file: str) -> Message:
    """Prints the frames of the user's code, and returns a fault that names the innermost one. If
    there are no such frames, the fault names `file`."""
    frames = [frame for frame in stack if not frame.filename.startswith((OURS, "<frozen "))]
    own = [frame for frame in frames if not frame.filename.startswith(LIBRARY)]
    own = [frame for frame in own if "-packages/" not in frame.filename] or own
    if not own:
        return {"fault": f"{os.path.basename(file)}: {one_line(text)}"}
    lines = ["Traceback (most recent call last):\n", *traceback.format_list(frames), text, "\n"]
    os.write(2, "".join(lines).encode(errors="replace")[-60_000:])
    return {"fault": f"{os.path.basename(own[-1].filename)}:{own[-1].lineno}: {one_line(text)}"}


def fault_for(error: BaseException, file: str) -> Message:
    if isinstance(error, Mistake):
        return error.reply
    if isinstance(error, SyntaxError) and error.filename and os.path.isfile(error.filename):
        os.write(2, "".join(traceback.format_exception_only(type(error), error)).encode())
        return {"fault": one_line(f"{os.path.basename(error.filename)}:{error.lineno}: "
                                  f"{type(error).__name__}: {error.msg}")}
    stack = traceback.extract_tb(error.__traceback__)
    text = f"{type(error).__name__}: {error}" if str(error) else type(error).__name__
    if isinstance(error, SystemExit):
        text = f"it called sys.exit({'' if error.code is None else repr(error.code)})"
    elif any(frame.filename == "<playout_copy>" for frame in stack):
        text = f"the game can't be copied: {text}"
    return fault_at(stack, text, file)


class Watch:
    """Detects a call of the user's code that takes too long. While playout waits, it sends SIGURG
    several times a second. The handler checks how long the same call has been on the stack, so the
    turn loops need no clock. It answers each signal with a tab. If no tab comes, playout knows that
    the interpreter is stuck in compiled code."""

    def __init__(self, replies: int) -> None:
        self.replies = replies
        self.seconds = 0.0
        self.call: FrameType | None = None
        self.since = 0.0
        # playout reads the number of the current game from this file, even after a crash.
        self.file = tempfile.TemporaryFile()
        self.file.truncate(8)
        self.game = memoryview(mmap.mmap(self.file.fileno(), 8)).cast("Q")
        self.game[0] = NO_GAME
        signal.signal(signal.SIGURG, self.look)

    def look(self, _: int, innermost: FrameType | None) -> None:
        os.write(self.replies, b"\t")
        frames = [frame for frame, _ in traceback.walk_stack(innermost)]
        while frames and not frames[-1].f_code.co_filename.startswith(OURS):
            frames.pop()
        call = next((frame for frame in reversed(frames)
                     if not frame.f_code.co_filename.startswith(OURS)), None)
        if call is None or call is not self.call:
            self.call, self.since = call, time.monotonic()
        elif time.monotonic() - self.since > self.seconds:
            name = call.f_code.co_name
            text = (f"{name + '()' if name.isidentifier() else 'it'} was still running after "
                    f"{self.seconds:g} s; if it is slow and not in an endless loop, raise "
                    "--move-time")
            reply = fault_at(traceback.extract_stack(innermost, len(frames)), text, name)
            # Exit instead of raising an exception, which the user's code might catch.
            os.write(self.replies, encode({**reply, "is_last": True}))
            os._exit(1)
