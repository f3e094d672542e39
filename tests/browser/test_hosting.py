"""What a host and their guests meet around a game, on a phone."""

import re

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True}

# Draws a full felt with the button at each chair in turn, and lists what cannot be read.
UNREADABLE = """async ([count, stack, decimals]) => {
  const { Felt } = await import("/static/components/felt.js");
  const { h, render } = await import("/static/lib/ui.js");
  const chairs = Array.from({ length: count }, () => ({
    stack, wager: stack, live: true,
    draws: "pat-pat-pat", cards: Array(5).fill(null),
  }));
  const own = { chair: 0, cards: ["As", "Ks", "Qs", "Js", "Ts"], readings: [], discards: [] };
  const box = Object.assign(document.createElement("div"), { style: "padding: 6px" });
  document.body.replaceChildren(box);
  const all = (selector) => [...box.querySelectorAll(selector)];
  const covers = (a, b) => {
    [a, b] = [a.getBoundingClientRect(), b.getBoundingClientRect()];
    return a.left + 1 < b.right && b.left + 1 < a.right
      && a.top + 1 < b.bottom && b.top + 1 < a.bottom;
  };
  const faults = new Set();
  for (let button = 0; button < count; button++) {
    chairs.forEach((chair, n) => (chair.name = n === button ? "Button" : "Under the gun"));
    const scene = { chairs, button, decimals, pot: stack, pots: [stack], bet: stack };
    scene.stage = "after the second draw";
    render(h(Felt, { scene, own }), box);
    const things = all(".dealer-button, .wager, .chips-behind, .draws, .pot, .stage > span, .own");
    for (const a of things) for (const b of things)
      if (a !== b && covers(a, b)) faults.add(`${[a.className, b.className].sort()} at ${button}`);
    for (const a of all(".plate, .name")) if (a.scrollWidth > a.clientWidth) faults.add("cut");
  }
  return [...faults];
}"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def table_for(new_page, **form):
    """Ann's page and Bob's, both seated at a game that has not started."""
    ann, bob = new_page(**PHONE), new_page(guest=True, **PHONE)
    made = ann.request.post("/api/tables", data={"your_name": "Ann", "seats": 3} | form)
    for page in (ann, bob):
        page.goto(f"/t/{made.json()['id']}")
    bob.get_by_label("Your name").fill("Bob")
    button(bob, "Sit down").tap()
    expect(ann.get_by_role("group", name="Bob")).to_be_visible()
    return ann, bob


def to_act(*pages):
    for page in pages:
        expect(page.locator(".seat.acting")).to_be_visible()
    return sorted(pages, key=lambda page: not button(page, "Fold").count())


def test_everything_on_a_full_felt_can_be_read_on_a_phone(new_page):
    page = new_page(**PHONE)
    page.goto("/")
    for link in page.get_by_role("navigation").get_by_role("link").all():
        expect(link).to_be_in_viewport(ratio=1)
    expect(button(page, "Deal me in")).to_be_visible()
    for case in ([6, 88_888, 0], [7, 88_888, 0], [7, 88_888, 2], [5, 88_888, 0]):
        assert page.evaluate(UNREADABLE, case) == [], case


def test_a_correction_is_in_the_ledger_which_speaks_to_you(page):
    page.goto("/")
    form = {"your_name": "You", "bots": "caller", "seats": 2}
    page.goto(f"/t/{page.request.post('/api/tables', data=form).json()['id']}")
    button(page, "Manage").click()
    page.get_by_role("dialog").get_by_text("More").click()
    button(page, "Correct a stack").click()
    page.get_by_label("Chips", exact=True).fill("30")
    page.get_by_label("From").select_option(label="You")
    page.get_by_label("To", exact=True).select_option(label="Heron")
    # The second press comes before the table's answer to the first.
    button(page, "Correct").evaluate("button => (button.click(), button.click())")
    button(page, "Ledger").click()
    expect(page.get_by_role("dialog")).to_contain_text(re.compile("moves 30.*You pay Heron 30"))
    expect(page.get_by_role("dialog").get_by_text("moves 30")).to_have_count(1)


def test_the_form_keeps_what_was_typed_and_shows_its_error(new_page):
    page = new_page(**PHONE)
    page.goto("/")
    button(page, "Host a game").tap()
    form = page.get_by_role("dialog")
    form.get_by_label("Your name").fill("Ann")
    form.get_by_text("House rules").tap()
    form.get_by_label("Big blind").fill("15")
    form.get_by_label("Ante", exact=True).fill("0.05")
    form.get_by_label("BARGE").check()
    form.get_by_label("Stakes", exact=True).fill("0.50/1")
    expect(form.get_by_label("Ante", exact=True)).to_have_value("0.05")
    expect(form.get_by_label("Big blind")).to_have_value("0.50")
    form.get_by_label("Buy-in", exact=True).fill("lots")
    button(page, "Make the table").tap()
    expect(form.get_by_role("alert")).to_be_in_viewport(ratio=1)
    form.get_by_label("Buy-in", exact=True).fill("20")
    button(page, "Make the table").tap()
    expect(page.get_by_role("group", name="Ann")).to_contain_text("20.00")

    button(page, "Add a bot to seat 2").tap()
    button(page, "Add to this seat").tap()
    button(page, "Add a bot to seat 3").tap()
    button(page, "Add to this seat").tap()
    button(page, "Leave").click()
    button(page, "Cash out?").click()
    expect(button(page, "Take a seat")).to_be_visible()
    expect(button(page, "Start the game")).to_be_enabled()


def test_a_guest_gets_her_seat_back_and_the_ledger_follows(new_page):
    ann, bob = table_for(new_page, min_stack=100, max_stack=900)
    button(ann, "Manage").tap()
    ann.get_by_label("Close the table").check()
    ann.keyboard.press("Escape")
    button(ann, "Invite").first.tap()
    phone = new_page(guest=True, **PHONE)
    phone.goto(bob.url.replace("127.0.0.1", "localhost"))
    expect(phone.get_by_text("the host has closed this table")).to_be_visible()
    button(phone, "I have played here").tap()
    phone.get_by_label("The name that you sat under").fill("bob")
    button(phone, "Ask the host").tap()
    button(ann, "Allow").tap()
    button(ann, "Close").tap()
    expect(bob.get_by_role("log")).to_contain_text("Bob moves to another device")

    button(ann, "Ledger").tap()
    expect(ann.get_by_role("row", name="Bob")).to_contain_text("500")
    button(phone, "Top up").tap()
    phone.get_by_label("Chips, 100 to 900").fill("800")
    phone.keyboard.press("Enter")
    expect(ann.get_by_role("row", name="Bob")).to_contain_text("800")
    places = [tool.bounding_box()["x"] for tool in phone.locator(".seat-tools button").all()]
    button(phone, "Sit out").dblclick()
    expect(button(phone, "Sit out")).to_be_disabled()
    assert [
        tool.bounding_box()["x"] for tool in phone.locator(".seat-tools button").all()
    ] == places


def test_a_bad_size_and_the_clock_are_explained_and_cards_can_be_shown(new_page):
    pages = table_for(
        new_page, stakes="0.25/0.50", rules={"betting": "no-limit"}, clock=1, bank=600
    )
    pages[1].get_by_label("Say something").fill("<b>gl</b>")
    pages[1].locator(".chat form").evaluate("form => (form.requestSubmit(), form.requestSubmit())")
    expect(pages[0].get_by_role("group", name="Chat")).to_have_text("Bob <b>gl</b>")
    button(pages[0], "Start the game").tap()
    first, second = to_act(*pages)
    first.get_by_label("Amount").fill("0.6")
    expect(first.get_by_text("Raise to between 1.00 and 50.00.")).to_be_visible()
    first.get_by_label("Amount").fill("1.15")
    first.locator("aside footer summary").tap()
    first.get_by_label("Show my cards after this hand").tap()
    button(first, "Raise to 1.15").tap()
    expect(button(second, "Call 0.65")).to_be_visible()
    expect(second.locator(".moves .warning")).to_contain_text("you will fold")
    button(second, "Fold").tap()
    expect(second.get_by_role("log")).to_contain_text(re.compile(r"shows( \S+){5}"))
    expect(second.get_by_role("heading", name="Hand 2")).to_be_attached()
    second.reload()
    expect(second.get_by_role("log")).to_contain_text(re.compile("Hand 1.*shows.*Hand 2"))
    button(pages[0], "Manage").tap()
    button(pages[0], "Mark Bob as away").tap()
    pages[0].get_by_label("Pause the game").check()
    expect(pages[1].get_by_text("The host has paused")).to_be_visible()
    expect(button(pages[1], "I’m back")).to_be_visible()


def test_a_connection_that_goes_silent_is_replaced_and_the_move_still_counts(new_page):
    pages = table_for(new_page)
    button(pages[0], "Start the game").tap()
    first, second = to_act(*pages)
    silenced = []

    def relay(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda message: socket in silenced or server.send(message))
        server.on_message(lambda message: socket in silenced or socket.send(message))
        sockets.append(socket)

    sockets = []
    first.route_web_socket(re.compile("/live"), relay)
    first.clock.install()
    first.reload()
    expect(button(first, "Call 5")).to_be_visible()
    silenced += sockets
    button(first, "Call 5").tap()
    first.clock.fast_forward(8000)
    expect(second.get_by_role("log")).to_contain_text("calls 5")
