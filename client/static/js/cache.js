/**
 * Keeps the answers used most recently, those still on their way included, and no failures.
 * @template Value
 */
export class Cache {
  /** @type {Map<string | number, Promise<Value>>} */
  #answers = new Map();
  #size;

  /** @param {number} size */
  constructor(size) {
    this.#size = size;
  }

  /** @param {string | number} key @param {() => Promise<Value>} load */
  get(key, load) {
    const known = this.#answers.get(key);
    const answer = known ?? load();
    if (!known) answer.catch(() => this.#answers.delete(key));
    return this.set(key, answer);
  }

  /** @param {string | number} key */
  peek(key) {
    return this.#answers.get(key);
  }

  /** @param {string | number} key @param {Promise<Value>} answer */
  set(key, answer) {
    this.#answers.delete(key);
    this.#answers.set(key, answer);
    if (this.#answers.size > this.#size) {
      const [oldest] = this.#answers.keys();
      this.#answers.delete(oldest);
    }
    return answer;
  }

  clear() {
    this.#answers.clear();
  }
}
