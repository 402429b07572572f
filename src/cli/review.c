// A stored run beside what has happened since, and its scenario as it stands today.
#include "report/review.h"
#include "cli/commands.h"

#include <stdio.h>

static bg_review *open_review(const arguments *given, bg_diag *diag) {
    static const char *const orders[] = {"dmy", "mdy"}, *const marks[] = {"point", "comma"};
    const char *destination = flag_text(given, FLAG_WRITE);
    int order = -1, mark = -1, threads = 0;
    flag_choice(given, FLAG_DATES, orders, G_N_ELEMENTS(orders), &order, diag);
    flag_choice(given, FLAG_DECIMAL, marks, G_N_ELEMENTS(marks), &mark, diag);
    read_threads(given, &threads, diag);
    check_pdf(given, diag);
    if (destination)
        check_can_save(given, destination, diag);
    else if (flag_text(given, FLAG_SET))
        bg_refuse(diag, BG_NOWHERE, "--set",
                  "changes the scenario that is written, not the run. Add --write FILE.");
    if (bg_diag_error_count(diag) > 0)
        return NULL;
    const bg_review_request request = {
        given->operands->pdata[0],
        flag_text(given, FLAG_OPTION),
        {given->operands->pdata[1], (bg_date_order)(order + 1), (bg_decimal_mark)(mark + 1)},
        threads};
    return bg_review_open(&request, diag);
}

int command_review(const arguments *given, bg_diag *diag) {
    g_autoptr(bg_review) review = open_review(given, diag);
    if (!review)
        return BG_BAD_INPUT;
    const char *destination = flag_text(given, FLAG_WRITE), *folder = flag_text(given, FLAG_OUTPUT);
    bg_moved_on moved = {0};
    bg_status status = destination
                           ? bg_move_on(review, given->values[FLAG_SET], destination, &moved, diag)
                           : BG_OK;
    if (destination && status == BG_OK)
        status = save_scenario(destination, moved.text, diag);
    if (status != BG_OK)
        return status;

    g_autoptr(bg_doc) doc = bg_doc_create(BG_FOR_TERMINAL, false);
    bg_show_review(doc, review);
    if (destination)
        bg_show_moved_on(doc, &moved, destination);
    else if (review->actuals.today < review->study->scenario->months)
        bg_doc_say(doc, "To decide again, --write FILE saves the scenario as it stands today.");
    if (!folder)
        bg_doc_say(doc, "For charts, add -o DIR.");
    show_messages(diag);
    if (flag_text(given, FLAG_JSON))
        print_text(bg_review_json(review, destination ? &moved : NULL, destination, diag));
    else
        print_doc(doc);
    (void)fflush(stdout);
    if (folder)
        status = draw_charts(given, doc, folder, "run this command again", diag);
    if (folder && status == BG_OK)
        (void)fprintf(stderr, "The charts are in %s/charts.\n", folder);
    return status;
}
