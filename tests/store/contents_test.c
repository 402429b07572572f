// results.h5 as another program would read it.
#include "study/simple.h"

#include <gsl/gsl_sort.h>
#include <hdf5.h>

static void close_file(void *file) {
    H5Fclose(*(hid_t *)file);
    g_free(file);
}

static hid_t stored(const char *folder, const char *arguments) {
    REQUIRE(buygate("run %s --no-report -o %s", arguments, folder).status == 0);
    hid_t file =
        H5Fopen(scratch_path(text_of("%s/results.h5", folder)), H5F_ACC_RDONLY, H5P_DEFAULT);
    REQUIRE(file >= 0);
    until_test_ends(g_memdup2(&file, sizeof file), close_file);
    return file;
}

static double *column(hid_t file, const char *path, size_t plans) {
    double *values = until_test_ends(g_new(double, plans), g_free);
    hid_t data = H5Dopen2(file, path, H5P_DEFAULT);
    REQUIRE(data >= 0 && H5Dget_storage_size(data) == plans * sizeof(double));
    CHECK(H5Dread(data, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, values) >= 0);
    H5Dclose(data);
    return values;
}

// Counts come back as text too.
static const char *attribute(hid_t file, const char *path, const char *name) {
    hid_t note = H5Aopen_by_name(file, path, name, H5P_DEFAULT, H5P_DEFAULT),
          type = H5Aget_type(note);
    union {
        char *text;
        uint64_t count;
    } value = {0};
    REQUIRE(H5Aread(note, type, &value) >= 0);
    const char *text = H5Tget_class(type) == H5T_STRING
                           ? until_test_ends(value.text, free)
                           : text_of("%" G_GUINT64_FORMAT, value.count);
    H5Tclose(type);
    H5Aclose(note);
    return text;
}

TEST(stored_outcomes_follow_from_the_stored_inputs) {
    enum { PLANS = 40001 };
    hid_t file = stored("out", SIMPLE UNCERTAIN_RENT " -n 40001 --store all");
    const double *price = column(file, "inputs/gpus.G.rent_price", PLANS),
                 *saving = column(file, "outcomes/saving", PLANS);
    size_t right = 0;
    for (size_t i = 0; i < PLANS; i++)
        right += price[i] > 2 && price[i] < 4 &&
                 fabs(USED_HOURS * price[i] - FLEET_PRICE - saving[i]) < 1e-6;
    CHECK_EQUAL(right, PLANS);
}

TEST(a_longer_run_begins_with_the_plans_of_a_shorter_one) {
    for (const char *const *sampler = (const char *[]){"sobol", "lhs", "random", NULL}; *sampler;
         sampler++) {
        const double *few =
            column(stored(*sampler, text_of(REFERENCE " -n 1001 --sampler %s", *sampler)),
                   "outcomes/saving", 1001);
        const double *many = column(stored(text_of("%s-more", *sampler),
                                           text_of(REFERENCE " -n 20k --sampler %s", *sampler)),
                                    "outcomes/saving", 20000);
        size_t same = 0;
        while (same < 1001 && few[same] == many[same])
            same++;
        CHECK_EQUAL(same, 1001);
    }
}

TEST(store_chooses_the_groups_and_changes_no_figure) {
    static const char *const choices[] = {"none", "outcomes", "all"};
    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++) {
        hid_t file =
            stored(choices[i], text_of(SIMPLE UNCERTAIN_RENT " -n 999 --store %s", choices[i]));
        CHECK_EQUAL(H5Lexists(file, "outcomes", H5P_DEFAULT), i >= 1);
        CHECK_EQUAL(H5Lexists(file, "inputs", H5P_DEFAULT), i == 2);
        CHECK_TEXT(attribute(file, ".", "store"), choices[i]);
        CHECK_EQUAL(shell("cmp none/summary.json %s/summary.json", choices[i]).status, 0);
    }
}

TEST(reported_percentiles_are_those_of_the_stored_plans) {
    enum { PLANS = 100000 };
    hid_t file = stored("out", REFERENCE " -n 100k");
    json_t *summary = json_of(read_text(scratch_path("out/summary.json")));
    for (const char *const *name = (const char *[]){"saving", "own.cost", "payback_month", NULL};
         *name; name++) {
        double *plans = column(file, text_of("outcomes/%s", *name), PLANS), infinite = 0;
        json_t *figures = json_at(summary, text_of("outcomes/%s", *name));
        gsl_sort(plans, 1, PLANS);
        for (const int *level = (const int[]){5, 10, 50, 80, 90, 95, 0}; *level; level++) {
            json_t *figure = json_at(figures, text_of("p%d", *level));
            double value = json_is_null(figure) ? INFINITY : json_number_value(figure);
            const double *above = plans + PLANS / 100 * *level;
            CHECK_THAT(above[-1] <= value && value <= *above, "%s p%d is %g", *name, *level, value);
        }
        for (size_t i = 0; i < PLANS; i++)
            infinite += isinf(plans[i]) != 0;
        CHECK_EQUAL(json_number_value(json_object_get(figures, "mean_leaves_out")), infinite);
    }
}

TEST(the_root_says_how_the_run_was_made) {
    hid_t file = stored("out", SIMPLE " -n 7 --seed 9007199254740993 --sampler lhs");
    static const char *const notes[][2] = {
        {"format_version", "1"},      {"name", "Simple"}, {"plans", "7"},
        {"seed", "9007199254740993"}, {"sampler", "lhs"}, {"buygate_version", BUYGATE_VERSION}};
    for (size_t i = 0; i < G_N_ELEMENTS(notes); i++)
        CHECK_TEXT(attribute(file, ".", notes[i][0]), notes[i][1]);
    CHECK_TEXT(attribute(file, "outcomes/saving", "unit"), "$");
}

TEST(names_with_dots_slashes_and_percent_signs_stay_apart) {
    scratch_file("plan.yaml", text_of("%soptions: {'R&D/v1.5': {like: own}, 'R&D%%2Fv1.5': {like: "
                                      "rent}}\nuncertain: {'.': 1 to 2, '算力/100%%': 5 to 6}\n",
                                      read_text(SOURCE_ROOT "/tests/study/simple.yaml")));
    hid_t file = stored("out", "plan.yaml -n 3 --store all");
    CHECK_RELATIVE(*column(file, "outcomes/R&D%2Fv1.5.cost", 3), FLEET_PRICE, 1e-12);
    CHECK_RELATIVE(*column(file, "outcomes/R&D%252Fv1.5.cost", 3), 3 * USED_HOURS, 1e-12);
    CHECK_TEXT(attribute(file, "outcomes/R&D%2Fv1.5.cost", "name"), "R&D/v1.5.cost");
    CHECK_TEXT(attribute(file, "inputs/%2E", "name"), ".");
    CHECK_TEXT(attribute(file, "inputs/算力%2F100%25", "name"), "算力/100%");
}
