const SIZE = 624;
const OFFSET = 397;

/** MT19937, seeded from an array of words, so that a seed gives CPython's sequence. */
export class MersenneTwister {
  readonly #state = new Uint32Array(SIZE);
  #at = 0;

  constructor(key: ArrayLike<number>) {
    const state = this.#state;
    const before = (at: number) => this.#word(at - 1) ^ (this.#word(at - 1) >>> 30);
    state[0] = 19_650_218;
    for (let at = 1; at < SIZE; at++) state[at] = Math.imul(1_812_433_253, before(at)) + at;
    let at = 1;
    const stir = (multiplier: number, addend: number) => {
      state[at] = (this.#word(at) ^ Math.imul(before(at), multiplier)) + addend;
      if (at === SIZE - 1) state[0] = this.#word(at);
      at = (at % (SIZE - 1)) + 1;
    };
    for (let step = 0; step < Math.max(SIZE, key.length); step++) {
      stir(1_664_525, (key[step % key.length] ?? 0) + (step % key.length));
    }
    for (let step = 1; step < SIZE; step++) stir(1_566_083_941, -at);
    state[0] = 0x8000_0000;
  }

  #word(at: number): number {
    return this.#state[at % SIZE] ?? 0;
  }

  /** The next 32 bits. */
  next(): number {
    const at = this.#at;
    const joined = (this.#word(at) & 0x8000_0000) | (this.#word(at + 1) & 0x7fff_ffff);
    let word = this.#word(at + OFFSET) ^ (joined >>> 1) ^ (joined & 1 ? 0x9908_b0df : 0);
    this.#state[at] = word;
    this.#at = (at + 1) % SIZE;
    word ^= word >>> 11;
    word ^= (word << 7) & 0x9d2c_5680;
    word ^= (word << 15) & 0xefc6_0000;
    return (word ^ (word >>> 18)) >>> 0;
  }
}
