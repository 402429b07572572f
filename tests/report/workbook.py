"""Recalculates workbooks in LibreOffice and checks them: workbook.py CHECK [SCENARIO...].

It works in the current folder, with the program in $BUYGATE.
"""
import csv
import json
import math
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import openpyxl

HERE = Path(__file__).parent
FINANCED, SIMPLE = HERE / "financed.yaml", HERE.parent / "study" / "simple.yaml"
YEAR_ITEMS = ["capex", "operating_cash", "interest", "borrowing", "tax", "sales", "net_cash",
              "ebitda", "depreciation", "gain_on_sale", "commitments"]
HOURS = {"existing": "Existing", "bought": "Bought", "contracted": "Contracted", "spot": "Spot",
         "reserved": "Reserved", "api": "API", "on_demand": "On demand"}
IRR_WORDS = {"return": "any lower", "borrowing": "borrowing", "several": "Go by the NPV",
             "always_ahead": "ahead at every", "always_behind": "behind at every",
             "no_flows": "pay the same"}
# Excel has had all of these since 2007, and none needs array entry.
FUNCTIONS = {"ABS", "COUNTIF", "IF", "IFERROR", "INDEX", "MATCH", "MAX", "ROUNDUP", "SUM", "SUMIF",
             "SUMPRODUCT"}


def buygate(*arguments):
    done = subprocess.run([os.environ["BUYGATE"], *map(str, arguments)], capture_output=True,
                          encoding="utf-8", env={**os.environ, "PATH": ""})
    assert done.returncode == 0, done.stderr
    return done.stdout


def settings(changes):
    return [word for change in changes for word in ("--set", change)]


def cost(scenario, *changes):
    return json.loads(buygate("cost", scenario, "--json", *settings(changes)))


def same(actual, expected, what, margin=1e-3):
    if isinstance(expected, str) or isinstance(actual, str) or actual is None:
        assert actual == expected, (what, actual, expected)
    else:
        assert math.isclose(actual, expected, rel_tol=1e-9, abs_tol=margin), \
            (what, actual, expected)


def row_of(sheet, label):
    return next(row for row in sheet.iter_rows() if row[0].value == label)


def answer(book, label):
    return row_of(book["Summary"], label)[1].value


def option_sheet(book, number):
    return next(sheet for sheet in book if sheet.title.startswith(f"{number} -"))


def month_cell(sheet, title, month):
    columns = [cell.column for cell in sheet[4] if cell.value == title]
    return sheet.cell(7 + month, columns[0]) if columns else None


class Case:
    """A workbook as written, and then as LibreOffice works it out after any edits."""
    made = []

    def __init__(self, scenario, *changes, command=("cost",)):
        self.name = f"case{len(Case.made)}"
        self.about = f"{Path(scenario).name} {changes}"
        self.result = json.loads(
            buygate(*command, scenario, "--json", "-o", self.name, *settings(changes)))
        self.path = Path(self.name, "workbook.xlsx")
        self.stored = openpyxl.load_workbook(self.path, data_only=True)
        self.edits = []
        Case.made.append(self)

    def type_over(self, cell, value):
        assert cell.font.color.rgb == "FF0000FF", f"{cell} is not blue"
        self.edits.append((self.stored.index(cell.parent) + 1, cell.coordinate, value))
        return self

    def set_rate(self, label, value):
        return self.type_over(row_of(self.stored["Summary"], label)[1], value)

    def add(self, option, title, month, amount):
        cell = month_cell(option_sheet(self.stored, option), title, month)
        return self.type_over(cell, cell.value + amount)

    def write_without_results(self, path):
        """With no stored values to trust, LibreOffice has to calculate every formula."""
        with zipfile.ZipFile(self.path) as old, zipfile.ZipFile(path, "w") as new:
            for name in old.namelist():
                text = re.sub(r"</f><v>[^<]*</v>", "</f>", old.read(name).decode())
                assert "</f><v" not in text
                for sheet, cell, value in self.edits:
                    if name == f"xl/worksheets/sheet{sheet}.xml":
                        text, count = re.subn(rf'(<c r="{cell}"[^>]*><v>)[^<]*', rf"\g<1>{value!r}",
                                              text)
                        assert count == 1
                new.writestr(name, text)


