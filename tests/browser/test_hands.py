"""Import, replay, enter, export and sum up hands, as a player does."""

import pytest
from history.samples import CASINO
from playwright.sync_api import expect

from archie.history import HandStore, phh

PHONE = {"width": 390, "height": 844}


@pytest.fixture
def store(server):
    with HandStore(server.data) as store:
        yield store


def tap(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()


def held(page):
    return page.locator(".held.own [data-card]")


def test_import_replay_by_keyboard_export_and_delete(page, store, tmp_path):
    (tmp_path / "good.phh").write_text(CASINO + 'venue = "<b>Home</b>"\n')
    (tmp_path / "bad.phh").write_text(CASINO.replace("1480", "1 480"))
    page.goto("/hands")
    tap(page, "Import")
    page.locator("input[type=file]").set_input_files([tmp_path / "good.phh", tmp_path / "bad.phh"])
    expect(page.locator(".reports li")).to_contain_text(["good.phh: 1 new hand", "bad.phh, line 7"])
    tap(page, "Close")
    page.get_by_role("link").filter(has_text="<b>Home</b>").click()

    expect(held(page).first).to_have_attribute("data-card", "Kd")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".story .latest")).to_have_text("Cy raises to 40")
    page.keyboard.press("ArrowDown")
    expect(page.get_by_text("he defends everything")).to_be_visible()
    expect(page.locator(".felt [data-card=Jc]")).to_have_count(0)
    page.keyboard.press("End")
    expect(page.locator(".felt .verdict")).to_contain_text("Cy wins 85 for low")
    page.get_by_text("Bob bets 40").click()
    expect(held(page).first).to_have_attribute("data-card", "7c")

    number = store.recent(1)[0].id
    expect(page.get_by_role("link", name="Review")).to_have_attribute("href", f"/review/{number}")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export").click()
    assert phh.load(download.value.path()) == phh.load(tmp_path / "good.phh")
    page.once("dialog", lambda dialog: dialog.accept())
    tap(page, "Delete")
    page.wait_for_url("/hands")
    assert number not in [row.id for row in store.recent()]


def test_enter_a_casino_hand_on_a_phone_and_see_it_in_the_results(new_page, store):
    page = new_page(viewport=PHONE)

    def answer(question, *names):
        expect(page.get_by_role("heading", name=question)).to_be_visible()
        expect(page.locator(".asking")).to_have_attribute("aria-busy", "false")
        tap(page, *names)

    def type_cards(question, cards):
        answer(question)
        for key in cards:
            page.keyboard.press(key)
        answer(question, "Next")

    page.goto("/hands/new")
    with page.expect_response("**/api/hands/stakes*"):
        page.get_by_label("Stakes").fill("20/40")
    tap(page, "Start with my cards")
    type_cards("Which five cards were you dealt?", "kd6s4c3h2h")
    answer("What did under the gun do?", "Folded to me")
    answer("What did you do?", "Call 20")
    answer("What did the small blind do?", "Undo")
    answer("What did you do?", "Raise to 40")
    answer("What did the small blind do?", "Fold")
    answer("What did the big blind do?", "Call 20")
    answer("First draw: how many did the big blind take?", "2")
    answer("which cards did you throw?", "king of diamonds", "Drew 1")
    answer("Which card did you draw?", "K")
    expect(page.get_by_role("button", name="king of diamonds")).to_be_disabled()
    tap(page, "7", "7 of clubs", "Next")
    page.reload()
    for draw in ("Second draw", "Last draw", None):
        answer("What did the big blind do?", "Check")
        answer("What did you do?", "Check")
        if draw:
            answer(f"{draw}: how many", "1")
            answer("which cards did you throw?", "Stood pat")
    type_cards("What did the big blind show?", "jcjd9h9s1d")
    answer("Did you show?", "Showed")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    answer("You get 45", "Save hand")
    expect(page.get_by_role("link", name="Review")).to_be_visible()
    saved = store.recent(1)[0]
    assert (saved.net, saved.cards) == (5, "7c 6s 4c 3h 2h")

    page.goto("/results")
    expect(page.get_by_role("img", name="Graph of winnings")).to_be_visible()
    expect(page.get_by_role("rowheader", name="Button")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_results_review_recent_hands_and_sum_their_mistakes(page, store):
    # Other tests leave hands on this server, and reviewing them all would be slow.
    for earlier in store.unreviewed(10_000):
        store.record_review(earlier, [])
    folds_a_wheel = CASINO[: CASINO.index('"p3 cbr 40"')].replace("Kd6s", "5dAs")
    number = store.add(phh.loads(folds_a_wheel + '"p3 f", "p1 f"]')[0])
    page.goto("/results")
    with page.expect_response(f"**/api/review/{number}"):
        tap(page, "Review 1 recent hand")
    (mistake,) = [mistake for hand, mistake in store.mistakes() if hand == number]
    expect(page.locator(".leaks")).to_contain_text(mistake.kind)
