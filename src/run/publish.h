// The files of a run other than results.h5.
#pragma once

#include "report/doc/doc.h"
#include "study/findings.h"

#define BG_SUMMARY_FILE "summary.json"

// What the report needs answered.
extern const bg_questions BG_EVERY_QUESTION;

// Draws the document's charts into the folder. Without gnuplot it warns, naming `retry`, what to
// do to draw them later.
bg_status bg_publish_charts(const bg_doc *doc, const char *folder, bool pdf, int threads,
                            const char *retry, bg_diag *diag);

// The base plan's tables, each as a CSV file in the folder.
bg_status bg_publish_tables(const bg_study *study, const char *folder, bg_diag *diag);

// The name of an appendix, a summary or a workbook that is in the folder, or NULL.
const char *bg_published_file(const char *folder);
// Removes what bg_publish wrote, since an old appendix beside new results would be taken for
// theirs.
void bg_unpublish(const char *folder);

// Writes summary.json and, unless `findings` is NULL, the charts, the tables, the appendix and the
// workbook.
bg_status bg_publish(const bg_study *study, const bg_findings *findings, const char *summary_json,
                     const char *folder, bool pdf, bg_diag *diag);
