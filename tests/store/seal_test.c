#include "store/seal.h"
#include "support/suite.h"

#include <fcntl.h>
#include <unistd.h>

enum { MEGABYTE = 1 << 20, SIZE = 4 * MEGABYTE + 317 };

static void check_sealed_with(size_t offset, size_t size) {
    char *whole = until_test_ends(g_malloc(SIZE), g_free), *found = NULL;
    for (size_t i = 0; i < SIZE; i++)
        whole[i] = (char)(1 + i % 251);
    int layout = open(scratch_file("layout", ""), O_RDWR | O_CLOEXEC);
    bg_plan_file plans = {open(scratch_file("sealed", ""), O_RDWR | O_CLOEXEC),
                          .offsets = (uint64_t[]){0}};
    CHECK_EQUAL(bg_write_at(layout, whole, offset, 0), 0);
    CHECK_EQUAL(bg_write_at(layout, whole + offset + size, SIZE - offset - size, offset + size), 0);
    CHECK_EQUAL(ftruncate(layout, SIZE), 0);
    const char *held = until_test_ends(g_memdup2(whole + offset, size), g_free);
    CHECK_EQUAL(bg_seal_around(&plans, (bg_layout){layout, {held, size}, offset}), 0);
    close(layout);
    close(plans.descriptor);

    gsize length = 0;
    REQUIRE(g_file_get_contents(scratch_path("sealed"), &found, &length, NULL));
    CHECK(length > SIZE && memcmp(found, whole, SIZE) == 0);
    CHECK(bg_seal_check(scratch_path("sealed"), &(uint64_t){0}) == BG_SEALED);
    g_free(found);
}

TEST(bytes_held_back_from_the_layout_are_put_in_place_and_sealed) {
    check_sealed_with(317, 1);
    check_sealed_with(MEGABYTE - 7, 2 * MEGABYTE + 31);
    check_sealed_with(MEGABYTE, MEGABYTE);
    check_sealed_with(3 * MEGABYTE + 5, MEGABYTE + 312);
}
