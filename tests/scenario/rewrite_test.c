// A rewritten file says what the same --set changes would, and keeps the rest as it was.
#include "reading.h"
#include "scenario/load.h"
#include "scenario/rewrite.h"

enum { MOST_EDITS = 4 };

static const char *messages_of(const bg_diag *diag) {
    const char *all = "";
    for (size_t i = 0; i < bg_diag_count(diag); i++)
        all = text_of("%s%s", all, (char *)until_test_ends(bg_diag_render(diag, i), g_free));
    return all;
}

// The text, or else the messages. `changes` are separated by "; ", and a bare path is a removal.
static const char *rewritten(const bg_scenario *scenario, const char *changes,
                             const char *destination) {
    g_auto(GStrv) list = g_strsplit(changes, "; ", MOST_EDITS);
    bg_edit edits[MOST_EDITS];
    size_t count = 0;
    for (; list[count]; count++) {
        char *equals = strchr(list[count], '=');
        edits[count] = (bg_edit){list[count], equals ? equals + 1 : NULL};
        if (equals)
            *equals = '\0';
    }
    g_autoptr(bg_diag) diag = bg_diag_create();
    char *text = bg_scenario_rewrite(scenario, edits, count, scratch_path(destination), diag);
    return text ? until_test_ends(text, g_free) : messages_of(diag);
}

// The text need not be a whole scenario.
static const char *edited(const char *text, const char *changes) {
    bg_source source = {scratch_path("plan.yaml"), text};
    return rewritten(&(bg_scenario){.sources = &source, .source_count = 1}, changes, "new.yaml");
}

typedef struct {
    const char *before, *changes, *after;
} example;

static void check_examples(const example *examples, size_t count) {
    for (size_t i = 0; i < count; i++)
        CHECK_TEXT(edited(examples[i].before, examples[i].changes), examples[i].after);
}

TEST(rewrite_changes_blocks) {
    static const char orders[] = "own:\n  orders:  # two\n  - cover: 80%\n    name: a.b\n  # "
                                 "later\n  - name: second\n    nodes: 2\n";
    const example examples[] = {
        {"name: é✓\nown:\n   Order-Month:  1  # soon\n", "own.order_month=3",
         "name: é✓\nown:\n   Order-Month:  3  # soon\n"},
        {"own:\n   support: 3% # a\n               # b\n\n# c\ntax: {}", "own.nodes.H100=6",
         "own:\n   support: 3% # a\n               # b\n   nodes:\n     H100: 6\n\n# c\ntax: {}"},
        {"name: x", "gate.candidate=optimized", "name: x\ngate:\n  candidate: optimized"},
        {"name:  # who\nown: # later\n", "name=a: #1; own.payment=leased",
         "name: \"a: #1\"  # who\nown: # later\n  payment: leased\n"},
        {"name: |\n  two\n  lines\n\ntax: {}\n", "name=one", "name: one\n\ntax: {}\n"},
        {"name: 'same'\n", "name=same", "name: 'same'\n"},
        {"name: x\n", "name=", "name: null\n"},
        {orders, "own.orders.a.b.nodes=9; own.orders.a.b.cover",
         "own:\n  orders:  # two\n  - name: a.b\n    nodes: 9\n  # later\n  - name: second\n    "
         "nodes: 2\n"},
        {orders, "own.orders.c={name: c}", text_of("%s  - {name: c}\n", orders)},
        {"extras: [{name: a}] # one\n", "extras.b={name: b}",
         "extras: [{name: a}, {name: b}] # one\n"},
        {"extras: []\n", "extras.b={name: b}", "extras: [{name: b}]\n"},
        {"rent:\n  sold_out: 0\n", "rent.contracts.b={name: b}",
         "rent:\n  sold_out: 0\n  contracts:\n    - {name: b}\n"},
        {orders, "own.orders.a.b",
         "own:\n  orders:  # two\n  # later\n  - name: second\n    nodes: 2\n"},
        {orders, "own.orders.a.b; own.orders.second", "own:\n  orders: []  # two\n  # later\n"},
        {orders, "own.orders=[{nodes: 1}, {nodes: 2}]",
         "own:\n  orders: [{nodes: 1}, {nodes: 2}]  # two\n"},
        {"own:\n  orders: [] # none\n",
         "own.orders=[{name: first, month: 0, nodes: 12, payment: leased}, {name: second, month: "
         "12, cover: 80%}]",
         "own:\n  orders: # none\n    - {name: first, month: 0, nodes: 12, payment: leased}\n    - "
         "{name: second, month: 12, cover: 80%}\n"},
        {"name: x\nown:\n  support: 3% # why\n  payment: cash", "name; own.support",
         "own:\n  # why\n  payment: cash"},
        {"options:\n  a: {like: rent}\n",
         "options.b={like: own, set: {\"rent.contracts.two years.cover\": 65%}}; "
         "options.a.set.own.orders.first.nodes=2",
         "options:\n  a: {like: rent, set: {own.orders.first.nodes: 2}}\n  b: {like: own, set: "
         "{\"rent.contracts.two years.cover\": 65%}}\n"},
    };
    check_examples(examples, G_N_ELEMENTS(examples));
    CHECK_TEXT(
        edited(orders,
               "tax.rate; own.orders.third.cover; own.orders.second.nodes.p10; own.nodes.H100"),
        orders);
}

