#include "study/batch.h"
#include "support/suite.h"

static GPtrArray *words_of(const char *line) {
    GPtrArray *words = until_test_ends(g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref);
    char **all = until_test_ends(g_strsplit(line, "|", -1), (GDestroyNotify)g_strfreev);
    for (; *all; all++)
        g_ptr_array_add(words, *all);
    return words;
}

// Each argument is a list between bars. The folders' names, or else the error.
static const char *folders_for(const char *files, const char *sweeps) {
    g_autoptr(bg_diag) diag = bg_diag_create();
    g_autoptr(bg_batch) batch = bg_batch_create(words_of(files), words_of(sweeps), diag);
    const char *names = batch ? "" : text_of("%s", bg_diag_message(diag, 0)->text);
    for (size_t i = 0; batch && i < batch->run_count; i++)
        names = text_of("%s%s%s", names, i ? " " : "", batch->runs[i].name);
    return names;
}

TEST(a_batch_has_a_folder_for_every_combination) {
    CHECK_TEXT(folders_for("runs/a.yaml|b.v2.yml", ""), "a b.v2");
    CHECK_TEXT(folders_for("a.yaml", "x=1,2|y.z=-5%,$3"),
               "x=1+y.z=-5% x=1+y.z=3 x=2+y.z=-5% x=2+y.z=3");
    CHECK_TEXT(folders_for("a.yaml|b.yaml", "x=$40,000,$1 to $2"),
               "a+x=40000 a+x=1_to_2 b+x=40000 b+x=1_to_2");
    CHECK_TEXT(folders_for("old/plan.yaml|new/plan.yaml|c.yaml", ""), "old-plan new-plan c");
}

TEST(batch_folders_stay_inside_apart_and_short) {
    const char *long_value = until_test_ends(g_strnfill(300, 'x'), g_free);
    const char *cases[][2] = {
        {"a.yaml", "../x=../..,/,\\,é,É"},
        {"...yaml|-.yaml|batch.csv.yaml|A.yaml|a.yaml|a.yml|\xff.yaml", ""},
        {"a.yaml", text_of("x=%s1,%s2", long_value, long_value)},
        // Their hashes agree in the first six digits.
        {"a.yaml", text_of("name=%.130s8295,%.130s9989", long_value, long_value)}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *folded = g_utf8_casefold(folders_for(cases[i][0], cases[i][1]), -1);
        GPtrArray *names = words_of(g_strdelimit(folded, " ", '|'));
        CHECK_EQUAL(names->len, ((const int[]){5, 7, 2, 2})[i]);
        g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
        g_hash_table_add(seen, "batch.csv");
        for (guint k = 0; k < names->len; k++) {
            char *name = names->pdata[k];
            CHECK_THAT(g_hash_table_add(seen, name) && !strchr(".-", *name) &&
                           !strpbrk(name, "/\\") && strlen(name) < 140,
                       "%s", name);
        }
    }
}

TEST(a_batch_refuses_repeats_and_too_many_runs) {
    CHECK_CONTAINS(folders_for("a.yaml|a.yaml", ""), "'a.yaml' is given twice");
    CHECK_CONTAINS(folders_for("a.yaml", "x=1,2,1"), "'1' is given twice");
    CHECK_CONTAINS(folders_for("a.yaml", "x=1,2|x=3"), "'x' is given twice");
    CHECK_CONTAINS(folders_for("a.yaml", "x"), "PATH=V1,V2");
    CHECK_CONTAINS(folders_for("1|2|3|4", "a=1,2,3,4|b=1,2,3,4|c=1,2,3,4|d=1,2,3,4"), "1,024 runs");
}
