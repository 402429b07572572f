// What releases answered and stored, as frozen in tests/data/version-1, must still hold. All of it
// is from commit a2c3d7a, but for the portfolios.
#include "support/program.h"

#include <stdlib.h>

#define FROZEN TEST_DATA "version-1/"

static void check_number(double now, double frozen, const char *where) {
    CHECK_THAT(isfinite(frozen) ? fabs(now - frozen) <= 1e-7 * fmax(fabs(frozen), 10)
                                : now == frozen || (isnan(now) && isnan(frozen)),
               "%s is %.12g, and was %.12g", where, now, frozen);
}

// Later releases may add keys.
static void check_json(json_t *now, json_t *frozen, const char *where) {
    if (!CHECK_THAT(now != NULL, "%s is gone", where))
        return;
    const char *key = NULL;
    json_t *value = NULL;
    size_t i = 0;
    if (json_is_object(frozen)) {
        json_object_foreach(frozen, key, value)
            check_json(json_object_get(now, key), value, text_of("%s/%s", where, key));
    } else if (json_is_array(frozen)) {
        CHECK_EQUAL(json_array_size(now), json_array_size(frozen));
        json_array_foreach(frozen, i, value)
            check_json(json_array_get(now, i), value, text_of("%s/%zu", where, i));
    } else if (json_is_number(frozen) && json_is_number(now)) {
        check_number(json_number_value(now), json_number_value(frozen), where);
    } else {
        CHECK_THAT(json_equal(now, frozen), "%s has changed", where);
    }
}

static char **split(const char *text, const char *separator) {
    return until_test_ends(g_strsplit(text, separator, -1), (GDestroyNotify)g_strfreev);
}

static void check_plans(const char *csv, json_t *frozen, const char *name) {
    char **lines = split(csv, "\n"), **columns = split(g_strchomp(lines[0]), ",");
    REQUIRE(g_strv_length(columns) == json_object_size(frozen));
    for (size_t plan = 0; plan < json_array_size(json_at(frozen, "plan")); plan++) {
        char **cells = split(g_strchomp(lines[plan + 1]), ",");
        for (size_t i = 0; columns[i]; i++) {
            json_t *was = json_array_get(json_object_get(frozen, columns[i]), plan);
            REQUIRE(was);
            check_number(*cells[i] ? strtod(cells[i], NULL) : NAN,
                         strtod(json_string_value(was), NULL),
                         text_of("%s: %s in plan %zu", name, columns[i], plan));
        }
    }
}

static void check_released_answers(const char *program) {
    char **lines = split(read_text(FROZEN "answers.jsonl"), "\n");
    size_t count = 0;
    for (; *lines[count]; count++) {
        json_t *frozen = json_of(lines[count]);
        const char *name = string_at(frozen, "name");
        scratch_file("scenario.yaml", string_at(frozen, "scenario"));
        check_json(json_from(shell("%s cost scenario.yaml --json", program)),
                   json_at(frozen, "base"), name);
        REQUIRE(shell("%s run scenario.yaml -n 6 --no-report --force -o out", program).status == 0);
        check_plans(shell("%s export out", program).out, json_at(frozen, "plans"), name);
    }
    CHECK_EQUAL(count, 46);
}

TEST(released_scenarios_give_the_released_answers_on_the_same_draws) {
    check_released_answers("\"$BUYGATE\"");
    check_released_answers("BUYGATE_ISA=portable \"$BUYGATE\"");
}

// Also writes the run's scenario, as it was frozen, to NAME.yaml.
static void lay_out(const char *file, const char *name) {
    REQUIRE(shell("mkdir %s && cp '" FROZEN "%s.h5' %s/results.h5", file, file, file).status == 0);
    for (char **line = split(read_text(FROZEN "answers.jsonl"), "\n"); **line; line++)
        if (g_str_has_prefix(*line, text_of("{\"name\":\"%s\"", name)))
            scratch_file(text_of("%s.yaml", name), string_at(json_of(*line), "scenario"));
}

static void check_replays(const char *folder) {
    const char *replay = string_at(json_from(buygate("verify %s --json", folder)), "replay");
    CHECK_THAT(g_str_equal(replay, "identical") || g_str_equal(replay, "rounding"), "%s: %s",
               folder, replay);
}

static void check_same_odds(json_t *run, json_t *fresh) {
    check_json(json_at(run, "outcomes/saving"), json_at(fresh, "outcomes/saving"), "saving");
    check_json(json_at(run, "gate/p_all"), json_at(fresh, "gate/p_all"), "p_all");
}

TEST(released_runs_verify_explain_export_and_resume) {
    static const char *const runs[][2] = {{"reference", "--store all"},
                                          {"robotics-lab", "--sampler lhs --seed 3"},
                                          {"one-node", "--sampler random --store none"}};
    for (size_t i = 0; i < G_N_ELEMENTS(runs); i++) {
        const char *name = runs[i][0], *flags = runs[i][1];
        lay_out(name, name);
        check_replays(name);
        const char *exported = buygate("export %s --plan 69 --columns saving", name).out;
        REQUIRE(strstr(exported, "\n69,"));
        check_number(
            number_at(json_from(buygate("explain %s --plan 69 --json", name)), "outcomes/saving"),
            strtod(strstr(exported, "\n69,") + 4, NULL), name);

        ran resumed =
            buygate("run %s.yaml %s -n 9000 --no-report --json --resume -o %s", name, flags, name);
        CHECK_THAT(!strstr(resumed.err, "costed again"), "%s", resumed.err);
        check_same_odds(
            json_from(resumed),
            json_from(
                buygate("run %s.yaml %s -n 9000 --no-report --json --force -o new", name, flags)));
        check_replays(name);
    }
}

TEST(a_released_shard_verifies_and_merges_with_a_new_one) {
    lay_out("startup-shard", "startup");
    check_replays("startup-shard");
    REQUIRE(buygate("run startup.yaml -n 4200 --shard 0/2 -o first").status == 0);
    check_same_odds(json_from(buygate("merge first startup-shard --no-report --json -o merged")),
                    json_from(buygate("run startup.yaml -n 4200 --no-report --json -o whole")));
    check_replays("merged");
}

// Release 0.2.0 ran the scenarios of these names with -n 70 --store all, and explained plan 0.
TEST(released_portfolios_replay_with_the_sizes_that_they_were_made_with) {
    static const char *const names[] = {"growth-open", "every-portfolio-field"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const char *name = names[i];
        lay_out(name, name);
        check_replays(name);
        json_t *stored = json_of(read_text(text_of(FROZEN "%s.json", name)));
        check_json(json_from(buygate("explain %s --plan 0 --json", name)), stored, name);
    }
}
