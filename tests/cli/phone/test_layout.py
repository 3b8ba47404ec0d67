"""In a real Chromium: the page fits small screens, whichever font the phone has."""

import shutil
import subprocess

import pytest

SCREENS = [(320, 568), (320, 454), (568, 260), (640, 360)]  # the short ones have the browser's bars showing
FONTS = ["DejaVu Sans", "Noto Sans"]  # a wide one, and a tall one

FAULTS = """() => {
    const top = document.querySelector("dialog[open]") ?? document.getElementById(document.body.dataset.view);
    const all = selector => [...top.querySelectorAll(selector)]
        .filter(each => each.checkVisibility({ opacityProperty: true }));
    const box = element => element.getBoundingClientRect();
    const name = element => element.ariaLabel ?? element.textContent;

    const clipped = all(":is(button, input):not(#hand *, .scrolls *)").filter(control => {
        const { left, right, top, bottom } = box(control), [x, y] = [(left + right) / 2, (top + bottom) / 2];
        const edges = [[x, top + 1], [x, bottom - 1], [left + 1, y], [right - 1, y]];
        return !edges.every(point => control.contains(document.elementFromPoint(...point)));
    });
    const cut = all(".side, bdi, nav button").filter(each => each.clientWidth)
        .filter(each => each.scrollWidth > each.clientWidth || each.scrollHeight > each.clientHeight + 1);
    const labels = all(".side > *, #trump, #facts > *, .plate, #kicks > *, #pile > *, .played .card");
    const overlap = (a, b) => Math.min(
        a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top
    ) > 1;
    const covered = labels.flatMap((a, at) => labels.slice(0, at)
        .filter(b => overlap(box(a), box(b)) && !(a.matches(".card") && b.matches(".card")))
        .map(b => `${name(a)} covers ${name(b)}`));
    return [...clipped.map(each => `${name(each)} is clipped`), ...cut.map(each => `${name(each)} is cut`),
        ...covered];
}"""


@pytest.fixture(params=FONTS)
def in_font(request):
    """Has a page take this font for the system's."""
    font = request.param
    if not shutil.which("fc-list") or not subprocess.check_output(["fc-list", font]):
        pytest.skip(f"the font {font} is not installed")

    def rename(route):
        response = route.fetch()
        route.fulfill(response=response, body=response.text().replace("system-ui", font))

    return lambda page: page.route("**/page/*.{css,js}", rename)


def faults(guest):
    found = []
    for width, height in SCREENS:
        guest.page.set_viewport_size({"width": width, "height": height})
        guest.wait_until(lambda: not guest.page.locator("[data-settling]").count())
        found += [
            f"{width}×{height}: {fault}" for fault in guest.page.evaluate(FAULTS) + guest.out_of_reach()
        ]
    return "; ".join(found)


def test_a_narrow_phone_cuts_no_name_and_hides_no_count(written_deal, phone, in_font):
    _, links = written_deal("all-fours", "easy,phone:Ramdeen,phone:Kerwin,phone", score=[10, 10])
    *others, guest = phone(links[0]), phone(links[1]), phone(links[2], prepare=in_font)
    for thumb in (*others, guest):
        thumb.tap("Sit down")
    for thumb in others:
        thumb.play_by_itself()
    guest.play_until("#trick-cards figure")
    assert faults(guest) == ""
    guest.tap("Last trick")
    assert faults(guest) == ""
    guest.tap("Close")
    while guest.has_turn():
        guest.move()
    assert faults(guest) == ""


def test_every_control_is_whole_from_the_door_to_a_raised_card(fourhand, phone, in_font):
    seats = ("--seats", "easy,open,open,easy")
    laptop = fourhand("host", "hokm", *seats, "--phones", "--hints", "--port", "0", "--json")
    link = laptop.event("hosting")["page"]
    guest, other = phone(link, prepare=in_font), phone(link)
    guest.sees("Sit down")
    assert faults(guest) == ""
    guest.enter("Ramdeen")
    guest.sees("You have a seat")
    assert faults(guest) == ""
    other.enter("Kerwin")
    other.play_by_itself()
    guest.play_until("#hand .legal")
    guest.tap("Hint")
    guest.sees("Try")
    assert faults(guest) == ""
    guest.tap("Talk")
    assert faults(guest) == ""


@pytest.mark.parametrize(("game", "rules"), [("court-piece", "classic"), ("all-fours", "trinidad")])
def test_every_call_is_whole(written_deal, phone, in_font, game, rules):
    _, links = written_deal(game, "easy,phone:Ramdeen,phone,phone:Kerwin", rules=rules)
    guest = phone(links[1], prepare=in_font)
    guest.tap("Sit down")
    assert guest.has_turn() and guest.page.locator(".deciding #choices button").count() > 1
    assert faults(guest) == ""
