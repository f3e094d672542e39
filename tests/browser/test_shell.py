from playwright.sync_api import expect


def test_appearance_is_remembered(page):
    page.goto("/")
    page.get_by_role("button", name="Appearance").click()
    diamond = page.get_by_role("dialog").get_by_role("img", name="9 of diamonds")
    expect(diamond).to_have_css("color", "rgb(207, 34, 51)")
    page.get_by_label("Four colours").check()
    page.get_by_label("Dark").check()
    expect(diamond).to_have_css("color", "rgb(21, 101, 208)")
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 23, 22)")
