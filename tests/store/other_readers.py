"""Reads a run as users would: other_readers.py h5py|note|xarray|pandas DIR."""
import json
import os
import re
import sys
from pathlib import Path

import h5py
import numpy

reader, folder = sys.argv[1], Path(sys.argv[2])
path = folder / "results.h5"
summary = json.loads((folder / "summary.json").read_text(encoding="utf-8"))
expected = summary["outcomes"]["saving"]


def check_saving(values):
    assert len(values) == summary["plans"]
    numpy.testing.assert_allclose(numpy.mean(values), expected["mean"], rtol=1e-9)
    numpy.testing.assert_allclose(numpy.percentile(values, 5), expected["p5"], rtol=1e-12)


def with_h5py():
    with h5py.File(path, "r") as file:
        check_saving(file["outcomes/saving"][:])
        assert file.attrs["format_version"] == 1
        assert file["outcomes/saving"].dims[0][0] == file["plan"]
        assert json.loads(file["summary"][()]) == summary
        assert "analyses" in summary
        assert b"gate:" in file["scenario/text"][()]
        names = {column.attrs["name"] for column in file["inputs"].values()}
        assert names == set(summary["inputs"])


def with_a_note():
    with h5py.File(path, "r+") as file:
        file.attrs["note"] = "Shown to the board."


def with_xarray():
    import xarray

    engines = {"h5netcdf", "netcdf4"} & set(xarray.backends.list_engines())
    assert engines
    for engine in engines:
        for group in (None, "inputs", "scenario", "checksums", "replay"):
            xarray.load_dataset(path, group=group, engine=engine)
        outcomes = xarray.load_dataset(path, group="outcomes", engine=engine)
        assert dict(outcomes.sizes) == {"plan": summary["plans"]}
        assert outcomes["saving"].attrs["unit"] == "$"
        check_saving(outcomes["saving"].values)
        table = xarray.load_dataset(path, group="statistics", engine=engine)["values"]
        assert table.sel(names="saving", columns="p5") == expected["p5"]


def with_pandas():
    """Runs the manual's own example."""
    manual = (Path(__file__).parents[2] / "docs/results.md").read_text(encoding="utf-8")
    example = re.search(r"```python\n(import h5py.*?)```", manual, re.DOTALL).group(1)
    os.chdir(folder.parents[1])
    names = {}
    exec(example, names)
    check_saving(names["plans"]["saving"])


{"h5py": with_h5py, "note": with_a_note, "xarray": with_xarray, "pandas": with_pandas}[reader]()
