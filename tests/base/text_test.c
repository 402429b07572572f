#include "base/text.h"
#include "support/suite.h"

#define DECODED(bytes) ((const char *)until_test_ends(bg_decode(bytes, sizeof(bytes) - 1), g_free))

TEST(every_usual_encoding_becomes_utf8) {
    CHECK_TEXT(DECODED("5 €"), "5 €");
    CHECK_TEXT(DECODED("\xEF\xBB\xBFn: €"), "n: €");
    CHECK_TEXT(DECODED("\xFF\xFEn\0\xAC\x20"), "n€");
    CHECK_TEXT(DECODED("\xFE\xFF\0n\x20\xAC"), "n€");
    CHECK_TEXT(DECODED("n\0\xAC\x20"), "n€");
    CHECK_TEXT(DECODED("\0n\x20\xAC"), "n€");
    CHECK_TEXT(DECODED("caf\xE9 \x80"), "café €");
    CHECK_TEXT(DECODED("a\r\nb\rc\n"), "a\nb\nc\n");
    CHECK_TEXT(DECODED(""), "");
}

TEST(binary_data_is_not_text) {
    CHECK(!DECODED("PK\3\4\0\0"));
    CHECK(!DECODED("\xFF\xFEn\0x"));
}

TEST(printable_text_has_no_controls_or_broken_bytes) {
    CHECK_TEXT(until_test_ends(bg_printable("a\tb\n\x1B[2J\u2028é\xFF"), g_free),
               "a b  [2J é\uFFFD");
}

TEST(width_counts_terminal_columns) {
    CHECK_EQUAL(bg_text_width("e\u0301€東京"), 6);
    CHECK_EQUAL(bg_text_width("ab\xF0"), 3);
}

TEST(words_match_across_case_and_separators) {
    CHECK(bg_same_word("On Demand", "on-demand"));
    CHECK(!bg_same_word("on", "on-demand"));
    CHECK(!bg_same_word("on-demand", "on"));
}

static const char *hint_for(const char *written, size_t offered) {
    const char *const keys[] = {"nodes", "utilization", "lead_months", "mfu"};
    bg_guess guess = bg_guess_start(written);
    for (size_t i = 0; i < offered; i++)
        bg_guess_offer(&guess, keys[i]);
    return until_test_ends(bg_guess_hint(&guess), g_free);
}

TEST(misspellings_get_a_suggestion_and_strangers_a_list) {
    CHECK_TEXT(hint_for("utilisation", 4), "Did you mean 'utilization'?");
    CHECK_TEXT(hint_for("muf", 4), "Did you mean 'mfu'?");
    CHECK_TEXT(hint_for("lead", 4), "Did you mean 'lead_months'?");
    CHECK_TEXT(hint_for("colour", 2), "Choose from: nodes, utilization.");
    CHECK_TEXT(hint_for(text_of("%0500d", 1), 1), "Choose from: nodes.");
    CHECK_TEXT(hint_for("nodes", 0), "There are none to choose from.");
}

TEST(lists_read_as_english) {
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    const char *const expected[] = {"", "a", "a or a", "a, a or a"};
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++) {
        CHECK_TEXT(until_test_ends(bg_join_words(words, "or"), g_free), expected[i]);
        g_ptr_array_add(words, "a");
    }
}
