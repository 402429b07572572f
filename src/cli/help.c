#include "cli/help.h"

#include "base/wrap.h"

enum { SCREEN_WIDTH = 80, FLAG_WIDTH = 22, INDENT = 2 };

void print_overview(const command *commands, FILE *stream) {
    (void)fputs("buygate: the odds that buying GPUs beats renting them.\n\n"
                "Usage: buygate COMMAND [FLAGS]\n\n",
                stream);
    for (const command *each = commands; each->name; each++)
        (void)fprintf(stream, "  %-12s%-9s%s\n", each->name, each->operands, each->summary);
    (void)fputs("\n`buygate COMMAND --help` shows a command's flags. To start:\n"
                "  buygate init plan.yaml && buygate run plan.yaml\n",
                stream);
}

static void print_flag(flag_about flag) {
    g_autofree char *usage =
        g_strdup_printf("%s%s%s %s", flag.letter ? flag.letter : "", flag.letter ? ", " : "",
                        flag.name, flag.value ? flag.value : "");
    g_auto(GStrv) lines = bg_wrap(flag.help, SCREEN_WIDTH - FLAG_WIDTH - INDENT);
    for (char **line = lines; *line; line++)
        printf("%*s%-*s%s\n", INDENT, "", FLAG_WIDTH, line == lines ? usage : "", *line);
}

void print_command_help(const command *chosen) {
    printf("Usage: buygate %s%s%s%s\n\n%c%s.\n%s", chosen->name, *chosen->operands ? " " : "",
           chosen->operands, chosen->flags ? " [FLAGS]" : "", g_ascii_toupper(*chosen->summary),
           chosen->summary + 1, chosen->flags ? "\n" : "");
    for (flag_id flag = 0; flag < FLAG_COUNT; flag++)
        if (takes(chosen, flag))
            print_flag(flag_of(chosen, flag));
    printf("\nExample:\n  %s\n", chosen->example);
}
