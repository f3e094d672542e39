"""Play, review in one click, retry and drill, as a player does."""

import dataclasses
import re

import planted
import pytest
from playwright.sync_api import expect

from archie.history import HandStore
from archie.history.notation import step_of

READS_ADVICE = True
PHONE = {"width": 390, "height": 844}


def button(page, name):
    return page.get_by_role("button", name=re.compile(f"^({name})"))


@pytest.fixture
def store(server):
    with HandStore(server.data) as store:
        yield store


def play_badly(page):
    """Call everything, and throw all five cards on every draw."""
    moves, review = page.get_by_role("group", name="Your move"), page.locator(".moves a.button")
    ready = moves.locator("button.primary:enabled").filter(has_text=re.compile("Call|Check|pat"))
    while True:
        expect(ready.or_(review)).to_be_visible()
        if review.is_visible():
            return review
        if "pat" in ready.inner_text():
            for key in "12345":
                page.keyboard.press(key)
            button(moves, "Draw 5").click()
        else:
            ready.click()


def test_play_then_review_then_drill_the_mistake(page, store):
    page.goto("/")
    page.get_by_role("radio", name="2", exact=True).check()
    page.get_by_label("Bots").select_option(label="Caller: never folds")
    button(page, "Deal me in").click()
    button(page, "Hint").click()
    expect(page.locator(".advice")).to_contain_text(re.compile("nobody folds you win about"))
    # The cards are random, and once in a great while such play costs nothing.
    for _ in range(5):
        play_badly(page).click()
        expect(page.get_by_role("img", name="Equity at each decision")).to_be_visible()
        if button(page, "Retry").is_visible():
            break
        page.get_by_role("link", name="Back to the table").click()
        button(page, "Next hand").click()
    hand_id = int(page.url.rpartition("/")[2])
    assert store.mistakes()[0][0] == hand_id
    expect(page.locator(".summary")).to_contain_text(
        re.compile(r"costing [\d.]+ ± [\d.]+ big bets")
    )

    page.get_by_role("main").get_by_role("link", name="Drills").click()
    expect(page.locator(".question")).to_contain_text("You went wrong here")
    # The latest mistake is asked first. Making it again brings it back.
    expect(page.locator(".answers button").first).to_be_enabled()
    if button(page, "Stand pat").is_visible():
        for key in "12345":
            page.keyboard.press(key)
        button(page, "Draw 5").click()
    else:
        button(page, "Call|Check").click()
    expect(page.locator(".outcome")).to_contain_text("this one will come back")
    whole = page.get_by_role("link", name="Review the whole hand")
    expect(whole).to_have_attribute("href", f"/review/{hand_id}")
    expect(page.get_by_role("link", name="Open in the explorer")).to_be_visible()
    page.reload()
    expect(page.get_by_role("row", name="My mistakes")).to_contain_text("0 of 1")


def test_step_through_a_review_and_retry_on_a_phone(new_page, store):
    history = planted.history(planted.broken_full_house())
    cut = history.actions[: history.decisions()[1].step + 1]
    names = ("<i>Ann</i>", "Bob")
    hand = dataclasses.replace(history, actions=cut, finishing_stacks=None, names=names)
    page = new_page(viewport=PHONE)
    page.goto(f"/review/{store.add(hand)}")
    expect(page.locator(".summary")).to_contain_text("<i>Ann</i>: 1 mistake")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".graded")).to_contain_text("Blunder: breaking a pat hand")
    expect(page.locator(".the-play")).to_contain_text("Stand pat. It holds")
    page.get_by_text("What their play says they hold").click()
    expect(page.locator(".range")).to_contain_text("Made high")
    step = history.decisions()[1].step
    expect(page.get_by_role("link", name="Play on from here")).to_have_attribute(
        "href", re.compile(rf"^/explorer\?hand=\d+&seat=0&step={step}&play=1$")
    )
    button(page, "Show all 32").click()
    expect(page.locator(".options tbody tr")).to_have_count(32)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    button(page, "Retry the mistake").click()
    for suit in ("clubs", "hearts"):
        button(page, f"Throw 9 of {suit}").click()
    button(page, "Draw 2").click()
    expect(page.locator(".graded")).to_contain_text("Try again")
    expect(page.locator(".graded")).not_to_contain_text("Stand pat")
    for suit in ("clubs", "hearts"):
        button(page, f"Throw 9 of {suit}").click()
    button(page, "Stand pat").click()
    expect(page.locator(".graded")).to_contain_text("Best play")
    button(page, "Back to the review").click()
    expect(page.get_by_role("list", name="Decisions")).to_be_visible()
    page.get_by_label("Loose table").click()
    expect(page.locator(".summary")).to_contain_text("at a loose table")


def test_a_hand_with_no_hero_asks_whom_to_review(page, store):
    deal = planted.folded_wheel(rules=planted.RULES.replace(high_qualifier="JJ"))
    actions = tuple(str(step) for step in map(step_of, deal.events) if step)[:4]
    hand = dataclasses.replace(planted.history(deal, None), actions=actions, finishing_stacks=None)
    page.goto(f"/review/{store.add(hand)}")
    page.get_by_role("link", name="Review Bob").click()
    expect(page.locator(".summary")).to_contain_text("Bob")
    expect(page.get_by_text("less finely")).to_be_visible()


def test_a_review_names_what_it_could_not_price(page, store):
    page.goto(f"/review/{store.add(planted.forgotten_card())}")
    expect(page.locator(".summary")).to_have_text("Ann: 2 sound decisions; 2 decisions not priced")
    expect(page.locator(".skipped")).to_contain_text("fold (after the first draw)")


def test_a_failed_request_can_be_tried_again_and_a_double_tap_answers_once(page):
    for address in ("next", "*/answer"):
        page.route(f"**/api/drills/{address}", lambda route: route.abort(), times=1)
    page.goto("/drills?kind=open")
    button(page, "Try again").click()
    button(page, "Fold").click()
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    button(page, "Try again").click()
    expect(button(page, "Next")).to_be_enabled()
    # Both presses come before the page can change, and the third lands on the next question.
    page.evaluate(
        """async () => {
          const press = (key) => document.body.dispatchEvent(
            new KeyboardEvent("keydown", { key, bubbles: true }));
          press("n"), press("n");
          while (!document.querySelector(".answers")) await new Promise((go) => setTimeout(go));
          press("f");
        }"""
    )
    expect(button(page, "Fold")).to_be_enabled()
    expect(page.get_by_role("row", name="Opening")).to_contain_text("of 1")


def test_a_missed_showdown_comes_back_after_three_others(page):
    page.goto("/drills?kind=showdown")
    hands = page.get_by_role("region", name="The showdown")
    expect(hands).to_be_visible()
    missed = hands.locator(".cards").first.inner_html()
    # The bots' hands are never all tied both ways.
    for claim in hands.locator(".claims button").all():
        claim.click()
    button(page, "Push the pot").click()
    expect(page.locator(".outcome")).to_contain_text("Missed")
    for _ in range(3):
        button(page, "Next").click()
        button(page, "Nobody qualifies").click()
    button(page, "Next").click()
    expect(page.locator(".question")).to_contain_text("Missed before")
    assert hands.locator(".cards").first.inner_html() == missed
