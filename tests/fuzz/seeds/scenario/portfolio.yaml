name: Portfolio
horizon_months: 24
gpus:
  G: {node_price: 120000, node_kw: 10, rent_price: 3}
demand:
  - name: work
    gpu: G
    nodes: 10
    months: 24
    utilization: 80%
    growth: 25%
    profile: [1.5, 2, 3, 8]
existing:
  - name: old
    nodes: 2
    value: 40000
    sell_month: 18
rent:
  contracts:
    - name: yearly
      months: 12
      renew: true
      discount: 20%
      cover: 80%
      prepay: 0.25
own:
  orders:
    - name: first
      nodes: 3
    - name: second
      month: 6
      cover: 70%
      if_rent_above: 60%
tax:
  rate: 21%
  depreciation: [0.5, 0.3, 0.2]
