"""What `doctor` finds. What it shares with a failure to join is in `cli.words.network`."""

CAN_STORE = "Matches can be kept in {folder}."
CANNOT_STORE = (
    "Cannot keep matches in {folder}: {why}. Put that right, or set FOURHAND_HOME to another folder."
)
SMALL_WINDOW = "It is {size[0]}x{size[1]}. The table needs {least[0]}x{least[1]}. Enlarge it, or add --plain."
NEEDS_NO_NETWORK = "Solo play, lessons and hot-seat need none."
SEVERAL_NETWORKS = "This computer is on several, as {addresses}. A host gets a link for each."
ONE_NETWORK = "Links and QR codes will name {address}."
PASSED_OVER = "{name} ({ip}) is {what}, so no link names it."
IN_A_TUNNEL = "If nothing answers, allow local traffic in it."

_BY_LINK = "A code alone will not work here, but a link will."
SEARCH_OFF = f"It is off, by --no-mdns. {_BY_LINK}"
SEARCH_TAKEN = f"{_BY_LINK} Or close that program."
DEAF = f"This computer cannot hear its own mDNS. {_BY_LINK}"
OPEN_MDNS = "Let UDP port 5353 through its firewall."
CAN_SEARCH = "This computer can announce a table, and listen for others."
NO_ANSWER = "{tables} announced here gave no answer. To see why, give the code: fourhand doctor CODE."
TABLE = "table"
THESE_ANSWER = "These answer: {tables}."
NONE_FOUND = "None was found, which is right if nobody is hosting."

PORT_FREE = "TCP port {port} is free."
CANNOT_LISTEN = "This computer will not let fourhand listen: {why}."
PORT_IN_USE = "TCP port {port} is in use, perhaps by another fourhand."
PORT_RESERVED = "TCP port {port} is reserved."
ANY_PORT = "Any free one will do, if the firewall allows it."

FAILS_HERE = "Joining fails at this step. {why}"
WILL_JOIN = "fourhand join will reach the table at {address}."


def steps(address: object, has_code: bool) -> dict[str, str]:
    """Those of joining, each with what is said when it passes."""
    return {
        "finding the table": f"It should be at {address}." if address else "One is announced for that code.",
        "reaching the host": "It answers.",
        "agreeing on a version": "Both speak the same protocol.",
        "being let in": "The code is right." if has_code else "The table is open to all.",
    }
