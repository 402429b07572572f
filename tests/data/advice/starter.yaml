# Rent or buy? Replace these planning estimates with your own quotes, then `buygate run` this file.
#
# Any number can be uncertain: write `250k to 320k` for a range you are 90% sure of, a distribution
# such as {dist: pert, min: 1, mode: 2, max: 6}, or {prior: NAME} from `buygate priors`.
# `buygate fields` lists everything that can go here.
name: Our first GPU nodes
start: 2027-01
horizon_months: 36
discount_rate: 10%            # what money costs you, a year

gpus:
  H100:                       # power, speed and memory come from the catalog
    node_price: 235k to 300k  # one node of eight GPUs
    rent_price: 3.20 to 4.60  # on demand, per GPU-hour

demand:
  - name: research
    gpu: H100
    nodes: 4
    months: 36
    utilization: 55% to 90%   # the share of hours in use: the figure that matters most

rent:
  reserved_discount: 15% to 28%
  reprice_months: 12          # one-year contracts, renewed at the market's price
  price_trend: {prior: rent-price-trend}
  price_volatility: 25%
  egress_tb_per_month: 10
  egress_per_tb: 50

options:
  reserved:                   # buying must beat the best way to rent, not only on demand
    like: rent
    set: {rent.term: reserved}

own:                          # forgotten costs are how these decisions go wrong: write 0 only if true
  lead_months: {prior: lead-time}
  availability: {prior: owned-availability}
  fabric_per_node: 25k        # InfiniBand; 0 for a single node
  setup_per_node: 1500
  site_setup: 15k
  sales_tax: 8%               # with any duty
  buildout_labor: 15k         # about three engineer-weeks
  hosting_per_kw_month: {prior: hosting-all-in}  # includes electricity
  network_per_node_month: 200
  internet_per_month: 1000
  ops_labor_per_month: 8k     # about 0.4 of an engineer
  remote_hands_per_month: 600
  support: 3%                 # of capex, a year
  useful_life_months: 36
  residual_value: {prior: resale-36-months}
  selling_cost: 10%

gate:                         # put your policy's lines here; these are the defaults
  confidence: 80%
  min_ratio: 1.2
  min_utilization: 40%
  max_payback_months: 36
  ops_owner: ""               # who will run the fleet; the verdict is rent until somebody is named
