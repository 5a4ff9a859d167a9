# This file is part of xface. It is subject to the license terms in the LICENSE file found in the
# top-level directory of this distribution.

"""Starts the xface command of the self-contained wheel. This is outside the package so as not to import NumPy."""

import os
import signal
import sys
from pathlib import Path


def main() -> None:
    # Python ignores these, and the command would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    program = Path(__file__).with_name("xface") / "xface"
    os.execv(program, [str(program), *sys.argv[1:]])
