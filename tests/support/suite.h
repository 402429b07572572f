// TEST(name) defines a CUnit test and registers it. A program's argument picks tests by substring.
#pragma once

#include <CUnit/CUnit.h>
#include <glib.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>

void register_test(const char *name, CU_TestFunc test);

#define TEST(name)                                                                                 \
    static void name(void);                                                                        \
    __attribute__((constructor)) static void register_##name(void) {                               \
        register_test(#name, name);                                                                \
    }                                                                                              \
    static void name(void)

// Each records one CUnit assertion, with the values in its message, and returns whether it held.
bool check(bool holds, const char *file, int line, const char *format, ...) G_GNUC_PRINTF(4, 5);
bool check_near(double actual, double expected, double margin, const char *what, const char *file,
                int line);
bool check_text(const char *actual, const char *expected, bool whole, const char *file, int line);
_Noreturn void abandon_test(const char *what, const char *file, int line);

#define CHECK(condition) check(condition, __FILE__, __LINE__, "%s", #condition)
#define CHECK_THAT(condition, ...) check(condition, __FILE__, __LINE__, __VA_ARGS__)
// Ends the test if the condition fails.
#define REQUIRE(condition) ((condition) ? (void)0 : abandon_test(#condition, __FILE__, __LINE__))
#define CHECK_NEAR(actual, expected, margin)                                                       \
    check_near(actual, expected, margin, #actual, __FILE__, __LINE__)
#define CHECK_EQUAL(actual, expected) CHECK_NEAR((double)(actual), (double)(expected), 0)
#define CHECK_RELATIVE(actual, expected, share)                                                    \
    CHECK_NEAR(actual, expected, (share)*fabs((double)(expected)))
#define CHECK_TEXT(actual, expected) check_text(actual, expected, true, __FILE__, __LINE__)
#define CHECK_CONTAINS(actual, part) check_text(actual, part, false, __FILE__, __LINE__)

// These belong to the running test, and are released when it ends.
void *until_test_ends(void *memory, GDestroyNotify release);
const char *text_of(const char *format, ...) G_GNUC_PRINTF(1, 2);
const char *read_text(const char *path);
// A path in the test's own temporary folder; the second also writes the file.
const char *scratch_path(const char *name);
const char *scratch_file(const char *name, const char *text);

#define TEST_DATA SOURCE_ROOT "/tests/data/"