TEST(rewrite_changes_brackets) {
    static const char lines[] = "tax: {\n  rate: 21%, # a\n  from_month: 8 # b\n}\n";
    const example examples[] = {
        {"tax: { rate: 21% } # a\n", "tax.from_month=8; tax.rate", "tax: { from_month: 8 } # a\n"},
        {"tax: {rate: 21%,\n      from_month: 8}\n", "tax.from_month", "tax: {rate: 21%}\n"},
        {"tax: {rate: 21%}\n", "tax.rate; tax.from_month=1", "tax: {from_month: 1}\n"},
        {"own: {site_setup: 230,000}\n", "own.support=1,5; own.site_setup=9",
         "own: {site_setup: 9, support: \"1,5\"}\n"},
        {"own: {nodes: , support: 1}\n", "own.nodes.H100=6",
         "own: {nodes: {H100: 6} , support: 1}\n"},
        {"extras: [{name: a}, {name: b}, {name: c}]\n", "extras.b; extras.c.for=own",
         "extras: [{name: a}, {name: c, for: own}]\n"},
        {lines, "tax.from_month", "tax: {\n  rate: 21% # a\n  # b\n}\n"},
        {"tax: {\n  rate: 21% # a\n}\n", "tax.from_month=8",
         "tax: {\n  rate: 21%, # a\n  from_month: 8\n}\n"},
    };
    check_examples(examples, G_N_ELEMENTS(examples));
}

TEST(rewrite_keeps_json_valid) {
    const char *text =
        edited("{\n\t\"name\": \"\\ud83d\\ude00 \\\\U0001F600\",\n\t\"own\": {\"support\": "
               "0.1},\n\t\"tax\": {}\n}\n",
               "own.nodes.H100=6; own.support=3%; tax; gate={ops_owner: 'a \"b\"', min_ratio: .5}");
    CHECK_TEXT(text, "{\n\t\"name\": \"\\ud83d\\ude00 \\\\U0001F600\",\n\t\"own\": {\"support\": "
                     "\"3%\", \"nodes\": {\"H100\": 6}},\n\t\"gate\": {\"ops_owner\": \"a "
                     "\\\"b\\\"\", \"min_ratio\": \".5\"}\n}\n");
    CHECK_TEXT(string_at(json_of(text), "name"), "😀 \\U0001F600");
}

