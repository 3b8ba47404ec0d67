// The page's end of one connection's encryption. cli/phone/channel.py is the other end, and describes it.

import { BASE_POINT, chacha20, decrypt, encrypt, x25519 } from "./crypto.js";

const KEY_SIZE = 32; // bytes, as are the next two
const REQUEST_SIZE = 1024;
const MAX_FRAME = 2 ** 20;
const LABEL = new TextEncoder().encode("fourhand/pg1");

function nonce(number) {
  const bytes = new Uint8Array(12);
  new DataView(bytes.buffer).setBigUint64(0, BigInt(number), true);
  return bytes;
}

export class Channel {
  #secret = crypto.getRandomValues(new Uint8Array(KEY_SIZE));
  #bothKeys;
  #sendingKey;
  #receivingKey;
  #sent = 0;
  #received = 0;

  /** The page's first frame. */
  publicKey = x25519(this.#secret, BASE_POINT);

  /** Take the laptop's first frame, and say whether it was a usable key. */
  agree(laptopKey) {
    const shared = laptopKey.length === KEY_SIZE && x25519(this.#secret, laptopKey);
    if (!shared || !shared.some(Boolean)) return false;
    const keys = chacha20(shared, 0, LABEL, new Uint8Array(2 * KEY_SIZE));
    [this.#sendingKey, this.#receivingKey] = [keys.subarray(0, KEY_SIZE), keys.subarray(KEY_SIZE)];
    this.#bothKeys = Uint8Array.of(...this.publicKey, ...laptopKey);
    return true;
  }

  encrypt(request) {
    const text = new Uint8Array(REQUEST_SIZE).fill(" ".charCodeAt(0));
    text.set(new TextEncoder().encode(JSON.stringify(request)));
    return encrypt(this.#sendingKey, nonce(this.#sent++), this.#bothKeys, text);
  }

  /** The message, or null unless this is the very next frame that the laptop sent. */
  decrypt(frame) {
    if (frame.length > MAX_FRAME) return null;
    const text = decrypt(this.#receivingKey, nonce(this.#received++), this.#bothKeys, frame);
    return text && JSON.parse(new TextDecoder().decode(text));
  }
}
