# Rental list prices in dollars per GPU-hour, as of December 2026. These are planning figures, not
# quotes. `reserved` is the one-year price. It and `three_years` come from a third party's copy of
# vendors' pages of about 2026-09-25.
#
# Facts that were not found are left out, and a requirement never passes on a missing fact. Add
# what you know under `vendors` in your scenario. Whether a vendor passes your data bar is your
# company's judgement, so it is never set here.

AWS:
  region: us-east-1
  marketplace: false
  checked: 2026-11-28
  source: ewyluda/gpu-price-index
  prices:
    A100: {on_demand: 3.43}
    H100: {on_demand: 6.88, reserved: 4.33, three_years: 2.97}
    H200: {on_demand: 7.91, reserved: 4.98, three_years: 3.42}
    B200: {on_demand: 14.24, reserved: 11.22, three_years: 6.15}
    B300: {on_demand: 17.80, reserved: 14.02, three_years: 7.69}

Azure:
  marketplace: false
  checked: 2026-11-28
  source: ewyluda/gpu-price-index
  prices:
    A100: {on_demand: 4.10}
    H100: {on_demand: 12.29, reserved: 7.87, three_years: 5.40, checked: 2026-09}
    H200: {on_demand: 10.60, checked: 2026-09}

Google Cloud:
  marketplace: false
  checked: 2026-11-28
  source: ewyluda/gpu-price-index. The TPU7x prices are second hand.
  prices:
    A100: {on_demand: 5.07}
    H100: {on_demand: 11.06, reserved: 7.67, three_years: 4.86}
    H200: {on_demand: 10.60}
    TPU7x: {on_demand: 12.00, reserved: 8.40, three_years: 5.40, checked: 2026-11}

Oracle:
  marketplace: false
  checked: 2026-11-28
  source: ewyluda/gpu-price-index
  prices:
    A100: {on_demand: 4.00}
    H100: {on_demand: 10.00}
    H200: {on_demand: 10.00}
    B200: {on_demand: 14.00}
    B300: {on_demand: 15.00}
    MI300X: {on_demand: 6.00}

Lambda:
  marketplace: false
  checked: 2026-11-28
  source: ewyluda/gpu-price-index
  prices:
    A100: {on_demand: 3.19}
    H100: {on_demand: 4.59}
    B200: {on_demand: 7.69}

Nebius:
  marketplace: false
  checked: 2026-11-28
  source: ewyluda/gpu-price-index
  prices:
    H100: {on_demand: 4.50}
    H200: {on_demand: 5.40}
    B200: {on_demand: 8.50}
    B300: {on_demand: 9.50}

RunPod:
  marketplace: false
  terms: Secure Cloud.
  checked: 2026-11-28
  source: ewyluda/gpu-price-index
  prices:
    A100: {on_demand: 2.19}
    H100: {on_demand: 4.39}
    H200: {on_demand: 5.29}
    B200: {on_demand: 8.99}
    B300: {on_demand: 10.49}
    MI300X: {on_demand: 2.39}

Hyperstack:
  marketplace: false
  checked: 2026-11-28
  source: ewyluda/gpu-price-index
  prices:
    A100: {on_demand: 1.60}
    H100: {on_demand: 3.20}
    H200: {on_demand: 3.99}
    B200: {on_demand: 6.00}
    B300: {on_demand: 7.40}

Vast.ai:
  marketplace: true
  terms: The median of its offers.
  checked: 2026-11-28
  source: ewyluda/gpu-price-index
  prices:
    A100: {on_demand: 1.18}
    H100: {on_demand: 1.79}
    H200: {on_demand: 5.07}
    B200: {on_demand: 9.22}

CoreWeave:
  marketplace: false
  checked: 2026-12-12
  source: A public price tracker.
  prices:
    H100: {on_demand: 8.07}

Crusoe:
  marketplace: false
  checked: 2026-12-12
  source: A public price tracker.
  prices:
    H100: {on_demand: 4.50}

Together:
  marketplace: false
  checked: 2026-12-12
  source: A public price tracker.
  prices:
    H100: {on_demand: 3.99}

Civo:
  marketplace: false
  checked: 2026-09-25
  source: A third party's copy of the vendor's page.
  prices:
    H100: {on_demand: 2.99, reserved: 2.69, three_years: 2.49}
    H200: {on_demand: 3.49, reserved: 3.19, three_years: 2.99}
    B300: {on_demand: 7.49, reserved: 6.49, three_years: 5.49}

Gcore:
  marketplace: false
  checked: 2026-09-25
  source: A third party's copy of the vendor's page.
  prices:
    H100: {on_demand: 2.50, reserved: 2.04, three_years: 1.93}

DigitalOcean:
  marketplace: false
  checked: 2026-09-25
  source: A third party's copy of the vendor's page.
  prices:
    H100: {on_demand: 4.41, reserved: 3.26}
