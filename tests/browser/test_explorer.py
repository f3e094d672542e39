import re

from playwright.sync_api import expect

from archie.history import HandStore, one_line

READS_ADVICE = True
PHONE = {"viewport": {"width": 390, "height": 720}}
BLUFF_CATCHER = "heads-up, I'm BB: r c / 3 2 / x b c / 3 2 / x b c / 3 2, I have AsAdKc4h2s / x b"


def offer(page, name):
    return page.get_by_role("group", name="Next move").get_by_role("button", name=name)


def panel(page, name):
    return page.get_by_role("region", name=name).and_(page.locator("[aria-busy=false]"))


def line(page):
    return page.get_by_label("The hand in one line")


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_click_through_a_hand_branch_and_play_on_by_phone(new_page):
    page = new_page(**PHONE)
    page.goto("/")
    page.get_by_role("link", name="Explorer").click()
    page.get_by_role("button", name="Table", exact=True).click()
    page.get_by_role("dialog").get_by_label("2", exact=True).check()
    page.get_by_role("button", name="Use this table").click()
    expect(panel(page, "BTN’s range")).to_contain_text("four to a wheel")
    offer(page, "Raise to 20").click()
    expect(page.locator(".turn")).to_contain_text("BB to act")
    offer(page, "Call 10").click()
    offer(page, "Draw 3").click()
    expect(page.locator(".turn")).to_contain_text("BTN to draw")

    page.get_by_role("button", name="My hand").click()
    page.get_by_label("My cards at this point", exact=True).fill("A234K")
    page.get_by_role("button", name="Done").click()
    best = panel(page, "Your move").get_by_role("row").nth(1)
    expect(best).to_contain_text(re.compile("Draw 1.*Best"))
    expect(page.locator(".the-play")).to_contain_text("The outs are 16 for a low")
    expect(panel(page, "BB’s range")).to_contain_text("Beats you now")
    assert fits(page)
    best.get_by_role("button").click()
    page.get_by_role("button", name="Deal at random").click()
    expect(line(page)).to_have_value(re.compile(r"BB draws 3, BTN throws K. gets ..$"))

    moves = page.get_by_role("navigation", name="Moves")
    for catch in ("9s", "7s"):
        line(page).fill(re.sub("..$", catch, line(page).input_value()))
        line(page).press("Enter")
        expect(moves.locator("[aria-current]")).to_contain_text(f"Draw 1: {catch[0]}")
    expect(moves.get_by_role("button", name="Instead: BTN Draw 1: 9")).to_be_visible()
    moves.get_by_role("button", name="BB Call 10").click()
    offer(page, "Stand pat").and_(page.locator(".tone-draw")).click()
    expect(line(page)).to_have_value(re.compile("BB stands pat$"))
    moves.get_by_role("button", name="Instead: BB Draw 3").click()
    expect(line(page)).to_have_value(re.compile("gets ..$"))
    page.reload()
    expect(moves.locator("[aria-current]")).to_have_text("BB Draw 3")

    page.get_by_role("link", name="Play on from here").click()
    over = page.get_by_role("link", name="Explore this hand")
    passive = offer(page, re.compile("^(Check|Call|Stand pat)"))
    while True:
        expect(over.or_(passive)).to_be_visible()
        if over.is_visible():
            break
        passive.click()
    assert fits(page)
    over.click()
    expect(panel(page, "Your move")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("link", name="Play on from here")).to_be_visible()


def test_type_a_hand_and_ask_what_if_by_keyboard(page):
    page.goto("/explorer")
    expect(panel(page, "UTG’s range")).to_be_visible()
    page.keyboard.press("/")
    page.keyboard.type("CO raises, BTN checks\n")
    expect(page.get_by_role("alert").locator("mark")).to_have_text("BTN checks")
    page.reload()
    expect(page.get_by_role("button", name="Help")).to_be_enabled()
    page.get_by_role("button", name="BTN calls").click()
    expect(line(page)).to_have_value("CO raises, BTN calls")
    line(page).fill("Two limpers and I have QQ on the button")
    line(page).press("Enter")
    expect(panel(page, "Your move")).to_be_visible()
    expect(page.get_by_text("Side cards are filled in")).to_be_visible()
    page.get_by_label("Loose table").check()
    expect(panel(page, "Your move")).to_contain_text("Against these players")
    expect(page).to_have_url(re.compile("table=loose"))
    page.get_by_label("Tough table").check()
    line(page).fill(BLUFF_CATCHER)
    line(page).press("Enter")
    call = panel(page, "Your move").get_by_role("row", name="Call 20")
    expect(call).to_contain_text(re.compile("Best|As good|Too close"))

    panel(page, "BTN’s range").get_by_role("button", name="Lock…").press("Enter")
    for hands, move in (("every hand", "Check"), ("trips", "Bet")):
        panel(page, "BTN’s range").get_by_role("button", name=hands, exact=True).press("Enter")
        page.get_by_role("form", name=f"Lock {hands}").get_by_role("button", name=move).press(
            "Enter"
        )
        expect(page.get_by_role("list", name="What if")).to_contain_text(f"with {hands}")
    panel(page, "BTN’s range").get_by_role("button", name="Mix…").click()
    expect(page.get_by_role("form", name="Lock trips").get_by_label("Bet")).to_have_value("100")
    offer(page, "Bet 20").press("Enter")
    expect(call).to_contain_text(re.compile("Mistake|Blunder"))
    expect(panel(page, "Your move")).to_contain_text("Against these players")

    for hands in ("trips", "every hand"):
        page.get_by_role("button", name=f"Take back: with {hands}").press("Enter")
    page.get_by_label("What if BTN").select_option("aggressive")
    expect(page.get_by_role("list", name="What if")).to_contain_text("bets and raises too much")
    expect(call).not_to_contain_text(re.compile("Mistake|Blunder"))