def recalculate():
    names = [f"{case.name}.xlsx" for case in Case.made]
    for case, name in zip(Case.made, names):
        case.write_without_results(name)
    subprocess.run(["soffice", f"-env:UserInstallation={Path('profile').absolute().as_uri()}",
                    "--headless", "--convert-to", "xlsx", "--outdir", "live", *names],
                   check=True, capture_output=True)
    for case, name in zip(Case.made, names):
        case.live = openpyxl.load_workbook(Path("live", name), data_only=True)
        if not case.edits:
            check_stored_values(case)


def check_stored_values(case):
    formulas = 0
    for sheet in openpyxl.load_workbook(case.path):
        assert sheet.freeze_panes, sheet.title
        stored, live = case.stored[sheet.title], case.live[sheet.title]
        for cell in (cell for row in sheet.iter_rows() for cell in row if cell.data_type == "f"):
            formulas += 1
            where = (case.about, sheet.title, cell.coordinate, cell.value)
            bare = re.sub(r"\"[^\"]*\"|'[^']*'", "", cell.value)
            assert set(re.findall(r"([A-Za-z.]+)\(", bare)) <= FUNCTIONS, where
            assert len(cell.value) <= 8192, where
            is_amount = cell.number_format.startswith("#,##0_);")
            same(live[cell.coordinate].value, stored[cell.coordinate].value, where,
                 1e-3 if is_amount else 1e-9)
    assert formulas > 200


def years_of(book, title):
    rows = list(book["Years"].iter_rows(values_only=True))
    top = next(i for i, row in enumerate(rows) if row[0] and re.fullmatch(title, row[0]))
    return {item: rows[top + 1 + i][1:-1] for i, item in enumerate(YEAR_ITEMS)}


def check_summary(book, result, about):
    same(answer(book, "NPV"), result["npv"], (about, "NPV"))
    if abs(result["npv"] - result["npv_before_tax"]) > 1e-3:
        same(answer(book, "NPV before tax"), result["npv_before_tax"], (about, "before tax"))
    same(answer(book, "Payback, months"),
         result["outcomes"]["payback_month"] or f"Not within {result['horizon_months']}",
         (about, "payback"))
    kind, rates = result["irr"]["kind"], result["irr"]["rates"]
    same(answer(book, "IRR"), rates[0] if len(rates) == 1 else "Several" if rates else "None",
         (about, "IRR"), 1e-8)
    assert IRR_WORDS[kind] in row_of(book["Summary"], "IRR")[3].value, (about, kind)
    for cell, rate in zip(book["IRR"][4][5:], rates + ["-"] * 3):
        same(cell.value, rate, (about, "one of the IRRs"), 1e-8)


def check_option(book, result, number, name, about):
    option = result["options"][name]
    for label, key in ("Total cost", "cost"), ("Cash out, not discounted", "cash_out"):
        same(row_of(book["Options"], label)[number].value, result["outcomes"][f"{name}.{key}"],
             (about, label))
    for item, values in years_of(book, rf"\w+ '{re.escape(name)}'").items():
        assert len(values) == len(option["years"]), about
        for value, year in zip(values, option["years"]):
            same(value, year[item], (about, item, year["name"]))
    sheet = option_sheet(book, number)
    for m, month in enumerate(option["months"]):
        expected = {title: month["hours"][key] for key, title in HOURS.items()}
        expected.update({"Cash out": month["cash"], "Income tax": month["lines"]["tax"],
                         "Lease": month["lines"]["lease"], "Owed on loans": month["owed"]})
        for title, amount in expected.items():
            cell = month_cell(sheet, title, m)
            same(cell.value if cell else 0, amount, (about, title, m))


def check_against(case, result):
    check_summary(case.live, result, case.about)
    for number, name in enumerate(result["options"], 1):
        check_option(case.live, result, number, name, (case.about, name))
    ours, theirs = (result["options"][result[side]]["years"] for side in ("candidate", "baseline"))
    assert [cell.value for cell in case.live["Years"][3][1:-1]] == [year["name"] for year in ours]
    for item, values in years_of(case.live, "The candidate less the baseline").items():
        for value, our, their in zip(values, ours, theirs):
            same(value, our[item] - their[item], (case.about, item))
    if not any(option["lines"]["capital"] for option in result["options"].values()):
        same(case.live["Cash flows"]["G4"].value, result["npv"], (case.about, "flows"))


