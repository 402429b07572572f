# A robotics lab trains a 7B policy on a growing corpus of video, and rents every GPU today.
# Should it buy nodes for its steady work (research, training and a rendering node) and go on
# renting the bursts? How many? Buying must beat the best mix of yearly contracts and hourly rent.
# The lab, its quotes and its vendors are illustrative; priors and chip figures are the catalog's.
name: Robot foundation model, 2027 to 2029
start: 2027-01
horizon_months: 36
discount_rate: 10%

uncertain:
  corpus_growth: {dist: lognormal, p10: 0.8, p90: 1.25, note: Hours collected over hours planned.}

gpus:
  H100:
    node_price: {dist: pert, min: 230k, mode: 255k, max: 320k, source: Illustrative reseller quotes.}
    rent_price:
      dist: lognormal
      p10: 3.90
      p90: 5.20
      note: On demand, at vendors with InfiniBand.
      source: Illustrative. Lambda, Nebius and Crusoe listed about $4.50 in late 2026.
  RTX PRO 6000:               # the catalog has its rent; these three are illustrative
    node_price: 95k
    node_kw: 6
    h100_equivalent: 0.45

demand:
  - name: research
    gpu: H100
    sourcing: own
    nodes: 6
    start_month: 3
    months: 33
    utilization: {dist: pert, min: 50%, mode: 82%, max: 95%, note: The share of hours in use.}
    profile: research-team
  - name: rendering           # simulated scenes, which need ray-tracing cores
    gpu: RTX PRO 6000
    sourcing: own
    nodes: 1
    start_month: 3
    months: 33
    utilization: 60% to 90%
  - name: preprocessing       # decode, SLAM and tokenize the corpus
    kind: preprocessing
    gpu: H100
    term: spot
    start_month: 0
    days: 45
    hours: {use: corpus_growth, times: 300k}
    cameras: 2
    fps: 5
    params_b: 1
    tokens_per_frame: 256
    core_hours_per_hour: 1.5
  - name: annotation          # a VLM captions it, once preprocessing ends
    kind: annotation
    gpu: H100
    term: on-demand
    days: 45
    hours: {use: corpus_growth, times: 300k}
    params_b: 30
    tokens_per_frame: 256
    output_tokens: 64
  - name: scaling
    kind: scaling
    gpu: H100
    sourcing: own
    params_b: 7
    cameras: 2
    fps: 5
    tokens_per_frame: 256
    overhead: 20%
    mfu: {prior: training-mfu}
    runs:
      - {name: v1, start_month: 4, days: 180, hours: {use: corpus_growth, times: 100k}, epochs: 2}
      - {name: v2, start_month: 12, days: 300, hours: {use: corpus_growth, times: 180k}, epochs: 2}
      - {name: v3, start_month: 23, days: 390, hours: {use: corpus_growth, times: 300k}, epochs: 2,
         post_hours: 10k}

rent:
  contracts:                  # no size is given, so each option gets the one that suits it
    - name: yearly
      gpu: H100
      months: 12
      renew: true
      discount: {dist: pert, min: 10%, mode: 18%, max: 28%, source: Illustrative.}
  spot_discount: 37%
  spot_waste: 10%
  price_trend: {prior: rent-price-trend}
  price_volatility: 20%
  egress_tb_per_month: 40
  egress_per_tb: 50
  require: [data-bar, infiniband]

vendors:                      # what a round of calls might find; all illustrative
  Cloud A:
    prices: {H100: {on_demand: 4.50, reserved: 3.70}, RTX PRO 6000: {on_demand: 1.95, reserved: 1.60}}
    region: us-west
    fabric: InfiniBand
    orchestration: Slurm
    terms: Illustrative. Reserved is for 1 year.
    data_bar: true
    in_stock: true
    checked: 2026-12
  Cloud B:
    prices: {H100: {on_demand: 5.30, reserved: 3.90}, RTX PRO 6000: {on_demand: 2.20, reserved: 1.75}}
    region: us-east
    fabric: InfiniBand
    orchestration: Kubernetes
    terms: Illustrative. Reserved is for 1 year, with a quarter paid up front.
    data_bar: true
    in_stock: true
    checked: 2026-12
  Cloud C:
    prices: {H100: {on_demand: 2.90}, RTX PRO 6000: {on_demand: 1.50}}
    region: eu-north
    fabric: Ethernet
    terms: Illustrative.
    data_bar: true
    checked: 2026-12

own:
  orders:
    - {name: training, gpu: H100}  # with no `nodes`, the size is chosen
    - {name: rendering, gpu: RTX PRO 6000, nodes: 1}
  lead_months: {dist: triangular, min: 2, mode: 3, max: 6, source: Illustrative reseller quotes.}
  availability: {prior: owned-availability}
  fabric_per_node: 22k
  setup_per_node: 1500
  site_setup: 25k
  sales_tax: 8%
  buildout_labor: 15k
  hosting_per_kw_month: {prior: hosting-all-in}
  network_per_node_month: 200
  internet_per_month: 1500
  ops_labor_per_month: {dist: triangular, min: 6k, mode: 8k, max: 14k, note: About 0.4 of an engineer.}
  remote_hands_per_month: 600
  support: 3%
  depreciation_months: {dist: pert, min: 36, mode: 48, max: 72, note: Also the useful life.}
  residual_value: {dist: pert, min: 5%, mode: 22%, max: 45%, note: At the end of that life.}
  selling_cost: 10%
  payment: cash               # the appendix compares it with this loan and this lease
  apr: 11%
  down_payment: 20%
  lease_rate: 3.2%
  finance_months: 33

storage: {hot_tb: 100, hot_per_tb_month: 70, object_tb: 800, object_per_tb_month: 15}

correlations:                 # what makes GPUs cheap to rent makes them cheap to buy and to sell
  - [rent.price_trend, own.residual_value, 0.6]
  - [gpus.H100.rent_price, gpus.H100.node_price, 0.4]

gate:
  ratio_of: purchase
  ops_owner: Head of infrastructure
  attest:
    The colocation site has confirmed 90 kW of power and cooling: true
    Six months of measured utilization support the forecast: true
