// X25519 (RFC 7748) and ChaCha20-Poly1305 (RFC 8439), with the RFCs' own symbols.
//
// Browsers withhold WebCrypto from a page that came by plain HTTP. BigInt does not run in constant time, so this
// is fit only for keys that are thrown away with their connection.

const view = (bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

const toNumber = (bytes) => bytes.reduceRight((number, byte) => (number << 8n) | BigInt(byte), 0n);
const toBytes = (number, length) => Uint8Array.from({ length }, (_, at) => Number((number >> BigInt(8 * at)) & 255n));

const P = 2n ** 255n - 19n;
const A24 = 121665n;
export const BASE_POINT = toBytes(9n, 32);

function inverse(z) {
  let result = 1n;
  for (const bit of (P - 2n).toString(2)) result = (result * result * (bit === "1" ? z : 1n)) % P;
  return result;
}

/** The Montgomery ladder of RFC 7748, section 5. A remainder may be negative until the last line. */
export function x25519(scalar, point) {
  const k = (toNumber(scalar) & (2n ** 254n - 8n)) | (2n ** 254n);
  const x1 = BigInt.asUintN(255, toNumber(point));
  let [x2, z2, x3, z3] = [1n, 0n, x1, 1n];
  for (const bit of k.toString(2)) {
    if (bit === "1") [x2, z2, x3, z3] = [x3, z3, x2, z2];
    const [A, B, C, D] = [x2 + z2, x2 - z2, x3 + z3, x3 - z3];
    const [AA, BB, DA, CB] = [(A * A) % P, (B * B) % P, (D * A) % P, (C * B) % P];
    const E = AA - BB;
    [x3, z3] = [(DA + CB) ** 2n % P, (x1 * (DA - CB) ** 2n) % P];
    [x2, z2] = [(AA * BB) % P, (E * (AA + A24 * E)) % P];
    if (bit === "1") [x2, z2, x3, z3] = [x3, z3, x2, z2];
  }
  return toBytes((((x2 * inverse(z2)) % P) + P) % P, 32);
}

const CONSTANTS = [0x61707865, 0x3320646e, 0x79622d32, 0x6b206574];

const rotate = (word, bits) => (word << bits) | (word >>> (32 - bits));

function quarterRound(state, i, j, k, l) {
  let a = state[i], b = state[j], c = state[k], d = state[l];
  a = (a + b) | 0; d = rotate(d ^ a, 16);
  c = (c + d) | 0; b = rotate(b ^ c, 12);
  a = (a + b) | 0; d = rotate(d ^ a, 8);
  c = (c + d) | 0; b = rotate(b ^ c, 7);
  state[i] = a; state[j] = b; state[k] = c; state[l] = d;
}

/** RFC 8439, section 2.4: `data` mixed with the key stream, from the block numbered `counter`. */
export function chacha20(key, counter, nonce, data) {
  const [start, state] = [new Int32Array(16), new Int32Array(16)];
  start.set(CONSTANTS);
  for (let word = 0; word < 8; word++) start[4 + word] = view(key).getInt32(4 * word, true);
  start[12] = counter;
  for (let word = 0; word < 3; word++) start[13 + word] = view(nonce).getInt32(4 * word, true);

  const blocks = padded(data, 64);
  const words = view(blocks);
  for (let block = 0; block < blocks.length; block += 64, start[12]++) {
    state.set(start);
    for (let round = 0; round < 20; round += 2) {
      quarterRound(state, 0, 4, 8, 12);
      quarterRound(state, 1, 5, 9, 13);
      quarterRound(state, 2, 6, 10, 14);
      quarterRound(state, 3, 7, 11, 15);
      quarterRound(state, 0, 5, 10, 15);
      quarterRound(state, 1, 6, 11, 12);
      quarterRound(state, 2, 7, 8, 13);
      quarterRound(state, 3, 4, 9, 14);
    }
    for (let word = 0, at = block; word < 16; word++, at += 4) {
      words.setInt32(at, words.getInt32(at, true) ^ (state[word] + start[word]), true);
    }
  }
  return blocks.subarray(0, data.length);
}

/** A copy, with zeros up to a multiple of `size`. */
function padded(bytes, size) {
  const copy = new Uint8Array(Math.ceil(bytes.length / size) * size);
  copy.set(bytes);
  return copy;
}

const POLY_P = 2n ** 130n - 5n;
const CLAMP = 0x0ffffffc0ffffffc0ffffffc0fffffffn;
const BLOCK_END = 2n ** 128n;

/** RFC 8439, section 2.8: the Poly1305 of the associated data, the ciphertext and their lengths. */
function tag(key, nonce, aad, ciphertext) {
  const oneTimeKey = view(chacha20(key, 0, nonce, new Uint8Array(32)));
  const block = (bytes, at) => bytes.getBigUint64(at, true) | (bytes.getBigUint64(at + 8, true) << 64n);
  const [r, s] = [block(oneTimeKey, 0) & CLAMP, block(oneTimeKey, 16)];
  let accumulator = 0n;
  const absorb = (number) => (accumulator = ((accumulator + number + BLOCK_END) * r) % POLY_P);
  for (const part of [aad, ciphertext]) {
    const bytes = view(padded(part, 16));
    for (let at = 0; at < part.length; at += 16) absorb(block(bytes, at));
  }
  absorb(BigInt(aad.length) | (BigInt(ciphertext.length) << 64n));
  return toBytes(accumulator + s, 16);
}

/** The ciphertext, followed by its tag. */
export function encrypt(key, nonce, aad, plaintext) {
  const sealed = new Uint8Array(plaintext.length + 16);
  const ciphertext = chacha20(key, 1, nonce, plaintext);
  sealed.set(ciphertext);
  sealed.set(tag(key, nonce, aad, ciphertext), plaintext.length);
  return sealed;
}

/** The plaintext, or null unless the tag is right. */
export function decrypt(key, nonce, aad, sealed) {
  if (sealed.length < 16) return null;
  const [ciphertext, given] = [sealed.subarray(0, -16), sealed.subarray(-16)];
  const differences = tag(key, nonce, aad, ciphertext).reduce((bits, byte, at) => bits | (byte ^ given[at]), 0);
  return differences ? null : chacha20(key, 1, nonce, ciphertext);
}
