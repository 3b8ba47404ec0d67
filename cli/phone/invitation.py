"""A secret path as the link that the laptop shows."""

from collections.abc import Callable
from ipaddress import ip_address

from cli.phone.entrance import Entrance
from cli.session.picture import Action, PhoneLink
from cli.words.phones import NEXT_ADDRESS


def invite(
    entrance: Entrance, secret: str, title: str, paragraph: Callable[[str], str], *actions: Action
) -> PhoneLink:
    """`paragraph` is given the link at every address that is worth trying."""
    urls = [f"{origin}/{secret}" for origin in entrance.origins]
    if len(urls) > 1:
        actions += (Action("a", "address", NEXT_ADDRESS, entrance.switch, guarded=False),)
    reachable = not ip_address(entrance.address.host).is_loopback
    return PhoneLink(title, urls[0], paragraph(" or ".join(urls)), reachable, False, False, actions)
