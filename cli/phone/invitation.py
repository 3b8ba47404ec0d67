"""A secret path as the link that the laptop shows."""

from collections.abc import Callable
from ipaddress import ip_address

from cli.phone.entrance import Entrance
from cli.session.picture import Action, PhoneLink
from cli.words.network import doubt_about
from cli.words.phones import NEXT_ADDRESS, UNREACHABLE


def invite(
    entrance: Entrance, secret: str, title: str, paragraph: Callable[[str], str], *actions: Action
) -> PhoneLink:
    """`paragraph` is given the link at every address that is worth trying."""
    urls = [f"{origin}/{secret}" for origin in entrance.origins]
    if len(urls) > 1:
        actions += (Action("a", "address", NEXT_ADDRESS, entrance.switch, guarded=False),)
    warning = UNREACHABLE if ip_address(entrance.address.host).is_loopback else doubt_about(entrance.network)
    return PhoneLink(title, urls[0], paragraph(" or ".join(urls)), warning, False, False, actions)
