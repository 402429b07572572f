# A portfolio small enough to cost by hand. A node-month is 8 * 730 = 5,840 GPU-hours, or 17,520 on
# demand. Ten nodes of work run on 2 existing nodes, 3 bought now and 2 bought in month 6. The
# contract takes what is left of 80% in month 0: 3 nodes when buying, and 6 otherwise.
name: Layered
horizon_months: 12
gpus:
  G: {node_price: 120000, node_kw: 10, rent_price: 3}
demand:
  - {name: work, gpu: G, nodes: 10, months: 12, utilization: 100%}
existing:
  - {name: old, nodes: 2}
rent:
  contracts:
    - {name: yearly, months: 12, discount: 20%, cover: 80%}
own:
  availability: 100%
  depreciation_months: 12
  orders:
    - {name: first, nodes: 3}
    - {name: second, month: 6, nodes: 2, node_price: 60000}
gate: {ops_owner: Head of operations}
