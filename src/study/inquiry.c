#include "study/inquiry.h"

#include "base/watch.h"

bg_status bg_inquiry_follow(bg_inquiry *inquiry, size_t part, bg_status (*find)(bg_inquiry *)) {
    // In the order of bg_finding_part.
    static const char *const steps[] = {"sensitivity",  "break-even", "the map", "weaknesses",
                                        "better terms", "the search", "vendors", "cash",
                                        "the spread",   "stresses"};
    _Static_assert(BG_FIND_ALL == (1 << G_N_ELEMENTS(steps)) - 1, "every part has a name");
    const unsigned asked = inquiry->questions->parts;
    const bg_phase phase = bg_phase_begin("Analysing", NULL, inquiry->diag);
    bg_phase_name_step(&phase, steps[part]);
    bg_phase_reach(&phase, (uint64_t)__builtin_popcount(asked & ((1U << part) - 1)),
                   (uint64_t)__builtin_popcount(asked));
    return bg_phase_end(&phase, find(inquiry));
}
