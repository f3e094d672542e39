from playwright.sync_api import expect


def test_choose_a_chart_and_print_it_on_one_page(page):
    page.goto("/charts?seats=2")
    expect(page.get_by_role("heading", name="First in")).to_be_visible()
    expect(page.get_by_role("rowheader", name="88", exact=True)).to_have_count(0)
    page.get_by_label("Sixes").check()
    expect(page.get_by_role("rowheader", name="88", exact=True)).to_be_visible()
    assert page.pdf(format="Letter").count(b"/Type /Page\n") == 1
    page.get_by_label("Spot").select_option(index=3)
    page.reload()
    expect(page.get_by_role("row", name="Full house or better")).to_contain_text("pat")
