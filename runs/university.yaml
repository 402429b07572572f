# A university owns eight ageing A100 nodes, and has outgrown them. Should it keep them and rent the
# rest, sell them and rent everything, or replace them with H200s, for which it has a grant?
# The old nodes would fetch little, so keeping them beats selling. Refreshing beats both, but it is
# the grant that takes it through the gate, as the appendix's last stress shows.
# The priors and chip figures are the catalog's. Its prices are in dollars, so every price here is
# given in euros, and is illustrative.
name: Refreshing the university's cluster
start: 2027-01
fiscal_year_start: August
currency: €
horizon_months: 48
discount_rate: 4%

gpus:
  H200: {node_price: 235k to 275k, rent_price: 3.20 to 4.20}

demand:
  - name: research
    gpu: H200
    nodes: 8
    months: 48
    utilization: 65% to 85%
    growth: 0% to 15%
    profile: shared-cluster

existing:
  - name: old cluster
    gpu: A100
    serves: H200              # each does the work of about 0.4 of an H200 node
    nodes: 8
    value: 18k to 30k
    value_trend: {prior: used-value-trend}
    support_per_node_month: 400
    sell_month: 6             # the machine room cannot power both old and new

rent:
  contracts:
    - {name: yearly, months: 12, renew: true, discount: 18%}
  price_trend: -18% to 8%
  price_volatility: 15%

options:                      # `rent` sells the old nodes, and `own` replaces them
  keep: {like: rent, set: {existing.old cluster.sell_month: 48}}  # to the end

extras:
  - {name: grant, for: own, amount: -1M, cash: true, month: 6}  # paid only for new equipment

own:
  orders:
    - {name: new cluster}
  lead_months: 4 to 8         # with the tender
  availability: {prior: owned-availability}
  fabric_per_node: 20k
  setup_per_node: 1500
  site_setup: 40k
  sales_tax: 0                # prices, like rents, are without VAT
  buildout_labor: 15k
  hosting_per_kw_month: 0     # its own machine room
  electricity_per_kwh: 0.18 to 0.28
  pue: {prior: pue-own-room}
  network_per_node_month: 50
  internet_per_month: 0       # the campus network
  ops_labor_per_month: 4k
  remote_hands_per_month: 0
  support: 3%
  depreciation_months: 48
  residual_value: 10% to 30%
  selling_cost: 10%

stresses:
  The grant falls through: {set: {extras.grant.amount: 0}}

gate:
  signers: [Dean of research, Director of finance]
  max_payback_months: 48
  ops_owner: Head of research computing
