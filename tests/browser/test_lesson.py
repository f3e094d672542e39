import re

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 720}}


def offer(page, name):
    return page.get_by_role("group", name="Next move").get_by_role("button", name=name)


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_lesson_grades_a_hand_and_shows_its_figures(new_page):
    page = new_page(**PHONE)
    page.goto("/lesson")
    offer(page, "Call 30").click()
    answer = page.get_by_role("region", name="The answer")
    expect(answer).to_contain_text(
        re.compile("Call 30: (inaccuracy|mistake|blunder).*Better: fold")
    )
    expect(answer.get_by_role("row", name="three sevens")).to_contain_text("%")
    assert fits(page)
    page.get_by_role("link", name="Break the right eight").click()
    page.get_by_role("button", name="Throw the 8 of spades").click()
    offer(page, "Draw 1").click()
    expect(answer).to_contain_text("right.")
    page.get_by_role("button", name="Play the hand out").click()
    expect(page.locator(".playing-on")).to_contain_text("Tap the cards to throw")
    page.goto("/lesson/end")
    expect(page.get_by_role("listitem")).to_have_count(7)
