from playwright.sync_api import expect

PHONE = {"width": 390, "height": 800}


def tap(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()


def test_pick_cards_get_advice_and_reopen_the_link(page):
    page.goto("/study")
    tap(page, "3 of hearts", "4 of hearts", "5 of clubs", "6 of spades", "king of clubs")
    page.get_by_label("Opponent 1", exact=True).fill("99+")
    tap(page, "Rank my options")
    expect(page.get_by_role("heading", name="draw one, throwing K♣")).to_be_visible()
    expect(page.get_by_text("36 combinations")).to_be_visible()
    figures = page.locator(".options").inner_text()
    page.reload()
    expect(page.locator(".options")).to_have_text(figures, use_inner_text=True)
    expect(page.get_by_label("Your five cards", exact=True)).to_have_value("3h4h5c6sKc")


def test_a_misspelt_range_is_named_and_can_be_put_right(page):
    page.goto("/study/equity?hand=2h3h4c6s&hand=banana&draws=1")
    expect(page.get_by_role("alert")).to_contain_text("'banana' is not a range")
    page.get_by_label("Player 2", exact=True).fill("9c9d")
    page.keyboard.press("Enter")
    expect(page.locator(".standings li").first).to_contain_text("21.7% exact")
    expect(page.get_by_role("table", name="Final low").first).to_contain_text("six low")


def test_the_referee_on_a_phone(new_page):
    page = new_page(viewport=PHONE)
    page.goto("/study/referee")
    tap(page, "8 of clubs", "5 of diamonds", "3 of hearts", "2 of spades", "ace of clubs")
    expect(page.get_by_role("button", name="8 of clubs", exact=True)).to_be_disabled()
    tap(page, "king of clubs", "king of diamonds", "7 of hearts", "4 of spades", "2 of diamonds")
    page.get_by_label("Pot (optional)").fill("85")
    tap(page, "Who wins?")
    expect(page.get_by_role("heading", name="Seat 1 gets 42; Seat 2 gets 43.")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
