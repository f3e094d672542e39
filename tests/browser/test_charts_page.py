import re

from playwright.sync_api import expect

OVERFLOWING = """() => [...document.querySelectorAll(".page :is(th, td, .mix span)")]
    .filter((cell) => cell.scrollWidth > cell.clientWidth + 1).map((cell) => cell.innerText)"""


def test_choose_a_chart_and_print_it_on_one_page(page):
    page.goto("/charts?seats=2")
    expect(page.get_by_role("heading", name="First in")).to_be_visible()
    expect(page.get_by_role("rowheader", name="88", exact=True)).to_have_count(0)
    page.get_by_label("Sixes").check()
    expect(page.get_by_role("rowheader", name="88", exact=True)).to_be_visible()
    assert page.pdf(format="Letter").count(b"/Type /Page\n") == 1
    page.get_by_label("Spot").select_option(index=3)
    expect(page.get_by_role("row", name="Full house or better")).to_contain_text("pat")
    expect(page.get_by_text("a pair of sixes for high and an 8 for low")).to_be_visible()
    assert page.pdf(format="Letter").count(b"/Type /Page\n") == 1


def test_type_a_hand_and_see_its_row(page):
    page.goto("/charts?seats=2")
    page.get_by_label("Find a hand").fill("3c3d4h5s6c")
    expect(page.locator(".found [aria-current] th")).to_have_text("3456")
    expect(page.locator(".found .own th")).to_have_text("3c3d4h5s6c")
    expect(page.locator(".found")).to_be_in_viewport()
    page.get_by_label("Find a hand").fill("3c3d")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("not five cards")


def test_a_full_table_fits_a_small_phone_with_large_text(new_page):
    page = new_page(viewport={"width": 320, "height": 640})
    page.goto("/charts?table=open")
    expect(page.get_by_role("heading", name="First in")).to_be_visible()
    for size in ("100%", "150%"):
        page.add_style_tag(content=f"html {{ font-size: {size} }} body {{ font-size: 0.94rem }}")
        assert page.evaluate(OVERFLOWING) == []
        assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_a_seat_opens_its_spot_in_the_explorer(page):
    page.goto("/charts?seats=2&table=vs-button")
    page.get_by_role("link", name="Big blind").click()
    expect(page.locator(".page-explorer").get_by_role("textbox").first).to_have_value(
        re.compile("BTN raises")
    )


def test_the_sheet_and_its_second_page_each_print_on_one_page(page):
    page.goto("/charts?hand=3c3d3h9sKc")
    expect(page.locator(".sheet tr[aria-current]")).to_contain_text(re.compile("trips|222"))
    assert page.pdf(format="Letter").count(b"/Type /Page\n") == 1
    page.get_by_label("Loose table").check()
    expect(page.get_by_role("cell", name="*").first).to_be_visible()
    page.get_by_label("Later rounds").check()
    expect(page.get_by_role("table")).to_have_count(4)
    assert page.pdf(format="Letter").count(b"/Type /Page\n") == 1


def test_each_part_of_the_sheet_fits_a_phone_screen_and_can_be_drilled(new_page):
    page = new_page(viewport={"width": 390, "height": 720})
    page.goto("/charts")
    for part in ("Raised", "First in", "Crowded", "Keep"):
        page.get_by_role("radio", name=part).check()
        expect(page.locator(".sheet :is(table, ol):visible")).to_be_in_viewport(ratio=0.99)
        assert page.evaluate(OVERFLOWING) == []
    page.get_by_role("link", name="Drill the sheet").click()
    page.locator(".answers button").first.click()
    expect(page.get_by_role("button", name="Next")).to_be_in_viewport()
    page.get_by_role("link", name="Find it on the sheet").click()
    expect(page.locator(".found")).to_contain_text("is in the row")
