# Load profiles, for use as `profile: NAME` until you have a trace of your own. Each is ten bands of
# a load-duration curve: the load in each tenth of the time, over the mean load.

research-team:
  about: One research team. Quotas cap its peaks.
  bands: [0.28, 0.49, 0.72, 0.91, 1.01, 1.14, 1.25, 1.33, 1.42, 1.45]
  source: The median of 14 teams in SenseTime's Helios trace, for one month, without an outage.

shared-cluster:
  about: Many teams on one cluster.
  bands: [0.74, 0.83, 0.90, 0.94, 0.99, 1.03, 1.08, 1.12, 1.16, 1.21]
  source: Those teams together. Microsoft's Philly trace is alike.

business-service:
  about: A service that businesses use, with a daily and a weekly cycle.
  bands: [0.75, 0.80, 0.86, 0.92, 0.98, 1.02, 1.09, 1.15, 1.19, 1.25]
  source: Snowflake's Shaved Ice data, 2024-01-07 to 2024-01-21. It is not of GPUs.
