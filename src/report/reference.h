// Pages that describe the program itself.
#pragma once

#include "report/doc/doc.h"
#include "scenario/distribution/priors.h"

// docs/fields.md, from the table of fields. The caller frees it.
char *bg_fields_page(void);

void bg_show_priors(bg_doc *doc, const bg_prior_list *list);
