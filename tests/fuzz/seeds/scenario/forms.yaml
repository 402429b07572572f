horizon_months: 12
exit_month: {dist: mixture, of: [6, 8 to 11], weights: [15%, 85%]}
uncertain:
  u: {dist: beta, mean: 0.5, sd: 0.1}
  v: {dist: metalog, p10: 1, p50: 2, p90: 4, min: 0}
gpus:
  H100:
    node_price: {dist: gamma, p10: 200k, p90: 300k}
    rent_price: {dist: empirical, file: history.csv, column: price}
demand:
  - {name: a, gpu: H100, nodes: {use: v, times: 2, plus: 1}, months: 9, utilization: {use: u}}
own:
  lead_months: {dist: weibull, mean: 2, sd: 1, max: 9}
  site_setup: {dist: discrete, values: [0, 9k], weights: [1, 2]}
correlations: [[u, v, 0.5], [v, own.site_setup, -0.3]]
