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


def box(page, label):
    return page.get_by_label(label, exact=True)


def test_a_tap_adds_to_what_was_typed(page):
    page.goto("/study/equity")
    for label, typed, card, after in [
        ("Player 1", "A♥ 10♥", "2 of clubs", "A♥ 10♥ 2c"),
        ("Player 1", "pat:A♥ 10♥ 2c", "10 of hearts", "pat:A♥ 2c"),
        ("Player 1", "A23xx", "4 of clubs", "4cA23x"),
        ("Player 1", "99+", "4 of clubs", "99+, 4c"),
        ("Dead cards", "Kd, Qs", "3 of clubs", "Kd, Qs, 3c"),
    ]:
        if label == "Dead cards":
            tap(page, "Pick cards: Dead cards")
        box(page, label).fill(typed)
        tap(page, card)
        expect(box(page, label)).to_have_value(after)


def test_rules_and_cards_carry_between_pages(page):
    page.goto("/study")
    box(page, "Your five cards").fill("2h3h4c6s8c")
    box(page, "Opponent 1").press_sequentially("99+")
    page.get_by_label("BARGE").check()
    page.get_by_role("link", name="Equity").click()
    expect(box(page, "Player 2")).to_have_value("99+")
    page.goto("/study/referee")
    expect(page.get_by_label("BARGE")).to_be_checked()
    expect(box(page, "Seat 1, left of the button")).to_have_value("2h3h4c6s8c")
    assert page.evaluate("JSON.parse(localStorage['archie.rules'])") == {"preset": "barge"}


def test_the_referee_loses_nothing_and_shows_its_answer(new_page):
    permissions = ["clipboard-read", "clipboard-write"]
    page = new_page(viewport={"width": 1280, "height": 800}, permissions=permissions)
    page.goto("/study/referee?hand=8c5d3h2sAc&hand=&hand=KcKd7h4s2d" + "&hand=fold" * 4 + "&pot=85")
    page.get_by_label("Someone is all-in for less").check()
    page.get_by_label("Someone is all-in for less").uncheck()
    page.get_by_text("House rules").click()
    tap(page, "Who wins?")
    expect(page.get_by_role("alert")).to_contain_text("seat 2 is empty")
    expect(page.get_by_role("alert")).to_be_in_viewport()
    box(page, "Seat 2").fill("AhAdAs9c9d")
    tap(page, "Fold seat 2", "Who wins?")
    expect(page.get_by_role("heading", name="Seat 1 gets 42; Seat 3 gets 43.")).to_be_in_viewport()
    tap(page, "Fold seat 2", "Copy link")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    page.goto(page.evaluate("navigator.clipboard.readText()"))
    expect(page.get_by_role("heading", name="Seat 1 gets 42; Seat 2 gets 43.")).to_be_visible()


def test_the_keeps_fit_a_small_phone_with_large_text(new_page):
    page = new_page(viewport={"width": 320, "height": 640})
    page.goto("/study?hand=Ac2d4h5s8c&hand=pat:KcKd9s8s6c&draws=1")
    tap(page, "Show all 32")
    for size in ("100%", "150%"):
        page.add_style_tag(content=f"html {{ font-size: {size} }} body {{ font-size: 0.94rem }}")
        assert page.evaluate("document.documentElement.scrollWidth") == 320
