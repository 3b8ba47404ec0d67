"""In a real Chromium: a tap lands on what it was meant for, and the page says only what is true."""

from tests.cli.phone.browser import PAGE_TIMEOUT_MS, BrowserPhone, LossySocket, expect

NARROW = {"width": 320, "height": 568}
NO_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Access is denied", "SecurityError") }
})"""


def test_drumming_on_take_one_does_not_lose_the_match_and_the_result_stays_up(written_deal, phone):
    laptop, links = written_deal("all-fours", "easy,phone,phone,easy", score=[13, 0])
    dealer, eldest = map(phone, links)
    dealer.tap("Sit down")
    eldest.tap("Sit down")
    eldest.tap("beg")
    take_one = dealer.centre_of("#choices button:has-text('take one')")
    dealer.stop_clock()
    dealer.page.touchscreen.tap(*take_one)
    dealer.sees("you lose the match")
    for _ in range(8):
        dealer.run_clock(120)
        dealer.page.touchscreen.tap(*take_one)
    assert len(dealer.sent("move")) == 1
    dealer.restart_clock()
    dealer.tap("take one")
    assert laptop.process.wait(PAGE_TIMEOUT_MS / 1000) == 0

    eldest.sees("given on the beg")
    leftover = eldest.page.locator("#hand button").first.bounding_box()
    eldest.tap("Continue")
    eldest.sees("win the match.")
    expect(eldest.page.locator("#hand button")).to_have_count(0)
    eldest.page.touchscreen.tap(leftover["x"] + 9, leftover["y"] + 9)
    expect(eldest.page.locator("#words")).to_contain_text("win the match.")
    expect(eldest.page.locator("#offline")).to_be_hidden()


def test_the_score_waits_for_someone_who_is_typing_and_outlasts_hurrying_taps(written_deal, phone):
    _, links = written_deal("all-fours", "easy,phone,phone,easy", score=[13, 0])
    dealer, eldest = map(phone, links)
    dealer.tap("Sit down")
    eldest.tap("Sit down")
    eldest.tap("beg")
    eldest.tap("Talk")
    eldest.page.get_by_role("textbox").focus()
    eldest.page.keyboard.type("Go on, ")
    dealer.tap("take one")
    dealer.sees("you lose the match")
    dealer.tap("take one")
    eldest.wait_until(lambda: any(step["ending"] for step in eldest.heard("step")))
    eldest.page.keyboard.type("take it")
    expect(eldest.page.get_by_role("textbox")).to_have_value("Go on, take it")
    eldest.tap("Close")

    eldest.centre_of("#result .dismiss")
    eldest.page.touchscreen.tap(180, 90)
    eldest.page.evaluate("document.activeElement.blur()")
    expect(eldest.page.locator("#result")).to_be_visible()
    held = {"key": "Enter", "repeat": True, "bubbles": True, "cancelable": True}
    press = "(button, held) => button.dispatchEvent(new KeyboardEvent('keydown', held))"
    assert eldest.page.locator("#result .dismiss").evaluate(press, held) is False


def test_a_newcomer_on_a_narrow_phone_is_told_what_to_do(written_deal, phone):
    _, links = written_deal("court-piece", "phone,phone,phone,phone:Kerwin", rules="classic")
    guest = phone(links[2], NARROW)
    guest.sees("are a team")
    guest.tap("Sit down")
    assert guest.has_turn()
    expect(guest.page.locator(".plate bdi")).to_have_count(4)

    guest.page.locator("#hand button").first.tap()
    guest.sees("No card can be played yet")
    assert "trump C" not in guest.page.locator("#words").inner_text()
    guest.move()
    guest.sees("Tap a card to raise it, and again to play it.")
    assert guest.out_of_reach() == [] and guest.complaints == []


def test_a_late_hint_leaves_the_raised_card_alone(written_deal, phone):
    _, (link,) = written_deal("court-piece", "easy,easy,phone,easy")
    guest = phone(link, prepare=(wire := LossySocket()))
    guest.tap("Sit down")
    guest.play_until("#hand .legal")
    guest.stop_clock()
    wire.carries(answers=False)
    guest.tap("Hint")
    guest.wait_until(lambda: guest.heard("hint"))
    advised = guest.heard("hint")[0]["move"]
    own = guest.page.locator(f"#hand .legal:not([data-card='{advised}'])").first
    own.tap()
    wire.release()
    expect(guest.page.locator("#hand .advised")).to_have_attribute("data-card", advised)
    expect(own).to_have_attribute("aria-pressed", "true")


def test_an_early_tap_on_hint_is_answered_when_the_turn_is_shown(written_deal, phone):
    _, (link,) = written_deal("court-piece", "easy,easy,phone,easy")
    guest = phone(link)
    guest.tap("Sit down")
    guest.play_until("#hand .legal")
    guest.set_pace("Normal")
    guest.stop_clock()
    guest.traffic.clear()
    guest.move()
    guest.wait_until(lambda: any(step["turn"] for step in guest.heard("step")))
    guest.tap("Hint")
    guest.sees("The hint will come with your turn.")
    guest.restart_clock()
    guest.wait_until(lambda: guest.heard("hint"))
    advised = guest.page.locator(".my-turn #hand .advised")
    expect(advised).to_have_attribute("data-card", guest.heard("hint")[0]["move"], timeout=PAGE_TIMEOUT_MS)


def test_the_chime_asks_a_silenced_iphone_to_play_it_and_then_gives_way(fourhand, phone):
    session = "window.types = []; navigator.audioSession = { set type(type) { types.push(type) } }"
    laptop = fourhand("host", "--seats", "easy,open,open,open", "--phones", "--port", "0", "--json")
    guest = phone(laptop.event("hosting")["page"], prepare=lambda page: page.add_init_script(session))
    guest.enter("Bo", "Just watch")
    guest.tap("sit in team A")
    guest.wait_until(lambda: guest.page.evaluate("types") == ["playback", "auto"])


def test_blank_talk_is_refused_and_stays_in_its_box(written_deal, phone):
    _, (link,) = written_deal("court-piece", "easy,easy,phone,easy")
    guest = phone(link)
    guest.tap("Sit down")
    guest.tap("Talk")
    guest.page.get_by_role("textbox").fill(" \u200b ")
    guest.tap("Send")
    guest.sees("Type something first.")
    expect(guest.page.get_by_role("textbox")).to_have_value(" \u200b ")


def test_a_browser_keeps_its_seat_with_cookies_blocked_and_is_warned_of_a_second(written_deal, phone):
    _, links = written_deal("court-piece", "phone:Asha,phone:Bo,phone,easy")
    guest = phone(links[2], prepare=lambda page: page.add_init_script(NO_STORAGE))
    guest.tap("Sit down")
    assert guest.has_turn()
    guest.page.reload()
    assert guest.has_turn() and guest.complaints == []

    first = phone(links[0])
    second = BrowserPhone(first.page.context, links[1])
    second.sees("Sit down")
    first.tap("Sit down")
    first.sees("Last trick")
    second.tap("Sit down")
    second.sees("This browser already plays as Asha")
    second.tap("Sit here too")
    second.sees("Last trick")


def test_the_hidden_trump_is_chosen_in_the_hand_and_only_its_owner_sees_it(written_deal, phone):
    _, links = written_deal("court-piece", "easy,phone,phone,easy", rules="hidden-rung")
    other, caller = map(phone, links)
    for guest in (other, caller):
        guest.tap("Sit down")
    caller.sees("Hide one card")
    expect(caller.page.locator("#choices button")).to_have_count(0)
    card = caller.page.locator("#hand .legal").first
    name = card.get_attribute("aria-label")
    card.tap()
    caller.page.get_by_role("button", name=f"hide {name}").tap()
    expect(caller.page.locator("#hand button")).to_have_count(12, timeout=PAGE_TIMEOUT_MS)
    assert caller.labels("#trump .card") == [f"Hidden: {name}"]
    other.sees("Trump hidden")
    assert other.labels("#trump .card") == []