def agrees(*scenarios):
    financed = Case(FINANCED).result["options"]["own"]
    assert all(financed["lines"][line] for line in ("loan", "lease", "prepayment", "tax"))
    assert financed["months"][-1]["owed"] > 0 and financed["years"][0]["months"] == 3
    assert any(holding["end"] % 1 for holding in financed["holdings"])
    Case(FINANCED, "tax.from_month=0", "horizon_months=60", "gate.candidate=abroad")
    Case(FINANCED, "tax.from_month=40")
    Case(SIMPLE, "own.cost_of_capital=9%")
    Case(SIMPLE, "horizon_months=1")
    # These give each kind of IRR.
    loan = ["own.payment=financed", "own.apr=5%", "own.finance_months=12"]
    Case(SIMPLE, *loan)
    Case(SIMPLE, "gpus.G.rent_price=0")
    Case(SIMPLE, "gpus.G.rent_price=0", "gpus.G.node_price=0")
    lease = ["own.payment=leased", "own.lease_rate=7%", "own.finance_months=24",
             "horizon_months=24"]
    Case(SIMPLE, *lease)
    Case(SIMPLE, *lease, "own.lease_rate=6%", "own.buildout_labor=60k")
    assert {case.result["irr"]["kind"] for case in Case.made} == set(IRR_WORDS), \
        [case.result["irr"] for case in Case.made]
    for scenario in scenarios:
        Case(scenario)
    recalculate()
    for case in Case.made:
        check_against(case, case.result)


def follows_edits():
    rates = [(Case(FINANCED).set_rate("Discount rate, a year", 0.137), ["discount_rate=13.7%"]),
             (Case(FINANCED, "discount_rate=0").set_rate("Discount rate, a year", 0.08), []),
             (Case(FINANCED).set_rate("Income tax rate", 0.27).set_rate("First taxed month", 32.5),
              ["tax.rate=27%", "tax.from_month=32.5"])]
    # Month 16 is in the third fiscal year. Tax takes 21% off a running cost, in the same month.
    hosting = Case(FINANCED).add(2, "Hosting", 16, 31700)
    # In the simple scenario, 480,000 at once saves 56,064 a month, and is earned back in the ninth.
    extras = Case(SIMPLE, "discount_rate=8%").add(2, "Extras", 3, 100000)
    purchase = Case(SIMPLE, "discount_rate=8%").add(2, "Purchase", 0, 200000)
    recalculate()
    for case, changes in rates:
        expected = cost(FINANCED, *changes)
        assert abs(expected["npv"] - case.result["npv"]) > 1000
        check_against(case, expected)

    same(answer(hosting.live, "NPV") - hosting.result["npv"],
         -31700 * 0.79 * 1.08**(-17 / 12), "NPV")
    moves = {"operating_cash": -31700, "ebitda": -31700, "tax": 6657, "net_cash": -25043}
    for item, values in years_of(hosting.live, "Candidate 'own'").items():
        for i, year in enumerate(hosting.result["options"]["own"]["years"]):
            same(values[i] - year[item], moves.get(item, 0) if i == 2 else 0, (item, i))

    def worth(rate):
        return (sum(56064 * (1 + rate)**(-m / 12) for m in range(1, 13)) - 480000
                - 100000 * (1 + rate)**(-4 / 12))
    same(answer(extras.live, "NPV"), worth(0.08), "NPV")
    same(worth(answer(extras.live, "IRR")), 0, "the NPV at the IRR")
    same(answer(extras.stored, "Payback, months"), 9, "payback")
    same(answer(extras.live, "Payback, months"), math.ceil(580000 / 56064), "payback")
    same(answer(purchase.live, "NPV"), purchase.result["npv"] - 200000, "NPV")
    same(answer(purchase.live, "Payback, months"), "Not within 12", "payback")
    same(years_of(purchase.live, "Candidate 'own'")["capex"][0], -680000, "capex")


