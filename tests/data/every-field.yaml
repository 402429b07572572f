# Every number that can be uncertain is written here, and each moves some outcome.
horizon_months: 30
discount_rate: 7%
exit_month: 27
gpus:
  H100: {node_price: 240k, node_kw: 9, rent_price: 3.7, reserved_price: 3.1, peak_tflops: 950,
         h100_equivalent: 1.05}
  B200: {rent_price: 6.5, node_price: 450k}
vendors:
  Quoted: {prices: {H100: {on_demand: 3.3, reserved: 2.7}}}
demand:
  - {name: p, gpu: H100, start_month: 1, nodes: 3, months: 28, utilization: 70%, sourcing: own}
  - {name: j, kind: job, gpu: H100, start_month: 2, gpu_hours: 90k, days: 400, term: reserved,
     price: 3.5, reserved_price: 2.9}
  - {name: t, kind: training, gpu: H100, start_month: 3, params_b: 3, tokens: 90B, epochs: 2,
     overhead: 20%, mfu: 35%, days: 9, term: spot}
  - {name: s, kind: scaling, gpu: H100, params_b: 2, cameras: 3, post_cameras: 2, fps: 5,
     tokens_per_frame: 64, runs: [{name: r, hours: 9k, post_hours: 700, post_epochs: 3, days: 9}]}
  - {name: c, kind: preprocessing, gpu: H100, hours: 9k, fps: 5, params_b: 1, tokens_per_frame: 64,
     passes: 2, core_hours_per_hour: 0.4, price_per_core_hour: 0.06, term: reserved, price: 3.4}
  - {name: a, kind: annotation, gpu: H100, hours: 9k, params_b: 7, tokens_per_frame: 256,
     output_tokens: 50, days: 20, term: reserved, vendor: Quoted}
rent: {reserved_discount: 20%, reprice_months: 12, spot_discount: 40%, spot_waste: 15%,
       price_trend: -8%, price_volatility: 20%, egress_tb_per_month: 9, egress_per_tb: 50,
       ops_labor_per_month: 2k}
own: {lead_months: 2, availability: 93%, fabric_per_node: 25k, setup_per_node: 1500,
      site_setup: 15k, sales_tax: 8%, buildout_labor: 15k, hosting_per_kw_month: 150,
      hosting_covers: space, electricity_per_kwh: 0.11, pue: 1.4, idle_power: 25%,
      network_per_node_month: 200, internet_per_month: 1k, ops_labor_per_month: 8k,
      remote_hands_per_month: 600, support: 3%, warranty_months: 12, support_after_warranty: 6%,
      inflation: 3%, cost_of_capital: 0, payment: financed, apr: 11%, down_payment: 20%,
      depreciation_months: 40, useful_life_months: 48, residual_value: 25%, selling_cost: 9%}
storage: {hot_tb: 50, hot_per_tb_month: 70, object_tb: 400, object_per_tb_month: 15}
extras: [{name: e, for: own, amount: 3k, month: 2, months: 9}]
company: {cash: 1M, burn_per_month: 90k, raise: 900k, raise_month: 4}
options:
  reserved: {like: rent, set: {rent.term: reserved}}
  newer: {like: own, gpu: B200, set: {own.resale: book}}
