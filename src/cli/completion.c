// Completion for bash: completion.bash.in, with the commands and their flags put in.
#include "base/resource.h"
#include "cli/help.h"

#include <string.h>

// An operand's or a value's name in the help says what the shell should offer for it.
static const char *offer_for(const char *name) {
    if (strstr(name, "DIR") && !strstr(name, "CSV"))
        return "offer=folders";
    return strstr(name, "FILE") || strstr(name, "CSV") ? "offer=files" : "offer=nothing";
}

static void add_value(GString *script, flag_about flag) {
    g_string_append_printf(script, "        %s%s%s) ", flag.letter ? flag.letter : "",
                           flag.letter ? " | " : "", flag.name);
    if (flag.choices)
        g_string_append_printf(script, "offer=words words='%s' ;;\n", flag.choices);
    else
        g_string_append_printf(script, "%s ;;\n", offer_for(flag.value));
}

static void add_command(GString *script, const command *each) {
    g_string_append_printf(script, "    %s)\n        flags='--help", each->name);
    for (flag_id flag = 0; flag < FLAG_COUNT; flag++)
        if (takes(each, flag))
            g_string_append_printf(script, " %s", FLAGS[flag].name);
    g_string_append(script, "'\n        case $previous in\n");
    for (flag_id flag = 0; flag < FLAG_COUNT; flag++)
        if (takes(each, flag) && FLAGS[flag].value)
            add_value(script, flag_of(each, flag));
    g_string_append_printf(script, "        *) %s ;;\n        esac\n        ;;\n",
                           offer_for(each->operands));
}

void print_bash_completion(const command *commands) {
    g_autoptr(GString) script = g_string_new(bg_resource_text("src/cli/completion.bash.in"));
    g_autoptr(GString) names = g_string_new("help"), cases = g_string_new(NULL);
    for (const command *each = commands; each->name; each++) {
        g_string_append_printf(names, " %s", each->name);
        add_command(cases, each);
    }
    g_string_replace(script, "@NAMES@", names->str, 0);
    g_string_replace(script, "@COMMANDS@\n", cases->str, 0);
    (void)fputs(script->str, stdout);
}
