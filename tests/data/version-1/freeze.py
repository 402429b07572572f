"""Freezes the answers and some stored runs of commit a2c3d7a. It records how the files beside it
were made, and they are never made again.

usage: freeze.py CHECKOUT, where CHECKOUT holds that commit, built into build/
"""
import csv
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
CHECKOUT = Path(sys.argv[1]).resolve()
PLANS = 6
RUNS = {
    "reference": "tests/data/reference.yaml -n 100 --store all",
    "robotics-lab": "runs/robotics-lab.yaml -n 70 --sampler lhs --seed 3",
    "one-node": "runs/one-node.yaml -n 4200 --sampler random --store none",
    "startup-shard": "runs/startup.yaml -n 4200 --shard 1/2",
}


def buygate(*words):
    return subprocess.run([CHECKOUT / "build/buygate", *map(str, words)], cwd=CHECKOUT, check=True,
                          capture_output=True, text=True).stdout


def answers(name, text, folder):
    file = folder / "scenario.yaml"
    file.write_text(text)
    base = json.loads(buygate("cost", file, "--json"),
                      parse_float=lambda x: float(f"{float(x):.11g}"))
    for option in base["options"].values():
        del option["months"]
    del base["version"], base["warnings"]
    buygate("run", file, "-n", PLANS, "--no-report", "--force", "-o", folder / "run")
    plans = list(csv.DictReader(buygate("export", folder / "run").splitlines()))
    return {"name": name, "scenario": text, "base": base,
            "plans": {column: [f"{float(plan[column] or 'nan'):.11g}" for plan in plans]
                      for column in plans[0]}}


def main(folder):
    files = [*sorted(CHECKOUT.glob("runs/*.yaml")), CHECKOUT / "tests/data/reference.yaml"]
    texts = {file.stem: file.read_text() for file in files}
    for i, line in enumerate((CHECKOUT / "tests/data/model-cases.jsonl").read_text().splitlines()):
        texts[f"case {i}"] = json.dumps(json.loads(line)["scenario"])
    with open(HERE / "answers.jsonl", "w") as out:
        for name, text in texts.items():
            print(json.dumps(answers(name, text, folder), separators=(",", ":")), file=out)
    for name, words in RUNS.items():
        buygate("run", *words.split(), "--no-report", "-o", folder / name)
        shutil.copy(folder / name / "results.h5", HERE / f"{name}.h5")


with tempfile.TemporaryDirectory() as scratch:
    main(Path(scratch))
