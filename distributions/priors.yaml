# Priors, for use as `{prior: NAME}` until you have figures of your own. Each distribution is a
# model-made judgement drawn from the evidence cited, not a measurement, and `evidence` says how
# much that evidence can bear. A metalog's `min` and `max` only keep its tails plausible.
# There is no prior for utilization: nothing trustworthy is published for small teams, so it must
# be your own.

rent-price-trend:
  for: rent.price_trend
  about: The yearly change in rental prices. They do not only fall.
  value: {dist: metalog, p10: -25%, p50: -10%, p90: 10%, min: -60%, max: 80%}
  evidence: weak
  date: 2026-12
  source: >-
    A judgement from SemiAnalysis's H100 one-year contracts (about $3.00 in 2023, $1.70 in 2025-10,
    $2.80 in 2026-08; yearly moves of -33% to +57%) and GetDeploying's on-demand median (up 31% in
    the year to 2026-11).

rent-price-volatility:
  for: rent.price_volatility
  about: How far rental prices wander from their trend in a year.
  value: {dist: pert, min: 13%, mode: 25%, max: 30%}
  evidence: moderate
  date: 2026-12
  source: >-
    A judgement from public price series: 23 to 30% on most, 13 to 15% on the median over providers.

training-mfu:
  for: demand.NAME.mfu
  about: MFU over a whole training run, restarts included.
  value: {dist: metalog, p10: 22%, p50: 35%, p90: 44%, min: 5%, max: 62%}
  evidence: moderate
  date: 2026-12
  source: >-
    A judgement from mosaicml/llm-foundry (H100 step MFU of 30, 40 and 44% at P10, P50 and P90 over
    52 rows) and the Llama 2 and 3.1 model cards (whole runs imply 14 to 44%).

inference-mfu:
  for: demand.NAME.mfu
  about: MFU of batched inference, for preprocessing and annotation.
  value: {dist: beta, p10: 25%, p90: 35%}
  evidence: weak
  date: 2026-12
  source: A planning estimate.

owned-availability:
  for: own.availability
  about: The share of asked-for hours that an owned fleet delivers.
  value: {dist: metalog, p10: 94%, p50: 97.5%, p90: 99%, min: 0%, max: 100%}
  evidence: moderate
  date: 2026-12
  source: >-
    A judgement from the InfiniteHBD trace (97.7% over 400 nodes and 348 days; months from 93.7 to
    99.2%) and arXiv 2410.21680 (2.3 to 6.5 failures per 1,000 node-days).

h100-node-price:
  for: gpus.CLASS.node_price
  about: An 8-GPU H100 node, in dollars.
  value: {dist: pert, min: 230000, mode: 250142, max: 375000}
  evidence: moderate
  date: 2026-01
  source: >-
    A judgement from Lenovo LP2368 ($250,142, 2026-01) and Epoch AI ($230,000 to $375,000, 2025-03).

b200-node-price:
  for: gpus.CLASS.node_price
  about: An 8-GPU B200 node, in dollars.
  value: {dist: triangular, min: 338496, mode: 443278, max: 457798}
  evidence: weak
  date: 2026-10
  source: >-
    A judgement from three list prices: Lenovo's $338,496 (2026-01), and Exxact's $443,278, or
    $457,798 with eight NICs (2026-10-27).

resale-36-months:
  for: own.residual_value
  about: Resale value at 36 months, as a share of new. Use it with a useful life of 36 months.
  value: {dist: metalog, p10: 15%, p50: 35%, p90: 55%, min: 0%, max: 100%}
  evidence: weak
  date: 2026-12
  source: >-
    A judgement from dealer guides and Silicon Data, second hand (20 to 46% of new). It is the
    weakest evidence here, and its link to rental prices is unmeasured.

useful-life:
  for: own.useful_life_months
  about: How long a fleet stays worth running.
  value: {dist: metalog, p10: 36, p50: 48, p90: 66, min: 12, max: 120}
  evidence: weak
  date: 2026-12
  source: >-
    A judgement from book lives, second hand (Nebius 4 years, Amazon and Lambda 5, Meta 5.5,
    Microsoft, Google and CoreWeave 6). Obsolescence is often put at 3 to 4 years.

lead-time:
  for: own.lead_months
  about: Months from the order to service.
  value: {dist: metalog, p10: 2, p50: 4, p90: 9, min: 0, max: 24}
  evidence: weak
  date: 2026-12
  source: A judgement from resellers' lead times of 8 to 52 weeks, 2024 to 2026.

