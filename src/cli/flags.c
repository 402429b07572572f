// What each flag is called and means. Help, the man page and completion are all made from this.
#include "cli/arguments.h"

#include <string.h>

const flag_about FLAGS[FLAG_COUNT] = {
    [FLAG_OUTPUT] = {"--output", "-o", "DIR", .help = "write the charts to DIR/charts"},
    [FLAG_INPUT] = {"--input", .value = "PATH",
                    .help = "a field's path, utilization or rent-price (default: both of those)",
                    .choices = "utilization rent-price"},
    [FLAG_AGAINST] = {"--against", .value = "PATH",
                      .help = "a second field, for a map over the two",
                      .choices = "utilization rent-price"},
    [FLAG_OUTCOME] = {"--outcome", .value = "NAME",
                      .help = "the outcome to study (default: saving)",
                      .choices = "saving ratio payback_month rent.cost own.cost"},
    [FLAG_OBJECTIVE] = {"--objective", .value = "NAME",
                        .help =
                            "expected (default), worst-tenth, or gate: the cheapest that passes",
                        .choices = "expected worst-tenth gate"},
    [FLAG_OPTION] = {"--option", .value = "NAME",
                     .help =
                         "the option that was followed (default: the one that the run advised)"},
    [FLAG_WRITE] = {"--write", .value = "FILE",
                    .help = "save the scenario with the best choice in it"},
    [FLAG_LIKE] = {"--like", .value = "NAME",
                   .help = "start from an example, by its file's name (default: starter)"},
    [FLAG_REQUIRE] = {"--require", .value = "LIST",
                      .help = "what a vendor must offer, out of data-bar, infiniband, in-stock "
                              "and private-data",
                      .choices = "data-bar infiniband in-stock private-data"},
    [FLAG_REGION] = {"--region", .value = "LIST", .help = "the regions that a vendor may be in"},
    [FLAG_COLUMN] = {"--column", .value = "NAME", .help = "the column of numbers to fit"},
    [FLAG_WHERE] = {"--where", .value = "COLUMN=VALUE",
                    .help = "use only these rows; may be repeated"},
    [FLAG_KIND] = {"--kind", .value = "NAME",
                   .help = "values, prices, nvidia-smi, sacct, load or bill (default: as it looks)",
                   .choices = "values prices nvidia-smi sacct load bill"},
    [FLAG_DATE_COLUMN] = {"--date-column", .value = "NAME", .help = "the column of dates, or none"},
    [FLAG_DATES] = {"--dates", .value = "ORDER", .help = "dmy or mdy, for dates such as 01/02/2027",
                    .choices = "dmy mdy"},
    [FLAG_DECIMAL] = {"--decimal", .value = "MARK",
                      .help = "point or comma, for numbers such as 1,234",
                      .choices = "point comma"},
    [FLAG_GPUS] = {"--gpus", .value = "N", .help = "how many GPUs there were to use"},
    [FLAG_GPUS_PER_NODE] = {"--gpus-per-node", .value = "N",
                            .help = "the GPUs in a node (default: 8)"},
    [FLAG_SHARDS] = {"--shards", .value = "N",
                     .help = "how many of Slurm's shards or MPS shares make one GPU"},
    [FLAG_PLAN] = {"--plan", .value = "I", .help = "a plan's number, from 0"},
    [FLAG_PERCENTILE] = {"--percentile", .value = "P",
                         .help = "the plan at this percentile of the outcome"},
    [FLAG_COLUMNS] =
        {"--columns", .value = "LIST",
         .help =
             "columns by name; `outcomes` and `inputs` stand for all of their kind (default: both)",
         .choices = "outcomes inputs"},
    [FLAG_PLANS] = {"--plans", "-n", "N", .help = "how many plans to cost: 1000000, 1e6 or 10M"},
    [FLAG_UNTIL] = {"--until", .value = "SHARE",
                    .help = "stop when the odds are known this closely, as 0.1%"},
    [FLAG_SEED] = {"--seed", .value = "N", .help = "the seed of the draws (default: 1)"},
    [FLAG_SAMPLER] = {"--sampler", .value = "NAME", .help = "sobol (default), lhs or random",
                      .choices = "sobol lhs random"},
    [FLAG_THREADS] = {"--threads", .value = "N",
                      .help = "how many threads to use (default: all cores)"},
    [FLAG_SET] = {"--set", .value = "PATH=VALUE", .help = "change a field; may be repeated"},
    [FLAG_SWEEP] = {"--sweep", .value = "PATH=V1,V2",
                    .help = "run once for each value; may be repeated"},
    [FLAG_PRIORS] = {"--priors", .value = "DIR", .help = "a folder of your own priors"},
    [FLAG_STORE] = {"--store", .value = "WHAT",
                    .help = "outcomes (default), all (inputs too) or none",
                    .choices = "outcomes all none"},
    [FLAG_NO_REPORT] = {"--no-report", .help = "only simulate, store and summarise"},
    [FLAG_PDF] = {"--pdf", .help = "draw the charts as PDF too"},
    [FLAG_FORCE] = {"--force", .help = "replace what is already there"},
    [FLAG_RESUME] = {"--resume", .help = "go on with a stopped run, or extend a finished one"},
    [FLAG_SHARD] = {"--shard", .value = "I/N",
                    .help = "run slice I of N, from 0, for `buygate merge`"},
    [FLAG_REQUIRE_BUY] = {"--require-buy", .help = "exit with status 3 if the verdict is to rent"},
    [FLAG_PORT] = {"--port", .value = "N", .help = "the port on 127.0.0.1 (default: a free one)"},
    [FLAG_NO_OPEN] = {"--no-open", .help = "print the address, but open no browser"},
    [FLAG_JSON] = {"--json", .help = "print JSON"},
    [FLAG_CSV] = {"--csv", .help = "print CSV"},
    [FLAG_TABLE] =
        {"--table", .value = "NAME",
         .help = "which table --csv prints: lines (default), rows, months, demand or holdings",
         .choices = "lines rows months demand holdings"},
};

