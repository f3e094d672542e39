import re

from playwright.sync_api import expect

from archie.explorer.lesson import STEPS, mark

READS_ADVICE = True
PHONE = {"viewport": {"width": 390, "height": 720}}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def answer(page):
    return page.get_by_role("region", name="The answer")


def shows_whole(page, *selectors):
    for selector in selectors:
        expect(page.locator(selector).first).to_be_visible()
        for each in page.locator(selector).all():
            expect(each).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_whole_lesson_on_a_phone_with_cards_and_buttons_in_view(new_page):
    page = new_page(**PHONE)
    page.goto("/lesson")
    for step in STEPS.values():
        expect(page.get_by_role("heading", name=step.title, level=2)).to_be_visible()
        shows_whole(page, ".teaching", ".board [data-card]", ".board :is(button, .button)")
        words, board = (page.locator(part).bounding_box() for part in (".teaching", ".board"))
        assert words["y"] + words["height"] <= board["y"], f"the cards cover {step.id}'s words"
        if step.exercise:
            for place in mark(step.id, []).wanted:
                page.get_by_role("group", name="Choices").get_by_role("button").nth(place).click()
            if step.exercise.ask != "best":
                page.get_by_role("button", name=re.compile("^(Done|Draw|Stand pat)")).click()
            expect(answer(page)).to_contain_text("Right.")
        elif step.hand:
            move, _, thrown = step.hand.taught.partition(", throwing ")
            if thrown:
                page.locator(f".board [data-card='{thrown}']").click()
            page.get_by_role("group", name="Next move").get_by_role("button", name=move).click()
            expect(answer(page)).to_contain_text(": right.")
        if step.question:
            shows_whole(page, ".outcome")
        page.get_by_role("link", name="Next", exact=True).click()
    expect(page.get_by_role("listitem")).to_have_count(7)
    expect(page.get_by_role("link", name=re.compile(": right$"))).to_have_count(len(STEPS))


def test_a_wrong_answer_is_shown_and_progress_survives_a_reload(page):
    page.goto("/lesson")
    page.get_by_role("button", name="ace of spades").click()
    expect(answer(page)).to_contain_text("Not quite")
    expect(page.locator(".wanted")).to_contain_text("jack-high flush")
    button(page, "Try again").click()
    page.get_by_role("button", name="jack of hearts").press("Enter")
    expect(page.get_by_role("link", name="1. Half goes to the best high: right")).to_be_visible()
    page.goto("/lesson")
    expect(page).to_have_url(re.compile("/lesson/low$"))
    expect(page.get_by_role("link", name="1. Half goes to the best high: right")).to_be_visible()

    # As 0.3.0 stored the result of its second hand.
    page.evaluate("""localStorage.setItem("archie.lesson", '{"1": false}')""")
    page.goto("/lesson/2")
    expect(page.get_by_role("link", name="High hands scoop: wrong")).to_be_visible()
    button(page, "Words").click()
    expect(page.get_by_role("dialog")).to_contain_text("To win the whole pot is to scoop.")
    button(page, "Close").click()
    button(page, "How to play").click()
    expect(page.get_by_role("dialog")).to_contain_text("a pair of nines or better")


def test_a_failed_grading_can_be_asked_again_and_the_hand_played_out(new_page):
    page = new_page(**PHONE)
    page.route("**/api/lesson/*/*", lambda route: route.abort())
    page.goto("/lesson/low")
    page.get_by_role("button", name="ace of hearts").click()
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.unroute("**/api/lesson/*/*")
    button(page, "Ask again").click()
    expect(answer(page)).to_contain_text("Right.")

    page.route("**/api/lesson/*/*", lambda route: route.abort())
    page.goto("/lesson/5")
    button(page, "Stand pat").click()
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    shows_whole(page, ".board [data-card]", ".board button")
    page.unroute("**/api/lesson/*/*")
    button(page, "Ask again").click()
    expect(answer(page)).to_contain_text(
        re.compile("Better: Draw 1.*beats an eight.*big bets", re.S)
    )
    button(page, "Play the hand out").click()
    shows_whole(page, ".playing-on [data-card]", ".playing-on button")