hosting-all-in:
  for: own.hosting_per_kw_month
  about: Colocation with power included, in dollars.
  value: {dist: metalog, p10: 210, p50: 285, p90: 380, min: 100, max: 700}
  evidence: moderate
  date: 2026-12
  source: >-
    A judgement from CBRE (space at $196 per kW-month in late 2025, over $215 expected in 2026;
    about $285 with power).

electricity-us:
  for: own.electricity_per_kwh
  about: US industrial electricity, in dollars, for a site not yet chosen.
  value: {dist: pert, min: 0.06, mode: 0.0862, max: 0.20}
  evidence: strong
  date: 2025-12
  source: A judgement from the EIA (8.62 cents per kWh in 2025; 6 to 20 cents by state).

pue-own-room:
  for: own.pue
  about: PUE of a server room in an office.
  value: {dist: uniform, min: 1.5, max: 2}
  evidence: weak
  date: 2026-12
  source: A planning estimate. The Uptime Institute's survey of data centres gives 1.52.

research-swing:
  for: demand.NAME.swing
  about: How much burstier or steadier one team is than the `research-team` profile.
  value: {dist: metalog, p10: 0.3, p50: 1, p90: 2.1, min: 0, max: 5}
  evidence: moderate
  date: 2026-12
  source: A judgement from the spread over 14 teams in SenseTime's Helios trace, for one month.

demand-volatility:
  for: demand.NAME.volatility
  about: How far a row's load wanders from its trend in a year.
  value: {dist: pert, min: 7%, mode: 15%, max: 35%}
  evidence: weak
  date: 2026-12
  source: >-
    A judgement from the Philly and Snowflake traces, whose monthly load strays 7 to 14% from its
    trend. Both pool many teams. No long trace of one team was found, so the range reaches higher.

contract-prepayment:
  for: rent.contracts.NAME.prepay
  about: The share of a contract that is paid on signing.
  value: {dist: pert, min: 15%, mode: 20%, max: 40%}
  evidence: moderate
  date: 2026-12
  source: A judgement from CoreWeave's filings, second hand (15 to 25%). 30% and 40% are also seen.

sold-out-share:
  for: rent.sold_out
  about: The share of on-demand hours that your usual vendor cannot supply.
  value: {dist: pert, min: 0%, mode: 2%, max: 25%}
  evidence: weak
  date: 2026-12
  source: >-
    A judgement from ccir.io (no H100 in stock on one aggregator in 1.7% of samples, 2026-07-24 to
    08-22) and SemiAnalysis (on demand sold out in 2026-03). Nothing was found for the large clouds.

sold-out-markup:
  for: rent.sold_out_markup
  about: How much more an hour costs at whichever vendor has it.
  value: {dist: pert, min: 10%, mode: 50%, max: 200%}
  evidence: weak
  date: 2026-12
  source: >-
    A judgement from GetDeploying's H100 list prices (a median of $3.93, and up to $12.29, in 2026-11).

lease-36-months:
  for: own.lease_rate
  about: The monthly payment on a lease of 36 months, as a share of the price.
  value: {dist: pert, min: 3.21%, mode: 3.4%, max: 3.62%}
  evidence: weak
  date: 2026-12
  source: >-
    A judgement: the level payments that repay the whole price at 9.7% a year (leases filed by IREN and
    HIVE, through ccir.io) to 18% (quoted to small buyers). A lessor who counts on resale asks less.

market-link:
  for: own.market_link
  about: How far hardware prices follow rents.
  value: {dist: beta, p10: 10%, p90: 55%}
  evidence: weak
  date: 2026-12
  source: >-
    A judgement from one year, to 2026-07, in which used H100s rose 13% (ccir.io) and one-year rents
    about 50%.

used-value-trend:
  for: existing.NAME.value_trend
  about: The yearly change in what a used node sells for.
  value: {dist: metalog, p10: -40%, p50: -25%, p90: -5%, min: -80%, max: 30%}
  evidence: weak
  date: 2026-12
  source: >-
    A judgement from ccir.io's thin samples of 2026-08 (an H100 at 42% of its launch price after about
    3 years, an A100 at 17 to 22% after about 6; used H100s up 13% in the year to 2026-07).
