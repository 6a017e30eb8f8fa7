"""Firefox, and WebKit as on an iPhone, through WebDriver."""

import os
import shutil
import subprocess

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.reading import missing


@pytest.fixture
def firefox():
    browser, driver = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    if not (browser and driver):
        missing("No Firefox: install it, and put geckodriver on the PATH.")
    options = webdriver.FirefoxOptions()
    options.binary_location = os.path.realpath(browser)
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as session:
        yield session


@pytest.fixture
def webkit():
    driver = shutil.which("WebKitWebDriver")
    if not (driver and shutil.which("Xvfb")):
        missing("No WebKit: on Debian or Ubuntu, install webkit2gtk-driver and xvfb.")
    with subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as screen:
        try:
            service = webdriver.WebKitGTKService(
                driver, env=os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            )
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as session:
                yield session
        finally:
            screen.terminate()


@pytest.mark.parametrize("name", ["firefox", "webkit"])
def test_calculators_go_live_and_answer_rightly_across_a_change_of_page(request, name, gallery):
    browser = request.getfixturevalue(name)
    wait = WebDriverWait(browser, 40, 0.1, [StaleElementReferenceException])

    def find(selector):
        return wait.until(lambda _: browser.find_element(By.CSS_SELECTOR, selector))

    def answers(id, field, text, **values):
        form = f"form[data-calculator={id}][data-live]"
        box = find(f"{form} [name={field}]")
        box.clear()
        box.send_keys(text)
        assert box.get_property("value") == text
        for key, value in values.items():
            wait.until(lambda _, key=key, value=value: find(f"{form} [data-value={key}]").text == value)

    browser.get(gallery + "power-attack.html")
    answers("power-attack", "bab", "3", penalty="−1")
    answers("power-attack", "bab", "4", penalty="−2")
    browser.execute_script("window.sameVisit = true")
    find("a[href='dice.html']").click()
    answers("dice", "dice", "100d100-50", mean="5000", max="9950")
    browser.back()
    assert find("[data-live] [name=bab]").get_property("value") == "4"
    answers("power-attack", "bab", "8", penalty="−3")
    assert browser.execute_script("return window.sameVisit")