// Where one command gives a flag a meaning of its own.
static const struct {
    const char *command;
    flag_id flag;
    const char *value, *help;
} EXCEPTIONS[] = {
    {"cost", FLAG_OUTPUT, "DIR", "write workbook.xlsx there, and the five tables as CSV"},
    {"run", FLAG_OUTPUT, "DIR", "the folder to write to (default: results/NAME)"},
    {"run", FLAG_CSV, NULL, "print the table of a batch as CSV"},
    {"explore", FLAG_SET, "PATH=VALUE", "start with this change made; may be repeated"},
    {"merge", FLAG_OUTPUT, "DIR", "the folder to write to"},
    {"merge", FLAG_NO_REPORT, NULL, "only join, store and summarise"},
    {"explain", FLAG_OUTCOME, "NAME", "the outcome for --percentile (default: saving)"},
    {"export", FLAG_OUTPUT, "FILE", "the file to write (default: standard output)"},
    {"export", FLAG_PLAN, "LIST", "only these plans, as 0-99,500"},
    {"export", FLAG_PLANS, "N", "only the first N plans"},
    {"verify", FLAG_PLANS, "N", "how many plans to replay"},
    {"review", FLAG_WRITE, "FILE", "save the scenario as it stands today"},
    {"review", FLAG_SET, "PATH=VALUE", "change a field of that scenario; may be repeated"},
};

flag_about flag_of(const command *chosen, flag_id flag) {
    flag_about about = FLAGS[flag];
    for (size_t i = 0; i < G_N_ELEMENTS(EXCEPTIONS); i++) {
        if (EXCEPTIONS[i].flag == flag && strcmp(EXCEPTIONS[i].command, chosen->name) == 0) {
            about.value = EXCEPTIONS[i].value;
            about.help = EXCEPTIONS[i].help;
        }
    }
    return about;
}
