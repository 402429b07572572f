{"demand": [{"gpu": "H100", "nodes": 1, "months": 9, "utilization": {"prior": "mine"}}]}
mine: {for: demand.NAME.utilization, value: 40% to 80%, source: a log}
