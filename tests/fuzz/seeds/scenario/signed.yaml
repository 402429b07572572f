#set existing.old.value=70k
#set stresses.glut.demand=80%
#set rent.contracts.new={name: new, discount: 20%}
#set extras.loan=null
start: 2027-07
fiscal_year_start: April
demand:
  - {name: work, gpu: H100, nodes: 4, months: 24, utilization: 70%, profile: research-team}
existing:
  - name: old  # bought last year
    nodes: 1
    delivery_month: -6
    service_months: 24
    tax_basis: 250k
rent:
  signed: [{name: running, nodes: 1, price: 2.5, months: 6, prepay: 10%}]
own: {hosting_per_kw_month: 250, orders: [{name: more, month: 6, cover: 60%, if_rent_above: 80%}]}
extras: [{name: loan, for: all, amount: 9k, months: 12, apr: 8%}]
tax: {rate: 21%, depreciation: [50%, 50%]}
stresses:
  glut: {rents: {12: 70%, 24: 50%}, resale: 50%, set: {own.hosting_per_kw_month: 450}}
  late: {delay_months: 3, exit_month: 18}
gate: {signers: [Dean], ratio_of: purchase}
