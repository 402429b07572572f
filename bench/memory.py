"""Memory against plans and threads."""
from measure import DEFAULT_PLANS, REFERENCE, figure, table, whole_run


def peak(times: int, threads: int) -> list[str]:
    plans = times * DEFAULT_PLANS
    result = whole_run(REFERENCE, "--threads", threads, "--store", "none", plans=plans)
    return [f"{plans:,}", str(threads), figure(result["mebibytes"])]


def main() -> None:
    table("Memory", "The peak of a whole run of `reference.yaml`, storing no plans.",
          "Plans|Threads|Resident MiB",
          map(peak, (1, 10, 100, 100, 100, 100), (2, 2, 2, 16, 64, 128)))


if __name__ == "__main__":
    main()
