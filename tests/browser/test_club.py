"""A host and a member, each on a phone."""

import json

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True}
SPIES = """
window.asked = [];
navigator.vibrate = () => asked.push("vibrate");
navigator.wakeLock.request = async () => (asked.push("awake"), { release() {} });
"""


def tap(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).tap()


def test_a_member_joins_sits_with_one_tap_and_comes_back_on_another_phone(new_page):
    ann, bob, phone = new_page(**PHONE), *(new_page(guest=True, **PHONE) for _ in range(2))
    ann.goto("/")
    tap(ann, "Menu")
    tap(ann, "Club", "link")
    tap(ann, "Invite to the club")
    link = ann.get_by_label("Invitation link").input_value()
    bob.add_init_script(SPIES)
    bob.goto(link)
    bob.get_by_label("Your name").fill("Bob")
    tap(bob, "Join")
    expect(bob.get_by_role("link", name="Take the lesson")).to_be_in_viewport(ratio=1)

    phone.goto(link)
    tap(phone, "I am already a member")
    phone.get_by_label("Your name in the club").fill("bob")
    tap(phone, "Ask the host")
    tap(ann, "Refuse")
    expect(phone.get_by_role("alert")).to_contain_text("did not allow")

    form = {"name": "Friday", "your_name": "Ann", "seats": 2}
    ann.goto(f"/t/{ann.request.post('/api/tables', data=form).json()['id']}")
    bob.reload()
    tap(bob, "Sit down at Friday", "link")
    tap(ann, "Start the game")
    expect(ann.locator(".seat.acting")).to_be_visible()
    if ann.get_by_role("button", name="Call 5").count():
        tap(ann, "Call 5")
    expect(bob.locator(".my-turn")).to_be_attached()
    bob.wait_for_function("() => asked.includes('awake') && asked.includes('vibrate')")
    for control in bob.locator(".move, nav .tab").all():
        assert 450 < control.bounding_box()["y"] < 720 - 40

    tap(ann, "Manage")
    tap(ann, "Remove Bob")
    tap(ann, "Cash them out?")
    expect(ann.get_by_role("log")).to_contain_text("Bob leaves")
    tap(phone, "Ask the host")
    tap(ann, "Allow")
    expect(phone.get_by_role("link", name="1 hand played")).to_be_visible()
    tap(phone, "Menu")
    tap(phone, "You", "link")
    tap(phone, "Delete my data")
    tap(phone, "Delete it all")
    expect(phone.get_by_text("Your data has been deleted")).to_be_visible()


def test_it_has_what_an_installed_app_needs(page):
    page.goto("/")
    page.evaluate("navigator.serviceWorker.ready")
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    manifest = json.loads(found["data"])
    assert (found["errors"], manifest["display"]) == ([], "standalone")
    assert {page.request.get(icon["src"]).status for icon in manifest["icons"]} == {200}
