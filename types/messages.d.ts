// These types describe what the server sends to the page. Only the type checker reads them.
// They follow messages.py and connection.py in server/paravia_server/doors/web.

export interface BlockFields {
  heading: { text: string };
  prose: { spans: [text: string, role: string][]; hanging: boolean; code: string };
  facts: { facts: [label: string, value: string, note: string, role: string][] };
  glossary: { entries: [term: string, meaning: string][] };
  grid: {
    columns: [label: string, numeric: boolean, optional: boolean][];
    rows: string[][];
    marked: number | null;
    whole: boolean;
  };
  // The page makes choices of its own from a prompt's, without labels or numbers.
  choices: { choices: [command: string, label?: string][]; numbered?: boolean };
  picture: {
    words: string[];
    size: [width: number, height: number];
    strokes: Record<string, [x: number, y: number, length: number][]>;
    glyphs: Record<string, [x: number, y: number, glyph: string][]>;
  };
}

export type Kind = keyof BlockFields;
export type Block<K extends Kind = Kind> = { [P in K]: { kind: P } & BlockFields[P] }[K];

export interface Page {
  sheet: boolean;
  blocks: Block[];
}

export interface Board {
  title: string;
  notes: string[];
  blocks: Block[];
  report: Block[];
  choices: Block<"choices">;
  deciding: boolean;
}

export interface Prompt {
  text: string;
  kind: string;
  choices: string[];
  limits: { unit: string; least: number; most: number; suggestion: number | null } | null;
  aside: boolean;
  question: number;
  location: {
    place: string;
    table: string | null;
    year: string | null;
    turn: number | null;
    deadline: number | null;
  };
  secret: boolean;
}

export interface Message {
  pages: Page[];
  prompt?: Prompt;
  board?: Board | null; // absent while it is unchanged
  clock?: string;
  ring?: true;
  signedIn?: true;
  ticket?: string;
  farewell?: true;
  alive?: never;
}

// This is the server's answer to a probe.
export interface Alive {
  alive: true;
  ticket?: never;
  farewell?: never;
}