TEST(rewrite_changes_one_place_despite_aliases) {
    static const char aliased[] =
        "gpus:\n  A: &a {node_kw: &k 9} # a\n  B: *a # b\n  C: {node_kw: *k}\n";
    static const char merged[] =
        "x-a: &a {node_kw: 9, rent_price: 4}\ngpus:\n  B:\n    <<: *a # b\n    rent_price: 5\n";
    const example examples[] = {
        {aliased, "gpus.B.node_kw=7",
         "gpus:\n  A: &a {node_kw: &k 9} # a\n  B: {node_kw: 7} # b\n  C: {node_kw: *k}\n"},
        {aliased, "gpus.A.rent_price=4",
         "gpus:\n  A: &a {node_kw: &k 9, rent_price: 4} # a\n  B: {node_kw: 9} # b\n  C: {node_kw: "
         "*k}\n"},
        {aliased, "gpus.A", "gpus:\n  # a\n  B: {node_kw: 9} # b\n  C: {node_kw: 9}\n"},
        {merged, "gpus.B.node_kw=7", text_of("%s    node_kw: 7\n", merged)},
        {merged, "gpus.B.rent_price",
         "x-a: &a {node_kw: 9, rent_price: 4}\ngpus:\n  B:\n    <<: {node_kw: 9} # b\n"},
        {"x-a: &a {own.nodes: {A: 1}}\noptions: {b: {set: {<<: *a}}}\n",
         "options.b.set.own.support=1",
         "x-a: &a {own.nodes: {A: 1}}\noptions: {b: {set: {own.nodes: {A: 1}, own.support: 1}}}\n"},
    };
    check_examples(examples, G_N_ELEMENTS(examples));
}

TEST(rewrite_refuses_rather_than_errs) {
    CHECK_CONTAINS(edited("own:\n  ? support\n  : 1\n", "own.payment=leased; tax.rate"),
                   "by hand, set `own.payment=leased` and remove `tax.rate`.");
    CHECK_CONTAINS(edited(CLEAN, "own.suport"), "Did you mean 'support'?");
    CHECK_CONTAINS(edited(CLEAN, "own.orders=[{"), "own.orders=[{");
    CHECK_CONTAINS(edited(CLEAN, "name=\xff"), "not UTF-8");
}

TEST(rewrite_keeps_files_found_from_another_folder) {
    scratch_file("ours/a.yaml", "wait: {value: 1 to 2}\n");
    const char *fees = scratch_file("data/fees.csv", "fee\n700\n900\n1700\n");
    const bg_scenario *scenario = scenario_of(
        CLEAN, text_of("priors=ours; own.lead_months={prior: wait}; demand.work.profile={file: %s, "
                       "column: fee}; "
                       "own.site_setup={dist: empirical, file: ./data/fees.csv, column: fee}; "
                       "options.reserved.set.own.site_setup.file=data/fees.csv",
                       fees));
    CHECK_CONTAINS(rewritten(scenario, "", "new.yaml"), "file: ./data/fees.csv");
    CHECK_CONTAINS(rewritten(scenario, "", "data/new.yaml"), "file: fees.csv");
    CHECK_CONTAINS(rewritten(scenario, "", "ours/new.yaml"), "priors: .\n");
    const char *text = rewritten(scenario, "", "dat/a/new.yaml");
    CHECK_CONTAINS(text, "own.site_setup.file: ../../data/fees.csv");
    CHECK_CONTAINS(text, fees);
    g_autoptr(bg_diag) diag = bg_diag_create();
    g_autoptr(bg_scenario) moved =
        bg_scenario_load(&(bg_request){.file = scratch_file("dat/a/new.yaml", text)}, diag);
    CHECK_THAT(moved != NULL, "%s", messages_of(diag));

    scratch_file("ours/a.yaml",
                 "fee: {value: {dist: empirical, file: data/fees.csv, column: fee}}\n");
    scenario = scenario_of(CLEAN, "priors=ours; own.site_setup={prior: fee}");
    CHECK_CONTAINS(rewritten(scenario, "", "data/new.yaml"), "your priors read data/fees.csv");
}

