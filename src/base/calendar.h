// Dates as people write them.
#pragma once

#include "base/format.h"

typedef struct {
    int year;
    int month; // from 1
    int day;   // from 1; 0 when only the month was written
} bg_date;

// How to read a date such as 01/02/2027.
typedef enum { BG_DATES_UNKNOWN, BG_DAY_FIRST, BG_MONTH_FIRST } bg_date_order;

typedef enum { BG_DATE_OK, BG_DATE_AMBIGUOUS, BG_DATE_INVALID } bg_date_status;

// Reads 2027-01, 2027-01-15, 2027/01/15, Jan 2027, 15 January 2027, Jan 15, 2027 and 15/01/2027.
// A time of day may follow; it goes to `seconds`, which may be NULL. Time zones are ignored.
bg_date_status bg_date_parse(const char *text, bg_date_order order, bg_date *date, double *seconds);

// From 1, for "April", "apr", "4" or "04"; 0 for anything else.
int bg_month_of_year(const char *text);

// Months since year 0, and days since year 1.
int bg_date_month_number(bg_date date);
int bg_date_day_number(bg_date date);
bg_date bg_date_of_month_number(int number);

// "Jul 2027"
bg_word bg_month_name(int month_number);
