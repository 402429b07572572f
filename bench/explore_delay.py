"""How long `buygate explore` takes to answer a change, as its page would see it."""
import http.client
import json
import statistics
import subprocess
import time
from pathlib import Path
from typing import Iterator
from urllib.parse import urlsplit

from measure import BUILD, DEFAULT_PLANS, GROWTH, PATIENCE, REPEATS, ROOT, Result, figure, table

CHANGES = 5 * REPEATS
PARTS = ("answer", "charts", "done")


class Visitor:
    def __init__(self, address: str) -> None:
        self.address = urlsplit(address)
        self.connection = http.client.HTTPConnection(self.address.netloc, timeout=PATIENCE)
        self.version = 0

    def request(self, route: str, body: str | None = None) -> Result:
        self.connection.request("POST" if body else "GET", self.address.path + route, body)
        return dict(json.load(self.connection.getresponse()))

    def arrivals(self, revision: int) -> Iterator[str]:
        while True:
            news = self.request(f"news?after={self.version}")
            self.version = news["version"]
            assert not news["parts"].get("problems", {}).get("content"), news["parts"]["problems"]
            yield from (name for name, part in news["parts"].items()
                        if part["revision"] == revision)

    def change(self, utilization: float, until: str) -> dict[str, float]:
        """The milliseconds until each part first comes."""
        question = {"changes": [["demand.research.utilization", f"{utilization:.2f}%"]]}
        start, taken = time.perf_counter(), dict[str, float]()
        arrivals = self.arrivals(self.request("ask", json.dumps(question))["revision"])
        while until not in taken:
            taken.setdefault(next(arrivals), 1000 * (time.perf_counter() - start))
        return taken


def summary(times: list[float]) -> str:
    return f"{figure(statistics.median(times))} ({figure(max(times))})"


def delays(scenario: Path) -> list[str]:
    command = [BUILD / "buygate", "explore", scenario, "--no-open", "-n", str(DEFAULT_PLANS)]
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            visitor = Visitor(server.stdout.readline().strip())
            visitor.request("news?after=1")
            calm = [visitor.change(50 + 20 * i / CHANGES, "done") for i in range(CHANGES)]
            hurried = [visitor.change(70 + 20 * i / CHANGES, "answer") for i in range(CHANGES)]
        finally:
            server.terminate()
    return [f"`{scenario.name}`", *(summary([it[part] for it in calm]) for part in PARTS),
            summary([it["answer"] for it in hurried])]


def main() -> None:
    table("Exploring", "Milliseconds from sending a new utilization to having each part, on all "
          f"cores and without the browser's drawing: the median of {CHANGES} changes, and the "
          "longest. The last column is the first answer when each change cancels the one before.",
          f"Scenario|First answer|First charts|All {DEFAULT_PLANS:,} plans|While dragging",
          (delays(scenario) for scenario in (ROOT / "runs/starter.yaml", GROWTH)))


if __name__ == "__main__":
    main()
