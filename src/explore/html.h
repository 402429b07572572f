// Sections of a report as HTML, with their charts inside.
#pragma once

#include "report/doc/doc.h"

// A whole page if it has a title, and else a part of one. NULL after an error.
char *bg_html_with_charts(const bg_doc *doc, const char *title, bg_diag *diag);
