// The lines of a bill, from a FOCUS export, AWS Cost Explorer's download or a plain list.
#pragma once

#include "history/gpu_names.h"
#include "history/readers.h"

typedef struct {
    double from, to; // hours; `to` is NaN if the bill does not say
    double cost;     // towards the month's total
    bool counted;    // false for a line that only shows how far the bill reaches
    bool for_use;    // and not a purchase, a tax or a credit
    // Of a line for GPUs:
    bool is_gpu;
    const char *gpu;
    double gpu_hours, gpu_cost;
} bg_charge;

typedef struct {
    void (*add)(const bg_charge *charge, void *context);
    void *context;
    bool has_cost;  // set before any charge is added; false for a list of GPU-hours alone
    bool lists_all; // a month with no charge cost nothing
} bg_charge_sink;

bg_status bg_charges_read(bg_source *source, bg_charge_sink *sink, bg_diag *diag);
// cost_explorer.c
bg_status bg_cost_explorer_read(bg_source *source, bg_charge_sink *sink, bg_diag *diag);

// Warns of GPUs that are billed by the machine, where its size is unknown.
void bg_warn_of_unsized(const bg_history *history, int line, const char *item, bg_diag *diag);
// Refuses an amount that no bill has.
bg_status bg_read_amount(const bg_sheet *page, const bg_record_line *row, bg_number_column *column,
                         double *amount, bg_diag *diag);
