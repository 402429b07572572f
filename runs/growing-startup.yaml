# A startup's load grows by about half each year, and nobody knows by how much. What should it sign,
# and when? No one deal fits, so the plan has layers: an order for today's base load, a contract
# that bridges the wait for it, yearly contracts for the growth, and a second order that is sized
# from the load seen by then. Every size is left out, so buygate chooses them together. Each
# layer lowers the expected cost, but rents may fall too far for the purchase to pass the gate.
# The priors and the rents are the market's of late 2026; the company and the rest are illustrative.
name: Growing into our own fleet
start: 2027-01
horizon_months: 42
discount_rate: 12%

gpus:
  H100:
    node_price: {prior: h100-node-price}
    rent_price: 4.20 to 4.90  # specialist clouds listed about $4.50

demand:
  - name: product
    gpu: H100
    nodes: 16
    months: 42
    utilization: 70% to 85%
    growth: 25% to 75%
    volatility: {prior: demand-volatility}
    profile: shared-cluster

rent:
  contracts:
    - {name: bridge, months: 6, discount: 10%}
    - {name: yearly, month: 6, months: 12, renew: true, discount: 18%, prepay: 20%}
  price_trend: -15% to 8%
  price_volatility: 15%
  sold_out: {prior: sold-out-share}
  sold_out_markup: {prior: sold-out-markup}

own:
  orders:
    - {name: first}
    - {name: second, month: 12, if_rent_above: 80%}  # dropped if rents have fallen far
  lead_months: 5 to 7
  node_price_trend: -15%
  market_link: {prior: market-link}
  availability: {prior: owned-availability}
  fabric_per_node: 25k
  setup_per_node: 1500
  site_setup: 40k
  sales_tax: 8%
  buildout_labor: 30k
  hosting_per_kw_month: {prior: hosting-all-in}
  network_per_node_month: 200
  internet_per_month: 2000
  ops_labor_per_month: 16k
  remote_hands_per_month: 1500
  support: 3%
  residual_value: {prior: resale-36-months}
  selling_cost: 10%

gate:
  ops_owner: Head of infrastructure
