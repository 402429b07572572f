#include "study/value_list.h"
#include "support/suite.h"

// The values between bars, or else the error.
static const char *split(const char *list) {
    g_autoptr(bg_diag) diag = bg_diag_create();
    g_autoptr(GPtrArray) values = bg_split_values(list, "--sweep", diag);
    if (!values)
        return text_of("%s", bg_diag_message(diag, 0)->text);
    g_ptr_array_add(values, NULL);
    return until_test_ends(g_strjoinv("|", (char **)values->pdata), g_free);
}

TEST(swept_values_are_split_only_at_the_commas_between_them) {
    static const char *const cases[][2] = {
        {"7", "7"},
        {"2,4,6", "2|4|6"},
        {"100,200,300", "100|200|300"},
        {"512,256,128", "512|256|128"},
        {"0,500,250k", "0|500|250k"},
        {"2.5,100,3.125,200", "2.5|100|3.125|200"},
        {"-10%,0,150%", "-10%|0|150%"},
        {"240000,300000,260000", "240000|300000|260000"},
        {"$2.50,$3,$1,000", "$2.50|$3|$1,000"},
        {"$40,000,$1,250,000", "$40,000|$1,250,000"},
        {"€40,000,-€50,000", "€40,000|-€50,000"},
        {"40,000, 50,000", "40,000|50,000"},
        {"$250,000 to $320,000,$1,000", "$250,000 to $320,000|$1,000"},
        {"2 to 6,4 to 8", "2 to 6|4 to 8"},
        {"H100,200,on-demand", "H100|200|on-demand"},
        {"3,{dist: discrete, values: [1, 2]},[a, b]", "3|{dist: discrete, values: [1, 2]}|[a, b]"},
        {"{note: 'a}, b'},\"c\\\", d\",'e'', f'", "{note: 'a}, b'}|\"c\\\", d\"|'e'', f'"},
        {"O'Brien,D'Arcy", "O'Brien|D'Arcy"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        CHECK_TEXT(split(cases[i][0]), cases[i][1]);
}

TEST(swept_values_that_could_be_misread_are_refused) {
    static const char *const doubtful[] = {
        "40,000",       "40,000,50,000", "12,500,15,750",     "500,750,1,000",
        "$100,200,300", "$40,000,500",   "250,500 to 320,500"};
    for (size_t i = 0; i < G_N_ELEMENTS(doubtful); i++)
        CHECK_CONTAINS(split(doubtful[i]), "two ways");
    CHECK_CONTAINS(split(""), "empty value");
    CHECK_CONTAINS(split("1,,2"), "empty value");
    CHECK_CONTAINS(split("1,2,"), "empty value");
    CHECK_CONTAINS(split("{dist: uniform, min: 1"), "open");
    CHECK_CONTAINS(split("1,\"2\\"), "open");
}
