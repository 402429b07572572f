#include "api/call.h"
#include "api/problem.h"
#include "base/setting.h"

// Those from STORE on concern a run into a folder.
typedef enum {
    PLANS,
    SEED,
    SAMPLER,
    THREADS,
    STORE,
    NO_REPORT,
    PDF,
    FORCE,
    RESUME,
    COUNT
} setting_id;
static const char *const NAMES[COUNT] = {"plans",     "seed", "sampler", "threads", "store",
                                         "no-report", "pdf",  "force",   "resume"};

// The value as a number, or as its place among the choices.
static bg_status read_value(setting_id which, const char *text, uint64_t *value, bg_diag *diag) {
    static const char *const truths[] = {"false", "true"};
    const char *name = NAMES[which];
    int choice = 0;
    bg_status status;
    switch (which) {
    case PLANS:
        return bg_setting_whole(name, text, 1, BG_MOST_PLANS, value, diag);
    case SEED:
        return bg_setting_whole(name, text, 0, INT64_MAX, value, diag);
    case THREADS:
        return bg_setting_whole(name, text, 1, BG_MOST_THREADS, value, diag);
    case SAMPLER:
        status = bg_setting_choice(name, text, BG_METHOD_NAMES, BG_METHOD_COUNT, &choice, diag);
        break;
    case STORE:
        status = bg_setting_choice(name, text, BG_STORE_NAMES, BG_STORE_CHOICES, &choice, diag);
        break;
    default:
        status = bg_setting_choice(name, text, truths, G_N_ELEMENTS(truths), &choice, diag);
    }
    *value = (uint64_t)choice;
    return status;
}

static void apply(bg_problem *problem, setting_id which, uint64_t value) {
    switch (which) {
    case PLANS:
        problem->recipe.plans = value;
        break;
    case SEED:
        problem->recipe.seed = value;
        break;
    case SAMPLER:
        problem->recipe.method = (bg_method)value;
        break;
    case THREADS:
        problem->threads = (int)value;
        break;
    case STORE:
        problem->recipe.store = (bg_store_choice)value;
        break;
    case NO_REPORT:
        problem->request.report = !value;
        break;
    case PDF:
        problem->request.pdf = value;
        break;
    case FORCE:
        problem->request.force = value;
        break;
    default:
        problem->request.resume = value;
    }
}

bg_status bg_problem_set(bg_problem *problem, const char *setting, const char *value, bg_log *log) {
    bg_call call = bg_call_start(__func__, log);
    int which = 0;
    uint64_t number = 0;
    if (!BG_HAS(&call, problem) || !BG_HAS(&call, setting) || !BG_HAS(&call, value) ||
        bg_setting_choice(__func__, setting, NAMES, COUNT, &which, call.diag) != BG_OK ||
        read_value((setting_id)which, value, &number, call.diag) != BG_OK)
        return bg_call_end(&call, BG_BAD_INPUT);
    if (which >= STORE && !problem->study)
        return bg_call_end(&call,
                           bg_refuse(call.diag, BG_NOWHERE, NAMES[which],
                                     "is for scenarios. A model of your own stores nothing."));
    apply(problem, (setting_id)which, number);
    return bg_call_end(&call, BG_OK);
}