static const char *random_change(GRand *random, const bg_scenario *scenario) {
    static const char *const changes[] = {
        "own.nodes.H100=6",
        "own.order_month=3",
        "own.payment=leased",
        "tax.rate=17%",
        "gate.ops_owner=Zoë: #1, \"ops\"",
        "own.orders=[{name: first, nodes: 3}, {name: second, month: 9, cover: 70%}]",
        "own.orders.first.month=1",
        "rent.contracts=[{name: two years, months: 24, cover: 50%, discount: 30%}]",
        "options.best={like: own, set: {\"own.support\": 4%}}",
        "options.best.set.own.sales_tax=3%",
        "gate.candidate=own"};
    const bg_value *value =
        &scenario->values[g_rand_int_range(random, 0, (int)scenario->value_count)];
    if (value->origin == BG_WRITTEN && value->path && value->number > 0 &&
        value->place.column > 0 && g_rand_int_range(random, 0, 4))
        return text_of("%s=%.3g", value->path, 0.9 * value->number);
    return changes[g_rand_int_range(random, 0, G_N_ELEMENTS(changes))];
}

// Those inside a list that is replaced may go.
static void check_comments_survive(const char *before, const char *after, const char *changes) {
    if (strstr(changes, "own.orders=") || strstr(changes, "rent.contracts="))
        return;
    for (const char *at = strstr(before, "# "); at; at = strstr(at + 1, "# ")) {
        const char *comment = text_of("%.*s", (int)strcspn(at, "\r\n"), at);
        CHECK_THAT(strstr(after, comment) != NULL, "%s lost %s", changes, comment);
    }
}

static void check_same_costs(const bg_scenario *expected, const char *text, const char *changes) {
    const bg_scenario *actual = scenario_of(text, NULL);
    REQUIRE(actual->option_count == expected->option_count);
    CHECK_EQUAL(actual->value_count, expected->value_count);
    const costed one = cost_plan(actual, NULL), other = cost_plan(expected, NULL);
    for (size_t i = 0; i < actual->option_count; i++) {
        const char *cost = text_of("%s.cost", actual->options[i].name);
        CHECK_THAT(outcome(one, cost) == outcome(other, cost), "%s: %s differs", changes, cost);
    }
}

// As another editor might have saved it.
static const char *awkward_copy(const char *text) {
    g_autoptr(GString) copy = g_string_new(text);
    g_string_replace(copy, "\n", "\r\n   ", 0);
    g_string_prepend(copy, "\uFEFF# Größe 😀\r\n   ");
    return text_of("%s", g_strchomp(copy->str));
}

TEST(rewrite_agrees_with_set_at_random) {
    enum { ROUNDS = 8, SEED = 317 };
    static const char *const files[] = {"runs/one-node",
                                        "runs/pretraining-500b",
                                        "runs/robotics-lab",
                                        "runs/starter",
                                        "runs/startup",
                                        "tests/data/every-field",
                                        "tests/data/every-portfolio-field",
                                        "tests/data/growth",
                                        "tests/data/reference",
                                        "tests/data/two-rows"};
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    size_t compared = 0;
    for (size_t i = 0; i < ROUNDS * G_N_ELEMENTS(files); i++) {
        const char *text = read_text(text_of(SOURCE_ROOT "/%s.yaml", files[i / ROUNDS]));
        text = i % 2 ? awkward_copy(text) : text;
        const bg_scenario *scenario = scenario_of(text, NULL);
        const char *changes = random_change(random, scenario);
        for (int more = g_rand_int_range(random, 0, MOST_EDITS); more > 0; more--)
            changes = text_of("%s; %s", changes, random_change(random, scenario));
        const bg_scenario *expected = try_loading(text, changes).scenario;
        if (!expected)
            continue;
        const char *result = rewritten(scenario, changes, "new.yaml");
        CHECK_TEXT(rewritten(expected, "", "new.yaml"), result);
        check_same_costs(expected, result, changes);
        check_comments_survive(text, result, changes);
        compared++;
    }
    CHECK(compared > ROUNDS * G_N_ELEMENTS(files) / 3);
}
