// The man page: manual.1.in, with the commands put in.
#include "base/resource.h"
#include "cli/help.h"

// A bare hyphen may be typeset as one that a shell does not take.
static void add_text(GString *page, const char *text) {
    for (bool in_code = false; *text; text++) {
        in_code ^= *text == '`';
        if (*text == '`')
            g_string_append(page, in_code ? "\\fB" : "\\fR");
        else if (*text == '-' || *text == '\\' || *text == '\'')
            g_string_append(page, *text == '-' ? "\\-" : *text == '\\' ? "\\e" : "\\(aq");
        else
            g_string_append_c(page, *text);
    }
}

G_GNUC_PRINTF(3, 4)
static void add_line(GString *page, const char *markup, const char *format, ...) {
    va_list values;
    va_start(values, format);
    g_autofree char *text = g_strdup_vprintf(format, values);
    va_end(values);
    g_string_append(page, markup);
    add_text(page, text);
    g_string_append_c(page, '\n');
}

static void add_command(GString *page, const command *each) {
    add_line(page, ".SS ", "\"buygate %s%s%s\"", each->name, *each->operands ? " " : "",
             each->operands);
    add_line(page, "", "%c%s.", g_ascii_toupper(*each->summary), each->summary + 1);
    for (flag_id id = 0; id < FLAG_COUNT; id++) {
        if (!takes(each, id))
            continue;
        flag_about flag = flag_of(each, id);
        add_line(page, ".TP\n", "`%s%s%s`%s%s", flag.letter ? flag.letter : "",
                 flag.letter ? ", " : "", flag.name, flag.value ? " " : "",
                 flag.value ? flag.value : "");
        add_line(page, "\\&", "%s", flag.help);
    }
    add_line(page, ".PP\nExample:\n", "`%s`", each->example);
}

void print_manual(const command *commands) {
    g_autoptr(GString) page = g_string_new(bg_resource_text("src/cli/manual.1.in"));
    g_autoptr(GString) sections = g_string_new(NULL);
    for (const command *each = commands; each->name; each++)
        add_command(sections, each);
    g_string_replace(page, "@VERSION@", bg_version(), 0);
    g_string_replace(page, "@COMMANDS@\n", sections->str, 0);
    (void)fputs(page->str, stdout);
}
