# Four nodes bought under sixteen of work. two-rows.yaml writes the same purchase as two rows.
name: ratio one
start: 2027-01
discount_rate: 10%
gpus: {H200: {node_price: 280k, rent_price: 4.50}}
gate: {ops_owner: Head of infra}
own:
  nodes: {H200: 4}
  lead_months: 3
  availability: 97%
  fabric_per_node: 25k
  setup_per_node: 1500
  site_setup: 15k
  sales_tax: 8%
  buildout_labor: 15k
  hosting_per_kw_month: 285
  network_per_node_month: 200
  internet_per_month: 1000
  ops_labor_per_month: 8k
  remote_hands_per_month: 600
  support: 3%
  useful_life_months: 36
  residual_value: 30%
  selling_cost: 10%
demand:
  - {name: all, gpu: H200, nodes: 16, months: 36, utilization: 90%}
