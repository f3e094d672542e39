import re
import time

from playwright.sync_api import expect
from serving import PATIENCE, Server

PHONE = {"viewport": {"width": 390, "height": 740}, "has_touch": True}
MY_MOVE = ".moves:enabled :is([aria-keyshortcuts=C], [aria-keyshortcuts=D])"


def held(page):
    expect(page.locator(".own .card")).to_have_count(5)
    return page.locator(".own .card").evaluate_all("cards => cards.map((c) => c.dataset.card)")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def play(pages, until):
    """Check, call and stand pat for every page, until a locator is on show."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        if until.count():
            return
        for page in pages:
            if page.locator(MY_MOVE).count() and not until.count():
                page.keyboard.press("d" if button(page, "Stand pat").count() else "c")
        pages[0].wait_for_timeout(20)
    raise AssertionError(f"{until} never appeared")


def test_one_click_deals_a_hand_that_the_keyboard_can_play(new_page):
    page = new_page(reduced_motion="no-preference")
    page.goto("/")
    page.get_by_label("2", exact=True).check()
    page.get_by_label("Bots").select_option(label="Caller: never folds")
    button(page, "Deal me in").click()
    play([page], until=page.locator(".moves:enabled [aria-keyshortcuts=D]"))
    cards = held(page)
    expect(page.get_by_role("group", name="Your hand")).to_have_text(
        re.compile("high (needs 99|✓).*low (needs 8|✓)")
    )
    page.keyboard.press("1")
    page.keyboard.press("5")
    expect(button(page, "Draw 2")).to_be_visible()
    page.keyboard.press("d")
    for card in (cards[0], cards[4]):
        expect(page.locator(f".thrown [data-card='{card}']")).to_be_visible()
    play([page], until=button(page, "Next hand"))
    expect(page.get_by_role("group", name="You", exact=True)).to_contain_text("2-pat-pat")
    expect(page.locator(".felt .verdict")).to_contain_text(
        re.compile("for high|for low|Nobody qualifies")
    )
    expect(page.locator(".felt [data-card]")).to_have_count(10)
    button(page, "How to play").click()
    expect(page.get_by_role("dialog")).to_contain_text("a pair of nines or better")
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Review", exact=True).click()
    expect(page).to_have_url(re.compile(r"/review/\d+"))


def test_two_browsers_and_a_bot_play_through_a_reload_and_a_kill(new_page, tmp_path):
    with Server(tmp_path, "--pace", 0.1, hasty=True) as server:
        ann, bob = new_page(server=server), new_page(guest=True, **PHONE)
        ann.goto("/")
        button(ann, "Host a game").click()
        ann.get_by_label("Your name").fill("Ann")
        ann.get_by_label("Stakes").fill("20/40")
        button(ann, "Make the table").click()
        button(ann, "Invite").first.click()
        expect(ann.get_by_role("img", name="QR code")).to_be_visible()
        bob.goto(ann.get_by_label("Invitation link").input_value())
        ann.keyboard.press("Escape")
        bob.get_by_label("Your name").fill("ann")
        button(bob, "Sit down").tap()
        expect(bob.get_by_role("dialog")).to_contain_text("already called ann")
        bob.get_by_label("Your name").fill("<b>Bob</b>")
        button(bob, "Sit down").tap()
        expect(ann.get_by_role("group", name="<b>Bob</b>")).to_contain_text("1,000")
        expect(button(bob, "Manage")).to_have_count(0)
        button(ann, "Add a bot to seat 4").click()
        ann.get_by_role("dialog").get_by_label("Bot").select_option(label="Caller: never folds")
        button(ann, "Add to this seat").click()
        button(ann, "Start the game").click()

        play([ann, bob], until=button(bob, "Stand pat"))
        bob.locator(".own button").first.tap()
        button(bob, "Draw 1").dblclick()
        play([ann, bob], until=ann.get_by_text("after the first draw", exact=True))
        expect(bob.get_by_text("after the first draw", exact=True)).to_be_visible()
        cards = held(ann), held(bob)
        assert not set(cards[0]) & set(cards[1])
        bob.reload()
        assert held(bob) == cards[1]
        assert bob.evaluate("document.documentElement.scrollWidth") == 390

        server.kill()
        expect(ann.get_by_text("Reconnecting")).to_be_visible()
        server.start()
        for page in (ann, bob):
            expect(page.get_by_text("Reconnecting")).to_have_count(0)
        assert (held(ann), held(bob)) == cards
        play([ann, bob], until=ann.get_by_role("heading", name="Hand 2"))
        button(ann, "Manage").click()
        button(ann, "End the game").click()
        button(ann, "Yes, end it after this hand").click()
        play([ann, bob], until=button(bob, "See the ledger"))

        button(bob, "See the ledger").tap()
        nets = bob.locator("tbody td:last-child")
        expect(nets).to_have_count(3)
        assert sum(int(net.replace("−", "-")) for net in nets.all_inner_texts()) == 0
        expect(bob.get_by_role("link", name="Review hand 2")).to_be_attached()
        with bob.expect_download() as download:
            bob.get_by_role("link", name="Download my hands").click()
        assert download.value.path().read_text().count("FArchie") == 2
        bob.keyboard.press("Escape")
        bob.get_by_role("link", name="Hands", exact=True).tap()
        expect(bob.locator(".hand-list li")).to_have_count(2)


def test_check_or_fold_acts_once_and_removing_a_player_takes_two_presses(new_page):
    ann, bob = new_page(), new_page(guest=True, **PHONE)
    ann.goto("/")
    table = ann.request.post("/api/tables", data={"your_name": "Ann", "seats": 2}).json()["id"]
    for page in (ann, bob):
        page.goto(f"/t/{table}")
    bob.get_by_label("Your name").fill("Bob")
    button(bob, "Sit down").tap()
    button(ann, "Start the game").click()
    expect(ann.get_by_role("heading", name="Hand 1")).to_be_visible()
    first, second = (ann, bob) if button(ann, "Call 5").count() else (bob, ann)
    second.get_by_label("Check or fold on my turn").check()
    button(first, "Call 5").click()
    button(second, "Stand pat").click()
    button(first, "Stand pat").click()
    button(second, "Check").click()
    second.get_by_label("Check or fold on my turn").check()
    button(ann, "Manage").click()
    button(ann, "Remove Bob").dblclick()
    expect(button(ann, "Cash them out?")).to_be_visible()
    ann.keyboard.press("Escape")
    button(first, "Bet 10").click()
    expect(ann.get_by_role("log")).to_contain_text(re.compile(r"bets 10\w+ folds"))
    button(ann, "Manage").click()
    button(ann, "Remove Bob").click()
    button(ann, "Cash them out?").click()
    expect(bob.get_by_role("log")).to_contain_text("Bob is removed by the host")
