# A startup with $5M in the bank would spend $2M on hardware and $150,000 on its grid connection.
# Over three years that is cheaper than renting. But the money goes on the first day, and the next
# round may come late or never: cheaper on paper, and out of cash. Only the runway line sees it.
# The company and its quotes are illustrative.
name: Buying before the next round
start: 2027-01
horizon_months: 36
discount_rate: 12%

company:
  cash: 5M
  burn_per_month: {dist: pert, min: 170k, mode: 200k, max: 260k, note: "Payroll and the rest, without compute."}
  raise:
    dist: mixture
    of: [0, 12M to 22M]
    weights: [15%, 85%]
    note: A 15% chance that the round fails.
  raise_month: {dist: pert, min: 9, mode: 13, max: 17}

gpus:
  H100:
    node_price: 250k          # eight of them make the $2M
    rent_price: 3.90 to 5.00

demand:
  - {name: prototypes, gpu: H100, nodes: 2, months: 6, utilization: 60% to 90%}
  - {name: product, gpu: H100, nodes: 8, months: 30, utilization: 78% to 96%}

rent:
  reserved_discount: 15%
  reprice_months: 12
  price_trend: -12% to 8%
  price_volatility: 15%

options:
  reserved: {like: rent, set: {rent.term: reserved}}

extras:
  - {name: cloud credits, for: rent, amount: -25k, months: 12}

own:
  lead_months: 2
  site_setup: 150k            # the grid connection
  fabric_per_node: 0          # each job fits on one node
  setup_per_node: 1500
  sales_tax: 0
  buildout_labor: 15k
  hosting_per_kw_month: 0     # its own room
  electricity_per_kwh: {prior: electricity-us}
  pue: {prior: pue-own-room}
  network_per_node_month: 100
  internet_per_month: 1000
  ops_labor_per_month: 8k
  remote_hands_per_month: 0
  support: 3%
  residual_value: {prior: resale-36-months}
  selling_cost: 10%

gate:
  min_runway_months: 18
  ops_owner: Chief technology officer
