#include "history/gpu_names.h"

#include "history/readers.h"

#include <math.h>

const char *bg_gpu_class_in(const char *text) {
    static const char *const classes[] = {
        "A100",   "H100",   "H200",         "B200",     "B300",     "GB200", "GH200",
        "MI300X", "MI355X", "V100",         "L40S",     "L40",      "L4",    "T4",
        "A10G",   "A10",    "RTX PRO 6000", "RTX 5090", "RTX 4090", "A30",   "A40"};
    static GRegex *patterns[G_N_ELEMENTS(classes)];
    for (size_t i = 0; i < G_N_ELEMENTS(classes); i++) {
        if (g_once_init_enter(&patterns[i])) {
            g_auto(GStrv) words = g_strsplit(classes[i], " ", -1);
            g_autofree char *name = g_strjoinv("[ _-]?", words),
                            *pattern =
                                g_strdup_printf("(?:(?<![a-z0-9])|(?<=\\dx))%s(?![a-z0-9])", name);
            g_once_init_leave(&patterns[i], g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL));
        }
        if (g_regex_match(patterns[i], text, 0, NULL))
            return g_intern_static_string(classes[i]);
    }
    return NULL;
}

// AWS shortens xlarge to xl in usage types, and Azure drops the underscores in meters.
static const struct {
    const char *pattern, *gpu;
    double gpus;
} INSTANCES[] = {
    {"p3\\.2xl", "V100", 1},
    {"p3\\.8xl", "V100", 4},
    {"p3\\.16xl|p3dn\\.24xl", "V100", 8},
    {"p4de?\\.24xl", "A100", 8},
    {"p5\\.4xl", "H100", 1},
    {"p5\\.48xl", "H100", 8},
    {"p5en?\\.48xl", "H200", 8},
    {"p6-b200\\.48xl", "B200", 8},
    {"p6-b300\\.48xl", "B300", 8},
    {"g4dn\\.(2|4|8|16)?xl", "T4", 1},
    {"g4dn\\.12xl", "T4", 4},
    {"g4dn\\.metal", "T4", 8},
    {"g5\\.(2|4|8|16)?xl", "A10G", 1},
    {"g5\\.(12|24)xl", "A10G", 4},
    {"g5\\.48xl", "A10G", 8},
    {"g6\\.(2|4|8|16)?xl", "L4", 1},
    {"g6\\.(12|24)xl", "L4", 4},
    {"g6\\.48xl", "L4", 8},
    {"g6e\\.(2|4|8|16)?xl", "L40S", 1},
    {"g6e\\.(12|24)xl", "L40S", 4},
    {"g6e\\.48xl", "L40S", 8},
    {"NC24ads[ _]?A100", "A100", 1},
    {"NC48ads[ _]?A100", "A100", 2},
    {"NC96ads[ _]?A100", "A100", 4},
    {"ND96am?sr", "A100", 8},
    {"NC40ads[ _]?H100", "H100", 1},
    {"NC80adis[ _]?H100", "H100", 2},
    {"ND96isr?[ _]?H100", "H100", 8},
    {"ND96isr?[ _]?H200", "H200", 8},
    {"ND96isr?[ _]?MI300X", "MI300X", 8},
    // Google bills a machine's processors and memory apart from its GPUs.
    {"A2 Instance (Core|Ram)", "A100", 0},
    {"A3 ?Ultra Instance (Core|Ram)", "H200", 0},
    {"A3 ?(Plus )?Instance (Core|Ram)", "H100", 0},
};

// "8x H100" and "gpu_8x_h100_sxm5"; and Google's "Nvidia H100 80GB GPU running in Americas".
static double gpus_stated_in(const char *text) {
    g_autoptr(GRegex) pattern = g_regex_new("(?<![a-z0-9.])(\\d\\d?) ?(x|×)[ _-]?(nvidia |amd )?"
                                            "[a-z]{1,3}[ _]?(\\d|pro)",
                                            G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(pattern, text, 0, &match))
        return bg_mentions(text, "GPU (running|attached)|GPU.?h(ou)?r|per GPU|GPU per hour") ? 1
                                                                                             : NAN;
    g_autofree char *count = g_match_info_fetch(match, 1);
    return g_ascii_strtod(count, NULL);
}

bg_billed_item bg_billed_item_in(const char *text) {
    static GRegex *patterns[G_N_ELEMENTS(INSTANCES)];
    for (size_t i = 0; i < G_N_ELEMENTS(INSTANCES); i++) {
        if (g_once_init_enter(&patterns[i])) {
            g_autofree char *pattern = g_strdup_printf("(?<![a-z0-9])(?:%s)", INSTANCES[i].pattern);
            g_once_init_leave(&patterns[i], g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL));
        }
        if (!g_regex_match(patterns[i], text, 0, NULL))
            continue;
        // These lines of AWS's count a machine's hours a second time, or hours in which it was off.
        bool beside = bg_mentions(text, "ebs.?optimi|mbps|unused|reservation:|per reservation");
        return (bg_billed_item){g_intern_static_string(INSTANCES[i].gpu),
                                beside ? 0 : INSTANCES[i].gpus, true};
    }
    const char *gpu = bg_gpu_class_in(text);
    bool is_gpu =
        gpu || bg_mentions(text, "(?<![a-z0-9])([pg]r?\\d[a-z0-9-]*\\.\\d*xl|N[CD]\\d+[a-z]*[ _])|"
                                 "(?<![a-z])GPU(?![a-z])");
    return (bg_billed_item){gpu, is_gpu ? gpus_stated_in(text) : NAN, is_gpu};
}
