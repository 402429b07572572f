#include "run/verify.h"

#include "cli/commands.h"
#include "report/words.h"

#include <inttypes.h>
#include <stdio.h>

static void print_json(const bg_verification *found) {
    static const char *const replays[] = {"identical", "rounding", "different"};
    printf("{\n  \"ok\": %s,\n  \"plans\": %" PRIu64 ",\n  \"columns\": %zu,\n"
           "  \"replayed\": %" PRIu64 ",\n  \"replay\": \"%s\"\n}\n",
           found->likeness == BG_DIFFERENT ? "false" : "true", found->plans, found->columns,
           found->replays, replays[found->likeness]);
}

static void print_words(const bg_verification *found, const char *folder) {
    static const char *const replays[] = {
        "the same, bit for bit",
        "the same but for their last digits, as on another machine or release", "DIFFERENT"};
    printf("%s is intact: ", folder);
    if (found->columns > 0)
        printf("%s of %s, and all else in it, match their checksums.\n",
               bg_counted((double)found->columns, "column").s,
               bg_counted((double)found->plans, "plan").s);
    else
        printf("it matches its checksums. It stores only a sample of its plans.\n");
    printf("Replayed %s: %s.\n", bg_counted((double)found->replays, "plan").s,
           replays[found->likeness]);
}

int command_verify(const arguments *given, bg_diag *diag) {
    const char *folder = given->operands->pdata[0];
    bg_verify_request request = {.replays = BG_USUAL_REPLAYS};
    if (flag_whole(given, FLAG_PLANS, 1, BG_MOST_PLANS, &request.replays, diag) != BG_OK ||
        read_threads(given, &request.threads, diag) != BG_OK)
        return BG_BAD_INPUT;
    bg_verification found;
    bg_status status = bg_verify(folder, &request, &found, diag);
    if (status != BG_OK)
        return status;
    if (flag_text(given, FLAG_JSON))
        print_json(&found);
    else
        print_words(&found, folder);
    if (found.likeness != BG_DIFFERENT)
        return BG_OK;
    return bg_fail(diag,
                   "buygate %s does not give the plans that buygate %s stored in %s. The stored "
                   "figures can still be read. To replay them, use the release that made them.",
                   bg_version(), found.version, folder);
}
