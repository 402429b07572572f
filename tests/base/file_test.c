#include "base/file.h"
#include "base/resource.h"
#include "support/suite.h"

enum { LIMIT = 1 << 20 };

// The text, or else the message.
static const char *read_back(const char *path) {
    g_autoptr(bg_diag) diag = bg_diag_create();
    char *text = bg_file_read_text(path, LIMIT, BG_NOWHERE, NULL, diag);
    return until_test_ends(text ? text : bg_diag_render(diag, 0), g_free);
}

TEST(a_written_file_replaces_the_old_one_and_leaves_nothing_else) {
    g_autoptr(bg_diag) diag = bg_diag_create();
    const char *folder = scratch_path("runs/first");
    REQUIRE(bg_folder_make(folder, diag) == BG_OK);
    CHECK(bg_file_write_text(folder, "a.txt", "a longer text", diag) == BG_OK);
    CHECK(bg_file_write_text(folder, "a.txt", "new\r\n", diag) == BG_OK);
    CHECK_TEXT(read_back(scratch_path("runs/first/a.txt")), "new\n");
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    CHECK_TEXT(g_dir_read_name(listing), "a.txt");
    CHECK(!g_dir_read_name(listing));
}

TEST(files_that_cannot_be_read_say_why) {
    g_autoptr(bg_diag) diag = bg_diag_create();
    CHECK_CONTAINS(read_back(scratch_path("missing")), "No such file");
    CHECK_CONTAINS(read_back(scratch_path("")), "Is a directory");
    CHECK_EQUAL(strlen(read_back(scratch_file("full", text_of("%*s", LIMIT, "")))), LIMIT);
    CHECK_CONTAINS(read_back(scratch_file("over", text_of("%*s", LIMIT + 1, ""))), "limit of 1 MB");
    REQUIRE(bg_file_write(scratch_path("book.xlsx"), "PK\3\4\0\0", 6, diag) == BG_OK);
    CHECK_CONTAINS(read_back(scratch_path("book.xlsx")), "is not a text file");
}

TEST(places_that_cannot_be_written_say_why) {
    g_autoptr(bg_diag) diag = bg_diag_create();
    const char *file = scratch_file("plain", "text");
    REQUIRE(bg_folder_make(file, diag) == BG_FAILED);
    REQUIRE(bg_file_write_text(file, "a.txt", "text", diag) == BG_FAILED);
    CHECK_CONTAINS(bg_diag_message(diag, 0)->text, "cannot make the folder");
    CHECK_CONTAINS(bg_diag_message(diag, 1)->text, "Not a directory");
}

TEST(built_in_files_are_those_of_the_source_tree) {
    REQUIRE(BG_RESOURCES[0].path);
    for (const bg_resource *resource = BG_RESOURCES; resource->path; resource++)
        CHECK_TEXT(bg_resource_text(resource->path),
                   read_text(text_of(SOURCE_ROOT "/%s", resource->path)));
    CHECK(!bg_resource_text("missing"));
}
