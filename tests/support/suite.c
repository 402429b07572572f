#include "support/suite.h"

#include "buygate/buygate.h"

#include <CUnit/Basic.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_TESTS = 512 };
static CU_TestInfo tests[MOST_TESTS + 1];
static size_t test_count;

typedef struct {
    void *memory;
    GDestroyNotify release;
} holding;
static GArray *holdings;
static char *scratch_folder;

void register_test(const char *name, CU_TestFunc test) {
    g_assert(test_count < MOST_TESTS);
    tests[test_count++] = (CU_TestInfo){name, test};
}

bool check(bool holds, const char *file, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = holds ? NULL : g_strdup_vprintf(format, arguments);
    va_end(arguments);
    CU_assertImplementation(holds, (unsigned)line, message ? message : "", file, "", CU_FALSE);
    return holds;
}

bool check_near(double actual, double expected, double margin, const char *what, const char *file,
                int line) {
    bool holds = actual == expected || (isfinite(expected) && fabs(actual - expected) <= margin);
    return check(holds, file, line, "%s is %.17g, not %.17g within %g", what, actual, expected,
                 margin);
}

bool check_text(const char *actual, const char *expected, bool whole, const char *file, int line) {
    bool holds = actual && expected &&
                 (whole ? strcmp(actual, expected) == 0 : strstr(actual, expected) != NULL);
    return check(holds, file, line, "expected %s\"%s\", but got \"%.3000s\"",
                 whole ? "" : "to find ", expected ? expected : "(null)",
                 actual ? actual : "(null)");
}

void abandon_test(const char *what, const char *file, int line) {
    CU_assertImplementation(CU_FALSE, (unsigned)line, what, file, "", CU_TRUE);
    abort();
}

void *until_test_ends(void *memory, GDestroyNotify release) {
    holding held = {memory, release};
    if (memory)
        g_array_append_val(holdings, held);
    return memory;
}

const char *text_of(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return until_test_ends(text, g_free);
}

const char *read_text(const char *path) {
    char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        abandon_test(text_of("cannot read %s", path), __FILE__, __LINE__);
    return until_test_ends(text, g_free);
}

const char *scratch_path(const char *name) {
    if (!scratch_folder)
        scratch_folder = g_dir_make_tmp("buygate-test-XXXXXX", NULL);
    REQUIRE(scratch_folder);
    return until_test_ends(g_build_filename(scratch_folder, name, NULL), g_free);
}

const char *scratch_file(const char *name, const char *text) {
    const char *path = scratch_path(name);
    g_mkdir_with_parents(until_test_ends(g_path_get_dirname(path), g_free), 0700);
    FILE *file = fopen(path, "wb");
    REQUIRE(file);
    bool written = fputs(text, file) >= 0;
    REQUIRE(fclose(file) == 0 && written);
    return path;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

static void end_test(void) {
    for (guint i = holdings->len; i-- > 0;)
        g_array_index(holdings, holding, i).release(g_array_index(holdings, holding, i).memory);
    g_array_set_size(holdings, 0);
    if (scratch_folder)
        nftw(scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    g_clear_pointer(&scratch_folder, g_free);
}

int main(int argc, char **argv) {
    bg_init();
    holdings = g_array_new(FALSE, FALSE, sizeof(holding));
    if (CU_initialize_registry() != CUE_SUCCESS)
        return EXIT_FAILURE;
    CU_pSuite suite = CU_add_suite_with_setup_and_teardown(argv[0], NULL, NULL, NULL, end_test);
    for (size_t i = 0; i < test_count; i++)
        if (argc < 2 || strstr(tests[i].pName, argv[1]))
            CU_add_test(suite, tests[i].pName, tests[i].pTestFunc);
    CU_basic_set_mode(CU_BRM_VERBOSE);
    CU_basic_run_tests();
    // CUnit's own status is 0 even when assertions fail.
    bool passed = CU_get_number_of_tests_run() > 0 && CU_get_number_of_failure_records() == 0;
    CU_cleanup_registry();
    g_array_unref(holdings);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
