# A loan that outlasts the horizon, a lease, prepaid contracts, tax that starts late, a sale in the
# middle of a month, a fiscal year from April, and several options. Every size is stated.
name: Financed
start: 2027-01
fiscal_year_start: April
horizon_months: 36
discount_rate: 8%
gpus:
  H100: {node_price: 210k, node_kw: 9, rent_price: 3.7}
demand:
  - {name: work, gpu: H100, nodes: 9, months: 36, utilization: 85%, growth: 10%}
existing:
  - {name: old, nodes: 1, value: 80k, value_trend: -20%, sell_month: 20}
rent:
  price_trend: -7%
  contracts:
    - {name: yearly, nodes: 1, months: 14, renew: true, price: 2.8, prepay: 30%}
own:
  lead_months: 1.4
  hosting_per_kw_month: 190
  buildout_labor: 17k
  residual_value: 23%
  selling_cost: 7%
  useful_life_months: 30
  end_of_life: retire
  orders:
    - {name: first, nodes: 4, payment: financed, apr: 9%, down_payment: 35%, finance_months: 48}
    - {name: leased, nodes: 1, payment: leased, lease_rate: 3.1%, finance_months: 24}
    - {name: later, month: 13, nodes: 2, payment: financed, apr: 11%, finance_months: 12}
tax: {rate: 21%, from_month: 8, depreciation: macrs-5}
options:
  abroad: {like: own, set: {tax.rate: 31%, tax.from_month: 2.5}}
  lean: {like: rent, set: {rent.sold_out: 10%, rent.sold_out_markup: 40%}}
gate: {candidate: own, baseline: rent}
