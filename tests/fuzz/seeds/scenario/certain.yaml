horizon_months: 6
gpus: {H100: {node_price: 240k, rent_price: 4, gpus_per_node: 8}}
demand: [{gpu: H100, nodes: 2, months: 5, utilization: 75%}]
own: {lead_months: 1, useful_life_months: 4, end_of_life: retire, resale: book}
