"""A program that turns a `.mat` file on standard input into an `.npz` file on standard output.

SciPy's reader trusts the file's tags, and a corrupt one can crash its process. So it gets a process of its own.
"""

import sys
from typing import Any, BinaryIO

import numpy as np
from scipy.io import loadmat, matlab


def convert(source: BinaryIO, target: BinaryIO) -> None:
    if matlab.matfile_version(source)[0] == 2:
        raise ValueError("it is in MATLAB's HDF5 format: save it again with -v7")
    content = loadmat(source, variable_names=["data", "info", "meta"], simplify_cells=True)
    if missing := [name for name in ("data", "info", "meta") if name not in content]:
        raise ValueError(f"it lacks {', '.join(map(repr, missing))}")
    arrays: dict[str, Any] = {key: [str(trial[key]) for trial in content["info"]] for key in ("word", "epoch", "cond")}
    arrays |= {key: content["meta"][key] for key in ("dimx", "dimy", "dimz", "colToCoord")}
    np.savez(target, data=np.stack(content.pop("data")), **arrays)


if __name__ == "__main__":
    try:
        convert(sys.stdin.buffer, sys.stdout.buffer)
    except Exception as error:
        sys.exit(f"it lacks the field {error}" if isinstance(error, KeyError) else str(error))