def test_a_solve_opens_in_the_page_with_the_commands_figures(page, cli):
    ranges = ("AsAhAdAcKs, QsJh9d4c2h", "KhKd7c7d3s")
    solved = cli("solve", *ranges, "--json").json
    page.goto(solved["address"])
    expect(page.locator(".solved")).to_contain_text(f"takes {solved['values'][0]:.2f}")
    page.get_by_role("link", name="New").click()
    page.get_by_role("button", name="Solve").click()
    page.get_by_label("acts first").fill(ranges[0])
    page.get_by_label("on the button").fill(ranges[1])
    page.get_by_role("dialog").get_by_role("button", name="Solve").click()
    expect(page.locator(".solved")).to_contain_text(f"takes {solved['values'][0]:.2f}")
    expect(page.get_by_role("button", name="Back", exact=True)).to_be_disabled()
    offer(page, "Bet 20").click()
    expect(offer(page, "Call 20")).to_contain_text(re.compile("8[34]%"))
    expect(page.get_by_text("less finely")).to_have_count(0)
    page.get_by_role("button", name="Solve").click()
    expect(page.get_by_label("acts first")).to_have_value(ranges[0])


def test_damaged_marks_and_a_lost_hand_are_reported(page):
    for marks in ('[{"seat":4,"locks":[null]}]', '[{"seat":4,"sty'):
        page.goto(f"/explorer?marks={marks}")
        expect(page.get_by_role("alert")).to_contain_text("cut off or damaged")
        expect(offer(page, "Fold")).to_be_visible()
    for address in ("games", "games/*"):
        page.route(f"**/api/explorer/{address}", lambda route: route.abort(), times=1)
    page.goto("/explorer?line=heads-up&play=1")
    page.get_by_role("button", name="Deal again").click()
    offer(page, "Fold").click()
    page.get_by_role("button", name="Deal again").click()
    expect(offer(page, "Fold")).to_be_visible()


def test_a_stored_hand_opens_at_its_last_decision(page, server):
    typed = "heads-up, I'm BTN with As2d3c4hKs: BTN raises, BB raises, BTN folds"
    with HandStore(server.data) as store:
        hand_id = store.add(one_line.read(typed))
    page.goto(f"/explorer?hand={hand_id}")
    expect(line(page)).to_have_value(typed)
    expect(panel(page, "Your move").get_by_role("row", name="Fold")).to_contain_text("Blunder")
    page.keyboard.press("End")
    expect(page.locator(".answers")).to_contain_text("The betting is over")


def test_the_menu_fits_a_phone_in_a_wide_font(new_page):
    page = new_page(**PHONE)
    page.goto("/lesson/end")
    links = page.get_by_role("navigation", name="Site").get_by_role("link")
    expect(links).to_have_count(5)
    page.evaluate(
        "document.body.style.fontFamily = 'monospace'; document.body.style.letterSpacing = '1px'"
    )
    for link in links.all():
        expect(link).to_be_in_viewport(ratio=1)


def test_a_guest_gets_the_explorer_only_when_the_host_allows(page, new_page):
    table = page.request.post("/api/tables", data={}).json()["id"]
    guest = new_page(guest=True)
    guest.goto(f"/t/{table}")
    guest.goto("/explorer")
    expect(guest.get_by_role("alert")).to_contain_text("unless the host allows guests")
    expect(guest.get_by_role("link", name="Explorer")).to_have_count(0)
    page.request.post("/api/tables/guests-study", data={"on": True})
    guest.get_by_role("link", name="Hands").click()
    guest.get_by_role("link", name="Explorer").click()
    expect(offer(guest, "Fold")).to_be_visible()
