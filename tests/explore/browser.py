"""buygate explore, open in a headless Chromium."""
import os
import shutil
import subprocess
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import WebDriverWait

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--window-size=1366,900"]
PATIENCE = 120  # seconds, for a busy machine


@contextmanager
def chromium(downloads):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in FLAGS + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as driver:
        driver.execute_cdp_cmd("Browser.setDownloadBehavior",
                               {"behavior": "allow", "downloadPath": str(downloads)})
        yield driver


class Page:
    def __init__(self, driver):
        self.driver = driver

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def find_all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def wait(self, condition):
        return WebDriverWait(self.driver, PATIENCE, 0.02).until(lambda _: condition())

    def settle(self):
        self.wait(lambda: self.find("body").get_attribute("aria-busy") == "false")

    def press(self, element, *keys):
        element.send_keys(*keys)
        self.settle()

    def press_button(self, text, within=""):
        self.press(next(it for it in self.find_all(f"{within} button") if it.text == text),
                   Keys.ENTER)

    def control(self, path, part):
        """The first for that path, with its group open."""
        found = self.find(f".control[data-key='{path}'] {part}")
        for summary in found.find_elements(By.XPATH, "ancestor::details[not(@open)]/summary"):
            summary.send_keys(Keys.ENTER)
        return found

    def type(self, path, text):
        self.press(self.control(path, "[type=text]"), Keys.CONTROL, "a", Keys.NULL, text,
                   Keys.ENTER)

    def tiles(self, part):
        return [it.text for it in self.find_all(f".tile .{part}")]


@contextmanager
def exploring(driver, program, *arguments):
    with subprocess.Popen([program, "explore", *arguments, "--no-open"], stdout=subprocess.PIPE,
                          text=True) as server:
        try:
            driver.get(server.stdout.readline().strip())
            page = Page(driver)
            page.settle()
            yield page
        finally:
            server.terminate()
    assert server.returncode == 0, server.returncode
