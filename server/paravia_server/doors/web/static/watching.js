// What is being watched. After a lost line the server knows of a seat, but not of a watcher.

const tidy = (text) => text.toUpperCase().replace(/[^A-Z0-9;]/g, "");

const tableShown = (pages) =>
  pages
    .flatMap((page) => page.blocks)
    .findLast(({ spans }) => spans?.[0]?.[0] === "Table code: ")?.spans[1][0];

export class Watching {
  #link;
  #typed = "";
  #way = null; // the command that leads back

  constructor(link = "") {
    this.#link = link;
  }

  typed(text) {
    this.#typed = text;
  }

  follow({ pages, prompt, farewell }) {
    if (prompt?.text.endsWith("watch> ")) {
      const code = tableShown(pages);
      if (tidy(this.#typed) === "TV") this.#way = "tv";
      else if (code) this.#way = `watch ${code} ${this.#key(code)}`.trim();
    } else if (farewell || /(> |Name: )$/.test(prompt?.text)) {
      this.#way = null;
    }
  }

  // For the first message of a new line, which a link may have led there already.
  wayBack({ pages, prompt }) {
    const code = tableShown(pages);
    return prompt && !(code && this.#way?.includes(code)) ? this.#way : null;
  }

  // A watcher is never sent the key, so it is taken from where they gave it.
  #key(code) {
    return tidy(`${this.#typed};${this.#link}`).match(`${code}(\\w+)`)?.[1] ?? "";
  }
}
