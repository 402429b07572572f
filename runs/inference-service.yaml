# A product serves an open 70B model. Should it pay an API by the token, rent GPUs, or buy them?
# The API costs the same for each token at any volume, while a fleet has fixed costs and idle hours.
# At this volume owning is the cheapest on average, though not surely enough for the gate. At a
# tenth of it (`--set demand.chat.tokens_per_day=600M`) no node is worth buying, and the API wins.
# The priors, the rent and the API's price are the market's of late 2026; the rest is illustrative.
name: Serving a 70B model
start: 2027-01
horizon_months: 36
discount_rate: 10%

gpus:
  B200:
    node_price: {prior: b200-node-price}
    rent_price: 7.00 to 9.00  # specialist clouds listed $6.00 to $8.99

demand:
  - name: chat
    kind: serving
    gpu: B200
    months: 36
    tokens_per_day: 6B        # output tokens
    tokens_per_gpu_second: 2000 to 3200  # measure yours: with no limit on latency it is 6,900
    api_price: 0.60 to 1.20   # for a million output tokens, with the input that goes with them
    growth: 0% to 40%
    volatility: {prior: demand-volatility}
    profile: business-service

rent:
  contracts:
    - {name: yearly, months: 12, renew: true, discount: 20%}
  price_trend: {prior: rent-price-trend}
  price_volatility: 20%
  api_price_trend: -30% to 0%

options:
  api: {like: rent, set: {rent.term: api}}

own:
  orders:
    - {name: base load}
  lead_months: 2 to 5
  availability: {prior: owned-availability}
  fabric_per_node: 0          # the model fits on one node
  setup_per_node: 1500
  site_setup: 15k
  sales_tax: 8%
  buildout_labor: 15k
  hosting_per_kw_month: {prior: hosting-all-in}
  network_per_node_month: 200
  internet_per_month: 1500
  ops_labor_per_month: 8k
  remote_hands_per_month: 600
  support: 3%
  residual_value: {prior: resale-36-months}
  selling_cost: 10%

correlations:                 # an API's provider pays for GPUs too
  - [rent.price_trend, rent.api_price_trend, 0.6]

gate:
  ops_owner: Head of infrastructure
