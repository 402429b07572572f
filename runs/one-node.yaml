# One node of eight H100s, kept busy for twelve months: in the office, in colocation, or rented?
# At a hyperscaler's on-demand price ($71,000 a month) the node pays for itself within the year,
# even with no resale. The warning is the catch: that is the dearest way to rent. Try the market's
# median with `--set gpus.H100.rent_price=3.93`, and renting wins.
name: One H100 node for a year
horizon_months: 12

gpus:
  H100:
    node_price: 350k          # installed, with tax and a year's support
    rent_price: {dist: pert, min: 11, mode: 12.1575342466, max: 12.5, note: "$71,000 a month for the node."}

demand:
  - name: training
    gpu: H100
    nodes: 1
    months: 12
    utilization: {dist: triangular, min: 60%, mode: 100%, max: 100%, note: The plan is to run it flat out.}

own:                          # on premises. The price and the monthly bill below cover these
  availability: {dist: pert, min: 92%, mode: 100%, max: 100%}
  ops_labor_per_month: 0      # the researchers look after it
  fabric_per_node: 0
  setup_per_node: 0
  site_setup: 0
  sales_tax: 0
  buildout_labor: 0
  hosting_per_kw_month: 0
  electricity_per_kwh: 0
  network_per_node_month: 0
  internet_per_month: 0
  remote_hands_per_month: 0
  support: 0
  cost_of_capital: 0

extras:
  - {name: power and space, for: own, amount: 3000, months: 12}

options:
  colocation: {like: own, set: {extras.power and space.amount: 4500}}

gate:
  max_payback_months: 12
  ops_owner: Research lead
