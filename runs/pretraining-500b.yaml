# Pretraining a 500B-parameter model on 15T tokens, with a year of experiments before it and
# post-training after. Buy B200s, H200s or MI355Xs, rent B200s or TPUs, or rent for six months and
# buy when prices may have fallen? Leaving CUDA costs months of porting.
# Figures marked illustrative are not in the catalog: replace them with quotes.
name: Pretraining a 500B model
start: 2027-01
horizon_months: 36
discount_rate: 10%

uncertain:
  porting: {dist: lognormal, p10: 250k, p90: 700k, note: A month of porting and tuning., source: Illustrative.}

gpus:
  B200:
    node_price: {prior: b200-node-price}
    rent_price: {dist: lognormal, p10: 6.0, p90: 9.0, source: "Illustrative. Specialist clouds listed $6.00 to $8.99 in 2026-11."}
  H200:
    node_price: 265k to 310k  # illustrative
    rent_price: 4.0 to 5.4    # illustrative
  MI355X:                     # all illustrative
    node_price: 330k to 420k
    node_kw: 15
    rent_price: 5.0 to 8.0
    h100_equivalent: 1.7 to 2.3
  TPU7x:
    h100_equivalent: 1.9 to 2.5  # illustrative

demand:
  - {name: experiments, gpu: B200, nodes: 160, start_month: 4, months: 8, utilization: 65% to 92%}
  - name: pretraining
    kind: training
    gpu: B200
    params_b: 500
    tokens: 15e12
    overhead: 10%
    mfu: {prior: training-mfu}
    days: 365
  - {name: post-training, gpu: B200, nodes: 220, months: 12, utilization: 60% to 92%}

rent:
  reserved_discount: 20% to 35%  # illustrative; the TPU has its own reserved price
  reprice_months: 12
  price_trend: {prior: rent-price-trend}
  price_volatility: 20%
  egress_tb_per_month: 500
  egress_per_tb: 50

options:
  reserved: {like: rent, set: {rent.term: reserved}}
  H200: {like: own, gpu: H200}
  MI355X: {like: own, gpu: MI355X}
  TPU7x: {like: rent, gpu: TPU7x, set: {rent.term: reserved}}
  wait:
    like: own
    set:
      own.order_month: 6
      gpus.B200.node_price: 330k to 450k  # illustrative

extras:
  - {name: porting to ROCm, for: MI355X, amount: {use: porting}, months: 6}
  - {name: porting to JAX, for: TPU7x, amount: {use: porting}, months: 9}

own:
  burst_share: 10%
  lead_months: {prior: lead-time}
  availability: {prior: owned-availability}
  fabric_per_node: 25k
  setup_per_node: 1500
  site_setup: 2M
  sales_tax: 8%
  buildout_labor: 500k
  hosting_per_kw_month: {prior: hosting-all-in}
  network_per_node_month: 100
  internet_per_month: 20k
  ops_labor_per_month: 150k
  remote_hands_per_month: 15k
  support: 3%
  residual_value: {prior: resale-36-months}
  selling_cost: 10%

storage: {hot_tb: 2000, hot_per_tb_month: 70, object_tb: 10000, object_per_tb_month: 15}

correlations:
  - [rent.price_trend, own.residual_value, 0.6]

gate:
  ops_owner: Head of infrastructure
