import re

from playwright.sync_api import expect

OVERFLOWING = """() => [...document.querySelectorAll(".sheet :is(th, td, .mix span)")]
    .filter((cell) => cell.scrollWidth > cell.clientWidth + 1).map((cell) => cell.innerText)"""


def test_choose_a_chart_and_print_it_on_one_page(page):
    page.goto("/charts?seats=2")
    expect(page.get_by_role("heading", name="First in")).to_be_visible()
    expect(page.get_by_role("rowheader", name="88", exact=True)).to_have_count(0)
    page.get_by_label("Sixes").check()
    expect(page.get_by_role("rowheader", name="88", exact=True)).to_be_visible()
    assert page.pdf(format="Letter").count(b"/Type /Page\n") == 1
    page.get_by_label("Spot").select_option(index=3)
    page.goto("/charts?seats=2&table=keep")
    expect(page.get_by_role("row", name="Full house or better")).to_contain_text("pat")
    expect(page.get_by_text("a pair of sixes for high and an 8 for low")).to_be_visible()
    assert page.pdf(format="Letter").count(b"/Type /Page\n") == 1


def test_type_a_hand_and_see_its_row(page):
    page.goto("/charts?seats=2")
    page.get_by_label("Find a hand").fill("3c3d4h5s6c")
    expect(page.locator(".found [aria-current] th")).to_have_text("3456")
    expect(page.locator(".found")).to_be_in_viewport()
    page.get_by_label("Find a hand").fill("3c3d")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("not five cards")


def test_a_full_table_fits_a_small_phone_with_large_text(new_page):
    page = new_page(viewport={"width": 320, "height": 640})
    page.goto("/charts")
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
