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


def answer(page, question, *names):
    expect(page.get_by_role("heading", name=question)).to_be_visible()
    expect(page.locator(".asking")).to_have_attribute("aria-busy", "false")
    tap(page, *names)


def type_cards(page, question, cards):
    answer(page, question)
    for key in cards:
        page.keyboard.press(key)


def test_enter_a_lost_casino_hand_on_a_phone_and_see_it_in_the_results(new_page, store):
    page = new_page(viewport=PHONE)
    page.goto("/hands/new")
    page.get_by_label("Stakes").fill("20/")
    tap(page, "Start with my cards")
    expect(page.get_by_role("alert")).to_contain_text("20/40")
    page.get_by_label("Stakes").fill("")
    tap(page, "Start with my cards")
    answer(page, "Which five cards were you dealt?", "Back")
    page.get_by_label("Stakes").fill("20/40")
    page.get_by_label("Where").fill("Orleans")
    tap(page, "Start with my cards")
    type_cards(page, "Which five cards were you dealt?", "kd6s4c3h2h")
    tap(page, "Next")
    answer(page, "What did under the gun do?")
    page.get_by_role("button", name="Fold", exact=True).dblclick(delay=60)
    answer(page, "What did the hijack do?", "Folded to me")
    answer(page, "What did you do?", "Call 20")
    answer(page, "What did the small blind do?", "Undo")
    answer(page, "What did you do?")
    page.route("**/api/hands/entry", lambda route: route.abort(), times=1)
    answer(page, "What did you do?", "Raise to 40", "Try again")
    answer(page, "What did the small blind do?", "Fold")
    answer(page, "What did the big blind do?", "Call 20")
    answer(page, "First draw: how many did the big blind take?", "2")
    answer(page, "which cards did you throw?", "king of diamonds", "Drew 1")
    answer(page, "Which card did you draw?")
    expect(page.get_by_role("button", name="king of diamonds")).to_be_disabled()
    tap(page, "7 of clubs")
    page.reload()
    for draw in ("Second draw", "Last draw", None):
        answer(page, "What did the big blind do?", "Checked around")
        if draw:
            answer(page, f"{draw}: how many", "1")
            answer(page, "which cards did you throw?", "Stood pat")
    answer(page, "What did the big blind show?")
    page.get_by_label("The hand in words").fill("a monster")
    tap(page, "Enter")
    expect(page.get_by_role("alert")).to_contain_text("is not a hand")
    page.get_by_label("The hand in words").fill("a seven low")
    tap(page, "Enter")
    answer(page, "Did you show?", "Showed")
    answer(page, "Who took the low?", "Big blind")
    answer(page, "Big blind wins 90")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    page.get_by_label("Rake").fill("4")
    tap(page, "Save hand")
    expect(page.get_by_role("link", name="Review")).to_be_visible()
    saved = store.recent(1)[0]
    assert (saved.net, saved.cards, saved.history.replay().rake) == (-40, "7c 6s 4c 3h 2h", 4)

    page.goto("/hands?table=Orleans")
    for words in ("Orleans", "20/40 limit"):
        expect(page.locator(".hand-list").get_by_text(words)).to_be_visible()
    page.goto("/results?table=Orleans")
    expect(page.get_by_role("img", name="−1 big bets after 1 hand")).to_be_visible()
    expect(page.get_by_role("rowheader", name="Button")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_type_a_hand_tap_past_a_slip_and_change_seats(new_page, store):
    page = new_page(viewport=PHONE)
    page.goto("/hands/new")
    page.get_by_label("Stakes").fill("40/80")
    page.get_by_text("Type the hand in one line instead").click()
    expect(page.get_by_role("region", name="As read so far")).to_be_visible()
    page.get_by_label("The hand in one line").fill("I raise with 2357K, BB 3bets, I clal")
    expect(page.locator("mark")).to_have_text("clal")
    expect(page.get_by_role("button", name="I fold")).to_be_in_viewport(ratio=1)
    tap(page, "I fold", "Read this hand")
    answer(page, "Big blind wins")
    page.get_by_label("Change an answer").select_option(label="The game, seats and stacks")
    page.get_by_label("My position").select_option(label="Cutoff")
    tap(page, "Go on")
    answer(page, "Big blind wins", "Save hand")
    expect(page.get_by_role("link", name="Review")).to_be_visible()
    saved = store.recent(1)[0]
    assert (saved.net, saved.history.position(saved.history.hero)) == (-80, "Cutoff")


def test_correct_a_hand_then_delete_it_with_another(page, store):
    first, _ = (store.add(phh.loads(f"{CASINO}venue = 'Aria'\nhand = {n}")[0]) for n in (1, 2))
    page.goto(f"/hands/{first}")
    page.get_by_role("link", name="Correct").click()
    page.get_by_label("Change an answer").select_option(label="Cy is dealt 7c")
    type_cards(page, "Which card did you draw?", "8c")
    page.once("dialog", lambda dialog: dialog.dismiss())
    answer(page, "What did Bob do?", "Save unfinished", "Keep the rest as it was")
    answer(page, "Did you show?", "Showed")
    answer(page, "Cy gets 85", "Save hand")
    page.get_by_label("I was").select_option(label="Ann")
    expect(held(page)).to_have_count(0)
    assert (store.get(first).hero, store.get(first).actions[-1]) == (0, "p3 sm 8c6s4c3h2h")

    page.goto("/hands")
    page.get_by_label("Table").select_option(label="Aria")
    expect(page.locator(".hand-list li")).to_have_count(2)
    page.once("dialog", lambda dialog: dialog.accept())
    tap(page, "Select", "Select all 2", "Delete 2 hands")
    expect(page.get_by_text("No hand fits these filters.")).to_be_visible()


def test_results_fill_as_hands_are_reviewed_in_the_background(page, store):
    # Other tests leave hands on this server, and reviewing them all would be slow.
    store.delete(*store.ids())
    folds_a_wheel = CASINO[: CASINO.index('"p3 cbr 40"')].replace("Kd6s", "5dAs")
    number = store.add(phh.loads(folds_a_wheel + '"p3 f", "p1 f"]')[0])
    page.goto("/results")
    expect(page.get_by_role("status")).to_contain_text("0 of 1 hand reviewed")
    tap(page, "Resume")
    expect(page.get_by_role("status")).to_contain_text("1 of 1 hand reviewed", timeout=300_000)
    ((hand, mistake),) = store.mistakes()
    assert hand == number
    expect(page.locator(".leaks")).to_contain_text(mistake.kind)
    drill = page.get_by_role("link", name="Drill my mistakes")
    expect(drill).to_have_attribute("href", "/drills?kind=mine")
    page.goto("/hands?mistakes=1&order=costliest")
    expect(page.locator(".hand-list li")).to_contain_text([f"1 mistake: {mistake.cost:.2f}"])
