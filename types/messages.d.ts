// These types describe what the server and the page send each other. Only the type checker reads
// them. They follow messages.py and connection.py in server/paravia_server/doors/web.

export type MapCity = [
  name: string,
  ruler: string,
  alive: boolean,
  points: number | null,
  army: number | null,
  fiefs: string[],
];
export type March = [kind: "raid" | "aid", seat: number | null, target: number];
export type Siege = [city: number, force: number, defence: number, sacked: boolean | null];

// These follow protocol/paravia_protocol/scenes.py.
interface SceneFields {
  realm: {
    land: number;
    tower: number;
    fallow: number;
    palace: number;
    cathedral: number;
    markets: number;
    mills: number;
    grade: number | null;
    raided: boolean;
  };
  sumer: {
    houses: number;
    fields: number;
    crop: number;
    measures: number;
    rats: number;
    plague: boolean;
  };
  cities: {
    cities: MapCity[];
    peaces: number[][];
    band: number | null;
    sealed: number[];
    year: number | null;
    marches: March[];
    sieges: Siege[];
  };
}

export type Scene<K extends keyof SceneFields = keyof SceneFields> = {
  [P in K]: { kind: P } & SceneFields[P];
}[K];

interface BlockFields {
  heading: { text: string };
  prose: {
    spans: [text: string, role: string][];
    hanging?: boolean;
    code?: string;
    offer?: [command: string, label: string] | null;
  };
  facts: { facts: [label: string, value: string, note: string, role: string][] };
  glossary: { entries: [term: string, meaning: string][]; commands: boolean };
  grid: {
    columns: [label: string, numeric: boolean, optional: boolean][];
    rows: string[][];
    marked: number | null;
    whole: boolean;
    seats: number[];
  };
  choices: { choices: [command: string, label: string][]; numbered: boolean; captions: string[] };
  link: { address: string; label: string; lines: string[] };
  qr: { label: string; rows: string[] };
  picture: { words: string[]; scene: Scene | null };
  cue: { scene: Scene<"cities"> | null; marches: March[]; siege: Siege | null };
  chart: {
    title: string;
    years: number[];
    lines: [name: string, values: (number | null)[]][];
    unit: string;
    small: boolean;
  };
}

export interface Button {
  command: string;
  label: string;
  note: string;
  role: string;
  chosen: boolean | null;
  repeats: boolean;
  warning: string;
}

export interface Field {
  kind: string;
  label: string;
  words: string;
  value: string;
  options: [value: string, label: string, note: string][];
  limits: [unit: string, least: number, most: number] | null;
  reach: number | null;
  optional: boolean;
  note: string;
  blank: string;
  fixed: boolean;
}

interface PartFields extends BlockFields {
  buttons: { buttons: Button[]; title: string; note: string; minor: boolean };
  form: {
    label: string;
    parts: (string | Field)[];
    previewed: boolean;
    name: string;
    warning: string;
    stands: boolean;
  };
  timeline: { command: string; year: number; first: number; last: number; text: string };
  fold: { title: string; parts: Part[]; question: Block[] };
  oneof: { folds: Part<"fold">[]; scene: Scene<"cities"> | null };
}

export type BlockKind = keyof BlockFields;
export type Block<K extends BlockKind = BlockKind> = { [P in K]: { kind: P } & BlockFields[P] }[K];
export type Part<K extends keyof PartFields = keyof PartFields> = {
  [P in K]: { kind: P } & PartFields[P];
}[K];

export interface Page {
  sheet?: boolean;
  briefing?: boolean;
  story?: boolean;
  so_far?: Page; // all the beats of a sheet that is told beat by beat
  blocks: Block[];
}

export interface Goal {
  aim: string;
  figures: string[];
  reached: number;
  end: number; // of the way, or 0 if it has none
  stages: number[];
}

export interface Board {
  title: string;
  notes: string[];
  picture: Block<"picture">;
  facts: Block<"facts">;
  standings: Block<"grid">;
  report: Block[];
  deciding: boolean;
}

export interface Tab {
  name: string;
  parts: Part[] | null; // null while another tab is open
  dock: Part[];
}

export interface Panel {
  title: string;
  address: string;
  tabs: Tab[];
  note: string;
  way_out: Button | null;
  talk: string; // who hears the viewer, if they can speak here
}

export interface Location {
  place: string;
  table: string | null;
  turn: number | null;
  year: string | null;
  left: number | null; // seconds on the clock, when it last started or stopped
  deadline: number | null; // while it runs, in seconds since 1970
}

export interface Prompt {
  text: string;
  kind: string;
  question: number;
  location: Location;
}

// This stays on the page from one message to the next.
export interface Shown {
  prompt: Prompt | null; // null as the connection closes
  board: Board | null;
  panel: Panel | null;
  question: Part[]; // the controls that answer the prompt, if it is a question
  pending: Part[]; // what awaits the player's answer, in any room
}

// A change is a list that holds the new value, or the changes of its parts by name or position.
export type Change = [unknown] | { [key: string]: Change };

export interface Message {
  pages: Page[];
  changed: Record<string, Change>; // in what is shown
  answered?: number; // how many of this connection's answers the server has taken, if more than before
  goal?: Goal | null; // if it has changed
  ring?: true;
  clear?: true; // a shared device passes to another ruler, who must find nothing of the last
  has_past?: true; // the player has come to a game that was played before, which can be asked for
  ticket?: string;
  renewed?: boolean; // the ticket replaces a sign-in of the same account
  farewell?: true;
}

// `alive` is the server's time, in seconds since 1970.
export type Frame =
  Message | { alive: number } | { preview: Block[] | null } | { earlier: Page | null };

export interface Answer {
  text: string;
  fields?: Record<string, string>;
  ahead?: boolean;
}

// A request with `hidden` also asks whether the connection is alive.
export type Request =
  | (Answer & { question: number; turn: number | null })
  | { preview: string }
  | { tab: number }
  | { earlier: true }
  | { hidden: boolean };
