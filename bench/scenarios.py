"""Larger scenarios, written to build/bench/scenarios, where they stay for profiling."""
import copy
import json
from pathlib import Path
from typing import Any

import yaml  # type: ignore[import]
from measure import BUILD, GROWTH


def write(name: str, scenario: dict[str, Any]) -> Path:
    path = BUILD / f"bench/scenarios/{name}.yaml"
    path.parent.mkdir(parents=True, exist_ok=True)
    # Through JSON, so that equal parts are written out and not as aliases.
    path.write_text(yaml.safe_dump(json.loads(json.dumps(scenario)), sort_keys=False,
                                   default_flow_style=None))
    return path


def uncertain_rows(count: int) -> Path:
    """Projects of unlike sizes and dates. At 1,000 their utilizations are all the inputs that a
    scenario may have, so only the rents' walk is uncertain beside them."""
    rows = [{"name": f"project {i + 1}", "gpu": "H100", "nodes": 1 + i % 8, "start_month": i % 7,
             "months": 18 + i % 13,
             "utilization": {"dist": "pert", "min": "40%", "mode": f"{60 + i % 25}%", "max": "95%"}}
            for i in range(count)]
    return write(f"rows-{count}", {
        "name": f"{count} projects", "horizon_months": 36, "discount_rate": "10%",
        "gpus": {"H100": {"node_price": 260000, "node_kw": 10.2, "rent_price": 3.7}},
        "demand": rows, "rent": {"price_trend": "-10%", "price_volatility": "20%"},
        "own": {"nodes": {"H100": 2 * count}, "lead_months": 2, "hosting_per_kw_month": 190,
                "ops_labor_per_month": 400 * count, "support": "3%", "residual_value": "25%"},
        "gate": {"ops_owner": "Head of infrastructure"}})


def copies_of(entries: list[dict[str, Any]], count: int) -> list[dict[str, Any]]:
    return [{**copy.deepcopy(entry), "name": entry["name"] + f" {number}" * (number > 0)}
            for number in range(count) for entry in entries]


def growth(rows: int = 3, holdings: int = 4, months: int = 48, options: int = 3) -> Path:
    """growth.yaml with copies of its rows, each with inputs of its own; with its holdings signed in
    steps, a month apart; or with further options, each another fleet."""
    plan = yaml.safe_load(GROWTH.read_text())
    plan["horizon_months"] = plan["demand"][0]["months"] = plan["demand"][1]["months"] = months
    plan["demand"][0]["start_month"] = 0  # or its copies would follow the rows above them
    plan["demand"] = copies_of(plan["demand"], rows // 3)
    plan["own"]["orders"][0]["nodes"] = max(7 * (rows // 3) // (holdings // 4), 1)
    for section, key in (("own", "orders"), ("rent", "contracts")):
        plan[section][key] = copies_of(plan[section][key], holdings // 4)
        for place, holding in enumerate(plan[section][key]):
            holding["month"] = holding.get("month", 0) + place // 2
    plan["options"] |= {f"fleet {nodes}": {"like": "own", "set": {"own.orders.first.nodes": nodes}}
                        for nodes in range(8, options + 5)}
    return write(f"growth-{rows}-rows-{holdings}-holdings-{months}-months-{options}-options", plan)
