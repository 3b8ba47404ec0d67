"""What `doctor` finds. What it shares with a failure to join is in `cli.words.network`."""

from p2p.i18n import _, joined, ngettext, pgettext

# Each by the name that it has in `--json`.
STATUSES = {"ok": _("ok"), "note": pgettext("a finding that stops nobody", "note"), "problem": _("problem")}
CHECKS = {
    "storage": _("Storage"),
    "window": _("Window"),
    "network": _("Network"),
    "adapter": _("Adapter"),
    "search": _("Search"),
    "tables": _("Tables"),
    "hosting": _("Hosting"),
    "phones": _("Phones"),
    "firewall": _("Firewall"),
    "finding the table": _("Finding the table"),
    "reaching the host": _("Reaching the host"),
    "agreeing on a version": _("Agreeing on a version"),
    "being let in": _("Being let in"),
    "joining": _("Joining"),
}

CAN_STORE = _("Matches can be kept in {folder}.")
CANNOT_STORE = _(
    "Cannot keep matches in {folder}: {why}. Put that right, or set FOURHAND_HOME to another folder."
)
SMALL_WINDOW = _("It is {size}. The table needs {least}. Enlarge it, or add --plain.")
NEEDS_NO_NETWORK = _("Solo play, lessons and hot-seat need none.")
SEVERAL_NETWORKS = _("This computer is on several, as {addresses}. A host gets a link for each.")
ONE_NETWORK = _("Links and QR codes will name {address}.")
# Translators: {name} is a network adapter, and {what} is such as "a VPN or other tunnel".
PASSED_OVER = _("{name} ({ip}) is {what}, so no link names it.")
IN_A_TUNNEL = _("If nothing answers, allow local traffic in it.")

_BY_LINK = _("A code alone will not work here, but a link will.")
SEARCH_OFF = joined(_("It is off, by --no-mdns."), _BY_LINK)
SEARCH_TAKEN = joined(
    _("Another program on this computer holds the mDNS port, 5353."), _BY_LINK, _("Or close that program.")
)
DEAF = joined(_("This computer cannot hear its own mDNS."), _BY_LINK)
OPEN_MDNS = _("Let UDP port 5353 through its firewall.")
CAN_SEARCH = _("This computer can announce a table, and listen for others.")
THESE_ANSWER = _("These answer: {tables}.")
NONE_FOUND = _("None was found, which is right if nobody is hosting.")

PORT_FREE = _("TCP port {port} is free.")
CANNOT_LISTEN = _("This computer will not let fourhand listen: {why}.")
PORT_IN_USE = _("TCP port {port} is in use, perhaps by another fourhand.")
PORT_RESERVED = _("TCP port {port} is reserved.")
ANY_PORT = _("Any free one will do, if the firewall allows it.")

FAILS_HERE = _("Joining fails at this step. {why}")
WILL_JOIN = _("fourhand join will reach the table at {address}.")


def steps(address: object, has_code: bool) -> dict[str, str]:
    """The steps of joining, each with what is said when it passes."""
    found = (
        _("It should be at {address}.").format(address=address)
        if address
        else _("One is announced for that code.")
    )
    return {
        "finding the table": found,
        "reaching the host": _("It answers."),
        "agreeing on a version": _("Both speak the same protocol."),
        "being let in": _("The code is right.") if has_code else _("The table is open to all."),
    }


def no_answer(tables: int) -> str:
    return ngettext(
        "{number} table announced here gave no answer. To see why, give the code: fourhand doctor CODE.",
        "{number} tables announced here gave no answer. To see why, give the code: fourhand doctor CODE.",
        tables,
    ).format(number=tables)
