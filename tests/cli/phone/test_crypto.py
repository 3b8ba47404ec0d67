"""The page's cryptography in a real Chromium, against the RFCs' vectors and against `cryptography`."""

from random import Random

import pytest
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

from tests.cli.phone.browser import PAGE_TIMEOUT_MS, LossySocket, blank_page, expect

CALL = """async ([name, arguments_]) => {
    const module = await import("/page/crypto.js");
    const bytes = each => Array.isArray(each) ? Uint8Array.from(each) : each;
    const result = module[name](...arguments_.map(bytes));
    return result && [...result];
}"""
NINE = (9).to_bytes(32, "little")
SUNSCREEN = (
    b"Ladies and Gentlemen of the class of '99: If I could offer you only one tip for the future, "
    b"sunscreen would be it."
)
h = bytes.fromhex


@pytest.fixture(scope="module")
def js(chromium):
    def call(name, *arguments):
        result = page.evaluate(CALL, [name, [a if isinstance(a, int) else list(a) for a in arguments]])
        return None if result is None else bytes(result)

    with chromium.new_context() as context:
        page = blank_page(context)
        yield call


def test_x25519_gives_the_vectors_of_rfc_7748(js):
    scalar = h("a546e36bf0527c9d3b16154b82465edd62144c0ac1fc5a18506a2244ba449ac4")
    point = h("e6db6867583030db3594c1a424b15f7c726624ec26b3353b10a903a6d0ab1c4c")
    assert js("x25519", scalar, point) == h(
        "c3da55379de9c6908e94ea4df28d084f32eccf03491c71f754b4075577a28552"
    )
    scalar = h("4b66e9d4d1b4673c5ad22691957d6af5c11b6421e0ea01d42ca4169e7918ba0d")
    point = h("e5210f12786811d3f4b7959d0538ae2c31dbe7106fc03c3efc4cd549c715a493")
    assert js("x25519", scalar, point) == h(
        "95cbde9476e8907d7aade45cb4b873f88b595a68799fa152e6f8f7647aac7957"
    )
    assert js("x25519", NINE, NINE) == h("422c8e7a6227d7bca1350b3e2bb7279f7897b87bb6854b783c60e80311ae3079")

    alice = h("77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a")
    bob = h("5dab087e624a8a4b79e17f8b83800ee66f3bb1292618b6fd1c2f8b27ff88e0eb")
    shared = h("4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742")
    assert (
        js("x25519", alice, js("x25519", bob, NINE)) == js("x25519", bob, js("x25519", alice, NINE)) == shared
    )


def test_chacha20_and_its_tag_give_the_vectors_of_rfc_8439(js):
    stream = js("chacha20", bytes(range(32)), 1, h("000000000000004a00000000"), SUNSCREEN)  # 2.4.2
    assert stream[:16] == h("6e2e359a2568f98041ba0728dd0d6981") and stream[-2:] == h("874d")

    key, nonce, aad = bytes(range(0x80, 0xA0)), h("070000004041424344454647"), h("50515253c0c1c2c3c4c5c6c7")
    sealed = js("encrypt", key, nonce, aad, SUNSCREEN)  # 2.8.2
    assert sealed[:16] == h("d31a8d34648e60db7b86afbc53ef7ec2")
    assert sealed[-16:] == h("1ae10b594f09e26a7e902ecbd0600691")


def test_x25519_agrees_with_cryptography(js):
    random = Random(7748)
    unreduced = [(2**255 - 19 + 9).to_bytes(32, "little"), b"\xff" * 32]
    for point in [*unreduced, *(random.randbytes(32) for _ in range(30))]:
        scalar = random.randbytes(32)
        shared = X25519PrivateKey.from_private_bytes(scalar).exchange(
            X25519PublicKey.from_public_bytes(point)
        )
        assert js("x25519", scalar, point) == shared


def test_the_cipher_agrees_with_cryptography_and_opens_nothing_that_was_altered(js):
    random = Random(8439)
    for length in (0, 1, 15, 16, 17, 63, 64, 65, 127, 128, 1024, 4096):
        key, nonce, aad, text = map(random.randbytes, (32, 12, length % 67, length))
        sealed = ChaCha20Poly1305(key).encrypt(nonce, text, aad)
        assert js("encrypt", key, nonce, aad, text) == sealed
        assert js("decrypt", key, nonce, aad, sealed) == text

        altered = bytearray(sealed)
        altered[random.randrange(len(sealed))] ^= 1 << random.randrange(8)
        for wrong in [(aad, altered), (aad, sealed[:-1]), (aad + b"\0", sealed)]:
            assert js("decrypt", key, nonce, *wrong) is None


def test_the_page_takes_no_key_of_small_order_and_makes_a_new_one_each_time(chromium):
    script = """async () => {
        const { Channel } = await import("/page/channel.js");
        const [first, second] = [new Channel(), new Channel()];
        const keys = [new Uint8Array(32), second.publicKey.subarray(1), second.publicKey];
        return [String(first.publicKey) == String(second.publicKey), ...keys.map(key => first.agree(key))];
    }"""
    with chromium.new_context() as context:
        assert blank_page(context).evaluate(script) == [False, False, False, True]


@pytest.mark.parametrize(
    ("frames", "hang_ups"),
    [
        ("frames", 0),
        ("[frames[0], ...frames]", 1),
        ("frames.reverse()", 1),
        ("(new Uint8Array(frames[0])[2000] ^= 1, frames)", 1),
        ("""['{"type":"buzz"}', ...frames]""", 1),
    ],
    ids=["untouched", "replayed", "reordered", "altered", "in the clear"],
)
def test_the_page_hangs_up_on_a_frame_that_is_not_the_next_and_calls_again(
    written_deal, phone, frames, hang_ups
):
    _, (link,) = written_deal("court-piece", "easy,easy,phone,easy")
    guest = phone(link, prepare=(wire := LossySocket()))
    guest.tap("Sit down")
    assert guest.has_turn()
    guest.stop_clock()
    before = wire.hang_ups
    wire.carries(answers=False)
    guest.move()
    guest.wait_until(lambda: wire.holds(2))
    assert wire.release(frames) - before == hang_ups
    guest.restart_clock()
    expect(guest.page.locator("#hand button")).to_have_count(13, timeout=PAGE_TIMEOUT_MS)
