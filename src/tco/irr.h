// The yearly rates at which dated cash flows are worth nothing.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    double time; // in months
    double amount;
} bg_flow;

// Rates outside these are not looked for.
#define BG_LEAST_IRR (-0.99)
#define BG_GREATEST_IRR 100.0
enum { BG_MOST_IRRS = 8 };

typedef enum {
    BG_IRR_RETURN,    // one rate, under which the flows are worth having
    BG_IRR_BORROWING, // one rate, above which they are: money comes first, and is paid for later
    BG_IRR_SEVERAL,
    BG_IRR_ALWAYS_AHEAD, // none: they are worth having at every rate
    BG_IRR_ALWAYS_BEHIND,
    BG_IRR_NO_FLOWS,
    BG_IRR_KINDS
} bg_irr_kind;
extern const char *const BG_IRR_KIND_NAMES[BG_IRR_KINDS];

typedef struct {
    bg_irr_kind kind;
    size_t count;
    double rates[BG_MOST_IRRS]; // rising
} bg_irr;

// The flows are in order of time, with no two at one time.
bg_irr bg_irr_of(const bg_flow *flows, size_t count);

double bg_present_value(const bg_flow *flows, size_t count, double yearly_rate);
