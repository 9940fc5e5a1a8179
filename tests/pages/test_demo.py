from playwright.sync_api import expect

from tests.support.pages import key_roll, shows


def test_a_visitor_takes_over(programs, page):
    page.goto(programs.serve("demo", "--seed", 1, "--port", 0, "--pause", 0.5).address)
    expect(page.locator("#recent li").first).to_be_visible()
    page.click("#demo-pause")
    expect(page.locator("#demo-play")).to_be_visible()
    expect(page.locator("#demo-cock")).to_be_enabled()
    page.click("#no-roll")  # a throw may have been under way
    page.click("#demo-cock")
    shows(page, banner="UNSURE")
    page.click("#demo-barbudi")
    shows(page, thrower="DRAWS")
    page.click("#demo-craps")
    page.click("#demo-throw")
    page.click("#confirm")
    expect(page.locator("#recent li")).to_have_count(1)
    page.click("#demo-unplug")
    shows(page, health="camera: the simulated camera is unplugged")
    key_roll(page, 12)
    page.click("#demo-plug")
    shows(page, health="Live")
    page.click("#demo-barbudi")
    page.click("#demo-play")
    shows(page, money="Covers")
