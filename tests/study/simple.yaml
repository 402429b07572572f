# Small enough to cost by hand. A node gives 8 * 730 * 12 = 70,080 GPU-hours in the year, so renting
# costs 4 * 70,080 * utilization * price = 672,768, and owning costs 4 * 120,000 = 480,000.
name: Simple
horizon_months: 12
gpus:
  G: {node_price: 120000, node_kw: 10, rent_price: 3}
demand:
  - {name: work, gpu: G, nodes: 4, months: 12, utilization: 80%}
own: {nodes: {G: 4}, availability: 100%, depreciation_months: 12}
gate: {ops_owner: Head of operations}
