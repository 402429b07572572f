# The numbers that every-field.yaml has no place for. Each moves some outcome.
horizon_months: 36
discount_rate: 7%
gpus:
  H100: {node_price: 240k, node_kw: 9}
vendors:
  Quoted: {prices: {H100: {on_demand: 3.3, three_years: 2.1}}}
demand:
  - {name: p, gpu: H100, nodes: 9, months: 30, utilization: 70%, growth: 20%, volatility: 15%,
     profile: [1, 2, 4], swing: 1.2}
  - {name: s, kind: serving, gpu: H100, start_month: 0, months: 30, tokens_per_day: 3B,
     tokens_per_gpu_second: 2000, api_price: 0.6}
existing:
  - {name: old, nodes: 1, value: 80k, value_trend: -20%, support_per_node_month: 300,
     delivery_month: -8, service_months: 30, tax_basis: 200k, depreciation_months: 40}
rent:
  vendor: Quoted
  price_volatility: 20%
  api_price_trend: -30%
  sold_out: 10%
  sold_out_markup: 50%
  contracts:
    - {name: quoted, nodes: 1, price: 2.8, prepay: 20%}
    - {name: discounted, nodes: 1, discount: 15%}
    - {name: listed, nodes: 1, months: 36}
own:
  node_price_trend: -10%
  market_link: 60%
  orders:
    - {name: first, nodes: 2, payment: leased, lease_rate: 3%, finance_months: 24}
    - {name: second, month: 12, nodes: 2}
extras:
  - {name: loan, for: all, amount: 7k, months: 20, apr: 9%}
tax: {rate: 21%, from_month: 8}
options:
  api: {like: rent, set: {rent.term: api}}
