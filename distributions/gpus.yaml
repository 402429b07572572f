# GPU classes, as of December 2026. These are planning figures, not quotes, and many come from
# third parties' copies of vendors' pages. A figure that was not found is left out, and buygate
# asks for it when it is needed. A scenario's `gpus` section overrides any of them.
#
# peak_tflops is dense bf16, from NVIDIA/dgxc-benchmarking (2026-07) and stas00/ml-engineering
# (2026-08). h100_equivalent is a planning factor for bf16 training that already includes the
# chip's usual MFU. node_price and node_kw are for eight GPUs. reserved_price is for one year.

A100:
  peak_tflops: 312
  memory_gb: 80
  h100_equivalent: 0.45
  node_kw: 6.5
  node_price: 138788
  node_price_checked: 2025-03
  rent_price: 1.91
  reserved_price: 1.65
  checked: 2026-11-09
  source: "Node: Epoch AI. Rents: GetDeploying's market median."

H100:
  peak_tflops: 989
  memory_gb: 80
  h100_equivalent: 1
  node_kw: 10.2
  node_price: 250142
  node_price_checked: 2026-01
  rent_price: 3.93
  reserved_price: 3.21
  checked: 2026-11-09
  source: "Node: Lenovo LP2368. Rents: GetDeploying's median of 44 providers."

H200:
  peak_tflops: 989
  memory_gb: 141
  h100_equivalent: 1.1
  node_kw: 10.2
  node_price: 277898
  node_price_checked: 2026-01
  source: "Node: Lenovo."

B200:
  peak_tflops: 2250
  memory_gb: 180
  h100_equivalent: 2.2
  node_kw: 14.3
  node_price: 443278
  node_price_checked: 2026-10-27
  source: "Node: Exxact, which asks $457,798 with eight NICs. Lenovo listed $338,496 in 2026-01."

B300:
  peak_tflops: 2250
  memory_gb: 288
  h100_equivalent: 2.5
  node_kw: 14.5
  node_price: 461568
  node_price_checked: 2026-01
  source: "Node: Lenovo."

MI300X:
  peak_tflops: 1307
  memory_gb: 192
  node_kw: 11
  node_price: 205870
  node_price_checked: 2025-02
  source: "Node: Epoch AI."

MI355X:
  peak_tflops: 2500
  memory_gb: 288
  source: No price was found.

RTX PRO 6000:
  peak_tflops: 504
  memory_gb: 96
  rent_price: 1.89
  checked: 2026-08-22
  source: "Rent: gpurentalprices.com."

RTX 5090:
  peak_tflops: 209.5
  memory_gb: 32
  consumer: true
  source: A card lists at $1,999. It rented for $0.25 to $0.99 on 2026-08-22 (gpurentalprices.com).

RX 9070 XT:
  memory_gb: 16
  consumer: true
  source: A card lists at $599.

Radeon AI PRO R9700:
  memory_gb: 32
  source: A card lists at $1,299.

TPU7x:
  peak_tflops: 2307
  memory_gb: 206
  rent_only: true
  rent_price: 12.00
  reserved_price: 8.40
  checked: 2026-11
  source: "Rents: second hand. Three years: $5.40."

Rubin:
  memory_gb: 288
  source: Due in 2027. Sold by quotation.

MI455X:
  memory_gb: 432
  source: Due in 2027. Sold by quotation.
