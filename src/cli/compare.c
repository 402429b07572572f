#include "cli/commands.h"
#include "replay/stored.h"
#include "report/comparison.h"

// A stored scenario's warnings were shown when it ran, so only errors are passed on.
static bg_study *reopen(const char *folder, bg_diag *diag) {
    g_autoptr(bg_diag) messages = bg_diag_create();
    bg_study *study = bg_study_reopen(folder, 1, messages);
    for (size_t i = 0; i < bg_diag_count(messages); i++) {
        const bg_message *message = bg_diag_message(messages, i);
        if (message->severity == BG_ERROR)
            bg_refuse(diag, message->place, message->field, "%s", message->text);
    }
    return study;
}

int command_compare(const arguments *given, bg_diag *diag) {
    const char *const *names = (const char *const *)given->operands->pdata;
    g_autoptr(bg_study) before = reopen(names[0], diag);
    g_autoptr(bg_study) after = reopen(names[1], diag);
    if (!before || !after)
        return BG_BAD_INPUT;
    bg_comparison comparison = bg_compare(before, after);
    if (flag_text(given, FLAG_JSON)) {
        print_text(bg_comparison_json(&comparison, names));
        return BG_OK;
    }
    g_autoptr(bg_doc) doc = bg_doc_create(BG_FOR_TERMINAL, false);
    bg_show_comparison(doc, &comparison, names);
    print_doc(doc);
    return BG_OK;
}
