"""Uses the page from the keyboard, on a copy of the starter: meeting.py BUYGATE STARTER."""
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

from browser import Keys, chromium, exploring

PROGRAM, STARTER = sys.argv[1:]
PLAN, PLANS = Path("plan.yaml"), ["-n", "20000"]
UTILIZATION = "demand.research.utilization"


def check_shown(text, expected):
    """To the last digit that is shown."""
    sign, digits, decimals, suffix = re.fullmatch(r"(-?)\$?(\d+\.?(\d*))([%kM])", text).groups()
    unit = {"%": 0.01, "k": 1e3, "M": 1e6}[suffix]
    assert abs(float(sign + digits) - expected / unit) <= 0.501 / 10 ** len(decimals), (
        text, expected)


def check_is_as_run(page, *changes, plan=PLAN):
    flags = [word for change in changes for word in ("--set", change)]
    run = json.loads(subprocess.run(
        [PROGRAM, "run", plan, *PLANS, *flags, "-o", "run", "--force", "--no-report", "--json"],
        check=True, stdout=subprocess.PIPE).stdout)
    verdict, passes, cheaper, saving = page.tiles("value")
    assert verdict.lower() == run["gate"]["verdict"]
    check_shown(passes, run["gate"]["p_all"]["value"])
    check_shown(cheaper, run["p_candidate_cheaper"]["value"])
    check_shown(saving, run["outcomes"]["saving"]["mean"])


def move_a_slider_and_add_a_contract(page):
    check_is_as_run(page)
    page.wait(lambda: len(page.find_all(".chart img")) == 4)
    page.press(page.control(UTILIZATION, "[type=range]"), Keys.LEFT * 5)
    assert page.control(UTILIZATION, "[type=text]").get_property("value") == "50% to 90%"
    page.press_button("Add a contract")
    page.press(page.control("rent.contracts.new contract.discount", "[type=range]"), Keys.END)
    page.type("rent.contracts.new contract.discount", "35%")
    assert "from" in page.tiles("change")[3]
    page.press_button("Choose again")
    check_is_as_run(page, f"{UTILIZATION}=50% to 90%",
                    "rent.contracts.new contract={name: new contract, cover: 70%, discount: 35%}")
    page.press_button("Download scenario")
    page.wait(Path("changed-scenario.yaml").exists)
    check_is_as_run(page, plan="changed-scenario.yaml")
    page.press_button("Reset")
    check_is_as_run(page)


def pin_and_mistype(page):
    box = page.control(UTILIZATION, "[type=text]")
    page.press(page.control(UTILIZATION, ".pin"), Keys.ENTER)
    assert re.fullmatch(r"7\d\.\d%", box.get_property("value"))
    before = page.tiles("value")
    page.type(UTILIZATION, "<b>60</b>")
    assert "'<b>60</b>' is not a number" in page.control(UTILIZATION, ".problem").text
    assert "last good answer" in page.find("#problems").text
    assert page.tiles("value") == before
    page.press(page.control(UTILIZATION, ".pin"), Keys.ENTER)
    assert box.get_property("value") == "55% to 90%"
    assert not page.find("#problems").is_displayed()


def click_on_a_vendor_and_edit_the_file(page):
    page.press_button("Lambda", "#vendors")
    assert "--set 'rent.vendor=Lambda'" in page.find("#flags").text
    PLAN.write_text(PLAN.read_text().replace("Our first GPU nodes", "<i>Edited</i>"))
    page.wait(lambda: page.find("h1").text == "<i>Edited</i>")


shutil.copy(STARTER, PLAN)
with chromium(Path.cwd()) as driver:
    with exploring(driver, PROGRAM, PLAN, *PLANS) as opened:
        move_a_slider_and_add_a_contract(opened)
        pin_and_mistype(opened)
        click_on_a_vendor_and_edit_the_file(opened)
        complaints = driver.get_log("browser")
        assert not complaints, complaints
    opened.wait(lambda: "cannot be reached" in opened.find("#problems").text)
