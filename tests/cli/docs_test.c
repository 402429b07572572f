// The manual's examples and links. A fence such as "```yaml plan.yaml" gives that file's text.
#include "support/program.h"

typedef struct {
    const char *language, *file, *text;
} block;

static const char *const *split(const char *text, const char *separator) {
    return until_test_ends(g_strsplit(text, separator, -1), (GDestroyNotify)g_strfreev);
}

// Relative to the source's root.
static const GPtrArray *pages(void) {
    GPtrArray *names = until_test_ends(g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref);
    GDir *folder = g_dir_open(SOURCE_ROOT "/docs", 0, NULL);
    REQUIRE(folder);
    for (const char *name = g_dir_read_name(folder); name; name = g_dir_read_name(folder))
        if (g_str_has_suffix(name, ".md"))
            g_ptr_array_add(names, (char *)text_of("docs/%s", name));
    g_dir_close(folder);
    g_ptr_array_add(names, "README.md");
    return names;
}

// Prose and fenced blocks, by turns.
static const char *const *parts_of(const char *page) {
    return split(text_of("\n%s", read_text(text_of(SOURCE_ROOT "/%s", page))), "\n```");
}

static const char *prose_of(const char *page) {
    const char *prose = "";
    const char *const *parts = parts_of(page);
    for (size_t i = 0; parts[i]; i++)
        prose = i % 2 == 0 ? text_of("%s%s", prose, parts[i]) : prose;
    return prose;
}

// Writes the block's file, if it names one.
static block take_block(const char *part) {
    int fence = (int)strcspn(part, "\n");
    const char *const *words = split(text_of("%.*s ", fence, part), " ");
    block self = {words[0], words[1], text_of("%s\n", part + fence + (part[fence] != '\0'))};
    if (*self.file) {
        g_autofree char *folder = g_path_get_dirname(scratch_path(self.file));
        REQUIRE(g_mkdir_with_parents(folder, 0777) == 0);
        scratch_file(self.file, self.text);
    }
    return self;
}

static bool is_scenario(block example) {
    return strcmp(example.language, "yaml") == 0 &&
           g_regex_match_simple("^demand:", example.text, G_REGEX_MULTILINE, 0);
}

TEST(docs_scenarios_are_valid) {
    const GPtrArray *names = pages();
    int checked = 0;
    for (guint page = 0; page < names->len; page++) {
        const char *const *parts = parts_of(names->pdata[page]);
        for (size_t i = 1; parts[i - 1] && parts[i]; i += 2) {
            block example = take_block(parts[i]);
            if (!is_scenario(example))
                continue;
            ran result = buygate("check '%s'", scratch_file("example.yaml", example.text));
            CHECK_THAT(result.status == 0, "%s: %s", (char *)names->pdata[page], result.err);
            checked++;
        }
    }
    CHECK(checked >= 4);
}

static void check_quoted(const char *words, const char *folder, const char *path) {
    json_t *summary = json_of(read_text(scratch_path(text_of("%s/summary.json", folder))));
    const char *quote = text_of("%s %.0f%%", words, 100 * number_at(summary, path));
    CHECK_THAT(strstr(unwrapped(prose_of("docs/walkthrough.md")), quote),
               "the page should say '%s'", quote);
}

// A text block is part of what the commands before it print.
TEST(docs_walkthrough_runs_as_written) {
    const char *const *parts = parts_of("docs/walkthrough.md");
    ran result = {.out = ""};
    for (size_t i = 1; parts[i - 1] && parts[i]; i += 2) {
        block step = take_block(parts[i]);
        if (strcmp(step.language, "sh") == 0) {
            result = shell("set -e; buygate() { \"$BUYGATE\" \"$@\"; }\n%s", step.text);
            CHECK_THAT(result.status == 0, "%s%s", step.text, result.err);
        } else if (strcmp(step.language, "text") == 0) {
            CHECK_CONTAINS(unwrapped(result.out), split(step.text, "\n")[0]);
        }
    }
    check_quoted("cheaper than renting in about", "first", "p_candidate_cheaper/value");
    check_quoted("in only", "first", "gate/p_all/value");
    check_quoted("now passes in", "final", "gate/p_all/value");
    const char *row = string_at(json_from(buygate("fit usage.csv --json")), "demand/0/row");
    CHECK_CONTAINS(unwrapped(read_text(scratch_path("plan.yaml"))),
                   unwrapped(strstr(row, "nodes:")));
    CHECK_CONTAINS(read_text(scratch_path("order.yaml")), "{name: first, nodes: 5}");
    CHECK_CONTAINS(read_text(scratch_path("final/appendix.md")), "CEO");
}

// As GitHub names them: "## A field's range" is #a-fields-range.
static bool has_heading(const char *page, const char *anchor) {
    for (const char *const *line = split(prose_of(page), "\n"); *line; line++) {
        if (**line != '#')
            continue;
        g_autoptr(GString) name = g_string_new(NULL);
        for (const char *at = *line + strspn(*line, "# "); *at; at++)
            if (g_ascii_isalnum(*at) || strchr(" -_", *at))
                g_string_append_c(name, (char)(*at == ' ' ? '-' : g_ascii_tolower(*at)));
        if (strcmp(name->str, anchor) == 0)
            return true;
    }
    return false;
}

static void check_link(const char *page, const char *link) {
    const char *const *halves = split(link, "#");
    g_autofree char *folder = g_path_get_dirname(page);
    const char *target = *halves[0] ? text_of("%s/%s", folder, halves[0]) : page;
    bool exists = g_file_test(text_of(SOURCE_ROOT "/%s", target), G_FILE_TEST_EXISTS);
    if (CHECK_THAT(exists, "%s links to %s, which is missing", page, link) && halves[1] &&
        g_str_has_suffix(target, ".md"))
        CHECK_THAT(has_heading(target, halves[1]), "%s links to %s, which is no heading", page,
                   link);
}

TEST(docs_links_lead_somewhere) {
    const GPtrArray *names = pages();
    int checked = 0;
    for (guint page = 0; page < names->len; page++) {
        const char *prose = prose_of(names->pdata[page]);
        for (const char *at = strstr(prose, "]("); at; at = strstr(at + 2, "](")) {
            const char *link = text_of("%.*s", (int)strcspn(at + 2, ") "), at + 2);
            if (*link && !strchr(link, ':')) {
                check_link(names->pdata[page], link);
                checked++;
            }
        }
    }
    CHECK(checked > 0);
}
