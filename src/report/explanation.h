// One plan of a run, for people and as JSON.
#pragma once

#include "replay/explanation.h"
#include "report/doc/doc.h"

void bg_show_explanation(bg_doc *doc, const bg_explanation *explanation);
// All that bg_cost_json() has, and the plan's number and inputs.
char *bg_explanation_json(const bg_explanation *explanation);
