"""Working a station's page."""

from playwright.sync_api import expect


def key_roll(page, dice):
    page.click(f"#first-{dice // 10}")
    page.click(f"#second-{dice % 10}")


def type_on_pad(page, digits):
    for digit in str(digits):
        page.click(f"#pad-{'point' if digit == '.' else digit}")


def shows(page, **texts):
    """Each keyword is an element's id."""
    for name, text in texts.items():
        expect(page.locator(f"#{name.replace('_', '-')}")).to_contain_text(text)
