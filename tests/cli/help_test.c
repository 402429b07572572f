#include "study/simple.h"

// The first group of each match.
static const GPtrArray *matches(const char *pattern, const char *text) {
    GPtrArray *found =
        until_test_ends(g_ptr_array_new_with_free_func(g_free), (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_ptr_array_add(found, g_match_info_fetch(match, 1));
    return found;
}

static const GPtrArray *command_names(void) {
    const GPtrArray *names = matches("^  (?!buygate)(\\w+)", buygate("--help").out);
    REQUIRE(names->len >= 17);
    return names;
}

static const char *help_of(const char *name) {
    return buygate("%s --help", name).out;
}

TEST(help_fits_80_columns) {
    const GPtrArray *names = command_names();
    for (guint i = 0; i <= names->len; i++) {
        const GPtrArray *wide = matches("^(.{81,})$", help_of(i ? names->pdata[i - 1] : ""));
        CHECK_THAT(wide->len == 0, "too wide: %s", wide->len ? (char *)wide->pdata[0] : "");
    }
}

// The files that the examples take for granted, apart from those that `init` and `run` make.
static void make_files_for_examples(void) {
    const char *run = "run plan.yaml -n 8192 --no-report";
    scratch_file("prices.csv", "gpu,price\nH100,2.1\nH100,2.5\nH100,2.9\nA100,1.4\nH100,3.4\n"
                               "H100,2.2\nH100,2.7\nH100,3.0\nH100,2.4\nH100,2.6\n");
    scratch_file("actuals.csv", "month,gpu_hours\n0,30000\n1,33000\n2,35000\n");
    CHECK_EQUAL(buygate("%s -o results/first-quote", run).status, 0);
    CHECK_EQUAL(buygate("%s -o results/second-quote --set own.lead_months=5", run).status, 0);
    for (int shard = 0; shard < 2; shard++)
        CHECK_EQUAL(buygate("%s --shard %d/2 -o shards/%d", run, shard, shard).status, 0);
}

TEST(the_examples_work_one_after_another) {
    static const char until_it_serves[] =
        " --no-open >address & read -r line <address && kill $!; wait $!";
    REQUIRE(shell("mkfifo address").status == 0);
    const GPtrArray *names = command_names();
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i], *help = help_of(name);
        const GPtrArray *example = matches("^Example:\n  buygate (.*)", help);
        REQUIRE(example->len == 1);
        // Few plans, and no reports but that of `report`, keep this quick.
        ran result = shell("\"$BUYGATE\" %s%s%s%s", (char *)example->pdata[0],
                           strstr(help, "--seed") ? " -n 1024" : "",
                           strstr(help, "--no-report") ? " --no-report" : "",
                           strstr(help, "--no-open") ? until_it_serves : "");
        CHECK_THAT(result.status == 0, "`buygate %s`: %s", (char *)example->pdata[0], result.err);
        if (strcmp(name, "init") == 0)
            make_files_for_examples();
    }
}

// What bash offers after these words, of which the last is being typed.
static const char *offered(const char *words) {
    scratch_file("complete", "eval \"$(\"$BUYGATE\" help --bash-completion)\"\n"
                             "compopt() { echo \"$2\"; }\n"
                             "COMP_WORDS=(buygate \"$@\") COMP_CWORD=$#\n"
                             "_buygate\n"
                             "((${#COMPREPLY[@]} == 0)) || echo \"${COMPREPLY[*]}\"\n");
    ran result = shell("bash complete %s", words);
    CHECK_TEXT(result.err, "");
    return text_of("%.*s", (int)strcspn(result.out, "\n"), result.out);
}

TEST(completion_offers_commands_flags_choices_and_paths) {
    static const char *const cases[][2] = {{"sen", "sensitivity"},
                                           {"--v", "--version"},
                                           {"help ve", "verify vendors"},
                                           {"run plan.yaml --re", "--resume --require-buy"},
                                           {"cost --sam", ""},
                                           {"run --sampler ''", "sobol lhs random"},
                                           {"run --store = n", "none"},
                                           {"run --store =", "outcomes all none"},
                                           {"run --seed ''", ""},
                                           {"run ''", "default"},
                                           {"run --json pl", "default"},
                                           {"report ''", "dirnames"},
                                           {"run -o ''", "dirnames"},
                                           {"export -o ''", "default"},
                                           {"nonsense ''", ""}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        CHECK_TEXT(offered(cases[i][0]), cases[i][1]);
}

TEST(the_choices_offered_are_those_that_the_program_lists) {
    static const char *const flags[] = {"run " SIMPLE " --sampler",
                                        "run " SIMPLE " --store",
                                        "optimize " SIMPLE " --objective",
                                        "cost " SIMPLE " --table",
                                        "fit none.csv --kind",
                                        "fit none.csv --dates",
                                        "fit none.csv --decimal",
                                        "vendors " SIMPLE " --require"};
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++) {
        const char *listed = strrchr(buygate("%s zzzzzzzzzzzzzz", flags[i]).err, ':');
        const GPtrArray *words = matches("(\\S+)", offered(text_of("%s ''", flags[i])));
        REQUIRE(listed);
        CHECK_EQUAL(words->len, 1 + matches("(, | and | or )", listed)->len);
        for (guint k = 0; k < words->len; k++)
            CHECK_CONTAINS(listed, words->pdata[k]);
    }
}

TEST(the_man_page_has_every_flag_under_its_command) {
    g_autoptr(GString) page = g_string_new(buygate("help --man").out);
    g_string_replace(page, "\\-", "-", 0);
    const GPtrArray *names = command_names();
    for (guint i = 0; i < names->len; i++) {
        const char *section =
            strstr(page->str, text_of(".SS \"buygate %s", (char *)names->pdata[i]));
        REQUIRE(section);
        section = text_of("%.*s", (int)(strstr(section, "Example:") - section), section);
        const GPtrArray *flags = matches("^  (?:-\\w, )?(--[\\w-]+)", help_of(names->pdata[i]));
        CHECK_EQUAL(matches("^(\\.TP)$", section)->len, flags->len);
        for (guint k = 0; k < flags->len; k++)
            CHECK_CONTAINS(section, text_of("%s\\fR", (char *)flags->pdata[k]));
    }
}