def keeps_names_as_text():
    long = "an option whose name is too long for a tab, number "
    names = ["=1+1", "@SUM(A1)", "it's [a]:b*c?/\\", "'", "Summary", "History", "<r>x</r>",
             long + "1", long + "2", "😀" * 20, "机" * 40, "'Summary'!A1"]
    options = "".join(f"  {json.dumps(name, ensure_ascii=False)}: {{like: own}}\n"
                      for name in names)
    hostile = (HERE / "hostile.yaml").read_text(encoding="utf-8")
    hostile = hostile.replace("options:\n", "options:\n" + options)
    Path("names.yaml").write_text(
        hostile + 'currency: "\\"&=£"\nexisting: [{name: "=2+2 _x0041_ \\uFFFF", nodes: 1}]\n',
        encoding="utf-8")
    changes = ['gate.candidate="=1+1"', "tax.rate=20%"]
    case = Case("names.yaml", *changes, command=("run", "-n", "64"))
    recalculate()
    check_against(case, cost("names.yaml", *changes))
    for sheet in case.stored:
        assert len(sheet.title.encode("utf-16-le")) <= 62, sheet.title
        assert not set(sheet.title) & set("[]:*?/\\'"), sheet.title
    assert len({title.lower() for title in case.stored.sheetnames}) == len(case.stored.sheetnames)
    assert set(names) <= {cell.value for cell in case.live["Options"][3]}
    assert answer(case.live, "Candidate") == "=1+1"
    assert case.live["Hardware"]["B4"].value.startswith("=2+2 _x0041_")


def has_the_runs_plans():
    case = Case(HERE.parent / "data" / "reference.yaml",
                command=("run", "-n", "2048", "--store", "none"))
    exported = list(csv.DictReader(
        buygate("export", case.name, "--columns", "all", "--plan", "0-999").splitlines()))
    titles, *plans = case.stored["Plans"].iter_rows(min_row=3, values_only=True)
    assert len(plans) == len(exported) == 1000
    first_input, about = next(iter(case.result["inputs"].items()))
    columns = {"plan": 0, "saving": titles.index("NPV, $"),
               "own.cost": titles.index("Cost (own), $"),
               first_input: 4 + len(case.result["options"])}
    assert titles[columns[first_input]].lower().startswith(about["label"].lower())
    for plan, expected in zip(plans, exported):
        for name, column in columns.items():
            same(plan[column], float(expected[name]), name, 0)
        same(plan[3], float(expected["payback_month"]) if expected["payback_month"] != "inf"
             else "not within 36 months", "payback")
    sheet, saving = case.stored["Percentiles"], case.result["outcomes"]["saving"]
    row = row_of(sheet, "NPV, $")
    for cell, key in zip(row[2:], ["mean", "p5", "p10", "p50", "p80", "p90", "p95"]):
        same(cell.value, saving[key], key)
    same(sheet.cell(row[0].row + 1, 3).value, saving["ci"][1] - saving["mean"], "margin")
    assumed = next(row for row in case.stored["Assumptions"].values if row[6] == first_input)
    for column, key in (1, "base"), (3, "p10"), (4, "p90"):
        same(assumed[column], about[key], key, 0)
    written = case.path.read_bytes()
    case.path.unlink()
    buygate("report", case.name)
    assert case.path.read_bytes() == written

    costed = Case(HERE.parent / "data" / "reference.yaml").stored
    assert not {"Plans", "Percentiles"} & set(costed.sheetnames)
    assert "draws no plans" in answer(costed, "Percentiles, Plans")


def cuts_a_wide_sample():
    rows = "".join(f"  - {{name: r{i}, gpu: G, nodes: 1, start_month: 0, months: 240, "
                   f"utilization: 50% to 90%}}\n" for i in range(101))
    Path("wide.yaml").write_text("gpus: {G: {node_price: 120k, node_kw: 10, rent_price: 3}}\n"
                                 f"horizon_months: 2\ndemand:\n{rows}")
    plans = Case("wide.yaml", command=("run", "-n", "16")).stored["Plans"]
    assert (plans.max_row, plans.max_column) == (3 + 16, 6 + 100)
    assert "first 100 inputs" in plans["A2"].value


globals()[sys.argv[1]](*sys.argv[2:])
