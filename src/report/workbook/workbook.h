// The base plan as a spreadsheet with live formulas and, once the study is simulated, its odds.
#pragma once

#include "study/study.h"

#define BG_WORKBOOK_FILE "workbook.xlsx"

// The folder must be there.
bg_status bg_workbook_write(const bg_study *study, const char *folder, bg_diag *diag);
