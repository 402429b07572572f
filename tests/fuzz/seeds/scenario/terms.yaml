#set demand.a.gpu_hours=9000
#set options.b.set.own.lead_months={dist: triangular, min: 0, mode: 1, max: 2}
x-row: &a {gpu: H100, kind: job, gpu_hours: 1, days: 30}
start: 2027-01
horizon_months: 24
demand:
  - {name: a, <<: *a, sourcing: own}
  - {name: s, gpu: H100, kind: scaling, params_b: 7B, fps: 1, tokens_per_frame: 9, resume: yes,
     runs: [{hours: 9k, days: 9}, {hours: 20k, days: 9}], term: spot, vendor: Lambda}
gpus: {B200: {rent_price: 6}}
vendors: {mine: {prices: {H100: {on_demand: 2, reserved: 1}}, in_stock: no}}
rent: {term: reserved, reprice_months: 6, price_trend: 1%, price_volatility: 9%, require: [in-stock]}
own: {payment: financed, apr: 9%, nodes: {H100: 2}, inflation: 2%, residual_value: 9%, support: 1%}
extras: [{name: e, for: rent, amount: -9k, months: 3}]
company: {cash: 1M, burn_per_month: 9k}
options: {b: {like: own, gpu: B200, set: {own.order_month: 1}}}
gate: {max_capex: 1M, attest: {signed: yes}}
